//! ZIP archives, as a ROM and as a patch.

use crate::patch::{GAME, apply_to_game, examples};
use crate::{Target, prefixed, words_of};
use faxsprite_rom::Rom;
use faxsprite_rom::patch::Format;
use std::io::{Cursor, Write};
use zip::CompressionMethod::{self, Deflated, Stored};
use zip::write::SimpleFileOptions;

pub const TARGET: Target = Target { name: "archive", run, seeds, words: || words_of(WORDS) };

const WORDS: &str = "PK\x01\x02 PK\x03\x04 PK\x05\x06 PK\x06\x06 PK\x06\x07 .nes .ips .BPS .txt ._ \
    PATCH EOF BPS1";
/// Parts names and files. Changes to an archive itself rarely get past its checksums.
const NEXT: u8 = 0x1C;
/// Stands for the sample image, which is too long for an input.
const IMAGE: &[u8] = b"*";

pub fn run(input: &[u8]) {
    match input {
        [0, bytes @ ..] => {
            let parts = Vec::from_iter(bytes.splitn(40, |&byte| byte == NEXT));
            let files = parts.as_chunks().0.iter().map(|&[name, bytes]| {
                (String::from_utf8_lossy(name), if bytes == IMAGE { GAME.file() } else { bytes })
            });
            open(packed(files, Stored));
        }
        [_, bytes @ ..] => open(bytes.to_vec()),
        [] => {}
    }
}

fn open(archive: Vec<u8>) {
    apply_to_game(&archive);
    if let Err(error) = Rom::parse(archive) {
        assert!(!error.to_string().is_empty());
    }
}

/// A file whose name is taken is left out.
pub(crate) fn packed<'a>(
    files: impl IntoIterator<Item = (impl ToString, &'a [u8])>,
    method: CompressionMethod,
) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::DEFAULT.compression_method(method);
    for (name, bytes) in files {
        if zip.start_file(name.to_string(), options).is_ok() {
            zip.write_all(bytes).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

fn seeds() -> Vec<Vec<u8>> {
    let [ips, bps] = [Format::Ips, Format::Bps].map(|it| examples(it, GAME.file())[0].clone());
    let parts: [&[u8]; 6] = [b"a/game.nes", IMAGE, b"a/._game.nes", b"x", b"fix.ips", &ips];
    vec![
        prefixed(0, parts.join(&NEXT)),
        prefixed(1, packed([("game.nes", GAME.file())], Deflated)),
        prefixed(1, packed([("fix.ips", &ips[..]), ("fix.bps", &bps)], Deflated)),
        prefixed(1, packed([("notes.txt", &b"PATCH"[..]), ("fix", &ips)], Stored)),
    ]
}
