//! To the console and back, in the real game.

use crate::*;
use roms::game;

/// What a player sees of the hero and the sprites, and what decides their next moves.
fn fight(ram: &Ram) -> Vec<u8> {
    let sprites = Slot::all().flat_map(|slot| [ID, X, Y, HEALTH].map(|column| column.of(slot)));
    let others = [HERO_X, HERO_Y, HERO_HEALTH, FRAME_CLOCK, RANDOM_POSITION];
    sprites.chain(others).map(|byte| ram[byte]).collect()
}

fn slow_the_first_monster(bench: &mut Workbench) {
    let id = bench.main_sprite().unwrap().1;
    let script = "@go:\nBehavior_MoveX ticks=20 pixels=64 blocks=0\nBehavior_Wait 9\nJump @go\n";
    bench.open_one("slow.basm", format!(".entrypoint {id}\n{script}"));
    assert!(!bench.has_errors());
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn an_edited_fight_goes_on_through_the_console_as_it_does_natively() {
    for first in [0, 25] {
        let [mut native, mut bench] = [game(), game()];
        for bench in [&mut native, &mut bench] {
            slow_the_first_monster(bench);
            bench.run(first, Buttons::LEFT);
        }
        let rom = bench.game().rom().cloned();
        for (is_on_console, held) in
            [(true, Buttons::A), (false, Buttons::B), (true, Buttons::LEFT)]
        {
            bench.switch_engine().unwrap();
            let player = &bench.player;
            assert_eq!(
                (player.is_on_console(), player.is_running()),
                (is_on_console, is_on_console)
            );
            let shown = bench.run(15, held);
            assert_eq!(fight(&shown), fight(&native.run(15, held)));
            assert_eq!(fight(bench.replay_alone(rom.as_ref()).ram()), fight(&shown));
        }
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_first_recording_outlasts_the_console_edits_and_a_reload() {
    let mut tab = Tab::first();
    tab.bench = game();
    tab.bench.add_sprite(4, None).unwrap();
    tab.bench.run(20, Buttons::LEFT);
    let first = tab.bench.player.recording().clone();
    tab.bench.switch_engine().unwrap();
    let before = tab.bench.run(30, Buttons::B);
    slow_the_first_monster(&mut tab.bench);
    let after = tab.bench.settle();
    assert_ne!(fight(&after), fight(&before));
    tab.reload();
    assert!(tab.bench.player.is_on_console() && tab.bench.settle() == after);

    tab.bench.switch_engine().unwrap();
    tab.bench.return_to_original().unwrap();
    assert_eq!((tab.bench.player.recording(), tab.bench.player.frame()), (&first, 20));
    assert_eq!(tab.bench.documents().len(), 2);
    (0..2).for_each(|_| _ = tab.bench.undo().unwrap());
    assert!(tab.bench.settle() == after);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn frames_that_are_played_are_heard_and_those_that_are_sought_are_not() {
    let mut bench = game();
    bench.switch_engine().unwrap();
    bench.player.sound.rate = Some(48_000);
    bench.run(60, Buttons::NONE);
    let sound = std::mem::take(&mut bench.player.sound.samples);
    assert!((47_500..48_500).contains(&sound.len()), "{} samples", sound.len());
    assert!(sound.iter().any(|sample| sample.abs() > 0.02));
    let played = bench.picture().rgba();
    for frame in [20, 60] {
        bench.at(frame);
    }
    assert!(bench.player.sound.samples.is_empty());
    assert!(bench.picture().rgba() == played);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn start_and_select_work_on_the_console_alone_and_a_menu_cannot_be_brought_back() {
    for button in [Buttons::START, Buttons::SELECT] {
        let mut bench = game();
        bench.run(3, button);
        assert_eq!(bench.player.played(), 0);
        bench.switch_engine().unwrap();
        bench.run(2, button);
        bench.run(20, Buttons::NONE);
        assert!(bench.switch_engine().unwrap_err().to_string().contains("menus"));
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_moment_of_a_movie_is_debugged_natively_and_the_movie_is_still_there() {
    let mut bench = game();
    bench.open_one("run.fm2", movie("(start 1, wait 1) x100, wait 700, right 40", &[]));
    let shown = bench.at(920);
    bench.switch_engine().unwrap();
    assert_eq!(
        (bench.settle()[HERO_X], ScreenId::of(&shown)),
        (shown[HERO_X], ScreenId::default())
    );
    let native = bench.run(10, Buttons::RIGHT);
    assert!(native[HERO_X] > shown[HERO_X]);
    bench.return_to_original().unwrap();
    assert_eq!(fight(&bench.run(10, Buttons::NONE)), fight(&native));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn frames_that_are_skipped_to_leave_the_console_are_told() {
    let mut bench = game();
    bench.switch_engine().unwrap();
    for (frames, held) in [(2, Buttons::START), (60, Buttons::NONE), (2, Buttons::START)] {
        bench.run(frames, held);
    }
    bench.at(20);
    bench.switch_engine().unwrap();
    assert!(bench.told().contains("Skipped 4"));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_opening_is_said_to_have_no_hero_and_no_sprites() {
    let mut bench = game();
    bench.switch_engine().unwrap();
    assert_eq!(bench.player.view().before_play(), None);
    bench.open_one("run.fm2", movie("(start 1, wait 1) x100, wait 700, right 40", &[930]));
    for (frame, is_before) in [(196, true), (920, false), (935, true)] {
        bench.at(frame);
        assert_eq!(bench.player.view().before_play().is_some(), is_before, "frame {frame}");
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_slowed_hack_opens_on_the_console_and_can_leave_it() {
    // Each turn goes through the pause once.
    let records = [0x40, 0x42, 0x51].map(|low| [0x03, 0xE0, low, 0, 1, 0]).concat();
    let mut bench = game();
    bench.open_one("slow.ips", [b"PATCH", &records[..], b"EOF"].concat());
    assert!(bench.player.is_on_console());
    assert!(bench.told().contains("slows the main loop"));
    bench.run(20, Buttons::LEFT);
    bench.switch_engine().unwrap();
    assert!(!bench.player.is_on_console());
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_value_typed_inside_a_frame_goes_to_the_console_whose_status_bar_is_always_its_own() {
    let mut bench = game();
    bench.step_opcode(Buttons::NONE);
    bench.settle();
    bench.write(HERO_HEALTH, 33).unwrap();
    bench.switch_engine().unwrap();
    assert_eq!(bench.settle()[HERO_HEALTH], 33);
    let bar = |bench: &Workbench| bench.picture().pixels()[..256 * 30].to_vec();
    let first = bar(&bench);
    bench.run(5, Buttons::NONE);
    assert!(bar(&bench) == first);
    bench.write(RANDOM_POSITION, 9).unwrap();
    bench.settle();
    assert!(bar(&bench) == first);
    for health in [70, 33] {
        bench.write(HERO_HEALTH, health).unwrap();
        for frames in [0, 5] {
            bench.run(frames, Buttons::NONE);
            assert_eq!(bar(&bench) == first, health == 33);
        }
    }
    // Nothing else shows the hero's health.
    let gif = bench.export(Export::Gif);
    bench.at(10);
    bench.write(HERO_HEALTH, 50).unwrap();
    bench.at(15);
    assert!(bench.export(Export::Gif) != gif);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_hang_on_the_console_is_told_at_once_and_stays_the_reason() {
    let mut bench = game();
    bench.allow_hazards(true);
    let id = bench.main_sprite().unwrap().1;
    bench.open_one("hang.basm", format!(".entrypoint {id}\nBehavior_Wait 9\n@a:\nJump @a\n"));
    bench.switch_engine().unwrap();
    bench.run(200, Buttons::NONE);
    assert!((10..15).contains(&bench.player.frame()), "{}", bench.player.frame());
    assert_eq!(bench.switch_engine().unwrap_err().downcast_ref(), Some(&Refusal::RunIsOver));
    bench.step_opcode(Buttons::NONE);
    bench.settle();
    let line = Some(Place { document: 1, line: 4 });
    assert_eq!((bench.player.halt(), bench.stopped_line()), (None, line));
}
