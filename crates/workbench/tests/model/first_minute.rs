//! The edit that the starter script suggests.

use crate::*;

#[test]
fn it_shows_a_higher_hop_however_long_the_user_has_read() {
    for seconds in [0, 5, 13, 14, 30, 120, 900] {
        for (has_played, is_paused) in [(false, false), (true, false), (false, true)] {
            let mut bench = Workbench::starter();
            bench.play(has_played.into(), Buttons::A, &mut Budget::unlimited());
            bench.play(seconds * 60, Buttons::NONE, &mut Budget::unlimited());
            bench.player.set_running(!is_paused);
            bench.settle();
            bench.edit(0, "mode=2", "mode=4");
            let case = format!("after {seconds} s, played: {has_played}, paused: {is_paused}");
            assert_eq!(bench.settle()[ID.of(SLIME)], 4, "{case}");
            let top = |run: &Run| {
                let here = run.ahead.iter().take_while(|ram| ram[ID.of(SLIME)] == 4);
                here.map(|ram| ram[Y.of(SLIME)]).min().unwrap()
            };
            assert!(top(bench.player.run()) < top(bench.player.earlier().unwrap()), "{case}");
        }
    }
}

#[test]
fn the_slime_stays_in_view_for_as_long_as_nobody_plays() {
    let mut bench = Workbench::starter();
    bench.edit(0, "mode=2", "mode=4");
    for _ in 0..60 {
        bench.play(61, Buttons::NONE, &mut Budget::unlimited());
        assert_eq!(bench.settle()[ID.of(SLIME)], 4);
    }
}
