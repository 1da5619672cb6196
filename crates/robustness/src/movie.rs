//! Movies and save states: read, and written again.

use crate::{Target, archive, noise, prefixed, words_of};
use faxsprite_engine::Buttons;
use faxsprite_formats::{MovieFile, MovieFormat, read_ram};
use faxsprite_play::{Movie, Switch};
use faxsprite_rom::{Rom, sample};
use std::sync::LazyLock;

pub const TARGET: Target = Target { name: "movie", run, seeds, words: || words_of(WORDS) };

const WORDS: &str = "version binary length fourscore port0 port1 palFlag savestate base64: 0x \
    romChecksum comment |0| |2| LogKey: #P2 Reset Power Core SHA1 StartsFromSavestate FCSX MSS \
    memoryManager.internalRam RAMInitOption nes.ramPowerOnState AllOnes Auto";
/// Parts the files of an archive. Changes to an archive itself rarely get past its checksums.
const NEXT_FILE: u8 = 0x1C;

static ROM: LazyLock<Rom> = LazyLock::new(|| Rom::parse(sample::image()).unwrap());

pub fn run(input: &[u8]) {
    match input {
        [0, bytes @ ..] => _ = read_ram(bytes),
        [1, bytes @ ..] => read(&packed(["Header.txt", "Input Log.txt", "Comments.txt"], bytes)),
        [2, bytes @ ..] => read(&packed(["GameSettings.txt", "Input.txt", "SaveState.mss"], bytes)),
        [_, bytes @ ..] => read(bytes),
        [] => {}
    }
}

fn read(bytes: &[u8]) {
    let Ok(file) = MovieFile::read(bytes) else { return };
    _ = file.other_rom();
    if file.movie.state.is_some() {
        return;
    }
    for format in [MovieFormat::Fm2, MovieFormat::Bk2] {
        let mut movie = file.movie.retimed(format.emulator());
        let written = format.write(&movie, &ROM, "game", Some(&file));
        let again = MovieFile::read(&written).expect("what we write can be read");
        movie.power = movie.power.on(&ROM);
        assert_eq!(again.movie, movie);
    }
}

fn packed(names: [&str; 3], files: &[u8]) -> Vec<u8> {
    let files = names.into_iter().zip(files.splitn(3, |&byte| byte == NEXT_FILE));
    archive::packed(files, zip::CompressionMethod::Stored)
}

fn seeds() -> Vec<Vec<u8>> {
    let mut movie = Movie::default();
    for (frame, bits) in noise(1, 12).into_iter().enumerate() {
        movie.push([Buttons(bits), Buttons(bits & 3)], (frame == 5).then_some(Switch::Reset));
    }
    let counted = |bytes: &[u8]| [&(bytes.len() as u32).to_le_bytes(), bytes].concat();
    let ram = counted(&noise(2, 2048));
    let processor = counted(&[b"RAM\0", &ram[..]].concat());
    let fceux = [b"FCSX", &[0; 8][..], &[0xFF; 4], &[1], &processor].concat();
    let mesen = [b"MSS\0\0\0\0\x04", &[0; 32][..], b"memoryManager.internalRam\0", &ram].concat();
    let bk2 =
        "Platform NES\nCore NesHawk\n\x1C[Input]\nLogKey:#Reset|Power|#P1 Up|P1 A|\n|r.|.A|\n";
    vec![
        prefixed(0, fceux),
        prefixed(0, mesen),
        prefixed(1, bk2),
        prefixed(
            2,
            "emu.consoleType Nes\nnes.region Pal\n\x1C|..|U......A|........\n|R.|........\n",
        ),
        prefixed(3, MovieFormat::Fm2.write(&movie, &ROM, "game", None)),
        prefixed(3, MovieFormat::Bk2.write(&movie, &ROM, "game", None)),
        prefixed(3, b"version 3\nbinary 1\nlength 2\nport0 1\n|\0\x81\x01\x08"),
    ]
}
