//! The hero's spells: casting, flight, and what becomes of one that hits.

use super::tunables::*;
use super::{pose, vitals};
use crate::blocks::{BLOCK, is_aligned, is_foreground, place_at, property_at};
use crate::context::Context;
use crate::data::tables::*;
use crate::data::world::property;
use crate::oam::{self, Cover, DrawTarget, flip_for};
use crate::ram::layout::*;
use crate::tuning::operand::{Amount, Fixed, Operand};
use crate::{Buttons, Cause, Event, sound};

// The kinds of spell in flight. The game never makes 5, 8, 9 and 10, but has code for them.
const DELUGE: u8 = 0;
const THUNDER: u8 = 1;
const FIRE: u8 = 2;
const DEATH: u8 = 3;
const TILTE: u8 = 4;
const SPENT_DELUGE: u8 = 5;
const SPENT_THUNDER: u8 = 6;
const SPENT_FIRE: u8 = 7;
const SPENT_DEATH: u8 = 8;
const INERT: u8 = 9;
const SPLASH: u8 = 10;
const BURST_TILTE: u8 = 11;

/// From here on, a spell that flies left or up has wrapped off the screen.
const OFF_SCREEN: u8 = 0xF0;

/// Original: bank 14, `$BA5B`.
#[inline]
pub(super) fn cast_and_fly(hero: &mut Context<'_>) -> Result<(), Cause> {
    if !hero.is_active(SPELL) && hero.pressed(Buttons::B) && hero.holds(Buttons::UP) {
        cast(hero);
    }
    if hero.is_active(SPELL) {
        fly(hero)?;
        draw(hero)?;
    }
    Ok(())
}

fn cast(hero: &mut Context<'_>) {
    let spell = hero[SELECTED_SPELL];
    if spell > TILTE || pose::is_climbing(hero.ram) {
        return;
    }
    if !vitals::spend_magic(hero, hero.look_up(SPELL_COSTS, spell)) {
        return;
    }
    let sound = if spell == TILTE { sound::CAST_TILTE } else { sound::CAST };
    // QUIRK(sound_nudges_the_spell): comparing the two sounds' priorities spills into its x.
    let nudge = u8::from(hero.compare_sound(hero[sound]).is_none_or(|order| order.is_ge()));
    hero.play(sound);
    hero.emit(Event::SpellCast { spell });

    hero[SPELL] = spell;
    hero[SPELL_X] =
        hero[HERO_X].wrapping_add(hero.look_up(SPELL_START_X, spell)).wrapping_add(nudge);
    hero[SPELL_Y] = hero[HERO_Y].wrapping_add(hero.look_up(SPELL_START_Y, spell));
    for byte in [SPELL_FLAGS, SPELL_X_FRACTION, SPELL_Y_FRACTION, SPELL_TIMER, SPELL_PHASE] {
        hero[byte] = 0;
    }
    hero.put(SPELL_HEADS_RIGHT, hero.is(HERO_FACES_RIGHT));
    if spell == TILTE {
        hero.put(SPELL_HEADS_DOWN, true);
        hero[SPELL_TIMER] = hero[TILTE_START];
    }
}

/// What a spell turns into once it has hit the sprite at `sprite_x`.
///
/// Original: bank 14, the routines listed at `$BB0F`.
pub(crate) fn spend_on_sprite(hero: &mut Context<'_>, sprite_x: u8) {
    if hero[SPELL] == DELUGE {
        hero[SPELL_X] = sprite_x;
    }
    (hero[SPELL], hero[SPELL_TIMER]) = match hero[SPELL] {
        DELUGE => (NONE, 4),
        THUNDER => (SPENT_THUNDER, hero[THUNDER_SPENT_FRAMES]),
        FIRE => (SPENT_FIRE, hero[FIRE_SPENT_FRAMES]),
        TILTE => (BURST_TILTE, 0),
        _ => (NONE, hero[SPELL_TIMER]),
    };
}

/// Original: bank 14, the routines listed at `$BAF7`.
fn fly(hero: &mut Context<'_>) -> Result<(), Cause> {
    let kind = hero[SPELL];
    let mut goes_on = match kind {
        DELUGE | SPENT_DELUGE => {
            move_across(hero, DELUGE_SPEED) && !splashes(hero, 4, sound::SPLASH)
        }
        THUNDER | SPENT_THUNDER | DEATH => move_across(hero, THUNDER_SPEED),
        FIRE | SPENT_FIRE => move_across(hero, FIRE_SPEED) && !fire_splashes(hero),
        TILTE => fly_tilte(hero),
        BURST_TILTE => hero.ram.add(SPELL_TIMER, 1) < hero[TILTE_BURST_FRAMES],
        INERT => true,
        SPENT_DEATH | SPLASH => false,
        _ => return Err(Cause::UnknownSpell(kind)),
    };
    if (SPENT_DELUGE..=SPENT_FIRE).contains(&kind) {
        goes_on &= hero.ram.subtract(SPELL_TIMER, 1) != 0;
    }
    if !goes_on {
        hero[SPELL] = NONE;
    }
    Ok(())
}

/// Tilte wavers forward, then shoots up diagonally.
fn fly_tilte(hero: &mut Context<'_>) -> bool {
    if hero[SPELL_PHASE] & 1 != 0 {
        hero[LAST_Y_FRACTION] = hero.amount(TILTE_DASH_SPEED) as u8;
        return move_across(hero, TILTE_DASH_SPEED) && move_vertically(hero, TILTE_DASH_SPEED);
    }
    let timer = hero[SPELL_TIMER];
    if !move_across(hero, TILTE_SPEED) {
        return false;
    }
    let speed = TILTE_WAVER_SPEED.at(&hero.data.tables, timer);
    hero[LAST_Y_FRACTION] = speed as u8;
    if !move_vertically(hero, speed) {
        return false;
    }
    if timer & hero[TILTE_TURN] == 0 {
        if !hero.is(SPELL_HEADS_DOWN) {
            hero[SPELL_PHASE] += 1;
            return true;
        }
        hero.put(SPELL_HEADS_DOWN, false);
    }
    hero.ram.add(SPELL_TIMER, 1);
    true
}

/// Moves it, and says whether it is still on the screen.
///
/// Original: bank 14, `$BCAF`.
fn move_across(hero: &mut Context<'_>, speed: Fixed) -> bool {
    let (right, speed) = (hero.is(SPELL_HEADS_RIGHT), hero.amount(speed));
    hero.ram.shift(SPELL_X, SPELL_X_FRACTION, right, speed);
    // QUIRK(spent_spell_reads_past_its_limits): the table stops short of the spent kinds.
    hero[SPELL_X] < if right { hero.look_up(SPELL_RIGHT_LIMITS, hero[SPELL]) } else { OFF_SCREEN }
}

/// Original: bank 14, `$BCFB`.
fn move_vertically(hero: &mut Context<'_>, speed: impl Amount) -> bool {
    let (down, speed) = (hero.is(SPELL_HEADS_DOWN), hero.amount(speed));
    let wrapped = hero.ram.shift(SPELL_Y, SPELL_Y_FRACTION, down, speed);
    if down { !wrapped } else { hero[SPELL_Y] < OFF_SCREEN }
}

/// Whether the spell's leading edge has hit a wall. If so, plays `sound`.
///
/// Original: bank 14, `$BD8F`.
fn splashes(hero: &mut Context<'_>, spread: u8, sound: Operand) -> bool {
    let (kind, y) = (hero[SPELL], hero[SPELL_Y]);
    let width = if hero.is(SPELL_HEADS_RIGHT) { hero.look_up(SPELL_WIDTHS, kind) } else { 0 };
    let rows = 1 + u8::from(hero.look_up(SPELL_HEIGHTS, kind) >= BLOCK) + u8::from(!is_aligned(y));
    let in_wall = hero[SPELL_X].checked_add(width).is_none_or(|front| {
        (0..rows).any(|row| hero.is_solid(place_at(front, y).wrapping_add(row * BLOCK)))
    });
    if in_wall {
        hero.play(sound);
        hero[SPELL_SPLASH] = spread;
    }
    in_wall
}

/// Fire is turned round for a splash that the game then never shows.
fn fire_splashes(hero: &mut Context<'_>) -> bool {
    let in_wall = splashes(hero, 0, sound::FIRE_SPLASH);
    if in_wall {
        let right = hero.is(SPELL_HEADS_RIGHT);
        hero.ram.add(SPELL_X, if right { BLOCK } else { 0 });
        hero.put(SPELL_HEADS_DOWN, false);
        hero.put(SPELL_HEADS_RIGHT, !right);
    }
    in_wall
}

/// Original: bank 15, `$C2E9`.
fn draw(hero: &mut Context<'_>) -> Result<(), Cause> {
    let clock = hero[FRAME_CLOCK];
    let flickers_off = clock & 2 != 0;
    let pose = match hero[SPELL] {
        DELUGE => Some(clock / 4 % 4),
        THUNDER | SPENT_THUNDER => (!flickers_off).then_some(clock / 4 % 2),
        FIRE | SPENT_FIRE if flickers_off => Some(clock / 4 % 2),
        DEATH => Some(clock / 8 % 4),
        TILTE if hero[SPELL_PHASE] & 1 == 0 => Some(clock / 8 % 2),
        TILTE => (!flickers_off).then_some(2 + clock / 4 % 2),
        SPENT_DELUGE => Some(0),
        BURST_TILTE => return draw_shards(hero),
        _ => return Ok(()),
    };
    hero[FLIP] = flip_for(hero.is(SPELL_HEADS_RIGHT));
    pose.map_or(Ok(()), |pose| draw_pose(hero, pose, target(hero)))
}

/// Original: bank 15, `$C42C`.
fn draw_shards(hero: &mut Context<'_>) -> Result<(), Cause> {
    hero[FLIP] = 0;
    let (mut middle, spread) = (target(hero), hero[SPELL_TIMER] << 1);
    let away = |from: u8, forward: bool| {
        // The game negates only a result that looks negative, so from 128 on all fly forward.
        from.wrapping_add(match (forward, spread < 0x80) {
            (true, true) | (false, false) => spread,
            (false, true) => spread.wrapping_neg(),
            (true, false) => spread.wrapping_add(1),
        })
    };
    for shard in (0..4).rev() {
        let target = DrawTarget {
            x: away(middle.x, shard & 1 != 0),
            y: away(middle.y, shard & 2 != 0),
            ..middle
        };
        draw_pose(hero, hero.look_up(SHARD_POSES, shard), target)?;
        middle.cover = Cover::NONE;
    }
    Ok(())
}

/// Original: bank 15, `$C315`.
fn target(hero: &Context<'_>) -> DrawTarget {
    let (x, y) = (hero[SPELL_X], hero[SPELL_Y]);
    let behind = |offset| property_at(hero.ram, place_at(x.wrapping_add(offset), y));
    // Unlike other figures, a spell's right half is hidden only by `FOREGROUND` blocks.
    let (left, right) = (is_foreground(behind(4)), behind(12) == property::FOREGROUND);
    DrawTarget {
        x,
        y,
        first_tile: 0,
        cover: Cover::of_halves(left, right, hero.is(SPELL_HEADS_RIGHT)),
    }
}

fn draw_pose(hero: &mut Context<'_>, pose: u8, target: DrawTarget) -> Result<(), Cause> {
    let frame = hero.look_up(SPELL_FRAMES, hero[SPELL]).wrapping_add(pose);
    oam::draw_sprite(hero, frame, target)
}
