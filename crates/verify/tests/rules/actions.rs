//! The eight actions, the random source, and the set-up of a spawned sprite.

use crate::arena::{Arena, FIRST, MONSTER, ON_FLOOR, SECOND};
use faxsprite_engine::Event;
use faxsprite_engine::data::sprite_ids::FIREBALL;
use faxsprite_engine::data::tables::{RANDOM, SCRIPT_POINTERS, SIZES};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::ram::{Bit, Byte, Column};
use faxsprite_engine::screen::clear_sprites;

on_both_engines!(
    action_0_faces_the_hero_unless_level,
    action_1_turns_around,
    action_2_heads_for_the_hero_unless_level,
    action_3_reverses_the_heading,
    actions_4_and_5_follow_the_top_bit_of_the_next_random_number,
    action_6_heads_up,
    action_7_casts_a_fireball,
    a_spawned_sprite_starts_its_own_script,
    buttons_steer_random_numbers,
    ninth_sprite_is_dropped,
);

/// What an action makes of a direction that was `before`.
fn direction_after(arena: &mut Arena, action: u8, direction: Bit<Column>, before: bool) -> bool {
    clear_sprites(&mut arena.ram);
    arena.start(&format!("Action {action} / Behavior_Wait 0 / End"));
    arena.ram.put(direction.of(FIRST), before);
    arena.passes(1);
    arena.is(direction)
}

fn follows_hero(arena: &mut Arena, action: u8, direction: Bit<Column>, hero: Byte, level: u8) {
    for before in [false, true] {
        for (place, after) in [(level - 1, false), (level, before), (level + 1, true)] {
            arena.ram[hero] = place;
            assert_eq!(direction_after(arena, action, direction, before), after, "hero at {place}");
        }
    }
}

fn action_0_faces_the_hero_unless_level(arena: &mut Arena) {
    arena.ram[HERO_Y] = 0;
    follows_hero(arena, 0, FACES_RIGHT, HERO_X, 128);
}

fn action_1_turns_around(arena: &mut Arena) {
    assert!(direction_after(arena, 1, FACES_RIGHT, false));
    assert!(!direction_after(arena, 1, FACES_RIGHT, true));
}

fn action_2_heads_for_the_hero_unless_level(arena: &mut Arena) {
    follows_hero(arena, 2, HEADS_DOWN, HERO_Y, ON_FLOOR);
}

fn action_3_reverses_the_heading(arena: &mut Arena) {
    assert!(direction_after(arena, 3, HEADS_DOWN, false));
    assert!(!direction_after(arena, 3, HEADS_DOWN, true));
}

fn actions_4_and_5_follow_the_top_bit_of_the_next_random_number(arena: &mut Arena) {
    for position in 0..16 {
        let (action, direction) = [(4, FACES_RIGHT), (5, HEADS_DOWN)][usize::from(position % 2)];
        let expected = arena.data.tables.get(RANDOM, position) >= 128;
        assert_eq!(direction_after(arena, action, direction, !expected), expected);
        assert_eq!(arena.ram[RANDOM_POSITION], position + 1);
    }
}

fn action_6_heads_up(arena: &mut Arena) {
    assert!(!direction_after(arena, 6, HEADS_DOWN, true));
    assert!(!direction_after(arena, 6, HEADS_DOWN, false));
}

fn action_7_casts_a_fireball(arena: &mut Arena) {
    arena.script(FIREBALL, "Behavior_Wait 0 / End");
    arena.ram[FIRST_TILE.of(SECOND)] = 0x90;
    arena.start("Action ACTION_FLIP_X / Action ACTION_CAST_MAGIC / Behavior_Wait 0 / End");
    arena.passes(1);
    assert_eq!(arena.events, [Event::Spawn { slot: SECOND, id: FIREBALL, parent: FIRST }]);
    let fireball = [ID, X, Y, FIRST_TILE].map(|column| arena.ram[column.of(SECOND)]);
    assert_eq!(fireball, [FIREBALL, 128, ON_FLOOR + 8, 0]);
    assert!(arena.ram.is(FACES_RIGHT.of(SECOND)));
}

fn a_spawned_sprite_starts_its_own_script(arena: &mut Arena) {
    // Its slot has had its turn by then, so the set-up is still there to see.
    arena.set(SIZES, FIREBALL, 2);
    arena.start("Action ACTION_CAST_MAGIC / Behavior_Wait 0 / End");
    arena.place(MONSTER, 128, ON_FLOOR);
    for (column, value) in [(ID, NONE), (PHASE, 9), (PUSH, 1), (BEHAVIOUR, 1), (FLAGS, 0xFF)] {
        arena.ram[column.of(FIRST)] = value;
    }
    arena.passes(1);
    let [low, high] = arena.data.tables.pair(SCRIPT_POINTERS, FIREBALL);
    let set_up = [SCRIPT_LOW, SCRIPT_HIGH, BEHAVIOUR, PUSH, SIZE, PHASE, FLAGS];
    assert_eq!(set_up.map(|column| arena.own(column)), [low, high, NONE, NONE, 2, 0, 0]);
}

fn buttons_steer_random_numbers(arena: &mut Arena) {
    let untouched = direction_after(arena, 4, FACES_RIGHT, false);
    arena.ram[RANDOM_POSITION] = 0;
    arena.ram[HELD] = faxsprite_engine::Buttons::A.0;
    assert_ne!(direction_after(arena, 4, FACES_RIGHT, false), untouched);
}

fn ninth_sprite_is_dropped(arena: &mut Arena) {
    arena.script(MONSTER, "Action ACTION_CAST_MAGIC / Behavior_Wait 0 / End");
    let placed = (0..9).filter_map(|_| arena.place(MONSTER, 128, ON_FLOOR)).count();
    arena.passes(1);
    assert_eq!((placed, arena.ids(), &arena.events), (8, vec![MONSTER; 8], &vec![]));
}
