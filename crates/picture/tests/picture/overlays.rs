//! What is drawn over the picture.

use crate::{BACKDROP, SPRITE, at, draw, world};
use faxsprite_engine::data::tables::BODY_BOXES;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{GameData, Ram, Slot};
use faxsprite_picture::{
    Colour, Image, Options, Overlays, PathOverlay, Paths, STATUS_HEIGHT, WIDTH,
};

const SLOT: Slot = Slot::new(7).unwrap();

fn overlaid(data: &GameData, ram: &Ram, overlays: Overlays) -> Image {
    draw(data, ram, Options { overlays, ..Options::default() })
}

/// The paths of the sprite as it takes these places in turn.
fn walked(places: impl IntoIterator<Item = (u8, u8)>) -> Paths {
    let (data, mut ram) = world();
    let mut paths = Paths::new();
    for place in places {
        (ram[X.of(SLOT)], ram[Y.of(SLOT)]) = place;
        paths.record(&data, &ram);
    }
    paths
}

#[test]
fn only_solid_blocks_are_tinted() {
    let (data, ram) = world();
    let plain = overlaid(&data, &ram, Overlays::NONE);
    let tinted = overlaid(&data, &ram, Overlays { solids: true, ..Overlays::NONE });
    for (x, y) in (0..80).flat_map(|x| (0..80).map(move |y| (x, y))) {
        let is_solid = (32..64).contains(&x) && (32..48).contains(&y);
        assert_eq!(at(&plain, x, y) != at(&tinted, x, y), is_solid, "{x},{y}");
    }
}

#[test]
fn a_body_box_is_outlined_and_wraps_at_the_edge() {
    let (mut data, mut ram) = world();
    data.tables.bytes_mut(BODY_BOXES)[4 * usize::from(SPRITE)..][..4]
        .copy_from_slice(&[2, 3, 10, 20]);
    ram[X.of(SLOT)] = 250;
    let image = overlaid(&data, &ram, Overlays { hitboxes: true, ..Overlays::NONE });
    let is_inked = |(x, y)| at(&image, x, y) != BACKDROP;
    assert_eq!([(252, 110), (5, 110), (0, 103), (0, 122)].map(is_inked), [true; 4]);
    assert_eq!([(251, 110), (6, 110), (0, 110), (0, 123)].map(is_inked), [false; 4]);
}

#[test]
fn a_label_has_its_slots_colour_and_keeps_out_of_the_status_strip() {
    let (data, mut ram) = world();
    ram[Y.of(SLOT)] = 0;
    let [plain, labelled] =
        [false, true].map(|labels| overlaid(&data, &ram, Overlays { labels, ..Overlays::NONE }));
    assert!(labelled.pixels().contains(&Colour::of_slot(SLOT).0));
    assert!(plain.pixels()[..STATUS_HEIGHT * WIDTH] == labelled.pixels()[..STATUS_HEIGHT * WIDTH]);
}

#[test]
fn a_path_joins_steps_but_not_leaps() {
    let (data, ram) = world();
    let paths = walked([(100, 100), (110, 100), (200, 100)]);
    let image =
        draw(&data, &ram, Options { paths: PathOverlay::One(&paths), ..Options::default() });
    let ink = Colour::of_slot(SLOT).0;
    assert_eq!([105, 150, 200].map(|x| at(&image, x, 100)), [ink, BACKDROP, ink]);
}

#[test]
fn a_path_that_repeats_does_not_grow() {
    let laps = |count: usize| walked([(100, 100), (110, 100)].repeat(count));
    assert_eq!(laps(2), laps(500));
}

#[test]
fn paths_for_a_film_give_the_same_pictures() {
    let (data, mut ram) = world();
    let mut both = [Paths::new(), Paths::for_film(3)];
    for frame in 0..40_u8 {
        (ram[X.of(SLOT)], ram[Y.of(SLOT)]) = (frame.wrapping_mul(9), frame % 7 * 5);
        (ram[HERO_X], ram[SCREEN]) = (frame * 6, frame / 30);
        let [plain, filmed] = both.each_mut().map(|paths| {
            paths.record(&data, &ram);
            let paths = PathOverlay::One(paths);
            draw(&data, &ram, Options { paths, scale: 3, ..Options::default() })
        });
        assert!(plain.pixels() == filmed.pixels(), "frame {frame}");
    }
}

#[test]
fn compared_paths_have_three_colours() {
    let (data, ram) = world();
    let [before, after] = [90, 110].map(|y| walked([(100, 100), (110, 100), (110, y)]));
    let paths = PathOverlay::Compared { paths: [&before, &after], names: ["a", "b"] };
    let image = draw(&data, &ram, Options { paths, ..Options::default() });
    let [both, first, second] =
        [(105, 100), (110, 95), (110, 105)].map(|(x, y)| Colour(at(&image, x, y)).rgba());
    assert!(both == [255; 4] && first[2] > first[0] && second[0] > second[2]);
}
