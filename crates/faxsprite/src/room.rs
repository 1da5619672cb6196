use crate::{Error, ErrorKind, Game, Screen, Session, Side};
use faxsprite_engine::blocks;
use faxsprite_engine::data::world::property;
use faxsprite_engine::data::{self, Placement};
use faxsprite_engine::ram::layout::NONE;

/// What a block of 16 by 16 pixels is to someone who moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// Everyone passes.
    Open,
    /// Nothing passes.
    Solid,
    /// The hero can climb it.
    Ladder,
}

/// Rooms of your own.
impl Game {
    /// Adds a screen to the area of `like`, with its tiles and colours, and no sprites or neighbours.
    ///
    /// `text` is 13 rows of 16 characters, as in a scene: `.` is air, `#` and `=` are solid, `H` is
    /// a ladder, `%` is foreground and `~` crumbles. Blank lines and indentation are ignored.
    ///
    /// ```
    /// use faxsprite::{Buttons, Game, Session, Side};
    ///
    /// let mut game = Game::starter();
    /// let glade = game.find_screen("glade")?;
    /// let plain = "................\n".repeat(11) + &"################\n".repeat(2);
    /// let (west, east) = (game.add_room(glade, &plain)?, game.add_room(glade, &plain)?);
    /// game.join(west, Side::Right, east)?;
    /// game.place_sprite(east, game.find_sprite("slime")?, 200, 160)?;
    ///
    /// let mut session = Session::new(&game, west)?;
    /// while session.screen() == west {
    ///     session.step(Buttons::RIGHT)?;
    /// }
    /// assert_eq!(session.sprites().next().unwrap().name, "slime");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_room(&mut self, like: Screen, text: &str) -> Result<Screen, Error> {
        self.screen(like)?;
        let area = &self.inner.data().areas[usize::from(like.area)];
        let blocks = faxsprite_starter::room_blocks(text, area)
            .map_err(|cause| Error::new(ErrorKind::Invalid, cause))?;
        self.edit_world(|data| data.add_screen(like, blocks))
    }

    /// Makes `to` the screen beyond one edge of `from`, and `from` the way back. Both must be in
    /// one area, and the game must be [native](Self::is_native).
    pub fn join(&mut self, from: Screen, side: Side, to: Screen) -> Result<(), Error> {
        self.require_native("join screens")?;
        self.edit_world(|data| data.join(from, side, to))
    }

    /// Adds a sprite that is there whenever the screen loads. A screen holds eight.
    pub fn place_sprite(&mut self, screen: Screen, id: u8, x: u8, y: u8) -> Result<(), Error> {
        self.edit_world(|data| data.place(screen, Placement { id, x, y, value: NONE }))
    }

    pub(crate) fn screen(&self, screen: Screen) -> Result<&data::Screen, Error> {
        self.inner.data().screen_at(screen).map_err(Error::of_edit)
    }
}

impl Session {
    /// The block at a pixel, as it is now: floors crumble, and rocks break.
    #[inline]
    pub fn terrain(&self, x: u8, y: u8) -> Terrain {
        let (ram, place) = (self.inner.ram(), blocks::place_at(x, y));
        match blocks::property_at(ram, place) {
            property::LADDER | property::LADDER_PASSAGE => Terrain::Ladder,
            _ if blocks::is_solid(ram, &self.data().tables, place) => Terrain::Solid,
            _ => Terrain::Open,
        }
    }
}
