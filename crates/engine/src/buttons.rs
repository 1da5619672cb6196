//! The controller.

use core::ops::BitOr;

/// A set of the controller's buttons, in the game's bit order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Buttons(pub u8);

impl Buttons {
    pub const NONE: Buttons = Buttons(0);
    pub const RIGHT: Buttons = Buttons(0x01);
    pub const LEFT: Buttons = Buttons(0x02);
    pub const DOWN: Buttons = Buttons(0x04);
    pub const UP: Buttons = Buttons(0x08);
    pub const START: Buttons = Buttons(0x10);
    pub const SELECT: Buttons = Buttons(0x20);
    /// Swings the weapon; with Up it casts, with Down it uses the item.
    pub const B: Buttons = Buttons(0x40);
    /// Jumps, and flies with the wing boots.
    pub const A: Buttons = Buttons(0x80);

    /// Each button with its name.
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
