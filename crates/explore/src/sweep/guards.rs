//! The monsters that have to be killed, and whether the hero's weapon gets to them.

use super::finding::Start;
use faxsprite_engine::data::Category;
use faxsprite_engine::gear::WEAPON_NAMES;
use faxsprite_engine::hitbox::{self, Rect};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Ram, Slot};
use faxsprite_play::{Facing, HeroSetup, Session};
use std::collections::BTreeSet;

/// The frames in which a sprite drops from its start to where it will stay.
const SETTLING: u32 = 60;
/// From how many places the hero tries to lure it.
const LURES: usize = 6;
/// The special events that last until a boss is dead: its music, and the game's ending.
const BOSS_EVENTS: [u8; 2] = [1, 2];
/// More frames than a swing takes.
const SWING: u32 = 30;

/// Whether a sprite of a loaded screen has to be killed: it keeps an item hidden for as long as it
/// lives, or it is the boss that the screen's special event waits for.
pub fn is_guard(loaded: &Session, slot: Slot) -> bool {
    let category = |slot| loaded.sprite(slot).and_then(|sprite| sprite.category);
    let is_hidden = |item: Slot, company: Option<Slot>| {
        let mut session = loaded.clone();
        let others = Slot::all().filter(|&other| other != item && Some(other) != company);
        others.for_each(|other| session.ram_mut()[ID.of(other)] = NONE);
        (0..2).try_for_each(|_| session.step_sprites(Buttons::NONE)).ok()?;
        Some(session.sprite(item)?.hidden)
    };
    let hides =
        |item| is_hidden(item, Some(slot)) == Some(true) && is_hidden(item, None) == Some(false);
    let mut items = Slot::all().filter(|&item| category(item) == Some(Category::Item));
    match category(slot) {
        Some(Category::Boss) if BOSS_EVENTS.contains(&loaded.ram()[SCREEN_EVENT]) => true,
        Some(Category::Boss | Category::Monster) => items.any(hides),
        _ => false,
    }
}

/// Whether a sprite stays where no swing meets it, wherever the hero stands, jumps or lures it to.
/// `played` counts the frames that this takes.
pub fn is_out_of_reach(
    loaded: &Session,
    slot: Slot,
    (places, start, frames): (&BTreeSet<(u8, u8)>, Start, u32),
    played: &mut u64,
) -> bool {
    let (data, blows) = (loaded.game().data(), blows(loaded));
    let mut tried = BTreeSet::new();
    let mut is_in_reach = |ram: &Ram| {
        let target = hitbox::target(ram, data, slot);
        let meets = |&(x, y): &(u8, u8)| {
            let at = |blow: &Rect| Rect {
                x: blow.x.wrapping_add(x),
                y: blow.y.wrapping_add(y),
                ..*blow
            };
            blows.iter().any(|blow| at(blow).meets(target))
        };
        !ram.is(HIDDEN.of(slot)) && tried.insert((target.x, target.y)) && places.iter().any(meets)
    };
    let (id, home) = (loaded.ram()[ID.of(slot)], hitbox::target(loaded.ram(), data, slot));
    let mut lures = Vec::from_iter(places);
    lures.sort_by_key(|(x, y)| u16::from(x.abs_diff(home.x)) + u16::from(y.abs_diff(home.y)));
    let stays_away = |&&(x, y): &&(u8, u8)| {
        let mut session = loaded.clone();
        session.set_hero(&HeroSetup { x: Some(x), y: Some(y), ..start.hero(true) });
        (1..=frames.max(2 * SETTLING)).all(|frame| {
            *played += 1;
            let is_there =
                session.step_sprites(Buttons::NONE).is_ok() && session.ram()[ID.of(slot)] == id;
            is_there && (frame < SETTLING || !is_in_reach(session.ram()))
        })
    };
    !blows.is_empty()
        && !lures.is_empty()
        && lures.iter().step_by(lures.len().div_ceil(LURES)).all(stays_away)
}

/// What each weapon hits on either side, from the hero's place.
fn blows(loaded: &Session) -> Vec<Rect> {
    let mut blows = Vec::new();
    for weapon in 0..WEAPON_NAMES.len() as u8 {
        for facing in [Facing::Left, Facing::Right] {
            let mut session = loaded.clone();
            faxsprite_engine::screen::clear_sprites(session.ram_mut());
            session.set_hero(&HeroSetup {
                weapon: Some(weapon),
                facing: Some(facing),
                ..HeroSetup::default()
            });
            let blow = (0..SWING).find_map(|_| {
                session.step(Buttons::B).ok()?;
                let (hero, blow) = (session.hero(), hitbox::weapon(session.ram())?);
                Some(Rect {
                    x: blow.x.wrapping_sub(hero.x),
                    y: blow.y.wrapping_sub(hero.y),
                    ..blow
                })
            });
            blows.extend(blow);
        }
    }
    blows
}
