//! The one data model: tables, scripts, rooms and graphics, from a ROM or from a pack.

mod animation;
pub mod annex;
pub mod art;
mod edit;
mod frame;
mod kinds;
mod note;
mod resistance;
pub mod sequences;
pub mod sprite_ids;
pub mod tables;
pub mod texts;
pub mod world;

use crate::fault::Cause;
use crate::prepared::PreparedFrame;
use alloc::{string::String, vec::Vec};
pub use animation::Animation;
pub use art::Art;
pub use edit::{EditError, ScreenId, Stats};
pub use frame::{Cell, Frame, Frames, Poses};
pub use kinds::Loot;
pub use note::{Note, Outline};
pub use resistance::Resistance;
pub use tables::{Table, Tables};
pub use world::{Area, Placement, Screen};

/// The number of the game's kinds of sprite.
pub const SPRITE_KINDS: u8 = 101;
/// The limit with the kinds of the [`annex`]. Doubled in 8 bits, id 127 equals an empty slot's.
pub const MOST_KINDS: u8 = 127;

/// Everything that the engine reads and never changes.
#[derive(Clone, PartialEq, Eq)]
pub struct GameData {
    pub tables: Tables,
    /// By sprite id: how it picks its pose. Drawing a sprite that has none is a fault.
    pub animations: [Option<Animation>; 128],
    /// The frames of sprites and spells.
    pub sprite_frames: Frames,
    /// By sprite id: the poses of its own art, which it shows in place of those frames.
    pub own_poses: Vec<Poses>,
    /// The frames of the hero, his weapons and his shields.
    pub hero_frames: Frames,
    /// By sprite id: its name, in lower case with hyphens. Empty for an id that a pack leaves out.
    pub sprite_names: Vec<String>,
    pub areas: Vec<Area>,
    pub art: Art,
    /// The tables hold no code. Where a ROM would show its code as a pose, a pack shows pose 0.
    pub is_pack: bool,
    /// What scripts have changed, in order, for writing it out as a script again.
    pub notes: Vec<Note>,
    /// Whether a script has placed or removed sprites since loading. A later script builds on that.
    pub has_new_placings: bool,
}

impl GameData {
    /// Data with nothing in it, for a loader to fill.
    pub fn empty() -> GameData {
        GameData {
            tables: Tables::blank(),
            animations: [None; 128],
            sprite_frames: Frames::default(),
            own_poses: Vec::new(),
            hero_frames: Frames::default(),
            sprite_names: alloc::vec![String::new(); usize::from(SPRITE_KINDS)],
            areas: Vec::new(),
            art: Art::default(),
            is_pack: false,
            notes: Vec::new(),
            has_new_placings: false,
        }
    }

    pub fn screen(&self, area: u8, screen: u8) -> Option<&Screen> {
        self.areas.get(usize::from(area))?.screens.get(usize::from(screen))
    }

    /// The frame that a kind shows for a pose.
    pub fn pose(&self, id: u8, pose: u8) -> Option<&Frame> {
        self.prepared(id, pose).ok().map(PreparedFrame::frame)
    }

    #[inline(always)]
    pub(crate) fn prepared(&self, id: u8, pose: u8) -> Result<&PreparedFrame, Cause> {
        let own = self.own_poses.get(usize::from(id)).and_then(|poses| poses.prepared(pose));
        let first = || self.tables.get(tables::FIRST_FRAMES, id);
        own.map_or_else(|| self.sprite_frames.prepared(first().wrapping_add(pose)), Ok)
    }

    #[inline]
    pub fn category(&self, id: u8) -> Option<Category> {
        Category::from_byte(self.tables.get(tables::CATEGORIES, id))
    }

    /// The width and height that a kind starts with against walls.
    pub fn size(&self, id: u8) -> (u8, u8) {
        let class = self.tables.get(tables::SIZES, id);
        let length = |less_one| self.tables.get(less_one, class).saturating_add(1);
        (length(tables::SIZE_WIDTHS), length(tables::SIZE_HEIGHTS))
    }
}

/// What a sprite is to the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Category {
    /// Hurts, can be killed, and is frozen by the hour glass.
    Monster,
    /// A coin or bread.
    Reward,
    /// Talks when the hero presses Up.
    Person,
    /// Touches nothing.
    Effect,
    /// Starts a dialogue when touched, and vanishes.
    Trigger,
    /// Is picked up.
    Item,
    /// Hurts and vanishes; the shield stops it.
    Shot,
    /// A monster that the hour glass does not freeze, with a bigger death.
    Boss,
}

impl Category {
    /// All eight, in the order of the game's numbers for them.
    pub const ALL: [Category; 8] = {
        use Category::*;
        [Monster, Reward, Person, Effect, Trigger, Item, Shot, Boss]
    };

    #[inline]
    #[doc(hidden)]
    pub fn from_byte(byte: u8) -> Option<Category> {
        Category::ALL.get(usize::from(byte)).copied()
    }

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        ["monster", "reward", "person", "effect", "trigger", "item", "shot", "boss"][self as usize]
    }
}
