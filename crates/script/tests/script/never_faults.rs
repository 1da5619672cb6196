//! The checker, held against the engine.

use crate::support::*;
use fastrand::Rng;
use faxsprite_engine::data::Placement;
use faxsprite_engine::ram::layout::{BEHAVIOUR, FINISHED, HEALTH, WEAPON};
use faxsprite_engine::{
    Buttons, Engine, Event, Fault, GameData, Mode, Native, Ram, Sink, Slot, Step, screen,
};
use faxsprite_script::{Assembly, Options};
use std::collections::BTreeSet;

/// Each opcode that was tried, and whether a behaviour was running then.
#[derive(Default)]
struct Tried(BTreeSet<(u16, bool)>);

impl Sink for Tried {
    fn event(&mut self, _: Event) {}

    fn step(&mut self, step: Step, ram: &mut Ram) {
        if let Step::Opcode { slot, address } = step {
            self.0.insert((address, ram[BEHAVIOUR.of(slot)] & FINISHED.1 == 0));
        }
    }
}

/// Plays a random screen with these sprites in random slots, and the hero on random buttons.
fn play(data: &GameData, sprites: &[u8], random: &mut Rng) -> Result<Tried, Fault> {
    let mut ram = screen::new_game();
    let area = random.usize(..data.areas.len());
    let number = random.usize(..data.areas[area].screens.len());
    screen::load(&mut ram, data, area as u8, number as u8).unwrap();
    ram[WEAPON] = random.u8(..4);
    for slot in Slot::all() {
        if random.bool() {
            let id = *random.choice(sprites).unwrap();
            screen::place_in(
                &mut ram,
                data,
                slot,
                Placement { id, x: random.u8(..240), y: random.u8(..176), value: 0 },
            );
        }
    }
    let (mut tried, mut held) = (Tried::default(), Buttons::default());
    for _ in 0..200 {
        if random.u8(..8) == 0 {
            held = Buttons(random.u8(..));
        }
        // Few blows land by themselves, and reactions need them.
        if random.u8(..16) == 0 {
            let health = HEALTH.of(Slot::new(random.u8(..8)).unwrap());
            ram[health] = ram[health].saturating_sub(random.u8(..8));
        }
        screen::next_frame(&mut ram, held);
        Native.run(Mode { stepping: true, ..Mode::WHOLE_FRAME }, data, &mut ram, &mut tried)?;
    }
    Ok(tried)
}

fn assert_as_predicted(assembly: &Assembly, tried: &Tried, text: &str) {
    let program = assembly.program.as_ref().unwrap();
    for &(address, running) in &tried.0 {
        let Some(span) = program.span_at(address) else { continue };
        assert!(
            program.code.iter().any(|placed| placed.address == address),
            "ran an operand at {address:X}:\n{text}"
        );
        let said = |code| {
            assembly.diagnostics.iter().any(|each| each.code == code && each.span == Some(span))
        };
        assert!(
            !(said("unreachable") || running && said("test_never_runs")),
            "{address:X} ran:\n{text}"
        );
    }
}

/// `FAXSPRITE_SCRIPT_CASES` asks for a longer run.
pub fn scripts_that_pass_never_fault(base: &GameData) {
    let cases: u64 =
        std::env::var("FAXSPRITE_SCRIPT_CASES").map_or(800, |cases| cases.parse().unwrap());
    let (mut data, mut passed, mut caught) = (base.clone(), 0, 0);
    for seed in 0..cases {
        let random = &mut Rng::with_seed(seed);
        let first = random.u8(..101);
        let sprites = [first, (first + random.u8(1..101)) % 101];
        let text = crate::random::script(random, &sprites, seed % 2 == 1);
        let strict = with(&text, Options::over(base));
        data.tables = build(&text, Options { allow_hazards: true, ..Options::over(base) });
        match (play(&data, &sprites, random), strict.has_errors()) {
            (Err(fault), false) => panic!("seed {seed}: {fault}\n{text}"),
            (Ok(tried), false) => {
                assert_as_predicted(&strict, &tried, &text);
                passed += 1;
            }
            (outcome, true) => caught += u64::from(outcome.is_err()),
        }
    }
    eprintln!("of {cases} scripts, {passed} passed, and {caught} of the others faulted");
    assert!(
        passed > cases / 4 && caught > cases / 10,
        "the scripts are too one-sided to show anything"
    );
}

pub fn sums_that_pass_never_fault(base: &GameData) {
    let (mut data, random) = (base.clone(), &mut Rng::with_seed(1));
    for address in 0..0x800 {
        let amount = random.u8(..) | 1;
        let text = format!(
            ".entrypoint 4\n@a:\nAddValue ram={address} value={amount}\nBehavior_MoveX ticks=2 speed=1\nJump @a"
        );
        if let Some(program) = with(&text, Options::over(base)).program {
            data.tables.clone_from(&base.tables);
            program.apply(&mut data.tables);
            assert_eq!(play(&data, &[4], random).err(), None, "${address:04X}");
        }
    }
}

#[test]
fn a_random_script_that_passes_never_faults() {
    scripts_that_pass_never_fault(&faxsprite_starter::data());
}

#[test]
fn add_value_that_passes_never_faults_at_any_address() {
    sums_that_pass_never_fault(&faxsprite_starter::data());
}
