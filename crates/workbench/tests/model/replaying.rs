//! Whatever way leads to a frame, the state is that of playing straight there.

use crate::*;
use std::time::Duration;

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
    let (mut bench, mut random) = (bench(WALKER), fastrand::Rng::with_seed(5));
    let typed = [HERO_X, HERO_HEALTH, RANDOM_POSITION];
    for round in 0..300 {
        let held = Buttons(random.u8(..) & random.u8(..));
        let (length, edits) =
            (bench.player.recording().length(), bench.player.recording().edits.len());
        match random.u8(..12) {
            0..4 => {
                bench.player.set_running(true);
                bench.play(random.u32(..200), held, &mut Budget::unlimited());
            }
            4 => bench.player.seek(random.u32(..=length)),
            5 => bench.step_frame(held),
            6 => bench.player.step_frame_back(),
            7 => bench.step_opcode(held),
            8 => bench.player.step_opcode_back(),
            9 => _ = bench.write(random.choice(typed).unwrap(), random.u8(1..80)),
            10 => bench.remove_change(&ChangeId::Edits(random.usize(..=edits)..edits)).unwrap(),
            _ => bench.set_text(1, &WALKER.replace("10", &random.u8(1..).to_string()), "").unwrap(),
        }
        // Now and then the next command comes in the middle of a replay.
        if random.u8(..4) == 0 {
            bench.player.work(&mut Budget::of(Duration::ZERO));
            continue;
        }
        while !bench.player.work(&mut Budget::of(Duration::ZERO)) {}

        let (player, mut events) = (&bench.player, Vec::new());
        let mut straight = player.recording().begin(bench.game()).unwrap();
        while straight.frame() < player.frame() {
            _ = player.recording().advance(&mut straight);
            events.extend(straight.events().iter().map(|&event| (straight.frame(), event)));
        }
        assert_eq!(visible(player.view().session.ram()), visible(straight.ram()), "round {round}");
        let history = player.history();
        let logged = history.events_in(0, player.frame()).iter().map(|it| (it.frame, it.event));
        assert_eq!(Vec::from_iter(logged), events, "round {round}");
        for (frame, event) in events {
            assert!(Mark::of(event).is_none_or(|mark| history.has_mark(mark, frame, frame)));
        }
    }
}

#[test]
fn a_spent_budget_stops_a_replay_after_a_few_frames() {
    let mut bench = bench(WALKER);
    bench.run(300, Buttons::UP);
    bench.set_text(1, &WALKER.replace("=10", "=9"), "").unwrap();
    assert!(!bench.player.work(&mut Budget::of(Duration::ZERO)));
    assert!((1..=16).contains(&bench.player.history().frames()));
    assert!(bench.player.progress().is_some());
}
