//! One leg of a run.

use super::director::{Director, Effort};
use super::goal::Goal;
use super::rules::{Means, Rules};
use super::values::Values;
use super::{CAUTION, Error, Search, Setback, Take, Wish};
use faxsprite_engine::gear::Thing;
use faxsprite_play::ScreenId;
use std::collections::BTreeSet;

/// How many states in a row may get a leg no further, for each point of effort.
const PATIENCE: usize = 20_000;

/// What a [`Take`] is to do next.
#[derive(Clone, Debug)]
pub struct Leg {
    pub goal: Goal,
    /// Plays on to the end of the dialogue that the goal opens, or of his death.
    pub wish: Option<Wish>,
    /// The frames that a point of health is worth. The last points are worth more.
    pub caution: u32,
    /// The frames that 16 gold are worth.
    pub greed: u32,
    /// Multiplies how long it tries where it is stuck.
    pub effort: u32,
    /// It gives up once it has simulated about so many frames.
    pub most_work: u64,
    /// With more than 0, a beam of this width looks for a better way.
    pub width: usize,
    /// What it may use up, if the hero carries it.
    pub spends: Vec<Thing>,
    /// Puts on the best gear that he carries, as soon as the menu allows.
    pub equips: bool,
    /// The only screens to map and to enter, besides the goal's.
    pub screens: Option<BTreeSet<ScreenId>>,
    /// The kinds of monster that [`Goal::Clear`] leaves alive.
    pub spares: Vec<u8>,
    /// The stone is known to give way, though he may lack what the retail game asks for.
    pub pushes: bool,
    /// Its map has jumps at full speed from a ladder, which are seldom found.
    pub stunts: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Refused(#[from] Error),
    #[error("{0}")]
    Stuck(Setback),
}

impl Leg {
    pub fn new(goal: Goal) -> Leg {
        Leg {
            goal,
            wish: None,
            caution: CAUTION,
            greed: 0,
            effort: 1,
            most_work: u64::MAX,
            width: 0,
            spends: Means::usual(),
            equips: true,
            screens: None,
            spares: Vec::new(),
            pushes: false,
            stunts: true,
        }
    }
}

impl Take {
    /// Plays on to a goal. With no wish, a [`Goal::Talk`] ends as the dialogue opens, and
    /// [`Goal::Die`] as he dies.
    pub fn go(&mut self, leg: &Leg) -> Result<(), Failure> {
        let mut rules = Rules::plain(leg.goal, self.session.game());
        let Leg { equips, spends, mut screens, spares, pushes, stunts, .. } = leg.clone();
        screens.iter_mut().for_each(|screens| _ = screens.insert(self.session.screen()));
        rules.means = Means { menus: true, equips, spends, screens, spares, pushes, stunts };
        rules.clings = super::rough::clings_to_ladders(self.session.game());
        let start = rules.resume(self.branch()).ok_or(Error::NotPlaying(self.session.frame()))?;
        let values = Values { caution: leg.caution, greed: leg.greed, keeps_health: true };
        let effort = Effort {
            width: leg.width,
            patience: PATIENCE * leg.effort as usize,
            is_thorough: leg.effort > 1,
            memory: Search::MEGABYTES << 20,
            work: leg.most_work,
        };
        let played = Director::with(&rules, &start.session, values, leg.wish, |director| {
            let played = director.play(&start, effort, &|_| {});
            self.work += director.work();
            played.map_err(|setback| director.explain(setback))
        })?;
        self.append(played.map_err(Failure::Stuck)?);
        Ok(())
    }
}
