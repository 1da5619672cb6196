//! Files that are still being written, and their removal when the program is interrupted.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::NamedTempFile;

const PREFIX: &str = ".faxsprite-";

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Removes every unfinished output and ends the process, which would otherwise leave them behind.
pub fn abandon_and_exit(status: i32) -> ! {
    // Held to the end, so that no other thread starts or finishes a file meanwhile.
    let unfinished = unfinished();
    unfinished.iter().for_each(|path| _ = fs::remove_file(path));
    std::process::exit(status)
}

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Dropped, it removes its file first, and only then leaves the list.
pub struct Staged {
    file: NamedTempFile,
    _listed: Listed,
}

struct Listed(PathBuf);

impl Staged {
    pub fn create(folder: &Path) -> io::Result<Staged> {
        let mut unfinished = unfinished();
        let file = tempfile::Builder::new()
            .prefix(PREFIX)
            .make_in(folder, |path| File::create_new(path))?;
        unfinished.push(file.path().into());
        Ok(Staged { _listed: Listed(file.path().into()), file })
    }

    pub fn contents(&mut self) -> &mut File {
        self.file.as_file_mut()
    }

    pub fn rename(self, path: &Path) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        let _not_interrupted = unfinished();
        self.file.persist(path)?;
        Ok(())
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        unfinished().retain(|path| *path != self.0);
    }
}
