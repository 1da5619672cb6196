//! The stats and frames of sprites and spells.

use crate::pixels::{BLANK, Bank, pictures};
use crate::sheet::{Section, named, sheet};
use crate::tables::{FIRST_BREAD, set_entry};
use faxsprite_engine::GameData;
use faxsprite_engine::data::art::{COMMON_TILES, SCREEN_TILES};
use faxsprite_engine::data::tables::*;
use faxsprite_engine::data::{Animation, Category, Frame, SPRITE_KINDS};
use faxsprite_engine::ram::layout::NONE;

/// The tile of the marker that times the status bar. It is drawn on every frame, so it stays blank.
const MARKER_TILE: u8 = 0x7F;

/// Hands out frame numbers and common tiles.
#[derive(Default)]
struct Allocator {
    frames: Vec<Frame>,
    common: Bank,
}

impl Allocator {
    /// Adds a section's poses, and gives the frame of the first and the tiles to load for them.
    fn add(&mut self, art: &Section) -> (u8, Bank) {
        let first = u8::try_from(self.frames.len()).expect("there are at most 256 frames");
        let mut own = Bank::default();
        let (bank, first_tile) = match art.get("drawn_from") {
            Some(_) => (&mut self.common, COMMON_TILES.wrapping_sub(art.byte("drawn_from"))),
            None => (&mut own, 0),
        };
        for picture in pictures(art) {
            self.frames.push(bank.frame(&picture, first_tile, art.byte("palette")));
        }
        (first, own)
    }
}

pub(crate) fn fill(data: &mut GameData) {
    let mut art = sheet!("art/creatures.txt");
    art.extend(sheet!("art/things.txt"));
    let mut allocator = Allocator::default();
    data.art.sprites = vec![Vec::new(); SPRITE_KINDS.into()];

    let creatures = sheet!("creatures.txt");
    let (unused, used) = creatures.split_first().expect("the first section is for unused ids");
    let (placeholder, _) = allocator.add(named(&art, unused.name));
    for id in 0..SPRITE_KINDS {
        set_stats(data, id, unused);
        set_entry(&mut data.tables, FIRST_FRAMES, id, &[placeholder]);
    }
    for creature in used {
        let id = creature.byte("id");
        let (first, tiles) =
            allocator.add(named(&art, creature.get("art").unwrap_or(creature.name)));
        set_stats(data, id, creature);
        set_entry(&mut data.tables, FIRST_FRAMES, id, &[first]);
        set_entry(&mut data.tables, TILE_COUNTS, id, &[tiles.0.len() as u8]);
        data.sprite_names[usize::from(id)] = creature.name.to_owned();
        data.art.sprites[usize::from(id)] = tiles.0;
    }
    for spell in sheet!("art/spells.txt") {
        let (first, _) = allocator.add(&spell);
        for kind in spell.bytes(spell.text("kinds")) {
            set_entry(&mut data.tables, SPELL_FRAMES, kind, &[first]);
        }
    }

    let Allocator { frames, common: Bank(mut common) } = allocator;
    for number in 0..=u8::MAX {
        let frame = frames.get(usize::from(number)).unwrap_or(&frames[usize::from(placeholder)]);
        data.sprite_frames.set(number, frame.clone());
    }
    data.sprite_frames.listed = frames.len();
    let room = usize::from(MARKER_TILE - COMMON_TILES);
    assert!(common.len() <= room, "{} common tiles do not fit in {room}", common.len());
    common.resize((SCREEN_TILES - COMMON_TILES).into(), BLANK);
    data.art.common = common;
}

fn set_stats(data: &mut GameData, id: u8, stats: &Section) {
    let animations = Animation::ALL.iter().map(|animation| animation.name());
    let animation = stats.choice(stats.get("animation").unwrap_or("Still"), animations);
    data.animations[usize::from(id)] = Some(Animation::ALL[usize::from(animation)]);

    let tables = &mut data.tables;
    let size = stats.byte_or("size", 0);
    let [width, height] = [SIZE_WIDTHS, SIZE_HEIGHTS].map(|table| tables.get(table, size) + 1);
    let body = stats.get("body").map_or([0, 0, width, height], |body| stats.exactly(body));
    set_entry(tables, BODY_BOXES, id, &body);
    set_entry(tables, TARGET_SIZES, id, &[width, height]);
    for (table, value) in [
        (SIZES, size),
        (CATEGORIES, stats.choice(stats.text("category"), Category::ALL.map(Category::name))),
        (FULL_HEALTHS, stats.byte_or("health", 0)),
        (DAMAGES, stats.byte_or("damage", 0)),
        (EXPERIENCE_REWARDS, stats.byte_or("experience", 0)),
        (RESISTANCES, stats.byte_or("resistances", 0)),
        (DROPS, drop_number(tables, stats)),
    ] {
        set_entry(tables, table, id, &[value]);
    }
}

/// The drop that is worth a creature's `gold` or `bread`.
fn drop_number(tables: &Tables, stats: &Section) -> u8 {
    let (mut drops, key) = match (stats.get("gold"), stats.get("bread")) {
        (Some(_), _) => (0..FIRST_BREAD, "gold"),
        (_, Some(_)) => (FIRST_BREAD..DROP_VALUES.len as u8, "bread"),
        _ => return NONE,
    };
    let worth = stats.byte(key);
    let drop = drops.find(|&drop| tables.get(DROP_VALUES, drop) == worth);
    drop.unwrap_or_else(|| stats.fail(format_args!("no drop is worth {worth} {key}")))
}
