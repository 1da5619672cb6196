//! What the game's loading code says about where its data lies.
//!
//! Editors move a table by changing the instruction that reads it, so we take each address from
//! that instruction. The same instructions tell this game from any other.

use crate::code::is_table;
use crate::image::{BANK_SIZE, Bank};

/// The address of the fixed bank.
pub const START: u16 = 0xC000;

/// The operand of one instruction in the fixed bank: a table's address, or a small number.
#[derive(Clone, Copy)]
pub struct Operand {
    instruction: u16,
    opcode: u8,
    retail: u16,
}

macro_rules! operands {
    ($($instruction:literal $opcode:literal $name:ident = $retail:literal;)*) => {
        $(pub const $name: Operand =
            Operand { instruction: $instruction, opcode: $opcode, retail: $retail };)*

        static OPERANDS: &[Operand] = &[$($name),*];
    };
}

operands! {
    0xC158 0xB9 SPRITE_LISTS = 0x8210;
    0xC1B8 0xA2 SPRITE_LIST_BANK = 0x0B;
    0xC281 0xC9 FIRST_OF_SECOND_BANK = 0x37;
    0xC286 0xB9 SPRITE_TILE_BANKS = 0xC259;
    0xCD92 0xC9 FIRST_RENUMBERED = 0x37;
    0xCD96 0xE9 RENUMBERING = 0x37;
    0xCDAA 0xB9 SPRITE_TILE_COUNTS = 0xCE1B;
    0xCE84 0xA2 COMMON_BANK = 0x08;
    0xCE89 0xAD COMMON_TILES = 0x8008;
    0xCEBC 0xB9 TILESET_SOURCES = 0xCF07;
    0xCECB 0xB9 TILESET_TARGETS = 0xCF19;
    0xCED8 0xB9 TILESET_PAGES = 0xCF22;
    0xCEE1 0xA2 TILESET_BANK = 0x04;
    0xD078 0xA2 PALETTE_BANK = 0x0B;
    0xD22A 0x7D BLOCK_COPY_OFFSETS = 0xD273;
    0xDAE2 0xBD REGION_AREAS = 0xDAFE;
    0xDC8B 0xA2 AREA_BANK = 0x03;
    0xDD49 0xA9 OUTDOOR_SPRITE_PALETTE = 0x00;
    0xDD64 0xBD TEMPLE_SCREENS = 0xDDD5;
    0xDD69 0xBD TEMPLE_REGIONS = 0xDDCD;
    0xDD6F 0xBD TEMPLE_X = 0xDDB5;
    0xDD74 0xBD TEMPLE_Y = 0xDDBD;
    0xDD79 0xBD TEMPLE_SCENES = 0xDDC5;
    0xDD7F 0xBC TEMPLE_AREAS = 0xDDAD;
    0xDD90 0xA9 TEMPLE_PALETTE = 0x12;
    0xDD94 0xA9 TEMPLE_TILESET = 0x06;
    0xDD99 0xA9 TEMPLE_START = 0x9E;
    0xDDA2 0xA9 TEMPLE_ROOM = 0x01;
    0xDDDD 0xA9 ENDING_ROOM = 0x00;
    0xDDE9 0xA9 ENDING_START = 0x9D;
    0xDDED 0xA9 ENDING_PALETTE = 0x11;
    0xDDF1 0xA9 ENDING_SCENE = 0x44;
    0xDDF8 0xA9 ENDING_TILESET = 0x06;
    0xDE56 0xA9 INDOOR_SPRITE_PALETTE = 0x01;
    0xDEA7 0xA9 FIRST_AREA = 0x00;
    0xDECA 0xA9 FIRST_SCREEN = 0x00;
    0xDEEE 0xA9 FIRST_START = 0x91;
    0xDEFA 0xBD SCREEN_BANKS = 0xDF34;
    0xDF06 0xBD SCREEN_TABLE_NUMBERS = 0xDF3C;
    0xDF15 0xBD AREA_TILESETS = 0xDF44;
    0xDF24 0xBD AREA_PALETTES = 0xDF4C;
    0xDF29 0xBD AREA_TUNES = 0xDF5C;
    0xE54A 0xA2 LAST_TUNEFUL_PALETTE = 0x06;
    0xE54E 0xDD TUNEFUL_PALETTES = 0xE569;
    0xE558 0xBD PALETTE_TUNES = 0xE570;
    0xE581 0xBD ROOM_PALETTES = 0xE609;
    0xE586 0xBD ROOM_TILESETS = 0xE613;
    0xE58C 0xBD ROOM_STARTS = 0xE61D;
    0xE597 0xBD ROOM_TUNES = 0xE5FF;
    0xE5B9 0xB9 REGION_LOCKS = 0xE5DB;
    0xE5C9 0xB9 NEXT_REGIONS = 0xE5E7;
    0xE5CF 0xB9 NEXT_REGION_SCREENS = 0xE5F3;
    0xE836 0xC0 SHIFTED_DOOR_AREA = 0x03;
    0xE83B 0xE9 DOOR_SHIFT = 0x20;
    0xEA07 0xBD PASSAGE_LISTS = 0xEA37;
    0xEA67 0xB9 GATE_LISTS = 0xEA9C;
    0xED8A 0xBD OUTFIT_COUNTS = 0xED95;
    0xEDAC 0xBD WEAPON_COUNTS = 0xEDC1;
    0xEDB4 0xB9 WEAPON_TARGETS = 0xEDC5;
    0xEDDD 0xA9 SHIELD_COUNT = 0x05;
    0xEE1E 0xAD OUTFIT_LISTS = 0x8000;
    0xEE48 0xAD WEAPON_LISTS = 0x8002;
    0xEE72 0xAD SHIELD_LISTS = 0x800C;
    0xEE9C 0xAD SHIELD_TILES = 0x800A;
    0xEEB2 0xAD OUTFIT_TILES = 0x8004;
    0xEEC8 0xAD WEAPON_TILES = 0x8006;
    0xEEDB 0xA2 HERO_TILE_BANK = 0x08;
    0xF03E 0xA2 HERO_FRAME_BANK = 0x07;
    0xF047 0xAD HERO_FRAMES = 0x8008;
    0xF05C 0xA2 SPRITE_FRAME_BANK = 0x07;
    0xF065 0xAD SPRITE_FRAMES = 0x8006;
}

impl Operand {
    /// Its value in this ROM, or the retail one if the instruction is gone.
    pub fn value(self, fixed: &Bank) -> u16 {
        match (self.is_in(fixed), self.is_address()) {
            (false, _) => self.retail,
            (true, true) => word(fixed, self.index() + 1),
            (true, false) => u16::from(fixed[self.index() + 1]),
        }
    }

    fn is_in(self, fixed: &Bank) -> bool {
        fixed[self.index()] == self.opcode
    }

    fn is_address(self) -> bool {
        self.retail > 0xFF
    }

    fn index(self) -> usize {
        usize::from(self.instruction) % BANK_SIZE
    }

    /// Writes the instruction with this operand.
    pub fn write(self, fixed: &mut Bank, value: u16) {
        let [low, high] = value.to_le_bytes();
        let length = if self.is_address() { 3 } else { 2 };
        fixed[self.index()..][..length].copy_from_slice(&[self.opcode, low, high][..length]);
    }
}

/// Whether this is the game's fixed bank: more than half of the instructions are in place.
pub fn is_in(bank: &Bank) -> bool {
    OPERANDS.iter().filter(|operand| operand.is_in(bank)).count() * 2 > OPERANDS.len()
}

/// Writes all the instructions, and nothing between them.
pub fn write_all(fixed: &mut Bank) {
    for operand in OPERANDS {
        operand.write(fixed, operand.retail);
    }
}

/// Resets each operand that the decoder follows to its retail value.
pub fn reset_operands(fixed: &mut Bank) {
    /// From the read of a pointer's low byte to the operand that reads its high byte.
    const TO_HIGH_BYTE: usize = 6;

    // The engine reads its own tables where the USA game has them, so moving one is an edit.
    let is_followed = |operand: &&Operand| operand.retail < START || !is_table(operand.retail);
    for operand in OPERANDS.iter().filter(is_followed) {
        if !operand.is_in(fixed) {
            continue;
        }
        let twin = operand.index() + TO_HIGH_BYTE;
        if operand.is_address() && word(fixed, twin) == operand.value(fixed).wrapping_add(1) {
            fixed[twin..][..2].copy_from_slice(&(operand.retail + 1).to_le_bytes());
        }
        operand.write(fixed, operand.retail);
    }
}

fn word(bank: &Bank, index: usize) -> u16 {
    u16::from_le_bytes([bank[index], bank[index + 1]])
}
