//! The console's hardware, which knows nothing of the game.
//!
//! Only the processor runs all the time. The other units say when they next need to be heard, and
//! catch up when they are touched. A loop that only waits is passed over up to that moment.

mod apu;
mod bus;
mod code;
mod dispatch;
mod ppu;
mod run;
mod runs;

pub use apu::SoundWrite;
pub use code::Code;
pub use ppu::{HEIGHT, WIDTH};

use apu::Apu;
use bus::{Pad, Wiring};
use code::Mark;
use faxsprite_cpu::processor::{Processor, flag};
use faxsprite_cpu::{CartridgeRam, Mapper};
use faxsprite_engine::data::art::Tile;
use faxsprite_engine::{Buttons, Ram};
use faxsprite_rom::{BANK_SIZE, Rom};
use ppu::Ppu;
use run::{INTERRUPT_CYCLES, Run};

/// A cycle of the processor, counted from 1 since the last reset.
pub type Cycle = u64;
const NEVER: Cycle = Cycle::MAX;

const RESET_VECTOR: u16 = 0xFFFC;

/// The processor's RAM, which is all the state that the other engines have.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Memory {
    pub ram: Ram,
    pub cartridge: CartridgeRam,
}

/// A console with a cartridge in it, but for the ROM and the [`Memory`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Machine {
    /// Its cycles count from the start of the video frame.
    pub processor: Processor,
    /// It has gone round a loop that only an interrupt can end, since this was last cleared.
    pub has_waited: bool,
    devices: Devices,
    /// The watched instruction that it has paused before.
    paused_at: Option<u16>,
    is_between_frames: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Devices {
    /// The cycles before this video frame.
    epoch: Cycle,
    mapper: Mapper,
    mapper_written_at: Cycle,
    /// When the running handler of an interrupt began, and the cycles of all before it.
    handler_since: Option<Cycle>,
    handler_cycles: Cycle,
    pads: [Pad; 2],
    is_strobing: bool,
    has_read_pads: bool,
    /// The page that is to be copied to the sprite list.
    sprite_page: Option<u8>,
    apu: Apu,
    sound_writes: Vec<SoundWrite>,
    ppu: Ppu,
}

/// Why [`Machine::run`] has returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// The picture is finished. The interrupt comes a line later.
    FrameEnds,
    /// The next instruction is one that the [`Code`] watches.
    Watched,
    /// The next instruction locks the processor, or does what differs from one chip to the next.
    Jammed,
}

impl Machine {
    /// A console that has just been switched on, with zeros in the picture unit's memory.
    pub fn new(rom: &Rom, is_pal: bool) -> Machine {
        let mapper = Mapper::new(rom.bank_count(), rom.fixed_bank_number());
        let devices = Devices {
            epoch: 0,
            mapper,
            mapper_written_at: 0,
            handler_since: None,
            handler_cycles: 0,
            pads: Default::default(),
            is_strobing: false,
            has_read_pads: false,
            sprite_page: None,
            apu: Apu::new(is_pal),
            sound_writes: Vec::new(),
            ppu: Ppu::new(is_pal, &mapper),
        };
        let mut processor = Processor::at(0);
        processor.stack = 0;
        let mut machine = Machine {
            processor,
            has_waited: false,
            devices,
            paused_at: None,
            is_between_frames: false,
        };
        machine.start(rom);
        machine
    }

    /// Presses the console's reset button.
    pub fn reset(&mut self, rom: &Rom) {
        let devices = &mut self.devices;
        devices.ppu.catch_up(devices.epoch + Cycle::from(self.processor.cycles));
        devices.ppu.reset();
        devices.apu.reset();
        devices.mapper.reset();
        (devices.epoch, devices.mapper_written_at, devices.sprite_page) = (0, 0, None);
        (devices.pads, devices.is_strobing, devices.has_read_pads) = Default::default();
        (devices.handler_since, devices.handler_cycles) = (None, 0);
        devices.sound_writes.clear();
        self.start(rom);
    }

    /// A reset is an interrupt that writes nothing.
    fn start(&mut self, rom: &Rom) {
        let bank = rom.bank(self.bank_at(RESET_VECTOR));
        let vector = [0, 1].map(|offset| bank[usize::from(RESET_VECTOR) % BANK_SIZE + offset]);
        let processor = &mut self.processor;
        processor.set_status(processor.status() | flag::NO_INTERRUPTS);
        (processor.pc, processor.cycles) = (u16::from_le_bytes(vector), INTERRUPT_CYCLES);
        processor.stack = processor.stack.wrapping_sub(3);
        (self.paused_at, self.is_between_frames) = (None, false);
    }

    pub fn hold(&mut self, held: [Buttons; 2]) {
        self.devices.pads.iter_mut().zip(held).for_each(|(pad, held)| pad.held = held.0);
    }

    /// The buttons that the first controller holds.
    pub fn held(&self) -> Buttons {
        Buttons(self.devices.pads[0].held)
    }

    /// Runs on, to the end of the video frame at most.
    pub fn run(&mut self, code: &Code, memory: &mut Memory) -> Pause {
        let Machine { processor, has_waited, devices, paused_at, is_between_frames } = self;
        if std::mem::take(is_between_frames) {
            devices.epoch += Cycle::from(std::mem::take(&mut processor.cycles));
            devices.has_read_pads = false;
            devices.sound_writes.clear();
        }
        let wiring = Wiring::new(devices, code, &mut memory.cartridge);
        let mut run = Run { processor, has_waited, ram: &mut memory.ram, wiring };
        let mut has_paused = paused_at.take() == Some(run.processor.pc);
        while run.wiring.devices.ppu.finished_at > run.now() {
            let mark = run.wiring.entry(run.processor.pc).mark();
            if mark == Some(Mark::Watched) && !std::mem::take(&mut has_paused) {
                *paused_at = Some(run.processor.pc);
                return Pause::Watched;
            } else if !run.go_on(mark) {
                return Pause::Jammed;
            }
            has_paused = false;
        }
        (devices.ppu.finished_at, *is_between_frames) = (NEVER, true);
        Pause::FrameEnds
    }

    /// Between two video frames, makes the next interrupt come some cycles later, or sooner.
    pub fn shift_blank(&mut self, cycles: i8) {
        if self.is_between_frames {
            self.devices.ppu.slip(cycles);
        }
    }

    /// The cycles since it was last switched on or reset.
    pub fn cycles(&self) -> Cycle {
        self.devices.epoch + Cycle::from(self.processor.cycles)
    }

    /// Those of them that went to the handlers of interrupts that have returned.
    pub fn handler_cycles(&self) -> Cycle {
        self.devices.handler_cycles
    }

    /// Whether a controller has been read in this video frame.
    pub fn has_read_pads(&self) -> bool {
        self.devices.has_read_pads
    }

    /// The bank that is in view at an address from `$8000` on.
    pub fn bank_at(&self, address: u16) -> u8 {
        self.devices.mapper.banks()[usize::from(address) / BANK_SIZE % 2]
    }

    /// A byte of the cartridge.
    pub fn peek(&self, rom: &Rom, memory: &Memory, address: u16) -> u8 {
        match address {
            0x8000.. => rom.bank(self.bank_at(address))[usize::from(address) % BANK_SIZE],
            _ => memory.cartridge.at(address),
        }
    }

    /// Goes on with a routine, as if it had been called from just before `back`.
    pub fn call(&mut self, ram: &mut Ram, routine: u16, back: u16) {
        ram.0[0x1FE..0x200].copy_from_slice(&back.wrapping_sub(1).to_le_bytes());
        (self.processor.pc, self.processor.stack, self.paused_at) = (routine, 0xFD, None);
    }

    /// The 512 tiles of both pattern tables.
    pub fn tiles(&self) -> &[Tile] {
        self.devices.ppu.tiles()
    }

    pub fn tiles_mut(&mut self) -> &mut [Tile] {
        self.devices.ppu.tiles_mut()
    }

    /// Draws the last video frame, row by row, as numbers of the console's 64 colours.
    pub fn paint(&self, pixels: &mut [u8; WIDTH * HEIGHT], with_sprites: bool) {
        self.devices.ppu.paint(pixels, with_sprites);
    }

    /// What was last written to each of the sound unit's registers.
    pub fn sound_registers(&self) -> &[u8] {
        &self.devices.apu.registers
    }

    /// The writes to those in this video frame.
    pub fn sound_writes(&self) -> &[SoundWrite] {
        &self.devices.sound_writes
    }

    /// The bytes that a clone takes besides its own.
    pub fn heap_size(&self) -> usize {
        size_of_val(self.sound_writes()) + self.devices.ppu.heap_size()
    }
}
