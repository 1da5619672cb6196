//! What the hero gets from coins, bread and items.

use super::Actor;
use crate::data::sprite_ids as id;
use crate::hero::vitals;
use crate::ram::layout::*;
use crate::ram::{Array, Byte};
use crate::stage::{Sound, Stage};
use crate::{Event, gear};

/// Original: bank 14, `$8968`.
pub(super) fn reward(me: &mut Actor<'_>) {
    announce(me);
    let value = me[VALUE];
    if me[ID] == id::BREAD {
        me.play(Sound::Bread);
        vitals::gain_health(me, value);
    } else {
        me.play(Sound::Coin);
        vitals::gain_gold(me, value);
    }
    me.remove();
}

/// Original: bank 15, `$C764`.
pub(super) fn item(me: &mut Actor<'_>) {
    announce(me);
    if matches!(me[ID], id::POISON | id::RARE_POISON) {
        me.say(0x91);
        me.play(Sound::HeroHit);
        me.hurt_hero(16 << 8);
    } else {
        let item = me[ID];
        if let Some(dialogue) = grant(me, item) {
            me.say(dialogue);
            me.play(Sound::Item);
        }
    }
    me.remove();
}

fn announce(me: &mut Actor<'_>) {
    let event = Event::PickUp { slot: me.slot, id: me[ID], value: me[VALUE] };
    me.emit(event);
}

/// Gives the hero an item, and names the dialogue that tells him so.
fn grant(stage: &mut Stage<'_>, item: u8) -> Option<u8> {
    match item {
        id::QUEST_MATTOCK => stage.put(WON_MATTOCK, true),
        id::QUEST_WING_BOOTS => stage.put(WON_WING_BOOTS, true),
        _ => {}
    }
    let (dialogue, ()) = match item {
        id::ELIXIR => (0x86, stage.put(HAS_ELIXIR, true)),
        id::RED_POTION | id::RARE_RED_POTION => (0x87, carry(stage, gear::RED_POTION)),
        id::MATTOCK | id::QUEST_MATTOCK => (0x88, carry(stage, gear::MATTOCK)),
        id::WING_BOOTS | id::QUEST_WING_BOOTS => (0x89, carry(stage, gear::WING_BOOTS)),
        id::HOUR_GLASS => (0x8A, carry(stage, gear::HOUR_GLASS)),
        // QUIRK(suit_and_slayer_swap_counts): each is put where the other's list ends.
        id::BATTLE_SUIT => (0x8B, carry_best(stage, ARMOURS, WEAPON_COUNT, ARMOUR_COUNT)),
        id::BATTLE_HELMET => (0x8C, carry_best(stage, SHIELDS, SHIELD_COUNT, SHIELD_COUNT)),
        id::DRAGON_SLAYER => (0x8D, carry_best(stage, WEAPONS, ARMOUR_COUNT, WEAPON_COUNT)),
        id::BLACK_ONYX => (0x8E, stage.put(HAS_BLACK_ONYX, true)),
        id::PENDANT => (0x8F, stage.put(HAS_PENDANT, true)),
        id::MAGICAL_ROD => (0x90, stage.put(HAS_MAGICAL_ROD, true)),
        id::GLOVE | id::RARE_GLOVE => (0x92, start_timer(stage, GLOVE, 20)),
        id::OINTMENT | id::RARE_OINTMENT => (0x94, start_timer(stage, OINTMENT, 30)),
        _ => return None,
    };
    Some(dialogue)
}

/// Original: bank 15, `$C8CD`.
fn carry(stage: &mut Stage<'_>, item: u8) {
    let count = stage[ITEM_COUNT];
    if count < 8 {
        stage[ITEMS.at(count)] = item;
        stage[ITEM_COUNT] += 1;
    }
}

fn carry_best(stage: &mut Stage<'_>, list: Array, place_from: Byte, count: Byte) {
    let place = stage[place_from].min(3);
    stage[list.at(place)] = gear::BEST;
    stage[count] = place + 1;
}

fn start_timer(stage: &mut Stage<'_>, timer: Byte, seconds: u8) {
    stage[timer] = seconds;
    vitals::gain_experience(stage, 100);
}
