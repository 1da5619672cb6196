//! Random programs of our own, which use the hardware in every way that the console follows.

use crate::pair::Pair;
use fastrand::Rng;
use faxsprite_engine::Buttons;
use faxsprite_rom::{BANK_SIZE, Rom};

const START: u16 = 0xC000;
/// Bytes of the zero page: the interrupts so far, the place in the log, and a pointer.
const TICKS: u8 = 0x00;
const LOGGED: u8 = 0x01;
const POINTER: u8 = 0x02;
/// A page that holds what was read last, and the page that the sprite list is copied from.
const LOG: u16 = 0x0300;
const SPRITE_PAGE: u8 = 0x07;

// Opcodes.
const LDA: u8 = 0xAD;
const LDA_X: u8 = 0xBD;
const STA: u8 = 0x8D;
const STA_X: u8 = 0x9D;
const BIT: u8 = 0x2C;
const INC: u8 = 0xEE;
const JSR: u8 = 0x20;
const JMP: u8 = 0x4C;
const BNE: u8 = 0xD0;

/// What a program does besides counting and waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Subject {
    /// Writes in the blank, scrolls in the middle of the picture, and waits for sprite 0.
    Picture,
    /// Reads and writes the picture unit at any moment.
    Registers,
    Sound,
    Cartridge,
}

struct Writer {
    code: Vec<u8>,
    random: Rng,
}

impl Writer {
    fn here(&self) -> u16 {
        START + self.code.len() as u16
    }

    fn put(&mut self, bytes: &[u8]) {
        self.code.extend(bytes);
    }

    fn at(&mut self, opcode: u8, address: u16) {
        self.put(&[opcode, address as u8, (address >> 8) as u8]);
    }

    fn set(&mut self, address: u16, value: u8) {
        self.put(&[0xA9, value]);
        self.at(STA, address);
    }

    fn set_random(&mut self, address: u16, mask: u8, bits: u8) {
        let value = self.random.u8(..) & mask | bits;
        self.set(address, value);
    }

    /// The loop of `body`, which a branch closes.
    fn repeat(&mut self, branch: u8, body: impl FnOnce(&mut Writer)) {
        let top = self.here();
        body(self);
        self.put(&[branch, top.wrapping_sub(self.here() + 2) as u8]);
    }

    /// Mixes the accumulator into the log, so that no read goes unnoticed.
    fn log(&mut self) {
        self.put(&[0xE6, LOGGED, 0xA6, LOGGED]);
        self.at(0x7D, LOG);
        self.at(STA_X, LOG);
    }

    fn log_read(&mut self, address: u16) {
        self.at(LDA, address);
        self.log();
    }

    fn delay(&mut self) {
        let (load, count) = self.pick(&[(0xA2, 0xCA), (0xA0, 0x88), (0xA2, 0xE8), (0xA0, 0xC8)]);
        let laps = self.random.u8(..);
        self.put(&[load, laps]);
        self.repeat(BNE, |it| it.put(&[count]));
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn set_mapper(&mut self, register: u16, value: u8) {
        self.put(&[0xA9, value]);
        for _ in 0..5 {
            self.at(STA, register);
            self.put(&[0x4A]);
        }
    }

    fn set_address(&mut self, address: u16) {
        self.at(BIT, 0x2002);
        address.to_be_bytes().into_iter().for_each(|byte| self.set(0x2006, byte));
    }

    /// Fills the picture unit's memory and the sprite page from bank 0.
    fn set_up(&mut self) {
        self.put(&[0x78, 0xA2, 0xFF, 0x9A]);
        self.set_mapper(0x8000, 0x0E);
        self.set_mapper(0xA000, 0);
        self.set_mapper(0xE000, 0);
        self.set_address(0);
        self.set(POINTER.into(), 0);
        self.set(u16::from(POINTER) + 1, 0x80);
        self.put(&[0xA2, 0x28, 0xA0, 0x00]);
        self.repeat(BNE, |it| {
            it.repeat(BNE, |it| it.put(&[0xB1, POINTER, STA, 0x07, 0x20, 0xC8]));
            it.put(&[0xE6, POINTER + 1, 0xCA]);
        });
        self.set_address(0x3F00);
        self.repeat(BNE, |it| it.put(&[LDA_X, 0, 0xB0, STA, 0x07, 0x20, 0xE8]));
        self.repeat(BNE, |it| it.put(&[LDA_X, 0, 0xB1, STA_X, 0, SPRITE_PAGE, 0xE8]));
        self.repeat(0x10, |it| it.at(BIT, 0x2002));
        self.repeat(0x10, |it| it.at(BIT, 0x2002));
        self.set(0x2000, 0x80);
    }

    fn copy_sprites(&mut self) {
        self.set(0x2003, 0);
        self.set(0x4014, SPRITE_PAGE);
    }

    fn in_blank(&mut self) {
        self.copy_sprites();
        for _ in 0..3 {
            let address = self.random.u16(..0x4000);
            let address = self.pick(&[address, address | 0x3F00]);
            self.set_address(address);
            self.put(&[0xA5, TICKS]);
            self.at(STA, 0x2007);
            self.log_read(0x2007);
        }
        self.set_random(0x2000, 0x3F, 0x80);
        let shown = self.pick(&[0x18, 0x18, 0x1E, 0x08, 0x10]);
        self.set_random(0x2001, 0xE7, shown);
        self.put(&[0xA5, TICKS]);
        self.at(STA, 0x2005);
        self.set_random(0x2005, 0xFF, 0);
        self.at(INC, u16::from_be_bytes([SPRITE_PAGE, 3]));
    }

    fn something(&mut self, subject: Subject) {
        let value = self.random.u8(..);
        match (subject, self.random.u8(..12)) {
            (_, 0 | 1) => self.delay(),
            (_, 2) => {
                self.put(&[0xA5, TICKS]);
                self.repeat(0xF0, |it| it.put(&[0xC5, TICKS]));
            }
            (_, 3) => {
                [1, 0].into_iter().for_each(|strobe| self.set(0x4016, strobe));
                let pad = self.pick(&[0x4016, 0x4017]);
                (0..9).for_each(|_| self.log_read(pad));
            }
            (Subject::Picture, 4..7) => {
                // Until sprite 0 is met, or the next interrupt.
                self.put(&[0xA4, TICKS]);
                self.repeat(0x50, |it| it.put(&[0xC4, TICKS, BNE, 5, BIT, 0x02, 0x20]));
                self.log_read(0x2002);
            }
            (Subject::Picture, 7 | 8) => (0..2).for_each(|_| self.set_random(0x2005, 0xFF, 0)),
            (Subject::Picture, 9) => self.set_random(0x2001, 0xE7, 0x18),
            (Subject::Picture, _) => self.log_read(0x2002),
            (Subject::Registers, 4) => {
                [value & 0x1F, 0x80].into_iter().for_each(|it| self.set(0x2000, it))
            }
            (Subject::Registers, 5) => self.set(0x2001, value & 0xEF),
            (Subject::Registers, 6) => self.set_address(u16::from(value) * 0x41 % 0x4000),
            (Subject::Registers, 7) => self.set(0x2007, value),
            (Subject::Registers, 8) => {
                self.put(&[0xA2, 0x08]);
                self.at(LDA_X, 0x20FF);
                self.log();
            }
            (Subject::Registers, 9) => self.at(INC, 0x2007),
            (Subject::Registers, _) => {
                // With the blank's flag alone, since no sprite is modelled in a line that is cut.
                self.repeat(BNE, |it| {
                    it.at(LDA, 0x2002);
                    it.put(&[0x29, 0x80, 0x65, LOGGED, 0x85, LOGGED, 0x88]);
                });
            }
            (Subject::Sound, 4) => self.set(0x4015, value | 0x10),
            (Subject::Sound, 5) => self.set(0x4017, value),
            (Subject::Sound, 6) => {
                self.set(0x4013, value & 1);
                self.set_random(0x4010, 0xC7, 0x08);
            }
            (Subject::Sound, 7) => {
                let channel = 0x4000 + self.pick(&[0, 4, 8, 12]);
                self.set_random(channel, 0xFF, 0);
                self.set(channel + 3, value & 0x38);
            }
            (Subject::Sound, 8) => self.put(&[0x58, 0xEA, 0x08, 0x78, 0x28, 0x00, 0xEA]),
            (Subject::Sound, 9) => self.set(0x4015, value),
            (Subject::Sound, _) => self.log_read(0x4015),
            (Subject::Cartridge, 4) => self.set_mapper(0xE000, value & 0x1F),
            (Subject::Cartridge, 5) => self.set_mapper(0xA000, value & 0x1F),
            (Subject::Cartridge, 6) => self.set_mapper(0x8000, value & 0x13 | 0x0C),
            (Subject::Cartridge, 7) => self.at(INC, 0xFFF0),
            (Subject::Cartridge, 8) => self.at(INC, 0x6000 + u16::from(value)),
            (Subject::Cartridge, 9) => {
                // A routine in RAM, which reads the bank in view.
                let routine = [LDA, value, 0x80, 0x60];
                routine.into_iter().zip(0x0200..).for_each(|(byte, at)| self.set(at, byte));
                self.at(JSR, 0x0200);
                self.log();
            }
            (Subject::Cartridge, _) => {
                let page = self.pick(&[0x5000, 0x6000, 0x9000]);
                self.log_read(page + u16::from(value));
            }
        }
    }
}

fn program(subject: Subject, seed: u64) -> Rom {
    let mut writer = Writer { code: Vec::new(), random: Rng::with_seed(seed) };
    writer.set_up();
    let main_loop = writer.here();
    (0..60).for_each(|_| writer.something(subject));
    writer.at(JMP, main_loop);

    let nmi = writer.here();
    writer.put(&[0x48, 0x8A, 0x48, 0xE6, TICKS]);
    match subject {
        Subject::Picture => writer.in_blank(),
        Subject::Sound => writer.copy_sprites(),
        Subject::Registers | Subject::Cartridge => {}
    }
    writer.put(&[0x68, 0xAA, 0x68, 0x40]);
    let irq = writer.here();
    writer.put(&[0x48, 0x8A, 0x48]);
    writer.log_read(0x4015);
    writer.set_random(0x4015, 0x0F, 0);
    writer.put(&[0x68, 0xAA, 0x68, 0x40]);

    let Writer { mut code, mut random } = writer;
    code.resize(BANK_SIZE - 6, 0xFE);
    code.extend([nmi, START, irq].into_iter().flat_map(u16::to_le_bytes));
    let count = if subject == Subject::Cartridge && seed.is_multiple_of(2) { 32 } else { 16 };
    let mut banks = vec![0; count * BANK_SIZE];
    random.fill(&mut banks);
    // Sparse tiles let sprite 0 miss, and bunched sprites overflow their lines.
    banks[..0x2000].iter_mut().for_each(|byte| *byte &= random.u8(..) & random.u8(..));
    let lowest = random.u8(40..);
    banks[0x3100..0x3200].iter_mut().step_by(4).for_each(|y| *y = random.u8(..lowest));
    banks[0x3103..0x3200].iter_mut().step_by(4).for_each(|x| *x = random.u8(..255));
    banks.chunks_mut(16 * BANK_SIZE).for_each(|half| half[15 * BANK_SIZE..].copy_from_slice(&code));
    let header = [b'N', b'E', b'S', 0x1A, count as u8, 0, 0x11, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    Rom::unrecognised(&[&header[..], &banks].concat()).unwrap()
}

fn judge(subject: Subject) {
    let seeds = std::env::var("FAXSPRITE_SEEDS").map_or(6, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let name = format!("{subject:?} {seed}");
        let mut pair = Pair::new(&name, program(subject, seed), seed % 3 == 2);
        let mut random = Rng::with_seed(seed);
        for frame in 1..=80 {
            if frame == 60 && seed % 2 == 1 {
                pair.reset();
            }
            pair.step([random.u8(..), random.u8(..)].map(Buttons));
            if subject == Subject::Picture {
                pair.compare_pictures();
            }
        }
        assert!(pair.memory.ram.0[usize::from(TICKS)] > 20, "{name} has hardly run");
    }
}

#[test]
fn pictures_and_their_flags_are_the_judges() {
    judge(Subject::Picture);
}

#[test]
fn the_picture_unit_answers_as_the_judges_at_any_moment() {
    judge(Subject::Registers);
}

#[test]
fn the_sound_unit_interrupts_and_halts_as_the_judges() {
    judge(Subject::Sound);
}

#[test]
fn the_cartridge_switches_as_the_judges() {
    judge(Subject::Cartridge);
}
