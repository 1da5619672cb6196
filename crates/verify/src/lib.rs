//! Checks the native engine against the original's code.
//!
//! A [`Case`] makes up states for an engine to run. [`verify`] gives each to both engines, and stops
//! at the first [`Difference`].

mod case;
mod dice;
mod difference;
mod mixed;
mod outcome;
mod retune;

pub use case::Case;
pub use dice::Dice;
pub use difference::Difference;
pub use mixed::verify_mixed;
pub use outcome::{Log, LogEntry, Outcome, compared, compared_of_the_game};
pub use retune::retune;

use case::Added;
use faxsprite_cpu::{Addresses, Cpu, Instruments, Reach, Unwatched};
use faxsprite_engine::{Engine, GameData, Mode, Native, Span, built_in, tuning};
use faxsprite_rom::code::Edits;
use rayon::prelude::*;
use std::fmt;
use std::sync::Mutex;

/// The fewest and most spans in a case. The most lets a boss go through all its stages.
const CASE_LENGTHS: (u64, u64) = (50, 500);
/// Cases are shortened until there are this many, which is more than the game has screens.
const FEWEST_CASES: u64 = 400;

/// What to run. The same plan gives the same result on any number of threads.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub span: Span,
    pub spans: u64,
    pub seed: u64,
}

/// A run in which the engines agreed.
#[derive(Default)]
pub struct Agreement {
    pub events: u64,
    /// The spans that both engines ended with the same fault.
    pub faults: u64,
    /// The original's instructions that ran.
    pub reached: Addresses,
}

impl Agreement {
    fn instruments<'a>(&mut self, unwatched: &'a Unwatched) -> Instruments<'a, '_> {
        Instruments { overlay: None, reached: Some(&mut self.reached), unwatched: Some(unwatched) }
    }

    /// Adds a span to the totals, and continues the case from the original's outcome.
    fn go_on(&mut self, case: &mut Case<'_>, original: Outcome) {
        let events = original.log.0.iter().filter(|told| matches!(told, LogEntry::Event(_)));
        self.events += events.count() as u64;
        self.faults += u64::from(original.fault.is_some());
        case.ram = original.ram;
        case.go_on_after(original.fault);
    }
}

/// How much of the code that a span can reach did run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    pub reachable: usize,
    /// The addresses of the reachable instructions that did not run.
    pub missed: Vec<u16>,
}

impl Coverage {
    pub fn new(reach: &Reach, reached: &Addresses) -> Coverage {
        let missed = reach.instructions.iter().filter(|&address| !reached.contains(address));
        Coverage { reachable: reach.instructions.iter().count(), missed: missed.collect() }
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (reachable, reached) = (self.reachable, self.reachable - self.missed.len());
        // Rounded down, so that 100% means all.
        let tenths = reached * 1000 / reachable.max(1);
        let (whole, tenth) = (tenths / 10, tenths % 10);
        write!(
            f,
            "{reached} of the {reachable} instructions that the span can reach ({whole}.{tenth}%)"
        )
    }
}

/// Runs both engines side by side on all cores. `progress` hears of each batch of spans done.
pub fn verify(
    cpu: &Cpu,
    data: &GameData,
    plan: Plan,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Agreement, Box<Difference>> {
    run_cases(cpu, data, plan, Added::Random, progress, &|case, length, unwatched| {
        run_case(cpu.clone(), case, length, unwatched)
    })
}

type Verdict = Result<Agreement, Box<Difference>>;

/// If the ROM has opcodes of ours, every second case uses them. Else every fourth is as `added` says.
fn run_cases(
    cpu: &Cpu,
    data: &GameData,
    plan: Plan,
    added: Added,
    progress: &(dyn Fn(u64) + Sync),
    run_case: &(dyn Fn(Case<'_>, u64, &Unwatched) -> Verdict + Sync),
) -> Verdict {
    // Threads take cases in order, a round at a time, so that an early difference is found early.
    const ROUND: u64 = 256;

    let case_length = (plan.spans / FEWEST_CASES).clamp(CASE_LENGTHS.0, CASE_LENGTHS.1);
    // Skip edited routines, where these addresses may no longer be operands.
    let edits = Edits::of(&data.tables);
    let operands = tuning::operands().map(|(address, _)| address);
    let operands = Vec::from_iter(operands.filter(|&address| !edits.touch(address..address + 1)));
    let is_built_in = !built_in::ops(&data.tables).is_empty();
    let (added, rarity) = if is_built_in { (Added::AsBuilt, 2) } else { (added, 4) };
    let total = Mutex::new(Agreement::default());
    let run = |number: u64| {
        let length = case_length.min(plan.spans - number * case_length);
        let added = if number % rarity == 1 { added } else { Added::No };
        let mut case = Case::with(added, data, plan.span, plan.seed, number);
        let mut dice = Dice::new(!plan.seed, number);
        if dice.one_in(3) {
            retune(&mut case.data.to_mut().tables, &operands, &mut dice);
        }
        let total = || total.lock().expect("no thread panics while it adds");
        // Recording every instruction would take most of the time, so skip those already covered.
        let unwatched = Unwatched::new(cpu, &total().reached);
        let agreement = run_case(case, length, &unwatched)?;
        let mut total = total();
        total.events += agreement.events;
        total.faults += agreement.faults;
        total.reached.merge(&agreement.reached);
        progress(length);
        Ok(())
    };
    let cases = plan.spans.div_ceil(case_length);
    for first in (0..cases).step_by(ROUND as usize) {
        let round = (first..cases.min(first + ROUND)).into_par_iter();
        if let Some(difference) = round.find_map_first(|number| run(number).err()) {
            return Err(difference);
        }
    }
    Ok(total.into_inner().expect("no thread panics while it adds"))
}

fn run_case(mut cpu: Cpu, mut case: Case<'_>, length: u64, unwatched: &Unwatched) -> Verdict {
    let mut agreement = Agreement::default();
    for index in 0..length {
        case.prepare();
        let original = Outcome::of(&case.ram, |ram, log| {
            let instruments = agreement.instruments(unwatched);
            cpu.run_with(instruments, case.mode, &case.data, ram, log)
        });
        hold_native_to(&original, &case, index)?;
        agreement.go_on(&mut case, original);
    }
    Ok(agreement)
}

/// Runs a case's next span natively, with drawing and without, and compares it with the original's.
pub fn hold_native_to(
    original: &Outcome,
    case: &Case<'_>,
    index: u64,
) -> Result<(), Box<Difference>> {
    for drawing in [true].into_iter().chain(original.holds_undrawn().then_some(false)) {
        let mode = Mode { drawing, ..case.mode };
        let native = Outcome::of(&case.ram, |ram, log| Native.run(mode, &case.data, ram, log));
        if !native.agrees_with(original, drawing) {
            let bytes = native.differing_bytes(original, drawing).collect();
            let difference = Difference::new(case, index, bytes, native, original.clone());
            return Err(Box::new(Difference { mode, ..difference }));
        }
    }
    Ok(())
}
