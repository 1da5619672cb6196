//! The ZIP files that BK2 and MMO are.

use super::MAX_MOVIE_SIZE;
use faxsprite_play::BadValue;
use std::io::{Cursor, Read, Write};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// By index, in lower case, and without the folder that packing by hand adds.
    names: Vec<String>,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Archive<'a>, BadValue> {
        let mut zip = ZipArchive::new(Cursor::new(bytes))
            .map_err(|cause| BadValue::new(format!("it is a damaged ZIP archive: {cause}")))?;
        let count = zip.len();
        let name = |index| {
            let file = zip.by_index_raw(index).ok()?;
            let path = String::from_utf8_lossy(file.name_raw()).to_lowercase();
            path.rsplit(['/', '\\']).next().map(String::from)
        };
        let names = (0..count).map(name).map(Option::unwrap_or_default).collect();
        Ok(Archive { zip, names })
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(&name.to_lowercase())
    }

    pub fn has_one_starting(&self, start: &str) -> bool {
        self.names.iter().any(|name| name.starts_with(&start.to_lowercase()))
    }

    pub fn read(&mut self, name: &str) -> Result<Vec<u8>, BadValue> {
        let index = self.names.iter().position(|its| *its == name.to_lowercase());
        let index = index.ok_or_else(|| BadValue::new(format!("it lacks {name}")))?;
        let mut bytes = Vec::new();
        let read = self
            .zip
            .by_index(index)
            .map_err(std::io::Error::from)
            .and_then(|file| file.take(MAX_MOVIE_SIZE as u64 + 1).read_to_end(&mut bytes));
        match read {
            Err(cause) => Err(BadValue::new(format!("its {name} is damaged: {cause}"))),
            Ok(size) if size > MAX_MOVIE_SIZE => Err(BadValue::new(format!(
                "its {name} is larger than {} MiB",
                MAX_MOVIE_SIZE >> 20
            ))),
            Ok(_) => Ok(bytes),
        }
    }

    /// Unpacks the archive's only FM2, as downloaded movies are often zipped.
    pub fn only_movie(&mut self) -> Result<Vec<u8>, BadValue> {
        let is_movie = |name: &&String| name.ends_with(".fm2") && !name.starts_with("._");
        match self.names.iter().filter(is_movie).cloned().collect::<Vec<_>>().as_slice() {
            [name] => self.read(name),
            _ => Err(BadValue::new("it is a ZIP archive, and neither a BK2 nor an MMO")
                .help("if it holds a movie, unpack that")),
        }
    }
}

/// Zips files reproducibly, with no timestamps.
pub(super) fn pack<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let packed = files.into_iter().try_for_each(|(name, bytes)| {
        zip.start_file(name, SimpleFileOptions::DEFAULT)?;
        zip.write_all(bytes).map_err(zip::result::ZipError::from)
    });
    packed.and_then(|()| zip.finish()).expect("memory takes any bytes").into_inner()
}
