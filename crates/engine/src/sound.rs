//! The sound effects that a frame can ask for. A monster's own sounds are in its behaviour's file.

use crate::tuning::tunables;

/// The sound that is left out of the events, since a refilling bar asks for it many times.
pub(crate) const TICK: u8 = 0x13;

/// The sounds' names in scripts, after their use in the game.
#[rustfmt::skip]
pub(crate) const NAMES: [(&str, u8); 21] = [
    ("letter", 0x01), ("hit", 0x02), ("blast", 0x03), ("hurt", 0x04), ("cast", 0x05), ("unlock", 0x06),
    ("item", 0x08), ("coin", 0x09), ("splash", 0x0A), ("cursor", 0x0B), ("clink", 0x0C), ("refusal", 0x0D),
    ("rumble", 0x0F), ("bounce", 0x10), ("spit", 0x12), ("tick", TICK), ("tilte", 0x14), ("death", 0x16),
    ("rung", 0x17), ("use", 0x1A), ("bread", 0x1B),
];

/// The music's names in scripts, by number. `area` is ours: the current area's music.
#[rustfmt::skip]
pub(crate) const MUSIC_NAMES: [&str; 18] = [
    "silence", "title", "dartmoor", "trunk", "branches", "mist", "tower", "eolis", "mantra", "town", "boss",
    "hour-glass", "ending", "king", "temple", "shop", "zenis", "area",
];

tunables! {
    OWNER "sounds" [] "The sound effects of fights, items and blocks, by their numbers.";
    SPRITE_HIT: sound(0x884A) & SPRITE_HIT_BY_SPELL: sound(0x81B7) = 0x02, "A sprite is hit.";
    SPRITE_DIES: sound(0x88AA) & SPRITE_DIES_BY_SPELL: sound(0x8219) & BLAST: sound(0xABA1) = 0x03, "A sprite dies.";
    HERO_HIT: sound(0x89C8) & CURSE: sound(0xAB45) & POISON: sound(0xC845) = 0x04, "The hero is hurt.";
    SHIELD_BLOCK: sound(0x87D7) = 0x0C, "The shield stops a shot.";
    CAST: sound(0xBA86) = 0x05, "The hero casts a spell other than Tilte.";
    CAST_TILTE: sound(0xBA8E) = 0x14, "He casts Tilte.";
    SPLASH: sound(0xBB5C) & FIRE_SPLASH: sound(0xBBB3) = 0x0A, "Deluge or Fire meets a wall.";
    COIN_DROPS: sound(0xAC76) = 0x10, "A coin is dropped.";
    COIN: sound(0x8B9B) = 0x09, "He takes a coin.";
    BREAD: sound(0x8BC1) = 0x1B, "He takes bread.";
    ITEM: sound(0xC86D) & RED_POTION: sound(0xC82F) & MATTOCK: sound(0xC75B)
        & WING_BOOTS: sound(0xC6E1) & HOUR_GLASS: sound(0xC6C7) & BATTLE_SUIT: sound(0xC6F3)
        & BATTLE_HELMET: sound(0xC713) & DRAGON_SLAYER: sound(0xC733) & BLACK_ONYX: sound(0xC7ED)
        & PENDANT: sound(0xC803) & MAGICAL_ROD: sound(0xC819) & GLOVE: sound(0xC7D8)
        & OINTMENT: sound(0xC883) = 0x08, "He takes an item.";
    USE_ITEM: sound(0xC53F) & USE_MATTOCK: sound(0xC650) & USE_HOUR_GLASS: sound(0xC5D4)
        & USE_WING_BOOTS: sound(0xC585) = 0x1A, "He uses an item.";
    REFILL: sound(0xC548) & REFILL_HEALTH: sound(0xC4DB) & REFILL_MAGIC: sound(0xC507) = TICK, "A bar fills by a step.";
    UNLOCK: sound(0xEBE9) = 0x06, "A door is unlocked.";
    STONE_MOVES: sound(0xE99F) = 0x0F, "A pushed stone starts to move.";
    LADDER_RUNG: sound(0xD790) = 0x17, "A rung of its ladder comes down.";
}
