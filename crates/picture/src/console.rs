//! What the picture unit makes of the block map and the hardware sprite list.

use crate::colour::Colour;
use crate::image::Image;
use crate::tile_memory::TileMemory;
use crate::{HEIGHT, STATUS_HEIGHT, WIDTH};
use faxsprite_engine::data::art::Palettes;
use faxsprite_engine::data::world::BlockLook;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{GameData, Ram};

/// The height of the picture below the status bar.
pub const FIELD_HEIGHT: usize = HEIGHT - STATUS_HEIGHT;
const SPRITES_A_LINE: u8 = 8;
const BEHIND_BACKGROUND: u8 = 0x20;
const BLACK: u8 = 0x0F;

/// While a picture is drawn, a pixel holds its place in the 32 colours of both sets of palettes.
const SPRITE_PALETTES: u8 = 0x10;
/// Marks a pixel that a sprite has covered, even from behind the background.
const COVERED: u8 = 0x20;

/// The whole picture, with the status bar left empty.
pub fn draw(
    data: &GameData,
    ram: &Ram,
    graphics: impl IntoIterator<Item = (u8, u8)>,
    sprite_limit: bool,
) -> Image {
    let Backdrop { tiles, colours, places: mut image } = Backdrop::of(data, ram, graphics);
    draw_sprites(&mut image.pixels, &tiles, ram, sprite_limit);
    colours.paint(&mut image);
    image
}

/// All of a picture but its sprites.
pub struct Backdrop {
    pub tiles: TileMemory,
    pub colours: Colours,
    /// The blocks, as places among the colours.
    pub places: Image,
}

impl Backdrop {
    pub fn of(
        data: &GameData,
        ram: &Ram,
        graphics: impl IntoIterator<Item = (u8, u8)>,
    ) -> Backdrop {
        let tileset = data.screen(ram[AREA], ram[SCREEN]).map(|screen| screen.tileset);
        let mut tiles = TileMemory::new(data, tileset, graphics);
        tiles.dress_hero(data, ram);

        let mut places = Image::filled(WIDTH, HEIGHT, Colour(0));
        if let Some(area) = data.areas.get(usize::from(ram[AREA])) {
            let field = &mut places.pixels[STATUS_HEIGHT * WIDTH..];
            draw_blocks(field, &tiles, &area.looks, &ram.0[usize::from(BLOCKS.0)..]);
        }
        let mut colours = Colours::new(data, ram[PALETTE], ram[SPRITE_PALETTE]);
        if ram.is(GREY_FLASH) {
            colours.0 = colours.0.map(|colour| colour & 0x30);
        }
        Backdrop { tiles, colours, places }
    }

    /// The bytes of RAM that it depends on.
    pub fn inputs(ram: &Ram) -> ([u8; 8], &[u8]) {
        let bytes = [AREA, SCREEN, PALETTE, SPRITE_PALETTE, PICTURE_MASK, OUTFIT, WEAPON, SHIELD];
        (bytes.map(|byte| ram[byte]), &ram.0[usize::from(BLOCKS.0)..][..256])
    }
}

/// Fills rows of [`WIDTH`] pixels from the top of a block map.
pub fn draw_blocks(field: &mut [u8], tiles: &TileMemory, looks: &[BlockLook; 256], blocks: &[u8]) {
    for (y, line) in field.chunks_exact_mut(WIDTH).enumerate() {
        let row = y / 16;
        for (half, pixels) in line.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let column = half / 2;
            let look = &looks[usize::from(blocks[16 * row + column])];
            let palette = look.attributes >> (row % 2 * 4 + column % 2 * 2) & 3;
            let colours = tiles.background_row(look.tiles[y / 8 % 2 * 2 + half % 2], y % 8);
            let palettes = u64::from_le_bytes([palette << 2; 8]);
            *pixels = (u64::from_le_bytes(colours) | palettes).to_le_bytes();
        }
    }
}

pub fn draw_sprites(picture: &mut [u8], tiles: &TileMemory, ram: &Ram, limit: bool) {
    let mut counts = [0; HEIGHT];
    for &[y, tile, attributes, x] in ram.0[usize::from(OAM.0)..].as_chunks().0 {
        // The picture unit shows a sprite one line below its y.
        for (row, y) in (usize::from(y) + 1..HEIGHT).take(8).enumerate() {
            counts[y] += 1;
            if limit && counts[y] > SPRITES_A_LINE {
                continue;
            }
            let line = &mut picture[y * WIDTH..][usize::from(x)..WIDTH];
            for (pixel, colour) in line.iter_mut().zip(tiles.sprite_row(tile, attributes, row)) {
                // The first sprite takes the pixel from all later ones, even if it stays hidden.
                if colour != 0 && *pixel & COVERED == 0 {
                    let hidden = attributes & BEHIND_BACKGROUND != 0 && *pixel & 3 != 0;
                    *pixel =
                        COVERED | if hidden { *pixel } else { sprite_colour(attributes, colour) };
                }
            }
        }
    }
}

/// The place among the 32 colours of a sprite's colour 1 to 3.
pub fn sprite_colour(attributes: u8, colour: u8) -> u8 {
    SPRITE_PALETTES | (attributes & 3) << 2 | colour
}

/// The console's colours for the background's palettes and the sprites'.
pub struct Colours(pub [u8; 32]);

impl Colours {
    pub fn new(data: &GameData, palette: u8, sprite_palette: u8) -> Colours {
        let find =
            |all: &[Palettes], number: u8| *all.get(usize::from(number)).unwrap_or(&[BLACK; 16]);
        let both =
            [find(&data.art.palettes, palette), find(&data.art.sprite_palettes, sprite_palette)];
        let both = both.as_flattened();
        // Colour 0 of every palette shows the one backdrop.
        Colours(core::array::from_fn(|place| both[if place % 4 == 0 { 0 } else { place }] & 0x3F))
    }

    /// Turns places among the 32 colours into the colours.
    pub fn paint(&self, image: &mut Image) {
        self.paint_pixels(&mut image.pixels);
    }

    pub fn paint_pixels(&self, pixels: &mut [u8]) {
        for pixel in pixels {
            *pixel = self.0[*pixel as usize % 32];
        }
    }
}
