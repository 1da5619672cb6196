//! The original's oddities in the hero's part of a frame.

use crate::arena::{Arena, MONSTER, WALL};
use faxsprite_engine::data::tables::*;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Event, Side};

on_both_engines!(
    floor_test_looks_sideways,
    ledge_grace_works_only_off_screen,
    old_sprites_meet_new_blocks,
    sound_nudges_the_spell,
    spent_spell_reads_past_its_limits,
);

fn floor_test_looks_sideways(arena: &mut Arena) {
    // With his feet in the map's second block, a wall to his right counts as a floor.
    for (wall, falls) in [(0, true), (WALL, false)] {
        arena.ram[BLOCKS.at(0x02)] = wall;
        (arena.ram[HERO_X], arena.ram[HERO_Y]) = (16, 240);
        arena.frames(1, Buttons::NONE);
        assert_eq!(arena.ram[HERO_Y] != 240, falls);
    }
}

fn ledge_grace_works_only_off_screen(arena: &mut Arena) {
    for (y, hangs) in [(64, false), (208, true)] {
        arena.ram[BLOCKS.at((y + 32) | 5)] = WALL;
        (arena.ram[HERO_X], arena.ram[HERO_Y], arena.ram[HELD]) = (67, y, 0);
        arena.frames(1, Buttons::RIGHT);
        assert_eq!(arena.ram[HERO_Y] == y, hangs, "at y {y}");
    }
}

fn old_sprites_meet_new_blocks(arena: &mut Arena) {
    let next = arena.data.screen(0, 2).unwrap().blocks;
    let (place, &block) =
        (0..).zip(&next).find(|&(place, &block)| place > 32 && block > WALL).unwrap();
    arena.ram[BLOCK_PROPERTIES.at(block / 2)] = 0x11;
    arena.script(MONSTER, "Behavior_Fall 0 / End");
    arena.place(MONSTER, place << 4, (place & 0xF0) - 16);
    arena.ram[NEIGHBOURS.at(Side::Left as u8)] = 2;
    arena.ram[HERO_X] = 0;
    arena.frames(1, Buttons::LEFT);
    assert_eq!(arena.events, [Event::Edge { side: Side::Left, screen: 2 }]);
    assert!(!arena.is(AIRBORNE), "it stands on a block of the next screen");
}

fn sound_nudges_the_spell(arena: &mut Arena) {
    const SPELL_SOUND: u8 = 5;
    arena.set(SOUND_PRIORITIES, SPELL_SOUND, 10);
    (arena.ram[SELECTED_SPELL], arena.ram[MAGIC_POINTS]) = (0, 80);
    for (priority, x) in [(9, 19), (10, 20)] {
        arena.set(SOUND_PRIORITIES, 0, priority);
        (arena.ram[SPELL], arena.ram[HELD]) = (NONE, 0);
        arena.frames(1, Buttons::UP | Buttons::B);
        assert_eq!(arena.ram[SPELL_X], x);
    }
}

fn spent_spell_reads_past_its_limits(arena: &mut Arena) {
    const SPENT_FIRE: u8 = 7;
    assert!(arena.data.tables.get(SPELL_RIGHT_LIMITS, SPENT_FIRE) < 100);
    for (right, after) in [(false, SPENT_FIRE), (true, NONE)] {
        for (byte, value) in [(SPELL, SPENT_FIRE), (SPELL_X, 100), (SPELL_Y, 64), (SPELL_TIMER, 9)]
        {
            arena.ram[byte] = value;
        }
        arena.ram.put(SPELL_HEADS_RIGHT, right);
        arena.frames(1, Buttons::NONE);
        assert_eq!(arena.ram[SPELL], after);
    }
}
