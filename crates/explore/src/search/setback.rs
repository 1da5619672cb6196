//! How far a search got that found no way, and what stopped it.

use super::Rules;
use super::goal::is_hostile;
use super::guide::Guide;
use faxsprite_engine::data::Category;
use faxsprite_engine::data::tables::FULL_HEALTHS;
use faxsprite_engine::gear::Thing;
use faxsprite_engine::ram::layout::{HEALTH, ID};
use faxsprite_engine::{Event, Slot};
use faxsprite_play::{Game, ScreenId, Session};
use std::fmt;

/// The state that came nearest to the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setback {
    pub screen: ScreenId,
    pub x: u8,
    pub y: u8,
    pub health: u8,
    pub frame: u32,
    /// The kind of the boss, or else of the monster, that was nearest to him.
    pub foe: Option<u8>,
    pub obstacle: Obstacle,
}

/// What kept the hero from going on. Sprites are given by their ids.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The map has no way, or only one that needs what he lacks.
    Terrain {
        needs: Option<Thing>,
    },
    Death {
        by: u8,
    },
    /// He was to stay unhurt.
    Hit {
        by: u8,
    },
    /// A monster that he has to kill.
    Survivor {
        id: u8,
        health: u8,
    },
    /// An expectation, as a sentence.
    Rule(String),
    /// The last frame to search.
    Frames,
    /// A talk that did not give it.
    Refusal(Thing),
    /// Every plan went wrong there.
    Console,
    Unknown,
}

impl Setback {
    pub(super) fn at(session: &Session) -> Setback {
        let (hero, screen, frame) = (session.hero(), session.screen(), session.frame());
        let data = session.game().data();
        let foes = session
            .sprites()
            .filter(|it| is_hostile(data, it.id) && data.tables.get(FULL_HEALTHS, it.id) > 0);
        let foe = foes.min_by_key(|it| {
            (it.category != Some(Category::Boss), it.x.abs_diff(hero.x).max(it.y.abs_diff(hero.y)))
        });
        Setback {
            foe: foe.map(|it| it.id),
            screen,
            x: hero.x,
            y: hero.y,
            health: hero.health,
            frame,
            obstacle: Obstacle::Unknown,
        }
    }

    /// As a sentence, with the game's own names.
    pub fn describe(&self, game: &Game) -> String {
        self.words(&game.screen_name(self.screen), &|id| game.sprite_name(id).into_owned())
    }

    fn words(&self, screen: &str, name: &dyn Fn(u8) -> String) -> String {
        let Setback { x, y, health, frame, .. } = self;
        let cause = match &self.obstacle {
            Obstacle::Terrain { needs: Some(it) } => format!("the way on needs {}", it.name()),
            Obstacle::Terrain { needs: None } => "no walk, climb, jump or flight leads on".into(),
            Obstacle::Death { by } => format!("{} kills him there", name(*by)),
            Obstacle::Hit { by } => format!("{} hits him there", name(*by)),
            Obstacle::Survivor { id, health } => format!("{} still has {health} health", name(*id)),
            Obstacle::Rule(claim) => format!("going on breaks the expectation `{claim}`"),
            Obstacle::Frames => "the frames ran out".into(),
            Obstacle::Refusal(it) => {
                format!("the talk does not get him {}; he may lack gold or room", it.name())
            }
            Obstacle::Console => "no plan from there holds on the console".into(),
            Obstacle::Unknown => "nothing that was tried got him further".into(),
        };
        format!(
            "the hero got as far as {x},{y} on {screen}, on frame {frame} and with {health} health; {cause}"
        )
    }
}

impl fmt::Display for Setback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words(&self.screen.to_string(), &|id| format!("sprite {id}")))
    }
}

impl Obstacle {
    /// What is left to do in a state.
    pub(super) fn of_state(guide: &Guide, session: &Session) -> Obstacle {
        let ram = session.ram();
        let foes = Slot::all().map(|slot| (ram[HEALTH.of(slot)], ram[ID.of(slot)]));
        let weakest = foes.filter(|&(_, id)| guide.is_in_the_way(ram, id)).min();
        weakest.map_or(Obstacle::Unknown, |(health, id)| Obstacle::Survivor { id, health })
    }

    /// Why the last frame has lost the goal.
    pub(super) fn of_loss(rules: &Rules, session: &Session) -> Option<Obstacle> {
        let hit = session.events().iter().find_map(|event| match *event {
            Event::HeroHit { id, .. } => Some(id),
            _ => None,
        });
        match (hit, rules.constraints.broken_by(session)) {
            (Some(by), _) if session.events().contains(&Event::HeroDied) => {
                Some(Obstacle::Death { by })
            }
            (Some(by), _) if rules.unhurt => Some(Obstacle::Hit { by }),
            (_, claim) => claim.map(|claim| Obstacle::Rule(claim.to_string())),
        }
    }
}
