//! Lays data of our own under the original's code, in the formats that the code reads.

use faxsprite_cpu::{Cpu, Overlay, Reach};
use faxsprite_engine::data::tables::BASE;
use faxsprite_engine::data::{Animation, Area, Frame, Frames, SPRITE_KINDS, Tables};
use faxsprite_engine::ram::layout::{AREA_POINTERS, NONE};
use faxsprite_engine::{GameData, Span, tuning};

const BANK_SIZE: usize = 0x4000;
const FIXED_BANK: u8 = 15;
/// Holds each area's neighbours and doors.
const AREA_BANK: usize = 3;
const FRAME_BANK: usize = 7;
/// By area: the bank that we give to its screens.
const SCREEN_BANKS: [u8; 8] = [0, 1, 2, 4, 5, 6, 8, 9];
/// By area: the addresses of its passages, and of its gates.
const PASSAGE_LISTS: u16 = 0xEA37;
const GATE_LISTS: u16 = 0xEA9C;
/// Room in the fixed bank that no table reaches.
const SPARE: u16 = 0xFD00;
/// The area that numbers its doors from 32.
const TOWNS: usize = 3;

/// Which of an area's 64 destinations, each with its lock, a kind of door uses.
pub fn destination(area: usize, kind: u8) -> usize {
    usize::from(if area == TOWNS { kind.wrapping_sub(0x20) } else { kind } % 64)
}

/// The parts of the encoding that lie in the data itself. The native engine runs on the result too.
pub fn prepare(data: &mut GameData) {
    let (_, pointers) = banks(data);
    let (lists, _) = ways(data);
    for (area, pointers) in data.areas.iter_mut().zip(pointers) {
        area.pointers = pointers;
    }
    (SPARE..).zip(lists).for_each(|(address, byte)| data.tables.set_at(address, byte));
}

/// An engine that runs `code` on prepared data. It holds nothing else of the ROM.
pub fn build(code: &Tables, data: &GameData) -> (Cpu, Overlay) {
    let cpu = Cpu::with_program(&banks(data).0.concat(), FIXED_BANK, code);
    let reading_code = Reach::of(code, Span::WholeFrame).reading_code;
    let mut code = code.clone();
    let mut put = |start: u16, bytes: &[u8]| {
        (start..).zip(bytes).for_each(|(address, &byte)| code.set_at(address, byte));
    };
    for id in 0..SPRITE_KINDS {
        let routines = data.animations[usize::from(id)].expect("every id is animated").routines();
        let routine = routines[usize::from(id) % routines.len()];
        put(Animation::table_entry(id), &(routine - 1).to_le_bytes());
    }
    tuning::operands().for_each(|(address, _)| put(address, &[data.tables.at(address)]));
    let (lists, starts) = ways(data);
    put(SPARE, &lists);
    for (offset, [passages, gates]) in (0..).step_by(2).zip(starts) {
        put(PASSAGE_LISTS + offset, &passages.to_le_bytes());
        put(GATE_LISTS + offset, &gates.to_le_bytes());
    }
    (cpu, Overlay { code, reading_code })
}

/// The lists of passages and gates, and where each area's two start.
fn ways(data: &GameData) -> (Vec<u8>, Vec<[u16; 2]>) {
    let mut bytes = Vec::new();
    let mut list = |entries: Vec<u8>| {
        let start = SPARE + bytes.len() as u16;
        bytes.extend(entries.into_iter().chain([NONE]));
        start
    };
    let starts = data.areas.iter().map(|area| {
        let passages = area.passages.iter().flat_map(|way| [way.screen, way.to.screen, 0, 0]);
        let gates =
            area.gates.iter().flat_map(|way| [way.screen, way.to.area, way.to.screen, 0, 0]);
        [list(passages.collect()), list(gates.collect())]
    });
    let starts = starts.collect();
    (bytes, starts)
}

/// All banks, and each area's pointers into them.
fn banks(data: &GameData) -> (Vec<Vec<u8>>, Vec<[u8; 23]>) {
    let mut banks = vec![Vec::new(); 16];
    let frames = &mut banks[FRAME_BANK];
    frames.resize(10, 0);
    for (pointer, set) in [(6, &data.sprite_frames), (8, &data.hero_frames)] {
        let table = add_frames(frames, set);
        frames[pointer..][..2].copy_from_slice(&table.to_le_bytes());
    }
    let areas = data.areas.iter().enumerate();
    let pointers = areas.map(|(number, area)| add_area(&mut banks, number, area)).collect();
    for bank in &mut banks {
        assert!(bank.len() <= BANK_SIZE);
        bank.resize(BANK_SIZE, 0);
    }
    (banks, pointers)
}

/// Appends to a bank, and gives the offset.
fn add(bank: &mut Vec<u8>, bytes: impl IntoIterator<Item = u8>) -> u16 {
    let offset = bank.len() as u16;
    bank.extend(bytes);
    offset
}

/// Appends some records and a table of their offsets, and gives the table's offset.
fn add_table(bank: &mut Vec<u8>, records: impl Iterator<Item = Vec<u8>>) -> u16 {
    let offsets: Vec<u16> = records
        .inspect(|record| assert!(record.len() <= 256, "the game indexes a record with one byte"))
        .map(|record| add(bank, record))
        .collect();
    add(bank, offsets.into_iter().flat_map(u16::to_le_bytes))
}

fn add_frames(bank: &mut Vec<u8>, frames: &Frames) -> u16 {
    add_table(bank, (0..=u8::MAX).map(|number| frames.get(number).map(frame).unwrap_or_default()))
}

fn frame(frame: &Frame) -> Vec<u8> {
    let last_row = frame.cells.last().map_or(0, |cell| cell.row);
    let size = last_row << 4 | (frame.columns - 1);
    let mut bytes = vec![size, frame.offset_x as u8, frame.offset_y as u8, frame.pivot];
    for (row, column) in (0..=last_row).flat_map(|row| (0..frame.columns).map(move |at| (row, at)))
    {
        match frame.cells.iter().find(|cell| (cell.row, cell.column) == (row, column)) {
            Some(cell) => bytes.extend([cell.tile, cell.attributes]),
            None => bytes.push(NONE),
        }
    }
    bytes
}

fn add_area(banks: &mut [Vec<u8>], number: usize, area: &Area) -> [u8; 23] {
    let screens = area.screens.iter().map(|screen| pack(&screen.blocks));
    let screens = add_table(&mut banks[usize::from(SCREEN_BANKS[number])], screens);
    let bank = &mut banks[AREA_BANK];
    let neighbours = add(bank, area.screens.iter().flat_map(|screen| screen.neighbours));
    let doors = area.doors.iter().flat_map(|door| [door.screen, door.block, door.kind, 0]);
    let doors = add(bank, doors.chain([NONE]));
    let mut destinations = [[0; 4]; 64];
    for door in &area.doors {
        destinations[destination(number, door.kind)][2] = door.lock;
    }
    let destinations = add(bank, destinations.into_iter().flatten());

    let mut pointers = [0; 23];
    let mut put = |address: u16, bytes: &[u8]| {
        pointers[usize::from(address - AREA_POINTERS.0)..][..bytes.len()].copy_from_slice(bytes);
    };
    for (address, offset) in
        [(0x7A, screens), (0x8A, neighbours), (0x8D, doors), (0x8F, destinations)]
    {
        put(address, &(BASE + offset).to_le_bytes());
    }
    put(0x8C, &[SCREEN_BANKS[number]]);
    pointers
}

/// Two bits for each block: as the one to its left, above, or above left; or else 3 and the block.
fn pack(blocks: &[u8; 256]) -> Vec<u8> {
    let mut bits = Vec::new();
    let mut put = |value: u8, count: u8| bits.extend((0..count).rev().map(|bit| value >> bit & 1));
    for (place, &block) in blocks.iter().enumerate() {
        match [1, 16, 17].iter().position(|&back| place >= back && blocks[place - back] == block) {
            Some(source) => put(source as u8, 2),
            None => {
                put(3, 2);
                put(block, 8);
            }
        }
    }
    let byte = |bits: &[u8]| bits.iter().enumerate().map(|(at, bit)| bit << (7 - at)).sum();
    bits.chunks(8).map(byte).collect()
}
