//! What it costs the hero not to be at full speed.

use super::map::FRAME;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Gait, GameData, Ram};

/// A run that is long enough for any hero to reach full speed.
pub const LONG_RUN: u32 = 200 * FRAME;

#[derive(Clone, Copy)]
pub struct Momentum(pub Gait);

impl Momentum {
    pub fn of(data: &GameData, ram: &Ram) -> Momentum {
        Momentum(Gait::of(&data.tables, ram[TITLE]))
    }

    /// The speed with which he takes his next step.
    pub fn speed(self, ram: &Ram) -> u16 {
        let is_walking = ram.is(HERO_WALKING) && !ram.is(HERO_KNOCKED_BACK);
        if is_walking { ram.word(HERO_SPEED) } else { self.0.starting_speed }
    }

    /// How much longer a run takes from this speed than the time that it takes at full speed.
    pub fn loss(self, speed: u16, run: u32) -> u32 {
        let Gait { top_speed, acceleration, .. } = self.0;
        if speed >= top_speed {
            return 0;
        }
        let [speed, top, gain] = [speed, top_speed, acceleration.max(1)].map(f32::from);
        let distance = top * run as f32 / FRAME as f32;
        let last = (speed * speed + 2.0 * gain * distance).sqrt().min(top);
        ((last - speed) / gain * (1.0 - (last + speed) / 2.0 / top) * FRAME as f32) as u32
    }
}

#[test]
fn the_loss_grows_with_the_run_until_he_is_at_full_speed() {
    let it = Momentum(Gait { starting_speed: 192, top_speed: 384, acceleration: 2 });
    let losses = [0, 10, 72, 500].map(|frames| it.loss(192, frames * FRAME) / FRAME);
    assert_eq!((losses, it.loss(384, LONG_RUN)), ([0, 8, 24, 24], 0));
}
