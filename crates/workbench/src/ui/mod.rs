//! The window. It draws the [model](crate::model) and turns keys and clicks into calls on it.

mod app;
mod box_undo;
mod command;
mod dialogs;
mod earlier;
mod editor;
mod fields;
mod files;
mod keys;
mod layout;
mod messages;
mod panels;
mod picker;
mod sound;
mod stage;
mod status;
mod theme;
mod timeline;
mod toolbar;
mod touch;
mod widgets;

pub use app::App;

use crate::host::Host;
use crate::model::{Place, Workbench};
use anyhow::Result;
use command::Command;
use eframe::egui::{Response, Ui};
use faxsprite_engine::Slot;
use faxsprite_picture::Overlays;
use faxsprite_play::ScreenId;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// What every part of the window works on.
struct Shared {
    bench: Workbench,
    host: Box<dyn Host>,
    settings: Settings,
    /// Who gets the keys on this turn.
    owner: keys::Owner,
    /// To be carried out once the window is drawn.
    commands: Vec<Command>,
    reveal: Option<Reveal>,
    /// The title of a tab that is to come to the front.
    wanted_tab: Option<&'static str>,
    dialog: Option<dialogs::Dialog>,
    messages: messages::Messages,
}

/// A line that the editor is to show, and to put its caret on.
struct Reveal {
    place: Place,
    /// The bytes to select there, if not the start of its code.
    bytes: Option<Range<usize>>,
    mode: RevealMode,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RevealMode {
    /// Unless that would take the user from a script of theirs to the game's own.
    Offer,
    Show,
    /// The editor also takes the keys.
    Focus,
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
    sound: bool,
    /// The titles of the tabs in front, under the picture and beside it.
    panel: String,
    side_panel: String,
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
            sound: true,
            panel: String::new(),
            side_panel: String::new(),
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
    /// Changes the work, or shows why not.
    fn change<T>(&mut self, change: impl FnOnce(&mut Workbench) -> Result<T>) -> Option<T> {
        self.messages.withdraw(messages::Kind::Error);
        self.messages.check(change(&mut self.bench))
    }

    /// Has a control write a line, and shows that with its warnings.
    fn write(&mut self, write: impl FnOnce(&mut Workbench) -> Result<Place>) {
        let place = self.change(write);
        let own = self.bench.problems().iter().filter(|it| place.is_some() && it.place == place);
        own.for_each(|it| self.messages.warn(it.diagnostic.message.clone()));
        self.show_line(place);
    }

    /// Makes a button stand for a command.
    fn bind(&mut self, button: Response, command: Command) {
        self.commands.extend(button.clicked().then_some(command));
    }

    /// Shows a line's name, as a link to it.
    fn link(&mut self, ui: &mut Ui, place: Place) {
        if ui.link(self.bench.name_of(place)).clicked() {
            self.go_to(place, None);
        }
    }

    /// Shows a line, and leaves the keys where they are.
    fn show_line(&mut self, place: Option<Place>) {
        self.reveal = place.map(|place| Reveal { place, bytes: None, mode: RevealMode::Show });
    }

    /// Goes to a line, to type there.
    fn go_to(&mut self, place: Place, bytes: Option<Range<usize>>) {
        self.reveal = Some(Reveal { place, bytes, mode: RevealMode::Focus });
        self.wanted_tab = Some(editor::TITLE);
    }

    fn offer_line(&mut self, place: Option<Place>) {
        self.reveal = place.map(|place| Reveal { place, bytes: None, mode: RevealMode::Offer });
    }

    /// Selects a slot, and offers its line.
    fn select(&mut self, slot: Option<Slot>) {
        self.bench.player.select(slot);
        let sprite = slot.and_then(|slot| self.bench.player.view().sprite(slot));
        self.offer_line(sprite.and_then(|sprite| self.bench.current_line(&sprite)));
    }

    /// Shows the top script, at the screen's boss or first monster if it has that.
    fn reveal_main_sprite(&mut self) {
        let document = self.bench.top_document();
        let main = self.bench.main_sprite().and_then(|(_, id)| self.bench.entrypoint(id));
        let first = (document > 0).then_some(Place { document, line: 1 });
        self.show_line(main.filter(|it| it.document >= document).or(first));
    }

    /// Offers a kind's script, or else the main sprite's.
    fn offer_script_of(&mut self, id: Option<u8>) {
        let id = id.or(self.bench.main_sprite().map(|(_, id)| id));
        self.offer_line(id.and_then(|id| self.bench.entrypoint(id)));
    }

    fn pick_screen(&mut self, screen: ScreenId) {
        self.messages.clear();
        if self.change(|bench| bench.pick_screen(screen)).is_some() {
            self.offer_script_of(None);
        }
    }
}
