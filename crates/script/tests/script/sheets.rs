//! Sheets as people paint and save them.

use crate::support::found;
use crate::world::id_of;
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
