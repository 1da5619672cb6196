//! What is open: a game, and the scripts laid over it.

use super::base::{Base, Binary};
use super::document::{Document, file_name, folder_of};
use super::dump::Moment;
use super::undo::Work;
use super::{File, FileKind, Place};
use anyhow::{Context, Result};
use faxsprite_formats::{GameKind, Scene};
use faxsprite_play::{EngineChoice, Need, load_rom};
use faxsprite_rom::Rom;
use faxsprite_script::{Assembly, Span, requoted};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

/// A step of the history stores the fields that are skipped here in other forms.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Project {
    /// The name of the user's ROM. It is kept while the starter pack is played.
    pub rom: Option<String>,
    /// The open file that is used for a path that a script names, where the user has chosen one.
    pub links: BTreeMap<String, String>,
    /// The file that the scene came from.
    pub scene_file: Option<String>,
    /// A version of the game's own scripts, then the user's, then includes and unused files.
    pub documents: Vec<Document>,
    /// How many of the documents are each laid over those before it.
    pub layers: usize,
    pub allow_hazards: bool,
    /// That ROM, the patches, the movie, and the pictures that scripts name.
    #[serde(skip)]
    pub binaries: BTreeMap<String, Binary>,
    /// The kind of game, its engine and its patches. It has no scripts, files or recording.
    #[serde(skip)]
    pub scene: Scene,
    /// The game that the ROM and the patches give.
    #[serde(skip)]
    pub base: Arc<Base>,
    #[serde(skip)]
    pub dump: Option<Moment>,
    /// The work from before the first switch of engines, to which Shift+F7 returns.
    #[serde(skip)]
    pub original: Option<Rc<Work>>,
}

/// The starter pack.
impl Default for Project {
    fn default() -> Project {
        let base = Base::starter();
        Project {
            rom: None,
            links: BTreeMap::new(),
            scene_file: None,
            documents: vec![base.open_own()],
            layers: 1,
            allow_hazards: false,
            binaries: BTreeMap::new(),
            scene: Scene::new(GameKind::Starter),
            base,
            dump: None,
            original: None,
        }
    }
}

impl Project {
    /// The starter pack, with the ROM still at hand.
    pub fn emptied(&self) -> Project {
        let Project { rom, mut binaries, .. } = self.clone();
        binaries.retain(|name, _| Some(name) == rom.as_ref());
        Project { rom, binaries, ..Project::default() }
    }

    /// Opens a file that is no text, in place of any other version of it.
    pub fn add(&mut self, kind: FileKind, name: &str, bytes: &[u8]) {
        self.binaries.retain(|open, it| it.kind != kind || !is_version(open, name));
        self.binaries.insert(name.into(), Binary::new(kind, bytes));
    }

    /// The ROM that is being played, if one is.
    pub fn played_rom(&self) -> Option<&String> {
        self.rom.as_ref().filter(|_| self.scene.game == GameKind::Rom)
    }

    /// The user's ROM, with some of the patches.
    pub fn patched_rom(&self, patches: &[String]) -> Result<Rom> {
        let name = self.rom.as_ref().context("this needs the game's ROM: open that first")?;
        let read = |path: &Path, _| self.binary(&path.to_string_lossy());
        Ok(load_rom(name.as_ref(), patches, Need::Title, read)?.0)
    }

    /// Brings `base` in line with the ROM and the scene.
    pub fn load_base(&mut self) -> Result<()> {
        self.base = match self.scene.game {
            GameKind::Starter => Base::starter(),
            GameKind::Rom => {
                let rom = self.patched_rom(&self.scene.patches)?;
                Base::of_rom(self.rom.as_deref().unwrap_or_default(), rom, self.scene.engine)?
            }
        };
        Ok(())
    }

    pub fn set_engine(&mut self, engine: EngineChoice) -> Result<()> {
        Arc::make_mut(&mut self.base).game = self.base.game.with_engine(engine)?;
        self.scene.engine = engine;
        Ok(())
    }

    /// As [`load_base`](Self::load_base). The first document follows the game's own scripts until
    /// the user has changed it. After that only its comments do: no merge of code is safe.
    pub fn change_game(&mut self) -> Result<()> {
        let old = self.base.own.text().clone();
        self.load_base()?;
        let (first, new) = (&mut self.documents[0], self.base.own.text());
        let is_users = first.was_saved || first.is_modified() || first.saved != old;
        if is_users || first.is_on_disk() {
            first.set_text(&requoted(first.text(), &old, new));
        } else if old != *new {
            *first = self.base.open_own();
        }
        Ok(())
    }

    /// The ROM that is being played and its patches, each with its name.
    pub fn game_files(&self) -> Vec<(&String, &str)> {
        let names = self.played_rom().into_iter().chain(&self.scene.patches);
        names.map(|name| (name, self.binaries.get(name).map_or("", |it| &it.digest))).collect()
    }

    pub fn title(&self) -> String {
        let names = Vec::from_iter(self.game_files().into_iter().map(|(name, _)| file_name(name)));
        if names.is_empty() { "Starter pack".into() } else { names.join(" + ") }
    }

    /// Forgets the scene, dump or movie that it was set up from.
    pub fn clear_scene(&mut self) {
        self.binaries.retain(|_, it| it.kind != FileKind::Movie);
        self.original = None;
        (self.scene.description, self.scene_file, self.dump) = (None, None, None);
        self.scene.expectations.clear();
    }

    /// The names of all the files that it was made from.
    pub fn inputs(&self) -> impl Iterator<Item = &String> {
        let documents = self.documents.iter().map(|document| &document.name);
        let dump = self.dump.as_ref().and_then(|dump| dump.name.as_ref());
        self.binaries.keys().chain(dump).chain(&self.scene_file).chain(documents)
    }

    pub fn document_named(&self, name: &str) -> Option<usize> {
        self.documents.iter().position(|document| document.name == name)
    }

    /// The document that a script's `path` leads to.
    pub fn document_at(&self, path: &str) -> Option<usize> {
        let is_include = |index: &usize| *index >= self.layers;
        let alias = |name: &String| self.document_named(name).filter(is_include);
        let linked = self.links.get(path).and_then(alias);
        linked.or(self.document_named(path)).or_else(|| self.aliases(path).iter().find_map(alias))
    }

    pub fn place_of(&self, assembly: &Assembly, span: Span) -> Option<Place> {
        let at = assembly.sources.locate(span);
        Some(Place { document: self.document_at(at.file)?, line: at.line })
    }

    /// Gives a file that a script names, and opens it if it is not open yet.
    pub fn load(&mut self, path: &str) -> Result<Vec<u8>> {
        if let Some(index) = self.document_at(path) {
            return Ok(self.documents[index].text().as_bytes().into());
        }
        if let Some((_, binary)) = self.binary_at(path) {
            return Ok(binary.bytes.to_vec());
        }
        let [on_disk, ..] = self.aliases(path);
        let bytes = File::read(&on_disk)?.bytes;
        if is_picture(&bytes) {
            self.binaries.insert(on_disk, Binary::new(FileKind::Picture, &bytes));
            return Ok(bytes);
        }
        self.documents.push(Document::read(&on_disk, &bytes)?);
        self.load(path)
    }

    pub fn binary_at(&self, path: &str) -> Option<(&String, &Binary)> {
        let aliases = self.aliases(path);
        let mut names = self.links.get(path).into_iter().chain(&aliases);
        names.find_map(|it| self.binaries.get_key_value(it))
    }

    /// The names that a file may be open under: its path on the disk, its path inside the scene
    /// that embeds it, or its bare name, as a browser gives it.
    fn aliases(&self, path: &str) -> [String; 3] {
        let folder = self.scene_file.as_deref().map_or("", folder_of);
        let on_disk = Path::new(folder).join(path).to_string_lossy().into_owned();
        [on_disk, path.strip_prefix(folder).unwrap_or(path).into(), file_name(path).into()]
    }

    pub fn binary(&self, name: &str) -> Result<&[u8]> {
        Ok(&self.binaries.get(name).with_context(|| format!("{name} is not open"))?.bytes)
    }
}

pub(super) fn is_picture(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

/// Whether two names are those of one file. Only a file on a disk has a folder to tell it by.
pub(super) fn is_version(one: &str, other: &str) -> bool {
    let are_on_disk = [one, other].iter().all(|name| Path::new(name).is_absolute());
    one == other || !are_on_disk && file_name(one) == file_name(other)
}
