//! Finds the fields of RAM that the engine indexes by, which the checker keeps `AddValue` from.
//!
//! Each field in turn gets a wild value in the middle of a fight. It is an index if the engine then
//! faults, or reads outside its tables: that shows as a difference between two games that are alike
//! only inside them.

use crate::fight::Fight;
use fastrand::Rng;
use faxsprite_engine::data::{Frames, SPRITE_KINDS, tables};
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::FIELDS;
use faxsprite_engine::{Engine, Fault, GameData, Mode, Native, Ram, screen, tuning};
use std::collections::{BTreeMap, BTreeSet};

const FIGHTS: u64 = 1000;
const MODE: Mode = Mode { doors: true, ..Mode::WHOLE_FRAME };

fn with_nothing_outside_the_tables(data: &GameData) -> GameData {
    let mut other = data.clone();
    other.tables.0.iter_mut().for_each(|byte| *byte ^= 0xB5);
    // The game itself runs a little past one: a spell that has hit has no right limit of its own.
    let in_tables = tables::ALL.iter().flat_map(|table| table.address..table.at(table.len + 8));
    for address in in_tables.chain(tuning::operands().map(|(address, _)| address)) {
        other.tables.set_at(address, data.tables.at(address));
    }
    // The pack has a frame of the hero's for every number, and a ROM does not.
    other.hero_frames = Frames::default();
    for number in 0..128 {
        other.hero_frames.set(number, data.hero_frames.get(number).unwrap().clone());
    }
    other
}

fn play(data: &GameData, mut ram: Ram) -> Result<Ram, Fault> {
    for _ in 0..3 {
        Native.run(MODE, data, &mut ram, &mut ())?;
        screen::follow_edge(&mut ram, data);
    }
    Ok(ram)
}

#[test]
fn the_checker_knows_every_field_that_the_engine_indexes_by() {
    let data = faxsprite_starter::data();
    let (other, kinds) = (with_nothing_outside_the_tables(&data), Vec::from_iter(0..SPRITE_KINDS));
    let mut found: BTreeMap<(u16, &str), BTreeSet<&str>> = BTreeMap::new();
    for seed in 0..FIGHTS {
        let random = &mut Rng::with_seed(seed);
        let mut fight = Fight::new(&data, &kinds, 4, random);
        for _ in 0..random.u8(..40) {
            Native.run(MODE, &data, &mut fight.ram, &mut ()).unwrap();
            fight.prepare(random);
        }
        assert!(play(&data, fight.ram.clone()) == play(&other, fight.ram.clone()), "seed {seed}");
        for field in FIELDS {
            // Each field has its own numbers, so that a new field changes no other's result.
            let mut random = Rng::with_seed(seed << 16 | u64::from(field.address));
            let mut ram = fight.ram.clone();
            ram[Byte(field.address + random.u16(..field.len))] = random.u8(..);
            // Past its tables a sprite only looks or moves oddly, and alike on every engine: any pose
            // can be drawn. So only a fault counts against a column.
            let faults = if field.per_slot {
                [play(&data, ram).err(), None]
            } else {
                let ends = [&data, &other].map(|data| play(data, ram.clone()));
                if ends[0] != ends[1] {
                    found.entry((field.address, field.name)).or_default();
                }
                ends.map(Result::err)
            };
            for fault in faults.into_iter().flatten() {
                let codes = found.entry((field.address, field.name)).or_default();
                codes.extend(fault.slot.is_none().then(|| fault.cause.code()));
            }
        }
    }
    let lines = found
        .into_iter()
        .map(|((_, name), codes)| Vec::from_iter([name].into_iter().chain(codes)).join(" ") + "\n");
    expect_test::expect_file!["../../src/indexed.txt"].assert_eq(&String::from_iter(lines));
}
