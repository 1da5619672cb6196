//! Movies, on a ROM of our own that only counts.

use crate::*;
use faxsprite_formats::{MovieFile, MovieFormat};
use faxsprite_play::Emulator;
use std::time::Duration;

fn watching(buttons: &str, resets: &[u32]) -> Tab {
    let mut tab = Tab::first();
    let files = [file("run.fm2", movie(buttons, resets)), file("game.nes", bootable_rom())];
    tab.bench.open(&files).unwrap();
    tab
}

#[test]
fn without_a_rom_the_console_and_a_movie_say_what_they_need() {
    let mut bench = Workbench::starter();
    let opening = bench.open(&[file("run.fm2", movie("a 1", &[]))]);
    for refusal in [opening, bench.switch_engine(), bench.switch_on()] {
        assert!(refusal.unwrap_err().to_string().contains("ROM"));
    }
    assert_eq!(bench.undo_steps(), 0);
}

#[test]
fn scrubbing_in_any_order_gives_the_frames_that_playing_gives() {
    let bench = &mut watching("(a 3, wait 2) x8", &[20]).bench;
    let mut played = vec![bench.settle()];
    played.extend((0..40).map(|_| bench.run(1, Buttons::NONE)));
    assert_eq!(bench.player.halt(), None);
    assert_eq!((played[19][STARTS], played[40][STARTS]), (1, 2));
    assert_ne!(played[6][PRESSES], played[7][PRESSES]);
    for frame in [40, 3, 33, 32, 31, 0, 17, 16, 39] {
        bench.player.seek(40 - frame);
        bench.player.work(&mut Budget::of(Duration::ZERO));
        assert!(bench.at(frame) == played[frame as usize], "frame {frame}");
    }
    bench.player.set_running(true);
    bench.play(5, Buttons::NONE, &mut Budget::unlimited());
    assert_eq!(bench.player.halt().unwrap().reasons, ["The movie ends here"]);
}

#[test]
fn a_movie_that_is_taken_over_keeps_its_earlier_resets_wherever_it_is_replayed() {
    let (mut tab, rom) = (watching("a 30", &[5, 15]), Rom::parse(bootable_rom()).unwrap());
    tab.bench.at(10);
    let end = tab.bench.run(10, Buttons::START);
    assert_eq!((end[STARTS], tab.bench.player.recording().length()), (2, 20));
    assert!(*tab.bench.replay_alone(Some(&rom)).ram() == end);
    let written = tab.bench.player.recording().to_movie(tab.bench.game()).unwrap();
    assert_eq!(
        (written.switches.len(), written.buttons[0].to_string()),
        (1, "a 10, start 10".into())
    );

    let scene = tab.bench.export(Export::Scene);
    tab.bench.undo().unwrap();
    assert_eq!(tab.bench.at(30)[STARTS], 3);
    tab.bench.open_one("play.toml", scene);
    tab.reload();
    assert!(tab.bench.at(20) == end);
}

#[test]
fn a_cleared_movie_stays_cleared() {
    let mut tab = watching("a 30", &[]);
    tab.bench.cut(0);
    tab.bench.run(9, Buttons::NONE);
    tab.reload();
    assert_eq!((tab.bench.player.frame(), tab.bench.settle()[PRESSES]), (9, 0));
}

#[test]
fn a_movie_is_listed_closed_and_refused_as_other_files_are() {
    let (bench, rom) = (&mut watching("a 3", &[]).bench, Rom::parse(bootable_rom()).unwrap());
    let movie = MovieFile::read(movie("a 9", &[]).as_bytes()).unwrap().movie;
    let movie = movie.retimed(Emulator::BizHawk);
    bench.open_one("run.bk2", MovieFormat::Bk2.write(&movie, &rom, "game", None));
    let movies = Vec::from_iter(bench.files().into_iter().filter(|it| it.kind == FileKind::Movie));
    assert_eq!((movies.len(), movies[0].title()), (1, "run.bk2"));
    assert!(bench.set_gear(|gear| gear.weapon = Some(1)).is_err());

    let other = Rom::parse(made_up_rom()).unwrap();
    for (bytes, cause) in [
        (MovieFormat::Bk2.write(&movie, &other, "other", None), "another ROM"),
        (b"PK and no more".into(), "cannot open bad.bk2"),
    ] {
        assert!(bench.open(&[file("bad.bk2", bytes)]).unwrap_err().to_string().contains(cause));
    }
    bench.close(&movies[0]).unwrap();
    assert!(bench.files().iter().all(|it| it.kind != FileKind::Movie));
    bench.undo().unwrap();
    assert_eq!(bench.player.recording().length(), movie.frames());
}

#[test]
fn another_movie_of_the_same_name_is_played_anew() {
    let bench = &mut watching("a 30", &[5]).bench;
    assert!(bench.main_sprite().is_none());
    assert_eq!(bench.at(30)[STARTS], 2);
    bench.open_one("run.fm2", movie("a 30", &[5, 15]));
    assert_eq!(bench.at(30)[STARTS], 3);
}

#[test]
fn a_seek_shows_its_progress_and_the_ram_is_exported_once_it_has_arrived() {
    let bench = &mut watching("a 9", &[]).bench;
    bench.player.seek(9);
    assert!(bench.player.progress().is_some() && Export::Ram.obstacle(bench).is_some());
    let end = bench.settle();
    assert_eq!((bench.player.progress(), bench.export(Export::Ram)), (None, end.0.into()));
}

#[test]
fn the_hero_is_not_blamed_for_what_the_console_does_before_the_sprites() {
    let bench = &mut watching("a 30", &[]).bench;
    bench.player.breakpoints.bytes.insert(STARTS.0);
    bench.play(30, Buttons::NONE, &mut Budget::unlimited());
    let reasons = &bench.player.halt().unwrap().reasons;
    assert!(reasons[0].starts_with("the game changed"), "{reasons:?}");
}

#[test]
fn undo_and_comments_keep_what_was_played_and_a_seek_counts_from_where_it_begins() {
    let bench = &mut watching("(a 3, wait 2) x160", &[]).bench;
    let before = bench.at(600);
    bench.run(1, Buttons::B);
    bench.undo().unwrap();
    bench.set_text(0, &format!("; a note\n{}", bench.documents()[0].text()), "").unwrap();
    assert_eq!(bench.player.history().frames(), 512);
    bench.player.seek(800);
    assert_eq!(bench.player.progress(), Some(0.0));
    assert_eq!(bench.at(600), before);
}
