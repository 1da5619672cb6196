//! A user at the window, with a folder of their own.

use crate::*;
use anyhow::{Context, Result};
use eframe::egui::{self, PointerButton};
use egui_kittest::{Harness, Node};
use faxsprite_engine::Ram;
use faxsprite_play::Session;
use faxsprite_workbench::model::{Player, Workbench};
use faxsprite_workbench::{App, host};
use std::cell::{Cell, RefCell};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use tempfile::TempDir;

#[derive(Clone, Default)]
pub struct Devices {
    /// What the user will choose in the next file dialog. With the name `broken`, none opens.
    choice: Rc<RefCell<Vec<PathBuf>>>,
    pub held: Rc<Cell<Buttons>>,
    /// How many the speaker has played, if there is one.
    pub samples: Rc<Cell<Option<usize>>>,
}

impl host::Devices for Devices {
    fn open(&mut self) -> Result<Vec<PathBuf>> {
        let paths = self.choice.take();
        anyhow::ensure!(!paths.iter().any(|it| it.ends_with("broken")), "no file dialog opened");
        Ok(paths)
    }

    fn save(&mut self, _suggestion: &Path) -> Result<Option<PathBuf>> {
        Ok(self.open()?.pop())
    }

    fn gamepad(&mut self) -> Buttons {
        self.held.get()
    }

    fn speaker(&mut self) -> Result<Box<dyn host::Speaker>> {
        self.samples.get().context("this machine has no sound device")?;
        Ok(Box::new(self.clone()))
    }
}

impl host::Speaker for Devices {
    fn rate(&self) -> u32 {
        48_000
    }

    fn play(&mut self, samples: &[f32]) -> Result<()> {
        self.samples.set(Some(self.samples.get().context("it is unplugged")? + samples.len()));
        Ok(())
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|cause| cause.to_string())
    }
}

pub struct User {
    pub window: Harness<'static, Option<App>>,
    pub devices: Devices,
    folder: TempDir,
}

pub fn key_event(modifiers: Modifiers, key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
}

pub fn button_event(pos: Pos2, pressed: bool) -> Event {
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    Event::PointerButton { pos, button, pressed, modifiers }
}

fn open_window(folder: &Path, devices: &Devices) -> Harness<'static, Option<App>> {
    let mut host = Some(host::Desktop::new(folder.join("kept"), devices.clone()));
    let show = move |ui: &mut egui::Ui, app: &mut Option<App>| {
        app.get_or_insert_with(|| App::new(ui.ctx(), Box::new(host.take().unwrap()))).show(ui);
    };
    // The harness has a margin of 8 around what would be a window of 1280 by 720.
    let builder = Harness::builder().with_size([1296.0, 736.0]).with_step_dt(1.0 / 60.0);
    builder.build_ui_state(show, None)
}

impl User {
    pub fn new() -> User {
        let (folder, devices) = (TempDir::new().unwrap(), Devices::default());
        User { window: open_window(folder.path(), &devices), devices, folder }
    }

    /// Paused at frame 0, with nothing recorded.
    pub fn paused() -> User {
        let mut user = User::new();
        user.start_afresh();
        user
    }

    /// As [`paused`](Self::paused), and then opens a file.
    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> User {
        let mut user = User::paused();
        user.open(name, contents);
        user
    }

    pub fn with_script(text: &str) -> User {
        User::with("mine.basm", text)
    }

    /// With a scene of the starter pack's empty screen, which has these lines too.
    pub fn in_arena(lines: &str) -> User {
        User::with(
            "arena.toml",
            format!("version = 1\ngame = 'starter'\nscreen = 'arena'\n{lines}"),
        )
    }

    pub fn open(&mut self, name: &str, contents: impl AsRef<[u8]>) {
        self.write(name, contents);
        self.drop_files(&[name]);
    }

    /// With a made-up `hack.nes`, and a `mine.basm` that was opened together with it.
    pub fn with_hack(script: &str) -> User {
        let mut user = User::paused();
        user.write("hack.nes", made_up_rom());
        user.write("mine.basm", script);
        user.drop_files(&["hack.nes", "mine.basm"]);
        user
    }

    pub fn run_to_a_stop(&mut self) {
        self.press(Key::F5);
        self.wait_until(|user| !user.player().is_running());
        self.settle();
    }

    pub fn start_afresh(&mut self) {
        self.pause();
        self.menu("Run", "Clear the recording");
    }

    pub fn pause(&mut self) {
        if self.player().is_running() {
            self.press(Key::F5);
        }
    }

    /// Closes the window and opens it again.
    pub fn restart(&mut self) {
        self.window.state_mut().as_mut().unwrap().persist();
        self.crash();
    }

    /// As [`restart`](Self::restart), with no chance to keep anything first.
    pub fn crash(&mut self) {
        self.window = open_window(self.folder.path(), &self.devices);
        self.settle();
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        self.window.set_size(vec2(width, height) + vec2(16.0, 16.0));
        self.settle();
    }

    /// Lets enough time pass that the next change is a step of its own.
    pub fn think(&mut self) {
        let now = self.window.ctx.input(|input| input.time);
        self.window.input_mut().time = Some(now + 10.0);
        self.window.step();
        self.window.input_mut().time = None;
    }

    pub fn command(&mut self, key: Key) {
        self.press_with(Modifiers::COMMAND, key);
    }

    pub fn bench(&self) -> &Workbench {
        self.window.state().as_ref().unwrap().bench()
    }

    pub fn player(&self) -> &Player {
        &self.bench().player
    }

    pub fn session(&self) -> &Session {
        &self.player().view().session
    }

    pub fn frame(&self) -> u32 {
        self.session().frame()
    }

    pub fn ram(&self) -> Ram {
        self.player().view().ram().clone()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Lets the window turn until something holds. How long a replay takes depends on the machine.
    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn(&User) -> bool) {
        for _ in 0..600 {
            if holds(self) {
                return;
            }
            self.window.step();
        }
        panic!("it never came to that");
    }

    /// Waits for a click to become a command, and for the view to follow it.
    pub fn settle(&mut self) {
        self.window.run_steps(4);
        self.wait_until(|user| !user.player().is_stale());
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.window.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn step_frames(&mut self, frames: u32) {
        let press = [true, false].map(|pressed| key_event(Modifiers::NONE, Key::F8, pressed));
        self.window.input_mut().events.extend((0..frames).flat_map(|_| press.clone()));
        self.settle();
    }

    /// Holds a key while stepping some frames.
    pub fn hold(&mut self, key: Key, frames: u32) {
        self.window.key_down(key);
        self.window.step();
        self.step_frames(frames);
        self.window.key_up(key);
        self.settle();
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        let is_control = |node: &Node<'_>| node.accesskit_node().role() != Role::Label;
        self.window.get_all_by_label(label).rfind(is_control).expect(label).click();
        self.settle();
    }

    #[track_caller]
    pub fn click_first(&mut self, label: &str) {
        self.window.get_all_by_label(label).next().unwrap().click();
        self.settle();
    }

    #[track_caller]
    pub fn menu(&mut self, menu: &str, item: &str) {
        self.click(menu);
        self.click_on(item);
    }

    /// Clicks the last thing that has these words.
    #[track_caller]
    pub fn click_on(&mut self, words: &str) {
        self.window.get_all_by_label_contains(words).next_back().unwrap().click();
        self.settle();
    }

    #[track_caller]
    pub fn rect(&self, label: &str) -> Rect {
        self.window.get_by_label(label).rect()
    }

    /// Clicks the timeline, at a fraction of its width.
    pub fn scrub(&mut self, fraction: f32) {
        self.click_at(self.rect("Timeline").shrink2(vec2(4.0, 0.0)).lerp_inside([fraction, 0.5]));
    }

    pub fn sees(&self, text: &str) -> bool {
        self.window.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn expect(&self, text: &str) {
        let labels = self.window.query_all_by_role(Role::Label).filter_map(|node| node.value());
        assert!(self.sees(text), "`{text}` is not among {:#?}", Vec::from_iter(labels));
    }

    /// Types over all that a field holds.
    pub fn fill(&mut self, label: &str, text: &str) {
        self.window.get_by_label(label).focus();
        self.window.step();
        self.window.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.type_text(text);
    }

    /// Types into a field, and presses Enter.
    pub fn enter(&mut self, label: &str, text: &str) {
        self.fill(label, text);
        self.press(Key::Enter);
    }

    pub fn go_to(&mut self, words: &str) {
        self.command(Key::G);
        self.enter("Search", words);
    }

    pub fn type_text(&mut self, text: &str) {
        self.window.event(Event::Text(text.into()));
        self.settle();
    }

    /// The text in the editor.
    pub fn script(&self) -> String {
        self.window.get_by_label("Script text").value().unwrap()
    }

    pub fn edit(&mut self, from: &str, to: &str) {
        assert!(self.script().contains(from));
        self.fill("Script text", &self.script().replacen(from, to, 1));
        self.press(Key::Escape);
    }

    pub fn choose(&self, names: &[&str]) {
        self.devices.choice.replace(names.iter().map(|name| self.path(name)).collect());
    }

    pub fn drop_files(&mut self, names: &[&str]) {
        let dropped = names.iter().map(|name| Arc::new(Dropped(self.path(name))) as _).collect();
        self.window.input_mut().dropped_files = dropped;
        self.settle();
    }

    pub fn export(&mut self, item: &str, name: &str) -> Vec<u8> {
        self.choose(&[name]);
        self.menu("Export", item);
        self.wait_until(|user| !user.sees("Making"));
        self.read(name)
    }

    /// Where a pixel of the game is in the window.
    pub fn on_picture(&self, x: u8, y: u8) -> Pos2 {
        let picture = self.rect("Picture");
        picture.min + vec2(f32::from(x) + 0.5, f32::from(y) + 0.5) * picture.width() / 256.0
    }

    pub fn click_at(&mut self, pos: Pos2) {
        self.window.hover_at(pos);
        [true, false].into_iter().for_each(|pressed| self.window.event(button_event(pos, pressed)));
        self.settle();
    }

    /// In a script that is scrolled to its top.
    pub fn start_typing_at(&mut self, line: usize) {
        self.click_line_number(line);
        self.press(Key::F6);
    }

    pub fn click_line_number(&mut self, line: usize) {
        let gutter = self.rect("Line numbers");
        self.click_at(gutter.min + vec2(20.0, 17.0 * line as f32 - 4.0));
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.window.hover_at(from);
        self.window.drag_at(from);
        self.window.hover_at(from.lerp(to, 0.5));
        self.window.hover_at(to);
        self.settle();
        self.window.drop_at(to);
        self.settle();
    }
}
