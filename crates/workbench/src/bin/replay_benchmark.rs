//! Times the replay of ten minutes of play after an edit, and weighs an hour's history.
//!
//! It plays the starter pack, and also the ROM that `FAXANADU_ROM` names. Times are those of
//! the processor, so other programs add little to them.

use anyhow::{Context, Result, ensure};
use cpu_time::ThreadTime;
use faxsprite_engine::ram::layout::{HEALTH, HERO_HEALTH, HERO_X, HERO_Y};
use faxsprite_engine::{Buttons, Slot};
use faxsprite_play::{Change, ScreenId};
use faxsprite_workbench::model::{Budget, File, Workbench};
use std::time::Duration;

const MINUTE: u32 = 60 * 60;
const EDITS: usize = 41;
/// What one turn of a window at 60 Hz may take.
const TURN: Duration = Duration::from_millis(16);

fn main() -> Result<()> {
    measure("starter pack, glade", Workbench::starter())?;
    let Some(path) = std::env::var_os("FAXANADU_ROM") else { return Ok(()) };
    let rom = [File::read(&std::path::absolute(path)?.to_string_lossy())?];
    for screen in [ScreenId { area: 0, number: 8 }, ScreenId { area: 1, number: 2 }] {
        let mut bench = Workbench::starter();
        bench.open(&rom)?;
        bench.pick_screen(screen)?;
        measure(&format!("ROM, screen {screen}"), bench)?;
    }
    Ok(())
}

fn measure(title: &str, mut bench: Workbench) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let sprites = play_until(&mut bench, 10 * MINUTE, &mut random)?;
    let first = bench.player.start().sprites().next().context("the screen is empty")?.id;
    let line = bench.entrypoint(first).context("the sprite has no script")?.line;
    let original = bench.documents()[0].text().clone();
    bench.player.set_running(false);

    let mut times = Vec::new();
    for edit in 1..=EDITS {
        let (wait, mut lines) = (format!("Behavior_Wait {edit}"), Vec::from_iter(original.lines()));
        lines.insert(line - 1, &wait);
        let (text, start) = (lines.join("\n"), ThreadTime::now());
        bench.now += 10.0;
        bench.set_text(0, &text, "an edit")?;
        bench.player.work(&mut Budget::unlimited());
        times.push(start.elapsed());
        ensure!(
            **bench.documents()[0].text() == text && bench.player.earlier().is_some(),
            "edit {edit} did not run"
        );
        ensure!(bench.player.history().frames() == 10 * MINUTE, "edit {edit} ended the run early");
        // If the edit sends the hero off the screen, the view has gone back to show that.
        bench.player.seek(10 * MINUTE);
        bench.player.work(&mut Budget::unlimited());
    }
    times.sort();
    let median = times[EDITS / 2];
    println!("{title}: {sprites:.1} sprites a frame");
    println!(
        "  assemble and replay ten minutes: median {median:.1?} ({:.2} of {TURN:?}), best {:.1?}",
        median.div_duration_f64(TURN),
        times[0],
    );
    play_until(&mut bench, 60 * MINUTE, &mut random)?;
    println!(
        "  an hour, with {} events and the earlier build's history: {:.1} MB",
        bench.player.history().events.len(),
        bench.player.bytes_used() as f64 / 1e6,
    );
    Ok(())
}

/// Fights at random, and gives the mean number of sprites. Every second everyone is healed and the
/// hero is put back, so that the screen stays as busy as it began.
fn play_until(bench: &mut Workbench, end: u32, random: &mut fastrand::Rng) -> Result<f64> {
    const HOLD: u32 = 12;
    let (start, first) = (bench.player.start().ram().clone(), bench.player.frame());
    let (budget, mut sprites) = (&mut Budget::unlimited(), 0);
    bench.player.set_running(true);
    while bench.player.frame() < end {
        if bench.player.frame().is_multiple_of(60) {
            let hero = [HERO_HEALTH, HERO_X, HERO_Y].map(|byte| Change::Write(byte, start[byte]));
            let living =
                Slot::all().map(|slot| HEALTH.of(slot)).filter(|&health| start[health] > 0);
            let healed = living.map(|health| Change::Write(health, u8::MAX));
            bench.record("healing", hero.into_iter().chain(healed).collect())?;
        }
        let walk = [Buttons::NONE, Buttons::RIGHT][random.usize(..2)];
        let act = [Buttons::NONE, Buttons::A, Buttons::B][random.usize(..3)];
        bench.play(HOLD, walk | act, budget);
        bench.player.work(budget);
        bench.player.view().session.status()?;
        sprites += bench.player.view().session.sprites().count();
    }
    Ok(sprites as f64 * f64::from(HOLD) / f64::from(end - first))
}
