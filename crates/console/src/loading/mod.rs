//! Decodes a ROM, running its own code for whatever it loads differently from the retail game.

mod own_code;
mod probe;

use faxsprite_cpu::CartridgeRam;
use faxsprite_engine::GameData;
use faxsprite_rom::code::Edits;
use faxsprite_rom::{Decoded, Rom, Warning};
use own_code::Player;
use std::ops::Range;

/// The loading that we follow by running it. Any other that is edited gets a warning.
const FOLLOWED: [&str; 11] = [
    "ways",
    "doors",
    "passages",
    "areas",
    "screens",
    "block properties",
    "sprite lists",
    "sprite graphics",
    "tilesets",
    "palettes",
    "bank switching",
];
/// The code that finds an area's data, and that which puts a screen together.
const AREAS_AND_SCREENS: Range<u16> = 0xDC78..0xDD61;

/// A ROM as a new game finds it.
#[derive(Clone)]
pub struct Loaded {
    pub data: GameData,
    pub warnings: Vec<Warning>,
    /// Some hacks copy code there as they start.
    pub cartridge: CartridgeRam,
}

impl From<Decoded> for Loaded {
    fn from(Decoded { data, warnings }: Decoded) -> Loaded {
        Loaded { data, warnings, cartridge: CartridgeRam::default() }
    }
}

/// What is left to the ROM's code. The rest is decoded, which is far quicker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub ways: bool,
    pub screens: bool,
    pub tilesets: bool,
    pub palettes: bool,
    pub sprite_tiles: bool,
}

impl Share {
    pub const ALL: Share =
        Share { ways: true, screens: true, tilesets: true, palettes: true, sprite_tiles: true };

    fn of(edits: &Edits) -> Share {
        let loads = edits.loads();
        let any = |names: &[&str]| names.iter().any(|name| loads.contains(name));
        if any(&["bank switching"]) {
            return Share::ALL;
        }
        Share {
            ways: any(&FOLLOWED),
            screens: any(&["screens", "block properties", "sprite lists", "palettes"])
                || edits.touch(AREAS_AND_SCREENS),
            tilesets: any(&["tilesets"]),
            palettes: any(&["palettes"]),
            sprite_tiles: any(&["sprite graphics"]),
        }
    }
}

/// Everything that the engines and the pictures need. What cannot be read is a warning.
pub fn load(rom: &Rom) -> Loaded {
    load_timed(rom).0
}

/// As [`load`], with what [`is_slowed`] gives if loading has started a game anyway.
pub fn load_timed(rom: &Rom) -> (Loaded, Option<bool>) {
    let edits = Edits::of(&rom.tables());
    if edits.0.is_empty() {
        return (rom.decode().into(), None);
    }
    let player = Player::new(rom, Share::of(&edits)).ok();
    let is_slowed = player.as_ref().is_some_and(Player::is_slowed);
    (load_by(rom, player), Some(is_slowed))
}

/// As [`load`], with the caller's choice of what is run.
pub fn load_sharing(rom: &Rom, share: Share) -> Loaded {
    load_by(rom, Player::new(rom, share).ok())
}

fn load_by(rom: &Rom, player: Option<Player>) -> Loaded {
    let Some(mut player) = player else {
        // The decoder's own warning names the edited loading.
        return rom.decode().into();
    };
    let Decoded { data, mut warnings } = rom.decode_with(&mut player);
    warnings.retain_mut(|warning| match warning {
        Warning::EditedLoader(loads) => {
            loads.retain(|what| !FOLLOWED.contains(what));
            !loads.is_empty()
        }
        _ => true,
    });
    Loaded { data, warnings, cartridge: player.cartridge().clone() }
}

/// Whether a new game's main loop takes more than a video frame for a turn, even with no sprites.
pub fn is_slowed(rom: &Rom) -> bool {
    Player::new(rom, Share::ALL).is_ok_and(|player| player.is_slowed())
}
