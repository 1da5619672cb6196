//! Following files that another program saves.

use super::document::Document;
use super::open::Plan;
use super::{Disk, File, Workbench};
use anyhow::Result;
use std::collections::HashMap;
use std::path::PathBuf;
use std::time::SystemTime;

/// Looks at the time and size of each open file. Unlike the system's notices, that also follows
/// editors that save by renaming, and folders on a network.
#[derive(Default)]
pub struct Watcher(HashMap<PathBuf, (SystemTime, u64)>);

impl Watcher {
    /// Reads the files that have changed since the last call, and those that are new to it, since a
    /// file may also change while the workbench is closed.
    pub fn changed(&mut self, bench: &Workbench, disk: &dyn Disk) -> Vec<File> {
        let is_scene = |path: &PathBuf| bench.project.scene_file.as_deref() == path.to_str();
        let changed = bench.inputs().into_iter().filter(|path| {
            // An editor empties a file just before it fills it.
            let Some(stamp) = disk.stamp(path).filter(|&(_, size)| size > 0) else { return false };
            self.0.insert(path.clone(), stamp).map_or(!is_scene(path), |old| old != stamp)
        });
        changed.filter_map(|path| Some(File { bytes: disk.read(&path).ok()?, path })).collect()
    }
}

impl Workbench {
    /// Takes a new version of an open file. A script's comes in at once; any other gives a plan.
    pub fn reload(&mut self, file: File, now: f64, disk: &dyn Disk) -> Result<Option<Plan>> {
        let name = file.path.to_string_lossy().into_owned();
        if let Some(index) = self.project.document_named(&name) {
            if self.project.documents[index].refresh(Document::read(&name, &file.bytes)?) {
                self.rebuild(now, disk);
            }
            return Ok(None);
        }
        match self.project.binaries.get(&name) {
            Some(old) if **old == *file.bytes => Ok(None),
            Some(_) => {
                let mut project = self.project.clone();
                project
                    .change_game(|project| _ = project.binaries.insert(name, file.bytes.into()))?;
                Plan::of(project, None).map(Some)
            }
            None => self.prepare(&[file], disk).map(Some),
        }
    }
}
