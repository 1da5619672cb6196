//! The player alone: whatever way leads to a frame, the state is that of playing straight there.

use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Ram, oam};
use faxsprite_play::{Game, HeroSetup, NoFiles, Script, Session};
use faxsprite_workbench::model::{Budget, Player, Recording};
use std::time::Duration;

fn start(game: &Game) -> Session {
    let mut session = Session::new(game, game.default_screen()).unwrap();
    session.set_hero(&HeroSetup { weapon: Some(1), ..HeroSetup::default() });
    session
}

fn slower_slime() -> Game {
    let (game, text) = (Game::starter(), crate::user::WALKER);
    game.with_assembly(game.assemble(&Script::inline("", ""), text, &mut NoFiles)).unwrap()
}

/// Without the entries of the hardware sprite list that are not in use.
fn visible(ram: &Ram) -> Ram {
    let (mut ram, mut empty) = (ram.clone(), Ram::zeroed());
    oam::reset(&mut empty);
    let (entries, _) = ram.bytes_mut::<256>(OAM).as_chunks_mut::<4>();
    entries
        .iter_mut()
        .filter(|entry| entry[0] == empty[OAM.at(4)])
        .for_each(|entry| *entry = [0; 4]);
    ram
}

#[test]
fn any_mix_of_commands_agrees_with_a_straight_run() {
    let (games, mut random) = ([Game::starter(), slower_slime()], fastrand::Rng::with_seed(5));
    let mut player = Player::new(start(&games[0]), Recording::default());
    for round in 0..400 {
        let held = Buttons(random.u8(..) & random.u8(..));
        match random.u8(..12) {
            0..4 => {
                player.set_running(true);
                player.play(random.u32(..200), held, &mut Budget::unlimited());
            }
            4 => player.seek(random.u32(..=player.recording().frames())),
            5 => player.step_frame(held),
            6 => player.step_frame_back(),
            7 => player.step_opcode(held),
            8 => player.step_opcode_back(),
            9 => player
                .write([HERO_X, HERO_HEALTH, RANDOM_POSITION][random.usize(..3)], random.u8(1..80)),
            10 => player.remove_edits_at(player.frame()),
            _ => player.rebuild(start(&games[random.usize(..2)]), random.bool()),
        }
        // Now and then the next command comes in the middle of a replay.
        if random.u8(..4) == 0 {
            player.work(&mut Budget::of(Duration::ZERO));
            continue;
        }
        while !player.work(&mut Budget::of(Duration::ZERO)) {}

        let (mut straight, mut events) = (player.run().start().clone(), Vec::new());
        while straight.frame() < player.frame() {
            player.recording().play(&mut straight);
            events.extend_from_slice(straight.events());
        }
        player.recording().apply_edits(&mut straight);
        assert_eq!(visible(player.view().session.ram()), visible(straight.ram()), "round {round}");
        let logged = player.run().history().events_in(0, player.frame());
        assert_eq!(
            Vec::from_iter(logged.iter().map(|logged| logged.event)),
            events,
            "round {round}"
        );
    }
}

#[test]
fn a_spent_budget_stops_a_replay_after_a_few_frames() {
    let mut player = Player::new(start(&Game::starter()), Recording::default());
    player.play(300, Buttons::NONE, &mut Budget::unlimited());
    player.rebuild(start(&slower_slime()), true);
    assert!(!player.work(&mut Budget::of(Duration::ZERO)));
    assert!((1..=16).contains(&player.run().history().frames()));
    assert!(player.progress().is_some());
}

#[test]
fn a_run_that_nobody_plays_starts_again_when_the_hero_dies() {
    for (held, starts_again) in [(Buttons::NONE, true), (Buttons::UP, false)] {
        let mut player = Player::new(start(&Game::starter()), Recording::default());
        player.play(5, held, &mut Budget::unlimited());
        player.write(HERO_DEAD, 1);
        player.play(3, Buttons::NONE, &mut Budget::unlimited());
        assert_eq!(player.frame(), if starts_again { 1 } else { 6 });
    }
}
