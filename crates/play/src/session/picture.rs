//! Pictures of a session.

use super::Session;
use crate::portrait::{self, Drawn};
use faxsprite_engine::Ram;
use faxsprite_picture::{Image, Options, draw, draw_over};

impl Session {
    /// The picture of the last frame. Overlays are left out when the play field is not in view.
    pub fn picture(&self, options: &Options<'_>) -> Image {
        let data = self.game.data();
        // A console that was just set up from RAM has not drawn a frame yet.
        let running = self.state.console.as_ref();
        match running.filter(|it| it.console.frame() > 0 || !self.is_between_frames()) {
            Some(running) => {
                let plain = Options { scale: options.scale, ..Options::default() };
                let options = if self.shows_play() { options } else { &plain };
                draw_over(running.console.pixels(), data, &running.shown, options)
            }
            None => draw(data, &self.portrait(), self.loaded_graphics(), options),
        }
    }

    /// RAM to make a picture of. Where the last frame did not draw everyone (on frame 0, at an
    /// edge, with drawing off, or with the sprites alone), the others are added at rest.
    pub fn portrait(&self) -> Ram {
        let has_drawn = self.console().is_some_and(|console| console.frame() > 0);
        let drawn = if has_drawn { Drawn::Everyone } else { self.state.drawn };
        portrait::complete(&self.game, self.ram(), drawn)
    }

    /// Each sprite whose tiles are loaded, with the first of them, as a picture needs them.
    pub fn loaded_graphics(&self) -> impl Iterator<Item = (u8, u8)> {
        self.state.graphics.starts(self.game.data())
    }

    /// How many tiles the loaded sprites take. A screen has room for
    /// [`SCREEN_TILE_ROOM`](faxsprite_engine::screen::SCREEN_TILE_ROOM).
    pub fn loaded_tiles(&self) -> u16 {
        self.state.graphics.tiles(self.game.data())
    }
}
