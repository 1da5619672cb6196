//! Animated GIFs, written as they are played.

use crate::colour::{self, Colour};
use crate::image::Image;
use std::io::{self, Write};

/// The console shows 60.0988 frames a second.
const FRAMES_IN_10000_SECONDS: u64 = 600_988;
/// The shortest delay, in hundredths of a second, that browsers keep. They slow shorter ones down.
const TICK: u16 = 2;

/// A GIF that loops at the console's speed. It keeps one picture in memory, however long it gets.
///
/// It shows 50 frames a second, and so leaves out one in six. Leaving out every second frame
/// would be smaller, but would hide whatever the game draws on alternate frames.
pub struct Gif<W: Write> {
    encoder: gif::Encoder<W>,
    /// The picture that the frames so far add up to.
    shown: Image,
    /// The last GIF frame, held back until its delay is known.
    waiting: gif::Frame<'static>,
    frames: u64,
}

impl<W: Write> Gif<W> {
    /// Starts with the picture of the first frame, which sets the size.
    pub fn new(output: W, first: &Image) -> io::Result<Gif<W>> {
        let size = |pixels: usize| u16::try_from(pixels).map_err(io::Error::other);
        let (width, height) = (size(first.width())?, size(first.height())?);
        let mut encoder =
            gif::Encoder::new(output, width, height, &colour::rgb_table()).map_err(io_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
        let waiting = gif::Frame { width, height, ..change(first.pixels.clone()) };
        Ok(Gif { encoder, shown: first.clone(), waiting, frames: 1 })
    }

    /// Adds the picture of the console's next frame.
    pub fn push(&mut self, image: &Image) -> io::Result<()> {
        if (image.width(), image.height()) != (self.shown.width(), self.shown.height()) {
            return Err(io::Error::other("the pictures of a GIF must all have one size"));
        }
        let tick_of = |frame: u64| frame * 1_000_000 / (FRAMES_IN_10000_SECONDS * u64::from(TICK));
        self.frames += 1;
        if tick_of(self.frames - 1) == tick_of(self.frames - 2) {
            return Ok(());
        }
        let next = match (difference(&self.shown, image), self.waiting.delay.checked_add(TICK)) {
            (Some(next), _) => next,
            (None, None) => gif::Frame { width: 1, height: 1, ..change(vec![Colour::CLEAR.0]) },
            (None, Some(longer)) => {
                self.waiting.delay = longer;
                return Ok(());
            }
        };
        self.shown.pixels.copy_from_slice(&image.pixels);
        self.encoder.write_frame(&core::mem::replace(&mut self.waiting, next)).map_err(io_error)
    }

    /// Writes the last frame and the end of the file, and gives the output back.
    pub fn finish(mut self) -> io::Result<W> {
        self.encoder.write_frame(&self.waiting).map_err(io_error)?;
        self.encoder.into_inner().map_err(io_error)
    }
}

/// A frame that is laid over those before it.
fn change(pixels: Vec<u8>) -> gif::Frame<'static> {
    gif::Frame {
        delay: TICK,
        dispose: gif::DisposalMethod::Keep,
        transparent: Some(Colour::CLEAR.0),
        buffer: pixels.into(),
        ..gif::Frame::default()
    }
}

/// The smallest rectangle that holds all changes, clear where nothing changed.
fn difference(old: &Image, new: &Image) -> Option<gif::Frame<'static>> {
    let rows = || old.rows().zip(new.rows());
    let top = rows().position(|(old, new)| old != new)?;
    let bottom = rows().rposition(|(old, new)| old != new)?;
    let (mut left, mut right) = (new.width(), 0);
    for (old, new) in rows().filter(|(old, new)| old != new) {
        left = old[..left].iter().zip(new).position(|(a, b)| a != b).unwrap_or(left);
        right += old[right..].iter().zip(&new[right..]).rposition(|(a, b)| a != b).unwrap_or(0);
    }
    let (width, height) = (right + 1 - left, bottom + 1 - top);
    let mut pixels = vec![Colour::CLEAR.0; width * height];
    for ((old, new), changes) in rows().skip(top).zip(pixels.chunks_exact_mut(width)) {
        if old != new {
            let pairs = old[left..].iter().zip(&new[left..]).zip(changes);
            pairs.filter(|((old, new), _)| old != new).for_each(|((_, &new), pixel)| *pixel = new);
        }
    }
    let [left, top, width, height] = [left, top, width, height].map(|number| number as u16);
    Some(gif::Frame { left, top, width, height, ..change(pixels) })
}

fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
