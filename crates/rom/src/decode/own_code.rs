//! The decoder's interface to a hack that has its own loading code.

use super::view::Read;
use faxsprite_engine::data::Placement;
use faxsprite_engine::data::art::{Palettes, Tile};
use faxsprite_engine::data::world::Destination;

/// The status bar's tiles start the background's tile memory, and blocks use them too.
pub const STATUS_TILE_COUNT: u16 = 60;

/// Runs a ROM's loading code. A method returns `None` where the retail code would do the work, and
/// the decoder then reads the data itself. `()` always returns `None`.
pub trait OwnCode {
    /// Where a way leads, and the lock on it.
    fn take(&mut self, _way: Way) -> Option<Read<(Destination, u8)>> {
        None
    }

    /// Loads the screen at a destination.
    fn load(&mut self, _to: &Destination) -> Option<Read<Loaded>> {
        None
    }

    /// The tiles that follow the status bar's in a set.
    fn tileset(&mut self, _number: u8) -> Option<Vec<Tile>> {
        None
    }

    fn palette(&mut self, _number: u8) -> Option<Palettes> {
        None
    }

    fn sprite_tiles(&mut self, _id: u8) -> Option<Read<Vec<Tile>>> {
        None
    }
}

impl OwnCode for () {}

/// A way that the hero can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    NewGame,
    Door { area: u8, region: u8, screen: u8, block: u8 },
    Passage { area: u8, screen: u8 },
    Gate { area: u8, screen: u8 },
}

/// A screen as the loading code left it in RAM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loaded {
    pub blocks: [u8; 256],
    pub neighbours: [u8; 4],
    /// The sprites that got a slot.
    pub placements: Vec<Placement>,
    pub event: u8,
    /// `Some` only if the screen overrides the entrance's tileset.
    pub tileset: Option<u8>,
    /// `Some` only if the screen overrides the entrance's palette.
    pub palette: Option<u8>,
    /// As in `Area`.
    pub properties: [u8; 256],
    /// As in `Area`.
    pub pointers: [u8; 23],
}
