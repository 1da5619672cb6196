//! Switching on, as each emulator does it.

use crate::machine::{Machine, Memory, Pause};
use crate::{Activity, Console, Program};
use faxsprite_engine::Ram;
use faxsprite_rom::Rom;

/// The bit of a header's flags by which the cartridge keeps its RAM.
const BATTERY: u8 = 0x02;
const PAL_FRAME_CYCLES: u32 = 33_248;

/// How a console starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Power {
    pub emulator: Emulator,
    /// Fifty frames a second, as in Europe.
    pub is_pal: bool,
    /// The ROM's header decides the speed, and not `is_pal`.
    pub follows_header: bool,
    /// What RAM is filled with, over and over, if not with the emulator's usual bytes.
    pub pattern: Option<[u8; 8]>,
}

/// Emulators differ in what RAM holds at first, and in where their frame 1 is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Emulator {
    #[default]
    Fceux,
    BizHawk,
    Mesen,
}

/// A button on the console itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Switch {
    Reset,
    Power,
}

impl Emulator {
    /// The frame after a switch has acted, from 1, in which the game sees its first vertical blank.
    pub fn first_blank(self, switch: Switch) -> u8 {
        match (self, switch) {
            (Emulator::Fceux, _) => 3,
            (Emulator::BizHawk, _) | (Emulator::Mesen, Switch::Reset) => 2,
            (Emulator::Mesen, Switch::Power) => 1,
        }
    }

    /// Whether a switch acts after the frame on whose line of a movie it stands, and not before it.
    pub fn switches_late(self) -> bool {
        self != Emulator::Fceux
    }
}

impl Power {
    /// With the speed that the ROM's header asks for.
    pub fn of(rom: &Rom) -> Power {
        let is_pal = match rom.file()[..rom.header_size()] {
            [_, _, _, _, _, _, _, kind, _, _, _, _, timing, ..] if kind & 0x0C == 0x08 => {
                timing & 3 == 1
            }
            // Old tools wrote their names over the end of the header.
            [_, _, _, _, _, _, _, _, _, timing, _, _, 0, 0, 0, 0, ..] => timing == 1,
            _ => false,
        };
        Power { is_pal, ..Power::default() }
    }

    /// With its speed settled for this ROM.
    #[must_use]
    pub fn on(self, rom: &Rom) -> Power {
        let is_pal = if self.follows_header { Power::of(rom).is_pal } else { self.is_pal };
        Power { is_pal, follows_header: false, ..self }
    }

    fn first_ram(self) -> Ram {
        let pattern = self.pattern.unwrap_or(match self.emulator {
            Emulator::Fceux | Emulator::BizHawk => [0, 0, 0, 0, 0xFF, 0xFF, 0xFF, 0xFF],
            Emulator::Mesen => [0; 8],
        });
        Ram(std::array::from_fn(|at| pattern[at % pattern.len()]))
    }
}

impl Console {
    /// A console that has just been switched on.
    pub fn new(program: &Program, power: Power) -> (Console, Memory) {
        let power = power.on(program.rom());
        let mut memory = Memory { ram: power.first_ram(), cartridge: Default::default() };
        let machine = Machine::new(program.rom(), power.is_pal);
        (Console::start(machine, program, &mut memory, (power, Switch::Power), 0), memory)
    }

    /// Takes effect before the next frame.
    pub fn press(&mut self, program: &Program, memory: &mut Memory, switch: Switch) {
        let (rom, mut machine) = (program.rom(), self.machine.clone());
        if switch == Switch::Reset {
            machine.reset(rom);
        } else {
            machine = Machine::new(rom, self.power.is_pal);
            memory.ram = self.power.first_ram();
            if rom.file()[..rom.header_size()].get(6).is_none_or(|flags| flags & BATTERY == 0) {
                memory.cartridge = Default::default();
            }
        }
        *self = Console::start(machine, program, memory, (self.power, switch), self.frame);
    }

    fn start(
        mut machine: Machine,
        program: &Program,
        memory: &mut Memory,
        (power, switch): (Power, Switch),
        frame: u32,
    ) -> Console {
        /// On our machine, the game starts on the same frame as in FCEUX.
        const FIRST_BLANK: u8 = 3;

        if power.is_pal {
            // At this speed it would start a frame sooner, so the processor sits one out.
            machine.processor.cycles += PAL_FRAME_CYCLES;
        }
        for _ in power.emulator.first_blank(switch)..FIRST_BLANK {
            // A processor that jams here is still jammed in the frame that counts.
            while machine.run(&program.code, memory) == Pause::Watched {}
        }
        let (activity, stopwatch) = (Activity::Opening, Default::default());
        Console { machine, power, frame, activity, is_between_frames: false, opcodes: 0, stopwatch }
    }
}
