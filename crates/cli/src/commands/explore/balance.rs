//! `faxsprite balance`.

use super::Format;
use crate::commands::play::game_args::Files;
use crate::commands::play::scene_args::{SceneArgs, save_scene};
use crate::hints::wording;
use crate::outputs::{Kind, Output, extension};
use anyhow::{Context, bail, ensure};
use faxsprite_explore::balance::{Balance, Report, Series, turn_by_turn};
use faxsprite_formats::{GameKind, Scene};
use faxsprite_play::{Game, HeroSetup};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  faxsprite balance scenes/boss.toml -o boss.html
  faxsprite balance --rom Faxanadu.nes --screen 1:21 --gear dagger --gear long-sword,studded-mail,small
  faxsprite balance --rom Seed.nes --screen 1:21 --gear long-sword --baseline Faxanadu.nes";

/// Tell how hard a fight is, by having a model of a player play it many times
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args(refuse_unused))]
pub struct BalanceCommand {
    /// A scene file (TOML). Its buttons are not used
    scene: Option<PathBuf>,

    /// A weapon, armour, shield and spell, as in long-sword,studded-mail; repeat it to compare sets
    #[arg(long, value_name = "NAMES", value_parser = gear)]
    gear: Vec<HeroSetup>,

    /// The monsters that have to die [default: all that are there at the start]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    kill: Vec<String>,

    /// How many fights each player has with each set of gear
    #[arg(long, value_name = "N", default_value_t = Balance::TRIES, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    tries: u32,

    /// After how many seconds of the game a fight is given up
    #[arg(long, value_name = "SECONDS", default_value_t = Balance::FRAMES / 60, value_parser = clap::value_parser!(u32).range(1..=600))]
    limit: u32,

    /// Another run of luck
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,

    /// Show the change from another scene (.toml), or from this ROM with no patches and scripts
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Write a page (.html), the figures (.json) or a typical fight (.toml); repeat it to write several
    #[arg(short, long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,

    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    #[command(flatten)]
    args: SceneArgs,
}

impl BalanceCommand {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let is_known =
            |path: &&PathBuf| matches!(&*extension(path), "html" | "htm" | "json" | "toml");
        if let Some(path) = self.outputs.iter().find(|path| !is_known(path)) {
            bail!(
                "cannot tell what to write to {}: end its name in .html, .json or .toml",
                path.display()
            );
        }
        let files = &mut Files::default();
        let Some((scene, start)) = self.args.open(self.scene.as_deref(), files)? else {
            return Ok(ExitCode::FAILURE);
        };
        let baseline = self.baseline.as_deref().map(|path| {
            let loaded = self.load_baseline(path, &scene, files);
            loaded.with_context(|| format!("cannot load the baseline {}", path.display()))
        });
        let baseline = baseline.transpose()?;
        files.check_outputs(&self.outputs)?;

        let (scene, game) = &turn_by_turn(scene, &start).map_err(|it| it.worded(wording))?;
        let series = self.play(game, scene, "fighting")?;
        let old = baseline.as_ref().map(|(scene, game)| self.play(game, scene, "baseline"));
        let old = old.transpose().context("cannot play the baseline")?;
        let title = format!(
            "{}, screen {}",
            self.args.game.shared_name_for(scene),
            game.screen_name(start.screen())
        );
        let baseline = baseline.as_ref().map(|(_, game)| game).zip(old.as_deref());
        let report = Report { title: &title, game, series: &series, baseline };
        self.outputs.iter().try_for_each(|path| write(path, &report, scene))?;
        match self.format {
            Format::Text => write!(io::stdout(), "{report}")?,
            Format::Json => writeln!(io::stdout(), "{:#}", report.json())?,
        }
        super::tell_written(&self.outputs)?;
        Ok(ExitCode::SUCCESS)
    }

    fn play(&self, game: &Game, scene: &Scene, label: &'static str) -> anyhow::Result<Vec<Series>> {
        let foes = self.kill.iter().map(|name| game.find_sprite(name));
        let balance = Balance {
            gear: self.gear.clone(),
            foes: foes.collect::<Result<_, _>>().context("--kill")?,
            tries: self.tries,
            frames: self.limit * 60,
            seed: self.seed.into(),
        };
        let bar = crate::progress::bar(balance.fights(), label);
        let series = balance.run(game, scene, &|| bar.inc(1));
        bar.finish_and_clear();
        Ok(series.map_err(|mistake| mistake.worded(wording))?)
    }

    fn load_baseline(
        &self,
        path: &Path,
        scene: &Scene,
        files: &mut Files,
    ) -> anyhow::Result<(Scene, Game)> {
        const SHOWN: &str = "it has the problems above";

        if extension(path) == "toml" {
            let (scene, start) = self.args.open(Some(path), files)?.context(SHOWN)?;
            return Ok(turn_by_turn(scene, &start)?);
        }
        ensure!(
            scene.game == GameKind::Rom,
            "a ROM is no baseline for the starter pack; give a scene"
        );
        let game = self.args.game.baseline(path, scene.engine).load(files)?;
        let mut plain = Scene::new(GameKind::Rom);
        (plain.engine, plain.recording) = (scene.engine, scene.recording.clone());
        let start = plain.recording.begin(&game.context(SHOWN)?)?;
        Ok(turn_by_turn(plain, &start)?)
    }
}

fn write(path: &Path, report: &Report<'_>, scene: &Scene) -> anyhow::Result<()> {
    let text = match &*extension(path) {
        "json" => format!("{:#}\n", report.json()),
        "toml" => {
            let (series, fight) = report.typical().context("no fight was played")?;
            let mut typical = scene.clone();
            typical.description =
                Some(format!("A typical fight of the {} player.", series.skill.name));
            (typical.recording, typical.expectations) = (fight.recording.clone(), Vec::new());
            return save_scene(&typical, path);
        }
        _ => report.html(),
    };
    let mut output = Output::create(path, Kind::Report)?;
    output.write_all(text.as_bytes())?;
    output.finish()
}

fn gear(names: &str) -> Result<HeroSetup, String> {
    HeroSetup::of_gear(names).map_err(|mistake| mistake.worded(wording).to_string())
}

/// Some flags of `run` would do nothing here.
fn refuse_unused(flag: clap::Arg) -> clap::Arg {
    let refusal = |_: &str| Err::<String, _>("the model player fights by himself, up to --limit");
    match flag.get_id().as_str() {
        "frames" | "buttons" | "expect" => flag.hide(true).value_parser(refusal),
        _ => flag,
    }
}
