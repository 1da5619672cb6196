//! Places in RAM as people name them: `hero_x`, `phase[7]`, `$0600`.

use crate::names::{BadValue, Hint, excerpt, number_up_to, parse_number, same_name};
use faxsprite_engine::Ram;
use faxsprite_engine::ram::layout::{EXPERIENCE, FIELDS, Field, GOLD, HERO_SPEED};
use faxsprite_engine::ram::{Byte, RAM_SIZE};

/// The bytes that a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub first: Byte,
    pub len: u16,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One number, low byte first.
    Number,
    /// One byte for each slot.
    Column,
    List,
}

impl Place {
    pub fn parse(typed: &str) -> Result<Place, BadValue> {
        let byte = |address| Place { first: Byte(address), len: 1, shape: Shape::Number };
        if let Some(address) = parse_number(typed) {
            return match address < RAM_SIZE as u32 {
                true => Ok(byte(address as u16)),
                false => Err(BadValue::new(format!(
                    "`{}` is past the end of RAM, $07FF",
                    excerpt(typed)
                ))),
            };
        }
        let indexed = typed.trim().strip_suffix(']').and_then(|rest| rest.split_once('['));
        let field = find_field(indexed.map_or(typed, |(name, _)| name))?;
        if let Some((_, index)) = indexed {
            return Ok(byte(field.address + number_up_to("the index", index, field.len - 1)?));
        }
        let shape = match field {
            _ if field.per_slot => Shape::Column,
            Field { len: 1, .. } => Shape::Number,
            _ if [EXPERIENCE.0, GOLD.0, HERO_SPEED.0].contains(&field.address) => Shape::Number,
            _ => Shape::List,
        };
        Ok(Place { first: Byte(field.address), len: field.len, shape })
    }

    pub fn bytes(self) -> impl DoubleEndedIterator<Item = Byte> {
        (self.first.0..self.first.0 + self.len).map(Byte)
    }

    /// The largest number that it, or one entry of it, holds.
    pub fn most(self) -> u32 {
        if self.shape == Shape::Number { (1 << (8 * self.len)) - 1 } else { 0xFF }
    }

    /// The mistake of naming several bytes where one is wanted.
    pub fn needs_index(self, name: &str) -> BadValue {
        let mistake = BadValue::new(format!("`{name}` has {} entries", self.len));
        mistake.help(format!("pick one, as in \"{name}[{}]\"", self.len - 1))
    }

    pub fn number(self, ram: &Ram) -> u32 {
        self.bytes().rev().fold(0, |number, byte| number << 8 | u32::from(ram[byte]))
    }
}

fn find_field(typed: &str) -> Result<&'static Field, BadValue> {
    FIELDS.iter().find(|field| same_name(field.name, typed)).ok_or_else(|| {
        let names = FIELDS.iter().map(|field| field.name.to_ascii_lowercase());
        BadValue::unknown("RAM field", typed, names).or_hint(Hint::ListFields)
    })
}

/// Reads an emulator's dump of the console's RAM, or of all 64 KiB that its processor sees.
pub fn parse_dump(bytes: &[u8]) -> Result<Ram, BadValue> {
    let bytes = if bytes.len() == 1 << 16 { &bytes[..RAM_SIZE] } else { bytes };
    bytes.try_into().map(Ram).map_err(|_| {
        BadValue::new(format!("a RAM dump has 2048 bytes, and this has {}", bytes.len()))
            .help("export \"System RAM\" from Mesen 2's memory viewer, or give a save state of FCEUX or Mesen 2")
    })
}
