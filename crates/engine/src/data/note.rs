//! A record of changes. A ROM alone cannot tell what the retail game had in their place.

use super::{Placement, ScreenId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// A kind that was made as a copy of another, and has a name of its own.
    Kind {
        id: u8,
        like: u8,
    },
    /// The entries of `annex::CONTINUED` that a copied kind got from its model.
    Copied(u8, [u8; 15]),
    /// A kind whose numbers or boxes were set.
    Stats(u8),
    /// A stat before and after scaling by a percentage. `table` indexes `annex::CONTINUED`.
    Scaled {
        id: u8,
        table: u8,
        from: u8,
        to: u8,
    },
    Art(u8),
    /// The outline that a kind had before it was given its own art.
    Replaced(u8, Outline),
    Placed(ScreenId, Placement),
    /// The last field is its index in the screen's original list, or 255 if unknown.
    Removed(ScreenId, Placement, u8),
    /// A screen that had all its monsters and bosses removed.
    Cleared(ScreenId),
}

/// The bounding box of a kind's poses and its mirror axis, relative to the sprite's position. All
/// are 0 for a kind that shows nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    pub left: i16,
    pub right: i16,
    pub bottom: i16,
    pub axis: i16,
}

impl Note {
    /// The kind that it is about.
    pub fn id(&self) -> Option<u8> {
        match *self {
            Note::Kind { id, .. } | Note::Scaled { id, .. } | Note::Copied(id, _) => Some(id),
            Note::Stats(id) | Note::Art(id) | Note::Replaced(id, _) => Some(id),
            Note::Placed(_, sprite) | Note::Removed(_, sprite, _) => Some(sprite.id),
            Note::Cleared(_) => None,
        }
    }

    /// The screen whose list it changed.
    pub fn screen(&self) -> Option<ScreenId> {
        match *self {
            Note::Placed(screen, _) | Note::Removed(screen, ..) | Note::Cleared(screen) => {
                Some(screen)
            }
            _ => None,
        }
    }
}
