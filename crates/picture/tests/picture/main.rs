mod console;
mod files;
mod overlays;
mod sheets;

use faxsprite_engine::data::art::Tile;
use faxsprite_engine::data::tables::{SOLID_PROPERTIES, TILE_COUNTS};
use faxsprite_engine::data::world::BlockLook;
use faxsprite_engine::data::{Area, Placement, Screen};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::tiles::Graphics;
use faxsprite_engine::{GameData, Ram, screen};
use faxsprite_picture::{Image, Options, STATUS_HEIGHT};

const BACKDROP: u8 = 0x21;
const SPRITE: u8 = 4;
/// The tile of [`SPRITE`] that is all colour 1. The next has only its top left pixel, in colour 2.
const FULL: u8 = 0x90;

fn tile(colour: u8) -> Tile {
    std::array::from_fn(|row| (colour >> (row / 8) & 1) * 0xFF)
}

/// One screen of air with solid blocks at 32,32 and 48,32, and one sprite at 100,100. Background
/// colours are `$00` plus their place, and sprite colours `$10` plus theirs.
fn world() -> (GameData, Ram) {
    let mut data = GameData::empty();
    let mut corner = [0; 16];
    corner[8] = 0x80;
    data.art.tilesets = vec![(0..4).map(tile).collect()];
    data.art.palettes = vec![std::array::from_fn(|at| if at == 0 { BACKDROP } else { at as u8 })];
    data.art.sprite_palettes = vec![std::array::from_fn(|at| 0x10 + at as u8)];
    data.art.sprites = vec![vec![tile(1), corner]; 8];
    data.tables.bytes_mut(TILE_COUNTS).fill(2);
    data.tables.bytes_mut(SOLID_PROPERTIES)[1] = 1;
    let mut looks = [BlockLook::default(); 256];
    looks[1] = BlockLook { tiles: [1, 2, 3, 0], attributes: 0b1001 };
    let screen = Screen {
        blocks: std::array::from_fn(|place| u8::from(matches!(place, 0x22 | 0x23))),
        neighbours: [NONE; 4],
        placements: vec![Placement { id: SPRITE, x: 100, y: 100, value: NONE }],
        event: NONE,
        tileset: 0,
        palette: 0,
        sprite_palette: 0,
        start: None,
    };
    data.areas.push(Area {
        screen_names: Vec::new(),
        name: "yard".into(),
        properties: std::array::from_fn(|block| u8::from(block == 1)),
        looks,
        screens: vec![screen],
        doors: Vec::new(),
        passages: Vec::new(),
        gates: Vec::new(),
        region: 0,
        music: 0,
        pointers: [0; 23],
    });
    let mut ram = screen::new_game();
    screen::load(&mut ram, &data, 0, 0).unwrap();
    (data, ram)
}

fn draw(data: &GameData, ram: &Ram, options: Options<'_>) -> Image {
    faxsprite_picture::draw(data, ram, Graphics::of_screen(ram, data).starts(data), &options)
}

/// The colour at a place of the game, in a picture of scale 1.
fn at(image: &Image, x: usize, y: usize) -> u8 {
    image.pixel(x, y + STATUS_HEIGHT).unwrap().0
}

/// Fills the hardware sprite list with the x, y, tile and attributes of sprites in the game.
fn show(ram: &mut Ram, sprites: &[(u8, u8, u8, u8)]) {
    let (entries, _) = ram.bytes_mut::<256>(OAM).as_chunks_mut();
    for (entry, &(x, y, tile, attributes)) in entries[1..].iter_mut().zip(sprites) {
        *entry = [y + STATUS_HEIGHT as u8 - 1, tile, attributes, x];
    }
}
