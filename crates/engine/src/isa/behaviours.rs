//! The 66 behaviours.

use super::Ending::{After, Landing, Never, Timed};
use super::{Behaviour, Kind, Operand, operand};
use crate::behaviour::*;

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
    "The hop's shape, 0 to 4. In the game, 0 rises 126 pixels in 64 frames, 1 rises 62 in 32, \
     2 rises 30 in 16, 3 rises 14 in 8, and 4 rises 60 in 16. The fall takes as long again.",
);
const SHAPE: Operand = operand(
    "byte",
    Kind::SwoopShape,
    "The wave's shape, 0 to 3. In the game, it turns every 64, 32, 16 or 8 frames.",
);

/// A patrol's time stands still in the air, and a swoop's as its wave turns.
pub(super) const STALLING: [u8; 2] = [0x04, 0x12];

macro_rules! behaviours {
    ($($id:literal $mnemonic:literal $operands:tt $ending:expr, $routine:literal $run:path, $doc:expr;)*) => {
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
    0x02 "BounceAndExpire" [ZERO] Never, 0x8D0A coin::act, coin::OWNER.doc;
    0x03 "Rock" [ZERO] Never, 0x9E6D rock::act, rock::OWNER.doc;
    0x04 "WalkForward" [TICKS, FRACTION, PIXELS] Timed, 0xA941 moves::patrol,
        "Walks the way it faces, and turns at a wall or a ledge. In the air it falls, turns on every frame, and its time stands still.";
    0x05 "NOP" [] Never, 0xA6AE moves::nothing,
        "Does nothing. Like every behaviour it takes a duration byte, which this mnemonic does not emit.";
    0x06 "Unused_06" [ZERO] Never, 0x9A32 snake::act, snake::OWNER.doc;
    0x07 "Lightningball" [ZERO] Never, 0xABCC deaths::monster, deaths::MONSTER.doc;
    0x08 "Charron" [ZERO] Never, 0xABCC deaths::monster,
        "The same as `Behavior_Lightningball`. The game uses it for a death by spell, not for Charron.";
    0x09 "Hop" [ZERO, FRACTION, PIXELS, MODE] Landing, 0xA9DE moves::hop,
        "Jumps the way it faces, stopped by walls and ceilings, and finishes when it lands.";
    0x0A "Wyvern" [ZERO] Never, 0x9B83 ripasheiku::act, ripasheiku::OWNER.doc;
    0x0B "NOP_2" [] Never, 0xA6AE moves::nothing,
        "The same as `Behavior_NOP`.";
    0x0C "Borabora" [ZERO] Never, 0x9C89 borabohra::act, borabohra::OWNER.doc;
    0x0D "Pakukame" [ZERO] Never, 0x9CF2 pakukame::act, pakukame::OWNER.doc;
    0x0E "Zorugeriru" [ZERO] Never, 0x9DA9 zorugeriru::act, zorugeriru::OWNER.doc;
    0x0F "Grieve" [ZERO] Never, 0x9F03 king_grieve::act, king_grieve::OWNER.doc;
    0x10 "ShadowEura" [ZERO] Never, 0x9FE3 shadow_eura::act, shadow_eura::OWNER.doc;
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
    0x16 "NecronAides" [ZERO] Never, 0x8DA3 necron_aides::act, necron_aides::OWNER.doc;
    0x17 "Bihoruda" [ZERO] Never, 0x8ECF bihoruda::act, bihoruda::OWNER.doc;
    0x18 "Lilith" [ZERO] Never, 0x8F2E lilith::act, lilith::OWNER.doc;
    0x19 "Yuinaru" [ZERO] Never, 0x8FE7 yuinaru::act, yuinaru::OWNER.doc;
    0x1A "Nash" [ZERO] Never, 0x9060 nash::act, nash::OWNER.doc;
    0x1B "MagicA" [ZERO] Never, 0xA0CB shots::straight, shots::STRAIGHT.doc;
    0x1C "MagicB" [ZERO] Never, 0xA11D shots::straight,
        "The same as `Behavior_MagicA`.";
    0x1D "MagicC" [ZERO] Never, 0xA154 shots::aimed, shots::AIMED.doc;
    0x1E "ClearReadySetBit7" [ZERO] After(1), 0x9284 moves::finish_at_once,
        "Does nothing for one frame.";
    0x1F "FlashDamagePlayer" [ZERO] After(2), 0xAB26 sugata::act, sugata::OWNER.doc;
    0x20 "GiantBees" [ZERO] Never, 0x92E0 giant_bees::act, giant_bees::OWNER.doc;
    0x21 "Naga" [ZERO] Never, 0x93E5 naga::act, naga::OWNER.doc;
    0x22 "Yareeka" [ZERO] Never, 0x9538 yareeka::act, yareeka::OWNER.doc;
    0x23 "Magman" [ZERO] Never, 0x95C0 magman::act, magman::OWNER.doc;
    0x24 "Unused_24" [ZERO] Never, 0x9632 spearman::act, spearman::OWNER.doc;
    0x25 "Unused_25" [ZERO] Never, 0x971D muppet::act, muppet::OWNER.doc;
    0x26 "Unused_26" [ZERO] Never, 0x97AE winged_skeleton::act, winged_skeleton::OWNER.doc;
    0x27 "Tamazutsu" [ZERO] Never, 0x9865 tamazutsu::act, tamazutsu::OWNER.doc;
    0x28 "SirGawaineWolfman" [ZERO] Never, 0x9497 wolfman::act, wolfman::OWNER.doc;
    0x29 "ItemOintment" [ZERO] Never, 0xA246 prizes::ointment,
        "Falls to the floor. It vanishes at once if an ointment is working.";
    0x2A "ItemGlove" [ZERO] Never, 0xA25F prizes::glove,
        "Falls to the floor. It vanishes at once if a glove is working.";
    0x2B "ItemBattleSuit" [ZERO] Never, 0xA354 prizes::battle_suit,
        "Hidden while a sprite 46 is there. If the hero has the battle suit, it removes every sprite.";
    0x2C "ItemBattleHelmet" [ZERO] Never, 0xA384 prizes::battle_helmet,
        "Hidden while a sprite 46 is there. If the hero has the battle helmet, it removes every sprite.";
    0x2D "ItemDragonSlayer" [ZERO] Never, 0xA3BF prizes::dragon_slayer,
        "Hidden while a sprite 50 is there. If the hero has the Dragon Slayer, it removes every sprite.";
    0x2E "ItemMattockQuest" [ZERO] Never, 0xA3EF prizes::quest_mattock,
        "Hidden while a sprite 45 is there. It vanishes at once if that mattock was won.";
    0x2F "ItemWingBootsQuest" [ZERO] Never, 0xA413 prizes::quest_wing_boots,
        "Hidden while a sprite 49 is there. It vanishes at once if those wing boots were won.";
    0x30 "ItemBlackOnyx" [ZERO] Never, 0xA437 prizes::black_onyx,
        "Hidden while a sprite 46 is there. It vanishes at once if the hero has the black onyx.";
    0x31 "ItemPendant" [ZERO] Never, 0xA45B prizes::pendant,
        "Hidden while a sprite 45 is there. It vanishes at once if the hero has the pendant.";
    0x32 "ItemMattockRandom" [ZERO] Never, 0xA48A prizes::one_in_four,
        "Vanishes at once on three visits in four, by a counter that all such items share. On the fourth it is hidden while a monster is there.";
    0x33 "ItemHourGlassRandom" [ZERO] Never, 0xA49D prizes::one_in_four, "The same as `Behavior_ItemMattockRandom`.";
    0x34 "ItemRedPotionRandom" [ZERO] Never, 0xA4B0 prizes::one_in_four, "The same as `Behavior_ItemMattockRandom`.";
    0x35 "ItemPoisonRandom" [ZERO] Never, 0xA4C3 prizes::one_in_four, "The same as `Behavior_ItemMattockRandom`.";
    0x36 "ItemGloveRandom" [ZERO] Never, 0xA4D6 prizes::one_in_four, "The same as `Behavior_ItemMattockRandom`.";
    0x37 "ItemWingBootsRandom" [ZERO] Never, 0xA4FC prizes::one_in_four, "The same as `Behavior_ItemMattockRandom`.";
    0x38 "ItemOintmentRandom" [ZERO] Never, 0xA4E9 prizes::one_in_four, "The same as `Behavior_ItemMattockRandom`.";
    0x39 "SpringFinal" [ZERO] Never, 0xA31E springs::fountain,
        "Hidden until all three springs flow.";
    0x3A "SpringFortress" [ZERO] Never, 0xA558 springs::fortress,
        "Hidden until the fortress spring flows; then it wells up for 16 frames and stays in phase 2.";
    0x3B "SpringSky" [ZERO] Never, 0xA56F springs::sky,
        "As `Behavior_SpringFortress`, for the sky spring.";
    0x3C "SpringJoker" [ZERO] Never, 0xA586 springs::joker,
        "As `Behavior_SpringFortress`, for the joker spring.";
    0x3D "ItemMagicalRod" [ZERO] Never, 0xA47F prizes::magical_rod,
        "Stays where it is, and vanishes if the hero has the magical rod.";
    0x3E "BossDeath" [ZERO] Never, 0xAB67 deaths::boss, deaths::BOSS.doc;
    0x3F "Buzz" [ZERO] Never, 0x8E77 hornet::act, hornet::OWNER.doc;
    0x40 "Ishiisu" [ZERO] Never, 0x9129 ishiisu::act, ishiisu::OWNER.doc;
    0x41 "ExecutionHood" [ZERO] Never, 0x91B3 execution_hood::act, execution_hood::OWNER.doc;
}
