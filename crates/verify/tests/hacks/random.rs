//! Hacks made at random. `FAXSPRITE_HACK_SEEDS` asks for others, such as `0..1000`.

use crate::{SPARE, compare, detour, usa};
use faxsprite_cpu::Reach;
use faxsprite_engine::Span;
use faxsprite_engine::data::Tables;
use faxsprite_verify::Dice;

const JSR: u8 = 0x20;

/// Makes a hack for each seed, from the instructions that a frame can reach.
fn try_each(hack: impl Fn(&mut Tables, &[u16], &mut Dice) -> String) {
    let seeds = std::env::var("FAXSPRITE_HACK_SEEDS").unwrap_or("0..30".into());
    let (first, end) = seeds.split_once("..").expect("FAXSPRITE_HACK_SEEDS is a range");
    let rom = usa();
    let code: Vec<u16> = Reach::of(&rom.tables(), Span::WholeFrame).instructions.iter().collect();
    let mut failures = Vec::new();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let (mut tables, mut dice) = (rom.tables(), Dice::new(seed, 0));
        let what = hack(&mut tables, &code, &mut dice);
        let span = if dice.one_in(5) { Span::SpritePass } else { Span::WholeFrame };
        if let Err(difference) = compare(&rom.with_tables(&tables), span, 1_500, seed) {
            failures.push(format!("seed {seed}, {what}: {difference}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_changed_operand_runs_as_on_the_6502() {
    try_each(|tables, code, dice| {
        let neighbours = code.windows(2).filter(|pair| matches!(pair[1] - pair[0], 2 | 3));
        let address = dice.pick(&neighbours.map(|pair| pair[0] + 1).collect::<Vec<_>>());
        let value = if dice.one_in(2) { dice.byte() } else { dice.near(tables.at(address), 2) };
        tables.set_at(address, value);
        format!("${value:02X} at ${address:04X}")
    });
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_call_through_new_code_runs_as_on_the_6502() {
    try_each(|tables, code, dice| {
        let calls = code.iter().copied().filter(|&address| tables.at(address) == JSR);
        let calls: Vec<u16> = calls.collect();
        // The calls of the main loop and of a sprite's turn are few, and the likeliest.
        let main = calls.iter().copied().filter(|at| matches!(at, ..0x8070 | 0xDB50..0xDB6B));
        let main: Vec<u16> = main.collect();
        let mut what = String::new();
        for spare in [SPARE, SPARE + 0x80] {
            let sites = if dice.one_in(2) { &main } else { &calls };
            let (site, new) = (dice.pick(sites), new_code(dice));
            detour(tables, site, spare, &new);
            what += &format!("${site:04X} through {new:02X?} ");
        }
        what
    });
}

/// A few instructions that read and write registers, working memory and RAM of their own.
fn new_code(dice: &mut Dice) -> Vec<u8> {
    const PLACES: [u16; 14] = [
        0x0000, 0x0002, 0x0026, 0x0033, 0x00B7, 0x00CA, 0x00E2, 0x0374, 0x0378, 0x03E2, 0x0392,
        0x04BC, 0x0110, 0x6000,
    ];
    /// With an absolute address: LDA, LDX, LDY, ADC, ROL, INC, STA, STX, STY, and LDA with X.
    const OPCODES: [u8; 10] = [0xAD, 0xAE, 0xAC, 0x6D, 0x2E, 0xEE, 0x8D, 0x8E, 0x8C, 0xBD];
    const SAVE: [u8; 6] = [0x08, 0x48, 0x8A, 0x48, 0x98, 0x48];
    const RESTORE: [u8; 6] = [0x68, 0xA8, 0x68, 0xAA, 0x68, 0x28];

    let mut body = Vec::new();
    for _ in 0..dice.within(0..=4) {
        body.push(dice.pick(&OPCODES));
        body.extend(dice.pick(&PLACES).to_le_bytes());
    }
    if dice.one_in(3) { body } else { [&SAVE[..], &body, &RESTORE].concat() }
}
