//! Scripts that are refused, and what is said when they are run all the same.

use crate::retail_rom;
use faxsprite_engine::Buttons;
use faxsprite_engine::data::{Animation, Placement};
use faxsprite_engine::ram::layout::{SHIELD, WEAPON};
use faxsprite_engine::{Slot, screen};
use faxsprite_play::{FlawKind, Game, NoFiles, Recording, Script, Session, SpriteSetup, Stop};

/// Plays sprite 6 in a slot beside a swinging hero. Gives the line that is blamed, and the report.
#[track_caller]
fn blame(game: &Game, slot: u8, script: &str) -> (usize, String) {
    let text = format!(".entrypoint 6\n{script}");
    let mut script = Script::inline("mine.basm", &text);
    assert!(game.assemble(&script, &text, &mut NoFiles).has_errors());
    script.allow_hazards = true;
    let game = game.with_assembly(game.assemble(&script, &text, &mut NoFiles)).unwrap();
    let mut session = Session::new(&game, game.default_screen()).unwrap();
    screen::clear_sprites(session.ram_mut());
    session.ram_mut()[WEAPON] = 1;
    session.ram_mut()[SHIELD] = 0;
    session.spawn_in(Slot::new(slot).unwrap(), Placement { id: 6, x: 200, y: 32, value: 0 });
    let held = |frame| if frame % 20 == 0 { Buttons::B } else { Buttons::NONE };
    let Err(Stop::Fault(fault)) = (0..600).try_for_each(|frame| session.step(held(frame))) else {
        panic!("no fault")
    };
    let (line, report) = (game.fault_line(&fault).unwrap().line, session.fault_report().unwrap());
    assert!(report.to_string().contains(&format!("--> mine.basm:{line}:")), "{report}");
    (line, report.to_string())
}

const LOOP: &str = "Behavior_Wait 7\nJump @a";

#[test]
fn a_fault_in_the_heros_turn_names_the_sum_that_led_to_it() {
    let script = format!("@a:\nAddValue ram=$500 value=1\nAddValue ram=$2AC value=40\n{LOOP}");
    let (line, report) = blame(&Game::starter(), 7, &script);
    assert!(
        line == 4 && report.contains("(spell) for a sprite in slot 7; that byte is now 39"),
        "{report}"
    );
    assert!(!report.contains("$0500"), "{report}");
}

#[test]
fn a_script_that_has_left_its_file_is_traced_to_its_hazard() {
    assert_eq!(blame(&Game::starter(), 7, "Behavior_Wait 2\n.byte 5, 0, 2").0, 3);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_missing_frame_of_the_heros_is_traced_to_his_armour_or_his_swing() {
    let game = Game::from_rom(retail_rom()).unwrap();
    let (line, report) = blame(&game, 7, &format!("@a:\nAddValue ram=$3B7 value=100\n{LOOP}"));
    assert!(line == 3 && report.contains("(armour)"), "{report}");
    let sums = "AddValue ram=$34B value=0\nAddValue ram=$9D value=0\nAddValue ram=$AA value=4";
    let (line, report) = blame(&game, 4, &format!("@a:\n{sums}\nBehavior_Wait 1\nJump @a"));
    assert!(line == 5 && report.contains("(swing_phase) for a sprite in slot 4"), "{report}");
}

#[test]
fn an_added_sprite_with_no_picture_is_a_warning() {
    let game = Game::starter().with_changes(|data| data.animations[6] = Some(Animation::Invisible));
    let mut recording = Recording::default();
    recording.start.sprites =
        ["beetle", "trigger", "beetle"].map(|it| SpriteSetup::new(it, 96, 96)).into();
    let warnings = recording.warnings(&recording.begin(&game).unwrap());
    let kinds = Vec::from_iter(warnings.into_iter().map(|flaw| flaw.kind));
    assert_eq!(kinds, [FlawKind::NoPicture("beetle".into())]);
}
