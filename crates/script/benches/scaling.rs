//! How the time to assemble and check grows with the file: `cargo bench -p faxsprite-script`.

use faxsprite_script::{NoIncludes, Options, assemble};
use std::hint::black_box;
use std::time::Instant;

/// So many of them are about as long as the game's scripts.
const USUAL_STAGES: usize = 48;
const RUNS: usize = 40;

/// One script of stages that each lead to the next, so that all of it is checked.
fn source(stages: usize) -> String {
    let stage = |n: usize| {
        let next = (n + 1) % stages;
        format!(
            "define REACH_{n} 16 + {n} / 16\n@stage_{n}:\n  Action ACTION_FACE_PLAYER_X ; turn\n  \
             Behavior_MoveX ticks=30 speed=0.75\n@watch_{n}:\n  \
             IfDistLessThan direction=DIR_X pixels=REACH_{n} true=@near_{n} false=@watch_{n}\n\
             @near_{n}:\n  EndBehavior\n  Behavior_Hop speed=1 mode=2\n  Jump @stage_{next}\n"
        )
    };
    format!(".entrypoint 6\n{}", (0..stages).map(stage).collect::<String>())
}

/// The best of several runs, in milliseconds.
fn time(text: &str) -> f64 {
    let options = Options { partial: true, ..Options::default() };
    let run = |_| {
        let start = Instant::now();
        black_box(assemble("bench.basm", text, &mut NoIncludes, &options));
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..RUNS).map(run).fold(f64::INFINITY, f64::min)
}

fn main() {
    let [usual, tenfold] = [1, 10].map(|scale| time(&source(USUAL_STAGES * scale)));
    println!("usual size: {usual:.2} ms");
    println!("ten times that: {tenfold:.2} ms, {:.1} times as long", tenfold / usual);
}
