//! The screens as maps for the editor Tiled, whose formats most game engines import. `maud` writes
//! the XML, and so escapes all text.

mod map;
mod tileset;
mod world;

use crate::{Files, json};
use faxsprite_engine::data::ScreenId;
use faxsprite_play::Game;
use maud::{Markup, html};
use tileset::Tileset;

/// Of Tiled's formats.
const VERSION: &str = "1.8";
/// Some readers insist on knowing which Tiled wrote a file.
const TILED_VERSION: &str = "1.8.2";
/// A screen's size in blocks, as far as it shows.
const COLUMNS: usize = 16;
const ROWS: usize = 13;

pub use tileset::atlas_path;

pub fn map_path(screen: ScreenId) -> String {
    format!("maps/{}", map_file(screen))
}

pub fn world_path(area: u8) -> String {
    format!("maps/{area}.world")
}

fn map_file(screen: ScreenId) -> String {
    format!("{}-{}.tmx", screen.area, screen.number)
}

pub fn files(game: &Game) -> Files {
    let mut files = Files::new();
    for (number, area) in (0..=u8::MAX).zip(&game.data().areas) {
        for tileset in Tileset::all_of(game.data(), number, area) {
            files.extend(tileset.files(game.data()));
            for &screen in &tileset.screens {
                files.insert(map_path(screen), xml(map::map(game, screen, &tileset)));
            }
        }
        files.insert(world_path(number), json::text(&world::document(number, area)).into());
    }
    files
}

fn xml(root: Markup) -> Vec<u8> {
    // XML cannot hold most control characters, which a name in a hack might have.
    let is_illegal =
        |it: char| it.is_control() && it != '\n' || matches!(it, '\u{FFFE}' | '\u{FFFF}');
    let text = root
        .into_string()
        .replace(is_illegal, "\u{FFFD}")
        .replace("></property>", "/>")
        .replace("><", ">\n<");
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{text}\n").into()
}

/// A custom property of a map, a tile or an object.
fn property(name: &str, kind: &str, value: impl ToString) -> Markup {
    html! { property name=(name) type=(kind) value=(value.to_string()) {} }
}

fn number(name: &str, value: u8) -> Markup {
    property(name, "int", value)
}
