//! The game itself, and what other tools make of it.

use crate::fight::Fight;
use crate::support::*;
use faxsprite_cpu::Cpu;
use faxsprite_engine::ram::layout::{MEMO, TIMER};
use faxsprite_engine::tuning::{self, Owner, Value};
use faxsprite_engine::{Engine, Mode, Slot, figures};
use faxsprite_picture::sheet::pose_count;
use faxsprite_rom::Rom;
use faxsprite_script::{Options, assemble, extract_game};

fn usa() -> Rom {
    Rom::parse(faxsprite_fixtures::usa_file()).unwrap()
}

/// Whether the ROM's own code takes a kind there, in a slot that a slow walker has died in.
fn leaves_its_sheet(rom: &Rom, id: u8) -> bool {
    let (data, mut cpu, random) = (rom.data(), Cpu::new(rom), &mut fastrand::Rng::with_seed(1));
    (0..20).any(|_| {
        let kinds = [id];
        let mut fight = Fight::new(&data, &kinds, 8, random);
        for slot in Slot::all() {
            (fight.ram[MEMO.of(slot)], fight.ram[TIMER.of(slot)]) = (42, 128);
        }
        (0..600).any(|_| {
            fight.prepare(random);
            _ = cpu.run(Mode::SPRITE_PASS, &data, &mut fight.ram, &mut ());
            figures::poses(&fight.ram, &data)
                .any(|pose| pose.id == id && pose.number >= pose_count(&data, id))
        })
    })
}

#[test]
#[ignore = "needs FAXANADU_ROM and FAXANADU_HACKS"]
fn their_scripts_get_no_false_alarm() {
    let usa = ("usa".into(), faxsprite_fixtures::usa_file());
    let mut alarms = String::new();
    for (name, file) in faxsprite_fixtures::hack_files().into_iter().chain([usa]) {
        let rom = Rom::parse(file).unwrap();
        let (game, load) = (rom.data(), &mut |_: &str| Ok(Vec::new()));
        let options = Options { rom: Some(&rom), ..Options::over(&game) };
        let mut assembly = assemble(&name, &extract_game(&game, None, None).text, load, &options);
        assembly.diagnostics.retain(|it| match it.code {
            // Randumizer's wildest preset gives monsters scripts that they have no poses for.
            "pose_past_sheet" => {
                let is_named = |id: &u8| it.message.contains(&format!("sprite {id} ("));
                name == "usa" || !leaves_its_sheet(&rom, (0..101).find(is_named).unwrap())
            }
            code => it.is_error() || ["cannot_talk", "tiles_not_loaded"].contains(&code),
        });
        alarms += &assembly.render(false);
    }
    assert!(alarms.is_empty(), "{alarms}");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_constant_that_a_patch_has_taken_over_has_no_value() {
    let (mut game, damage) = (usa().data(), Owner::named("sugata").unwrap().tunable("damage"));
    // A call, in the place of the instructions that held it.
    let call = [0x20, 0xC2, 0xBD].into_iter().chain([0xEA; 7]);
    (0xAB53..).zip(call).for_each(|(at, byte)| game.tables.set_at(at, byte));
    assert_eq!(damage.unwrap().read(&game.tables), Value::TAKEN_OVER);
    assert_eq!(tuning::changes(&game.tables), []);
    assert!(!extract_game(&game, None, None).text.contains(".tune"));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_kind_that_a_hack_draws_makes_or_looks_for_is_not_free() {
    use faxsprite_engine::data::Animation;

    let clean = usa().data();
    assert_eq!(Vec::from_iter(clean.free_ids()), [22, 29, 36, 37, 39, 41, 43, 53, 54, 70]);
    let [low, high] = clean.tables.word_at(Animation::table_entry(29)).to_le_bytes();
    for (address, bytes) in [
        (Animation::table_entry(37), &[low, high][..]),
        (0xBDC0, &[0xA9, 37, 0x99, 0xCC, 0x02]),
        (0xFD00, &[0xBD, 0xCC, 0x02, 0xC9, 37]),
    ] {
        let mut hack = clean.clone();
        (address..).zip(bytes).for_each(|(at, &byte)| hack.tables.set_at(at, byte));
        let taken = clean.free_ids().filter(|&id| hack.free_ids().all(|free| free != id));
        assert_eq!(Vec::from_iter(taken), [37]);
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_tuned_shot_needs_its_tiles() {
    let game = usa().data();
    let says = |text| codes(&with(text, Options::over(&game)));
    assert_eq!(says(".tune boss-shot fires=fireball fire_tile=0"), [""; 0]);
    assert_eq!(says(".tune thrown-shot throws=fireball"), [""; 0]);
    for text in [
        ".tune boss-shot fires=fireball",
        ".tune thrown-shot throws=boss-shot",
        ".tune fireball casts=zombie",
        ".tune shadow-eura shot=boss-shot",
    ] {
        assert_eq!(says(text), ["tiles_not_loaded"], "{text}");
    }
}
