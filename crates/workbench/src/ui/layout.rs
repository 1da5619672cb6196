//! Where the panes go. As the window narrows, the sidebar and then the editor become tabs.

use super::editor::{self, Editor};
use super::panels::{self, Tab};
use super::stage::{self, Stage};
use super::{Shared, status, theme, timeline, toolbar, touch};
use eframe::egui::{self, Frame, Margin, Ui, Vec2, vec2};

/// The least widths of a window with a sidebar, and with an editor beside the picture.
const WIDE: f32 = 1060.0;
const MEDIUM: f32 = 720.0;
const SIDEBAR_WIDTH: f32 = 232.0;
const TIMELINE_HEIGHT: f32 = 32.0;
/// An editor of 60 columns, and tabs that show all eight slots.
const AMPLE_ROOM: Vec2 = vec2(490.0, 204.0);
const LEAST_ROOM: Vec2 = vec2(360.0, 150.0);

#[derive(Default)]
pub struct Panes {
    pub editor: Editor,
    pub stage: Stage,
    pub pad: touch::Pad,
    has_pad: bool,
    panels: panels::Panels,
    closed_card: Option<status::Card>,
}

impl Panes {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let frame = |x, y| Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(x, y));
        let window = ui.available_size();
        let top = egui::Panel::top("toolbar").resizable(false);
        top.frame(frame(8, 6)).show(ui, |ui| toolbar::show(ui, shared));
        let bottom = egui::Panel::bottom("timeline").exact_size(TIMELINE_HEIGHT);
        bottom.frame(frame(8, 0)).show(ui, |ui| timeline::show(ui, shared));

        let (room, wanted) = (ui.available_size(), shared.wanted_tab.take());
        let shown = stage::shown_size(&shared.bench.player);
        let left = leftover(room, shown, ui.pixels_per_point());
        // A size that the user has dragged lasts until the window's own size changes.
        let size = (window.x as u32, window.y as u32, room.y as u32, shown.y as u32);
        let mut script = |ui: &mut Ui, shared: &mut Shared| self.editor.show(ui, shared);
        let ([mut side, below], mut tabs) = (self.panels.tabs(), Vec::<Tab>::new());
        if room.x >= MEDIUM {
            let most = room.x - if room.x >= WIDE { 300.0 + SIDEBAR_WIDTH } else { 340.0 };
            let editor =
                egui::Panel::left(("editor", size)).default_size(left.x).size_range(260.0..=most);
            editor.frame(Frame::new().fill(theme::PANEL)).show(ui, |ui| {
                shared.messages.dock(ui);
                script(ui, shared)
            });
        } else {
            tabs.push((editor::TITLE, &mut script));
        }
        if room.x < WIDE {
            tabs.append(&mut side);
        }
        tabs.extend(below);

        // A phone on its side has no height to share.
        let below = match room.x < MEDIUM && room.x > room.y * 1.5 {
            true => egui::Panel::left(("tabs", size)).exact_size(room.x * 0.55),
            false => {
                let below = egui::Panel::bottom(("panels", size)).resizable(true);
                below.default_size(left.y).size_range(60.0..=(room.y - 120.0).max(60.0))
            }
        };
        below.frame(frame(8, 4)).show(ui, |ui| {
            ui.take_available_height();
            if room.x < MEDIUM {
                shared.messages.dock(ui);
            }
            status::show_card(ui, shared, &mut self.closed_card);
            panels::show(ui, shared, tabs, |it| &mut it.panel, wanted);
        });
        if !side.is_empty() {
            let bar = egui::Panel::right("sidebar").exact_size(SIDEBAR_WIDTH).resizable(false);
            let tabs =
                |ui: &mut Ui| panels::show(ui, shared, side, |it| &mut it.side_panel, wanted);
            bar.frame(frame(8, 4)).show(ui, tabs);
        }
        let line =
            egui::Panel::bottom("status").exact_size(status::HEIGHT).show_separator_line(false);
        line.frame(frame(8, 0).fill(theme::WELL)).show(ui, |ui| status::line(ui, shared));
        // They come once the first finger has lifted, so that nothing moves under it.
        self.has_pad |= touch::is_finger(ui)
            && !ui.input(|it| it.pointer.any_down() || it.pointer.any_released());
        if self.has_pad {
            let pad = egui::Panel::bottom("pad").exact_size(touch::PAD_HEIGHT).resizable(false);
            pad.frame(frame(4, 0).fill(theme::WELL)).show(ui, |ui| self.pad.show(ui, shared));
        }
        let stage = egui::CentralPanel::no_frame().frame(Frame::new().fill(theme::WELL));
        stage.show(ui, |ui| self.stage.show(ui, shared));
    }
}

/// The editor's width and the tabs' height, once the picture has had its share of the room.
fn leftover(room: Vec2, shown: Vec2, density: f32) -> Vec2 {
    let beside = if room.x >= WIDE { SIDEBAR_WIDTH + 10.0 } else { 6.0 };
    let room = room - vec2(beside, status::HEIGHT + 4.0);
    let zoom_leaving = |others: Vec2| stage::zoom_within(room - others, shown, density);
    let zoom = match room.x + beside {
        // The others give way until the picture has twice the console's size.
        WIDE.. => zoom_leaving(LEAST_ROOM).min(2.0).max(zoom_leaving(AMPLE_ROOM)),
        // The console's status bar takes its room from the tabs.
        MEDIUM.. => stage::zoom_within(room * vec2(0.52, 0.58), stage::FIELD, density),
        _ => zoom_leaving(vec2(0.0, room.y * 0.55)),
    };
    let left = room - shown * zoom;
    vec2(left.x.min(room.x * 0.56), left.y)
}
