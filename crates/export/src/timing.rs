//! For how long a sprite shows each pose, phase by phase.

use faxsprite_engine::ram::layout::{ANIMATION_CLOCK, PHASE};
use faxsprite_engine::{GameData, Ram, Slot, figures};
use std::collections::BTreeMap;

/// The poses of some phases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sequence {
    pub phases: Vec<u8>,
    /// Each pose, or none while it is unseen, with its number of frames.
    pub steps: Vec<(Option<u8>, usize)>,
    pub repeats: bool,
}

/// The sequences of the sprite in the first slot, from its states in some runs. Phases in
/// which it never shows are left out.
pub fn sequences(data: &GameData, runs: &[Vec<Ram>]) -> Vec<Sequence> {
    let phase = |ram: &Ram| ram[PHASE.of(Slot::FIRST)];
    let mut longest: BTreeMap<u8, &[Ram]> = BTreeMap::new();
    for stretch in runs.iter().flat_map(|run| run.chunk_by(|one, next| phase(one) == phase(next))) {
        let known = longest.entry(phase(&stretch[0])).or_default();
        *known = if stretch.len() > known.len() { stretch } else { known };
    }
    let mut sequences: Vec<Sequence> = Vec::new();
    for (phase, stretch) in longest {
        let (steps, repeats) = steps(data, stretch);
        // A pose that stands still is the same, for however long it was seen.
        let is_same = |known: &&mut Sequence| match (&known.steps[..], &steps[..]) {
            ([(pose, _)], [(other, _)]) => pose == other,
            // The watch may have ended in the middle.
            (known, [whole @ .., _]) if whole.len() > 4 => known.starts_with(whole),
            (known, new) => known == new,
        };
        match sequences.iter_mut().find(is_same) {
            Some(known) => known.phases.push(phase),
            None if steps.iter().all(|(pose, _)| pose.is_none()) => {}
            None => sequences.push(Sequence { phases: vec![phase], steps, repeats }),
        }
    }
    sequences
}

fn steps(data: &GameData, stretch: &[Ram]) -> (Vec<(Option<u8>, usize)>, bool) {
    let pose = |ram: &Ram| {
        figures::poses(ram, data)
            .find(|pose| pose.slot == Slot::FIRST.number())
            .map(|pose| pose.number)
    };
    // Most follow the clock alone, and a phase can be too short to show a whole round of it.
    let mut state = stretch[stretch.len() / 2].clone();
    let by_clock = Vec::from_iter((0..=u8::MAX).map(|clock| {
        state[ANIMATION_CLOCK] = clock;
        pose(&state)
    }));
    let is_still = by_clock.iter().all(|&pose| pose == by_clock[0]);
    let poses = if is_still { stretch.iter().map(pose).collect() } else { by_clock.repeat(2) };

    let period =
        (2..=poses.len() / 2).find(|&period| poses[period..] == poses[..poses.len() - period]);
    let period = period.filter(|_| poses.iter().any(|&pose| pose != poses[0]));
    let round = poses[..period.unwrap_or(poses.len())].chunk_by(|one, next| one == next);
    let mut steps = Vec::from_iter(round.map(|run| (run[0], run.len())));
    if let ([first, .., last], Some(_)) = (&mut steps[..], period)
        && first.0 == last.0
    {
        first.1 += last.1;
        steps.pop();
    }
    (steps, period.is_some())
}
