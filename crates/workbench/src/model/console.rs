//! Going on from a moment with another engine: to the console to play, and back to debug.
//!
//! A recording has one engine, so each change of engine starts a new one from that moment's RAM.

use super::dump::{self, Moment};
use super::set_up::recording_of;
use super::undo::Work;
use super::{Budget, Refusal, Workbench};
use anyhow::{Context, Result, ensure};
use faxsprite_explore::count;
use faxsprite_play::{EngineChoice, Recording, Session, Start, StartState};
use std::rc::Rc;
use std::time::Duration;

/// How far to play on for the main loop: through lag, a scroll, a door, or a dialogue that the
/// recording ends.
const FRAMES_TO_MAIN_LOOP: u32 = 180;
/// On a slow machine, the view of a game that runs may be a frame behind.
const TIME_TO_ARRIVE: Duration = Duration::from_millis(500);

impl Workbench {
    /// Says why, if nothing can be played on the console.
    pub fn check_console(&self) -> Result<()> {
        self.project.played_rom().map(drop).context(
            "This is the starter pack. The console needs the game's ROM: open that, and play it.",
        )
    }

    /// Goes on from the present moment on the console, running. From the console, it brings the
    /// moment back, paused.
    pub fn switch_engine(&mut self) -> Result<()> {
        self.check_console()?;
        let has_arrived = self.player.arrive(&mut Budget::of(TIME_TO_ARRIVE));
        let (to_console, player) = (!self.player.is_on_console(), &self.player);
        ensure!(has_arrived, Refusal::Replaying);
        ensure!(!player.is_over(), Refusal::RunIsOver);
        ensure!(
            to_console || !self.game().needs_console(),
            "this ROM's code is too unlike the USA game's, so only the console can run it"
        );
        let (mut work, selected) = (self.work(), player.selected_slot());
        let start = &work.recording.start;
        let keeps_set_up = self.last_frame_shown() == 0 && !start.sprites_only && self.has_set_up();
        if !keeps_set_up || player.played() > 0 {
            let first = || Rc::new(Work { frame: player.frame(), ..self.work() });
            work.project.original.get_or_insert_with(first);
        }
        let mut skipped = 0;
        if keeps_set_up {
            work.recording.cut(0);
        } else {
            let (moment, frame) = self.moment()?;
            (work.project.dump, skipped) = (Some(moment), frame - self.last_frame_shown());
            work.project.scene.expectations.clear();
            work.recording = recording_of(Start::default());
        }
        (work.frame, work.scene_end) = (0, None);
        work.project.set_engine(if to_console {
            EngineChoice::Console
        } else {
            self.game().turn_by_turn().map_or(EngineChoice::Auto, |game| game.chosen_engine())
        })?;
        let name = if to_console { "going to the console" } else { "leaving the console" };
        self.replace(name, work)?;
        self.notes.extend((skipped > 0).then(|| {
            format!(
                "Skipped {}, to where the hero can move: only the console has dialogues, menus, \
                 scrolls and slow frames. Undo goes back.",
                count(skipped, "frame")
            )
        }));
        self.player.selected = selected.and_then(|slot| self.player.run().key_at_start(slot));
        self.player.set_running(to_console);
        Ok(())
    }

    /// Starts a new recording with the console's title screen.
    pub fn switch_on(&mut self) -> Result<()> {
        self.check_console()?;
        self.start_anew("switching the console on", from_power_on())?;
        self.player.set_running(true);
        Ok(())
    }

    /// Whether the recording goes on from a moment of another.
    pub fn has_original(&self) -> bool {
        self.project.original.is_some()
    }

    /// Goes back to the recording or movie that the first moment was taken from. The scripts stay.
    pub fn return_to_original(&mut self) -> Result<()> {
        let mut project = self.project.clone();
        let none = "this recording goes on from no other: Undo brings back earlier ones";
        let first = Rc::unwrap_or_clone(project.original.take().context(none)?);
        project.set_engine(first.project.scene.engine)?;
        project.dump = first.project.dump;
        let open = |work| self.replace("going back to the first recording", work);
        let notes = Work { project, ..first }.open_or_restart(open)?;
        self.notes.extend(notes);
        // Its key was that of the moment.
        self.player.selected = None;
        self.player.set_running(false);
        Ok(())
    }

    /// The last whole frame, or the one that is stopped in if the user has changed something there.
    fn last_frame_shown(&self) -> u32 {
        let (player, next) = (&self.player, self.player.frame() + 1);
        let is_changed =
            player.recording().edits.showing_at(next).iter().any(|it| it.within.is_some());
        player.frame() + u32::from(player.is_mid_frame() && is_changed)
    }

    /// That frame, or on the console the next at which RAM is the whole state, with its number.
    pub(super) fn moment(&self) -> Result<(Moment, u32)> {
        let (mut session, first) = (self.player.view().session.clone(), self.last_frame_shown());
        let is_there = |it: &Session| it.frame() >= first && it.is_between_frames();
        if !is_there(&session) {
            let last = first + FRAMES_TO_MAIN_LOOP;
            _ = self.player.recording().play_to(&mut session, last, |it| !is_there(it));
        }
        session.status().context("the game stops before the hero can move: step back first")?;
        ensure!(
            session.is_between_frames(),
            "only the console has the title screen, dialogues, menus and the pause: \
             go on until the hero can move, and try again"
        );
        let mut ram = session.state().dump();
        faxsprite_engine::tiles::fit_dump(&mut ram, self.game().data());
        let scripts = Some(dump::scripts_in_force(&self.project, &self.build));
        Ok((Moment { name: None, ram: Box::new(ram), scripts }, session.frame()))
    }
}

pub(super) fn from_power_on() -> Recording {
    recording_of(Start { ram: Some(StartState::PowerOn), ..Start::default() })
}
