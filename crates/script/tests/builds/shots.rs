//! Art for what the game's own code makes, and new kinds in its place.

use crate::whole_hack::{assert_loads_as_natively, play};
use crate::{File, sheet, usa};
use faxsprite_console::Program;
use faxsprite_engine::GameData;
use faxsprite_engine::data::sprite_ids::*;
use faxsprite_picture::sheet::{animated_poses, pose_count, sprite_sheet};

/// Gives a kind a sheet with one tile for each pose.
fn draw(file: &mut File, game: &GameData, who: &str, poses: u8) {
    let mut random = fastrand::Rng::with_seed(file.text.len() as u64);
    file.text += &format!("\n.art {who} {who}.png poses={poses}\n");
    let pixels = sheet(game, 4, (8 * usize::from(poses), 8), |_, _| random.usize(1..4));
    file.sheets.push((format!("{who}.png"), pixels));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn each_kind_that_is_drawn_takes_a_sheet_and_gives_it_back() {
    let clean = usa();
    let (game, mut file) = (clean.data(), File::default());
    let ids = Vec::from_iter((0..101).filter(|&id| animated_poses(&game, id) > 0));
    ids.iter()
        .for_each(|&id| draw(&mut file, &game, &id.to_string(), animated_poses(&game, id) + 1));
    let rom = file.built_into(&clean);
    let (data, again) = (rom.data(), File::extracted(&rom, None).built_into(&clean).data());
    assert!(ids.len() > 90);
    for id in ids {
        assert_eq!(pose_count(&data, id), animated_poses(&game, id) + 1);
        let [ours, its] = [&data, &again].map(|data| sprite_sheet(data, id).unwrap().rgba());
        assert!(ours == its && ours.chunks(4).all(|pixel| pixel[3] != 0), "sprite {id}");
    }
    assert!(file.built_into(&rom) == rom);
    assert_loads_as_natively(&rom);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_games_shooters_fire_own_art_and_new_kinds() {
    let clean = usa();
    let game = clean.data();
    for (shooter, shot, constant) in [
        ("execution-hood", THROWN_SHOT, "thrown-shot throws"),
        ("ripasheiku", BOSS_SHOT, "boss-shot fires"),
        ("shadow-eura", AIMED_SHOT, "shadow-eura shot"),
        ("charron", FIREBALL, "fireball casts"),
        ("zorugeriru", ROCK, "zorugeriru rock"),
        ("pakukame", LILITH, "pakukame minion"),
    ] {
        let new = format!(".sprite like={shot} name=new health=9 size=1\n.tune {constant}=new");
        for (who, id, lines) in [(&shot.to_string()[..], shot, ""), ("new", 101, &new[..])] {
            let mut file =
                File::new(&format!(".clear 1:2\n.place 1:2 {shooter} x=144 y=96\n{lines}"));
            draw(&mut file, &game, who, 6);
            let rom = file.built_into(&clean);
            let spawned = play(&Program::new(rom.clone()), &rom.data(), 2, 330, true).0;
            assert!(spawned.contains(&id), "{shooter} makes {spawned:?}");
            let extracted = File::extracted(&rom, None);
            assert!(extracted.built_into(&rom) == rom);
            assert!(extracted.built_into(&clean).data().art == rom.data().art);
        }
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn one_of_the_games_shots_leaves_a_kind_with_own_art() {
    let clean = usa();
    let mut file = File::new(
        ".sprite like=zombie name=puddle\n.clear 1:2\n.place 1:2 monodron x=144 y=96\n\
         .entrypoint monodron\nShoot fireball gravity=0.5\nEnd\n\
         .entrypoint fireball\nOnDeath @splash\nEnd\n@splash:\nSpawn puddle y=-24\nVanish",
    );
    draw(&mut file, &clean.data(), "puddle", 1);
    assert!(!file.assemble(&clean.data(), None).render(false).contains("tiles_not_loaded"));
    let rom = file.built_into(&clean);
    let spawned = play(&Program::new(rom.clone()), &rom.data(), 2, 120, true).0;
    assert!(spawned.contains(&101) && rom.data().tables.shared_start(101).is_some());
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn twins_with_own_art_make_each_other() {
    let clean = usa();
    let twin = |who, other| format!(".entrypoint {who}\nBehavior_Wait 20\nSpawn {other}\nVanish\n");
    let mut file = File::new(&format!(
        ".sprite like=zombie name=red\n.sprite like=zombie name=blue\n.clear 1:2\n\
         .place 1:2 red x=176 y=96\n{}{}",
        twin("red", "blue"),
        twin("blue", "red")
    ));
    ["red", "blue"].into_iter().for_each(|who| draw(&mut file, &clean.data(), who, 2));
    assert!(!file.assemble(&clean.data(), None).render(false).contains("tiles_not_loaded"));
    let rom = file.built_into(&clean);
    let spawned = play(&Program::new(rom.clone()), &rom.data(), 2, 120, true).0;
    assert!(spawned.contains(&101) && spawned.contains(&102));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_screen_that_leaves_no_room_for_a_shots_art_is_named() {
    let game = usa().data();
    let says = |shots: &[(u8, u8)]| {
        let mut file = File::default();
        shots.iter().for_each(|(id, poses)| draw(&mut file, &game, &id.to_string(), *poses));
        file.assemble(&game, None).render(false)
    };
    // Shadow Eura leaves 7 tiles, and casts no fireball.
    assert!(!says(&[(FIREBALL, 12), (AIMED_SHOT, 7)]).contains("too_many_tiles"));
    let said = says(&[(AIMED_SHOT, 8)]);
    assert!(
        said.contains("screen 7:0, where sprite 83") && said.contains("7 tiles to spare"),
        "{said}"
    );
    assert!(says(&[(COIN, 60), (BREAD, 60)]).contains("no_room"));
}
