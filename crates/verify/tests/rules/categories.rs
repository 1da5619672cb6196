//! The eight slots, the eight categories, the hour glass and the elixir's pause.

use crate::arena::{Arena, FIRST, MONSTER, ON_FLOOR};
use faxsprite_engine::data::Category;
use faxsprite_engine::data::sprite_ids::{BREAD, COIN, PENDANT};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Event, Slot};

on_both_engines!(
    slots_run_from_7_down_to_0,
    the_hour_glass_freezes_small_monsters_only,
    a_frozen_monster_still_hurts,
    during_the_elixirs_pause_sprites_are_only_drawn,
    the_elixir_fills_health_and_magic_and_is_spent,
    without_an_elixir_the_hero_dies,
    monsters_and_bosses_hurt_and_stay,
    a_shot_hurts_and_vanishes,
    rewards_give_gold_or_health,
    an_effect_touches_nothing,
    a_trigger_starts_its_dialogue_and_vanishes,
    an_item_is_picked_up,
    talking_needs_up_alone,
);

fn slots_run_from_7_down_to_0(arena: &mut Arena) {
    for _ in 0..8 {
        let slot = arena.place_on_hero(MONSTER, Category::Trigger);
        arena.ram[VALUE.of(slot)] = slot.number();
    }
    arena.passes(1);
    assert_eq!(
        arena.events,
        [7, 6, 5, 4, 3, 2, 1, 0].map(|script| Event::Dialogue { script, lock: None })
    );
}

fn the_hour_glass_freezes_small_monsters_only(arena: &mut Arena) {
    arena.start("Behavior_MoveX ticks=0 pixels=0 blocks=1 / End");
    arena.ram[HOUR_GLASS] = 5;
    for category in Category::ALL {
        arena.define(MONSTER, category);
        let before = arena.own(X);
        arena.passes(1);
        assert_eq!(arena.own(X) == before, category == Category::Monster, "{category:?}");
    }
    assert_eq!(arena.ram[ANIMATION_CLOCK], 0);
}

fn a_frozen_monster_still_hurts(arena: &mut Arena) {
    arena.place_on_hero(MONSTER, Category::Monster);
    arena.ram[HOUR_GLASS] = 5;
    arena.passes(1);
    assert_eq!(arena.ram[HERO_HEALTH], 64);
}

fn during_the_elixirs_pause_sprites_are_only_drawn(arena: &mut Arena) {
    arena.place_on_hero(MONSTER, Category::Boss);
    arena.ram[PAUSED] = 1;
    arena.passes(1);
    assert_eq!((arena.own(BEHAVIOUR), arena.ram[ANIMATION_CLOCK]), (NONE, 0));
    assert_eq!(arena.events, []);
    assert_ne!(arena.ram[OAM_CURSOR], 1);
}

fn the_elixir_fills_health_and_magic_and_is_spent(arena: &mut Arena) {
    arena.place_on_hero(MONSTER, Category::Monster);
    arena.ram[HERO_HEALTH] = 15;
    arena.ram.put(HAS_ELIXIR, true);
    arena.passes(1);
    assert_eq!(arena.events[2..], [Event::Elixir, Event::Dialogue { script: 0x85, lock: None }]);
    assert_eq!([HERO_HEALTH, MAGIC_POINTS, HERO_DEAD].map(|byte| arena.ram[byte]), [80, 80, 0]);
    assert!(!arena.ram.is(HAS_ELIXIR));
}

fn without_an_elixir_the_hero_dies(arena: &mut Arena) {
    arena.place_on_hero(MONSTER, Category::Monster);
    arena.ram[HERO_HEALTH] = 15;
    arena.passes(1);
    assert_eq!(arena.events.last(), Some(&Event::HeroDied));
    assert_eq!([HERO_HEALTH, HERO_DEAD].map(|byte| arena.ram[byte]), [0, 1]);
}

fn hit_by(slot: Slot) -> [Event; 2] {
    [Event::Sound { id: 4 }, Event::HeroHit { slot, id: MONSTER, damage: 16 << 8 }]
}

fn monsters_and_bosses_hurt_and_stay(arena: &mut Arena) {
    arena.place_on_hero(MONSTER, Category::Monster);
    for category in [Category::Monster, Category::Boss] {
        arena.define(MONSTER, category);
        arena.ram[INVULNERABLE] = 0;
        arena.passes(2);
        assert_eq!(arena.events, hit_by(FIRST));
        assert_eq!((arena.own(ID), arena.ram[INVULNERABLE]), (MONSTER, 60));
    }
}

fn a_shot_hurts_and_vanishes(arena: &mut Arena) {
    arena.place_on_hero(MONSTER, Category::Shot);
    arena.passes(1);
    assert_eq!((&arena.events[..], arena.own(ID)), (&hit_by(FIRST)[..], NONE));
}

fn rewards_give_gold_or_health(arena: &mut Arena) {
    arena.ram[HERO_HEALTH] = 10;
    arena.ram[GOLD.at(0)] = 250;
    for id in [COIN, BREAD] {
        let slot = arena.place_on_hero(id, Category::Reward);
        arena.ram[VALUE.of(slot)] = 30;
    }
    arena.passes(1);
    assert_eq!((*arena.ram.bytes_mut(GOLD), arena.ram[HERO_HEALTH]), ([24, 1, 0], 40));
    assert_eq!(arena.ids(), [NONE; 8]);
}

fn an_effect_touches_nothing(arena: &mut Arena) {
    arena.place_on_hero(MONSTER, Category::Effect);
    arena.swing_at(16, ON_FLOOR - 16);
    arena.passes(1);
    assert_eq!((&arena.events[..], arena.own(ID)), (&[][..], MONSTER));
}

fn a_trigger_starts_its_dialogue_and_vanishes(arena: &mut Arena) {
    arena.place_on_hero(MONSTER, Category::Trigger);
    arena.ram[VALUE.of(FIRST)] = 7;
    arena.passes(1);
    assert_eq!(
        (&arena.events[..], arena.own(ID)),
        (&[Event::Dialogue { script: 7, lock: None }][..], NONE)
    );
}

fn an_item_is_picked_up(arena: &mut Arena) {
    arena.place_on_hero(PENDANT, Category::Item);
    arena.passes(1);
    assert_eq!(arena.events[0], Event::PickUp { slot: FIRST, id: PENDANT, value: NONE });
    assert!(arena.ram.is(HAS_PENDANT) && arena.own(ID) == NONE);
}

fn talking_needs_up_alone(arena: &mut Arena) {
    arena.place_on_hero(MONSTER, Category::Person);
    arena.ram[VALUE.of(FIRST)] = 7;
    for (pressed, talks) in [(Buttons::NONE, 0), (Buttons::UP | Buttons::B, 0), (Buttons::UP, 1)] {
        arena.ram[PRESSED] = pressed.0;
        arena.passes(1);
        assert_eq!(arena.events, vec![Event::Dialogue { script: 7, lock: None }; talks]);
    }
}
