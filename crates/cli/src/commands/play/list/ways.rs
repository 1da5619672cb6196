//! How screens are joined, for `list`.

use faxsprite_engine::data::world::Journey;
use faxsprite_engine::gear::key_name;
use faxsprite_engine::ram::layout::NONE;
use faxsprite_engine::travel::{self, Exit, Way};
use faxsprite_explore::search::SIDE_NAMES;
use faxsprite_play::{Game, ScreenId};
use serde_json::{Value, json};

pub const DOOR_HEADER: &[&str] = &["screen", "way", "at", "needs", "leads to", "arrival"];

/// A screen's neighbours, as JSON and as text.
pub fn neighbours(game: &Game, ScreenId { area, number }: ScreenId) -> (Value, String) {
    let beyond = game.data().screen(area, number).map_or([NONE; 4], |screen| screen.neighbours);
    let sides = SIDE_NAMES.into_iter().zip(beyond.map(|it| (it != NONE).then_some(it)));
    let words = sides.clone().filter_map(|(side, it)| Some(format!("{side}={}", it?)));
    (sides.collect(), words.collect::<Vec<_>>().join(" "))
}

/// Every door, passage and gate, as JSON and as a table row.
pub fn doors(game: &Game) -> Vec<(Value, Vec<String>)> {
    let of_screen = |from| travel::exits(game.data(), from).map(move |exit| door(game, from, exit));
    game.screens().flat_map(of_screen).collect()
}

fn door(game: &Game, from: ScreenId, Exit { way, block, lock, to }: Exit) -> (Value, Vec<String>) {
    let kind = match (way, to.map(|to| to.journey)) {
        (Way::Door { .. }, Some(Journey::Building)) => "building",
        (Way::Door { .. }, _) => "door",
        (Way::Passage, _) => "passage",
        (Way::Gate, _) => "gate",
    };
    let (x, y, key) = (block << 4, block & 0xF0, key_name(lock));
    let arrival = to.map(|to| {
        let (x, y) = to.position();
        json!({
            "area": to.area, "screen": to.screen, "x": x, "y": y,
            "palette": to.palette, "music": to.music, "region": to.region,
        })
    });
    let entry = json!({
        "area": from.area, "screen": from.number, "kind": kind, "block": block, "x": x, "y": y,
        "lock": lock, "key": key, "to": arrival,
    });
    let row = vec![
        from.to_string(),
        kind.into(),
        format!("{x},{y}"),
        key.map_or_else(
            || if lock == 0 { String::new() } else { format!("lock {lock}") },
            Into::into,
        ),
        to.map_or("nowhere".into(), |to| game.screen_name(travel::screen_of(&to))),
        to.map(|to| to.position()).map_or(String::new(), |(x, y)| format!("{x},{y}")),
    ];
    (entry, row)
}
