//! Plain names for the mnemonics that mislead.

/// Each mnemonic of Echoes of Eolis that has a plain name, and that name.
pub static PLAIN_NAMES: &[(&str, &str)] = &[
    ("DisableJump", "Goto"),
    ("Jump", "Restart"),
    ("Behavior_MoveX", "Behavior_Walk"),
    ("Behavior_BounceAndExpire", "Behavior_Coin"),
    ("Behavior_WalkForward", "Behavior_Patrol"),
    ("Behavior_Unused_06", "Behavior_Snake"),
    ("Behavior_Lightningball", "Behavior_WeaponDeath"),
    ("Behavior_Charron", "Behavior_SpellDeath"),
    ("Behavior_Wyvern", "Behavior_Ripasheiku"),
    ("Behavior_MoveXY", "Behavior_Fly"),
    ("Behavior_Zoradohna", "Behavior_Wave"),
    ("Behavior_a8d7", "Behavior_Glide"),
    ("Behavior_Fall", "Behavior_Stand"),
    ("Behavior_MagicA", "Behavior_ThrownShot"),
    ("Behavior_MagicB", "Behavior_BossShot"),
    ("Behavior_MagicC", "Behavior_AimedShot"),
    ("Behavior_ClearReadySetBit7", "Behavior_SkipFrame"),
    ("Behavior_Unused_24", "Behavior_Spearman"),
    ("Behavior_Unused_25", "Behavior_Muppet"),
    ("Behavior_Unused_26", "Behavior_WingedSkeleton"),
    ("Behavior_Buzz", "Behavior_Hornet"),
];
