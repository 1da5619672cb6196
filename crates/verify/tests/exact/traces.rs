//! Holds the native engine to traces of the original's code, with no ROM at hand.
//!
//! The traces are hashes of what the original did with data of our own. docs/exactness.md says how
//! to record them again.

use crate::{cartridge, usa, world};
use faxsprite_cpu::{Addresses, Instruments, Reach};
use faxsprite_engine::data::{SPRITE_KINDS, Tables};
use faxsprite_engine::{Engine, Event, GameData, Mode, Native, Span};
use faxsprite_verify::{Case, Coverage, LogEntry, Outcome, compared_of_the_game, hold_native_to};
use rayon::prelude::*;
use std::fmt::Write;
use std::ops::RangeInclusive;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/exact/traces");
const HEADER: &str = "# faxsprite traces, version 1: case, span, and a hash after every 60 spans";
const SEEDED_WORLDS: u8 = 20;
const TUNED_WORLDS: u8 = 10;
const CHECKPOINTS: usize = 5;
const SPANS_PER_CHECKPOINT: usize = 60;

/// What no state can reach. With the game's data, `verify` also misses `$87F9`, for a shot so weak
/// that a shield stops all of it, and in a sprite pass `$FA89`, for more magic than the bar shows.
const DEAD_CODE: [RangeInclusive<u16>; 9] = [
    // They are Ripasheiku's set-up. The game means to call a routine that says whether he is
    // starting, but reads that routine's first byte instead. The byte is not 0, so the answer is
    // always no.
    0x9B88..=0x9B97,
    // It needs a weightless sprite to count as falling, which a weightless sprite never does.
    0xA92D..=0xA92D,
    // It handles a weapon that is off the screen, which an earlier test has ruled out.
    0xB84F..=0xB84F,
    // It handles a hero with no weapon, but the routine is only called when he has one.
    0xBA52..=0xBA52,
    // They test whether the block at the hero's right side has property 13 or 9, which would hide
    // him as foreground (4) does. But the game gets this far only if the property is 4, and then
    // skips them because it is 4.
    0xC353..=0xC359,
    // They draw a spell's splash, but the splash is always removed earlier in the same frame.
    0xC403..=0xC429,
    // They follow a branch that is always taken.
    0xCB4F..=0xCB51,
    // They handle an interrupt during a bank switch, and the 6502 engine has no interrupts.
    0xCC3B..=0xCC7F,
    // It runs when the queue of writes to the picture unit is not empty at that point, and the
    // 6502 engine empties it.
    0xCFD7..=0xCFD7,
];

/// The number of a seeded world, or the starter pack.
#[derive(Clone, Copy)]
struct World(Option<u8>);

impl World {
    const STARTER: World = World(None);

    fn seeded() -> impl Iterator<Item = World> {
        let tuned = world::FIRST_TUNED..world::FIRST_TUNED + TUNED_WORLDS;
        (0..SEEDED_WORLDS).chain(tuned).map(|number| World(Some(number)))
    }

    fn file(self) -> String {
        format!(
            "{FOLDER}/{}.txt",
            self.0.map_or("starter".into(), |number| format!("seeded-{number:02}"))
        )
    }

    fn recorded(self) -> Vec<String> {
        let text = std::fs::read_to_string(self.file()).expect("the traces can be read");
        text.lines().filter(|line| !line.starts_with('#')).map(String::from).collect()
    }

    fn data(self) -> GameData {
        self.0.map_or_else(world::starter, world::seeded)
    }

    /// One case for each sprite id, which gives one line.
    fn trace(self, data: &GameData, id: u8, mut run: impl FnMut(&Case<'_>) -> Outcome) -> String {
        let number =
            u64::from(self.0.unwrap_or(SEEDED_WORLDS)) * u64::from(SPRITE_KINDS) + u64::from(id);
        let (span, name) = match number % 2 {
            0 => (Span::SpritePass, "pass"),
            _ => (Span::WholeFrame, "frame"),
        };
        let mut line = format!("{number} {name}");
        let mut case = Case::new(data, span, 0, number);
        let mut hash = Hash(0);
        for _ in 0..CHECKPOINTS {
            for _ in 0..SPANS_PER_CHECKPOINT {
                case.prepare();
                let outcome = run(&case);
                hash.add_outcome(&outcome);
                case.ram = outcome.ram;
                case.go_on_after(outcome.fault);
            }
            write!(line, " {:06x}", hash.0 >> 40).unwrap();
        }
        line
    }
}

/// A rolling hash that is the same on every machine, and quick in a debug build.
struct Hash(u64);

impl Hash {
    fn add_outcome(&mut self, outcome: &Outcome) {
        for range in compared_of_the_game() {
            self.add(&outcome.ram.0[range.start..range.end]);
        }
        if !outcome.log.0.is_empty() || outcome.fault.is_some() {
            let log = Vec::from_iter(outcome.log.0.iter().map(as_recorded)).join(", ");
            self.add(format!("[{log}] {:?}", outcome.fault).as_bytes());
        }
    }

    fn add(&mut self, mut bytes: &[u8]) {
        loop {
            let word = match *bytes {
                [a, b, c, d, e, f, g, h, ref rest @ ..] => {
                    bytes = rest;
                    u64::from_le_bytes([a, b, c, d, e, f, g, h])
                }
                [byte, ref rest @ ..] => {
                    bytes = rest;
                    byte as u64
                }
                [] => return,
            };
            let mixed = (self.0 ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            self.0 = mixed ^ mixed >> 29;
        }
    }
}

/// Version 1 hashes an event without a door's destination and lock. Those are compared whenever the
/// two engines run side by side.
fn as_recorded(told: &LogEntry) -> String {
    match told {
        LogEntry::Event(Event::Dialogue { script, .. }) => {
            format!("Event(Dialogue {{ script: {script} }})")
        }
        LogEntry::Event(Event::Door { block, .. }) => format!("Event(Door {{ block: {block} }})"),
        LogEntry::Event(Event::BuildingExit { .. }) => "Event(BuildingExit)".into(),
        _ => format!("{told:?}"),
    }
}

fn run_natively(mode: Mode, case: &Case<'_>) -> Outcome {
    Outcome::of(&case.ram, |ram, log| Native.run(mode, &case.data, ram, log))
}

fn check(world: World, hint: &str) {
    let (data, recorded) = (world.data(), world.recorded());
    (0..SPRITE_KINDS).into_par_iter().for_each(|id| {
        let line = world.trace(&data, id, |case| {
            let outcome = run_natively(case.mode, case);
            if id.is_multiple_of(3) && outcome.holds_undrawn() {
                let undrawn = run_natively(Mode { drawing: false, ..case.mode }, case);
                assert!(undrawn.agrees_with(&outcome, false), "case {} needs drawing", case.number);
            }
            outcome
        });
        let expected = &recorded[usize::from(id)];
        let agreed =
            line.split(' ').zip(expected.split(' ')).skip(3).take_while(|(a, b)| a == b).count();
        let (from, to) = (agreed * SPANS_PER_CHECKPOINT, (agreed + 1) * SPANS_PER_CHECKPOINT - 1);
        assert!(
            line == *expected,
            "the case led by sprite {id} departs from the original in spans {from} to {to}\n  \
             recorded: {expected}\n  native:   {line}\n{hint}"
        );
    });
}

/// Runs a world's cases on the original, with the native engine beside it, and gives what ran.
fn check_or_record(world: World, code: &Tables) -> Addresses {
    let data = world.data();
    let (cpu, overlay) = cartridge::build(code, &data);
    let record = |id| {
        let (mut reached, mut index) = (Addresses::default(), 0);
        let line = world.trace(&data, id, |case| {
            let original = Outcome::of(&case.ram, |ram, log| {
                let instruments = Instruments {
                    overlay: Some(&overlay),
                    reached: Some(&mut reached),
                    unwatched: None,
                };
                cpu.clone().run_with(instruments, case.mode, &case.data, ram, log)
            });
            if let Err(difference) = hold_native_to(&original, case, index) {
                panic!("{difference}");
            }
            index += 1;
            original
        });
        (line, reached)
    };
    let (lines, reached): (Vec<_>, Vec<_>) = (0..SPRITE_KINDS).into_par_iter().map(record).unzip();
    if std::env::var_os("FAXSPRITE_RECORD").is_some() {
        let text = format!("{HEADER}\n{}\n", lines.join("\n"));
        std::fs::write(world.file(), text).expect("the traces can be written");
    }
    assert!(lines == world.recorded(), "{} is stale: see docs/exactness.md", world.file());
    union(reached)
}

fn union(sets: impl IntoIterator<Item = Addresses>) -> Addresses {
    let mut all = Addresses::default();
    sets.into_iter().for_each(|set| all.merge(&set));
    all
}

#[test]
fn the_engine_follows_the_seeded_traces() {
    for world in World::seeded() {
        check(world, "With a ROM, the test `seeded_traces_are_fresh` names the byte.");
    }
}

#[test]
fn the_engine_follows_the_starter_traces() {
    check(World::STARTER, "If the starter pack has changed, record again: see docs/exactness.md.");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn seeded_traces_are_fresh() {
    let code = usa().tables();
    let reached = union(World::seeded().map(|world| check_or_record(world, &code)));
    let coverage = Coverage::new(&Reach::of(&code, Span::WholeFrame), &reached);
    println!("ran {coverage}");
    let missed = coverage
        .missed
        .iter()
        .filter(|&&address| !DEAD_CODE.iter().any(|dead| dead.contains(&address)));
    let missed: Vec<_> = missed.collect();
    assert!(missed.is_empty(), "no case reaches {missed:04X?}");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn starter_traces_are_fresh() {
    check_or_record(World::STARTER, &usa().tables());
}
