//! Tests of a sprite, the hero and the screen.

use super::prelude::*;

pub fn if_health_less_than(me: &mut Actor<'_>, health: u8) -> bool {
    me[HEALTH] < health
}

/// A random byte, from Marsaglia's xorshift, which goes through every state but 0.
pub fn roll(me: &mut Actor<'_>) -> u8 {
    let mut state = me.word(CHANCE);
    if state == 0 {
        state = 1;
    }
    state ^= state << 7;
    state ^= state >> 9;
    state ^= state << 8;
    me.set_word(CHANCE, state);
    // These two make one visit differ from the next.
    (state >> 8) as u8 ^ me[ANIMATION_CLOCK] ^ me[RANDOM_POSITION]
}

pub fn if_chance(me: &mut Actor<'_>, percent: u8) -> bool {
    loop {
        let number = roll(me) & 0x7F;
        if number < 100 {
            return number < percent;
        }
    }
}

fn x_ahead(me: &mut Actor<'_>, pixels: u8) -> u8 {
    if me.is(FACES_RIGHT) { me[X].wrapping_add(pixels) } else { me[X].wrapping_sub(pixels) }
}

pub fn if_wall_ahead(me: &mut Actor<'_>, pixels: u8) -> bool {
    let x = me[X];
    me[X] = x_ahead(me, pixels);
    let is_so = faces_a_wall(me);
    me[X] = x;
    is_so
}

pub fn if_ledge_ahead(me: &mut Actor<'_>, pixels: u8) -> bool {
    let x = me[X];
    me[X] = x_ahead(me, pixels);
    let is_so = !has_floor(me);
    me[X] = x;
    is_so
}

pub fn if_on_floor(me: &mut Actor<'_>) -> bool {
    has_floor(me)
}

pub fn if_hero_within(me: &mut Actor<'_>, pixels: u8) -> bool {
    gap_to_hero(me) < pixels
}

pub fn if_hero_facing(me: &mut Actor<'_>) -> bool {
    me.is(HERO_FACES_RIGHT) == (me[X] >= me[HERO_X])
}

pub fn if_hero_behind(me: &mut Actor<'_>) -> bool {
    is_hero_on_left(me) == me.is(FACES_RIGHT)
}

/// Whether his middle is left of its middle.
pub fn is_hero_on_left(me: &mut Actor<'_>) -> bool {
    let middle = u16::from(width_of(me) >> 1) + u16::from(me[X]);
    u16::from(me[HERO_X]) + 7 < middle
}

pub fn if_hero_above(me: &mut Actor<'_>) -> bool {
    me[HERO_Y] < me[Y]
}

pub fn if_hero_jumping(me: &mut Actor<'_>) -> bool {
    me.is(HERO_JUMPING)
}

pub fn if_hero_swinging(me: &mut Actor<'_>) -> bool {
    me.is(HERO_SWINGING)
}

pub fn if_count_less_than(me: &mut Actor<'_>, kind: u8, most: u8) -> bool {
    count_of(me, kind) < most
}
