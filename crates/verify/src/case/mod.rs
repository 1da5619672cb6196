//! A random test case: a screen, sprites and gear, with random changes to RAM between spans.
//!
//! A case depends on its seed, its number and the compared bytes of RAM alone, so two engines that
//! agree are led through the same states.

mod hero;
mod scripts;
mod situations;

use crate::dice::Dice;
use crate::outcome::compared_of_the_game;
use faxsprite_engine::data::Placement;
use faxsprite_engine::data::sprite_ids::{KING_GRIEVE, RIPASHEIKU, ZORADOHNA, ZORUGERIRU};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::ram::{Byte, Column};
use faxsprite_engine::{Buttons, Fault, GameData, Mode, Ram, Slot, Span, oam, screen};
use std::borrow::Cow;
use std::sync::LazyLock;

/// The game's own RAM fields. Cases use only these, so that adding ours changes no recorded case.
static GAME_FIELDS: LazyLock<Vec<Field>> =
    LazyLock::new(|| FIELDS.iter().filter(|field| !field.is_added()).copied().collect());

/// Whether a case's scripts use the opcodes that we add.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Added {
    No,
    /// The added opcodes that the ROM has.
    AsBuilt,
    /// A random set, which the case builds in itself.
    Random,
}

pub struct Case<'a> {
    pub number: u64,
    pub mode: Mode,
    /// Owned if the case has scripts or constants of its own.
    pub data: Cow<'a, GameData>,
    pub ram: Ram,
    dice: Dice,
    /// The ids that fill the slots again when they empty.
    cast: Vec<u8>,
    /// The mean number of spans between calls of `meet_sprite`, `stage_situation` and `jolt`. Long
    /// gaps let a behaviour run to its end.
    meetings: usize,
    situations: usize,
    jolts: usize,
    held: Buttons,
    hold_for: u8,
}

impl<'a> Case<'a> {
    /// Successive numbers cover every screen, and every sprite in every slot.
    pub fn new(data: &'a GameData, span: Span, seed: u64, number: u64) -> Case<'a> {
        Case::with(Added::No, data, span, seed, number)
    }

    pub(crate) fn with(
        added: Added,
        data: &'a GameData,
        span: Span,
        seed: u64,
        number: u64,
    ) -> Case<'a> {
        let mut dice = Dice::new(seed, number << 1 | u64::from(span == Span::WholeFrame));
        let ids = Vec::from_iter(data.tables.ids());
        let lead = ids[(number % ids.len() as u64) as usize];
        let mut cast = vec![lead];
        cast.extend(
            (0..dice.within(0..=5)).map(|_| ids[usize::from(dice.within(0..=ids.len() as u8 - 1))]),
        );
        let mut case = Case {
            number,
            mode: Mode { span, drawing: true, stepping: dice.one_in(8), doors: false },
            data: Cow::Borrowed(data),
            ram: screen::new_game(),
            cast,
            meetings: dice.pick(&[4, 12, 40, 2000]),
            situations: dice.pick(&[6, 20, 60, 400]),
            jolts: dice.pick(&[5, 30, 2000, 2000]),
            held: Buttons::NONE,
            hold_for: 0,
            dice,
        };
        if added == Added::Random {
            scripts::build_in(&mut case.data.to_mut().tables, &case.cast, &mut case.dice);
        }
        let thinks = added != Added::No;
        if thinks || case.dice.one_in(3) {
            scripts::write(&mut case.data.to_mut().tables, &case.cast, thinks, &mut case.dice);
        }
        case.litter();
        if thinks && case.dice.one_in(2) {
            case.ram.set_word(CHANCE, 0);
        }
        case.equip();
        case.load_screen();
        for _ in 0..case.dice.pick(&[0, 1, 2, 4, 12]) {
            case.add_sprite();
        }
        if case.dice.one_in(4) {
            // Some items wait for one of these to die.
            for _ in 0..2 {
                let id = case.dice.pick(&[RIPASHEIKU, ZORADOHNA, ZORUGERIRU, KING_GRIEVE]);
                let slot = slot_at(case.dice.byte().into());
                case.place(slot, id);
            }
        }
        let slot = slot_at(number / ids.len() as u64);
        case.place(slot, lead);
        case.stand_somewhere();
        case
    }

    /// Readies `ram` for the next span.
    pub fn prepare(&mut self) {
        if self.dice.one_in(24) && self.sprites().count() < 3 {
            self.add_sprite();
        }
        if self.dice.one_in(self.jolts) {
            self.jolt();
        }
        if self.dice.one_in(150) {
            self.equip();
        }
        if self.mode.span == Span::SpritePass {
            // Sometimes skip the reset, so that a full OAM is tested too.
            if !self.dice.one_in(4) {
                oam::reset(&mut self.ram);
            }
            self.drift();
        } else if self.dice.one_in(self.situations) {
            self.stage_situation();
        }
        self.press_buttons();
        if self.dice.one_in(self.meetings) {
            self.meet_sprite();
        }
    }

    /// Does what the game would between this span and the next, and clears away a fault's cause.
    pub fn go_on_after(&mut self, fault: Option<Fault>) {
        match fault {
            Some(Fault { slot: Some(slot), .. }) => self.ram[ID.of(slot)] = NONE,
            Some(_) => {
                self.ram[SPELL] = NONE;
                self.ram[SWING_PHASE] = 0;
                self.equip();
                self.load_screen();
            }
            None => _ = screen::follow_edge(&mut self.ram, &self.data),
        }
        self.ram[HERO_DEAD] = 0;
    }

    /// Fills the working memory and the empty slots with what earlier play might have left.
    fn litter(&mut self) {
        let fresh = self.ram.clone();
        self.ram.0.fill_with(|| self.dice.byte());
        // The game never clears the RAM of our opcodes.
        for range in compared_of_the_game() {
            self.ram.0[range.clone()].copy_from_slice(&fresh.0[range.clone()]);
        }
        let columns = GAME_FIELDS.iter().filter(|field| field.per_slot).flat_map(Field::bytes);
        let others = [FRAME_CLOCK, ANIMATION_CLOCK, RANDOM_POSITION, FLIP, WALK_CLOCK];
        for byte in columns.chain(others) {
            self.ram[byte] = self.dice.byte();
        }
        self.ram[SOUND_PLAYING] = self.dice.within(0..=28);
        self.ram[VISITS] = self.dice.within(0..=3);
        screen::clear_sprites(&mut self.ram);
    }

    fn load_screen(&mut self) {
        let screens: Vec<(u8, u8)> = (0..)
            .zip(&self.data.areas)
            .flat_map(|(number, area)| (0..area.screens.len()).map(move |at| (number, at as u8)))
            .collect();
        let first = self.number as usize % screens.len().max(1);
        // A hack may hold screens whose neighbours are missing, which cannot be loaded.
        for &(area, number) in screens.iter().cycle().skip(first).take(screens.len()) {
            if screen::load(&mut self.ram, &self.data, area, number).is_some() {
                break;
            }
        }
    }

    fn sprites(&self) -> impl Iterator<Item = Slot> {
        Slot::all().filter(|&slot| self.ram[ID.of(slot)] < 0x80)
    }

    fn some_sprite(&mut self) -> Option<Slot> {
        let slots: Vec<Slot> = self.sprites().collect();
        (!slots.is_empty()).then(|| self.dice.pick(&slots))
    }

    fn add_sprite(&mut self) {
        let (slot, id) = (slot_at(self.dice.byte().into()), self.dice.pick(&self.cast));
        self.place(slot, id);
    }

    fn place(&mut self, slot: Slot, id: u8) {
        let (x, y) = if self.dice.one_in(6) {
            (self.dice.telling_byte(), self.dice.telling_byte())
        } else {
            self.open_place()
        };
        let value = if self.dice.one_in(4) { NONE } else { self.dice.byte() };
        screen::place_in(&mut self.ram, &self.data, slot, Placement { id, x, y, value });
        self.ram[STUN.of(slot)] = 0;
        self.ram[FIRST_TILE.of(slot)] = self.dice.byte();
    }

    /// Changes a sprite's state, or any byte at all, as a script's `AddValue` could.
    fn jolt(&mut self) {
        const STATE: [Column; 12] =
            [X, Y, FLAGS, PHASE, TIMER, CYCLE, MEMO, HEALTH, STUN, PUSH, SIZE, FRAMES_LEFT];
        let Some(slot) = self.some_sprite() else { return };
        let (byte, value) = match self.dice.below(20) {
            0..4 => (PHASE.of(slot), self.dice.within(0..=12)),
            4 => {
                self.ram[TIMER.of(slot)] = self.dice.within(0..=1);
                self.ram[MEMO.of(slot)] = 0;
                (PHASE.of(slot), self.ram[PHASE.of(slot)] ^ 0x80)
            }
            5 => (HEALTH.of(slot), self.dice.within(0..=12)),
            6 => (ANIMATION_CLOCK, self.dice.byte()),
            7 => (self.any_byte(), self.dice.telling_byte()),
            8..11 => {
                // A phase that is about to end, perhaps with the hero near an edge.
                self.ram[TIMER.of(slot)] = self.dice.pick(&[1, 1, 2, 0x1F, 0x3E, 0x3F, 0x7E]);
                let x = self.dice.pick(&[0x20, 0xD0, 0xE0, self.ram[HERO_X]]);
                self.ram[HERO_X] = self.dice.near(x, 1);
                (PHASE.of(slot), self.dice.pick(&[0, 0, 1, 2, 3]))
            }
            _ => (self.dice.pick(&STATE).of(slot), self.dice.telling_byte()),
        };
        self.ram[byte] = value;
    }

    fn any_byte(&mut self) -> Byte {
        loop {
            let field = self.dice.pick(&GAME_FIELDS);
            let byte = Byte(field.address + self.dice.below(field.len.into()) as u16);
            if may_change(byte) && byte != BANK {
                return byte;
            }
        }
    }
}

/// Whether the engines agree whatever this byte holds. With a made-up area, neighbour or weapon,
/// the original follows a pointer to nowhere, and reads its own working memory or another bank.
fn may_change(byte: Byte) -> bool {
    let pointing = [AREA.0, AREA_POINTERS.0, NEIGHBOURS.0, WEAPON.0];
    Field::containing(byte).is_none_or(|field| !pointing.contains(&field.address))
}

fn slot_at(number: u64) -> Slot {
    Slot::new((number % 8) as u8).expect("there are eight slots")
}
