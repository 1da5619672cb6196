//! The verdicts on lag, against the frames that the game really misses.

use crate::console::{Console, DATA, FAR_CALL, FRAME_START, MAIN_LOOP, ROM, all_screens};
use crate::player::Player;
use faxsprite_cpu::Cpu;
use faxsprite_cpu::cost::{Cost, FRAME_CYCLES, Verdict};
use faxsprite_engine::data::Placement;
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Event, Mode, screen};
use std::collections::BTreeMap;

const INTERRUPT: u16 = 0xC999;
/// Where the main loop has asked for the next interrupt's work, and waits for it.
const WAITING: u16 = 0xCA29;
const FRAMES: u32 = 90;

/// A frame as we time it, and as it went.
struct Sample {
    cost: Cost,
    lagged: bool,
    /// The cycles outside the span, if no interrupt came between.
    rest: Option<u32>,
}

/// Plays some frames of a screen from the top of the main loop, as long as the game does not stop.
fn play(console: &mut Console, player: &mut Player, samples: &mut Vec<Sample>) {
    let mut cpu = Cpu::new(&ROM);
    let now = |console: &Console| console.deck.bus().cpu.cycle;
    console.run_to(&[WAITING]);
    for _ in 0..FRAMES {
        console.hold(player.buttons());
        console.poke(|ram| (ram[HERO_HEALTH], ram[MAGIC_POINTS]) = (80, 80));
        console.run_to(&[INTERRUPT]);
        let began = now(console);
        console.run_to(&[FRAME_START]);
        let mut events = Vec::new();
        let cost =
            cpu.run_costed(Mode::WHOLE_FRAME, &DATA, &mut console.ram(), &mut events).unwrap();
        let stops =
            |it: &Event| it.is_way() || matches!(it, Event::Dialogue { .. } | Event::Edge { .. });
        if events.iter().any(stops) || events.contains(&Event::HeroDied) {
            return;
        }
        let lagged = console.run_to(&[INTERRUPT, WAITING]) == INTERRUPT;
        let rest = (!lagged).then(|| now(console).wrapping_sub(began) - cost.span);
        samples.push(Sample { cost, lagged, rest });
        if lagged && console.run_to(&[FAR_CALL, WAITING]) == FAR_CALL {
            return;
        }
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn sure_verdicts_always_hold_and_the_others_mostly() {
    let (mut player, mut samples) = (Player::new(6), Vec::new());
    let is_busy = |&(area, number): &(u8, u8)| {
        let screen = DATA.screen(area, number).unwrap();
        area != BUILDINGS && screen.event != 2 && (screen.placements.len() > 1 || screen.event == 1)
    };
    for (area, number) in all_screens().filter(is_busy).step_by(3) {
        let (mut console, screen) = (Console::boot(), DATA.screen(area, number).unwrap());
        console.poke(|ram| {
            player.equip(ram);
            (ram[SELECTED_ITEM], ram[OINTMENT], ram[SPECIAL_ITEMS]) = (NONE, 30, 0);
            (ram[GLOVE], ram[WING_BOOTS], ram[HOUR_GLASS]) = (NONE, NONE, NONE);
        });
        console.warp(
            area,
            number,
            player.footing(screen, &DATA.areas[usize::from(area)].properties),
        );
        // Copies of its first sprite bring the screen near the limit, or past it.
        console.poke(|ram| {
            for copy in 0..player.random.u8(..5) {
                let first = screen.placements[0];
                screen::place(ram, &DATA, Placement { x: first.x ^ copy << 5, ..first });
            }
        });
        assert_eq!(console.deck.bus().cpu.pc, MAIN_LOOP);
        play(&mut console, &mut player, &mut samples);
    }

    let mut rests = Vec::from_iter(samples.iter().filter_map(|sample| sample.rest));
    // One that spans a further interrupt is no measure of a frame.
    rests.retain(|&rest| rest < FRAME_CYCLES);
    rests.sort_unstable();
    let quantiles = [0, 1, 10, 50, 90, 99, 100].map(|it| rests[(rests.len() - 1) * it / 100]);
    // For each verdict, how many frames fitted and how many lagged.
    let mut outcomes = BTreeMap::<_, [u32; 2]>::new();
    for sample in &samples {
        outcomes.entry(sample.cost.verdict()).or_default()[usize::from(sample.lagged)] += 1;
    }
    println!("{} frames; the rest by percentile {quantiles:?}; {outcomes:?}", samples.len());
    let [fits, may_lag, likely_lags, lags] =
        [Verdict::Fits, Verdict::MayLag, Verdict::LikelyLags, Verdict::Lags]
            .map(|it| outcomes[&it]);
    assert!(fits[0] > 500 && fits[1] == 0 && lags[0] == 0 && lags[1] > 200);
    assert!(may_lag[0] > may_lag[1] && likely_lags[1] > likely_lags[0]);
}
