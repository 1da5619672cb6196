//! `.art`.

use crate::made_up::made_up;
use crate::support::found;
use crate::world::{applied, id_of};
use faxsprite_engine::data::tables::TILE_COUNTS;
use faxsprite_engine::{GameData, tiles};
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

/// Gives each kind its own sheet, less a pixel. Says how many tiles that took, and how many they had.
fn redraw_all(game: &GameData) -> (usize, usize) {
    let (mut new, mut old) = (0, 0);
    for id in 0..101 {
        let Some(sheet) = sprite_sheet(game, id).filter(|_| !dots(game, id).is_empty()) else {
            continue;
        };
        let mut pixels = sheet.rgba();
        pixels.chunks_mut(4).find(|pixel| pixel[3] != 0).unwrap().copy_from_slice(&CLEAR);
        let assembly =
            with_sheet(game, None, &format!(".art {id} a.png"), &png(sheet.width(), &pixels));
        if game.sprite_names[usize::from(id)].starts_with("unused") {
            continue;
        }
        let redrawn = applied(game, &assembly);
        assert_eq!(dots(&redrawn, id), dots(game, id)[1..], "sprite {id}");
        // The others were drawn with the tiles that all screens have.
        if redrawn.tables.shared_start(id).is_none() {
            new += redrawn.art.sprites[usize::from(id)].len();
            old += game.art.sprites[usize::from(id)].len();
        }
    }
    (new, old)
}

#[test]
fn the_packs_own_sheets_come_out_as_they_went_in() {
    let (new, old) = redraw_all(&faxsprite_starter::data());
    assert!(old > 100 && new < old * 12 / 10, "{new} tiles for {old}");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_games_own_sheets_come_out_as_they_went_in() {
    let file = faxsprite_fixtures::usa_file();
    let (new, old) = redraw_all(&Rom::parse(file).unwrap().data());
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
        assert!(rom.data().art == meant.art && rom.data().own_poses == meant.own_poses);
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
fn art_that_is_replaced_gives_its_room_back_and_the_games_stays() {
    let clean = made_up(0);
    let build = |rom: &Rom, poses: usize| {
        let sheet = png(8 * poses, &noise(&clean.data(), 4, 64 * poses));
        let assembly =
            with_sheet(&rom.data(), Some(rom), &format!(".art 4 a.png poses={poses}"), &sheet);
        assert_eq!(found(&assembly), []);
        assembly.program.unwrap().apply_to_rom(rom)
    };
    let large = build(&clean, 100);
    assert_eq!(Layout::of(&large.data(), 4).unwrap().poses, 100);
    assert!([6, 7].iter().all(|&bank| large.bank(bank) == clean.bank(bank)));
    assert!(build(&large, 2) == build(&clean, 2));
}

#[test]
fn a_copy_of_a_shot_can_have_art_and_its_shooter_loads_it() {
    let pack = faxsprite_starter::data();
    let sheet = png(32, &noise(&pack, 4, 32 * 8));
    let text = ".sprite like=84 name=bomb\n.art bomb a.png poses=4\n\
                .entrypoint slime\nShoot sprite=bomb\nBehavior_Wait 0\nEnd";
    let game = applied(&pack, &with_sheet(&pack, None, text, &sheet));
    let slime = id_of(&pack, "slime");
    assert_eq!(tiles::count(&game, slime), tiles::count(&pack, slime) + 4);

    // That of the game's own shot lies on every screen.
    let text = ".art 84 a.png poses=4\n.entrypoint slime\nShoot sprite=84\nBehavior_Wait 0\nEnd";
    let assembly = with_sheet(&pack, None, text, &sheet);
    assert_eq!(found(&assembly), []);
    let game = applied(&pack, &assembly);
    assert_eq!(Vec::from_iter(tiles::shared(&game.tables)), [(84, 252)]);
    assert_eq!(tiles::count(&game, slime), tiles::count(&pack, slime));
}

#[test]
fn a_sheet_that_is_likely_a_mistake_is_a_warning() {
    let game = faxsprite_starter::data();
    let id = id_of(&game, "slime");
    let old = sprite_sheet(&game, id).unwrap();
    let (width, pixels) = (old.width(), old.rgba());
    let solid = sprite_palettes(&game, id)[0][0].rgba().repeat(pixels.len() / 4);
    let doubled = Vec::from_iter(pixels.chunks(4 * width).flat_map(|row| row.repeat(2)));
    // One figure across all cells, on a sheet of another height.
    let across = [&solid[..4 * width].repeat(2)[..], &vec![0; 8 * width]].concat();
    for (width, pixels, words) in [
        (2 * width, across, "if it has more"),
        (width, vec![0; pixels.len()], "is empty"),
        (width, solid, "no clear pixel"),
        (2 * width, doubled, "add `poses="),
    ] {
        let assembly = with_sheet(&game, None, ".art slime a.png", &png(width, &pixels));
        let report = assembly.render(false);
        assert!(report.contains("warning[odd_sheet]") && report.contains(words), "{report}");
    }
}
