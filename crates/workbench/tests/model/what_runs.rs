//! What runs follows from what is shown.

use crate::*;

fn lines(bench: &Workbench) -> Vec<Option<Place>> {
    bench.shown().sprites().map(|sprite| bench.current_line(&sprite)).collect()
}

#[test]
fn a_hang_stays_an_error_when_it_is_saved() {
    let mut bench = on_rom(&made_up_rom());
    bench.edit(0, "Behavior_Wait ticks=77", "SetPhase 1");
    bench.mark_saved(0, None);
    bench.edit(0, "\n", " \n");
    bench.undo().unwrap();
    assert!(bench.has_errors() && Export::Rom.obstacle(&bench).is_some());
}

#[test]
fn a_hacks_own_hazard_is_not_held_against_an_edit_elsewhere() {
    let mut hacker = on_rom(&made_up_rom());
    hacker.allow_hazards(true);
    hacker.edit(0, "Behavior_Wait ticks=77", "Behavior_Wait ticks=77\nAction 9");
    let mut bench = on_rom(&hacker.export(Export::Rom));
    bench.edit(0, "ticks=77", "ticks=78");
    assert!(!bench.has_errors() && !bench.problems().is_empty());
    bench.edit(0, "ticks=78", "ticks=78\nAction 10");
    assert!(bench.has_errors());
}

#[test]
fn forbidding_hazards_brings_back_the_last_safe_version() {
    let mut bench = bench(WALKER);
    bench.edit(1, "blocks=1", "blocks=2");
    let safe = bench.run(40, Buttons::UP);
    bench.allow_hazards(true);
    bench.edit(1, "Behavior_Wait ticks=5", "@hang:\nJump @hang");
    bench.player.set_running(true);
    assert!(bench.player.is_over() && !bench.player.is_running());
    bench.allow_hazards(false);
    assert_eq!(state(&bench.settle()), state(&safe));
}

#[test]
fn the_last_good_edit_runs_after_a_reload_with_its_lines() {
    let mut tab = Tab::first();
    tab.bench.edit(0, "ticks=40", "ticks=4");
    let before = tab.bench.run(30, Buttons::UP);
    tab.bench.edit(0, "[bscript]", "[bscript]\nmistake");
    tab.reload();
    assert_eq!(state(&tab.bench.settle()), state(&before));
    let line = tab.bench.entrypoint(4).unwrap();
    tab.bench.toggle_breakpoint(line);
    tab.bench.run_to_a_stop();
    assert_eq!(tab.bench.stopped_line(), Some(line));
}

#[test]
fn a_saved_copy_of_all_the_scripts_is_the_first_tab_and_lies_over_nothing() {
    let mut bench = Workbench::starter();
    bench.open_one("scripts (1).basm", bench.documents()[0].bytes());
    assert_eq!(bench.documents().len(), 1);
    bench.edit(0, "ticks=40", "ticks=4");
    assert_eq!(state(&bench.run(30, Buttons::UP)), state(bench.replay_alone(None).ram()));
}

#[test]
fn a_script_that_another_replaces_says_so_and_its_breakpoints_are_not_armed() {
    let mut bench = Workbench::starter();
    let [slime, beetle] = [4, 6].map(|id| bench.entrypoint(id).unwrap());
    bench.open_one("mine.basm", WALKER);
    [slime, beetle].into_iter().for_each(|place| bench.toggle_breakpoint(place));
    assert_eq!(
        (bench.replaced_in(0), bench.is_armed(slime), bench.is_armed(beetle)),
        (vec![4], false, true)
    );
}

#[test]
fn a_scene_runs_as_it_was_recorded_and_stops_at_its_end() {
    let mut bench = Workbench::starter();
    let (end, line) = (bench.run(70, Buttons::RIGHT), bench.entrypoint(45).unwrap());
    let scene = bench.export(Export::Scene);
    bench.edit(0, "ticks=40", "ticks=4");
    bench.toggle_breakpoint(line);
    bench.open_one("play.toml", scene);
    assert!(bench.told().contains("are set aside"));
    assert_eq!(bench.run_to_a_stop().reasons, ["The scene ends here"]);
    assert_eq!((bench.player.frame(), state(&bench.settle())), (70, state(&end)));
    assert!(bench.is_armed(line));
}

#[test]
fn a_dumps_sprites_are_on_their_lines_whichever_scripts_made_it() {
    for is_of_the_edit in [false, true] {
        let mut bench = Workbench::starter();
        let unedited = bench.run(5, Buttons::UP);
        bench.edit(0, "Jump @slime", "Behavior_Wait 1\nJump @slime");
        let (edited, expected) = (bench.settle(), lines(&bench));
        bench.open_one("ram.bin", if is_of_the_edit { edited.0 } else { unedited.0 });
        assert!(bench.told().contains("with your edits"));
        if !is_of_the_edit {
            bench.give("ram.bin", Role::DumpOfGame);
        }
        assert_eq!(lines(&bench), expected);
    }
}

#[test]
fn a_scene_with_includes_and_patches_replays_alone_and_opens_whole() {
    let (mut bench, rom) = (on_rom(&made_up_rom()), Rom::parse(made_up_rom()).unwrap());
    let script = ".include \"parts/pace.basm\"\n.stats 4 health=PACE\n";
    let files = [
        file("slow.ips", patch(Format::Ips, 55)),
        file("mine.basm", script),
        file("pace.basm", "define PACE 8"),
    ];
    bench.open(&files).unwrap();
    bench.edit(2, "8", "9");
    assert!(bench.replay_alone(Some(&rom)).game().data() == bench.game().data());

    let mut other = on_rom(rom.file());
    other.open_one("play.toml", bench.export(Export::Scene));
    assert!(other.game().data() == bench.game().data() && other.title() == "hack.nes + slow.ips");
}

#[test]
fn a_rom_opens_with_its_own_scripts() {
    let mut bench = on_rom(&made_up_rom());
    bench.edit(0, "ticks=77", "ticks=78");
    bench.mark_saved(0, Some("mine.basm".into()));
    bench.open_one("hack.nes", made_up_rom());
    assert_eq!(bench.game().data().tables.at(TICKS), 77);
}

#[test]
fn a_death_with_nobody_playing_stops_the_run() {
    let mut bench = bench(&format!(".stats slime damage=200\n{WALKER}"));
    bench.drag(SLIME, 70, 160);
    bench.player.set_running(true);
    bench.play(200, Buttons::NONE, &mut Budget::unlimited());
    assert!(bench.settle()[HERO_DEAD] != 0 && !bench.player.is_running());
}

#[test]
fn a_breakpoint_follows_its_line_through_undo() {
    let mut bench = bench(WALKER);
    bench.edit(1, "@walk:", "; new\n@walk:");
    bench.toggle_breakpoint(Place { document: 1, line: 6 });
    bench.undo().unwrap();
    assert!(bench.is_armed(Place { document: 1, line: 5 }));
}

#[test]
fn a_scene_keeps_the_buttons_after_a_death_that_an_edit_has_brought_on() {
    let mut bench = bench(WALKER);
    bench.drag(SLIME, 70, 160);
    bench.run(60, Buttons::UP);
    bench.edit(1, "@walk:", ".stats slime damage=200\n@walk:");
    assert!(bench.player.is_over() && bench.replay_alone(None).frame() == bench.player.frame());
    assert!(String::from_utf8(bench.export(Export::Scene)).unwrap().contains("up 60"));
}

#[test]
fn only_a_script_in_another_file_is_said_to_replace_one_with_or_without_errors() {
    let mut bench = bench(&format!(".sprite 6 like=bat name=warden\n{WALKER}"));
    assert_eq!(bench.replaced_in(0), [4]);
    bench.edit(1, "Jump", "Jum");
    assert_eq!(bench.replaced_in(0), [4]);
}

#[test]
fn a_scenes_scripts_have_their_warnings_in_the_editor_and_in_no_message() {
    let scene = bench(&format!("{WALKER}    SetPhase 1\n    End\n")).export(Export::Scene);
    let mut bench = Workbench::starter();
    bench.open_one("play.toml", scene);
    assert_eq!(bench.take_notes(), [""; 0]);
    assert_eq!(bench.problems()[0].place, Some(Place { document: 1, line: 7 }));
}

#[test]
fn a_script_that_never_built_is_not_said_to_run() {
    let whole = for_every_kind("oops\n");
    let scene =
        format!("version = 1\ngame = \"rom\"\n[[scripts]]\nname = \"all.basm\"\ntext = {whole:?}");
    for (name, text) in [("all.toml", &*scene), ("all.basm", &whole), ("few.basm", "Jump @no")] {
        let mut bench = on_rom(&made_up_rom());
        let unedited = bench.game().clone();
        if name != "few.basm" {
            bench.edit(0, "ticks=77", "ticks=78");
            bench.edit(0, "ticks=78", "ticks=");
            assert!(bench.export_sources().ends_with("(the last version without errors)"));
            bench.revert(0).unwrap();
        }
        bench.open_one(name, text);
        assert!(bench.game().data() == unedited.data());
        let script = name.replace("toml", "basm");
        assert_eq!(bench.fallback_note(), Some(format!("The game runs without {script}.")));
        assert!(
            bench.export_sources().starts_with("hack.nes, without "),
            "{}",
            bench.export_sources()
        );
    }
}

#[test]
fn a_scene_tells_when_it_is_opened_on_another_rom() {
    let mut bench = on_rom(&made_up_rom());
    let scene = bench.export(Export::Scene);
    bench.edit(0, "ticks=77", "ticks=78");
    let other = bench.export(Export::Rom);
    for (rom, is_other) in [(made_up_rom(), false), (other, true)] {
        bench.open_one("two.nes", rom);
        bench.open_one("play.toml", &scene);
        assert_eq!(bench.told().contains("made on hack.nes"), is_other);
    }
}

#[test]
fn a_script_that_is_all_commented_out_changes_nothing_and_blocks_nothing() {
    let mut bench = bench(".stats slime health=77\n");
    bench.edit(1, ".stats", "; .stats");
    assert!(!bench.has_errors() && bench.game().data() == Workbench::starter().game().data());
    let ram = bench.run(5, Buttons::LEFT);
    assert_eq!(state(bench.replay_alone(None).ram()), state(&ram));
}

#[test]
fn the_starter_packs_breakpoints_stay_out_of_the_games_scripts() {
    let mut bench = Workbench::starter();
    bench.toggle_breakpoint(Place { document: 0, line: 21 });
    bench.open_one("game.nes", made_up_rom());
    assert!(bench.documents()[0].breakpoints.is_empty());
    bench.undo().unwrap();
    assert_eq!(bench.documents()[0].breakpoints.len(), 1);
}

#[test]
fn a_dump_of_earlier_edits_is_doubted() {
    let mut bench = bench(WALKER);
    bench.run(4, Buttons::NONE);
    let dump = bench.export(Export::Ram);
    bench.edit(1, "@walk:", "SetPhase 7\n@walk:");
    bench.open_one("moment.bin", &dump);
    assert!(bench.told().contains("seems to be of other scripts"));
}

#[test]
fn a_number_that_a_later_script_sets_again_is_pointed_out() {
    let mut bench = bench("\n.stats slime damage=3 health=40\n");
    let own = bench.documents()[0].text().clone();
    for (line, is_vain) in [("4 health=99", true), ("4 experience=9", false), ("7 health=9", false)]
    {
        bench.set_text(0, &format!(".stats {line}\n{own}"), "an edit").unwrap();
        let places = [Place { document: 0, line: 1 }, Place { document: 1, line: 2 }];
        assert_eq!(bench.overruled_in(0), is_vain.then_some(places), "{line}");
    }
}

#[test]
fn a_recording_that_is_saved_from_earlier_work_plays_with_its_scripts() {
    for has_errors in [false, true] {
        let mut tab = Tab::first();
        tab.bench.open_one("mine.basm", WALKER);
        let end = tab.bench.run(30, Buttons::LEFT);
        tab.bench.edit(1, "Jump", if has_errors { "Jmp" } else { "Jump" });
        tab.bench.open_starter().unwrap();
        let key = tab.earlier().remove(0).key;
        let (files, mut other) = (tab.bench.files_of_step(&key).unwrap(), Workbench::starter());
        other.open(&files).unwrap();
        other.edit(other.top_document(), if has_errors { "Jmp" } else { "Jump" }, "Jump");
        assert_eq!(state(&other.run(30, Buttons::NONE)), state(&end));
    }
}

#[test]
fn no_sprite_is_shown_on_the_lines_of_a_text_that_has_nothing_to_do_with_it() {
    let lines = |bench: &Workbench| lines(bench).into_iter().flatten().count();
    let mut bench = Workbench::starter();
    bench.run(5, Buttons::NONE);
    let (own, all) = (bench.documents()[0].text().clone(), lines(&bench));
    bench.set_text(0, &format!("oops\n{own}"), "a typo").unwrap();
    assert!(bench.has_errors() && all > 0 && lines(&bench) == all);
    bench.set_text(0, &"oops\n".repeat(own.lines().count()), "pasting").unwrap();
    assert_eq!(lines(&bench), 0);
}

#[test]
fn a_games_scripts_that_are_opened_before_its_rom_wait_for_it() {
    let mut edited = on_rom(&made_up_rom());
    edited.edit(0, "ticks=77", "ticks=78");
    let text = format!("{}\n.stats zozura health=40\n", edited.documents()[0].text());
    edited.set_text(0, &text, "typing").unwrap();
    assert!(!edited.has_errors());

    let mut bench = Workbench::starter();
    bench.open_one("all.basm", &text);
    assert!(bench.has_errors());
    bench.open_one("hack.nes", made_up_rom());
    assert!(bench.told().contains("all.basm stays open"));
    assert!(!bench.has_errors() && bench.game().data() == edited.game().data());
}
