//! Draws frame after frame of one game, and the blocks only when they change.

use crate::console::{self, Backdrop};
use crate::image::Image;
use crate::status;
use faxsprite_engine::{GameData, Ram};

/// Gives the same pictures as [`draw`](crate::draw) with the default options.
pub struct Camera<'a> {
    data: &'a GameData,
    last: Option<Scenery>,
}

struct Scenery {
    /// The RAM that the other fields were made from.
    ram: Ram,
    graphics: Vec<(u8, u8)>,
    backdrop: Backdrop,
    painted: Image,
}

impl<'a> Camera<'a> {
    pub fn new(data: &'a GameData) -> Camera<'a> {
        Camera { data, last: None }
    }

    pub fn draw(&mut self, ram: &Ram, graphics: impl IntoIterator<Item = (u8, u8)>) -> Image {
        let graphics = Vec::from_iter(graphics);
        self.last.take_if(|last| {
            last.graphics != graphics || Backdrop::inputs(&last.ram) != Backdrop::inputs(ram)
        });
        let Scenery { backdrop, painted, .. } = self.last.get_or_insert_with(|| {
            let backdrop = Backdrop::of(self.data, ram, graphics.iter().copied());
            let mut painted = backdrop.places.clone();
            backdrop.colours.paint(&mut painted);
            Scenery { ram: ram.clone(), graphics, backdrop, painted }
        });
        let mut image = backdrop.places.clone();
        console::draw_sprites(&mut image.pixels, &backdrop.tiles, ram, false);
        let bare = backdrop.places.rows().zip(painted.rows());
        for (row, (places, painted)) in image.pixels.chunks_exact_mut(painted.width()).zip(bare) {
            match row == places {
                true => row.copy_from_slice(painted),
                false => backdrop.colours.paint_pixels(row),
            }
        }
        status::draw(&mut image, self.data, ram, None);
        image
    }
}
