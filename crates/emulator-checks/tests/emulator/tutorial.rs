//! The tutorial's patch, in the emulator.

use crate::console::{Console, DATA, ROM};
use crate::pictures::compare_next_frame;
use faxsprite_engine::data::sprite_ids::{BOSS_SHOT, KING_GRIEVE};
use faxsprite_engine::gear::FULL_BAR;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Engine, GameData, Mode, Native, Slot, figures, screen};
use faxsprite_rom::patch::Format;
use faxsprite_script::{Options, assemble};
use std::collections::BTreeSet;

const PAGE: &str = include_str!("../../../../docs/tutorial.md");
const SHEET: &[u8] = include_bytes!("../../../../docs/images/warden.png");
const WARDEN: u8 = 37;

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

/// Plays a screen in both. Each frame must end with the same sprites and show the same pixels. Gives
/// the id, pose and facing of all that were shown, and the frames in which `other` plays differently.
fn play(
    console: &mut Console,
    (area, number): (u8, u8),
    start: (u8, u8),
    other: &GameData,
) -> (BTreeSet<(u8, u8, bool)>, usize) {
    let (mut shown, mut unlike_other) = (BTreeSet::new(), 0);
    console.warp(area, number, start);
    for frame in 0..240 {
        // He steps to and fro, so that a lunge reaches him from either side.
        let held = if frame % 120 < 70 { Buttons::RIGHT } else { Buttons::NONE };
        console.hold(held);
        console.poke(|ram| ram[HERO_HEALTH] = FULL_BAR);
        let before = console.ram();
        let (game, wrong_pixel) = compare_next_frame(console);
        assert_eq!(wrong_pixel, None, "{area}:{number}, frame {frame}");
        let agrees = |data: &GameData| {
            let mut ours = before.clone();
            screen::next_frame(&mut ours, held);
            ours[FRAME_CLOCK] = game[FRAME_CLOCK];
            Native.run(Mode::WHOLE_FRAME, data, &mut ours, &mut ()).unwrap();
            let columns = |slot| [ID, X, Y, PHASE].map(|column| column.of(slot));
            Slot::all().flat_map(columns).all(|byte| ours[byte] == game[byte])
        };
        assert!(agrees(&console.data), "{area}:{number}, frame {frame}");
        unlike_other += usize::from(area != 1 && !agrees(other));
        shown.extend(
            figures::poses(&game, &console.data).map(|pose| (pose.id, pose.number, pose.mirrored)),
        );
    }
    (shown, unlike_other)
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_patch_shows_the_warden_and_a_faster_king_grieve_as_we_do() {
    let mut console = patched();
    let (mut shown, _) = play(&mut console, (1, 2), (0x40, 0xA0), &DATA);
    shown.extend(play(&mut console, (1, 2), (0xD0, 0xA0), &DATA).0);
    let warden = Vec::from_iter(shown.into_iter().filter(|pose| pose.0 == WARDEN));
    assert_eq!(warden.len(), 6, "each of three poses, facing both ways: {warden:?}");

    let (shown, unlike_retail) = play(&mut console, (6, 22), (0x60, 0x90), &DATA);
    assert!([KING_GRIEVE, BOSS_SHOT].iter().all(|id| shown.iter().any(|pose| pose.0 == *id)));
    assert!(unlike_retail > 20, "he moves as in the retail game in all but {unlike_retail} frames");
}
