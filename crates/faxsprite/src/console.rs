use crate::{Error, ErrorKind, Game, Session};
use faxsprite_play as play;
use std::sync::Arc;

/// What the game did with a frame. Off the console, every frame is a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Activity {
    /// Its main loop began a turn of the hero and the sprites.
    Turn,
    /// The last turn was not done in time, and took this frame too.
    Lag,
    /// A dialogue, a menu, a scroll or the loading of a screen. In a ROM whose main loop is not
    /// that of the USA release, every frame counts as one.
    Wait,
    /// The title screen or the opening, where the hero, the sprites and the screen mean nothing.
    Opening,
}

impl Session {
    /// Switches an emulated console on, with the game's ROM and its scripts, stats and constants.
    ///
    /// This session plays the whole game. A step is one video frame, dialogues and menus wait for
    /// their buttons, and the hero's death stops nothing. Frames count as in FCEUX.
    ///
    /// The starter pack is refused, and so is a game with rooms, joins, placed sprites or copied
    /// sprites of yours, which are not in its ROM. A script can add sprites that are.
    ///
    /// ```no_run
    /// use faxsprite::{Activity, Buttons, Game, Session};
    ///
    /// let game = Game::from_rom(&std::fs::read("Faxanadu.nes")?)?;
    /// let mut session = Session::power_on(&game)?;
    /// while session.activity() != Activity::Turn {
    ///     session.step(if session.frame() % 2 == 0 { Buttons::START } else { Buttons::NONE })?;
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn power_on(game: &Game) -> Result<Session, Error> {
        let power = play::Power::of(game.console_rom()?);
        Session::on_console(game, &Arc::new(play::Movie { power, ..Default::default() }))
    }

    /// What the game did with the last frame.
    #[inline]
    pub fn activity(&self) -> Activity {
        match self.inner.activity() {
            play::Activity::Turn => Activity::Turn,
            play::Activity::Lag => Activity::Lag,
            play::Activity::Wait => Activity::Wait,
            play::Activity::Opening => Activity::Opening,
        }
    }

    /// How many steps make a second: about 60, or 50 on a European console.
    pub fn frame_rate(&self) -> f64 {
        self.inner.frames_a_second()
    }

    pub(crate) fn on_console(game: &Game, movie: &Arc<play::Movie>) -> Result<Session, Error> {
        let inner = play::Session::from_movie(&game.inner, movie, 0, true);
        let inner = inner.map_err(|mistake| Error::new(ErrorKind::Movie, mistake))?;
        Ok(Session { inner, game: game.clone() })
    }
}

impl Game {
    /// The ROM without its scripts, if the console can play all of this game.
    pub(crate) fn console_rom(&self) -> Result<&faxsprite_rom::Rom, Error> {
        let message = "the console plays a ROM, and this is the starter pack";
        let rom = self.inner.rom().ok_or_else(|| Error::new(ErrorKind::Rom, message))?;
        if self.has_own_world {
            let message = "the console plays the ROM alone, without your rooms, joins, and placed \
                           or copied sprites";
            return Err(Error::new(ErrorKind::NeedsNative, message));
        }
        Ok(rom)
    }
}
