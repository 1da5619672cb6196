//! The screens with their ways and placements, and the engine's tables and constants.

use crate::{Files, VERSION, tiled};
use faxsprite_engine::GameData;
use faxsprite_engine::data::world::{BUILDINGS, Destination, Door, Journey, Passage};
use faxsprite_engine::data::{Area, Placement, Screen, ScreenId, tables};
use faxsprite_engine::gear::key_name;
use faxsprite_engine::ram::layout::{AREA_MUSIC, NONE, REGION};
use faxsprite_engine::travel::{self, Way};
use faxsprite_engine::tuning::{self, Tunable};
use faxsprite_play::Game;
use rayon::prelude::*;
use serde_json::{Map, Value, json};

/// This kind of door leads to the region before, and the next kind to the region after.
const REGION_DOOR: u8 = 0xFE;

/// What a hero who starts on a screen has from the way that leads there.
pub struct Arrival {
    pub region: u8,
    pub music: u8,
    /// Where a building lets him out.
    pub outside: Option<Destination>,
}

impl Arrival {
    pub fn at(data: &GameData, id: ScreenId) -> Arrival {
        let mut ram = faxsprite_engine::screen::new_game();
        let is_loaded =
            faxsprite_engine::screen::load(&mut ram, data, id.area, id.number).is_some();
        travel::assume_way_in(&mut ram, data);
        let outside = travel::destination(&ram, data, Way::Gate);
        let outside = outside.filter(|_| is_loaded && id.area == BUILDINGS);
        Arrival { region: ram[REGION], music: ram[AREA_MUSIC], outside }
    }
}

pub fn picture_path(screen: ScreenId) -> String {
    format!("screens/{}-{}.png", screen.area, screen.number)
}

/// Each screen's blocks, without its sprites.
pub fn pictures(game: &Game) -> Files {
    let mut empty = game.data().clone();
    empty.areas.iter_mut().flat_map(|area| &mut area.screens).for_each(|it| it.placements.clear());
    let pictures = Vec::from_iter(game.screens()).into_par_iter().filter_map(|screen| {
        let picture = faxsprite_picture::screen_thumbnail(&empty, screen.area, screen.number)?;
        Some((picture_path(screen), picture.png()))
    });
    pictures.collect()
}

pub fn document(game: &Game) -> Value {
    let areas = (0..=u8::MAX).zip(&game.data().areas).map(|(id, area)| {
        let screens = (0..=u8::MAX).zip(&area.screens);
        let screens =
            screens.map(|(number, it)| screen(game, ScreenId { area: id, number }, area, it));
        json!({
            "area": id,
            "name": area.name,
            "music": area.music,
            "world": tiled::world_path(id),
            "properties": area.properties[..],
            "screens": Value::from_iter(screens),
        })
    });
    json!({ "version": VERSION, "areas": Value::from_iter(areas) })
}

fn screen(game: &Game, id: ScreenId, area: &Area, screen: &Screen) -> Value {
    let or_null = |byte: u8| Some(byte).filter(|&byte| byte != NONE);
    let [left, right, up, down] = screen.neighbours.map(or_null);
    let placement = |&Placement { id, x, y, value }| json!({ "id": id, "name": game.sprite_name(id), "x": x, "y": y, "dialogue": or_null(value) });
    let doors = area.doors.iter().filter(|door| door.screen == id.number).map(|door| {
        let Door { block, kind, lock, to, .. } = door;
        json!({
            "x": block << 4,
            "y": block & 0xF0,
            "lock": lock,
            "key": key_name(*lock),
            "between_regions": kind.checked_sub(REGION_DOOR).map(|it| ["back", "onward"][usize::from(it)]),
            "to": to.as_ref().map(destination),
        })
    });
    let ways = |ways: &[Passage]| {
        let own = ways.iter().filter(|way| way.screen == id.number);
        Value::from_iter(own.map(|way| destination(&way.to)))
    };
    let arrival = Arrival::at(game.data(), id);
    json!({
        "screen": id.number,
        "name": game.room_name(id),
        "image": picture_path(id),
        "map": tiled::map_path(id),
        "atlas": tiled::atlas_path(id.area, screen),
        "region": arrival.region,
        "music": arrival.music,
        "outside": arrival.outside.as_ref().map(destination),
        "blocks": Value::from_iter(screen.blocks.chunks(16)),
        "neighbours": { "left": left, "right": right, "up": up, "down": down },
        "placements": Value::from_iter(screen.placements.iter().map(placement)),
        "doors": Value::from_iter(doors),
        "passages": ways(&area.passages),
        "gates": ways(&area.gates),
        "event": or_null(screen.event),
        "start": screen.start.map(|(x, y)| json!({ "x": x, "y": y })),
    })
}

fn destination(to: &Destination) -> Value {
    let (x, y) = to.position();
    let journey = match to.journey {
        Journey::Screen => "screen",
        Journey::Area => "area",
        Journey::Region => "region",
        Journey::Building => "building",
    };
    json!({
        "area": to.area,
        "screen": to.screen,
        "x": x,
        "y": y,
        "journey": journey,
        "region": to.region,
        "music": to.music,
    })
}

pub fn tables(data: &GameData) -> Value {
    let tables = tables::ALL.iter().map(|&table| {
        let bytes = data.tables.entries(table);
        let entry =
            json!({ "address": table.address, "description": table.meaning, "bytes": bytes });
        (table.name.to_ascii_lowercase(), entry)
    });
    let constants = Value::from_iter(tuning::all().map(|tunable| constant(tunable, data)));
    json!({ "version": VERSION, "tables": Map::from_iter(tables), "constants": constants })
}

/// Its value is a number, text where no number gives the ROM's bytes, or null if it has none left.
pub fn constant(tunable: &Tunable, data: &GameData) -> Value {
    let text = tunable.read(&data.tables).to_string();
    let value = text.parse().unwrap_or(Value::String(text));
    let mut entry = json!({ "owner": tunable.owner, "name": tunable.name, "value": value, "description": tunable.description() });
    if tunable.is_taken_over(&data.tables) {
        (entry["value"], entry["taken_over"]) = (Value::Null, true.into());
    }
    entry
}
