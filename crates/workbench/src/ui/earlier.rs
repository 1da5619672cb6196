//! The list of earlier work, of this window and of others.

use super::{Shared, theme};
use crate::model::Kept;
use anyhow::Result;
use eframe::egui::{self, Context, Ui};
use std::time::Duration;

/// How many rows are shown at first, and how many more at each click.
const PAGE: usize = 30;

#[derive(Default)]
pub struct Earlier {
    /// With none, they are to be listed anew.
    rows: Option<Vec<Kept>>,
    more: usize,
    shows_every_step: bool,
    /// Deleting takes two controls, so that no double click can do it.
    may_delete: bool,
}

enum Choice {
    Close,
    Open(String),
    Save(String),
    Delete,
}

impl Earlier {
    /// Says whether it stays open.
    pub fn show(&mut self, context: &Context, shared: &mut Shared) -> Result<bool> {
        let modal = theme::modal("earlier").show(context, |ui| self.contents(ui, shared));
        let closes = modal.should_close();
        let Shared { bench, host, .. } = shared;
        match modal.inner {
            None => return Ok(!closes),
            Some(Choice::Close) => return Ok(false),
            Some(Choice::Open(key)) => {
                shared.messages.clear();
                bench.open_earlier(&key)?;
                shared.reveal_main_sprite();
                return Ok(false);
            }
            Some(Choice::Save(key)) => {
                for file in bench.salvage(&key)? {
                    let Some(path) = host.choose_output(&file.path)? else { break };
                    host.write(&path, &file.bytes, &bench.inputs())?;
                }
            }
            Some(Choice::Delete) => {
                *self = Earlier::default();
                bench.forget_earlier(host.store())?;
            }
        }
        Ok(true)
    }

    fn contents(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Choice> {
        theme::dialog_width(ui, 520.0);
        ui.heading("Earlier work");
        ui.weak("What you have replaced or undone, and the work of other windows. Opening one is a step to undo.");
        if ui.checkbox(&mut self.shows_every_step, "Show every step").changed() {
            self.rows = None;
        }
        let (most, every) = (PAGE + self.more, self.shows_every_step);
        let list = || shared.bench.earlier(shared.host.store(), every, most);
        let rows = self.rows.take().unwrap_or_else(list);
        let (mut choice, height) = (None, (ui.content_rect().height() - 240.0).max(90.0));
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
            ui,
            |ui| {
                for kept in &rows {
                    ui.separator();
                    choice = row(ui, kept).or(choice.take());
                }
                if rows.is_empty() {
                    ui.label("There is none yet.");
                }
                if rows.len() == most && ui.button("Show older work").clicked() {
                    self.more += PAGE;
                } else {
                    self.rows = Some(rows);
                }
            },
        );
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            choice = ui.button("Close").clicked().then_some(Choice::Close).or(choice.take());
            ui.checkbox(&mut self.may_delete, "I need only the present work");
            let deletes = egui::Button::new("Delete all earlier work and undo steps");
            ui.add_enabled(self.may_delete, deletes).clicked().then_some(Choice::Delete).or(choice)
        })
        .inner
    }
}

fn row(ui: &mut Ui, kept: &Kept) -> Option<Choice> {
    ui.horizontal_wrapped(|ui| {
        ui.label(&kept.title);
        ui.weak(kept.age.map(ago).unwrap_or_default());
    });
    ui.weak(&kept.detail);
    let key = || kept.key.clone();
    let buttons = |ui: &mut Ui| {
        let (opens, saves) = (ui.button("Open").clicked(), ui.button("Save as files").clicked());
        opens.then(|| Choice::Open(key())).or(saves.then(|| Choice::Save(key())))
    };
    ui.horizontal_wrapped(buttons).inner
}

fn ago(age: Duration) -> String {
    let minutes = age.as_secs() as usize / 60;
    let time = match minutes {
        0..2 => theme::count(age.as_secs() as usize, "second"),
        2..120 => theme::count(minutes, "minute"),
        120..2880 => theme::count(minutes / 60, "hour"),
        _ => theme::count(minutes / 1440, "day"),
    };
    time + " ago"
}
