//! The native engine on any RAM, scripts and tables. An input is a list of steps, each of which
//! edits something, runs frames or draws a picture.

use crate::{STARTER, Target, noise};
use faxsprite_engine::data::tables::{self, BASE, SCRIPT_POINTERS, SCRIPT_REGION_2};
use faxsprite_engine::data::{Animation, Cell, Frame, Placement};
use faxsprite_engine::ram::RAM_SIZE;
use faxsprite_engine::ram::layout::{OAM, OAM_CURSOR, OAM_FULL, OAM_HALF};
use faxsprite_engine::{Buttons, Engine, GameData, Mode, Native, Ram, Slot, Span, oam, screen};
use faxsprite_formats::{TraceFormat, TraceWriter};
use faxsprite_picture::{Options, Overlays, PathOverlay, Paths};
use faxsprite_play::{Game, Session, Summary};

pub const TARGET: Target = Target { name: "engine", run, seeds, words: Vec::new };

/// For one input, so that a slow one means a fault in the product.
const FRAME_BUDGET: usize = 400;

struct Console {
    data: GameData,
    ram: Ram,
    frames_left: usize,
    /// Where the next bytes of script go.
    script_end: u16,
}

pub fn run(input: &[u8]) {
    let Some((&[room, look], steps)) = input.split_first_chunk() else { return };
    let (data, ram) = (STARTER.clone(), screen::new_game());
    let mut console =
        Console { data, ram, frames_left: FRAME_BUDGET, script_end: SCRIPT_REGION_2.address };
    _ = screen::load(&mut console.ram, &console.data, 0, room % 8);
    steps.as_chunks().0.iter().for_each(|&step| console.step(step));
    // Pictures are slow, so one input in sixteen has one.
    if look % 16 == 0 {
        console.show(look);
    }
}

impl Console {
    fn step(&mut self, [kind, low, high, value]: [u8; 4]) {
        let Console { data, ram, .. } = self;
        let word = u16::from_le_bytes([low, high]);
        let slot = Slot::new(kind % 8).unwrap();
        match kind {
            0x00..0x30 => ram.0[usize::from(word) % RAM_SIZE] = value,
            0x30..0x50 => ram.0[usize::from(low)] = value,
            0x50..0x70 => {
                screen::place_in(ram, data, slot, Placement { id: value, x: low, y: high, value });
            }
            0x70..0x90 => {
                let table = tables::ALL[usize::from(high) % tables::ALL.len()];
                data.tables.set_at(table.address + u16::from(low) % table.len, value);
            }
            0x90..0x94 => data.tables.set_at(word | BASE, value),
            0x94..0xB0 => {
                for byte in [low, high, value] {
                    data.tables.set_at(self.script_end, byte);
                    self.script_end = self.script_end.wrapping_add(1) | BASE;
                }
            }
            0xB0..0xC0 => self.start_script(slot, value, [low, high]),
            0xC0..0xC8 => {
                let animation = Animation::ALL.get(usize::from(value) % (Animation::ALL.len() + 1));
                data.animations[usize::from(low % 128)] = animation.copied();
            }
            0xC8 => data.sprite_frames.set(value, any_frame(word)),
            0xC9 => data.hero_frames.set(value, any_frame(word)),
            0xCA => ram.0.copy_from_slice(&noise(word.into(), RAM_SIZE)),
            0xCB => ram.0[usize::from(value % 8) << 8..][..256]
                .copy_from_slice(&noise(word.into(), 256)),
            0xCC => data.tables.0.copy_from_slice(&noise(word.into(), tables::SIZE)),
            0xCD => _ = screen::load(ram, data, high % 2, low % 8),
            0xCE => screen::assign_tiles(ram, data),
            0xCF => screen::dress_hero(ram),
            0xD0.. => {
                let span = if high % 4 == 0 { Span::SpritePass } else { Span::WholeFrame };
                let frames = self.frames_left.min(1 + usize::from(low % 64));
                self.frames_left -= frames;
                (0..frames).for_each(|_| self.frame(span, Buttons(value)));
            }
        }
    }

    /// Places a sprite whose script starts any behaviour, and goes on with the next bytes of script.
    fn start_script(&mut self, slot: Slot, id: u8, [behaviour, ticks]: [u8; 2]) {
        let (id, start) = (id % 101, self.script_end);
        let pointer = SCRIPT_POINTERS.address + 2 * u16::from(id);
        (pointer..)
            .zip(start.to_le_bytes())
            .for_each(|(at, byte)| self.data.tables.set_at(at, byte));
        self.step([0x94, 0, behaviour % 72, ticks]);
        self.data.animations[usize::from(id)].get_or_insert(Animation::ALL[0]);
        let placement = Placement { id, x: ticks, y: behaviour, value: 0 };
        screen::place_in(&mut self.ram, &self.data, slot, placement);
    }

    /// Runs it twice: neither drawing nor stepping may change anything else.
    fn frame(&mut self, span: Span, held: Buttons) {
        screen::next_frame(&mut self.ram, held);
        if span == Span::SpritePass {
            oam::reset(&mut self.ram);
        }
        let [(drawn, seen), (mut undrawn, unseen)] = [true, false].map(|drawing| {
            let (mut ram, mut events) = (self.ram.clone(), Vec::new());
            let stepping = drawing == self.frames_left.is_multiple_of(2);
            let mode = Mode { span, drawing, stepping, doors: !self.frames_left.is_multiple_of(3) };
            let result = Native.run(mode, &self.data, &mut ram, &mut events);
            (ram, (result, events))
        });
        assert_eq!(seen, unseen, "drawing changes the events");
        self.ram = drawn;
        *undrawn.bytes_mut::<256>(OAM) = *self.ram.bytes_mut(OAM);
        for byte in [OAM_CURSOR, OAM_FULL, OAM_HALF] {
            undrawn[byte] = self.ram[byte];
        }
        if undrawn != self.ram {
            let address = (0..RAM_SIZE).find(|&at| undrawn.0[at] != self.ram.0[at]);
            panic!("drawing changes ${:04X}", address.unwrap());
        }
        screen::follow_edge(&mut self.ram, &self.data);
    }

    /// All that a front end makes of a dump.
    fn show(self, look: u8) {
        let game = Game::from_data(self.data);
        let mut session = Session::from_ram(&game, self.ram);
        let (mut summary, mut paths) = (Summary::new(&session), Paths::new());
        let format = if look & 0x10 == 0 { TraceFormat::JsonLines } else { TraceFormat::Csv };
        let mut trace = TraceWriter::new(format, std::io::sink()).unwrap();
        for _ in 0..2 {
            paths.record(game.data(), session.ram());
            trace.write(&session).unwrap();
            _ = session.step(Buttons(look));
            summary.observe(&session);
        }
        summary.tell(&session);
        _ = session.fault_report().map(|report| report.render(false));
        let options = Options {
            scale: 1,
            sprite_limit: look & 0x20 == 0,
            overlays: Overlays::ALL,
            paths: PathOverlay::One(&paths),
        };
        let ram = if look & 0x40 == 0 { session.portrait() } else { session.ram().clone() };
        faxsprite_picture::draw(game.data(), &ram, session.loaded_graphics(), &options);
    }
}

/// A frame of any size that a ROM can hold.
fn any_frame(seed: u16) -> Frame {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let (columns, rows) = (random.u8(1..=16), random.u8(1..=16));
    let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
    let cells = places
        .map(|(column, row)| Cell { column, row, tile: random.u8(..), attributes: random.u8(..) })
        .collect();
    Frame { offset_x: random.i8(..), offset_y: random.i8(..), pivot: random.u8(..), columns, cells }
}

fn seeds() -> Vec<Vec<u8>> {
    (0..64).map(|seed| noise(seed, 2 + 4 * 24)).collect()
}
