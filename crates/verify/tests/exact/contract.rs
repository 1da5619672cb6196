//! Which bytes are compared. Taking one out of these lists would loosen every comparison.

use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::{Contract, FIELDS, Field, OAM, PHASE};
use faxsprite_engine::{Cause, Event, Fault, Ram, Sink};
use faxsprite_verify::{Log, Outcome};
use std::ops::RangeInclusive;

#[rustfmt::skip]
const PASS: &[RangeInclusive<u16>] = &[
    0x000B..=0x000B, 0x0025..=0x0025, 0x0029..=0x0029, 0x0039..=0x0039, 0x00A4..=0x00A5,
    0x00AD..=0x00AD, 0x00BA..=0x00C9, 0x00DA..=0x00DA, 0x00FA..=0x00FA, 0x02B3..=0x02BA,
    0x02BC..=0x0373, 0x0379..=0x037E, 0x0383..=0x0383, 0x0390..=0x0394, 0x042C..=0x042D,
    0x0431..=0x0432, 0x0438..=0x0438, 0x043A..=0x043A, 0x043C..=0x04BB, 0x0600..=0x06FF,
    0x0700..=0x07FF,
];

#[rustfmt::skip]
const FRAME: &[RangeInclusive<u16>] = &[
    0x001C..=0x001C, 0x009D..=0x009E, 0x00A0..=0x00A1, 0x00A3..=0x00A3, 0x00A6..=0x00A6,
    0x00A9..=0x00AA, 0x00AC..=0x00AC, 0x00AE..=0x00AE, 0x00CE..=0x00CE, 0x00D0..=0x00D0,
    0x00D2..=0x00D3, 0x039A..=0x039C, 0x0427..=0x042A,
];

fn promised(contract: Contract) -> Vec<u16> {
    let fields = FIELDS.iter().filter(|field| field.contract == contract);
    fields.flat_map(Field::bytes).map(|byte| byte.0).collect()
}

fn outcome(change: impl FnOnce(&mut Ram, &mut Log)) -> Outcome {
    Outcome::of(&Ram::zeroed(), |ram, log| {
        change(ram, log);
        Ok(())
    })
}

#[test]
fn the_promised_bytes_are_these() {
    for (contract, ranges) in [(Contract::Pass, PASS), (Contract::Frame, FRAME)] {
        assert_eq!(promised(contract), ranges.iter().cloned().flatten().collect::<Vec<_>>());
    }
}

#[test]
fn every_byte_but_working_memory_is_compared() {
    let unchanged = outcome(|_, _| {});
    for byte in (0..0x800).map(Byte) {
        let counts =
            Field::containing(byte).is_some_and(|field| field.contract != Contract::Scratch);
        assert_eq!(
            outcome(|ram, _| ram[byte] = 1).agrees_with(&unchanged, true),
            !counts,
            "{byte:?}"
        );
    }
}

#[test]
fn with_no_drawing_only_the_hardware_sprite_list_may_differ() {
    let (unchanged, full) = (outcome(|_, _| {}), outcome(|ram, _| ram.0.fill(1)));
    let count = |drawing| full.differing_bytes(&unchanged, drawing).count();
    assert_eq!(count(true) - count(false), 256 + 3);
    assert!(outcome(|ram, _| ram[OAM.at(9)] = 1).agrees_with(&unchanged, false));
    assert!(!outcome(|ram, _| ram[Byte(PHASE.0)] = 1).agrees_with(&unchanged, false));
}

#[test]
fn events_and_faults_are_compared() {
    let unchanged = outcome(|_, _| {});
    assert!(!outcome(|_, log| log.event(Event::Elixir)).agrees_with(&unchanged, true));
    let fault = Some(Fault { slot: None, address: 0, cause: Cause::UnknownSpell(12) });
    assert!(!Outcome { fault, ..unchanged.clone() }.agrees_with(&unchanged, true));
}
