//! Changes that a scene makes between two frames.

use super::SpriteSetup;
use crate::Session;
use crate::field::{Place, Shape};
use crate::names::{BadValue, number_up_to};
use faxsprite_engine::Ram;
use faxsprite_engine::ram::{Byte, RAM_SIZE};

/// A change that is made once `frame` frames have run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub frame: u32,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Write(Byte, u8),
    /// As [`Session::spawn`].
    Spawn(SpriteSetup),
}

impl Edit {
    /// The edits that turn one RAM into another.
    pub fn between<'a>(
        frame: u32,
        before: &'a Ram,
        after: &'a Ram,
    ) -> impl Iterator<Item = Edit> + 'a {
        let changed = (0..).map(Byte).zip(after.0).filter(|&(byte, value)| before[byte] != value);
        changed.map(move |(byte, value)| Edit { frame, change: Change::Write(byte, value) })
    }

    /// The edits that set a field, such as `gold`, `phase[7]` or `$0600`, to a number. Several
    /// numbers go into the bytes from its start on.
    pub fn setting<S: AsRef<str>>(
        frame: u32,
        field: &str,
        numbers: &[S],
    ) -> Result<Vec<Edit>, BadValue> {
        let (place, field) = (Place::parse(field)?, field.trim());
        let values = match (numbers, place.shape) {
            ([number], Shape::Number) => {
                let number = number_up_to(field, number.as_ref(), place.most())?;
                number.to_le_bytes()[..usize::from(place.len)].to_vec()
            }
            ([_], _) => return Err(place.needs_index(field)),
            _ => {
                let bytes =
                    numbers.iter().map(|number| number_up_to("a byte", number.as_ref(), u8::MAX));
                bytes.collect::<Result<_, _>>()?
            }
        };
        if usize::from(place.first.0) + values.len() > RAM_SIZE {
            return Err(BadValue::new("these bytes run past the end of RAM"));
        }
        let writes = (place.first.0..)
            .zip(values)
            .map(|(address, value)| Change::Write(Byte(address), value));
        Ok(writes.map(|change| Edit { frame, change }).collect())
    }
}

impl Change {
    pub fn apply(&self, session: &mut Session) {
        match self {
            Change::Write(byte, value) => session.ram_mut()[*byte] = *value,
            Change::Spawn(sprite) => _ = sprite.place(session, false),
        }
    }
}
