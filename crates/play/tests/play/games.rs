use crate::retail_rom;
use faxsprite_engine::{Buttons, Event};
use faxsprite_play::{
    EngineChoice, Game, Hint, NoFiles, ScreenId, Script, Session, standing_places,
};

#[test]
fn names_are_forgiving() {
    let game = Game::starter();
    for typed in ["owl-king", "Owl King", "OWL_KING", " owlking ", "45", "$2D", "0x2d"] {
        assert_eq!(game.find_sprite(typed), Ok(45), "{typed}");
    }
    for typed in ["0:1", "duskwood:1", "Dusk Wood : $01", "arena", "0:Arena"] {
        assert_eq!(game.find_screen(typed), Ok(ScreenId { area: 0, number: 1 }), "{typed}");
    }
}

#[test]
fn a_wrong_name_gets_a_way_out() {
    let game = Game::starter();
    let help = |typed| game.find_sprite(typed).unwrap_err().help.unwrap();
    assert_eq!(help("skelton"), "did you mean `skeleton`?");
    let hint = |typed| game.find_sprite(typed).unwrap_err().hint;
    assert_eq!(hint("monodron"), Some(Hint::UseRom));
    assert!(!help("monodron").contains("--"));
    assert!(
        ["", "-", "101", "300", "é"]
            .into_iter()
            .all(|typed| hint(typed) == Some(Hint::ListSprites))
    );
    assert!(
        ["0:99", "0:256", "9:0", "3", ":"].iter().all(|typed| game.find_screen(typed).is_err())
    );
}

#[test]
fn the_6502_engine_needs_a_rom() {
    let refusal = Game::starter().with_engine(EngineChoice::Cpu).err().unwrap();
    assert!(refusal.message.contains("no ROM"));
}

#[test]
fn a_game_and_a_session_can_go_to_another_thread() {
    let game = Game::starter();
    let mut session = Session::new(&game, game.default_screen()).unwrap();
    let run = || (session.step(Buttons::NONE), game.find_sprite("bat"));
    assert_eq!(std::thread::scope(|scope| scope.spawn(run).join().unwrap()), (Ok(()), Ok(7)));
}

#[test]
fn a_partial_script_changes_one_sprite_and_keeps_the_lines_of_the_rest() {
    let starter = Game::starter();
    let text = ".entrypoint slime\n@up:\nBehavior_Wait ticks=9\nJump @up";
    let assembly = starter.assemble(&Script::inline("mine.basm", text), text, &mut NoFiles);
    let game = starter.with_assembly(assembly).unwrap();
    let mut session = Session::new(&game, ScreenId::default()).unwrap();
    session.step(Buttons::NONE).unwrap();
    for sprite in session.sprites() {
        let line = game.current_line(&sprite).unwrap();
        assert!(line.text.contains(sprite.behaviour_name().unwrap()), "{}", line.text);
        assert_eq!(line.to_string() == "mine.basm:3", sprite.name == "slime");
    }
    assert!(starter.data().tables == Game::starter().data().tables);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn edited_code_picks_the_mixed_engine_and_is_named() {
    const PENDANT_TEST: u16 = 0x8879;
    let rom = retail_rom();
    let retail = Game::from_rom(rom.clone()).unwrap();
    assert_eq!((retail.engine().name(), retail.notices()), ("native", vec![]));

    let mut tables = rom.tables();
    tables.set_at(PENDANT_TEST, tables.at(PENDANT_TEST) ^ 0x20);
    let hack = Game::from_rom(rom.with_tables(&tables)).unwrap();
    assert_eq!(hack.engine().name(), "mixed");
    assert!(hack.notices()[0].notes[0].ends_with(hack.edited_routines()[0]));
    let forced = hack.with_engine(EngineChoice::Native).unwrap();
    assert_eq!(forced.engine().name(), "native");
    assert!(forced.notices()[0].message.contains("ignores this ROM's edited code"));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_native_engine_reads_no_constant_from_a_replaced_instruction() {
    use faxsprite_engine::ram::layout::{HERO_KNOCKED_BACK, HERO_X};
    const LOADS_KNOCK_BACK_SPEED: u16 = 0xE28C;
    let rom = retail_rom();
    let mut tables = rom.tables();
    let call = [0x20, 0xD0, 0xFE, 0xEA];
    (LOADS_KNOCK_BACK_SPEED..).zip(call).for_each(|(at, byte)| tables.set_at(at, byte));
    let [retail, hack] = [rom.clone(), rom.with_tables(&tables)].map(|rom| {
        let game = Game::from_rom(rom).unwrap().with_engine(EngineChoice::Native).unwrap();
        let mut session = Session::new(&game, ScreenId { area: 0, number: 8 }).unwrap();
        session.place_hero(Some(96), Some(144));
        session.ram_mut().put(HERO_KNOCKED_BACK, true);
        session.step(Buttons::NONE).unwrap();
        session.ram()[HERO_X].abs_diff(96)
    });
    assert_eq!((retail, hack), (8, 8));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn on_every_screen_with_a_floor_the_default_hero_stands_unhurt() {
    let game = Game::from_rom(retail_rom()).unwrap();
    assert_eq!(game.screens().count(), 262 + 70);
    let has_no_start =
        |id: &ScreenId| game.data().screen(id.area, id.number).unwrap().start.is_none();
    for id in game.screens().filter(has_no_start) {
        let mut session = Session::new(&game, id).unwrap();
        let start = (session.hero().x, session.hero().y);
        if standing_places(session.ram(), game.data()).next().is_some() {
            session.step(Buttons::NONE).unwrap();
            assert_eq!((session.hero().x, session.hero().y), start, "{id}");
            assert!(
                !session.events().iter().any(|event| matches!(event, Event::HeroHit { .. })),
                "{id}"
            );
        }
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn both_engines_play_alike_across_edges() {
    let native = Game::from_rom(retail_rom()).unwrap();
    let games = [native.with_engine(EngineChoice::Cpu).unwrap(), native];
    let start = games[0].find_screen("eolis:1").unwrap();
    let [mut original, mut ours] = games.map(|game| Session::new(&game, start).unwrap());
    for _ in 0..900 {
        assert_eq!(original.step(Buttons::RIGHT), ours.step(Buttons::RIGHT));
        assert_eq!((original.hero(), original.events()), (ours.hero(), ours.events()));
    }
    assert_ne!(ours.screen(), start);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn both_engines_draw_a_new_kind_with_its_own_art() {
    use faxsprite_engine::{Engine, Mode, ram::layout::OAM, screen};

    let sheet = include_bytes!("../../../../docs/images/warden.png");
    let text =
        ".sprite 37 like=wolfman name=warden\n.art warden a.png\n.place 1:0 warden x=176 y=96";
    let retail = Game::from_rom(retail_rom()).unwrap();
    let assembly =
        retail.assemble(&Script::inline("", ""), text, &mut |_: &str| Ok(sheet.to_vec()));
    let game = retail.with_assembly(assembly).unwrap();
    let drawn = [EngineChoice::Native, EngineChoice::Cpu].map(|choice| {
        let mut ram = screen::new_game();
        screen::load(&mut ram, game.data(), 1, 0).unwrap();
        game.with_engine(choice)
            .unwrap()
            .runner()
            .run(Mode::SPRITE_PASS, game.data(), &mut ram, &mut ())
            .unwrap();
        *ram.bytes_mut::<256>(OAM)
    });
    assert_eq!(drawn[0], drawn[1]);
    assert!(game.built_rom().unwrap().data().art == game.data().art && game.rom() == retail.rom());
}
