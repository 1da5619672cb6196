//! The files that are open.

use super::{Panel, scrolled};
use crate::model::Role;
use crate::ui::{Shared, files, theme};
use eframe::egui::Ui;

pub struct Files;

impl Panel for Files {
    fn title(&self) -> &'static str {
        "Files"
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) {
        scrolled(ui, |ui| {
            for file in shared.bench.files() {
                let closes = ui.horizontal_wrapped(|ui| {
                    let closes = theme::cross(
                        ui,
                        &match file.role {
                            Role::Script(0) => {
                                "Take the game's own scripts, as the game has them".into()
                            }
                            _ => format!("Close {}", file.title()),
                        },
                    );
                    ui.label(file.title()).on_hover_text(&file.name);
                    files::role(ui, shared, &file);
                    closes
                });
                if closes.inner {
                    let result = shared.bench.close(&file);
                    shared.check(result);
                }
            }
        });
    }
}
