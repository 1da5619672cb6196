//! The examples of our own opcodes, built into the ROM and played in the emulator.

use crate::console::{Console, DATA, MAIN_LOOP, ROM};
use crate::pictures::compare_next_frame;
use crate::play::Referee;
use crate::player::Player;
use faxsprite_engine::gear::FULL_BAR;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Event, Slot};
use faxsprite_script::{NoIncludes, Options, assemble};
use std::collections::BTreeSet;
use tetanes_core::common::ResetKind;

const HORNET: u8 = 7;

fn boot(script: &str) -> Console {
    let options = Options { rom: Some(&ROM), ..Options::over(&DATA) };
    let assembly = assemble("", script, &mut NoIncludes, &options);
    assert_eq!(assembly.render(false), "");
    let mut console = Console::boot_file(assembly.program.unwrap().apply_to_rom(&ROM).file());
    // The game does not clear the stack's page, and our code must work with any noise there.
    let ours =
        FIELDS.iter().filter(|it| it.is_added() && it.address >> 8 == 1).flat_map(Field::bytes);
    console.poke(|ram| ours.for_each(|byte| ram[byte] = (byte.0 * 37) as u8));
    console
}

/// Fights with a sprite, which a hit now and then wears down. Every kept byte of every frame must
/// be the native engine's, and so must the pixels of some. Gives the kinds that were spawned.
fn fight(script: &str, id: u8, (area, number): (u8, u8), start: (u8, u8)) -> BTreeSet<u8> {
    let (mut referee, mut player) = (Referee::of(boot(script)), Player::new(id.into()));
    let (mut lowest, mut hidden) = (u8::MAX, false);
    for frame in 0..1200 {
        let console = &mut referee.console;
        if frame == 0 || console.ram()[SCREEN] != number {
            console.poke(|ram| ram[SELECTED_WEAPON] = 0);
            console.warp(area, number, start);
        }
        console.poke(|ram| {
            ram[HERO_HEALTH] = FULL_BAR;
            if let Some(slot) = Slot::all().find(|&slot| ram[ID.of(slot)] == id) {
                let wear = if frame % 40 == 30 { ram[HEALTH.of(slot)] / 4 } else { 0 };
                ram[HEALTH.of(slot)] -= wear;
                (lowest, hidden) =
                    (lowest.min(ram[HEALTH.of(slot)]), hidden || ram.is(HIDDEN.of(slot)));
            }
        });
        if frame % 40 == 39 {
            assert_eq!(compare_next_frame(console).1, None, "frame {frame}");
        }
        // He keeps to the screen.
        let is_far = console.ram()[HERO_X].abs_diff(start.0) > 24;
        let back = if console.ram()[HERO_X] > start.0 { Buttons::LEFT } else { Buttons::RIGHT };
        referee.frame(if is_far { back } else { player.buttons() });
    }
    referee.finish();
    assert!(lowest < 45 && hidden == script.contains("Hide"), "its health fell to {lowest}");
    let spawned =
        |event: &Event| if let Event::Spawn { id, .. } = *event { Some(id) } else { None };
    referee.events.iter().filter_map(spawned).collect()
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_boss_plays_as_it_does_natively() {
    let spawned = fight(include_str!("../../../../scenes/boss.basm"), 45, (1, 62), (48, 144));
    assert!([HORNET, 83, 84].iter().all(|id| spawned.contains(id)), "{spawned:?}");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_summoner_plays_as_it_does_natively() {
    let spawned = fight(include_str!("../../../../scenes/summoner.basm"), 14, (2, 81), (48, 160));
    assert!(spawned.contains(&HORNET), "{spawned:?}");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_trickster_plays_as_it_does_natively() {
    fight(include_str!("../../../../scenes/trickster.basm"), 6, (1, 8), (112, 160));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn every_sound_and_tune_that_passes_the_check_plays() {
    let sounds = (0..29).map(|id| format!("PlaySound {id}\nBehavior_Wait 8\n"));
    let tunes = (0..17).map(|id| format!("PlayMusic {id}\nBehavior_Wait 20\n"));
    let mut console =
        boot(&format!(".entrypoint monodron\n{}Vanish", String::from_iter(sounds.chain(tunes))));
    console.warp(0, 8, (16, 144));
    let is_there = |console: &Console| console.ram()[ID.of(Slot::FIRST)] != NONE;
    assert!(is_there(&console));
    (0..29 * 8 + 17 * 20 + 1).for_each(|_| _ = console.run_to(&[MAIN_LOOP]));
    assert!(!is_there(&console));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn if_chance_starts_the_same_whatever_ram_held() {
    let mut console =
        boot(".entrypoint 6\n@a:\nBehavior_Wait 9\nIfChance percent=50 true=@a\nJump @a");
    assert_ne!(console.ram().word(CHANCE), 0);
    console.deck.reset(ResetKind::Soft);
    (0..10).for_each(|_| _ = console.deck.clock_frame().unwrap());
    assert_eq!(console.ram().word(CHANCE), 0);
}

/// With the menu, the interrupt and screens that load, none of which the engines run.
#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_game_leaves_our_ram_alone() {
    const MARK: u8 = 0xA5;

    let (mut console, mut player) = (Console::boot(), Player::new(3));
    let page = usize::from(CHANCE.0)..0x1E0;
    console.poke(|ram| ram.0[page.clone()].fill(MARK));
    // Two buildings, and a boss.
    for (area, number, start) in [(4, 0, (112, 144)), (4, 2, (112, 144)), (1, 62, (48, 144))] {
        let mut console = console.clone();
        console.warp(area, number, start);
        for frame in 0..500 {
            let menu = if frame % 300 == 199 { Buttons::SELECT } else { Buttons::NONE };
            console.hold(player.buttons() | menu);
            _ = console.deck.clock_frame().unwrap();
        }
        let ram = console.ram();
        let lowest = page.clone().find(|&address| ram.0[address] != MARK).unwrap_or(page.end);
        println!("{area}:{number}: the stack reached ${lowest:04X}");
        assert!(lowest >= usize::from(STEP_START.0) + 8 + 8, "${lowest:04X}");
    }
}
