//! The frames of the hero, his weapons and his shields, and the tables that place them.

use crate::pixels::{Bank, pictures};
use crate::sheet::{Section, named, sheet};
use crate::tables::{set, set_entry, set_words};
use faxsprite_engine::GameData;
use faxsprite_engine::data::art::{COMMON_TILES, SHIELD_TILES};
use faxsprite_engine::data::tables::*;
use faxsprite_engine::data::{Frame, Tables};
use faxsprite_engine::gear::WEAPON_NAMES;

const POSES: usize = 8;
/// The poses in which the weapon hits.
const STRIKES: [usize; 2] = [5, 6];
const WIDTH: i8 = 16;
/// The rows of tiles above this one are his head, which keeps its colours in any armour.
const FIRST_ARMOURED_ROW: u8 = 2;
/// The weapon's tiles follow the two of the shield.
const FIRST_WEAPON_TILE: u8 = SHIELD_TILES + 2;

/// Adds a frame, and gives its number.
fn add(frames: &mut Vec<Frame>, frame: Frame) -> u8 {
    frames.push(frame);
    (frames.len() - 1) as u8
}

pub(crate) fn fill(data: &mut GameData) {
    let art = sheet!("art/hero.txt");
    let mut frames = Vec::new();
    add_outfits(data, &mut frames, &art);
    add_shields(data, &mut frames, named(&art, "shields"));
    for (weapon, name) in (0..).zip(WEAPON_NAMES) {
        let (grip, drawing) = (named(&art, "grip"), named(&art, name));
        set_entry(&mut data.tables, WEAPON_FRAMES, weapon, &[frames.len() as u8]);
        let tiles = add_weapon(&mut data.tables, &mut frames, weapon, grip, drawing);
        if tiles.0.len() > usize::from(COMMON_TILES - FIRST_WEAPON_TILE) {
            drawing.fail(format_args!("{} tiles are too many", tiles.0.len()));
        }
        data.art.weapons.push(tiles.0);
    }
    let tables = &mut data.tables;
    tables.bytes_mut(WEAPON_TILES).fill(FIRST_WEAPON_TILE);
    // A shield does not change how he holds a weapon, and all weapons are held at one height.
    set_words(tables, WEAPON_X_POINTERS, |index| {
        WEAPON_X_OFFSETS.address + index / 2 * 2 * POSES as u16
    });
    set_words(tables, WEAPON_Y_POINTERS, |_| WEAPON_Y_OFFSETS.address);
    for number in 0..=u8::MAX {
        data.hero_frames.set(number, frames.get(usize::from(number)).unwrap_or(&frames[0]).clone());
    }
}

fn add_outfits(data: &mut GameData, frames: &mut Vec<Frame>, art: &[Section]) {
    let (body, arm) = (named(art, "body"), named(art, "arm"));
    let (poses, arm_picture) = (pictures(body), &pictures(arm)[0]);
    let mut tiles = Bank::default();
    let poses: Vec<_> = poses.iter().map(|pose| tiles.frame(pose, 0, 0)).collect();
    for (armour, palette) in (0..).zip(body.array::<4>("palettes")) {
        set_entry(&mut data.tables, BODY_FRAMES, armour, &[frames.len() as u8; 2]);
        for mut pose in poses.iter().cloned() {
            for cell in pose.cells.iter_mut().filter(|cell| cell.row >= FIRST_ARMOURED_ROW) {
                cell.attributes |= palette;
            }
            frames.push(pose);
        }
        let offset_y = arm.byte("y").cast_signed();
        let number = add(frames, Frame { offset_y, ..tiles.frame(arm_picture, 0, palette) });
        set_entry(&mut data.tables, ARM_FRAMES, armour, &[number; 2]);
    }
    if tiles.0.len() > SHIELD_TILES.into() {
        body.fail(format_args!("{} tiles are too many", tiles.0.len()));
    }
    data.art.outfits = vec![tiles.0; BODY_FRAMES.len.into()];
}

/// The shields share one frame, so each is two tiles in the same order.
fn add_shields(data: &mut GameData, frames: &mut Vec<Frame>, art: &Section) {
    let shields = pictures(art);
    let frame = Bank::default().frame(&shields[0], 0, art.byte("palette"));
    let number = add(frames, Frame { offset_y: art.byte("y").cast_signed(), ..frame });
    set(&mut data.tables, SHIELD_FRAMES, &[number; POSES]);
    data.art.shields = shields.iter().map(|shield| shield.0.concat()).collect();
}

/// The game draws a weapon from the corner of its hit box, which lies ahead of the hero in a
/// strike. The grip counts from the hero's corner, so each frame makes up the difference.
fn add_weapon(
    tables: &mut Tables,
    frames: &mut Vec<Frame>,
    weapon: u8,
    grip: &Section,
    art: &Section,
) -> Bank {
    let drawings = pictures(art);
    let reach = tables.pair(WEAPON_REACHES, weapon)[0].cast_signed();
    let mut tiles = Bank::default();
    let mut box_offsets = Vec::new();
    for (pose, &(_, place)) in grip.fields.iter().enumerate() {
        let [left, right] = if STRIKES.contains(&pose) { [-reach, WIDTH] } else { [0, 0] };
        box_offsets.extend([left, right].map(i8::cast_unsigned));
        if place == "none" {
            frames.push(Frame { columns: 1, ..Frame::default() });
            continue;
        }
        let [drawing, x, y] = grip.exactly(place).map(u8::cast_signed);
        frames.push(Frame {
            offset_x: x - left,
            offset_y: y - tables.bytes(WEAPON_Y_OFFSETS)[pose].cast_signed(),
            pivot: ((WIDTH + left - right) / 2 - x).cast_unsigned(),
            ..tiles.frame(&drawings[drawing as usize], 0, art.byte("palette"))
        });
    }
    set_entry(tables, WEAPON_X_OFFSETS, weapon, &box_offsets);
    tiles
}
