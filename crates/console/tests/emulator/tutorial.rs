//! The tutorial's patch, in the emulator.

use crate::console::{Console, DATA, ROM};
use crate::pictures::compare_next_frame;
use faxsprite_engine::data::sprite_ids::{BOSS_SHOT, KING_GRIEVE};
use faxsprite_engine::gear::FULL_BAR;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Engine, GameData, Mode, Native, Ram, Slot, figures, screen};
use faxsprite_rom::patch::Format;
use faxsprite_script::{Options, assemble};
use std::collections::BTreeSet;

const PAGE: &str = include_str!("../../../../docs/tutorial.md");
const SHEET: &[u8] = include_bytes!("../../../../docs/images/warden.png");
const WARDEN: u8 = 101;

/// The clean ROM with the patch in the emulator, and the data that `run` has for the script.
fn patched() -> Console {
    let script =
        PAGE.split("```").find_map(|block| block.strip_prefix("basm\n; warden.basm")).unwrap();
    let options = Options { rom: Some(&ROM), ..Options::over(&DATA) };
    let assembly = assemble("warden.basm", script, &mut |_: &str| Ok(SHEET.to_vec()), &options);
    assert_eq!(assembly.render(false), "");
    let (program, mut data) = (assembly.program.unwrap(), GameData::clone(&DATA));
    program.apply_to_game(&mut data);
    let patch = ROM.patch_to(&program.apply_to_rom(&ROM), Format::Bps);
    Console { data: data.into(), ..Console::boot_file(ROM.patched(&patch).unwrap().file()) }
}

/// Plays a screen in both, and gives the game's state after each frame. Each must end with the same
/// sprites and show the same pixels.
fn play(console: &mut Console, (area, number): (u8, u8), start: (u8, u8)) -> Vec<Ram> {
    console.warp(area, number, start);
    let frames = (0..160u8).map(|frame| {
        // He is led to and fro, into a lunge's reach, and no blow knocks him off the screen.
        let x = start.0 + (frame % 80).abs_diff(40) - 20;
        console.poke(|ram| (ram[HERO_X], ram[HERO_HEALTH]) = (x, FULL_BAR));
        let mut ours = console.ram();
        let (game, wrong_pixel) = compare_next_frame(console);
        assert_eq!(wrong_pixel, None, "{area}:{number}, frame {frame}");
        screen::next_frame(&mut ours, Buttons::NONE);
        ours[FRAME_CLOCK] = game[FRAME_CLOCK];
        Native.run(Mode::WHOLE_FRAME, &console.data, &mut ours, &mut ()).unwrap();
        let columns = |slot| [ID, X, Y, PHASE].map(|column| column.of(slot));
        let agrees = Slot::all().flat_map(columns).all(|byte| ours[byte] == game[byte]);
        assert!(agrees, "{area}:{number}, frame {frame}");
        game
    });
    frames.collect()
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_patch_shows_the_warden_and_a_faster_king_grieve_as_we_do() {
    let mut console = patched();
    let frames = [0x70, 0xD0].map(|x| play(&mut console, (1, 2), (x, 0xA0))).concat();
    let poses = frames.iter().flat_map(|ram| figures::poses(ram, &console.data));
    let his = poses.filter(|pose| pose.id == WARDEN).map(|pose| (pose.number, pose.mirrored));
    assert_eq!(BTreeSet::from_iter(his).len(), 6, "each of three poses, facing both ways");

    // In the retail game he dives 1 pixel a frame, and fires every 16 frames.
    let frames = play(&mut console, (6, 21), (0x40, 0x90));
    let king = Slot::all().find(|&slot| frames[0][ID.of(slot)] == KING_GRIEVE).unwrap();
    assert_eq!(frames[0][X.of(king)] - frames[20][X.of(king)], 30);
    let has_fired = |&frame: &usize| {
        let is_shot = |frame: usize, slot| frames[frame][ID.of(slot)] == BOSS_SHOT;
        Slot::all().any(|slot| is_shot(frame, slot) && !is_shot(frame - 1, slot))
    };
    let shots = Vec::from_iter((1..frames.len()).filter(has_fired));
    assert_eq!(shots.windows(2).map(|pair| pair[1] - pair[0]).min(), Some(8), "{shots:?}");
}
