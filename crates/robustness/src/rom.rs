//! ROM images. An input is a list of edits to an image, as a whole one would never be found.

use crate::{Target, noise};
use faxsprite_engine::Buttons;
use faxsprite_play::{EngineChoice, Game, Session};
use faxsprite_rom::{BANK_SIZE, Rom, sample};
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

    pub fn run(&self, input: &[u8]) {
        let Some((&[screen, extras], edits)) = input.split_first_chunk() else { return };
        match Rom::parse(self.edited(edits.as_chunks().0)).and_then(Game::from_rom) {
            Ok(game) => play(&game, screen, extras),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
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

pub fn run(input: &[u8]) {
    static SAMPLE: LazyLock<Image> = LazyLock::new(|| Image::new(sample::image()));
    assert!(
        Rom::parse(input).is_err() || input.len() >= 16 * BANK_SIZE || input.starts_with(b"PK")
    );
    SAMPLE.run(input);
}

fn play(game: &Game, screen: u8, extras: u8) {
    _ = game.notices();
    let screens = Vec::from_iter(game.screens());
    let first = usize::from(screen) * screens.len() / 256;
    // The 6502 engine is slow, and so are pictures: one input in eight has each.
    let (engine, count) = match extras % 8 {
        0 => (EngineChoice::Cpu, 1),
        _ => (EngineChoice::Native, SCREENS_PLAYED),
    };
    let game = game.with_engine(engine).unwrap();
    for &id in screens.iter().skip(first).take(count) {
        let mut session = Session::new(&game, id).expect("a listed screen loads");
        _ = (0..FRAMES).try_for_each(|_| session.step(Buttons(extras)));
        _ = session.fault_report().map(|report| report.render(false));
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
