//! States that only an edited dump or an `AddValue` leads to, and how their bytes are named.

use crate::arena::{Arena, MONSTER};
use faxsprite_engine::data::sprite_ids::PAKUKAME;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::tuning::{Owner, Value};
use faxsprite_engine::{Buttons, figures};

on_both_engines!(
    a_list_of_gear_is_searched_up_to_a_count_of_128,
    a_cursor_past_the_sprite_list_fills_it,
    the_shards_of_a_long_burst_all_fly_forward,
);

fn a_list_of_gear_is_searched_up_to_a_count_of_128(arena: &mut Arena) {
    arena.ram[ARMOURS.at(0)] = 3;
    for (count, stays) in [(128, NONE), (129, MONSTER)] {
        arena.ram[ARMOUR_COUNT] = count;
        arena.start("Behavior_ItemBattleSuit / End");
        arena.passes(1);
        assert_eq!(arena.own(ID), stays);
    }
}

fn a_cursor_past_the_sprite_list_fills_it(arena: &mut Arena) {
    arena.start("Behavior_Wait 0 / End");
    (arena.ram[OAM_CURSOR], arena.ram[OAM_HALF]) = (0x41, 0x40);
    arena.pass_without_reset().unwrap();
    assert_eq!([OAM_CURSOR, OAM_FULL].map(|byte| arena.ram[byte]), [0x42, 1]);
}

fn the_shards_of_a_long_burst_all_fly_forward(arena: &mut Arena) {
    const BURST_TILTE: u8 = 11;

    let burst = Owner::named("spells").unwrap().tunable("tilte_burst_frames").unwrap();
    burst.set(&mut arena.data.tables, Value::Number(200.0)).unwrap();
    for (byte, value) in [(SPELL, BURST_TILTE), (SPELL_X, 8), (SPELL_Y, 200), (SPELL_TIMER, 99)] {
        arena.ram[byte] = value;
    }
    arena.frames(1, Buttons::NONE);
    let shown = arena.ram.bytes_mut::<256>(OAM).chunks(4).filter(|entry| entry[0] < 0xF0);
    let clear_of_the_hero = Vec::from_iter(shown.map(|entry| entry[3]).filter(|&x| x >= 48));
    assert!(clear_of_the_hero.len() >= 4 && clear_of_the_hero.iter().all(|&x| x >= 192));
}

#[test]
fn a_pack_shows_no_constant_as_a_pose() {
    let mut arena = Arena::native();
    arena.script(PAKUKAME, "@again: / Behavior_Wait 1 / DisableJump @again");
    arena.place(PAKUKAME, 128, 64);
    for _ in 0..256 {
        arena.passes(1);
        assert!(figures::poses(&arena.ram, &arena.data).next().unwrap().number < 2);
    }
}

#[test]
fn a_byte_is_named_by_its_field_and_its_place_in_it() {
    let names =
        [HERO_X, Byte(0x02EB), Byte(0x089E), Byte(0x0003)].map(|byte| Name(byte).to_string());
    assert_eq!(names, ["hero_x", "phase[7]", "hero_x", "$0003"]);
}
