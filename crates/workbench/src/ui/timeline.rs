//! The recording as a bar to scrub, with its events, buttons and edits.

use super::{Shared, theme};
use crate::model::Player;
use eframe::egui::{self, Color32, Rangef, Rect, RichText, Sense, Stroke, Ui, pos2, vec2};
use faxsprite_engine::{Buttons, Event};
use faxsprite_play::describe_event;

/// The bar always spans this many frames, so that a short recording does not race along it.
const SHORTEST: u32 = 600;
/// In an hour a pixel stands for thousands of events. The first few decide its mark.
const EVENTS_A_PIXEL: usize = 24;

pub fn show(ui: &mut Ui, shared: &mut Shared) {
    let player = &mut shared.bench.player;
    ui.horizontal_centered(|ui| {
        let frame = player.frame();
        let clock = format!("{}:{:04.1}", frame / 3600, (frame % 3600 / 6) as f32 / 10.0);
        ui.label(RichText::new(format!("Frame {frame:<6}")).monospace());
        ui.label(RichText::new(clock).monospace().weak());

        let size = vec2(ui.available_width() - 2.0, 24.0);
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::slider(true, frame.into(), "Timeline"));
        let frames = player.recording().frames().max(SHORTEST);
        let scale = Scale { across: rect.x_range().shrink(4.0), frames };
        if let Some(pointer) = response.interact_pointer_pos() {
            player.set_running(false);
            let wanted = scale.frame_at(pointer.x).min(player.recording().frames());
            if player.run().history().reachable(wanted) != frame {
                player.seek(wanted);
            }
        }
        paint(ui.painter(), rect, &scale, player);
        if let Some(pointer) = response.hover_pos() {
            response.on_hover_ui_at_pointer(|ui| nearby(ui, player, &scale, pointer.x));
        }
    });
}

/// The colour that marks an event, unless it is only a sound.
pub fn colour_of(event: Event) -> Option<Color32> {
    Some(match event {
        Event::Sound { .. } | Event::Music { .. } => return None,
        Event::HeroHit { .. } | Event::HeroDied => theme::RED,
        Event::SpriteHit { .. } | Event::SpriteDied { .. } => theme::GREEN,
        Event::Spawn { .. } | Event::SpellCast { .. } => theme::VIOLET,
        _ => theme::ACCENT,
    })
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
}

fn paint(painter: &egui::Painter, rect: Rect, scale: &Scale, player: &Player) {
    let (recording, history) = (player.recording(), player.run().history());
    let up_to = |frame| rect.with_max_x(scale.x_of(frame));
    painter.rect_filled(rect, 4, theme::WELL);
    painter.rect_filled(up_to(recording.frames()), 4, theme::RAISED);
    painter.rect_filled(up_to(player.frame()), 4, Color32::from_rgb(0x27, 0x3a, 0x52));

    let marks = Rangef::new(rect.top() + 4.0, rect.bottom() - 8.0);
    let strip = Rangef::new(rect.bottom() - 5.0, rect.bottom() - 2.0);

    for x in (scale.across.min as i32..=scale.across.max as i32).map(|x| x as f32) {
        let (first, next) = (scale.frame_at(x), scale.frame_at(x + 1.0));
        if recording.buttons(first) != Buttons::NONE {
            painter.vline(x, strip, Stroke::new(1.0, theme::FAINT));
        }
        let events = history.events_in(first + 1, next).iter().take(EVENTS_A_PIXEL);
        if let Some(colour) = events.filter_map(|logged| colour_of(logged.event)).next() {
            painter.vline(x, marks, Stroke::new(2.0, colour));
        }
        if !recording.edits_in(first, next).is_empty() {
            painter.circle_filled(pos2(x, strip.center() - 1.0), 3.0, theme::AMBER);
        }
    }
    if let Some(end) = history.end() {
        let beyond = rect.with_min_x(scale.x_of(end));
        painter.rect_filled(beyond, 0, theme::RED.gamma_multiply(0.15));
    }
    let x = scale.x_of(player.frame());
    painter.rect_filled(
        Rect::from_x_y_ranges(x - 1.5..=x + 1.5, rect.y_range()),
        1,
        Color32::WHITE,
    );
}

fn nearby(ui: &mut Ui, player: &Player, scale: &Scale, x: f32) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.label(format!("Go to frame {}", scale.frame_at(x).min(player.recording().frames())));
    let events = player.run().history().events_in(scale.frame_at(x - 3.0), scale.frame_at(x + 3.0));
    let marked = events.iter().filter_map(|logged| Some((logged, colour_of(logged.event)?)));
    for (logged, colour) in marked.take(6) {
        let text = describe_event(logged.event, player.view().session.game());
        ui.colored_label(colour, format!("{}: {text}", logged.frame));
    }
}
