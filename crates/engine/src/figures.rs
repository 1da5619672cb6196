//! Poses and drawings of a state, on request. No time passes, and nothing moves.

use crate::context::Context;
use crate::hero::pose::Stance;
use crate::oam::{self, OFF_SCREEN, flip_for};
use crate::ram::layout::*;
use crate::sprite::{Actor, drawing};
use crate::{Buttons, Engine, GameData, Mode, Ram, Slot, hero, screen};

/// The most pieces that a sprite is drawn in: those of a burst.
pub(crate) const MOST_PIECES: usize = 5;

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

/// What the retail code's animations show for each sprite, from slot 7 down. One that is hidden or
/// blinking has no pose, and a death effect or the snake has several.
pub fn poses<'a>(ram: &Ram, data: &'a GameData) -> impl Iterator<Item = Pose> + use<'a> {
    let mut ram = ram.clone();
    // Two animations keep the flip of whatever was drawn before them, and the hero comes first.
    ram[FLIP] = flip_for(ram.is(HERO_FACES_RIGHT));
    Slot::all().flat_map(move |slot| {
        let silence = &mut ();
        let mut context = Context::outside_frame(&mut ram, data, silence);
        let mut me = Actor::new(&mut context);
        me.slot = slot;
        let (mut poses, mut count) = ([None; MOST_PIECES], 0);
        // A sprite with no animation shows nothing.
        _ = drawing::show(&mut me, |me, number, target| {
            let (mirrored, upside_down) = oam::settle_flip(me.ram);
            let (id, x, y) = (me[ID], target.x, target.y);
            poses[count] =
                Some(Pose { slot: slot.number(), id, number, x, y, mirrored, upside_down });
            count += 1;
            Ok(())
        });
        poses.into_iter().flatten()
    })
}

/// The hero's pose: 0 to 3 walk, 4 jumps, 5 to 7 swing, 8 and 9 climb.
pub fn hero_pose(ram: &Ram) -> u8 {
    match Stance::of_hero(ram) {
        Stance::Walking { step } => step,
        Stance::Airborne => 4,
        Stance::Swinging { phase } => phase.wrapping_add(5),
        Stance::Climbing => 8 + ram[WALK_CLOCK] / 16 % 2,
    }
}

/// Fills the hardware sprite list with the sprites alone, as the game does while it pauses them.
/// Nothing else changes.
pub fn draw_sprites(engine: &mut dyn Engine, ram: &mut Ram, data: &GameData) {
    let mut paused = ram.clone();
    paused[PAUSED] = 1;
    oam::reset(&mut paused);
    // What was drawn before a fault is the best picture there is.
    _ = engine.run(Mode::SPRITE_PASS, data, &mut paused, &mut ());
    *ram.bytes_mut::<256>(OAM) = *paused.bytes_mut(OAM);
}

/// Adds the hero, with his gear, to the unused entries of the hardware sprite list. Nothing else
/// changes.
pub fn add_hero(ram: &mut Ram, data: &GameData) {
    add_hero_of(ram.clone(), ram, data);
}

/// As [`add_hero`], standing still whatever he is doing.
pub fn add_resting_hero(ram: &mut Ram, data: &GameData) {
    let mut resting = ram.clone();
    screen::hold(&mut resting, Buttons::NONE);
    resting[HERO_FLAGS] &= HERO_FACES_RIGHT.1;
    add_hero_of(resting, ram, data);
}

fn add_hero_of(mut alone: Ram, ram: &mut Ram, data: &GameData) {
    alone[PORTRAIT] = NONE;
    oam::reset(&mut alone);
    _ = hero::drawing::draw(&mut Context::outside_frame(&mut alone, data, &mut ()));
    let his = oam::entries(&mut alone).iter().skip(1).filter(|entry| entry[0] < OFF_SCREEN);
    let unused = oam::entries(ram).iter_mut().filter(|entry| entry[0] >= OFF_SCREEN);
    unused.zip(his).for_each(|(entry, his)| *entry = *his);
}
