//! One sprite with a script, on the starter pack.

use crate::support::*;
use faxsprite_engine::data::Placement;
use faxsprite_engine::ram::Column;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Engine, Event, GameData, Mode, Native, Ram, Slot, frame, screen};
use faxsprite_script::Options;

pub const ME: Slot = Slot::FIRST;
pub const BEETLE: u8 = 6;
pub const BAT: u8 = 7;

/// A beetle with a script, at 128,160 on the floor of the arena. The hero is at 48,144.
pub struct Arena {
    pub data: GameData,
    pub ram: Ram,
    pub events: Vec<Event>,
}

impl Arena {
    #[track_caller]
    pub fn new(script: &str) -> Arena {
        let mut data = faxsprite_starter::data();
        let assembly = with(&format!(".entrypoint beetle\n{script}"), Options::over(&data));
        let program =
            assembly.program.as_ref().unwrap_or_else(|| panic!("{}", assembly.render(false)));
        program.apply_to_game(&mut data);
        let mut ram = screen::new_game();
        screen::load(&mut ram, &data, 0, faxsprite_starter::ARENA).unwrap();
        (ram[HERO_X], ram[HERO_Y]) = (48, 144);
        screen::place(&mut ram, &data, Placement { id: BEETLE, x: 128, y: 160, value: 0 });
        screen::assign_tiles(&mut ram, &data);
        Arena { data, ram, events: Vec::new() }
    }

    pub fn run(&mut self, frames: u32) -> &mut Arena {
        for _ in 0..frames {
            Native.run(Mode::SPRITE_PASS, &self.data, &mut self.ram, &mut self.events).unwrap();
        }
        self
    }

    /// Whole frames, with these buttons held.
    pub fn play(&mut self, frames: u32, held: Buttons) -> &mut Arena {
        for _ in 0..frames {
            screen::next_frame(&mut self.ram, held);
            frame::run(&mut Native, Mode::WHOLE_FRAME, &self.data, &mut self.ram, &mut self.events)
                .unwrap();
        }
        self
    }

    pub fn my(&self, column: Column) -> u8 {
        self.ram[column.of(ME)]
    }

    pub fn sounds(&self) -> Vec<u8> {
        let id = |event: &Event| if let Event::Sound { id } = *event { Some(id) } else { None };
        self.events.iter().filter_map(id).collect()
    }

    pub fn with_health(&mut self, health: u8) -> &mut Arena {
        self.ram[HEALTH.of(ME)] = health;
        self.run(1)
    }

    /// He stands at an x, faces the sprite, and swings once.
    pub fn swing_from(&mut self, x: u8) -> &mut Arena {
        (self.ram[WEAPON], self.ram[HERO_X], self.ram[INVULNERABLE]) = (1, x, 50);
        self.ram.put(HERO_FACES_RIGHT, x < self.my(X));
        self.play(1, Buttons::B).play(24, Buttons::NONE)
    }

    pub fn count(&self, is_meant: fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| is_meant(event)).count()
    }
}

pub const REST: &str = "Behavior_Wait 0\nEnd\n";
