//! From a ROM's banks to the engine's data model.

mod areas;
mod art;
mod entrances;
mod frames;
mod layout;
mod placements;
mod view;

use crate::{Error, Region, Rom, loader};
use faxsprite_engine::GameData;
use faxsprite_engine::data::{Animation, sprite_ids};

/// The game's data, and what in it may not be what the console would use.
#[derive(Clone)]
pub struct Decoded {
    pub data: GameData,
    pub warnings: Vec<Warning>,
}

/// Something in a ROM that was not decoded exactly, or may not have been.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    #[error(
        "the code that loads {} is not that of the USA release; this data is read as that release \
         reads it, and the game may differ",
        .0.join(", ")
    )]
    EditedLoader(Vec<&'static str>),
    #[error(
        "the Japanese release has not been verified, and keeps the experience for titles where \
         the native engine does not look; use the 6502 engine"
    )]
    Japan,
    #[error("{0} has no sprite lists, so its screens are left empty; the game reads stale ones")]
    NoSpriteLists(&'static str),
    #[error("room {0} of the buildings has neighbours, which are left out")]
    RoomHasNeighbours(u8),
    #[error("{0}, so these graphics are left blank")]
    BlankGraphics(Error),
    #[error("the tiles of weapon {0} are not loaded where the game draws them from")]
    MisplacedWeapon(u8),
}

impl Rom {
    /// Everything that the engine and the pictures need.
    pub fn decode(&self) -> Result<Decoded, Error> {
        let mut warnings = Vec::new();
        let edited = loader::edited_routines(self.fixed_bank());
        if !edited.is_empty() {
            warnings.push(Warning::EditedLoader(edited));
        }
        if self.region() == Some(Region::Japan) {
            warnings.push(Warning::Japan);
        }
        let tables = self.tables();
        let areas = areas::decode(self, &mut warnings)?;
        let data = GameData {
            animations: core::array::from_fn(|id| {
                Animation::from_table_entry(tables.word_at(Animation::table_entry(id as u8)))
            }),
            sprite_frames: frames::decode(self, loader::SPRITE_FRAME_BANK, loader::SPRITE_FRAMES),
            hero_frames: frames::decode(self, loader::HERO_FRAME_BANK, loader::HERO_FRAMES),
            sprite_names: sprite_ids::GAME_NAMES.map(String::from).into(),
            art: art::decode(self, &tables, &areas, &mut warnings),
            areas,
            tables,
        };
        Ok(Decoded { data, warnings })
    }

    /// The data of [`decode`](Self::decode), for callers that have nobody to warn.
    pub fn data(&self) -> Result<GameData, Error> {
        self.decode().map(|decoded| decoded.data)
    }
}
