//! The pack as data, the rooms drawn as text, and the pack at play.

mod contents;
mod play;
mod room_text;

use faxsprite_engine::GameData;

fn id_of(data: &GameData, name: &str) -> u8 {
    data.sprite_names.iter().position(|known| known == name).expect(name) as u8
}

/// The sprites that have a name.
fn sprites(data: &GameData) -> impl Iterator<Item = (u8, &str)> {
    (0..).zip(data.sprite_names.iter().map(String::as_str)).filter(|(_, name)| !name.is_empty())
}
