//! What the tables say of a kind of sprite beyond its plain numbers: its drop, its resistances, and
//! whether the game has any use for it.

use super::sprite_ids::*;
use super::tables::{DROP_VALUES, DROPS, FIRST_FRAMES, TILE_COUNTS};
use super::{Animation, Category, GameData, Note, SPRITE_KINDS, Tables};
use crate::built_in;
use crate::tuning::{self, Unit};
use core::fmt;
use core::ops::Range;

/// What a sprite leaves when it dies. It shows as `coin 120`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loot {
    /// With its gold.
    Coin(u8),
    /// With the health that it gives.
    Bread(u8),
}

impl Loot {
    const COINS: Range<u8> = 0..48;
    const BREADS: Range<u8> = Loot::COINS.end..DROP_VALUES.len as u8;

    /// Decodes an entry of `DROP_VALUES`.
    pub fn at(tables: &Tables, entry: u8) -> Option<Loot> {
        let kind = if Loot::COINS.contains(&entry) { Loot::Coin } else { Loot::Bread };
        (entry < Loot::BREADS.end).then(|| kind(tables.get(DROP_VALUES, entry)))
    }

    pub fn of(tables: &Tables, id: u8) -> Option<Loot> {
        Loot::at(tables, tables.get(DROPS, id))
    }

    /// The entries of `DROP_VALUES` that can hold it.
    pub fn entries(self) -> Range<u8> {
        if matches!(self, Loot::Coin(_)) { Loot::COINS } else { Loot::BREADS }
    }

    pub fn worth(self) -> u8 {
        let (Loot::Coin(worth) | Loot::Bread(worth)) = self;
        worth
    }
}

impl fmt::Display for Loot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {}",
            if matches!(self, Loot::Coin(_)) { "coin" } else { "bread" },
            self.worth()
        )
    }
}

impl GameData {
    /// Whether a kind other than a trigger is invisible, or lost its frames to a version 1 build.
    pub fn lacks_picture(&self, id: u8) -> bool {
        let is_stripped = !self.tables.has_own_art(id)
            && self.tables.get(FIRST_FRAMES, id) == 0
            && self.tables.get(TILE_COUNTS, id) == 0
            && matches!(
                self.category(id),
                Some(Category::Monster | Category::Boss | Category::Person)
            );
        let is_unseen = self.animations.get(usize::from(id)) == Some(&Some(Animation::Invisible));
        (is_unseen || is_stripped) && self.category(id) != Some(Category::Trigger)
    }

    /// The retail ids that new kinds can take: no screen places them, the game's code neither
    /// spawns nor tests for them, and no script spawns them or has made or changed them.
    pub fn free_ids(&self) -> impl Iterator<Item = u8> + use<> {
        let mut is_used = [false; 256];
        let placed = self.areas.iter().flat_map(|area| &area.screens).flat_map(|on| &on.placements);
        let constants = tuning::all().filter(|tunable| tunable.unit() == Unit::Sprite);
        let made = constants.flat_map(|tunable| tunable.addresses()).map(|at| self.tables.at(at));
        let minions = built_in::companions(&self.tables).map(|[_, minion]| minion);
        let noted = self.notes.iter().filter(|note| note.screen().is_none()).filter_map(Note::id);
        let others = minions.chain(noted).chain(crate::foreign::kinds_in_use(&self.tables));
        for id in placed.map(|placement| placement.id).chain(made).chain(others) {
            is_used[usize::from(id)] = true;
        }
        for id in 0..SPRITE_KINDS {
            use Category::*;
            let is_named = matches!(id, 0..=ROCK | NECRON_AIDES | SNAKE..=SPELL_DEATH | SUGATA | SIR_GAWAINE..=WOLFMAN | TAMAZUTSU..=KING_GRIEVE | GLOVE..);
            is_used[usize::from(id)] |=
                is_named || !matches!(self.category(id), Some(Monster | Boss | Person));
        }
        (0..SPRITE_KINDS).filter(move |&id| !is_used[usize::from(id)])
    }
}
