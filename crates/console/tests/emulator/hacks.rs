//! Hacks with loading code of their own, against the same ROMs in the emulator.

use crate::console::{Console, ROM};
use crate::loading::compare_doors;
use crate::pictures::compare_next_frame;
use faxsprite_engine::data::world::{BUILDINGS, Door};
use faxsprite_engine::ram::layout::BLOCKS;
use faxsprite_rom::code::Edits;
use faxsprite_rom::{BANK_SIZE, Rom};
use std::collections::BTreeMap;

/// Where the blocks or the picture of these outdoor screens are not the game's.
fn compare_screens(console: &mut Console, screens: impl Iterator<Item = (u8, u8)>) -> Vec<String> {
    let differences = screens.filter_map(|(area, number)| {
        console.warp(area, number, (0x70, 0x10));
        let ours = console.data.screen(area, number).unwrap().blocks;
        let blocks = (*console.ram().bytes_mut(BLOCKS) != ours).then(|| "the blocks".into());
        blocks.or(compare_next_frame(console).1).map(|what| format!("{area}:{number}: {what}"))
    });
    differences.collect()
}

#[test]
#[ignore = "needs FAXANADU_HACKS"]
fn doors_and_screens_of_real_hacks_are_as_in_the_game() {
    // One ROM for each set of edited loading routines.
    let by_edits =
        BTreeMap::from_iter(faxsprite_fixtures::hack_files().into_iter().map(|(name, file)| {
            let rom = Rom::parse(file).unwrap();
            let loading =
                Edits::of(&rom.tables()).0.into_iter().filter(|routine| routine.loads.is_some());
            (Vec::from_iter(loading.map(|routine| routine.addresses.start)), (name, rom))
        }));
    assert!(by_edits.len() > 1, "no hack has loading code of its own");
    for (name, rom) in by_edits.values() {
        let mut console = Console::boot_file(rom.file());
        let is_chosen =
            |door: &Door| door.to.is_none_or(|to| to.area != BUILDINGS || to.screen % 8 == 0);
        let (opened, mut wrong) = compare_doors(&mut console, is_chosen);
        wrong.extend(compare_screens(
            &mut console,
            [0, 1, 2, 3, 5, 6, 7].map(|area| (area, 6)).into_iter(),
        ));
        println!("{name}: {opened} doors");
        assert!(opened > 30 && wrong.is_empty(), "{name}: {wrong:#?}");
    }
}

/// The USA game laid out as later versions of Echoes of Eolis lay it out, with code of our own: 32
/// banks, screens in banks 17 to 19, tilesets in bank 29, and a routine in cartridge RAM that gives
/// screen 8 of each area another tileset.
fn expansion() -> Vec<u8> {
    const SWITCH: u16 = 0xFD00;
    const COPY: u16 = 0xFD80;
    const FOR_RAM: u16 = 0xFE00;

    let mut banks = ROM.banks().as_chunks::<BANK_SIZE>().0.to_vec();
    banks.resize(32, [0xFF; BANK_SIZE]);
    [(0, 17), (1, 18), (2, 19), (4, 29)].into_iter().for_each(|(old, new)| banks.swap(old, new));
    let fixed = &mut banks[15];
    fixed[0xDF34 % BANK_SIZE..][..8].iter_mut().for_each(|bank| *bank += 17);
    let mut put = |address: u16, code: &[&[u8]]| {
        let code = code.concat();
        fixed[usize::from(address) % BANK_SIZE..][..code.len()].copy_from_slice(&code);
    };
    let with = |opcode, address: u16| [opcode, address as u8, (address >> 8) as u8];
    let [jsr, jmp, sta, stx] = [0x20, 0x4C, 0x8D, 0x8E].map(|opcode| move |at| with(opcode, at));
    let [lda, ldx, and, cmp, bne, beq] =
        [0xA9, 0xA2, 0x29, 0xC9, 0xD0, 0xF0].map(|opcode| move |n| [opcode, n]);
    let [load, store, inc, dec] = [0xA5, 0x85, 0xE6, 0xC6].map(|opcode| move |at| [opcode, at]);
    let (txa, inx, rts) = (&[0x8A], &[0xE8], &[0x60]);
    let five_bits = |register| [&sta(register)[..], &[0x4A]].concat().repeat(5);

    put(0xCEE1, &[&ldx(29)]);
    put(
        SWITCH,
        &[
            &lda(0x80),
            &sta(0xFFFF),
            txa,
            &and(0x10),
            &five_bits(0xBFFF),
            txa,
            &and(0x0F),
            &five_bits(0xFFFF),
            rts,
        ],
    );
    // The main program switches again if the interrupt has come between.
    put(
        0xCC1D,
        &[&lda(1), &store(0x12), &jsr(SWITCH), &load(0x12), &cmp(1), &bne(0xF3), &dec(0x12), rts],
    );
    put(0xCC85, &[&stx(0x0100), &load(0x12), &beq(2), &inc(0x12), &jmp(SWITCH)]);
    put(0xC95A, &[&jmp(COPY)]);
    put(COPY, &[&ldx(0), &with(0xBD, FOR_RAM), &with(0x9D, 0x6000), inx, &bne(0xF7), &jmp(0xDA6A)]);
    put(0xDD46, &[&jsr(0x6000)]);
    put(
        FOR_RAM,
        &[&jsr(0xDD13), &load(0x63), &cmp(8), &beq(1), rts, &lda(3), &store(0x95), &jmp(0xCEB8)],
    );
    banks[31] = banks[15];
    [b"NES\x1A\x20\0\x13\0\0\0\0\0\0\0\0\0", banks.as_flattened()].concat()
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn an_expansion_with_its_own_bank_switching_and_tilesets_looks_as_in_the_game() {
    let file = expansion();
    let loaded = faxsprite_console::loading::load(&Rom::parse(&file[..]).unwrap());
    assert_eq!((&loaded.warnings[..], loaded.cartridge.at(0x6000)), (&[][..], 0x20));
    assert_eq!([7, 8].map(|number| loaded.data.screen(0, number).unwrap().tileset), [0, 3]);
    let screens = [0, 1, 2, 3, 5, 6, 7].into_iter().flat_map(|area| [(area, 7), (area, 8)]);
    assert_eq!(compare_screens(&mut Console::boot_file(&file), screens), [""; 0]);
}
