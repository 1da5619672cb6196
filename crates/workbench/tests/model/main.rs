//! The workbench's rules, tried on its model with no window.

mod console;
mod debugging;
mod first_minute;
mod keeping;
mod keys;
mod movies;
mod random;
mod replaying;
mod roles;
mod roms;
#[path = "../samples/mod.rs"]
mod samples;
mod setting_up;
mod storage;
mod what_runs;

use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Ram, Slot, oam};
use faxsprite_formats::Scene;
use faxsprite_play::{NoFiles, Report, ScreenId, Session, SpriteKey};
use faxsprite_rom::Rom;
use faxsprite_rom::patch::Format;
use faxsprite_workbench::model::*;
use samples::*;
use storage::{Storage, Tab};

fn file(name: &str, bytes: impl AsRef<[u8]>) -> File {
    File { name: name.into(), bytes: bytes.as_ref().into() }
}

/// Paused at frame 0, with a script open as `mine.basm`.
fn bench(script: &str) -> Workbench {
    let mut bench = Workbench::starter();
    bench.player.set_running(false);
    bench.open_one("mine.basm", script);
    bench
}

fn on_rom(rom: &[u8]) -> Workbench {
    let mut bench = Workbench::starter();
    bench.open_one("hack.nes", rom);
    bench.take_notes();
    bench
}

/// The slime's sheet at some scale, as a PNG.
fn sheet(name: &str, scale: u8) -> File {
    let sheet = faxsprite_picture::sheet::sprite_sheet(faxsprite_play::Game::starter().data(), 4);
    file(name, sheet.unwrap().scaled(scale).png())
}

/// What a control writes for one number.
fn setting(directive: &'static str, subject: &str, id: Option<u8>, number: &str) -> Setting {
    let (name, value) = number.split_once('=').unwrap();
    let operands = vec![(name.into(), value.into())];
    Setting { directive, subject: subject.into(), sprite: id, operands }
}

/// What a user does, each time waiting for the view to follow.
#[easy_ext::ext(Bench)]
impl Workbench {
    fn settle(&mut self) -> Ram {
        self.now += 10.0;
        self.player.work(&mut Budget::unlimited());
        self.player.view().ram().clone()
    }

    #[track_caller]
    fn key(&mut self, slot: Slot) -> SpriteKey {
        self.settle();
        self.player.view().key(slot).unwrap()
    }

    fn shown(&self) -> &Session {
        &self.player.view().session
    }

    fn picture(&self) -> faxsprite_picture::Image {
        picture::Painter::default().draw_view(&self.player, &Default::default())
    }

    /// The slot of a sprite of this kind.
    fn slot_of(&mut self, id: u8) -> Slot {
        self.settle();
        self.shown().sprites().find(|it| it.id == id).unwrap().slot
    }

    /// All that the user has been told since the last call.
    fn told(&mut self) -> String {
        self.take_notes().concat()
    }

    fn give(&mut self, title: &str, role: Role) {
        let file = self.files().into_iter().find(|it| it.title() == title).unwrap();
        self.set_role(&file, &role).unwrap();
        self.settle();
    }

    /// Starts from a dump of the moment that is shown.
    fn save_moment(&mut self) {
        self.open_one("moment.bin", self.export(Export::Ram));
    }

    fn drag(&mut self, slot: Slot, x: u8, y: u8) {
        let key = self.key(slot);
        self.move_to(Some(&key), x, y).unwrap();
        self.settle();
    }

    fn remove(&mut self, slot: Slot) {
        let key = self.key(slot);
        self.remove_sprite(&key).unwrap();
        self.settle();
    }

    #[track_caller]
    fn open_one(&mut self, name: &str, bytes: impl AsRef<[u8]>) {
        self.open(&[file(name, bytes)]).unwrap();
        self.settle();
    }

    #[track_caller]
    fn edit(&mut self, document: usize, from: &str, to: &str) {
        let text = self.documents()[document].text().clone();
        assert!(text.contains(from));
        self.set_text(document, &text.replacen(from, to, 1), "an edit").unwrap();
        self.settle();
    }

    /// Plays, and leaves it paused.
    fn run(&mut self, frames: u32, held: Buttons) -> Ram {
        self.player.set_running(true);
        self.play(frames, held, &mut Budget::unlimited());
        self.player.set_running(false);
        self.settle()
    }

    #[track_caller]
    fn run_to_a_stop(&mut self) -> Halt {
        self.player.set_running(true);
        self.play(3000, Buttons::NONE, &mut Budget::unlimited());
        self.settle();
        self.player.halt().expect("it stops").clone()
    }

    fn run_to_a_hit(&mut self) -> Halt {
        self.player.breakpoints.events.insert("hero_hit".into());
        self.run_to_a_stop()
    }

    /// Pauses at a frame.
    fn at(&mut self, frame: u32) -> Ram {
        self.player.pause_at(frame);
        self.settle()
    }

    fn place(&mut self, slot: Slot) -> Place {
        let key = self.key(slot);
        self.place_in_script(&key).unwrap()
    }

    #[track_caller]
    fn export(&self, export: Export) -> Vec<u8> {
        let mut job = export.start(self, Default::default(), false).unwrap();
        job.work(&mut Budget::unlimited()).unwrap().unwrap()
    }

    /// The exported scene, played to its end with no other file at hand.
    #[track_caller]
    fn replay_alone(&self, rom: Option<&Rom>) -> Session {
        let scene = Scene::parse("elsewhere/play.toml", &self.export(Export::Scene)).unwrap();
        let mut report = Report::default();
        let mut session =
            scene.open(rom, &mut NoFiles, &mut report).unwrap_or_else(|| panic!("{report}"));
        _ = scene.recording.play(&mut session);
        session
    }
}

fn sprites(bench: &mut Workbench) -> Vec<(u8, u8, u8)> {
    bench.settle();
    let mut all = Vec::from_iter(bench.shown().sprites().map(|it| (it.id, it.x, it.y)));
    all.sort();
    all
}

/// Without the hardware sprite list, whose unused entries depend on which frames were drawn.
fn state(ram: &Ram) -> Vec<u8> {
    ram.0[..usize::from(OAM.0)].into()
}
