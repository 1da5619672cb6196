//! `faxsprite search`.

use super::on_console;
use crate::commands::play::game_args::Files;
use crate::commands::play::movies::{check_movie, is_movie};
use crate::commands::play::scene_args::{SceneArgs, save_scene};
use crate::outputs::{self, Kind};
use anyhow::{Context, anyhow, bail};
use faxsprite_explore::count;
use faxsprite_explore::search::{Error, Goal, Outcome, Search, Setback, Status};
use faxsprite_explore::typed::{Aim, condition, usually_kept, ways_off};
use faxsprite_formats::{Constraints, Expectation, Scene};
use faxsprite_play::{Game, Session};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

const EXAMPLES: &str = "\
The scene's `frames`, or --frames, is the last frame to search [default: 3600, or 600 for each screen
of a long route]. Its `never` and `always` expectations, or those of --expect, are constraints. If
its buttons reach the goal, they are the way to beat.

Examples:
  faxsprite search --starter --screen roost --weapon long-sword --kill owl-king --unhurt
  faxsprite search --rom Faxanadu.nes --screen 0:8 --weapon dagger --kill monodron -o kill.toml
  faxsprite search room.toml --leave right --time 10 -o fast.toml
  faxsprite search --rom Faxanadu.nes --screen 0:0 --enter 0:8
  faxsprite search fast.toml --keep 120 --reach 0:4@32,112
  faxsprite search --rom Faxanadu.nes --screen 0:8 --weapon dagger --until \"{gold=[1,99]}\"
  faxsprite search --rom Faxanadu.nes --movie in.fm2 --get key-j -o out.fm2";

/// Find the buttons that reach a goal in the fewest frames
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("goal").required(true))]
pub struct SearchCommand {
    /// The scene to start from [default: one made of the flags]
    #[arg(value_name = "SCENE")]
    path: Option<PathBuf>,

    /// Goal: kill a sprite, by name or number, on this screen or another
    #[arg(long, value_name = "NAME[@AREA:N]", group = "goal")]
    kill: Option<String>,

    /// Goal: start to talk to a person, on this screen or another
    #[arg(long, value_name = "NAME[@AREA:N]", group = "goal")]
    talk: Option<String>,

    /// Goal: leave the screen by an edge, or by any door or passage
    #[arg(long, value_name = "WAY", group = "goal", value_parser = ways_off(), ignore_case = true)]
    leave: Option<String>,

    /// Goal: get to a screen by any way, also through doors
    #[arg(long, value_name = "AREA:N", group = "goal")]
    enter: Option<String>,

    /// Goal: bring the hero's top left corner to a place, on this screen or another
    #[arg(long, value_name = "[AREA:N@]X,Y", group = "goal")]
    reach: Option<String>,

    /// Goal: pick up, buy or be given an item, gear or a spell: the nearest, or that of a screen
    #[arg(long, value_name = "ITEM[@AREA:N]", group = "goal")]
    get: Option<String>,

    /// Goal: an event, or a condition as in an expectation: "{hero_y=[0,64], screen=3}"
    #[arg(long, value_name = "CONDITION", group = "goal", value_parser = condition)]
    until: Option<Expectation>,

    /// How near to the place of --reach counts, in pixels
    #[arg(long, value_name = "N", default_value_t = 2, conflicts_with_all = ["kill", "talk", "leave", "enter", "get", "until"])]
    within: u8,

    /// Nothing may hit the hero on the way
    #[arg(long)]
    unhurt: bool,

    /// Keep the scene's buttons up to this frame, and search from there [default: 0, or all of a movie]
    #[arg(long, value_name = "FRAME", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    keep: Option<u32>,

    /// How many states to keep for each frame; more is slower, and finds and proves more
    #[arg(long, value_name = "N", default_value_t = Search::WIDTH as u32, value_parser = clap::value_parser!(u32).range(1..))]
    width: u32,

    /// Stop after this long, with the best way so far
    #[arg(long, value_name = "SECONDS", default_value_t = Search::SECONDS, value_parser = clap::value_parser!(u64).range(1..))]
    time: u64,

    /// The memory for states, which caps the width
    #[arg(long, value_name = "MB", default_value_t = Search::MEGABYTES as u32, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,

    /// Write the result as a scene, or as a whole movie (.fm2 or .bk2)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    scene: SceneArgs,
}

impl SearchCommand {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut files = Files::default();
        let Some((mut scene, start)) = self.scene.open(self.path.as_deref(), &mut files)? else {
            return Ok(ExitCode::FAILURE);
        };
        files.check_outputs(&self.output)?;
        // Check the output's name now, and not after a long search.
        match self.output.as_deref() {
            Some(path) if is_movie(path) => check_movie(path, &scene.recording, &start)?,
            Some(path) => outputs::check(path, Kind::Scene)?,
            None => {}
        }
        let keep = self.keep.unwrap_or_else(|| usually_kept(&scene));
        let spinner = crate::progress::spinner("getting ready");
        let kept = faxsprite_explore::search::played(&scene, &start, keep);
        let search = Search {
            goal: self.goal(kept.as_ref().unwrap_or(&start))?,
            unhurt: self.unhurt,
            keep,
            width: self.width as usize,
            time: Duration::from_secs(self.time),
            memory: (self.memory as usize).saturating_mul(1 << 20),
            prove: true,
        };
        if Constraints::of(&scene, start.game()).iter().count() < self.scene.expect.len() {
            let warning = "only `never` and `always` bind a search; other --expect are left out";
            spinner.suspend(|| writeln!(anstream::stderr(), "warning: {warning}"))?;
        }
        scene.expectations.splice(..0, self.until.clone());
        if start.game().engine().plays_whole_game() {
            let output = self.output.as_deref();
            let writing = (output, &self.scene.game, &mut files);
            return on_console::run(&search, &scene, &kept?, &spinner, writing);
        }
        if start.game().engine().cost() > 1 {
            let note =
                "the 6502 engine is slower than the native one, so the search may take all of its";
            let time = count(self.time, "second");
            spinner.suspend(|| writeln!(anstream::stderr(), "note: {note} {time}"))?;
        }

        let outcome = search.run(&scene, &start, &|status| spinner.set_message(progress(status)));
        spinner.finish_and_clear();
        let outcome = outcome.map_err(|error| refusal(error, &scene, keep))?;
        let goal = search.describe(&scene, start.game());
        let Some(way) = &outcome.way else {
            bail!(self.failure(&goal, &outcome) + &how_far(&outcome.setback, start.game()))
        };
        let checked = search.holds_on_6502(way, &start);
        if let Some(path) = &self.output {
            save_scene(way, path)?;
        }

        let (mut out, frames) = (anstream::stdout(), way.recording.length());
        writeln!(
            out,
            "Found a way to {goal} in {}:\n\n  {}\n",
            count(frames, "frame"),
            way.recording.buttons
        )?;
        match outcome.given {
            Some(given) if given > frames => writeln!(
                out,
                "That is {} faster than the scene's own buttons, which take {given}.",
                count(given - frames, "frame")
            )?,
            Some(_) => {
                writeln!(out, "These are the scene's own buttons: no faster way was found.")?
            }
            None if scene.recording.buttons.frames() > keep => {
                writeln!(out, "The scene's own buttons do not get there, or break a constraint.")?
            }
            None => {}
        }
        writeln!(out, "{}", proof(&outcome))?;
        if outcome.ran_out_of_time {
            writeln!(out, "The time ran out, so a larger --time may find a shorter way.")?;
        }
        match checked {
            Some(true) => writeln!(out, "Checked on the 6502 engine: the ROM's own code agrees.")?,
            Some(false) => bail!(
                "on the 6502 engine these buttons do not {goal} on frame {frames}; search with --engine 6502"
            ),
            None => {}
        }
        Ok(ExitCode::SUCCESS)
    }

    fn goal(&self, kept: &Session) -> anyhow::Result<Goal> {
        let aims = [
            ("--kill", Aim::Kill, &self.kill),
            ("--talk", Aim::Talk, &self.talk),
            ("--get", Aim::Get, &self.get),
            ("--leave", Aim::Leave, &self.leave),
            ("--enter", Aim::Enter, &self.enter),
            ("--reach", Aim::Reach { within: self.within }, &self.reach),
        ];
        let goal = aims.into_iter().find_map(|(flag, aim, typed)| {
            typed.as_ref().map(|typed| aim.goal(typed, kept).context(flag))
        });
        goal.unwrap_or(Ok(Goal::Until))
    }

    fn failure(&self, goal: &str, outcome: &Outcome) -> String {
        let limit = outcome.limit;
        match outcome.ruled_out {
            u32::MAX => format!("there is no way to {goal}: all buttons were tried"),
            frame if frame >= limit => {
                format!("there is no way to {goal} by frame {limit}: all buttons were tried")
            }
            _ if outcome.ran_out_of_time => {
                format!(
                    "found no way to {goal} in {}; there may be none, or it needs a larger --time",
                    count(self.time, "second")
                )
            }
            _ => format!(
                "found no way to {goal} by frame {limit}; there may be none, or it needs a larger --width, --memory or --frames"
            ),
        }
    }
}

/// The error for a search that cannot start, with a note if the kept frames may be the cause.
pub fn refusal(error: Error, scene: &Scene, keep: u32) -> anyhow::Error {
    if matches!(error, Error::Locked(_)) && !scene.recording.start.is_from_power_on() {
        return anyhow!("{error}; give a key with --item, and a ring with --carries");
    } else if let Error::Locked(key) = error {
        return anyhow!("{error}, which the hero does not carry; first search with --get {key}");
    } else if keep == 0 || !matches!(error, Error::AlreadyThere | Error::Absent { .. }) {
        return error.into();
    }
    let kept = match scene.recording.frames_before() {
        0 => count(keep, "frame"),
        before => format!("{} from the movie's frame {before} on", count(keep, "frame")),
    };
    anyhow!(
        "{error}\nnote: the search starts after the given buttons' first {kept}; --keep sets how many"
    )
}

/// A note on a search that has failed.
pub fn how_far(setback: &Option<Setback>, game: &Game) -> String {
    setback.as_ref().map_or(String::new(), |it| format!("\nnote: {}", it.describe(game)))
}

fn proof(outcome: &Outcome) -> String {
    match (outcome.unprovable, outcome.ruled_out) {
        _ if outcome.is_proven() => {
            "Proven shortest: all buttons were tried on every earlier frame.".into()
        }
        (Some(cause), _) => format!("Not proven shortest: {cause}."),
        (None, 0) => "Not proven shortest.".into(),
        (None, frame) => {
            format!("Not proven shortest: all buttons were tried only up to frame {frame}.")
        }
    }
}

pub fn progress(Status { is_proof, frame, screen, states, best }: Status) -> String {
    let best = best.map_or("no way yet".into(), |best| format!("best {}", count(best, "frame")));
    let doing = if is_proof { "proving" } else { "searching" };
    format!("{doing} frame {frame} on screen {screen} with {}; {best}", count(states, "state"))
}
