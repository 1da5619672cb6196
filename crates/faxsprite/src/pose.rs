use crate::Session;
use faxsprite_engine::figures::{self, Pose};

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
        figures::poses(self.inner.ram(), self.data())
    }
}
