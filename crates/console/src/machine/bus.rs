//! What the processor reaches at each address, and the transfers that halt it.

use super::apu::SoundWrite;
use super::code::{Code, Entries, Mark};
use super::dispatch::{self, Entry};
use super::{Cycle, Devices};
use faxsprite_cpu::CartridgeRam;
use faxsprite_cpu::processor::{Access, Bus, Op};
use faxsprite_engine::Ram;
use faxsprite_engine::ram::Byte;
use faxsprite_rom::{BANK_SIZE, Bank};

const RAM_END: u16 = 0x2000;
const SOUND: u16 = 0x4000;
const SPRITE_COPY: u16 = 0x4014;
const SOUND_STATUS: u16 = 0x4015;
const FIRST_PAD: u16 = 0x4016;
const SECOND_PAD: u16 = 0x4017;
const SPRITE_DATA: u16 = 0x2004;
const ROM: u16 = 0x8000;

/// For memory that is not ROM, and a bank that has not been decoded.
static UNKNOWN: Entries = [Entry::marked(Mark::Careful); BANK_SIZE];

/// A controller.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pad {
    pub held: u8,
    bits_read: u8,
}

/// The devices, with the banks that are in view.
pub struct Wiring<'a> {
    pub devices: &'a mut Devices,
    code: &'a Code,
    cartridge: &'a mut CartridgeRam,
    all_banks: &'a [Bank],
    banks: [&'a Bank; 2],
    entries: [&'a Entries; 4],
    /// The processor's count of cycles at which it has to stop.
    pub deadline: u32,
    /// Of an instruction that runs alone: its opcode, and the cycles before it.
    pub opcode: u8,
    pub start: u32,
    /// The cycles for which a sample has halted that instruction.
    pub halted: u32,
}

/// The processor's view.
pub struct Pins<'a, 'b> {
    pub ram: &'a mut Ram,
    pub wiring: &'a mut Wiring<'b>,
}

impl<'a> Wiring<'a> {
    pub fn new(
        devices: &'a mut Devices,
        code: &'a Code,
        cartridge: &'a mut CartridgeRam,
    ) -> Wiring<'a> {
        // An edit may have expanded the ROM since the last run.
        devices.mapper.fit(code.rom().bank_count(), code.rom().fixed_bank_number());
        let all_banks = code.rom().banks().as_chunks().0;
        let (banks, entries) = ([&all_banks[0]; 2], [&UNKNOWN; 4]);
        let mut wiring = Wiring {
            devices,
            code,
            cartridge,
            all_banks,
            banks,
            entries,
            deadline: 0,
            opcode: 0,
            start: 0,
            halted: 0,
        };
        wiring.switch_banks();
        wiring
    }

    #[inline(always)]
    pub fn entries_at(&self, address: u16) -> &'a Entries {
        self.entries[usize::from(address) / BANK_SIZE]
    }

    /// The entry at an address, for which its bank may have to be decoded.
    #[inline]
    pub fn entry(&mut self, address: u16) -> Entry {
        let window = usize::from(address) / BANK_SIZE;
        if address >= ROM && std::ptr::eq(self.entries[window], &UNKNOWN) {
            self.entries[window] = self.code.decode(self.devices.mapper.banks()[window % 2]);
        }
        self.entries[window][usize::from(address) % BANK_SIZE]
    }

    /// A byte of the cartridge. Where nothing answers, it is 0.
    #[inline(always)]
    pub fn peek(&self, address: u16) -> u8 {
        if address >= ROM {
            self.banks[usize::from(address >> 14 & 1)][usize::from(address) % BANK_SIZE]
        } else if CartridgeRam::ADDRESSES.contains(&address) && self.devices.mapper.shows_ram() {
            self.cartridge.at(address)
        } else {
            0
        }
    }

    #[inline]
    fn switch_banks(&mut self) {
        let numbers = self.devices.mapper.banks();
        for window in [0, 1] {
            self.banks[window] = &self.all_banks[usize::from(numbers[window])];
            self.entries[window + 2] = self.code.entries(numbers[window]).unwrap_or(&UNKNOWN);
        }
    }

    /// The console's cycle for one of the running instruction's, after any halt before it.
    #[inline]
    fn time(&mut self, cycle: u32, read: Option<u16>) -> Cycle {
        if self.devices.apu.fetch_at() < self.devices.epoch + Cycle::from(cycle + self.halted) {
            self.halt_for_sample(cycle, read);
        }
        self.devices.epoch + Cycle::from(cycle + self.halted)
    }

    /// Has a sample's byte fetched if it is due by a cycle of the running instruction. `read` is what
    /// that cycle reads.
    #[cold]
    pub fn halt_for_sample(&mut self, cycle: u32, read: Option<u16>) {
        let instruction = dispatch::instruction(self.opcode);
        let last = instruction.cycles();
        // The processor cannot be halted while it writes.
        let writing = match (instruction.op, instruction.access()) {
            (Op::Brk, _) => 3..6,
            (Op::Jsr, _) => 4..6,
            (Op::Pha | Op::Php, _) | (_, Access::Write) => last..last + 1,
            (_, Access::Modify) => last - 1..last + 1,
            _ => 0..0,
        };
        let before = self.devices.epoch + Cycle::from(self.start + self.halted);
        let due = self.devices.apu.fetch_at().saturating_sub(before).min(u8::MAX.into()) as u32;
        let count = cycle.saturating_sub(self.start);
        if let Some(halt) = (due + 1..=count).find(|cycle| !writing.contains(cycle)) {
            let read = read.filter(|_| halt == count).unwrap_or(0);
            self.halted += self.transfer(before + Cycle::from(halt - 1), read, None);
        }
    }

    /// Copies a page to the sprite list after cycle `now`, and gives the cycles that that takes.
    pub fn copy_sprites(&mut self, page: &[u8; 256], now: Cycle) -> u32 {
        let cycles = 513 + (now + 1) as u32 % 2;
        let last = now + Cycle::from(cycles);
        let is_simple =
            self.devices.apu.fetch_at() > last && self.devices.ppu.take_sprites(page, now, last);
        if is_simple { cycles } else { self.transfer(now, 0, Some(page)) }
    }

    /// Halts the processor after cycle `from`, at its read of an address, for as long as the sound
    /// unit or the copy of `page` needs the bus. Bytes are read on odd cycles, and written on even.
    fn transfer(&mut self, from: Cycle, address: u16, page: Option<&[u8; 256]>) -> u32 {
        let (mut now, mut left) = (from + 1, page.map_or(&[][..], |page| page));
        let mut has_byte = false;
        // The halted processor reads again and again. A controller sees that as one read.
        self.read_register(address, now);
        while self.devices.apu.fetch_at() <= now || !left.is_empty() {
            let has_waited = self.devices.apu.fetch_at().max(from).saturating_add(2) <= now;
            now += 1;
            match left {
                _ if now % 2 == 1 && has_waited => self.devices.apu.fetched(now),
                [_, ..] if now % 2 == 1 => has_byte = true,
                [byte, rest @ ..] if has_byte => {
                    self.devices.ppu.write(SPRITE_DATA, *byte, now);
                    (left, has_byte) = (rest, false);
                }
                _ if matches!(address, FIRST_PAD | SECOND_PAD) => {}
                _ => _ = self.read_register(address, now),
            }
        }
        (now - from) as u32
    }

    #[cold]
    #[inline(never)]
    fn read_device(&mut self, address: u16, cycle: u32) -> u8 {
        let now = self.time(cycle, Some(address));
        self.read_register(address, now)
    }

    #[inline]
    fn read_register(&mut self, address: u16, now: Cycle) -> u8 {
        let devices = &mut *self.devices;
        match address {
            RAM_END..SOUND => devices.ppu.read(address, now),
            SOUND_STATUS => devices.apu.read_status(now),
            FIRST_PAD | SECOND_PAD => {
                let pad = &mut devices.pads[usize::from(address - FIRST_PAD)];
                let bit = if pad.bits_read < 8 { pad.held >> (7 - pad.bits_read) & 1 } else { 1 };
                pad.bits_read += u8::from(!devices.is_strobing && pad.bits_read < 8);
                devices.has_read_pads = true;
                0x40 | bit
            }
            // Nothing drives the bus, which still holds the address's high byte.
            SOUND..0x4100 => 0x40,
            _ => self.peek(address),
        }
    }

    #[cold]
    #[inline(never)]
    fn write_device(&mut self, address: u16, value: u8, by: u16, cycle: u32) {
        let now = self.time(cycle, None);
        let devices = &mut *self.devices;
        match address {
            ROM.. => self.write_mapper(address, value, by, now),
            RAM_END..SOUND => {
                devices.ppu.write(address, value, now);
                if devices.ppu.nmi_at <= now {
                    self.deadline = 0;
                }
            }
            SPRITE_COPY => (devices.sprite_page, self.deadline) = (Some(value), 0),
            FIRST_PAD
                if std::mem::replace(&mut devices.is_strobing, value & 1 != 0)
                    && value & 1 == 0 =>
            {
                devices.pads.iter_mut().for_each(|pad| pad.bits_read = 0);
            }
            SOUND..=SECOND_PAD => {
                let register = address as u8;
                devices.apu.write(register.into(), value, now);
                devices.sound_writes.push(SoundWrite { cycle, register, value });
                // These move the next interrupt or fetch.
                if register >= 0x10 {
                    self.deadline = 0;
                }
            }
            0x6000.. if devices.mapper.shows_ram() => self.cartridge.set_at(address, value),
            _ => {}
        }
    }

    #[inline]
    fn write_mapper(&mut self, address: u16, value: u8, by: u16, now: Cycle) {
        let devices = &mut *self.devices;
        // Of two writes in a row, it takes only the first.
        let is_heard = std::mem::replace(&mut devices.mapper_written_at, now) + 1 != now;
        if is_heard && devices.mapper.write(address, value) {
            if address < 0xE000 {
                devices.ppu.follow(&devices.mapper, now);
            }
            let running = self.entries_at(by);
            self.switch_banks();
            // A run of instructions must not go on in a bank that has gone.
            if !std::ptr::eq(running, self.entries_at(by)) {
                self.deadline = 0;
            }
        }
    }
}

impl Bus for Pins<'_, '_> {
    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u32 {
        let mut byte =
            |offset: u16| u32::from(self.read(address.wrapping_add(offset))) << (8 * offset);
        byte(0) | byte(1) | byte(2)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        if address < RAM_END { self.ram[Byte(address)] } else { self.wiring.peek(address) }
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8, _by: u16) {
        self.ram[Byte(address)] = value;
    }

    #[inline(always)]
    fn read_at(&mut self, address: u16, cycle: u32) -> u8 {
        if (RAM_END..ROM).contains(&address) {
            return self.wiring.read_device(address, cycle);
        }
        self.read(address)
    }

    #[inline(always)]
    fn write_at(&mut self, address: u16, value: u8, by: u16, cycle: u32) {
        if address < RAM_END {
            self.ram[Byte(address)] = value;
        } else {
            self.wiring.write_device(address, value, by, cycle);
        }
    }

    #[inline(always)]
    fn dummy_read(&mut self, address: u16, cycle: u32) {
        if (RAM_END..=SECOND_PAD).contains(&address) {
            self.wiring.read_device(address, cycle);
        }
    }

    #[inline(always)]
    fn dummy_write(&mut self, address: u16, value: u8, by: u16, cycle: u32) {
        if address >= RAM_END {
            self.wiring.write_device(address, value, by, cycle);
        }
    }
}
