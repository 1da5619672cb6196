//! `faxsprite search` on the console.

use super::search::{how_far, progress, refusal};
use crate::commands::play::game_args::{Files, GameArgs};
use crate::commands::play::movies::{is_movie, save_movie};
use crate::commands::play::scene_args::save_scene;
use anyhow::bail;
use faxsprite_explore::count;
use faxsprite_explore::search::Search;
use faxsprite_formats::Scene;
use faxsprite_play::{Inputs, Session};
use indicatif::ProgressBar;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

pub fn run(
    search: &Search,
    scene: &Scene,
    kept: &Session,
    spinner: &ProgressBar,
    (output, args, files): (Option<&Path>, &GameArgs, &mut Files),
) -> anyhow::Result<ExitCode> {
    let outcome =
        search.run_on_console(scene, kept, &|status| spinner.set_message(progress(status)));
    spinner.finish_and_clear();
    let outcome = outcome.map_err(|error| refusal(error, scene, search.keep))?;
    let goal = search.describe(scene, kept.game());
    let Some(way) = &outcome.way else {
        let budget = if outcome.ran_out_of_time { "--time" } else { "--width or --frames" };
        let note = how_far(&outcome.setback, kept.game());
        bail!("found no way to {goal}; there may be none, or it needs a larger {budget}{note}");
    };
    let written = match output {
        Some(path) if is_movie(path) => {
            let frames = save_movie(path, &way.scene, &way.end, args, files)?;
            format!("Wrote {}, with {}.\n", path.display(), count(frames, "frame"))
        }
        Some(path) => {
            save_scene(&way.scene, path)?;
            format!("Wrote {}.\n", path.display())
        }
        None => String::new(),
    };

    let (mut out, frames) = (anstream::stdout(), way.buttons.len() as u32);
    let buttons = with_repeats(&way.buttons.iter().copied().collect());
    let first = scene.recording.frames_before() + search.keep;
    let length = count(frames, "frame");
    writeln!(out, "Found a way to {goal} in {length}, after frame {first}:\n\n  {buttons}\n")?;
    writeln!(
        out,
        "Played on the console, where waits and lag take {} of them.",
        frames - way.turns
    )?;
    match outcome.given.map(|given| given - search.keep) {
        Some(given) if given > frames => {
            let saved = count(given - frames, "frame");
            writeln!(out, "That is {saved} faster than the given buttons, which take {given}.")?
        }
        Some(_) => writeln!(out, "These are the given buttons: no faster way was found.")?,
        None => {}
    }
    let later =
        scene.recording.held().frames().saturating_sub(outcome.given.unwrap_or(search.keep));
    if later > 0 {
        let later = count(later, "later frame");
        writeln!(out, "The result ends at the goal, and leaves out {later} of the given buttons.")?;
    }
    if outcome.ran_out_of_time {
        writeln!(out, "The time ran out, so a larger --time may find a shorter way.")?;
    }
    write!(out, "{written}")?;
    Ok(ExitCode::SUCCESS)
}

/// Buttons in their notation, with the taps of a dialogue as one step.
fn with_repeats(buttons: &Inputs) -> String {
    let text = buttons.to_string();
    let (steps, mut parts): (Vec<_>, _) = (text.split(", ").collect(), Vec::new());
    let mut rest = steps.as_slice();
    while let Some(&first) = rest.first() {
        let times = rest.chunks_exact(2).take_while(|&pair| pair == &rest[..2]).count();
        let is_tapped = times > 2;
        parts.push(if is_tapped {
            format!("({first}, {}) x{times}", rest[1])
        } else {
            first.into()
        });
        rest = &rest[if is_tapped { 2 * times } else { 1 }..];
    }
    parts.join(", ")
}
