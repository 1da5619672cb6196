//! A game's sprites and screens, by the names that people type and read.

use super::Game;
use crate::names::{self, BadValue, Hint, ScreenId, choose};
use faxsprite_engine::data::Category;
use faxsprite_engine::data::sprite_ids::GAME_NAMES;
use faxsprite_engine::story::Story;
use faxsprite_starter as starter;
use std::borrow::Cow;

const IN_STARTER: &str = "the starter pack has it, and this runs on a ROM";
const IN_ROM: &str = "the game has it, and this runs on the starter pack";

impl Game {
    /// The id of a sprite, by its name or number.
    pub fn find_sprite(&self, typed: &str) -> Result<u8, BadValue> {
        names::find_sprite(&self.data, typed).map_err(|mistake| {
            let is_named = |name: &str| names::same_name(name, typed);
            match self.original {
                Some(_) if Game::starter().data.sprite_names.iter().any(|name| is_named(name)) => {
                    mistake.help(IN_STARTER).hint(Hint::UseStarter)
                }
                None if GAME_NAMES.into_iter().any(is_named) => {
                    mistake.help(IN_ROM).hint(Hint::UseRom)
                }
                _ => mistake,
            }
        })
    }

    /// The number of an area, by its name or number.
    pub fn find_area(&self, typed: &str) -> Result<u8, BadValue> {
        names::find_area(&self.data, typed)
    }

    /// A screen by `AREA:N`. The starter pack's also go by their names, such as `arena`.
    pub fn find_screen(&self, typed: &str) -> Result<ScreenId, BadValue> {
        self.find_own_screen(typed).map_err(|mistake| match self.original {
            Some(_) if Game::starter().find_own_screen(typed).is_ok() => {
                mistake.help(IN_STARTER).hint(Hint::UseStarter)
            }
            None if self.room_name(ScreenId::default()).is_some() && typed.contains(':') => {
                let rooms = starter::ROOM_NAMES.join(", ");
                let last = starter::ROOM_NAMES.len() - 1;
                let help =
                    format!("the starter pack has 0:0 to 0:{last} ({rooms}), and a ROM the rest");
                mistake.help(help).hint(Hint::UseRom)
            }
            _ => mistake,
        })
    }

    fn find_own_screen(&self, typed: &str) -> Result<ScreenId, BadValue> {
        let (area, room) = typed.split_once(':').unwrap_or(("0", typed));
        if self.room_name(ScreenId::default()).is_none() || names::parse_number(room).is_some() {
            return names::find_screen(&self.data, typed);
        }
        Ok(ScreenId {
            area: self.find_area(area)?,
            number: choose("screen", room, &starter::ROOM_NAMES)? as u8,
        })
    }

    /// Every screen, area by area.
    pub fn screens(&self) -> impl Iterator<Item = ScreenId> {
        let areas = (0..=u8::MAX).zip(&self.data.areas);
        areas.flat_map(|(area, its)| {
            (0..=u8::MAX).take(its.screens.len()).map(move |number| ScreenId { area, number })
        })
    }

    /// What its people give, sell and ask for.
    pub fn story(&self) -> Story {
        self.rom().map_or_else(starter::story, |rom| rom.story())
    }

    /// The first screen that has a monster.
    pub fn default_screen(&self) -> ScreenId {
        let has_monster = |id: &ScreenId| {
            let mut placed = self
                .data
                .screen(id.area, id.number)
                .into_iter()
                .flat_map(|screen| &screen.placements);
            placed.any(|placement| self.data.category(placement.id) == Some(Category::Monster))
        };
        self.screens().find(has_monster).unwrap_or_default()
    }

    /// A sprite's name, or `sprite 200` if it has none.
    pub fn sprite_name(&self, id: u8) -> Cow<'_, str> {
        let name = self.data.sprite_names.get(usize::from(id)).filter(|name| !name.is_empty());
        name.map_or_else(|| format!("sprite {id}").into(), Cow::from)
    }

    /// The name of a screen that has one: those of the starter pack do.
    pub fn room_name(&self, id: ScreenId) -> Option<&'static str> {
        self.data.areas.get(usize::from(id.area)).filter(|area| area.name == starter::AREA_NAME)?;
        starter::ROOM_NAMES.get(usize::from(id.number)).copied()
    }

    /// A screen for people: `0:8 (Eolis)`.
    pub fn screen_name(&self, id: ScreenId) -> String {
        let area = self.data.areas.get(usize::from(id.area)).map(|area| area.name.as_str());
        self.room_name(id).or(area).map_or_else(|| id.to_string(), |name| format!("{id} ({name})"))
    }
}
