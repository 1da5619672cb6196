//! A record of changes. A ROM alone cannot tell what the retail game had in their place.

use super::{Placement, ScreenId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// A kind that was made as a copy of another, and has a name of its own.
    Kind {
        id: u8,
        like: u8,
    },
    /// The entries of `annex::CONTINUED` that such a kind got from its model.
    Copied(u8, [u8; 15]),
    /// A kind whose numbers or boxes were set.
    Stats(u8),
    /// One of a kind's numbers, by its place in `annex::CONTINUED`, before and after a percentage.
    Scaled {
        id: u8,
        table: u8,
        from: u8,
        to: u8,
    },
    Art(u8),
    /// The picture that a kind had before any art of its own.
    Replaced(u8, Outline),
    Placed(ScreenId, Placement),
    /// With its place in the screen's list as the game had it, or 255 if that is not known.
    Removed(ScreenId, Placement, u8),
    /// A screen whose monsters and bosses were removed whatever they were.
    Cleared(ScreenId),
}

/// The edges of the cell that holds a kind's poses, and the x about which it turns, from the
/// sprite's position. All are 0 for a kind that shows nothing.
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
