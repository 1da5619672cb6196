//! The open documents, and the scripts that they are part of.
//!
//! An included file makes no sense alone: its constants and labels may be in the file that
//! includes it. So the files on disk that include others are assembled too.

mod disk;
mod game;
mod script;

use crate::path::{self, Key};
use crate::position;
use crate::settings::Settings;
use faxsprite_script::{FileId, Span};
use lsp_types::{Location, TextDocumentPositionParams, Uri};
pub use script::Script;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct Document {
    /// As the editor spells it.
    pub uri: Uri,
    pub version: i32,
    pub text: String,
}

#[derive(Default)]
pub struct Workspace {
    pub folders: Vec<PathBuf>,
    pub settings: Settings,
    loaded: game::Loaded,
    documents: BTreeMap<Key, Document>,
    /// The paths of the files on disk that include others; `None` until they are looked for.
    includers: Option<BTreeMap<Key, String>>,
    /// Each open document and each includer, assembled as a main file.
    assembled: BTreeMap<Key, Script>,
}

/// A cursor in a script.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub script: &'a Script,
    pub file: FileId,
    pub offset: usize,
}

impl Workspace {
    pub fn open(&mut self, document: Document) {
        self.documents.insert(Key::of_uri(&document.uri), document);
        self.forget();
    }

    pub fn change(&mut self, document: Document) {
        let key = Key::of_uri(&document.uri);
        self.assembled.retain(|_, script| script.file(&key).is_none());
        self.documents.insert(key, document);
    }

    pub fn close(&mut self, uri: &Uri) {
        self.documents.remove(&Key::of_uri(uri));
        self.forget();
    }

    /// Drops all cached results, since the disk or the settings may have changed.
    pub fn forget(&mut self) {
        self.includers = None;
        self.assembled.clear();
    }

    /// Assembles whatever has changed. An error says why the ROM that is set cannot be used.
    pub fn refresh(&mut self) -> Result<(), String> {
        let folder = self.folders.first().map_or(Path::new(""), PathBuf::as_path);
        let loading = match self.includers {
            None => self.loaded.update(&self.settings, folder),
            Some(_) => Ok(()),
        };
        let includers = self.includers.take().unwrap_or_else(|| self.find_includers());
        let open = self.documents.iter().map(|(key, each)| (key, path::from_uri(&each.uri)));
        for (key, name) in open.chain(includers.iter().map(|(key, name)| (key, name.clone()))) {
            if !self.assembled.contains_key(key)
                && let Some(script) = self.assemble(key, &name)
            {
                self.assembled.insert(key.clone(), script);
            }
        }
        self.includers = Some(includers);
        loading
    }

    fn find_includers(&self) -> BTreeMap<Key, String> {
        let mut found =
            Vec::from_iter(self.folders.iter().flat_map(|folder| disk::includers_below(folder)));
        for document in self.documents.values() {
            found.extend(disk::includers_near(Path::new(&path::from_uri(&document.uri))));
        }
        found.into_iter().map(|name| (Key::of_path(&name), name)).collect()
    }

    fn assemble(&self, key: &Key, name: &str) -> Option<Script> {
        let text = match self.documents.get(key) {
            Some(document) => document.text.clone(),
            None => disk::read_text(name)?,
        };
        let mut loader = |path: &str| match self.documents.get(&Key::of_path(path)) {
            // Decoding strips one BOM, so add one to keep the editor's text unchanged.
            Some(document) => Ok(format!("\u{FEFF}{}", document.text).into_bytes()),
            None => disk::read(path),
        };
        Some(Script::assemble(name, &text, &mut loader, &self.settings, self.loaded.game.as_ref()))
    }

    /// The scripts whose main file no other includes.
    pub fn scripts(&self) -> Vec<&Script> {
        let mut largest_first = Vec::from_iter(self.assembled.values());
        largest_first.sort_by_key(|script| Reverse(script.keys.len()));
        let mut scripts: Vec<&Script> = Vec::new();
        for script in largest_first {
            if scripts.iter().all(|larger| larger.file(script.key(FileId::MAIN)).is_none()) {
                scripts.push(script);
            }
        }
        scripts
    }

    pub fn document(&self, key: &Key) -> Option<&Document> {
        self.documents.get(key)
    }

    /// A file, in each script that it is part of.
    pub fn files(&self, key: &Key) -> impl Iterator<Item = (&Script, FileId)> {
        self.scripts().into_iter().filter_map(|script| Some((script, script.file(key)?)))
    }

    pub fn place(&self, at: &TextDocumentPositionParams) -> Option<Place<'_>> {
        let key = Key::of_uri(&at.text_document.uri);
        let (script, file) = self.files(&key).next()?;
        let offset = position::to_offset(&script.assembly.sources[file], at.position);
        Some(Place { script, file, offset })
    }

    pub fn uri(&self, script: &Script, file: FileId) -> Option<Uri> {
        self.document(script.key(file)).map(|open| open.uri.clone()).or_else(|| script.uri(file))
    }

    pub fn location(&self, script: &Script, span: Span) -> Option<Location> {
        Some(Location::new(self.uri(script, span.file)?, script.range(span)))
    }
}
