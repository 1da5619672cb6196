//! What a search is for.

use super::{Error, route};
use crate::terrain::{Leaving, is_airborne};
use crate::{expectation, scene_name};
use faxsprite_engine::blocks::{BLOCK, place_at, property_at};
use faxsprite_engine::data::Category;
use faxsprite_engine::data::sprite_ids::{BOSS_DEATH, SPELL_DEATH, WEAPON_DEATH};
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::data::world::property::{
    AIR, DOOR, GATE, HIDDEN_GATE, LADDER_PASSAGE, PASSAGE,
};
use faxsprite_engine::gear::{Thing, key_name};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Event, GameData, Ram, Side, Slot, travel};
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
    /// Stand or hang on a ladder at one of these blocks: a bit for each column, in each row.
    Arrive {
        screen: ScreenId,
        blocks: [u16; 13],
    },
    /// Pick up an item, and first kill what guards it.
    Take(Target),
    /// Pick a thing up, or have a person give or sell it.
    Get {
        thing: Thing,
        from: Target,
    },
    /// Leave no monster on this screen, and nothing that one has dropped.
    Clear(ScreenId),
    Die,
    /// Meet the scene's first `happens` expectation.
    Until,
}

/// Any sprite of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub id: u8,
    /// With none, it is on the hero's screen, and he may not leave that.
    pub screen: Option<ScreenId>,
    /// Only the person who has this dialogue.
    pub value: Option<u8>,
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
        Target { id, screen: None, value: None }
    }

    fn describe(self, game: &Game) -> String {
        let place = self.screen.map(|screen| format!(" on {}", game.screen_name(screen)));
        game.sprite_name(self.id).into_owned() + &place.unwrap_or_default()
    }

    pub(super) fn is_in_sight(self, ram: &Ram) -> bool {
        self.screen.is_none_or(|screen| screen == ScreenId::of(ram))
    }

    pub(super) fn slots(self, ram: &Ram) -> impl Iterator<Item = Slot> {
        Slot::all().filter(move |&slot| self.is(ram[ID.of(slot)], ram[VALUE.of(slot)]))
    }

    fn is(self, id: u8, value: u8) -> bool {
        id == self.id && self.value.is_none_or(|own| own == value)
    }

    fn has_said(self, session: &Session, script: u8) -> bool {
        let (ram, data) = (session.ram(), session.game().data());
        let says_it = |slot| ram[VALUE.of(slot)] == script;
        match data.category(self.id) {
            Some(Category::Person) => self.slots(ram).any(says_it),
            // It vanishes as it speaks, and leaves its dialogue in the slot.
            Some(Category::Trigger) => self.is(self.id, script) && Slot::all().any(says_it),
            _ => false,
        }
    }

    /// Refuses one that is not on its screen, and says where the nearest is.
    fn check(self, session: &Session) -> Result<(), Error> {
        let (game, ram) = (session.game(), session.ram());
        let is_placed = |screen: ScreenId| {
            let screen = game.data().screen(screen.area, screen.number);
            screen.is_some_and(|it| {
                it.placements.iter().any(|placed| self.is(placed.id, placed.value))
            })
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
            Goal::Arrive { screen, .. } => {
                format!("get to a place on {}", game.screen_name(screen))
            }
            Goal::Take(target) => format!("take {}", target.describe(game)),
            Goal::Get { from, .. } if !talks(game.data(), from.id) => {
                format!("get {}", from.describe(game))
            }
            Goal::Get { thing, from } => {
                format!("get {} from {}", thing.name(), from.describe(game))
            }
            Goal::Clear(screen) => format!("clear {}", game.screen_name(screen)),
            Goal::Die => "die".into(),
            Goal::Until => "meet the condition".into(),
        }
    }

    pub(super) fn target(self) -> Option<Target> {
        match self {
            Goal::Kill(it) | Goal::Talk(it) | Goal::Take(it) | Goal::Get { from: it, .. } => {
                Some(it)
            }
            _ => None,
        }
    }

    /// Whether it is met by being somewhere.
    pub(super) fn is_place(self) -> bool {
        use Goal::*;
        matches!(self, Leave(_) | Door | Enter(_) | Reach { .. } | Arrive { .. })
    }

    /// Whether it may take a kill.
    pub(super) fn is_fight(self) -> bool {
        matches!(self, Goal::Kill(_) | Goal::Take(_) | Goal::Get { .. } | Goal::Clear(_))
    }

    /// The screen that it names.
    pub(super) fn screen(self) -> Option<ScreenId> {
        match self {
            Goal::Enter(screen) | Goal::Clear(screen) => Some(screen),
            Goal::Reach { screen, .. } | Goal::Arrive { screen, .. } => Some(screen),
            _ => self.target()?.screen,
        }
    }

    /// Refuses a goal that makes no sense from here. `has` says what he can have the use of.
    pub(super) fn check(self, session: &Session, has: &dyn Fn(Thing) -> bool) -> Result<(), Error> {
        let (game, ram) = (session.game(), session.ram());
        match self {
            Goal::Kill(target @ Target { id, screen, .. }) => {
                if !matches!(game.data().category(id), Some(Category::Monster | Category::Boss)) {
                    return Err(Error::NoMonster(game.sprite_name(id).into_owned()));
                }
                target.check(session)?;
                let weapon = if screen.is_some() { weapon_outdoors(ram) } else { ram[WEAPON] };
                // The menu's first list is of weapons, and its fourth of spells.
                let has_spare = Thing::all().any(|(it, _)| matches!(it.list(), 0 | 3) && has(it));
                let is_unarmed = weapon == NONE && ram[SELECTED_SPELL] == NONE && !has_spare;
                if is_unarmed { Err(Error::Unarmed) } else { Ok(()) }
            }
            Goal::Talk(target) if !talks(game.data(), target.id) => {
                Err(Error::NoPerson(game.sprite_name(target.id).into_owned()))
            }
            Goal::Get { from, .. }
                if talks(game.data(), from.id) && !game.engine().plays_whole_game() =>
            {
                Err(Error::NeedsConsole(game.sprite_name(from.id).into_owned()))
            }
            Goal::Talk(it) | Goal::Take(it) | Goal::Get { from: it, .. } => it.check(session),
            Goal::Leave(side) if ram[NEIGHBOURS.at(side as u8)] == NONE => {
                Err(Error::NoNeighbour(SIDE_NAMES[side as usize]))
            }
            Goal::Door => {
                let ways = [DOOR, PASSAGE, LADDER_PASSAGE, GATE, HIDDEN_GATE];
                if !(0..=u8::MAX).any(|place| ways.contains(&property_at(ram, place))) {
                    return Err(Error::NoDoor);
                }
                let locks = || travel::exits(game.data(), session.screen()).map(|exit| exit.lock);
                let is_shut = !locks().any(|lock| route::opens(lock, has));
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
    pub(super) fn progress(self, session: &Session, unhurt: bool, spared: &[u8]) -> Progress {
        let (ram, mut leaving, mut is_done) = (session.ram(), None, false);
        for &event in session.events() {
            match (event, self) {
                (Event::HeroHit { .. }, _) if unhurt => return Progress::Lost,
                (Event::SpriteDied { id, .. }, Goal::Kill(target)) => {
                    is_done |= id == target.id && target.is_in_sight(ram);
                }
                (
                    Event::Dialogue { script, lock: None },
                    Goal::Talk(it) | Goal::Get { from: it, .. },
                ) => {
                    is_done |= it.is_in_sight(ram) && it.has_said(session, script);
                }
                (Event::PickUp { id, .. }, Goal::Take(it) | Goal::Get { from: it, .. }) => {
                    is_done |= id == it.id && it.is_in_sight(ram);
                }
                (Event::HeroDied, Goal::Die) => is_done = true,
                _ => leaving = Leaving::of(event, session.has_doors()).or(leaving),
            }
        }
        if self == Goal::Clear(session.screen()) {
            let data = session.game().data();
            let is_prey = |id| is_hostile(data, id) && !spared.contains(&id);
            let is_left = |id| is_prey(id) || is_dying(data, id) || is_drop(data, id);
            is_done = !Slot::all().any(|slot| is_left(ram[ID.of(slot)]));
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
            (Goal::Arrive { screen, blocks }, None) if ScreenId::of(ram) == screen => {
                let [column, row] = [HERO_X, HERO_Y].map(|it| ram[it].saturating_add(8) / 16);
                let hovers = ram.is(HERO_FLYING) && Buttons(ram[HELD]).any(Buttons::A);
                // As a blow ends, he is in the air for a frame with nothing to say so.
                let under = |across| {
                    place_at(
                        ram[HERO_X].saturating_add(across),
                        ram[HERO_Y].saturating_add(2 * BLOCK),
                    )
                };
                let stands = ram[HERO_Y].is_multiple_of(BLOCK)
                    && [4, 11].into_iter().any(|it| property_at(ram, under(it)) != AIR);
                let is_held = stands || ram.is(HERO_AT_LADDER) && ram[HERO_X].is_multiple_of(BLOCK);
                let rests = is_held && !is_airborne(ram) && !hovers && !ram.is(HERO_KNOCKED_BACK);
                reached_if(
                    rests && blocks.get(usize::from(row)).is_some_and(|it| it >> column & 1 != 0),
                )
            }
            (Goal::Until, _) => Progress::Open,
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
            Goal::Talk(it) | Goal::Take(it) | Goal::Get { from: it, .. } => {
                let event = if talks(end.game().data(), it.id) { "dialogue" } else { "pick_up" };
                vec![format!("happens='{event}', {then}"), format!("finally={{{there}}}")]
            }
            Goal::Die => vec![format!("happens='hero_died', {then}")],
            Goal::Until => Vec::new(),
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
            Goal::Enter(_) | Goal::Arrive { .. } | Goal::Clear(_) => {
                vec![format!("finally={{{there}}}")]
            }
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

pub(super) fn talks(data: &GameData, id: u8) -> bool {
    matches!(data.category(id), Some(Category::Person | Category::Trigger))
}

pub(super) fn is_hostile(data: &GameData, id: u8) -> bool {
    id != NONE && matches!(data.category(id), Some(Category::Monster | Category::Boss))
}

pub(super) fn is_dying(_: &GameData, id: u8) -> bool {
    [WEAPON_DEATH, SPELL_DEATH, BOSS_DEATH].contains(&id)
}

pub(super) fn is_drop(data: &GameData, id: u8) -> bool {
    id != NONE && data.category(id) == Some(Category::Reward)
}
