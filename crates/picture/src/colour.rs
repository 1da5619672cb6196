//! The one palette of all pictures: the console's colours, tints of them, and the overlays' inks.

use faxsprite_engine::Slot;

/// An entry of the palette. The first 64 are the console's, by its own numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u8);

/// The NTSC picture unit's colours, as emulators commonly show them.
#[rustfmt::skip]
const CONSOLE: [u32; 64] = [
    0x666666, 0x002A88, 0x1412A7, 0x3B00A4, 0x5C007E, 0x6E0040, 0x6C0600, 0x561D00,
    0x333500, 0x0B4800, 0x005200, 0x004F08, 0x00404D, 0x000000, 0x000000, 0x000000,
    0xADADAD, 0x155FD9, 0x4240FF, 0x7527FE, 0xA01ACC, 0xB71E7B, 0xB53120, 0x994E00,
    0x6B6D00, 0x388700, 0x0C9300, 0x008F32, 0x007C8D, 0x000000, 0x000000, 0x000000,
    0xFFFEFF, 0x64B0FF, 0x9290FF, 0xC676FF, 0xF36AFF, 0xFE6ECC, 0xFE8170, 0xEA9E22,
    0xBCBE00, 0x88D800, 0x5CE430, 0x45E082, 0x48CDDE, 0x4F4F4F, 0x000000, 0x000000,
    0xFFFEFF, 0xC0DFFF, 0xD3D2FF, 0xE8C8FF, 0xFBC2FF, 0xFEC4EA, 0xFECCC5, 0xF7D8A5,
    0xE4E594, 0xCFEF96, 0xBDF4AB, 0xB3F3CC, 0xB5EBF2, 0xB8B8B8, 0x000000, 0x000000,
];

const FIRST_TINT: u8 = 64;
const FIRST_INK: u8 = 128;
const FIRST_SLOT: u8 = 160;
/// What solid blocks are tinted with, by two fifths.
const TINT: u32 = 0x5A8CFF;
/// By slot. Slot 7 is filled first, so the colours that are easiest to tell apart come last.
const SLOTS: [u32; 8] =
    [0xFFB3A7, 0xB5F0E0, 0x8FA8FF, 0xFF8C42, 0x9BF04F, 0xFF7AD9, 0x3EE0F5, 0xFFE14D];

macro_rules! inks {
    ($($name:ident = $rgb:literal;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Ink { $($name),* }

        const INKS: &[u32] = &[$($rgb),*];

        impl Colour {
            $(pub(crate) const $name: Colour = Colour(FIRST_INK + Ink::$name as u8);)*
        }
    };
}

inks! {
    SHADOW = 0x101018;
    TROUGH = 0x34344A;
    FAINT = 0x9A9AB4;
    WHITE = 0xFFFFFF;
    HEALTH = 0xF0525A;
    MAGIC = 0x4FA8FF;
    SOLID_EDGE = 0xA8C4FF;
    HARMFUL_BOX = 0xFF5252;
    TARGET_BOX = 0xFF9A2E;
    HARMLESS_BOX = 0xD0D0D0;
    HERO_BOX = 0x4DFF6A;
    WEAPON_BOX = 0xFFE14D;
    SHIELD_BOX = 0x3EE0F5;
    SPELL_BOX = 0xFF6BF0;
    BEFORE = 0x4FC3FF;
    AFTER = 0xFF9A2E;
}

/// Red, green, blue and opacity of each entry.
pub(crate) static PALETTE: [[u8; 4]; 256] = {
    const fn opaque(rgb: u32) -> [u8; 4] {
        (rgb << 8 | 0xFF).to_be_bytes()
    }
    const fn mix(colour: u8, tint: u8) -> u8 {
        ((3 * colour as u16 + 2 * tint as u16) / 5) as u8
    }

    let mut palette = [opaque(0); 256];
    let mut index = 0;
    while index < CONSOLE.len() {
        let ([r, g, b, a], tint) = (opaque(CONSOLE[index]), opaque(TINT));
        palette[index] = [r, g, b, a];
        palette[FIRST_TINT as usize + index] =
            [mix(r, tint[0]), mix(g, tint[1]), mix(b, tint[2]), a];
        if index < INKS.len() {
            palette[FIRST_INK as usize + index] = opaque(INKS[index]);
        }
        if index < SLOTS.len() {
            palette[FIRST_SLOT as usize + index] = opaque(SLOTS[index]);
        }
        index += 1;
    }
    palette[Colour::CLEAR.0 as usize] = [0; 4];
    palette
};

impl Colour {
    /// Transparent: the background of a sprite's thumbnail.
    pub const CLEAR: Colour = Colour(FIRST_SLOT + SLOTS.len() as u8);

    /// The colour of a slot's label and path.
    pub fn of_slot(slot: Slot) -> Colour {
        Colour(FIRST_SLOT + slot.number())
    }

    pub fn rgba(self) -> [u8; 4] {
        PALETTE[usize::from(self.0)]
    }

    /// One of the console's colours as it looks on a solid block.
    pub(crate) fn tinted(self) -> Colour {
        if self.0 < FIRST_TINT { Colour(self.0 + FIRST_TINT) } else { self }
    }
}

/// Red, green and blue of every entry in use, as PNG and GIF store them.
pub(crate) fn rgb_table() -> Vec<u8> {
    PALETTE[..=usize::from(Colour::CLEAR.0)].iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect()
}
