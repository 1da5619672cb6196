//! Whole frames with doors on, on each engine, against the game taking the same way.

use crate::console::{Console, FAR_CALL, FRAME_START, MAIN_LOOP, ROM, all_screens};
use crate::fields::{self, TIME};
use faxsprite_cpu::{Cpu, Mixed};
use faxsprite_engine::data::ScreenId;
use faxsprite_engine::data::world::{BUILDINGS, property};
use faxsprite_engine::gear::{BEST, FIRST_KEY};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::travel::{self, Exit, Way};
use faxsprite_engine::{Buttons, Engine, Event, Mode, Native, Ram, blocks, screen};
use faxsprite_rom::Rom;
use faxsprite_rom::code::Edits;
use std::collections::BTreeMap;

/// Where the main loop has run the screen's special event.
const AFTER_EVENT: u16 = 0xDB74;
const ENDING: u16 = 0xD9AC;
const WITH_DOORS: Mode = Mode { doors: true, ..Mode::WHOLE_FRAME };

struct Referee {
    console: Console,
    engines: Vec<(&'static str, Box<dyn Engine>)>,
    /// How often each kind of way was taken.
    taken: BTreeMap<&'static str, usize>,
    wrong: Vec<String>,
}

impl Referee {
    fn new(rom: &Rom, console: Console) -> Referee {
        let mut cpu = Cpu::new(rom);
        cpu.cartridge = faxsprite_console::loading::load(rom).cartridge;
        let mixed = Mixed::new(cpu.clone(), &rom.tables());
        let is_native = mixed.emulated_parts().is_empty();
        let mut engines: Vec<(_, Box<dyn Engine>)> =
            vec![("6502", Box::new(cpu)), ("mixed", Box::new(mixed))];
        engines.extend(is_native.then(|| ("native", Box::new(Native) as _)));
        Referee { console, engines, taken: BTreeMap::new(), wrong: Vec::new() }
    }

    /// Plays one frame from the top of the main loop, and gives its events.
    fn frame(&mut self, held: Buttons) -> Vec<Event> {
        let console = &mut self.console;
        console.hold(held);
        console.run_to(&[FRAME_START]);
        let before = console.ram();
        let end = loop {
            match console.run_to(&[FAR_CALL, AFTER_EVENT, MAIN_LOOP, ENDING]) {
                FAR_CALL => _ = console.skip_dialogue(),
                end => break end,
            }
        };
        let (mut game, mut all_events) = (console.ram(), Vec::new());
        if end == ENDING {
            game[SCREEN_EVENT] = NONE;
        }
        for (name, engine) in &mut self.engines {
            let (mut ours, mut events) = (before.clone(), Vec::new());
            engine.run(WITH_DOORS, &console.data, &mut ours, &mut events).unwrap();
            let mut found = fields::differences(&ours, &game, fields::all_but(&[TIME]));
            let way_back =
                |ram: &Ram| ([0, 1, 2, 3].map(|index| ram[WAY_BACK.at(index)]), ram[OUTSIDE_MUSIC]);
            // The sound engine sets the top bit of a tune that it has started.
            let music = |ram: &Ram| ram[MUSIC] & 0x7F;
            let to = events.iter().find_map(|event| event.destination());
            let claims = [
                (way_back(&ours) == way_back(&game), "the way back"),
                (music(&ours) == music(&game), "the music"),
                (to.unwrap_or(ScreenId::of(&before)) == ScreenId::of(&game), "the destination"),
                (events.contains(&Event::GameWon) == (end == ENDING), "the ending"),
            ];
            found.extend(claims.into_iter().filter(|it| !it.0).map(|it| it.1.into()));
            if !found.is_empty() {
                found.truncate(4);
                self.wrong.push(format!("{name}, from {}: {found:?}", ScreenId::of(&before)));
            }
            all_events = events;
        }
        if end == AFTER_EVENT {
            console.hold(Buttons::NONE);
            console.run_to(&[MAIN_LOOP]);
        }
        all_events
    }

    fn count(&mut self, kind: &'static str, events: &[Event]) {
        *self.taken.entry(kind).or_default() += events.iter().filter(|it| it.is_way()).count();
    }

    /// Takes a way with its key, and if it leads into a building, the way back out.
    fn take(&mut self, from: ScreenId, exit: Exit) {
        self.console.hold(Buttons::NONE);
        self.console.warp(from.area, from.number, (exit.block << 4, exit.block & 0xF0));
        self.console.poke(|ram| {
            ram[SELECTED_ITEM] = FIRST_KEY + exit.lock - 1;
            (ram[SPECIAL_ITEMS], ram[SELECTED_WEAPON], ram[WEAPON]) = (0xF0, BEST, BEST);
            (ram[INVULNERABLE], ram[HERO_FLAGS], ram[HERO_HEALTH]) = (20, exit.block & 0x40, 80);
            (ram[SCREEN_EVENT], ram[HELD]) = (NONE, 0);
            screen::clear_sprites(ram);
        });
        let (kind, held) = match exit.way {
            Way::Door { .. } => ("doors", Buttons::UP),
            Way::Passage => ("passages", Buttons::NONE),
            Way::Gate => ("gates", Buttons::NONE),
        };
        let events = self.frame(held);
        self.count(kind, &events);

        let inside = self.console.ram();
        let is_gate = |&place: &u8| {
            matches!(blocks::property_at(&inside, place), property::GATE | property::HIDDEN_GATE)
        };
        if let Some(gate) = (0..=u8::MAX).find(is_gate).filter(|_| inside[AREA] == BUILDINGS) {
            self.console.poke(|ram| (ram[HERO_X], ram[HERO_Y]) = (gate << 4, gate & 0xF0));
            let events = self.frame(Buttons::NONE);
            self.count("ways out", &events);
        }
    }

    /// Takes each chosen way, and gives how many there are.
    fn take_all(&mut self, mut is_chosen: impl FnMut(&Exit) -> bool) -> usize {
        let (data, mut chosen) = (self.console.data.clone(), 0);
        for (area, its) in (0..).zip(&data.areas) {
            for from in (0..its.screens.len() as u8).map(|number| ScreenId { area, number }) {
                for exit in travel::exits(&data, from).filter(&mut is_chosen) {
                    self.take(from, exit);
                    chosen += 1;
                }
            }
        }
        chosen
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn every_door_passage_gate_and_way_out_is_taken_as_in_the_game() {
    let mut referee = Referee::new(&ROM, Console::boot());
    let listed = referee.take_all(|_| true);
    let Referee { taken, wrong, .. } = referee;
    println!("{listed} listed: {taken:?}");
    assert!(wrong.is_empty(), "{:#?}", &wrong[..wrong.len().min(12)]);
    assert_eq!(taken["doors"] + taken["passages"] + taken["gates"], listed);
    assert!(listed > 100 && taken["ways out"] > 50);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn every_special_event_runs_as_in_the_game() {
    let mut referee = Referee::new(&ROM, Console::boot());
    let (data, mut events) = (referee.console.data.clone(), Vec::new());
    let special = all_screens().filter(|&(area, it)| data.screen(area, it).unwrap().event != NONE);
    for (area, number) in special {
        referee.console = Console::boot();
        referee.console.warp(area, number, (0x10, 0x10));
        referee.console.poke(|ram| {
            (ram[OINTMENT], ram[HOUR_GLASS], ram[HERO_HEALTH]) = (9, 9, 80);
            ram.put(MASCON_PATH_OPEN, true);
        });
        events.extend(referee.frame(Buttons::NONE));
        events.extend(referee.frame(Buttons::NONE));
        referee.console.poke(screen::clear_sprites);
        events.extend(referee.frame(Buttons::NONE));
    }
    assert!(referee.wrong.is_empty(), "{:#?}", referee.wrong);
    for event in [Event::GameWon, Event::Music { id: 10 }, Event::Sound { id: 0x17 }] {
        assert!(events.contains(&event), "no {event:?}");
    }
}

#[test]
#[ignore = "needs FAXANADU_HACKS"]
fn ways_of_real_hacks_are_taken_as_in_the_game() {
    // One ROM for each set of edits to the ways.
    let by_edits =
        BTreeMap::from_iter(faxsprite_fixtures::hack_files().into_iter().map(|(name, file)| {
            let rom = Rom::parse(file).unwrap();
            let edits = Edits::of(&rom.tables()).0.into_iter();
            let ways = edits.filter(|it| matches!(it.loads, Some("ways" | "doors" | "passages")));
            (Vec::from_iter(ways.map(|routine| routine.addresses.start)), (name, rom))
        }));
    assert!(by_edits.len() > 1, "no hack has doors of its own");
    let mut wrong = Vec::new();
    for (name, rom) in by_edits.values() {
        let mut referee = Referee::new(rom, Console::boot_file(rom.file()));
        // Every door between screens, which is what hacks change most, and some of the rest.
        let mut turns = (0..8).cycle();
        referee.take_all(|exit| {
            let is_outdoors = exit.to.is_none_or(|to| to.area != BUILDINGS);
            is_outdoors && exit.way != Way::Gate || turns.next() == Some(0)
        });
        println!("{name}: {:?}", referee.taken);
        assert!(referee.taken["doors"] > 30);
        wrong.extend(referee.wrong.iter().take(6).map(|it| format!("{name}: {it}")));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
