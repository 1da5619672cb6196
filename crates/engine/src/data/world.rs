//! Areas, their screens, and the ways between them.

use alloc::{string::String, vec::Vec};

/// The area that holds the insides of buildings. Its screens are scenes: a room and its people.
pub const BUILDINGS: u8 = 4;

/// Screens that share a set of blocks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    pub name: String,
    /// What each of the 256 blocks is to those who touch it: one of [`property`].
    pub properties: [u8; 256],
    /// How each of the 256 blocks looks.
    pub looks: [BlockLook; 256],
    pub screens: Vec<Screen>,
    /// The names of the first screens, by number. The retail game has none.
    pub screen_names: Vec<String>,
    /// In the game's order: the first that matches wins.
    pub doors: Vec<Door>,
    /// Where the [`property::PASSAGE`] and [`property::LADDER_PASSAGE`] blocks of a screen lead.
    pub passages: Vec<Passage>,
    /// Where the [`property::GATE`] and [`property::HIDDEN_GATE`] blocks of a screen lead.
    pub gates: Vec<Passage>,
    pub region: u8,
    pub music: u8,
    /// What the original keeps in `AREA_POINTERS`. Only the 6502 engine reads it.
    pub pointers: [u8; 23],
}

/// The values of [`Area::properties`] that mean something to the engine's code.
/// `SOLID_PROPERTIES` says which ones block movement.
pub mod property {
    pub const AIR: u8 = 0;
    pub const SOLID: u8 = 1;
    pub const LADDER: u8 = 2;
    pub const DOOR: u8 = 3;
    /// Sprites pass behind it.
    pub const FOREGROUND: u8 = 4;
    pub const CRUMBLING: u8 = 5;
    pub const PUSHABLE: u8 = 6;
    /// Foreground that leads to another screen of the area.
    pub const PASSAGE: u8 = 9;
    pub const LADDER_PASSAGE: u8 = 10;
    /// Leads to another area, or out of a building.
    pub const GATE: u8 = 12;
    /// A gate that is also foreground.
    pub const HIDDEN_GATE: u8 = 13;
}

/// The picture of a block of 16 by 16 pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BlockLook {
    /// Top left, top right, bottom left, bottom right.
    pub tiles: [u8; 4],
    /// Four palette numbers of two bits, lowest first: for even and odd columns of an even row of
    /// the block map, then of an odd row.
    pub attributes: u8,
}

/// One screen: 16 by 13 visible blocks, and the sprites that start on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screen {
    /// 16 to a row. Rows 13 and 14 lie below the picture, and row 15 is zero.
    pub blocks: [u8; 256],
    /// The screens to the left, right, above and below, or 255.
    pub neighbours: [u8; 4],
    pub placements: Vec<Placement>,
    /// The special event (1 is a boss), or 255.
    pub event: u8,
    /// An index into `Art::tilesets`.
    pub tileset: u8,
    /// An index into `Art::palettes`.
    pub palette: u8,
    /// An index into `Art::sprite_palettes`.
    pub sprite_palette: u8,
    /// Where the hero comes in, if the screen says.
    pub start: Option<(u8, u8)>,
}

/// A sprite that starts on a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub id: u8,
    pub x: u8,
    pub y: u8,
    /// The dialogue of a person, or 255.
    pub value: u8,
}

/// A door of a screen. It opens only while a [`property::DOOR`] block is in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Door {
    pub screen: u8,
    /// Its place in the block map.
    pub block: u8,
    /// Below 32 it stays in the area, 254 and 255 lead to another region, the rest into a building.
    pub kind: u8,
    /// The key or ring that opens it, 1 to 8, or 0. A door between regions has the lock for the
    /// area's own region here, but the game reads `REGION_LOCKS`.
    pub lock: u8,
    /// `None` if it leads to no screen, or if the data does not tell where.
    pub to: Option<Destination>,
}

/// A way out of a screen that the hero takes by walking into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passage {
    pub screen: u8,
    pub to: Destination,
}

/// Where a door or passage leads, and what changes on the way. `None` keeps what the hero had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Destination {
    pub journey: Journey,
    pub area: u8,
    /// An index into the area's screens: in the buildings, a scene.
    pub screen: u8,
    /// The number of its block map: in the buildings a room, and elsewhere `screen`.
    pub map: u8,
    /// The place in the block map where the hero arrives.
    pub block: u8,
    /// An index into `Art::palettes`.
    pub palette: u8,
    /// An index into `Art::tilesets`.
    pub tileset: Option<u8>,
    pub music: Option<u8>,
    pub region: Option<u8>,
}

/// How much the game loads on the way to a [`Destination`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Journey {
    /// Another screen of the area. Original: bank 15, `$DAA0`.
    #[default]
    Screen,
    /// Another area, as through a town's gate. Original: bank 15, `$DACD`.
    Area,
    /// Another area, with the hero's state reset. Original: bank 15, `$DADC`.
    Region,
    /// A building, which remembers the way back. Original: bank 15, `$DAAF`.
    Building,
}

impl Destination {
    /// A screen of the area that the hero is in.
    pub fn nearby(area: u8, screen: u8, block: u8, palette: u8) -> Destination {
        Destination { area, screen, map: screen, block, palette, ..Destination::default() }
    }

    /// The hero's position on arrival.
    pub fn position(&self) -> (u8, u8) {
        (self.block << 4, self.block & 0xF0)
    }
}
