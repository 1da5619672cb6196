//! The area's blocks, and the characters that stand for them in a room drawn as text.

use crate::pixels::{BLANK, Bank, Picture, pictures};
use crate::sheet::{Section, sheet};
use faxsprite_engine::data::art::Tile;
use faxsprite_engine::data::world::{BlockLook, property};
use std::sync::LazyLock;

const PROPERTIES: [(&str, u8); 7] = [
    ("air", property::AIR),
    ("solid", property::SOLID),
    ("ladder", property::LADDER),
    ("door", property::DOOR),
    ("foreground", property::FOREGROUND),
    ("crumbling", property::CRUMBLING),
    ("pushable", property::PUSHABLE),
];

/// A character of a room drawn as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub character: char,
    /// What it shows in the starter pack.
    pub name: &'static str,
    /// One of [`property`].
    pub property: u8,
    /// The property in a word, such as `solid`.
    pub property_name: &'static str,
}

/// Every character that a room may hold.
pub fn legend() -> impl Iterator<Item = Symbol> {
    SCENERY.kinds.iter().filter_map(|kind| kind.symbol)
}

pub(crate) static SCENERY: LazyLock<Scenery> = LazyLock::new(Scenery::read);

#[derive(Default)]
pub(crate) struct Scenery {
    pub kinds: Vec<Kind>,
    /// By block: its property and its look.
    pub blocks: Vec<(u8, BlockLook)>,
    tiles: Bank,
}

/// One section of `pack/art/blocks.txt`.
pub(crate) struct Kind {
    name: &'static str,
    pub symbol: Option<Symbol>,
    pattern: Pattern,
    /// For the top of a stack.
    cap: Option<Pattern>,
}

/// A rectangle of blocks, numbered row by row, that repeats across a room.
#[derive(Clone, Copy)]
struct Pattern {
    first: usize,
    columns: usize,
    rows: usize,
}

impl Kind {
    pub fn block(&self, column: usize, row: usize, on_top: bool) -> u8 {
        let Pattern { first, columns, rows } = self.cap.filter(|_| on_top).unwrap_or(self.pattern);
        (first + row % rows * columns + column % columns) as u8
    }
}

impl Scenery {
    fn read() -> Scenery {
        let mut scenery = Scenery::default();
        scenery.tiles.number(BLANK);
        for section in sheet!("art/blocks.txt") {
            let choice = section.choice(section.text("property"), PROPERTIES.map(|entry| entry.0));
            let (property_name, property) = PROPERTIES[usize::from(choice)];
            let name = section.name;
            let character = section.get("symbol").and_then(|text| text.chars().next());
            let patterns: Vec<_> = pictures(&section)
                .iter()
                .map(|picture| scenery.add_pattern(&section, picture, property))
                .collect();
            scenery.kinds.push(Kind {
                name,
                symbol: character.map(|character| Symbol {
                    character,
                    name,
                    property,
                    property_name,
                }),
                pattern: patterns[0],
                cap: patterns.get(1).copied(),
            });
        }
        assert!(scenery.blocks.len() <= 256, "an area has at most 256 blocks");
        scenery
    }

    fn add_pattern(&mut self, section: &Section, picture: &Picture, property: u8) -> Pattern {
        let (columns, rows) = (picture.0[0].len() / 2, picture.0.len() / 2);
        let pattern = Pattern { first: self.blocks.len(), columns, rows };
        // The same palette wherever in the map the block lies.
        let attributes = section.byte("palette") * 0b0101_0101;
        for strips in picture.0.chunks_exact(2) {
            for (upper, lower) in strips[0].chunks_exact(2).zip(strips[1].chunks_exact(2)) {
                let tiles = [upper[0], upper[1], lower[0], lower[1]];
                let tiles = tiles.map(|tile| self.tiles.number(tile));
                self.blocks.push((property, BlockLook { tiles, attributes }));
            }
        }
        pattern
    }

    pub fn block_named(&self, name: &str) -> u8 {
        let kind = self.kinds.iter().find(|kind| kind.name == name);
        kind.unwrap_or_else(|| panic!("pack/art/blocks.txt has no [{name}]")).block(0, 0, false)
    }

    pub fn tileset(&self) -> Vec<Tile> {
        let mut tiles = self.tiles.0.clone();
        tiles.resize(256, BLANK);
        tiles
    }
}
