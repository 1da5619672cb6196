//! Our own opcodes and reactions. `crates/rom/src/added/opcodes.s` is the same for the console.

use super::Actor;
use super::interpreter::{Then, go_on, operand, word_operand};
use crate::built_in::OpSet;
use crate::data::tables::{FULL_HEALTHS, SCRIPT_POINTERS, SIZE_WIDTHS, SIZES};
use crate::fault::Cause;
use crate::isa::{COUNTERS, ON_HEALTH_BELOW, ON_HIT, REACTION_ROOM, REPEAT, SETTABLE};
use crate::ram::layout::*;
use crate::ram::{Bit, Byte, Column};
use crate::tiles;

type Outcome = Result<Then, Cause>;

/// What a reaction leaves as the last behaviour: a finished wait, which `End` can safely restart.
const FINISHED_WAIT: u8 = 0x01 | FINISHED.1;
/// The last x at which a small sprite is all on the screen.
const RIGHTMOST: u8 = 0xE0;

/// Readies a new sprite's counters and marks, or sends one that has lost health to its reaction.
pub(super) fn start_turn(me: &mut Actor<'_>, ops: OpSet) {
    let (has_marks, health) = (ops.has(ON_HEALTH_BELOW), me[HEALTH]);
    let is_new = me[BEHAVIOUR] == NONE;
    let mut restarts = is_new;
    if has_marks || ops.has(ON_HIT) {
        let is_hurt = !is_new && health < me[LAST_HEALTH];
        let lowest = me[LOWEST_HEALTH];
        me[LAST_HEALTH] = health;
        if has_marks && (is_new || is_hurt && health < lowest) {
            me[LOWEST_HEALTH] = health;
        }
        if is_hurt && let Some(target) = reaction(me, ops, lowest) {
            (me.cursor, me[BEHAVIOUR], restarts) = (target, FINISHED_WAIT, true);
            me.put(STARTED, false);
        }
    }
    if restarts && ops.has(REPEAT) {
        for number in 0..COUNTERS {
            let counter = counter(me, number);
            me[counter] = 0;
        }
    }
}

/// The label of the first reaction that applies. `lowest` is the least health that it had before.
fn reaction(me: &Actor<'_>, ops: OpSet, lowest: u8) -> Option<u16> {
    let tables = &me.data.tables;
    let script =
        Some(tables.word(SCRIPT_POINTERS, me[ID])).filter(|&it| tables.can_hold_script(it))?;
    for offset in (0..REACTION_ROOM).step_by(4) {
        let at = |more: u16| script.wrapping_add(u16::from(offset) + more);
        match Some(tables.at(at(0))).filter(|&byte| ops.has(byte))? {
            ON_HIT => return Some(tables.word_at(at(1))),
            ON_HEALTH_BELOW if me[HEALTH] < tables.at(at(1)) && tables.at(at(1)) <= lowest => {
                return Some(tables.word_at(at(2)));
            }
            ON_HEALTH_BELOW => {}
            _ => break,
        }
    }
    None
}

pub(crate) fn pass_mark(me: &mut Actor<'_>) -> Outcome {
    go_on(me, 4)
}

pub(crate) fn pass_hit(me: &mut Actor<'_>) -> Outcome {
    go_on(me, 3)
}

fn go_to(me: &mut Actor<'_>, operand_at: u16) -> Outcome {
    me.cursor = word_operand(me, operand_at);
    me.finish();
    Ok(Then::NextOpcode)
}

/// Takes one of the two labels that follow so many other operands.
fn choose(me: &mut Actor<'_>, operands: u16, is_so: bool) -> Outcome {
    go_to(me, operands + if is_so { 1 } else { 3 })
}

pub(crate) fn if_health_less_than(me: &mut Actor<'_>) -> Outcome {
    choose(me, 1, me[HEALTH] < operand(me, 1))
}

pub(crate) fn if_chance(me: &mut Actor<'_>) -> Outcome {
    let roll = loop {
        // Marsaglia's xorshift, which goes through every state but 0.
        let mut state = me.ram.word(CHANCE).max(1);
        state ^= state << 7;
        state ^= state >> 9;
        state ^= state << 8;
        me.ram.set_word(CHANCE, state);
        // These two make one visit differ from the next.
        let shift = me[ANIMATION_CLOCK] ^ me[RANDOM_POSITION];
        let roll = (state.to_be_bytes()[0] ^ shift) & 0x7F;
        if roll < 100 {
            break roll;
        }
    };
    choose(me, 1, roll < operand(me, 1))
}

fn counter(me: &Actor<'_>, number: u8) -> Byte {
    REPEAT_COUNTS.at(number % COUNTERS * 8 + me.slot.number())
}

pub(crate) fn repeat(me: &mut Actor<'_>) -> Outcome {
    let counter = counter(me, operand(me, 2));
    if me.tick(counter) < operand(me, 1) {
        return go_to(me, 3);
    }
    me[counter] = 0;
    go_on(me, 5)
}

pub(crate) fn spawn(me: &mut Actor<'_>) -> Outcome {
    let (id, right) = (operand(me, 1), me.is(FACES_RIGHT));
    let width = |size| me.look_up(SIZE_WIDTHS, size);
    let flush_right = width(me[SIZE]).wrapping_sub(width(me.look_up(SIZES, id)));
    let across = if right { operand(me, 2) } else { flush_right.wrapping_sub(operand(me, 2)) };
    let (x, y) = (me[X].wrapping_add(across), me[Y].wrapping_add(operand(me, 3)));
    let first_tile = tiles::first_of_child(&me.data.tables, me[ID], me[FIRST_TILE], id);
    if let Some(slot) = me.spawn(id, x, y, first_tile) {
        me.put(FACES_RIGHT.of(slot), right);
        me[HEALTH.of(slot)] = me.look_up(FULL_HEALTHS, id);
        (me[STUN.of(slot)], me[VALUE.of(slot)]) = (0, 0);
    }
    go_on(me, 4)
}

/// What would hold if it stood as far ahead as its first operand says.
fn further_ahead(me: &mut Actor<'_>, test: fn(&Actor<'_>) -> bool) -> Outcome {
    let (x, pixels) = (me[X], operand(me, 1));
    me[X] = if me.is(FACES_RIGHT) { x.wrapping_add(pixels) } else { x.wrapping_sub(pixels) };
    let is_so = test(me);
    me[X] = x;
    choose(me, 1, is_so)
}

pub(crate) fn if_wall_ahead(me: &mut Actor<'_>) -> Outcome {
    further_ahead(me, |me| me.side_is_in_wall(me.is(FACES_RIGHT)))
}

pub(crate) fn if_ledge_ahead(me: &mut Actor<'_>) -> Outcome {
    further_ahead(me, |me| !me.has_floor())
}

pub(crate) fn if_on_floor(me: &mut Actor<'_>) -> Outcome {
    choose(me, 0, me.has_floor())
}

pub(crate) fn if_hero_within(me: &mut Actor<'_>) -> Outcome {
    choose(me, 1, me.gap_to_hero() < operand(me, 1))
}

pub(crate) fn if_hero_facing(me: &mut Actor<'_>) -> Outcome {
    choose(me, 0, me.is(HERO_FACES_RIGHT) == (me[X] >= me[HERO_X]))
}

pub(crate) fn if_hero_above(me: &mut Actor<'_>) -> Outcome {
    choose(me, 0, me[HERO_Y] < me[Y])
}

pub(crate) fn if_hero_jumping(me: &mut Actor<'_>) -> Outcome {
    choose(me, 0, me.is(HERO_JUMPING))
}

pub(crate) fn if_hero_swinging(me: &mut Actor<'_>) -> Outcome {
    choose(me, 0, me.is(HERO_SWINGING))
}

pub(crate) fn if_count_less_than(me: &mut Actor<'_>) -> Outcome {
    choose(me, 2, me.count(operand(me, 1)) < operand(me, 2).into())
}

pub(crate) fn if_quest(me: &mut Actor<'_>) -> Outcome {
    choose(me, 1, operand(me, 1) & !me[QUESTS] == 0)
}

pub(crate) fn play_sound(me: &mut Actor<'_>) -> Outcome {
    let sound = operand(me, 1);
    me.play_sound(sound);
    go_on(me, 2)
}

pub(crate) fn play_music(me: &mut Actor<'_>) -> Outcome {
    let music = operand(me, 1);
    me.play_music(music);
    go_on(me, 2)
}

pub(crate) fn set_field(me: &mut Actor<'_>) -> Outcome {
    let (_, column, _) = SETTABLE[usize::from(operand(me, 1)) % SETTABLE.len()];
    me[column] = operand(me, 2);
    go_on(me, 3)
}

fn set_flag(me: &mut Actor<'_>, flag: Bit<Column>, to: bool, length: u16) -> Outcome {
    me.put(flag, to);
    go_on(me, length)
}

pub(crate) fn face(me: &mut Actor<'_>) -> Outcome {
    set_flag(me, FACES_RIGHT, operand(me, 1) & 1 != 0, 2)
}

pub(crate) fn hide(me: &mut Actor<'_>) -> Outcome {
    set_flag(me, HIDDEN, true, 1)
}

pub(crate) fn show(me: &mut Actor<'_>) -> Outcome {
    set_flag(me, HIDDEN, false, 1)
}

pub(crate) fn move_to(me: &mut Actor<'_>) -> Outcome {
    (me[X], me[Y]) = (operand(me, 1), operand(me, 2));
    go_on(me, 3)
}

pub(crate) fn move_beside_hero(me: &mut Actor<'_>) -> Outcome {
    let ahead = operand(me, 1) as i8;
    let across = if me.is(HERO_FACES_RIGHT) { ahead } else { ahead.wrapping_neg() };
    let wanted = me[HERO_X].checked_add_signed(across).filter(|&x| x <= RIGHTMOST);
    me[X] = wanted.unwrap_or(me[HERO_X].wrapping_sub(across as u8));
    me[Y] = me[HERO_Y].wrapping_add(operand(me, 2));
    go_on(me, 3)
}

pub(crate) fn vanish(me: &mut Actor<'_>) -> Outcome {
    me.remove();
    // The last behaviour would have one more frame.
    me[BEHAVIOUR] = NONE;
    // A coin that gets the slot would stay hidden.
    me[FLAGS] = 0;
    Ok(Then::Behaviour)
}
