//! A stop names what caused it, and what is typed there counts from there.

use crate::*;
use faxsprite_picture::{STATUS_HEIGHT, WIDTH};

fn line(line: usize) -> Option<Place> {
    Some(Place { document: 1, line })
}

fn watch(bench: &mut Workbench, field: &str) {
    bench.player.breakpoints.bytes.extend(bytes_named(field).unwrap());
}

#[test]
fn a_value_typed_at_a_stop_counts_from_there_and_in_the_exported_scene() {
    let mut bench = bench(WALKER);
    bench.drag(SLIME, 70, 160);
    watch(&mut bench, "hero_health");
    assert_eq!(bench.run_to_a_stop().culprit.map(|it| it.0), Some(SLIME));
    let frame = bench.player.shown_frame();
    bench.write(HERO_HEALTH, 80).unwrap();
    assert_eq!((bench.settle()[HERO_HEALTH], bench.player.shown_frame()), (80, frame));
    let after = bench.run(5, Buttons::NONE);
    assert_eq!((after[HERO_HEALTH], bench.player.frame()), (80, frame + 4));
    assert_eq!(state(bench.replay_alone(None).ram()), state(&after));
}

#[test]
fn a_hit_is_blamed_on_whichever_sprite_touched_the_hero_frozen_or_not() {
    for (slot, is_frozen) in Slot::all().take(6).flat_map(|slot| [(slot, false), (slot, true)]) {
        for watches_health in [false, true] {
            let mut bench = bench(WALKER);
            bench.run(2, Buttons::NONE);
            bench.drag(slot, 48, 150);
            bench.write(HOUR_GLASS, if is_frozen { 9 } else { NONE }).unwrap();
            bench.settle();
            let expected = bench.current_line(&bench.shown().sprite(slot).unwrap());
            match watches_health {
                true => watch(&mut bench, "hero_health"),
                false => _ = bench.player.breakpoints.events.insert("hero_hit".into()),
            }
            let case = format!("slot {slot}, frozen: {is_frozen}, by health: {watches_health}");
            assert_eq!(bench.run_to_a_stop().culprit.map(|it| it.0), Some(slot), "{case}");
            assert_eq!(
                (bench.player.selected_slot(), bench.stopped_line()),
                (Some(slot), expected),
                "{case}"
            );
        }
    }
}

#[test]
fn a_blow_is_blamed_on_the_weapon_and_steps_stay_with_the_sprite_that_it_has_stunned() {
    let mut bench = bench(&format!(".stats slime health=200\n{WALKER}"));
    let hero = bench.shown().hero();
    bench.drag(SLIME, hero.x + 24, hero.y + 8);
    watch(&mut bench, "health[7]");
    bench.run(1, Buttons::B);
    let halt = bench.run_to_a_stop();
    assert!(halt.reasons[0].starts_with("the hero's weapon hit slime (slot 7)"), "{halt:?}");
    assert_eq!((halt.culprit.map(|it| it.0), bench.stopped_line()), (Some(SLIME), None));
    let mut notes = 0;
    for _ in 0..20 {
        bench.step_opcode(Buttons::NONE);
        bench.settle();
        match bench.player.halt() {
            Some(halt) => notes += usize::from(halt.reasons[0].contains("ran no opcode")),
            None => assert_eq!(bench.player.view().stopped_slot(), Some(SLIME)),
        }
    }
    assert!((1..20).contains(&notes));
}

#[test]
fn a_shot_is_traced_to_the_line_that_fired_it() {
    let script = ".entrypoint slime\nAction ACTION_FACE_PLAYER_X\nBehavior_Wait 9\n\
                  Action ACTION_CAST_MAGIC\nBehavior_Wait 0\nEnd\n";
    let mut bench = bench(script);
    bench.drag(SLIME, 8, 150);
    let halt = bench.run_to_a_hit();
    let origin = halt.origin.unwrap();
    assert_ne!(halt.culprit.map(|it| it.0), Some(SLIME));
    assert_eq!(
        (origin.slot, origin.frame, bench.place_of(&origin.line.unwrap())),
        (SLIME, 10, line(4))
    );
}

#[test]
fn all_that_one_step_has_changed_is_told() {
    let mut bench =
        bench(&WALKER.replace("MoveX ticks=10", "MoveXY ticks=10 pixels_y=0 blocks_y=1"));
    watch(&mut bench, "x[7]");
    watch(&mut bench, "y[7]");
    assert_eq!(bench.run_to_a_stop().reasons.len(), 2);
    assert_eq!(bench.stopped_line(), line(4));
}

#[test]
fn stepping_back_into_a_hang_lands_before_its_loop_whoever_was_selected() {
    let mut bench =
        bench(&WALKER.replace("Behavior_Wait ticks=5", "Action 1\n@hang:\nAction 1\nJump @hang"));
    bench.allow_hazards(true);
    bench.run(20, Buttons::NONE);
    bench.player.select(Slot::new(5));
    bench.player.step_opcode_back();
    bench.settle();
    assert_eq!((bench.player.selected_slot(), bench.stopped_line()), (Some(SLIME), line(7)));
    assert_eq!(bench.player.view().mid_frame.as_ref().unwrap().within.step, 1);
}

#[test]
fn a_step_shows_what_the_selected_sprite_has_changed_since_the_last() {
    let mut bench = bench(WALKER);
    bench.player.select(Some(SLIME));
    let moves = Vec::from_iter((0..6).map(|_| {
        bench.step_opcode(Buttons::NONE);
        bench.settle()[X.of(SLIME)] != bench.player.view().before[X.of(SLIME)]
    }));
    assert_eq!(moves, [false, false, false, true, false, true]);
}

#[test]
fn a_change_leaves_the_hero_in_his_pose() {
    let mut bench = bench(WALKER);
    // Which of his parts lies on top changes from frame to frame.
    bench.set_gear(|gear| (gear.weapon, gear.shield) = (Some(NONE), Some(NONE))).unwrap();
    bench.run(9, Buttons::A | Buttons::RIGHT);
    let hero = bench.shown().hero();
    let (left, top) = (usize::from(hero.x), usize::from(hero.y) + STATUS_HEIGHT);
    let picture = |bench: &Workbench| {
        let pixels = bench.picture().rgba();
        let rows = pixels.chunks(WIDTH * 4).skip(top).take(32);
        Vec::from_iter(rows.map(|row| row[left * 4..][..16 * 4].to_vec()))
    };
    let before = picture(&bench);
    bench.write(RANDOM_POSITION, 99).unwrap();
    bench.settle();
    assert!(picture(&bench) == before);
}

#[test]
fn a_stop_has_the_line_of_its_sprite_and_moves_no_others() {
    let mut bench = bench(&format!(".place 0:0 slime x=128 y=160\n{WALKER}"));
    bench.remove(Slot::new(6).unwrap());
    let walker = Slot::new(1).unwrap();
    bench.run(3, Buttons::NONE);
    bench.drag(Slot::new(2).unwrap(), 48, 150);
    let culprit = bench.run_to_a_hit().culprit.map(|it| it.0).unwrap();
    let line_of = |slot| bench.current_line(&bench.player.view().sprite(slot).unwrap());
    assert_eq!(bench.player.view().stopped_slot(), Some(walker));
    assert_eq!((line_of(walker), line_of(culprit)), (line(5), bench.stopped_line()));
}

#[test]
fn a_scene_that_ends_in_a_fault_shows_its_line() {
    let mut bench = bench(&WALKER.replace("Behavior_Wait ticks=5", "@hang:\nJump @hang"));
    bench.allow_hazards(true);
    bench.run(20, Buttons::NONE);
    bench.open_one("fault.toml", bench.export(Export::Scene));
    bench.run(20, Buttons::NONE);
    assert_eq!(bench.stopped_line(), line(6));
}

#[test]
fn undoing_a_value_that_was_typed_at_a_step_stays_at_that_step() {
    let mut bench = bench(WALKER);
    bench.run(300, Buttons::NONE);
    bench.step_opcode(Buttons::NONE);
    let before = bench.settle();
    bench.write(HERO_HEALTH, 7).unwrap();
    bench.settle();
    bench.undo().unwrap();
    assert!(bench.player.history().frames() >= 256, "it replays from the start");
    assert_eq!((state(&bench.settle()), bench.player.is_mid_frame()), (state(&before), true));
}

#[test]
fn a_half_typed_script_is_none_to_fall_back_on() {
    let (others, text) =
        (WALKER.replace("slime", "bat"), ".entrypoint slime\nBehavior_Wait 5\nJmup");
    for seconds_a_key in [0.1, 5.0] {
        let mut bench = bench(&others);
        let before = bench.game().clone();
        for typed in 1..=text.len() {
            bench.now += seconds_a_key;
            bench.type_text(1, &format!("{}\n{others}", &text[..typed])).unwrap();
        }
        assert!(bench.has_errors() && bench.game().data() == before.data());
    }
}

#[test]
fn a_sprite_in_one_of_our_moves_is_at_that_line() {
    let mut bench = bench(".entrypoint slime\n@go:\nChase ticks=50 speed=1\nJump @go\n");
    bench.run(5, Buttons::NONE);
    let slime = bench.player.view().sprite(SLIME).unwrap();
    assert_eq!((bench.current_line(&slime), slime.behaviour_name()), (line(3), Some("Chase")));
}

#[test]
fn frame_0_has_no_hitbox_that_the_next_one_lacks() {
    let mut bench = bench(".clear 0:0\n");
    let mut options = faxsprite_picture::Options::default();
    options.overlays.hitboxes = true;
    let corner = |bench: &Workbench| {
        let picture = picture::Painter::default().draw_view(&bench.player, &options);
        picture.pixels()[WIDTH * STATUS_HEIGHT..][..WIDTH * 48].to_vec()
    };
    let first = corner(&bench);
    bench.run(1, Buttons::NONE);
    assert!(corner(&bench) == first);
}

#[test]
fn a_launched_shot_is_on_no_line_while_it_flies() {
    let script = ".entrypoint slime\nShoot fireball speed=1 aim=hero\nBehavior_Wait 0\nEnd\n";
    let mut bench = bench(script);
    bench.run(5, Buttons::NONE);
    let shot = bench.shown().sprites().find(|it| it.name == "fireball").unwrap();
    assert_eq!(bench.current_line(&shot), None);
}
