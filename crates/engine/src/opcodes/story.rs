//! Dialogues, gifts, quests and flags.

use super::fight::note_death;
use super::prelude::*;

const GOT_ITEM: u8 = 0x08;
const BITS: [u8; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
/// The items that are bits of `SPECIAL_ITEMS`, from the lowest.
const SPECIALS: [u8; 8] = [0x94, 0x93, 0x8A, 0x92, 0x83, 0x82, 0x81, 0x80];
/// An item's number holds its list in the top three bits: weapons, armour, shields, spells, the rest.
const LAST_LIST: u8 = 4;
/// These three go on through all the lists.
const CARRIED: Array = WEAPONS;
const SELECTED: Array = Array(SELECTED_WEAPON.0);
const LIST_LENGTHS: Array = Array(WEAPON_COUNT.0);

pub fn say(me: &mut Actor<'_>, dialogue: u8) {
    open_dialogue(me, dialogue);
}

pub fn say_text(me: &mut Actor<'_>, text: u8) {
    show_text(me, text);
}

fn special_bit(item: u8) -> u8 {
    for index in 0..8u8 {
        if SPECIALS[usize::from(index)] == item {
            return BITS[usize::from(index)];
        }
    }
    0
}

fn room_in(list: u8) -> u8 {
    if list == LAST_LIST { 8 } else { 4 }
}

fn owns(me: &mut Actor<'_>, item: u8) -> bool {
    let bit = special_bit(item);
    let list = item >> 5;
    if bit != 0 || list > LAST_LIST {
        return me[SPECIAL_ITEMS] & bit != 0;
    }
    let room = room_in(list);
    for index in 0..room {
        if index < me[LIST_LENGTHS.at(list)] && me[CARRIED.at((list << 2) + index)] == item & 0x1F {
            return true;
        }
    }
    me[SELECTED.at(list)] == item & 0x1F
}

pub fn if_has_item(me: &mut Actor<'_>, item: u8) -> bool {
    owns(me, item)
}

pub fn give(me: &mut Actor<'_>, item: u8) {
    make_sound(me, GOT_ITEM);
    if me.has(ON_DEATH) && me[PUSH] == DYING {
        note_death(me);
    }
    let bit = special_bit(item);
    let list = item >> 5;
    me[SPECIAL_ITEMS] |= bit;
    if bit == 0 && (list == LAST_LIST || list < LAST_LIST && !owns(me, item)) {
        let length = me[LIST_LENGTHS.at(list)];
        if length < room_in(list) {
            me[CARRIED.at((list << 2) + length)] = item & 0x1F;
            me[LIST_LENGTHS.at(list)] = length + 1;
        }
    }
}

pub fn if_quest(me: &mut Actor<'_>, quests: u8) -> bool {
    quests & !me[QUESTS] == 0
}

pub fn set_quest(me: &mut Actor<'_>, quests: u8) {
    me[QUESTS] |= quests;
}

/// Flag 0 is the bit of the quests that no tool uses, so a mantra keeps it.
pub fn is_flag_set(me: &mut Actor<'_>, flag: u8) -> bool {
    if flag == 0 {
        return me.is(SPARE_QUEST);
    }
    me[STORY_FLAGS.at(flag >> 3 & 3)] & BITS[usize::from(flag & 7)] != 0
}

pub fn raise_flag(me: &mut Actor<'_>, flag: u8, is_up: bool) {
    let bit = BITS[usize::from(flag & 7)];
    if flag == 0 {
        me.put(SPARE_QUEST, is_up);
    } else if is_up {
        me[STORY_FLAGS.at(flag >> 3 & 3)] |= bit;
    } else {
        me[STORY_FLAGS.at(flag >> 3 & 3)] &= !bit;
    }
}

pub fn if_flag(me: &mut Actor<'_>, flag: u8) -> bool {
    is_flag_set(me, flag)
}

pub fn set_flag(me: &mut Actor<'_>, flag: u8) {
    raise_flag(me, flag, true);
}

pub fn clear_flag(me: &mut Actor<'_>, flag: u8) {
    raise_flag(me, flag, false);
}
