//! An empty room with a floor, and the means to put scripted sprites in it.

use faxsprite_cpu::Cpu;
use faxsprite_engine::data::tables::*;
use faxsprite_engine::data::world::property;
use faxsprite_engine::data::{Category, Placement, Table};
use faxsprite_engine::ram::layout::{self, *};
use faxsprite_engine::ram::{Bit, Column};
use faxsprite_engine::{Buttons, Engine, Event, Fault, GameData, Mode, Native, Ram, Slot};
use faxsprite_engine::{oam, screen};
use faxsprite_rom::Rom;
use faxsprite_script::{NoIncludes, Options, assemble};

/// An id to which the engine's code gives no meaning: a monster of one block.
pub const MONSTER: u8 = 6;
/// The slot of the first sprite placed.
pub const FIRST: Slot = Slot::FIRST;
/// The slot of the second.
pub const SECOND: Slot = Slot::new(6).unwrap();
/// The y of a sprite of one block that stands on the floor.
pub const ON_FLOOR: u8 = 160;
/// The block that is solid; all others are air.
pub const WALL: u8 = 1;

pub struct Arena {
    pub data: GameData,
    pub ram: Ram,
    /// Those of the last `passes` or `frames`.
    pub events: Vec<Event>,
    engine: Box<dyn Engine>,
}

impl Arena {
    pub fn native() -> Arena {
        Arena::new(faxsprite_starter::data(), Box::new(Native))
    }

    pub fn original() -> Arena {
        let rom = Rom::parse(faxsprite_fixtures::usa_file()).unwrap();
        Arena::new(rom.data(), Box::new(Cpu::new(&rom)))
    }

    fn new(data: GameData, engine: Box<dyn Engine>) -> Arena {
        let mut ram = screen::new_game();
        screen::load(&mut ram, &data, 0, 1).unwrap();
        screen::clear_sprites(&mut ram);
        ram.bytes_mut::<4>(NEIGHBOURS).fill(NONE);
        ram.bytes_mut::<64>(BLOCKS_LEFT).fill(0);
        ram.bytes_mut::<128>(BLOCK_PROPERTIES).fill(0);
        ram[BLOCK_PROPERTIES.at(0)] = property::SOLID << 4;
        *ram.bytes_mut::<256>(BLOCKS) =
            std::array::from_fn(|place| if place / 16 == 11 { WALL } else { 0 });
        (ram[HERO_X], ram[HERO_Y]) = (16, 144);
        let mut arena = Arena { data, ram, events: Vec::new(), engine };
        arena.define(MONSTER, Category::Monster);
        arena
    }

    pub fn set(&mut self, table: Table, index: u8, value: u8) {
        self.data.tables.set_at(table.address + u16::from(index), value);
    }

    /// Makes a kind of sprite one block big, with 100 health and a touch of 16.
    pub fn define(&mut self, id: u8, category: Category) {
        let stats = [(CATEGORIES, category as u8), (SIZES, 0), (FULL_HEALTHS, 100), (DAMAGES, 16)];
        for (table, value) in stats {
            self.set(table, id, value);
        }
        let id = usize::from(id);
        self.data.tables.bytes_mut(BODY_BOXES)[4 * id..][..4].copy_from_slice(&[0, 0, 16, 16]);
        self.data.tables.bytes_mut(TARGET_SIZES)[2 * id..][..2].fill(16);
    }

    /// Gives a kind of sprite a script, whose lines are parted by `/`.
    pub fn script(&mut self, id: u8, script: &str) {
        let text = format!(".entrypoint {id}\n{}", script.replace('/', "\n"));
        let options = Options { allow_hazards: true, ..Options::over(&self.data) };
        let assembly = assemble("test.basm", &text, &mut NoIncludes, &options);
        let Some(program) = &assembly.program else { panic!("{}", assembly.render(false)) };
        program.apply(&mut self.data.tables);
    }

    /// Gives a kind of sprite a script of bytes that no checker has seen, and gives its address.
    pub fn raw_script(&mut self, id: u8, bytes: &[u8]) -> u16 {
        let address = SCRIPT_REGION_2.address + 0x100;
        self.data.tables.bytes_mut(SCRIPT_REGION_2)[0x100..][..bytes.len()].copy_from_slice(bytes);
        let pointers = self.data.tables.bytes_mut(SCRIPT_POINTERS);
        pointers[2 * usize::from(id)..][..2].copy_from_slice(&address.to_le_bytes());
        address
    }

    pub fn place(&mut self, id: u8, x: u8, y: u8) -> Option<Slot> {
        screen::place(&mut self.ram, &self.data, Placement { id, x, y, value: NONE })
    }

    /// Puts a [`MONSTER`] with this script on the floor at x 128.
    pub fn start(&mut self, script: &str) {
        self.script(MONSTER, script);
        self.place(MONSTER, 128, ON_FLOOR);
    }

    /// Puts a sprite that stays still where it touches the hero.
    pub fn place_on_hero(&mut self, id: u8, category: Category) -> Slot {
        self.define(id, category);
        self.script(id, "Behavior_Wait 0 / End");
        self.place(id, self.ram[HERO_X], self.ram[HERO_Y]).unwrap()
    }

    /// Holds a dagger of 8 damage, without any bonus, out at a place.
    pub fn swing_at(&mut self, x: u8, y: u8) {
        self.set(WEAPON_DAMAGES, 0, 8);
        self.ram.put(HAS_PENDANT, true);
        self.ram.put(HERO_SWINGING, true);
        let swing = [(WEAPON, 0), (SWING_PHASE, 1), (WEAPON_WIDTH, 8), (WEAPON_HEIGHT, 8)];
        for (byte, value) in swing.into_iter().chain([(WEAPON_X, x), (WEAPON_Y, y)]) {
            self.ram[byte] = value;
        }
    }

    pub fn try_pass(&mut self) -> Result<(), Fault> {
        oam::reset(&mut self.ram);
        self.pass_without_reset()
    }

    pub fn pass_without_reset(&mut self) -> Result<(), Fault> {
        self.engine.run(Mode::SPRITE_PASS, &self.data, &mut self.ram, &mut self.events)
    }

    pub fn passes(&mut self, count: usize) {
        self.events.clear();
        for _ in 0..count {
            self.try_pass().unwrap();
        }
    }

    pub fn frames(&mut self, count: usize, held: Buttons) {
        self.events.clear();
        for _ in 0..count {
            screen::next_frame(&mut self.ram, held);
            let ram = &mut self.ram;
            self.engine.run(Mode::WHOLE_FRAME, &self.data, ram, &mut self.events).unwrap();
        }
    }

    /// The first sprite's byte of a column.
    pub fn own(&self, column: Column) -> u8 {
        self.ram[column.of(FIRST)]
    }

    pub fn is(&self, bit: Bit<Column>) -> bool {
        self.ram.is(bit.of(FIRST))
    }

    /// The first sprite's byte of a column after each of some passes.
    pub fn track<const N: usize>(&mut self, column: Column) -> [u8; N] {
        std::array::from_fn(|_| {
            self.passes(1);
            self.own(column)
        })
    }

    pub fn ids(&self) -> Vec<u8> {
        Slot::all().map(|slot| self.ram[layout::ID.of(slot)]).collect()
    }
}
