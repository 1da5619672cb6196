//! IPS and BPS, by their specifications.

use crate::{HEADER, forms, hack};
use fastrand::Rng;
use faxsprite_rom::patch::{Error, Format, apply, create};
use faxsprite_rom::{MAX_FILE_SIZE, Rom};

const FORMATS: [Format; 2] = [Format::Ips, Format::Bps];

fn ips(records: &[u8]) -> Result<Vec<u8>, Error> {
    apply(b"abcdef", &[b"PATCH", records].concat())
}

/// A BPS patch with right checksums, whose sizes are below 128.
fn bps(source: &[u8], target: &[u8], after_sizes: &[u8]) -> Vec<u8> {
    let sizes = [source, target].map(|bytes| 0x80 | bytes.len() as u8);
    let mut patch = [b"BPS1", &sizes[..], after_sizes].concat();
    patch.extend(crc32fast::hash(source).to_le_bytes());
    patch.extend(crc32fast::hash(target).to_le_bytes());
    patch.extend(crc32fast::hash(&patch).to_le_bytes());
    patch
}

const fn action(kind: u8, length: u8) -> u8 {
    0x80 | (length - 1) << 2 | kind
}

#[test]
fn ips_writes_runs_grows_and_truncates() {
    assert_eq!(ips(b"EOF").unwrap(), b"abcdef");
    assert_eq!(ips(b"\0\0\x01\0\x03EOFEOF").unwrap(), b"aEOFef");
    assert_eq!(ips(b"\0\0\x04\0\0\0\x04zEOF").unwrap(), b"abcdzzzz");
    assert_eq!(ips(b"\0\0\x08\0\x01zEOF").unwrap(), b"abcdef\0\0z");
    assert_eq!(ips(b"\0\0\0\0\x02XY\0\0\x01\0\x01ZEOF\0\0\x03").unwrap(), b"XZc");
    assert_eq!(ips(b"EOF\0\0\x09").unwrap(), b"abcdef", "truncation never grows a file");
}

#[test]
fn ips_may_end_in_a_line_end() {
    for end in [&b"\n"[..], b"\r\n", b"\r\n\x1A"] {
        assert_eq!(ips(&[b"\0\0\0\0\x01zEOF", end].concat()).unwrap(), b"zbcdef");
        assert_eq!(ips(&[b"EOF\0\0\x02", end].concat()).unwrap(), b"ab");
    }
}

#[test]
fn a_bad_ips_patch_is_refused() {
    assert_eq!(ips(b""), Err(Error::Cut(5)));
    assert_eq!(ips(b"\0\0\x01\0\x09abEOF"), Err(Error::Cut(15)));
    assert!(matches!(ips(b"EOF!"), Err(Error::Malformed { at: 8, .. })));
    assert!(matches!(ips(b"\0\0\0\0\0\0\0zEOF"), Err(Error::Malformed { at: 10, .. })));
    assert_eq!(ips(b"\xFF\xFF\xFF\0\x01zEOF"), Err(Error::TooLarge));
    assert_eq!(ips(&b"\0\0\0\0\0\xFF\xFFz".repeat(2000)), Err(Error::TooLarge));
    assert_eq!(apply(b"", b"UPS1"), Err(Error::UnknownFormat));
    assert_eq!(create(Format::Ips, b"", &vec![0; MAX_FILE_SIZE + 1]), Err(Error::TooLarge));
}

#[test]
fn bps_reads_and_copies_in_both_directions() {
    let body = [
        &[0x82, b'h', b'i'][..],
        &[action(0, 2)],
        &[action(2, 2), 0x80 | 4 << 1],
        &[action(2, 1), 0x80 | 5 << 1 | 1],
        &[action(1, 2), b'X', b'Y'],
        &[action(3, 5), 0x80 | 5 << 1],
        &[action(3, 1), 0x80 | 10 << 1 | 1],
    ];
    let target = b"abefbXYXYXYXa";
    assert_eq!(apply(b"abcdef", &bps(b"abcdef", target, &body.concat())).unwrap(), target);
}

#[test]
fn a_bad_bps_patch_is_refused() {
    let result = |actions: &[u8]| apply(b"ab", &bps(b"ab", b"abc", &[&[0x80], actions].concat()));
    for actions in
        [&[action(0, 3)][..], &[action(1, 4)], &[action(2, 1), 0x83], &[action(3, 1), 0x80]]
    {
        assert!(matches!(result(actions), Err(Error::Malformed { at: 7, .. })), "{actions:?}");
    }
    assert_eq!(result(&[action(0, 2)]), Err(Error::WrongResult));
    assert_eq!(result(&[action(0, 2), action(1, 1), b'x']), Err(Error::WrongResult));
    assert_eq!(result(&[action(1, 3), b'a']), Err(Error::Cut(9)));
    assert_eq!(result(&[0; 12]), Err(Error::TooLarge));

    let patch = create(Format::Bps, b"ab", b"abc").unwrap();
    assert!(matches!(apply(b"xy", &patch), Err(Error::OtherRom { .. })));
    assert_eq!(apply(b"abc", &patch), Err(Error::AlreadyApplied));
    assert_eq!(apply(b"ab", &patch[..patch.len() - 1]), Err(Error::Damaged));
    assert_eq!(apply(b"ab", b"BPS1"), Err(Error::Cut(4)));
}

/// Bytes with noise, runs and a new length.
fn edited(random: &mut Rng, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes.resize(random.usize(..600), random.u8(..2));
    for _ in 0..random.u8(..8) {
        let (start, byte, noisy) = (random.usize(..=bytes.len()), random.u8(..), random.bool());
        for old in bytes[start..].iter_mut().take(random.usize(..40)) {
            *old = if noisy { random.u8(..) } else { byte };
        }
    }
    bytes
}

#[test]
fn created_patches_give_their_target_and_survive_damage() {
    let mut random = Rng::with_seed(1);
    for format in FORMATS.repeat(300) {
        let source = edited(&mut random, &[]);
        let target = edited(&mut random, &source);
        let mut patch = create(format, &source, &target).unwrap();
        assert_eq!(apply(&source, &patch).as_ref(), Ok(&target));

        let (at, end) = (random.usize(..patch.len()), patch.len() - 4);
        patch[at] = random.u8(..);
        if format == Format::Bps {
            let checksum = crc32fast::hash(&patch[..end]);
            patch[end..].copy_from_slice(&checksum.to_le_bytes());
        }
        let result = apply(&source, &patch);
        assert!(format == Format::Ips || result.is_err() || result == Ok(target));
    }
}

#[test]
fn long_runs_make_short_patches() {
    let target = vec![7; 200_000];
    for format in FORMATS {
        let patch = create(format, b"", &target).unwrap();
        assert!(patch.len() < 50 && apply(b"", &patch).unwrap() == target, "{format:?}");
    }
}

#[test]
fn a_patch_fits_every_form_of_the_game_and_keeps_the_form() {
    let (old, new) = (hack(&[]), hack(&[(14, 0xB000, b"new")]));
    let mut patches = FORMATS.map(|format| old.patch_to(&new, format)).to_vec();
    patches.push(create(Format::Bps, old.banks(), new.banks()).unwrap());
    patches.push(create(Format::Bps, &forms(old.file())[1].1, &forms(new.file())[1].1).unwrap());
    for ((name, before), (_, after)) in forms(old.file()).into_iter().zip(forms(new.file())) {
        let rom = Rom::parse(before).unwrap();
        for (number, patch) in patches.iter().enumerate() {
            assert!(rom.patched(patch).unwrap().file() == after, "patch {number} on {name}");
        }
    }
}

#[test]
fn a_patch_made_from_a_headerless_game_counts_from_a_header() {
    let (old, new) = (hack(&[]), hack(&[(14, 0xB000, b"new")]));
    let [bare_old, bare_new] = [&old, &new].map(|rom| Rom::parse(rom.banks()).unwrap());
    for format in FORMATS {
        assert!(apply(old.file(), &bare_old.patch_to(&bare_new, format)).unwrap() == new.file());
    }
}

#[test]
fn a_patch_can_expand_the_game_or_break_it() {
    let old = hack(&[]);
    let mut large = [old.file(), &vec![0xFF; old.banks().len()]].concat();
    large[4] = 32;
    let patch = create(Format::Ips, old.file(), &large).unwrap();
    assert_eq!(Rom::parse(old.banks()).unwrap().patched(&patch).unwrap().bank_count(), 32);

    let patch = create(Format::Ips, old.file(), &old.file()[..HEADER + 100]).unwrap();
    assert!(matches!(old.patched(&patch), Err(Error::BreaksRom(_))));
}

#[test]
fn a_header_that_a_patch_changes_is_kept_in_every_form_of_the_game() {
    let old = hack(&[]);
    let mut source = old.file().to_vec();
    source[..HEADER].copy_from_slice(b"NES\x1A\x10\0\x10\x08\0\0\0\x07\0\0\0\x01");
    // A battery, and 8 KiB of RAM that it keeps.
    let mut target = source.clone();
    (target[6], target[10]) = (0x12, 0x70);
    for (name, file) in forms(old.file()) {
        let rom = Rom::parse(file).unwrap();
        let [ips, bps] =
            FORMATS.map(|it| rom.patched(&create(it, &source, &target).unwrap()).unwrap());
        assert!(bps.file() == target, "{name}");
        assert_eq!([ips.file()[6], ips.file()[10]], [0x12, 0x70], "{name}");
    }
}
