//! The dialogues that the engine opens by itself. The dialogues of locked doors are tunables.

pub(crate) const USED_RED_POTION: u8 = 0x80;
pub(crate) const USED_MATTOCK: u8 = 0x81;
pub(crate) const USED_HOUR_GLASS: u8 = 0x82;
pub(crate) const USED_WING_BOOTS: u8 = 0x83;
pub(crate) const USED_KEY: u8 = 0x84;
pub(crate) const USED_ELIXIR: u8 = 0x85;
pub(crate) const GOT_ELIXIR: u8 = 0x86;
pub(crate) const GOT_RED_POTION: u8 = 0x87;
pub(crate) const GOT_MATTOCK: u8 = 0x88;
pub(crate) const GOT_WING_BOOTS: u8 = 0x89;
pub(crate) const GOT_HOUR_GLASS: u8 = 0x8A;
pub(crate) const GOT_BATTLE_SUIT: u8 = 0x8B;
pub(crate) const GOT_BATTLE_HELMET: u8 = 0x8C;
pub(crate) const GOT_DRAGON_SLAYER: u8 = 0x8D;
pub(crate) const GOT_BLACK_ONYX: u8 = 0x8E;
pub(crate) const GOT_PENDANT: u8 = 0x8F;
pub(crate) const GOT_MAGICAL_ROD: u8 = 0x90;
pub(crate) const POISONED: u8 = 0x91;
pub(crate) const GOT_GLOVE: u8 = 0x92;
pub(crate) const GLOVE_IS_GONE: u8 = 0x93;
pub(crate) const GOT_OINTMENT: u8 = 0x94;
pub(crate) const OINTMENT_IS_GONE: u8 = 0x95;
pub(crate) const WING_BOOTS_ARE_GONE: u8 = 0x96;
pub(crate) const HOUR_GLASS_IS_GONE: u8 = 0x97;
