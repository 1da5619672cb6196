//! The window. It draws the [model](crate::model) and turns keys and clicks into calls on it.

mod app;
mod command;
mod dialogs;
mod editor;
mod files;
mod panels;
mod picker;
mod sidebar;
mod stage;
mod status;
mod theme;
mod timeline;
mod toolbar;

pub use app::App;

use crate::host::Host;
use crate::model::{Place, Workbench};
use command::Command;
use faxsprite_engine::Slot;
use faxsprite_picture::Overlays;
use faxsprite_play::{ScreenId, SpriteView};
use serde::{Deserialize, Serialize};

/// What every part of the window works on.
struct Shared {
    bench: Workbench,
    host: Box<dyn Host>,
    settings: Settings,
    /// Seconds since the window opened.
    now: f64,
    /// To be carried out once the window is drawn.
    commands: Vec<Command>,
    /// A line that the editor is to show.
    reveal: Option<Place>,
    picker: Option<picker::Picker>,
    messages: dialogs::Messages,
}

/// How the user likes the window.
#[derive(Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    hitboxes: bool,
    solids: bool,
    labels: bool,
    paths: bool,
    ahead: bool,
    earlier: bool,
    /// The title of the panel in front.
    panel: String,
    /// 1 is the console's.
    #[serde(skip)]
    speed: f32,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            hitboxes: false,
            solids: false,
            labels: false,
            paths: false,
            ahead: true,
            earlier: true,
            panel: String::new(),
            speed: 1.0,
        }
    }
}

impl Settings {
    fn overlays(&self) -> Overlays {
        Overlays { hitboxes: self.hitboxes, solids: self.solids, labels: self.labels }
    }
}

impl Shared {
    /// Selects a slot, and shows its script.
    fn select(&mut self, slot: Option<Slot>) {
        self.bench.player.selected = slot;
        let (ram, data) = (self.bench.player.view().ram(), self.bench.game().data());
        let sprite = slot.and_then(|slot| SpriteView::of(ram, data, slot));
        self.reveal = sprite.and_then(|sprite| self.bench.current_line(&sprite));
    }

    /// Shows the script of the first sprite on the screen.
    fn reveal_first_sprite(&mut self) {
        let first = self.bench.player.run().start().sprites().next();
        self.reveal = first.and_then(|sprite| self.bench.entrypoint(sprite.id));
    }

    fn pick_screen(&mut self, screen: ScreenId) {
        let result = self.bench.pick_screen(screen);
        if self.messages.check(result).is_some() {
            self.reveal_first_sprite();
        }
    }

    fn add_sprite(&mut self, id: u8, at: Option<(u8, u8)>) {
        let result = self.bench.add_sprite(id, at);
        if let Some(slot) = self.messages.check(result) {
            (self.bench.player.selected, self.reveal) = (Some(slot), self.bench.entrypoint(id));
        }
    }
}
