use faxsprite_engine::Buttons as Inner;
use std::ops::{BitOr, BitOrAssign};

/// A set of the controller's buttons. Join them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Buttons(pub(crate) Inner);

impl Buttons {
    /// No button.
    pub const NONE: Buttons = Buttons(Inner::NONE);
    /// Walks right.
    pub const RIGHT: Buttons = Buttons(Inner::RIGHT);
    /// Walks left.
    pub const LEFT: Buttons = Buttons(Inner::LEFT);
    /// Climbs down.
    pub const DOWN: Buttons = Buttons(Inner::DOWN);
    /// Climbs up, talks, and opens a door.
    pub const UP: Buttons = Buttons(Inner::UP);
    /// Only steers the random numbers, as every button does.
    pub const START: Buttons = Buttons(Inner::START);
    /// Only steers the random numbers, as every button does.
    pub const SELECT: Buttons = Buttons(Inner::SELECT);
    /// Swings the weapon. With Up it casts, and with Down it uses the item.
    pub const B: Buttons = Buttons(Inner::B);
    /// Jumps, and flies with the wing boots.
    pub const A: Buttons = Buttons(Inner::A);

    /// From the game's own byte: A, B, Select, Start, Up, Down, Left and Right, highest bit first.
    pub const fn from_bits(bits: u8) -> Buttons {
        Buttons(Inner(bits))
    }

    /// The byte that [`from_bits`](Self::from_bits) takes.
    pub const fn bits(self) -> u8 {
        self.0.0
    }

    /// Whether all of `buttons` are in the set.
    pub const fn contains(self, buttons: Buttons) -> bool {
        self.bits() & buttons.bits() == buttons.bits()
    }
}

impl BitOr for Buttons {
    type Output = Buttons;

    fn bitor(self, other: Buttons) -> Buttons {
        Buttons(self.0 | other.0)
    }
}

impl BitOrAssign for Buttons {
    fn bitor_assign(&mut self, other: Buttons) {
        *self = *self | other;
    }
}
