//! The console's RAM in a file: a plain dump, or a save state of FCEUX or Mesen 2.

use faxsprite_engine::Ram;
use faxsprite_engine::ram::RAM_SIZE;
use faxsprite_play::{BadValue, parse_dump};
use flate2::read::ZlibDecoder;
use std::borrow::Cow;
use std::io::Read;

/// The size of the largest save state, unpacked. One that is saved during a movie holds the movie.
pub const MAX_STATE_SIZE: usize = 16 << 20;

/// Reads a dump of the RAM, or takes the RAM out of a save state.
pub fn read_ram(bytes: &[u8]) -> Result<Ram, BadValue> {
    let is_state =
        [&b"FCS"[..], b"MSS", b"MST", b"PK\x03\x04"].iter().any(|it| bytes.starts_with(it));
    if is_state && bytes.len() != RAM_SIZE { read_state(bytes) } else { parse_dump(bytes) }
}

pub(crate) fn read_state(bytes: &[u8]) -> Result<Ram, BadValue> {
    let (emulator, ram) = match bytes {
        [b'F', b'C', b'S', ..] => ("FCEUX", fceux(Bytes(bytes))),
        [b'M', b'S', b'S', rest @ ..] => ("Mesen 2", mesen(Bytes(rest))),
        _ => {
            return Err(BadValue::new("it is no save state of FCEUX or Mesen 2")
                .help("from another emulator, export the RAM at $0000 to $07FF"));
        }
    };
    ram.ok_or_else(|| {
        BadValue::new(format!(
            "this save state of {emulator} is damaged, is for another console, or unpacks to \
             over {} MiB",
            MAX_STATE_SIZE >> 20
        ))
    })
}

/// Reads FCEUX's state: numbered sections, each a list of values with four-byte names.
fn fceux(mut file: Bytes<'_>) -> Option<Ram> {
    const PROCESSOR: u8 = 1;
    const NOT_PACKED: u32 = u32::MAX;

    let is_new = file.take(12)?.starts_with(b"FCSX");
    let body = match file.number()? {
        size if is_new && size != NOT_PACKED => unpack(file.take(size as usize)?)?,
        _ => file.0.into(),
    };
    let mut body = Bytes(&body);
    let mut section = loop {
        let (number, section) = (body.take(1)?, body.counted()?);
        if number == [PROCESSOR] {
            break Bytes(section);
        }
    };
    loop {
        if let (b"RAM\0", value) = (section.take(4)?, section.counted()?) {
            return value.try_into().ok().map(Ram);
        }
    }
}

/// Reads Mesen 2's state: a picture, the ROM's name, then values with zero-terminated names.
fn mesen(mut file: Bytes<'_>) -> Option<Ram> {
    const LAST_WITH_CHECKSUM: u32 = 3;

    let (_emulator, format) = (file.number()?, file.number()?);
    file.take(if format <= LAST_WITH_CHECKSUM { 40 } else { 0 })?;
    let _console_and_picture_size = file.take(20)?;
    let (_picture, _name) = (file.counted()?, file.counted()?);
    let body = match file.take(1)? {
        [1] => file.number().and_then(|_unpacked_size| unpack(file.counted()?))?,
        _ => file.0.into(),
    };
    let mut body = Bytes(&body);
    loop {
        let name = body.take(body.0.iter().position(|&byte| byte == 0)? + 1)?;
        let value = body.counted()?;
        if name == b"memoryManager.internalRam\0" {
            return value.try_into().ok().map(Ram);
        }
    }
}

fn unpack(packed: &[u8]) -> Option<Cow<'static, [u8]>> {
    let mut bytes = Vec::new();
    ZlibDecoder::new(packed).take(MAX_STATE_SIZE as u64 + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() <= MAX_STATE_SIZE).then_some(bytes.into())
}

/// What is left of a file.
struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn number(&mut self) -> Option<u32> {
        self.take(4)?.try_into().ok().map(u32::from_le_bytes)
    }

    /// Reads bytes with a 32-bit length prefix.
    fn counted(&mut self) -> Option<&'a [u8]> {
        let count = self.number()?;
        self.take(count as usize)
    }
}
