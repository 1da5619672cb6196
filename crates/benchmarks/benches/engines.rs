//! The speed of the engines, on the starter pack and, if `FAXANADU_ROM` is set, on the game.
//!
//! After divan's table comes one of ratios, from the fastest sample of each benchmark. Set
//! `EMULATOR_FPS` to an emulator's frames a second on this machine to have frames compared with it.

use divan::Bencher;
use divan::counter::ItemsCount;
use faxsprite_cpu::Cpu;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Engine, GameData, Mode, Native, Ram, oam, screen};
use faxsprite_rom::Rom;
use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex};
use std::time::Instant;

/// Ten seconds of play on each screen.
const SPANS: u32 = 600;
/// Of the game's outdoor screens with sprites, the spread takes every so many.
const SPREAD_STEP: usize = 10;

static ROM: LazyLock<Option<Rom>> = LazyLock::new(|| {
    let path = std::env::var_os("FAXANADU_ROM")?;
    let file = std::fs::read(path).expect("FAXANADU_ROM names a readable file");
    Some(Rom::parse(file).expect("FAXANADU_ROM names the game"))
});

/// By screens and work: the nanoseconds that a span took in the fastest sample.
static FASTEST: Mutex<BTreeMap<(Screens, Work), f64>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Screens {
    StarterPack,
    GameSpread,
    /// Screen 0:8, with one monster.
    Monodron,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Work {
    Pass6502,
    Pass,
    Frame { drawing: bool, fighting: bool },
}

impl Screens {
    fn of_game() -> Vec<Screens> {
        ROM.iter().flat_map(|_| [Screens::GameSpread, Screens::Monodron]).collect()
    }

    fn all() -> Vec<Screens> {
        [vec![Screens::StarterPack], Screens::of_game()].concat()
    }

    /// The data, and each screen as loaded.
    fn load(self) -> (GameData, Vec<Ram>) {
        let data = match (self, &*ROM) {
            (Screens::GameSpread | Screens::Monodron, Some(rom)) => rom.data(),
            _ => faxsprite_starter::data(),
        };
        let peopled =
            (0..).zip(&data.areas).filter(|&(area, _)| area != 4).flat_map(|(area, all)| {
                let screens = (0..).zip(&all.screens);
                screens
                    .filter(|(_, screen)| !screen.placements.is_empty())
                    .map(move |(n, _)| (area, n))
            });
        let chosen: Vec<(u8, u8)> = match self {
            Screens::StarterPack => peopled.collect(),
            Screens::GameSpread => peopled.step_by(SPREAD_STEP).collect(),
            Screens::Monodron => vec![(0, 8)],
        };
        let starts = chosen.into_iter().map(|(area, number)| {
            let mut ram = screen::new_game();
            screen::load(&mut ram, &data, area, number).unwrap();
            (ram[HERO_X], ram[HERO_Y]) = (32, 144);
            ram
        });
        let starts = starts.collect();
        (data, starts)
    }
}

/// Times `play` from each screen's start.
fn measure(
    bencher: Bencher,
    screens: Screens,
    work: Work,
    mut play: impl FnMut(&GameData, &mut Ram),
) {
    let (data, starts) = screens.load();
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
    let every = |frame: u32, period, buttons| {
        if frame.is_multiple_of(period) { buttons } else { Buttons::NONE }
    };
    let fight = |frame| {
        let pace = if frame / 32 % 2 == 0 { Buttons::RIGHT } else { Buttons::LEFT };
        pace | every(frame, 50, Buttons::A) | every(frame, 37, Buttons::B)
    };
    let buttons: Vec<_> =
        (0..SPANS).map(|frame| if fighting { fight(frame) } else { Buttons::NONE }).collect();
    measure(bencher, screens, Work::Frame { drawing, fighting }, |data, ram| {
        if fighting {
            (ram[WEAPON], ram[SHIELD]) = (1, 0);
            screen::dress_hero(ram);
        }
        for &held in &buttons {
            screen::next_frame(ram, held);
            Native.run(Mode { drawing, ..Mode::WHOLE_FRAME }, data, ram, &mut ()).unwrap();
            if ram[LEAVING_BY] != NONE {
                screen::follow_edge(ram, data);
            }
        }
    });
}

#[divan::bench(args = Screens::of_game(), sample_count = 20)]
fn pass_6502(bencher: Bencher, screens: Screens) {
    let mut cpu = Cpu::new(ROM.as_ref().expect("only the game's screens are given"));
    measure(bencher, screens, Work::Pass6502, |data, ram| passes(&mut cpu, data, ram));
}

#[divan::bench(args = Screens::all(), min_time = 0.5)]
fn pass(bencher: Bencher, screens: Screens) {
    measure(bencher, screens, Work::Pass, |data, ram| passes(&mut Native, data, ram));
}

#[divan::bench(args = Screens::all(), consts = [true, false], min_time = 0.5)]
fn standing_frame<const DRAWING: bool>(bencher: Bencher, screens: Screens) {
    frames(bencher, screens, DRAWING, false);
}

#[divan::bench(args = Screens::all(), consts = [true, false], min_time = 0.5)]
fn fighting_frame<const DRAWING: bool>(bencher: Bencher, screens: Screens) {
    frames(bencher, screens, DRAWING, true);
}

fn main() {
    divan::main();
    let emulator = std::env::var("EMULATOR_FPS")
        .ok()
        .map(|rate| 1e9 / rate.parse::<f64>().expect("EMULATOR_FPS is a number"));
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
