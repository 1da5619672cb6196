//! The story of a ROM: its dialogues are read and played, and its messages are read.

use crate::{Target, noise};
use faxsprite_engine::screen;
use faxsprite_engine::story::{Answer, Belongings};
use faxsprite_rom::{BANK_SIZE, Rom, sample};
use std::sync::LazyLock;

pub const TARGET: Target = Target { name: "story", run, seeds, words: Vec::new };

const HEADER_SIZE: usize = 16;
const BANK: u8 = 12;
/// Where an input is laid, in that bank. It starts with two dialogues' low and high address bytes,
/// and is also read as messages.
const START: u16 = 0x9000;

fn put(file: &mut [u8], bank: u8, address: u16, bytes: &[u8]) {
    let start = HEADER_SIZE + usize::from(bank) * BANK_SIZE + usize::from(address) % BANK_SIZE;
    file[start..][..bytes.len()].copy_from_slice(bytes);
}

/// The sample image, with the instructions by which the tables are found.
static IMAGE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let ([low, high], mut file) = (START.to_le_bytes(), sample::image());
    put(&mut file, BANK, 0x8200, &[0xBD, low, high, 0x85, 0, 0xBD, low + 2, high]);
    put(&mut file, BANK, 0x8300, &[0xAD, 0x2D, 0x04, 0x3D, low, high]);
    put(&mut file, 15, 0xF400, &[0xA2, BANK, 0x20, 0, 0, 0xA2, low, 0x86, 0, 0xA2, high, 0x86, 0]);
    put(&mut file, 15, 0xF420, &[0x0A, 0x0A, 0x0A, 0xAA, 0xBD, 0x00, 0xFE, 0x4C]);
    file
});

pub fn run(input: &[u8]) {
    let mut file = IMAGE.clone();
    put(&mut file, BANK, START, &input[..input.len().min(0x3000)]);
    put(&mut file, 15, 0xFE00, &input[..input.len().min(0x100)]);
    let rom = Rom::parse(file).unwrap();
    rom.messages();
    assert_eq!(rom.title_names().len(), 16);

    let (story, mut ram) = (rom.story(), screen::new_game());
    assert_eq!(story.dialogues.len(), 2);
    let mut hero = Belongings::of(&ram);
    for dialogue in &story.dialogues {
        let trades = dialogue
            .wares()
            .take(4)
            .flat_map(|it| [Answer::Buy, Answer::Sell].map(|answer| answer(it.item)));
        for answer in [Answer::Yes].into_iter().chain(trades) {
            dialogue.play(answer, &mut hero);
        }
        assert!(!dialogue.possible(|_| true).is_empty());
    }
    story.revive(&rom.tables(), &mut hero);
    hero.write(&mut ram);
}

fn seeds() -> Vec<Vec<u8>> {
    const ACTIONS: u8 = 24;
    let high = START.to_le_bytes()[1];
    // Two shops with one list of wares, each behind a test.
    let mut shops = vec![4, 15, high, high, 0, 9, 200, 0, 13, 11, high, 8, 24, high, 0];
    shops.extend([0, 15, 11, high, 17, 24, high, 0, 0, 0x90, 9, 0, 0x84, 1, 0, 0xFF]);
    let random = (0..8).map(|seed| {
        let actions = noise(seed, 40).into_iter().map(|byte| byte % ACTIONS);
        Vec::from_iter([4, 24, high, high].into_iter().chain(actions))
    });
    random.chain([shops, b"Hi,\xFD\xFB!\xFC\xFEthere\xFF".into()]).collect()
}
