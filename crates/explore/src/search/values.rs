//! What health and gold are worth in time.

use super::Rules;
use super::acts::Act;
use super::goal::Goal;
use super::map::FRAME;
use super::momentum::{LONG_RUN, Momentum};
use faxsprite_engine::Buttons;
use faxsprite_engine::gear::FULL_BAR;
use faxsprite_play::{ScreenId, Session};

/// A sum of times, in the unit of estimates. Rewards can make it negative.
pub type Cost = i64;
pub const TURN: Cost = FRAME as Cost;

/// What a blow of his is worth. It is a little less than a swing takes: enough to see a fight through,
/// and too little to seek one.
pub const BLOW: Cost = 12 * TURN;
/// For how many turns after the goal he should be able to keep from harm.
const AFTERMATH: u8 = 32;

#[derive(Clone, Copy)]
pub struct Values {
    /// In frames for a point of health.
    pub caution: u32,
    /// In frames for 16 gold.
    pub greed: u32,
    /// Whether the game goes on after the goal, so that health counts at the end and just after it.
    pub keeps_health: bool,
}

impl Values {
    /// What it costs to have only so much health. Each point is dearer than the one before.
    pub fn worth(self, health: u32) -> Cost {
        let points =
            2 * Cost::from(FULL_BAR) - Cost::from(health) + 1600 / (Cost::from(health) + 8);
        points * Cost::from(self.caution) * TURN
    }

    /// That health, and the cost of a state in which he has it.
    pub fn of(self, goal: Goal, session: &Session, health: u32) -> (u32, Cost) {
        let loss = if goal == Goal::Die { 0 } else { self.worth(health) };
        (health, loss - Cost::from(session.hero().gold) * Cost::from(self.greed) * TURN / 16)
    }

    /// The same at the goal, with the most health that one of a few simple escapes leaves him.
    pub fn at_goal(self, rules: &Rules, session: &mut Session, played: &mut u64) -> (u32, Cost) {
        let own = rules.health(session.ram());
        if !self.keeps_health || !rules.goal.is_place() {
            return self.of(rules.goal, session, own);
        }
        let (arrival, mut most) = (session.snapshot(), None);
        let ways = [Buttons::NONE, Buttons::RIGHT, Buttons::LEFT];
        let taps = [Buttons::NONE, Buttons::A, Buttons::B].into_iter();
        let escapes = taps.flat_map(|tap| ways.map(|way| Act::tap(tap, way, AFTERMATH)));
        for escape in escapes.chain([Buttons::UP, Buttons::DOWN].map(|it| Act::hold(it, AFTERMATH)))
        {
            escape.inputs().for_each(|input| _ = rules.step(session, input));
            *played += u64::from(AFTERMATH);
            // To flee the screen would undo the arrival.
            if session.screen() == ScreenId::of(arrival.ram()) {
                most = most.max(Some(rules.health(session.ram())));
            }
            session.restore(&arrival);
            if most >= Some(own) {
                break;
            }
        }
        let (health, cost) = self.of(rules.goal, session, most.unwrap_or(own).min(own));
        let momentum = Momentum::of(session.game().data(), session.ram());
        (health, cost + Cost::from(momentum.loss(momentum.speed(session.ram()), LONG_RUN)))
    }
}
