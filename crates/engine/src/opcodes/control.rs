//! Loops, routines, variables and reactions, and a sprite's own fields.

use super::fight::is_steady;
use super::prelude::*;

/// A finished wait, which `End` can safely restart.
pub const FINISHED_WAIT: u8 = 0x81;
const HEROS_SIDE: u8 = 2;
const AREAS_OWN: u8 = 17;

pub fn go_to(me: &mut Actor<'_>, label: u16) {
    me.cursor = label;
    finish(me);
}

/// Comes before a sprite's first instruction.
pub fn be_born(me: &mut Actor<'_>) {
    if me.has(ON_HEALTH_BELOW) {
        me[LOWEST_HEALTH] = me[HEALTH];
    }
    if me.has(SET_VAR) || me.has(ADD_VAR) || me.has(IF_VAR_LESS_THAN) || me.has(IF_VAR_EQUALS) {
        for number in 0..VARIABLE_COUNT {
            let place = number << 3 | me.slot.number();
            me[VARIABLES.at(place)] = 0;
        }
    }
    if me.has(PLAY) {
        me[STEP] = super::animation::FIRST_STEP;
        me[STEP_START] = me[ANIMATION_CLOCK];
    }
    if me.has(KNOCK_BACK) && is_steady(me) {
        me[PUSH_FRAMES] = 0;
    }
    leave_loops(me);
}

fn leave_loops(me: &mut Actor<'_>) {
    if me.has(REPEAT) {
        for number in 0..COUNTERS {
            let place = number << 3 | me.slot.number();
            me[REPEAT_COUNTS.at(place)] = 0;
        }
    }
    if me.has(CALL) || me.has(RETURN) {
        me[RETURN_HIGH] = 0;
        me[OUTER_RETURN_HIGH] = 0;
    }
}

pub fn repeat(me: &mut Actor<'_>, times: u8, counter: u8, label: u16) {
    let place = (counter & 3) << 3 | me.slot.number();
    let rounds = me[REPEAT_COUNTS.at(place)].wrapping_add(1);
    if rounds < times {
        me[REPEAT_COUNTS.at(place)] = rounds;
        go_to(me, label);
    } else {
        me[REPEAT_COUNTS.at(place)] = 0;
    }
}

pub fn call(me: &mut Actor<'_>, label: u16) {
    me.set_pair(OUTER_RETURN_HIGH, OUTER_RETURN_LOW, me.pair(RETURN_HIGH, RETURN_LOW));
    me.set_pair(RETURN_HIGH, RETURN_LOW, me.cursor);
    go_to(me, label);
}

pub fn go_back(me: &mut Actor<'_>) {
    if me[RETURN_HIGH] != 0 {
        go_to(me, me.pair(RETURN_HIGH, RETURN_LOW));
        me.set_pair(RETURN_HIGH, RETURN_LOW, me.pair(OUTER_RETURN_HIGH, OUTER_RETURN_LOW));
        me[OUTER_RETURN_HIGH] = 0;
    }
}

/// Where one of its variables lies among those of all sprites.
fn variable(me: &mut Actor<'_>, number: u8) -> u8 {
    (if number < VARIABLE_COUNT { number } else { 0 }) << 3 | me.slot.number()
}

pub fn set_var(me: &mut Actor<'_>, number: u8, value: u8) {
    let place = variable(me, number);
    me[VARIABLES.at(place)] = value;
}

pub fn add_var(me: &mut Actor<'_>, number: u8, amount: u8) {
    let place = variable(me, number);
    me[VARIABLES.at(place)] = me[VARIABLES.at(place)].wrapping_add(amount);
}

pub fn if_var_less_than(me: &mut Actor<'_>, number: u8, value: u8) -> bool {
    let place = variable(me, number);
    me[VARIABLES.at(place)] < value
}

pub fn if_var_equals(me: &mut Actor<'_>, number: u8, value: u8) -> bool {
    let place = variable(me, number);
    me[VARIABLES.at(place)] == value
}

/// A script that comes to its reactions passes them.
pub fn pass_mark(_me: &mut Actor<'_>, _health: u8, _label: u16) {}

pub fn pass_reaction(_me: &mut Actor<'_>, _label: u16) {}

/// Comes before the instructions of a sprite that has lost health.
pub fn be_hurt(me: &mut Actor<'_>) {
    let lowest = me[LOWEST_HEALTH];
    if me.has(ON_HEALTH_BELOW) && me[HEALTH] < lowest {
        me[LOWEST_HEALTH] = me[HEALTH];
    }
    let reaction = find_reaction(me, ON_HIT, lowest);
    if reaction != 0 {
        react(me, reaction);
    }
}

/// The address of the last operand of the first reaction that applies, or 0. Marks go with `OnHit`,
/// and `lowest` is the least health that it had before.
pub fn find_reaction(me: &mut Actor<'_>, wanted: u8, lowest: u8) -> u16 {
    let start = script_start(me);
    let mut offset = 0;
    while start != 0 && offset < REACTION_ROOM {
        let line = start.wrapping_add(u16::from(offset));
        let opcode = script_byte(me, line);
        if me.has(ON_HEALTH_BELOW) && opcode == ON_HEALTH_BELOW {
            let mark = script_byte(me, line.wrapping_add(1));
            if wanted == ON_HIT && me[HEALTH] < mark && mark <= lowest {
                return line.wrapping_add(2);
            }
            offset += 4;
        } else {
            if me.has(STAY_DEAD) && opcode == STAY_DEAD {
                offset += 2;
            } else if me.has(ON_HIT) && opcode == ON_HIT || me.has(ON_DEATH) && opcode == ON_DEATH {
                offset += 3;
            } else {
                break;
            }
            if opcode == wanted {
                return line.wrapping_add(1);
            }
        }
    }
    0
}

/// Drops what it is doing, and goes on at the label that lies at an address.
pub fn react(me: &mut Actor<'_>, label_at: u16) {
    let low = script_byte(me, label_at);
    me.cursor = u16::from(script_byte(me, label_at.wrapping_add(1))) << 8 | u16::from(low);
    me[BEHAVIOUR] = FINISHED_WAIT;
    me.put(STARTED, false);
    leave_loops(me);
}

pub fn spawn_child(me: &mut Actor<'_>, kind: u8, across: u8, down: u8) {
    bring_forth(me, kind, across, down);
}

/// The swing that kills a sprite ends before it can meet what that leaves.
pub fn bring_forth(me: &mut Actor<'_>, kind: u8, across: u8, down: u8) -> u8 {
    if me.has(ON_DEATH) && me[PUSH] == DYING && me[SWING_PHASE] != 0 {
        me.put(HERO_SWINGING, false);
    }
    spawn_beside(me, kind, across, down)
}

pub fn play_sound(me: &mut Actor<'_>, sound: u8) {
    make_sound(me, sound);
}

pub fn play_music(me: &mut Actor<'_>, music: u8) {
    let piece = if music == AREAS_OWN && is_version_2(me) { me[AREA_MUSIC] } else { music };
    start_music(me, piece);
}

pub fn set_field(me: &mut Actor<'_>, field: u8, value: u8) {
    if field & 3 == 0 {
        me[X] = value;
    } else if field & 3 == 1 {
        me[Y] = value;
    } else if field & 3 == 2 {
        set_health(me, value);
    } else {
        me[VALUE] = value;
    }
}

pub fn set_health(me: &mut Actor<'_>, health: u8) {
    me[HEALTH] = health;
    if me.has(ON_DEATH) && me[PUSH] == DYING {
        me[PUSH] = NONE;
    }
}

pub fn face(me: &mut Actor<'_>, side: u8) {
    if side == HEROS_SIDE && is_version_2(me) {
        face_hero(me);
    } else {
        me.put(FACES_RIGHT, side & 1 != 0);
    }
}

pub fn hide(me: &mut Actor<'_>) {
    me.put(HIDDEN, true);
}

pub fn show(me: &mut Actor<'_>) {
    me.put(HIDDEN, false);
}
