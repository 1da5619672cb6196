//! The hero's health, magic, gold and experience.

use crate::context::Context;
use crate::data::tables::TITLE_EXPERIENCE;
use crate::gear::FULL_BAR;
use crate::ram::Byte;
use crate::ram::layout::*;
use crate::tuning::operand::Operand;
use crate::{Event, dialogue, sound};

const HIGHEST_TITLE: u8 = 15;

/// Takes `damage` 1/256ths of a point.
///
/// Original: bank 15, `$C08E`.
pub(crate) fn lose_health(hero: &mut Context<'_>, damage: u16) {
    let fatal = hero.ram.shift(HERO_HEALTH, HERO_HEALTH_FRACTION, false, damage);
    hero[HERO_HEALTH] = if fatal { 0 } else { hero[HERO_HEALTH].min(FULL_BAR) };
    if fatal && hero.is(HAS_ELIXIR) {
        drink_elixir(hero);
    } else if fatal {
        hero[HERO_DEAD] = 1;
        hero.emit(Event::HeroDied);
    }
}

/// Original: bank 15, `$C4CA`.
fn drink_elixir(hero: &mut Context<'_>) {
    hero.emit(Event::Elixir);
    hero.put(HAS_ELIXIR, false);
    hero.say(dialogue::USED_ELIXIR);
    refill(hero, HERO_HEALTH, 4, sound::REFILL_HEALTH);
    refill(hero, MAGIC_POINTS, 4, sound::REFILL_MAGIC);
}

/// Fills a bar step by step, without the frames that the game takes to show it.
pub(super) fn refill(hero: &mut Context<'_>, bar: Byte, step: u8, sound: Operand) {
    loop {
        hero.play(sound);
        top_up(hero, bar, step);
        if hero[bar] == FULL_BAR {
            return;
        }
    }
}

/// Original: bank 15, `$C07B`.
pub(crate) fn gain_health(hero: &mut Context<'_>, points: u8) {
    top_up(hero, HERO_HEALTH, points);
}

fn top_up(hero: &mut Context<'_>, bar: Byte, points: u8) {
    hero[bar] = hero[bar].wrapping_add(points).min(FULL_BAR);
}

pub(super) fn halve_health(hero: &mut Context<'_>) {
    let half = hero.ram.fixed(HERO_HEALTH, HERO_HEALTH_FRACTION) / 2;
    hero.ram.set_fixed(HERO_HEALTH, HERO_HEALTH_FRACTION, half);
    hero[HERO_HEALTH] = hero[HERO_HEALTH].min(FULL_BAR);
}

/// Pays if he can, and says whether he could.
///
/// Original: bank 15, `$C0C3`.
pub(super) fn spend_magic(hero: &mut Context<'_>, cost: u8) -> bool {
    let Some(left) = hero[MAGIC_POINTS].checked_sub(cost) else { return false };
    hero[MAGIC_POINTS] = left.min(FULL_BAR);
    true
}

/// Original: bank 14, `$8B9A`.
pub(crate) fn gain_gold(hero: &mut Context<'_>, amount: u8) {
    let gold = hero.ram.bytes_mut::<3>(GOLD);
    let sum = u32::from_le_bytes([gold[0], gold[1], gold[2], 0]) + u32::from(amount);
    gold.copy_from_slice(&sum.to_le_bytes()[..3]);
}

/// Original: bank 15, `$F957`.
pub(crate) fn gain_experience(hero: &mut Context<'_>, points: u8) {
    let experience = hero.ram.word(EXPERIENCE).saturating_add(points.into());
    hero.ram.set_word(EXPERIENCE, experience);
    let earned = hero[TITLE_EARNED];
    if earned != HIGHEST_TITLE && experience >= hero.data.tables.word(TITLE_EXPERIENCE, earned) {
        hero.ram.add(TITLE_EARNED, 1);
    }
}
