//! The log of events.

use crate::model::{History, Mark};
use crate::ui::{Shared, theme, timeline, widgets};
use eframe::egui::{Button, RichText, Ui};
use faxsprite_play::{describe_event, event_sprite};

const ROW_HEIGHT: f32 = 19.0;
const ROWS_AHEAD: usize = 2;

/// How many events had happened when the log was last shown, how many it had, and its height.
type Seen = (usize, usize, u32);

pub fn show(seen: &mut Seen, ui: &mut Ui, shared: &mut Shared) {
    let player = &shared.bench.player;
    let events = &player.history().events;
    if events.is_empty() {
        ui.weak("Nothing has happened yet. Hits, deaths, shots, pick-ups and sounds come here.");
        return;
    }
    let mut clicked = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().button_padding.y = 0.0;
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    let mut area = widgets::filling();
    // The log follows the current frame, with a little of what is still to come.
    let height = ui.available_height() as u32;
    let seen_at = |history: &History, frame| {
        let past = history.events_in(0, frame).len();
        (past, history.events.len().min(past + ROWS_AHEAD), height)
    };
    let now = seen_at(player.history(), player.frame());
    if std::mem::replace(seen, now) != now {
        ui.request_repaint();
        area = area
            .vertical_scroll_offset((now.1 as f32 * ROW_HEIGHT - ui.available_height()).max(0.0));
    }
    area.show_rows(ui, ROW_HEIGHT, events.len(), |ui, rows| {
        for &logged in &events[rows] {
            let colour = Mark::of(logged.event).map_or(theme::FAINT, timeline::mark_colour);
            let strength = if logged.frame > player.frame() { 0.6 } else { 1.0 };
            let frame = RichText::new(format!("{:>6} ", logged.frame)).monospace().weak();
            let text = describe_event(logged.event, player.view().session.game());
            let is_now = logged.frame == player.frame();
            let row = match is_now {
                true => (frame.color(theme::TEXT), RichText::new(text).strong()),
                false => (frame, RichText::new(text).color(colour.gamma_multiply(strength))),
            };
            let row = Button::selectable(is_now, row);
            let row = row.truncate().min_size([ui.available_width(), ROW_HEIGHT].into());
            if ui.add(row).clicked() {
                clicked = Some(logged);
            }
        }
    });
    if let Some(logged) = clicked {
        let player = &mut shared.bench.player;
        player.pause_at(logged.frame);
        // The row stays under the pointer.
        let history = player.history();
        *seen = seen_at(history, logged.frame);
        let key = |(slot, _)| history.roster(logged.frame).key(history.game().data(), slot);
        player.selected = event_sprite(logged.event).and_then(key);
    }
}
