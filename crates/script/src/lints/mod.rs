//! What the console would do with the linked bytes.
//!
//! To add a lint, give it a code in `codes.rs`, write its function in one of these files, and
//! list it in [`LINTS`].

mod add_value;
mod animations;
mod cycles;
mod dead_code;
mod dialogues;
mod fights;
mod life;
mod loops;
mod minions;
mod operands;
mod poses;
mod prizes;
mod reactions;
mod routines;
mod strays;
mod subject;

use crate::codes::Report;
pub use cycles::CYCLE_LIMIT;
pub use life::STEP_LIMIT;
pub use minions::{check_tiles, made_in_script, no_picture};
pub use subject::Subject;

type Lint = fn(&Subject<'_>, &mut Report);

const LINTS: &[Lint] = &[
    operands::past_table,
    operands::unknown_bytes,
    add_value::target,
    add_value::started_bit,
    loops::never_yields,
    cycles::slow_loop,
    loops::not_a_loop,
    loops::shared_counter,
    reactions::missed,
    reactions::marks,
    reactions::never_dies,
    routines::depth,
    routines::stray_return,
    animations::played,
    animations::past_sheet,
    dialogues::said,
    dialogues::placed,
    dialogues::tuned,
    dialogues::scripted,
    minions::tuned_shots,
    poses::past_sheet,
    prizes::spawned,
    fights::guarded_for_good,
    fights::shared_flag,
    strays::out_of_step,
    strays::not_followed,
    dead_code::test_never_runs,
    dead_code::test_falls_through,
    dead_code::behind_endless_behaviour,
    // Last, since it keeps quiet after any error.
    dead_code::unreachable,
];

pub fn check(subject: &Subject<'_>, report: &mut Report) {
    LINTS.iter().for_each(|lint| lint(subject, report));
}
