//! How hard the fight at hand is, worked out in slices of time.

use super::dump::Moment;
use super::set_up::recording_of;
use super::undo::Work;
use super::{Budget, Refusal, Workbench, wording};
use anyhow::{Context, Result, ensure};
use faxsprite_explore::balance::{Balance, Fight, Fights};
use faxsprite_play::{Edit, Game, Recording, Start, StartState};

/// The fights of one build and one start.
pub struct BalanceRun {
    pub fights: Fights,
    pub game: Game,
    /// The moment that they start from, if not from the set-up.
    moment: Option<Moment>,
    /// The start and the changes before the first frame: as measured, and of each fight watched.
    set_ups: Vec<(Start, Vec<Edit>)>,
    pub title: String,
}

impl BalanceRun {
    /// Says whether all are fought.
    pub fn work(&mut self, budget: &mut Budget) -> Result<bool> {
        while self.fights.progress() < 1.0 && budget.allows_slow_work() {
            self.fights.step().map_err(|mistake| mistake.worded(wording))?;
        }
        Ok(self.fights.progress() >= 1.0)
    }

    /// Whether the build and the set-up are as when it began.
    pub fn is_of(&self, bench: &Workbench) -> bool {
        let [then, now] = [&self.game, bench.game()].map(|it| (it.rom(), it.data()));
        self.set_ups.contains(&bench.subject()) && then == now
    }
}

impl Workbench {
    fn subject(&self) -> (Start, Vec<Edit>) {
        let Recording { start, edits, .. } = self.player.recording();
        (start.clone(), edits.showing_at(0).into())
    }

    /// Begins the fights: from the set-up, or on another screen from the present moment.
    pub fn balance(&self) -> Result<BalanceRun> {
        ensure!(self.player.progress().is_none(), Refusal::Replaying);
        let game = self.game().turn_by_turn().context("only the console can run this ROM")?;
        let (mut recording, mut moment, mut from) = (self.player.recording().clone(), None, 0);
        recording.cut(0);
        recording.start.sprites.retain(|it| game.find_sprite(&it.name).is_ok());
        if !self.is_on_first_screen() {
            let (dump, frame) = self.moment()?;
            let ram = Some(StartState::Ram(dump.ram.clone()));
            recording = recording_of(Start { ram, ..Start::default() });
            (moment, from) = (Some(dump), frame);
        }
        let fights =
            Balance::default().begin(&game, &recording).map_err(|it| it.worded(wording))?;
        let screen = game.screen_name(self.player.view().session.screen());
        let title = format!("Screen {screen}, from frame {from}");
        Ok(BalanceRun { fights, game, moment, set_ups: vec![self.subject()], title })
    }

    /// Plays one of its fights in place of the take.
    pub fn watch(&mut self, run: &mut BalanceRun, fight: &Fight) -> Result<()> {
        ensure!(run.is_of(self), "the work has changed since these fights: play them again");
        let mut project = self.project.clone();
        if run.moment.is_some() {
            project.clear_scene();
            project.dump.clone_from(&run.moment);
        }
        project.set_engine(run.game.chosen_engine())?;
        self.start_over("watching a fight", Work::of_scene(project, fight.recording.clone()))?;
        self.player.set_running(true);
        run.set_ups.push(self.subject());
        Ok(())
    }
}
