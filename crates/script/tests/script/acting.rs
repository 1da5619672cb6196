//! Shots, moves, guards, deaths, routines and stories.

use crate::arena::*;
use crate::support::*;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Event, Slot, blocks, screen};

const CHILD: Slot = Slot::new(6).unwrap();
const CLINK: u8 = 12;

impl Arena {
    /// Where the sprite in a slot is after each frame, for as long as it is there and has not ended its move.
    fn path(&mut self, slot: Slot) -> Vec<(i32, i32)> {
        let mut path = Vec::new();
        while path.len() < 600 && self.run(1).ram[ID.of(slot)] != NONE {
            path.push((self.ram[X.of(slot)].into(), self.ram[Y.of(slot)].into()));
            if self.ram.is(FINISHED.of(slot)) {
                break;
            }
        }
        path
    }
}

fn shot(operands: &str) -> Vec<(i32, i32)> {
    let mut arena =
        Arena::new(&format!("MoveTo x=200 y=64\nShoot sprite=fireball {operands}\n{REST}"));
    arena.ram[OINTMENT] = 30;
    arena.path(CHILD)
}

fn moved(lines: &str) -> Vec<(i32, i32)> {
    Arena::new(&format!("{lines}\n{REST}")).path(ME)
}

fn nearest_to_hero(path: &[(i32, i32)]) -> i32 {
    path.iter().map(|(x, y)| (x - 48).abs().max((y - 152).abs())).min().unwrap()
}

#[test]
fn a_strike_reaches_the_way_it_faces() {
    // The hero's box is from 48 to 59 across, and from 144 to 171 down.
    let hits = |lines: &str| {
        let mut arena = Arena::new(&format!("{lines}\n{REST}"));
        arena.run(1).count(|event| matches!(event, Event::HeroHit { .. })) == 1
    };
    let sword = "Strike x=16 y=8 width=24 height=8";
    let at = |x, side| hits(&format!("MoveTo x={x} y=144\nFace {side}\n{sword}"));
    assert_eq!([83, 84].map(|x| at(x, "LEFT")), [true, false]);
    assert_eq!([8, 9].map(|x| at(x, "RIGHT")), [false, true]);
    assert!(!at(83, "RIGHT"));
    let above = |y| hits(&format!("MoveTo x=70 y={y}\nFace LEFT\n{sword}"));
    assert_eq!([128, 129].map(above), [false, true]);
    assert!(!hits("MoveTo x=230 y=144\nFace RIGHT\nStrike x=16 width=100 height=32"), "no wrap");
}

#[test]
fn healing_stops_at_its_limit_and_takes_nothing() {
    let healed = |start, operands: &str| {
        let lines = format!("SetField field=FIELD_HEALTH value={start}\nHeal {operands}\n{REST}");
        Arena::new(&lines).run(1).my(HEALTH)
    };
    assert_eq!(healed(10, "amount=5 up_to=20"), 15);
    assert_eq!(healed(200, "amount=200 up_to=250"), 250);
    assert_eq!(healed(200, "200"), 255);
    assert_eq!(healed(30, "amount=5 up_to=20"), 30);
}

#[test]
fn a_constant_is_only_for_its_own_kind_of_operand() {
    expect_marks("AddVar var=FIELD_HEALTH value=5 ;! bad_value\nEnd");
    expect_marks("SetVar var=VAR_A value=VAR_B ;! bad_value\nEnd");
    expect_marks("Face ACTION_FACE_PLAYER_X ;! bad_value\nEnd");
}

#[test]
fn a_shot_flies_as_it_is_told() {
    assert_eq!(shot("speed=1 speed_y=-2")[..3], [(199, 62), (198, 60), (197, 58)]);
    assert_eq!(shot("speed=-1.5")[3], (206, 64));
    assert_eq!(shot("speed=2").len(), 100, "it passes through the wall");
    let arc = shot("speed=1 speed_y=-2 gravity=0.125");
    assert_eq!(arc.iter().map(|at| at.1).min(), Some(49));
    assert!((160..168).contains(&arc[arc.len() - 1].1), "it ends on the floor");
}

#[test]
fn a_shot_aims_lobs_and_homes() {
    let aimed = shot("speed=2 aim=hero");
    let (x, y) = aimed[49];
    assert!(
        nearest_to_hero(&aimed) <= 1
            && (97..=103).contains(&((200 - x).pow(2) + (y - 64).pow(2)).isqrt())
    );
    assert_eq!(shot("speed=2 aim=hero speed_y=-0.5")[49], (x, y - 25));
    let lob = shot("y=88 speed=4 speed_y=-3 gravity=0.125 aim=hero");
    assert!(nearest_to_hero(&lob) <= 4 && lob.iter().any(|at| at.1 < 120));
    assert!(
        nearest_to_hero(&shot("speed=2")) > 80 && nearest_to_hero(&shot("speed=2 homing=200")) < 16
    );
    assert!(shot("speed=2 homing=200").len() < 600, "it leaves once it no longer steers");
}

#[test]
fn a_thrown_minion_lands_before_its_script_starts_and_a_bomb_goes_off() {
    let mut arena = Arena::new(&format!(
        "Shoot sprite=bat speed=1 speed_y=-3 gravity=0.25\n{REST}.entrypoint bat\nPlaySound 5\n{REST}"
    ));
    let path = arena.path(CHILD);
    assert!(path.len() > 20 && path[path.len() - 1].1 == 160 && arena.sounds().is_empty());
    assert_eq!(arena.run(1).sounds(), [5]);
    let bomb = format!(".entrypoint fireball\nOnDeath @burst\n{REST}@burst:\nPlaySound 7\nVanish");
    assert_eq!(
        Arena::new(&format!("Shoot sprite=fireball y=-40 gravity=0.5\n{REST}{bomb}"))
            .run(30)
            .sounds(),
        [7]
    );
}

#[test]
fn a_leap_has_its_height_and_distance() {
    for (height, distance) in [(4, 0), (32, 48), (100, -60), (150, 90)] {
        let path = moved(&format!("Leap height={height} distance={distance}"));
        let (top, (x, y)) = (path.iter().map(|at| at.1).min().unwrap(), path[path.len() - 1]);
        assert!(
            (160 - top - height).abs() <= 2 && (128 - x - distance).abs() <= 2 && y == 160,
            "{path:?}"
        );
    }
    assert_eq!(moved("Face RIGHT\nLeap height=40 aim=hero").last(), Some(&(48, 160)));
    assert_eq!(moved("Leap height=40 distance=127").last(), Some(&(16, 160)), "the wall stops it");
}

#[test]
fn flights_end_where_they_are_told() {
    let path = moved("FlyTo x=28 y=60 speed=2");
    assert!((68..=73).contains(&path.len()) && path[path.len() - 1] == (28, 60));
    assert_eq!(moved("MoveTo x=200 y=16\nDive 3").last(), Some(&(48, 160)));
    let chase = moved("MoveTo x=200 y=16\nChase ticks=150 speed=1.5");
    assert!(chase.len() == 150 && nearest_to_hero(&chase) < 20);
    let circle = moved("Circle radius=-40 ticks=120");
    assert!(
        circle
            .iter()
            .all(|(x, y)| (38..=41).contains(&((x - 128).pow(2) + (y - 120).pow(2)).isqrt()))
    );
    assert_eq!((circle.len(), circle[29].0, circle[59].1, circle[119]), (120, 88, 80, (128, 160)));
    let mut arena = Arena::new("FlyTo x=100 y=100 speed=4\nEnd");
    assert_eq!((arena.run(300).my(X), arena.my(Y)), (100, 100), "`End` starts no move again");
}

#[test]
fn a_guard_stops_blows_from_its_side_with_one_clink() {
    for (side, hurt_from) in [
        ("none", [true, true]),
        ("front", [false, true]),
        ("back", [true, false]),
        ("all", [false, false]),
        ("all against=weapon", [false, false]),
        ("all against=spells", [false, false]),
        ("all against=spells\nGuard all against=weapon\n;", [false, false]),
    ] {
        for (x, is_hurt) in [110, 146].into_iter().zip(hurt_from) {
            let new = || Arena::new(&format!(".stats beetle health=200\nGuard {side}\n{REST}"));
            let (mut struck, mut bewitched) = (new(), new());
            (bewitched.ram[HERO_X], bewitched.ram[SELECTED_SPELL], bewitched.ram[MAGIC_POINTS]) =
                (x, 0, 80);
            bewitched.ram.put(HERO_FACES_RIGHT, x < 128);
            bewitched.ram[Y.of(ME)] = 150;
            bewitched.play(1, Buttons::UP | Buttons::B).play(20, Buttons::NONE);
            for (arena, other) in [(struck.swing_from(x), "spells"), (&mut bewitched, "weapon")] {
                let is_hurt = is_hurt || side.ends_with(other);
                let clinks = arena.sounds().into_iter().filter(|&it| it == CLINK).count();
                assert_eq!(arena.my(HEALTH) < 200, is_hurt, "{side} {x}");
                // A blow that lands turns its back to him.
                assert!(is_hurt && side == "back" || clinks == usize::from(!is_hurt), "{side} {x}");
            }
        }
    }
    let behind = |x| {
        let mut arena = Arena::new(&format!("IfHeroBehind false=@no\nPlaySound 1\n@no:\n{REST}"));
        arena.ram[HERO_X] = x;
        arena.run(1).sounds().contains(&1)
    };
    assert_eq!([48, 127, 129, 200].map(behind), [false, false, true, true]);
}

#[test]
fn a_death_waits_for_its_reaction() {
    let dying = |end: &str| {
        let script = format!(
            "StayDead 3\nOnDeath @last\n{REST}@last:\nBehavior_Walk ticks=60 speed=0\n{end}"
        );
        let mut arena = Arena::new(&format!(".stats beetle health=0 experience=9\n{script}"));
        arena.swing_from(110).swing_from(110);
        (arena.ram[HERO_X], arena.ram[INVULNERABLE]) = (arena.my(X), 0);
        arena.play(5, Buttons::NONE);
        assert_eq!((arena.my(ID), arena.ram[STORY_FLAGS.at(0)]), (BEETLE, 0));
        assert_eq!(
            arena.count(|it| matches!(it, Event::SpriteHit { .. } | Event::HeroHit { .. })),
            1
        );
        arena.ram[HERO_X] = 48;
        arena.play(60, Buttons::NONE);
        let deaths = arena.count(|it| matches!(it, Event::SpriteDied { .. }));
        (deaths, arena.ram.word(EXPERIENCE), arena.ram[STORY_FLAGS.at(0)], arena.my(ID) == BEETLE)
    };
    assert_eq!(dying("End"), (1, 9, 8, false));
    assert_eq!(dying("Give key-a\nBehavior_Wait 200\nEnd"), (0, 0, 8, true));
    assert_eq!(dying("Die"), (1, 9, 8, false));
    assert_eq!(dying("Vanish"), (0, 0, 8, false));
    assert_eq!(dying(&format!("SetField field=FIELD_HEALTH value=5\n{REST}")), (0, 0, 0, true));
}

#[test]
fn one_that_stays_dead_is_gone_at_once() {
    let mut arena = Arena::new(&format!(".stats beetle health=0\nStayDead 0\nPlaySound 5\n{REST}"));
    assert_eq!(arena.swing_from(110).ram[QUESTS], 0x80);
    let mut again = Arena::new(&format!("StayDead 0\nPlaySound 5\n{REST}"));
    again.ram[QUESTS] = 0x80;
    assert_eq!((again.run(1).my(ID), again.sounds()), (NONE, vec![]));
}

#[test]
fn routines_nest_and_variables_count() {
    let script = format!(
        "@again:\nCall @outer\nAddVar var=VAR_B value=2\nIfVarLessThan var=VAR_B value=4 true=@again\n\
         IfVarEquals var=VAR_A value=0 false=@end\nPlaySound 9\n@end:\n{REST}\
         @outer:\nPlaySound 1\nCall @inner\nPlaySound 3\nReturn\n@inner:\nBehavior_Wait 2\nPlaySound 2\nReturn"
    );
    let mut arena = Arena::new(&script);
    arena.ram.bytes_mut::<24>(VARIABLES).fill(7);
    assert_eq!(arena.run(9).sounds(), [1, 2, 3, 1, 2, 3, 9]);
}

#[test]
fn gifts_and_flags_reach_the_hero() {
    let gifts = ["key-a", "key-a", "long-sword", "long_sword", "pendant", "magic-shield", "FIRE"];
    let lines = String::from_iter(gifts.map(|item| format!("Give {item}\n")));
    let mut arena = Arena::new(&format!(
        "{lines}SetQuest QUEST_MATTOCK\nSetFlag 9\nSetFlag 10\nClearFlag 9\nIfFlag flag=10 false=@end\n\
         IfHasItem item=key-k true=@end\nIfHasItem item=long-sword false=@end\nSay 7\n@end:\n{REST}"
    ));
    let ram = &arena.run(1).ram;
    assert_eq!(
        [ITEM_COUNT, ITEMS.at(1), WEAPON_COUNT, WEAPONS.at(0), SHIELDS.at(0), SPELLS.at(0)]
            .map(|it| ram[it]),
        [2, 4, 1, 1, 2, 2]
    );
    assert!(ram.is(HAS_PENDANT) && ram.is(WON_MATTOCK) && ram[STORY_FLAGS.at(1)] == 4);
    assert!(arena.events.contains(&Event::Dialogue { script: 7, lock: None }));
}

#[test]
fn a_locked_room_holds_the_hero_and_opens_as_it_was() {
    for ending in ["UnlockRoom\nBehavior_Wait 0\nEnd", "Vanish"] {
        let mut arena = Arena::new(&format!("LockRoom\nHide\nBehavior_Wait 200\n{ending}"));
        let beetle = faxsprite_engine::data::Placement { id: BEETLE, x: 128, y: 32, value: 0 };
        screen::load(&mut arena.ram, &arena.data, 0, 0).unwrap();
        screen::clear_sprites(&mut arena.ram);
        screen::place(&mut arena.ram, &arena.data, beetle);
        let before = *arena.ram.bytes_mut::<256>(BLOCKS);
        let is_walled =
            |arena: &Arena, place| blocks::is_solid(&arena.ram, &arena.data.tables, place);
        arena.ram[HERO_X] = 0;
        arena.play(40, Buttons::NONE);
        assert!(is_walled(&arena, 0x9F) && is_walled(&arena, 0x80) && !is_walled(&arena, 0x90));
        arena.play(20, Buttons::RIGHT).play(20, Buttons::NONE).play(100, Buttons::LEFT);
        assert_eq!((arena.ram[SCREEN], arena.ram[HERO_X]), (0, 16));
        arena.play(60, Buttons::NONE);
        assert_eq!(*arena.ram.bytes_mut::<256>(BLOCKS), before);
        assert_ne!(arena.play(40, Buttons::LEFT).ram[SCREEN], 0);
    }
}

#[test]
fn the_checker_follows_calls() {
    const ROUTINES: &str = "@two:\nCall @one\nReturn\n@one:\nHide\nReturn";
    expect_marks(&format!("@a:\nCall @two\nCall @two\nBehavior_Wait 1\nGoto @a\n{ROUTINES}"));
    expect_marks(
        "Call @three\nEnd\n@three:\nCall @two\nReturn\n@two:\nCall @one ;! call_too_deep\nReturn\n@one:\nEnd",
    );
    expect_marks("Hide\nReturn ;! stray_return");
    expect_marks(&format!(
        "@a:\nCall @two\nCall @two\nBehavior_Wait 1\nIfOnFloor true=@a\n@b:\nCall @wait\nGoto @b\n@wait:\nBehavior_Wait 1\nReturn\n{ROUTINES}"
    ));
    expect_marks("Goto @a\n@one:\nReturn\n@a:\nCall @one\nGoto @a ;! never_yields");
    expect_marks("@a:\nCall @one\nRepeat times=30 addr=@a ;! slow_loop\nEnd\n@one:\nReturn");
    // Each loop has a counter of its own, though one of them is left early.
    let early =
        "@some:\nBehavior_Wait 1\nIfOnFloor true=@out\nRepeat times=3 addr=@some\n@out:\nReturn";
    expect_marks(&format!(
        "Call @some\n@a:\nBehavior_Wait 1\nRepeat times=3 addr=@a\nEnd\n{early}"
    ));
}

#[test]
fn the_checker_knows_deaths_and_operands() {
    expect_marks("OnDeath @a ;! never_dies\nEnd\n@a:\nBehavior_Wait 1\nGoto @a");
    expect_marks("OnDeath @a ;! never_dies\nEnd\n@a:\nBehavior_Wait 0\nEnd ;! never_finishes");
    expect_marks(
        "OnDeath @a\nOnHit @b\nStayDead 1\n@b:\nEnd\n@a:\nBehavior_Walk ticks=9 speed=1\nEnd",
    );
    expect_marks("Chase ticks=0 speed=1\nHide ;! never_finishes\nEnd");
    expect_marks("Say 200 ;! no_such_dialogue\nEnd");
    for line in [
        "Give key",
        "Guard left",
        "Dive 0",
        "Dive 8",
        "Shoot sprite=84 speed=0.01",
        "Shoot sprite=84 aim=hero",
    ] {
        expect_marks(&format!("{line} ;! bad_value\nEnd"));
    }
    assert_eq!(
        code(&partial(".entrypoint 6\nShoot sprite=84 x=1\nShoot sprite=84 speed_y=-1\nEnd")),
        [0x43, 84, 1, 0, 0x5B, 84, 0, 0, 0, 0xF0, 0, 0, 0, 0xFF]
    );
}
