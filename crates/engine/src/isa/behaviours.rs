//! The 66 behaviours.

use super::Ending::{After, Landing, Never, Timed};
use super::{Behaviour, Kind, Operand, operand};
use crate::behaviour::{bosses, effects, flyers, items, monsters, moves, shots, snake};

const TICKS: Operand =
    operand("ticks", Kind::Duration, "Frames to run, at 60 a second; 0 is unlimited.");
const ZERO: Operand =
    operand("zero", Kind::UnusedDuration, "A duration that this behaviour ignores.");
const FRACTION: Operand = operand("pixels", Kind::SpeedFraction, "Speed, in 1/256 pixel a frame.");
const PIXELS: Operand = operand("blocks", Kind::SpeedPixels, "Speed, in whole pixels a frame.");
const FRACTION_Y: Operand =
    operand("pixels_y", Kind::SpeedFraction, "Vertical speed, in 1/256 pixel a frame.");
const PIXELS_Y: Operand =
    operand("blocks_y", Kind::SpeedPixels, "Vertical speed, in whole pixels a frame.");
const MODE: Operand = operand(
    "mode",
    Kind::HopMode,
    "The hop's shape, 0 to 4. In the game, 0 rises for 64 frames, 1 for 32, 2 and 4 for 16, 3 for 8.",
);
const SHAPE: Operand = operand(
    "byte",
    Kind::SwoopShape,
    "The wave's shape, 0 to 3. In the game, it turns every 64, 32, 16 or 8 frames.",
);

/// A patrol's time stands still in the air, and a swoop's as its wave turns.
pub(super) const STALLING: [u8; 2] = [0x04, 0x12];

macro_rules! behaviours {
    ($($id:literal $mnemonic:literal $operands:tt $ending:expr, $routine:literal $run:path, $doc:literal;)*) => {
        /// The behaviours in order.
        pub static BEHAVIOURS: [Behaviour; 66] = [$(Behaviour {
            id: $id,
            mnemonic: concat!("Behavior_", $mnemonic),
            operands: &$operands,
            ending: $ending,
            routine: $routine,
            doc: $doc,
            run: $run,
        }),*];
    };
}

behaviours! {
    0x00 "MoveX" [TICKS, FRACTION, PIXELS] Timed, 0xA8FC moves::walk,
        "Walks the way it faces, and stops at a wall. It falls off a ledge, and walks on as it falls.";
    0x01 "Wait" [TICKS] Timed, 0xA98B moves::wait,
        "Stays where it is, even in the air.";
    0x02 "BounceAndExpire" [ZERO] Never, 0x8D0A items::bounce_and_expire,
        "Drops at 4 pixels a frame, bounces on the spot, and vanishes after 256 frames, as a coin does.";
    0x03 "Rock" [ZERO] Never, 0x9E6D shots::rock,
        "Falls ever faster, shakes for 5 frames where it lands, and vanishes 15 frames later.";
    0x04 "WalkForward" [TICKS, FRACTION, PIXELS] Timed, 0xA941 moves::patrol,
        "Walks the way it faces, and turns at a wall or a ledge. In the air it falls, turns on every frame, and its time stands still.";
    0x05 "NOP" [] Never, 0xA6AE moves::nothing,
        "Does nothing. Like every behaviour it takes a duration byte, which this mnemonic does not emit.";
    0x06 "Unused_06" [ZERO] Never, 0x9A32 snake::snake,
        "The unused snake boss: sways three segments, and nods when the hero is within 64 pixels. From phase 128 it stretches out and turns into blocks.";
    0x07 "Lightningball" [ZERO] Never, 0xABCC effects::death,
        "A monster's death: after 8 frames it leaves the dead sprite's drop and vanishes.";
    0x08 "Charron" [ZERO] Never, 0xABCC effects::death,
        "The same as `Behavior_Lightningball`. The game uses it for a death by spell, not for Charron.";
    0x09 "Hop" [ZERO, FRACTION, PIXELS, MODE] Landing, 0xA9DE moves::hop,
        "Jumps the way it faces, stopped by walls and ceilings, and finishes when it lands.";
    0x0A "Wyvern" [ZERO] Never, 0x9B83 bosses::wyvern,
        "Ripasheiku: waits, flies up to y 48, dives to the floor, then fires sprite 10 every 64 frames for 256, and flies up again.";
    0x0B "NOP_2" [] Never, 0xA6AE moves::nothing,
        "The same as `Behavior_NOP`.";
    0x0C "Borabora" [ZERO] Never, 0x9C89 bosses::borabohra,
        "Borabohra: rises for 20 frames, then glides towards the hero at a speed that swells and fades, up to 1 pixel a frame.";
    0x0D "Pakukame" [ZERO] Never, 0x9CF2 bosses::pakukame,
        "Stays put, and after every 64 frames spits out a sprite 9, as long as there are fewer than three.";
    0x0E "Zorugeriru" [ZERO] Never, 0x9DA9 bosses::zorugeriru,
        "Stays put, and drops a sprite 3 from above the hero, as long as there are fewer than four.";
    0x0F "Grieve" [ZERO] Never, 0x9F03 bosses::king_grieve,
        "King Grieve: dives forward, fires sprite 10 every 16 frames for 60, rises to the top, waits 30 frames, and dives again.";
    0x10 "ShadowEura" [ZERO] Never, 0x9FE3 bosses::shadow_eura,
        "Starts the boss music, and strides towards the hero, firing sprite 83 twice in every ten poses. It rests 30 frames after twenty.";
    0x11 "MoveXY" [TICKS, FRACTION, PIXELS, FRACTION_Y, PIXELS_Y] Timed, 0xA997 moves::fly,
        "Flies the way it faces and heads, through walls, and turns at the edges of the screen.";
    0x12 "Zoradohna" [TICKS, FRACTION, PIXELS, SHAPE] Timed, 0xAA86 moves::swoop,
        "Flies the way it faces in a wave that starts downwards, and turns at a wall. The frames on which the wave turns do not count.";
    0x13 "MoveY" [TICKS, FRACTION, PIXELS] Timed, 0xAAFA moves::rise_or_sink,
        "Flies up or down, the way it heads, and turns at a floor or ceiling.";
    0x14 "a8d7" [TICKS, FRACTION, PIXELS] Timed, 0xA8D7 moves::glide,
        "As `Behavior_MoveX`, but it does not fall. The sprite stays weightless until its next `Behavior_MoveX`.";
    0x15 "Fall" [TICKS] Timed, 0xA978 moves::stand,
        "Stands still, and falls 8 pixels a frame while there is no floor. At y 192 a falling sprite is removed.";
    0x16 "NecronAides" [ZERO] Never, 0x8DA3 monsters::necron_aides,
        "Climbs up and down a ladder. From phase 128, where a hit puts sprite 5, it drops and walks at 1 pixel a frame.";
    0x17 "Bihoruda" [ZERO] Never, 0x8ECF flyers::bihoruda,
        "Flies diagonally at speeds that swell and fade, and bounces off walls.";
    0x18 "Lilith" [ZERO] Never, 0x8F2E flyers::lilith,
        "Flutters to a random side for 60 frames, then chases the hero through walls.";
    0x19 "Yuinaru" [ZERO] Never, 0x8FE7 flyers::yuinaru,
        "Flies diagonally through walls at speeds that swell and fade, and bounces off the edges of the screen.";
    0x1A "Nash" [ZERO] Never, 0x9060 monsters::nash,
        "In phase 0 hides for 120 frames, then appears 32 pixels behind the hero, blinks for 60, and throws sprite 81.";
    0x1B "MagicA" [ZERO] Never, 0xA0CB shots::straight_shot,
        "Flies the way it faces at 2 pixels a frame, through walls, and vanishes at the edge of the screen.";
    0x1C "MagicB" [ZERO] Never, 0xA11D shots::straight_shot,
        "The same as `Behavior_MagicA`.";
    0x1D "MagicC" [ZERO] Never, 0xA154 shots::aimed_shot,
        "Flies the way it faces, at the slope towards the hero and 2 pixels a frame along the longer axis, and vanishes at a wall.";
    0x1E "ClearReadySetBit7" [ZERO] After(1), 0x9284 moves::finish_at_once,
        "Does nothing for one frame.";
    0x1F "FlashDamagePlayer" [ZERO] After(2), 0xAB26 monsters::flash,
        "Turns the picture grey for a frame, then takes 10 health from the hero, wherever he is and whatever he wears.";
    0x20 "GiantBees" [ZERO] Never, 0x92E0 flyers::giant_bees,
        "Shoots to the top of the screen, swoops at the hero, and hovers after him for 128 frames, all through walls.";
    0x21 "Naga" [ZERO] Never, 0x93E5 flyers::naga,
        "Faces the hero and bobs on the spot, drifting up or down to within 16 pixels of his height.";
    0x22 "Yareeka" [ZERO] Never, 0x9538 flyers::yareeka,
        "Flies level and turns at walls: speeds up for 64 frames, holds 2 pixels a frame for 64, and slows for 64.";
    0x23 "Magman" [ZERO] Never, 0x95C0 monsters::magman,
        "Waits off the screen for 60 frames, then stands 48 pixels in front of the hero for 120.";
    0x24 "Unused_24" [ZERO] Never, 0x9632 flyers::spearman,
        "Bobs along and turns at walls. While within 32 pixels of the hero's height, it charges.";
    0x25 "Unused_25" [ZERO] Never, 0x971D monsters::muppet,
        "Creeps towards the hero at a quarter pixel a frame, and throws sprite 81 four times in 256 frames.";
    0x26 "Unused_26" [ZERO] Never, 0x97AE flyers::winged_skeleton,
        "Bobs, and keeps to a spot above and behind the hero.";
    0x27 "Tamazutsu" [ZERO] Never, 0x9865 monsters::tamazutsu,
        "Hides for 71 frames, is out for 60, and hides again. It needs its own animation to keep the phase below 4.";
    0x28 "SirGawaineWolfman" [ZERO] Never, 0x9497 monsters::swordsman,
        "Walks up to 24 pixels from the hero. Nearer, it lunges; if he jumps, it runs at him.";
    0x29 "ItemOintment" [ZERO] Never, 0xA246 items::ointment,
        "Falls to the floor. It vanishes at once if an ointment is working.";
    0x2A "ItemGlove" [ZERO] Never, 0xA25F items::glove,
        "Falls to the floor. It vanishes at once if a glove is working.";
    0x2B "ItemBattleSuit" [ZERO] Never, 0xA354 items::battle_suit,
        "Hidden while a sprite 46 is there. If the hero has the battle suit, it removes every sprite.";
    0x2C "ItemBattleHelmet" [ZERO] Never, 0xA384 items::battle_helmet,
        "Hidden while a sprite 46 is there. If the hero has the battle helmet, it removes every sprite.";
    0x2D "ItemDragonSlayer" [ZERO] Never, 0xA3BF items::dragon_slayer,
        "Hidden while a sprite 50 is there. If the hero has the Dragon Slayer, it removes every sprite.";
    0x2E "ItemMattockQuest" [ZERO] Never, 0xA3EF items::quest_mattock,
        "Hidden while a sprite 45 is there. It vanishes at once if that mattock was won.";
    0x2F "ItemWingBootsQuest" [ZERO] Never, 0xA413 items::quest_wing_boots,
        "Hidden while a sprite 49 is there. It vanishes at once if those wing boots were won.";
    0x30 "ItemBlackOnyx" [ZERO] Never, 0xA437 items::black_onyx,
        "Hidden while a sprite 46 is there. It vanishes at once if the hero has the black onyx.";
    0x31 "ItemPendant" [ZERO] Never, 0xA45B items::pendant,
        "Hidden while a sprite 45 is there. It vanishes at once if the hero has the pendant.";
    0x32 "ItemMattockRandom" [ZERO] Never, 0xA48A items::one_in_four,
        "Vanishes at once on three visits in four, by a counter that all such items share. On the fourth it is hidden while a monster is there.";
    0x33 "ItemHourGlassRandom" [ZERO] Never, 0xA49D items::one_in_four, "The same as `Behavior_ItemMattockRandom`.";
    0x34 "ItemRedPotionRandom" [ZERO] Never, 0xA4B0 items::one_in_four, "The same as `Behavior_ItemMattockRandom`.";
    0x35 "ItemPoisonRandom" [ZERO] Never, 0xA4C3 items::one_in_four, "The same as `Behavior_ItemMattockRandom`.";
    0x36 "ItemGloveRandom" [ZERO] Never, 0xA4D6 items::one_in_four, "The same as `Behavior_ItemMattockRandom`.";
    0x37 "ItemWingBootsRandom" [ZERO] Never, 0xA4FC items::one_in_four, "The same as `Behavior_ItemMattockRandom`.";
    0x38 "ItemOintmentRandom" [ZERO] Never, 0xA4E9 items::one_in_four, "The same as `Behavior_ItemMattockRandom`.";
    0x39 "SpringFinal" [ZERO] Never, 0xA31E effects::fountain,
        "Hidden until all three springs flow.";
    0x3A "SpringFortress" [ZERO] Never, 0xA558 effects::fortress_spring,
        "Hidden until the fortress spring flows; then it wells up for 16 frames and stays in phase 2.";
    0x3B "SpringSky" [ZERO] Never, 0xA56F effects::sky_spring,
        "As `Behavior_SpringFortress`, for the sky spring.";
    0x3C "SpringJoker" [ZERO] Never, 0xA586 effects::joker_spring,
        "As `Behavior_SpringFortress`, for the joker spring.";
    0x3D "ItemMagicalRod" [ZERO] Never, 0xA47F items::magical_rod,
        "Stays where it is, and vanishes if the hero has the magical rod.";
    0x3E "BossDeath" [ZERO] Never, 0xAB67 effects::boss_death,
        "A boss's death: ten blasts of 8 frames around the spot. The second to fifth each leave the boss's drop.";
    0x3F "Buzz" [ZERO] Never, 0x8E77 flyers::buzz,
        "Flies across at 2 pixels a frame, rising or sinking in spurts, and bounces off walls.";
    0x40 "Ishiisu" [ZERO] Never, 0x9129 monsters::ishiisu,
        "Walks towards the hero, but not off a ledge. Within 32 pixels it stands, and throws sprite 81 if they face each other.";
    0x41 "ExecutionHood" [ZERO] Never, 0x91B3 flyers::execution_hood,
        "Bobs along at half a pixel a frame for 48 frames, then faces the hero for 15 and throws sprite 81.";
}
