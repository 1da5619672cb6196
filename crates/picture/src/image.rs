//! Indexed pixels.

use crate::MAX_SCALE;
use crate::colour::{self, Colour, PALETTE};
use core::fmt;

/// A picture of at least one pixel.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: usize,
    pub(crate) pixels: Vec<u8>,
}

impl Image {
    pub(crate) fn filled(width: usize, height: usize, colour: Colour) -> Image {
        Image { width, pixels: vec![colour.0; width * height] }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// The number of each pixel's [`Colour`], row by row.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    pub fn pixel(&self, x: usize, y: usize) -> Option<Colour> {
        self.rows().nth(y)?.get(x).copied().map(Colour)
    }

    /// Red, green, blue and opacity of each pixel, row by row.
    pub fn rgba(&self) -> Vec<u8> {
        let pixels: Vec<_> = self.pixels.iter().map(|&index| PALETTE[usize::from(index)]).collect();
        pixels.into_flattened()
    }

    /// Each pixel as a square of 1 to [`MAX_SCALE`] pixels.
    #[must_use]
    pub fn scaled(&self, scale: u8) -> Image {
        let scale = usize::from(scale.clamp(1, MAX_SCALE));
        let width = self.width * scale;
        let mut pixels = vec![0; self.pixels.len() * scale * scale];
        for (row, band) in self.rows().zip(pixels.chunks_exact_mut(width * scale)) {
            for (&pixel, wide) in row.iter().zip(band.chunks_exact_mut(scale)) {
                wide.fill(pixel);
            }
            (1..scale).for_each(|copy| band.copy_within(..width, copy * width));
        }
        Image { width, pixels }
    }

    /// The bytes of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(colour::rgb_table());
        encoder.set_filter(png::Filter::NoFilter);
        if self.pixels.contains(&Colour::CLEAR.0) {
            let entries = (0..=Colour::CLEAR.0).map(|index| Colour(index).rgba()[3]);
            encoder.set_trns(entries.collect::<Vec<_>>());
        }
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&self.pixels)?;
            writer.finish()
        });
        written.expect("an image has pixels, and memory takes any bytes");
        file
    }

    pub(crate) fn rows(&self) -> core::slice::ChunksExact<'_, u8> {
        self.pixels.chunks_exact(self.width)
    }

    /// The pixels of a rectangle that lie inside the picture, row by row.
    pub(crate) fn area_mut(&mut self, area: Rect) -> impl Iterator<Item = &mut [u8]> {
        let clip = |at: i32, end: usize| usize::try_from(at).unwrap_or(0).min(end);
        let columns = clip(area.x, self.width)..clip(area.x + area.width.max(0), self.width);
        let rows = clip(area.y, self.height())..clip(area.y + area.height.max(0), self.height());
        let band = &mut self.pixels[rows.start * self.width..rows.end * self.width];
        band.chunks_exact_mut(self.width).map(move |row| &mut row[columns.clone()])
    }

    pub(crate) fn fill(&mut self, area: Rect, colour: Colour) {
        self.area_mut(area).for_each(|row| row.fill(colour.0));
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({} by {})", self.width, self.height())
    }
}

/// A rectangle that may reach outside the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Rect {
        Rect { x, y, width, height }
    }

    /// Larger by `margin` on every side.
    pub fn grown(self, margin: i32) -> Rect {
        Rect::new(
            self.x - margin,
            self.y - margin,
            self.width + 2 * margin,
            self.height + 2 * margin,
        )
    }

    /// Strips along the inside of its left, right, top and bottom.
    pub fn sides(self, thickness: i32) -> [Rect; 4] {
        let Rect { x, y, width, height } = self;
        [
            Rect::new(x, y, thickness, height),
            Rect::new(x + width - thickness, y, thickness, height),
            Rect::new(x, y, width, thickness),
            Rect::new(x, y + height - thickness, width, thickness),
        ]
    }
}
