//! What the user can set in the editor.

use serde::Deserialize;
use serde_json::Value;
use std::path::PathBuf;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    /// If `None`, it is guessed from each script's number of entrypoints.
    pub partial: Option<bool>,
    pub allow_hazards: bool,
    pub sprite_names: SpriteNames,
    /// If `None`, `FAXANADU_ROM` is used.
    pub rom: Option<PathBuf>,
    pub patches: Vec<PathBuf>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SpriteNames {
    #[default]
    Both,
    Game,
    Starter,
}

impl Settings {
    /// Editors send the settings bare or under the server's name, and an empty value for none.
    pub fn read(value: &Value) -> Option<serde_json::Result<Settings>> {
        let value = value.get("faxsprite").unwrap_or(value);
        value.as_object().filter(|fields| !fields.is_empty()).map(|_| Settings::deserialize(value))
    }
}
