//! What a hack does outside a frame is followed or named.

use crate::retail_rom;
use faxsprite_cpu::Reach;
use faxsprite_engine::{Buttons, Span};
use faxsprite_play::{EngineChoice, Game, NoFiles, ScreenId, Script, Session};
use faxsprite_rom::code::{Outside, Routine, is_table};
use faxsprite_rom::{BANK_SIZE, Rom};

/// The retail game, with some bytes changed: by bank and address.
fn hack(changes: &[(u8, u16, &[u8])]) -> Game {
    let rom = retail_rom();
    let mut file = rom.file().to_vec();
    for &(bank, address, bytes) in changes {
        let at = usize::from(bank) * BANK_SIZE + usize::from(address) % BANK_SIZE;
        file[rom.header_size() + at..][..bytes.len()].copy_from_slice(bytes);
    }
    Game::from_rom(Rom::parse(file).unwrap()).unwrap()
}

fn said(game: &Game, engine: EngineChoice) -> Vec<String> {
    let notices = game.with_engine(engine).unwrap().notices().into_iter();
    notices.map(|notice| [vec![notice.message], notice.notes].concat().join("; ")).collect()
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_hack_at_half_speed_runs_at_half_speed() {
    // Each turn goes through the pause once.
    let slow = hack(&[(15, 0xE030, &[0]), (15, 0xE032, &[0]), (15, 0xE041, &[0])]);
    let walked = |game: &Game, frames| {
        let mut session = Session::new(game, ScreenId { area: 0, number: 1 }).unwrap();
        session.place_hero(Some(32), None);
        (0..frames).for_each(|_| session.step(Buttons::RIGHT).unwrap());
        session.hero().x - 32
    };
    assert_eq!(walked(&slow, 60), walked(&hack(&[]), 30));
    assert!(walked(&slow, 60) > 20);
    assert!(said(&slow, EngineChoice::Auto)[0].contains("runs on the console"));
    assert!(said(&slow, EngineChoice::Native)[0].ends_with("edits to: the main loop"));
    assert_eq!(slow.turn_by_turn().unwrap().engine().name(), "native");
    assert_eq!(slow.with_changes(|_| {}).engine().name(), "native");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn an_edit_outside_a_frame_is_named_on_every_engine_but_the_console() {
    const FREE: u16 = 0xFE00;
    // It spawns a monster in slot 0, and goes on to the routine whose call it has taken.
    let spawning = |[low, high]: [u8; 2]| [0x48, 0xA9, 42, 0x8D, 0xCC, 0x02, 0x68, 0x4C, low, high];
    let rom = retail_rom();
    let calls = [
        (15, 0xDB6B, Outside::MainLoop),
        (15, 0xC9CB, Outside::Interrupt),
        (15, 0xDB97, Outside::Loading),
        (15, 0xEFA8, Outside::SpecialEvents),
        (12, 0x826E, Outside::Dialogues),
    ];
    let mut hacks = Vec::from_iter(calls.map(|(bank, call, part)| {
        let old = &rom.bank(bank)[usize::from(call) % BANK_SIZE..];
        assert_eq!(old[0], 0x20, "{part}");
        let code = spawning([old[1], old[2]]);
        (hack(&[(bank, call + 1, &FREE.to_le_bytes()), (15, FREE, &code)]), part)
    }));
    hacks.push((hack(&[(12, 0xA0BE, &[0x7E])]), Outside::DialogueScripts));
    hacks.push((hack(&[(12, 0x8B87, &[0xEA])]), Outside::Menus));
    hacks.push((hack(&[(5, 0x8010, &[0xEA])]), Outside::Sound));
    hacks.push((hack(&[(15, 0xDEAF, &[80])]), Outside::StartAndEnd));
    for (game, part) in hacks {
        for engine in [EngineChoice::Auto, EngineChoice::Native, EngineChoice::Cpu] {
            let said = said(&game, engine);
            let expected = format!("only the console engine follows its edits to: {part}");
            assert!(said.len() == 1 && said[0].ends_with(&expected), "{part}: {said:?}");
        }
        assert_eq!(said(&game, EngineChoice::Console), [""; 0]);
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn data_and_our_own_builds_get_no_warning() {
    let (text, palette_tune, boss_music) = ((13, 0x8400), (15, 0xE570), (15, 0xEFAC));
    let (title_name, title_screen, temple) = ((15, 0xF649), (12, 0x9DCC), (15, 0xDDB8));
    let places = [text, palette_tune, boss_music, title_name, title_screen, temple];
    let edited = hack(&places.map(|(bank, address)| (bank, address, &[3][..])));
    assert_eq!(edited.notices(), []);

    let text = ".tune king-grieve rest_frames=4\n.entrypoint 42\n@start:\nBehavior_Stand ticks=9\nIfChance percent=50 true=@start\nSpawn sprite=hornet x=0 y=0\nRestart @start\n";
    let (game, script) = (hack(&[]), Script::inline("mine.basm", text));
    let assembly = game.assemble(&script, text, &mut NoFiles);
    assert!(assembly.program.is_some(), "{:?}", assembly.diagnostics);
    let built = game.with_assembly(assembly).unwrap().built_rom().unwrap();
    assert_eq!(Game::from_rom(built).unwrap().notices(), []);
}

/// An edit to a routine that a frame reaches only in part would otherwise count as followed.
#[test]
#[ignore = "needs FAXANADU_ROM"]
fn all_code_of_the_routines_is_in_a_frame_or_outside() {
    /// Constants, and code that nothing calls, come in shorter runs.
    const SHORTEST: u16 = 16;
    let reach = Reach::of(&retail_rom().tables(), Span::WholeFrame);
    let is_stray = |at: u16| {
        let is_outside = Outside::at(14 + u8::from(at >= 0xC000), at).is_some();
        Routine::at(at).is_some() && !(is_table(at) || reach.bytes.contains(at) || is_outside)
    };
    let stray = (0x8000..u16::MAX - SHORTEST).find(|&at| (at..at + SHORTEST).all(is_stray));
    assert_eq!(stray, None);
}

#[test]
#[ignore = "needs FAXANADU_HACKS"]
fn a_real_hack_gets_one_warning_at_most_and_keeps_a_fast_engine() {
    for (name, file) in faxsprite_fixtures::hack_files() {
        let rom = Rom::parse(file).unwrap();
        let outside = Outside::edited_in(&rom);
        let game = Game::from_rom(rom).unwrap();
        let said = said(&game, EngineChoice::Auto);
        assert!(said.concat().len() < 400, "{name}: {said:?}");
        assert!(!game.engine().plays_whole_game(), "{name}");
        assert!(game.notices().iter().filter(|it| it.code == "edited_code").count() <= 1);
        assert!(outside.iter().all(|part| said.concat().contains(&part.to_string())), "{name}");
        assert!(!name.contains("plain") || said.is_empty(), "{name}");
    }
}
