//! The picture of the game, and what the mouse does on it.

mod paths;
mod pointer;

use super::keys::Owner;
use super::{Shared, theme, widgets};
use crate::model::{Player, picture};
use eframe::egui::emath::{GuiRounding, TSTransform};
use eframe::egui::{self, Color32, Rect, Sense, TextureHandle, Ui, pos2, vec2};
use faxsprite_engine::Ram;
use faxsprite_picture::{
    HEIGHT, Image, MAX_SCALE, Options, Overlays, PathOverlay, Paths, STATUS_HEIGHT, WIDTH,
};

/// All of the console's picture but the status bar.
pub const FIELD: egui::Vec2 = vec2(WIDTH as f32, (HEIGHT - STATUS_HEIGHT) as f32);

#[derive(Default)]
pub struct Stage {
    /// By the view's revision, and the overlays, paths and scale.
    texture: widgets::Cached<(u64, Overlays, bool, u8), TextureHandle>,
    painter: picture::Painter,
    pub pointer: pointer::Pointer,
}

impl Stage {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let (room, density) = (ui.available_rect_before_wrap(), ui.pixels_per_point());
        let shown = shown_size(&shared.bench.player);
        let zoom = zoom_within(room.size(), shown, density);
        let scale = ((zoom * density).round() as u8).max(1);
        let corner = (room.center() - shown * zoom / 2.0).round_to_pixels(density);
        let rect = Rect::from_min_size(corner, shown * zoom);
        let projection = TSTransform::new(corner.to_vec2() + (shown - FIELD) * zoom, zoom);
        let response =
            widgets::named(ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG), "Picture");

        let texture = self.texture(ui, shared, scale);
        let field = Rect::from_min_max(pos2(0.0, 1.0 - shown.y / HEIGHT as f32), pos2(1.0, 1.0));
        let painter = ui.painter_at(rect);
        let is_old = shared.bench.player.progress().is_some();
        let tint = if is_old { Color32::GRAY.gamma_multiply(0.6) } else { Color32::WHITE };
        painter.image(texture, rect, field, tint);
        if !is_old {
            paths::paint(&painter, projection, shared);
        }
        if !is_old && shared.bench.player.view().session.shows_play() || self.pointer.is_pressed() {
            self.pointer.handle(&response, projection, shared);
        }
        let has_keys = shared.owner == Owner::Hero;
        let rim = if has_keys { theme::ACCENT } else { theme::LINE };
        ui.painter().rect_stroke(rect, 0, (1.0, rim), egui::StrokeKind::Outside);
    }

    fn texture(&mut self, ui: &Ui, shared: &Shared, scale: u8) -> egui::TextureId {
        let (player, overlays, paths) =
            (&shared.bench.player, shared.settings.overlays(), shared.settings.paths);
        // Only overlays gain from more pixels. Their number has to divide the scale, to stay crisp.
        let detail = (1..=MAX_SCALE / 2)
            .rfind(|&detail| scale.is_multiple_of(detail))
            .filter(|&detail| detail > 1);
        let detail = match overlays != Overlays::NONE || paths {
            true => detail.unwrap_or(scale.min(MAX_SCALE)),
            false => 1,
        };
        let draw = || {
            let trail = paths.then(|| trail(player));
            let paths = trail.as_ref().map_or(PathOverlay::None, PathOverlay::One);
            let options = Options { scale: detail, overlays, paths, ..Options::default() };
            let image = colour_image(&self.painter.draw_view(player, &options));
            ui.load_texture("picture", image, egui::TextureOptions::NEAREST)
        };
        self.texture.get((player.view().revision, overlays, paths, detail), draw).id()
    }
}

/// The pixels that are shown. Only the console has a status bar, and a title screen behind it.
pub fn shown_size(player: &Player) -> egui::Vec2 {
    if player.is_on_console() { vec2(WIDTH as f32, HEIGHT as f32) } else { FIELD }
}

/// The points to a pixel of a picture that fills this room. Whole device pixels to each of the
/// console's are crisper, and worth a little of the room.
pub fn zoom_within(room: egui::Vec2, shown: egui::Vec2, density: f32) -> f32 {
    let fit = (room * density / shown).min_elem().max(0.25);
    (if fit.floor() / fit > 0.85 { fit.floor() } else { fit }) / density
}

fn trail(player: &Player) -> Paths {
    let (mut paths, view) = (Paths::new(), player.view());
    let record = |ram: &Ram| paths.record(view.session.game().data(), ram);
    player.run().trail.iter().chain([view.ram()]).for_each(record);
    paths
}

pub fn colour_image(image: &Image) -> egui::ColorImage {
    egui::ColorImage::from_rgba_premultiplied([image.width(), image.height()], &image.rgba())
}
