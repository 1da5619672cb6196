//! Scripts that are not open.

use faxsprite_script::SOURCE_LIMIT;
use std::path::Path;
use walkdir::{DirEntry, WalkDir};

/// The folder may be a whole home directory, so the search has bounds.
const SEARCH_DEPTH_LIMIT: usize = 4;
const SEARCH_ENTRY_LIMIT: usize = 10_000;
const INCLUDER_LIMIT: usize = 64;

pub fn read(path: &str) -> Result<Vec<u8>, String> {
    read_up_to(Path::new(path), SOURCE_LIMIT)
}

pub fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    // A half-typed path may name a device, and reading that could wait for ever.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(format!("{} is not a file", path.display()));
    }
    faxsprite_files::read(path, limit).map_err(|error| error.to_string())
}

pub fn read_text(path: &str) -> Option<String> {
    faxsprite_script::decode(&read(path).ok()?).ok()
}

/// The scripts in and below a folder that may include others.
pub fn includers_below(folder: &Path) -> impl Iterator<Item = String> + use<> {
    includers(folder, SEARCH_DEPTH_LIMIT)
}

/// The scripts that may include others, in a file's folder and in the one above it.
pub fn includers_near(file: &Path) -> impl Iterator<Item = String> {
    file.ancestors().skip(1).take(2).flat_map(|folder| includers(folder, 1))
}

fn includers(folder: &Path, depth: usize) -> impl Iterator<Item = String> + use<> {
    let is_hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    WalkDir::new(folder)
        .max_depth(depth)
        .into_iter()
        .filter_entry(move |entry| entry.depth() == 0 || !is_hidden(entry))
        .take(SEARCH_ENTRY_LIMIT)
        .filter_map(|entry| entry.ok()?.into_path().into_os_string().into_string().ok())
        .filter(|path| is_includer(path))
        .take(INCLUDER_LIMIT)
}

/// Echoes of Eolis calls its scripts `.asm`, as 6502 source is called too.
fn is_includer(path: &str) -> bool {
    let marks: &[&str] = match path.to_ascii_lowercase().rsplit_once('.') {
        Some((_, "basm")) => &[".include"],
        Some((_, "asm")) => &["[bscript]", ".entrypoint", ".basm"],
        _ => return false,
    };
    let text = read_text(path).unwrap_or_default().to_ascii_lowercase();
    text.contains(".include") && marks.iter().any(|mark| text.contains(mark))
}
