//! Game data of our own for the recorded traces: the starter pack, and worlds made from a seed.

use crate::cartridge;
use faxsprite_engine::data::Animation as A;
use faxsprite_engine::data::sprite_ids::*;
use faxsprite_engine::data::tables::{self, *};
use faxsprite_engine::data::world::{BUILDINGS, BlockLook, Destination, Door, Passage, property};
use faxsprite_engine::data::{
    Animation, Area, Category, Cell, Frame, Placement, SPRITE_KINDS, Screen,
};
use faxsprite_engine::isa::{BEHAVIOURS, Kind};
use faxsprite_engine::ram::layout::NONE;
use faxsprite_engine::tuning;
use faxsprite_engine::{GameData, data::Frames};
use faxsprite_verify::{Dice, retune};

const SCREENS: u8 = 6;
/// The kinds of block. Each has its number's low four bits as its property.
const BLOCK_KINDS: u8 = 48;

/// The starter pack, with seeded sprites and frames in the places that it leaves empty.
pub fn starter() -> GameData {
    let (mut data, spare) = (faxsprite_starter::data(), seeded(0));
    data.art = Default::default();
    // The original's code runs on it.
    data.is_pack = false;
    // The two packs' scripts share a region, so these run the starter pack's under other stats.
    let present: Vec<u8> =
        (0..SPRITE_KINDS).filter(|&id| data.animations[usize::from(id)].is_some()).collect();
    for id in (0..SPRITE_KINDS).filter(|id| !present.contains(id)) {
        data.animations[usize::from(id)] = spare.animations[usize::from(id)];
        let script = data.tables.pair(SCRIPT_POINTERS, present[usize::from(id) % present.len()]);
        data.tables.bytes_mut(SCRIPT_POINTERS)[usize::from(id) * 2..][..2].copy_from_slice(&script);
        for table in [FIRST_FRAMES, SIZES, CATEGORIES, FULL_HEALTHS, DROPS, DAMAGES] {
            data.tables.set_at(table.address + u16::from(id), spare.tables.get(table, id));
        }
    }
    for (frames, spare) in
        [(&mut data.sprite_frames, spare.sprite_frames), (&mut data.hero_frames, spare.hero_frames)]
    {
        for number in 0..=u8::MAX {
            if let (None, Some(frame)) = (frames.get(number), spare.get(number)) {
                frames.set(number, frame.clone());
            }
        }
    }
    for (number, area) in data.areas.iter_mut().enumerate() {
        share_locks(number, &mut area.doors);
    }
    cartridge::prepare(&mut data);
    data
}

/// From this world on, the constants of the code are random too.
pub const FIRST_TUNED: u8 = 21;

/// A world in which every value is random. In odd ones, some tables hold any bytes at all.
pub fn seeded(number: u8) -> GameData {
    let mut dice = Dice::new(number.into(), u64::MAX);
    let mut data = GameData::empty();
    data.tables.0.fill_with(|| dice.byte());
    for &table in tables::ALL {
        // By its address, so that a new table changes no other.
        let mut dice = Dice::new(number.into(), table.address.into());
        if number.is_multiple_of(2) || !dice.one_in(5) || table.name.ends_with("POINTERS") {
            for (index, byte) in (0..).zip(data.tables.bytes_mut(table)) {
                *byte = likely_entry(table, index, &mut dice);
            }
        }
    }
    tuning::reset(&mut data.tables);
    if number >= FIRST_TUNED {
        let operands = Vec::from_iter(tuning::operands().map(|(address, _)| address));
        retune(&mut data.tables, &operands, &mut Dice::new(number.into(), 0));
    }
    add_sprites(&mut data, number, &mut dice);
    data.sprite_frames = frames(&mut dice);
    data.hero_frames = frames(&mut dice);
    data.areas = (0..8).map(|number| area(number, &mut dice)).collect();
    cartridge::prepare(&mut data);
    data
}

/// A value of the kind that the table is meant for.
fn likely_entry(table: Table, index: u16, dice: &mut Dice) -> u8 {
    let is = |words: &[&str]| words.iter().any(|word| table.name.contains(word));
    let pointer =
        |list: Table| (list.address + index / 2 * 3).to_le_bytes()[usize::from(index % 2)];
    match table {
        WEAPON_X_POINTERS => pointer(WEAPON_X_OFFSETS),
        WEAPON_Y_POINTERS => pointer(WEAPON_Y_OFFSETS),
        RANDOM if dice.one_in(2) => dice.near(0x80, 2),
        WAVE_MASKS => 0xFF >> index,
        WAVE_TURNS => (0x100 >> index) as u8,
        SOLID_PROPERTIES => {
            u8::from(index == 1 || (index > 4 && dice.one_in(3))) * dice.within(1..=3)
        }
        SPELL_PUSHES => dice.pick(&[0, 1, 2, 3, NONE]),
        SPELL_RIGHT_LIMITS => dice.within(0xD0..=0xF8),
        DROPS => dice.pick(&[0, 47, 48, 63, 64, NONE, index as u8 % 64, index as u8 % 64]),
        REGION_LOCKS | SIZES => dice.within(0..=6),
        CRUMBLING_BLOCKS => index as u8 * 16 + property::CRUMBLING,
        BODY_BOXES if index % 4 < 2 => dice.near(0, 4),
        SOUND_PRIORITIES => dice.within(0..=5),
        _ if is(&["SHAPES", "SCALES"]) => dice.within(2..=6),
        _ if is(&["PIXELS", "SWAY", "EIGHTHS"]) => dice.within(0..=3),
        _ if is(&["SWING_FRAMES", "PUSH_FRAMES", "POSES", "ARC", "STRIDES", "SECONDS"]) => {
            dice.within(0..=7)
        }
        _ if is(&["WIDTHS", "HEIGHTS", "BOX", "TARGET_SIZES", "REACHES"]) => dice.within(6..=50),
        _ if is(&["HEALTHS", "DAMAGES", "BONUSES", "COSTS"]) => dice.within(0..=24),
        _ if is(&["PROBES", "OFFSETS", "MUZZLE", "STEPS", "SPELL_START"]) => dice.near(6, 14),
        _ if is(&["BLOCKS"]) => dice.within(0..=BLOCK_KINDS - 1),
        _ => dice.byte(),
    }
}

/// The animations that show a behaviour's own timers and stages.
#[rustfmt::skip]
pub const PAIRS: [(u8, Animation); 22] = [
    (0x02, A::Coin), (0x03, A::Rock), (0x06, A::Snake), (0x07, A::Split), (0x08, A::Burst),
    (0x0A, A::Ripasheiku), (0x0C, A::Borabohra), (0x0D, A::Pakukame), (0x0E, A::Zorugeriru),
    (0x0F, A::KingGrieve), (0x10, A::ByMemo), (0x16, A::NecronAides), (0x17, A::Bihoruda),
    (0x19, A::Yuinaru), (0x1A, A::Nash), (0x23, A::Magman), (0x24, A::Spearman),
    (0x27, A::Tamazutsu), (0x3A, A::Spring), (0x3E, A::Blasts), (0x40, A::Ishiisu),
    (0x41, A::ExecutionHood),
];

/// Gives each id a category, an animation, and a script that turns and runs one behaviour in a loop.
fn add_sprites(data: &mut GameData, world: u8, dice: &mut Dice) {
    use Category::*;

    let mut next = SCRIPT_REGION_1.address;
    for id in 0..SPRITE_KINDS {
        let turn = usize::from(id) + usize::from(world) * usize::from(SPRITE_KINDS);
        let behaviour = match id {
            WEAPON_DEATH => &BEHAVIOURS[0x07],
            SPELL_DEATH => &BEHAVIOURS[0x08],
            BOSS_DEATH => &BEHAVIOURS[0x3E],
            _ => &BEHAVIOURS[turn % BEHAVIOURS.len()],
        };
        let pair = PAIRS.iter().find(|pair| pair.0 == behaviour.id && !dice.one_in(4));
        data.animations[usize::from(id)] =
            Some(pair.map_or(A::ALL[turn % A::ALL.len()], |pair| pair.1));
        let category = match id {
            BREAD | COIN => Reward,
            WEAPON_DEATH | SPELL_DEATH | BOSS_DEATH => Effect,
            NECRON_AIDES | SUGATA | TAMAZUTSU | PAKUKAME | ZORUGERIRU => Monster,
            GLOVE..=RARE_OINTMENT if !dice.one_in(5) => Item,
            _ if dice.one_in(2) => dice.pick(&[Monster, Monster, Boss, Shot]),
            _ => dice.pick(&Category::ALL),
        };
        let category = if dice.one_in(60) { 8 } else { category as u8 };
        data.tables.bytes_mut(CATEGORIES)[usize::from(id)] = category;

        let mut script = vec![0x02, dice.within(0..=6), 0x00, behaviour.id, dice.within(0..=60)];
        script.extend(behaviour.own_operands().iter().map(
            |operand| match operand.kind.choices() {
                Some(choices) => dice.within(0..=choices - 1),
                None if operand.kind == Kind::SpeedPixels => dice.within(0..=2),
                None => dice.byte(),
            },
        ));
        // It goes round again with the phase rising.
        script.extend([0x01].into_iter().chain(next.to_le_bytes()));
        data.tables.bytes_mut(SCRIPT_POINTERS)[usize::from(id) * 2..][..2]
            .copy_from_slice(&next.to_le_bytes());
        for byte in script {
            data.tables.set_at(next, byte);
            next += 1;
        }
    }
    assert!(next <= SCRIPT_REGION_1.address + SCRIPT_REGION_1.len);
}

/// Nearly all 256 frames. A few are large enough to fill the hardware sprite list.
fn frames(dice: &mut Dice) -> Frames {
    let mut frames = Frames::default();
    let missing = dice.byte();
    for number in (0..=u8::MAX).filter(|&number| number != missing) {
        let (columns, rows) = match dice.below(40) {
            0 => (16, dice.within(1..=3)),
            1 => (dice.within(1..=3), 16),
            _ => (dice.within(1..=3), dice.within(1..=2)),
        };
        let mut cells = Vec::new();
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |at| (row, at))) {
            if cells.is_empty() || !dice.one_in(4) {
                cells.push(Cell {
                    column,
                    row,
                    tile: dice.within(0..=0xFE),
                    attributes: dice.byte(),
                });
            }
        }
        let spread = if dice.one_in(10) { 127 } else { 12 };
        let [offset_x, offset_y] = [(); 2].map(|()| dice.near(0, spread) as i8);
        frames.set(
            number,
            Frame { offset_x, offset_y, pivot: dice.within(0..=spread), columns, cells },
        );
    }
    frames
}

fn area(number: u8, dice: &mut Dice) -> Area {
    let any_screen = |dice: &mut Dice| dice.within(0..=SCREENS - 1);
    let mut doors: Vec<Door> = (0..12)
        .map(|index| Door {
            screen: any_screen(dice),
            block: dice.within(0x10..=0xAF),
            kind: dice.pick(&[index, 0x1F, 0x20 + index, 0xFD, 0xFE, 0xFF]),
            lock: index % 10,
            to: None,
        })
        .collect();
    share_locks(number.into(), &mut doors);
    let mut ways = |to_area| {
        (0..3)
            .map(|_| Passage {
                screen: any_screen(dice),
                to: Destination::nearby(to_area, dice.byte(), 0, 0),
            })
            .collect()
    };
    Area {
        name: format!("area-{number}"),
        properties: std::array::from_fn(|block| block as u8 % 16),
        looks: [BlockLook::default(); 256],
        passages: ways(number),
        gates: ways(7 - number),
        screens: (0..SCREENS).map(|_| screen(number, dice)).collect(),
        screen_names: Vec::new(),
        doors,
        region: number % 6,
        music: dice.byte(),
        pointers: [0; 23],
    }
}

/// In a ROM, doors of one kind have one lock.
fn share_locks(area: usize, doors: &mut [Door]) {
    let mut locks = [None; 64];
    for door in doors {
        door.lock = *locks[cartridge::destination(area, door.kind)].get_or_insert(door.lock);
    }
}

/// Open air, with floors, walls and odd blocks.
fn screen(area: u8, dice: &mut Dice) -> Screen {
    let mut blocks = [0; 256];
    if !dice.one_in(4) {
        blocks[0xB0..0xD0].fill(property::SOLID);
    }
    for _ in 0..dice.within(2..=14) {
        let odd = dice.within(0..=BLOCK_KINDS - 1);
        let block = dice.pick(&[property::SOLID, property::LADDER, odd, odd]);
        let (start, step, length) = (dice.below(0xF0), dice.pick(&[1, 16]), dice.within(1..=8));
        blocks[start..0xF0].iter_mut().step_by(step).take(length.into()).for_each(|at| *at = block);
    }
    // Now and then a neighbour that the area lacks.
    let neighbours = [(); 4].map(|()| match dice.below(60) {
        _ if area == BUILDINGS => NONE,
        0 => SCREENS,
        1..20 => NONE,
        _ => dice.within(0..=SCREENS - 1),
    });
    let placements = (0..dice.pick(&[0, 0, 1, 2, 9])).map(|_| {
        let (x, y) = (dice.byte() & 0xF0, dice.byte() & 0xF0);
        Placement { id: dice.within(0..=SPRITE_KINDS - 1), x, y, value: dice.byte() }
    });
    Screen {
        blocks,
        neighbours,
        placements: placements.collect(),
        event: dice.pick(&[NONE, 0, 1]),
        tileset: 0,
        palette: dice.byte(),
        sprite_palette: dice.byte(),
        start: None,
    }
}
