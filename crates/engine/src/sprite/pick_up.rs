//! What the hero gets from coins, bread and items.

use super::Actor;
use crate::data::sprite_ids as id;
use crate::hero::tunables::*;
use crate::hero::vitals;
use crate::ram::layout::*;
use crate::ram::{Array, Byte};
use crate::stage::Stage;
use crate::tuning::operand::Operand;
use crate::{Event, dialogue, gear, sound};

/// Original: bank 14, `$8968`.
pub(super) fn reward(me: &mut Actor<'_>) {
    announce(me);
    let value = me[VALUE];
    if me[ID] == id::BREAD {
        me.play(sound::BREAD);
        vitals::gain_health(me, value);
    } else {
        me.play(sound::COIN);
        vitals::gain_gold(me, value);
    }
    me.remove();
}

/// Original: bank 15, `$C764`.
pub(super) fn item(me: &mut Actor<'_>) {
    announce(me);
    // A copy gives what its model gives.
    let item = me.data.tables.model(me[ID]);
    if matches!(item, id::POISON | id::RARE_POISON) {
        me.say(dialogue::POISONED);
        me.play(sound::POISON);
        me.hurt_hero(POISON_DAMAGE, INVULNERABLE_AFTER_POISON);
    } else if let Some((dialogue, sound)) = grant(me, item) {
        me.say(dialogue);
        me.play(sound);
    }
    me.remove();
}

fn announce(me: &mut Actor<'_>) {
    let event = Event::PickUp { slot: me.slot, id: me[ID], value: me[VALUE] };
    me.emit(event);
}

/// Gives the hero an item, and returns the dialogue and sound that announce it.
fn grant(stage: &mut Stage<'_>, item: u8) -> Option<(u8, Operand)> {
    match item {
        id::QUEST_MATTOCK => stage.put(WON_MATTOCK, true),
        id::QUEST_WING_BOOTS => stage.put(WON_WING_BOOTS, true),
        _ => {}
    }
    let (dialogue, sound) = match item {
        id::ELIXIR => (dialogue::GOT_ELIXIR, sound::ITEM),
        id::RED_POTION | id::RARE_RED_POTION => (dialogue::GOT_RED_POTION, sound::RED_POTION),
        id::MATTOCK | id::QUEST_MATTOCK => (dialogue::GOT_MATTOCK, sound::MATTOCK),
        id::WING_BOOTS | id::QUEST_WING_BOOTS => (dialogue::GOT_WING_BOOTS, sound::WING_BOOTS),
        id::HOUR_GLASS => (dialogue::GOT_HOUR_GLASS, sound::HOUR_GLASS),
        id::BATTLE_SUIT => (dialogue::GOT_BATTLE_SUIT, sound::BATTLE_SUIT),
        id::BATTLE_HELMET => (dialogue::GOT_BATTLE_HELMET, sound::BATTLE_HELMET),
        id::DRAGON_SLAYER => (dialogue::GOT_DRAGON_SLAYER, sound::DRAGON_SLAYER),
        id::BLACK_ONYX => (dialogue::GOT_BLACK_ONYX, sound::BLACK_ONYX),
        id::PENDANT => (dialogue::GOT_PENDANT, sound::PENDANT),
        id::MAGICAL_ROD => (dialogue::GOT_MAGICAL_ROD, sound::MAGICAL_ROD),
        id::GLOVE | id::RARE_GLOVE => (dialogue::GOT_GLOVE, sound::GLOVE),
        id::OINTMENT | id::RARE_OINTMENT => (dialogue::GOT_OINTMENT, sound::OINTMENT),
        _ => return None,
    };
    match dialogue {
        dialogue::GOT_ELIXIR => stage.put(HAS_ELIXIR, true),
        dialogue::GOT_RED_POTION => carry(stage, gear::RED_POTION),
        dialogue::GOT_MATTOCK => carry(stage, gear::MATTOCK),
        dialogue::GOT_WING_BOOTS => carry(stage, gear::WING_BOOTS),
        dialogue::GOT_HOUR_GLASS => carry(stage, gear::HOUR_GLASS),
        // QUIRK(suit_and_slayer_swap_counts): each is put where the other's list ends.
        dialogue::GOT_BATTLE_SUIT => carry_best(stage, ARMOURS, WEAPON_COUNT, ARMOUR_COUNT),
        dialogue::GOT_BATTLE_HELMET => carry_best(stage, SHIELDS, SHIELD_COUNT, SHIELD_COUNT),
        dialogue::GOT_DRAGON_SLAYER => carry_best(stage, WEAPONS, ARMOUR_COUNT, WEAPON_COUNT),
        dialogue::GOT_BLACK_ONYX => stage.put(HAS_BLACK_ONYX, true),
        dialogue::GOT_PENDANT => stage.put(HAS_PENDANT, true),
        dialogue::GOT_MAGICAL_ROD => stage.put(HAS_MAGICAL_ROD, true),
        dialogue::GOT_GLOVE => start_timer(stage, GLOVE, GLOVE_SECONDS),
        _ointment => start_timer(stage, OINTMENT, OINTMENT_SECONDS),
    }
    Some((dialogue, sound))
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

fn start_timer(stage: &mut Stage<'_>, timer: Byte, seconds: Operand) {
    stage[timer] = stage[seconds];
    vitals::gain_experience(stage, stage[ITEM_EXPERIENCE]);
}
