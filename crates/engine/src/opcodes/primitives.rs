//! What the opcodes ask of the game. Each of these is also in `rom/src/added/primitives.s` and in
//! `export/src/rules/primitives.py`, by the same name.

use crate::data::tables::{
    BODY_BOXES, CATEGORIES, FULL_HEALTHS, SCRIPT_POINTERS, SIZE_HEIGHTS, SIZE_WIDTHS, SIZES,
    SOLID_PROPERTIES,
};
use crate::ram::layout::*;
use crate::sprite::{Actor, combat, touch};
use crate::{blocks, tiles};

pub fn finish(me: &mut Actor<'_>) {
    me.finish();
}

pub fn face_hero(me: &mut Actor<'_>) {
    me.face_hero();
}

pub fn gap_to_hero(me: &mut Actor<'_>) -> u8 {
    me.gap_to_hero()
}

pub fn has_floor(me: &mut Actor<'_>) -> bool {
    me.has_floor()
}

pub fn faces_a_wall(me: &mut Actor<'_>) -> bool {
    me.side_is_in_wall(me.is(FACES_RIGHT))
}

/// Moves the way it faces, in 1/256 pixel.
pub fn steps_into_wall(me: &mut Actor<'_>, speed: u16) -> bool {
    me.step(speed).is_blocked()
}

/// Moves the way it heads, in 1/256 pixel.
pub fn climbs_into_wall(me: &mut Actor<'_>, speed: u16) -> bool {
    me.climb(speed).is_blocked()
}

/// Less one.
pub fn width_of(me: &mut Actor<'_>) -> u8 {
    me.look_up(SIZE_WIDTHS, me[SIZE])
}

/// Less one.
pub fn height_of(me: &mut Actor<'_>) -> u8 {
    me.look_up(SIZE_HEIGHTS, me[SIZE])
}

/// Pixels from its top to the bottom of its hitbox.
pub fn bottom_of(me: &mut Actor<'_>) -> u8 {
    let (tables, entry) = (&me.data.tables, me.data.tables.entry(BODY_BOXES, me[ID]));
    tables.at(entry + 1).wrapping_add(tables.at(entry + 3))
}

pub fn category_of(me: &mut Actor<'_>) -> u8 {
    me.stat(CATEGORIES)
}

/// Version 1 knows fewer values of some operands.
pub fn is_version_2(me: &mut Actor<'_>) -> bool {
    me.data.tables.has_annex()
}

pub fn count_of(me: &mut Actor<'_>, kind: u8) -> u8 {
    me.count(kind) as u8
}

/// Gives the new sprite's slot, or `NONE`.
pub fn spawn_beside(me: &mut Actor<'_>, kind: u8, across: u8, down: u8) -> u8 {
    let right = me.is(FACES_RIGHT);
    let flush_right = width_of(me).wrapping_sub(me.look_up(SIZE_WIDTHS, me.look_up(SIZES, kind)));
    let across = if right { across } else { flush_right.wrapping_sub(across) };
    let (x, y) = (me[X].wrapping_add(across), me[Y].wrapping_add(down));
    let first_tile = tiles::first_of_child(&me.data.tables, me[ID], me[FIRST_TILE], kind);
    let Some(slot) = me.spawn(kind, x, y, first_tile) else { return NONE };
    me.put(FACES_RIGHT.of(slot), right);
    me[HEALTH.of(slot)] = me.look_up(FULL_HEALTHS, kind);
    (me[STUN.of(slot)], me[VALUE.of(slot)]) = (0, 0);
    slot.number()
}

/// As by a weapon.
pub fn be_killed(me: &mut Actor<'_>) {
    combat::die_by_weapon(me);
}

/// As by a monster's touch.
pub fn hit_hero(me: &mut Actor<'_>) {
    if !touch::is_protected(me) {
        touch::strike_hero(me);
    }
}

/// The address of its kind's script, or 0 if that is none.
pub fn script_start(me: &mut Actor<'_>) -> u16 {
    let script = me.data.tables.word(SCRIPT_POINTERS, me[ID]);
    if me.data.tables.can_hold_script(script) { script } else { 0 }
}

pub fn script_byte(me: &mut Actor<'_>, address: u16) -> u8 {
    me.data.tables.at(address)
}

pub fn has_animations(me: &mut Actor<'_>) -> bool {
    me.data.tables.steps_of(me[ID]).is_some()
}

/// A byte of its animations, once [`has_animations`] has found them.
pub fn step_byte(me: &mut Actor<'_>, offset: u8) -> u8 {
    let steps = me.data.tables.steps_of(me[ID]).unwrap_or_default();
    me.data.tables.at(steps.wrapping_add(offset.into()))
}

pub fn block_property(me: &mut Actor<'_>, block: u8) -> u8 {
    blocks::property_of(me.ram, block)
}

pub fn is_solid_block(me: &mut Actor<'_>, block: u8) -> bool {
    me.look_up(SOLID_PROPERTIES, blocks::property_of(me.ram, block)) != 0
}

/// Changes the map and the picture.
pub fn set_block(me: &mut Actor<'_>, place: u8, block: u8) {
    me[BLOCKS.at(place)] = block;
}

pub fn make_sound(me: &mut Actor<'_>, sound: u8) {
    me.play_sound(sound);
}

pub fn start_music(me: &mut Actor<'_>, music: u8) {
    me.play_music(music);
}

pub fn open_dialogue(me: &mut Actor<'_>, dialogue: u8) {
    me.say(dialogue);
}

pub fn show_text(me: &mut Actor<'_>, _text: u8) {
    me.say(crate::data::texts::DIALOGUE);
}
