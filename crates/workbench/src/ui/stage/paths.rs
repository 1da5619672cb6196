//! The paths that the sprites are about to take.

use super::pointer::body;
use crate::model::Run;
use crate::ui::{Shared, theme};
use eframe::egui::emath::TSTransform;
use eframe::egui::{Color32, Painter, Pos2, Shape, Stroke};
use faxsprite_engine::ram::layout::ID;
use faxsprite_engine::{Ram, Slot};
use faxsprite_play::ScreenId;

/// A longer move in one frame is a leap, such as around the screen's edge, and ends the path.
const LONGEST_STEP: f32 = 24.0;
/// The frames between two dots of the earlier path.
const DOT_FRAMES: usize = 3;

pub fn paint(painter: &Painter, projection: TSTransform, shared: &Shared) {
    let (player, settings) = (&shared.bench.player, &shared.settings);
    let now = player.view().session.ram();
    for slot in Slot::all() {
        let strength = match player.selected_slot() {
            Some(selected) if selected != slot => 0.3,
            _ => 0.9,
        };
        let shadow = Color32::BLACK.gamma_multiply(strength * 0.6);
        let on_screen = |points: Vec<Pos2>| points.into_iter().map(|point| projection * point);
        let ahead = path(player.run(), now, slot);
        let earlier = player.earlier().filter(|_| settings.earlier).map(|run| path(run, now, slot));
        if let Some(earlier) = earlier.filter(|earlier| *earlier != ahead) {
            for point in on_screen(earlier).step_by(DOT_FRAMES) {
                painter.circle(point, 1.6, Color32::WHITE.gamma_multiply(strength), (0.8, shadow));
            }
        }
        let mut points = Vec::from_iter(on_screen(ahead));
        points.dedup();
        if let [_, .., end] = points[..]
            && settings.ahead
        {
            let colour = theme::slot_colour(slot).gamma_multiply(strength);
            // Separate strokes, since the joints of a line that doubles back turn into spikes.
            for stroke in [Stroke::new(3.0, shadow), Stroke::new(1.5, colour)] {
                painter.extend(
                    points.windows(2).map(|pair| Shape::line_segment([pair[0], pair[1]], stroke)),
                );
            }
            painter.circle(end, 2.5, colour, (1.0, shadow));
        }
    }
}

/// Where the middle of the sprite that is in a slot `now` will be, for as long as it lasts.
fn path(run: &Run, now: &Ram, slot: Slot) -> Vec<Pos2> {
    let is_same =
        |ram: &&Ram| ScreenId::of(ram) == ScreenId::of(now) && ram[ID.of(slot)] == now[ID.of(slot)];
    let data = run.start.game().data();
    let mut points: Vec<Pos2> = Vec::new();
    for body in run.ahead.iter().take_while(is_same).map_while(|ram| body(data, ram, slot)) {
        if points.last().is_some_and(|last| last.distance(body.center()) > LONGEST_STEP) {
            break;
        }
        points.push(body.center());
    }
    points
}
