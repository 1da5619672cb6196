//! The speed of the engines, on the starter pack and, if `FAXANADU_ROM` is set, on the game.
//!
//! After divan's table comes one of ratios, from the fastest sample of each benchmark. Set
//! `EMULATOR_FPS` to an emulator's frames a second on this machine to have frames compared with it.

mod common;

use common::{SPANS, Screens, emulator_time, fight, rom, start};
use divan::Bencher;
use divan::counter::ItemsCount;
use faxsprite_cpu::Cpu;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Engine, GameData, Mode, Native, Ram, oam};
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Instant;

/// By screens and work: the nanoseconds that a span took in the fastest sample.
static FASTEST: Mutex<BTreeMap<(Screens, Work), f64>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Work {
    Pass6502,
    Pass,
    Frame { drawing: bool, fighting: bool },
}

fn of_game() -> Vec<Screens> {
    rom().iter().flat_map(|_| [Screens::GameSpread, Screens::Monodron]).collect()
}

fn all() -> Vec<Screens> {
    [vec![Screens::StarterPack], of_game()].concat()
}

/// The data, and each screen as loaded.
fn load(screens: Screens) -> (GameData, Vec<Ram>) {
    let data = match rom().filter(|_| screens != Screens::StarterPack) {
        Some(rom) => rom.data(),
        None => faxsprite_starter::data(),
    };
    let starts = screens.chosen(&data).iter().map(|&(area, n)| start(&data, area, n)).collect();
    (data, starts)
}

/// Times `play` from each screen's start.
fn measure(
    bencher: Bencher,
    screens: Screens,
    work: Work,
    mut play: impl FnMut(&GameData, &mut Ram),
) {
    let (data, starts) = load(screens);
    let spans = SPANS * starts.len() as u32;
    bencher.counter(ItemsCount::new(spans)).with_inputs(|| starts.clone()).bench_local_refs(
        |rams| {
            let began = Instant::now();
            rams.iter_mut().for_each(|ram| play(&data, ram));
            let each = began.elapsed().as_secs_f64() * 1e9 / f64::from(spans);
            let mut fastest = FASTEST.lock().unwrap();
            fastest
                .entry((screens, work))
                .and_modify(|best| *best = best.min(each))
                .or_insert(each);
        },
    );
}

/// What `faxsprite step --repeat` does.
fn passes(engine: &mut dyn Engine, data: &GameData, ram: &mut Ram) {
    for _ in 0..SPANS {
        engine.run(Mode::SPRITE_PASS, data, ram, &mut ()).unwrap();
        ram[FRAME_CLOCK] = ram[FRAME_CLOCK].wrapping_add(1);
        oam::reset(ram);
    }
}

/// Whole frames of a hero who stands as a new game has him, or paces, jumps and swings in arms.
fn frames(bencher: Bencher, screens: Screens, drawing: bool, fighting: bool) {
    let buttons = if fighting { fight::buttons() } else { vec![Buttons::NONE; SPANS as usize] };
    measure(bencher, screens, Work::Frame { drawing, fighting }, |data, ram| {
        if fighting {
            *ram = fight::armed(ram.clone());
        }
        fight::play(&mut Native, data, &ram.clone(), ram, &buttons, drawing);
    });
}

#[divan::bench(args = of_game(), sample_count = 20)]
fn pass_6502(bencher: Bencher, screens: Screens) {
    let mut cpu = Cpu::new(rom().expect("only the game's screens are given"));
    measure(bencher, screens, Work::Pass6502, |data, ram| passes(&mut cpu, data, ram));
}

#[divan::bench(args = all(), min_time = 0.5)]
fn pass(bencher: Bencher, screens: Screens) {
    measure(bencher, screens, Work::Pass, |data, ram| passes(&mut Native, data, ram));
}

#[divan::bench(args = all(), consts = [true, false], min_time = 0.5)]
fn standing_frame<const DRAWING: bool>(bencher: Bencher, screens: Screens) {
    frames(bencher, screens, DRAWING, false);
}

#[divan::bench(args = all(), consts = [true, false], min_time = 0.5)]
fn fighting_frame<const DRAWING: bool>(bencher: Bencher, screens: Screens) {
    frames(bencher, screens, DRAWING, true);
}

fn main() {
    divan::main();
    let emulator = emulator_time();
    let fastest = FASTEST.lock().unwrap();
    for (&(screens, work), &time) in fastest.iter() {
        let against = match (screens, work) {
            (_, Work::Pass) => {
                fastest.get(&(screens, Work::Pass6502)).map(|&time| (time, "the 6502 engine"))
            }
            (Screens::Monodron, Work::Frame { .. }) => emulator.map(|time| (time, "the emulator")),
            _ => None,
        };
        let ratio = against.map(|(theirs, name)| format!("{:5.0}x {name}", theirs / time));
        let [screens, work] = [format!("{screens:?}"), format!("{work:?}")];
        println!("{screens:12} {work:42} {time:8.0} ns {}", ratio.unwrap_or_default());
    }
}
