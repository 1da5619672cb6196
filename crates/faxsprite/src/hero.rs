use crate::{Error, ErrorKind, Facing, Rect, Session};
use faxsprite_engine::hitbox;
use faxsprite_engine::ram::layout::HERO_KNOCKED_BACK;
use faxsprite_play::{HeroSetup, Motion};
use std::fmt::Display;

/// The hero, who is 16 by 32 pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Hero {
    /// His left side.
    pub x: u8,
    /// His top.
    pub y: u8,
    /// The way that he looks. A hit turns him towards what hit him.
    pub facing: Facing,
    /// Whole points, up to 80.
    pub health: u8,
    /// What he has beyond those, in 1/256 point.
    pub health_fraction: u8,
    /// Up to 80.
    pub magic: u8,
    /// Up to 16,777,215.
    pub gold: u32,
    /// From the sprites that he has killed.
    pub experience: u16,
    /// For how many more frames no touch hurts him.
    pub invulnerable: u8,
    /// A hit is pushing him backwards.
    pub knocked_back: bool,
    /// What his weapon hits, during the part of a swing that hits.
    pub strike: Option<Rect>,
    /// He is in any part of a swing.
    pub swinging: bool,
    /// He jumps, falls or flies.
    pub airborne: bool,
    /// He holds on to a ladder.
    pub climbing: bool,
    /// By the name that [`Session::set_hero`] takes, as are the next four.
    pub weapon: Option<&'static str>,
    /// What he wears.
    pub armour: Option<&'static str>,
    /// What he holds against shots.
    pub shield: Option<&'static str>,
    /// What Up and B cast.
    pub spell: Option<&'static str>,
    /// What Down and B use.
    pub item: Option<&'static str>,
}

impl Session {
    /// The hero as the last frame left him.
    #[inline]
    pub fn hero(&self) -> Hero {
        let (view, ram) = (self.inner.hero(), self.inner.ram());
        Hero {
            x: view.x,
            y: view.y,
            facing: view.facing,
            health: view.health,
            health_fraction: view.health_fraction,
            magic: view.magic,
            gold: view.gold,
            experience: view.experience,
            invulnerable: view.invulnerable,
            knocked_back: ram.is(HERO_KNOCKED_BACK),
            strike: hitbox::weapon(ram),
            swinging: view.swinging,
            airborne: matches!(view.motion, Motion::Jumping | Motion::Falling | Motion::Flying),
            climbing: view.motion == Motion::Climbing,
            weapon: view.weapon,
            armour: view.armour,
            shield: view.shield,
            spell: view.spell,
            item: view.item,
        }
    }

    /// Puts the hero somewhere else.
    pub fn place_hero(&mut self, x: u8, y: u8) {
        self.inner.place_hero(Some(x), Some(y));
    }

    /// Changes one thing about the hero, with the keys and values of a scene's `[hero]`.
    ///
    /// | Key | Value |
    /// |---|---|
    /// | `x`, `y` | 0 to 255 |
    /// | `facing` | `left`, `right` |
    /// | `weapon` | `dagger`, `long-sword`, `giant-blade`, `dragon-slayer`, `none` |
    /// | `armour` | `leather`, `studded-mail`, `full-plate`, `battle-suit` |
    /// | `shield` | `small`, `large`, `magic`, `battle-helmet`, `none` |
    /// | `spell` | `deluge`, `thunder`, `fire`, `death`, `tilte`, `none` |
    /// | `item` | `mattock`, `hour-glass`, `wing-boots`, `red-potion`, a key such as `key-j`, `none` |
    /// | `carries` | special items with commas between, such as `elixir, pendant` |
    /// | `ointment`, `glove`, `wing_boots`, `hour_glass` | seconds left, up to 127, or `none` |
    /// | `health`, `magic` | 0 to 80 |
    /// | `title` | 0 to 15 |
    /// | `gold`, `experience` | a number |
    ///
    /// ```
    /// # let game = faxsprite::Game::starter();
    /// # let mut session = faxsprite::Session::new(&game, game.find_screen("arena")?)?;
    /// session.set_hero("spell", "fire")?;
    /// session.set_hero("health", 40)?;
    /// assert_eq!(session.hero().health, 40);
    /// # Ok::<(), faxsprite::Error>(())
    /// ```
    pub fn set_hero(&mut self, key: &str, value: impl Display) -> Result<(), Error> {
        let mut setup = HeroSetup::default();
        let understood = setup.set(key, &value.to_string());
        understood.map_err(|mistake| Error::new(ErrorKind::Invalid, mistake))?;
        self.inner.set_hero(&setup);
        Ok(())
    }
}
