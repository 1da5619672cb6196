use crate::Session;
use faxsprite_engine::figures;

/// One picture of a sprite that the game would draw, for a host with art of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pose {
    /// The sprite's slot.
    pub slot: u8,
    /// Its kind.
    pub id: u8,
    /// Which of the kind's pictures, from 0. A plain walker alternates between 0 and 1.
    pub number: u8,
    /// The left side of the sprite, or of this piece of it.
    pub x: u8,
    /// Its top.
    pub y: u8,
    /// Pictures face left; this one is to face right.
    pub mirrored: bool,
    /// It is to be flipped from top to bottom.
    pub upside_down: bool,
}

impl Session {
    /// What to draw for the sprites as they are now, from slot 7 down. A sprite that is hidden or
    /// blinking has no pose, and a death effect or the snake has several.
    ///
    /// The poses are those of the retail code's animations, also for a hack with edited code. It
    /// allocates nothing.
    ///
    /// ```
    /// # use faxsprite::{Buttons, Game, Session};
    /// # let game = Game::starter();
    /// # let mut session = Session::new(&game, game.find_screen("arena")?)?;
    /// session.spawn(game.find_sprite("beetle")?, 200, 160)?;
    /// let mut seen = std::collections::BTreeSet::new();
    /// for _ in 0..30 {
    ///     session.step(Buttons::NONE)?;
    ///     seen.extend(session.poses().map(|pose| pose.number));
    /// }
    /// assert_eq!(Vec::from_iter(seen), [0, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn poses(&self) -> impl Iterator<Item = Pose> {
        figures::poses(self.inner.ram(), self.data()).map(|pose| {
            let figures::Pose { slot, id, number, x, y, mirrored, upside_down } = pose;
            Pose { slot: slot.number(), id, number, x, y, mirrored, upside_down }
        })
    }
}
