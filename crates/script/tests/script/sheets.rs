//! Sheets as people paint and save them.

use crate::support::found;
use crate::world::{applied, id_of};
use faxsprite_engine::GameData;
use faxsprite_picture::sheet::sprite_sheet;
use faxsprite_script::{Assembly, Options, assemble};

type Rgba = [u8; 4];

fn with_sheet(game: &GameData, width: usize, pixels: &[Rgba]) -> Assembly {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    let load = &mut |_: &str| Ok(file.clone());
    assemble("test.basm", ".art slime a.png", load, &Options::over(game))
}

/// The width and the pixels of the slime's own sheet.
fn slime(game: &GameData) -> (usize, Vec<Rgba>) {
    let sheet = sprite_sheet(game, id_of(game, "slime")).unwrap();
    (sheet.width(), sheet.rgba().as_chunks().0.to_vec())
}

#[test]
fn a_sheet_that_is_scaled_up_is_named_so() {
    let game = faxsprite_starter::data();
    let (width, pixels) = slime(&game);
    assert_eq!(found(&with_sheet(&game, width, &pixels)), []);
    for scale in [2, 3, 4] {
        let wide = Vec::from_iter(pixels.iter().flat_map(|&pixel| vec![pixel; scale]));
        let tall = Vec::from_iter(wide.chunks(scale * width).flat_map(|row| row.repeat(scale)));
        // The second has lost its top row.
        for pixels in [&tall[..], &tall[scale * width..]] {
            let report = with_sheet(&game, scale * width, pixels).render(false);
            assert!(report.contains(&format!("looks scaled up {scale} times")), "{report}");
        }
    }
}

fn shifted([red, green, blue, opacity]: Rgba, by: u8) -> Rgba {
    let [red, green] = [red, green].map(|part| if part < 128 { part + by } else { part - by });
    [red, green, blue, opacity]
}

#[test]
fn another_palettes_colours_are_taken_as_the_nearest() {
    let game = faxsprite_starter::data();
    let (width, mut pixels) = slime(&game);
    *pixels.iter_mut().find(|pixel| pixel[3] != 0).unwrap() = [0; 4];
    let meant = applied(&game, &with_sheet(&game, width, &pixels));
    assert!(meant != game);
    // In the second, only every other pixel is painted over.
    for (step, by) in [(1, 16), (2, 1)] {
        let mut pixels = pixels.clone();
        pixels.iter_mut().step_by(step).for_each(|pixel| *pixel = shifted(*pixel, by));
        let assembly = with_sheet(&game, width, &pixels);
        assert!(applied(&game, &assembly) == meant && assembly.diagnostics.is_empty());
    }
}

#[test]
fn a_second_shade_and_a_colour_with_none_near_are_refused() {
    let game = faxsprite_starter::data();
    let (width, pixels) = slime(&game);
    let at = pixels.iter().position(|pixel| pixel[3] != 0).unwrap();
    for colour in [shifted(pixels[at], 28), [255, 0, 255, 255]] {
        let mut pixels = pixels.clone();
        pixels[at] = colour;
        assert_eq!(found(&with_sheet(&game, width, &pixels)), [(1, "bad_art")]);
    }
}
