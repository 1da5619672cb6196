use crate::{Error, Game, Stats};

/// Sprites of your own.
impl Game {
    /// Makes `id` a copy of the kind `like` under a new name, with the same script, stats, size,
    /// drop, animation and art. The game must be [native](Self::is_native).
    ///
    /// A name is a letter and up to 63 more letters, digits and hyphens, in lower case. Take an id
    /// that [has no name](Self::sprite_name), or that of a plain monster: the engine's code treats
    /// shots, items, effects and some bosses by their ids.
    ///
    /// ```
    /// let mut game = faxsprite::Game::starter();
    /// game.copy_sprite(game.find_sprite("beetle")?, 20, "scarab")?;
    /// game.add_scripts("scarab.basm", ".entrypoint scarab\nBehavior_WalkForward ticks=0 speed=3\nEnd")?;
    ///
    /// let mut stats = game.stats(20)?;
    /// stats.health = 60;
    /// game.set_stats(20, &stats)?;
    /// # assert_eq!(game.stats(20)?.health, 60);
    /// # Ok::<(), faxsprite::Error>(())
    /// ```
    pub fn copy_sprite(&mut self, like: u8, id: u8, name: &str) -> Result<(), Error> {
        self.require_native("add a kind of sprite")?;
        self.edit_world(|data| data.copy_sprite(like, id, name))
    }

    /// Gives a kind of sprite the poses of a PNG, as `.art` does in a script. The sheet is laid out
    /// as `faxsprite export` writes it, and has only the colours of the kind's palettes.
    pub fn set_art(&mut self, id: u8, png: &[u8]) -> Result<(), Error> {
        self.stats(id)?;
        let line = format!(".art {id} \"sheet\"");
        self.assemble("set_art", line.as_bytes(), &mut |_: &str| Ok(png.to_vec()))
    }

    /// The numbers of a kind of sprite.
    pub fn stats(&self, id: u8) -> Result<Stats, Error> {
        self.inner.data().stats(id).map_err(Error::of_edit)
    }

    /// Replaces the numbers of a kind of sprite. Sprite 100 keeps its damage and experience, since
    /// the game's tables for those end before it.
    pub fn set_stats(&mut self, id: u8, stats: &Stats) -> Result<(), Error> {
        self.inner.data_mut().set_stats(id, stats).map_err(Error::of_edit)
    }
}
