/// The way that a sprite or the hero faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Facing {
    /// Towards lower x.
    Left,
    /// Towards higher x.
    Right,
}

#[doc(hidden)]
impl Facing {
    #[inline]
    pub fn new(right: bool) -> Facing {
        if right { Facing::Right } else { Facing::Left }
    }

    pub fn name(self) -> &'static str {
        ["left", "right"][self as usize]
    }
}
