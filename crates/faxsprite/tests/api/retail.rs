use crate::{flat_room, refused};
use faxsprite::*;

pub fn rom() -> Vec<u8> {
    std::fs::read(std::env::var_os("FAXANADU_ROM").expect("FAXANADU_ROM is set")).unwrap()
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn every_screen_runs_and_its_sprites_have_poses() {
    let game = Game::from_rom(&rom()).unwrap();
    assert_eq!((game.is_native(), game.warnings(), game.screens().count()), (true, "", 332));
    let mut poses = 0;
    for screen in game.screens() {
        let mut session = Session::new(&game, screen).unwrap();
        for _ in 0..30 {
            assert!(!matches!(session.step(Buttons::NONE), Err(Stop::Fault(_))), "{screen}");
        }
        for pose in session.poses() {
            assert_eq!(Some(pose.id), session.sprite(pose.slot).map(|sprite| sprite.id));
            assert!(pose.number < 10, "{pose:?}");
            poses += 1;
        }
    }
    assert!(poses > 500, "{poses}");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_hack_with_edited_code_warns_and_still_takes_rooms_and_a_hero() {
    let rom = rom();
    // The usual fix of the pendant turns round the branch at $8879 of bank 14.
    let [_, high, middle, low] = (16 + 14 * 0x4000 + 0x0879_u32).to_be_bytes();
    let patch = [b"PATCH", &[high, middle, low, 0, 1, 0xF0][..], b"EOF"].concat();
    let mut game = Game::from_patched_rom(&rom, &[&patch]).unwrap();
    assert!(!game.is_native() && game.warnings().contains("edited_code"));
    refused(Game::from_patched_rom(&rom, &[&patch, b"junk"]), ErrorKind::Patch, "patch 2");

    let room = game.add_room(Screen::default(), &flat_room()).unwrap();
    refused(game.join(room, Side::Left, room), ErrorKind::NeedsNative, "6502");
    refused(game.copy_sprite(42, 43, "twin"), ErrorKind::NeedsNative, "6502");
    game.place_sprite(room, game.find_sprite("monodron").unwrap(), 120, 144).unwrap();
    let mut session = Session::new(&game, room).unwrap();
    let mut hero = OwnHero::new(48, 144, Facing::Right);
    hero.strike = Some(Rect { x: 64, y: 140, width: 100, height: 30 });
    session.step_sprites(&hero, Buttons::NONE).unwrap();
    assert!(session.events().any(|event| matches!(event, Event::SpriteHit { .. })));
}
