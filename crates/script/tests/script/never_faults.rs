//! The checker, held against the engine.

use crate::fight::Fight;
use crate::support::*;
use fastrand::Rng;
use faxsprite_cpu::Cpu;
use faxsprite_engine::ram::layout::{BEHAVIOUR, FINISHED};
use faxsprite_engine::{Engine, Event, Fault, GameData, Mode, Native, Ram, Sink, Step};
use faxsprite_script::{Assembly, Options};
use faxsprite_verify::Outcome;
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

/// Plays a fight natively. The original's code, if there is any, must end each frame alike.
fn play(
    data: &GameData,
    mut original: Option<&mut Cpu>,
    mut fight: Fight<'_>,
    frames: u32,
    (random, text): (&mut Rng, &str),
) -> Result<Tried, Fault> {
    let (mut tried, mode) = (Tried::default(), Mode { doors: random.bool(), ..Mode::WHOLE_FRAME });
    for frame in 0..frames {
        fight.prepare(random);
        if let Some(cpu) = &mut original {
            let native = Outcome::of(&fight.ram, |ram, log| Native.run(mode, data, ram, log));
            let original = Outcome::of(&fight.ram, |ram, log| cpu.run(mode, data, ram, log));
            let bytes = Vec::from_iter(native.differing_bytes(&original, true));
            assert!(native.agrees_with(&original, true), "frame {frame}: {bytes:X?}\n{text}");
        }
        Native.run(Mode { stepping: true, ..mode }, data, &mut fight.ram, &mut tried)?;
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
pub fn scripts_that_pass_never_fault(base: &GameData, mut original: Option<&mut Cpu>) {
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
        let fight = Fight::new(&data, &sprites, 4, random);
        let original = original.as_deref_mut().filter(|_| !strict.has_errors());
        match (play(&data, original, fight, 200, (random, &text)), strict.has_errors()) {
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

/// Every byte of RAM, from every slot.
pub fn sums_that_pass_never_fault(base: &GameData, mut original: Option<&mut Cpu>) {
    let (mut data, random) = (base.clone(), &mut Rng::with_seed(1));
    let script = |address: u16, amount: u8| {
        format!("AddValue ram={address} value={amount}\nBehavior_MoveX ticks=2 speed=1")
    };
    // Linking for a whole game is slow, and the script differs in three bytes.
    data.tables =
        build(&format!(".entrypoint 4\n@a:\n{}\nJump @a", script(0xBA, 1)), Options::over(base));
    let (mut passed, mut caught) = (0, 0);
    for address in 0..0x800u16 {
        let ([low, high], amount) = (address.to_le_bytes(), random.u8(..) | 1);
        for (at, byte) in (pointer(&data.tables, 4) + 1..).zip([low, high, amount]) {
            data.tables.set_at(at, byte);
        }
        let text = format!(".entrypoint 4\n@a:\n{}\nJump @a", script(address, amount));
        let passes = !partial(&text).has_errors();
        let (fight, original) = (Fight::new(&data, &[4], 8, random), original.as_deref_mut());
        let fault = play(&data, original.filter(|_| passes), fight, 100, (random, &text)).err();
        assert!(!passes || fault.is_none(), "{fault:?}\n{text}");
        (passed, caught) = (passed + u32::from(passes), caught + u32::from(fault.is_some()));
    }
    eprintln!("{passed} addresses passed, and {caught} of the others faulted");
    assert!(passed > 600 && caught > 60, "the fights are too tame to show anything");
}

#[test]
fn a_random_script_that_passes_never_faults() {
    scripts_that_pass_never_fault(&faxsprite_starter::data(), None);
}

#[test]
fn add_value_that_passes_never_faults_at_any_address() {
    sums_that_pass_never_fault(&faxsprite_starter::data(), None);
}
