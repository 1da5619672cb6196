//! Both consoles, given the same ROM and buttons.

use faxsprite_console::machine::{Code, HEIGHT, Machine, Memory, Pause, WIDTH};
use faxsprite_engine::{Buttons, Ram};
use faxsprite_rom::Rom;
use std::sync::Arc;
use tetanes_core::common::{NesRegion, ResetKind};
use tetanes_core::control_deck::{Config, ControlDeck, HeadlessMode};
use tetanes_core::input::JoypadBtnState;
use tetanes_core::memory::{RamState, Src};

pub struct Pair {
    ours: Machine,
    pub memory: Memory,
    code: Code,
    judge: ControlDeck,
    name: String,
    frame: u32,
}

impl Pair {
    pub fn new(name: &str, rom: Rom, is_pal: bool) -> Pair {
        let config = Config::default()
            .with_region(if is_pal { NesRegion::Pal } else { NesRegion::Ntsc })
            .with_ram_state(RamState::AllZeros)
            .with_concurrent_dpad(true)
            .with_sram_dir(None)
            .with_headless_mode(HeadlessMode::NO_AUDIO);
        let mut judge = ControlDeck::with_config(config);
        let file = [b"NES\x1A", &[rom.bank_count(), 0, 0x11][..], &[0; 9], rom.banks()].concat();
        judge.load_rom("game", &mut file.as_slice()).unwrap();
        let ours = Machine::new(&rom, is_pal);
        let code = Code::new(Arc::new(rom), |_| Vec::new());
        let memory = Memory { ram: Ram::zeroed(), cartridge: Default::default() };
        Pair { ours, memory, code, judge, name: name.into(), frame: 0 }
    }

    pub fn reset(&mut self) {
        self.ours.reset(self.code.rom());
        self.judge.reset(ResetKind::Soft);
    }

    pub fn poke(&mut self, change: impl FnOnce(&mut Ram)) {
        change(&mut self.memory.ram);
        *self.judge.wram_mut() = self.memory.ram.0;
    }

    /// As [`Machine::call`].
    pub fn call(&mut self, routine: u16, back: u16) {
        self.ours.call(&mut self.memory.ram, routine, back);
        self.poke(|_| {});
        let cpu = &mut self.judge.bus_mut().cpu;
        (cpu.pc, cpu.sp) = (self.ours.processor.pc, self.ours.processor.stack);
    }

    /// Runs a video frame, after which the cycles, the registers and all RAM have to be equal.
    pub fn step(&mut self, held: [Buttons; 2]) {
        self.frame += 1;
        self.ours.hold(held);
        assert_eq!(
            self.ours.run(&self.code, &mut self.memory),
            Pause::FrameEnds,
            "{}",
            self.place()
        );
        for (pad, held) in self.judge.bus_mut().input.joypads.iter_mut().zip(held) {
            pad.buttons = JoypadBtnState::from_bits_truncate(held.0.reverse_bits().into());
        }
        // Unlike a console, the judge would draw the last line's sprites again on the next picture.
        self.judge.bus_mut().ppu.spr_count = 0;
        _ = self.judge.clock_frame().unwrap();

        let (ours, theirs) = (&self.ours.processor, &self.judge.bus().cpu);
        assert_eq!(
            (self.ours.cycles() as u32, ours.pc, [ours.a, ours.x, ours.y, ours.stack]),
            (theirs.cycle, theirs.pc, [theirs.acc, theirs.x, theirs.y, theirs.sp]),
            "{}",
            self.place()
        );
        assert_eq!(ours.status(), theirs.status.bits() | 0x30, "{}", self.place());
        self.assert_equal("RAM", &self.memory.ram.0, self.judge.wram());
        let cartridge = &self.judge.bus().memory.region_ref(Src::PrgRam)[..0x2000];
        self.assert_equal("cartridge RAM", self.memory.cartridge.bytes(), cartridge);
    }

    /// Unlike a console, the judge leaves most sprites out of the last column. So there it is asked
    /// only about the background.
    pub fn compare_pictures(&self) {
        let [mut pixels, mut bare] = [[0; WIDTH * HEIGHT]; 2];
        self.ours.paint(&mut pixels, true);
        self.ours.paint(&mut bare, false);
        let theirs = self.judge.frame_buffer_raw().map(|pixel| pixel as u8 & 0x3F);
        for at in (WIDTH - 1..pixels.len()).step_by(WIDTH) {
            pixels[at] = if pixels[at] == bare[at] { bare[at] } else { theirs[at] };
        }
        self.assert_equal("the picture", &pixels, &theirs);
    }

    fn assert_equal(&self, what: &str, ours: &[u8], theirs: &[u8]) {
        if ours != theirs {
            let wrong = Vec::from_iter((0..ours.len()).filter(|&at| ours[at] != theirs[at]));
            let tell =
                |&at: &usize| format!("${at:04X}: ${:02X}, not ${:02X}", ours[at], theirs[at]);
            let first = Vec::from_iter(wrong.iter().take(8).map(tell));
            panic!("{}: {what} differs in {} bytes: {first:?}", self.place(), wrong.len());
        }
    }

    pub fn place(&self) -> String {
        format!("{}, frame {}, at ${:04X}", self.name, self.frame, self.ours.processor.pc)
    }
}
