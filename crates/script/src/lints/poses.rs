//! Some animations count their pose from a byte that a script can take anywhere. Past the sprite's
//! own poses lie those of other kinds, which it would draw with its own tiles.

use super::Subject;
use super::life::{Bytes, STEP_LIMIT, Watcher, follow};
use super::loops::value;
use crate::bytecode::{BEHAVIOUR_HEAD, Decoded};
use crate::codes::{POSE_PAST_SHEET, Report};
use crate::owners_in_script;
use faxsprite_engine::data::tables::SCRIPT_POINTERS;
use faxsprite_engine::data::world::property;
use faxsprite_engine::data::{Animation, Placement};
use faxsprite_engine::isa::{Ending, Kind};
use faxsprite_engine::part::{Part, SpritePart};
use faxsprite_engine::ram::Column;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{GameData, Ram, Slot, figures, screen};
use faxsprite_picture::sheet::pose_count;
use std::collections::HashMap;

const SLOT: Slot = Slot::FIRST;
/// How long a behaviour that never ends is watched: the hero crosses the floor, and comes back at
/// the sprite's height.
const WATCHED_FRAMES: usize = 512;
/// What the last sprite in a slot may have left in a byte that placing does not clear.
const LEFT_OVER: u8 = 127;

/// The bytes by which an animation can leave its sheet. Most never do.
fn columns_of(animation: Animation) -> &'static [Column] {
    use Animation::*;
    match animation {
        ByPhase | King | Pakukame => &[PHASE],
        ByMemo | Tumble => &[MEMO],
        Borabohra | Spring | Tamazutsu => &[PHASE, TIMER],
        _ => &[],
    }
}

/// A test scene of one sprite on a bare floor, to run its behaviours and animation in the engine.
struct Harness<'a> {
    data: &'a GameData,
    ram: Ram,
    columns: &'static [Column],
    poses: usize,
    watched: HashMap<(u16, Bytes), Vec<Bytes>>,
    frames: usize,
    highest: HashMap<Bytes, u8>,
}

pub fn past_sheet(subject: &Subject<'_>, report: &mut Report) {
    let Some(game) = subject.options.game else { return };
    let mut data = None;
    for id in (0..subject.tables.kind_count()).filter(|&id| subject.tables.steps_of(id).is_none()) {
        let art = subject.module.world.arts.iter().find(|art| art.id == id);
        let entry = subject.module.entries.get(&id);
        let Some(model) = subject.model(id).filter(|&it| game.sprite_index(it).is_ok()) else {
            continue;
        };
        let columns = game.animations[usize::from(model)].map_or(&[][..], columns_of);
        let tuning = || {
            let owners = owners_in_script(&game.tables, id).into_iter();
            owners.flat_map(|it| it.tunables).find_map(|it| Some(subject.tuned(it)?.1))
        };
        let is_tuned = subject.module.tuned > 0 && !columns.is_empty();
        let line = art.map(|art| art.span).or(entry.map(|it| it.span));
        let Some(line) = line.or_else(|| is_tuned.then(tuning)?) else { continue };
        let start = match entry {
            Some(_) => subject.entrypoints().find(|it| it.0 == id).map(|it| it.1),
            None => subject.is_linked.then(|| game.tables.word(SCRIPT_POINTERS, id)),
        };
        let Some(start) = start.filter(|_| !columns.is_empty()) else { continue };
        let poses = art.and_then(|art| art.poses).unwrap_or(pose_count(game, model).into());
        let data = data.get_or_insert_with(|| subject.with_tables(game));
        let mut harness = Harness::new(data, model, columns, poses);
        let first = [0, 1].map(|at| if columns.get(at) == Some(&PHASE) { 0 } else { LEFT_OVER });
        for (address, bytes) in follow(subject, start, [first], &mut harness) {
            let (pose, cause, help) = match columns {
                [PHASE] => (
                    format!("pose {}", harness.highest(bytes)),
                    format!("its pose goes by the phase, which each behaviour raises by 1, and which is {} here", bytes[0]),
                    "put `SetPhase` above the behaviour, with 1 less than the phase that you want",
                ),
                _ => (
                    "a wrong pose".into(),
                    "its pose goes by a byte that only its own behaviour keeps in range; it may hold another's operand, or what the last sprite in its slot left".into(),
                    "keep that behaviour, or make it `like` a kind with another animation",
                ),
            };
            let (who, last) = (subject.options.describe(id), poses.saturating_sub(1));
            let message = format!("here {who} can come to {pose}; its sheet ends with pose {last}");
            report.add(
                POSE_PAST_SHEET
                    .at(subject.span_at(address).unwrap_or(line), message)
                    .note(cause)
                    .note("the console would draw its first pose if it has own art, and else another kind's")
                    .help(help),
            );
        }
    }
}

impl<'a> Harness<'a> {
    fn new(data: &'a GameData, id: u8, columns: &'static [Column], poses: usize) -> Harness<'a> {
        let mut ram = screen::new_game();
        screen::clear_sprites(&mut ram);
        screen::place_in(&mut ram, data, SLOT, Placement { id, x: 128, y: 96, value: NONE });
        ram[BLOCK_PROPERTIES.at(0)] = property::SOLID << 4;
        (10 * 16..=u8::MAX).for_each(|place| ram[BLOCKS.at(place)] = 1);
        (ram[CURRENT_SLOT], ram[HERO_Y]) = (SLOT.number(), 128);
        let (watched, highest) = Default::default();
        Harness { data, ram, columns, poses, watched, frames: 0, highest }
    }

    fn with(&self, bytes: Bytes) -> Ram {
        let mut ram = self.ram.clone();
        self.columns.iter().zip(bytes).for_each(|(column, byte)| ram[column.of(SLOT)] = byte);
        ram
    }

    fn highest(&mut self, bytes: Bytes) -> u8 {
        if !self.highest.contains_key(&bytes) {
            let mut ram = self.with(bytes);
            ram[ANIMATION_CLOCK] = u8::MAX;
            let pose = figures::poses(&ram, self.data).map(|pose| pose.number).max();
            self.highest.insert(bytes, pose.unwrap_or(0));
        }
        self.highest[&bytes]
    }

    fn watch(&mut self, start: Decoded<'_>, mut bytes: Bytes) -> Vec<Bytes> {
        let Some(behaviour) = start.behaviour else { return Vec::new() };
        let (mut ram, mut seen) = (self.with(bytes), Vec::new());
        ram[BEHAVIOUR.of(SLOT)] = behaviour.id;
        ram[FRAMES_LEFT.of(SLOT)] = value(start, Kind::Duration) as u8;
        ram.set_word(SCRIPT_CURSOR, start.address + BEHAVIOUR_HEAD);
        // A behaviour that ends has set its bytes by its second frame.
        let frames = if behaviour.ending == Ending::Never { WATCHED_FRAMES } else { 2 };
        for frame in (0..frames).take(STEP_LIMIT.saturating_sub(self.frames)) {
            (ram[ANIMATION_CLOCK], ram[HERO_X]) = (frame as u8, frame.abs_diff(255) as u8);
            if frame >= WATCHED_FRAMES / 2 {
                ram[HERO_Y] = ram[Y.of(SLOT)];
            }
            for part in [SpritePart::Behaviour(behaviour.id), SpritePart::Draw] {
                if ram[ID.of(SLOT)] != self.ram[ID.of(SLOT)] {
                    return seen;
                }
                _ = Part::Sprite(part).run(self.data, &mut ram, &mut ());
            }
            bytes.iter_mut().zip(self.columns).for_each(|(byte, it)| *byte = ram[it.of(SLOT)]);
            seen.extend((!seen.contains(&bytes)).then_some(bytes));
            self.frames += 1;
        }
        seen
    }
}

impl Watcher for Harness<'_> {
    fn columns(&self) -> &'static [Column] {
        self.columns
    }

    fn during(&mut self, start: Decoded<'_>, bytes: Bytes) -> Vec<Bytes> {
        let key = (start.address, bytes);
        if !self.watched.contains_key(&key) {
            let seen = self.watch(start, bytes);
            self.watched.insert(key, seen);
        }
        self.watched[&key].clone()
    }

    fn allows(&mut self, bytes: Bytes) -> bool {
        usize::from(self.highest(bytes)) < self.poses
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use faxsprite_engine::data::tables::BURST_POSES;

    #[test]
    fn no_other_animation_leaves_its_sheet() {
        let (mut data, mut random) = (GameData::empty(), fastrand::Rng::with_seed(1));
        data.tables.bytes_mut(BURST_POSES).fill(1);
        for &animation in Animation::ALL.iter().filter(|&&it| columns_of(it).is_empty()) {
            data.animations[4] = Some(animation);
            let mut ram = Harness::new(&data, 4, &[], 0).ram;
            for _ in 0..2000 {
                for column in [PHASE, TIMER, CYCLE, MEMO] {
                    ram[column.of(SLOT)] = random.u8(..) >> random.u8(..8);
                }
                ram[ANIMATION_CLOCK] = random.u8(..);
                for pose in figures::poses(&ram, &data) {
                    assert!(pose.number < pose_count(&data, 4), "{animation:?} shows {pose:?}");
                }
            }
        }
    }
}
