//! The numbers and names of what the hero carries. A name's place in its list is its number.

use crate::Ram;
use crate::data::world::BUILDINGS;
use crate::ram::layout::*;
use crate::ram::{Array, Byte};
use crate::story::Belongings;

pub static WEAPON_NAMES: [&str; 4] = ["dagger", "long-sword", "giant-blade", "dragon-slayer"];
pub static ARMOUR_NAMES: [&str; 4] = ["leather", "studded-mail", "full-plate", "battle-suit"];
pub static SHIELD_NAMES: [&str; 4] = ["small", "large", "magic", "battle-helmet"];
pub static SPELL_NAMES: [&str; 5] = ["deluge", "thunder", "fire", "death", "tilte"];

/// The number of the best weapon, armour and shield, which are found and not bought.
pub const BEST: u8 = 3;

/// The key for lock 1; those for locks 2 to 5 follow it.
pub const FIRST_KEY: u8 = 4;
pub const MATTOCK: u8 = 9;
pub const HOUR_GLASS: u8 = 13;
pub const WING_BOOTS: u8 = 15;
pub const RED_POTION: u8 = 16;

/// The items that do something when selected.
pub static ITEM_NAMES: [(&str, u8); 9] = [
    ("key-a", FIRST_KEY),
    ("key-k", FIRST_KEY + 1),
    ("key-q", FIRST_KEY + 2),
    ("key-j", FIRST_KEY + 3),
    ("key-jo", FIRST_KEY + 4),
    ("mattock", MATTOCK),
    ("hour-glass", HOUR_GLASS),
    ("wing-boots", WING_BOOTS),
    ("red-potion", RED_POTION),
];

/// The special items, from the lowest bit of `SPECIAL_ITEMS` up.
pub static SPECIAL_ITEM_NAMES: [&str; 8] = [
    "black-onyx",
    "pendant",
    "magical-rod",
    "elixir",
    "demons-ring",
    "ring-of-dworf",
    "ring-of-ruby",
    "ring-of-elf",
];
/// Their numbers as items.
const SPECIAL_ITEM_NUMBERS: [u8; 8] = [0x14, 0x13, 0x0A, 0x12, 3, 2, 1, 0];

/// What opens each lock, from lock 1 on.
pub static KEY_NAMES: [&str; 8] =
    ["key-a", "key-k", "key-q", "key-j", "key-jo", "ring-of-elf", "ring-of-dworf", "demons-ring"];

/// The name of the key or ring that opens a lock.
pub fn key_name(lock: u8) -> Option<&'static str> {
    KEY_NAMES.get(usize::from(lock.checked_sub(1)?)).copied()
}

/// The most health, and the most magic points, that the hero can have.
pub const FULL_BAR: u8 = 80;

/// Anything that the hero can own, as shops and dialogues number it: one of the menu's five lists
/// in the top three bits, and its number in the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Thing(pub u8);

/// Each list of the menu: what is in it, its length, and what has been chosen from it.
pub(crate) const LISTS: [(Array, Byte, Byte); 5] = [
    (WEAPONS, WEAPON_COUNT, SELECTED_WEAPON),
    (ARMOURS, ARMOUR_COUNT, ARMOUR),
    (SHIELDS, SHIELD_COUNT, SHIELD),
    (SPELLS, SPELL_COUNT, SELECTED_SPELL),
    (ITEMS, ITEM_COUNT, SELECTED_ITEM),
];
const SPELL_LIST: u8 = 3;
const ITEM_LIST: u8 = 4;

impl Thing {
    const fn of(list: u8, number: u8) -> Thing {
        Thing(list << 5 | number & 0x1F)
    }

    pub const fn item(number: u8) -> Thing {
        Thing::of(ITEM_LIST, number)
    }

    /// The key or ring that opens a lock.
    pub fn for_lock(lock: u8) -> Option<Thing> {
        Thing::named(key_name(lock)?)
    }

    /// All that have a name.
    pub fn all() -> impl Iterator<Item = (Thing, &'static str)> {
        let gear = [&WEAPON_NAMES[..], &ARMOUR_NAMES, &SHIELD_NAMES, &SPELL_NAMES];
        let gear = (0..).zip(gear).flat_map(|(list, names)| {
            (0..).zip(names).map(move |(number, &name)| (Thing::of(list, number), name))
        });
        let special = SPECIAL_ITEM_NAMES.into_iter().zip(SPECIAL_ITEM_NUMBERS);
        let items = ITEM_NAMES.into_iter().chain(special);
        gear.chain(items.map(|(name, number)| (Thing::item(number), name)))
    }

    pub fn named(name: &str) -> Option<Thing> {
        Thing::all().find(|it| it.1 == name).map(|it| it.0)
    }

    pub fn name(self) -> &'static str {
        Thing::all().find(|it| it.0 == self).map_or("an unused item", |it| it.1)
    }

    /// Its list's line in the menu.
    pub fn list(self) -> u8 {
        (self.0 >> 5).min(ITEM_LIST)
    }

    pub fn number(self) -> u8 {
        self.0 & 0x1F
    }

    /// Its bit of `SPECIAL_ITEMS`, if it is in no list.
    pub fn special_bit(self) -> Option<u8> {
        SPECIAL_ITEM_NUMBERS.iter().position(|&it| Thing::item(it) == self).map(|bit| 1 << bit)
    }

    pub fn is_selected(self, ram: &Ram) -> bool {
        ram[LISTS[usize::from(self.list())].2] == self.number()
    }

    /// Its line in its list, which holds only what is not selected.
    pub fn line(self, ram: &Ram) -> Option<u8> {
        carried(ram, self.list()).position(|it| it == self).map(|line| line as u8)
    }

    /// How many of it the hero owns.
    pub fn count(self, ram: &Ram) -> u8 {
        match self.special_bit() {
            Some(bit) => u8::from(ram[SPECIAL_ITEMS] & bit != 0),
            None => {
                let spare = carried(ram, self.list()).filter(|&it| it == self).count();
                spare as u8 + u8::from(self.is_selected(ram))
            }
        }
    }

    /// Whether the menu would let him select it here.
    ///
    /// Original: bank 15, `$E016`.
    pub fn can_be_chosen(self, ram: &Ram) -> bool {
        let has_menu = ram[AREA] != BUILDINGS && (ram[AREA], ram[SCREEN]) != (0, 0);
        has_menu && self.line(ram).is_some() && Belongings::of(ram).can_select(self)
    }

    /// Selects it as the menu does, if it can be.
    pub fn choose(self, ram: &mut Ram) {
        if self.can_be_chosen(ram) && !self.is_selected(ram) {
            let mut hero = Belongings::of(ram);
            hero.select(self);
            hero.write(ram);
        }
    }
}

fn carried(ram: &Ram, list: u8) -> impl Iterator<Item = Thing> {
    let (numbers, length, _) = LISTS[usize::from(list)];
    (0..ram[length].min(8)).map(move |line| Thing::of(list, ram[numbers.at(line)]))
}

/// The best weapon, armour or shield that the hero could put on here in place of a worse one, or a
/// spell if he has selected none.
pub fn upgrade(ram: &Ram) -> Option<Thing> {
    (0..ITEM_LIST).find_map(|list| {
        let worn = ram[LISTS[usize::from(list)].2];
        let is_better = |it: &Thing| worn == NONE || list != SPELL_LIST && it.number() > worn;
        carried(ram, list).filter(|it| is_better(it) && it.can_be_chosen(ram)).max()
    })
}
