//! Our pictures against the emulator's, pixel for pixel below the status bar.

use crate::console::{Console, DATA, FAR_CALL, FRAME_END, MAIN_LOOP, all_screens};
use crate::player::Player;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::tiles::Graphics;
use faxsprite_engine::{Buttons, GameData, Ram};
use faxsprite_picture::{Options, STATUS_HEIGHT, WIDTH};
use tetanes_core::control_deck::HeadlessMode;

/// The mist drifts by a change to its tiles, which RAM does not record. These two bytes start
/// a long pause in its drifting.
const STILL_MIST: [(Byte, u8); 2] = [(Byte(0x1D), 0xFF), (Byte(0x1E), 1)];

/// From [`MAIN_LOOP`] to the next time that the game is at one of `stops`, without dialogues.
fn run_on(console: &mut Console, stops: [u16; 2]) -> u16 {
    console.poke(|ram| STILL_MIST.into_iter().for_each(|(byte, value)| ram[byte] = value));
    loop {
        match console.run_to(&[stops[0], stops[1], FAR_CALL]) {
            FAR_CALL => _ = console.skip_dialogue(),
            stop => return stop,
        }
    }
}

/// From [`MAIN_LOOP`] and back to it: runs a frame, lets the console show it, and gives its state
/// and where our picture differs.
pub fn compare_next_frame(console: &mut Console) -> (Ram, Option<String>) {
    console.keep_going();
    run_on(console, [FRAME_END; 2]);
    let ram = console.ram();
    // The console shows a frame's work during the next. Nothing may happen in that one.
    let mut idle = console.clone();
    idle.park();
    idle.deck.set_headless_mode(HeadlessMode::NO_AUDIO);
    for _ in 0..2 {
        _ = idle.deck.clock_frame().unwrap();
    }
    console.keep_going();
    run_on(console, [MAIN_LOOP; 2]);

    let (ours, game) = (our_pixels(&console.data, &ram), idle.deck.frame_buffer_raw());
    let first =
        (STATUS_HEIGHT * WIDTH..ours.len()).find(|&at| ours[at] as u16 != game[at]).map(|at| {
            let (x, y) = (at % WIDTH, at / WIDTH);
            format!("pixel {x},{y} is ${:02X}, in the game ${:02X}", ours[at], game[at])
        });
    (ram, first)
}

/// Unlike the console, `tetanes-core` 0.17 draws no sprite in the last column. So that column
/// comes from our picture without them.
fn our_pixels(data: &GameData, ram: &Ram) -> Vec<u8> {
    let options = Options { sprite_limit: true, ..Options::default() };
    let draw = |ram: &Ram| {
        faxsprite_picture::draw(data, ram, Graphics::of_screen(ram, data).starts(data), &options)
    };
    let mut pixels = draw(ram).pixels().to_vec();
    let mut bare = ram.clone();
    faxsprite_engine::oam::reset(&mut bare);
    let bare = draw(&bare);
    for at in (WIDTH - 1..pixels.len()).step_by(WIDTH) {
        pixels[at] = bare.pixels()[at];
    }
    pixels
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn fights_look_as_in_the_game() {
    let mut console = Console::boot();
    let mut player = Player::new(4);
    let (mut compared, mut wrong) = (Vec::new(), Vec::new());
    let crowded = all_screens()
        .filter(|&(area, number)| DATA.screen(area, number).unwrap().placements.len() > 1);
    for (area, number) in crowded.step_by(6) {
        console.hold(Buttons::NONE);
        console.poke(|ram| player.equip(ram));
        let properties = &DATA.areas[usize::from(area)].properties;
        console.warp(area, number, player.footing(DATA.screen(area, number).unwrap(), properties));
        for frame in 1..=60 {
            console.hold(player.buttons());
            if frame % 15 == 0 {
                console.poke(|ram| ram.put(GREY_FLASH, frame == 30));
                let (ram, difference) = compare_next_frame(&mut console);
                // A frame that leaves the screen is never shown.
                if (ram[AREA], ram[SCREEN]) == (area, number) {
                    wrong.extend(
                        difference.map(|text| format!("{area}:{number}, frame {frame}: {text}")),
                    );
                    compared.push(ram);
                }
            } else {
                console.keep_going();
                run_on(&mut console, [FRAME_END, MAIN_LOOP]);
                console.keep_going();
                if console.deck.bus().cpu.pc != MAIN_LOOP {
                    run_on(&mut console, [MAIN_LOOP; 2]);
                }
            }
            let ram = console.ram();
            if (ram[AREA], ram[SCREEN]) != (area, number) {
                break;
            }
        }
    }
    let count = |is: &dyn Fn(&Ram) -> bool| compared.iter().filter(|ram| is(ram)).count();
    let seen = [
        count(&|ram| ram.is(HERO_SWINGING)),
        count(&|ram| ram[SPELL] != NONE),
        count(&|ram| ram.is(GREY_FLASH)),
    ];
    println!("{} frames; with a swing, a spell, a flash: {seen:?}", compared.len());
    assert!(seen.iter().all(|&frames| frames >= 10), "too little was seen: {seen:?}");
    assert!(wrong.is_empty(), "{wrong:#?}");
}
