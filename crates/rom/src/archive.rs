//! ROMs and patches in ZIP archives, as people keep and publish them.

use crate::image::RETAIL_SIZE;
use crate::patch::{Format, MAX_PATCH_SIZE};
use crate::{MAX_FILE_SIZE, Rom};
use std::io::{self, Cursor, Read};
use zip::ZipArchive;
use zip::result::ZipError;

/// The limit on the files in an archive.
pub const MAX_ENTRIES: usize = 1000;
/// The limit on all that is unpacked from one archive.
pub const MAX_UNPACKED_SIZE: usize = 32 << 20;
/// The limit on the patches in one archive, each of which is tried.
pub const MAX_PATCHES: usize = 16;

/// Why an archive gives no ROM or patch.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("this ZIP archive is damaged or cut short: {0}")]
    Damaged(String),
    #[error("{name} in this ZIP archive cannot be unpacked ({cause}); unpack it yourself")]
    Unreadable { name: String, cause: String },
    #[error(
        "this ZIP archive is past the limit of {MAX_ENTRIES} files, or of {} MiB unpacked",
        MAX_UNPACKED_SIZE >> 20
    )]
    TooLarge,
    #[error("this ZIP archive holds no {wanted}; it has {names}")]
    Lacks { wanted: &'static str, names: String },
    #[error("this ZIP archive holds several {wanted} ({names}); unpack the one that you want")]
    Several { wanted: &'static str, names: String },
}

/// A file out of an archive.
pub(crate) struct Entry {
    pub name: String,
    pub bytes: Vec<u8>,
}

pub fn is_zip(file: &[u8]) -> bool {
    // The second signature is that of an empty archive.
    file.starts_with(b"PK\x03\x04") || file.starts_with(b"PK\x05\x06")
}

/// Whether a file is a ZIP archive with a patch in it.
pub fn holds_patch(file: &[u8]) -> bool {
    is_zip(file) && matches!(patches(file), Ok(_) | Err(Error::Several { .. }))
}

/// Unpacks the game, whatever its name, or else the only `.nes` file, so that its error is shown.
pub(crate) fn rom(file: &[u8]) -> Result<Vec<u8>, Error> {
    let is_nes = |name: &str| has_extension(name, ".nes");
    let sizes = RETAIL_SIZE as u64..=MAX_FILE_SIZE as u64;
    let (entries, all) = unpack(file, |name, size| is_nes(name) || sizes.contains(&size))?;
    let (games, others): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|entry| Rom::find(entry.bytes.clone()).is_ok());
    let mut found = match games.is_empty() {
        true => others.into_iter().filter(|entry| is_nes(&entry.name)).collect(),
        false => games,
    };
    if found.iter().any(|entry| entry.bytes != found[0].bytes) {
        return Err(several("ROMs", &found));
    }
    found.pop().map(|entry| entry.bytes).ok_or(Error::Lacks { wanted: "ROM", names: listed(&all) })
}

/// Unpacks the patches. Fails if there are none.
pub(crate) fn patches(file: &[u8]) -> Result<Vec<Entry>, Error> {
    let is_patch = |name: &str, _| has_extension(name, ".ips") || has_extension(name, ".bps");
    let (mut found, all) = unpack(file, is_patch)?;
    if found.is_empty() {
        // Test contents only as a fallback, since a readme may start with the word PATCH.
        let fits = |name: &str, size| size <= MAX_PATCH_SIZE as u64 && !has_extension(name, ".txt");
        found = unpack(file, fits)?.0;
        found.retain(|entry| Format::of(&entry.bytes).is_some());
    }
    match found.len() {
        0 => Err(Error::Lacks { wanted: "IPS or BPS patch", names: listed(&all) }),
        1..=MAX_PATCHES => Ok(found),
        _ => Err(several("patches", &found)),
    }
}

pub(crate) fn several(wanted: &'static str, entries: &[Entry]) -> Error {
    let names = Vec::from_iter(entries.iter().map(|entry| entry.name.clone()));
    Error::Several { wanted, names: listed(&names) }
}

/// Unpacks the files that `is_wanted` picks by name and stated size, and lists all names.
fn unpack(
    file: &[u8],
    is_wanted: impl Fn(&str, u64) -> bool,
) -> Result<(Vec<Entry>, Vec<String>), Error> {
    let damaged = |cause: ZipError| Error::Damaged(cause.to_string());
    let mut zip = ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
    if zip.len() > MAX_ENTRIES {
        return Err(Error::TooLarge);
    }
    let (mut entries, mut names, mut room) = (Vec::new(), Vec::new(), MAX_UNPACKED_SIZE);
    for index in 0..zip.len() {
        let (name, size) = {
            let raw = zip.by_index_raw(index).map_err(damaged)?;
            (String::from_utf8_lossy(raw.name_raw()).replace(char::is_control, "?"), raw.size())
        };
        // Skip folders, and the `._` metadata files that macOS adds.
        if name.rsplit(['/', '\\']).next().is_none_or(|it| it.is_empty() || it.starts_with("._")) {
            continue;
        }
        names.push(name.clone());
        if !is_wanted(&name, size) {
            continue;
        }
        // The stated size may be a lie.
        let mut bytes = Vec::new();
        let packed = zip.by_index(index).map_err(io::Error::from);
        if let Err(cause) = packed.and_then(|it| it.take(room as u64 + 1).read_to_end(&mut bytes)) {
            return Err(Error::Unreadable { name, cause: cause.to_string() });
        }
        room = room.checked_sub(bytes.len()).ok_or(Error::TooLarge)?;
        entries.push(Entry { name, bytes });
    }
    Ok((entries, names))
}

fn has_extension(name: &str, extension: &str) -> bool {
    name.to_ascii_lowercase().ends_with(extension)
}

fn listed(names: &[String]) -> String {
    const SHOWN: usize = 6;
    const LONGEST: usize = 80;

    let shown = names.iter().take(SHOWN).map(|name| name.chars().take(LONGEST).collect::<String>());
    let shown = Vec::from_iter(shown).join(", ");
    match names.len() {
        0 => "no file".into(),
        1..=SHOWN => shown,
        count => format!("{shown} and {} more", count - SHOWN),
    }
}
