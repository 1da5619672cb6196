//! Colours and sizes.

use eframe::egui::{self, Color32, FontId, Rect, Stroke, TextStyle, Theme, vec2};
use faxsprite_engine::Slot;
use faxsprite_picture::Colour;

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const WELL: Color32 = rgb(0x13151a);
pub const PANEL: Color32 = rgb(0x1b1d24);
pub const WINDOW: Color32 = rgb(0x21242d);
pub const RAISED: Color32 = rgb(0x2a2e39);
pub const LINE: Color32 = rgb(0x333846);
pub const TEXT: Color32 = rgb(0xd5d9e4);
pub const FAINT: Color32 = rgb(0x8a91a5);
pub const ACCENT: Color32 = rgb(0x6cb6ff);
pub const RED: Color32 = rgb(0xff7b72);
pub const AMBER: Color32 = rgb(0xf0c060);
pub const GREEN: Color32 = rgb(0x7ee0a0);
pub const VIOLET: Color32 = rgb(0xd2a8ff);
pub const ORANGE: Color32 = rgb(0xffa96b);

pub const CODE: FontId = FontId::monospace(12.5);
pub const SMALL_CODE: FontId = FontId::monospace(11.0);

pub fn install(context: &egui::Context) {
    context.set_theme(Theme::Dark);
    // A drag is no click, and takes the keys from the editor all the same.
    context.options_mut(|it| it.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
    context.style_mut_of(Theme::Dark, |style| {
        style.text_styles.extend([
            (TextStyle::Body, FontId::proportional(13.5)),
            (TextStyle::Button, FontId::proportional(13.5)),
            (TextStyle::Small, FontId::proportional(11.5)),
            (TextStyle::Heading, FontId::proportional(17.0)),
            (TextStyle::Monospace, CODE),
        ]);
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(7.0, 2.0);
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = WINDOW;
        visuals.window_stroke = Stroke::new(1.0, LINE);
        visuals.extreme_bg_color = WELL;
        visuals.faint_bg_color = rgb(0x20232b);
        visuals.weak_text_color = Some(FAINT);
        visuals.selection.bg_fill = rgb(0x2b4d74);
        visuals.selection.stroke = Stroke::new(1.0, rgb(0xe6f2ff));
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = LINE;
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.inactive.fg_stroke.color = TEXT;
        for (widget, fill) in [
            (&mut widgets.inactive, RAISED),
            (&mut widgets.hovered, rgb(0x394050)),
            (&mut widgets.active, rgb(0x465066)),
            (&mut widgets.open, rgb(0x394050)),
        ] {
            (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
            widget.corner_radius = 4.into();
        }
    });
}

/// The colour that a slot has in every overlay.
pub fn slot_colour(slot: Slot) -> Color32 {
    let [red, green, blue, _] = Colour::of_slot(slot).rgba();
    Color32::from_rgb(red, green, blue)
}

/// A slot's number on its colour.
pub fn slot_badge(painter: &egui::Painter, centre: egui::Pos2, slot: Slot, in_use: bool) {
    let (ground, ink) = if in_use { (slot_colour(slot), Color32::BLACK) } else { (RAISED, FAINT) };
    painter.rect_filled(Rect::from_center_size(centre, vec2(13.0, 13.0)), 3, ground);
    painter.text(centre, egui::Align2::CENTER_CENTER, slot, SMALL_CODE, ink);
}
