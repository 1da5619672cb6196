use crate::traces::{FIGHT, trace_of};
use crate::{HANGING, open};
use faxsprite_engine::ram::RAM_SIZE;
use faxsprite_formats::{Comparison, Outcome, RunComparison, Source, TraceFormat};

fn ignoring(names: &[&str]) -> Comparison {
    let mut comparison = Comparison::default();
    comparison.ignore = names.iter().map(ToString::to_string).collect();
    comparison
}

fn against(body: &str, comparison: &Comparison, theirs: Source) -> Outcome {
    let (scene, mut session) = open(body);
    comparison.compare(Source::Run(&scene, &mut session), theirs).unwrap()
}

fn first_field(outcome: &Outcome) -> Option<(u32, &str)> {
    outcome
        .difference
        .as_ref()
        .map(|difference| (difference.frame, difference.fields[0].field.as_str()))
}

fn dumps() -> Vec<u8> {
    let (scene, mut session) = open(FIGHT);
    let frames = (0..scene.recording.length())
        .flat_map(|_| scene.recording.advance(&mut session).map(|()| session.ram().0).unwrap());
    frames.collect()
}

#[test]
fn our_own_traces_agree_with_the_run_and_with_each_other() {
    let all = &Comparison::default();
    for body in [FIGHT, HANGING] {
        let [json, csv] =
            [TraceFormat::JsonLines, TraceFormat::Csv].map(|format| trace_of(open(body), format));
        for outcome in [
            against(body, all, Source::Trace(&json)),
            against(body, all, Source::Trace(&csv)),
            all.compare(Source::Trace(&csv), Source::Trace(&json)).unwrap(),
        ] {
            assert_eq!(
                (outcome.equal_frames as usize, outcome.difference),
                (json.lines().count(), None)
            );
            assert!(outcome.unknown_fields.is_empty());
        }
    }
}

#[test]
fn a_foreign_trace_is_compared_in_the_frames_and_fields_that_it_has() {
    let compare = |text: &str| against(FIGHT, &Comparison::default(), Source::Trace(text));
    let same =
        compare("frame,hero_y,slot,x,mood\n0,144,7,72,calm\n0,,6,200,\n3,144,7,72,\n3,,6,200,");
    assert_eq!((same.equal_frames, first_field(&same)), (2, None));
    assert!(same.unknown_fields.iter().eq(["mood"]));
    assert_eq!(first_field(&compare("frame,slot,x\n3,7,72\n3,6,201")), Some((3, "x[6]")));
    assert_eq!(first_field(&compare("frame,slot,x\n3,7,72")), Some((3, "id[6]")));
    assert_eq!(first_field(&compare("frame,hero_y\n1,144\n9,145")), Some((9, "hero_y")));
}

#[test]
fn figures_under_other_names_are_no_success() {
    let ours = trace_of(open(FIGHT), TraceFormat::JsonLines);
    let compare = |ignored: &[&str], theirs: &str| {
        let (scene, mut session) = open(FIGHT);
        let outcome =
            ignoring(ignored).compare(Source::Run(&scene, &mut session), Source::Trace(theirs));
        outcome.map(|it| it.difference).map_err(|error| error.to_string())
    };
    let (hero, sprites) =
        (ours.replace("\"hero\"", "\"player\""), ours.replace("\"sprites\"", "\"foes\""));
    assert!(
        compare(&[], &hero).unwrap_err().contains("of the hero, and has unknown fields: player")
    );
    assert!(
        compare(&[], &sprites).unwrap_err().contains("of a sprite, and has unknown fields: foes")
    );
    assert_eq!(compare(&["player"], &hero), Ok(None));
    assert!(compare(&["playr"], &hero).unwrap_err().contains("no field or event `playr`"));
}

#[test]
fn what_stops_midway_differs() {
    let ours = trace_of(open(FIGHT), TraceFormat::JsonLines);
    for (pointer, key, field) in [
        ("/hero", "y", "hero_y"),
        ("/sprites/0", "x", "x[7]"),
        ("", "sprites", "id[7]"),
        ("", "events", "events"),
    ] {
        let theirs = String::from_iter(ours.lines().enumerate().map(|(index, line)| {
            let mut line: serde_json::Value = serde_json::from_str(line).unwrap();
            if index > 0 {
                line.pointer_mut(pointer).unwrap().as_object_mut().unwrap().remove(key);
            }
            line.to_string()
        }));
        let outcome = against(FIGHT, &Comparison::default(), Source::Trace(&theirs));
        assert_eq!(first_field(&outcome).map(|it| it.1), Some(field));
    }
}

#[test]
fn a_trace_with_no_poses_compares_with_a_new_one_either_way() {
    let new = trace_of(open(FIGHT), TraceFormat::Csv);
    let old =
        String::from_iter(new.lines().flat_map(|row| [row.rsplitn(3, ',').last().unwrap(), "\n"]));
    for [first, second] in [[&old, &new], [&new, &old]] {
        let outcome = Comparison::default().compare(Source::Trace(first), Source::Trace(second));
        assert_eq!(outcome.unwrap().equal_frames, 60);
    }
}

#[test]
fn events_are_compared_unless_ignored() {
    let silent = trace_of(open(FIGHT), TraceFormat::Csv).replace("sound id=", "sound id=1");
    let outcome = against(FIGHT, &Comparison::default(), Source::Trace(&silent));
    assert_eq!(first_field(&outcome).unwrap().1, "events");
    assert_eq!(against(FIGHT, &ignoring(&["sound"]), Source::Trace(&silent)).difference, None);
}

#[test]
fn a_comparison_of_nothing_is_no_success() {
    let one = "frame,hero_x\n5,1";
    for (comparison, second) in [
        (ignoring(&[]), "frame,mood\n5,1"),
        (ignoring(&[]), "frame,hero_x\n4,1"),
        (ignoring(&["hero_z"]), one),
    ] {
        assert!(comparison.compare(Source::Trace(one), Source::Trace(second)).is_err(), "{second}");
    }
}

#[test]
fn dumps_are_compared_in_the_promised_bytes() {
    let compare = |comparison: &Comparison, frame: usize, address: usize| {
        let mut dumps = dumps();
        dumps[(frame - 1) * RAM_SIZE + address] ^= 1;
        against(FIGHT, comparison, Source::Dumps(&dumps))
    };
    let all = &Comparison::default();
    let moved = compare(all, 2, 0xBA + 6);
    assert_eq!(first_field(&moved), Some((2, "x[6]")));
    let mismatch = &moved.difference.unwrap().fields[0];
    assert_eq!(
        (mismatch.first.as_str(), mismatch.second.as_str(), mismatch.before),
        ("200", "201", Some(200))
    );
    assert_eq!(first_field(&compare(all, 60, 0x0700)), Some((60, "oam[0]")));
    assert_eq!(compare(&ignoring(&["oam"]), 60, 0x0025).equal_frames, 60);
    assert_eq!(compare(all, 5, 0x01F0).equal_frames, 60);
}

#[test]
fn one_dump_is_the_last_frame_unless_told_otherwise() {
    let (dumps, mut comparison) = (dumps(), Comparison::default());
    let dump = |frame: usize| Source::Dumps(&dumps[(frame - 1) * RAM_SIZE..][..RAM_SIZE]);
    assert_eq!(against(FIGHT, &comparison, dump(60)).difference, None);
    assert!(against(FIGHT, &comparison, dump(7)).difference.is_some());
    comparison.first_frame = Some(7);
    assert_eq!(against(FIGHT, &comparison, dump(7)).difference, None);
}

#[test]
fn a_side_that_ends_early_differs() {
    let outcome =
        against(HANGING, &Comparison::default(), Source::Trace("frame,hero_y\n11,144\n12,144"));
    assert_eq!(first_field(&outcome), Some((12, "length")));
}

#[test]
fn two_runs_differ_in_what_scripts_do_and_not_in_where_they_lie() {
    let compare = |first: &str, second: &str| {
        let mut runs = [first, second].map(|lines| {
            let script = format!(".entrypoint slime\n{lines}\n@a:\nBehavior_MoveX ticks=0 speed=1\nJump @a");
            open(&format!("screen = 'arena'\nsprites = 'slime@200,160'\nscripts = {{ partial = true, text = '''{script}''' }}"))
        });
        let mut comparison = RunComparison::new(&Comparison::default()).unwrap();
        for _ in 0..20 {
            comparison.observe(&runs[0].1, &runs[1].1);
            runs.iter_mut().for_each(|(scene, session)| scene.recording.advance(session).unwrap());
        }
        (comparison.difference().map(|it| it.frame), comparison.parting().map(|(frame, _)| frame))
    };
    assert_eq!(compare("", "SetPhase 0"), (None, None));
    assert_eq!(compare("Behavior_Wait ticks=9", "Behavior_Wait ticks=10"), (Some(1), Some(10)));
}
