use faxsprite_engine::hitbox;

/// The way that a figure looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Facing {
    /// Towards lower x.
    Left,
    /// Towards higher x.
    Right,
}

/// An edge of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The left edge.
    Left,
    /// The right edge.
    Right,
    /// The top edge.
    Top,
    /// The bottom edge.
    Bottom,
}

/// A box that collides. As in the game, sums wrap at 256, so the screen's two sides touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// Its left side.
    pub x: u8,
    /// Its top.
    pub y: u8,
    /// In pixels.
    pub width: u8,
    /// In pixels.
    pub height: u8,
}

impl Facing {
    pub(crate) fn of(facing: faxsprite_play::Facing) -> Facing {
        match facing {
            faxsprite_play::Facing::Left => Facing::Left,
            faxsprite_play::Facing::Right => Facing::Right,
        }
    }
}

impl Side {
    /// In the order of the engine's sides, and of a screen's neighbours.
    pub(crate) const ALL: [Side; 4] = [Side::Left, Side::Right, Side::Top, Side::Bottom];

    pub(crate) fn opposite(self) -> Side {
        Side::ALL[self as usize ^ 1]
    }
}

impl Rect {
    pub(crate) fn of(hitbox::Rect { x, y, width, height }: hitbox::Rect) -> Rect {
        Rect { x, y, width, height }
    }
}
