//! Opening, saving, exporting and keeping, with the questions that go with them.

use super::dialogs::{self, Messages};
use super::{Settings, Shared};
use crate::host::Host;
use crate::model::{Budget, Export, Job, Keeper, Place, Plan, Watcher, Workbench, set_aside};
use anyhow::{Context, Result};
use eframe::egui::{self, Ui};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

const SETTINGS: &str = "settings";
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
    keeper: Keeper,
    watcher: Watcher,
    watched_at: f64,
    kept_at: f64,
    /// The user has done something since the work was last kept.
    is_touched: bool,
    /// Keeping has failed, and the user has been told.
    cannot_keep: bool,
    /// It waits for the user to decide about unsaved edits.
    plan: Option<Plan>,
    export: Option<(Job, PathBuf)>,
}

impl Files {
    pub fn restore(
        &mut self,
        host: &mut dyn Host,
        messages: &mut Messages,
    ) -> (Workbench, Settings) {
        let settings = self.keeper.read(host, SETTINGS).ok().flatten().unwrap_or_default();
        let bench = self.keeper.restore(host, host).unwrap_or_else(|error| {
            let fate =
                set_aside(host).map_or(String::new(), |key| format!(" It is kept as \"{key}\"."));
            messages.error(format!("The work from last time cannot be read: {error:#}.{fate}"));
            None
        });
        (bench.unwrap_or_else(|| Workbench::new(host)), settings)
    }

    pub fn keep(&mut self, shared: &mut Shared) {
        (self.kept_at, self.is_touched) = (shared.now, false);
        let result = self.keeper.keep(&mut *shared.host, &shared.bench);
        let result =
            result.and_then(|()| self.keeper.write(&mut *shared.host, SETTINGS, &shared.settings));
        if !std::mem::replace(&mut self.cannot_keep, result.is_err()) {
            shared.messages.check(result.context("unsaved work will not survive a restart"));
        }
    }

    pub fn is_asking(&self) -> bool {
        self.plan.is_some() || self.export.is_some()
    }

    /// Takes the files that have arrived or changed, and keeps the work when that is due.
    pub fn turn(&mut self, ui: &Ui, shared: &mut Shared) {
        let (dropped, has_events) = ui.input_mut(|input| {
            let counts = |event: &egui::Event| {
                !matches!(event, egui::Event::PointerMoved(_) | egui::Event::MouseMoved(_))
            };
            (std::mem::take(&mut input.raw.dropped_files), input.raw.events.iter().any(counts))
        });
        self.is_touched |= has_events;
        if !dropped.is_empty() {
            shared.host.receive(dropped);
        }
        if !self.is_asking() {
            self.open(shared);
        }
        if shared.now - self.watched_at >= WATCH_INTERVAL && !self.is_asking() {
            self.watched_at = shared.now;
            self.watch(shared);
        }
        if shared.now - self.kept_at
            >= if self.is_touched { KEEP_INTERVAL } else { IDLE_KEEP_INTERVAL }
        {
            self.keep(shared);
        }
        if self.is_touched || !shared.bench.inputs().is_empty() {
            ui.request_repaint_after_secs(WATCH_INTERVAL as f32);
        }
    }

    fn open(&mut self, shared: &mut Shared) {
        let files: Result<Vec<_>> = shared.host.take_files().into_iter().collect();
        if !files.as_ref().is_ok_and(Vec::is_empty) {
            let plan = files.and_then(|files| shared.bench.prepare(&files, &*shared.host));
            self.propose(shared, plan);
        }
    }

    fn watch(&mut self, shared: &mut Shared) {
        for file in self.watcher.changed(&shared.bench, &*shared.host) {
            if let Some(plan) = shared.bench.reload(file, shared.now, &*shared.host).transpose() {
                self.propose(shared, plan);
            }
        }
    }

    /// Carries a plan out, or first asks about the edits that it would drop.
    pub fn propose(&mut self, shared: &mut Shared, plan: Result<Plan>) {
        match shared.messages.check(plan) {
            Some(plan) if shared.bench.lost_by(&plan).is_empty() => self.commit(shared, plan),
            plan => self.plan = plan,
        }
    }

    fn commit(&mut self, shared: &mut Shared, mut plan: Plan) {
        shared.messages.clear();
        plan.warnings.drain(..).for_each(|warning| shared.messages.warn(warning));
        shared.bench.commit(plan, &*shared.host);
        shared.reveal_first_sprite();
        let top = shared.bench.top_document();
        if top > 0 && shared.reveal.is_none_or(|place| place.document == 0) {
            shared.reveal = Some(Place { document: top, line: 1 });
        }
        self.keep(shared);
    }

    /// Says whether the script was saved.
    pub fn save(&mut self, shared: &mut Shared, index: usize, elsewhere: bool) -> bool {
        let document = &shared.bench.documents()[index];
        let own = PathBuf::from(&document.name);
        let path = match document.is_on_disk() {
            true if !elsewhere => Ok(Some(own.clone())),
            true => shared.host.choose_output(&own),
            false => shared.host.choose_output(Path::new(document.title())),
        };
        let Some(path) = shared.messages.check(path).flatten() else { return false };
        let others =
            Vec::from_iter(shared.bench.inputs().into_iter().filter(|input| *input != own));
        let written = shared.host.write(&path, &document.bytes(), &others);
        if shared.messages.check(written).is_none() {
            return false;
        }
        // A download leaves the document where it was.
        let name = path.is_absolute().then(|| path.to_string_lossy().into_owned());
        shared.bench.mark_saved(index, name, shared.now, &*shared.host);
        shared.messages.tell(format!("Saved {}", path.display()));
        true
    }

    pub fn export(&mut self, shared: &mut Shared, export: Export) {
        let path = shared.host.choose_output(&export.suggestion(&shared.bench));
        let Some(path) = shared.messages.check(path).flatten() else { return };
        let job =
            export.start(&shared.bench, &path, shared.settings.overlays(), shared.settings.paths);
        self.export = shared.messages.check(job).map(|job| (job, path));
    }

    /// Shows the question or the progress that is pending, if any is.
    pub fn ask(&mut self, ui: &Ui, shared: &mut Shared) {
        dialogs::drop_hint(ui);
        if let Some((job, path)) = self.export.take() {
            match shared.messages.check(job.work(&mut Budget::of(EXPORT_TIME))) {
                Some(ControlFlow::Break(bytes)) => {
                    let written = shared.host.write(&path, &bytes, &shared.bench.inputs());
                    if shared.messages.check(written).is_some() {
                        shared.messages.tell(format!("Exported {}", path.display()));
                    }
                }
                Some(ControlFlow::Continue(job))
                    if dialogs::progress(ui, &path, job.progress()) =>
                {
                    self.export = Some((job, path));
                }
                _ => {}
            }
            ui.request_repaint();
        }
        let Some(plan) = self.plan.take() else { return };
        let lost = shared.bench.lost_by(&plan);
        let titles =
            Vec::from_iter(lost.iter().map(|&index| shared.bench.documents()[index].title()));
        match dialogs::unsaved(ui, &titles.join(" and ")) {
            Some(dialogs::Answer::Cancel) => {}
            Some(dialogs::Answer::Discard) => self.commit(shared, plan),
            Some(dialogs::Answer::Save)
                if lost.iter().all(|&index| self.save(shared, index, false)) =>
            {
                self.commit(shared, plan)
            }
            _ => self.plan = Some(plan),
        }
    }
}
