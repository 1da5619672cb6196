//! A sprite against the hero's shield and body.

use super::{Actor, pick_up};
use crate::behaviour::necron_aides;
use crate::data::Category;
use crate::data::tables::{ARMOUR_EIGHTHS, CATEGORIES, DAMAGES};
use crate::hero::tunables::INVULNERABLE_FRAMES;
use crate::hero::{pose, vitals};
use crate::isa::ON_DEATH;
use crate::ram::layout::*;
use crate::tuning::operand::{Amount, Operand};
use crate::{Buttons, Event, gear, hitbox, sound};

/// Original: bank 14, `$877C`.
#[inline(always)]
pub(super) fn meet_shield(me: &mut Actor<'_>) {
    if me[SHIELD] >= gear::BEST {
        return;
    }
    // QUIRK(shield_test_sets_the_flip): working out a climbing hero's pose changes `FLIP`.
    if let Some(flip) = pose::climbing_flip(me.ram) {
        me[FLIP] = flip;
    }
    if me[ID] != NONE
        && me.category() == Some(Category::Shot)
        && hitbox::shield(me.ram, me.data)
            .is_some_and(|shield| shield.meets(hitbox::body(me.ram, me.data, me.slot)))
    {
        strike_shield(me);
    }
}

/// Original: bank 14, `$890A`.
#[inline(always)]
pub(super) fn meet_hero(me: &mut Actor<'_>) {
    if hitbox::hero(me.ram, me.data).meets(hitbox::body(me.ram, me.data, me.slot))
        && me[ID] != NONE
        && !me.is(HIDDEN)
    {
        touch(me);
    }
}

#[cold]
fn strike_shield(me: &mut Actor<'_>) {
    let event = Event::ShieldBlock { slot: me.slot, id: me[ID] };
    me.emit(event);
    // QUIRK(shield_ignores_ointment): and invulnerability, and armour.
    let damage = me.stat(DAMAGES) >> (me[SHIELD] + 1);
    if damage != 0 {
        me.put(HERO_FACES_RIGHT, !me.is(FACES_RIGHT));
        me.hurt_hero(u16::from(damage) << 8, INVULNERABLE_FRAMES);
    }
    me.remove();
    me.play(sound::SHIELD_BLOCK);
}

pub(crate) fn is_protected(me: &Actor<'_>) -> bool {
    me[INVULNERABLE] != 0 || me.is_active(OINTMENT)
}

fn touch(me: &mut Actor<'_>) {
    if me[PUSH] == DYING && me.has(ON_DEATH) {
        return;
    }
    let protected = is_protected(me);
    // The game doubles the category to pick a routine, and so loses its top bit.
    match Category::from_byte(me.stat(CATEGORIES) & 0x7F) {
        Some(Category::Monster | Category::Boss) if !protected => strike_hero(me),
        Some(Category::Shot) if !protected => {
            strike_hero(me);
            me.remove();
        }
        Some(Category::Reward) => pick_up::reward(me),
        Some(Category::Item) => pick_up::item(me),
        // QUIRK(talking_needs_up_alone)
        Some(Category::Person) if Buttons(me[PRESSED]) == Buttons::UP && me[VALUE] != NONE => {
            talk(me)
        }
        Some(Category::Trigger) if me[VALUE] != NONE => {
            talk(me);
            me.remove();
        }
        _ => {}
    }
}

fn talk(me: &mut Actor<'_>) {
    let script = me[VALUE];
    me.say(script);
}

/// Original: bank 14, `$89AE` and `$8A79`.
pub(crate) fn strike_hero(me: &mut Actor<'_>) {
    necron_aides::knock_off_ladder(me);
    me.play(sound::HERO_HIT);
    me.put(HERO_FACES_RIGHT, !me.is(FACES_RIGHT));
    let armour_eighths = match me[ARMOUR] {
        // The game takes off one eighth at a time, and counts 0 as 256.
        armour @ 1..=gear::BEST => {
            u16::from(me.look_up(ARMOUR_EIGHTHS, armour).wrapping_sub(1)) + 1
        }
        _ => 0,
    };
    let stopped = armour_eighths + u16::from(me.is(HAS_BLACK_ONYX));
    let full = u16::from(me.stat(DAMAGES)) << 8;
    me.hurt_hero(full.wrapping_sub((full / 8).wrapping_mul(stopped)), INVULNERABLE_FRAMES);
}

impl Actor<'_> {
    /// Knocks the hero back, and takes `damage` 1/256ths of a point of his health.
    pub fn hurt_hero(&mut self, damage: impl Amount, invulnerable_frames: Operand) {
        let damage = self.amount(damage);
        self[INVULNERABLE] = self[invulnerable_frames];
        self.put(HERO_KNOCKED_BACK, true);
        let event = Event::HeroHit { slot: self.slot, id: self[ID], damage };
        self.emit(event);
        vitals::lose_health(self, damage);
    }
}
