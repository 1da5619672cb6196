//! An area's blocks in one set of tiles and colours.

use super::{COLUMNS, ROWS, TILED_VERSION, VERSION, number, property, xml};
use faxsprite_engine::GameData;
use faxsprite_engine::data::tables::*;
use faxsprite_engine::data::world::property::*;
use faxsprite_engine::data::{Area, Screen, ScreenId};
use faxsprite_picture::sheet::block_atlas;
use maud::{Markup, html};
use std::collections::BTreeMap;

pub struct Tileset<'a> {
    /// Its files', without the folder or the extension.
    pub name: String,
    pub screens: Vec<ScreenId>,
    pub area: &'a Area,
    /// Each tile's block and palette. First come the blocks in order. A few blocks change their
    /// palette with their place on the screen, and those looks follow.
    tiles: Vec<(u8, u8)>,
}

pub fn atlas_path(area: u8, screen: &Screen) -> String {
    format!("tilesets/{}.png", name_of(area, screen))
}

fn name_of(area: u8, screen: &Screen) -> String {
    format!("{area}-{}-{}", screen.tileset, screen.palette)
}

impl<'a> Tileset<'a> {
    pub fn all_of(
        data: &GameData,
        number: u8,
        area: &'a Area,
    ) -> impl Iterator<Item = Tileset<'a>> {
        let (mut all, last) = (BTreeMap::new(), last_block(data, number, area));
        for (its_number, screen) in (0..=u8::MAX).zip(&area.screens) {
            let set = all.entry(name_of(number, screen)).or_insert_with_key(|name| Tileset {
                name: name.clone(),
                screens: Vec::new(),
                area,
                tiles: (0..=last).map(|block| look(area, block, 0)).collect(),
            });
            set.screens.push(ScreenId { area: number, number: its_number });
            for (place, &block) in screen.blocks.iter().enumerate().take(COLUMNS * ROWS) {
                if set.tile(block, place).is_none() {
                    set.tiles.push(look(area, block, place));
                }
            }
        }
        all.into_values()
    }

    /// The tile that shows a block at a place of the block map.
    pub fn tile(&self, block: u8, place: usize) -> Option<usize> {
        let wanted = look(self.area, block, place);
        self.tiles.iter().position(|&tile| tile == wanted)
    }

    pub fn files(&self, data: &GameData) -> [(String, Vec<u8>); 2] {
        let screen = &self.area.screens[usize::from(self.screens[0].number)];
        let atlas = block_atlas(data, self.area, screen, &self.tiles);
        let tileset = html! {
            tileset version=(VERSION) tiledversion=(TILED_VERSION) name=(self.name) tilewidth="16" tileheight="16" tilecount=(atlas.height() / 16 * COLUMNS) columns=(COLUMNS) {
                image source={ (self.name) ".png" } width=(atlas.width()) height=(atlas.height()) {}
                @for (id, &(block, _)) in self.tiles.iter().enumerate() { (self.entry(data, id, block)) }
            }
        };
        [("png", atlas.png()), ("tsx", xml(tileset))]
            .map(|(extension, bytes)| (format!("tilesets/{}.{extension}", self.name), bytes))
    }

    fn entry(&self, data: &GameData, id: usize, block: u8) -> Markup {
        let its = self.area.properties[usize::from(block)] % 16;
        let is_solid = data.tables.get(SOLID_PROPERTIES, its) != 0;
        let class = match its {
            LADDER => "ladder",
            DOOR => "door",
            FOREGROUND => "foreground",
            CRUMBLING => "crumbling",
            PUSHABLE => "pushable",
            PASSAGE => "passage",
            LADDER_PASSAGE => "ladder-passage",
            GATE => "gate",
            HIDDEN_GATE => "hidden-gate",
            _ if is_solid => "solid",
            _ => "air",
        };
        html! {
            tile id=(id) type=(class) {
                properties { (number("block", block)) (number("property", its)) (property("solid", "bool", is_solid)) }
                @if is_solid {
                    objectgroup id="1" draworder="index" { object id="1" x="0" y="0" width="16" height="16" {} }
                }
            }
        }
    }
}

/// The last block that a screen has or can get. A ROM does not say how many an area has, and the
/// data behind them would show as noise.
fn last_block(data: &GameData, number: u8, area: &Area) -> u8 {
    let placed = area.screens.iter().flat_map(|screen| &screen.blocks[..COLUMNS * ROWS]);
    let changed = [CRUMBLING_BLOCKS, PUSHED_BLOCKS, DROPPED_LADDER].map(|it| data.tables.bytes(it));
    let dug = data.tables.bytes(MATTOCK_BLOCKS).chunks(4).nth(number.into());
    let made = changed.into_iter().chain(dug).flatten().filter(|&&block| block != u8::MAX);
    placed.chain(made).max().copied().unwrap_or(0)
}

fn look(area: &Area, block: u8, place: usize) -> (u8, u8) {
    let shift = place / COLUMNS % 2 * 4 + place % 2 * 2;
    (block, area.looks[usize::from(block)].attributes >> shift & 3)
}
