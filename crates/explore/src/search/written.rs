//! The scene that a way is written as, which expects its goal and its constraints.

use super::{Goal, Search};
use crate::{count, expectation};
use faxsprite_engine::Buttons;
use faxsprite_formats::{Checker, Condition, Constraints, Expectation, Scene};
use faxsprite_play::Session;

impl Search {
    /// For a native way. `start` is frame 0, and `buttons` follow the kept frames.
    pub(super) fn scene_of(&self, scene: &Scene, start: &Session, buttons: &[Buttons]) -> Scene {
        let mut way = scene.clone();
        let kept = (1..=self.keep).map(|frame| scene.recording.held().at(frame));
        let buttons = Vec::from_iter(kept.chain(buttons.iter().copied()));
        way.recording.buttons = buttons.iter().copied().collect();
        way.recording.frames = None;
        let length = count(way.recording.length(), "frame");
        way.description = Some(format!("{} in {length}", self.describe(scene, start.game())));
        let mut end = start.clone();
        let met = met_constraints(scene, &mut end, &buttons);
        way.expectations = self.expectations(scene, &end, end.frame(), met);
        way
    }

    /// For a way on the console from `kept` to `end`, in a scene that starts `skipped` frames later
    /// than `scene`.
    pub(super) fn expectations_on_console(
        &self,
        scene: &Scene,
        (kept, buttons, end): (&Session, &[Buttons], &Session),
        skipped: u32,
    ) -> Vec<Expectation> {
        // Playing it again is slow, and needed only for constraints.
        let met = match Constraints::of(scene, kept.game()).iter().next() {
            Some(_) => met_constraints(scene, &mut kept.clone(), buttons),
            None => Vec::new(),
        };
        // The goal's event comes before the scrolling or the lag of its turn.
        let first = self.keep + 1;
        let all = self.expectations(scene, end, first, met);
        all.into_iter().filter_map(|it| it.only_from(first, skipped)).collect()
    }

    /// The goal's event is expected from frame `earliest` on.
    fn expectations(
        &self,
        scene: &Scene,
        end: &Session,
        earliest: u32,
        met: Vec<Expectation>,
    ) -> Vec<Expectation> {
        let mut expectations = [self.goal.expectations(end, earliest), met].concat();
        let until = Condition::of(scene, end.game()).filter(|_| self.goal == Goal::Until);
        expectations.extend(until.map(|it| it.expectation().clone()));
        let unhurt = expectation(&format!("never='hero_hit', from={}", self.keep + 1));
        if self.unhurt && !expectations.contains(&unhurt) {
            expectations.push(unhurt);
        }
        expectations
    }
}

/// Plays `buttons`, and gives the scene's constraints that pass as a test of them. One on later
/// frames, or on a sprite that the hero never meets, does not.
fn met_constraints(scene: &Scene, session: &mut Session, buttons: &[Buttons]) -> Vec<Expectation> {
    let mut lasting = scene.clone();
    lasting.expectations = Constraints::of(scene, session.game()).iter().cloned().collect();
    let mut checker = Checker::new(&lasting, session);
    for &held in buttons {
        _ = scene.recording.advance_holding(session, held, None);
        checker.observe(session);
    }
    let verdicts = lasting.expectations.iter().zip(checker.verdicts(session));
    verdicts.filter(|(_, verdict)| verdict.failure.is_none()).map(|(it, _)| it.clone()).collect()
}
