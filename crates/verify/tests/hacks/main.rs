//! The mixed engine against the 6502 engine, on real hacks and on made-up ones.

mod added;
mod crossings;
mod random;

use faxsprite_console::loading;
use faxsprite_cpu::{Cpu, Mixed};
use faxsprite_engine::Span;
use faxsprite_engine::data::Tables;
use faxsprite_rom::Rom;
use faxsprite_verify::{Agreement, Difference, Plan, verify_mixed};

/// Free room in the fixed bank.
const SPARE: u16 = 0xFD00;
const JMP: u8 = 0x4C;

fn usa() -> Rom {
    Rom::parse(faxsprite_fixtures::usa_file()).unwrap()
}

fn put(tables: &mut Tables, start: u16, bytes: &[u8]) {
    (start..).zip(bytes).for_each(|(address, &byte)| tables.set_at(address, byte));
}

/// Sends the call at `site` through some code at `spare`, and then on to where it went.
fn detour(tables: &mut Tables, site: u16, spare: u16, code: &[u8]) {
    let [low, high] = tables.word_at(site + 1).to_le_bytes();
    put(tables, spare, &[code, &[JMP, low, high]].concat());
    put(tables, site + 1, &spare.to_le_bytes());
}

fn mixed(rom: &Rom) -> Mixed {
    let mut cpu = Cpu::new(rom);
    cpu.cartridge = loading::load(rom).cartridge;
    Mixed::new(cpu, &rom.tables())
}

fn compare(rom: &Rom, span: Span, spans: u64, seed: u64) -> Result<Agreement, Box<Difference>> {
    verify_mixed(&mixed(rom), &loading::load(rom).data, Plan { span, spans, seed }, &|_| {})
}

#[test]
#[ignore = "needs FAXANADU_HACKS"]
fn real_hacks_run_mostly_natively_and_as_on_the_6502() {
    let mut tried = 0;
    for (name, file) in faxsprite_fixtures::hack_files() {
        let rom = Rom::parse(file).unwrap();
        let parts = mixed(&rom).emulated_parts().to_vec();
        assert_ne!(parts, ["all of a frame"], "{name}");
        if !parts.is_empty() {
            let result = compare(&rom, Span::WholeFrame, 5_000, tried);
            assert!(result.is_ok(), "{name}: {}", result.err().unwrap());
        }
        tried += 1;
    }
    assert!(tried > 0);
}
