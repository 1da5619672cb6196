//! What the hero gets from coins, bread and items.

use super::Actor;
use crate::context::Context;
use crate::data::sprite_ids as id;
use crate::hero::tunables::*;
use crate::hero::vitals;
use crate::ram::layout::*;
use crate::ram::{Array, Byte};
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
fn grant(context: &mut Context<'_>, item: u8) -> Option<(u8, Operand)> {
    match item {
        id::QUEST_MATTOCK => context.put(WON_MATTOCK, true),
        id::QUEST_WING_BOOTS => context.put(WON_WING_BOOTS, true),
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
        dialogue::GOT_ELIXIR => context.put(HAS_ELIXIR, true),
        dialogue::GOT_RED_POTION => carry(context, gear::RED_POTION),
        dialogue::GOT_MATTOCK => carry(context, gear::MATTOCK),
        dialogue::GOT_WING_BOOTS => carry(context, gear::WING_BOOTS),
        dialogue::GOT_HOUR_GLASS => carry(context, gear::HOUR_GLASS),
        // QUIRK(suit_and_slayer_swap_counts): each is put where the other's list ends.
        dialogue::GOT_BATTLE_SUIT => carry_best(context, ARMOURS, WEAPON_COUNT, ARMOUR_COUNT),
        dialogue::GOT_BATTLE_HELMET => carry_best(context, SHIELDS, SHIELD_COUNT, SHIELD_COUNT),
        dialogue::GOT_DRAGON_SLAYER => carry_best(context, WEAPONS, ARMOUR_COUNT, WEAPON_COUNT),
        dialogue::GOT_BLACK_ONYX => context.put(HAS_BLACK_ONYX, true),
        dialogue::GOT_PENDANT => context.put(HAS_PENDANT, true),
        dialogue::GOT_MAGICAL_ROD => context.put(HAS_MAGICAL_ROD, true),
        dialogue::GOT_GLOVE => start_timer(context, GLOVE, GLOVE_SECONDS),
        _ointment => start_timer(context, OINTMENT, OINTMENT_SECONDS),
    }
    Some((dialogue, sound))
}

/// Original: bank 15, `$C8CD`.
fn carry(context: &mut Context<'_>, item: u8) {
    let count = context[ITEM_COUNT];
    if count < 8 {
        context[ITEMS.at(count)] = item;
        context[ITEM_COUNT] += 1;
    }
}

fn carry_best(context: &mut Context<'_>, list: Array, place_from: Byte, count: Byte) {
    let place = context[place_from].min(3);
    context[list.at(place)] = gear::BEST;
    context[count] = place + 1;
}

fn start_timer(context: &mut Context<'_>, timer: Byte, seconds: Operand) {
    context[timer] = context[seconds];
    vitals::gain_experience(context, context[ITEM_EXPERIENCE]);
}
