use crate::{Buttons, OwnHero, Session, Stop};

impl Session {
    /// Runs one frame of the sprites alone, against a hero whom you move. `held` only steers the
    /// random numbers, and lets him talk with Up. It allocates nothing.
    ///
    /// The session still keeps his health, gold, experience, invulnerability and the time that his
    /// items have left. Knocking him back, and taking him to [another screen](Self::load_screen),
    /// are yours to do.
    ///
    /// ```
    /// use faxsprite::{Buttons, Event, Facing, Game, OwnHero, Rect, Session};
    ///
    /// let game = Game::starter();
    /// let mut session = Session::new(&game, game.find_screen("arena")?)?;
    /// session.spawn(game.find_sprite("beetle")?, 120, 160)?;
    ///
    /// let mut hero = OwnHero::new(48, 144, Facing::Right);
    /// hero.strike = Some(Rect { x: 64, y: 160, width: 64, height: 4 });
    /// session.step_sprites(&hero, Buttons::NONE)?;
    /// assert!(session.events().any(|event| matches!(event, Event::SpriteHit { .. })));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn step_sprites(&mut self, hero: &OwnHero, held: Buttons) -> Result<(), Stop> {
        if self.status().is_err() {
            return self.step(held);
        }
        let data = self.game.inner.data();
        let frame = hero.enter(self.inner.ram_mut(), data);
        let outcome = self.inner.step_sprites(held);
        frame.leave(self.inner.ram_mut(), data);
        outcome.map_err(Stop::of)
    }
}
