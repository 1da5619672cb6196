//! Pictures of a screen, with overlays, as pixels, PNG or GIF.
//!
//! [`draw`] makes an [`Image`] of a state, and a [`Gif`] takes one for each frame. This crate does
//! no I/O of its own.

mod animation;
mod camera;
mod colour;
mod console;
mod image;
mod overlay;
pub mod sheet;
mod status;
mod text;
mod thumbnail;
mod tile_memory;

pub use animation::Gif;
pub use camera::Camera;
pub use colour::Colour;
pub use image::Image;
pub use overlay::Overlays;
pub use overlay::paths::{PathOverlay, Paths};
pub use thumbnail::{screen_thumbnail, sprite_thumbnail};

use faxsprite_engine::{GameData, Ram};

/// The size of the console's picture.
pub const WIDTH: usize = 256;
pub const HEIGHT: usize = 240;
/// The height of the status strip. A y of 0 in the game lies just below it.
pub const STATUS_HEIGHT: usize = 32;
/// The largest [`Options::scale`].
pub const MAX_SCALE: u8 = 8;

/// How to draw a state.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    /// Picture pixels to one of the console's, from 1 to [`MAX_SCALE`]. Overlays stay fine.
    pub scale: u8,
    /// Shows only the first eight hardware sprites of each line, as the console does. They then
    /// flicker in a crowd, and a still picture has holes.
    pub sprite_limit: bool,
    pub overlays: Overlays,
    pub paths: PathOverlay<'a>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Options {
            scale: 1,
            sprite_limit: false,
            overlays: Overlays::NONE,
            paths: PathOverlay::None,
        }
    }
}

/// Draws the blocks and the hardware sprite list of `ram`, so the sprites are those of the last
/// frame that ran with drawing on.
///
/// `graphics` are the id and the first tile of each sprite whose tiles were loaded, in the order
/// of loading, as [`Graphics::starts`](faxsprite_engine::tiles::Graphics::starts) gives them.
pub fn draw(
    data: &GameData,
    ram: &Ram,
    graphics: impl IntoIterator<Item = (u8, u8)>,
    options: &Options<'_>,
) -> Image {
    let mut image = console::draw(data, ram, graphics, options.sprite_limit);
    status::draw(&mut image, data, ram, options.paths.legend());
    with_overlays(image, data, ram, options)
}

/// A picture that an emulator has made, as numbers of the console's colours, with the overlays of
/// `ram`. The limit of sprites is the emulator's.
pub fn draw_over(
    pixels: impl IntoIterator<Item = u8>,
    data: &GameData,
    ram: &Ram,
    options: &Options<'_>,
) -> Image {
    let mut image = Image::filled(WIDTH, HEIGHT, Colour(0));
    image.pixels.iter_mut().zip(pixels).for_each(|(own, pixel)| *own = pixel % 64);
    with_overlays(image, data, ram, options)
}

fn with_overlays(mut image: Image, data: &GameData, ram: &Ram, options: &Options<'_>) -> Image {
    let scale = options.scale.clamp(1, MAX_SCALE);
    if scale > 1 {
        image = image.scaled(scale);
    }
    overlay::draw(&mut image, scale, data, ram, options);
    image
}
