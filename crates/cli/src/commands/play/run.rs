use super::game_args::{Files, show};
use super::movies::{check_movie, save_movie};
use super::pictures::{LookArgs, Overlay};
use super::scene_args::{SceneArgs, save_scene};
use crate::hints::wording;
use crate::outputs::{Kind, Output};
use crate::progress;
use anyhow::{Context, ensure};
use faxsprite_formats::{Checker, GameKind, Scene, TraceFormat, TraceWriter};
use faxsprite_picture::{Gif, PathOverlay, Paths};
use faxsprite_play::lag::Meter;
use faxsprite_play::{Session, Summary};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  faxsprite run
  faxsprite run --rom Faxanadu.nes --screen 0:8 --frames 600
  faxsprite run scenes/showcase.toml --gif demo.gif
  faxsprite run --starter --screen arena --spawn slime@200,160 --png path.png --overlay paths
  faxsprite run --rom Faxanadu.nes --screen eolis:8 --weapon dagger --buttons \"left 40, (b 2, wait 20) x9\"
  faxsprite run --scripts mine.basm --partial --trace mine.jsonl
  faxsprite run --rom Faxanadu.nes --movie run.fm2 --frames 5000 --png there.png";

const NEXT_STEPS: &str = "\
To see it:              faxsprite run --gif glade.gif
To join in:             faxsprite run --weapon long-sword --buttons \"right 20, (right+a 20, right 10) x2, (b 2, wait 20) x20\"
To run the real game:   faxsprite run --rom Faxanadu.nes --screen 0:8";

/// Run a screen or a scene, and tell what happened
///
/// A flag overrides what the scene says. With no ROM, it runs on the starter pack. The exit status
/// is 1 after a fault; the trace and the pictures then end on that frame.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Run {
    /// A scene file (TOML)
    scene: Option<PathBuf>,

    #[command(flatten)]
    outputs: Outputs,

    #[command(flatten)]
    args: SceneArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
struct Outputs {
    /// Write every frame as JSON Lines (.jsonl) or CSV (.csv)
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,

    /// Tell which frames the console would miss, and which sprites take its time
    #[arg(long)]
    lag: bool,

    /// Write the 2,048 bytes of RAM at the end
    #[arg(long, value_name = "FILE")]
    dump_ram: Option<PathBuf>,

    /// Write the scene, with the flags in it
    #[arg(long, value_name = "FILE")]
    save_scene: Option<PathBuf>,

    /// Write a run on the console, from power-on, as a movie (.fm2 or .bk2)
    #[arg(long, value_name = "FILE")]
    save_movie: Option<PathBuf>,

    /// Draw the run as an animation
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,

    /// Draw the last frame
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,

    #[command(flatten)]
    look: LookArgs,
}

/// The open outputs of a run. All are opened first, so that a bad name fails before the run.
struct Recorder<'a> {
    look: &'a LookArgs,
    trace: Option<TraceWriter<Output>>,
    /// The GIF's file, until the first frame starts the encoder.
    gif_file: Option<Output>,
    gif: Option<Gif<Output>>,
    png: Option<Output>,
    dump: Option<Output>,
    paths: Option<Paths>,
}

impl Run {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let files = &mut Files::default();
        let Some((scene, mut session)) = self.args.open(self.scene.as_deref(), files)? else {
            return Ok(ExitCode::FAILURE);
        };
        files.check_outputs(self.outputs.paths())?;
        if let Some(path) = &self.outputs.save_movie {
            check_movie(path, &scene.recording, &session)?;
        }
        let mut meter = self.outputs.lag.then(|| lag_meter(&scene, &session)).transpose()?;
        let mut recorder = Recorder::new(&self.outputs, &session)?;
        if let Some(path) = &self.outputs.save_scene {
            save_scene(&scene, path)?;
        }

        let (mut summary, mut checker) = (Summary::new(&session), Checker::new(&scene, &session));
        let bar = progress::bar(scene.recording.length().into(), "running");
        while session.frame() < scene.recording.length() && session.status().is_ok() {
            _ = scene.recording.advance(&mut session);
            summary.observe(&session);
            checker.observe(&session);
            meter.iter_mut().for_each(|meter| meter.observe(&session));
            recorder.record(&session)?;
            progress::show_frame(&bar, session.frame());
        }
        bar.finish_and_clear();
        recorder.finish(&session)?;
        if let Some(path) = &self.outputs.save_movie {
            save_movie(path, &scene, &session, &self.args.game, files)?;
        }

        let told = self.tell(&scene, &session, &summary, &checker, meter.as_ref());
        // Report a fault and its exit status even if standard output was closed.
        if let Some(fault) = session.fault_report() {
            show(&fault)?;
            return Ok(ExitCode::FAILURE);
        }
        told?;
        Ok(ExitCode::SUCCESS)
    }

    fn tell(
        &self,
        scene: &Scene,
        session: &Session,
        summary: &Summary,
        checker: &Checker,
        meter: Option<&Meter>,
    ) -> io::Result<()> {
        let out = &mut anstream::stdout();
        let (game, engine) = (self.args.game.name_for(scene), session.game().engine().name());
        let part = if scene.recording.start.sprites_only { "the sprites of " } else { "" };
        writeln!(out, "Running {part}{game} on the {engine} engine.")?;
        write!(out, "{}", summary.tell(session))?;
        if let Some(meter) = meter {
            write!(out, "\n{}", meter.lag.tell(session.game()))?;
        }
        let verdicts = checker.verdicts(session);
        if !verdicts.is_empty() {
            writeln!(out, "\nExpectations:")?;
        }
        for verdict in verdicts {
            match verdict.failure {
                None => writeln!(out, "  met    {}", verdict.claim)?,
                Some(failure) => writeln!(out, "  UNMET  {}; but {failure}", verdict.claim)?,
            }
        }
        let written: Vec<_> = self.outputs.paths().map(|path| path.display().to_string()).collect();
        if !written.is_empty() {
            writeln!(out, "\nWrote {}.", written.join(", "))?;
        } else if *scene == Scene::new(GameKind::Starter) {
            writeln!(out, "\n{NEXT_STEPS}")?;
        }
        Ok(())
    }
}

impl Outputs {
    fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.trace, &self.dump_ram, &self.save_scene, &self.save_movie, &self.gif, &self.png]
            .into_iter()
            .flatten()
    }
}

impl<'a> Recorder<'a> {
    fn new(outputs: &'a Outputs, session: &Session) -> anyhow::Result<Recorder<'a>> {
        let create = |path: &Option<PathBuf>, kind| {
            path.as_deref().map(|path| Output::create(path, kind)).transpose()
        };
        let mut recorder = Recorder {
            look: &outputs.look,
            trace: outputs.trace.as_deref().map(create_trace).transpose()?,
            gif_file: create(&outputs.gif, Kind::Gif)?,
            gif: None,
            png: create(&outputs.png, Kind::Png)?,
            dump: create(&outputs.dump_ram, Kind::Ram)?,
            paths: outputs.look.shows(Overlay::Paths).then(|| Paths::for_film(outputs.look.scale)),
        };
        recorder.follow(session);
        Ok(recorder)
    }

    fn record(&mut self, session: &Session) -> io::Result<()> {
        self.follow(session);
        if let Some(trace) = &mut self.trace {
            trace.write(session)?;
        }
        self.film(session)
    }

    fn follow(&mut self, session: &Session) {
        if let Some(paths) = &mut self.paths {
            paths.record(session.game().data(), session.ram());
        }
    }

    fn film(&mut self, session: &Session) -> io::Result<()> {
        let draw = || {
            self.look.draw(session, self.paths.as_ref().map_or(PathOverlay::None, PathOverlay::One))
        };
        if let Some(gif) = &mut self.gif {
            gif.push(&draw())?;
        } else if let Some(file) = self.gif_file.take() {
            self.gif = Some(Gif::new(file, &draw())?);
        }
        Ok(())
    }

    fn finish(mut self, session: &Session) -> anyhow::Result<()> {
        if self.gif.is_none() {
            self.film(session)?;
        }
        if let Some(png) = &mut self.png {
            let paths = self.paths.as_ref().map_or(PathOverlay::None, PathOverlay::One);
            png.write_all(&self.look.draw(session, paths).png())?;
        }
        if let Some(dump) = &mut self.dump {
            dump.write_all(&session.ram().0)?;
        }
        let streams =
            [self.trace.map(TraceWriter::into_inner), self.gif.map(Gif::finish).transpose()?];
        streams.into_iter().chain([self.png, self.dump]).flatten().try_for_each(Output::finish)
    }
}

fn lag_meter(scene: &Scene, session: &Session) -> anyhow::Result<Meter> {
    ensure!(!scene.recording.start.sprites_only, "--lag times whole frames, not the sprites alone");
    Ok(Meter::new(session).map_err(|mistake| mistake.worded(wording))?)
}

/// The format of a trace, by its name.
pub fn trace_format(path: &Path) -> Option<TraceFormat> {
    TraceFormat::from_extension(path.extension()?.to_str()?)
}

fn create_trace(path: &Path) -> anyhow::Result<TraceWriter<Output>> {
    let format = trace_format(path).with_context(|| {
        format!("cannot tell the format of {}: end it in .jsonl or .csv", path.display())
    })?;
    Ok(TraceWriter::new(format, Output::create(path, Kind::Trace)?)?)
}
