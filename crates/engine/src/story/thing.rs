//! What dialogues and plans ask of a [`Thing`].

use crate::gear::{BEST, MATTOCK, RED_POTION, Thing, WING_BOOTS};
use core::fmt;

/// The lists of the inventory, in the menu's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Weapon,
    Armour,
    Shield,
    Spell,
    Item,
}

impl Kind {
    pub const ALL: [Kind; 5] = [Kind::Weapon, Kind::Armour, Kind::Shield, Kind::Spell, Kind::Item];

    /// How many its list holds, beside the one that is selected.
    pub fn room(self) -> u8 {
        if self == Kind::Item { 8 } else { 4 }
    }
}

impl Thing {
    pub const MATTOCK: Thing = Thing::item(MATTOCK);
    pub const WING_BOOTS: Thing = Thing::item(WING_BOOTS);
    pub const RED_POTION: Thing = Thing::item(RED_POTION);
    pub const ELIXIR: Thing = Thing::item(0x12);
    /// The Dragon Slayer, the battle suit and the battle helmet, which go on only all at once.
    pub const BEST_GEAR: [Thing; 3] = [
        Thing::new(Kind::Weapon, BEST),
        Thing::new(Kind::Armour, BEST),
        Thing::new(Kind::Shield, BEST),
    ];

    pub const fn new(kind: Kind, number: u8) -> Thing {
        Thing((kind as u8) << 5 | number & 0x1F)
    }

    /// All that have a name.
    pub fn known() -> impl Iterator<Item = Thing> {
        Thing::all().map(|it| it.0)
    }

    pub fn kind(self) -> Kind {
        Kind::ALL[usize::from(self.list())]
    }

    /// Whether it lies in the list of items, from which it is gone once used.
    pub fn is_used_up(self) -> bool {
        self.kind() == Kind::Item && self.special_bit().is_none()
    }
}

impl fmt::Display for Thing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_shield = self.kind() == Kind::Shield && self.number() < BEST;
        write!(f, "{}{}", self.name(), if is_shield { "-shield" } else { "" })
    }
}
