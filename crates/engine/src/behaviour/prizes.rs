//! Items that stay hidden until the hero has earned them.

use super::prelude::*;
use crate::data::Category;
use crate::gear::BEST;
use crate::ram::{Array, Byte, Slot};
use crate::tuning::operand::Operand;

tunables! {
    OWNER "prizes" [0x2B, 0x2C, 0x2D, 0x2E, 0x2F, 0x30, 0x31, 0x32, 0x33, 0x34, 0x35, 0x36, 0x37, 0x38]
    "The items that appear once their guard is dead, or on some visits only.";
    BATTLE_SUIT_GUARD: sprite(0xA378) = id::ZORADOHNA, "Who guards the battle suit.";
    BATTLE_HELMET_GUARD: sprite(0xA3A8) = id::ZORADOHNA, "Who guards the battle helmet.";
    DRAGON_SLAYER_GUARD: sprite(0xA3E3) = id::KING_GRIEVE, "Who guards the Dragon Slayer.";
    MATTOCK_GUARD: sprite(0xA407) = id::RIPASHEIKU, "Who guards the quest's mattock.";
    WING_BOOTS_GUARD: sprite(0xA42B) = id::ZORUGERIRU, "Who guards the quest's wing boots.";
    BLACK_ONYX_GUARD: sprite(0xA44F) = id::ZORADOHNA, "Who guards the black onyx.";
    PENDANT_GUARD: sprite(0xA473) = id::RIPASHEIKU, "Who guards the pendant.";
    RARE_VISITS: number(0xA530) = 4, "One in how many visits finds a rare item there.", 1..=255;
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
    gear_prize(me, BATTLE_SUIT_GUARD, ARMOUR, ARMOURS, ARMOUR_COUNT);
}

pub(crate) fn battle_helmet(me: &mut Actor<'_>) {
    gear_prize(me, BATTLE_HELMET_GUARD, SHIELD, SHIELDS, SHIELD_COUNT);
}

pub(crate) fn dragon_slayer(me: &mut Actor<'_>) {
    gear_prize(me, DRAGON_SLAYER_GUARD, WEAPON, WEAPONS, WEAPON_COUNT);
}

fn gear_prize(me: &mut Actor<'_>, guard: Operand, in_use: Byte, carried: Array, count: Byte) {
    let owned = || {
        let count = if me[count] > 128 { 0 } else { me[count] };
        me[in_use] == BEST || (0..count).any(|index| me[carried.at(index)] == BEST)
    };
    if !me.is(STARTED) && owned() {
        for slot in Slot::all() {
            me[ID.of(slot)] = NONE;
        }
    } else {
        lie_in_wait(me, me.count(me[guard]) > 0);
    }
}

pub(crate) fn quest_mattock(me: &mut Actor<'_>) {
    prize(me, MATTOCK_GUARD, WON_MATTOCK);
}

pub(crate) fn quest_wing_boots(me: &mut Actor<'_>) {
    prize(me, WING_BOOTS_GUARD, WON_WING_BOOTS);
}

pub(crate) fn black_onyx(me: &mut Actor<'_>) {
    prize(me, BLACK_ONYX_GUARD, HAS_BLACK_ONYX);
}

pub(crate) fn pendant(me: &mut Actor<'_>) {
    prize(me, PENDANT_GUARD, HAS_PENDANT);
}

fn prize(me: &mut Actor<'_>, guard: Operand, won: Bit<Byte>) {
    if !me.is(STARTED) && me.is(won) {
        me.remove();
    } else {
        lie_in_wait(me, me.count(me[guard]) > 0);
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
        if me.tick(VISITS) < me[RARE_VISITS] {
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
