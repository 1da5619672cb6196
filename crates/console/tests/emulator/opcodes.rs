//! The examples of our own opcodes, built into the ROM and played in the emulator.

use crate::console::{Console, DATA, MAIN_LOOP, ROM};
use crate::pictures::compare_next_frame;
use crate::play::Referee;
use crate::player::Player;
use faxsprite_engine::gear::FULL_BAR;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Event, Slot};
use faxsprite_script::{Options, assemble};
use std::collections::BTreeSet;
use std::fs::read;
use std::path::Path;
use tetanes_core::common::ResetKind;

const HORNET: u8 = 7;
const BRASS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/brass");

fn boot(script: &str) -> Console {
    let options = Options { rom: Some(&ROM), ..Options::over(&DATA) };
    let assembly = assemble(
        "",
        script,
        &mut |path: &str| read(Path::new(BRASS).join(path)).map_err(|it| it.to_string()),
        &options,
    );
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

/// He goes for each monster in turn with a spell and a sword, and cannot die.
#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_brass_monsters_play_as_they_do_natively() {
    const KINDS: std::ops::Range<u8> = 101..105;
    const CLINK: Event = Event::Sound { id: 12 };

    let mut referee = Referee::of(boot(".include \"game.basm\""));
    let mut was_locked = false;
    for number in [1, 3, 2] {
        referee.console.poke(|ram| (ram[SELECTED_WEAPON], ram[SELECTED_SPELL]) = (0, 0));
        referee.console.warp(1, number, (32, 160));
        let mut calm = 0;
        for frame in 0..6000 {
            let console = &mut referee.console;
            console.poke(|ram| (ram[HERO_HEALTH], ram[MAGIC_POINTS]) = (FULL_BAR, FULL_BAR));
            if frame % 16 == 15 {
                assert_eq!(compare_next_frame(console).1, None, "1:{number}, frame {frame}");
            }
            let ram = console.ram();
            was_locked |= ram[GATE_BLOCK] != 0;
            let prey = Slot::all().find(|&slot| KINDS.contains(&ram[ID.of(slot)]));
            calm = if prey.is_some() { 0 } else { calm + 1 };
            let x = prey.map_or(ram[HERO_X], |slot| ram[X.of(slot)]).clamp(40, 200);
            let towards = if x > ram[HERO_X] { Buttons::RIGHT } else { Buttons::LEFT };
            referee.frame(match frame % 120 {
                _ if calm > 0 => Buttons::NONE,
                0 => Buttons::UP | Buttons::B,
                20 | 50 | 80 | 100 => Buttons::B,
                1..12 | 45..50 | 75..80 => towards,
                _ if x.abs_diff(ram[HERO_X]) > 28 => towards,
                _ => Buttons::NONE,
            });
            if calm == 100 {
                break;
            }
        }
    }
    referee.finish();
    let has_died = |kind| {
        referee.events.iter().any(|it| matches!(*it, Event::SpriteDied { id, .. } if id == kind))
    };
    assert_eq!(Vec::from_iter(KINDS.map(has_died)), [true; 4]);
    let ram = referee.console.ram();
    assert!(referee.events.contains(&CLINK) && was_locked && ram[GATE_BLOCK] == 0);
    assert!(ram.is(SPARE_QUEST) && ram[ITEMS.at(0)] == faxsprite_engine::gear::WING_BOOTS);
    referee.console.warp(1, 2, (32, 160));
    referee.frame(Buttons::NONE);
    assert!(Slot::all().all(|slot| referee.console.ram()[ID.of(slot)] == NONE), "it stays dead");
}

/// With a portrait too, which draws the sprites from within the dialogue.
#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_script_goes_on_after_a_dialogue_and_the_stack_keeps_clear_of_our_ram() {
    const MARK: u8 = 0xA5;

    let mut console = boot(
        ".animation monodron rest poses=0,1\n.entrypoint monodron\nBehavior_Wait 9\nCall @talk\nVanish\n\
         @talk:\nSay $87\nSay 8\nSay 1\nSay \"These words are a script's own, and run on for more than a page of four lines.\"\nReturn",
    );
    console.warp(0, 8, (16, 144));
    let page = usize::from(STEP_START.0) + 8..0x1E0;
    console.poke(|ram| ram.0[page.clone()].fill(MARK));
    let frames = (0..6000).take_while(|frame| {
        console.hold(if frame % 8 == 0 { Buttons::A } else { Buttons::NONE });
        _ = console.deck.clock_frame().unwrap();
        console.ram()[ID.of(Slot::FIRST)] != NONE
    });
    assert!((300..6000).contains(&frames.count()));
    assert_eq!(console.ram().0[page.start..][..4], [MARK; 4]);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn every_sound_and_tune_that_passes_the_check_plays() {
    let sounds = (0..29).map(|id| format!("PlaySound {id}\nBehavior_Wait 8\n"));
    let tunes = (0..18).map(|id| format!("PlayMusic {id}\nBehavior_Wait 20\n"));
    let mut console =
        boot(&format!(".entrypoint monodron\n{}Vanish", String::from_iter(sounds.chain(tunes))));
    console.warp(0, 8, (16, 144));
    let is_there = |console: &Console| console.ram()[ID.of(Slot::FIRST)] != NONE;
    assert!(is_there(&console));
    (0..29 * 8 + 18 * 20 + 1).for_each(|_| _ = console.run_to(&[MAIN_LOOP]));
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
