//! Stable names for single sprites, which hold even when a script moves them to other slots.

use crate::names::{BadValue, ScreenId, excerpt, parse_number, parse_point, same_name};
use faxsprite_engine::data::{Category, Placement};
use faxsprite_engine::ram::layout::{ID, NONE, X, Y};
use faxsprite_engine::{GameData, Ram, Slot};
use std::fmt;
use std::str::FromStr;

/// One sprite, by its kind and how it came: `slime@208,160 on 0:0`, or `dart from frame 120`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpriteKey {
    /// The name or number of the kind that it came as.
    pub name: String,
    pub arrival: Arrival,
    /// Tells apart, from 1, sprites whose keys are otherwise equal. It is written as `#2`.
    pub number: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arrival {
    /// By the screen's list, or by the set-up.
    Placed { screen: ScreenId, x: u8, y: u8 },
    /// As a shot, a minion or a drop.
    Spawned { frame: u32 },
}

/// Who is in each slot, or was there last. A sprite that is killed keeps its key while it explodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roster {
    entries: [Option<Entry>; 8],
    /// The slots' ids at the last update.
    ids: [u8; 8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Entry {
    id: u8,
    arrival: Arrival,
    number: u8,
}

impl Roster {
    /// Each sprite counts as placed where it is.
    pub(crate) fn of(ram: &Ram) -> Roster {
        let mut roster = Roster { entries: [None; 8], ids: ids(ram) };
        Slot::all()
            .filter(|&slot| ram[ID.of(slot)] != NONE)
            .for_each(|slot| roster.place(slot, ram));
        roster
    }

    /// From the screen's placements, since the console has not loaded its sprites on entry.
    pub(crate) fn of_screen(ram: &Ram, data: &GameData) -> Roster {
        let (mut roster, screen) =
            (Roster { entries: [None; 8], ids: ids(ram) }, ScreenId::of(ram));
        for (slot, &Placement { id, x, y, .. }) in listed(ram, data) {
            roster.enter(slot, id, Arrival::Placed { screen, x, y });
        }
        roster
    }

    pub(crate) fn place(&mut self, slot: Slot, ram: &Ram) {
        let (screen, [id, x, y]) = (ScreenId::of(ram), [ID, X, Y].map(|it| ram[it.of(slot)]));
        self.ids[index(slot)] = id;
        self.enter(slot, id, Arrival::Placed { screen, x, y });
    }

    /// Adds the sprites that have appeared since the last update, as arrivals in `frame`.
    #[inline]
    pub fn update(&mut self, ram: &Ram, data: &GameData, frame: u32) {
        if self.ids != ids(ram) {
            self.take_in(ram, data, frame);
        }
    }

    #[cold]
    fn take_in(&mut self, ram: &Ram, data: &GameData, frame: u32) {
        let before = std::mem::replace(&mut self.ids, ids(ram));
        for slot in Slot::all() {
            let (old, [id, x, y]) = (before[index(slot)], [ID, X, Y].map(|it| ram[it.of(slot)]));
            if id == old || id == NONE || old != NONE && data.category(id) == Some(Category::Effect)
            {
                continue;
            }
            match listed(ram, data).any(|(its, it)| (its, it.id, it.x, it.y) == (slot, id, x, y)) {
                true => self.place(slot, ram),
                false => self.enter(slot, id, Arrival::Spawned { frame }),
            }
        }
    }

    fn enter(&mut self, slot: Slot, id: u8, arrival: Arrival) {
        self.entries[index(slot)] = None;
        let mut entries = (1..=8).map(|number| Some(Entry { id, arrival, number }));
        self.entries[index(slot)] = entries.find(|it| !self.entries.contains(it)).flatten();
    }

    /// The key of the sprite that is in a slot, or was there last.
    pub fn key(&self, data: &GameData, slot: Slot) -> Option<SpriteKey> {
        let Entry { id, arrival, number } = self.entries[index(slot)]?;
        Some(SpriteKey { name: script_name(data, id), arrival, number })
    }

    /// The slot of a sprite, while it is there.
    pub fn slot(&self, data: &GameData, key: &SpriteKey) -> Option<Slot> {
        let is_named = |id: u8| {
            parse_number(&key.name) == Some(id.into())
                || data.sprite_names.get(usize::from(id)).is_some_and(|it| same_name(it, &key.name))
        };
        let is_it =
            |it: Entry| (it.arrival, it.number) == (key.arrival, key.number) && is_named(it.id);
        Slot::all()
            .find(|&at| self.ids[index(at)] != NONE && self.entries[index(at)].is_some_and(is_it))
    }
}

/// What scripts and scenes call a kind: its name, unless that is another's too, or its number.
pub fn script_name(data: &GameData, id: u8) -> String {
    let (names, id) = (&data.sprite_names, usize::from(id));
    let is_first = |name: &&String| names.iter().position(|it| same_name(it, name)) == Some(id);
    let name = names.get(id).filter(|name| !name.is_empty()).filter(is_first);
    name.cloned().unwrap_or_else(|| id.to_string())
}

fn index(slot: Slot) -> usize {
    slot.number().into()
}

#[inline]
fn ids(ram: &Ram) -> [u8; 8] {
    std::array::from_fn(|slot| ram.0[usize::from(ID.0) + slot])
}

/// The screen's own sprites, each with the slot that it is loaded into.
fn listed<'a>(ram: &Ram, data: &'a GameData) -> impl Iterator<Item = (Slot, &'a Placement)> {
    let screen = data.screen_at(ScreenId::of(ram));
    Slot::all().zip(screen.map_or(&[][..], |screen| &screen.placements))
}

impl fmt::Display for SpriteKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.arrival {
            Arrival::Placed { screen, x, y } => write!(f, "{}@{x},{y} on {screen}", self.name)?,
            Arrival::Spawned { frame } => write!(f, "{} from frame {frame}", self.name)?,
        }
        if self.number > 1 { write!(f, " #{}", self.number) } else { Ok(()) }
    }
}

impl FromStr for SpriteKey {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<SpriteKey, BadValue> {
        let byte = |text: &str| u8::try_from(parse_number(text)?).ok();
        let read = || {
            let (rest, number) = text.rsplit_once('#').unwrap_or((text, "1"));
            let (name, arrival) = match rest.rsplit_once(" from frame ") {
                Some((name, frame)) => (name, Arrival::Spawned { frame: parse_number(frame)? }),
                None => {
                    let (rest, screen) = rest.rsplit_once(" on ")?;
                    let ((name, at), (area, number)) =
                        (rest.rsplit_once('@')?, screen.split_once(':')?);
                    let screen = ScreenId { area: byte(area)?, number: byte(number)? };
                    let (x, y) = parse_point(at).ok()?;
                    (name, Arrival::Placed { screen, x, y })
                }
            };
            let number = byte(number).filter(|number| (1..=8).contains(number))?;
            Some(SpriteKey { name: name.trim().into(), arrival, number })
        };
        read().ok_or_else(|| {
            BadValue::new(format!("`{}` is no sprite's key", excerpt(text)))
                .help("write it as in \"slime@208,160 on 0:0\" or \"dart from frame 120\"")
        })
    }
}
