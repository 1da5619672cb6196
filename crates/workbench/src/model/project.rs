//! What is open: a game, how its scene starts, and the scripts laid over it.

use super::Disk;
use super::document::{Document, file_name};
use anyhow::{Context, Result};
use faxsprite_formats::{GameKind, Scene};
use faxsprite_play::Game;
use faxsprite_rom::Rom;
use faxsprite_script::Loader;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// The hero of a new scene can fight.
const FIRST_GEAR: [(&str, &str); 3] =
    [("weapon", "long-sword"), ("shield", "small"), ("spell", "deluge")];

#[derive(Clone)]
pub(super) struct Project {
    /// The name of the user's ROM. It is kept while the starter pack is played.
    pub rom: Option<String>,
    /// The bytes of that ROM and of the scene's patches, by name.
    pub binaries: BTreeMap<String, Arc<[u8]>>,
    /// How the run starts. It has no scripts, buttons or edits, and holds its dump.
    pub scene: Scene,
    /// The file that the scene came from.
    pub scene_file: Option<String>,
    /// The game's own scripts, then the user's, then the files that those include.
    pub documents: Vec<Document>,
    /// How many of the documents are not includes. Each is laid over those before it.
    pub layers: usize,
    pub allow_hazards: bool,
}

impl Project {
    pub fn starter() -> Project {
        let mut scene = Scene::new(GameKind::Starter);
        for (key, value) in FIRST_GEAR {
            scene.recording.start.hero.set(key, value).expect("the first gear has known names");
        }
        let mut project = Project {
            rom: None,
            binaries: BTreeMap::new(),
            scene,
            scene_file: None,
            documents: Vec::new(),
            layers: 1,
            allow_hazards: false,
        };
        project.documents.push(project.own_scripts(&Game::starter()));
        project
    }

    /// The user's ROM, before any patch.
    pub fn plain_rom(&self) -> Result<Rom> {
        let name = self.rom.as_ref().context("this needs the game's ROM: open that first")?;
        Rom::parse(self.binary(name)?).with_context(|| format!("cannot open {name}"))
    }

    /// The game with its patches, before any of the documents.
    pub fn base(&self) -> Result<Game> {
        let game = match self.scene.game {
            // Its scripts are the first document, and would otherwise have two sources.
            GameKind::Starter => Game::from_data(faxsprite_starter::data()),
            GameKind::Rom => {
                let mut rom = self.plain_rom()?;
                for name in &self.scene.patches {
                    rom = rom
                        .patched(self.binary(name)?)
                        .with_context(|| format!("cannot apply {name}"))?;
                }
                Game::from_rom(rom).with_context(|| format!("cannot load {}", self.title()))?
            }
        };
        Ok(game.with_engine(self.scene.engine)?)
    }

    /// The source of the scripts that `base` comes with.
    pub fn own_scripts(&self, base: &Game) -> Document {
        let Some(rom) = self.rom.as_ref().filter(|_| base.rom().is_some()) else {
            return Document::new(faxsprite_starter::SCRIPTS_NAME, faxsprite_starter::SCRIPTS);
        };
        let text = faxsprite_script::extract(&base.data().tables, &base.data().sprite_names);
        Document::new(format!("{}/scripts.basm", file_name(rom)), &text)
    }

    /// Changes the ROM or its patches. If that changes the game's own scripts, they replace the
    /// first document; otherwise that keeps its edits.
    pub fn change_game(&mut self, change: impl FnOnce(&mut Project)) -> Result<()> {
        let before = self.own_scripts(&self.base()?);
        change(self);
        let after = self.own_scripts(&self.base()?);
        if after.text() != before.text() {
            self.documents[0] = after;
        }
        Ok(())
    }

    pub fn title(&self) -> String {
        let Some(rom) = self.rom.as_ref().filter(|_| self.scene.game == GameKind::Rom) else {
            return "Starter pack".into();
        };
        let files = [rom].into_iter().chain(&self.scene.patches);
        Vec::from_iter(files.map(|name| file_name(name))).join(" + ")
    }

    /// Starts the scene afresh, with the same game and the same gear.
    pub fn clear_scene(&mut self) {
        let old = std::mem::take(&mut self.scene);
        let scene = &mut self.scene;
        (scene.game, scene.engine, scene.patches, scene.recording.start.hero) =
            (old.game, old.engine, old.patches, old.recording.start.hero);
        (scene.recording.start.hero.x, scene.recording.start.hero.y, self.scene_file) =
            (None, None, None);
    }

    /// The names of all the files that it was made from.
    pub fn inputs(&self) -> impl Iterator<Item = &String> {
        let documents = self.documents.iter().map(|document| &document.name);
        self.binaries.keys().chain(&self.scene_file).chain(documents)
    }

    pub fn document_named(&self, name: &str) -> Option<usize> {
        self.documents.iter().position(|document| document.name == name)
    }

    /// Finds included files among the documents, and adds to them those that it reads.
    pub fn includes<'a>(&'a mut self, disk: &'a dyn Disk) -> impl Loader + 'a {
        move |path: &str| {
            // A browser tells a file's name and not its folder.
            let is_loose = |document: &Document| document.name == file_name(path);
            let known = self.document_named(path).or(self.documents.iter().position(is_loose));
            if known.is_none() {
                let document =
                    disk.read(Path::new(path)).and_then(|bytes| Document::read(path, &bytes));
                self.documents.push(document.map_err(|error| format!("{error:#}"))?);
            }
            Ok(self.documents[known.unwrap_or(self.documents.len() - 1)].text().into())
        }
    }

    fn binary(&self, name: &str) -> Result<&[u8]> {
        self.binaries.get(name).map(Arc::as_ref).with_context(|| format!("{name} is not open"))
    }
}
