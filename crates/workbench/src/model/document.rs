//! A script as the editor holds it.

use super::undo::new_id;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffOp, DiffTag};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;
use std::sync::Arc;

/// Ten times the game's own scripts. The editor lays out and assembles all of it at each key.
pub const SCRIPT_LIMIT: usize = 512 << 10;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    /// It stays from when the file is opened, through edits and new names.
    #[serde(default = "new_id")]
    pub(super) key: String,
    /// Its whole path if it is on a disk, and otherwise what it is called.
    pub name: String,
    /// The lines that have one, counted from 1.
    pub breakpoints: BTreeSet<usize>,
    /// Its lines end in LF.
    text: Arc<str>,
    /// The text as it was opened or last saved.
    pub(super) saved: Arc<str>,
    /// Its file's lines end in CRLF.
    crlf: bool,
    /// The file has changed to `saved` while there were unsaved edits.
    pub conflict: bool,
    /// It has been written to a file, and so is the user's even if it equals the game's own.
    #[serde(default)]
    pub(super) was_saved: bool,
    /// The last version that ran, and the last that ran without hazards. One of them runs while
    /// the text has errors.
    #[serde(default)]
    pub(super) fallbacks: [Option<Version>; 2],
}

/// A script's text, with that of the files that it includes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Version {
    pub text: Arc<str>,
    pub includes: BTreeMap<String, Arc<str>>,
}

impl Version {
    pub fn of(text: Arc<str>) -> Version {
        Version { text, includes: BTreeMap::new() }
    }
}

impl Document {
    pub(super) fn new(name: impl Into<String>, text: &str) -> Document {
        let (crlf, text) = (text.contains("\r\n"), Arc::from(with_lf(text)));
        let (name, saved) = (name.into(), Arc::clone(&text));
        Document { key: new_id(), name, text, saved, crlf, ..Document::default() }
    }

    pub(super) fn read(name: &str, bytes: &[u8]) -> Result<Document> {
        let text =
            faxsprite_script::decode(bytes).with_context(|| format!("{name} is no script"))?;
        ensure!(
            text.len() <= SCRIPT_LIMIT,
            "{name} is over the editor's limit of {SCRIPT_LIMIT} bytes"
        );
        Ok(Document::new(name, &text))
    }

    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    pub fn title(&self) -> &str {
        file_name(&self.name)
    }

    pub fn is_modified(&self) -> bool {
        self.text != self.saved
    }

    pub fn is_on_disk(&self) -> bool {
        Path::new(&self.name).is_absolute()
    }

    /// The text as a file: UTF-8, with the line ends that it came with.
    pub fn bytes(&self) -> Vec<u8> {
        self.text.replace('\n', if self.crlf { "\r\n" } else { "\n" }).into_bytes()
    }

    /// Breakpoints stay with their lines.
    pub(super) fn set_text(&mut self, text: &str) {
        let old = self.clone();
        self.text = with_lf(text).into();
        self.take_breakpoints(&old);
    }

    /// Copies from another version of itself what undo leaves alone: the saved text, and the
    /// breakpoints on the lines that both have.
    pub(super) fn follow(&mut self, other: &Document) {
        (self.saved, self.crlf, self.conflict) = (other.saved.clone(), other.crlf, other.conflict);
        let mut own = std::mem::take(&mut self.breakpoints);
        if !own.is_empty() {
            let shift = LineMap::between(&self.text, &other.text);
            own.retain(|&line| shift.apply(line).is_none());
        }
        self.take_breakpoints(other);
        self.breakpoints.extend(own);
    }

    pub(super) fn take_breakpoints(&mut self, other: &Document) {
        self.breakpoints.clear();
        if !other.breakpoints.is_empty() {
            let shift = LineMap::between(&other.text, &self.text);
            self.breakpoints.extend(other.breakpoints.iter().filter_map(|&line| shift.apply(line)));
        }
    }

    /// Notes what its file now holds.
    pub(super) fn set_saved(&mut self, file: &Document) {
        (self.saved, self.crlf, self.conflict) = (file.text.clone(), file.crlf, false);
        self.was_saved = true;
    }
}

/// The lines of `new`, counted from 1, that are not blank and that `old` has nowhere.
fn new_lines<'a>(old: &'a str, new: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    let known = HashSet::<_>::from_iter(old.lines().map(str::trim).chain([""]));
    (1..).zip(new.lines().map(str::trim)).filter(move |(_, line)| !known.contains(line))
}

/// Whether `new` lacks so many of the lines of `old` that it is no version of it.
pub(super) fn is_another_text(old: &str, new: &str) -> bool {
    /// Even the shortest script may have this many lines rewritten.
    const FEW: usize = 3;
    old != new && new_lines(new, old).count() > FEW.max(new_lines("", old).count() / 2)
}

/// The lines of two texts, and the runs in which they are alike or differ.
fn compared<'a>(old: &'a str, new: &'a str) -> ([Vec<&'a str>; 2], Vec<DiffOp>) {
    /// Enough to line up any edit by hand. Past it, lines are matched more roughly.
    const PATIENCE: std::time::Duration = std::time::Duration::from_millis(50);
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.split('\n')));
    let deadline = Some(web_time::Instant::now() + PATIENCE);
    let runs = similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline);
    ([old, new], runs)
}

/// The lowest line in which two texts differ.
pub(super) fn lowest_edit(old: &str, new: &str) -> String {
    let ([old, new], runs) = compared(old, new);
    let lowest = runs.iter().rev().filter(|run| run.tag() != DiffTag::Equal).find_map(|run| {
        let added = run.new_range().rev().map(|at| (at, "", new[at].trim()));
        let removed = run.old_range().rev().map(|at| (at, " removed", old[at].trim()));
        added.chain(removed).find(|(.., line)| !line.is_empty())
    });
    let Some((at, what, line)) = lowest else { return "blank lines".into() };
    let more = if line.len() > 60 { "…" } else { "" };
    format!("line {}{what}: {}{more}", at + 1, &line[..line.floor_char_boundary(60)])
}

/// The last part of a path, with either kind of slash.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The rest of a path, with its last slash.
pub(super) fn folder_of(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Where the lines of one text are in another.
#[derive(Clone, Debug, Default)]
pub(super) struct LineMap(Vec<Option<usize>>);

impl LineMap {
    pub fn between(old: &str, new: &str) -> LineMap {
        let mut lines = Vec::new();
        for part in compared(old, new).1 {
            // A line that was changed in place is still that line.
            let mut now = part.new_range().map(|index| index + 1);
            lines.extend(part.old_range().map(|_| now.next()));
        }
        LineMap(lines)
    }

    /// Where a line, counted from 1, is now, unless it is gone.
    pub fn apply(&self, line: usize) -> Option<usize> {
        *self.0.get(line.checked_sub(1)?)?
    }
}
