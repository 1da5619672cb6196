//! Whether a sprite ever comes to where the hero's weapon gets to it.

use super::finding::Start;
use faxsprite_engine::gear::{FULL_BAR, WEAPON_NAMES};
use faxsprite_engine::hitbox::{self, Rect};
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Slot};
use faxsprite_play::{Facing, HeroSetup, Session};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// The frames in which a sprite drops from its start to where it will stay.
const SETTLING: u32 = 60;
/// From how many places the hero tries to lure it.
const LURES: usize = 6;
/// More frames than a swing takes.
const SWING: u32 = 30;
/// A sprite has shown all that it does once it has done nothing new for as long as it was doing new
/// things, and for this many frames more.
const QUIET: u32 = 4096;
/// About 18 minutes.
const LONGEST_WATCH: u32 = 1 << 16;

pub enum Reach {
    /// The first state in which a swing would meet it, with the hero where he has to be for that.
    Within(Box<Session>),
    /// It has shown all that it does. He is put as near to it as he gets.
    Beyond(Box<Session>),
    /// It left, the run stopped, or it was still doing new things.
    Unknown,
}

/// Watches a sprite with the hero at each of some of his `places`. `played` counts the frames.
pub fn of(
    loaded: &Session,
    slot: Slot,
    (places, start): (&BTreeSet<(u8, u8)>, Start),
    played: &mut u64,
) -> Reach {
    let (data, blows) = (loaded.game().data(), blows(loaded));
    let put = |session: &Session, &(x, y): &(u8, u8)| {
        let mut session = Box::new(session.clone());
        session.set_hero(&HeroSetup { x: Some(x), y: Some(y), ..start.hero(true) });
        session
    };
    let distance =
        |to: Rect, &(x, y): &(u8, u8)| u16::from(x.abs_diff(to.x)) + u16::from(y.abs_diff(to.y));
    let mut tried = FxHashSet::default();
    let mut place_to_strike = |session: &Session| {
        let target = hitbox::target(session.ram(), data, slot);
        let meets = |&&(x, y): &&(u8, u8)| {
            let at = |blow: &Rect| Rect {
                x: blow.x.wrapping_add(x),
                y: blow.y.wrapping_add(y),
                ..*blow
            };
            blows.iter().any(|blow| at(blow).meets(target))
        };
        let is_new = !session.ram().is(HIDDEN.of(slot)) && tried.insert((target.x, target.y));
        is_new.then(|| places.iter().filter(meets).min_by_key(|place| distance(target, place)))?
    };
    let (id, home) = (loaded.ram()[ID.of(slot)], hitbox::target(loaded.ram(), data, slot));
    let mut lures = Vec::from_iter(places);
    lures.sort_by_key(|place| distance(home, place));
    let Some(nearest) = lures.first().filter(|_| !blows.is_empty()) else { return Reach::Unknown };
    for lure in lures.iter().step_by(lures.len().div_ceil(LURES)) {
        let (mut session, mut habits, mut last_news) = (put(loaded, lure), Habits::of(slot), 0);
        while session.frame() < 2 * last_news + QUIET {
            *played += 1;
            // The ointment does not stop every attack.
            session.ram_mut()[HERO_HEALTH] = FULL_BAR;
            let is_there =
                session.step_sprites(Buttons::NONE).is_ok() && session.ram()[ID.of(slot)] == id;
            if !is_there || session.frame() > LONGEST_WATCH {
                return Reach::Unknown;
            }
            if habits.learn(&session) {
                last_news = session.frame();
            }
            if session.frame() >= SETTLING
                && let Some(place) = place_to_strike(&session)
            {
                return Reach::Within(put(&session, place));
            }
        }
    }
    Reach::Beyond(put(loaded, nearest))
}

/// The values that each of a sprite's bytes has had. While it waits or counts, one of them is new.
struct Habits(Vec<(Byte, [bool; 256])>);

impl Habits {
    fn of(slot: Slot) -> Habits {
        let columns = FIELDS.iter().filter(|field| field.per_slot).map(|field| field.address);
        let counters = (0..4).map(|counter| REPEAT_COUNTS.at(8 * counter).0);
        let own = |column| (Byte(column + u16::from(slot.number())), [false; 256]);
        Habits(columns.chain(counters).map(own).collect())
    }

    /// Says whether any value is new.
    fn learn(&mut self, session: &Session) -> bool {
        let mut is_new = false;
        for (byte, seen) in &mut self.0 {
            is_new |= !std::mem::replace(&mut seen[usize::from(session.ram()[*byte])], true);
        }
        is_new
    }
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
