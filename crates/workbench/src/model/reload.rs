//! Following files that another program saves.

use super::base::Binary;
use super::{Document, File, FileKind, Workbench, file_name};
use anyhow::Result;
use std::collections::HashMap;
use std::path::PathBuf;
use std::time::SystemTime;

/// Looks at the time and size of each open file. Unlike the system's notices, that also follows
/// editors that save by renaming, and folders on a network.
#[derive(Default)]
pub struct FileWatcher(HashMap<PathBuf, (Option<SystemTime>, u64)>);

impl FileWatcher {
    /// Reads the files that have changed since the last call, and those that are new to it, since a
    /// file may also change while the workbench is closed.
    pub fn changed(&mut self, bench: &Workbench) -> Vec<File> {
        let project = &bench.project;
        let is_held = |it: &str| project.document_named(it).is_some() || project.binary(it).is_ok();
        let changed = bench.inputs().into_iter().filter(|path| {
            // An editor empties a file just before it fills it.
            let Some(file) = path.metadata().ok().filter(|it| it.len() > 0) else { return false };
            let stamp = (file.modified().ok(), file.len());
            let old = self.0.insert(path.clone(), stamp);
            old.map_or(path.to_str().is_some_and(is_held), |old| old != stamp)
        });
        changed.filter_map(|path| File::read(path.to_str()?).ok()).collect()
    }
}

impl Workbench {
    /// Takes a new version of an open file, as a step to undo. Unsaved edits stay.
    pub fn reload(&mut self, file: File) -> Result<()> {
        let name = file.name.clone();
        let step = format!("reloading {}", file_name(&name));
        if let Some(index) = self.project.document_named(&name) {
            return self.reload_script(index, &Document::read(&name, &file.bytes)?, &step);
        }
        let Some(old) = self.project.binaries.get(&name) else { return self.open(&[file]) };
        if *old.bytes == *file.bytes {
            return Ok(());
        }
        if old.kind == FileKind::Movie {
            return self.open(&[file]);
        }
        let mut work = self.work();
        work.project.binaries.insert(name, Binary::new(old.kind, &file.bytes));
        work.project.change_game()?;
        self.replace_files(&step, work)
    }

    fn reload_script(&mut self, index: usize, file: &Document, step: &str) -> Result<()> {
        let open = self.documents()[index].clone();
        if open.saved == *file.text() {
            return Ok(());
        }
        if !open.is_modified() {
            self.set_text(index, file.text(), step)?;
        }
        let document = &mut self.project.documents[index];
        document.set_saved(file);
        document.conflict = open.is_modified() && open.text() != file.text();
        Ok(())
    }
}
