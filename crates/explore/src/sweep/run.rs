//! One run of a screen with an idle hero, and what each of its first sprites did.

use faxsprite_engine::ram::Column;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Event, Fault, Ram, Slot};
use faxsprite_play::{Session, Stop};

/// From this y on, the game removes a sprite that falls.
const PIT: u8 = 0xC0;
/// From this y on, a sprite is wholly below the picture.
const BELOW_PICTURE: u8 = 0xD0;
/// A sprite that stays below the picture for this many frames is not just lying in wait.
const GONE_FOR_GOOD: u32 = 128;
/// The behaviour that moves only a sprite's segments, which lie outside its slot.
const SNAKE: u8 = 0x06;

/// What became of the sprite that a slot held at the start.
#[derive(Clone, Copy, Default)]
pub struct Fate {
    pub moved: bool,
    /// It spawned, hid, swayed, or flashed the screen: it has no need to move.
    pub acted: bool,
    /// It left its slot.
    pub removed: bool,
    pub fell_out: Option<u32>,
    /// The frame on which it, or something that it spawned, took the last free slot.
    pub filled_slots: Option<u32>,
    pub spawned: bool,
    /// The frame and the damage of the first blow that it, or something that it spawned, dealt.
    pub hit_hero: Option<(u32, u16)>,
    below_since: Option<u32>,
}

#[derive(Clone)]
pub struct Run {
    fates: [Fate; 8],
    /// For each slot, the first sprite that its present one descends from.
    ancestors: [Slot; 8],
    /// How many frames ran on the screen.
    pub frames: u32,
    /// The fault that ended it, and the first sprite to blame.
    pub fault: Option<(Fault, Option<Slot>)>,
    /// The first frame on which all slots were taken.
    pub full: Option<u32>,
    pub drew_random: bool,
}

/// The eight bytes of a column at once, so that a quiet frame costs a few comparisons.
fn all_slots(ram: &Ram, column: Column) -> u64 {
    let bytes = ram.0[usize::from(column.0)..].first_chunk().expect("columns lie inside RAM");
    u64::from_le_bytes(*bytes)
}

fn byte_of(column: u64, slot: Slot) -> u8 {
    column.to_le_bytes()[usize::from(slot.number())]
}

fn is_full(ram: &Ram) -> bool {
    faxsprite_engine::screen::free_slot(ram).is_none()
}

impl Run {
    /// Plays until the frames are over, the run stops, or the hero is off the screen.
    pub fn play(
        session: &mut Session,
        frames: u32,
        step: impl Fn(&mut Session, Buttons) -> Result<(), Stop>,
    ) -> Run {
        let mut slots = Slot::all().rev();
        let ancestors = std::array::from_fn(|_| slots.next().expect("there are eight"));
        let full = is_full(session.ram()).then_some(0);
        let mut run = Run {
            fates: [Fate::default(); 8],
            ancestors,
            frames: 0,
            fault: None,
            full,
            drew_random: false,
        };
        let [first_x, first_y, mut ids] = [X, Y, ID].map(|column| all_slots(session.ram(), column));
        let (mut moved, mut flags, mut present) = (0, 0, u64::MAX);
        let (mut was_below, random) = (false, session.ram()[RANDOM_POSITION]);
        while run.frames < frames {
            let result = step(session, Buttons::NONE);
            let (ram, events) = (session.ram(), session.events());
            run.drew_random |= ram[RANDOM_POSITION] != random;
            if let Err(Stop::Fault(fault)) = result {
                run.frames += 1;
                run.fault = Some((fault, fault.slot.map(|slot| run.ancestor(slot))));
                break;
            }
            if session.entered().is_some() || events.iter().any(|event| event.is_way()) {
                break;
            }
            run.frames += 1;
            let y = all_slots(ram, Y);
            moved |= present & (all_slots(ram, X) ^ first_x | y ^ first_y);
            flags |= present & all_slots(ram, FLAGS);
            if all_slots(ram, ID) != ids || !events.is_empty() {
                present &= !run.note_changes(ram, ids, events);
                ids = all_slots(ram, ID);
            }
            // Only a y of 192 and more has both of its top bits set.
            let is_below = present & y & y << 1 & u64::from_le_bytes([0x80; 8]) != 0;
            if is_below || was_below {
                run.note_depths(ram);
            }
            was_below = is_below;
            if result.is_err() {
                break;
            }
        }
        for (fate, slot) in run.fates.iter_mut().zip(Slot::all().rev()) {
            fate.moved = byte_of(moved, slot) != 0;
            fate.acted |= fate.spawned || byte_of(flags, slot) & HIDDEN.1 != 0;
            fate.acted |= session.ram()[BEHAVIOUR.of(slot)] == SNAKE;
            let stayed_below = fate.below_since.filter(|since| run.frames - since >= GONE_FOR_GOOD);
            fate.fell_out = fate.fell_out.or(stayed_below);
        }
        run
    }

    pub fn fate(&self, slot: Slot) -> &Fate {
        &self.fates[usize::from(slot.number())]
    }

    fn fate_mut(&mut self, slot: Slot) -> &mut Fate {
        &mut self.fates[usize::from(slot.number())]
    }

    fn ancestor(&self, slot: Slot) -> Slot {
        self.ancestors[usize::from(slot.number())]
    }

    /// Gives a mask of the slots whose sprite has gone.
    #[cold]
    fn note_changes(&mut self, ram: &Ram, ids_before: u64, events: &[Event]) -> u64 {
        let frame = self.frames;
        for &event in events {
            match event {
                Event::Spawn { slot, parent, .. } => {
                    let ancestor = self.ancestor(parent);
                    self.ancestors[usize::from(slot.number())] = ancestor;
                    self.fate_mut(ancestor).spawned = true;
                    if is_full(ram) {
                        self.full.get_or_insert(frame);
                        self.fate_mut(ancestor).filled_slots.get_or_insert(frame);
                    }
                }
                Event::HeroHit { slot, damage, .. } => {
                    let fate = self.fate_mut(self.ancestor(slot));
                    fate.acted = true;
                    fate.hit_hero.get_or_insert((frame, damage));
                }
                _ => {}
            }
        }
        let mut gone = [0; 8];
        for slot in Slot::all().filter(|&slot| ram[ID.of(slot)] != byte_of(ids_before, slot)) {
            let fate = self.fate_mut(slot);
            if !fate.removed && ram[ID.of(slot)] == NONE && ram[Y.of(slot)] >= PIT {
                fate.fell_out = ram.is(AIRBORNE.of(slot)).then_some(frame);
            }
            (fate.removed, fate.below_since) = (true, None);
            gone[usize::from(slot.number())] = u8::MAX;
        }
        u64::from_le_bytes(gone)
    }

    #[cold]
    fn note_depths(&mut self, ram: &Ram) {
        for (fate, slot) in self.fates.iter_mut().zip(Slot::all().rev()) {
            let is_below = !fate.removed && ram[Y.of(slot)] >= BELOW_PICTURE;
            fate.below_since = is_below.then(|| fate.below_since.unwrap_or(self.frames));
        }
    }
}
