//! Holds the native engine to traces of the original's code, with no ROM at hand.
//!
//! The traces are hashes of what the original did with data of our own. To record them again:
//!
//!     FAXSPRITE_RECORD=1 cargo test -p faxsprite-verify --test exact traces_are_fresh -- --ignored

use crate::{cartridge, usa, world};
use faxsprite_cpu::{Addresses, Instruments, Reach};
use faxsprite_engine::data::SPRITE_KINDS;
use faxsprite_engine::{Engine, GameData, Mode, Native, Span};
use faxsprite_verify::{Case, Coverage, Outcome, compared};
use rayon::prelude::*;
use std::fmt::Write;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/exact/traces.txt");
const HEADER: &str =
    "# faxsprite traces, version 1: world, case, span, and a hash after every 60 spans";
const SEEDED_WORLDS: u8 = 12;
const CHECKPOINTS: usize = 5;
const SPANS_PER_CHECKPOINT: usize = 60;

/// The number of a seeded world, or the starter pack.
#[derive(Clone, Copy)]
struct World(Option<u8>);

impl World {
    fn all() -> impl Iterator<Item = World> {
        (0..SEEDED_WORLDS).map(Some).chain([None]).map(World)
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
        let world = self.0.map_or("starter".into(), |number| format!("seeded-{number}"));
        let mut line = format!("{world} {number} {name}");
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
        for range in compared(true) {
            self.add(&outcome.ram.0[range.start..range.end]);
        }
        if !outcome.log.0.is_empty() || outcome.fault.is_some() {
            self.add(format!("{:?} {:?}", outcome.log.0, outcome.fault).as_bytes());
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

fn recorded() -> Vec<String> {
    let text = std::fs::read_to_string(FILE).expect("the traces can be read");
    text.lines().filter(|line| !line.starts_with('#')).map(String::from).collect()
}

fn run_natively(mode: Mode, case: &Case<'_>) -> Outcome {
    Outcome::of(&case.ram, |ram, log| Native.run(mode, &case.data, ram, log))
}

fn check(world: World, hint: &str) {
    let (data, recorded) = (world.data(), recorded());
    let first = usize::from(world.0.unwrap_or(SEEDED_WORLDS)) * usize::from(SPRITE_KINDS);
    (0..SPRITE_KINDS).into_par_iter().for_each(|id| {
        let line = world.trace(&data, id, |case| {
            let outcome = run_natively(case.mode, case);
            if id.is_multiple_of(3) {
                let undrawn = run_natively(Mode { drawing: false, ..case.mode }, case);
                assert!(undrawn.agrees_with(&outcome, false), "case {} needs drawing", case.number);
            }
            outcome
        });
        let expected = &recorded[first + usize::from(id)];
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

#[test]
fn the_engine_follows_the_traces_of_seeded_worlds() {
    for number in 0..SEEDED_WORLDS {
        check(World(Some(number)), "With a ROM, the test `traces_are_fresh` names the byte.");
    }
}

#[test]
fn the_engine_follows_the_traces_of_the_starter_pack() {
    check(
        World(None),
        "If the starter pack has changed, record them again: see docs/exactness.md.",
    );
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn traces_are_fresh() {
    let code = usa().tables();
    let (mut lines, mut reached) = (Vec::new(), Addresses::default());
    for world in World::all() {
        let data = world.data();
        let (cpu, overlay) = cartridge::build(&code, &data);
        let record = |id| {
            let (mut reached, mut index) = (Addresses::default(), 0);
            let line = world.trace(&data, id, |case| {
                let original = Outcome::of(&case.ram, |ram, log| {
                    let instruments =
                        Instruments { overlay: Some(&overlay), reached: Some(&mut reached) };
                    cpu.run_with(instruments, case.mode, &case.data, ram, log)
                });
                if let Err(difference) = faxsprite_verify::hold_native_to(&original, case, index) {
                    panic!("{difference}");
                }
                index += 1;
                original
            });
            (line, reached)
        };
        for (line, more) in (0..SPRITE_KINDS).into_par_iter().map(record).collect::<Vec<_>>() {
            lines.push(line);
            reached.merge(&more);
        }
    }

    let coverage = Coverage::new(&Reach::of(&code, Span::WholeFrame), &reached);
    println!("ran {coverage}; missed {:04X?}", coverage.missed);
    if std::env::var_os("FAXSPRITE_RECORD").is_some() {
        std::fs::write(FILE, format!("{HEADER}\n{}\n", lines.join("\n")))
            .expect("the traces can be written");
    }
    assert!(
        lines == recorded(),
        "the traces are stale: record them again, as docs/exactness.md says"
    );
    assert!(coverage.missed.len() * 100 < coverage.reachable);
}
