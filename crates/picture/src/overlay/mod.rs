//! What is drawn over the console's picture, after scaling, so that lines stay fine.

mod hitboxes;
mod labels;
pub mod paths;
mod solids;

use crate::colour::Colour;
use crate::image::{Image, Rect};
use crate::{Options, STATUS_HEIGHT};
use faxsprite_engine::{GameData, Ram};

/// Which overlays to draw. Paths are in [`Options::paths`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlays {
    /// The boxes of bodies, weapon, shield and spell.
    pub hitboxes: bool,
    /// A tint on the blocks that stop movement.
    pub solids: bool,
    /// Each sprite's slot, and from scale 2 on its name.
    pub labels: bool,
}

impl Overlays {
    pub const NONE: Overlays = Overlays { hitboxes: false, solids: false, labels: false };
    pub const ALL: Overlays = Overlays { hitboxes: true, solids: true, labels: true };
}

/// A scaled picture, of which only the part below the status strip is drawn on.
struct Canvas<'a> {
    image: &'a mut Image,
    scale: i32,
}

pub fn draw(image: &mut Image, scale: u8, data: &GameData, ram: &Ram, options: &Options<'_>) {
    let canvas = &mut Canvas { image, scale: scale.into() };
    if options.overlays.solids {
        solids::draw(canvas, data, ram);
    }
    options.paths.draw(canvas);
    if options.overlays.hitboxes {
        hitboxes::draw(canvas, data, ram);
    }
    if options.overlays.labels {
        labels::draw(canvas, data, ram);
    }
}

impl Canvas<'_> {
    /// Where a rectangle of the game lies in the picture.
    fn place(&self, area: Rect) -> Rect {
        let Rect { x, y, width, height } = area;
        let [x, y, width, height] = [x, y, width, height].map(|pixels| pixels * self.scale);
        Rect::new(x, y + self.top(), width, height)
    }

    fn top(&self) -> i32 {
        STATUS_HEIGHT as i32 * self.scale
    }

    /// The thickness of a line.
    fn stroke(&self) -> i32 {
        (self.scale + 1) / 2
    }

    fn fill(&mut self, area: Rect, colour: Colour) {
        let hidden = (self.top() - area.y).max(0);
        self.image.fill(Rect { y: area.y + hidden, height: area.height - hidden, ..area }, colour);
    }

    fn outline(&mut self, area: Rect, thickness: i32, colour: Colour) {
        area.sides(thickness).into_iter().for_each(|side| self.fill(side, colour));
    }
}
