//! IPS and BPS patches.

mod bps;
mod ips;

use crate::image::{HEADER_SIZE, MAGIC, USUAL_HEADER};
use crate::{MAX_FILE_SIZE, Rom, archive};

/// The limit on a patch file: twice what it takes to replace the largest ROM.
pub const MAX_PATCH_SIZE: usize = 2 * MAX_FILE_SIZE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Ips,
    Bps,
}

/// Why a patch cannot be applied or made. Front ends put the file's name before it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("this is neither an IPS nor a BPS patch")]
    UnknownFormat,
    #[error("the patch is cut short at byte {0}")]
    Cut(usize),
    #[error("the patch is damaged at byte {at}: {cause}")]
    Malformed { at: usize, cause: &'static str },
    #[error("the patch is damaged or cut short: its checksum does not match")]
    Damaged,
    #[error(
        "the patch is for another ROM: it needs {needed_size} bytes with CRC-32 {needed:08X}, and \
         this one has {found_size} bytes with CRC-32 {found:08X}, header included"
    )]
    OtherRom { needed: u32, needed_size: usize, found: u32, found_size: usize },
    #[error("the patch has been applied to this ROM already")]
    AlreadyApplied,
    #[error("the patch is damaged: the result does not have the checksum that it promises")]
    WrongResult,
    #[error("the patch or its result is larger than the limit (a ROM of {MAX_FILE_SIZE} bytes)")]
    TooLarge,
    #[error("after the patch, {0}")]
    BreaksRom(crate::Error),
    #[error(transparent)]
    Archive(#[from] archive::Error),
}

impl Format {
    /// The format of a patch, by its first bytes.
    pub fn of(patch: &[u8]) -> Option<Format> {
        [(ips::MAGIC, Format::Ips), (bps::MAGIC, Format::Bps)]
            .into_iter()
            .find_map(|(magic, format)| patch.starts_with(magic).then_some(format))
    }
}

/// Applies a patch to any bytes, exactly as its format says. For a game, see [`Rom::patched`].
pub fn apply(source: &[u8], patch: &[u8]) -> Result<Vec<u8>, Error> {
    if source.len() > MAX_FILE_SIZE || patch.len() > MAX_PATCH_SIZE {
        return Err(Error::TooLarge);
    }
    match Format::of(patch).ok_or(Error::UnknownFormat)? {
        Format::Ips => ips::apply(source, patch),
        Format::Bps => bps::Patch::read(patch)?.apply(source),
    }
}

/// A patch that turns exactly `source` into `target`. For a game, see [`Rom::patch_to`].
pub fn create(format: Format, source: &[u8], target: &[u8]) -> Result<Vec<u8>, Error> {
    if source.len().max(target.len()) > MAX_FILE_SIZE {
        return Err(Error::TooLarge);
    }
    Ok(match format {
        Format::Ips => ips::create(source, target),
        Format::Bps => bps::create(source, target),
    })
}

impl Rom {
    /// The game with a patch applied, whichever form of header this file has.
    ///
    /// An IPS patch is taken to count from a header of 16 bytes, as all published ones do. A BPS
    /// patch names its source by checksum, so it is applied to the form of this game that fits.
    ///
    /// The patch may be zipped. If there are several, as when a hack comes in both formats, all
    /// must give the same game.
    pub fn patched(&self, patch: &[u8]) -> Result<Rom, Error> {
        if !archive::is_zip(patch) || patch.len() > MAX_PATCH_SIZE {
            return self.with_patch(patch);
        }
        let patches = archive::patches(patch)?;
        let first = self.with_patch(&patches[0].bytes);
        if patches[1..].iter().any(|other| self.with_patch(&other.bytes) != first) {
            return Err(archive::several("patches", &patches).into());
        }
        first
    }

    fn with_patch(&self, patch: &[u8]) -> Result<Rom, Error> {
        let plain = self.plain_file();
        let (source, result) = if Format::of(patch) == Some(Format::Bps) {
            let mut forms = self.forms();
            let wanted = bps::Patch::read(patch)?;
            let source = forms.find(|form| wanted.fits(form)).unwrap_or(self.file().to_vec());
            let result = apply(&source, patch)?;
            (source, result)
        } else {
            let result = apply(&plain, patch)?;
            (plain, result)
        };
        let rom = Rom::find(result).map_err(Error::BreaksRom)?;
        // If the patch changed the header, as for a battery, keep the patch's header.
        let header = &rom.file()[..rom.header_size()];
        let is_same_cartridge = source.starts_with(header) && rom.bank_count() == self.bank_count();
        if source == self.file() || !is_same_cartridge {
            return Ok(rom);
        }
        // The user's own header, trainer and trailing bytes stay.
        let mut file = self.file().to_vec();
        file[self.header_size()..][..rom.banks().len()].copy_from_slice(rom.banks());
        Rom::find(file).map_err(Error::BreaksRom)
    }

    /// A patch from this game to `target`. As players expect, it is for a file with a header of
    /// 16 bytes, even if this one has none, or a trainer.
    pub fn patch_to(&self, target: &Rom, format: Format) -> Vec<u8> {
        let (source, target) = (self.plain_file(), target.plain_file());
        match format {
            Format::Ips => ips::create(&source, &target),
            Format::Bps => bps::create(&source, &target),
        }
    }

    /// The CRC-32 of the file that [`patch_to`](Self::patch_to) is for, and that of its banks alone.
    pub fn checksums(&self) -> (u32, u32) {
        (crc32fast::hash(&self.plain_file()), crc32fast::hash(self.banks()))
    }

    /// This file if it has a header of 16 bytes, or else its banks behind `USUAL_HEADER`.
    fn plain_file(&self) -> Vec<u8> {
        if self.header_size() == HEADER_SIZE {
            self.file().to_vec()
        } else {
            self.with_header(USUAL_HEADER)
        }
    }

    fn with_header(&self, mut header: [u8; HEADER_SIZE]) -> Vec<u8> {
        header[MAGIC.len()] = self.bank_count();
        [&header, self.banks()].concat()
    }

    /// The files that a patch for this game may have been made from.
    fn forms(&self) -> impl Iterator<Item = Vec<u8>> {
        /// NES 2.0: 8 KiB of RAM for tiles, and the standard controllers.
        const NES_2: [u8; HEADER_SIZE] = *b"NES\x1A\x10\0\x10\x08\0\0\0\x07\0\0\0\x01";
        const MIRRORING: usize = 6;
        const TIMING: usize = 12;

        let mut pal = NES_2;
        pal[TIMING] = 1;
        let headers = [USUAL_HEADER, NES_2, pal].into_iter().flat_map(|header| {
            let mut mirrored = header;
            mirrored[MIRRORING] ^= 1;
            [header, mirrored]
        });
        let own = [self.file().to_vec(), self.banks().to_vec()];
        let trimmed = self.file()[..self.header_size() + self.banks().len()].to_vec();
        own.into_iter().chain([trimmed]).chain(headers.map(|header| self.with_header(header)))
    }
}

/// The unread part of a patch.
struct Reader<'a> {
    patch: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a [u8] {
        &self.patch[self.at..]
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8], Error> {
        let bytes = self.rest().get(..count).ok_or(Error::Cut(self.patch.len()))?;
        self.at += count;
        Ok(bytes)
    }
}

/// The runs in which `target` differs from `source`, joined across `gap` or fewer equal bytes.
fn differences(source: &[u8], target: &[u8], gap: usize) -> Vec<core::ops::Range<usize>> {
    let mut runs: Vec<core::ops::Range<usize>> = Vec::new();
    for at in (0..target.len()).filter(|&at| source.get(at) != Some(&target[at])) {
        match runs.last_mut() {
            Some(run) if at - run.end <= gap => run.end = at + 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs
}

/// A part of a changed run.
enum Piece<'a> {
    Literal(&'a [u8]),
    Repeat { byte: u8, count: usize },
}

/// Splits bytes into repeats of at least `shortest` bytes, and what lies between them.
fn pieces(bytes: &[u8], shortest: usize) -> Vec<(usize, Piece<'_>)> {
    let mut pieces = Vec::new();
    let (mut literal, mut at) = (0, 0);
    for run in bytes.chunk_by(|a, b| a == b) {
        if run.len() >= shortest {
            pieces.extend((literal < at).then(|| (literal, Piece::Literal(&bytes[literal..at]))));
            pieces.push((at, Piece::Repeat { byte: run[0], count: run.len() }));
            literal = at + run.len();
        }
        at += run.len();
    }
    pieces.extend((literal < at).then(|| (literal, Piece::Literal(&bytes[literal..]))));
    pieces
}
