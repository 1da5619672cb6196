//! A search whose answer holds on the console: one leg, played again with ever wider beams.

use super::director::{Director, Effort};
use super::goal::{Goal, Progress};
use super::values::Values;
use super::{
    CAUTION, Error, FIRST_PATIENCE, PATIENCE_A_STATE, Rules, Search, Setback, Status, Take, WIDE,
};
use faxsprite_engine::Buttons;
use faxsprite_formats::Scene;
use faxsprite_play::Session;

/// What a search on the console found out. Frames are video frames from the start of the scene.
pub struct ConsoleOutcome {
    pub way: Option<ConsoleWay>,
    /// The frame on which the scene's own buttons reach the goal, if they do. No way is longer.
    pub given: Option<u32>,
    /// With no way, how far it got, if it came to searching.
    pub setback: Option<Setback>,
    pub ran_out_of_time: bool,
}

/// Buttons that have reached the goal on the console.
pub struct ConsoleWay {
    pub scene: Scene,
    /// Those that follow the kept frames.
    pub buttons: Vec<Buttons>,
    /// On how many of them the main loop took a turn. The rest are waits and lag.
    pub turns: u32,
    pub end: Session,
}

impl Search {
    /// Searches from `kept`, which is `scene` on the console after the frames that are kept.
    pub fn run_on_console(
        &self,
        scene: &Scene,
        kept: &Session,
        report: &dyn Fn(Status),
    ) -> Result<ConsoleOutcome, Error> {
        let game = kept.game();
        let mut rules = Rules::new(self, scene, game);
        (rules.means.menus, rules.means.equips) = (true, self.goal.is_fight());
        rules.clings = super::rough::clings_to_ladders(game);
        let start = Take::new(kept.clone());
        let (found, setback) = self.find(&rules, start.clone(), report)?;
        let own = own_way(&rules, start, found.as_ref().map_or(0, Take::len) as u32);
        let given = own.as_ref().map(|take| take.session.frame());

        let mut way = scene.clone();
        let is_faster = |found: &Take| own.as_ref().is_none_or(|own| found.len() < own.len());
        let best = match found.filter(is_faster) {
            Some(take) => {
                way.recording = scene.recording.followed_by(self.keep, &take.buttons);
                Some(take)
            }
            None => own.inspect(|take| way.recording.frames = Some(take.session.frame())),
        };
        way.description = Some(self.describe(scene, game));
        if let Some(Take { buttons, session: end, .. }) = &best {
            let skipped = way.recording.frames_before() - scene.recording.frames_before();
            way.expectations = self.expectations_on_console(scene, (kept, buttons, end), skipped);
        }
        let way = best.map(|Take { session: end, buttons, turns, .. }| ConsoleWay {
            scene: way,
            buttons,
            turns,
            end,
        });
        Ok(ConsoleOutcome { way, given, setback, ran_out_of_time: rules.clock.was_up() })
    }

    fn find(
        &self,
        rules: &Rules,
        mut start: Take,
        report: &dyn Fn(Status),
    ) -> Result<(Option<Take>, Option<Setback>), Error> {
        start.session.leave_movie();
        // What the kept frames have begun is not the search's doing.
        let Some(start) = rules.resume(start) else {
            return if rules.clock.was_up() {
                Ok((None, None))
            } else {
                Err(Error::NotPlaying(self.keep))
            };
        };
        let (mut best, mut setback) = (None::<Take>, None);
        let values = Values { caution: CAUTION, greed: 0, keeps_health: false };
        Director::with(rules, &start.session, values, None, |director| {
            for width in [0].into_iter().chain(self.widths()) {
                let length = best.as_ref().map(|it| it.session.frame());
                let report = |status| report(Status { best: length, ..status });
                let patience = FIRST_PATIENCE.max(width.min(WIDE) * PATIENCE_A_STATE);
                let effort = Effort {
                    width,
                    patience,
                    is_thorough: true,
                    memory: self.memory,
                    work: u64::MAX,
                };
                match director.play(&start, effort, &report) {
                    Ok(take) => best = best.take().into_iter().chain([take]).min_by_key(Take::len),
                    Err(failure) => setback = Some(failure),
                }
                if rules.clock.is_up()
                    || best.is_none() && (width >= WIDE || director.is_hopeless())
                {
                    break;
                }
            }
            setback = setback.take().filter(|_| best.is_none()).map(|it| director.explain(it));
        })?;
        Ok((best, setback))
    }
}

/// The scene's own buttons from the kept frames on, if they reach the goal. They get at least as
/// many frames as the way that was `found`.
fn own_way(rules: &Rules, mut take: Take, found: u32) -> Option<Take> {
    let (own, first) = (rules.recording.held(), take.session.frame());
    let last = own.frames().min(first.saturating_add(found.max(4 * Search::FRAMES)));
    let before = take.session.ram().clone();
    for (held, _) in own.after(first).zip(first..last) {
        let is_in_turn = !take.buttons.is_empty() && !take.session.is_between_frames();
        if !rules.frame(&mut take, held, is_in_turn) {
            break;
        }
        let can_tell = take.session.is_between_frames() || rules.ends_mid_turn(&take.session);
        match (can_tell.then(|| rules.judge(&take.session)), rules.goal) {
            // Only the end of a talk shows what it has given.
            (Some(Progress::Reached), Goal::Get { thing, .. })
                if thing.count(take.session.ram()) <= thing.count(&before) => {}
            (Some(Progress::Reached), _) => return Some(take),
            (Some(Progress::Lost), _) => break,
            (Some(Progress::Open) | None, _) => {}
        }
    }
    None
}
