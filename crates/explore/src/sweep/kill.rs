//! Searches for a way to kill a sprite, with every advantage that a player could have.

use super::entrances::Entrance;
use super::guards::with_only;
use crate::search::{Goal, Search, Target};
use faxsprite_engine::Slot;
use faxsprite_engine::gear::{BEST, FULL_BAR, MATTOCK, SPELL_NAMES};
use faxsprite_engine::ram::layout::*;
use faxsprite_formats::Scene;
use faxsprite_play::{HeroSetup, Session};
use std::collections::BTreeMap;
use std::time::Duration;

/// He starts near his target and has it to himself, so a narrow search will do.
const WIDTH: usize = 8;
/// The longest that an item can work, in the game's seconds.
pub const FULL_TIMER: u8 = 127;

/// What the searches for a kill came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kill {
    OnFoot,
    /// With the wing boots and the mattock.
    WithItems,
    /// With those, and this spell.
    WithSpell(u8),
    /// None was found on foot, and nothing else was tried.
    NotOnFoot,
    Failed,
}

impl Kill {
    /// Its stable name for programs.
    pub fn code(self) -> &'static str {
        match self {
            Kill::OnFoot => "on_foot",
            Kill::WithItems => "with_items",
            Kill::WithSpell(_) => "with_spell",
            Kill::NotOnFoot => "not_on_foot",
            Kill::Failed => "failed",
        }
    }

    pub(super) fn words(self) -> String {
        match self {
            Kill::OnFoot => "a search kills it".into(),
            Kill::WithItems => "a search kills it with the wing boots and the mattock".into(),
            Kill::WithSpell(spell) => {
                format!("a search kills it with {}", SPELL_NAMES[usize::from(spell)])
            }
            Kill::NotOnFoot => "a search on foot finds no kill".into(),
            Kill::Failed => "a search finds no kill with any spell, or with the wing boots".into(),
        }
    }
}

/// Tries it on foot, from where the hero of `near` is.
pub fn on_foot(near: &Session, slot: Slot, played: &mut u64) -> Kill {
    if is_found(near, slot, armed(), played) { Kill::OnFoot } else { Kill::NotOnFoot }
}

/// Tries it with items, also from each side on which he comes in, and then with each spell.
pub fn by_other_means(
    near: &Session,
    slot: Slot,
    entrances: &[Entrance],
    played: &mut u64,
) -> Kill {
    let flying = HeroSetup { wing_boots: Some(FULL_TIMER), item: Some(MATTOCK), ..armed() };
    let sides = BTreeMap::from_iter(entrances.iter().map(|it| (it.way, (it.x, it.y))));
    let entering = sides.into_values().map(|(x, y)| HeroSetup { x: Some(x), y: Some(y), ..flying });
    let with_items = [flying].into_iter().chain(entering).map(|hero| (Kill::WithItems, hero));
    let with_spells = (0..SPELL_NAMES.len() as u8).map(|spell| {
        (Kill::WithSpell(spell), HeroSetup { weapon: Some(NONE), spell: Some(spell), ..flying })
    });
    let found = with_items.chain(with_spells).find(|&(_, hero)| is_found(near, slot, hero, played));
    found.map_or(Kill::Failed, |(kill, _)| kill)
}

fn armed() -> HeroSetup {
    HeroSetup {
        weapon: Some(BEST),
        armour: Some(BEST),
        shield: Some(BEST),
        carries: Some(HAS_MAGICAL_ROD.1 | HAS_ELIXIR.1),
        ointment: Some(FULL_TIMER),
        glove: Some(FULL_TIMER),
        health: Some(FULL_BAR),
        magic: Some(FULL_BAR),
        ..HeroSetup::default()
    }
}

fn is_found(near: &Session, slot: Slot, hero: HeroSetup, played: &mut u64) -> bool {
    // A search takes any sprite of the kind, and the best gear makes a prize clear its screen.
    let mut start = with_only(near, &[slot]);
    start.set_hero(&hero);
    let goal = Goal::Kill(Target::here(start.ram()[ID.of(slot)]));
    // With no clock, the verdict is the same on every machine.
    let (keep, time) = (start.frame(), Duration::MAX);
    let search = Search { keep, time, width: WIDTH, prove: false, ..Search::new(goal) };
    search.run(&Scene::default(), &start, &|_| {}).is_ok_and(|outcome| {
        *played += outcome.frames_played;
        outcome.way.is_some()
    })
}
