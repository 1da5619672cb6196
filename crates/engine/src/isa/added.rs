//! The opcodes that we add to the game. `build` puts the 6502 code of those that are used in the ROM.

use super::{Flow, Gate, Kind, Op, Operand, operand};
use crate::ram::Column;
use crate::ram::layout::{HEALTH, VALUE, X, Y};
use crate::sprite::added as run;

/// The first of our opcodes. There is room for 32.
pub const FIRST_ADDED: u8 = 0x40;
/// How many `Repeat`s of one sprite can be under way at once.
pub const COUNTERS: u8 = 4;
/// The bytes at the start of a script in which reactions are looked for.
pub const REACTION_ROOM: u8 = 128;

/// What `SetField` can set: the name of its constant, and the column.
pub static SETTABLE: [(&str, Column, &str); 4] = [
    ("FIELD_X", X, "Its x, in pixels."),
    ("FIELD_Y", Y, "Its y, in pixels."),
    ("FIELD_HEALTH", HEALTH, "Its health."),
    ("FIELD_VALUE", VALUE, "A person's dialogue, or the worth of a coin or bread."),
];

const TRUE: Operand =
    operand("true", Kind::Target, "The label to go on at if so; the next line if left out.");
const FALSE: Operand =
    operand("false", Kind::Target, "The label to go on at if not; the next line if left out.");
const REACTION: Operand = operand("addr", Kind::Target, "The label of the reaction.");
const MARK: Operand = operand("health", Kind::Number, "The health to compare with, 0 to 255.");
const AHEAD: Operand = operand("pixels", Kind::Distance, "How far ahead to look.");
const KIND: Operand = operand("sprite", Kind::Sprite, "The kind of sprite, by name or number.");
const CHILD_X: Operand = operand(
    "x",
    Kind::Offset,
    "Pixels from its left side to the new sprite's, as it faces right. Facing left, it is the \
     same from right side to right side. 0 if left out.",
);
const CHILD_Y: Operand =
    operand("y", Kind::Offset, "Pixels from its top down to the new sprite's. 0 if left out.");

macro_rules! added_ops {
    ($($byte:literal $($constant:ident)? $mnemonic:literal $operands:tt $flow:ident $run:ident, $doc:literal;)*) => {
        $($(pub const $constant: u8 = $byte;)?)*

        /// Our opcodes in order. A released one never changes: see `faxsprite_rom::added`.
        pub static ADDED_OPS: &[Op] = &[$(Op {
            byte: $byte,
            mnemonic: $mnemonic,
            operands: &$operands,
            gate: Gate::AfterBehaviour,
            flow: Flow::$flow,
            doc: $doc,
            run: run::$run,
        }),*];
    };
}

added_ops! {
    0x40 IF_HEALTH_LESS_THAN "IfHealthLessThan" [MARK, TRUE, FALSE] Branch if_health_less_than,
        "Tests its own health.";
    0x41 IF_CHANCE "IfChance" [operand("percent", Kind::Percent, "How often it is true, 0 to 100."), TRUE, FALSE]
        Branch if_chance,
        "Is true so many times in a hundred. Unlike the game's random numbers, no button steers it.";
    0x42 REPEAT "Repeat" [
        operand("times", Kind::Times, "How often the body runs in all, 1 to 255."),
        operand("counter", Kind::Counter, "Which of the sprite's four counters it uses. Leave it out, and a free one is picked."),
        operand("addr", Kind::Target, "The label at which the body starts, above this line.")
    ] Repeat repeat,
        "Goes back to a label until it has been reached so many times, and then falls through, \
         ready to count again. It keeps the phase. Loops may nest, four deep.";
    0x43 "Shoot" [KIND, CHILD_X, CHILD_Y] Next spawn,
        "Fires a shot the way it faces, if a slot is free: `fireball`, `thrown-shot`, `boss-shot` or \
         `aimed-shot`. It does just what `Spawn` does, and the kind alone decides what comes out.";
    0x44 "Spawn" [KIND, CHILD_X, CHILD_Y] Next spawn,
        "Makes any kind of sprite, with full health and facing the same way, if a slot is free. A \
         minion's tiles are loaded with those of its maker.";
    0x45 "IfWallAhead" [AHEAD, TRUE, FALSE] Branch if_wall_ahead,
        "Tests whether it would be in a wall, or off the screen, so many pixels ahead.";
    0x46 "IfLedgeAhead" [AHEAD, TRUE, FALSE] Branch if_ledge_ahead,
        "Tests whether it would have no floor so many pixels ahead.";
    0x47 "IfOnFloor" [TRUE, FALSE] Branch if_on_floor,
        "Tests whether a floor or a ladder lies under its leading foot.";
    0x48 "IfHeroWithin" [operand("pixels", Kind::Distance, "The gap, in whole pixels."), TRUE, FALSE]
        Branch if_hero_within,
        "Tests whether the gap across to the hero is less than this. Unlike `IfDistLessThan`, it \
         needs no running behaviour.";
    0x49 "IfHeroFacing" [TRUE, FALSE] Branch if_hero_facing,
        "Tests whether the hero faces it. At the same x, it counts as to his right.";
    0x4A "IfHeroAbove" [TRUE, FALSE] Branch if_hero_above,
        "Tests whether the hero's top is above its own.";
    0x4B "IfHeroJumping" [TRUE, FALSE] Branch if_hero_jumping,
        "Tests whether the hero is in a jump.";
    0x4C "IfHeroSwinging" [TRUE, FALSE] Branch if_hero_swinging,
        "Tests whether the hero is swinging his weapon.";
    0x4D "IfCountLessThan" [KIND, operand("count", Kind::Number, "The number to stay below."), TRUE, FALSE]
        Branch if_count_less_than,
        "Tests how many sprites of a kind there are, itself included.";
    0x4E "IfQuest" [operand("flags", Kind::Quests, "One or more `QUEST_` constants, joined by `|`."), TRUE, FALSE]
        Branch if_quest,
        "Tests whether all of these quests are done.";
    0x4F "PlaySound" [operand("sound", Kind::Sound, "The sound effect, 0 to 28.")] Next play_sound,
        "Plays a sound effect.";
    0x50 "PlayMusic" [operand("music", Kind::Music, "The piece, 1 to 16, or 0 for silence.")] Next play_music,
        "Starts a piece of music, which plays until the game picks another.";
    0x51 "SetField" [
        operand("field", Kind::Field, "One of the `FIELD_` constants."),
        operand("value", Kind::Number, "The new value, 0 to 255.")
    ] Next set_field,
        "Sets one of its own fields.";
    0x52 "Face" [operand("side", Kind::Side, "`LEFT` or `RIGHT`.")] Next face,
        "Faces left or right.";
    0x53 "Hide" [] Next hide,
        "Hides it: it is not drawn, and neither hits nor is hit. Its script goes on.";
    0x54 "Show" [] Next show,
        "Ends `Hide`.";
    0x55 "MoveTo" [
        operand("x", Kind::Number, "Pixels from the screen's left to its own."),
        operand("y", Kind::Number, "Pixels from below the status bar to its top.")
    ] Next move_to,
        "Puts it at a place, whatever is there.";
    0x56 "MoveBesideHero" [
        operand("x", Kind::Offset, "Pixels from the hero's left side to its own, the way he faces: below 0 is behind him. 0 if left out."),
        operand("y", Kind::Offset, "Pixels from the hero's top down to its own. 0 if left out.")
    ] Next move_beside_hero,
        "Puts it beside the hero, whatever is there. Where that is off the screen, it takes his other side.";
    0x57 "Vanish" [] Stop vanish,
        "Removes it, with no death, drop or experience.";
    0x58 ON_HEALTH_BELOW "OnHealthBelow" [MARK, REACTION] React pass_mark,
        "A reaction: the first time that its health falls below the mark, it drops what it is \
         doing and goes on at the label. Reactions are the first lines of a script, the lowest mark first.";
    0x59 ON_HIT "OnHit" [REACTION] React pass_hit,
        "A reaction: whenever it has lost health and no mark applies, it drops what it is doing \
         and goes on at the label. It comes last of the reactions.";
}
