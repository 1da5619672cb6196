use crate::support::*;
use expect_test::{expect, expect_file};
use faxsprite_engine::data::Tables;
use faxsprite_engine::tuning::{self, Allowed, Owner, Tunable, Value};
use faxsprite_rom::Rom;
use faxsprite_script::{FileId, Options, extract, extract_sprite, tunables_reference};

fn find(owner: &str, name: &str) -> &'static Tunable {
    Owner::named(owner).unwrap().tunable(name).unwrap()
}

fn rom(file: Vec<u8>) -> faxsprite_engine::GameData {
    Rom::parse(file).unwrap().data()
}

fn tunes(text: &str) -> String {
    text.lines().filter(|line| line.starts_with(".tune")).map(|line| format!("{line}\n")).collect()
}

#[test]
fn tunables_reference_is_up_to_date_and_its_example_is_sound() {
    let page = tunables_reference();
    expect_file!["../../../../docs/tunables.md"].assert_eq(&page);
    let example = page.split("```").nth(1).unwrap().strip_prefix("basm").unwrap();
    assert_eq!(partial(example).render(false), "");
}

#[test]
fn a_tune_sets_every_byte_and_copy_and_no_other() {
    let base = Tables::blank();
    let text = "define FAST 0.1*15\n.TUNE King_Grieve shot_interval 8 Speed = FAST shot_y=-4\n\
                .tune magman distance=16\n.tune boss-shot fires=aimed-shot";
    let tuned = build(text, over(&base));
    let changed = (0x8000..=0xFFFF).filter(|&at| tuned.at(at) != base.at(at));
    assert_eq!(
        Vec::from_iter(changed.map(|at| (at, tuned.at(at)))),
        [(0x95EE, 16), (0x95F6, 240), (0x9F34, 128), (0x9F69, 7), (0x9F7F, 252), (0xA0FC, 0x53)]
    );
}

#[test]
fn every_constant_takes_its_least_and_its_most_and_comes_back_out() {
    let data = faxsprite_starter::data();
    for tunable in tuning::all() {
        let ends = match tunable.allowed_in(&data) {
            Allowed::Choices(choices) => [choices[0], choices[choices.len() - 1]],
            Allowed::Range { min, max, .. } => [min, max],
        };
        for end in ends {
            let line = format!(".tune {} {}={end}", tunable.owner, tunable.name);
            let tuned = build(&line, Options::over(&data));
            assert_eq!(tunable.read(&tuned), Value::Number(end), "{line}");
            let comes_out = tunable.usa.is_some_and(|usa| usa != end);
            let expected = Vec::from_iter(comes_out.then_some((tunable, Value::Number(end))));
            assert_eq!(tuning::changes(&tuned), expected, "{line}");
        }
    }
}

#[test]
fn mistakes_say_what_to_write() {
    let data = faxsprite_starter::data();
    let text = ".tune\n.tune king-greive speed=1\n.tune puffball speed=1\n.tune slime speed=1\n.tune nash\n\
                .tune naga chase_sped=1\n.tune sugata fast=1\n.tune king-grieve shot_interval=10 speed=1.3\n\
                .tune king-grieve speed=2 rest_frames=0\n.tune hero invulnerable_frames=2\n\
                .tune nash distance=bytes_20\n.tune boss-shot fires=37\n.tune fireball casts=bytes_70";
    let assembly = with(text, Options::over(&data));
    let said = assembly.diagnostics.iter().map(|each| {
        format!("{}: {}\n  {}\n", each.code, each.message, each.help.as_ref().unwrap())
    });
    expect![[r#"
        missing_operand: this `.tune` is incomplete
          write `.tune OWNER NAME=VALUE ...`
        unknown_owner: `king-greive` has no constants
          did you mean `king-grieve`?
        unknown_owner: `puffball` has no constants
          write `.tune pakukame`: its script runs that behaviour, and all that do share the constants
        unknown_owner: `slime` has no constants
          its numbers are in its script, which `faxsprite extract --sprite` writes out
        missing_operand: this `.tune` sets nothing
          write `.tune nash hide_frames=VALUE`, say
        unknown_operand: `.tune naga` has no operand named `chase_sped`
          did you mean `chase_speed`?
        unknown_operand: `.tune sugata` has no operand named `fast`
          write `.tune sugata NAME=VALUE` with one of `flash_frames`, `damage`
        bad_value: `shot_interval` of king-grieve cannot be 10; the nearest values are 8 and 16
          it takes 1, 2, 4, 8, 16, 32, 64, 128 or 256
        bad_value: `speed` of king-grieve cannot be 1.3; the nearest values are 1.296875 and 1.30078125
          it takes 0 to 255.99609375 in steps of 1/256
        duplicate_operand: `speed` of king-grieve is given twice
          remove one
        bad_value: `rest_frames` of king-grieve cannot be 0; the nearest value is 1
          it takes 1 to 256
        bad_value: `invulnerable_frames` of hero cannot be 2 with this `knock_back_frames`; the nearest value is 3
          take that, or tune `knock_back_frames` as well
        bad_value: `distance` of nash has 4 bytes, not 1
          it takes 0 to 255
        bad_value: this game has no sprite 37
          give one that `faxsprite list sprites` shows
        past_table: `casts` picks one of only 101
          give a number from 0 to 100
    "#]].assert_eq(&said.collect::<String>());
}

#[test]
fn extract_writes_what_is_tuned_and_it_builds_the_same_bytes() {
    let data = faxsprite_starter::data();
    assert_eq!(tunes(&extract(&data.tables, &data.sprite_names)), "");
    let text = ".tune bihoruda x_period=256\n.tune nash hide_frames=bytes_7840\n\
                .tune pakukame minion=4 ; slime\n.tune pakukame most_minions=5 minion_x=0\n";
    let tuned = build(text, Options::over(&data));
    let whole = extract(&tuned, &data.sprite_names);
    assert_eq!(tunes(&whole), text);
    assert!(build(&whole, Options::over(&data)) == tuned);
    let puffball = Options::over(&data).sprite("puffball").unwrap();
    let alone = extract_sprite(&tuned, &data.sprite_names, puffball);
    assert_eq!(
        tunes(&alone),
        ".tune pakukame minion=4 ; slime\n.tune pakukame most_minions=5 minion_x=0\n"
    );
}

#[test]
fn an_editor_explains_and_offers_constants() {
    let text = ".tune sugata flash_frames=4\nBehavior_Grieve";
    let assembly = partial(text);
    let hover = |word| assembly.hover(FileId::MAIN, text.find(word).unwrap() + 1).unwrap().text;
    expect![[r#"
        `.tune sugata`

        Turns the picture grey for a frame, then takes 10 health from the hero, wherever he is and whatever he wears.

        - `flash_frames=2`: How long the curse takes. The picture is grey until its last frame.
        - `damage=10`: What the curse takes from the hero.
        ---
        `flash_frames`: How long the curse takes. The picture is grey until its last frame. In frames.

        It takes 2 to 256. The game has 2.
        ---
        `Behavior_Grieve`

        King Grieve: dives forward, fires sprite 10 every 16 frames for 60, rises to the top, waits 30 frames, and dives again. Never finishes by itself.

        Its numbers are set with `.tune king-grieve` and `.tune boss-shot`.

        - `zero`: A duration that this behaviour ignores."#]].assert_eq(&["sugata", "flash", "Behavior"].map(hover).join("\n---\n"));
    let offers = |text: &str| {
        let offers = partial(text).completions(FileId::MAIN, text.len());
        Vec::from_iter(offers.into_iter().map(|offer| offer.text))
    };
    assert!(offers(".tune ki").contains(&"king-grieve".to_owned()));
    assert_eq!(offers(".tune sugata damage=1 "), ["flash_frames="]);
    assert_eq!(offers(".tune king-grieve dive_speed="), ["2", "4", "8", "16", "32"]);
    assert!(offers(".tune pakukame minion=").contains(&"hornet".to_owned()));
    assert_eq!(offers(".tune nobody "), [""; 0]);
}

#[test]
fn a_constant_that_a_patch_has_replaced_is_left_alone() {
    let mut base = Tables::blank();
    tuning::operands().for_each(|(address, _)| base.set_at(address - 1, 0xA9));
    base.set_at(find("king-grieve", "shot_interval").addresses()[0], 0x07);
    let assembly = with(".tune king-grieve shot_interval=4", over(&base));
    assert_eq!(codes(&assembly), ["overwrites_patch"]);
    assert!(!tuning::changes(&base).iter().any(|(it, _)| it.usa.is_some()));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_constant_in_an_edited_routine_is_set_with_a_warning() {
    let mut base = rom(faxsprite_fixtures::usa_file()).tables;
    // As Randumizer does: the fraction of his speed up is stored somewhere else.
    base.set_at(0x9FA9, 0);
    let found = |text| codes(&with(text, over(&base)));
    assert_eq!(found(".tune king-grieve rise_speed=2"), ["overwrites_patch"]);
    assert_eq!(found(".tune king-grieve rest_frames=4"), ["tunes_edited_code"]);
    assert_eq!(found(".tune nash hide_frames=4"), [""; 0]);
}

#[test]
#[ignore = "needs FAXANADU_HACKS"]
fn the_constants_of_real_hacks_carry_over_to_the_game() {
    let usa = rom(faxsprite_fixtures::usa_file());
    assert_eq!(tunes(&extract(&usa.tables, &usa.sprite_names)), "");
    let mut most = 0;
    for (name, file) in faxsprite_fixtures::hack_files() {
        let hack = rom(file).tables;
        let (changes, displaced) = (tuning::changes(&hack), tuning::displaced(&hack));
        if changes.is_empty() {
            continue;
        }
        most = most.max(changes.len());
        let tuned = build(&tunes(&extract(&hack, &usa.sprite_names)), Options::over(&usa));
        for tunable in tuning::all().filter(|tunable| !displaced.contains(tunable)) {
            assert_eq!(tunable.read(&tuned), tunable.read(&hack), "{name}: {tunable:?}");
        }
    }
    assert!(most > 50, "no hack has Randumizer's enemy options on");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_constant_that_passes_never_faults_at_either_end_of_its_range() {
    use faxsprite_engine::{Engine, Mode, Native};

    let game = faxsprite_rom::Rom::parse(faxsprite_fixtures::usa_file()).unwrap().data();
    let (mut data, random) = (game.clone(), &mut fastrand::Rng::with_seed(1));
    let mut faults = Vec::new();
    for tunable in tuning::all() {
        let allowed = tunable.allowed(&game.tables);
        let uses_it = |&id: &u8| {
            let owners = faxsprite_script::owners_in_script(&game.tables, id);
            owners.iter().any(|owner| owner.name == tunable.owner)
        };
        let users = Vec::from_iter((0..101).filter(uses_it));
        let kinds = if users.is_empty() { Vec::from_iter(4..52) } else { users };
        for value in [-999.0, 999.0].into_iter().flat_map(|end| allowed.nearest(end)) {
            let line = format!(".tune {} {}={value}", tunable.owner, tunable.name);
            let Some(program) = with(&line, Options::over(&game)).program else { continue };
            data.tables = game.tables.clone();
            program.apply(&mut data.tables);
            let mut fight = crate::fight::Fight::new(&data, &kinds, 3, random);
            let fault = (0..600).find_map(|_| {
                fight.prepare(random);
                Native.run(Mode::WHOLE_FRAME, &data, &mut fight.ram, &mut ()).err()
            });
            faults.extend(fault.map(|fault| format!("{line}: {fault}")));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
