//! The mixed engine against the 6502 engine, on real hacks and on made-up ones.

mod added;
mod crossings;
mod random;

use faxsprite_console::loading;
use faxsprite_cpu::{Cpu, Mixed};
use faxsprite_engine::data::{Category, Placement, Resistance, SPRITE_KINDS, Tables};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Engine, Event, Mode, Slot, Span, screen};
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

#[test]
#[ignore = "needs FAXANADU_HACKS"]
fn a_kind_is_called_immune_to_the_spells_that_a_hacks_code_lets_do_no_damage() {
    for (name, file) in faxsprite_fixtures::hack_files() {
        let rom = Rom::parse(file).unwrap();
        let (data, mut cpu) = (loading::load(&rom).data, mixed(&rom).cpu);
        let monsters = (0..SPRITE_KINDS).filter(|&id| data.category(id) == Some(Category::Monster));
        let (mut hits, mut misses) = (0, 0);
        for (id, spell) in monsters.flat_map(|id| (0..5).map(move |spell| (id, spell))) {
            let (mut ram, slot) = (screen::new_game(), Slot::new(7).unwrap());
            screen::load(&mut ram, &data, 0, 8).unwrap();
            screen::clear_sprites(&mut ram);
            screen::place_in(&mut ram, &data, slot, Placement { id, x: 96, y: 64, value: NONE });
            [ram[SPELL], ram[SPELL_X], ram[SPELL_Y], ram[HEALTH.of(slot)]] = [spell, 98, 66, 255];
            let mut events = Vec::new();
            _ = cpu.run(Mode::SPRITE_PASS, &data, &mut ram, &mut events);
            let is_hurt =
                events.iter().any(|it| matches!(it, Event::SpriteHit { damage: 1.., .. }));
            let is_immune = Resistance::of(&data.tables, id, spell) == Resistance::Immune;
            assert!(!(is_hurt && is_immune), "{name}: sprite {id}, spell {spell}");
            // Some hide or vanish in their first frame.
            (hits, misses) =
                (hits + u32::from(is_hurt), misses + u32::from(!is_hurt && !is_immune));
        }
        assert!(hits > 50 && misses * 3 < hits, "{name}: {hits} hits, {misses} misses");
    }
}
