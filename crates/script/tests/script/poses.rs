//! Poses that a sprite's sheet lacks.

use crate::fight::Fight;
use crate::support::*;
use fastrand::Rng;
use faxsprite_engine::data::Animation;
use faxsprite_engine::data::tables::FIRST_FRAMES;
use faxsprite_engine::ram::layout::{BEHAVIOUR, NONE};
use faxsprite_engine::{Engine, GameData, Mode, Native, Slot, figures};
use faxsprite_picture::sheet::{pose_count, sprite_sheet};
use faxsprite_rom::Rom;
use faxsprite_script::{Options, assemble};

const WARNING: &str = "pose_past_sheet";

/// The starter pack, in which sprite 4 has this animation and so many poses.
fn animated(animation: Animation, poses: u8) -> GameData {
    let mut game = faxsprite_starter::data();
    game.animations[4] = Some(animation);
    game.tables.bytes_mut(FIRST_FRAMES).fill(0);
    game.tables.bytes_mut(FIRST_FRAMES)[4..6].copy_from_slice(&[1, 1 + poses]);
    assert_eq!(pose_count(&game, 4), poses);
    game
}

/// The lines that end in `;!` must get the warning, and no other.
#[track_caller]
fn expect(game: &GameData, script: &str) {
    let text = format!(".entrypoint 4\n{}", script.replace(" / ", "\n"));
    let marked = (1..).zip(text.lines()).filter(|(_, line)| line.ends_with(";!"));
    let assembly = with(&text, Options::over(game));
    let expected = Vec::from_iter(marked.map(|(line, _)| (line, WARNING)));
    assert_eq!(found(&assembly), expected, "{}", assembly.render(false));
}

#[test]
fn the_line_is_named_at_which_the_phase_passes_the_last_pose() {
    let game = animated(Animation::ByPhase, 3);
    for script in [
        "@a: / Behavior_Wait 9 / Behavior_Wait 9 / Jump @a",
        "@a: / Behavior_Wait 9 / Behavior_Wait 9 / Behavior_Wait 9 ;! / Behavior_Wait 9 / Jump @a",
        "@a: / Behavior_Wait 9 ;! / Goto @a",
        "@a: / SetPhase 255 / Behavior_Wait 9 / Goto @a",
        "SetPhase 2 / Behavior_Wait 0 ;! / End",
        "Behavior_Wait 9 / SetPhase 3 ;! / End",
        "Behavior_Wait 0 / AddValue ram=$2E4 value=2 ;! / End",
        "@a: / Behavior_Wait 9 / Repeat times=2 addr=@a / Jump @a",
        "@a: / Behavior_Wait 9 ;! / Repeat times=3 addr=@a / Jump @a",
        "@a: / Hide / SetPhase 9 / Behavior_Wait 9 / Show / SetPhase 0 / Behavior_Wait 9 / Jump @a",
        // A behaviour's own phases count, and those that it leaves behind.
        "SetPhase 9 / Behavior_SirGawaineWolfman / End",
        "Behavior_Pakukame ;! / End",
    ] {
        expect(&game, script);
    }
    expect(&animated(Animation::Walk, 2), "@a: / Behavior_Wait 9 / Goto @a");
}

#[test]
fn a_reaction_keeps_the_phase_and_only_a_hit_comes_again() {
    let game = animated(Animation::ByPhase, 3);
    let script = |reaction: &str, then: &str| {
        format!("{reaction} addr=@b / @a: / Behavior_Wait 9 / Jump @a / @b: / {then} / End")
    };
    expect(&game, &script("OnHealthBelow health=1", "Behavior_Wait 0"));
    expect(&game, &script("OnHit", "Behavior_Wait 0 ;!"));
    expect(&game, &script("OnHit", "SetPhase 1 / Behavior_Wait 0"));
}

#[test]
fn a_pose_may_go_by_what_another_behaviour_or_sprite_has_left() {
    let game = animated(Animation::ByMemo, 3);
    expect(&game, "@a: / Behavior_Hop speed=1 mode=2 / Behavior_Wait 9 / Jump @a");
    expect(&game, "@a: / Behavior_Hop speed=1 mode=3 ;! / Jump @a");
    expect(&game, "Behavior_Wait 0 ;! / End");
    expect(&game, "Behavior_ShadowEura ;! / End");
    expect(&game, "Behavior_ShadowEura / End / .tune shadow-eura poses=3");
    let game = animated(Animation::Borabohra, 8);
    expect(&game, "Behavior_Borabora / End");
    expect(&game, "@a: / Behavior_Walk ticks=9 speed=0.5 / Behavior_Wait 9 ;! / Jump @a");
    expect(&game, "@a: / Behavior_Walk ticks=9 speed=1 / Behavior_Wait 9 / Jump @a");
    let game = animated(Animation::Tamazutsu, 7);
    expect(&game, "Behavior_Tamazutsu / End");
}

#[test]
fn a_sheet_that_is_too_short_for_the_script_that_stays_is_named() {
    let mut game = animated(Animation::ByPhase, 3);
    let two_phases = ".entrypoint 4\n@a:\nBehavior_Wait 9\nBehavior_Wait 9\nJump @a";
    game.tables = build(two_phases, Options::over(&game));
    let sheet = sprite_sheet(&faxsprite_starter::data(), 4).unwrap().png();
    let load = &mut |_: &str| Ok(sheet.clone());
    let assembly = assemble("", ".art 4 a.png poses=2", load, &Options::over(&game));
    assert!(found(&assembly).contains(&(1, WARNING)), "{}", assembly.render(false));
}

#[test]
fn so_is_a_constant_that_takes_it_past_its_sheet() {
    let mut game = animated(Animation::ByMemo, 3);
    let text = ".entrypoint 4\nBehavior_ShadowEura\nEnd\n.tune shadow-eura poses=3";
    game.tables = build(text, Options::over(&game));
    let tuned =
        |poses| found(&with(&format!(".tune shadow-eura poses={poses}"), Options::over(&game)));
    assert_eq!([2, 4].map(tuned), [vec![], vec![(1, WARNING)]]);
}

#[test]
fn a_random_script_with_no_warning_stays_on_its_sheet() {
    use Animation::*;

    let games = [(ByPhase, 3), (ByMemo, 4), (Borabohra, 8)].map(|(it, poses)| animated(it, poses));
    let (mut passed, mut caught) = (0, 0);
    for (seed, game) in (0..900).zip(games.iter().cycle()) {
        let random = &mut Rng::with_seed(seed);
        let text = crate::random::script(random, &[4], seed % 2 == 1);
        let assembly = with(&text, Options::over(game));
        let said = codes(&assembly);
        // Such a sum may change another sprite's bytes.
        if assembly.has_errors() || said.contains(&"unusual_ram") {
            continue;
        }
        let data = crate::world::applied(game, &assembly);
        let mut fight = Fight::new(&data, &[4], 4, random);
        let leaves = (0..150).any(|_| {
            fight.prepare(random);
            Native.run(Mode::WHOLE_FRAME, &data, &mut fight.ram, &mut ()).unwrap();
            let mut poses = figures::poses(&fight.ram, &data).filter(|pose| pose.id == 4);
            let has_started = |slot| fight.ram[BEHAVIOUR.of(Slot::new(slot).unwrap())] != NONE;
            poses.any(|pose| has_started(pose.slot) && pose.number >= pose_count(&data, 4))
        });
        assert!(!leaves || said.contains(&WARNING), "seed {seed}\n{text}");
        passed += u32::from(!said.contains(&WARNING));
        caught += u32::from(leaves);
    }
    assert!(passed > 50 && caught > 30, "{passed} passed and {caught} left their sheets");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_copy_of_wolfman_has_his_poses() {
    let game = Rom::parse(faxsprite_fixtures::usa_file()).unwrap().data();
    let stands = "Behavior_Stand ticks=20\n".repeat(6);
    let text = format!(".sprite 22 like=wolfman name=lich\n.entrypoint lich\n@a:\n{stands}Goto @a");
    assert_eq!(found(&with(&text, Options::over(&game))), [(6, WARNING)]);
}
