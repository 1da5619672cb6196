//! Changes that a recording makes to the state, between two frames or inside one.

use super::{Roster, SpriteKey, SpriteSetup};
use crate::field::{Place, Shape};
use crate::names::{BadValue, number_up_to};
use crate::{Game, Session};
use faxsprite_engine::ram::layout::{Field, Name};
use faxsprite_engine::ram::{Byte, Column, RAM_SIZE};
use faxsprite_engine::tiles::Graphics;
use faxsprite_engine::{Ram, Slot, Step};
use std::cmp::Reverse;
use std::fmt;
use std::ops::Deref;

/// A change that is made once `frame` frames have run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub frame: u32,
    /// If set, the change is made at this point inside the next frame.
    pub within: Option<Within>,
    pub change: Change,
}

/// The moment just before one of a sprite's [`Step`]s. Counting within the sprite's turn keeps it
/// in place when another sprite's script is edited. If the turn has no such step, the moment is the
/// next step of a later sprite, or else the frame's end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Within {
    pub slot: Slot,
    /// How many steps of this turn come before it.
    pub step: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Write(Byte, u8),
    /// A write to one sprite's byte, in whichever slot it is. While it is absent, nothing happens.
    Set(SpriteKey, Column, u8),
    /// As [`Session::spawn`].
    Spawn(SpriteSetup),
}

/// Edits, in the order in which they are made.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edits(Vec<Edit>);

impl Edit {
    /// An edit between two frames.
    pub fn new(frame: u32, change: Change) -> Edit {
        Edit { frame, within: None, change }
    }

    /// The first frame whose state includes this edit. Earlier snapshots do not depend on it.
    #[inline]
    pub fn shows_at(&self) -> u32 {
        self.frame.saturating_add(self.within.is_some().into())
    }

    fn moment(&self) -> impl Ord + use<> {
        (self.frame, self.within.map(Within::order))
    }

    pub fn is_made_with(&self, other: &Edit) -> bool {
        self.moment() == other.moment()
    }
}

impl Within {
    /// The moment before `step`, given the moment before the frame's previous step.
    pub fn before(step: Step, previous: Option<Within>) -> Within {
        let (Step::Opcode { slot, .. } | Step::Behaviour { slot }) = step;
        let in_turn = previous.filter(|previous| previous.slot == slot);
        Within { slot, step: in_turn.map_or(0, |previous| previous.step.saturating_add(1)) }
    }

    /// Sprites take their turns from slot 7 down.
    pub(crate) fn order(self) -> (Reverse<u8>, u16) {
        (Reverse(self.slot.number()), self.step)
    }
}

impl Change {
    /// The writes that turn one RAM into another.
    pub fn between<'a>(before: &'a Ram, after: &'a Ram) -> impl Iterator<Item = Change> + 'a {
        let changed = (0..).map(Byte).zip(after.0).filter(|&(byte, value)| before[byte] != value);
        changed.map(|(byte, value)| Change::Write(byte, value))
    }

    /// The writes that set a field, such as `gold`, `phase[7]` or `$0600`, to a number. Several
    /// numbers go into the bytes from its start on.
    pub fn setting<S: AsRef<str>>(field: &str, numbers: &[S]) -> Result<Vec<Change>, BadValue> {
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
        let bytes = (place.first.0..).map(Byte);
        Ok(bytes.zip(values).map(|(byte, value)| Change::Write(byte, value)).collect())
    }

    /// The write to a sprite's field, such as `health`.
    pub fn of_sprite(key: &SpriteKey, field: &str, number: &str) -> Result<Change, BadValue> {
        match Place::parse(field)? {
            Place { first, shape: Shape::Column, .. } => {
                Ok(Change::Set(key.clone(), Column(first.0), number_up_to(field, number, u8::MAX)?))
            }
            _ => Err(BadValue::new(format!("`{}` is no field of a sprite", field.trim()))
                .help("name one with no index, such as `x` or `health`")),
        }
    }

    /// Turns a write to a slot's byte into a `Set` by sprite key, if `key_of` knows the key.
    #[must_use]
    pub fn keyed(self, key_of: impl FnOnce(Slot) -> Option<SpriteKey>) -> Change {
        let Change::Write(byte, value) = self else { return self };
        let set = Field::containing(byte).filter(|field| field.per_slot).and_then(|field| {
            let key = key_of(Slot::new((byte.0 - field.address) as u8)?)?;
            Some(Change::Set(key, Column(field.address), value))
        });
        set.unwrap_or(self)
    }

    /// The sprite that it needs.
    pub fn key(&self) -> Option<&SpriteKey> {
        if let Change::Set(key, ..) = self { Some(key) } else { None }
    }

    /// The byte and value that it writes, with a sprite's key resolved through `roster`.
    pub fn write_among(&self, roster: &Roster, game: &Game) -> Option<(Byte, u8)> {
        match *self {
            Change::Write(byte, value) => Some((byte, value)),
            Change::Set(ref key, column, value) => {
                Some((column.of(roster.slot(game.data(), key)?), value))
            }
            Change::Spawn(_) => None,
        }
    }

    /// Makes it now, outside any recording.
    pub fn apply(&self, session: &mut Session) {
        let frame = session.frame();
        let (game, ram, graphics, roster) = session.parts();
        self.make(game, ram, graphics, roster, frame);
    }

    pub(crate) fn make(
        &self,
        game: &Game,
        ram: &mut Ram,
        graphics: &mut Graphics,
        roster: &mut Roster,
        frame: u32,
    ) {
        roster.update(ram, game.data(), frame);
        if let Change::Spawn(sprite) = self {
            _ = sprite.place(game, ram, graphics);
        } else if let Some((byte, value)) = self.write_among(roster, game) {
            ram[byte] = value;
        }
        roster.update(ram, game.data(), frame);
    }

    /// What it writes to: a sprite's column, or an address.
    pub fn target(&self) -> Option<(Option<&SpriteKey>, u16)> {
        match self {
            Change::Write(byte, _) => Some((None, byte.0)),
            Change::Set(key, column, _) => Some((Some(key), column.0)),
            Change::Spawn(_) => None,
        }
    }
}

/// `x[7] = 40`, `bat at 200,40`, or without its sprite, `x = 40`.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Change::Write(byte, value) => write!(f, "{} = {value}", Name(*byte)),
            Change::Set(_, column, value) => {
                let name = Field::containing(Byte(column.0)).map_or("", |field| field.name);
                write!(f, "{} = {value}", name.to_ascii_lowercase())
            }
            Change::Spawn(sprite) => write!(f, "{} at {},{}", sprite.name, sprite.x, sprite.y),
        }
    }
}

impl Edits {
    /// Adds an edit. A write takes the place of the same moment's last write to that byte, so that
    /// a drag leaves one edit and not hundreds.
    pub fn set(&mut self, edit: Edit) {
        let end = self.0.partition_point(|other| other.moment() <= edit.moment());
        let is_write =
            |other: &&mut Edit| other.is_made_with(&edit) && other.change.target().is_some();
        let mut writes = self.0[..end].iter_mut().rev().take_while(is_write);
        match writes.find(|other| other.change.target() == edit.change.target()) {
            Some(other) => other.change = edit.change,
            None => self.0.insert(end, edit),
        }
    }

    pub fn remove(&mut self, index: usize) -> Edit {
        self.0.remove(index)
    }

    pub fn retain(&mut self, keeps: impl FnMut(&Edit) -> bool) {
        self.0.retain(keeps);
    }

    /// The edits made inside a frame and right after it.
    #[inline]
    pub fn showing_at(&self, frame: u32) -> &[Edit] {
        let later = &self.0[self.0.partition_point(|edit| edit.shows_at() < frame)..];
        &later[..later.iter().take_while(|edit| edit.shows_at() == frame).count()]
    }

    /// The edits that the state at `frame` does not include yet.
    pub fn showing_after(&self, frame: u32) -> &[Edit] {
        &self.0[self.0.partition_point(|edit| edit.shows_at() <= frame)..]
    }
}

/// Adds each edit after those that its moment has already.
impl Extend<Edit> for Edits {
    fn extend<I: IntoIterator<Item = Edit>>(&mut self, edits: I) {
        self.0.extend(edits);
        self.0.sort_by_key(Edit::moment);
    }
}

impl Deref for Edits {
    type Target = [Edit];

    fn deref(&self) -> &[Edit] {
        &self.0
    }
}
