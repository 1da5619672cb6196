//! The arguments that say what is played, and the reading of the files that they name.

use crate::commands::rom_args::RomArgs;
use crate::hints::wording;
use faxsprite_formats::{GameKind, MAX_SCENE_SIZE, MadeOn, Scene};
use faxsprite_play::{EngineChoice, Game, Loader, Need, Report, Script, Session, load_rom};
use faxsprite_rom::Rom;
use faxsprite_rom::patch::MAX_PATCH_SIZE;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Game")]
pub struct GameArgs {
    #[command(flatten)]
    pub rom: RomArgs,

    /// Use the starter pack, even if FAXANADU_ROM is set
    #[arg(long, conflicts_with = "rom")]
    pub starter: bool,

    /// auto, native, 6502 or console; auto is native unless the ROM's code is edited [default: auto]
    #[arg(long)]
    pub engine: Option<EngineChoice>,

    /// A script file to run, with no ROM being built; repeat it to apply several, in order
    #[arg(long, value_name = "FILE")]
    pub scripts: Vec<PathBuf>,

    /// The scripts name only the sprites that they change
    #[arg(long)]
    pub partial: bool,

    /// Run scripts that would hang or crash the console
    #[arg(long)]
    pub allow_hazards: bool,
}

/// Reads files, and remembers them so that no output overwrites one.
#[derive(Default)]
pub struct Files {
    inputs: Vec<PathBuf>,
    /// The ROM that was read last, for the scenes that are made on it.
    pub made_on: Option<MadeOn>,
}

impl GameArgs {
    /// A scene with nothing in it, for the ROM if one is named and else for the starter pack.
    pub fn new_scene(&self) -> Scene {
        Scene::new(if self.rom.path().is_some() { GameKind::Rom } else { GameKind::Starter })
    }

    /// Overrides the scene's settings with the flags. `FAXANADU_ROM` overrides nothing.
    pub fn override_in(&self, scene: &mut Scene) {
        if self.starter {
            scene.game = GameKind::Starter;
        } else if self.rom.rom.is_some() {
            scene.game = GameKind::Rom;
        }
        scene.engine = self.engine.unwrap_or(scene.engine);
        if !self.rom.patches.is_empty() {
            scene.patches = self.patches().collect();
        }
        if !self.scripts.is_empty() {
            scene.scripts = self.scripts().collect();
        }
        for script in &mut scene.scripts {
            script.partial |= self.partial;
            script.allow_hazards |= self.allow_hazards;
        }
    }

    pub fn patches(&self) -> impl Iterator<Item = String> {
        self.rom.patches.iter().map(|path| path.display().to_string())
    }

    pub fn scripts(&self) -> impl Iterator<Item = Script> {
        self.scripts.iter().map(|path| {
            let mut script = Script::file(path.display().to_string());
            (script.partial, script.allow_hazards) = (self.partial, self.allow_hazards);
            script
        })
    }

    /// The ROM before any patch, if the scene needs it and one is named.
    pub fn rom_for(&self, scene: &Scene, files: &mut Files) -> anyhow::Result<Option<Rom>> {
        self.rom_as(scene.need(), scene, files)
    }

    fn rom_as(&self, need: Need, scene: &Scene, files: &mut Files) -> anyhow::Result<Option<Rom>> {
        // Protect the ROM from being overwritten, even if this run does not use it.
        files.inputs.extend(self.rom.path());
        let Some(path) = self.rom.path().filter(|_| scene.game == GameKind::Rom) else {
            return Ok(None);
        };
        let source = if self.rom.rom.is_some() { "" } else { " (from FAXANADU_ROM)" };
        let roms = load_rom(&path, &[""; 0], need, faxsprite_files::read);
        let (rom, _) = roms.map_err(|error| anyhow::anyhow!("{error}{source}"))?;
        files.made_on = Some(MadeOn::new(&path.to_string_lossy(), &rom));
        Ok(Some(rom))
    }

    /// Loads the game without a scene. On `None`, the errors have been printed.
    pub fn load(&self, files: &mut Files) -> anyhow::Result<Option<Game>> {
        let (mut scene, mut report) = (self.new_scene(), Report::default());
        self.override_in(&mut scene);
        let rom = self.rom_as(Need::Data, &scene, files)?;
        let game = scene.load_game(rom.as_ref(), files, &mut report);
        show(&report)?;
        Ok(game)
    }

    /// Another ROM to compare with, without the patches and scripts.
    pub fn baseline(&self, path: &Path, engine: EngineChoice) -> GameArgs {
        let rom = RomArgs { rom: Some(path.into()), patches: Vec::new() };
        GameArgs { rom, scripts: Vec::new(), engine: Some(engine), ..*self }
    }

    /// A scene's frame 0, after showing `report` and all further problems.
    pub fn open(
        &self,
        scene: &Scene,
        files: &mut Files,
        mut report: Report,
    ) -> anyhow::Result<Option<Session>> {
        let rom = self.rom_for(scene, files);
        let session = rom.map(|rom| scene.open(rom.as_ref(), files, &mut report));
        show(&report)?;
        session
    }

    /// The name of the game that a scene plays on, for messages.
    pub fn name_for(&self, scene: &Scene) -> String {
        self.names(scene, |path| path)
    }

    /// That name without folders, for a file that may be shared.
    pub fn shared_name_for(&self, scene: &Scene) -> String {
        self.names(scene, |path| path.rsplit(['/', '\\']).next().unwrap_or(path))
    }

    fn names(&self, scene: &Scene, shown: fn(&str) -> &str) -> String {
        let rom = self.rom.path().filter(|_| scene.game == GameKind::Rom);
        let base = rom.map_or("the starter pack".into(), |path| path.display().to_string());
        let scripts =
            scene.scripts.iter().map(|script| &script.name).filter(|name| !name.is_empty());
        let paths = [&base].into_iter().chain(&scene.patches).chain(scripts);
        Vec::from_iter(paths.map(|path| shown(path))).join(" + ").replace(char::is_control, " ")
    }
}

impl Files {
    pub fn read(&mut self, path: &Path, limit: usize) -> anyhow::Result<Vec<u8>> {
        self.inputs.push(path.into());
        Ok(faxsprite_files::read(path, limit)?)
    }

    /// Reads as much of a scene as makes sense, and adds its mistakes to `report`.
    pub fn read_scene(
        &mut self,
        path: &Path,
        report: &mut Report,
    ) -> anyhow::Result<Option<Scene>> {
        let name = path.display().to_string();
        let bytes = self.read(path, MAX_SCENE_SIZE);
        let is_scene = |bytes: &Vec<u8>| Scene::parse(&name, bytes).is_ok();
        anyhow::ensure!(
            !super::movies::is_movie(path) || bytes.as_ref().is_ok_and(is_scene),
            "{name} is no scene; give a movie with --movie"
        );
        Ok(Scene::read(&name, &bytes?, report))
    }

    /// Refuses an output that is an input, or that is named twice.
    pub fn check_outputs<'a>(
        &self,
        outputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> anyhow::Result<()> {
        crate::outputs::check_names(outputs, &self.inputs)
    }
}

impl Loader for Files {
    fn load(&mut self, path: &str) -> Result<Vec<u8>, String> {
        let limit = match super::movies::is_movie(Path::new(path)) {
            true => faxsprite_formats::MAX_MOVIE_SIZE,
            false => MAX_PATCH_SIZE.max(faxsprite_script::SOURCE_LIMIT),
        };
        self.read(&faxsprite_files::shown_as(path), limit).map_err(|error| error.to_string())
    }
}

/// Writes problems to standard error, which drops their colours where it has to.
pub fn show(report: &Report) -> io::Result<()> {
    write!(anstream::stderr(), "{}", report.worded(wording).render(true))
}
