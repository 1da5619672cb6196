//! `.animation`, `Play`, and the tags of an Aseprite JSON.

use crate::arena::*;
use crate::support::*;
use faxsprite_engine::data::sequences;
use faxsprite_engine::figures;
use faxsprite_engine::ram::layout::*;
use faxsprite_picture::sheet::sprite_sheet;
use faxsprite_script::{Assembly, Options, assemble};

impl Arena {
    fn poses(&mut self, frames: usize) -> String {
        let pose = |_| {
            self.run(1);
            let pose = figures::poses(&self.ram, &self.data).next();
            pose.map_or('-', |pose| char::from(b'0' + pose.number))
        };
        (0..frames).map(pose).collect()
    }
}

#[test]
fn a_kind_starts_with_its_first_and_plays_another_from_its_frame() {
    let script = format!(
        ".animation beetle walk poses=0, 1 ticks=2\n.animation beetle bite poses=1,0,1 ticks=1,3,1 once\n\
         Behavior_Wait 7\nPlay Bite\n{REST}"
    );
    assert_eq!(Arena::new(&script).poses(16), "0011001100011111");
}

#[test]
fn a_range_of_poses_runs_up_or_down() {
    let script = format!(".animation beetle sway poses=0-2,2-1 ticks=1\n{REST}");
    assert_eq!(Arena::new(&script).poses(5), "01221");
}

#[test]
fn the_one_named_hurt_shows_during_a_knock_back() {
    let mut arena = Arena::new(&format!(
        ".animation beetle hurt poses=1\n.animation beetle rest poses=0\n{REST}"
    ));
    assert_eq!(arena.poses(2), "00");
    arena.ram[STUN.of(ME)] = 8;
    assert_eq!(arena.poses(10), "--11--1000");
}

#[test]
fn a_kind_keeps_its_animations_until_it_gets_another_script() {
    let pack = faxsprite_starter::data();
    let first = build(".animation slime rest poses=1", Options::over(&pack));
    let second = build(&format!(".entrypoint 7\nHide\n{REST}"), over(&first));
    assert_eq!(sequences::of_kind(&second, 4)[0].steps, [[1, 8]]);
    assert_eq!(sequences::of_kind(&build(&format!(".entrypoint 4\n{REST}"), over(&second)), 4), []);
}

#[test]
fn mistakes_are_named() {
    expect_marks(".animation 6 walk poses=0\nPlay wlak ;! no_such_animation\nEnd");
    expect_marks(".animation 7 fly poses=0\nPlay fly ;! no_such_animation\nEnd");
    expect_marks(".animation 6 hurt poses=0 ;! no_such_animation\nEnd");
    expect_marks(".animation 6 walk poses=0,1,2 ticks=1,2 ;! bad_value\nEnd");
    expect_marks(".animation 6 walk poses=0 ticks=0 ;! bad_value\nEnd");
    expect_marks(".animation 6 walk ;! missing_operand\nEnd");
    expect_marks(".animation 6 poses=0 ;! missing_operand\nEnd");
    expect_marks(&format!(".animation 6 walk poses=0{} ;! past_limit\nEnd", ",0".repeat(63)));
    let pack = faxsprite_starter::data();
    assert_eq!(
        codes(&with(".animation beetle walk poses=0,2", Options::over(&pack))),
        ["pose_past_sheet"]
    );
}

/// The beetle's own sheet of two cells, with this JSON beside it.
fn with_json(script: &str, json: &str) -> (Assembly, Vec<sequences::Sequence>) {
    let mut pack = faxsprite_starter::data();
    let png = sprite_sheet(&pack, BEETLE).unwrap().png();
    let mut loader =
        |path: &str| Ok(if path == "art/beetle.json" { json.into() } else { png.clone() });
    let text = format!(".art beetle \"art/beetle.png\"\n.entrypoint beetle\n{script}");
    let assembly = assemble("", &text, &mut loader, &Options::over(&pack));
    assembly.program.iter().for_each(|program| program.apply_to_game(&mut pack));
    (assembly, sequences::of_kind(&pack.tables, BEETLE))
}

#[test]
fn tags_become_animations_for_a_kind_that_plays_any() {
    let frame = |index: usize| {
        let (x, duration) = (index % 2 * 16, 50 * (index + 1));
        format!(
            r#""beetle {index}.ase": {{"frame": {{"x": {x}, "y": 0, "w": 16}}, "duration": {duration}}}"#
        )
    };
    let json = format!(
        r#"{{"frames": {{{}}}, "meta": {{"size": {{"w": 32}}, "frameTags": [
            {{"name": "Walk", "from": 0, "to": 2, "direction": "pingpong"}},
            {{"name": "big bite", "from": 9, "to": 10, "direction": "reverse", "repeat": "1"}}]}}}}"#,
        Vec::from_iter((0..11).map(frame)).join(",")
    );
    let (assembly, own) = with_json(&format!("Play big-bite\n{REST}"), &json);
    assert_eq!(
        (assembly.render(false), &assembly.pictures[1]),
        (String::new(), &"art/beetle.json".into())
    );
    assert_eq!((&own[0].steps[..], own[0].loops), (&[[0, 3], [1, 6], [0, 9], [1, 6]][..], true));
    assert_eq!((&own[1].steps[..], own[1].loops), (&[[0, 33], [1, 30]][..], false));
    assert_eq!(
        with_json(&format!(".animation beetle big_bite\n{REST}"), &json).1[0].steps,
        own[1].steps
    );
    assert_eq!(with_json(REST, &json).1, []);
    for broken in [
        "{",
        "{}",
        &json.replace("\"to\": 10", "\"to\": 11"),
        &json.replace("\"x\": 16", "\"x\": 15"),
    ] {
        assert_eq!(
            codes(&with_json(&format!(".animation beetle walk\n{REST}"), broken).0),
            ["bad_art"]
        );
    }
}
