//! How hard the fight at hand is for a person.

use crate::model::{BalanceRun, Budget};
use crate::ui::{Shared, theme};
use eframe::egui::{self, Ui};
use faxsprite_explore::balance::Report;
use std::time::Duration;

/// The part of each turn that goes into the fights.
const WORK_TIME: Duration = Duration::from_millis(25);

#[derive(Default)]
pub struct Balance {
    run: Option<BalanceRun>,
    /// The last one that was finished before it.
    baseline: Option<BalanceRun>,
}

impl Balance {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) {
        if let Some(run) = &mut self.run {
            match shared.messages.check(run.work(&mut Budget::of(WORK_TIME))) {
                Some(true) => {}
                Some(false) => ui.request_repaint(),
                None => self.run = None,
            }
        }
        ui.horizontal_wrapped(|ui| self.controls(ui, shared));
        self.results(ui, shared);
    }

    fn controls(&mut self, ui: &mut Ui, shared: &mut Shared) {
        if let Some(done) =
            self.run.as_ref().map(|it| it.fights.progress()).filter(|&done| done < 1.0)
        {
            if ui.button("Stop").clicked() {
                self.run = self.baseline.take();
            }
            ui.label(format!("Fighting: {:.0}%", done * 100.0));
        } else if ui.button("Play the fight").clicked()
            && let Some(run) = shared.messages.check(shared.bench.balance())
        {
            let last = self.run.replace(run);
            self.baseline = last.filter(|last| self.run.iter().all(|it| it.title == last.title));
        }
        match &self.run {
            None => {
                ui.weak("Three models of a player fight this screen's monsters, with your gear.")
            }
            Some(run) if run.is_of(&shared.bench) => ui.weak(&run.title),
            Some(_) => ui.colored_label(theme::AMBER, "These are from before your last change."),
        };
    }

    fn results(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let Some(run) = self.run.as_mut().filter(|it| it.fights.progress() >= 1.0) else {
            return;
        };
        let baseline = self.baseline.as_ref().map(|it| (&it.game, it.fights.series()));
        let report = Report { title: "", game: &run.game, series: run.fights.series(), baseline };
        let (mut watched, is_current) = (None, run.is_of(&shared.bench));
        for (series, old) in report.pairs() {
            let [_, player, won, lost, time, hitters] = report.cells(series, old);
            ui.horizontal_wrapped(|ui| {
                let watch = egui::Button::new("Watch").small();
                let watch = ui.add_enabled(is_current, watch);
                let hint =
                    "Plays the fight in which he loses the median health, in place of the take.";
                if watch.accessible_name(format!("Watch: {player}")).on_hover_text(hint).clicked() {
                    watched = series.typical().cloned();
                }
                let time = series.seconds_to_win().map(|_| format!(" in {time}"));
                ui.strong(player);
                ui.label(format!(
                    "wins {won}{}, and loses {lost} health.",
                    time.unwrap_or_default()
                ));
                if !hitters.is_empty() {
                    ui.weak(format!("Hit by {hitters}."));
                }
            });
        }
        let scope = report.scope().replace("the baseline's", "the last run's");
        [scope].into_iter().chain(report.notes()).for_each(|note| _ = ui.small(note));
        if let Some(fight) = watched {
            shared.change(|bench| bench.watch(run, &fight));
        }
    }
}
