//! The game and real hacks: equal RAM and pixels on every frame.

use crate::pair::Pair;
use fastrand::Rng;
use faxsprite_console::is_waiting;
use faxsprite_console::request::{ENTER_AREA, NEXT_BLOCK, NEXT_MAP, NEXT_PALETTE};
use faxsprite_engine::data::Placement;
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, GameData, screen};
use faxsprite_rom::Rom;

const MAIN_LOOP: u16 = 0xDB45;

fn movie() -> Vec<[Buttons; 2]> {
    let held = |line: &str| {
        let bits = line.bytes().take(8).rev().fold(0, |bits, it| bits << 1 | u8::from(it != b'.'));
        [Buttons(bits), Buttons::NONE]
    };
    let movie = faxsprite_fixtures::whole_game(20_000);
    movie.lines().filter_map(|line| line.strip_prefix("|0|")).map(held).collect()
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_start_of_the_whole_game_plays_as_in_the_judge() {
    let mut pair = Pair::new("usa", Rom::parse(faxsprite_fixtures::usa_file()).unwrap(), false);
    for held in movie() {
        pair.step(held);
        pair.compare_pictures();
    }
}

/// Starts a game, and then plays at random on crowded screens, in the menu and in the pause. Gives
/// the frames in which the game was busy.
fn play_at_random(name: &str, rom: Rom, is_pal: bool, screens: u32) -> u32 {
    let data = faxsprite_console::loading::load(&rom).data;
    let (mut pair, random) = (Pair::new(name, rom, is_pal), &mut Rng::with_seed(1));
    run_to_wait(&mut pair, &[Buttons::START]);
    let mut busy = 0;
    for _ in 0..screens {
        enter_crowd(&mut pair, &data, random);
        let mut held = Buttons::NONE;
        for _ in 0..240 {
            if random.u8(..12) == 0 {
                let stops = Buttons::START | Buttons::SELECT;
                held = Buttons(random.u8(..) & if random.u8(..8) == 0 { 0xFF } else { !stops.0 });
            }
            pair.poke(|ram| (ram[HERO_HEALTH], ram[MAGIC_POINTS]) = (80, 80));
            pair.step([held, Buttons::NONE]);
            pair.compare_pictures();
            busy += u32::from(!is_waiting(&pair.memory.ram));
        }
        run_to_wait(&mut pair, &[Buttons::B, Buttons::START, Buttons::B, Buttons::A]);
    }
    busy
}

fn run_to_wait(pair: &mut Pair, taps: &[Buttons]) {
    for frame in 0..3000 {
        if is_waiting(&pair.memory.ram) {
            return;
        }
        // A crowd that always lags would never let it wait.
        if frame == 100 && taps[0] != Buttons::START {
            pair.poke(screen::clear_sprites);
        }
        let tapped = taps[frame / 8 % taps.len()];
        pair.step([if frame % 8 == 0 { tapped } else { Buttons::NONE }, Buttons::NONE]);
    }
    panic!("{}: the game does not come to its main loop", pair.place());
}

fn enter_crowd(pair: &mut Pair, data: &GameData, random: &mut Rng) {
    let areas = (0..).zip(&data.areas).filter(|&(area, _)| area != BUILDINGS);
    let screens = areas.flat_map(|(area, it)| (0..).zip(&it.screens).map(move |it| (area, it)));
    let crowded = Vec::from_iter(
        screens.filter(|(_, (_, screen))| screen.placements.len() > 2 && screen.event == NONE),
    );
    let (area, (number, screen)) = crowded[random.usize(..crowded.len())];
    pair.poke(|ram| {
        (ram[AREA], ram[NEXT_MAP], ram[NEXT_PALETTE]) = (area, number, screen.palette);
        (ram[NEXT_BLOCK], ram[SELECTED_WEAPON], ram[WEAPON], ram[SELECTED_SPELL]) = (0x47, 1, 1, 0);
    });
    pair.call(ENTER_AREA, MAIN_LOOP);
    pair.step([Buttons::NONE; 2]);
    run_to_wait(pair, &[Buttons::B]);
    for _ in 0..random.u8(..5) {
        let sprite = Placement { x: random.u8(..224), ..screen.placements[0] };
        pair.poke(|ram| _ = screen::place(ram, data, sprite));
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn crowds_and_menus_play_as_in_the_judge() {
    let rom = Rom::parse(faxsprite_fixtures::usa_file()).unwrap();
    assert!(play_at_random("usa", rom.clone(), false, 16) > 500);
    assert!(play_at_random("usa as PAL", rom.clone(), true, 3) > 0);

    let mut doubled = [rom.file(), rom.banks()].concat();
    doubled[4] = 32;
    assert!(play_at_random("32 banks", Rom::parse(doubled).unwrap(), false, 2) > 0);
}

#[test]
#[ignore = "needs FAXANADU_HACKS"]
fn real_hacks_play_as_in_the_judge() {
    for (name, file) in faxsprite_fixtures::hack_files() {
        play_at_random(&name, Rom::parse(file).unwrap(), false, 2);
    }
}
