//! Times an edit with the replay that follows it, after so many minutes of play.
//!
//! The arguments are the minutes, and then perhaps a ROM and a screen. Times are those of the
//! processor, so other programs add little to them.

use anyhow::{Context, Result, ensure};
use cpu_time::ThreadTime;
use faxsprite_engine::ram::layout::{HEALTH, HERO_HEALTH, HERO_X, HERO_Y};
use faxsprite_engine::{Buttons, Slot};
use faxsprite_formats::{GameKind, Scene};
use faxsprite_play::{Change, Edit, Recording};
use faxsprite_workbench::model::{Budget, File, Workbench};

const EDITS: usize = 41;

fn main() -> Result<()> {
    let (mut bench, arguments) = (Workbench::starter(), Vec::from_iter(std::env::args().skip(1)));
    let end = arguments.first().context("give the minutes")?.parse::<u32>()?.min(120) * 3600;
    if let [_, rom, screen] = &arguments[..] {
        bench.open(&[File::read(&std::path::absolute(rom)?.to_string_lossy())?])?;
        bench.pick_screen(bench.game().find_screen(screen)?)?;
    }
    bench.open(&[fight(&bench, end)])?;
    bench.player.pause_at(end);
    bench.player.work(&mut Budget::unlimited());
    let first = bench.player.start().sprites().next().context("the screen is empty")?.id;
    let line = bench.entrypoint(first).context("the sprite has no script")?.line;
    let (original, mut times) = (bench.documents()[0].text().clone(), Vec::new());
    for edit in 1..=EDITS {
        let (wait, mut lines) = (format!("Behavior_Wait {edit}"), Vec::from_iter(original.lines()));
        lines.insert(line - 1, &wait);
        let (text, start) = (lines.join("\n"), ThreadTime::now());
        bench.now += 10.0;
        bench.set_text(0, &text, "an edit")?;
        bench.player.work(&mut Budget::unlimited());
        times.push(start.elapsed());
        ensure!(!bench.has_errors() && bench.player.earlier().is_some(), "edit {edit} did not run");
        ensure!(bench.player.history().frames() == end, "edit {edit} ended the run early");
        // If the edit sends the hero off the screen, the view has gone back to show that.
        bench.player.seek(end);
        bench.player.work(&mut Budget::unlimited());
    }
    times.sort();
    println!("median {:.1?}, best {:.1?}", times[EDITS / 2], times[0]);
    Ok(())
}

/// A scene of random fighting. Every second everyone is healed and the hero is put back, so that the
/// screen stays as busy as it began.
fn fight(bench: &Workbench, end: u32) -> File {
    let (start, mut random) = (bench.player.start().ram(), fastrand::Rng::with_seed(1));
    let mut scene = Scene::new(bench.game().rom().map_or(GameKind::Starter, |_| GameKind::Rom));
    scene.recording = Recording { frames: Some(end), ..bench.player.recording().clone() };
    for frame in (0..end).step_by(12) {
        let walk = [Buttons::NONE, Buttons::RIGHT][random.usize(..2)];
        let act = [Buttons::NONE, Buttons::A, Buttons::B][random.usize(..3)];
        scene.recording.buttons.push(walk | act, 12);
        let hero = [HERO_HEALTH, HERO_X, HERO_Y].map(|byte| Change::Write(byte, start[byte]));
        let living = Slot::all().map(|slot| HEALTH.of(slot)).filter(|&health| start[health] > 0);
        let changes = hero.into_iter().chain(living.map(|it| Change::Write(it, u8::MAX)));
        scene
            .recording
            .edits
            .extend(changes.filter(|_| frame % 60 == 0).map(|it| Edit::new(frame, it)));
    }
    File { name: "fight.toml".into(), bytes: scene.to_string().into() }
}
