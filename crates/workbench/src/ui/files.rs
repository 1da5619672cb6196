//! Opening, saving, exporting and keeping, with the dialogs that go with them.

use super::earlier::Earlier;
use super::{Settings, Shared, dialogs, theme};
use crate::host::Host;
use crate::model::{self, Budget, Export, Job, OpenFile, Place, Watcher, Workbench};
use anyhow::{Result, ensure};
use eframe::egui::{self, Ui};
use std::ops::ControlFlow;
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
    watcher: Watcher,
    watched_at: f64,
    kept_at: f64,
    /// How many changes the work had had when it was last kept.
    kept_changes: u64,
    /// The user has done something else since then.
    is_touched: bool,
    /// Why the work could not be kept the last time.
    failure: Option<String>,
    /// The user has been told that keeping fails.
    is_told: bool,
    dialog: Option<Dialog>,
}

enum Dialog {
    Export(Export, Job, PathBuf),
    /// The document to save, and its name so far.
    Name(usize, String),
    Earlier(Earlier),
}

impl Files {
    pub fn restore(&mut self, host: &mut dyn Host) -> (Workbench, Settings) {
        let (disk, store) = (host.disk(), host.store());
        (Workbench::restore(store, disk), model::settings(store).unwrap_or_default())
    }

    pub fn keep(&mut self, shared: &mut Shared) {
        let Shared { bench, host, settings, .. } = shared;
        (self.kept_at, self.kept_changes, self.is_touched) = (bench.now, bench.changes(), false);
        let result = bench.keep(host.store()).and(model::keep_settings(host.store(), settings));
        self.failure = result.err().map(|error| format!("{error:#}"));
    }

    /// Says so across the window for as long as the work is not being kept.
    fn warn_of_failure(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let failure = self.failure.clone().or(shared.host.store_failure());
        let is_told = std::mem::replace(&mut self.is_told, failure.is_some());
        let Some(why) = failure else { return };
        if !is_told {
            shared.messages.warn(format!("Not all of your work can be kept: {why}."));
        }
        let words = "Your work is not being kept: save it before you leave.";
        let banner = |ui: &mut Ui| ui.colored_label(theme::AMBER, words).on_hover_text(why);
        egui::Panel::top("unkept").resizable(false).show(ui, banner);
    }

    pub fn is_asking(&self) -> bool {
        self.dialog.is_some()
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
        if !self.is_asking() {
            let result = self.open(shared);
            shared.check(result);
        }
        if now - self.watched_at >= WATCH_INTERVAL && !self.is_asking() {
            self.watched_at = now;
            for file in self.watcher.changed(&shared.bench) {
                let result = shared.bench.reload(file);
                shared.check(result);
            }
        }
        self.is_touched |= has_events || shared.bench.changes() != self.kept_changes;
        if now - self.kept_at >= if self.is_touched { KEEP_INTERVAL } else { IDLE_KEEP_INTERVAL } {
            self.keep(shared);
        }
        // Another window may go on from this step, so it must not change any more.
        if !ui.input(|input| input.focused) {
            shared.bench.end_step();
        }
        self.warn_of_failure(ui, shared);
        let is_busy = self.is_touched || !shared.bench.inputs().is_empty();
        ui.request_repaint_after_secs(
            if is_busy { WATCH_INTERVAL } else { IDLE_KEEP_INTERVAL } as f32
        );
    }

    fn open(&mut self, shared: &mut Shared) -> Result<()> {
        let files = shared.host.take_files().into_iter().collect::<Result<Vec<_>>>()?;
        if files.is_empty() {
            return Ok(());
        }
        let (top, title) =
            (shared.bench.documents()[shared.bench.top_document()].clone(), shared.bench.title());
        shared.bench.open(&files)?;
        shared.messages.clear();
        let (bench, document) = (&shared.bench, shared.bench.top_document());
        let main = bench.main_sprite().and_then(|(_, id)| bench.entrypoint(id));
        let is_new = bench.documents()[document].name != top.name || bench.title() != title;
        let errors = bench.problems().iter().filter(|it| it.diagnostic.is_error());
        let error = errors.filter_map(|it| it.place).find(|place| {
            files.iter().any(|file| file.path.ends_with(bench.documents()[place.document].title()))
        });
        if error.is_some() {
            shared.show_line(error);
        } else if document > 0 && main.is_none_or(|place| place.document == 0) {
            shared.show_line(Some(Place { document, line: 1 }));
        } else if is_new || bench.player.frame() == 0 {
            shared.show_line(main);
        }
        let used = files.iter().filter(|file| shared.bench.uses(file));
        let used = Vec::from_iter(used.filter_map(|file| file.path.file_name()?.to_str()));
        if !used.is_empty() {
            shared.messages.tell(format!("Opened {}", used.join(", ")));
        }
        self.keep(shared);
        Ok(())
    }

    pub fn save(&mut self, shared: &mut Shared, index: usize, elsewhere: bool) -> Result<()> {
        let document = &shared.bench.documents()[index];
        if elsewhere && !shared.host.asks_for_names() {
            self.dialog = Some(Dialog::Name(index, document.title().into()));
            return Ok(());
        }
        let path = match document.is_on_disk() {
            true if !elsewhere => Some(PathBuf::from(&document.name)),
            true => shared.host.choose_output(Path::new(&document.name))?,
            false => shared.host.choose_output(Path::new(document.title()))?,
        };
        path.map_or(Ok(()), |path| write_script(shared, index, &path))
    }

    pub fn export(&mut self, shared: &mut Shared, export: Export) -> Result<()> {
        let job = export.start(&shared.bench, shared.settings.overlays(), shared.settings.paths)?;
        let path = shared.host.choose_output(&export.suggestion(&shared.bench))?;
        self.dialog = path.map(|path| Dialog::Export(export, job, path));
        Ok(())
    }

    pub fn show_earlier(&mut self, shared: &mut Shared) {
        self.keep(shared);
        self.dialog = Some(Dialog::Earlier(Earlier::default()));
    }

    /// Shows the dialog that is open, if one is.
    pub fn ask(&mut self, ui: &Ui, shared: &mut Shared) {
        dialogs::drop_hint(ui);
        if let Some(dialog) = self.dialog.take() {
            let result = self.go_on(ui, shared, dialog);
            shared.check(result);
        }
    }

    fn go_on(&mut self, ui: &Ui, shared: &mut Shared, dialog: Dialog) -> Result<()> {
        match dialog {
            Dialog::Export(export, job, path) => match job.work(&mut Budget::of(EXPORT_TIME))? {
                ControlFlow::Break(bytes) => {
                    shared.host.write(&path, &bytes, &shared.bench.inputs())?;
                    let made_of = shared.bench.ingredients();
                    shared.messages.tell(format!("Exported {}, from {made_of}", path.display()));
                    if let Some(omission) = export.omission(&shared.bench) {
                        shared.messages.warn(omission);
                    }
                }
                ControlFlow::Continue(job) => {
                    let goes_on = dialogs::progress(ui, &path, job.progress());
                    self.dialog = goes_on.then_some(Dialog::Export(export, job, path));
                    ui.request_repaint();
                }
            },
            Dialog::Name(index, mut name) => match dialogs::name(ui, &mut name) {
                None => self.dialog = Some(Dialog::Name(index, name)),
                Some(false) => {}
                Some(true) => {
                    let mut path = PathBuf::from(name.trim().replace(['/', '\\'], "-"));
                    if path.extension().is_none() {
                        path.set_extension("basm");
                    }
                    write_script(shared, index, &path)?;
                }
            },
            Dialog::Earlier(mut earlier) => {
                self.dialog = earlier.show(ui, shared)?.then_some(Dialog::Earlier(earlier));
            }
        }
        Ok(())
    }
}

/// Shows a file's role, and lets the user choose another.
pub fn role(ui: &mut Ui, shared: &mut Shared, file: &OpenFile) {
    if file.choices.is_empty() {
        ui.weak(file.purpose.to_string());
        return;
    }
    let list = egui::ComboBox::from_id_salt(&file.name).selected_text(file.purpose.to_string());
    let list = list.show_ui(ui, |ui| {
        for choice in &file.choices {
            if ui.selectable_label(false, choice.to_string()).clicked() {
                shared.messages.clear();
                let result = shared.bench.set_purpose(file, choice);
                shared.check(result);
            }
        }
    });
    list.response.accessible_name(format!("Role of {}", file.title()));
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
    shared.messages.tell(format!("Saved {}", path.display()));
    Ok(())
}
