//! The opcodes that we add to the game. `build` puts the 6502 code of those that are used in the ROM.

use super::{Flow, Gate, Kind, Op, Operand, operand};
use crate::opcodes::{self, animation, control, fight, gates, moves, places, senses, shots, story};
use crate::ram::Column;
use crate::ram::layout::{HEALTH, VALUE, X, Y};

/// The first of our opcodes. All 63 numbers from here on are taken.
pub const FIRST_ADDED: u8 = 0x40;
/// How many `Repeat`s of one sprite can be under way at once.
pub const COUNTERS: u8 = 4;
/// How many variables a sprite has.
pub const VARIABLE_COUNT: u8 = 3;
/// How many `Call`s of one sprite can be under way at once.
pub const CALL_DEPTH: usize = 2;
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

const VARIABLE: Operand = operand("var", Kind::Variable, "`VAR_A`, `VAR_B` or `VAR_C`.");
const VALUE_TO_COMPARE: Operand = operand("value", Kind::Number, "The number to compare with.");
const PACE: Operand = operand("speed", Kind::Pace, "Pixels a frame, from 1/16 to below 8.");
const PLACE_X: Operand = operand("x", Kind::Number, "Pixels from the screen's left to its own.");
const PLACE_Y: Operand = operand("y", Kind::Number, "Pixels from below the status bar to its top.");
const QUEST_FLAGS: Operand =
    operand("flags", Kind::Quests, "One or more `QUEST_` constants, joined by `|`.");
const ITEM: Operand = operand("item", Kind::Item, "An item, a piece of gear or a spell, by name.");
const FLAG: Operand = operand(
    "flag",
    Kind::Flag,
    "0 to 31. A mantra keeps flag 0; the others last until the console is switched off.",
);

macro_rules! added_ops {
    ($($byte:literal $constant:ident $mnemonic:literal $body:path, $operands:tt $flow:ident, $doc:literal;)*) => {
        $(pub const $constant: u8 = $byte;)*

        /// Our opcodes in order. A released one never changes: see `faxsprite_rom::added`.
        pub static ADDED_OPS: &[Op] = &[$(Op {
            byte: $byte,
            mnemonic: $mnemonic,
            operands: &$operands,
            gate: Gate::AfterBehaviour,
            flow: Flow::$flow,
            doc: $doc,
            run: |me| Ok(opcodes::run(me, Flow::$flow, $body)),
        }),*];
    };
}

added_ops! {
    0x40 IF_HEALTH_LESS_THAN "IfHealthLessThan" senses::if_health_less_than, [MARK, TRUE, FALSE] Branch,
        "Tests its own health.";
    0x41 IF_CHANCE "IfChance" senses::if_chance, [operand("percent", Kind::Percent, "How often it is true, 0 to 100."), TRUE, FALSE] Branch,
        "Is true so many times in a hundred. Unlike the game's random numbers, no button steers it.";
    0x42 REPEAT "Repeat" control::repeat, [
        operand("times", Kind::Times, "How often the body runs in all, 1 to 255."),
        operand("counter", Kind::Counter, "Which of the sprite's four counters it uses. Leave it out, and a free one is picked."),
        operand("addr", Kind::Target, "The label at which the body starts, above this line.")
    ] Repeat,
        "Goes back to a label until it has been reached so many times, and then falls through, \
         ready to count again. It keeps the phase. Loops may nest, four deep.";
    0x43 SHOOT "Shoot" control::spawn_child, [KIND, CHILD_X, CHILD_Y] Next,
        "Fires a shot the way it faces, if a slot is free: `fireball`, `thrown-shot`, `boss-shot` or \
         `aimed-shot`. With only these operands it does just what `Spawn` does, and the kind's script \
         moves the shot. It also takes those of `Launch`, which say how the shot flies.";
    0x44 SPAWN "Spawn" control::spawn_child, [KIND, CHILD_X, CHILD_Y] Next,
        "Makes any kind of sprite, with full health and facing the same way, if a slot is free. A \
         minion's tiles are loaded with those of its maker.";
    0x45 IF_WALL_AHEAD "IfWallAhead" senses::if_wall_ahead, [AHEAD, TRUE, FALSE] Branch,
        "Tests whether it would be in a wall, or off the screen, so many pixels ahead.";
    0x46 IF_LEDGE_AHEAD "IfLedgeAhead" senses::if_ledge_ahead, [AHEAD, TRUE, FALSE] Branch,
        "Tests whether it would have no floor so many pixels ahead.";
    0x47 IF_ON_FLOOR "IfOnFloor" senses::if_on_floor, [TRUE, FALSE] Branch,
        "Tests whether a floor or a ladder lies under its leading foot.";
    0x48 IF_HERO_WITHIN "IfHeroWithin" senses::if_hero_within, [operand("pixels", Kind::Distance, "The gap, in whole pixels."), TRUE, FALSE] Branch,
        "Tests whether the gap across to the hero is less than this. Unlike `IfDistLessThan`, it \
         needs no running behaviour.";
    0x49 IF_HERO_FACING "IfHeroFacing" senses::if_hero_facing, [TRUE, FALSE] Branch,
        "Tests whether the hero faces it. At the same x, it counts as to his right.";
    0x4A IF_HERO_ABOVE "IfHeroAbove" senses::if_hero_above, [TRUE, FALSE] Branch,
        "Tests whether the hero's top is above its own.";
    0x4B IF_HERO_JUMPING "IfHeroJumping" senses::if_hero_jumping, [TRUE, FALSE] Branch,
        "Tests whether the hero is in a jump.";
    0x4C IF_HERO_SWINGING "IfHeroSwinging" senses::if_hero_swinging, [TRUE, FALSE] Branch,
        "Tests whether the hero is swinging his weapon.";
    0x4D IF_COUNT_LESS_THAN "IfCountLessThan" senses::if_count_less_than, [KIND, operand("count", Kind::Number, "The number to stay below."), TRUE, FALSE] Branch,
        "Tests how many sprites of a kind there are, itself included.";
    0x4E IF_QUEST "IfQuest" story::if_quest, [QUEST_FLAGS, TRUE, FALSE] Branch,
        "Tests whether all of these quests are done.";
    0x4F PLAY_SOUND "PlaySound" control::play_sound, [operand("sound", Kind::Sound, "The sound effect, by name or as 0 to 28.")] Next,
        "Plays a sound effect.";
    0x50 PLAY_MUSIC "PlayMusic" control::play_music, [operand("music", Kind::Music, "The piece, by name or as 0 to 17. `area` is that of the place.")] Next,
        "Starts a piece of music, which plays until the game picks another.";
    0x51 SET_FIELD "SetField" control::set_field, [
        operand("field", Kind::Field, "One of the `FIELD_` constants."),
        operand("value", Kind::Number, "The new value, 0 to 255.")
    ] Next,
        "Sets one of its own fields.";
    0x52 FACE "Face" control::face, [operand("side", Kind::Side, "`left`, `right` or `hero`.")] Next,
        "Faces left, right or towards the hero.";
    0x53 HIDE "Hide" control::hide, [] Next,
        "Hides it: it is not drawn, and neither hits nor is hit. Its script goes on.";
    0x54 SHOW "Show" control::show, [] Next,
        "Ends `Hide`.";
    0x55 MOVE_TO "MoveTo" places::move_to, [PLACE_X, PLACE_Y] Next,
        "Puts it at a place, whatever is there.";
    0x56 MOVE_BESIDE_HERO "MoveBesideHero" places::move_beside_hero, [
        operand("x", Kind::Offset, "Pixels from the hero's left side to its own, the way he faces: below 0 is behind him. 0 if left out."),
        operand("y", Kind::Offset, "Pixels from the hero's top down to its own. 0 if left out.")
    ] Next,
        "Puts it beside the hero, whatever is there. Where that is off the screen, it takes his other side.";
    0x57 VANISH "Vanish" fight::vanish, [] Stop,
        "Removes it, with no death, drop or experience.";
    0x58 ON_HEALTH_BELOW "OnHealthBelow" control::pass_mark, [MARK, REACTION] React,
        "A reaction: the first time that its health falls below the mark, it drops what it is \
         doing and goes on at the label. Reactions are the first lines of a script, the lowest mark first.";
    0x59 ON_HIT "OnHit" control::pass_reaction, [REACTION] React,
        "A reaction: whenever it has lost health and no mark applies, it drops what it is doing \
         and goes on at the label. It comes after the marks.";
    0x5A PLAY "Play" animation::play, [operand("animation", Kind::Animation, "The name that an `.animation` gives it.")] Next,
        "Starts one of its animations from the first pose, in this frame.";
    0x5B LAUNCH "Launch" shots::launch, [
        KIND, CHILD_X, CHILD_Y,
        operand("speed", Kind::Velocity, "Pixels a frame the way that the shooter faces, in steps of 1/16, from -8 to below 8. 0 if left out."),
        operand("speed_y", Kind::Velocity, "Pixels a frame down; below 0 is up. 0 if left out."),
        operand("gravity", Kind::Gravity, "What is added to `speed_y` on each frame, such as 0.125; below 1. 0 if left out."),
        operand("aim", Kind::Aim, "With `hero`, it flies at him at `speed`, and `speed_y` is added, as for a spread. If it is thrown up and has gravity, it comes down over him instead, at no more than `speed`."),
        operand("homing", Kind::Optional, "For how many frames a shot steers towards the hero, at up to `speed`. 0 if left out.")
    ] Next,
        "What `Shoot` becomes with any operand of these that it lacks. A shot flies so, in place of its \
         script and through walls, until it leaves the screen. With gravity it ends on the floor, where \
         its `OnDeath` runs. Any other kind stops at walls, and starts its script once it has landed.";
    0x5C LEAP "Leap" moves::leap, [
        operand("height", Kind::Distance, "Pixels up."),
        operand("distance", Kind::Offset, "Pixels ahead on level ground, -128 to 127. 0 if left out."),
        operand("aim", Kind::Aim, "With `hero`, it turns to him and lands where he stands, no further than `distance` if that is given.")
    ] Move,
        "Jumps, or with a `height` of 0 drops, and ends when it lands. Walls and ceilings stop it, and a pit removes it.";
    0x5D CIRCLE "Circle" moves::circle, [
        operand("radius", Kind::Amount, "Pixels down to the middle of the circle, -127 to 127: below 0, that lies above it."),
        operand("ticks", Kind::Times, "Frames for the whole way round, 1 to 255.")
    ] Move,
        "Flies once round a circle, starting the way it faces, through walls, and ends where it began.";
    0x5E DIVE "Dive" moves::dive, [
        PACE, operand("to", Kind::Goal, "A kind of sprite to fly to in his place, until it is where that one was.")
    ] Move,
        "Flies straight to where the hero is now, through walls, and ends with its feet where his were.";
    0x5F CHASE "Chase" moves::chase, [operand("ticks", Kind::Duration, "Frames, or 0 for ever."), PACE] Move,
        "Flies towards the hero through walls, and takes about half a second to get up to speed.";
    0x60 FLY_TO "FlyTo" moves::fly_to, [PLACE_X, PLACE_Y, PACE] Move,
        "Flies straight to a place, through walls, in at most 255 frames, and ends exactly there.";
    0x61 GUARD "Guard" fight::guard, [
        operand("side", Kind::Guard, "`front`, `back`, `all` or `none`."),
        operand("against", Kind::Threat, "`weapon` or `spells`; `both` if left out. The guard against the other stays as it is. That against spells is kept in `FIELD_VALUE`.")
    ] Next,
        "From now on the weapon and spells do nothing from that side, but clink: the swing ends, and the spell goes out.";
    0x62 IF_HERO_BEHIND "IfHeroBehind" senses::if_hero_behind, [TRUE, FALSE] Branch,
        "Tests whether the hero's middle is behind its own.";
    0x63 ON_DEATH "OnDeath" control::pass_reaction, [REACTION] React,
        "A reaction to the killing blow. Meanwhile it neither hits nor is hit. The usual death follows \
         at `End` or `Die`; `Vanish` leaves that out, and `Heal` or a `SetField` of its health brings it back to life.";
    0x64 DIE "Die" fight::die, [] Stop,
        "Its usual death, with its drop and experience. It starts no `OnDeath`.";
    0x65 CALL "Call" control::call, [operand("addr", Kind::Target, "The label of the routine.")] Call,
        "Goes on at a label, until `Return`. Any script can call it, and it can call one more itself.";
    0x66 RETURN "Return" control::go_back, [] Return,
        "Goes on below the last `Call`.";
    0x67 SET_VAR "SetVar" control::set_var, [VARIABLE, operand("value", Kind::Number, "The new value, 0 to 255.")] Next,
        "Sets one of its three variables, which start at 0.";
    0x68 ADD_VAR "AddVar" control::add_var, [VARIABLE, operand("value", Kind::Amount, "The amount to add. The sum wraps at 256.")] Next,
        "Adds to one of its variables.";
    0x69 IF_VAR_LESS_THAN "IfVarLessThan" control::if_var_less_than, [VARIABLE, VALUE_TO_COMPARE, TRUE, FALSE] Branch,
        "Tests one of its variables.";
    0x6A IF_VAR_EQUALS "IfVarEquals" control::if_var_equals, [VARIABLE, VALUE_TO_COMPARE, TRUE, FALSE] Branch,
        "Tests one of its variables.";
    0x6B SAY "Say" story::say, [operand("dialogue", Kind::Dialogue, "Its number in the ROM.")] Next,
        "Opens one of the ROM's dialogues, or with a text in quotes, words of its own. The game stands \
         still until the player has closed it.";
    0x6C GIVE "Give" story::give, [ITEM] Next,
        "Gives the hero something, with the sound of a pick-up. He takes no second piece of the same \
         gear or spell, and as with a pick-up, no ninth item.";
    0x6D IF_HAS_ITEM "IfHasItem" story::if_has_item, [ITEM, TRUE, FALSE] Branch,
        "Tests whether the hero carries or uses something.";
    0x6E SET_QUEST "SetQuest" story::set_quest, [QUEST_FLAGS] Next,
        "Marks these quests as done.";
    0x6F SET_FLAG "SetFlag" story::set_flag, [FLAG] Next,
        "Sets one of the 32 flags that all sprites share.";
    0x70 CLEAR_FLAG "ClearFlag" story::clear_flag, [FLAG] Next,
        "Clears one of those flags.";
    0x71 IF_FLAG "IfFlag" story::if_flag, [FLAG, TRUE, FALSE] Branch,
        "Tests whether a flag is set.";
    0x72 STAY_DEAD "StayDead" fight::stay_dead, [FLAG] React,
        "Sets a flag once it has been killed, and removes it at once whenever that flag is set. It \
         stands among the reactions.";
    0x73 LOCK_ROOM "LockRoom" gates::lock_room, [
        operand("block", Kind::Block, "The solid block to build with. If left out, it is one of the screen's floor."),
        operand("until", Kind::Until, "With `clear`, every monster has to die too; `dead` if left out.")
    ] Next,
        "Walls up the openings in the screen's edges, each once the hero is out of it, and shuts its \
         doors. They open again at `UnlockRoom`, or when no boss and no sprite of its kind is left.";
    0x74 UNLOCK_ROOM "UnlockRoom" gates::unlock_room, [] Next,
        "Ends `LockRoom`.";
    0x75 STRIKE "Strike" fight::strike, [
        operand("x", Kind::Offset, "Pixels from its back to the box, the way it faces. 0 if left out."),
        operand("y", Kind::Offset, "Pixels from its top down to the box. 0 if left out."),
        operand("width", Kind::Distance, "The box's width, in pixels."),
        operand("height", Kind::Distance, "The box's height, in pixels.")
    ] Next,
        "Hurts the hero as its touch does, if he is in a box in this frame: a sword's reach, or a blast. \
         No shield stops it.";
    0x76 HEAL "Heal" fight::heal, [
        operand("amount", Kind::Number, "The health to add."),
        operand("up_to", Kind::Optional, "The most that it is to have; 255 if left out.")
    ] Next,
        "Gives it health. During its `OnDeath`, that brings it back to life.";
    0x77 KNOCK_BACK "KnockBack" fight::knock_back, [operand("is", Kind::Switch, "`off` or `on`.")] Next,
        "With `off`, blows neither turn nor move it from now on. Each still stops it for 8 frames.";
    0x78 SAY_TEXT "SayText" story::say_text, [operand("text", Kind::Text, "The words, in quotes.")] Next,
        "What `Say` becomes with a text. The lines are broken for it, and a page is turned after four.";
    0x79 DROP "Drop" shots::drop_prize, [
        KIND, CHILD_X, CHILD_Y,
        operand("worth", Kind::Optional, "The gold of a coin, or the health of bread, up to 255.")
    ] Next,
        "Tosses up an item, a coin or bread, if a slot is free. It lands and stays, whatever its own \
         script would do.";
    0x7A SCATTER "Scatter" places::scatter, [
        operand("x", Kind::Optional, "The most pixels to the left or right. 0 if left out."),
        operand("y", Kind::Optional, "The most pixels up or down. 0 if left out.")
    ] Next,
        "Puts it at a random place around where it is, on the screen, whatever is there.";
    0x7B MOVE_BESIDE "MoveBeside" places::move_beside, [
        KIND,
        operand("x", Kind::Offset, "Pixels from that sprite's back to its own, the way that one faces. 0 if left out."),
        operand("y", Kind::Offset, "Pixels from that sprite's top down to its own. 0 if left out.")
    ] Next,
        "Puts it beside another sprite of a kind, if there is one, facing the same way. It stays on the screen.";
    0x7C DISMISS "Dismiss" fight::dismiss, [KIND] Next,
        "Removes all other sprites of a kind, as `Vanish` does.";
    0x7D PUSH_HERO "PushHero" fight::push_hero, [operand("pixels", Kind::Amount, "Up to 15 away from it; below 0 pulls him.")] Next,
        "Moves the hero across, unless a wall is there. Repeat it on every frame for a wind or a magnet.";
    0x7E FLASH "Flash" fight::flash, [] Next,
        "Turns the picture grey for this frame. Repeat it for longer.";
}
