//! The rules of the console's picture unit.

use crate::{BACKDROP, FULL, SPRITE, at, draw, show, tile, world};
use faxsprite_engine::data::tables::TILE_COUNTS;
use faxsprite_engine::data::{Animation, Cell, Frame};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{GameData, Ram};
use faxsprite_picture::*;

const BEHIND: u8 = 0x20;

#[test]
fn a_block_has_four_tiles_and_the_palette_of_its_column() {
    let (data, ram) = world();
    let image = draw(&data, &ram, Options::default());
    let corners = |x| [(x, 32), (x + 8, 32), (x, 40), (x + 8, 40)].map(|(x, y)| at(&image, x, y));
    assert_eq!([corners(32), corners(48)], [[5, 6, 7, BACKDROP], [9, 10, 11, BACKDROP]]);
}

#[test]
fn sprites_flip_and_stop_at_the_right_edge() {
    let (data, mut ram) = world();
    show(
        &mut ram,
        &[
            (0, 0, FULL + 1, 0),
            (16, 0, FULL + 1, 0x41),
            (32, 0, FULL + 1, 0x82),
            (252, 80, FULL, 3),
        ],
    );
    let image = draw(&data, &ram, Options::default());
    let places = [(0, 0), (1, 0), (23, 0), (32, 7), (255, 80), (0, 81)];
    assert_eq!(places.map(|(x, y)| at(&image, x, y)), [0x12, BACKDROP, 0x16, 0x1A, 0x1D, BACKDROP]);
}

#[test]
fn the_first_sprite_wins_even_from_behind_the_background() {
    let (data, mut ram) = world();
    show(&mut ram, &[(28, 32, FULL, BEHIND), (30, 32, FULL, 1)]);
    let image = draw(&data, &ram, Options::default());
    assert_eq!([31, 32, 36].map(|x| at(&image, x, 32)), [0x11, 5, 0x15]);
}

#[test]
fn the_ninth_sprite_of_a_line_is_lost_only_with_the_limit() {
    let (data, mut ram) = world();
    show(&mut ram, &Vec::from_iter((0..9).map(|n| (8 * n, 100 + n / 8, FULL, 0))));
    for (sprite_limit, ninth) in [(false, 0x11), (true, BACKDROP)] {
        let image = draw(&data, &ram, Options { sprite_limit, ..Options::default() });
        assert_eq!(
            [(56, 107), (64, 107), (64, 108)].map(|(x, y)| at(&image, x, y)),
            [0x11, ninth, 0x11]
        );
    }
}

#[test]
fn the_grey_flash_keeps_only_brightness() {
    let (data, mut ram) = world();
    ram.put(GREY_FLASH, true);
    let image = draw(&data, &ram, Options::default());
    assert_eq!([at(&image, 0, 0), at(&image, 32, 32)], [0x20, 0x00]);
}

#[test]
fn a_camera_follows_every_change() {
    let (data, mut ram) = world();
    let mut camera = Camera::new(&data);
    let changes: [fn(&mut Ram); 4] = [
        |ram| show(ram, &[(30, 28, FULL, 0)]),
        |ram| show(ram, &[(90, 60, FULL, BEHIND)]),
        |ram| *ram.bytes_mut(BLOCKS) = [1; 256],
        |ram| ram.put(GREY_FLASH, true),
    ];
    for change in changes {
        change(&mut ram);
        let graphics = faxsprite_engine::tiles::Graphics::of_screen(&ram, &data).starts(&data);
        assert_eq!(camera.draw(&ram, graphics), draw(&data, &ram, Options::default()));
    }
}

#[test]
fn tile_memory_overflows() {
    let (mut data, ram) = world();
    data.tables.bytes_mut(TILE_COUNTS)[usize::from(SPRITE)] = 113;
    data.art.sprites[usize::from(SPRITE)] = vec![tile(3); 113];
    assert_eq!(
        at(&draw(&data, &ram, Options::default()), 0, 0),
        3,
        "the air's tile is overwritten"
    );
}

#[test]
fn thumbnails_show_a_sprite_alone_and_on_its_screen() {
    let (mut data, _) = world();
    assert_eq!(sprite_thumbnail(&data, SPRITE), None);
    data.animations[usize::from(SPRITE)] = Some(Animation::Still);
    let cells = (0..2).map(|n| Cell { column: n, row: 0, tile: n, attributes: 0 }).collect();
    data.sprite_frames.set(0, Frame { offset_x: -4, offset_y: 0, pivot: 8, columns: 2, cells });

    let image = sprite_thumbnail(&data, SPRITE).unwrap();
    assert_eq!((image.width(), image.height()), (9, 8));
    assert_eq!([image.pixel(8, 0), image.pixel(8, 1)], [Some(Colour(0x12)), Some(Colour::CLEAR)]);
    let image = screen_thumbnail(&data, 0, 0).unwrap();
    assert_eq!(
        [(32, 32), (96, 101), (95, 101)].map(|(x, y)| image.pixel(x, y).unwrap().0),
        [5, 0x11, BACKDROP]
    );
    assert_eq!(screen_thumbnail(&data, 0, 1), None);
}

#[test]
fn any_ram_can_be_drawn() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..24 {
        let mut data = if round % 4 == 0 { GameData::empty() } else { world().0 };
        random.fill(&mut data.tables.0[..]);
        let (mut ram, mut paths) = (Ram::zeroed(), Paths::new());
        random.fill(&mut ram.0);
        (ram[AREA], ram[SCREEN]) = (random.u8(..2), random.u8(..2));
        paths.record(&data, &ram);
        let paths =
            PathOverlay::Compared { paths: [&paths, &Paths::new()], names: ["", &"é".repeat(40)] };
        let options = Options {
            scale: round % 3,
            sprite_limit: random.bool(),
            overlays: Overlays::ALL,
            paths,
        };
        let graphics = [(random.u8(..8), random.u8(..)), (random.u8(..), random.u8(..))];
        let image = faxsprite_picture::draw(&data, &ram, graphics, &options);
        assert_eq!(image.width(), WIDTH * usize::from(options.scale.max(1)));
    }
}
