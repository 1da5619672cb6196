//! The sprite pass: each sprite moves, is hit, touches the hero, and is drawn.

mod actor;
pub(crate) mod combat;
pub(crate) mod drawing;
pub(crate) mod interpreter;
mod movement;
mod pick_up;
mod spawn;
pub(crate) mod touch;
pub(crate) mod tunables;

pub(crate) use actor::Actor;
pub(crate) use movement::{OFF_SIDE, PIXEL};

use crate::context::Context;
use crate::data::Category;
use crate::data::sprite_ids::{PAKUKAME, TAMAZUTSU, ZORUGERIRU};
use crate::isa::BEHAVIOURS;
use crate::opcodes::fight;
use crate::part::SpritePart;
use crate::ram::layout::*;
use crate::{Fault, Slot};
use tunables::{DELUGE_PUSH, FIRE_PUSH, THUNDER_PUSH};

/// Original: bank 14, `$8000`.
pub(crate) fn pass(context: &mut Context<'_>) -> Result<(), Fault> {
    if context[PAUSED] == 0 && context[HOUR_GLASS] == NONE {
        context.ram.add(ANIMATION_CLOCK, 1);
    }
    let mut me = Actor::new(context);
    for slot in Slot::all() {
        // A turn can fill or empty any slot, so test each slot only when its turn comes.
        if me.is_active(ID.of(slot)) {
            me.slot = slot;
            me.report_turn(Some(slot));
            take_turn(&mut me)?;
        }
    }
    me.report_turn(None);
    Ok(())
}

fn take_turn(me: &mut Actor<'_>) -> Result<(), Fault> {
    if me[PAUSED] == 0 {
        if me[STUN] != 0 {
            reel(me);
        } else if me.is_active(PUSH.of(me.slot)) {
            be_pushed(me);
        } else {
            act(me)?;
        }
    }
    drawing::draw(me).map_err(|cause| me.fault(me.saved_script(), cause))
}

fn act(me: &mut Actor<'_>) -> Result<(), Fault> {
    follow_script(me)?;
    combat::meet_weapon(me);
    combat::meet_spell(me);
    touch::meet_shield(me);
    touch::meet_hero(me);
    Ok(())
}

/// Original: bank 14, `$A66B`.
#[inline(always)]
fn follow_script(me: &mut Actor<'_>) -> Result<(), Fault> {
    let frozen = me.is_active(HOUR_GLASS) && me.category() == Some(Category::Monster);
    if frozen { Ok(()) } else { interpreter::run(me) }
}

#[inline]
pub(crate) fn run_part(context: &mut Context<'_>, part: SpritePart) -> Result<(), Fault> {
    let Some(slot) = Slot::new(context[CURRENT_SLOT]) else { return Ok(()) };
    let me = &mut Actor::new(context);
    (me.slot, me.cursor) = (slot, me.ram.word(SCRIPT_CURSOR));
    match part {
        SpritePart::Pushed => be_pushed(me),
        SpritePart::Script => follow_script(me)?,
        SpritePart::Opcodes => interpreter::run_opcodes(me)?,
        SpritePart::Behaviour(id) => (BEHAVIOURS[usize::from(id)].run)(me),
        SpritePart::MeetWeapon => combat::meet_weapon(me),
        SpritePart::MeetSpell => combat::meet_spell(me),
        SpritePart::MeetShield => touch::meet_shield(me),
        SpritePart::MeetHero => touch::meet_hero(me),
        SpritePart::Draw => {
            drawing::draw(me).map_err(|cause| me.fault(me.saved_script(), cause))?
        }
    }
    let cursor = me.cursor;
    me.ram.set_word(SCRIPT_CURSOR, cursor);
    Ok(())
}

/// The knock-back of a weapon.
///
/// Original: bank 14, `$804E`.
fn reel(me: &mut Actor<'_>) {
    me[STUN] -= 1;
    if !matches!(me[ID], TAMAZUTSU | PAKUKAME | ZORUGERIRU) && !fight::is_steady(me) {
        // This speed is no tunable: its two bytes are also part of the random sequence.
        me.step(2 * PIXEL);
    }
}

/// The knock-back of a spell.
///
/// Original: bank 14, `$8151`.
fn be_pushed(me: &mut Actor<'_>) {
    let over = match me[PUSH] {
        kind @ (0 | 1) => {
            me.step(if kind == 0 { DELUGE_PUSH } else { THUNDER_PUSH });
            me.runs_out(PUSH_FRAMES)
        }
        2 => me.step(FIRE_PUSH).is_blocked(),
        _ => true,
    };
    if over {
        me[PUSH] = NONE;
    }
}
