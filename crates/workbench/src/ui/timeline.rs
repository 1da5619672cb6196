//! The recording as a bar to scrub, with its events, buttons and edits.

use super::{Shared, theme};
use crate::model::{Mark, Player};
use eframe::egui::{self, Color32, Rangef, Rect, RichText, Sense, Stroke, Ui, pos2, vec2};
use faxsprite_engine::Buttons;
use faxsprite_play::describe_event;

/// The bar always spans this many frames, so that a short recording does not race along it.
const SHORTEST: u32 = 600;
/// How near to a change's dot, in pixels, a click goes to that change.
const SNAP: f32 = 5.0;

pub fn show(ui: &mut Ui, shared: &mut Shared) {
    let player = &mut shared.bench.player;
    ui.horizontal_centered(|ui| {
        // During a replay, it is the old picture's.
        let frame =
            player.progress().map_or(player.shown_frame(), |_| player.view().session.frame());
        let clock = format!("{}:{:04.1}", frame / 3600, (frame % 3600 / 6) as f32 / 10.0);
        ui.label(RichText::new(format!("Frame {frame:<6}")).monospace());
        if ui.available_width() > 400.0 {
            ui.label(RichText::new(clock).monospace().weak());
        }

        let size = vec2(ui.available_width() - 2.0, 24.0);
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::slider(true, frame.into(), "Timeline"));
        let frames = player.recording().length().max(SHORTEST);
        let scale = Scale { across: rect.x_range().shrink(4.0), frames };
        if let Some(pointer) = response.interact_pointer_pos() {
            player.set_running(false);
            let is_drag = ui.input(|input| input.pointer.is_decidedly_dragging());
            let wanted = scale.aim(player, pointer.x, !is_drag);
            if player.history().reachable(wanted) != player.frame() || player.is_mid_frame() {
                player.seek(wanted);
            }
        }
        paint(ui.painter(), rect, &scale, player);
        if let Some(pointer) = response.hover_pos() {
            response.on_hover_ui_at_pointer(|ui| nearby(ui, player, &scale, pointer.x));
        }
    });
}

pub fn mark_colour(mark: Mark) -> Color32 {
    match mark {
        Mark::HeroHit => theme::RED,
        Mark::SpriteHit => theme::GREEN,
        Mark::Shot => theme::VIOLET,
        Mark::Other => theme::ACCENT,
        Mark::Lag => theme::TEXT,
    }
}

struct Scale {
    across: Rangef,
    frames: u32,
}

impl Scale {
    fn x_of(&self, frame: u32) -> f32 {
        egui::lerp(self.across, frame as f32 / self.frames as f32)
    }

    fn frame_at(&self, x: f32) -> u32 {
        egui::remap_clamp(x, self.across, 0.0..=self.frames as f32).round() as u32
    }

    /// The frame that the pointer means. With `snaps`, that of a change near it.
    fn aim(&self, player: &Player, x: f32, snaps: bool) -> u32 {
        let off = |frame: &u32| (self.x_of(*frame) - x).abs();
        let changes = player.recording().edits.iter().map(|edit| edit.shows_at());
        let near = changes.filter(|frame| snaps && off(frame) <= SNAP);
        let nearest = near.min_by(|one, other| off(one).total_cmp(&off(other)));
        nearest.unwrap_or(self.frame_at(x)).min(player.recording().length())
    }
}

fn paint(painter: &egui::Painter, rect: Rect, scale: &Scale, player: &Player) {
    let (recording, history) = (player.recording(), player.history());
    let up_to = |frame| rect.with_max_x(scale.x_of(frame));
    painter.rect_filled(rect, 4, theme::WELL);
    // Up to where it is worked out, a seek takes no time.
    painter.rect_filled(up_to(recording.length()), 4, theme::RAISED.gamma_multiply(0.4));
    painter.rect_filled(up_to(recording.length().min(history.frames())), 4, theme::RAISED);
    let played = Color32::from_rgb(0x27, 0x3a, 0x52);
    painter.rect_filled(up_to(player.frame().min(history.frames())), 4, played);

    let marks = Rangef::new(rect.top() + 4.0, rect.bottom() - 8.0);
    let strip = Rangef::new(rect.bottom() - 5.0, rect.bottom() - 2.0);

    // Each column has all the frames that the one before it lacks, so that no mark falls between.
    let mut first = 0;
    for x in (scale.across.min as i32..=scale.across.max as i32).map(|x| x as f32) {
        let last = scale.frame_at(x + 1.0);
        if recording.buttons.at(last) != Buttons::NONE {
            painter.vline(x, strip, Stroke::new(1.0, theme::FAINT));
        }
        let here = Vec::from_iter(
            Mark::ALL.into_iter().filter(|&it| player.history().has_mark(it, first, last)),
        );
        for (index, &mark) in here.iter().enumerate() {
            let [top, bottom] =
                [index, index + 1].map(|at| egui::lerp(marks, at as f32 / here.len() as f32));
            painter.vline(x, top..=bottom, Stroke::new(1.5, mark_colour(mark)));
        }
        let later = first
            .checked_sub(1)
            .map_or(&recording.edits[..], |it| recording.edits.showing_after(it));
        if later.first().is_some_and(|edit| edit.shows_at() <= last) {
            painter.circle_filled(pos2(x, strip.center() - 1.0), 3.0, theme::AMBER);
        }
        first = last + 1;
    }
    if let Some(end) = history.end() {
        let beyond = rect.with_min_x(scale.x_of(end));
        painter.rect_filled(beyond, 0, theme::RED.gamma_multiply(0.15));
    }
    let x = scale.x_of(player.frame());
    painter.vline(x, rect.y_range(), Stroke::new(3.0, Color32::WHITE));
}

fn nearby(ui: &mut Ui, player: &Player, scale: &Scale, x: f32) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.label(format!("Go to frame {}", scale.aim(player, x, true)));
    let (first, last) = (scale.frame_at(x - 3.0), scale.frame_at(x + 3.0));
    if player.history().has_mark(Mark::Lag, first, last) {
        ui.label("The console lags here.");
    }
    let events = player.history().events_in(first, last);
    let marked =
        events.iter().filter_map(|logged| Some((logged, mark_colour(Mark::of(logged.event)?))));
    for (logged, colour) in marked.take(6) {
        let text = describe_event(logged.event, player.view().session.game());
        ui.colored_label(colour, format!("{}: {text}", logged.frame));
    }
}
