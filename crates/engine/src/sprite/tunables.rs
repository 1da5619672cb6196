//! The constants that all sprites share.

use crate::data::tables::SPELL_PUSH_FRAMES;
use crate::tuning::tunables;

tunables! {
    SPRITES "sprites" [] "How every sprite falls, and is knocked back.";
    FALL_SPEED: whole_speed(0x8658) = 8, "The speed of a sprite that has no floor.";
    PIT: pixels(0x865C) = 192, "The y from which a falling sprite is gone.";
    STUN_FRAMES: frames(0x8868) = 8, "How long a weapon's hit knocks a sprite back.";
    DELUGE_PUSH: speed(0x8168, 0x8163) = 3, "The speed of a spell's push of kind 0, which in the game is Deluge's.";
    THUNDER_PUSH: speed(0x8180, 0x817B) = 2, "The speed of a spell's push of kind 1, which in the game is Thunder's.";
    FIRE_PUSH: speed(0x8198, 0x8193) = 4, "The speed of a push that lasts until a wall, which in the game is Fire's.";
    @ deluge_push_frames: countdown(SPELL_PUSH_FRAMES.at(0)), "How long Deluge pushes a sprite.";
    @ thunder_push_frames: countdown(SPELL_PUSH_FRAMES.at(1)), "How long Thunder pushes a sprite.";
}
