//! `.art`.

use crate::support::found;
use crate::world::{applied, id_of, made_up};
use faxsprite_engine::GameData;
use faxsprite_engine::data::tables::TILE_COUNTS;
use faxsprite_picture::sheet::{Layout, sprite_palettes, sprite_sheet};
use faxsprite_rom::Rom;
use faxsprite_script::{Assembly, Options, assemble, extract_game};

const CLEAR: [u8; 4] = [0; 4];

fn png(width: usize, pixels: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, (pixels.len() / 4 / width) as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    file
}

fn with_sheet(game: &GameData, rom: Option<&Rom>, text: &str, sheet: &[u8]) -> Assembly {
    let options = Options { rom, allow_hazards: true, ..Options::over(game) };
    assemble("test.basm", text, &mut |_: &str| Ok(sheet.to_vec()), &options)
}

/// Pixels in a sprite's first palette, in which no two tiles are alike. The first is clear.
fn noise(game: &GameData, id: u8, count: usize) -> Vec<u8> {
    let (colours, mut random) = (sprite_palettes(game, id)[0], fastrand::Rng::with_seed(1));
    CLEAR.into_iter().chain((1..count).flat_map(|_| colours[random.usize(..3)].rgba())).collect()
}

/// The pixels that show, by pose and from the sprite's position.
fn dots(game: &GameData, id: u8) -> Vec<(usize, i32, i32, Vec<u8>)> {
    let (sheet, Layout { width, origin, .. }) =
        (sprite_sheet(game, id).unwrap(), Layout::of(game, id).unwrap());
    let pixels = sheet.rgba();
    let shown = pixels.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] != 0);
    let dot = |(index, pixel): (usize, &[u8])| {
        let (x, y) = (index % sheet.width(), index / sheet.width());
        (x / width, (x % width) as i32 - origin.0, y as i32 - origin.1, pixel.to_vec())
    };
    shown.map(dot).collect()
}

/// Gives each kind its own sheet, less a pixel. Says how many tiles that took, and how many they had,
/// and which kinds found no frame numbers.
fn redraw_all(game: &GameData) -> (usize, usize, Vec<u8>) {
    let (mut new, mut old, mut refused) = (0, 0, Vec::new());
    for id in 0..101 {
        let Some(sheet) = sprite_sheet(game, id).filter(|_| !dots(game, id).is_empty()) else {
            continue;
        };
        let mut pixels = sheet.rgba();
        pixels.chunks_mut(4).find(|pixel| pixel[3] != 0).unwrap().copy_from_slice(&CLEAR);
        let assembly =
            with_sheet(game, None, &format!(".art {id} a.png"), &png(sheet.width(), &pixels));
        if assembly.render(false).contains("no tiles of its own")
            || game.sprite_names[usize::from(id)].starts_with("unused")
        {
            continue;
        }
        if assembly.render(false).contains("in a row are free") {
            refused.push(id);
            continue;
        }
        let redrawn = applied(game, &assembly);
        assert_eq!(dots(&redrawn, id), dots(game, id)[1..], "sprite {id}");
        new += redrawn.art.sprites[usize::from(id)].len();
        old += game.art.sprites[usize::from(id)].len();
    }
    (new, old, refused)
}

#[test]
fn the_packs_own_sheets_come_out_as_they_went_in() {
    let (new, old, refused) = redraw_all(&faxsprite_starter::data());
    assert_eq!(refused, [0; 0]);
    assert!(old > 100 && new < old * 12 / 10, "{new} tiles for {old}");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_games_own_sheets_come_out_as_they_went_in() {
    let file = faxsprite_fixtures::usa_file();
    let (new, old, refused) = redraw_all(&Rom::parse(file).unwrap().data());
    // The fountain and the springs share seven frames, and no seven numbers in a row are free.
    assert_eq!(refused, [82, 97, 98, 99]);
    assert!(old > 1000 && new < old * 11 / 10, "{new} tiles for {old}");
}

#[test]
fn a_larger_picture_keeps_the_feet_and_the_middle_and_stores_a_flipped_tile_once() {
    let pack = faxsprite_starter::data();
    let slime = id_of(&pack, "slime");
    let old = Layout::of(&pack, slime).unwrap();
    let (width, height) = (old.width + 16, old.height + 8);
    let colour = sprite_palettes(&pack, slime)[1][2].rgba();
    let is_corner = |index: usize| {
        let (x, y) = (index % width, index / (width * usize::from(old.poses)));
        [0, width - 1].contains(&x) && [0, height - 1].contains(&y)
    };
    let pixels = (0..usize::from(old.poses) * width * height)
        .flat_map(|at| if is_corner(at) { colour } else { CLEAR });
    let sheet = png(width * usize::from(old.poses), &Vec::from_iter(pixels));
    let game = applied(&pack, &with_sheet(&pack, None, ".art slime 'my slime.png'", &sheet));
    let origin = (old.origin.0 + 8, old.origin.1 + 8);
    assert_eq!(Layout::of(&game, slime), Some(Layout { width, height, origin, ..old }));
    assert_eq!(game.tables.get(TILE_COUNTS, slime), 1);
}

#[test]
fn a_wrong_sheet_is_an_error_that_says_where() {
    let game = made_up(0).data();
    let says = |sheet: &[u8], text: &str| {
        let assembly = with_sheet(&game, None, ".art 4 \"a.png\"", sheet);
        assert!(
            assembly.has_errors() && assembly.render(false).contains(text),
            "{}",
            assembly.render(false)
        );
    };
    let with = |pixels: &[(usize, [u8; 4])]| {
        let mut sheet = [CLEAR; 16 * 8];
        pixels.iter().for_each(|&(at, pixel)| sheet[at] = pixel);
        png(16, sheet.as_flattened())
    };
    let [first, second, ..] = sprite_palettes(&game, 4).map(|palette| palette[0].rgba());
    says(&with(&[(35, [255, 0, 255, 255])]), "pixel 3,2 is #FF00FF");
    says(&with(&[(35, [1, 2, 3, 128])]), "pixel 3,2 is partly transparent");
    says(&with(&[(8, first), (9, second), (10, first)]), "pose 1 mixes palettes");
    let slips = with(&[
        (35, [255, 0, 255, 255]),
        (36, [0, 255, 0, 255]),
        (40, [0, 255, 0, 255]),
        (41, [1, 1, 1, 9]),
    ]);
    for text in ["3,2 is #FF00FF", "4,2 is #00FF00 (as are 1 more)", "9,2 is partly"] {
        says(&slips, text);
    }
    // The stray comes first in its tile, and every grid puts it with others.
    let mut solid = Vec::from_iter((0..16 * 8).map(|at| (at, first)));
    solid.extend([(16 + 1, second), (16 * 4 + 12, second)]);
    for text in ["pose 0 mixes palettes: pixel 1,1 is", "pose 1 mixes palettes: pixel 12,4 is"] {
        says(&with(&solid), text);
    }
    says(&png(15, &[0; 4 * 15]), "is not 2 equal cells");
    says(&png(2, &[0; 8 * 200]), "at most 8192 by 128");
    says(&png(128, &noise(&game, 4, 128 * 64)), "needs 128 tiles");
    says(b"GIF89a", "no PNG");
    says(&with(&[])[..60], "damaged");
}

#[test]
fn art_is_built_into_a_rom_and_comes_back_out() {
    let (clean, text) = (made_up(8), ".sprite 37 like=raiden name=imp\n.art imp \"imp.png\"");
    let game = clean.data();
    let build = |rom: &Rom, text: &str, sheet: &[u8]| {
        let assembly = with_sheet(&rom.data(), Some(rom), text, sheet);
        let meant = applied(&rom.data(), &assembly);
        let rom = assembly.program.unwrap().apply_to_rom(rom);
        assert!(rom.data().art == meant.art && rom.data().sprite_frames == meant.sprite_frames);
        rom
    };
    let pixels = noise(&game, 4, 32 * 16);
    let hack = build(&clean, text, &png(32, &pixels));
    assert_eq!(sprite_sheet(&hack.data(), 37).unwrap().rgba(), pixels);
    assert_eq!(dots(&hack.data(), 4), dots(&game, 4));

    let extracted = extract_game(&hack.data(), None, Some("x-"));
    let [(name, sheet)] = &extracted.sheets[..] else { panic!("one sheet") };
    assert_eq!(name, "x-imp.png");
    assert!(
        build(&hack, &extracted.text, sheet) == hack
            && build(&clean, &extracted.text, sheet) == hack
    );
}

#[test]
fn unused_kinds_give_up_their_room_and_then_the_lack_is_counted() {
    let rom = made_up(0);
    let (before, mut game) = (rom.data(), rom.data());
    // The game's code names sprite 5, so a copy that nothing names takes over its tiles.
    game.copy_sprite(5, 39, "spare").unwrap();
    game.art.sprites[5].clear();
    game.tables.bytes_mut(TILE_COUNTS)[5] = 0;
    let rom = rom.encode(&before, &game).unwrap();
    let game = rom.data();
    let with_tiles = |count: usize| {
        with_sheet(&game, Some(&rom), ".art 4 a.png", &png(16, &noise(&game, 4, 64 * count)))
    };
    assert_eq!(found(&with_tiles(2)), []);
    assert_eq!(found(&with_tiles(4)), [(1, "takes_unused_art")]);
    let refused = with_tiles(6);
    assert!(
        refused.has_errors() && refused.render(false).contains("lacks 32 bytes, which is 2 tiles")
    );
}

#[test]
fn a_sheet_that_is_likely_a_mistake_is_a_warning() {
    let game = faxsprite_starter::data();
    let id = id_of(&game, "slime");
    let old = sprite_sheet(&game, id).unwrap();
    let (width, pixels) = (old.width(), old.rgba());
    let solid = sprite_palettes(&game, id)[0][0].rgba().repeat(pixels.len() / 4);
    let doubled = Vec::from_iter(pixels.chunks(4 * width).flat_map(|row| row.repeat(2)));
    for (width, pixels, words) in [
        (width, vec![0; pixels.len()], "is empty"),
        (width, solid, "no clear pixel"),
        (2 * width, doubled, "add `poses="),
    ] {
        let assembly = with_sheet(&game, None, ".art slime a.png", &png(width, &pixels));
        let report = assembly.render(false);
        assert!(report.contains("warning[odd_sheet]") && report.contains(words), "{report}");
    }
}
