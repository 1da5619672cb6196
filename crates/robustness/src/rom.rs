//! ROM images: decoded, and played natively. An input is a list of edits to an image, as a whole
//! one would never be found. Running an image's own code takes far longer, and is left to
//! [`hack`](crate::hack).

use crate::{Target, noise};
use faxsprite_engine::{Buttons, GameData};
use faxsprite_play::{Game, Session};
use faxsprite_rom::{BANK_SIZE, Decoded, Rom, sample};
use std::sync::LazyLock;

pub const TARGET: Target = Target { name: "rom", run, seeds, words: Vec::new };

const HEADER_SIZE: usize = 16;
/// A bank starts with its pointers.
const POINTERS: usize = 0x300;
const SCREENS_PLAYED: usize = 3;
const FRAMES: usize = 3;

pub struct Image {
    banks: Vec<u8>,
    header: Vec<u8>,
    /// The places of the bytes that are not 0.
    used: Vec<usize>,
}

impl Image {
    pub fn new(file: Vec<u8>) -> Image {
        let banks = Rom::parse(file).expect("the image to edit must load").banks().to_vec();
        let used = (0..banks.len()).filter(|&at| banks[at] != 0).collect();
        Image { banks, header: sample::image()[..HEADER_SIZE].to_vec(), used }
    }

    /// The image that `FAXANADU_ROM` names, if it is set.
    pub fn from_environment() -> Option<Image> {
        let path = std::env::var_os("FAXANADU_ROM").filter(|path| !path.is_empty())?;
        Some(Image::new(std::fs::read(path).expect("FAXANADU_ROM must name a file")))
    }

    /// The edited image if it is taken for a ROM, and the two bytes that choose how to play it.
    pub(crate) fn parse(&self, input: &[u8]) -> Option<(Rom, [u8; 2])> {
        let (&choices, edits) = input.split_first_chunk()?;
        let rom = Rom::parse(self.edited(edits.as_chunks().0));
        Some((rom.inspect_err(|error| assert!(!error.to_string().is_empty())).ok()?, choices))
    }

    fn edited(&self, edits: &[[u8; 4]]) -> Vec<u8> {
        let (mut header, mut banks) = (self.header.clone(), self.banks.clone());
        let mut length = usize::MAX;
        for &[kind, low, high, value] in edits {
            let number = usize::from(u16::from_le_bytes([low, high]));
            let bank = usize::from(kind % 16) * BANK_SIZE;
            match kind {
                0x00..0x40 => banks[bank + number % BANK_SIZE] = value,
                0x40..0x90 => banks[bank + number % POINTERS] = value,
                0x90..0xE0 => banks[self.used[number * self.used.len() / 0x1_0000]] = value,
                0xE0..0xF0 => {
                    let start = number % BANK_SIZE;
                    let end = BANK_SIZE.min(start + (16 << (3 * (high >> 6))));
                    banks[bank..][start..end].fill(value);
                }
                0xF0..0xFC => header.get_mut(number % HEADER_SIZE).map_or((), |at| *at = value),
                0xFC => header.resize([0, HEADER_SIZE, HEADER_SIZE + 512][number % 3], 0),
                0xFD => banks = banks[..16 * BANK_SIZE].repeat(2),
                _ => length = number << (value % 5),
            }
        }
        header.extend(banks);
        header.truncate(length);
        header
    }
}

pub(crate) static SAMPLE: LazyLock<Image> = LazyLock::new(|| Image::new(sample::image()));

pub fn run(input: &[u8]) {
    assert!(
        Rom::parse(input).is_err() || input.len() >= 16 * BANK_SIZE || input.starts_with(b"PK")
    );
    run_on(&SAMPLE, input);
}

pub fn run_on(image: &Image, input: &[u8]) {
    if let Some((rom, [screen, extras])) = image.parse(input) {
        play(&Game::from_data(decode(&rom)), screen, extras);
    }
}

pub(crate) fn decode(rom: &Rom) -> GameData {
    let Decoded { data, warnings } = rom.decode();
    assert!(warnings.iter().all(|warning| !warning.to_string().is_empty()));
    data
}

pub(crate) fn play(game: &Game, screen: u8, extras: u8) {
    let screens = Vec::from_iter(game.screens());
    let first = usize::from(screen) * screens.len() / 256;
    for &id in screens.iter().skip(first).take(SCREENS_PLAYED) {
        let mut session = Session::new(game, id).expect("a listed screen loads");
        _ = (0..FRAMES).try_for_each(|_| session.step(Buttons(extras)));
        _ = session.fault_report().map(|report| report.render(false));
        // Pictures are slow, so one input in eight has one.
        if extras % 8 == 1 && id == screens[first] {
            let (data, graphics) = (game.data(), session.loaded_graphics());
            faxsprite_picture::draw(data, &session.portrait(), graphics, &Default::default());
            faxsprite_picture::sprite_thumbnail(data, screen);
        }
    }
}

fn seeds() -> Vec<Vec<u8>> {
    (0..32).map(|seed| noise(seed, 2 + 4 * (seed as usize % 8))).collect()
}
