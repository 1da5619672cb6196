//! The table of constants, by itself and against the game.

use crate::usa;
use expect_test::expect_file;
use faxsprite_engine::data::{Tables, tables};
use faxsprite_engine::tuning::{self, Allowed, OWNERS, Owner, Tunable, Value};
use faxsprite_rom::code::Edits;
use std::collections::BTreeSet;

fn find(owner: &str, name: &str) -> &'static Tunable {
    Owner::named(owner).and_then(|owner| owner.tunable(name)).expect("there is such a constant")
}

/// All of its choices, or the ends of its range and a step inside each.
fn samples(allowed: &Allowed) -> Vec<f64> {
    match *allowed {
        Allowed::Choices(ref choices) => choices.clone(),
        Allowed::Range { min, max, step } => vec![min, min + step, max - step, max],
    }
}

#[test]
fn names_and_operands_are_each_used_once() {
    let names = BTreeSet::from_iter(tuning::all().map(|tunable| (tunable.owner, tunable.name)));
    assert_eq!(names.len(), tuning::all().count());
    assert!(tuning::all().filter(|tunable| tunable.usa.is_some()).count() >= 200);
    assert_eq!(BTreeSet::from_iter(OWNERS.iter().map(|owner| owner.name)).len(), OWNERS.len());
    let mut seen = BTreeSet::new();
    for (address, _) in tuning::operands() {
        assert!(seen.insert(address), "${address:04X}");
        assert!(!tables::ALL.iter().any(|table| table.contains(address)), "${address:04X}");
    }
}

#[test]
fn each_allowed_value_reads_back_and_changes_only_its_own_bytes_and_value() {
    let base = faxsprite_starter::data().tables;
    for tunable in tuning::all() {
        let Value::Number(now) = tunable.read(&base) else { panic!("{tunable:?} has no number") };
        let allowed = tunable.allowed(&base);
        assert_eq!((allowed.nearest(now), tunable.usa.unwrap_or(now)), (vec![now], now));
        for number in samples(&allowed) {
            let mut tuned = base.clone();
            tunable.set(&mut tuned, Value::Number(number)).unwrap();
            assert_eq!(tunable.read(&tuned), Value::Number(number), "{tunable:?}");
            for other in Owner::named(tunable.owner).unwrap().tunables {
                assert!(other == tunable || other.read(&tuned) == other.read(&base), "{other:?}");
            }
            tunable.addresses().into_iter().for_each(|at| tuned.set_at(at, base.at(at)));
            assert!(tuned == base, "{tunable:?}");
        }
    }
}

#[test]
fn any_bytes_can_be_read_as_values_and_set_again() {
    let base = Tables::blank();
    let addresses = Vec::from_iter(tuning::all().flat_map(Tunable::addresses));
    for seed in 0..60 {
        let (mut hack, mut copy) = (base.clone(), base.clone());
        faxsprite_verify::retune(&mut hack, &addresses, &mut faxsprite_verify::Dice::new(seed, 0));
        let changed = tuning::all().filter(|tunable| !tunable.is_as_in_usa(&hack));
        let settings = Vec::from_iter(changed.map(|tunable| (tunable, tunable.read(&hack))));
        tuning::apply(&mut copy, &settings).unwrap();
        let differing = addresses.iter().find(|&&at| copy.at(at) != hack.at(at));
        assert_eq!(differing, None, "seed {seed}");
    }
}

#[test]
fn a_refusal_offers_the_nearest_values_and_changes_nothing() {
    let refusal = |owner, name, value| {
        let mut tables = Tables::blank();
        let settings = [(find("nash", "throw_at"), Value::Number(1.0)), (find(owner, name), value)];
        let refusals = tuning::apply(&mut tables, &settings).unwrap_err();
        assert!(tables == Tables::blank());
        refusals[0].to_string().split_once(owner).unwrap().1.trim().to_string()
    };
    for (owner, name, number, expected) in [
        ("king-grieve", "shot_interval", 10.0, "10; the nearest values are 8 and 16"),
        ("king-grieve", "speed", 1.3, "1.3; the nearest values are 1.296875 and 1.30078125"),
        ("king-grieve", "rest_frames", 0.0, "0; the nearest value is 1"),
        ("king-grieve", "rest_frames", f64::NAN, "NaN; the nearest value is 1"),
        ("king-grieve", "rest_frames", 1e99, &format!("{}; the nearest value is 256", 1e99)),
        ("yuinaru", "x_speed", 0.5, "0.5 with this `x_period`; the nearest value is 1"),
        (
            "hero",
            "invulnerable_frames",
            2.0,
            "2 with this `knock_back_frames`; the nearest value is 3",
        ),
    ] {
        assert_eq!(refusal(owner, name, Value::Number(number)), format!("cannot be {expected}"));
    }
    assert_eq!(refusal("nash", "distance", Value::Bytes(vec![1])), "has 4 bytes, not 1");
}

#[test]
fn constants_that_depend_on_each_other_are_set_together_in_any_order() {
    let (frames, knock_back) =
        (find("hero", "invulnerable_frames"), find("hero", "knock_back_frames"));
    for (long, pushed) in [(2.0, 1.0), (200.0, 100.0)] {
        let mut tables = Tables::blank();
        let settings = [(knock_back, Value::Number(pushed)), (frames, Value::Number(long))];
        tuning::apply(&mut tables, &settings).unwrap();
        assert!(settings.iter().all(|(tunable, value)| tunable.read(&tables) == *value));
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_surroundings_of_the_operands_are_up_to_date() {
    let code = usa().tables();
    let addresses = BTreeSet::from_iter(tuning::operands().map(|(address, _)| address));
    let entry = |&at: &u16| format!("({at:#06X}, {:#04X}),", tuning::surroundings(&code, at));
    let entries = Vec::from_iter(addresses.iter().map(entry));
    let lines = Vec::from_iter(entries.chunks(6).map(|line| line.join(" ")));
    expect_file!["../../../engine/src/tuning/surroundings.rs"].assert_eq(&format!(
        "//! Generated. To refresh it, with `FAXANADU_ROM` set:\n\
         //! `UPDATE_EXPECT=1 cargo test -p faxsprite-verify surroundings -- --ignored`\n\n\
         /// Each operand, with the hash of its [`surroundings`](super::surroundings()) in the USA game.\n\
         #[rustfmt::skip]\npub(super) static SURROUNDINGS: &[(u16, u8)] = &[\n    {}\n];\n",
        lines.join("\n    ")
    ));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_copy_that_a_patch_has_taken_over_is_neither_read_nor_set() {
    // As Randumizer does: poison gives an item, whose number lies where the frames did.
    let (mut code, frames) = (usa().tables(), find("hero", "invulnerable_frames"));
    (0xC84A..).zip([0x11, 0x20, 0xCD, 0xC8]).for_each(|(at, byte)| code.set_at(at, byte));
    assert_eq!((frames.lost_copies(&code), tuning::changes(&code)), (vec![0xC84A], vec![]));
    for value in [Value::Number(90.0), Value::Bytes(vec![70, 80, 60])] {
        frames.set(&mut code, value.clone()).unwrap();
        assert_eq!((frames.read(&code), code.at(0xC84A)), (value, 0x11));
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_game_has_each_value_in_an_operand() {
    let code = usa().tables();
    for tunable in tuning::all() {
        let value = tunable.read(&code);
        assert!(
            matches!(value, Value::Number(_)) && tunable.is_as_in_usa(&code),
            "{tunable:?}={value}"
        );
    }
    assert!(tuning::displaced(&code).is_empty());
    let mut patched = code;
    patched.set_at(0x9F68, 0x20);
    assert_eq!(tuning::displaced(&patched), [find("king-grieve", "shot_interval")]);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_changed_constant_is_noticed_and_is_no_edit_of_the_code() {
    let mut code = usa().tables();
    for tunable in tuning::all() {
        let address = tunable.addresses()[0];
        let mut changed = usa().tables();
        changed.set_at(address, changed.at(address) ^ 1);
        assert!(!tunable.is_as_in_usa(&changed), "{tunable:?}");
        tunable.addresses().into_iter().for_each(|address| code.set_at(address, 0x5A));
    }
    assert_eq!(Edits::of(&code).names(), [""; 0]);
    assert!(tuning::all().all(|tunable| tunable.lost_copies(&code).is_empty()));
    assert!(tuning::displaced(&code).is_empty());
}
