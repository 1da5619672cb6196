//! The monsters that have to be killed, and what waits for their death.

use super::start_up;
use crate::route::Generous;
use crate::route::survey::{ENDING_EVENT, Source, Survey};
use faxsprite_engine::data::Category;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Ram, Slot};
use faxsprite_play::{Game, ScreenId, Session};
use std::sync::OnceLock;

/// What the way to a game's ending depends on. It is worked out when it is first asked for.
pub struct Stakes<'a> {
    game: &'a Game,
    /// With the state in which the game starts.
    winnable: OnceLock<Option<(Survey, Ram)>>,
}

/// What a guard's death frees. One that is needed sorts last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prize {
    /// An item that is not needed, by its sprite.
    Item(u8),
    /// An item without which even `route`'s generous hero cannot win.
    Needed(&'static str),
    Ending,
}

impl Prize {
    pub fn is_needed(self) -> bool {
        !matches!(self, Prize::Item(_))
    }

    pub fn name(self, game: &Game) -> String {
        match self {
            Prize::Item(id) => game.sprite_name(id).into_owned(),
            Prize::Needed(name) => name.into(),
            Prize::Ending => "ending".into(),
        }
    }
}

/// What waits for the death of a sprite of a loaded screen.
pub fn prize(loaded: &Session, slot: Slot) -> Option<Prize> {
    let category = |slot| loaded.sprite(slot).and_then(|sprite| sprite.category);
    if !matches!(category(slot), Some(Category::Monster | Category::Boss)) {
        return None;
    }
    if loaded.ram()[SCREEN_EVENT] == ENDING_EVENT {
        return Some(Prize::Ending);
    }
    let settled = |company: &[Slot]| {
        let mut session = with_only(loaded, company);
        (0..2).try_for_each(|_| session.step_sprites(Buttons::NONE)).ok().map(|()| session)
    };
    let guarded = |item: Slot| {
        let (guarded, free) = (settled(&[item, slot])?, settled(&[item])?);
        let is_guarded = guarded.sprite(item)?.hidden && !free.sprite(item)?.hidden;
        is_guarded.then(|| Prize::Item(loaded.ram()[ID.of(item)]))
    };
    Slot::all().filter(|&item| category(item) == Some(Category::Item)).filter_map(guarded).max()
}

/// A copy of a session, with all other slots emptied.
pub fn with_only(session: &Session, slots: &[Slot]) -> Session {
    let mut session = session.clone();
    let others = Slot::all().filter(|other| !slots.contains(other));
    others.for_each(|other| session.ram_mut()[ID.of(other)] = NONE);
    session
}

impl<'a> Stakes<'a> {
    pub fn of(game: &'a Game) -> Stakes<'a> {
        Stakes { game, winnable: OnceLock::new() }
    }

    /// Makes a prize a needed one, if the game cannot be won while this guard lives.
    pub fn weigh(&self, prize: Option<Prize>, screen: ScreenId, guard: u8) -> Option<Prize> {
        if prize == Some(Prize::Ending) {
            return prize;
        }
        let data = self.game.data();
        let winnable = self.winnable.get_or_init(|| {
            let (survey, start) = (Survey::of(self.game), start_up(self.game).ok()?.ram().clone());
            Generous::explore(data, &survey, &start, |_| true).is_won().then_some((survey, start))
        });
        let Some((survey, start)) = winnable else { return prize };
        let is_guarded =
            |source: &Source| source.screen == screen && source.guards.contains(&guard);
        let gifts = survey.sources.iter().filter(|it| is_guarded(it)).filter_map(Source::gift);
        let gift = gifts.flat_map(|gift| &gift.items).next().map(|it| it.name());
        let is_needed =
            |_: &&str| !Generous::explore(data, survey, start, |it| !is_guarded(it)).is_won();
        gift.filter(is_needed).map(Prize::Needed).or(prize)
    }
}
