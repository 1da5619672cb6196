//! The scripts and number tables, at the addresses where the console sees them.
//!
//! The game checks no index, so a read past one table's end lands in the next. Keeping all of them
//! in one address space makes those reads exact at no cost.

use super::{SPRITE_KINDS, annex};
use alloc::boxed::Box;
use core::hint::cold_path;

/// The address of the first byte of [`Tables`].
pub const BASE: u16 = 0x8000;
/// The size of [`Tables`]: banks 14 and 15 of a ROM.
pub const SIZE: usize = 0x8000;
const ANNEX_SIZE: usize = 0x4000;

/// The console's view of `$8000` to `$FFFF` during a frame, and the bank of the [`annex`].
#[derive(Clone, PartialEq, Eq)]
pub struct Tables(pub Box<[u8; SIZE]>, pub Box<[u8; ANNEX_SIZE]>);

/// A named run of bytes in [`Tables`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table {
    /// The name of its constant, in upper case.
    pub name: &'static str,
    pub address: u16,
    pub len: u16,
    pub meaning: &'static str,
}

impl Table {
    /// The address of an entry.
    pub const fn at(self, index: u16) -> u16 {
        self.address + index
    }

    pub fn contains(self, address: u16) -> bool {
        (self.address..self.at(self.len)).contains(&address)
    }
}

impl Tables {
    /// Empty tables, with the constants of the game's code in place, as the engine needs them.
    pub fn blank() -> Tables {
        let mut tables = Tables::zeroed();
        crate::tuning::reset(&mut tables);
        tables
    }

    /// With an empty bank for the annex.
    pub fn zeroed() -> Tables {
        Tables(Box::new([0; SIZE]), Box::new([annex::ABSENT; ANNEX_SIZE]))
    }

    /// The byte at a CPU address from `$8000` on, or at one of the annex.
    #[inline(always)]
    pub fn at(&self, address: u16) -> u8 {
        if address < BASE {
            cold_path();
            if annex::ADDRESSES.contains(&address) {
                return self.1[usize::from(address) % ANNEX_SIZE];
            }
        }
        self.0[usize::from(address) % SIZE]
    }

    #[inline]
    pub fn word_at(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.at(address), self.at(address.wrapping_add(1))])
    }

    pub fn set_at(&mut self, address: u16, value: u8) {
        match annex::ADDRESSES.contains(&address) {
            true => self.1[usize::from(address) % ANNEX_SIZE] = value,
            false => self.0[usize::from(address) % SIZE] = value,
        }
    }

    pub fn write(&mut self, address: u16, bytes: &[u8]) {
        (address..=u16::MAX).zip(bytes).for_each(|(address, &byte)| self.set_at(address, byte));
    }

    /// An entry of a table, or whatever lies that far past its start. For the kinds that the annex
    /// lists, its entries override the game's.
    #[inline(always)]
    pub fn get(&self, table: Table, index: u8) -> u8 {
        let is_tile_count = table.address == TILE_COUNTS.address;
        if table.sequel().is_some() && index >= SPRITE_KINDS {
            self.late_entry::<1>(table, index)[0]
        } else if is_tile_count && self.has_own_art(index) {
            self.shared_start(index).map_or(self.at(annex::OWN_TILE_COUNTS.at(index.into())), |_| 0)
        } else if is_tile_count || table.address == FIRST_FRAMES.address {
            self.at(table.at(self.model(index).into()))
        } else {
            self.at(table.at(index.into()))
        }
    }

    /// An entry of two bytes. The game doubles the index in 8 bits, so its top bit is lost.
    #[inline]
    pub fn pair(&self, table: Table, index: u8) -> [u8; 2] {
        self.word(table, index).to_le_bytes()
    }

    /// A [`pair`](Self::pair) as one number, low byte first.
    #[inline(always)]
    pub fn word(&self, table: Table, index: u8) -> u16 {
        if table.sequel().is_some() && (SPRITE_KINDS..0x80).contains(&index) {
            return u16::from_le_bytes(self.late_entry(table, index));
        }
        self.word_at(table.address + u16::from(index << 1))
    }

    /// A kind's entry of [`BODY_BOXES`].
    #[inline(always)]
    pub fn body_box(&self, id: u8) -> [u8; 4] {
        match id {
            ..SPRITE_KINDS => self.array_at(BODY_BOXES.at(4 * u16::from(id))),
            _ => self.late_entry(BODY_BOXES, id),
        }
    }

    #[inline(always)]
    pub fn array_at<const N: usize>(&self, address: u16) -> [u8; N] {
        let mut bytes = [0; N];
        for (byte, offset) in bytes.iter_mut().zip(0..N as u16) {
            *byte = self.at(address + offset);
        }
        bytes
    }

    /// The entry of an id past the retail ones. A real call here would slow all other ids too.
    #[inline(always)]
    fn late_entry<const N: usize>(&self, table: Table, id: u8) -> [u8; N] {
        cold_path();
        match table.sequel() {
            Some(sequel) if self.is_past_the_games(id) => {
                self.array_at(sequel.address + u16::from(id - SPRITE_KINDS) * N as u16)
            }
            _ => self.array_at(table.address + u16::from(id) * N as u16),
        }
    }

    pub fn bytes(&self, table: Table) -> &[u8] {
        &self.0[usize::from(table.address - BASE)..][..usize::from(table.len)]
    }

    pub fn bytes_mut(&mut self, table: Table) -> &mut [u8] {
        &mut self.0[usize::from(table.address - BASE)..][..usize::from(table.len)]
    }
}

macro_rules! tables {
    ($($address:literal $name:ident[$len:literal], $meaning:literal;)*) => {
        $(#[doc = $meaning] pub const $name: Table =
            Table { name: stringify!($name), address: $address, len: $len, meaning: $meaning };)*

        /// Every table that the engine reads, in address order.
        pub static ALL: &[Table] = &[$($name),*];
    };
}

tables! {
    0x8000 RANDOM[256], "the random sequence; in a ROM these bytes are the game's own code";
    0x82EC BURST_POSES[4], "pose of each spark of a burst: up, down, left, right";
    0x82F4 BURST_FLIPS[4], "flip bits of each spark of a burst";
    0x83F7 WAVE_MASKS[8], "by wave shape: the highest value of the wave, 255 >> shape";
    0x83FF WAVE_TURNS[8], "by wave shape: the bit of the clock that makes the wave fall, 256 >> shape";
    0x8532 FOOT_PROBES[2], "x offset at which a sprite feels for the floor, facing left and right";
    0x88C7 GLOVE_BONUSES[4], "by weapon: damage that the glove adds";
    0x8A71 LUNGE_BOX[4], "body box of sprites 31 and 33 in phase 2";
    0x8A75 THRUST_BOX[4], "body box of sprite 32 in phases 0 and 4";
    0x8AD8 ARMOUR_EIGHTHS[4], "by armour: eighths of the damage that it stops";
    0x8B73 SPELL_HIT_WIDTHS[5], "by spell: width against sprites";
    0x8B78 SPELL_HIT_HEIGHTS[5], "by spell: height against sprites";
    0x8B7D SPELL_PUSHES[5], "by spell: its push (0 fast, 1 slow, 2 until a wall, 255 none)";
    0x8B82 SPELL_PUSH_FRAMES[5], "by spell: frames of its push";
    0x8C9F FIRST_FRAMES[101], "by sprite: the frame of its pose 0";
    0x8E3A CLIMB_PROBES[2], "y offset at which a climber feels for its ladder, going up and down";
    0x8E3C CLIMB_FRACTIONS[4], "a climber's speeds in turn, in 1/256 pixel";
    0x8E40 CLIMB_PIXELS[4], "a climber's speeds in turn, in pixels";
    0x8E73 ZOMBIE_POSES[4], "walking cycle of the Zombie animation";
    0x8EB0 BUZZ_FRACTIONS[8], "a buzzer's vertical speeds in turn, in 1/256 pixel";
    0x8EB8 BUZZ_PIXELS[8], "a buzzer's vertical speeds in turn, in pixels";
    0x92DC GRIMLOCK_POSES[4], "walking cycle of the Grimlock animation";
    0x978B LAMPREY_POSES[8], "cycle of the Lamprey animation";
    0x9793 LAMPREY_FLIPS[8], "flip bits toggled along the Lamprey cycle";
    0x97AA MONODRON_POSES[4], "pose of the Monodron animation in phases 1 to 4";
    0x9851 HOVER_OFFSETS[2], "x offset of a hoverer from the hero, as he faces left and right";
    0x9905 SURFACING_POSES[3], "twice the pose of a surfacing burrower, by its timer / 4";
    0x9908 BURROWING_POSES[3], "twice the pose of a sinking burrower, by its timer / 4";
    0x99EF SNAKE_BLOCKS[4], "by area: the block that the dying snake boss turns into";
    0x9A91 SNAKE_SWAY_RIGHT[8], "segment (1 to 3) that moves right in each eighth of a sway";
    0x9A99 SNAKE_SWAY_LEFT[8], "segment (1 to 3) that moves left in each eighth of a sway";
    0x9B81 WYVERN_MUZZLE[2], "x offset of the wyvern's shot, facing left and right";
    0x9DA5 PAKUKAME_POSES[4], "poses of the Pakukame animation as it spits";
    0x9E69 ZORUGERIRU_POSES[4], "cycle of the Zorugeriru animation as it casts";
    0x9F9C GRIEVE_MUZZLE[2], "x offset of King Grieve's shot, facing left and right";
    0x9FDF GRIEVE_POSES[4], "cycle of the King Grieve animation";
    0xA064 EURA_STRIDES[10], "pixels that Shadow Eura moves at each pose";
    0xA091 EURA_MUZZLE[2], "x offset of Shadow Eura's shot, facing left and right";
    0xA286 TOWNSFOLK_POSES[4], "walking cycle of the Townsfolk animation";
    0xA2D6 KING_POSES[2], "first pose of the King animation in phases 1 and 2";
    0xA347 FOUNTAIN_POSES[4], "cycle of the Fountain animation";
    0xAA72 HOP_STARTS[5], "by hop mode: where its wave starts, half way through its period";
    0xAA77 HOP_SHAPES[5], "by hop mode: its wave shape";
    0xAA7C HOP_SCALES[5], "by hop mode: its speed is the wave << this, in 1/256 pixel";
    0xAA81 HOP_LIMITS[5], "by hop mode: the place in the wave at which its fall stops speeding up";
    0xAAF2 SWOOP_SHAPES[4], "by swoop shape: its wave shape";
    0xAAF6 SWOOP_SCALES[4], "by swoop shape: its speed is the wave << this, in 1/256 pixel";
    0xABB6 BLAST_STEPS_X[11], "x step before each blast of a boss's death";
    0xABC1 BLAST_STEPS_Y[11], "y step before each blast of a boss's death";
    0xACED DROP_VALUES[64], "by drop: gold of a coin (drops 0 to 47) or health of bread (48 to 63)";
    0xAD2D SCRIPT_POINTERS[202], "by sprite: the address of its script";
    0xADF7 SCRIPT_REGION_1[1148], "the scripts";
    0xB273 BODY_BOXES[404], "by sprite: x offset, y offset, width and height against the hero and his shield";
    0xB407 TARGET_SIZES[202], "by sprite: width and height against the weapon";
    0xB4D1 SIZE_WIDTHS[7], "by size class: width less one";
    0xB4D8 SIZE_HEIGHTS[7], "by size class: height less one";
    0xB4DF SIZES[101], "by sprite: its size class against walls and spells";
    0xB544 CATEGORIES[101], "by sprite: its category";
    0xB5A9 FULL_HEALTHS[101], "by sprite: its health when placed";
    0xB60E EXPERIENCE_REWARDS[100], "by sprite: experience for killing it";
    0xB672 DROPS[101], "by sprite: its drop, 0 to 63, or 255 for none";
    0xB6D7 DAMAGES[100], "by sprite: the damage of its touch";
    0xB73B RESISTANCES[101], "by sprite: two bits for each of spells 1 to 4, highest first (1 halves, 2 and 3 stop it)";
    0xB7A0 SPELL_DAMAGES[5], "by spell: its damage";
    0xB7A5 WEAPON_DAMAGES[4], "by weapon: its damage";
    0xB7A9 SPELL_COSTS[5], "by spell: its cost in magic points";
    0xB878 WEAPON_FRAMES[4], "by weapon: the hero frame of its pose 0";
    0xB87C WEAPON_TILES[4], "by weapon: where its graphics start in tile memory";
    0xB897 WEAPON_REACHES[8], "by weapon: its width and height";
    0xB89F WEAPON_X_POINTERS[16], "by twice the weapon, plus 1 with a shield: the address of its x offsets";
    0xB8AF WEAPON_X_OFFSETS[96], "lists of a weapon's x offset in each of 8 poses, facing left and right";
    0xB90F WEAPON_Y_POINTERS[8], "by weapon: the address of its y offsets";
    0xB917 WEAPON_Y_OFFSETS[16], "lists of a weapon's y offset in each of 8 poses";
    0xB97B GEAR_SWING_POSES[3], "pose of weapon and shield in each phase of a swing";
    0xB97E GEAR_WALK_POSES[4], "walking cycle of weapon and shield";
    0xB9D5 SHIELD_FRAMES[8], "by pose: the shield's hero frame";
    0xB9DD SHIELD_X_OFFSETS[16], "by pose: the shield's x offset, facing left and right";
    0xBAED SPELL_START_Y[5], "by spell: its y offset when cast";
    0xBAF2 SPELL_START_X[5], "by spell: its x offset when cast";
    0xBCF6 SPELL_RIGHT_LIMITS[5], "by spell: the x at which it leaves the screen";
    0xBD9D SPELL_WIDTHS[12], "by kind of spell in flight: width less one, against walls";
    0xBDA9 SPELL_HEIGHTS[12], "by kind of spell in flight: height less one, against walls";
    0xBDB5 SCRIPT_REGION_2[587], "room for more scripts";
    0xC387 SPELL_FRAMES[12], "by kind of spell in flight: the sprite frame of its pose 0";
    0xC474 SHARD_POSES[4], "pose of each shard of a burst Tilte";
    0xC599 WING_BOOTS_SECONDS[4], "by title / 4: how long the wing boots last";
    0xC68D MATTOCK_PROBES[2], "x offset of the block that the mattock strikes, facing left and right";
    0xC68F MATTOCK_BLOCKS[32], "by area: the block that the mattock breaks, and the three that it turns into";
    0xCE1B TILE_COUNTS[101], "by sprite: how many tiles of graphics it loads";
    0xD6EF CRUMBLING_BLOCKS[4], "the stages of a crumbling floor";
    0xD768 PUSHED_BLOCKS[4], "upper and lower block that a pushed stone leaves behind, then those of the stone";
    0xD76C PUSH_STEPS[2], "where a stone moves in the block map when pushed right and left";
    0xD7AF DROPPED_LADDER[1], "the block of the ladder that a pushed stone lets down";
    0xE150 SWING_FRAMES[3], "frames of each phase of a swing";
    0xE2C4 ACCELERATIONS[4], "by title / 4: the hero's gain of speed a frame, in 1/256 pixel";
    0xE4D6 JUMP_ARC[32], "pixels that the hero rises in each of 16 frames, then falls in each of 16";
    0xE524 LEDGE_PROBES[2], "x offset at which a falling hero feels for a ledge, pressing left and right";
    0xE5DB REGION_LOCKS[12], "by region: the locks of its doors back and onward";
    0xE8D9 SOLID_PROPERTIES[16], "by block property: 1 if nothing passes through it";
    0xE95B CRUMBLE_PROBES[2], "x offset of the hero's leading foot, facing left and right";
    0xE9BE PUSH_PROBES[2], "x offset of the block that the hero pushes, facing left and right";
    0xEC49 BODY_FRAMES[8], "by twice the armour, plus 1 with a shield: the hero frame of pose 0";
    0xECA2 ARM_X_OFFSETS[2], "x offset of the hero's outstretched arm, facing left and right";
    0xECA4 ARM_FRAMES[8], "by twice the armour, plus 1 with a shield: the hero frame of his arm";
    0xECEF BODY_WALK_POSES[4], "walking cycle of the hero";
    0xECF3 BODY_SWING_POSES[3], "pose of the hero in each phase of a swing";
    0xF388 SOUND_PRIORITIES[29], "by sound: its priority";
    0xF749 TITLE_EXPERIENCE[30], "by title: the experience, in two bytes, that earns the next";
}
