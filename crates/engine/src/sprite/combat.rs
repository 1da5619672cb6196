//! The hero's weapon and spells against a sprite.

use super::Actor;
use super::tunables::STUN_FRAMES;
use crate::behaviour::necron_aides::knock_off_ladder;
use crate::data::Category;
use crate::data::sprite_ids::{BOSS_DEATH, SPELL_DEATH, SUGATA, WEAPON_DEATH};
use crate::data::tables::*;
use crate::hero::{spell, vitals};
use crate::opcodes::fight;
use crate::ram::layout::*;
use crate::screen::start_script;
use crate::tuning::operand::Operand;
use crate::{Attack, Event, hitbox, sound};

/// Original: bank 14, `$8804`.
#[inline]
pub(super) fn meet_weapon(me: &mut Actor<'_>) {
    // QUIRK(weapon_hits_a_removed_sprite): an empty slot's id is looked up like any other.
    if let Some(weapon) = hitbox::weapon(me.ram)
        && can_be_hit(me)
        && weapon.meets(hitbox::target(me.ram, me.data, me.slot))
    {
        take_weapon_hit(me);
    }
}

/// Original: bank 14, `$8ADC`.
#[inline]
pub(super) fn meet_spell(me: &mut Actor<'_>) {
    if let Some(spell) = hitbox::spell(me.ram, me.data)
        && me[ID] != NONE
        && can_be_hit(me)
        && spell.meets(hitbox::bulk(me.ram, me.data, me.slot))
    {
        take_spell_hit(me);
    }
}

#[inline]
fn can_be_hit(me: &Actor<'_>) -> bool {
    !me.is(HIDDEN) && matches!(me.category(), Some(Category::Monster | Category::Boss))
}

#[cold]
fn take_weapon_hit(me: &mut Actor<'_>) {
    if fight::stops_weapon(me) {
        return;
    }
    knock_off_ladder(me);
    me.play(sound::SPRITE_HIT);
    me.put(HERO_WALKING, false);
    if !fight::is_steady(me) {
        me.put(FACES_RIGHT, me.is(HERO_FACES_RIGHT));
    }
    me[STUN] = me[STUN_FRAMES];

    let mut damage = me.look_up(WEAPON_DAMAGES, me[WEAPON]);
    // QUIRK(pendant_is_reversed)
    if !me.is(HAS_PENDANT) {
        damage = damage.wrapping_add(damage / 4);
    }
    if me.is_active(GLOVE) {
        damage = damage.wrapping_add(me.look_up(GLOVE_BONUSES, me[WEAPON]));
    }
    if is_killed_by(me, Attack::Weapon, damage) {
        die_by_weapon(me);
    }
}

/// Original: bank 14, `$889C`.
pub(crate) fn die_by_weapon(me: &mut Actor<'_>) {
    me[STUN] = 0;
    die(me, WEAPON_DEATH, sound::SPRITE_DIES);
}

/// Original: bank 14, `$8B3C` and `$81A7`.
#[cold]
fn take_spell_hit(me: &mut Actor<'_>) {
    if fight::stops_spell(me) {
        return;
    }
    let kind = me[SPELL];
    if !fight::is_steady(me) {
        me[PUSH] = me.look_up(SPELL_PUSHES, kind);
        me[PUSH_FRAMES] = me.look_up(SPELL_PUSH_FRAMES, kind);
        me.put(FACES_RIGHT, me.is(SPELL_HEADS_RIGHT));
    }
    knock_off_ladder(me);
    me.play(sound::SPRITE_HIT_BY_SPELL);

    let mut damage = me.look_up(SPELL_DAMAGES, kind);
    if me.is(HAS_MAGICAL_ROD) {
        damage = damage.wrapping_add(damage / 2);
    }
    let resistance = if kind == 0 { 0 } else { me.stat(RESISTANCES) >> (8 - 2 * kind) & 3 };
    damage = match resistance {
        0 => damage,
        1 => damage / 2,
        // QUIRK(quarter_damage_is_none): level 2 works out a quarter, then throws it away.
        _ => 0,
    };
    if is_killed_by(me, Attack::Spell, damage) {
        die(me, SPELL_DEATH, sound::SPRITE_DIES_BY_SPELL);
    }
    let x = me[X];
    spell::spend_on_sprite(me, x);
}

fn is_killed_by(me: &mut Actor<'_>, by: Attack, damage: u8) -> bool {
    let event = Event::SpriteHit { slot: me.slot, id: me[ID], by, damage };
    me.emit(event);
    // QUIRK(survives_at_zero_health)
    let killed = damage > me[HEALTH];
    me[HEALTH] = me[HEALTH].wrapping_sub(damage);
    killed && !fight::starts_dying(me)
}

/// Turns the sprite into a death effect, which later leaves its drop.
///
/// Original: bank 14, `$ABF8`.
fn die(me: &mut Actor<'_>, effect: u8, sound: Operand) {
    let (slot, id, data) = (me.slot, me[ID], me.data);
    if id == SUGATA {
        me.put(GREY_FLASH, false);
    }
    me.play(sound);
    let reward = me.stat(EXPERIENCE_REWARDS);
    vitals::gain_experience(me, reward);
    me.emit(Event::SpriteDied { slot, id });
    me[ID] = if me.category() == Some(Category::Boss) { BOSS_DEATH } else { effect };
    me[MEMO] = id;
    me[TIMER] = 0;
    start_script(me.ram, data, slot);
}
