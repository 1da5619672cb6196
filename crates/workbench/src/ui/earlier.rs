//! The list of earlier work, of this window and of others.

use super::dialogs::Dialog;
use super::{Shared, widgets};
use crate::model::EarlierRow;
use anyhow::Result;
use eframe::egui::{self, Ui};
use faxsprite_explore::count;
use std::time::Duration;

/// How many rows are shown at first, and how many more at each click.
const PAGE: usize = 30;

#[derive(Default)]
struct Earlier {
    rows: widgets::Cached<(usize, bool), Vec<EarlierRow>>,
    more: usize,
    shows_every_step: bool,
    /// Deleting takes two controls, so that no double click can do it.
    may_delete: bool,
}

pub fn dialog() -> Dialog {
    let mut earlier = Earlier::default();
    Dialog::new("Earlier work", 520.0, Box::new(move |ui, shared| earlier.show(ui, shared)))
}

impl Earlier {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Result<()> {
        ui.weak("What you have replaced or undone, and the work of other windows. Opening one is a step to undo.");
        ui.checkbox(&mut self.shows_every_step, "Show every step");
        let (most, every) = (PAGE + self.more, self.shows_every_step);
        let rows =
            self.rows.get((most, every), || shared.bench.earlier(shared.host.store(), every, most));
        let list = |ui: &mut Ui| {
            if rows.is_empty() {
                ui.label("There is none yet.");
            }
            let result = rows.iter().try_for_each(|kept| row(ui, shared, kept));
            if rows.len() == most && ui.button("Show older work").clicked() {
                self.more += PAGE;
            }
            result
        };
        widgets::up_to((ui.content_rect().height() - 240.0).max(90.0)).show(ui, list).inner?;
        ui.separator();
        ui.checkbox(&mut self.may_delete, "I need only the present work");
        let deletes = egui::Button::new("Delete all earlier work and undo steps");
        if ui.add_enabled(self.may_delete, deletes).clicked() {
            *self = Earlier::default();
            shared.bench.forget_earlier(shared.host.store())?;
        }
        Ok(())
    }
}

fn row(ui: &mut Ui, shared: &mut Shared, kept: &EarlierRow) -> Result<()> {
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        (ui.label(&kept.title), ui.weak(kept.age.map(ago).unwrap_or_default()))
    });
    ui.weak(&kept.detail);
    let buttons = |ui: &mut Ui| ["Open", "Save as files"].map(|name| ui.button(name).clicked());
    let [opens, saves] = ui.horizontal(buttons).inner;
    if opens {
        shared.messages.clear();
        shared.bench.open_earlier(&kept.key)?;
        shared.reveal_main_sprite();
        ui.close();
    } else if saves {
        for file in shared.bench.files_of_step(&kept.key)? {
            let Some(path) = shared.host.choose_output(file.name.as_ref())? else { break };
            shared.host.write(&path, &file.bytes, &shared.bench.inputs())?;
        }
    }
    Ok(())
}

fn ago(age: Duration) -> String {
    let minutes = age.as_secs() as usize / 60;
    let time = match minutes {
        0..2 => count(age.as_secs() as usize, "second"),
        2..120 => count(minutes, "minute"),
        120..2880 => count(minutes / 60, "hour"),
        _ => count(minutes / 1440, "day"),
    };
    time + " ago"
}
