use crate::{Buttons, Facing, Rect, Session, Stop};
use faxsprite_engine::Ram;
use faxsprite_engine::data::Tables;
use faxsprite_engine::data::tables::SHIELD_X_OFFSETS;
use faxsprite_engine::gear::SPELL_NAMES;
use faxsprite_engine::ram::layout::*;

/// The game's second.
const FRAMES_A_TICK: u8 = 64;
/// A knock-back is over once this few frames of invulnerability are left.
const KNOCK_BACK_ENDS: u8 = 57;
const SHIELD_DROP: u8 = 8;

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

    fn put_into(&self, ram: &mut Ram, tables: &Tables) {
        let faces_right = self.facing == Facing::Right;
        (ram[HERO_X], ram[HERO_Y]) = (self.x, self.y);
        ram[HERO_FLAGS] = 0;
        ram.put(HERO_FACES_RIGHT, faces_right);
        ram[SHIELD_X] = self.x.wrapping_add(tables.get(SHIELD_X_OFFSETS, faces_right.into()));
        ram[SHIELD_Y] = self.y.wrapping_add(SHIELD_DROP);
        if let Some(Rect { x, y, width, height }) = self.strike {
            ram.put(HERO_SWINGING, true);
            ram[SWING_PHASE] = 2;
            [ram[WEAPON_X], ram[WEAPON_Y]] = [x, y];
            [ram[WEAPON_WIDTH], ram[WEAPON_HEIGHT]] = [width, height];
            if ram[WEAPON] == NONE {
                ram[WEAPON] = 0;
            }
        }
        ram[SPELL] = NONE;
        if let Some(place) = self.spell {
            let is_spell = usize::from(ram[SELECTED_SPELL]) < SPELL_NAMES.len();
            ram[SPELL] = if is_spell { ram[SELECTED_SPELL] } else { 0 };
            (ram[SPELL_X], ram[SPELL_Y]) = place;
            ram.put(SPELL_HEADS_RIGHT, faces_right);
        }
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
        let ram = self.inner.ram_mut();
        let weapon = ram[WEAPON];
        recover(ram);
        hero.put_into(ram, &self.game.inner.data().tables);
        let outcome = self.inner.step_sprites(held.0);

        let ram = self.inner.ram_mut();
        if weapon == NONE && ram[WEAPON] == 0 {
            ram[WEAPON] = NONE;
        }
        ram[SPELL] = NONE;
        wear_off_items(ram);
        outcome.map_err(Stop::of)
    }
}

fn recover(ram: &mut Ram) {
    ram[INVULNERABLE] = ram[INVULNERABLE].saturating_sub(1);
    if ram[INVULNERABLE] <= KNOCK_BACK_ENDS {
        ram.put(HERO_KNOCKED_BACK, false);
    }
}

fn wear_off_items(ram: &mut Ram) {
    if ram[FRAME_CLOCK].is_multiple_of(FRAMES_A_TICK) {
        for timer in [HOUR_GLASS, WING_BOOTS, GLOVE, OINTMENT] {
            ram[timer] = if ram[timer] < 0x80 { ram[timer].wrapping_sub(1) } else { ram[timer] };
        }
    }
}
