//! The numbers and names of what the hero carries. A name's place in its list is its number.

pub static WEAPON_NAMES: [&str; 4] = ["dagger", "long-sword", "giant-blade", "dragon-slayer"];
pub static ARMOUR_NAMES: [&str; 4] = ["leather", "studded-mail", "full-plate", "battle-suit"];
pub static SHIELD_NAMES: [&str; 4] = ["small", "large", "magic", "battle-helmet"];
pub static SPELL_NAMES: [&str; 5] = ["deluge", "thunder", "fire", "death", "tilte"];

/// The number of the best weapon, armour and shield, which are found and not bought.
pub const BEST: u8 = 3;

/// The key for lock 1; those for locks 2 to 5 follow it.
pub const FIRST_KEY: u8 = 4;
pub const MATTOCK: u8 = 9;
pub const HOUR_GLASS: u8 = 13;
pub const WING_BOOTS: u8 = 15;
pub const RED_POTION: u8 = 16;

/// The items that do something when selected.
pub static ITEM_NAMES: [(&str, u8); 9] = [
    ("key-a", FIRST_KEY),
    ("key-k", FIRST_KEY + 1),
    ("key-q", FIRST_KEY + 2),
    ("key-j", FIRST_KEY + 3),
    ("key-jo", FIRST_KEY + 4),
    ("mattock", MATTOCK),
    ("hour-glass", HOUR_GLASS),
    ("wing-boots", WING_BOOTS),
    ("red-potion", RED_POTION),
];

/// What opens each lock, from lock 1 on.
pub static KEY_NAMES: [&str; 8] =
    ["key-a", "key-k", "key-q", "key-j", "key-jo", "ring-of-elf", "ring-of-dworf", "demons-ring"];

/// The name of the key or ring that opens a lock.
pub fn key_name(lock: u8) -> Option<&'static str> {
    KEY_NAMES.get(usize::from(lock.checked_sub(1)?)).copied()
}

/// The most health, and the most magic points, that the hero can have.
pub const FULL_BAR: u8 = 80;
