//! From a ROM's banks to the engine's data model.

mod areas;
pub(crate) mod art;
pub(crate) mod frames;
pub(crate) mod layout;
pub(crate) mod notes;
pub mod own_code;
pub(crate) mod placements;
pub(crate) mod view;
pub(crate) mod ways;

use crate::added::Code;
use crate::{Region, Rom};
pub use areas::NAMES as AREA_NAMES;
use faxsprite_engine::GameData;
use faxsprite_engine::data::{Animation, SPRITE_KINDS, sprite_ids};
use own_code::OwnCode;
use view::Read;
pub use view::Unreadable;

/// One bad pointer can spoil hundreds of screens, and the first few say enough.
const MOST_WARNINGS: usize = 12;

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
        "the Japanese release has not been tried, and its fixed bank is laid out differently; \
         scripts can be extracted and built, but neither engine is known to play it correctly"
    )]
    Japan,
    #[error("{0} has no sprite lists, so its screens are left empty; the game reads stale ones")]
    NoSpriteLists(&'static str),
    #[error("room {0} of the buildings has neighbours, which are left out")]
    RoomHasNeighbours(u8),
    #[error("{part} cannot be read: {cause}; that part is left empty")]
    Unreadable { part: String, cause: Unreadable },
    #[error("{way} leads to area {area}, which has no such screen")]
    LeadsNowhere { way: String, area: u8 },
    #[error("the tiles of weapon {0} are not loaded where the game draws them from")]
    MisplacedWeapon(u8),
    #[error("the sprites' tile counts have moved, and the native engine reads the old ones")]
    MovedTileCounts,
    #[error(
        "another tool has written over or bypassed what faxsprite built in: {}; build the same \
         file into this ROM again to mend it",
        .0.join(", ")
    )]
    Overwritten(Vec<String>),
    #[error("{0} more warnings are not shown")]
    More(usize),
}

#[derive(Default)]
struct Warnings(Vec<Warning>);

impl Warnings {
    fn add(&mut self, warning: Warning) {
        if !self.0.contains(&warning) {
            self.0.push(warning);
        }
    }

    /// What was read, or else `blank` and a warning about that part.
    fn or<T>(&mut self, read: Read<T>, blank: T, part: impl FnOnce() -> String) -> T {
        read.unwrap_or_else(|cause| {
            self.add(Warning::Unreadable { part: part(), cause });
            blank
        })
    }

    fn finish(mut self) -> Vec<Warning> {
        if self.0.len() > MOST_WARNINGS + 1 {
            let hidden = self.0.drain(MOST_WARNINGS..).count();
            self.0.push(Warning::More(hidden));
        }
        self.0
    }
}

impl Rom {
    /// Everything that the engine and the pictures need, read as the retail code reads it. A part
    /// that cannot be read is a warning.
    pub fn decode(&self) -> Decoded {
        self.decode_with(&mut ())
    }

    /// As [`decode`](Self::decode), but a hack's own loading code overrides what the retail code
    /// would read.
    pub fn decode_with(&self, own: &mut dyn OwnCode) -> Decoded {
        let mut warnings = Warnings::default();
        let edited = crate::code::Edits::of(&self.tables()).loads();
        if !edited.is_empty() {
            warnings.add(Warning::EditedLoader(edited));
        }
        if self.region() == Some(Region::Japan) {
            warnings.add(Warning::Japan);
        }
        let tables = self.tables();
        let areas = areas::decode(self, own, &mut warnings);
        let mut data = GameData {
            animations: core::array::from_fn(|id| {
                let entry = Animation::table_entry(tables.model(id as u8));
                Animation::from_table_entry(tables.word_at(entry))
            }),
            sprite_frames: frames::decode(self, frames::Owner::Sprites),
            own_poses: Vec::new(),
            hero_frames: frames::decode(self, frames::Owner::Hero),
            sprite_names: sprite_ids::GAME_NAMES.map(String::from).into(),
            art: art::decode(self, &tables, &areas, own, &mut warnings),
            areas,
            tables,
            is_pack: false,
            notes: Vec::new(),
            has_new_placings: false,
        };
        data.make_room_for_kinds();
        for id in self.tables().ids().skip(SPRITE_KINDS.into()) {
            data.sprite_names[usize::from(id)] = format!("sprite-{id}");
        }
        let spoiled = crate::own_art::decode(self, &mut data);
        notes::decode(self, &mut data);
        let art =
            spoiled.iter().map(|&id| format!("the art of {}", data.sprite_names[usize::from(id)]));
        let code = Code::recorded(&data.tables).map(|code| code.damage(&data.tables));
        let lost = Vec::from_iter(code.into_iter().flatten().chain(art));
        if !lost.is_empty() {
            warnings.0.insert(0, Warning::Overwritten(lost));
        }
        Decoded { data, warnings: warnings.finish() }
    }

    /// The data of [`decode`](Self::decode), without the warnings.
    pub fn data(&self) -> GameData {
        self.decode().data
    }
}
