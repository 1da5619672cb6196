use crate::{Error, ErrorKind, Session};
use faxsprite_engine::ram::layout::OAM_HALF;
use faxsprite_engine::{Native, figures, oam};
use faxsprite_picture::{self as picture, Colour, Image, Options};

/// The width of a picture, in pixels.
pub const PICTURE_WIDTH: usize = picture::WIDTH;
/// The height of a picture, in pixels.
pub const PICTURE_HEIGHT: usize = picture::HEIGHT;
/// The size of a picture, in bytes.
pub const PICTURE_SIZE: usize = 4 * PICTURE_WIDTH * PICTURE_HEIGHT;
/// The rows of a picture that lie above the playing field. Add it to a y to draw over a picture.
pub const STATUS_BAR_HEIGHT: usize = picture::STATUS_HEIGHT;

/// What [`Session::draw`] shows below the status bar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layers {
    /// The blocks, the sprites, and the hero with his spell. On the console, its own picture, with
    /// any text, menu or title screen.
    #[default]
    All,
    /// The blocks and the sprites, for a host that draws its own hero.
    WithoutHero,
    /// The blocks, for a host that draws every figure.
    Blocks,
}

impl Session {
    /// Draws the screen into the first [`PICTURE_SIZE`] bytes of `rgba`: red, green, blue and 255
    /// for each pixel, row by row from the top left.
    pub fn draw(&self, layers: Layers, rgba: &mut [u8]) -> Result<(), Error> {
        let rgba = room(rgba, PICTURE_SIZE)?;
        for (pixel, &colour) in rgba.as_chunks_mut().0.iter_mut().zip(self.image(layers).pixels()) {
            *pixel = Colour(colour).rgba();
        }
        Ok(())
    }

    /// As [`draw`](Self::draw), with three bytes for each pixel: red, green and blue.
    pub fn draw_rgb(&self, layers: Layers, rgb: &mut [u8]) -> Result<(), Error> {
        let rgb = room(rgb, PICTURE_SIZE / 4 * 3)?;
        let image = self.image(layers);
        for (bytes, colours) in
            rgb.as_chunks_mut::<24>().0.iter_mut().zip(image.pixels().as_chunks().0)
        {
            // Whole words are faster to store. Each one's last byte is covered by the next.
            let [first @ .., last]: [u8; 8] = *colours;
            for (index, colour) in first.into_iter().enumerate() {
                bytes[3 * index..][..4].copy_from_slice(&Colour(colour).rgba());
            }
            bytes[21..].copy_from_slice(&Colour(last).rgba()[..3]);
        }
        Ok(())
    }

    fn image(&self, layers: Layers) -> Image {
        let (mut ram, options) = (self.inner.ram().clone(), &Options::default());
        let draw = |ram| picture::draw(self.data(), &ram, self.inner.loaded_graphics(), options);
        match layers {
            Layers::All => self.inner.picture(options),
            Layers::WithoutHero => {
                // The same half of the list comes first each time, so that nothing flickers.
                ram[OAM_HALF] = oam::SECOND_HALF;
                figures::draw_sprites(&mut Native, &mut ram, self.data());
                draw(ram)
            }
            Layers::Blocks => {
                oam::reset(&mut ram);
                draw(ram)
            }
        }
    }
}

fn room(buffer: &mut [u8], size: usize) -> Result<&mut [u8], Error> {
    let length = buffer.len();
    buffer.get_mut(..size).ok_or_else(|| {
        Error::new(ErrorKind::ShortBuffer, format!("a picture takes {size} bytes, not {length}"))
    })
}
