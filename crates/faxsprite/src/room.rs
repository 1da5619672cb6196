use crate::game::check_sprite;
use crate::{Error, ErrorKind, Game, Session, Side};
use faxsprite_engine::data::world::property;
use faxsprite_engine::data::{self, Placement};
use faxsprite_engine::ram::layout::NONE;
use faxsprite_engine::{Slot, blocks};
use faxsprite_play::ScreenId;
use std::fmt;

/// Names a screen of a [`Game`]. It shows as `0:8`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Screen {
    /// The number of its area.
    pub area: u8,
    /// Its number within the area.
    pub number: u8,
}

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

impl Screen {
    pub(crate) fn of(ScreenId { area, number }: ScreenId) -> Screen {
        Screen { area, number }
    }

    pub(crate) fn id(self) -> ScreenId {
        ScreenId { area: self.area, number: self.number }
    }
}

impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id().fmt(f)
    }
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
        let model = self.screen(like)?;
        let area = &self.inner.data().areas[usize::from(like.area)];
        let number = u8::try_from(area.screens.len()).ok().filter(|&number| number != NONE);
        let number = number.ok_or_else(|| {
            Error::new(ErrorKind::Full, format_args!("an area holds at most {NONE} screens"))
        })?;
        let blocks = faxsprite_starter::room_blocks(text, area)
            .map_err(|cause| Error::new(ErrorKind::Invalid, cause))?;
        let room = data::Screen {
            blocks,
            neighbours: [NONE; 4],
            placements: Vec::new(),
            event: NONE,
            start: None,
            ..*model
        };
        self.change(|data| data.areas[usize::from(like.area)].screens.push(room));
        Ok(Screen { number, ..like })
    }

    /// Makes `to` the screen beyond one edge of `from`, and `from` the way back. Both must be in
    /// one area, and the game must be [native](Self::is_native).
    pub fn join(&mut self, from: Screen, side: Side, to: Screen) -> Result<(), Error> {
        self.require_native("join screens")?;
        self.screen(from).and(self.screen(to))?;
        if from.area != to.area {
            let message = format!("screens {from} and {to} are in different areas");
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        self.change(|data| {
            screen_mut(data, from).neighbours[side as usize] = to.number;
            screen_mut(data, to).neighbours[side.opposite() as usize] = from.number;
        });
        Ok(())
    }

    /// Adds a sprite that is there whenever the screen loads. A screen holds eight.
    pub fn place_sprite(&mut self, screen: Screen, id: u8, x: u8, y: u8) -> Result<(), Error> {
        check_sprite(id)?;
        if self.screen(screen)?.placements.len() >= Slot::all().count() {
            let message = format!("screen {screen} has eight sprites already");
            return Err(Error::new(ErrorKind::Full, message));
        }
        let placement = Placement { id, x, y, value: NONE };
        self.change(|data| screen_mut(data, screen).placements.push(placement));
        Ok(())
    }

    pub(crate) fn screen(&self, screen: Screen) -> Result<&data::Screen, Error> {
        self.inner.data().screen(screen.area, screen.number).ok_or_else(|| {
            Error::new(ErrorKind::NotFound, format_args!("there is no screen {screen}"))
        })
    }
}

impl Session {
    /// The block at a pixel, as it is now: floors crumble, and rocks break.
    pub fn terrain(&self, x: u8, y: u8) -> Terrain {
        let (ram, place) = (self.inner.ram(), blocks::place_at(x, y));
        match blocks::property_at(ram, place) {
            property::LADDER | property::LADDER_PASSAGE => Terrain::Ladder,
            _ if blocks::is_solid(ram, &self.data().tables, place) => Terrain::Solid,
            _ => Terrain::Open,
        }
    }
}

fn screen_mut(data: &mut data::GameData, screen: Screen) -> &mut data::Screen {
    &mut data.areas[usize::from(screen.area)].screens[usize::from(screen.number)]
}
