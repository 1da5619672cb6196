//! Pictures of a kind of sprite and of a screen, which need no running game.

use crate::WIDTH;
use crate::colour::Colour;
use crate::console::{self, Colours, FIELD_HEIGHT};
use crate::image::{Image, Rect};
use crate::sheet::pose_frame;
use crate::tile_memory::TileMemory;
use faxsprite_engine::data::art::SCREEN_TILES;
use faxsprite_engine::data::{Animation, Frame, sprite_ids};
use faxsprite_engine::{GameData, Slot};

/// One pose of a kind of sprite, ready to paint.
pub(crate) struct Portrait<'a> {
    frame: &'a Frame,
    tiles: TileMemory,
    first_tile: u8,
}

/// A sprite kind facing left, cropped, on a transparent background. `None` if it shows nothing.
pub fn sprite_thumbnail(data: &GameData, id: u8) -> Option<Image> {
    let portrait = Portrait::of(data, id)?;
    let colours = home_colours(data, id);

    let extent = |of: fn(&Dot) -> i32| {
        Some((
            portrait.dots().map(|dot| of(&dot)).min()?,
            portrait.dots().map(|dot| of(&dot)).max()?,
        ))
    };
    let ((left, right), (top, bottom)) = (extent(|dot| dot.x)?, extent(|dot| dot.y)?);
    let (width, height) = (right.abs_diff(left) + 1, bottom.abs_diff(top) + 1);
    let mut image = Image::filled(width as usize, height as usize, Colour::CLEAR);
    portrait.paint(&mut image, &colours, -left, -top);
    Some(image)
}

/// The colours of the first screen that places a kind of sprite.
pub(crate) fn home_colours(data: &GameData, id: u8) -> Colours {
    let mut screens = data.areas.iter().flat_map(|area| &area.screens);
    let home = screens.find(|screen| screen.placements.iter().any(|placed| placed.id == id));
    Colours::new(data, 0, home.map_or(0, |screen| screen.sprite_palette))
}

/// A screen without the status strip, with its sprites where they start.
pub fn screen_thumbnail(data: &GameData, area: u8, screen: u8) -> Option<Image> {
    let (screen, looks) = (data.screen(area, screen)?, &data.areas[usize::from(area)].looks);
    let colours = Colours::new(data, screen.palette, screen.sprite_palette);
    let mut image = Image::filled(WIDTH, FIELD_HEIGHT, Colour(0));
    let tiles = TileMemory::new(data, Some(screen.tileset), []);
    console::draw_blocks(&mut image.pixels, &tiles, looks, &screen.blocks);
    colours.paint(&mut image);
    for (placed, _) in screen.placements.iter().zip(Slot::all()) {
        if let Some(portrait) = Portrait::of(data, placed.id) {
            portrait.paint(&mut image, &colours, placed.x.into(), i32::from(placed.y) + 1);
        }
    }
    Some(image)
}

/// A pixel of a portrait, from the sprite's position.
struct Dot {
    x: i32,
    y: i32,
    colour: u8,
}

impl Portrait<'_> {
    fn of(data: &GameData, id: u8) -> Option<Portrait<'_>> {
        // The first pose, unless that is unseen or half buried.
        let pose = match (*data.animations.get(usize::from(id))?)? {
            Animation::Invisible => return None,
            Animation::Rock => 3,
            Animation::Borabohra | Animation::Tamazutsu => 4,
            _ => 0,
        };
        Portrait::posed(data, id, pose)
    }

    pub fn posed(data: &GameData, id: u8, pose: u8) -> Option<Portrait<'_>> {
        use sprite_ids::*;

        let animation = (*data.animations.get(usize::from(id))?)?;
        let first_tile = match (animation, data.tables.model(id)) {
            _ if data.tables.has_own_art(id) => {
                data.tables.shared_start(id).unwrap_or(SCREEN_TILES)
            }
            (Animation::Bread | Animation::Split | Animation::Burst | Animation::Blasts, _) => 0,
            (_, COIN | THROWN_SHOT | AIMED_SHOT | FIREBALL) => 0,
            (_, BOSS_SHOT) => 0x80,
            _ => SCREEN_TILES,
        };
        let owner = if id == ROCK && !data.tables.has_own_art(id) { ZORUGERIRU } else { id };
        let frame = pose_frame(data, id, pose)?;
        Some(Portrait {
            frame,
            tiles: TileMemory::new(data, None, [(owner, SCREEN_TILES)]),
            first_tile,
        })
    }

    fn dots(&self) -> impl Iterator<Item = Dot> {
        let rows = self.frame.cells.iter().flat_map(|cell| (0..8).map(move |row| (cell, row)));
        rows.flat_map(|(cell, row)| {
            let left = i32::from(self.frame.offset_x) + 8 * i32::from(cell.column);
            let y = i32::from(self.frame.offset_y) + 8 * i32::from(cell.row) + row as i32;
            let tile = cell.tile.wrapping_add(self.first_tile);
            let colours = (left..).zip(self.tiles.sprite_row(tile, cell.attributes, row));
            colours.filter(|&(_, colour)| colour != 0).map(move |(x, colour)| Dot {
                x,
                y,
                colour: console::sprite_colour(cell.attributes, colour),
            })
        })
    }

    pub fn paint(&self, image: &mut Image, colours: &Colours, x: i32, y: i32) {
        for dot in self.dots() {
            let colour = Colour(colours.0[usize::from(dot.colour)]);
            image.fill(Rect::new(x + dot.x, y + dot.y, 1, 1), colour);
        }
    }
}
