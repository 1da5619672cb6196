//! Coins, and items that lie in wait until the hero has earned them.

use super::flyers::reverse_every;
use crate::data::Category;
use crate::data::sprite_ids::{KING_GRIEVE, RIPASHEIKU, ZORADOHNA, ZORUGERIRU};
use crate::gear::BEST;
use crate::ram::layout::*;
use crate::ram::{Array, Bit, Byte, Slot};
use crate::sprite::{Actor, PIXEL};

pub(crate) fn bounce_and_expire(me: &mut Actor<'_>) {
    if me.begin() {
        me.clear([PHASE, MEMO, FIRST_TILE]);
        me[FLAGS] = STARTED.1 | HEADS_DOWN.1;
    }
    if me.tick(MEMO) == 0 {
        me.remove();
    } else if me[PHASE] != 0 {
        me.climb(me.wave(CYCLE, 3, 4));
        reverse_every(me, 32);
    } else if me.climb(4 * PIXEL).is_blocked() {
        me[PHASE] = 1;
        me[CYCLE] = 32;
        me.head_up();
    }
}

pub(crate) fn ointment(me: &mut Actor<'_>) {
    fall_unless_working(me, OINTMENT);
}

pub(crate) fn glove(me: &mut Actor<'_>) {
    fall_unless_working(me, GLOVE);
}

fn fall_unless_working(me: &mut Actor<'_>, timer: Byte) {
    if !me.is(STARTED) && me.is_active(timer) {
        return me.remove();
    }
    me.begin();
    me.fall();
}

pub(crate) fn battle_suit(me: &mut Actor<'_>) {
    gear_prize(me, ZORADOHNA, ARMOUR, ARMOURS, ARMOUR_COUNT);
}

pub(crate) fn battle_helmet(me: &mut Actor<'_>) {
    gear_prize(me, ZORADOHNA, SHIELD, SHIELDS, SHIELD_COUNT);
}

pub(crate) fn dragon_slayer(me: &mut Actor<'_>) {
    gear_prize(me, KING_GRIEVE, WEAPON, WEAPONS, WEAPON_COUNT);
}

fn gear_prize(me: &mut Actor<'_>, guard: u8, in_use: Byte, carried: Array, count: Byte) {
    let owned = || {
        let count = if me[count] > 128 { 0 } else { me[count] };
        me[in_use] == BEST || (0..count).any(|index| me[carried.at(index)] == BEST)
    };
    if !me.is(STARTED) && owned() {
        for slot in Slot::all() {
            me[ID.of(slot)] = NONE;
        }
    } else {
        lie_in_wait(me, me.count(guard) > 0);
    }
}

pub(crate) fn quest_mattock(me: &mut Actor<'_>) {
    prize(me, RIPASHEIKU, WON_MATTOCK);
}

pub(crate) fn quest_wing_boots(me: &mut Actor<'_>) {
    prize(me, ZORUGERIRU, WON_WING_BOOTS);
}

pub(crate) fn black_onyx(me: &mut Actor<'_>) {
    prize(me, ZORADOHNA, HAS_BLACK_ONYX);
}

pub(crate) fn pendant(me: &mut Actor<'_>) {
    prize(me, RIPASHEIKU, HAS_PENDANT);
}

fn prize(me: &mut Actor<'_>, guard: u8, won: Bit<Byte>) {
    if !me.is(STARTED) && me.is(won) {
        me.remove();
    } else {
        lie_in_wait(me, me.count(guard) > 0);
    }
}

pub(crate) fn magical_rod(me: &mut Actor<'_>) {
    if me.is(HAS_MAGICAL_ROD) {
        me.remove();
    }
}

pub(crate) fn one_in_four(me: &mut Actor<'_>) {
    if !me.is(STARTED) {
        // QUIRK(rare_items_share_one_counter)
        if me.tick(VISITS) < 4 {
            return me.remove();
        }
        me[VISITS] = 0;
    }
    let is_monster = |id| id != NONE && me.data.category(id) == Some(Category::Monster);
    let guarded = Slot::all().any(|slot| is_monster(me[ID.of(slot)]));
    lie_in_wait(me, guarded);
}

fn lie_in_wait(me: &mut Actor<'_>, guarded: bool) {
    if me.begin() {
        me[PHASE] = 0;
    }
    me.put(HIDDEN, guarded);
}
