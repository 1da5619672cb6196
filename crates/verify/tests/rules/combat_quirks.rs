//! The original's oddities in hitting, being hit, and picking up.

use crate::arena::{Arena, FIRST, MONSTER, ON_FLOOR, SECOND};
use faxsprite_engine::data::Category;
use faxsprite_engine::data::sprite_ids::{BATTLE_SUIT, COIN, DRAGON_SLAYER, WEAPON_DEATH};
use faxsprite_engine::data::tables::*;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Attack, Buttons, Event};

on_both_engines!(
    survives_at_zero_health,
    pendant_is_reversed,
    quarter_damage_is_none,
    distance_wraps,
    weapon_hits_a_removed_sprite,
    drop_inherits_flags,
    shield_ignores_ointment,
    shield_test_sets_the_flip,
    flash_ignores_all_protection,
    suit_and_slayer_swap_counts,
);

const STILL: &str = "Behavior_Wait 0 / End";

fn survives_at_zero_health(arena: &mut Arena) {
    arena.start(STILL);
    arena.place(MONSTER, 128, ON_FLOOR);
    (arena.ram[HEALTH.of(FIRST)], arena.ram[HEALTH.of(SECOND)]) = (8, 7);
    arena.swing_at(128, ON_FLOOR);
    arena.passes(1);
    assert_eq!((&arena.ids()[..2], arena.own(HEALTH)), (&[MONSTER, WEAPON_DEATH][..], 0));
}

fn pendant_is_reversed(arena: &mut Arena) {
    arena.start(STILL);
    arena.swing_at(128, ON_FLOOR);
    for (pendant, damage) in [(true, 8), (false, 10)] {
        arena.ram.put(HAS_PENDANT, pendant);
        arena.ram[STUN.of(FIRST)] = 0;
        arena.passes(1);
        let hit = Event::SpriteHit { slot: FIRST, id: MONSTER, by: Attack::Weapon, damage };
        assert_eq!(arena.events.last(), Some(&hit));
    }
}

fn quarter_damage_is_none(arena: &mut Arena) {
    const DEATH: u8 = 3;
    arena.start(STILL);
    arena.set(SPELL_DAMAGES, DEATH, 20);
    for (resistance, damage) in [(0, 20), (1, 10), (2, 0), (3, 0)] {
        arena.set(RESISTANCES, MONSTER, resistance << 2);
        (arena.ram[SPELL], arena.ram[SPELL_X], arena.ram[SPELL_Y]) = (DEATH, 128, ON_FLOOR);
        arena.passes(1);
        let hit = Event::SpriteHit { slot: FIRST, id: MONSTER, by: Attack::Spell, damage };
        assert_eq!(arena.events.last(), Some(&hit));
    }
}

fn distance_wraps(arena: &mut Arena) {
    arena.script(MONSTER, STILL);
    arena.place(MONSTER, 240, 144);
    arena.ram[WEAPON] = 1;
    arena.frames(1, Buttons::NONE);
    arena.ram[HERO_X] = 0;
    arena.ram.put(HERO_FACES_RIGHT, false);
    arena.frames(12, Buttons::B);
    assert!(arena.own(HEALTH) < 100, "a swing at the left edge hits at the right");
}

fn weapon_hits_a_removed_sprite(arena: &mut Arena) {
    // An empty slot's category and size lie past their tables.
    arena.set(CATEGORIES, NONE, Category::Monster as u8);
    arena.set(TARGET_SIZES, 254, 16);
    arena.set(TARGET_SIZES, 255, 16);
    arena.script(MONSTER, "Behavior_Fall 0 / End");
    arena.place(MONSTER, 128, 184);
    arena.ram[HEALTH.of(FIRST)] = 1;
    arena.swing_at(128, 192);
    arena.passes(1);
    assert_eq!(arena.events.last(), Some(&Event::SpriteDied { slot: FIRST, id: NONE }));
}

fn drop_inherits_flags(arena: &mut Arena) {
    arena.set(DROPS, MONSTER, 0);
    arena.script(COIN, STILL);
    arena.start("Behavior_Lightningball / End");
    arena.ram[MEMO.of(FIRST)] = MONSTER;
    arena.ram.put(HIDDEN.of(SECOND), true);
    arena.passes(8);
    assert_eq!(arena.ids()[..2], [NONE, COIN]);
    assert!(arena.ram.is(HIDDEN.of(SECOND)));
}

fn shield_ignores_ointment(arena: &mut Arena) {
    arena.place_on_hero(MONSTER, Category::Shot);
    for (byte, value) in [(SHIELD, 0), (SHIELD_X, 16), (SHIELD_Y, 144), (OINTMENT, 20)] {
        arena.ram[byte] = value;
    }
    arena.passes(1);
    assert_eq!(arena.events[0], Event::ShieldBlock { slot: FIRST, id: MONSTER });
    assert_eq!(arena.ram[HERO_HEALTH], 72);
    assert!(arena.ram.is(HERO_KNOCKED_BACK));
}

fn shield_test_sets_the_flip(arena: &mut Arena) {
    arena.start(STILL);
    arena.ram.put(HIDDEN.of(FIRST), true);
    arena.ram[HERO_FLAGS] = HERO_AT_LADDER.1 | HERO_HOLDS_LADDER.1;
    arena.ram[WALK_CLOCK] = 16;
    for (shield, flip) in [(NONE, 0), (0, 0x40)] {
        arena.ram[SHIELD] = shield;
        arena.passes(1);
        assert_eq!(arena.ram[FLIP], flip);
    }
}

fn flash_ignores_all_protection(arena: &mut Arena) {
    arena.start("Behavior_FlashDamagePlayer / Behavior_Wait 0 / End");
    (arena.ram[OINTMENT], arena.ram[INVULNERABLE], arena.ram[ARMOUR]) = (20, 30, 3);
    arena.passes(1);
    assert!(arena.ram.is(GREY_FLASH));
    arena.passes(1);
    assert_eq!((arena.ram[HERO_HEALTH], arena.ram.is(GREY_FLASH)), (70, false));
}

fn suit_and_slayer_swap_counts(arena: &mut Arena) {
    (arena.ram[WEAPON_COUNT], arena.ram[ARMOUR_COUNT]) = (2, 0);
    arena.place_on_hero(BATTLE_SUIT, Category::Item);
    arena.passes(1);
    assert_eq!((*arena.ram.bytes_mut(ARMOURS), arena.ram[ARMOUR_COUNT]), ([0, 0, 3, 0], 3));
    arena.place_on_hero(DRAGON_SLAYER, Category::Item);
    arena.passes(1);
    assert_eq!((*arena.ram.bytes_mut(WEAPONS), arena.ram[WEAPON_COUNT]), ([0, 0, 0, 3], 4));
}
