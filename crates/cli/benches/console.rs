//! The console on a movie, beside other emulators in the same run.
//!
//! `FAXANADU_ROM` names the ROM, and `MOVIE` another movie than the whole game's. With `EMULATOR`, it
//! also times two whole processes: `faxsprite run`, and that program, which plays a movie when it is
//! given the ROM and the movie.

mod common;

use common::rom;
use faxsprite_formats::MovieFile;
use faxsprite_play::{Game, Movie, Session};
use std::ffi::OsString;
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Instant;
use std::{env, fs};
use tetanes_core::control_deck::{Config, ControlDeck, HeadlessMode};
use tetanes_core::input::JoypadBtnState;

const SAMPLES: u32 = 7;
/// The frames that are drawn, since `tetanes-core` takes a minute for a whole movie.
const DRAWN: usize = 2000;

/// The fastest time of each piece of work. Their samples take turns.
fn fastest<const N: usize>(samples: u32, mut works: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..samples {
        for (work, best) in works.iter_mut().zip(&mut best) {
            let began = Instant::now();
            work();
            *best = best.min(began.elapsed().as_secs_f64());
        }
    }
    best
}

fn play(game: &Game, movie: &Arc<Movie>, frames: usize, mut each: impl FnMut(&Session)) {
    let mut session = Session::from_movie(game, movie, 0, true).unwrap();
    for ([held, _], _) in movie.lines().take(frames) {
        session.step(held).unwrap();
        each(&session);
    }
}

fn draw_in_tetanes(mut file: &[u8], movie: &Movie) {
    let config = Config::default().with_sram_dir(None).with_headless_mode(HeadlessMode::NO_AUDIO);
    let mut deck = ControlDeck::with_config(config.with_concurrent_dpad(true));
    deck.load_rom("game", &mut file).unwrap();
    for ([held, _], _) in movie.lines().take(DRAWN) {
        let buttons = JoypadBtnState::from_bits_truncate(held.0.reverse_bits().into());
        deck.bus_mut().input.joypads[0].buttons = buttons;
        _ = deck.clock_frame().unwrap();
        black_box(deck.frame_buffer_raw());
    }
}

fn run(command: &mut Command) {
    assert!(command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success());
}

fn main() {
    let (Some(rom), Some(rom_path)) = (rom(), env::var_os("FAXANADU_ROM")) else {
        return println!("The console needs FAXANADU_ROM.");
    };
    let path = env::var_os("MOVIE").unwrap_or_else(|| {
        let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/whole-game.fm2");
        fs::write(path, faxsprite_fixtures::whole_game(usize::MAX)).unwrap();
        OsString::from(path)
    });
    let movie = Arc::new(MovieFile::read(&fs::read(&path).unwrap()).unwrap().movie);
    let (game, frames) = (Game::from_rom(rom.clone()).unwrap(), f64::from(movie.frames()));

    let [plain] = fastest(SAMPLES, [&mut || play(&game, &movie, usize::MAX, |_| {})]);
    println!("With no picture: {:.0} frames a second", frames / plain);
    let mut largest = 0;
    play(&game, &movie, usize::MAX, |session| largest = session.state().size().max(largest));
    println!("The largest snapshot: {:.1} KiB", largest as f64 / 1024.0);

    let draw = |session: &Session| _ = black_box(session.picture(&Default::default()));
    let [ours, theirs] = fastest(
        2,
        [&mut || play(&game, &movie, DRAWN, draw), &mut || draw_in_tetanes(rom.file(), &movie)],
    );
    let rate = DRAWN as f64 / ours;
    println!(
        "With every frame drawn: {rate:.0} frames a second, {:.1}x tetanes-core",
        theirs / ours
    );

    if let Some(other) = env::var_os("EMULATOR") {
        let [mut own, mut other] =
            [env!("CARGO_BIN_EXE_faxsprite").into(), other].map(Command::new);
        own.args(["run", "--movie"]).arg(&path);
        other.args([&rom_path, &path]);
        let [ours, theirs] = fastest(SAMPLES, [&mut || run(&mut own), &mut || run(&mut other)]);
        let (rate, its) = (frames / ours, frames / theirs);
        println!(
            "`run --movie`: {rate:.0} frames a second, {:.2}x the emulator's {its:.0}",
            rate / its
        );
    }
}
