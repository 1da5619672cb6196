//! Turns what the game writes to the sound unit into samples, with that of `tetanes-core`.

use faxsprite_play::{Session, SoundWrite};
use tetanes_core::apu::{Apu, Channel};
use tetanes_core::common::NesRegion;

const STATUS: u8 = 0x15;

#[derive(Default)]
pub struct Synthesiser {
    /// How many samples a second it is to make, if any.
    pub rate: Option<u32>,
    /// Those that are yet to be heard: one channel, within -1 and 1.
    pub samples: Vec<f32>,
    apu: Apu,
    /// The rate, the region and the video frame that it is ready for.
    ready_for: Option<(u32, bool, u32)>,
}

impl Synthesiser {
    /// Adds the sound of a console's last frame.
    pub(super) fn play(&mut self, session: &Session) {
        let Some((console, rate)) = session.console().zip(self.rate) else { return };
        let (machine, is_pal) = (console.machine(), console.power().is_pal);
        let now = (rate, is_pal, console.frame());
        if self.ready_for.replace((rate, is_pal, console.frame() + 1)) != Some(now) {
            self.apu = Apu::new(if is_pal { NesRegion::Pal } else { NesRegion::Ntsc });
            self.apu.set_sample_rate(rate as f32);
            // The channels have to be on before they take a length.
            for register in [STATUS].into_iter().chain(0..STATUS).chain([0x17]) {
                self.write(register, machine.sound_registers()[usize::from(register)]);
            }
        }
        let mut writes = machine.sound_writes();
        for now in 1..=machine.processor.cycles {
            self.apu.clock_lazy();
            while let &[SoundWrite { cycle, register, value }, ref later @ ..] = writes
                && cycle <= now
            {
                self.write(register, value);
                writes = later;
            }
            if self.apu.dma_pending() {
                self.apu.clear_dma_pending();
                self.apu.dmc.load_buffer(session.peek(self.apu.dmc.dma_addr()).unwrap_or(0));
            }
        }
        self.apu.clock_sync();
        self.samples.append(&mut self.apu.audio_samples);
    }

    fn write(&mut self, register: u8, value: u8) {
        use Channel::*;
        let channel = [Pulse1, Pulse2, Triangle, Noise, Dmc, Mapper][usize::from(register / 4)];
        match register {
            0x00 | 0x04 | 0x0C => self.apu.write_ctrl(channel, value),
            0x01 | 0x05 => self.apu.write_sweep(channel, value),
            0x02 | 0x06 | 0x0A | 0x0E | 0x10 => self.apu.write_timer_lo(channel, value),
            0x03 | 0x07 | 0x0B => self.apu.write_timer_hi(channel, value),
            0x08 => self.apu.write_linear_counter(value),
            0x0F | 0x13 => self.apu.write_length(channel, value),
            0x11 => self.apu.write_dmc_output(value),
            0x12 => self.apu.write_dmc_addr(value),
            STATUS => self.apu.write_status(value),
            0x17 => self.apu.write_frame_counter(value),
            _ => {}
        }
    }
}
