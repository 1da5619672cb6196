//! A blind stand-in for libFuzzer's mutator.

use fastrand::Rng;
use faxsprite_robustness::Target;

/// The target's seeds, and then this many changed copies of them.
pub fn inputs(target: &Target, mutants: usize) -> Vec<Vec<u8>> {
    let (seeds, words) = ((target.seeds)(), (target.words)());
    let mut random = Rng::with_seed(1);
    let mut inputs = seeds.clone();
    for mut input in seeds.iter().cycle().take(mutants).cloned() {
        for _ in 0..random.usize(1..=4) {
            let start = random.usize(..=input.len());
            let (removed, added) = change(&mut random, &seeds, &words);
            input.splice(start..input.len().min(start + removed), added);
        }
        inputs.push(input);
    }
    inputs
}

/// How many bytes to take out, and what to put in their place.
fn change(random: &mut Rng, seeds: &[Vec<u8>], words: &[String]) -> (usize, Vec<u8>) {
    match random.u8(..8) {
        0 => (random.usize(1..16), Vec::new()),
        1 => {
            let other = &seeds[random.usize(..seeds.len())];
            (0, other.iter().skip(random.usize(..other.len())).take(32).copied().collect())
        }
        2 | 3 if !words.is_empty() => (0, words[random.usize(..words.len())].clone().into()),
        4 => (1, vec![[0, 0x7F, 0x80, 0xFF][random.usize(..4)]]),
        5 => (1, vec![random.digit(10) as u8]),
        _ => (1, vec![random.u8(..)]),
    }
}
