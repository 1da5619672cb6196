//! The opcodes that we add: what they do, and what the checker and the linker make of them.

use crate::arena::*;
use crate::support::*;
use faxsprite_engine::data::Tables;
use faxsprite_engine::data::tables::TILE_COUNTS;
use faxsprite_engine::isa::{ADDED_OPS, Flow, PLAIN_NAMES};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::tiles::Graphics;
use faxsprite_engine::{Buttons, Cause, Engine, Event, GameData, Mode, Native, Ram, Slot, screen};
use faxsprite_rom::added::Code;
use faxsprite_script::{Options, extract, with_plain_names};

#[test]
fn each_test_goes_both_ways() {
    type Change = fn(&mut Ram);
    let tests: [(&str, Change); 11] = [
        ("IfHealthLessThan health=10", |ram| ram[HEALTH.of(ME)] = 9),
        ("IfWallAhead pixels=8", |ram| ram[X.of(ME)] = 23),
        ("IfLedgeAhead pixels=8", |ram| ram[BLOCKS.at(0xB7)] = ram[BLOCKS.at(0x77)]),
        ("MoveTo x=128 y=64\nIfOnFloor", |ram| {
            ram[BLOCKS.at(0x58)] = ram[BLOCKS.at(0xB8)];
        }),
        ("IfHeroWithin pixels=64", |ram| ram[HERO_X] = 49),
        ("MoveTo x=20 y=160\nIfHeroFacing", |ram| ram.put(HERO_FACES_RIGHT, false)),
        ("MoveTo x=128 y=144\nIfHeroAbove", |ram| ram[HERO_Y] = 143),
        ("IfHeroJumping", |ram| ram.put(HERO_JUMPING, true)),
        ("IfHeroSwinging", |ram| ram.put(HERO_SWINGING, true)),
        ("IfCountLessThan sprite=beetle count=1", |ram| ram[ID.of(ME)] = 4),
        ("IfQuest flags=QUEST_SKY_SPRING|QUEST_MATTOCK", |ram| ram[QUESTS] |= 0x10),
    ];
    for (test, make_true) in tests {
        for labels in ["true=@yes", "true=@yes false=@no"] {
            let script =
                format!("{test} {labels}\n@no:\nPlaySound 1\n{REST}@yes:\nPlaySound 2\n{REST}");
            let [mut no, mut yes] = [(); 2].map(|()| Arena::new(&script));
            (no.ram[QUESTS], yes.ram[QUESTS]) = (0x02, 0x02);
            make_true(&mut yes.ram);
            assert_eq!([no.run(1).sounds(), yes.run(1).sounds()], [[1], [2]], "{test}");
        }
    }
}

#[test]
fn a_test_waits_for_the_behaviour_and_keeps_the_phase() {
    let mut arena = Arena::new(&format!(
        "Behavior_Wait 3\nIfHealthLessThan health=0 false=@on\nEnd\n@on:\nPlaySound 1\n{REST}"
    ));
    assert!(arena.run(3).sounds().is_empty());
    assert_eq!((arena.run(1).sounds(), arena.my(PHASE)), (vec![1], 2));
}

#[test]
fn a_chance_holds_whatever_buttons_are_held() {
    for percent in [0, 1, 30, 50, 100] {
        let script = format!(
            "@a:\nIfChance percent={percent} false=@b\nPlaySound 1\n@b:\nBehavior_Wait 1\nRestart @a"
        );
        let [idle, mashing] = [0, 0xFF].map(|held| {
            let mut arena = Arena::new(&script);
            screen::hold(&mut arena.ram, Buttons(held));
            arena.run(5000).sounds().len()
        });
        let slack = if percent % 100 == 0 { 0 } else { 20 + 2 * percent.min(40) };
        assert!(idle == mashing && idle.abs_diff(50 * percent) <= slack, "{percent}%: {idle}");
    }
}

#[test]
fn loops_nest_and_count_again() {
    let mut arena = Arena::new(
        "@outer:\nPlaySound 1\n@inner:\nPlaySound 2\nRepeat times=3 addr=@inner\n\
         Repeat times=2 addr=@outer\nBehavior_Wait 1\nRestart @outer",
    );
    // What the console has there at power-on.
    arena.ram.bytes_mut::<32>(REPEAT_COUNTS).fill(0xFF);
    assert_eq!(arena.run(2).sounds(), [1, 2, 2, 2].repeat(4));
}

#[test]
fn a_shot_is_mirrored_within_the_sprites_width() {
    for (side, x) in [("RIGHT", 128 + 20), ("LEFT", 128 - 20)] {
        let script =
            format!("Face {side}\nShoot sprite=slime x=20 y=-48\n{REST}.entrypoint slime\n{REST}");
        let mut arena = Arena::new(&script);
        let child = Slot::new(6).unwrap();
        let ram = &arena.run(1).ram;
        assert_eq!([ID, X, Y, HEALTH].map(|column| ram[column.of(child)]), [4, x, 112, 8]);
        assert_eq!(ram.is(FACES_RIGHT.of(child)), side == "RIGHT");
    }
}

#[test]
fn minions_and_their_minions_find_their_tiles() {
    let script = format!(
        "Spawn sprite=bat\nSpawn sprite=slime\nShoot sprite=fireball\n{REST}\
         .entrypoint slime\nSpawn sprite=ghost\n{REST}"
    );
    let mut arena = Arena::new(&script);
    let Arena { ram, data, .. } = arena.run(1);
    let mut next = Graphics::from_iter([BEETLE]).starts(data).next().unwrap().1;
    let loaded = Vec::from_iter(faxsprite_engine::tiles::sets_of(data, BEETLE));
    assert_eq!(loaded, [BEETLE, 4, 8, BAT]);
    for id in loaded {
        let slot = Slot::all().find(|&slot| ram[ID.of(slot)] == id).unwrap();
        assert_eq!(ram[FIRST_TILE.of(slot)], next, "sprite {id}");
        next += data.art.sprites[usize::from(id)].len() as u8;
    }
}

#[test]
fn the_other_actions_do_what_they_say() {
    let after = |line: &str, hero_x: u8| {
        let mut arena = Arena::new(&format!("{line}\n{REST}"));
        arena.ram[HERO_X] = hero_x;
        arena.run(1);
        arena
    };
    let place = |arena: Arena| (arena.my(X), arena.my(Y));
    assert_eq!(place(after("MoveTo x=5 y=6", 48)), (5, 6));
    assert_eq!(place(after("MoveBesideHero x=-40 y=-8", 48)), (8, 136));
    assert_eq!(place(after("MoveBesideHero x=-40", 39)), (79, 144));
    assert_eq!(after("SetField field=FIELD_HEALTH value=99", 48).my(HEALTH), 99);
    assert_eq!(after("PlayMusic 10", 48).events, [Event::Music { id: 10 }]);
    assert!(after("Hide", 48).ram.is(HIDDEN.of(ME)));
    assert!(!after("Hide\nShow", 48).ram.is(HIDDEN.of(ME)));
    let mut gone = Arena::new("Hide\nBehavior_Wait 1\nVanish");
    assert_eq!((gone.run(2).my(ID), gone.my(FLAGS), gone.events.len()), (NONE, 0, 0));
}

#[test]
fn reactions_cut_in_and_a_mark_counts_once() {
    let reaction =
        |name, sound| format!("@{name}:\nPlaySound {sound}\nBehavior_Walk ticks=0 speed=0\nEnd\n");
    let mut arena = Arena::new(&format!(
        "OnHealthBelow health=3 addr=@low\nOnHealthBelow health=7 addr=@half\nOnHit @hit\n{REST}{}{}{}",
        reaction("low", 3),
        reaction("half", 2),
        reaction("hit", 1)
    ));
    assert!(arena.run(5).sounds().is_empty());
    for health in [7, 7, 6, 10, 5, 2, 0] {
        arena.with_health(health);
    }
    assert_eq!(arena.sounds(), [1, 2, 1, 3, 1]);
}

#[test]
fn an_opcode_that_is_not_built_in_is_a_fault() {
    let mut arena = Arena::new(&format!("Hide\n{REST}"));
    let start = pointer(&arena.data.tables, BEETLE);
    arena.data.tables.set_at(start, 0x54);
    let fault = Native.run(Mode::SPRITE_PASS, &arena.data, &mut arena.ram, &mut ()).unwrap_err();
    assert_eq!(fault.cause, Cause::UnknownOpcode(0x54));
    expect_marks(".byte $54 ;! unknown_opcode\nEnd");
}

#[test]
fn loops_that_could_hang_or_miscount_are_errors() {
    expect_marks("@a:\nIfHeroJumping false=@a ;! never_yields\nEnd");
    expect_marks("@a:\nBehavior_Wait 1\n@b:\nRepeat times=2 addr=@a\nGoto @b ;! never_yields");
    expect_marks(
        "@a:\nBehavior_Wait 1\nRepeat times=2 counter=0 addr=@a ;! shared_counter\n\
         Repeat times=2 counter=0 addr=@a\nEnd",
    );
    let nested = |depth| {
        format!(
            ".entrypoint 6\n@a:\nBehavior_Wait 1\n{}End",
            "Repeat times=2 addr=@a\n".repeat(depth)
        )
    };
    assert_eq!(
        [4, 5].map(|depth| codes(&partial(&nested(depth)))),
        [vec![], vec!["shared_counter"]]
    );
    let in_turn = (0..9).map(|n| format!("@l{n}:\nBehavior_Wait 1\nRepeat times=2 addr=@l{n}\n"));
    expect_marks(&format!("{}Restart @l0", String::from_iter(in_turn)));
}

#[test]
fn other_mistakes_are_named() {
    expect_marks("IfOnFloor ;! missing_operand\nEnd");
    expect_marks("@a:\nBehavior_Wait 1\nIfOnFloor true=@a ;! nothing_follows");
    expect_marks("@a:\nBehavior_Wait 1\nRepeat times=2 addr=@a ;! runs_off_end");
    expect_marks("Shoot sprite=firebal ;! unknown_sprite\nEnd");
    expect_marks("PlayMusic 18 ;! past_table\nEnd");
    expect_marks("Behavior_Wait 1\nOnHit @a ;! reaction_missed\n@a:\nEnd");
    expect_marks("OnHit @a\nOnHealthBelow health=5 addr=@a ;! reaction_missed\n@a:\nEnd");
}

#[test]
fn tiles_that_cannot_be_loaded_are_reported() {
    let mut pack = faxsprite_starter::data();
    pack.tables.bytes_mut(TILE_COUNTS)[9] = 110;
    let check = |text: String| found(&with(&text, Options::over(&pack)));
    let circle = format!(
        ".entrypoint beetle\nSpawn sprite=bat\n{REST}.entrypoint bat\nSpawn sprite=beetle\n{REST}"
    );
    assert_eq!(check(circle), [(2, "tiles_not_loaded"), (6, "tiles_not_loaded")]);
    let crowd = format!(".entrypoint beetle\nSpawn sprite=spore\n{REST}");
    assert_eq!(check(crowd), [(2, "too_many_tiles")]);
}

/// Every opcode of ours, in a script that passes.
fn every_opcode() -> String {
    let line = |op: &faxsprite_engine::isa::Op| {
        let value = |name| match name {
            "sprite" => "7",
            "addr" if op.mnemonic == "Repeat" => "@first",
            "addr" if op.mnemonic == "Call" => "@routine",
            "true" | "false" | "addr" => "@last",
            "gravity" => "0.5",
            "text" => "\"One\"",
            _ => "1",
        };
        let written = op.operands.iter().filter(|each| each.name != "false");
        written.fold(op.mnemonic.to_owned(), |line, it| {
            format!("{line} {}={}", it.name, value(it.name))
        }) + "\n"
    };
    let with = |flows: &[Flow]| {
        String::from_iter(ADDED_OPS.iter().filter(|op| flows.contains(&op.flow)).map(line))
    };
    let (reactions, lines) = (
        with(&[Flow::React]),
        with(&[Flow::Next, Flow::Branch, Flow::Repeat, Flow::Move, Flow::Call]),
    );
    // They do not all fit one frame.
    let lines = lines.replace("Launch", "Behavior_Wait 1\nLaunch");
    format!(
        ".animation 6 1 poses=1,0 ticks=2,3 once\n.animation 6 hurt poses=0\n\
         .entrypoint 6\n@first:\n{reactions}{lines}Die\n@last:\nVanish\n@routine:\nReturn\n"
    )
}

#[test]
fn only_what_is_used_is_built_in_and_it_leaves_with_its_last_use() {
    let pack = faxsprite_starter::data();
    let size = |tables: &Tables| Code::find(tables).map(|code| code.sizes().iter().sum::<usize>());
    let all = build(&every_opcode(), over(&pack.tables));
    let other = build(&format!(".entrypoint 4\nBehavior_Wait 1\n{REST}"), over(&all));
    let few = build(&format!(".entrypoint 6\nHide\n{REST}"), over(&all));
    let none = build(&format!(".entrypoint 6\n{REST}"), over(&few));
    assert_eq!(Code::find(&other), Code::find(&all));
    assert!(size(&few) < Some(1300) && size(&all) > Some(6000));
    assert_eq!(size(&none), None);
}

#[test]
fn what_is_extracted_builds_the_same() {
    let pack = faxsprite_starter::data();
    let examples = [
        include_str!("../../../../scenes/boss.basm"),
        include_str!("../../../../scenes/summoner.basm"),
        include_str!("../../../../scenes/trickster.basm"),
    ];
    for script in examples.into_iter().chain([&*every_opcode()]) {
        assert_eq!(with(script, Options::over(&pack)).render(false), "");
        let data = GameData { tables: build(script, Options::over(&pack)), ..pack.clone() };
        let text = extract(&data.tables, &data.sprite_names);
        let plain = with_plain_names(&text);
        assert!(text.contains("Behavior_Fall") && !plain.contains("Behavior_Fall"));
        for text in [text, plain] {
            assert!(build(&text, Options::over(&data)) == data.tables, "{text}");
        }
    }
}

#[test]
fn each_plain_name_is_its_old_mnemonic() {
    for (old, plain) in PLAIN_NAMES {
        let hover = |name| {
            let assembly = partial(name);
            assembly.hover(assembly.sources.files().next().unwrap().0, 0).unwrap().text
        };
        assert!(hover(old).contains(plain) && hover(old) == hover(plain), "{plain}");
    }
}
