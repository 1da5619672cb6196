//! A touch screen: a swipe scrolls whatever it starts on, and the hero has buttons.

use super::{Shared, theme, widgets};
use eframe::egui::{self, style::ScrollAnimation};
use eframe::egui::{
    Align2, Context, Event, FontId, Id, Pos2, Rect, Response, Sense, TouchId, TouchPhase, Ui, vec2,
};
use faxsprite_engine::Buttons;
use std::collections::BTreeMap;

pub const PAD_HEIGHT: f32 = 50.0;
/// How many points a finger moves before its direction counts. Past these, egui sees no click.
const SLOP: f32 = 6.0;

/// What the last press was. It lasts until the next, so that it also holds as the finger lifts.
#[derive(Clone, Copy, Default, PartialEq)]
enum Press {
    #[default]
    Mouse,
    /// A finger that has not moved away from there.
    Tap(Pos2),
    Sideways,
    Swipe,
}

fn press(context: &Context) -> Press {
    context.data(|data| data.get_temp(Id::unique("press"))).unwrap_or_default()
}

pub fn expect_finger(context: &Context) {
    context.data_mut(|data| data.insert_temp(Id::unique("press"), Press::Tap(Pos2::ZERO)));
}

/// Whether the last press was a finger's.
pub fn is_finger(context: &Context) -> bool {
    press(context) != Press::Mouse
}

/// Whether a drag may change a control's value. A finger has to go along a slider for that.
pub fn may_drag(ui: &Ui, response: &Response, is_slider: bool) -> bool {
    !swipes(ui, response) && (!is_finger(ui) || is_slider && press(ui) == Press::Sideways)
}

/// Scrolls if a swipe has begun on a control that takes drags. Says whether that control is to ignore
/// the finger, which it also does until it is known what the finger means.
pub fn swipes(ui: &Ui, response: &Response) -> bool {
    let press = press(ui);
    if press == Press::Swipe && response.dragged() {
        ui.scroll_with_delta_animation(vec2(0.0, response.drag_delta().y), ScrollAnimation::none());
    }
    press == Press::Swipe && (response.interact_pointer_pos().is_some() || response.drag_stopped())
        || matches!(press, Press::Tap(_)) && response.is_pointer_button_down_on()
}

/// Takes the tap that closes a menu, which would also work the control under it.
pub fn cover_all_but_menus(ui: &Ui) {
    if is_finger(ui) && egui::Popup::is_any_open(ui) {
        let cover = egui::Area::new(Id::unique("cover")).fixed_pos(Pos2::ZERO);
        cover.show(ui, |ui| ui.allocate_rect(ui.content_rect(), Sense::click_and_drag()));
    }
}

/// The hero's buttons. egui follows one finger, and he needs two.
#[derive(Default)]
pub struct Pad {
    /// As they were last shown.
    buttons: Vec<(Rect, Buttons)>,
    /// Those that came down on a button, and where they are now.
    fingers: BTreeMap<TouchId, Pos2>,
    held: Buttons,
}

impl Pad {
    /// Follows the fingers. Gives the buttons that are held, or were tapped since the last turn.
    pub fn held(&mut self, context: &Context) -> Buttons {
        let under = |at: Pos2| {
            self.buttons.iter().find(|(rect, _)| rect.contains(at)).map(|&(_, button)| button)
        };
        let (mut press, mut held) = (press(context), Buttons::NONE);
        context.input(|input| {
            let mut is_touched = input.any_touches();
            for event in &input.events {
                let &Event::Touch { id, phase, pos, .. } = event else { continue };
                is_touched = true;
                match (phase, under(pos)) {
                    (TouchPhase::Start, Some(button)) => {
                        self.fingers.insert(id, pos);
                        held |= button;
                    }
                    (TouchPhase::Move, _) => _ = self.fingers.entry(id).and_modify(|at| *at = pos),
                    _ => _ = self.fingers.remove(&id),
                }
            }
            // On a slow turn, a finger may have moved and lifted since the last one.
            let at = input.pointer.interact_pos().unwrap_or_default();
            press = match press {
                _ if input.pointer.any_pressed() && !is_touched => Press::Mouse,
                _ if input.pointer.any_pressed() => Press::Tap(at),
                Press::Tap(from) if is_touched && from.distance(at) > SLOP => {
                    let moved = (at - from).abs();
                    if moved.x > 2.0 * moved.y { Press::Sideways } else { Press::Swipe }
                }
                press => press,
            };
        });
        context.data_mut(|data| data.insert_temp(Id::unique("press"), press));
        self.held =
            self.fingers.values().filter_map(|&at| under(at)).fold(held, |all, it| all | it);
        self.held
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &Shared) {
        let mut buttons = vec![
            ("Left", "◀", Buttons::LEFT),
            ("Up", "▲", Buttons::UP),
            ("Down", "▼", Buttons::DOWN),
            ("Right", "▶", Buttons::RIGHT),
            ("Select", "Sel", Buttons::SELECT),
            ("Start", "Start", Buttons::START),
            ("Attack", "B", Buttons::B),
            ("Jump", "A", Buttons::A),
        ];
        if !shared.bench.player.is_on_console() {
            buttons.drain(4..6);
        }
        let room = ui.available_rect_before_wrap();
        // No button moves when Select and Start come.
        let width = (room.width() / 8.0).min(PAD_HEIGHT * 1.3);
        self.buttons.clear();
        for (index, &(name, label, button)) in buttons.iter().enumerate() {
            // The directions are under the left thumb, and the rest under the right.
            let left = match index {
                ..4 => room.left() + width * index as f32,
                _ => room.right() - width * (buttons.len() - index) as f32,
            };
            let rect = Rect::from_x_y_ranges(left..=left + width, room.y_range());
            let name = format!("Hero's button: {name}");
            widgets::named(ui.interact(rect, Id::unique(&name), Sense::DRAG), &name);
            let fill =
                if self.held.any(button) { ui.visuals().selection.bg_fill } else { theme::RAISED };
            ui.painter().rect_filled(rect.shrink(3.0), 8, fill);
            let font = FontId::monospace(if label.len() > 3 { 13.0 } else { 20.0 });
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, label, font, theme::TEXT);
            self.buttons.push((rect, button));
        }
    }
}
