//! What a boss needs beyond its moves: its ground, its parts, its prize and its words.

use crate::arena::*;
use crate::support::*;
use faxsprite_engine::data::{Placement, texts};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Event, Slot, screen};
use faxsprite_script::{Options, extract};
use std::collections::BTreeSet;

const CHILD: Slot = Slot::new(6).unwrap();

fn hits(arena: &Arena) -> usize {
    arena.count(|event| matches!(event, Event::SpriteHit { .. }))
}

#[test]
fn one_that_is_not_knocked_back_keeps_its_place_and_takes_one_hit_a_swing() {
    let new = |lines| Arena::new(&format!(".stats beetle health=200\n{lines}\n{REST}"));
    let state = |arena: &Arena| (arena.my(X), arena.ram.is(FACES_RIGHT.of(ME)), hits(arena));
    assert_eq!(state(new("KnockBack off").swing_from(110)), (128, false, 1));
    assert_eq!(state(new("KnockBack off\nKnockBack on").swing_from(110)), (160, true, 2));
    for spell in 0..3 {
        let mut arena = new("KnockBack off");
        (arena.ram[HERO_X], arena.ram[SELECTED_SPELL], arena.ram[MAGIC_POINTS]) = (90, spell, 80);
        arena.ram.put(HERO_FACES_RIGHT, true);
        arena.ram[Y.of(ME)] = 150;
        let (x, faces_right, hits) =
            state(arena.play(1, Buttons::UP | Buttons::B).play(60, Buttons::NONE));
        assert!((x, faces_right) == (128, false) && (1..=2).contains(&hits), "{spell}: {hits}");
    }
}

#[test]
fn a_killing_swing_spares_the_parts_and_the_room_waits_for_them() {
    let split = |head: &str, until: &str| {
        let mut arena = Arena::new(&format!(
            ".stats beetle health=0\n{head}\nOnDeath @split\nLockRoom {until}\n{REST}\
             @split:\nSpawn bat\nVanish\n.entrypoint bat\n{REST}"
        ));
        arena.swing_from(110).ram[HERO_X] = 48;
        arena.play(80, Buttons::NONE);
        assert_eq!((arena.my(ID), arena.ram[ID.of(CHILD)], hits(&arena)), (NONE, BAT, 1));
        let is_locked = arena.ram[GATE_BLOCK] != 0;
        arena.ram[ID.of(CHILD)] = NONE;
        assert_eq!(arena.play(50, Buttons::NONE).ram[GATE_BLOCK], 0);
        is_locked
    };
    assert!(!split("", "") && split("", "until=clear") && split(".stats bat category=boss", ""));
}

#[test]
fn a_dropped_prize_lands_and_stays_whatever_its_script() {
    let mut arena = Arena::new("Drop coin y=-40 worth=250\nVanish\n.entrypoint coin\nVanish");
    let gold = arena.ram[GOLD.at(0)];
    assert_eq!((arena.run(900).ram[X.of(CHILD)], arena.ram[Y.of(CHILD)]), (128, 160));
    arena.ram[HERO_X] = 128;
    assert_eq!(arena.run(1).ram[GOLD.at(0)], gold + 250);
}

#[test]
fn what_a_bomb_leaves_stands_on_the_floor() {
    let bomb = ".hitbox fireball y=2 width=8 height=14\n.entrypoint fireball\nOnDeath @burst\nEnd\n\
                @burst:\nSpawn bat\nVanish";
    let mut arena = Arena::new(&format!(
        "Shoot fireball y=-90 gravity=0.75\nVanish\n{bomb}\n.entrypoint bat\n{REST}"
    ));
    assert_eq!((arena.run(40).my(ID), arena.my(Y)), (BAT, 160));
}

#[test]
fn the_first_operand_of_ours_needs_no_name() {
    let bytes =
        |lines: &str| code(&partial(&format!(".entrypoint 6\n@a:\nBehavior_Wait 1\n{lines}\nEnd")));
    assert_eq!(
        bytes("IfFlag 3 false=@a\nIfOnFloor @a\nSetVar VAR_B value=2\nRepeat 3 addr=@a"),
        bytes(
            "IfFlag false @a flag 3\nIfOnFloor true=@a\nSetVar value=2 var=1\nRepeat times=3 addr=@a"
        )
    );
}

#[test]
fn a_later_operand_with_a_sign_is_not_the_first() {
    for line in ["y=-16", "y -16", "y = -8 - 8", "x=0 y=-16"] {
        let assembly = partial(&format!(".entrypoint 6\nMoveBesideHero {line}\nEnd"));
        assert_eq!(code(&assembly), [0x56, 0, 0xF0, 0xFF], "{line}");
    }
}

#[test]
fn a_killing_swing_also_spares_what_is_dropped() {
    let mut arena = Arena::new(&format!(
        ".stats beetle health=0\nOnDeath @end\n{REST}@end:\nDrop bat y=-4\nVanish\n.entrypoint bat\n{REST}"
    ));
    arena.swing_from(110);
    assert_eq!((arena.my(ID), arena.ram[ID.of(CHILD)], hits(&arena)), (NONE, BAT, 1));
}

#[test]
fn a_name_is_matched_as_in_a_scene() {
    for name in ["owl-king", "Owl_King", "OwlKing"] {
        assert_eq!(Arena::new(&format!("Spawn {name}\n{REST}")).run(1).ram[ID.of(CHILD)], 45);
    }
}

#[test]
fn the_manuals_falling_stone_passes() {
    let page = include_str!("../../../../docs/opcodes.md").replace('\r', "");
    let stone = page.split("```").find(|it| it.contains("name=stone")).unwrap();
    let assembly = with(&stone["basm".len()..], Options::over(&faxsprite_starter::data()));
    assert_eq!(assembly.render(false), "");
}

#[test]
fn a_copy_of_an_item_gives_what_its_model_gives() {
    let mut arena = Arena::new(".sprite like=red-potion name=tonic\nDrop tonic x=80\nVanish");
    assert_eq!(arena.run(90).ram[ITEM_COUNT], 1);
    assert_eq!(arena.ram[ITEMS.at(0)], faxsprite_engine::gear::RED_POTION);
}

#[test]
fn scattering_covers_its_reach_and_keeps_to_the_screen() {
    let places = |lines: &str| {
        let mut arena = Arena::new(&format!("Hide\n@a:\n{lines}\nBehavior_Wait 1\nGoto @a"));
        BTreeSet::from_iter((0..2000).map(|_| (arena.run(1).my(X), arena.my(Y))))
    };
    let square = (98..=102).flat_map(|x| (49..=51).map(move |y| (x, y)));
    assert_eq!(places("MoveTo x=100 y=50\nScatter x=2 y=1"), square.collect());
    let row = places("MoveTo x=10 y=200\nScatter 255");
    assert_eq!((row.first(), row.last()), (Some(&(0, 200)), Some(&(240, 200))));
}

#[test]
fn a_part_keeps_beside_its_body_and_goes_with_it() {
    let part = ".entrypoint bat\n@a:\nMoveBeside beetle x=20 y=-8\nBehavior_Wait 1\nGoto @a";
    let mut arena = Arena::new(&format!(
        "Spawn bat\nSpawn bat\nBehavior_Wait 2\nFace right\nBehavior_Wait 2\nDismiss bat\n\
         Dismiss beetle\n{REST}{part}"
    ));
    let place = |arena: &Arena| [X, Y].map(|column| arena.ram[column.of(CHILD)]);
    assert_eq!((place(arena.run(2)), place(arena.run(2))), ([108, 152], [148, 152]));
    arena.run(1);
    assert_eq!(Vec::from_iter(Slot::all().filter(|&it| arena.ram[ID.of(it)] != NONE)), [ME]);
}

#[test]
fn a_part_keeps_to_the_screen_and_two_can_swap_places() {
    let edge = format!(
        "MoveTo x=4 y=4\nSpawn bat\n{REST}.entrypoint bat\nMoveBeside beetle x=20 y=-8\n{REST}"
    );
    let place = |arena: &Arena, slot| [X, Y].map(|column| arena.ram[column.of(slot)]);
    assert_eq!(place(Arena::new(&edge).run(1), CHILD), [0, 0]);
    let mut arena = Arena::new(&format!(
        "Spawn bat x=-80 y=-60\nDive 1 to=bat\nDive 1 to=slime\n{REST}.entrypoint bat\nDive 1 to=beetle\n{REST}"
    ));
    assert_eq!((place(arena.run(120), ME), place(&arena, CHILD)), ([208, 100], [129, 159]));
}

#[test]
fn a_leap_of_no_height_drops_one_that_has_glided() {
    let lines = "MoveTo x=128 y=60\nBehavior_Glide ticks=2 speed=1\nLeap 0";
    assert_eq!(Arena::new(&format!("{lines}\n{REST}")).run(40).my(Y), 160);
}

#[test]
fn the_hero_is_pushed_as_far_as_the_wall_and_pulled() {
    let after = |pixels: i8, frames| {
        let mut arena = Arena::new(&format!("@a:\nPushHero {pixels}\nBehavior_Wait 1\nGoto @a"));
        arena.play(frames, Buttons::NONE).ram[HERO_X]
    };
    assert_eq!([after(2, 5), after(2, 50), after(-3, 10), after(100, 1)], [38, 16, 78, 33]);
}

#[test]
fn a_flash_ends_with_its_frame_even_if_the_sprite_is_gone() {
    let mut arena = Arena::new("Flash\nVanish");
    assert_eq!(
        [1, 1].map(|frames| arena.play(frames, Buttons::NONE).ram.is(GREY_FLASH)),
        [true, false]
    );
    assert_eq!(arena.ram[STORY_FLAGS.at(0)], 0);
}

#[test]
fn it_faces_the_hero_and_gives_the_area_its_music_back() {
    let mut arena =
        Arena::new(&format!("Face RIGHT\nFace hero\nPlayMusic boss\nPlayMusic area\n{REST}"));
    arena.ram[AREA_MUSIC] = 5;
    screen::place(&mut arena.ram, &arena.data, Placement { id: BEETLE, x: 16, y: 160, value: 0 });
    arena.run(1);
    assert_eq!([ME, CHILD].map(|slot| arena.ram.is(FACES_RIGHT.of(slot))), [false, true]);
    assert_eq!(arena.events[..2], [10, 5].map(|id| Event::Music { id }));
}

#[test]
fn a_text_is_broken_into_lines_and_pages() {
    let text = "One two three 45 sixteen-letters! a b c d e f g h i j last-of-the-text";
    let block = texts::encode(&[text.into(), String::new(), "x".into()]);
    let shown = block[2..].iter().map(|&it| match it {
        0xFC.. => b"P_/#"[usize::from(it - 0xFC)] as char,
        _ => it as char,
    });
    assert_eq!(
        String::from_iter(shown),
        "One_two_three_45/sixteen-letters!/a_b_c_d_e_f_g_h/i_jPlast-of-the-text##x#"
    );
}

#[test]
fn texts_outlast_other_builds_and_come_back_out() {
    let mut arena =
        Arena::new(&format!("Say \u{201C}It\u{2019}s  \"mine\" \u{2026}\u{201D} ; hers\n{REST}"));
    assert_eq!(arena.run(1).events, [Event::Dialogue { script: texts::DIALOGUE, lock: None }]);
    let mut data = arena.data;
    for text in ["One", "Two", "Three", "Four"] {
        let source = format!(".entrypoint bat\nSay text=\"{text}\"\nEnd");
        with(&source, Options::over(&data)).program.unwrap().apply_to_game(&mut data);
    }
    assert_eq!(texts::all(&data.tables), ["It's \"mine\" ...", "", "Four"]);
    let source = extract(&data.tables, &data.sprite_names);
    assert!(source.contains("Say text=\"It's \"mine\" ...\"\n"), "{source}");
    assert!(build(&source, Options::over(&data)) == data.tables);
}

#[test]
fn the_checker_knows_texts_guards_and_flags() {
    for text in
        ["\"\"", "\"Caf\u{E9}\"", "\"seventeen-letters\"", &format!("\"{}\"", "a ".repeat(600))]
    {
        expect_marks(&format!("Say {text} ;! bad_value\nEnd"));
    }
    expect_marks("Say \"One ;! syntax\nEnd");
    expect_marks("LockRoom\nGuard all ;! cannot_be_won\nEnd");
    expect_marks("LockRoom\nGuard all\nBehavior_Wait 9\nGuard front\nEnd");
    expect_marks("StayDead 1\nEnd\n.entrypoint 7\nStayDead 1 ;! shared_flag\nEnd");
    expect_marks(
        "OnDeath @again\n@a:\nBehavior_Wait 1\nGoto @a\n@again:\nHeal amount=9 up_to=9\nGoto @a",
    );
    expect_marks("@a: Behavior_Wait 1 ;! syntax\nGoto @a");
    expect_marks("define boss 2\nPlayMusic boss\nPlaySound boss-1\nPlaySound 1+2\nEnd");
    expect_marks("SetField field=FIELD_DAMAGE value=1 ;! undefined_constant\nEnd");
    expect_marks("PlaySound clonk ;! bad_value\nEnd");
}
