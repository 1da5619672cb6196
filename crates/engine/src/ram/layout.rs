//! The name of every byte that the engine uses. The list also labels memory views and mismatches.

use super::{Array, Bit, Byte, Column, RAM_SIZE, Word};
use core::fmt;

/// When a field must equal the original's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contract {
    /// After a sprite pass, and after a whole frame.
    Pass,
    /// After a whole frame.
    Frame,
    /// Not promised to match, but it outlives the frame, so the engine keeps it exact too.
    Kept,
    /// The original's working memory. The engine may leave other values there.
    Scratch,
}

/// A named part of RAM.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// The name of its constant, in upper case.
    pub name: &'static str,
    pub address: u16,
    pub len: u16,
    /// Whether it holds one byte for each slot.
    pub per_slot: bool,
    pub contract: Contract,
    /// No later frame depends on it: it is written before it is read, or is only seen or heard.
    pub is_transient: bool,
    pub meaning: &'static str,
}

macro_rules! layout {
    (@len Byte) => { 1 };
    (@len Word) => { 2 };
    (@len Column) => { 8 };
    (@len Array $len:literal) => { $len };
    (@is_transient transient) => { true };
    (@is_transient) => { false };
    (@per_slot Column) => { true };
    (@per_slot $other:ident) => { false };
    ($($address:literal $contract:ident $name:ident: $kind:ident $([$len:literal])? $($mark:ident)?, $meaning:literal;)*) => {
        $(#[doc = $meaning] pub const $name: $kind = $kind($address);)*

        /// Every named field, in address order.
        pub static FIELDS: &[Field] = &[$(Field {
            name: stringify!($name),
            address: $address,
            len: layout!(@len $kind $($len)?),
            per_slot: layout!(@per_slot $kind),
            contract: Contract::$contract,
            is_transient: layout!(@is_transient $($mark)?),
            meaning: $meaning,
        }),*];
    };
}

layout! {
    0x000B Pass PICTURE_MASK: Byte, "picture mask; bit 0 is the grey flash";
    0x000C Kept SCROLL_X: Byte, "horizontal scroll, subtracted from every drawing";
    0x000E Kept SCREEN_STATE: Byte, "1 or 5 draws the hero at his scrolling position";
    0x0016 Kept HELD: Byte, "buttons held";
    0x0018 Kept HELD_BEFORE: Byte transient, "buttons held on the frame before";
    0x0019 Kept PRESSED: Byte transient, "buttons newly pressed";
    0x001A Kept FRAME_CLOCK: Byte, "frames since the last screen edge";
    0x001C Frame OAM_HALF: Byte transient, "which half of the hardware sprite list is filled first";
    0x0024 Kept AREA: Byte, "number of the area";
    0x0025 Pass OAM_CURSOR: Byte transient, "next free entry of the hardware sprite list";
    0x0029 Pass FLIP: Byte transient, "flip bits of the last drawing, which the next one can inherit";
    0x0039 Pass OAM_FULL: Byte transient, "the hardware sprite list is full";
    0x0054 Kept LEAVING_BY: Byte, "edge that the hero has crossed (left, right, top, bottom), or 255";
    0x005C Scratch ARGUMENTS: Array[4], "ours: working memory, as it is for the loading of blocks";
    0x0063 Kept SCREEN: Byte, "number of the screen, or of the scene in a building";
    0x0066 Kept NEIGHBOURS: Array[4], "screens to the left, right, above and below; 255 is none";
    0x006B Kept DOOR_KIND: Byte, "kind of the last door tried";
    0x007A Kept AREA_POINTERS: Array[23], "where the original finds the area's data in the ROM";
    0x009D Frame HERO_X_FRACTION: Byte, "hero's x, in 1/256 pixel";
    0x009E Frame HERO_X: Byte, "hero's x";
    0x00A0 Frame HERO_Y_FRACTION: Byte, "hero's y, in 1/256 pixel";
    0x00A1 Frame HERO_Y: Byte, "hero's y";
    0x00A3 Frame WALK_CLOCK: Byte, "hero's walking clock";
    0x00A4 Pass HERO_FLAGS: Byte, "hero's flags: jumping, falling, ladder, walking, facing, swinging";
    0x00A5 Pass HERO_STATUS: Byte, "hero's status: swing spent, knocked back, flying";
    0x00A6 Frame JUMP_STEP: Byte, "hero's place in a jump";
    0x00A7 Kept OUTFIT: Byte, "loaded hero graphics: twice the armour, plus 1 with a shield";
    0x00A9 Frame HERO_SPEED: Word, "hero's speed, in 1/256 pixel a frame";
    0x00AC Frame SWING_TIMER: Byte, "timer of a swing";
    0x00AD Pass INVULNERABLE: Byte, "hero's frames of invulnerability";
    0x00AE Frame SWING_PHASE: Byte, "phase of a swing";
    0x00B1 Kept LEDGE_GRACE: Byte, "frames that the hero has hung beside a ledge";
    0x00B2 Kept SCROLLING_X: Byte transient, "hero's x while the screen scrolls";
    0x00B3 Kept SCROLLING_Y: Byte transient, "hero's y while the screen scrolls";
    0x00B7 Scratch LAST_PROBE: Byte transient, "result of the last look at a block";
    0x00BA Pass X: Column, "sprite's x";
    0x00C2 Pass Y: Column, "sprite's y";
    0x00CA Scratch SCRIPT_CURSOR: Word transient, "address that the script interpreter reads next";
    0x00CE Frame WEAPON_X: Byte, "weapon's x";
    0x00D0 Frame WEAPON_Y: Byte, "weapon's y";
    0x00D2 Frame WEAPON_WIDTH: Byte, "weapon's reach across";
    0x00D3 Frame WEAPON_HEIGHT: Byte, "weapon's reach down";
    0x00D7 Kept PUSH_TIMER: Byte, "frames that the hero has pushed a block";
    0x00DA Pass RANDOM_POSITION: Byte, "position in the random sequence";
    0x00FA Pass MUSIC: Byte transient, "music asked for";
    0x00FB Kept SOUND: Byte transient, "sound asked for";
    0x0100 Kept BANK: Byte, "ROM bank that the original has switched in";
    0x0121 Kept SOUND_PLAYING: Byte, "sound whose priority a new one is held against";
    0x0186 Kept CHANCE: Word, "ours: the state of `IfChance`";
    0x0188 Kept REPEAT_COUNTS: Array[32], "ours: the four counters of `Repeat`, each with a byte for every slot";
    0x01A8 Kept LAST_HEALTH: Column, "ours: sprite's health when its script last ran";
    0x01B0 Kept LOWEST_HEALTH: Column, "ours: the least health that the sprite has had";
    0x01B8 Kept RETURN_HIGH: Column, "ours: high byte of the address after the last `Call`, or 0";
    0x01C0 Kept STEP_START: Column, "ours: the animation clock when its `STEP` began";
    0x0220 Scratch LOCALS: Array[8], "ours: working memory, as it is for menus";
    0x0228 Scratch WAITS_LOW: Column, "ours: low byte of an address in the annex whose opcode waits for a behaviour; a shop has its prices here";
    0x0230 Scratch WAITS_HIGH: Column, "ours: high byte of that address";
    0x02B3 Pass SPELL: Byte, "kind of the hero's spell in flight, or 255";
    0x02B4 Pass SPELL_FLAGS: Byte, "spell's directions";
    0x02B5 Pass SPELL_X_FRACTION: Byte, "spell's x, in 1/256 pixel";
    0x02B6 Pass SPELL_X: Byte, "spell's x";
    0x02B7 Pass SPELL_Y_FRACTION: Byte, "spell's y, in 1/256 pixel";
    0x02B8 Pass SPELL_Y: Byte, "spell's y";
    0x02B9 Pass SPELL_TIMER: Byte, "spell's timer";
    0x02BA Pass SPELL_PHASE: Byte, "spell's phase";
    0x02BB Kept SPELL_SPLASH: Byte, "spread of a spell that met a wall";
    0x02BC Pass X_FRACTION: Column, "sprite's x, in 1/256 pixel";
    0x02C4 Pass Y_FRACTION: Column, "sprite's y, in 1/256 pixel";
    0x02CC Pass ID: Column, "kind of sprite, or 255 in a free slot";
    0x02D4 Pass BEHAVIOUR: Column, "behaviour; bit 7 is set once it has finished";
    0x02DC Pass FLAGS: Column, "sprite's flags: directions, floating, airborne, hidden, started";
    0x02E4 Pass PHASE: Column, "phase, which picks the animation and a behaviour's stage";
    0x02EC Pass TIMER: Column, "behaviour's timer; a walker keeps its speed fraction here";
    0x02F4 Pass CYCLE: Column, "behaviour's place in a wave; a walker keeps its whole speed here";
    0x02FC Pass MEMO: Column, "behaviour's shape or pose; a death effect keeps the dead sprite's id here";
    0x0304 Pass SIZE: Column, "size class against walls and spells";
    0x030C Pass SPEED_X: Column, "speed across, in pixels a frame";
    0x0314 Pass SPEED_Y: Column, "speed down, in pixels a frame";
    0x031C Pass SPEED_X_FRACTION: Column, "speed across, in 1/256 pixel a frame";
    0x0324 Pass SPEED_Y_FRACTION: Column, "speed down, in 1/256 pixel a frame";
    0x032C Pass FIRST_TILE: Column, "where the sprite's graphics start in tile memory";
    0x0334 Pass PUSH: Column, "how a spell is pushing the sprite, or 255";
    0x033C Pass PUSH_FRAMES: Column, "frames left of a spell's push";
    0x0344 Pass HEALTH: Column, "sprite's health";
    0x034C Pass STUN: Column, "frames left of a weapon's knock-back";
    0x0354 Pass SCRIPT_LOW: Column, "script pointer, low byte";
    0x035C Pass SCRIPT_HIGH: Column, "script pointer, high byte";
    0x0364 Pass FRAMES_LEFT: Column, "frames left of the behaviour; 0 is unlimited";
    0x036C Pass VALUE: Column, "dialogue of a person, or worth of a coin or bread";
    0x0376 Kept LAST_Y_FRACTION: Byte transient, "fraction of the speed of the last move up or down; Randumizer's King Grieve rises by it";
    0x0378 Scratch CURRENT_SLOT: Byte transient, "slot that the original is running";
    0x0379 Pass SEGMENT_X: Array[3], "x of the snake boss's segments";
    0x037C Pass SEGMENT_Y: Array[3], "y of the snake boss's segments";
    0x0383 Pass ANIMATION_CLOCK: Byte, "animation clock";
    0x0390 Pass EXPERIENCE: Word, "experience";
    0x0392 Pass GOLD: Array[3], "gold, low byte first";
    0x0395 Kept STORY_FLAGS: Array[4], "ours: the flags of `SetFlag`, but for the first";
    0x039A Frame MAGIC_POINTS: Byte, "magic points";
    0x039B Frame SHIELD_X: Byte, "shield's x";
    0x039C Frame SHIELD_Y: Byte, "shield's y";
    0x039D Kept WEAPONS: Array[4], "weapons carried";
    0x03A1 Kept ARMOURS: Array[4], "armours carried";
    0x03A5 Kept SHIELDS: Array[4], "shields carried";
    0x03A9 Kept SPELLS: Array[4], "spells carried";
    0x03AD Kept ITEMS: Array[8], "items carried";
    0x03B5 Kept RETURN_LOW: Column, "ours: low byte of the address after the last `Call`";
    0x03BD Kept SELECTED_WEAPON: Byte, "weapon chosen in the menu, or 255";
    0x03BE Kept ARMOUR: Byte, "armour worn, 0 to 3";
    0x03BF Kept SHIELD: Byte, "shield held (3 is the battle helmet), or 255";
    0x03C0 Kept SELECTED_SPELL: Byte, "spell chosen, or 255";
    0x03C1 Kept SELECTED_ITEM: Byte, "item chosen, or 255";
    0x03C2 Kept WEAPON_COUNT: Byte, "number of weapons carried";
    0x03C3 Kept ARMOUR_COUNT: Byte, "number of armours carried";
    0x03C4 Kept SHIELD_COUNT: Byte, "number of shields carried";
    0x03C5 Kept SPELL_COUNT: Byte, "number of spells carried";
    0x03C6 Kept ITEM_COUNT: Byte, "number of items carried";
    0x03C7 Kept PORTRAIT: Byte, "portrait of a dialogue; below 128, nothing else is drawn";
    0x03C8 Kept WEAPON: Byte, "weapon in hand, or 255 (always so in a building)";
    0x03D0 Kept PALETTE: Byte, "background palette";
    0x03D1 Kept AREA_MUSIC: Byte, "the area's own music";
    0x03D4 Kept SPRITE_PALETTE: Byte, "sprite palette";
    0x03E6 Kept BLOCKS_LEFT: Array[16], "last column of the screen to the left";
    0x03F6 Kept BLOCKS_RIGHT: Array[16], "first column of the screen to the right";
    0x0406 Kept BLOCKS_ABOVE: Array[16], "last row of the screen above";
    0x0416 Kept BLOCKS_BELOW: Array[16], "first row of the screen below";
    0x0426 Kept PAUSED: Byte, "sprites are only drawn, as while the elixir works";
    0x0427 Frame OINTMENT: Byte, "seconds left of the ointment, or 255";
    0x0428 Frame GLOVE: Byte, "seconds left of the glove, or 255";
    0x0429 Frame WING_BOOTS: Byte, "seconds left of the wing boots, or 255";
    0x042A Frame HOUR_GLASS: Byte, "seconds left of the hour glass, or 255";
    0x042B Kept DOOR_LOCK: Byte, "key that the last door tried still needs";
    0x042C Pass SPECIAL_ITEMS: Byte, "special items: onyx, pendant, rod, elixir and the rings";
    0x042D Pass QUESTS: Byte, "quests done";
    0x042E Kept SCREEN_EVENT: Byte, "the screen's special event (1 is a boss), or 255";
    0x042F Kept SCROLLS: Byte, "the screen scrolls at a side edge";
    0x0431 Pass HERO_HEALTH: Byte, "hero's health";
    0x0432 Pass HERO_HEALTH_FRACTION: Byte, "hero's health, in 1/256 point";
    0x0435 Kept REGION: Byte, "part of the world, which the big doors lead between";
    0x0437 Kept TITLE: Byte, "hero's title, 0 to 15";
    0x0438 Pass HERO_DEAD: Byte, "the hero is dead";
    0x043A Pass VISITS: Byte, "visit counter of the one-in-four items";
    0x043C Pass BLOCK_PROPERTIES: Array[128], "block properties of the area, two to a byte";
    0x04C2 Scratch WINDOW: Array[9], "ours: a copy of the instruction that is being run";
    0x04CB Scratch WINDOW_OFFSET: Word, "ours: the address of the instruction in `WINDOW`, less that of `WINDOW`";
    0x04CD Kept VARIABLES: Array[24], "ours: the three variables, each with a byte for every slot; a mantra is made here too";
    0x04E5 Kept STEP: Column, "ours: the step of its own animations that the sprite shows";
    0x04ED Kept TITLE_EARNED: Byte, "title that the experience has earned";
    0x04EE Kept BAR_WIDTH: Byte, "width of the status bars";
    0x04EF Kept OUTER_RETURN_LOW: Column, "ours: low byte of the address after the `Call` before the last";
    0x04F7 Kept OUTER_RETURN_HIGH: Column, "ours: high byte of that address, or 0";
    0x0600 Pass BLOCKS: Array[256], "block map of the screen, 16 to a row";
    0x0700 Pass OAM: Array[256] transient, "hardware sprite list";
}

/// What an id, a piece of gear, a timer or a neighbour holds when there is none.
pub const NONE: u8 = 0xFF;

// Only a frame that takes doors uses these two, so they are no part of the contract above.
/// The music outside the building that the hero is in.
pub const OUTSIDE_MUSIC: Byte = Byte(0x03D2);
/// The area, screen, palette and place in the block map at which he leaves it.
pub const WAY_BACK: Array = Array(0x03D5);

// The hero never comes low enough to feel these three, and loading a screen clears the first.
/// Ours: the block that locks the room, or 0.
pub const GATE_BLOCK: Byte = BLOCKS_LEFT.at(15);
pub const GATE_CLOCK: Byte = BLOCKS_LEFT.at(14);
/// Ours: the kind that keeps the room locked.
pub const LOCKER: Byte = BLOCKS_RIGHT.at(15);
/// Ours: the value of `PUSH` during an `OnDeath`. The game's code reads it as "no push".
pub const DYING: u8 = 0xFE;
/// Ours: what `PUSH_FRAMES` holds after `KnockBack off`, when no spell pushes it.
pub const STEADY: u8 = 0x80;

pub const GREY_FLASH: Bit<Byte> = Bit(PICTURE_MASK, 0x01);

pub const FACES_RIGHT: Bit<Column> = Bit(FLAGS, 0x01);
/// The sprite never counts as airborne.
pub const FLOATS: Bit<Column> = Bit(FLAGS, 0x02);
pub const AIRBORNE: Bit<Column> = Bit(FLAGS, 0x04);
/// The sprite is not drawn, and neither hits nor is hit.
pub const HIDDEN: Bit<Column> = Bit(FLAGS, 0x10);
/// The behaviour has had its first frame.
pub const STARTED: Bit<Column> = Bit(FLAGS, 0x40);
/// Ours: set by `Guard`.
pub const GUARDS_FRONT: Bit<Column> = Bit(FLAGS, 0x08);
pub const GUARDS_BACK: Bit<Column> = Bit(FLAGS, 0x20);
pub const HEADS_DOWN: Bit<Column> = Bit(FLAGS, 0x80);
pub const FINISHED: Bit<Column> = Bit(BEHAVIOUR, 0x80);

pub const HERO_JUMPING: Bit<Byte> = Bit(HERO_FLAGS, 0x01);
pub const HERO_JUMPED: Bit<Byte> = Bit(HERO_FLAGS, 0x02);
pub const HERO_FALLING: Bit<Byte> = Bit(HERO_FLAGS, 0x04);
pub const HERO_AT_LADDER: Bit<Byte> = Bit(HERO_FLAGS, 0x08);
pub const HERO_HOLDS_LADDER: Bit<Byte> = Bit(HERO_FLAGS, 0x10);
pub const HERO_WALKING: Bit<Byte> = Bit(HERO_FLAGS, 0x20);
pub const HERO_FACES_RIGHT: Bit<Byte> = Bit(HERO_FLAGS, 0x40);
pub const HERO_SWINGING: Bit<Byte> = Bit(HERO_FLAGS, 0x80);
/// The press of B has already started a swing.
pub const HERO_SWING_SPENT: Bit<Byte> = Bit(HERO_STATUS, 0x01);
pub const HERO_KNOCKED_BACK: Bit<Byte> = Bit(HERO_STATUS, 0x02);
pub const HERO_FLYING: Bit<Byte> = Bit(HERO_STATUS, 0x80);

pub const SPELL_HEADS_RIGHT: Bit<Byte> = Bit(SPELL_FLAGS, 0x40);
pub const SPELL_HEADS_DOWN: Bit<Byte> = Bit(SPELL_FLAGS, 0x80);

pub const HAS_BLACK_ONYX: Bit<Byte> = Bit(SPECIAL_ITEMS, 0x01);
pub const HAS_PENDANT: Bit<Byte> = Bit(SPECIAL_ITEMS, 0x02);
pub const HAS_MAGICAL_ROD: Bit<Byte> = Bit(SPECIAL_ITEMS, 0x04);
pub const HAS_ELIXIR: Bit<Byte> = Bit(SPECIAL_ITEMS, 0x08);
pub const HAS_DEMONS_RING: Bit<Byte> = Bit(SPECIAL_ITEMS, 0x10);
pub const HAS_RING_OF_DWORF: Bit<Byte> = Bit(SPECIAL_ITEMS, 0x20);
pub const HAS_RING_OF_RUBY: Bit<Byte> = Bit(SPECIAL_ITEMS, 0x40);
pub const HAS_RING_OF_ELF: Bit<Byte> = Bit(SPECIAL_ITEMS, 0x80);

pub const FORTRESS_SPRING_FLOWS: Bit<Byte> = Bit(QUESTS, 0x01);
pub const SKY_SPRING_FLOWS: Bit<Byte> = Bit(QUESTS, 0x02);
pub const JOKER_SPRING_FLOWS: Bit<Byte> = Bit(QUESTS, 0x04);
pub const WON_WING_BOOTS: Bit<Byte> = Bit(QUESTS, 0x08);
pub const WON_MATTOCK: Bit<Byte> = Bit(QUESTS, 0x10);
pub const MASCON_PATH_OPEN: Bit<Byte> = Bit(QUESTS, 0x20);
pub const SPARE_QUEST: Bit<Byte> = Bit(QUESTS, 0x80);
/// Ours: the grey is that of a `Flash`. Flag 0 has no use for this bit.
pub const FLASHES: Bit<Byte> = Bit(STORY_FLAGS.at(0), 0x01);

impl Field {
    /// The field that holds this byte, if it has a name.
    pub fn containing(byte: Byte) -> Option<&'static Field> {
        let address = byte.0 % RAM_SIZE as u16;
        FIELDS.iter().find(|field| (field.address..field.address + field.len).contains(&address))
    }

    /// The field with this name, in any case.
    pub fn named(name: &str) -> Option<&'static Field> {
        FIELDS.iter().find(|field| field.name.eq_ignore_ascii_case(name))
    }

    /// Whether only the opcodes that we add use it.
    pub fn is_added(&self) -> bool {
        self.meaning.starts_with("ours:")
    }

    pub fn bytes(&self) -> impl Iterator<Item = Byte> + use<> {
        (self.address..self.address + self.len).map(Byte)
    }
}

/// Shows a byte as users meet it: `hero_x`, `phase[7]`, or `$0003` if it has no name.
#[derive(Clone, Copy, Debug)]
pub struct Name(pub Byte);

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(field) = Field::containing(self.0) else {
            return write!(f, "${:04X}", self.0.0);
        };
        f.write_str(&field.name.to_ascii_lowercase())?;
        if field.len > 1 {
            write!(f, "[{}]", self.0.0 % RAM_SIZE as u16 - field.address)?;
        }
        Ok(())
    }
}
