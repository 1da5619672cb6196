//! How the game's own loader is asked for a screen: two of its entries, and what it is told.

use faxsprite_engine::ram::Byte;

pub const ENTER_BUILDING: u16 = 0xDAAF;
pub const ENTER_AREA: u16 = 0xDACD;

pub const NEXT_MAP: Byte = Byte(0x64);
pub const NEXT_PALETTE: Byte = Byte(0x65);
/// Where the hero starts.
pub const NEXT_BLOCK: Byte = Byte(0x6C);
pub const ROOM_TILESET: Byte = Byte(0x3D9);
pub const NEXT_SCENE: Byte = Byte(0x3DA);
