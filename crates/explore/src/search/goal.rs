//! What a search is for.

use super::{Error, route};
use crate::terrain::Leaving;
use crate::{expectation, scene_name};
use faxsprite_engine::blocks::property_at;
use faxsprite_engine::data::Category;
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::data::world::property::{DOOR, GATE, HIDDEN_GATE, LADDER_PASSAGE, PASSAGE};
use faxsprite_engine::gear::key_name;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Event, Ram, Side, Slot, travel};
use faxsprite_formats::Expectation;
use faxsprite_play::{Game, ScreenId, Session, event_name};

pub const SIDE_NAMES: [&str; 4] = ["left", "right", "top", "bottom"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Kill(Target),
    /// Open a person's dialogue.
    Talk(Target),
    /// Cross this edge of the screen, and no other first.
    Leave(Side),
    /// Take any door, passage or way out of the screen, before crossing an edge.
    Door,
    /// Get to this screen by any way.
    Enter(ScreenId),
    /// Bring the hero's top left corner to within so many pixels of a place.
    Reach {
        screen: ScreenId,
        x: u8,
        y: u8,
        within: u8,
    },
}

/// Any sprite of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub id: u8,
    /// With none, it is on the hero's screen, and he may not leave that.
    pub screen: Option<ScreenId>,
}

/// Where a frame has left a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Reached,
    Open,
    Lost,
}

impl Target {
    pub const fn here(id: u8) -> Target {
        Target { id, screen: None }
    }

    fn describe(self, game: &Game) -> String {
        let place = self.screen.map(|screen| format!(" on {}", game.screen_name(screen)));
        game.sprite_name(self.id).into_owned() + &place.unwrap_or_default()
    }

    pub(super) fn is_in_sight(self, ram: &Ram) -> bool {
        self.screen.is_none_or(|screen| screen == ScreenId::of(ram))
    }

    pub(super) fn slots(self, ram: &Ram) -> impl Iterator<Item = Slot> {
        Slot::all().filter(move |&slot| ram[ID.of(slot)] == self.id)
    }

    /// Refuses one that is not on its screen, and says where the nearest is.
    fn check(self, session: &Session) -> Result<(), Error> {
        let (game, ram) = (session.game(), session.ram());
        let is_placed = |screen: ScreenId| {
            let screen = game.data().screen(screen.area, screen.number);
            screen.is_some_and(|it| it.placements.iter().any(|placed| placed.id == self.id))
        };
        let is_here = self.is_in_sight(ram) && self.slots(ram).next().is_some();
        if is_here || self.screen.is_some_and(is_placed) {
            return Ok(());
        }
        Err(Error::Absent {
            name: game.sprite_name(self.id).into_owned(),
            screen: self.screen.unwrap_or(session.screen()),
            nearest: route::nearest(session, is_placed),
        })
    }
}

impl Goal {
    /// As an order: `kill slime`.
    pub fn describe(self, game: &Game) -> String {
        match self {
            Goal::Kill(target) => format!("kill {}", target.describe(game)),
            Goal::Talk(target) => format!("talk to {}", target.describe(game)),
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
            Goal::Kill(target) | Goal::Talk(target) => target.screen,
            Goal::Leave(_) | Goal::Door => None,
        }
    }

    /// Refuses a goal that makes no sense from here. With `any_key`, he may yet be given one.
    pub(super) fn check(self, session: &Session, any_key: bool) -> Result<(), Error> {
        let (game, ram) = (session.game(), session.ram());
        match self {
            Goal::Kill(target @ Target { id, screen }) => {
                if !matches!(game.data().category(id), Some(Category::Monster | Category::Boss)) {
                    return Err(Error::NoMonster(game.sprite_name(id).into_owned()));
                }
                target.check(session)?;
                let weapon = if screen.is_some() { weapon_outdoors(ram) } else { ram[WEAPON] };
                let is_unarmed = weapon == NONE && ram[SELECTED_SPELL] == NONE;
                if is_unarmed { Err(Error::Unarmed) } else { Ok(()) }
            }
            Goal::Talk(target) if game.data().category(target.id) != Some(Category::Person) => {
                Err(Error::NoPerson(game.sprite_name(target.id).into_owned()))
            }
            Goal::Talk(target) => target.check(session),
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
        let (ram, mut leaving, mut is_done) = (session.ram(), None, false);
        for &event in session.events() {
            match (event, self) {
                (Event::HeroHit { .. }, _) if unhurt => return Progress::Lost,
                (Event::SpriteDied { id, .. }, Goal::Kill(target)) => {
                    is_done |= id == target.id && target.is_in_sight(ram);
                }
                (Event::Dialogue { script, lock: None }, Goal::Talk(target)) => {
                    let says_it = |slot| ram[VALUE.of(slot)] == script;
                    is_done |= target.is_in_sight(ram) && target.slots(ram).any(says_it);
                }
                _ => leaving = Leaving::of(event, session.has_doors()).or(leaving),
            }
        }
        if is_done { Progress::Reached } else { self.of_hero(ram, leaving) }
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
            (_, Some(_)) if self.screen().is_none() => Progress::Lost,
            _ => Progress::Open,
        }
    }

    /// What a scene expects that has reached it from frame `earliest` to the last of `end`.
    pub(super) fn expectations(self, end: &Session, earliest: u32) -> Vec<Expectation> {
        let (frame, ScreenId { area, number }) = (end.frame(), end.screen());
        let there = format!("area={area}, screen={number}");
        let then = format!("from={earliest}, by={frame}");
        let claims = match self {
            Goal::Talk(_) => {
                vec![format!("happens='dialogue', {then}"), format!("finally={{{there}}}")]
            }
            Goal::Kill(Target { id, .. }) => {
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

/// In a building his weapon is put away, and he takes up the selected one as he leaves.
pub(super) fn weapon_outdoors(ram: &Ram) -> u8 {
    ram[if ram[AREA] == BUILDINGS { SELECTED_WEAPON } else { WEAPON }]
}
