//! The parts of the original that the native engine reproduces, and the check for edits to them.

use faxsprite_engine::data::{Animation, SPRITE_KINDS, Tables, tables};
use std::ops::Range;
use std::sync::LazyLock;

/// A stretch of bank 14 or the fixed bank: code, with its dispatch tables and constants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Routine {
    /// What it does, in plain words. Several stretches may share a name.
    pub name: &'static str,
    pub addresses: Range<u16>,
    /// The [`fingerprint`] of the USA game.
    retail: u32,
}

/// Stands for an entry of the table of animations that points at no routine of the game's.
static ANIMATION_TABLE: Routine = Routine {
    name: "the table of animations",
    addresses: Animation::table_entry(0)..Animation::table_entry(SPRITE_KINDS),
    retail: 0,
};

/// The routines that differ from the USA game's, in address order. If there are none, the native
/// engine is exact for these tables, which must be a ROM's.
pub fn edited_routines(tables: &Tables) -> Vec<&'static Routine> {
    let mut edited: Vec<_> = ROUTINES
        .iter()
        .filter(|routine| fingerprint(tables, routine.addresses.clone()) != routine.retail)
        .collect();
    let entry = |id| tables.word_at(Animation::table_entry(id));
    if (0..SPRITE_KINDS).any(|id| Animation::from_table_entry(entry(id)).is_none()) {
        edited.push(&ANIMATION_TABLE);
        edited.sort_by_key(|routine| routine.addresses.start);
    }
    edited
}

/// The names of the [`edited_routines`], each once.
pub fn edited_names(tables: &Tables) -> Vec<&'static str> {
    let mut names = Vec::new();
    for routine in edited_routines(tables) {
        if !names.contains(&routine.name) {
            names.push(routine.name);
        }
    }
    names
}

/// Whether the native engine takes the byte at this address from the ROM, so that it may change.
pub(crate) fn is_data(address: u16) -> bool {
    static DATA: LazyLock<Vec<bool>> = LazyLock::new(|| {
        let mut data = vec![false; 0x10000];
        // The random sequence is also code.
        let tables = tables::ALL.iter().filter(|&&table| table != tables::RANDOM);
        let ranges = tables.map(|table| table.address..table.address + table.len);
        for address in ranges.chain([ANIMATION_TABLE.addresses.clone()]).flatten() {
            data[usize::from(address)] = true;
        }
        data
    });
    DATA[usize::from(address)]
}

/// The FNV-1a hash of the bytes that are not data. It changes with any one of them.
pub(crate) fn fingerprint(tables: &Tables, addresses: Range<u16>) -> u32 {
    let code = addresses.filter(|&address| !is_data(address)).map(|address| tables.at(address));
    code.fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

macro_rules! routines {
    ($($start:literal..$end:literal $retail:literal $name:literal;)*) => {
        /// All that a sprite pass or a whole frame can reach, and the loading of a screen.
        pub static ROUTINES: &[Routine] =
            &[$(Routine { name: $name, addresses: $start..$end, retail: $retail }),*];
    };
}

routines! {
    0x8000..0x8070 0x6F0C8BD4 "the sprite pass";
    0x8151..0x81A7 0xB84CFB76 "a spell's push";
    0x81A7..0x822E 0x2870D3FB "a spell's damage";
    0x822E..0x82F8 0xFFFCB820 "the animations of death";
    0x82F8..0x8329 0x72B967E2 "the distance to the hero";
    0x8329..0x8398 0x3FF7B1FD "aiming a shot";
    0x83C1..0x8407 0xD6031AAA "waves and their speeds";
    0x8407..0x8419 0xC02D91BA "turning around";
    0x8419..0x844B 0xCA3759A4 "moving across";
    0x8494..0x84F4 0x47CEBAF1 "moving across";
    0x8507..0x8564 0xD8484AE6 "feeling for the floor";
    0x8564..0x85F3 0x4FE8FA9C "moving up and down";
    0x861F..0x867B 0xF9B67575 "falling";
    0x867B..0x86A7 0x6A6928C2 "facing the hero";
    0x86A7..0x877C 0xF9134DDE "sprites against walls";
    0x877C..0x8800 0x89953D93 "the shield against shots";
    0x8804..0x8879 0x93B36D1E "the weapon against sprites";
    0x8879..0x88CB 0x4DD8D0B5 "the weapon's damage";
    0x88CB..0x88FB 0x29AC554F "the weapon's range";
    0x88FB..0x89D2 0x9F063065 "touching the hero";
    0x89D3..0x8A08 0x2794F68C "touching the hero";
    0x8A08..0x8A79 0x1F3DCADD "the body box";
    0x8A79..0x8ADC 0xE25845F3 "the damage of a touch";
    0x8ADC..0x8B87 0xBBF237B4 "spells against sprites";
    0x8B87..0x8BD2 0x4C74E42B "experience, coins and bread";
    0x8BD2..0x8D04 0xBAE1131B "drawing a sprite";
    0x8D04..0x8D80 0x462327AC "the coin";
    0x8D80..0x8DA3 0xAD05381A "Raiden";
    0x8DA3..0x8E57 0x90EB68BE "Necron Aides";
    0x8E57..0x8E77 0xAC2F4C77 "the zombie";
    0x8E77..0x8EC0 0x4AD6FCEF "the hornet";
    0x8EC2..0x8ECF 0x41FB4C0A "the hornet";
    0x8ECF..0x8F2E 0xC4D869A9 "Bihoruda";
    0x8F2E..0x8FD6 0xDBAE036A "Lilith";
    0x8FD9..0x8FE7 0xF0F07CF0 "Lilith";
    0x8FE7..0x9044 0x852BC55C "Yuinaru";
    0x9044..0x9060 0xBA17FA2F "the snowman";
    0x9060..0x910F 0x5845EE41 "Nash";
    0x910F..0x9129 0x9931675A "the fire giant";
    0x9129..0x91B3 0x2CE62199 "Ishiisu";
    0x91B3..0x9239 0x512063A3 "the execution hood";
    0x9239..0x9261 0x08520E51 "casting a fireball";
    0x9261..0x9284 0xD53B6A14 "Charron";
    0x9284..0x929F 0x67DFDECF "Geributa";
    0x929F..0x92B0 0x6EC31DEE "Sugata";
    0x92B0..0x92E0 0x7999F91C "Grimlock";
    0x92E0..0x93BD 0xB95B6616 "the giant bees";
    0x93BD..0x93E5 0xDCDF3C11 "Myconid";
    0x93E5..0x9453 0x68A2E2F7 "Naga";
    0x9453..0x947D 0x81EE5BB9 "the skeleton knight";
    0x947D..0x9497 0x4E7E583A "the giant strider";
    0x9497..0x951C 0x48BDE6C5 "Sir Gawaine and the wolfman";
    0x951C..0x9535 0x479925ED "Maskman";
    0x9535..0x9538 0x0FBE8107 "Sir Gawaine and the wolfman";
    0x9538..0x95C0 0xE9E7C211 "Yareeka";
    0x95C0..0x9632 0xD683DD54 "Magman";
    0x9632..0x9704 0xAB02CCC3 "the spearman";
    0x9704..0x971D 0xF31BAC18 "Ikeda";
    0x971D..0x9770 0x15D6FF2B "the muppet";
    0x9770..0x979B 0x78E02FF0 "the lamprey";
    0x979B..0x97AE 0x89F94713 "Monodron";
    0x97AE..0x9865 0x83E5D7CB "the winged skeleton";
    0x9865..0x990B 0xB02A0BCD "Tamazutsu";
    0x990B..0x9917 0x98B2EFE0 "Rokusutahn";
    0x9917..0x9AC6 0xC5CC5804 "the snake boss";
    0x9ADC..0x9B45 0x7F22E0E9 "the snake boss";
    0x9B45..0x9C7B 0xDC84978E "Ripasheiku";
    0x9C7B..0x9C89 0xDE840512 "Zoradohna";
    0x9C89..0x9CF2 0x0BC5192B "Borabohra";
    0x9CF2..0x9DA9 0x731B7D01 "Pakukame";
    0x9DA9..0x9E6D 0x47FCF149 "Zorugeriru";
    0x9E6D..0x9F03 0xFB3A5846 "the falling rock";
    0x9F03..0x9FE3 0x0A8C6DC3 "King Grieve";
    0x9FE3..0xA093 0xECBAAD0B "Shadow Eura";
    0xA093..0xA12D 0xF65694AC "straight shots";
    0xA12D..0xA1CC 0x0F346FD5 "aimed shots";
    0xA1F5..0xA202 0x356964A8 "the fireball";
    0xA202..0xA246 0x0EA87FC4 "spawning a sprite";
    0xA246..0xA26B 0xE23E7385 "the ointment and the glove";
    0xA26B..0xA30A 0xD7E8E702 "the townsfolk";
    0xA30A..0xA31E 0x43CBDC41 "the look of items";
    0xA31E..0xA34B 0x052F0288 "the fountain";
    0xA34B..0xA354 0x76ACF773 "the look of items";
    0xA354..0xA48A 0xADA97C4F "the items that bosses guard";
    0xA48A..0xA50F 0xC5BAEEB9 "the one-in-four items";
    0xA510..0xA558 0x840F87A9 "the one-in-four items";
    0xA558..0xA5E7 0xE300E654 "the springs";
    0xA5E7..0xA66B 0x610BC989 "the table of behaviours";
    0xA66B..0xA6E8 0xE6C9C0CD "the script interpreter";
    0xA6E8..0xA7A4 0x9D467734 "the opcodes";
    0xA7A4..0xA7E5 0x1EA84BFF "the actions";
    0xA7E5..0xA885 0x852B40DE "the opcodes";
    0xA885..0xA89D 0xF2E3E5B8 "a sprite's flags";
    0xA8AC..0xA8D7 0x170CDC25 "a sprite's flags";
    0xA8D7..0xA996 0x440E1BA9 "walking and waiting";
    0xA997..0xA9DE 0x4B8E6C2A "flying";
    0xA9DE..0xAA86 0xB9BF3417 "hopping";
    0xAA86..0xAAFA 0x42CE95C0 "swooping";
    0xAAFA..0xAB26 0xB0776EEE "rising and sinking";
    0xAB26..0xAB67 0xAC708732 "Sugata's flash";
    0xAB67..0xAC21 0xE44F09B9 "a sprite's death";
    0xAC21..0xACA6 0xB8834F0A "a sprite's drop";
    0xB7D5..0xB88F 0xD67137BB "drawing the weapon";
    0xB927..0xB982 0x46D4E85E "the pose of weapon and shield";
    0xB982..0xB9ED 0xB008C427 "drawing the shield";
    0xB9ED..0xBA4B 0xDA3ED8DA "the hero behind blocks";
    0xBA4B..0xBA55 0x326E5152 "drawing the weapon";
    0xBA5B..0xBB19 0xB896C038 "casting a spell";
    0xBB27..0xBB3F 0x3E631663 "drawing a spell";
    0xBB3F..0xBC96 0x2E8FD5AA "spells in flight";
    0xBC99..0xBD9D 0x37B37511 "spells in flight";
    0xC07B..0xC0EC 0x80031E5E "the hero's health and magic";
    0xC0EC..0xC130 0x83F1B59A "division";
    0xC130..0xC154 0xFC68479A "clearing the slots";
    0xC154..0xC27C 0xCDD5D756 "placing a screen's sprites";
    0xC27C..0xC2E9 0xD358A59B "loading the sprites' graphics";
    0xC2E9..0xC478 0x25E12F79 "drawing a spell";
    0xC478..0xC4CA 0x2F654553 "using an item";
    0xC4CA..0xC533 0x423DD7FF "the elixir";
    0xC533..0xC579 0x98EBB037 "the red potion";
    0xC579..0xC5C8 0x92CD0267 "the wing boots";
    0xC5C8..0xC609 0xE1D8F935 "the hour glass";
    0xC609..0xC616 0x13C82368 "experience for an item";
    0xC616..0xC6AF 0x41F62916 "the mattock";
    0xC6BE..0xC88F 0x99E9522A "picking up an item";
    0xC88F..0xC8CD 0x0D19CC9A "the item timers";
    0xC8CD..0xC8DC 0x619AB551 "picking up an item";
    0xC8DC..0xC913 0x42167957 "the status bar";
    0xCA6E..0xCA78 0xF1AAA3D1 "random numbers";
    0xCB47..0xCB9A 0x17F15F2B "resetting the hardware sprite list";
    0xCC15..0xCC85 0x7456635C "switching banks";
    0xCCE7..0xCCEC 0x859A437A "switching banks";
    0xCD6F..0xCE1B 0xE4E28BF5 "loading the sprites' graphics";
    0xCFCA..0xCFDA 0xEE18E0E7 "the queue to the picture unit";
    0xCFDC..0xCFF4 0xA0F94831 "the queue to the picture unit";
    0xD0E4..0xD0F6 0xDF820BB1 "asking for a sound";
    0xD127..0xD276 0x79A036AF "loading a screen's blocks";
    0xD276..0xD2A6 0xEB208432 "loading the block properties";
    0xD4CF..0xD4D3 0x665DE045 "changing a block";
    0xD6CE..0xD6F3 0x20639918 "crumbling floors";
    0xD6F3..0xD6F5 0xADC5AC41 "changing a block";
    0xD6F5..0xD7B0 0x51D56D2F "pushing a stone";
    0xD7B0..0xD8EC 0xCB40E759 "changing a block";
    0xDB50..0xDB6B 0x33D68BB4 "the main loop";
    0xDB7F..0xDBEF 0xB2AC9224 "scrolling to the next screen";
    0xDC78..0xDD0F 0xCA6CC5F3 "loading an area";
    0xDD13..0xDD61 0x0B82C52D "loading a screen";
    0xDE06..0xDE66 0x839F42FE "entering a building";
    0xDEF5..0xDF34 0x01AE5A71 "loading an area";
    0xE048..0xE0AA 0xB9C9970B "scrolling to the next screen";
    0xE0C9..0xE0E8 0x9B3B240B "the hero's turn";
    0xE0E8..0xE103 0x78FC1CF9 "the hero's invulnerability";
    0xE103..0xE153 0xD0D33569 "swinging the weapon";
    0xE153..0xE27D 0x0022C759 "the hero's walk";
    0xE27F..0xE2C8 0x12530DED "the hero's speed";
    0xE2C8..0xE399 0x4FAB7CA0 "climbing and flying";
    0xE399..0xE526 0x136B5E4A "falling and jumping";
    0xE526..0xE541 0x7C34E226 "doors";
    0xE568..0xE569 0xE50C2ABF "doors";
    0xE5B2..0xE5C9 0x39182F01 "doors";
    0xE5DA..0xE5DB 0xE50C2ABF "doors";
    0xE627..0xE752 0x9D24805C "the hero against walls";
    0xE752..0xE7C5 0x6AEEFE0A "finding a ladder";
    0xE7C5..0xE86C 0x9E283531 "doors";
    0xE86C..0xE894 0xCC51B35B "looking at a block";
    0xE8B2..0xE8E9 0x0227052E "looking at a block";
    0xE8E9..0xE905 0x867F14A9 "crossing an edge";
    0xE905..0xE95D 0x5CC19CFD "crumbling floors";
    0xE95D..0xE9C0 0x81C20418 "pushing a stone";
    0xE9C0..0xEA37 0x512E71B7 "passages";
    0xEA5F..0xEA9C 0x3B92E578 "passages";
    0xEB2F..0xEBEE 0xF96F65FC "locks";
    0xEBEE..0xECF6 0xD7A6E3B5 "drawing the hero";
    0xECF6..0xED12 0x3A23175E "climbing and flying";
    0xED72..0xED95 0xCF425354 "dressing the hero";
    0xEFE6..0xEFF8 0x3CBFAF4F "the items that bosses guard";
    0xF039..0xF24D 0x23AF89DA "drawing a frame";
    0xF36F..0xF388 0x2EA32CEE "asking for a sound";
    0xF3D6..0xF3DC 0xEA952CA9 "switching banks";
    0xF78C..0xF791 0xA484781F "the status bar";
    0xF845..0xF84A 0x067E7C07 "the queue to the picture unit";
    0xF93C..0xF975 0x2A695059 "experience and titles";
    0xF975..0xF9A5 0x1A90C593 "the status bar";
    0xF9E7..0xFA03 0x2A599836 "the status bar";
    0xFA06..0xFA26 0x7253DC4A "the status bar";
    0xFA47..0xFB2F 0x65329CF3 "the status bar";
}
