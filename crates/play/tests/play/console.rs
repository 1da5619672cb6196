//! The console engine, against the native one.

mod mantra;

use crate::retail_rom;
use faxsprite_engine::ram::layout::{Contract, FIELDS, Field, ID, MUSIC, Name, OINTMENT, X, Y};
use faxsprite_engine::{Buttons, Cause, Event, Fault, Slot};
use faxsprite_play::lag::Meter;
use faxsprite_play::{
    Activity, Emulator, EngineChoice, Game, Movie, NoFiles, Power, Recording, Script, Session,
    StartState, Stop, Switch,
};
use std::collections::BTreeSet;
use std::sync::Arc;

fn games() -> (Game, Game) {
    let native = Game::from_rom(retail_rom()).unwrap();
    (native.clone(), native.with_engine(EngineChoice::Console).unwrap())
}

fn fight() -> Recording {
    let mut recording = Recording::default();
    recording.start.screen = Some("0:8".into());
    recording.start.hero.weapon = Some(1);
    recording.start.sprites.push("monodron@110,144".parse().unwrap());
    recording.buttons = "right 10, (b 2, wait 18) x9, left+a 20".parse().unwrap();
    recording
}

#[track_caller]
fn assert_alike(native: &Session, console: &Session) {
    let is_state = |field: &&Field| matches!(field.contract, Contract::Pass | Contract::Frame);
    for byte in FIELDS.iter().filter(is_state).flat_map(Field::bytes).filter(|&it| it != MUSIC) {
        let (ours, its) = (native.ram()[byte], console.ram()[byte]);
        assert_eq!(ours, its, "{} on frame {}", Name(byte), native.frame());
    }
}

/// The interrupt then comes in the middle of our code, and changes some of the working memory.
#[test]
#[ignore = "needs FAXANADU_ROM"]
fn added_opcodes_play_alike_while_the_game_lags() {
    let text = ".entrypoint monodron\nPlayMusic 10\n@a:\nFlyTo x=200 y=96 speed=4\n\
                  Shoot sprite=fireball speed=6 aim=hero\nFlyTo x=170 y=64 speed=7\nGoto @a";
    let game = games().0;
    let assembly = game.assemble(&Script::inline("crowd.basm", text), text, &mut NoFiles);
    let native = game.with_assembly(assembly).unwrap();
    let console = native.clone().with_engine(EngineChoice::Console).unwrap();
    let mut recording = Recording::default();
    recording.start.screen = Some("0:8".into());
    let crowd = (0..6).map(|index| format!("monodron@{},96", 90 + 23 * index).parse().unwrap());
    recording.start.sprites.extend(crowd);
    let monodron = native.find_sprite("monodron").unwrap();
    // Lag shifts the frames, so what is compared is the places that each sprite comes to.
    let [native, console] = [native, console].map(|game| {
        let (mut session, mut tunes) = (recording.begin(&game).unwrap(), Vec::new());
        let mut places = BTreeSet::new();
        for _ in 0..4000 {
            for slot in Slot::all().filter(|&slot| session.ram()[ID.of(slot)] == monodron) {
                places.extend([(0, session.ram()[X.of(slot)]), (1, session.ram()[Y.of(slot)])]);
            }
            session.ram_mut()[OINTMENT] = 30;
            recording.advance(&mut session).unwrap();
            tunes.extend(
                session.events().iter().filter(|it| matches!(it, Event::Music { .. })).cloned(),
            );
        }
        assert!(tunes.contains(&Event::Music { id: 10 }));
        places
    });
    assert_eq!(Vec::from_iter(console.difference(&native)), [&(0, 0); 0]);
}

#[test]
fn the_console_needs_a_rom() {
    let refusal = Game::starter().with_engine(EngineChoice::Console).err().unwrap();
    assert!(refusal.message.contains("no ROM"));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_scene_gives_the_same_states_and_events_as_natively() {
    let ((native, console), recording) = (games(), fight());
    let [mut native, mut console] = [native, console].map(|game| recording.begin(&game).unwrap());
    let mut hits = 0;
    for _ in 0..recording.length() {
        recording.advance(&mut native).unwrap();
        recording.advance(&mut console).unwrap();
        assert_alike(&native, &console);
        assert_eq!(native.events(), console.events());
        hits += console.events().iter().filter(|it| matches!(it, Event::SpriteHit { .. })).count();
    }
    assert!(hits > 0);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_moment_goes_to_the_console_and_back() {
    let ((native, console), recording) = (games(), fight());
    let mut straight = recording.begin(&native).unwrap();
    recording.play_to(&mut straight, 30, |_| true).unwrap();
    let mut away = Session::from_snapshot(&console, straight.snapshot());
    recording.play_to(&mut away, 90, |_| true).unwrap();
    assert!((12 << 10..24 << 10).contains(&away.state().size()));

    let mut back = Session::from_snapshot(&native, away.snapshot());
    assert!(back.console().is_none());
    for session in [&mut straight, &mut back] {
        recording.play(session).unwrap();
    }
    assert_alike(&straight, &back);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_script_that_never_yields_is_a_fault_at_its_line() {
    let (game, text) = (games().1, ".entrypoint monodron\n@spin:\nJump @spin\n");
    let assembly = game.assemble(
        &{
            let mut script = Script::inline("spin.basm", text);
            script.allow_hazards = true;
            script
        },
        text,
        &mut NoFiles,
    );
    let game = game.with_assembly(assembly).unwrap();
    let mut session = fight().begin(&game).unwrap();
    let stop = fight().play(&mut session).unwrap_err();
    let Stop::Fault(fault @ Fault { cause: Cause::NeverYields, .. }) = stop else {
        panic!("{stop}")
    };
    assert_eq!((game.fault_line(&fault).unwrap().line, session.frame()), (3, 1));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_movie_plays_alike_as_each_emulator_starts_and_resets() {
    let game = games().1;
    let mut movie = Movie::default();
    for frame in 0..120 {
        let held = if frame == 100 { Buttons::SELECT } else { Buttons::NONE };
        movie.push([held, Buttons::NONE], (frame == 30).then_some(Switch::Reset));
    }
    let end = |movie: Movie| {
        let frames = movie.frames();
        let session = Session::from_movie(&game, &Arc::new(movie), frames, false).unwrap();
        (frames, session.ram().0[..0xFC].to_vec())
    };
    let (_, fceux) = end(movie.clone());
    assert_eq!(end(movie.retimed(Emulator::BizHawk)), (118, fceux.clone()));
    assert_eq!(end(movie.retimed(Emulator::Mesen)), (117, fceux.clone()));
    assert_ne!(end(Movie { switches: Vec::new(), ..movie.clone() }).1, fceux);
    assert_ne!(end(Movie { power: Power { is_pal: true, ..movie.power }, ..movie }).1, fceux);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn only_the_console_starts_on_the_title_screen() {
    let mut recording = Recording::default();
    recording.start.ram = Some(StartState::PowerOn);
    let native = games().0;
    assert!(recording.begin(&native).unwrap().console().is_some());
    let refusal =
        recording.begin(&native.with_engine(EngineChoice::Native).unwrap()).err().unwrap();
    assert!(refusal.message.contains("not in its main loop"), "{refusal}");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn any_snapshot_draws_the_picture_that_its_frame_had() {
    let (game, recording) = (games().1, fight());
    let mut session = recording.begin(&game).unwrap();
    let picture = |session: &Session| session.picture(&Default::default()).pixels().to_vec();
    recording.play_to(&mut session, 40, |_| true).unwrap();
    let (snapshot, then) = (session.snapshot(), picture(&session));
    recording.play(&mut session).unwrap();
    assert!(picture(&session) != then);
    session.restore(&snapshot);
    assert!(picture(&session) == then);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_turn_that_takes_many_frames_is_all_lag() {
    let text = ".entrypoint monodron\n@a:\nAddValue ram=RAM_SPRITE_X_POS value=0\n\
                Repeat times=250 addr=@a\nBehavior_Wait 1\nJump @a\n";
    let (game, mut script) = (games().1, Script::inline("slow.basm", text));
    script.allow_hazards = true;
    let game = game.with_assembly(game.assemble(&script, text, &mut NoFiles)).unwrap();
    let mut recording = Recording::default();
    recording.start.screen = Some("0:8".into());
    let (mut session, mut seen) = (recording.begin(&game).unwrap(), Vec::new());
    _ = recording.play_to(&mut session, 100, |session| {
        seen.push(session.activity());
        true
    });
    let count = |activity| seen.iter().filter(|&&it| it == activity).count();
    assert!(count(Activity::Lag) > 50, "{seen:?}");
    assert_eq!(count(Activity::Lag) + count(Activity::Turn), 100);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_menu_is_no_lag_and_every_frame_is_accounted_for() {
    let mut recording = fight();
    recording.buttons = "wait 5, select 1, wait 40, b 1, wait 40".parse().unwrap();
    let mut session = recording.begin(&games().1).unwrap();
    let mut meter = Meter::new(&session).unwrap();
    _ = recording.play_to(&mut session, recording.length(), |session| {
        meter.observe(session);
        assert_eq!(session.held(), recording.buttons.at(session.frame()));
        session.activity() != Activity::Lag
    });
    assert!(meter.lag.waiting > 40 && meter.lag.lagging == 0);
    assert_eq!(meter.lag.frames + meter.lag.waiting, recording.length());
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_script_that_waits_in_the_annex_costs_as_much_beside_the_native_engine_as_on_the_console() {
    let text = ".sprite like=monodron name=sentry\n.entrypoint sentry\n@a:\nBehavior_Wait 90\n\
                Shoot sprite=fireball speed=6\nGoto @a\n"
        .replace("@a:\n", &format!("@a:\n{}", "Behavior_Wait 90\n".repeat(700)));
    let game = games().0;
    let assembly = game.assemble(&Script::inline("long.basm", ""), &text, &mut NoFiles);
    let native = game.with_assembly(assembly).unwrap();
    let mut recording = Recording::default();
    recording.start.screen = Some("0:8".into());
    recording.start.sprites.push("sentry@200,96".parse().unwrap());
    let [beside, own] = [EngineChoice::Native, EngineChoice::Console].map(|engine| {
        let mut session = recording.begin(&native.with_engine(engine).unwrap()).unwrap();
        let mut meter = Meter::new(&session).unwrap();
        _ = recording.play_to(&mut session, 60, |session| {
            meter.observe(session);
            true
        });
        meter.lag.sprites[&native.find_sprite("sentry").unwrap()]
    });
    assert_eq!(beside, own);
}
