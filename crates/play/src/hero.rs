//! Setting up the hero: his place, gear and state.

use crate::names::{BadValue, choose, number_up_to, parse_number, same_name};
pub use faxsprite_engine::Facing;
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::gear::{
    ARMOUR_NAMES, FULL_BAR, ITEM_NAMES, SHIELD_NAMES, SPECIAL_ITEM_NAMES, SPELL_NAMES, WEAPON_NAMES,
};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Ram, screen};

/// The longest that an item's timer can run: the game takes 128 and more for none.
const LONGEST_TIMER: u8 = 127;
const HIGHEST_TITLE: u8 = 15;
const MOST_GOLD: u32 = 0xFF_FFFF;

pub fn parse_facing(text: &str) -> Result<Facing, BadValue> {
    choose("facing", text, &["left", "right"]).map(|side| Facing::new(side == 1))
}

/// What to change about the hero. `None` leaves a field as it is. Gear is numbered as in
/// [`faxsprite_engine::gear`]. For gear and timers, 255 means none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HeroSetup {
    pub x: Option<u8>,
    pub y: Option<u8>,
    pub facing: Option<Facing>,
    pub weapon: Option<u8>,
    pub armour: Option<u8>,
    pub shield: Option<u8>,
    pub spell: Option<u8>,
    pub item: Option<u8>,
    /// One bit for each of [`SPECIAL_ITEM_NAMES`].
    pub carries: Option<u8>,
    /// This and the next three are the seconds that an item has left to work.
    pub ointment: Option<u8>,
    pub glove: Option<u8>,
    pub wing_boots: Option<u8>,
    pub hour_glass: Option<u8>,
    pub health: Option<u8>,
    pub magic: Option<u8>,
    pub title: Option<u8>,
    pub gold: Option<u32>,
    pub experience: Option<u16>,
}

impl HeroSetup {
    /// The keys of a scene's `[hero]`.
    pub const KEYS: [&str; 18] = [
        "x",
        "y",
        "facing",
        "weapon",
        "armour",
        "shield",
        "spell",
        "item",
        "carries",
        "ointment",
        "glove",
        "wing_boots",
        "hour_glass",
        "health",
        "magic",
        "title",
        "gold",
        "experience",
    ];

    /// Sets one of the keys of a scene's `[hero]` from text, such as `weapon` to `long-sword`.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), BadValue> {
        let key = Self::KEYS[choose("hero setting", key, &Self::KEYS)?];
        let up_to = |most: u8| number_up_to(key, text, most).map(Some);
        let or_none = |value: Result<Option<u8>, _>| match same_name(text, "none") {
            true => Ok(Some(NONE)),
            false => value,
        };
        let gear = |names: &[&str]| match parse_number(text) {
            Some(_) => up_to(names.len() as u8 - 1),
            None => choose(key, text, names).map(|number| Some(number as u8)),
        };
        match key {
            "x" => self.x = up_to(u8::MAX)?,
            "y" => self.y = up_to(u8::MAX)?,
            "facing" => self.facing = Some(parse_facing(text)?),
            "weapon" => self.weapon = or_none(gear(&WEAPON_NAMES))?,
            "armour" => self.armour = gear(&ARMOUR_NAMES)?,
            "shield" => self.shield = or_none(gear(&SHIELD_NAMES))?,
            "spell" => self.spell = or_none(gear(&SPELL_NAMES))?,
            "item" => self.item = or_none(item(text).map(Some))?,
            "carries" => self.carries = Some(special_items(text)?),
            "ointment" => self.ointment = or_none(up_to(LONGEST_TIMER))?,
            "glove" => self.glove = or_none(up_to(LONGEST_TIMER))?,
            "wing_boots" => self.wing_boots = or_none(up_to(LONGEST_TIMER))?,
            "hour_glass" => self.hour_glass = or_none(up_to(LONGEST_TIMER))?,
            "health" => self.health = up_to(FULL_BAR)?,
            "magic" => self.magic = up_to(FULL_BAR)?,
            "title" => self.title = up_to(HIGHEST_TITLE)?,
            "gold" => self.gold = Some(number_up_to(key, text, MOST_GOLD)?),
            _ => self.experience = Some(number_up_to(key, text, u16::MAX)?),
        }
        Ok(())
    }

    /// Reads a list of gear, as in `long-sword, studded-mail`.
    pub fn of_gear(list: &str) -> Result<HeroSetup, BadValue> {
        let kinds: [(&str, &[&str]); 4] = [
            ("weapon", &WEAPON_NAMES),
            ("armour", &ARMOUR_NAMES),
            ("shield", &SHIELD_NAMES),
            ("spell", &SPELL_NAMES),
        ];
        let all =
            kinds.into_iter().flat_map(|(key, names)| names.iter().map(move |&name| (key, name)));
        let (keys, names): (Vec<_>, Vec<_>) = all.unzip();
        let mut hero = HeroSetup::default();
        for name in list.split(',').filter(|name| !same_name(name, "")) {
            let found = choose("piece of gear", name, &names)?;
            if hero.entries().any(|(key, _)| key == keys[found]) {
                return Err(BadValue::new(format!("a set of gear has one {}", keys[found])));
            }
            hero.set(keys[found], names[found])?;
        }
        Ok(hero)
    }

    /// Each key that is set, with its value as TOML.
    pub fn entries(&self) -> impl Iterator<Item = (&'static str, String)> {
        let named = |number: u8, name: Option<&str>| match name {
            Some(name) => format!("\"{name}\""),
            None if number == NONE => "\"none\"".into(),
            None => number.to_string(),
        };
        let gear = |value: Option<u8>, names: &[&str]| {
            value.map(|number| named(number, names.get(usize::from(number)).copied()))
        };
        let number = |value: Option<u8>| value.map(|number| number.to_string());
        let values = [
            number(self.x),
            number(self.y),
            self.facing.map(|facing| format!("\"{}\"", facing.name())),
            gear(self.weapon, &WEAPON_NAMES),
            gear(self.armour, &ARMOUR_NAMES),
            gear(self.shield, &SHIELD_NAMES),
            gear(self.spell, &SPELL_NAMES),
            self.item.map(|number| named(number, item_name(number))),
            self.carries.map(|bits| format!("{:?}", special_item_names(bits).collect::<Vec<_>>())),
            gear(self.ointment, &[]),
            gear(self.glove, &[]),
            gear(self.wing_boots, &[]),
            gear(self.hour_glass, &[]),
            number(self.health),
            number(self.magic),
            number(self.title),
            self.gold.map(|gold| gold.to_string()),
            self.experience.map(|experience| experience.to_string()),
        ];
        Self::KEYS.into_iter().zip(values).filter_map(|(key, value)| Some((key, value?)))
    }

    /// Writes what is set into RAM.
    pub fn apply(&self, ram: &mut Ram) {
        let bytes = [
            (HERO_X, self.x),
            (HERO_X_FRACTION, self.x.and(Some(0))),
            (HERO_Y, self.y),
            (HERO_Y_FRACTION, self.y.and(Some(0))),
            (SELECTED_WEAPON, self.weapon),
            (WEAPON, self.weapon.filter(|_| ram[AREA] != BUILDINGS)),
            (ARMOUR, self.armour),
            (SHIELD, self.shield),
            (SELECTED_SPELL, self.spell),
            (SELECTED_ITEM, self.item),
            (SPECIAL_ITEMS, self.carries),
            (OINTMENT, self.ointment),
            (GLOVE, self.glove),
            (WING_BOOTS, self.wing_boots),
            (HOUR_GLASS, self.hour_glass),
            (HERO_HEALTH, self.health),
            (HERO_HEALTH_FRACTION, self.health.and(Some(0))),
            (MAGIC_POINTS, self.magic),
            (TITLE, self.title),
        ];
        for (byte, value) in bytes {
            ram[byte] = value.unwrap_or(ram[byte]);
        }
        if let Some(facing) = self.facing {
            ram.put(HERO_FACES_RIGHT, facing == Facing::Right);
        }
        if let Some([low, middle, high, _]) = self.gold.map(u32::to_le_bytes) {
            *ram.bytes_mut(GOLD) = [low, middle, high];
        }
        if let Some(experience) = self.experience {
            ram.set_word(EXPERIENCE, experience);
        }
        if self.armour.or(self.shield).is_some() {
            screen::dress_hero(ram);
        }
    }
}

pub(crate) fn item_name(number: u8) -> Option<&'static str> {
    ITEM_NAMES.iter().find(|&&(_, item)| item == number).map(|&(name, _)| name)
}

pub(crate) fn special_item_names(bits: u8) -> impl Iterator<Item = &'static str> {
    (0..).zip(SPECIAL_ITEM_NAMES).filter(move |(bit, _)| bits >> bit & 1 != 0).map(|(_, name)| name)
}

fn item(text: &str) -> Result<u8, BadValue> {
    match parse_number(text) {
        Some(_) => number_up_to("item", text, u8::MAX),
        None => Ok(ITEM_NAMES[choose("item", text, &ITEM_NAMES.map(|(name, _)| name))?].1),
    }
}

fn special_items(list: &str) -> Result<u8, BadValue> {
    let mut names = list.split(',').filter(|name| !same_name(name, "") && !same_name(name, "none"));
    names.try_fold(0, |bits, name| {
        Ok(bits | 1 << choose("special item", name, &SPECIAL_ITEM_NAMES)?)
    })
}
