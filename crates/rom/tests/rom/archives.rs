//! ROMs and patches in ZIP archives.

use crate::{forms, hack};
use faxsprite_rom::archive::{self, MAX_ENTRIES, MAX_UNPACKED_SIZE, holds_patch};
use faxsprite_rom::patch::{self, Format};
use faxsprite_rom::{Error, Rom, sample};
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

fn packed(method: CompressionMethod, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::DEFAULT.compression_method(method)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    packed(CompressionMethod::Deflated, files)
}

#[test]
fn the_game_is_found_among_other_files_whatever_its_name() {
    let other_game = [b"NES\x1A\x02", &[0; 40_000][..]].concat();
    for (form, file) in forms(&sample::image()) {
        let files = [
            ("readme.txt", &b"Hello"[..]),
            ("__MACOSX/roms/._game.nes", b"\0\x05\x16\x07"),
            ("other.nes", &other_game),
            ("roms/game.bin", &file),
            ("copy.NES", &file),
        ];
        assert!(
            Rom::parse(packed(CompressionMethod::Stored, &files)).unwrap().file() == file,
            "{form}"
        );
    }
}

#[test]
fn an_archive_without_exactly_one_game_says_what_it_has() {
    let (game, other) = (sample::image(), hack(&[(14, 0xB000, b"new")]));
    let whole = zipped(&[("a.nes", &game)]);
    let mut flipped = whole.clone();
    flipped[100] ^= 1;
    for (file, said) in [
        (zipped(&[]), "holds no ROM; it has no file"),
        (zipped(&[("hack.ips", b"PATCHEOF"), ("a\n.txt", b"")]), "it has hack.ips, a?.txt"),
        (zipped(&[("a.nes", &game), ("b.nes", other.file())]), "several ROMs (a.nes, b.nes)"),
        (zipped(&[("a.nes", &game[..5000])]), "the file is cut short"),
        (zipped(&[("a.nes", &whole)]), "this is a ZIP archive, not a ROM"),
        (whole[..whole.len() / 2].to_vec(), "damaged or cut short"),
        (flipped, "a.nes in this ZIP archive cannot be unpacked"),
    ] {
        let message = Rom::parse(file).unwrap_err().to_string();
        assert!(message.contains(said), "{message}");
    }
}

#[test]
fn an_archive_past_a_limit_is_refused() {
    let names = Vec::from_iter((0..=MAX_ENTRIES).map(|number| number.to_string()));
    let many = Vec::from_iter(names.iter().map(|name| (name.as_str(), &b""[..])));
    let swollen = zipped(&[("a.nes", &vec![0; MAX_UNPACKED_SIZE + 1])]);
    for file in [packed(CompressionMethod::Stored, &many), swollen] {
        assert_eq!(Rom::parse(file), Err(Error::Archive(archive::Error::TooLarge)));
    }
}

#[test]
fn a_zipped_patch_applies_if_all_in_the_archive_agree() {
    let (old, new) = (hack(&[]), hack(&[(14, 0xB000, b"new")]));
    let [ips, bps] = [Format::Ips, Format::Bps].map(|format| old.patch_to(&new, format));
    let notes = ("readme.txt", &b"PATCH NOTES"[..]);
    for files in [&[notes, ("a.IPS", &ips), ("a.bps", &bps)][..], &[notes, ("hack", &bps)]] {
        assert!(holds_patch(&zipped(files)));
        assert_eq!(old.patched(&zipped(files)).as_ref(), Ok(&new));
    }
    assert_eq!(new.patched(&zipped(&[("a.bps", &bps)])), Err(patch::Error::AlreadyApplied));

    let refusal = |files| old.patched(&zipped(files)).unwrap_err().to_string();
    let (two, none) = ([("a.ips", &ips[..]), ("b.ips", b"PATCHEOF")], [notes]);
    assert!(refusal(&two).contains("several patches (a.ips, b.ips)"));
    assert!(refusal(&none).contains("no IPS or BPS patch; it has readme.txt"));
    assert!(!holds_patch(&zipped(&none)));
}
