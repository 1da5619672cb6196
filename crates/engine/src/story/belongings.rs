//! All of the hero that a dialogue reads or changes.

use super::Kind;
use crate::Ram;
use crate::data::world::BUILDINGS;
use crate::gear::{LISTS, Thing};
use crate::ram::Byte;
use crate::ram::layout::*;
use crate::screen::dress_hero;

/// The number of the temple in which he comes back to life.
pub const TEMPLE: Byte = Byte(0x0439);

/// A copy of those bytes of RAM, small enough to plan with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Belongings {
    lists: [List; 5],
    special: u8,
    /// The bits of `QUESTS`.
    pub quests: u8,
    pub gold: u32,
    pub experience: u16,
    pub title: u8,
    /// The title that a guru would give him.
    pub title_earned: u8,
    pub temple: u8,
    pub health: u8,
    pub magic: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct List {
    numbers: [u8; 8],
    length: u8,
    selected: u8,
}

impl List {
    fn numbers(&self) -> &[u8] {
        &self.numbers[..usize::from(self.length)]
    }
}

impl Belongings {
    pub fn of(ram: &Ram) -> Belongings {
        let lists = Kind::ALL.map(|kind| {
            let (list, count, selected) = LISTS[kind as usize];
            let length = ram[count].min(kind.room());
            let number = |index| if index < length { ram[list.at(index)] } else { 0 };
            let numbers = core::array::from_fn(|index| number(index as u8));
            List { numbers, length, selected: ram[selected] }
        });
        let [low, middle, high] = [0, 1, 2].map(|index| ram[GOLD.at(index)]);
        Belongings {
            lists,
            special: ram[SPECIAL_ITEMS],
            quests: ram[QUESTS],
            gold: u32::from_le_bytes([low, middle, high, 0]),
            experience: ram.word(EXPERIENCE),
            title: ram[TITLE],
            title_earned: ram[TITLE_EARNED],
            temple: ram[TEMPLE],
            health: ram[HERO_HEALTH],
            magic: ram[MAGIC_POINTS],
        }
    }

    /// Makes them the hero's, who takes up what is selected.
    pub fn write(&self, ram: &mut Ram) {
        for (its, (list, count, selected)) in self.lists.iter().zip(LISTS) {
            (0..).zip(its.numbers()).for_each(|(index, &number)| ram[list.at(index)] = number);
            (ram[count], ram[selected]) = (its.length, its.selected);
        }
        if ram[AREA] != BUILDINGS {
            ram[WEAPON] = ram[SELECTED_WEAPON];
        }
        dress_hero(ram);
        ram.bytes_mut::<3>(GOLD).copy_from_slice(&self.gold.to_le_bytes()[..3]);
        ram.set_word(EXPERIENCE, self.experience);
        (ram[SPECIAL_ITEMS], ram[QUESTS], ram[TEMPLE]) = (self.special, self.quests, self.temple);
        (ram[TITLE], ram[TITLE_EARNED]) = (self.title, self.title_earned);
        (ram[HERO_HEALTH], ram[MAGIC_POINTS]) = (self.health, self.magic);
    }

    pub fn has(&self, item: Thing) -> bool {
        self.count(item) > 0
    }

    /// With the one that is selected.
    pub fn count(&self, item: Thing) -> u8 {
        if let Some(bit) = item.special_bit() {
            return u8::from(self.special & bit != 0);
        }
        let list = &self.lists[item.kind() as usize];
        let listed = list.numbers().iter().filter(|&&number| number == item.number()).count();
        listed as u8 + u8::from(list.selected == item.number())
    }

    /// The selected one first, then those of its list. Rings and the like are left out.
    pub fn carried(&self, kind: Kind) -> impl Iterator<Item = Thing> + '_ {
        let listed = self.lists[kind as usize].numbers().iter();
        self.selected(kind).into_iter().chain(listed.map(move |&number| Thing::new(kind, number)))
    }

    pub fn selected(&self, kind: Kind) -> Option<Thing> {
        let number = self.lists[kind as usize].selected;
        (number != NONE).then(|| Thing::new(kind, number))
    }

    /// How many more its list can hold.
    pub fn room(&self, kind: Kind) -> u8 {
        kind.room() - self.lists[kind as usize].length
    }

    /// In a full list it takes the place of the last.
    ///
    /// Original: bank 12, `$9AF7`.
    pub fn give(&mut self, item: Thing) {
        if let Some(bit) = item.special_bit() {
            self.special |= bit;
            return;
        }
        let list = &mut self.lists[item.kind() as usize];
        list.length = item.kind().room().min(list.length + 1);
        list.numbers[usize::from(list.length) - 1] = item.number();
    }

    /// Takes one out of its list. One that is selected stays.
    ///
    /// Original: bank 12, `$9A6A`.
    pub fn take(&mut self, item: Thing) {
        if let Some(bit) = item.special_bit() {
            self.special &= !bit;
            return;
        }
        let list = &mut self.lists[item.kind() as usize];
        if let Some(index) = list.numbers().iter().position(|&number| number == item.number()) {
            list.numbers.copy_within(index + 1.., index);
            list.length -= 1;
            list.numbers[usize::from(list.length)] = 0;
        }
    }

    /// Whether the menu lets him choose it, outdoors.
    ///
    /// Original: bank 12, `$8B83`.
    pub fn can_select(&self, item: Thing) -> bool {
        let is_gear = item.kind() < Kind::Spell;
        let is_clad = self.selected(Kind::Weapon) == Some(Thing::BEST_GEAR[0]);
        let lacks_set = || !Thing::BEST_GEAR.iter().all(|&piece| self.has(piece));
        self.has(item)
            && item.special_bit().is_none()
            && !(is_gear && is_clad || Thing::BEST_GEAR.contains(&item) && lacks_set())
    }

    /// Chooses it as the menu does, if that would let him.
    ///
    /// Original: bank 12, `$8CA9`.
    pub fn select(&mut self, item: Thing) {
        if !self.can_select(item) || self.selected(item.kind()) == Some(item) {
            return;
        }
        let chosen = if Thing::BEST_GEAR.contains(&item) { &Thing::BEST_GEAR[..] } else { &[item] };
        for &item in chosen {
            let before = self.selected(item.kind());
            self.take(item);
            before.into_iter().for_each(|before| self.give(before));
            self.lists[item.kind() as usize].selected = item.number();
        }
    }

    /// Selects an item and uses it up, if he has it.
    pub fn use_up(&mut self, item: Thing) {
        self.select(item);
        if self.selected(Kind::Item) == Some(item) {
            self.lists[Kind::Item as usize].selected = NONE;
        }
    }
}
