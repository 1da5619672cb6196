//! The native engine against frames of real play.

use crate::console::*;
use crate::fields::{self, DRAWING, TIME};
use crate::player::Player;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Engine, Event, Mode, Native, Ram, screen};
use tetanes_core::cpu::Status;

/// Where the game waits for an interrupt: for at a door, or while a potion works.
const WAITS: [u16; 4] = [0xCA25, 0xCA2E, 0xCAF7, 0xCFF4];
/// Here it waits too, unless the carry says that its queue of drawing has room.
const QUEUE_TEST: u16 = 0xCFCD;
/// While it scrolls, the game goes on drawing the hero. The next frame does so again.
const HERO_DRAWING: &[&str] =
    &["FLIP", "WEAPON_X", "WEAPON_Y", "WEAPON_WIDTH", "WEAPON_HEIGHT", "SHIELD_X", "SHIELD_Y"];

/// Plays, and holds the engine against each frame.
pub struct Referee {
    pub console: Console,
    frames: u32,
    waited: u32,
    /// By side.
    edges: [u32; 4],
    pub events: Vec<Event>,
    wrong: Vec<String>,
}

/// One frame of the game: RAM at its start, around the sprite pass, and at its end.
struct Captured {
    states: [Ram; 4],
    dialogues: Vec<u8>,
}

impl Referee {
    fn new() -> Referee {
        Referee::of(Console::boot())
    }

    pub fn of(console: Console) -> Referee {
        Referee {
            console,
            frames: 0,
            waited: 0,
            edges: [0; 4],
            events: Vec::new(),
            wrong: Vec::new(),
        }
    }

    /// From [`MAIN_LOOP`] and back to it.
    pub fn frame(&mut self, buttons: Buttons) {
        self.console.keep_going();
        self.console.hold(buttons);
        self.console.run_to(&[FRAME_START]);
        match self.capture() {
            Some(captured) => self.compare(&captured),
            None => self.waited += 1,
        }
        while self.console.deck.bus().cpu.pc != MAIN_LOOP {
            if self.console.deck.bus().cpu.pc == FRAME_END {
                self.console.keep_going();
                let mut ours = self.console.ram();
                self.console.run_to(&[MAIN_LOOP]);
                self.compare_crossing(&mut ours);
            } else if self.console.run_to(&[FAR_CALL, FRAME_END, MAIN_LOOP]) == FAR_CALL {
                self.console.skip_dialogue();
            }
        }
    }

    /// Holds the interrupt back, which would change the clock in the middle of a slow frame.
    /// Gives `None` for a frame that waits for it.
    fn capture(&mut self) -> Option<Captured> {
        let console = &mut self.console;
        console.deck.bus_mut().ppu.ctrl_nmi_enabled = false;
        let (mut states, mut dialogues) = (vec![console.ram()], Vec::new());
        let stops = [&[PASS_START, PASS_END, FRAME_END, FAR_CALL, QUEUE_TEST][..], &WAITS].concat();
        loop {
            match console.run_to(&stops) {
                FAR_CALL => dialogues.push(console.skip_dialogue()),
                PASS_START | PASS_END => states.push(console.ram()),
                FRAME_END => break states.push(console.ram()),
                QUEUE_TEST if console.deck.bus().cpu.status.contains(Status::C) => {}
                _ => break,
            }
        }
        console.deck.bus_mut().ppu.ctrl_nmi_enabled = true;
        Some(Captured { states: states.try_into().ok()?, dialogues })
    }

    fn compare(&mut self, captured: &Captured) {
        let [start, pass_start, pass_end, end] = &captured.states;
        self.frames += 1;
        self.run(Mode::SPRITE_PASS, pass_start, pass_end, &[Contract::Pass]);
        let events = self.run(
            Mode::WHOLE_FRAME,
            start,
            end,
            &[Contract::Pass, Contract::Frame, Contract::Kept],
        );
        let dialogues = events.iter().filter_map(|event| match event {
            Event::Dialogue { script, .. } => Some(script),
            _ => None,
        });
        if !dialogues.eq(&captured.dialogues) {
            self.note(
                "dialogues",
                start,
                vec![format!("{events:?}, in the game {:?}", captured.dialogues)],
            );
        }
        self.events.extend(events);
    }

    fn run(&mut self, mode: Mode, before: &Ram, after: &Ram, contracts: &[Contract]) -> Vec<Event> {
        let (mut ours, mut events) = (before.clone(), Vec::new());
        let found = match Native.run(mode, &self.console.data, &mut ours, &mut events) {
            Ok(()) => {
                fields::differences(&ours, after, |field| contracts.contains(&field.contract))
            }
            Err(fault) => vec![fault.to_string()],
        };
        self.note(&format!("{:?}", mode.span), before, found);
        events
    }

    fn compare_crossing(&mut self, ours: &mut Ram) {
        let side = ours[LEAVING_BY];
        if screen::follow_edge(ours, &self.console.data) {
            self.edges[usize::from(side)] += 1;
            let chosen = fields::all_but(&[TIME, DRAWING, HERO_DRAWING]);
            let found = fields::differences(ours, &self.console.ram(), chosen);
            self.note(&format!("edge {side}"), ours, found);
        }
    }

    fn note(&mut self, what: &str, ram: &Ram, found: Vec<String>) {
        if !found.is_empty() && self.wrong.len() < 20 {
            let (area, screen, frame) = (ram[AREA], ram[SCREEN], self.frames);
            let first = found[..found.len().min(4)].join("; ");
            self.wrong.push(format!("{area}:{screen}, frame {frame}, {what}: {first}"));
        }
    }

    fn count(&self, is: fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| is(event)).count()
    }

    pub fn finish(&self) {
        let Referee { frames, waited, edges, wrong, .. } = self;
        println!("{frames} frames compared, {waited} waited; edges {edges:?}");
        assert!(wrong.is_empty(), "{wrong:#?}");
        assert!(waited * 50 < *frames, "{waited} frames were not compared");
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_new_game_played_by_the_buttons_alone_agrees() {
    let mut referee = Referee::new();
    let script = [(Buttons::RIGHT, 110), (Buttons::NONE, 2), (Buttons::UP, 4), (Buttons::NONE, 2)];
    for (buttons, frames) in script {
        (0..frames).for_each(|_| referee.frame(buttons));
    }
    let mut player = Player::new(1);
    (0..600).for_each(|_| referee.frame(player.buttons()));
    referee.finish();
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn fights_all_over_the_world_agree() {
    let mut referee = Referee::new();
    let mut player = Player::new(2);
    for (area, number) in all_screens().step_by(5) {
        referee.console.poke(|ram| player.equip(ram));
        let properties = &DATA.areas[usize::from(area)].properties;
        let start = player.footing(DATA.screen(area, number).unwrap(), properties);
        referee.console.warp(area, number, start);
        (0..120).for_each(|_| referee.frame(player.buttons()));
    }
    referee.finish();
    let seen = [
        referee.count(|event| matches!(event, Event::SpriteDied { .. })),
        referee.count(|event| matches!(event, Event::HeroHit { .. })),
        referee.count(|event| matches!(event, Event::SpellCast { .. })),
        referee.count(|event| matches!(event, Event::Dialogue { .. })),
    ];
    println!("kills, hits, spells, dialogues: {seen:?}");
    assert!(seen.iter().all(|&count| count > 0), "too little was seen: {seen:?}");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn crossing_each_side_of_a_screen_agrees() {
    let mut referee = Referee::new();
    for (side, buttons) in
        [Buttons::LEFT, Buttons::RIGHT, Buttons::UP, Buttons::DOWN].into_iter().enumerate()
    {
        // Open places along the side, from which he flies out with the wing boots.
        let starts = all_screens().filter_map(|(area, number)| {
            let mut ram = screen::new_game();
            screen::load(&mut ram, &DATA, area, number)?;
            let is_open = |place| !faxsprite_engine::blocks::is_solid(&ram, &DATA.tables, place);
            let places = (0..11).map(|step| [16 * step, 16 * step + 15, step, 0xB0 + step][side]);
            let place = places.into_iter().find(|&place| is_open(place) && is_open(place + 16))?;
            (ram[NEIGHBOURS.at(side as u8)] != NONE).then_some((
                area,
                number,
                (place << 4, place & 0xF0),
            ))
        });
        for (area, number, start) in starts.step_by(9).take(8) {
            referee.console.poke(|ram| ram[WING_BOOTS] = 9);
            referee.console.warp(area, number, start);
            for _ in 0..24 {
                referee.frame(buttons | Buttons::A);
                if referee.console.ram()[SCREEN] != number {
                    break;
                }
            }
        }
    }
    referee.finish();
    assert!(
        referee.edges.iter().all(|&count| count >= 3),
        "too few crossings: {:?}",
        referee.edges
    );
}
