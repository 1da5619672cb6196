//! What people give, sell and ask for, and what death does to the hero.
//!
//! No frame runs any of this: a frame only reports [`Event::Dialogue`](crate::Event::Dialogue). A
//! host can play the dialogue with [`Story::talk`].

mod belongings;
mod dialogue;
mod thing;

pub use belongings::{Belongings, TEMPLE};
pub use dialogue::{Action, Answer, Condition, Dialogue, Ware};
pub use thing::Kind;

use crate::data::ScreenId;
use crate::data::Tables;
use crate::data::tables::TITLE_EXPERIENCE;
use crate::gear::FULL_BAR;
use crate::ram::layout::WON_MATTOCK;
use alloc::vec::Vec;

/// The highest title.
pub const LAST_TITLE: u8 = 15;

/// The part of a game that lies outside its frames.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Story {
    /// By the number that a person or a trigger holds.
    pub dialogues: Vec<Dialogue>,
    /// By the number in [`TEMPLE`]. With none, death is the end.
    pub temples: Vec<Temple>,
    /// By title: the gold with which the hero comes back to life.
    pub title_gold: [u16; 16],
}

/// Where the hero comes back to life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Temple {
    /// The scene, among the buildings.
    pub inside: ScreenId,
    /// The screen that he steps out to.
    pub outside: ScreenId,
    /// His place in the block map there.
    pub block: u8,
}

impl Story {
    /// Plays a dialogue. Gives the number of its messages, or `None` if there is no such dialogue.
    pub fn talk(&self, number: u8, answer: Answer, hero: &mut Belongings) -> Option<u32> {
        Some(self.dialogues.get(usize::from(number))?.play(answer, hero))
    }

    /// Brings a dead hero back, with the gold and experience of his title, and says where.
    ///
    /// Original: bank 12, `$95B1`, and bank 15, `$DB0A`.
    pub fn revive(&self, tables: &Tables, hero: &mut Belongings) -> Option<Temple> {
        let temple = *self.temples.get(usize::from(hero.temple))?;
        hero.title_earned = hero.title;
        hero.experience = experience_for(tables, hero.title);
        hero.gold = self.title_gold[usize::from(hero.title.min(LAST_TITLE))].into();
        (hero.health, hero.magic) = (FULL_BAR, FULL_BAR);
        hero.quests &= !WON_MATTOCK.1;
        Some(temple)
    }
}

/// The experience that earns a title.
pub fn experience_for(tables: &Tables, title: u8) -> u16 {
    title.checked_sub(1).map_or(0, |before| tables.word(TITLE_EXPERIENCE, before))
}
