//! What a search is for.

use super::Error;
use crate::{expectation, scene_name};
use faxsprite_engine::data::Category;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Event, Ram, Side};
use faxsprite_formats::Expectation;
use faxsprite_play::{Game, ScreenId, Session};

pub const SIDE_NAMES: [&str; 4] = ["left", "right", "top", "bottom"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Kill a sprite with this id, without leaving the screen.
    Kill(u8),
    /// Cross this edge of the screen, and no other first.
    Leave(Side),
    /// Bring the hero's top left corner to within so many pixels of a place in this area.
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
            Goal::Reach { screen, x, y, .. } => {
                format!("reach {x},{y} on {}", game.screen_name(screen))
            }
        }
    }

    /// Refuses a goal that makes no sense from here.
    pub(super) fn check(self, session: &Session) -> Result<(), Error> {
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
            Goal::Reach { screen, .. } if screen.area != ram[AREA] => Err(Error::OtherArea(screen)),
            _ if self.of_hero(ram, None) == Progress::Reached => Err(Error::AlreadyThere),
            _ => Ok(()),
        }
    }

    /// Judges the frame that has just run.
    pub(super) fn progress(self, session: &Session, unhurt: bool) -> Progress {
        let (mut edge, mut killed) = (None, false);
        for &event in session.events() {
            match event {
                Event::HeroHit { .. } if unhurt => return Progress::Lost,
                // The engine lets him stay, where the game would take him elsewhere.
                Event::Door { .. } | Event::Passage { .. } | Event::BuildingExit { .. } => {
                    return Progress::Lost;
                }
                Event::Edge { side, .. } => edge = Some(side),
                Event::SpriteDied { id, .. } => killed |= self == Goal::Kill(id),
                _ => {}
            }
        }
        if killed { Progress::Reached } else { self.of_hero(session.ram(), edge) }
    }

    /// Judges the hero's place, and the edge that he has just crossed.
    pub(super) fn of_hero(self, ram: &Ram, edge: Option<Side>) -> Progress {
        match (self, edge) {
            (Goal::Reach { screen, x, y, within }, _) => {
                let distance = ram[HERO_X].abs_diff(x).max(ram[HERO_Y].abs_diff(y));
                let is_there = ram[SCREEN] == screen.number && distance <= within;
                if is_there { Progress::Reached } else { Progress::Open }
            }
            (Goal::Leave(side), Some(crossed)) if side == crossed => Progress::Reached,
            (_, Some(_)) => Progress::Lost,
            (_, None) => Progress::Open,
        }
    }

    /// What a scene expects that reaches it on this frame.
    pub(super) fn expectations(self, start: &Session, frame: u32) -> Vec<Expectation> {
        let then = format!("from={frame}, by={frame}");
        let claims = match self {
            Goal::Kill(id) => {
                let name = scene_name(start.game(), id);
                let is_plain =
                    name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
                let name = if is_plain { name } else { id.to_string() };
                vec![format!("happens='sprite_died', sprite='{name}', {then}")]
            }
            Goal::Leave(side) => {
                let screen = start.ram()[NEIGHBOURS.at(side as u8)];
                vec![format!("happens='edge', {then}"), format!("finally={{screen={screen}}}")]
            }
            Goal::Reach { screen, x, y, within } => {
                let [x, y] =
                    [x, y].map(|at| [at.saturating_sub(within), at.saturating_add(within)]);
                vec![format!("finally={{screen={}, hero_x={x:?}, hero_y={y:?}}}", screen.number)]
            }
        };
        claims.iter().map(|claim| expectation(claim)).collect()
    }
}
