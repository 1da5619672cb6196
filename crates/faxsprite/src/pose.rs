use crate::Session;
use faxsprite_engine::data::tables::FIRST_FRAMES;
use faxsprite_engine::data::{Cell, Frame};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Engine, GameData, Mode, Native, Ram, Slot, oam};

const MIRRORED: u8 = 0x40;
const UPSIDE_DOWN: u8 = 0x80;
/// The entries of the hardware sprite list that are filled first, in order. A death effect has the
/// most pieces, five.
const FIRST_ENTRIES: [u8; 6] = [1, 33, 2, 34, 3, 35];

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
    /// The poses are those of the retail code's animations, also for a hack with edited code. Only
    /// the first call on a game allocates.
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
        let tracer = self.game.tracer.get_or_init(|| tracer(self.data()));
        let ram = self.inner.ram();
        // Two animations keep the flip of whatever was drawn before them, and the hero comes first.
        let mut flip = if ram.is(HERO_FACES_RIGHT) { MIRRORED } else { 0 };
        let taken = Slot::all().filter(|&slot| ram[ID.of(slot)] != NONE);
        taken.flat_map(move |slot| poses_of(slot, ram, tracer, &mut flip).into_iter().flatten())
    }
}

/// Draws the sprites as they are, and nothing else, into the hardware sprite list.
pub(crate) fn draw_sprites(ram: &mut Ram, data: &GameData) {
    ram[OAM_HALF] = 0x80;
    oam::reset(ram);
    ram[PAUSED] = 1;
    // What was drawn before a fault is all that there is to show.
    _ = Native.run(Mode::SPRITE_PASS, data, ram, &mut ());
}

/// The game's animations, with one tile for each frame whose number is the pose. The hardware
/// sprite list then spells out what the engine chose.
fn tracer(data: &GameData) -> GameData {
    let mut tracer =
        GameData { tables: data.tables.clone(), animations: data.animations, ..GameData::empty() };
    tracer.tables.bytes_mut(FIRST_FRAMES).fill(0);
    let offset_y = -(crate::STATUS_BAR_HEIGHT as i8);
    for tile in 0..=u8::MAX {
        let cells = vec![Cell { column: 0, row: 0, tile, attributes: 0 }];
        let frame = Frame { offset_x: 0, offset_y, pivot: 4, columns: 1, cells };
        tracer.sprite_frames.set(tile, frame);
    }
    tracer
}

fn poses_of(slot: Slot, ram: &Ram, tracer: &GameData, flip: &mut u8) -> [Option<Pose>; 6] {
    let (id, mut alone) = (ram[ID.of(slot)], ram.clone());
    Slot::all().filter(|&other| other != slot).for_each(|other| alone[ID.of(other)] = NONE);
    alone[FIRST_TILE.of(slot)] = 0;
    alone[SCROLL_X] = 0;
    alone[FLIP] = *flip;
    draw_sprites(&mut alone, tracer);
    *flip = alone[FLIP];

    let count = FIRST_ENTRIES.iter().take_while(|&&entry| entry != alone[OAM_CURSOR]).count();
    std::array::from_fn(|index| {
        let [y, number, attributes, x] =
            [0, 1, 2, 3].map(|byte| alone[OAM.at(4 * FIRST_ENTRIES[index] + byte)]);
        let (mirrored, upside_down) = (attributes & MIRRORED != 0, attributes & UPSIDE_DOWN != 0);
        let slot = slot.number();
        (index < count).then_some(Pose { slot, id, number, x, y, mirrored, upside_down })
    })
}
