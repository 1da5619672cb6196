//! What a search is for.

use super::Error;
use crate::terrain::Leaving;
use crate::{expectation, scene_name};
use faxsprite_engine::blocks::property_at;
use faxsprite_engine::data::Category;
use faxsprite_engine::data::world::property::{DOOR, GATE, HIDDEN_GATE, LADDER_PASSAGE, PASSAGE};
use faxsprite_engine::gear::key_name;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Event, Ram, Side, travel};
use faxsprite_formats::Expectation;
use faxsprite_play::{Game, ScreenId, Session, event_name};

pub const SIDE_NAMES: [&str; 4] = ["left", "right", "top", "bottom"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Kill a sprite with this id, without leaving the screen.
    Kill(u8),
    /// Cross this edge of the screen, and no other first.
    Leave(Side),
    /// Take any door, passage or way out of the screen, before crossing an edge.
    Door,
    /// Get to this screen by any way.
    Enter(ScreenId),
    /// Bring the hero's top left corner to within so many pixels of a place.
    Reach { screen: ScreenId, x: u8, y: u8, within: u8 },
}

/// Where a frame has left a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Reached,
    Open,
    Lost,
}

impl Goal {
    /// As an order: `kill slime`.
    pub fn describe(self, game: &Game) -> String {
        match self {
            Goal::Kill(id) => format!("kill {}", game.sprite_name(id)),
            Goal::Leave(side) => format!("leave by the {} edge", SIDE_NAMES[side as usize]),
            Goal::Door => "leave by a door".into(),
            Goal::Enter(screen) => format!("enter {}", game.screen_name(screen)),
            Goal::Reach { screen, x, y, .. } => {
                format!("reach {x},{y} on {}", game.screen_name(screen))
            }
        }
    }

    /// The screen that it names.
    pub(super) fn screen(self) -> Option<ScreenId> {
        match self {
            Goal::Enter(screen) | Goal::Reach { screen, .. } => Some(screen),
            Goal::Kill(_) | Goal::Leave(_) | Goal::Door => None,
        }
    }

    /// Refuses a goal that makes no sense from here. With `any_key`, he may yet be given one.
    pub(super) fn check(self, session: &Session, any_key: bool) -> Result<(), Error> {
        let (game, ram) = (session.game(), session.ram());
        match self {
            Goal::Kill(id) => {
                let name = game.sprite_name(id).into_owned();
                if !matches!(game.data().category(id), Some(Category::Monster | Category::Boss)) {
                    Err(Error::NoMonster(name))
                } else if !session.sprites().any(|sprite| sprite.id == id) {
                    Err(Error::Absent(name))
                } else if ram[WEAPON] == NONE && ram[SELECTED_SPELL] == NONE {
                    Err(Error::Unarmed)
                } else {
                    Ok(())
                }
            }
            Goal::Leave(side) if ram[NEIGHBOURS.at(side as u8)] == NONE => {
                Err(Error::NoNeighbour(SIDE_NAMES[side as usize]))
            }
            Goal::Door => {
                let ways = [DOOR, PASSAGE, LADDER_PASSAGE, GATE, HIDDEN_GATE];
                if !(0..=u8::MAX).any(|place| ways.contains(&property_at(ram, place))) {
                    return Err(Error::NoDoor);
                }
                let locks = || travel::exits(game.data(), session.screen()).map(|exit| exit.lock);
                let is_shut = !any_key && !locks().any(|lock| travel::can_open(ram, lock));
                locks()
                    .find_map(key_name)
                    .filter(|_| is_shut)
                    .map_or(Ok(()), |key| Err(Error::Locked(key)))
            }
            _ if self.of_hero(ram, None) == Progress::Reached => Err(Error::AlreadyThere),
            _ => Ok(()),
        }
    }

    /// Judges the frame that has just run.
    pub(super) fn progress(self, session: &Session, unhurt: bool) -> Progress {
        let (mut leaving, mut killed) = (None, false);
        for &event in session.events() {
            match event {
                Event::HeroHit { .. } if unhurt => return Progress::Lost,
                Event::SpriteDied { id, .. } => killed |= self == Goal::Kill(id),
                _ => leaving = Leaving::of(event, session.has_doors()).or(leaving),
            }
        }
        if killed { Progress::Reached } else { self.of_hero(session.ram(), leaving) }
    }

    /// Judges the hero's place, and how he has just left a screen.
    pub(super) fn of_hero(self, ram: &Ram, leaving: Option<Leaving>) -> Progress {
        let reached_if = |is_there| if is_there { Progress::Reached } else { Progress::Open };
        match (self, leaving) {
            (Goal::Door, Some(Leaving::Way { .. })) => Progress::Reached,
            // The engine lets him stay, where the game would take him elsewhere.
            (_, Some(Leaving::Way { is_taken: false, .. })) => Progress::Lost,
            (Goal::Enter(screen), _) => reached_if(ScreenId::of(ram) == screen),
            (Goal::Reach { screen, x, y, within }, _) => {
                let distance = ram[HERO_X].abs_diff(x).max(ram[HERO_Y].abs_diff(y));
                reached_if(ScreenId::of(ram) == screen && distance <= within)
            }
            (Goal::Leave(side), Some(Leaving::Edge(crossed))) if side == crossed => {
                Progress::Reached
            }
            (_, Some(_)) => Progress::Lost,
            (_, None) => Progress::Open,
        }
    }

    /// What a scene expects that has reached it with the last frame of `end`.
    pub(super) fn expectations(self, end: &Session) -> Vec<Expectation> {
        let (frame, ScreenId { area, number }) = (end.frame(), end.screen());
        let there = format!("area={area}, screen={number}");
        let then = format!("from={frame}, by={frame}");
        let claims = match self {
            Goal::Kill(id) => {
                let name = scene_name(end.game(), id);
                let is_plain =
                    name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
                let name = if is_plain { name } else { id.to_string() };
                vec![format!("happens='sprite_died', sprite='{name}', {then}")]
            }
            Goal::Leave(_) => {
                vec![format!("happens='edge', {then}"), format!("finally={{screen={number}}}")]
            }
            Goal::Door => {
                let ways = end.events().iter().filter(|event| event.is_way());
                ways.map(|&way| format!("happens='{}', {then}", event_name(way))).collect()
            }
            Goal::Enter(_) => vec![format!("finally={{{there}}}")],
            Goal::Reach { x, y, within, .. } => {
                let [x, y] =
                    [x, y].map(|at| [at.saturating_sub(within), at.saturating_add(within)]);
                vec![format!("finally={{{there}, hero_x={x:?}, hero_y={y:?}}}")]
            }
        };
        claims.iter().map(|claim| expectation(claim)).collect()
    }
}
