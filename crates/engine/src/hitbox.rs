//! The boxes that collide, and how the game compares them.

use crate::data::sprite_ids::{MASKMAN, SIR_GAWAINE, WOLFMAN};
use crate::data::tables::{
    LUNGE_BOX, SIZE_HEIGHTS, SIZE_WIDTHS, SPELL_HIT_HEIGHTS, SPELL_HIT_WIDTHS, TARGET_SIZES,
    THRUST_BOX,
};
use crate::gear::{BEST, SPELL_NAMES};
use crate::hero::pose::Stance;
use crate::hero::tunables::*;
use crate::ram::layout::*;
use crate::tuning::operand::Operand;
use crate::{GameData, Ram, Slot};

/// A box that collides. As in the game, sums wrap at 256, so the screen's two sides touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// Its left side.
    pub x: u8,
    /// Its top.
    pub y: u8,
    /// In pixels.
    pub width: u8,
    /// In pixels.
    pub height: u8,
}

impl Rect {
    /// Whether this box of the hero's meets a box of a sprite's.
    #[inline]
    #[doc(hidden)]
    pub fn meets(self, sprite: Rect) -> bool {
        // QUIRK(distance_wraps): the sums wrap, so the two edges of the screen touch.
        let along = |start: u8, length: u8, other_start: u8, other_length: u8| {
            start.wrapping_add(length).wrapping_sub(other_start) < other_length.wrapping_add(length)
        };
        along(self.x, self.width, sprite.x, sprite.width)
            && along(self.y, self.height, sprite.y, sprite.height)
    }
}

/// The hero's box, which sprites' bodies touch.
#[inline]
pub fn hero(ram: &Ram, data: &GameData) -> Rect {
    tuned_box(data, ram[HERO_X], ram[HERO_Y], [BODY_WIDTH, BODY_HEIGHT, BODY_RIGHT, BODY_BOTTOM])
}

/// The game's test holds each size twice: as a length, and as the offset of the box's far side.
#[inline]
fn tuned_box(data: &GameData, x: u8, y: u8, sizes: [Operand; 4]) -> Rect {
    let [width, height, right, bottom] = sizes.map(|size| data.tables.at(size.0));
    let (x, y) = (x.wrapping_add(right), y.wrapping_add(bottom));
    Rect { x: x.wrapping_sub(width), y: y.wrapping_sub(height), width, height }
}

/// The weapon, during the phases of a swing that hit.
#[inline]
pub fn weapon(ram: &Ram) -> Option<Rect> {
    let hits = ram.is(HERO_SWINGING) && matches!(ram[SWING_PHASE], 1 | 2) && ram[WEAPON] < 0x80;
    hits.then(|| Rect {
        x: ram[WEAPON_X],
        y: ram[WEAPON_Y],
        width: ram[WEAPON_WIDTH],
        height: ram[WEAPON_HEIGHT],
    })
}

/// The shield, unless the hero has none in his hand or is swinging.
#[inline]
pub fn shield(ram: &Ram, data: &GameData) -> Option<Rect> {
    let raised =
        ram[SHIELD] < BEST && !matches!(Stance::of_hero(ram).gear_pose(&data.tables), 4..=6);
    let sizes = [SHIELD_WIDTH, SHIELD_HEIGHT, SHIELD_RIGHT, SHIELD_BOTTOM];
    raised.then(|| tuned_box(data, ram[SHIELD_X], ram[SHIELD_Y], sizes))
}

/// The hero's spell, until it has hit something.
#[inline]
pub fn spell(ram: &Ram, data: &GameData) -> Option<Rect> {
    let kind = ram[SPELL];
    (usize::from(kind) < SPELL_NAMES.len()).then(|| Rect {
        x: ram[SPELL_X],
        y: ram[SPELL_Y],
        width: data.tables.get(SPELL_HIT_WIDTHS, kind),
        height: data.tables.get(SPELL_HIT_HEIGHTS, kind),
    })
}

/// A sprite's box for touching the hero and his shield.
///
/// Original: bank 14, `$8A08`.
#[inline(always)]
pub fn body(ram: &Ram, data: &GameData, slot: Slot) -> Rect {
    let [x, y, width, height] = match (ram[ID.of(slot)], ram[PHASE.of(slot)]) {
        (SIR_GAWAINE | WOLFMAN, 2) => data.tables.array_at(LUNGE_BOX.address),
        (MASKMAN, 0 | 4) => data.tables.array_at(THRUST_BOX.address),
        (id, _) => data.tables.body_box(id),
    };
    Rect { x: ram[X.of(slot)].wrapping_add(x), y: ram[Y.of(slot)].wrapping_add(y), width, height }
}

/// A sprite's box for being hit by the weapon.
#[inline(always)]
pub fn target(ram: &Ram, data: &GameData, slot: Slot) -> Rect {
    let [width, height] = data.tables.pair(TARGET_SIZES, ram[ID.of(slot)]);
    Rect { x: ram[X.of(slot)], y: ram[Y.of(slot)], width, height }
}

/// A sprite's box for walls and spells.
#[inline]
pub fn bulk(ram: &Ram, data: &GameData, slot: Slot) -> Rect {
    let size = ram[SIZE.of(slot)];
    Rect {
        x: ram[X.of(slot)],
        y: ram[Y.of(slot)],
        width: data.tables.get(SIZE_WIDTHS, size),
        height: data.tables.get(SIZE_HEIGHTS, size),
    }
}
