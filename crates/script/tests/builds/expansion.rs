//! Tiles that fit only in the upper half of a ROM with 32 banks.

use crate::whole_hack::assert_loads_as_natively;
use crate::{File, made_up, sheet, usa};
use faxsprite_console::{Console, Power, Program};
use faxsprite_engine::data::annex::{TILE_BANKS, TILES_HIGH, TILES_LOW};
use faxsprite_engine::{Buttons, GameData};
use faxsprite_rom::patch::Format;
use faxsprite_rom::{BANK_SIZE, Rom, Warning, own_art};

/// So many kinds of 96 tiles each.
fn large(game: &GameData, kinds: u8) -> File {
    let (mut file, mut random) = (File::default(), fastrand::Rng::with_seed(1));
    for n in 0..kinds {
        file.text += &format!(".sprite like=4 name=k{n}\n.art k{n} {n}.png poses=6\n");
        let pixels = sheet(game, 4, (6 * 32, 32), |_, _| random.usize(1..4));
        file.sheets.push((format!("{n}.png"), pixels));
    }
    file
}

fn banks(rom: &Rom) -> Vec<u8> {
    let mut banks =
        Vec::from_iter(rom.tables().look_ids().map(|id| rom.tables().get(TILE_BANKS, id)));
    banks.sort();
    banks.dedup();
    banks
}

#[test]
fn a_rom_is_expanded_only_when_nothing_else_fits() {
    let clean = made_up();
    assert_eq!(large(&clean.data(), 3).built_into(&clean).bank_count(), 16);
    let file = large(&clean.data(), 24);
    let rom = file.built_into(&clean);
    assert_eq!((rom.bank_count(), rom.file()[4], banks(&rom)), (32, 32, vec![25, 26, 28]));
    assert!(rom.bank(15) == rom.bank(31) && Rom::parse(rom.file()).unwrap() == rom);
    assert!(rom.data().art == file.over(&clean.data()).art);

    let extracted = File::extracted(&rom, None);
    assert!(file.built_into(&rom) == rom && extracted.built_into(&rom) == rom);
    assert!(extracted.built_into(&clean).data().art == rom.data().art);
    let bare = Rom::parse(clean.banks()).unwrap();
    assert!(file.built_into(&bare).file() == rom.banks());
    for format in [Format::Ips, Format::Bps] {
        let patch = clean.patch_to(&rom, format);
        assert!(patch.len() < 50_000);
        assert!(clean.patched(&patch).unwrap() == rom);
        assert!(bare.patched(&patch).unwrap().banks() == rom.banks());
    }

    let lines = String::from_iter((0..24).map(|n| format!(".sprite like=4 name=k{n}\n")));
    let emptied = File::new(&lines).built_into(&rom);
    assert!(emptied.banks()[16 * BANK_SIZE..31 * BANK_SIZE].iter().all(|&byte| byte == 0xFF));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_console_loads_tiles_from_each_bank_of_the_upper_half() {
    let clean = usa();
    for kind in [0, 12, 23] {
        let mut file = large(&clean.data(), 24);
        file.text += &format!(".place 0:0 k{kind} x=208 y=64\n.art fireball shot.png poses=4");
        file.sheets
            .push(("shot.png".into(), sheet(&clean.data(), 4, (32, 8), |x, y| (x * y / 3) % 4)));
        let rom = file.built_into(&clean);
        assert_eq!(rom.decode().warnings, []);
        assert!(faxsprite_rom::space::suits_patcher(&rom));
        assert_loads_as_natively(&rom);
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_rom_with_32_banks_keeps_what_it_has_there() {
    let clean = usa();
    let mut file = [clean.file(), &[0; 15 * BANK_SIZE], clean.fixed_bank()].concat();
    (file[4], file[16 + 26 * BANK_SIZE]) = (32, 1);
    let (base, mut hack) = (Rom::parse(file).unwrap(), large(&clean.data(), 24));
    hack.text += ".place 0:0 k23 x=208 y=64";
    let rom = hack.built_into(&base);
    assert_eq!(banks(&rom), [25, 27, 28]);
    assert!((16..25).chain([26, 29, 30]).all(|bank| rom.bank(bank) == base.bank(bank)));
    assert_loads_as_natively(&rom);

    let trampoline = own_art::rooms(&rom.tables()).pop().unwrap();
    let mut spoiled = rom.file().to_vec();
    spoiled
        [16 + usize::from(trampoline.bank) * BANK_SIZE + trampoline.addresses.start % BANK_SIZE] ^=
        1;
    let spoiled = Rom::parse(spoiled).unwrap();
    assert!(matches!(spoiled.decode().warnings[..], [Warning::Overwritten(_)]));
    assert_eq!(hack.built_into(&spoiled).decode().warnings, []);
}

/// The main loop is replaced by one that copies a tile for ever, so that most interrupts come then.
#[test]
#[ignore = "needs FAXANADU_ROM"]
fn an_interrupt_may_come_at_any_moment_of_a_copy() {
    const TEST: u16 = 0xFF10;
    const COPIES: u16 = 0x04F0;

    let clean = usa();
    let rom = large(&clean.data(), 24).built_into(&clean);
    let (tables, data) = (rom.tables(), rom.data());
    let trampoline =
        own_art::rooms(&tables).into_iter().find(|it| it.bank == 25 && it.addresses.len() < 200);
    let [trampoline_low, trampoline_high] =
        (trampoline.unwrap().addresses.start as u16).to_le_bytes();
    let [bank, low, high] = [TILE_BANKS, TILES_LOW, TILES_HIGH].map(|table| tables.get(table, 101));
    assert_eq!(bank, 25);
    #[rustfmt::skip]
    let test = [
        0xA9, 0, 0x85, 0x1F, 0x85, 0x20, // an empty queue
        0xA2, 9, 0x20, 0x1A, 0xCC,
        0xA9, low, 0x85, 0x96, 0xA9, high, 0x85, 0x97, 0xA9, 1, 0x85, 0x9B,
        0x20, trampoline_low, trampoline_high,
        0xA0, 15, 0xB9, 0xF0, 0x05, 0xD9, 0x70, 0xFF, 0xD0, 0xFE, // hangs at a wrong byte
        0x49, 0xFF, 0x99, 0xF0, 0x05, 0x88, 0x10, 0xF0,
        0xEE, 0xF0, 0x04, 0x4C, 0x10, 0xFF,
    ];
    let mut edited = tables.clone();
    edited.write(TEST, &test);
    edited.write(0xFF70, &data.art.sprites[101][0]);
    // The copy goes to the queue's last 16 bytes, and so leaves it empty.
    let (mut console, mut memory) = Console::new(&Program::new(rom.clone()), Power::of(&rom));
    edited.write(0xCFDC, &[0xA2, 0xF0, 0x60]);
    edited.write(0xDB45, &[0x4C, 0x10, 0xFF]);
    let [usual, edited] = [rom.clone(), rom.with_tables(&edited)].map(Program::new);
    while !console.is_between_frames() {
        let held = [Buttons::START, Buttons::NONE][console.frame() as usize % 2];
        console.run_frame((&usual, &data), &mut memory, [held; 2], false, &mut ()).unwrap();
    }
    for frame in 0..3000 {
        let before = memory.ram.0[usize::from(COPIES)];
        console
            .run_frame((&edited, &data), &mut memory, [Buttons::NONE; 2], false, &mut ())
            .unwrap();
        assert!(frame < 3 || memory.ram.0[usize::from(COPIES)] != before, "frame {frame}");
    }
}
