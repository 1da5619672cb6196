//! For random files, every screen that the file does not reach plays and looks as before.

use crate::{File, random, sheet, usa};
use fastrand::Rng;
use faxsprite_engine::data::art::Tile;
use faxsprite_engine::data::tables::{DAMAGES, EXPERIENCE_REWARDS, RESISTANCES, SIZES};
use faxsprite_engine::data::{Art, Category, Placement, SPRITE_KINDS, ScreenId, Table};
use faxsprite_engine::gear::{BEST, FULL_BAR};
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::tiles::{self, Graphics};
use faxsprite_engine::{Buttons, Engine, Event, GameData, Mode, Native, Ram, Slot, screen};
use faxsprite_picture::sheet::pose_count;
use faxsprite_rom::Rom;
use std::collections::BTreeSet;

/// All that a seeded fight on one screen does and shows.
struct Visit {
    /// Every fifth frame's, with the list of hardware sprites, and without the RAM of our opcodes.
    states: Vec<Ram>,
    events: Vec<Event>,
    tiles: Vec<Tile>,
    /// Those that came up, or whose tiles were loaded.
    kinds: BTreeSet<u8>,
}

impl Visit {
    fn change_from(&self, old: &Visit) -> Option<String> {
        let mut pairs = self.states.iter().zip(&old.states).enumerate();
        if let Some((at, (new, old))) = pairs.find(|(_, (new, old))| new != old) {
            let bytes = (0..0x800).map(Byte).filter(|&byte| new[byte] != old[byte]);
            let bytes = bytes.map(|it| format!("{} {} for {}", Name(it), new[it], old[it]));
            return Some(format!("frame {}: {}", 5 * at, Vec::from_iter(bytes).join(", ")));
        }
        let changes = [("events", self.events != old.events), ("tiles", self.tiles != old.tiles)];
        changes.into_iter().find(|&(_, differs)| differs).map(|(what, _)| what.into())
    }
}

fn visit(game: &GameData, ScreenId { area, number }: ScreenId) -> Visit {
    let mut random = Rng::with_seed(u64::from(area) << 8 | u64::from(number));
    let mut ram = screen::new_game();
    (ram[WEAPON], ram[SELECTED_WEAPON], ram[SELECTED_SPELL]) = (BEST, BEST, random.u8(..5));
    screen::load(&mut ram, game, area, number).unwrap();
    let loaded = Graphics::of_screen(&ram, game);
    let sets = Vec::from_iter(loaded.ids().iter().flat_map(|&id| tiles::sets_of(game, id)));
    let tiles = sets.iter().flat_map(|&id| game.art.sprites[usize::from(id)].clone()).collect();
    let (mut states, mut events, mut kinds) = (Vec::new(), Vec::new(), BTreeSet::from_iter(sets));
    let mut held = Buttons::NONE;
    for frame in 0..if kinds.is_empty() { 1 } else { 400 } {
        (ram[HERO_HEALTH], ram[MAGIC_POINTS], ram[HERO_DEAD]) = (FULL_BAR, FULL_BAR, 0);
        // He lets them act for a while, and then goes for them.
        let slot = Slot::new(random.u8(..8)).unwrap();
        if frame < 200 {
            (ram[HERO_X], ram[HERO_Y]) = (32, 96);
        } else if frame % 4 == 0 {
            held = Buttons(random.u8(..));
        } else if ram[ID.of(slot)] != NONE && random.u8(..4) == 0 {
            ram[HERO_X] = ram[X.of(slot)].saturating_sub(20).clamp(32, 208);
            ram[HERO_Y] = ram[Y.of(slot)].clamp(32, 160);
        }
        screen::next_frame(&mut ram, held);
        let outcome = Native.run(Mode::WHOLE_FRAME, game, &mut ram, &mut events);
        if frame % 5 == 0 {
            let mut state = ram.clone();
            // The game never reads the bytes that our code keeps for itself.
            FIELDS
                .iter()
                .filter(|it| it.is_added())
                .flat_map(Field::bytes)
                .for_each(|it| state[it] = 0);
            states.push(state);
        }
        if outcome.is_err() || ram[LEAVING_BY] != NONE {
            break;
        }
    }
    let spawned =
        |event: &Event| if let Event::Spawn { id, .. } = *event { Some(id) } else { None };
    kinds.extend(events.iter().filter_map(spawned));
    Visit { states, events, tiles, kinds }
}

/// A random file, and what it names.
#[derive(Default)]
struct Sample {
    file: File,
    kinds: BTreeSet<u8>,
    screens: BTreeSet<ScreenId>,
}

fn sample(game: &GameData, screens: &[ScreenId], random: &mut Rng) -> Sample {
    use Category::*;
    let is_figure = |&id: &u8| {
        matches!(game.category(id), Some(Monster | Boss | Person))
            && pose_count(game, id) > 0
            && !game.art.sprites[usize::from(id)].is_empty()
    };
    let figures = Vec::from_iter((0..SPRITE_KINDS).filter(is_figure));
    let figure = |random: &mut Rng| *random.choice(&figures).unwrap();
    let (mut it, mut lines, mut free) =
        (Sample::default(), Vec::new(), Vec::from_iter(game.free_ids()));
    free.extend([101, 102, 110, 126]);
    random.shuffle(&mut free);
    let mut cast =
        Vec::from_iter(free.iter().take(random.usize(..3)).map(|&id| (id, figure(random))));
    lines.extend(cast.iter().map(|(id, like)| format!(".sprite {id} like={like}")));
    for id in (0..random.u8(1..3)).map(|_| figure(random)).collect::<Vec<_>>() {
        cast.extend(cast.iter().all(|&(other, _)| other != id).then_some((id, id)));
    }
    let (mut scripts, mut tangled) = (String::new(), Vec::new());
    for &(id, model) in &cast {
        it.kinds.insert(id);
        lines.push(format!(".stats {id} health={} drop=coin {}", random.u8(..), random.u8(..)));
        if random.bool() {
            let (poses, name) = (usize::from(pose_count(game, model)), format!("{id}.png"));
            let size = (poses * 8 * random.usize(1..4), 8 * random.usize(1..4));
            it.file.sheets.push((name.clone(), sheet(game, model, size, |_, _| random.usize(..4))));
            lines.push(format!(".art {id} \"{name}\" poses={poses}"));
        }
        match random.u8(..3) {
            0 => tangled.push(id),
            1 => {
                scripts += &format!(
                    ".entrypoint {id}\n@a{id}:\nBehavior_Wait 9\nIfChance percent=50 true=@a{id}\n\
                     Spawn sprite={}\nJump @a{id}\n",
                    figure(random)
                );
            }
            _ => {}
        }
        if random.bool() {
            let (screen, x) = (*random.choice(screens).unwrap(), 16 * random.u8(..15));
            let dialogue = if random.u8(..4) == 0 { " dialogue=1" } else { "" };
            lines.push(format!(".place {screen} {id} x={x} y=96{dialogue}"));
            it.screens.insert(screen);
        }
    }
    for screen in (0..random.u8(..3)).map(|_| *random.choice(screens).unwrap()) {
        if let Some(Placement { id, .. }) = game.screen_at(screen).unwrap().placements.first() {
            lines.push(format!(".remove {screen} {id}"));
            it.screens.insert(screen);
        }
    }
    scripts.extend((!tangled.is_empty()).then(|| random::script(random, &tangled, true)));
    it.file.text = format!("{}\n{scripts}", lines.join("\n"));
    it
}

/// The bytes of one of the game's kinds that it also reads for an empty slot, as the manual tells.
fn misread(id: u8) -> Vec<u16> {
    let of_empty_slot: &[Table] = match id {
        38 | 39 => &[SIZES],
        53 => &[EXPERIENCE_REWARDS],
        54 => &[DAMAGES, RESISTANCES],
        _ => &[],
    };
    of_empty_slot.iter().map(|table| table.address + u16::from(id)).collect()
}

fn unreached_screens_stay(game: &GameData, rom: Option<&Rom>, files: u64) {
    let areas = (0..).zip(&game.areas).flat_map(|(area, its)| {
        (0..its.screens.len() as u8).map(move |number| ScreenId { area, number })
    });
    let screens = Vec::from_iter(areas);
    let before = Vec::from_iter(screens.iter().map(|&screen| visit(game, screen)));
    let (mut built, mut compared) = (0, 0);
    for seed in 0..files {
        let it = sample(game, &screens, &mut Rng::with_seed(seed));
        let assembly = it.file.assemble(game, rom);
        let Some(program) = assembly.program else { continue };
        let (text, mut after) = (&it.file.text, game.clone());
        program.apply_to_game(&mut after);
        if let Some(rom) = rom.map(|rom| program.apply_to_rom(rom)) {
            assert!(
                File::extracted(&rom, None).built_into(&rom) == rom,
                "not the same again:\n{text}"
            );
            after = rom.data();
        }
        for address in it.kinds.iter().flat_map(|&id| misread(id)) {
            after.tables.set_at(address, game.tables.at(address));
        }
        let sprites = game.art.sprites.clone();
        assert!(Art { sprites, ..after.art.clone() } == game.art, "{text}");
        built += 1;
        for (&screen, before) in screens.iter().zip(&before) {
            if !it.screens.contains(&screen) && it.kinds.is_disjoint(&before.kinds) {
                assert!(after.screen_at(screen) == game.screen_at(screen), "{screen}:\n{text}");
                let change = visit(&after, screen).change_from(before);
                assert!(change.is_none(), "file {seed} on {screen}: {change:?}\n{text}");
                compared += 1;
            }
        }
    }
    assert!(
        built > files / 2 && compared > built as usize * screens.len() / 2,
        "{built}, {compared}"
    );
}

#[test]
fn in_the_starter_pack() {
    unreached_screens_stay(&faxsprite_starter::data(), None, 100);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn in_the_game() {
    let rom = usa();
    unreached_screens_stay(&rom.data(), Some(&rom), 30);
}
