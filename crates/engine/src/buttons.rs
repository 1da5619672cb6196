//! The controller.

use core::ops::{BitOr, BitOrAssign};

/// A set of the controller's buttons. Join them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Buttons(#[doc(hidden)] pub u8);

impl Buttons {
    /// No button.
    pub const NONE: Buttons = Buttons(0x00);
    /// Walks right.
    pub const RIGHT: Buttons = Buttons(0x01);
    /// Walks left.
    pub const LEFT: Buttons = Buttons(0x02);
    /// Climbs down.
    pub const DOWN: Buttons = Buttons(0x04);
    /// Climbs up, talks, and opens a door.
    pub const UP: Buttons = Buttons(0x08);
    /// Only steers the random numbers, as every button does.
    pub const START: Buttons = Buttons(0x10);
    /// Only steers the random numbers, as every button does.
    pub const SELECT: Buttons = Buttons(0x20);
    /// Swings the weapon. With Up it casts, and with Down it uses the item.
    pub const B: Buttons = Buttons(0x40);
    /// Jumps, and flies with the wing boots.
    pub const A: Buttons = Buttons(0x80);

    /// From the game's own byte: A, B, Select, Start, Up, Down, Left and Right, highest bit first.
    pub const fn from_bits(bits: u8) -> Buttons {
        Buttons(bits)
    }

    /// The byte that [`from_bits`](Self::from_bits) takes.
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether all of `buttons` are in the set.
    pub const fn contains(self, buttons: Buttons) -> bool {
        self.bits() & buttons.bits() == buttons.bits()
    }

    /// Each button with its name.
    #[doc(hidden)]
    pub const NAMED: [(&'static str, Buttons); 8] = [
        ("right", Buttons::RIGHT),
        ("left", Buttons::LEFT),
        ("down", Buttons::DOWN),
        ("up", Buttons::UP),
        ("start", Buttons::START),
        ("select", Buttons::SELECT),
        ("b", Buttons::B),
        ("a", Buttons::A),
    ];

    /// Whether any of `buttons` is in the set.
    #[inline]
    #[doc(hidden)]
    pub const fn any(self, buttons: Buttons) -> bool {
        self.0 & buttons.0 != 0
    }
}

impl BitOr for Buttons {
    type Output = Buttons;

    #[inline]
    fn bitor(self, other: Buttons) -> Buttons {
        Buttons(self.0 | other.0)
    }
}

impl BitOrAssign for Buttons {
    fn bitor_assign(&mut self, other: Buttons) {
        *self = *self | other;
    }
}
