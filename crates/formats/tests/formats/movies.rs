//! Emulators' movies and save states, laid out as their emulators write them.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use faxsprite_engine::Buttons;
use faxsprite_formats::{MAX_MOVIE_FRAMES, MovieFile, MovieFormat, Scene, read_ram};
use faxsprite_play::{Emulator, Switch};
use faxsprite_rom::{Rom, sample};
use std::io::{Cursor, Write};

const FM2: &str = "version 3\nemuVersion 22020\nromFilename game\nport0 1\nport1 1\nport2 0\n\
    comment author Ünal\n|0|R......A|........||\n|1|....T...|...U....||\n|0|.L...SB.|........||\n";
const PLAYED: &str = "right+a 1, start 1, left+select+b 1";

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn bk2(header: &str) -> Vec<u8> {
    let log = "[Input]\r\nLogKey:#Reset|Power|#P1 Up|P1 Down|P1 Left|P1 Right|P1 Select|P1 Start|\
        P1 B|P1 A|#P2 Up|\r\n|r.|...R...A|.|\r\n|..|.....S..|U|\r\n|..|..L.s.B.|.|\r\n[/Input]\r\n";
    zipped(&[("Header.txt", header.as_bytes()), ("Input Log.txt", log.as_bytes())])
}

fn mmo(settings: &str, more: &[(&str, &[u8])]) -> Vec<u8> {
    let input = b"|R.|...R...A|........\n|..|....S...|U.......\n|..|..L..sB.|........\n";
    zipped(
        &[&[("Input.txt", &input[..]), ("GameSettings.txt", settings.as_bytes())], more].concat(),
    )
}

fn counted(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes(), bytes].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    counted(&packer.finish().unwrap())
}

fn fceux_state(ram: &[u8]) -> Vec<u8> {
    let processor = [b"PC\0\0", &counted(&[1, 2])[..], b"RAM\0", &counted(ram)].concat();
    let body = [&[3][..], &counted(b"other"), &[1], &counted(&processor)].concat();
    [b"FCSX", &[0; 8][..], &packed(&body)].concat()
}

fn mesen_state(ram: &[u8]) -> Vec<u8> {
    let body = [b"cpu.pc\0", &counted(&[1, 2])[..], b"memoryManager.internalRam\0", &counted(ram)];
    let start = [b"MSS\0\0\x02\0\x04\0\0\0", &[7; 20][..], &packed(b"picture"), &counted(b"a.nes")];
    [&start.concat()[..], &[1, 0, 0, 0, 0], &packed(&body.concat())].concat()
}

#[track_caller]
fn refuses(bytes: impl AsRef<[u8]>, words: &str) {
    let message = MovieFile::read(bytes.as_ref()).err().unwrap().message;
    assert!(message.contains(words), "{message}");
}

#[test]
fn all_formats_give_the_same_buttons() {
    let binary = b"version 3\nport1 1\nbinary 1\nlength 3\n|\0\x81\0\x01\x08\x10\0\x46\0MARKERS";
    let files = [
        (FM2.into(), Emulator::Fceux),
        (binary.into(), Emulator::Fceux),
        (zipped(&[("runs/mine.FM2", FM2.as_bytes())]), Emulator::Fceux),
        (bk2("Platform NES\nCore NesHawk\n"), Emulator::BizHawk),
        (mmo("emu.consoleType Nes\n", &[]), Emulator::Mesen),
    ];
    for (bytes, emulator) in files {
        let MovieFile { movie, sync_warnings, .. } = MovieFile::read(&bytes).unwrap();
        assert_eq!(movie.buttons[0], PLAYED.parse().unwrap());
        assert_eq!([1, 2].map(|frame| movie.buttons[1].at(frame)), [Buttons::NONE, Buttons::UP]);
        assert_eq!((movie.switches, sync_warnings), (vec![(2, Switch::Reset)], vec![]));
        assert_eq!(movie.power.emulator, emulator);
    }
}

#[test]
fn a_bk2s_key_may_be_missing_or_out_of_date() {
    let first = "LogKey:#Reset|Power|#P1 Up|P1 Down|P1 Left|P1 Right|P1 Start|P1 Select|P1 B|P1 A|";
    let both = format!("{first}#P2 Up|P2 Down|P2 Left|P2 Right|P2 Start|P2 Select|P2 B|P2 A|");
    let file = |key: &str, lines: &str| {
        let log = format!("[Input]\n{key}\n{lines}[/Input]\n");
        zipped(&[("Header.txt", b"Platform NES\n"), ("Input Log.txt", log.as_bytes())])
    };
    for key in ["", "LogKey:", first, &both] {
        let lines = "|r.|...R...A|\n|..|....S...|U.......|\n|..|..L..sB.|\n";
        let movie = MovieFile::read(&file(key, lines)).unwrap().movie;
        assert_eq!(movie.buttons[0], PLAYED.parse().unwrap());
        assert_eq!(movie.buttons[1].is_idle(), key == first);
        assert_eq!(movie.switches, [(2, Switch::Reset)]);
        refuses(file(key, "|..|...R\n"), "a frame of 10 buttons");
    }
}

#[test]
fn mesen_1_has_a_line_before_the_first_frame() {
    let buttons = |version| {
        let file = MovieFile::read(&mmo(&format!("MovieFormatVersion {version}\n"), &[]));
        file.unwrap().movie.buttons[0].to_string()
    };
    assert_eq!(buttons(2), format!("right+a 1, {}", buttons(1)));
}

#[test]
fn an_fm2_reads_alike_however_it_was_saved() {
    let wide = FM2.encode_utf16().flat_map(u16::to_le_bytes);
    let saved: [Vec<u8>; 6] = [
        format!("\u{FEFF}{}", FM2.replace('\n', "\r\n")).into(),
        FM2.replace('\n', "\r").into(),
        FM2.replace('\n', "  \n\n").into(),
        FM2.trim_end().replace('.', " ").into(),
        FM2.chars().map(|letter| letter as u8).collect(),
        [0xFF, 0xFE].into_iter().chain(wide).collect(),
    ];
    for bytes in saved {
        assert_eq!(MovieFile::read(&bytes).unwrap().movie.buttons[0], PLAYED.parse().unwrap());
    }
}

#[test]
fn what_is_written_reads_back_and_keeps_its_author() {
    let rom = Rom::parse(sample::image()).unwrap();
    let other = Rom::parse(sample::with_room(4)).unwrap();
    let source = MovieFile::read(FM2.as_bytes()).unwrap();
    for format in [MovieFormat::Fm2, MovieFormat::Bk2] {
        let movie = source.movie.retimed(format.emulator());
        let bytes = format.write(&movie, &rom, "mine", Some(&source));
        let file = MovieFile::read(&bytes).unwrap();
        assert_eq!(file.movie, movie);
        assert!(file.is_for(&rom) && !file.is_for(&other));
        assert!(file.other_rom().message.contains("another ROM: `mine`"));
        let keeps_author = String::from_utf8_lossy(&bytes).contains("comment author Ünal\n");
        assert_eq!(keeps_author, format == MovieFormat::Fm2);
    }
}

#[test]
fn a_bk2_names_its_rom_and_region_as_bizhawk_does() {
    let rom = Rom::parse(sample::image()).unwrap();
    let source = MovieFile::read(&bk2("PAL True\n")).unwrap();
    for kept in [None, Some(&source)] {
        let bytes = MovieFormat::Bk2.write(&source.movie, &rom, "mine", kept);
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        let header = std::io::read_to_string(zip.by_name("Header.txt").unwrap()).unwrap();
        let hash = sha1_smol::Sha1::from(sample::image()).digest().to_string().to_uppercase();
        assert!(header.contains(&format!("SHA1 {hash}\r\n")), "{header}");
        assert!(header.contains("PAL 1\r\n") && !header.contains("True"), "{header}");
    }
}

#[test]
fn mesens_automatic_region_is_the_roms() {
    let mut image = sample::image();
    let ntsc = Rom::parse(image.clone()).unwrap();
    image[9] = 1;
    let pal = Rom::parse(image).unwrap();
    for (region, wanted) in [("Auto", [false, true]), ("Ntsc", [false; 2]), ("Pal", [true; 2])] {
        let file = MovieFile::read(&mmo(&format!("nes.region {region}\n"), &[])).unwrap();
        assert_eq!([&ntsc, &pal].map(|rom| file.movie.power.on(rom).is_pal), wanted);
        let written = MovieFormat::Fm2.write(&file.movie.retimed(Emulator::Fceux), &pal, "", None);
        assert_eq!(MovieFile::read(&written).unwrap().movie.power.is_pal, wanted[1]);
    }
}

#[test]
fn ram_starts_as_the_movie_says_or_gets_a_warning() {
    let fm2 = |option| format!("RAMInitOption {option}\n{FM2}").into_bytes();
    let bk2 = |pattern| {
        let settings = format!("{{\"o\":{{\"InitialWRamStatePattern\":{pattern}}}}}");
        let others = [("Header.txt", &[][..]), ("Input Log.txt", &[])];
        zipped(&[others[0], others[1], ("SyncSettings.json", settings.as_bytes())])
    };
    let mmo = |state| mmo(&format!("nes.ramPowerOnState {state}\n"), &[]);
    let pairs = Some([1, 2, 1, 2, 1, 2, 1, 2]);
    for (bytes, pattern, sync_warnings) in [
        (fm2(0), None, 0),
        (fm2(1), Some([0xFF; 8]), 0),
        (fm2(2), Some([0; 8]), 0),
        (fm2(3), None, 1),
        (bk2("null"), None, 0),
        (bk2("[]"), None, 0),
        (bk2("[1, 2]"), pairs, 0),
        (bk2("\"AQI=\""), pairs, 0),
        (bk2("[1, 2, 3]"), None, 1),
        (mmo("AllZeros"), None, 0),
        (mmo("AllOnes"), Some([0xFF; 8]), 0),
        (mmo("Random"), None, 1),
    ] {
        let file = MovieFile::read(&bytes).unwrap();
        assert_eq!((file.movie.power.pattern, file.sync_warnings.len()), (pattern, sync_warnings));
    }
}

#[test]
fn a_random_power_on_is_named_as_the_cause_of_mesens_state() {
    let settings = "nes.ramPowerOnState Random\nnes.randomizeMapperPowerOnState false\n\
        nes.randomizeCpuPpuAlignment true\n";
    let file = mmo(settings, &[("SaveState.mss", &mesen_state(&[0; 2048]))]);
    let help = MovieFile::read(&file).unwrap_err().help.unwrap();
    assert!(help.contains("nes.ramPowerOnState and nes.randomizeCpuPpuAlignment in"), "{help}");
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    refuses("", "no FM2, BK2 or MMO");
    refuses(format!("{FM2}|0|R..\n"), "line 11 is `|0|R..`");
    refuses(FM2.replace("port1 1", "port1 2"), "port1 holds something other");
    refuses(b"version 3\nbinary 1\nlength 9\n|\0\0", "cut off after frame 1");
    refuses(
        format!("savestate base64:AAAA\n{FM2}"),
        "starts from a save state that cannot be read",
    );
    refuses(bk2("StartsFromSavestate True\n"), "save state that cannot be read: it is BizHawk's");
    refuses(bk2("Platform SNES\n"), "for the SNES");
    refuses(bk2("Core SubNESHawk\n"), "not frames");
    refuses(&bk2("")[..60], "damaged ZIP");
    refuses(mmo("", &[("SaveState.mst", b"MST")]), "Mesen 1");
    refuses(mmo("", &[("Battery.sav", b"")]), "saved game");
    refuses(fceux_state(&[0; 2048]), "a save state, and no movie");
    let frames = vec![0; 2 * (MAX_MOVIE_FRAMES as usize + 1)];
    refuses([b"version 3\nbinary 1\n|", &frames[..]].concat(), "over 2097152 frames");
}

#[test]
fn a_movie_starts_from_a_state_only_in_the_main_loop() {
    let mut ram = [0; 2048];
    let with = |ram: &[u8]| {
        format!("savestate base64:{}\n{FM2}", BASE64_STANDARD.encode(fceux_state(ram)))
    };
    refuses(with(&ram), "not saved in the game's main loop");
    ram[0x1FE..0x200].copy_from_slice(&[0x4F, 0xDB]);
    for bytes in [with(&ram).into(), mmo("", &[("SaveState.mss", &mesen_state(&ram))])] {
        let file = MovieFile::read(&bytes).unwrap();
        assert_eq!((file.movie.state.unwrap().0, file.sync_warnings.len()), (ram, 1));
    }
}

#[test]
fn save_states_give_their_ram() {
    let ram: [u8; 2048] = std::array::from_fn(|address| (address * 7 / 3) as u8);
    for state in [fceux_state(&ram), mesen_state(&ram), ram.into()] {
        assert_eq!(read_ram(&state).unwrap().0, ram);
        assert!(read_ram(&state[..state.len() - 9]).is_err());
    }
    assert!(read_ram(&mesen_state(&[0; 100])).unwrap_err().message.contains("Mesen 2"));
}

#[test]
fn scenes_name_their_movie() {
    let head = "version = 2\ngame = \"rom\"\n";
    for keys in [
        "power_on = true\n",
        "mantra = \"ab,? 01\"\n",
        "movie = \"a.fm2\"\n",
        "movie = \"a.fm2\"\nmovie_frame = 9\n",
        "movie = \"a.fm2\"\nfollows_movie = true\n",
    ] {
        let text = format!("{head}{keys}");
        assert_eq!(Scene::parse("s.toml", text.as_bytes()).unwrap().to_string(), text);
    }
    for keys in [
        "movie_frame = 9",
        "movie = 'a'\nscreen = '0:8'",
        "movie = 'a'\npower_on = true",
        "mantra = 'a'\nscreen = '0:8'",
    ] {
        assert!(Scene::parse("s.toml", format!("{head}{keys}").as_bytes()).is_err(), "{keys}");
    }
}
