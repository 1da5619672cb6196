//! A list of the files that faxsprite has written, to tell them from the user's own.
//!
//! A ROM, a patch or a dump has no room to say who made it. Losing the list only costs a spare copy.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::Xxh3;

/// The list is cut to half when it holds this many.
const MOST: usize = 1 << 14;
const MARK_SIZE: usize = size_of::<u128>();

/// A hash of a file's place, kind and contents.
#[derive(Clone)]
pub struct Mark(Xxh3);

impl Mark {
    /// The mark of an empty file, to add contents to. `path` must be canonical.
    pub fn new(path: &Path, kind: &str) -> Mark {
        let mut mark = Mark(Xxh3::new());
        for part in [path.as_os_str().as_encoded_bytes(), b"\0", kind.as_bytes(), b"\0"] {
            mark.add(part);
        }
        mark
    }

    pub fn add(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    pub fn add_all(&mut self, mut file: impl Read) -> io::Result<()> {
        let mut part = vec![0; 1 << 16];
        while let length @ 1.. = file.read(&mut part)? {
            self.add(&part[..length]);
        }
        Ok(())
    }

    pub fn is_listed(&self) -> bool {
        let list = list().and_then(fs::read).unwrap_or_default();
        list.as_chunks().0.contains(&self.bytes())
    }

    pub fn add_to_list(&self) -> io::Result<()> {
        let path = list()?;
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        let mut file = File::options().create(true).append(true).open(&path)?;
        file.write_all(&self.bytes())?;
        if file.metadata()?.len() > (MOST * MARK_SIZE) as u64 {
            let all = fs::read(&path)?;
            let newer = &all[all.len().saturating_sub(MOST / 2 * MARK_SIZE)..];
            faxsprite_files::write(&path, newer).map_err(io::Error::other)?;
        }
        Ok(())
    }

    fn bytes(&self) -> [u8; MARK_SIZE] {
        self.0.digest128().to_le_bytes()
    }
}

impl PartialEq for Mark {
    fn eq(&self, other: &Mark) -> bool {
        self.bytes() == other.bytes()
    }
}

fn list() -> io::Result<PathBuf> {
    Ok(dirs::cache_dir().ok_or(io::ErrorKind::NotFound)?.join("faxsprite/written"))
}
