use crate::{Buttons, Facing, Rect, Session, Stop};
use faxsprite_engine::host::HostHero;

/// Where your own hero is and what he does, for one frame of [`Session::step_sprites`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct OwnHero {
    /// The left side of his body, which sprites touch as they do the game's hero.
    pub x: u8,
    /// The top of his body.
    pub y: u8,
    /// The side that his shield is on, and the way that his blows push.
    pub facing: Facing,
    /// What his weapon hits on this frame. It does the damage of the weapon that he
    /// [has](Session::set_hero), or else of the dagger. A sprite that is hit reels for 8 frames, and
    /// can then be hit again.
    pub strike: Option<Rect>,
    /// The x and y of a spell of his in flight: the one that he has, or else Deluge. It costs no
    /// magic, and hits until you take it away.
    pub spell: Option<(u8, u8)>,
}

impl OwnHero {
    /// A hero who does not attack.
    pub const fn new(x: u8, y: u8, facing: Facing) -> OwnHero {
        OwnHero { x, y, facing, strike: None, spell: None }
    }
}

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
        let OwnHero { x, y, facing, strike, spell } = *hero;
        let hero = HostHero { x, y, faces_right: facing == Facing::Right, strike, spell };
        let data = self.game.inner.data();
        let visit = hero.enter(self.inner.ram_mut(), data);
        let outcome = self.inner.step_sprites(held);
        visit.leave(self.inner.ram_mut(), data);
        outcome.map_err(Stop::of)
    }
}
