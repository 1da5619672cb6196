//! Blows, guards and deaths.

use super::control::{find_reaction, react, set_health};
use super::motion::{moved, unsigned};
use super::prelude::*;
use super::senses::is_hero_on_left;
use super::story::{is_flag_set, raise_flag};

/// The sound of the hero's own shield.
const CLINK: u8 = 0x0C;

/// The sides that are guarded against spells, with `GUARDED` above them. The game has no use for this
/// byte of a living monster, and leaves 0 or 255 in it.
const SPELL_GUARD: Column = VALUE;
const GUARDED: u8 = 0xF0;
const FRONT: u8 = 1;
const BACK: u8 = 2;
const ONLY_WEAPON: u8 = 1;
const ONLY_SPELLS: u8 = 2;

const END_OF_SWING: u8 = 6;
const PUSHING_SPELLS: u8 = 3;
const STUN_FOR_PUSH: u8 = 8;

/// The hero's box against a touch.
const HERO_WIDTH: u16 = 11;
const HERO_HEIGHT: u16 = 27;

/// A place 512 pixels on, so that a box may start off the screen.
fn shifted(place: u8, offset: u8) -> u16 {
    u16::from(place) + u16::from(offset ^ 0x80) + 0x180
}

pub fn strike(me: &mut Actor<'_>, ahead: u8, down: u8, width: u8, height: u8) {
    let mut left = shifted(me[X], ahead);
    if !me.is(FACES_RIGHT) {
        left = shifted(me[X], !ahead) + u16::from(width_of(me)) + 2 - u16::from(width);
    }
    let x = shifted(me[HERO_X], 0);
    if x + HERO_WIDTH < left || x >= left + u16::from(width) {
        return;
    }
    let top = shifted(me[Y], down);
    let y = shifted(me[HERO_Y], 0);
    if y + HERO_HEIGHT >= top && y < top + u16::from(height) {
        hit_hero(me);
    }
}

pub fn push_hero(me: &mut Actor<'_>, amount: u8) {
    let pixels = if unsigned(amount) < 15 { unsigned(amount) } else { 15 };
    let goes_left = is_hero_on_left(me) != (amount >= 0x80);
    let x = moved(me[HERO_X], pixels, goes_left, 0xF0);
    let column = (if goes_left { x } else { x + 15 }) >> 4;
    let top = me[HERO_Y];
    if !is_wall(me, column, top)
        && !is_wall(me, column, top.wrapping_add(16))
        && !is_wall(me, column, top.wrapping_add(31))
    {
        me[HERO_X] = x;
    }
}

fn is_wall(me: &mut Actor<'_>, column: u8, y: u8) -> bool {
    let place = y & 0xF0 | column;
    is_solid_block(me, me[BLOCKS.at(place)])
}

/// The hero's next turn ends it, whatever becomes of the sprite.
pub fn flash(me: &mut Actor<'_>) {
    me.put(GREY_FLASH, true);
    me.put(FLASHES, true);
}

pub fn heal(me: &mut Actor<'_>, amount: u8, limit: u8) {
    let most = if limit == 0 { 0xFF } else { limit };
    if me[HEALTH] < most {
        let health = if amount < most - me[HEALTH] { me[HEALTH] + amount } else { most };
        set_health(me, health);
    }
}

pub fn guard(me: &mut Actor<'_>, sides: u8, threat: u8) {
    if threat != ONLY_WEAPON {
        me[SPELL_GUARD] = GUARDED | sides & 3;
    }
    if threat != ONLY_SPELLS {
        me.put(GUARDS_FRONT, sides & FRONT != 0);
        me.put(GUARDS_BACK, sides & BACK != 0);
    }
}

pub fn knock_back(me: &mut Actor<'_>, is_on: u8) {
    me[PUSH_FRAMES] = if is_on == 0 { STEADY } else { 0 };
}

pub fn is_steady(me: &mut Actor<'_>) -> bool {
    me.has(KNOCK_BACK) && me[PUSH_FRAMES] == STEADY
}

fn parries_weapon(me: &mut Actor<'_>) -> bool {
    if me.is(FACES_RIGHT) == me.is(HERO_FACES_RIGHT) {
        return me.is(GUARDS_BACK);
    }
    me.is(GUARDS_FRONT)
}

fn parries_spell(me: &mut Actor<'_>) -> bool {
    let side = if me.is(FACES_RIGHT) == me.is(SPELL_HEADS_RIGHT) { BACK } else { FRONT };
    me[SPELL_GUARD] & (0xFC | side) == GUARDED | side
}

/// Whether the weapon, which meets it, does nothing. A guard ends the swing.
pub fn stops_weapon(me: &mut Actor<'_>) -> bool {
    if me.has(ON_DEATH) && me[PUSH] == DYING {
        return true;
    }
    if me.has(GUARD) && parries_weapon(me) {
        make_sound(me, CLINK);
        me.put(HERO_SWINGING, false);
        return true;
    }
    // A swing outlasts the stun, and would hit twice what stays in its reach.
    is_steady(me) && me[SWING_PHASE] == 2 && me[SWING_TIMER] >= END_OF_SWING
}

/// Whether the spell, which meets it, does nothing. A guard puts the spell out.
pub fn stops_spell(me: &mut Actor<'_>) -> bool {
    if me.has(ON_DEATH) && me[PUSH] == DYING {
        return true;
    }
    if me.has(GUARD) && parries_spell(me) {
        make_sound(me, CLINK);
        me[SPELL] = NONE;
        return true;
    }
    if is_steady(me) && me[SPELL] < PUSHING_SPELLS {
        me[STUN] = STUN_FOR_PUSH;
    }
    false
}

/// Whether a killing blow starts its `OnDeath`, in place of the usual death.
pub fn starts_dying(me: &mut Actor<'_>) -> bool {
    if me.has(ON_DEATH) {
        let reaction = find_reaction(me, ON_DEATH, 0);
        if reaction != 0 {
            react(me, reaction);
            me.set_pair(SCRIPT_HIGH, SCRIPT_LOW, me.cursor);
            me[PUSH] = DYING;
            me[STUN] = 0;
            me[HEALTH] = 0;
            me[LAST_HEALTH] = 0;
            return true;
        }
    }
    note_death(me);
    false
}

/// Only a death that is over or has given its prize counts, so that none is lost with a hero who
/// dies first.
pub fn note_death(me: &mut Actor<'_>) {
    if me.has(STAY_DEAD) {
        let flag_at = find_reaction(me, STAY_DEAD, 0);
        if flag_at != 0 {
            let flag = script_byte(me, flag_at);
            raise_flag(me, flag, true);
        }
    }
}

pub fn die(me: &mut Actor<'_>) {
    note_death(me);
    me.put(HIDDEN, false);
    be_killed(me);
    me.cursor = me.pair(SCRIPT_HIGH, SCRIPT_LOW);
}

pub fn vanish(me: &mut Actor<'_>) {
    if me.has(ON_DEATH) && me[PUSH] == DYING {
        note_death(me);
    }
    leave_slot(me);
}

pub fn dismiss(me: &mut Actor<'_>, kind: u8) {
    for slot in 0..8u8 {
        if slot != me.slot.number() && id_of(&mut me.other(slot)) == kind {
            leave_slot(&mut me.other(slot));
        }
    }
}

pub fn id_of(me: &mut Actor<'_>) -> u8 {
    me[ID]
}

fn leave_slot(me: &mut Actor<'_>) {
    me[ID] = NONE;
    // The last behaviour would have one more frame.
    me[BEHAVIOUR] = NONE;
    // A coin that gets the slot would stay hidden.
    me[FLAGS] = 0;
}

pub fn stay_dead(me: &mut Actor<'_>, flag: u8) {
    if is_flag_set(me, flag) {
        vanish(me);
    }
}
