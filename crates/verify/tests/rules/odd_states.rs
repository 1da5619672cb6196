//! States that only an edited dump or an `AddValue` leads to, and how their bytes are named.

use crate::arena::{Arena, MONSTER};
use faxsprite_engine::data::sprite_ids::PAKUKAME;
use faxsprite_engine::figures;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::*;

on_both_engines!(
    a_list_of_gear_is_searched_up_to_a_count_of_128,
    a_cursor_past_the_sprite_list_fills_it,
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
