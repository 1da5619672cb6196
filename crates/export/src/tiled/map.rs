//! One screen: its blocks, its sprites and its ways out.

use super::tileset::Tileset;
use super::{COLUMNS, ROWS, TILED_VERSION, VERSION, map_file, number, property};
use crate::world::Arrival;
use faxsprite_engine::data::world::{BUILDINGS, Destination, property::*};
use faxsprite_engine::data::{Placement, Screen, ScreenId};
use faxsprite_engine::gear::key_name;
use faxsprite_engine::ram::layout::NONE;
use faxsprite_engine::travel::{self, Way};
use faxsprite_play::Game;
use maud::{Markup, html};

const HERO_SIZE: (u16, u16) = (16, 32);

struct Object {
    name: String,
    class: &'static str,
    place: (u8, u8),
    size: (u16, u16),
    properties: Markup,
}

pub fn map(game: &Game, id: ScreenId, tileset: &Tileset<'_>) -> Markup {
    let (area, arrival) = (tileset.area, Arrival::at(game.data(), id));
    let screen = &area.screens[usize::from(id.number)];
    let row = |row: usize| {
        let tile = |place| tileset.tile(screen.blocks[place], place).map_or(0, |tile| tile + 1);
        Vec::from_iter((row * COLUMNS..).take(COLUMNS).map(|it| tile(it).to_string())).join(",")
    };
    let start = screen.start.map(|place| Object {
        name: String::new(),
        class: "start",
        place,
        size: HERO_SIZE,
        properties: html! {},
    });
    let sprites = Vec::from_iter(screen.placements.iter().map(|it| sprite(game, it)));
    let ways = Vec::from_iter(ways(game, id, screen, &arrival).into_iter().chain(start));
    let neighbours = ["left", "right", "up", "down"].into_iter().zip(screen.neighbours);
    html! {
        map version=(VERSION) tiledversion=(TILED_VERSION) orientation="orthogonal" renderorder="right-down" width=(COLUMNS) height=(ROWS)
            tilewidth="16" tileheight="16" infinite="0" nextlayerid="4" nextobjectid=(1 + sprites.len() + ways.len()) {
            properties {
                (number("area", id.area)) (number("screen", id.number))
                (property("area_name", "string", &area.name))
                @if let Some(name) = game.room_name(id) { (property("screen_name", "string", name)) }
                (number("region", arrival.region)) (number("music", arrival.music))
                @if screen.event != NONE { (number("event", screen.event)) }
                @for (side, number) in neighbours.filter(|it| it.1 != NONE) {
                    (property(side, "file", map_file(ScreenId { number, ..id })))
                }
            }
            tileset firstgid="1" source={ "../tilesets/" (tileset.name) ".tsx" } {}
            layer id="1" name="blocks" width=(COLUMNS) height=(ROWS) {
                data encoding="csv" { "\n" (Vec::from_iter((0..ROWS).map(row)).join(",\n")) "\n" }
            }
            objectgroup id="2" name="sprites" color="#ff6060" { (objects(1, &sprites)) }
            objectgroup id="3" name="ways" color="#60c0ff" { (objects(1 + sprites.len(), &ways)) }
        }
    }
}

fn objects(first_id: usize, objects: &[Object]) -> Markup {
    html! {
        @for (id, it) in (first_id..).zip(objects) {
            object id=(id) name=(it.name) type=(it.class) x=(it.place.0) y=(it.place.1) width=(it.size.0) height=(it.size.1) {
                properties { (it.properties) }
            }
        }
    }
}

fn sprite(game: &Game, &Placement { id, x, y, value }: &Placement) -> Object {
    let (width, height) = game.data().size(id);
    Object {
        name: game.sprite_name(id).into_owned(),
        class: game.data().category(id).map_or("effect", |category| category.name()),
        place: (x, y),
        size: (width.into(), height.into()),
        properties: html! { (number("sprite", id)) @if value != NONE { (number("dialogue", value)) } },
    }
}

/// Each door, and each block of a passage or a gate that leads somewhere.
fn ways(game: &Game, id: ScreenId, screen: &Screen, arrival: &Arrival) -> Vec<Object> {
    let exits = Vec::from_iter(travel::exits(game.data(), id));
    let properties = &game.data().areas[usize::from(id.area)].properties;
    let way_at = |block: u8| {
        let (class, way) = match properties[usize::from(screen.blocks[usize::from(block)])] {
            DOOR => ("door", Way::Door { block }),
            PASSAGE | LADDER_PASSAGE => ("passage", Way::Passage),
            GATE | HIDDEN_GATE => ("gate", Way::Gate),
            _ => return None,
        };
        let (class, lock, to) = match exits.iter().find(|exit| exit.way == way) {
            Some(exit) => (class, exit.lock, exit.to),
            None if id.area == BUILDINGS && way != Way::Passage => ("exit", 0, arrival.outside),
            None => return None,
        };
        Some(Object {
            name: key_name(lock).unwrap_or_default().into(),
            class,
            place: (block << 4, block & 0xF0),
            size: if class == "door" { HERO_SIZE } else { (16, 16) },
            properties: html! {
                @if lock != 0 { (number("lock", lock)) }
                @if let Some(key) = key_name(lock) { (property("key", "string", key)) }
                @if let Some(to) = to { (destination(&to)) }
            },
        })
    };
    (0..(COLUMNS * ROWS) as u8).filter_map(way_at).collect()
}

fn destination(to: &Destination) -> Markup {
    let (x, y) = to.position();
    html! { (property("to", "file", map_file(travel::screen_of(to)))) (number("to_x", x)) (number("to_y", y)) }
}
