//! A script as the editor holds it.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::Path;

/// Ten times the game's own scripts. The editor lays out and assembles all of it at each key.
pub const SCRIPT_LIMIT: usize = 512 << 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    /// Its whole path if it is on a disk, and otherwise what it is called.
    pub name: String,
    /// The lines that have one, counted from 1.
    pub breakpoints: BTreeSet<usize>,
    /// Its lines end in LF.
    text: String,
    /// The text as it was opened or last saved.
    saved: String,
    /// Its file's lines end in CRLF.
    crlf: bool,
    /// The file has changed to `saved` while there were unsaved edits.
    conflict: bool,
}

impl Document {
    pub(super) fn new(name: impl Into<String>, text: &str) -> Document {
        let (crlf, text) = (text.contains("\r\n"), with_lf(text));
        let (name, breakpoints) = (name.into(), BTreeSet::new());
        Document { name, breakpoints, saved: text.clone(), text, crlf, conflict: false }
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

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn title(&self) -> &str {
        file_name(&self.name)
    }

    pub fn is_modified(&self) -> bool {
        self.text != self.saved
    }

    pub fn has_conflict(&self) -> bool {
        self.conflict && self.is_modified()
    }

    pub fn is_on_disk(&self) -> bool {
        Path::new(&self.name).is_absolute()
    }

    /// The text as a file: UTF-8, with the line ends that it came with.
    pub fn bytes(&self) -> Vec<u8> {
        if self.crlf { self.text.replace('\n', "\r\n") } else { self.text.clone() }.into_bytes()
    }

    pub(super) fn saved_text(&self) -> &str {
        &self.saved
    }

    /// Breakpoints stay with their lines.
    pub(super) fn set_text(&mut self, text: &str) {
        let text = with_lf(text);
        let shift = Shift::between(&self.text, &text);
        self.breakpoints = self.breakpoints.iter().filter_map(|&line| shift.apply(line)).collect();
        self.text = text;
    }

    pub(super) fn mark_saved(&mut self) {
        self.saved.clone_from(&self.text);
        self.conflict = false;
    }

    pub(super) fn keep_text(&mut self) {
        self.conflict = false;
    }

    /// Takes a new version of the file, unless that would lose edits. Says whether the text changed.
    pub(super) fn refresh(&mut self, file: Document) -> bool {
        if file.saved == self.saved {
            return false;
        }
        self.conflict = self.is_modified() && self.text != file.text;
        if !self.conflict {
            self.set_text(&file.text);
        }
        (self.saved, self.crlf) = (file.saved, file.crlf);
        !self.conflict
    }
}

/// The last part of a path, with either kind of slash.
pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Where the lines of one text are in another.
#[derive(Clone, Debug, Default)]
pub(super) struct Shift(Vec<Option<usize>>);

impl Shift {
    /// Enough to line up any edit by hand. Past it, lines are matched more roughly.
    const PATIENCE: std::time::Duration = std::time::Duration::from_millis(20);

    pub fn between(old: &str, new: &str) -> Shift {
        let [old, new] = [old, new].map(|text| Vec::from_iter(text.split('\n')));
        let deadline = Some(web_time::Instant::now() + Self::PATIENCE);
        let mut lines = Vec::with_capacity(old.len());
        for part in
            similar::capture_diff_slices_deadline(similar::Algorithm::Myers, &old, &new, deadline)
        {
            // A line that was changed in place is still that line.
            let mut now = part.new_range().map(|index| index + 1);
            lines.extend(part.old_range().map(|_| now.next()));
        }
        Shift(lines)
    }

    /// Where a line, counted from 1, is now, unless it is gone.
    pub fn apply(&self, line: usize) -> Option<usize> {
        *self.0.get(line.checked_sub(1)?)?
    }
}
