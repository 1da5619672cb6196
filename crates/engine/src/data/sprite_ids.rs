//! The sprite ids that the game's code treats specially, and the names of all 101.

pub const BREAD: u8 = 0x01;
pub const COIN: u8 = 0x02;
/// Dropped by `Behavior_Zorugeriru`.
pub const ROCK: u8 = 0x03;
/// Any hit or touch knocks it off its ladder.
pub const NECRON_AIDES: u8 = 0x05;
/// Spat out by `Behavior_Pakukame`, with its graphics from tile `$9E`.
pub const LILITH: u8 = 0x09;
/// Fired by `Behavior_Wyvern` and `Behavior_Grieve`, with its graphics from tile `$80`.
pub const BOSS_SHOT: u8 = 0x0A;
pub const SNAKE: u8 = 0x12;
/// What a monster killed by the weapon turns into.
pub const WEAPON_DEATH: u8 = 0x13;
/// What a monster killed by a spell turns into.
pub const SPELL_DEATH: u8 = 0x14;
/// Its death ends the grey flash.
pub const SUGATA: u8 = 0x18;
/// Uses `LUNGE_BOX` in phase 2.
pub const SIR_GAWAINE: u8 = 0x1F;
/// Uses `THRUST_BOX` in phases 0 and 4.
pub const MASKMAN: u8 = 0x20;
/// Uses `LUNGE_BOX` in phase 2.
pub const WOLFMAN: u8 = 0x21;
/// Drawn even while hidden, and not knocked back.
pub const TAMAZUTSU: u8 = 0x2C;
pub const RIPASHEIKU: u8 = 0x2D;
pub const ZORADOHNA: u8 = 0x2E;
/// Not knocked back. Its graphics are followed by those of [`LILITH`].
pub const PAKUKAME: u8 = 0x30;
/// Not knocked back.
pub const ZORUGERIRU: u8 = 0x31;
pub const KING_GRIEVE: u8 = 0x32;
pub const GLOVE: u8 = 0x48;
pub const BLACK_ONYX: u8 = 0x49;
pub const PENDANT: u8 = 0x4A;
pub const RED_POTION: u8 = 0x4B;
pub const POISON: u8 = 0x4C;
pub const ELIXIR: u8 = 0x4D;
pub const OINTMENT: u8 = 0x4E;
pub const MATTOCK: u8 = 0x50;
/// Thrown by several monsters' behaviours, with its graphics from tile 0.
pub const THROWN_SHOT: u8 = 0x51;
/// Fired by `Behavior_ShadowEura`, with its graphics from tile 0.
pub const AIMED_SHOT: u8 = 0x53;
/// Cast by action 7, with its graphics from tile 0.
pub const FIREBALL: u8 = 0x54;
pub const WING_BOOTS: u8 = 0x55;
pub const HOUR_GLASS: u8 = 0x56;
pub const MAGICAL_ROD: u8 = 0x57;
pub const BATTLE_SUIT: u8 = 0x58;
pub const BATTLE_HELMET: u8 = 0x59;
pub const DRAGON_SLAYER: u8 = 0x5A;
pub const QUEST_MATTOCK: u8 = 0x5B;
pub const QUEST_WING_BOOTS: u8 = 0x5C;
pub const RARE_RED_POTION: u8 = 0x5D;
pub const RARE_POISON: u8 = 0x5E;
pub const RARE_GLOVE: u8 = 0x5F;
pub const RARE_OINTMENT: u8 = 0x60;
/// What a boss turns into when killed.
pub const BOSS_DEATH: u8 = 0x64;

/// The game's sprites by id, under the names that its community uses.
#[rustfmt::skip]
pub static GAME_NAMES: [&str; 101] = [
    "nothing", "bread", "coin", "rock", "raiden", "necron-aides", "zombie", "hornet",
    "bihoruda", "lilith", "boss-shot", "yuinaru", "snowman", "nash", "fire-giant", "ishiisu",
    "execution-hood", "rokusutahn", "snake", "weapon-death", "spell-death", "charron", "unused-22", "geributa",
    "sugata", "grimlock", "giant-bees", "myconid", "naga", "skeleton-knight", "giant-strider", "sir-gawaine",
    "maskman", "wolfman", "yareeka", "magman", "spearman", "unused-37", "ikeda", "muppet",
    "lamprey", "unused-41", "monodron", "winged-skeleton", "tamazutsu", "ripasheiku", "zoradohna", "borabohra",
    "pakukame", "zorugeriru", "king-grieve", "shadow-eura", "walking-man", "blue-lady", "child", "armour-salesman",
    "martial-artist", "priest", "king", "magic-teacher", "key-salesman", "smoking-man", "man-in-chair", "sitting-man",
    "meat-salesman", "lady-with-cup", "guard", "doctor", "walking-woman", "strolling-woman", "eyeball", "zozura",
    "glove", "black-onyx", "pendant", "red-potion", "poison", "elixir", "ointment", "trigger",
    "mattock", "thrown-shot", "fountain", "aimed-shot", "fireball", "wing-boots", "hour-glass", "magical-rod",
    "battle-suit", "battle-helmet", "dragon-slayer", "quest-mattock", "quest-wing-boots", "rare-red-potion", "rare-poison", "rare-glove",
    "rare-ointment", "fortress-spring", "sky-spring", "joker-spring", "boss-death",
];
