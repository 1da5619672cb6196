//! A record of changes. A ROM alone cannot tell what the retail game had in their place.

use super::{Placement, ScreenId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// A kind that was made as a copy of another, and has a name of its own.
    Kind {
        id: u8,
        like: u8,
    },
    /// A kind whose numbers or boxes were set.
    Stats(u8),
    Art(u8),
    Placed(ScreenId, Placement),
    Removed(ScreenId, Placement),
}
