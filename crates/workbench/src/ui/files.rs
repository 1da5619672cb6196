//! Opening, saving, exporting and keeping, with the dialogs that go with them.

use super::Shared;
use super::dialogs::Dialog;
use crate::model::{self, Budget, Export, FileWatcher, Workbench};
use anyhow::{Result, ensure};
use eframe::egui::{self, Key, Ui};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Seconds between two looks at the open files.
const WATCH_INTERVAL: f64 = 0.3;
/// Seconds between two looks at whether there is new work to keep.
const KEEP_INTERVAL: f64 = 1.0;
/// The same while the user only watches the game run, which would wear the disk for little gain.
const IDLE_KEEP_INTERVAL: f64 = 15.0;
/// The part of each turn that may go into an export.
const EXPORT_TIME: Duration = Duration::from_millis(40);

#[derive(Default)]
pub struct Files {
    watcher: FileWatcher,
    watched_at: f64,
    kept_at: f64,
    /// How many changes the work had had when it was last kept.
    kept_changes: u64,
    /// The user has done something else since then.
    is_touched: bool,
    /// Why the work could not be kept the last time.
    failure: Option<String>,
}

impl Files {
    pub fn persist(&mut self, shared: &mut Shared) {
        let Shared { bench, host, settings, .. } = shared;
        (self.kept_at, self.kept_changes, self.is_touched) = (bench.now, bench.changes(), false);
        let result = bench.persist(host.store()).and(model::store_settings(host.store(), settings));
        self.failure = result.err().map(|error| format!("{error:#}"));
    }

    /// A warning for as long as the work is not being kept.
    pub fn warning(&self, shared: &mut Shared) -> Option<String> {
        let why = self.failure.clone().or(shared.host.store().failure())?;
        Some(format!("Your work is not being kept, so save it before you leave: {why}."))
    }

    /// Takes the files that have arrived or changed, and keeps the work when that is due.
    pub fn turn(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let (dropped, has_events) = ui.input_mut(|input| {
            let counts = |event: &egui::Event| {
                !matches!(event, egui::Event::PointerMoved(_) | egui::Event::MouseMoved(_))
            };
            (std::mem::take(&mut input.raw.dropped_files), input.raw.events.iter().any(counts))
        });
        if !dropped.is_empty() {
            shared.host.receive(dropped);
        }
        let now = shared.bench.now;
        if shared.dialog.as_ref().is_none_or(|dialog| !dialog.is_busy) {
            let result = self.open(shared);
            shared.messages.check(result);
        }
        if now - self.watched_at >= WATCH_INTERVAL && shared.dialog.is_none() {
            self.watched_at = now;
            for file in self.watcher.changed(&shared.bench) {
                shared.messages.check(shared.bench.reload(file));
            }
        }
        self.is_touched |= has_events || shared.bench.changes() != self.kept_changes;
        if now - self.kept_at >= if self.is_touched { KEEP_INTERVAL } else { IDLE_KEEP_INTERVAL } {
            self.persist(shared);
        }
        // Another window may go on from this step, so it must not change any more.
        if !ui.input(|input| input.focused) {
            shared.bench.end_step();
        }
        let is_busy = self.is_touched || !shared.bench.inputs().is_empty();
        let interval = if is_busy { WATCH_INTERVAL } else { IDLE_KEEP_INTERVAL };
        ui.request_repaint_after_secs(interval as f32);
    }

    fn open(&mut self, shared: &mut Shared) -> Result<()> {
        let files = shared.host.take_files().into_iter().collect::<Result<Vec<_>>>()?;
        if files.is_empty() {
            return Ok(());
        }
        let made_of = |it: &Workbench| (it.title(), it.documents()[it.top_document()].name.clone());
        let before = made_of(&shared.bench);
        shared.bench.open(&files)?;
        shared.messages.clear();
        shared.dialog = None;
        let bench = &shared.bench;
        let error =
            bench.problems().first().filter(|it| it.diagnostic.is_error()).and_then(|it| it.place);
        if error.is_some() {
            shared.show_line(error);
        } else if made_of(bench) != before || bench.player.frame() == 0 {
            shared.reveal_main_sprite();
        }
        let used = files.iter().filter(|file| shared.bench.uses(file));
        let used = Vec::from_iter(used.map(|file| model::file_name(&file.name)));
        if !used.is_empty() {
            shared.messages.inform(format!("Opened {}", used.join(", ")));
        }
        self.persist(shared);
        Ok(())
    }
}

pub fn save(shared: &mut Shared, index: usize, elsewhere: bool) -> Result<()> {
    let document = &shared.bench.documents()[index];
    let path = match document.is_on_disk() {
        _ if elsewhere && !shared.host.asks_for_names() => {
            shared.dialog = Some(naming(index, document.title().into()));
            None
        }
        true if !elsewhere => Some(PathBuf::from(&document.name)),
        true => shared.host.choose_output(Path::new(&document.name))?,
        false => shared.host.choose_output(Path::new(document.title()))?,
    };
    path.map_or(Ok(()), |path| write_script(shared, index, &path))
}

/// Asks for a script's name, where the system has no dialog for that.
fn naming(index: usize, mut name: String) -> Dialog {
    let contents = move |ui: &mut Ui, shared: &mut Shared| {
        let field = egui::TextEdit::singleline(&mut name).desired_width(f32::INFINITY);
        ui.add(field).accessible_name("File name").request_focus();
        let is_asked = ui.button("Save").clicked() || ui.input(|it| it.key_pressed(Key::Enter));
        let mut path = PathBuf::from(name.trim().replace(['/', '\\'], "-"));
        if !is_asked || path.extension().is_none() && !path.set_extension("basm") {
            return Ok(());
        }
        ui.close();
        write_script(shared, index, &path)
    };
    Dialog::new("Save script as", 320.0, Box::new(contents))
}

pub fn export(shared: &mut Shared, export: Export) -> Result<()> {
    let mut job = export.start(&shared.bench, shared.settings.overlays(), shared.settings.paths)?;
    let suggestion = export.suggestion(&shared.bench);
    let Some(path) = shared.host.choose_output(&suggestion)? else { return Ok(()) };
    let title = format!("Making {}", path.file_name().unwrap_or_default().display());
    let contents = move |ui: &mut Ui, shared: &mut Shared| {
        let Some(bytes) = job.work(&mut Budget::of(EXPORT_TIME))? else {
            ui.add(egui::ProgressBar::new(job.progress()).show_percentage());
            ui.request_repaint();
            return Ok(());
        };
        ui.close();
        shared.host.write(&path, &bytes, &shared.bench.inputs())?;
        let made_of = shared.bench.export_sources();
        shared.messages.inform(format!("Exported {}, from {made_of}", path.display()));
        export.omission(&shared.bench).into_iter().for_each(|it| shared.messages.warn(it.into()));
        Ok(())
    };
    shared.dialog.insert(Dialog::new(&title, 320.0, Box::new(contents))).is_busy = true;
    Ok(())
}

fn write_script(shared: &mut Shared, index: usize, path: &Path) -> Result<()> {
    let (document, name) = (&shared.bench.documents()[index], path.to_string_lossy().into_owned());
    let mut others = shared.bench.inputs();
    others.retain(|input| input != Path::new(&document.name));
    // A download under its own name leaves the document where it was.
    let name = Some(name).filter(|name| path.is_absolute() || name != document.title());
    let is_taken = |name: &String| {
        *name != document.name && shared.bench.documents().iter().any(|it| it.name == *name)
    };
    ensure!(!name.as_ref().is_some_and(is_taken), "{} is another open script", path.display());
    shared.host.write(path, &document.bytes(), &others)?;
    shared.bench.mark_saved(index, name);
    shared.messages.inform(format!("Saved {}", path.display()));
    Ok(())
}
