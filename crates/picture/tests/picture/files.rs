//! PNG and GIF, read back.

use crate::{FULL, draw, show, world};
use faxsprite_picture::{Gif, Image, Options};
use std::io::Cursor;

fn with_sprite_at(x: u8, y: u8) -> Image {
    let (data, mut ram) = world();
    show(&mut ram, &[(x, y, FULL, 0)]);
    draw(&data, &ram, Options::default())
}

fn gif_of<'a>(first: &Image, rest: impl IntoIterator<Item = &'a Image>) -> Vec<u8> {
    let mut gif = Gif::new(Vec::new(), first).unwrap();
    rest.into_iter().for_each(|image| gif.push(image).unwrap());
    gif.finish().unwrap()
}

/// Each frame as a viewer shows it, with its delay.
fn played(file: &[u8]) -> Vec<(Vec<u8>, u16)> {
    let mut decoder = gif::DecodeOptions::new().read_info(file).unwrap();
    let width = usize::from(decoder.width());
    let mut shown = vec![0; width * usize::from(decoder.height())];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
            let pixels = shown[y * width + usize::from(frame.left)..].iter_mut().zip(row);
            pixels
                .filter(|(_, new)| Some(**new) != frame.transparent)
                .for_each(|(old, new)| *old = *new);
        }
        frames.push((shown.clone(), frame.delay));
    }
    frames
}

#[test]
fn a_scaled_png_holds_the_pixels() {
    let small = with_sprite_at(9, 9);
    let image = small.scaled(3);
    assert_eq!([26, 27].map(|x| image.pixel(x, 125)), [8, 9].map(|x| small.pixel(x, 41)));
    let mut decoder = png::Decoder::new(Cursor::new(image.png()));
    decoder.set_transformations(png::Transformations::EXPAND | png::Transformations::ALPHA);
    let mut pixels = vec![0; 4 * 768 * 720];
    decoder.read_info().unwrap().next_frame(&mut pixels).unwrap();
    assert!(pixels == image.rgba());
}

#[test]
fn a_gif_shows_five_frames_of_six_in_few_bytes() {
    let images: Vec<_> = (0..13).map(|n| with_sprite_at(248 - 20 * n, 16 * (n % 3))).collect();
    let file = gif_of(&images[0], &images[1..]);
    let frames = played(&file);
    let shown = frames
        .iter()
        .map(|(pixels, _)| images.iter().position(|image| image.pixels() == pixels).unwrap());
    assert_eq!(Vec::from_iter(shown), [0, 2, 3, 4, 5, 7, 8, 9, 10, 11]);
    assert!(frames.iter().all(|&(_, delay)| delay == 2));
    assert!(file.len() < 2 * gif_of(&images[0], []).len());
}

#[test]
fn a_still_minute_is_one_frame_of_a_minute() {
    let image = with_sprite_at(0, 0);
    let frames = played(&gif_of(&image, std::iter::repeat_n(&image, 3605)));
    assert_eq!((frames.len(), frames[0].1), (1, 6000));
}

#[test]
fn a_gif_reports_a_full_output_and_a_change_of_size() {
    let image = with_sprite_at(0, 0);
    assert!(Gif::new(&mut [0; 700][..], &image).and_then(Gif::finish).is_err());
    assert!(Gif::new(Vec::new(), &image).unwrap().push(&image.scaled(2)).is_err());
}
