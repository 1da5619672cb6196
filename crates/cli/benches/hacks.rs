//! What a hack's edits cost: the time of a whole frame against the retail game's.
//!
//! It needs `FAXANADU_ROM`, and also times each ROM in the folder `FAXANADU_HACKS`. Samples of the
//! hack and of the retail game take turns, and the fastest of each counts. With `EMULATOR_FPS` set,
//! screen 0:8 is also compared with that emulator.

mod common;

use common::{SPANS, Screens, emulator_time, fight, rom};
use faxsprite_engine::Ram;
use faxsprite_engine::data::Tables;
use faxsprite_play::{EngineChoice, Game};
use faxsprite_rom::Rom;
use std::time::{Duration, Instant};

const SAMPLING: Duration = Duration::from_millis(300);
/// The frames that are timed together: few enough that the system seldom cuts into them.
const STRETCH: usize = 50;
/// Free room in the fixed bank.
const SPARE: u16 = 0xFD00;

/// Made-up hacks, by the calls that each sends through a jump of its own.
const EDITS: [(&str, &[u16]); 4] = [
    ("an item's use", &[0xC53B]),
    ("the weapon's and shield's tests", &[0x8804, 0x8783]),
    ("the script interpreter", &[0xA686, 0xA6F9]),
    // And so all of it that does much: the swing, the jump, the walk and the way out.
    ("the hero's turn", &[0xE0CA, 0xE107, 0xE211, 0xE33A, 0xE52C]),
];

fn with_detours(rom: &Rom, calls: &[u16]) -> Rom {
    let mut tables = rom.tables();
    let put = |tables: &mut Tables, start: u16, bytes: &[u8]| {
        (start..).zip(bytes).for_each(|(address, &byte)| tables.set_at(address, byte));
    };
    for (&call, spare) in calls.iter().zip((SPARE..).step_by(3)) {
        assert_eq!(tables.at(call), 0x20, "${call:04X} is a call");
        let [low, high] = tables.word_at(call + 1).to_le_bytes();
        put(&mut tables, spare, &[0x4C, low, high]);
        put(&mut tables, call + 1, &spare.to_le_bytes());
    }
    rom.with_tables(&tables)
}

/// Plays a fight from `start`, and lowers each stretch's nanoseconds where it was faster this time.
fn sample(game: &Game, start: &Ram, fastest: &mut [f64]) {
    let (mut runner, mut ram) = (game.runner(), start.clone());
    for (buttons, fastest) in fight::buttons().chunks(STRETCH).zip(fastest) {
        let began = Instant::now();
        fight::play(&mut runner, game.data(), start, &mut ram, buttons, true);
        *fastest = fastest.min(began.elapsed().as_secs_f64() * 1e9);
    }
}

/// The mean time of a frame in the hack and in the retail game, on the screens that `screens` picks
/// in the retail game. Both start with the same sprites there, though a hack's scripts may add more.
fn times(games: [&Game; 2], screens: Screens) -> [f64; 2] {
    let chosen = screens.chosen(games[1].data());
    let mut sums = [0.0; 2];
    for &(area, number) in &chosen {
        let sprites = &games[1].data().screen(area, number).unwrap().placements;
        let starts = games.map(|game| {
            let mut data = game.data().clone();
            data.areas[usize::from(area)].screens[usize::from(number)]
                .placements
                .clone_from(sprites);
            fight::armed(common::start(&data, area, number))
        });
        let (began, mut fastest) = (Instant::now(), [[f64::MAX; SPANS as usize / STRETCH]; 2]);
        for round in 0.. {
            for (which, fastest) in fastest.iter_mut().enumerate() {
                sample(games[which], &starts[which], fastest);
            }
            if round >= 4 && began.elapsed() * chosen.len() as u32 > SAMPLING {
                break;
            }
        }
        let frames = f64::from(SPANS) * chosen.len() as f64;
        sums = [0, 1].map(|which| sums[which] + fastest[which].iter().sum::<f64>() / frames);
    }
    sums
}

fn main() {
    let Some(rom) = rom() else { return eprintln!("this benchmark needs FAXANADU_ROM") };
    let game = |rom: Rom| Game::from_rom(rom).unwrap();
    let retail = game(rom.clone());
    let mut hacks = vec![("--engine 6502".into(), retail.with_engine(EngineChoice::Cpu).unwrap())];
    hacks.extend(EDITS.map(|(name, calls)| (name.to_string(), game(with_detours(rom, calls)))));
    let filter =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let real = std::env::var_os("FAXANADU_HACKS").map(|_| faxsprite_fixtures::hack_files());
    for (name, file) in real.unwrap_or_default() {
        if name.contains(&filter) {
            hacks.push((name, game(Rom::parse(file).unwrap())));
        }
    }
    println!("{:40} {:>28} {:>28}", "", "screen 0:8", "the spread");
    for (name, hack) in &hacks {
        print!("{name:40}");
        let [alone, spread] =
            [Screens::Monodron, Screens::GameSpread].map(|screens| times([hack, &retail], screens));
        for [time, retail] in [alone, spread] {
            print!(" {time:9.0} / {retail:4.0} ns {:7.2}x", time / retail);
        }
        if let Some(emulator) = emulator_time() {
            print!(" {:6.1}x the emulator", emulator / alone[0]);
        }
        println!();
    }
}
