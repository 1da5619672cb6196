//! The real game, and real hacks of it.

use crate::*;
use faxsprite_play::placing;

pub fn game() -> Workbench {
    on_rom(&faxsprite_fixtures::usa_file())
}

fn game_on(area: u8, number: u8) -> Workbench {
    let mut bench = game();
    bench.pick_screen(ScreenId { area, number }).unwrap();
    bench
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_hero_starts_where_he_can_meet_the_boss_whose_script_is_shown() {
    let mut bench = game();
    assert!(bench.problems().is_empty(), "the game's own warning is not the user's");
    for (number, boss, lowest_roof) in [(7, "zoradohna", 64), (22, "rokusutahn", 64)] {
        bench.pick_screen(ScreenId { area: 5, number }).unwrap();
        let (ram, hero) = (bench.settle(), bench.shown().hero());
        assert_eq!(bench.main_sprite().unwrap().0.name, boss);
        assert!(
            hero.y > lowest_roof && placing::nearer_for_hero(&ram, bench.game().data()).is_none()
        );
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_stop_on_a_hit_shows_the_line_of_the_sprite_that_hit() {
    let mut bench = game_on(1, 58);
    assert_eq!(bench.run_to_a_hit().culprit.map(|it| it.0), Slot::new(7));
    let Place { document, line } = bench.stopped_line().unwrap();
    assert!(bench.documents()[document].text().lines().nth(line - 1).unwrap().contains("Borabora"));
}

#[test]
#[ignore = "needs FAXANADU_HACKS"]
fn real_hacks_are_edited_debugged_kept_and_exported() {
    let hacks = faxsprite_fixtures::hack_files();
    let mut edited = 0;
    for (name, file) in hacks.iter().step_by(hacks.len().div_ceil(8)) {
        let rom = Rom::parse(file.clone()).unwrap();
        let mut tab = Tab::first();
        tab.bench.open_one("hack.nes", rom.file());
        let bench = &mut tab.bench;
        assert!(bench.export(Export::Rom) == rom.file(), "{name} has changed by being opened");
        edited += usize::from(!bench.game().edited_routines().is_empty());

        let (id, slot) = main_sprite(bench).map(|sprite| (sprite.id, sprite.slot)).unwrap();
        bench.set(&setting(".stats", &id.to_string(), Some(id), "health=201")).unwrap();
        let line = bench.entrypoint(id).unwrap();
        bench.toggle_breakpoint(line);
        assert_eq!(
            (bench.run_to_a_stop().culprit.map(|it| it.0), bench.stopped_line()),
            (Some(slot), Some(line)),
            "{name}"
        );
        bench.toggle_breakpoint(line);
        let end = bench.run(30, Buttons::RIGHT);
        assert_eq!(state(bench.replay_alone(Some(&rom)).ram()), state(&end), "{name}");

        tab.reload();
        assert_eq!(state(&tab.bench.settle()), state(&end), "{name}");
        let built = tab.bench.export(Export::Rom);
        tab.bench.open_one("built.nes", built);
        assert_eq!(main_sprite(&tab.bench).unwrap().health, 201, "{name}");
        tab.bench.open_one("game.nes", faxsprite_fixtures::usa_file());
    }
    assert!(edited > 0, "no hack with edited code was among them");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_door_leads_on_in_a_new_recording_unless_doors_are_off() {
    let mut bench = game();
    let door = *bench.game().data().areas[0].doors.iter().find(|door| door.lock == 0).unwrap();
    let outside = ScreenId { area: 0, number: door.screen };
    bench.pick_screen(outside).unwrap();
    bench.settle();
    bench.move_to(None, door.block << 4, door.block & 0xF0).unwrap();
    bench.run(3, Buttons::UP);
    assert_ne!(bench.shown().screen(), outside);
    bench.set_doors(false).unwrap();
    bench.settle();
    assert_eq!(bench.shown().screen(), outside);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_placed_and_tuned_boss_is_in_the_exported_rom() {
    let mut bench = game();
    let slot = bench.add_sprite(bench.game().find_sprite("king-grieve").unwrap(), None).unwrap();
    bench.place(slot);
    bench.set(&setting(".tune", "king-grieve", None, "shot_interval=8")).unwrap();
    let (start, data) = (bench.settle(), bench.game().data().clone());
    bench.open_one("built.nes", bench.export(Export::Rom));
    assert!(bench.game().data().tables == data.tables);
    assert_eq!(bench.settle()[ID.of(slot)], start[ID.of(slot)]);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_control_writes_in_place_of_the_extracted_comment() {
    let mut bench = game();
    assert!(bench.documents()[0].text().contains("; .stats zozura "));
    bench.set(&setting(".stats", "zozura", Some(71), "health=77")).unwrap();
    assert_eq!(bench.documents()[0].text().matches(".stats zozura ").count(), 1);
    assert_eq!(bench.game().data().stats(71).unwrap().health, 77);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_copied_boss_is_tuned_in_his_own_script_and_outlasts_the_removal_of_his_neighbour() {
    let mut bench = game();
    let script =
        ".sprite 37 like=wolfman name=warden\n.remove 1:2 zozura\n.place 1:2 warden x=176 y=160\n";
    bench.open_one("warden.basm", script);
    bench.pick_screen(ScreenId { area: 1, number: 2 }).unwrap();
    assert_eq!(bench.replaced_in(0), [0; 0]);
    assert_eq!(bench.set(&setting(".tune", "wolfman", Some(37), "speed=1.5")).unwrap().document, 1);
    bench.remove(Slot::FIRST);
    bench.edit(1, ".place", ".remove 1:2 monodron\n.place");
    assert_eq!(Vec::from_iter(bench.shown().sprites().map(|it| it.id)), [37]);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn only_a_dump_of_another_game_is_warned_of() {
    let mut bench = game();
    for (ram, warns) in
        [(bench.export(Export::Ram), false), (Workbench::starter().export(Export::Ram), true)]
    {
        bench.open_one("moment.bin", ram);
        assert_eq!(bench.told().contains("another game"), warns);
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_rom_is_said_to_lack_the_set_up() {
    let mut bench = game();
    assert_eq!(Export::Rom.omission(&bench), None);
    bench.remove_sprite(&bench.main_sprite().unwrap().0).unwrap();
    assert!(Export::Rom.omission(&bench).is_some() && Export::Scene.omission(&bench).is_none());
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_place_that_a_saved_moment_hides_is_told() {
    let mut bench = game();
    let (ram, screen) = (bench.export(Export::Ram), bench.shown().screen());
    bench.open_one("moment.bin", ram);
    let text = format!("{}.place {screen} zozura x=64 y=160\n", bench.documents()[0].text());
    bench.set_text(0, &text, "an edit").unwrap();
    assert!(bench.told().contains("saved moment"));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn no_dump_of_the_game_as_it_is_is_doubted_or_has_its_tiles_moved() {
    let (mut bench, mut other) = (game(), game());
    for screen in Vec::from_iter(bench.game().screens().step_by(9)) {
        bench.pick_screen(screen).unwrap();
        bench.set_gear(|gear| gear.weapon = Some(3)).unwrap();
        let ram = bench.run(150, Buttons::B);
        let mut fitted = ram.clone();
        faxsprite_engine::tiles::fit_dump(&mut fitted, bench.game().data());
        assert!(fitted == ram, "{screen}");
        other.open_one("moment.bin", bench.export(Export::Ram));
        assert_eq!(other.take_notes(), [""; 0], "{screen}");
    }
}

#[test]
fn a_rom_whose_data_cannot_be_found_plays_on_the_console() {
    let mut bank = vec![0; 0x4000];
    // Add one to $10; jump to this jump.
    bank[..5].copy_from_slice(&[0xE6, 0x10, 0x4C, 0x02, 0xC0]);
    bank[0x3FFC..0x3FFE].copy_from_slice(&[0x00, 0xC0]);
    bank[0x3FE8..0x3FF0].copy_from_slice(b"FAXANADU");
    let mut bench = Workbench::starter();
    let header = b"NES\x1A\x10\0\x11\0\0\0\0\0\0\0\0\0";
    bench.open_one("other.nes", [header, &bank.repeat(16)[..]].concat());
    assert_eq!(bench.run(3, Buttons::NONE).0[0x10], 1);
    assert!(bench.game().engine().plays_whole_game());
}

fn main_sprite(bench: &Workbench) -> Option<faxsprite_play::SpriteView<'_>> {
    bench.player.start().sprite(bench.starting_slot(&bench.main_sprite()?.0)?)
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_boss_that_hits_is_at_the_line_of_its_behaviour_and_is_drawn_past_its_box() {
    let mut bench = game_on(1, 21);
    bench.run(100, Buttons::NONE);
    let (slot, hero) = (main_sprite(&bench).unwrap().slot, bench.shown().hero());
    let line = bench.current_line(&bench.player.view().sprite(slot).unwrap());
    bench.drag(slot, hero.x, hero.y);
    assert_eq!(
        (bench.run_to_a_hit().culprit.map(|it| it.0), bench.stopped_line()),
        (Some(slot), line)
    );

    let (mut bench, id) = (game(), bench.game().find_sprite("king-grieve").unwrap());
    let slot = bench.add_sprite(id, Some((128, 80))).unwrap();
    let (ram, (width, height)) = (bench.settle(), bench.game().data().size(id));
    let [across, down] = [(X, width), (Y, height)]
        .map(|(at, size)| i16::from(ram[at.of(slot)])..i16::from(ram[at.of(slot)] + size));
    let alone = picture::alone(bench.player.view(), slot);
    let tiles = Vec::from_iter(oam::tiles(&alone));
    assert!(tiles.iter().any(|(x, y)| !across.contains(x) || !down.contains(y)), "{tiles:?}");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_kind_and_a_script_in_the_annex_take_breakpoints_and_steps_on_every_engine() {
    let filler = "Behavior_Wait 1\n".repeat(900);
    let script = format!(
        ".sprite 120 like=wolfman name=warden\n.entrypoint warden\n@go:\nBehavior_Wait 3\nBehavior_Wait 4\n{filler}Jump @go\n"
    );
    for is_on_console in [false, true] {
        let mut bench = game();
        bench.open_one("guard.basm", &script);
        let id = bench.game().find_sprite("warden").unwrap();
        let slot = bench.add_sprite(id, None).unwrap();
        if is_on_console {
            bench.switch_engine().unwrap();
        }
        bench.toggle_breakpoint(Place { document: 1, line: 5 });
        assert!(id > 100 && bench.is_armed(Place { document: 1, line: 5 }));
        assert_eq!(bench.run_to_a_stop().culprit.map(|it| it.0), Some(slot));
        let step = bench.player.view().mid_frame.as_ref().unwrap().step;
        let in_annex = |at: u16| faxsprite_rom::space::ANNEX.contains(&at.into());
        assert!(
            matches!(step, faxsprite_engine::Step::Opcode { address, .. } if in_annex(address))
        );
        let lines = [(); 4].map(|()| {
            let line = bench.stopped_line().unwrap().line;
            bench.step_opcode(Buttons::NONE);
            bench.settle();
            line
        });
        assert_eq!(lines, [5, 5, 6, 5]);
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn lag_is_marked_on_every_engine() {
    for (is_crowded, is_on_console) in [(false, false), (true, false), (false, true), (true, true)]
    {
        let mut bench = game();
        while is_crowded
            && bench.add_sprite(bench.game().find_sprite("wolfman").unwrap(), None).is_ok()
        {
            bench.settle();
        }
        if is_on_console {
            bench.switch_engine().unwrap();
        }
        bench.run(60, Buttons::NONE);
        assert!(bench.player.find_lag(&mut Budget::unlimited()));
        assert_eq!(bench.player.history().has_mark(Mark::Lag, 0, 60), is_crowded);
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_removal_over_the_scripts_own_export_leaves_a_script_for_the_clean_rom() {
    let mut bench = game();
    bench.open_one("mod.basm", ".remove 0:4 zozura x=144 y=160\n.place 0:4 zozura x=80 y=96\n");
    bench.open_one("built.nes", bench.export(Export::Rom));
    bench.pick_screen(ScreenId { area: 0, number: 4 }).unwrap();
    let hero = bench.settle()[HERO_X];
    bench.remove_in_script(&"zozura@80,96 on 0:4".parse().unwrap()).unwrap();
    assert_eq!((bench.settle()[HERO_X], bench.shown().sprites().count()), (hero, 1));
    bench.open_one("game.nes", faxsprite_fixtures::usa_file());
    assert!(!bench.has_errors(), "{}", bench.documents()[1].text());
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_sprite_that_is_kept_over_an_earlier_build_leaves_the_others_as_they_were_built() {
    let mut bench = game_on(0, 4);
    let lines = ".remove 0:4 zozura\n.place 0:4 zozura x=80 y=96\n.place 0:5 zozura x=16 y=96\n";
    bench.open_one("v1.basm", lines);
    bench.open(&[file("built.nes", bench.export(Export::Rom)), file("v2.basm", "; new")]).unwrap();
    assert!(!bench.told().contains("stays open"));
    assert!(bench.documents()[0].text().starts_with("; An earlier build's"));
    bench.pick_screen(ScreenId { area: 0, number: 4 }).unwrap();
    bench.drag(Slot::FIRST, 48, 96);
    bench.place(Slot::FIRST);
    let on = |number| &bench.game().data().screen(0, number).unwrap().placements;
    assert_eq!((on(4).len(), on(4)[0].x, on(5).len()), (1, 48, 3));
    let script = file("v2.basm", bench.documents()[1].text().as_bytes());
    bench.open(&[file("again.nes", bench.export(Export::Rom)), script]).unwrap();
    assert!(bench.problems().is_empty());
}
