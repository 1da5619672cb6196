//! Fields for numbers. What is typed into one is either taken as it is, or refused aloud.

use super::messages::{Kind, Messages};
use eframe::egui::{Context, DragValue, Id, Slider, SliderClamping, Ui};
use faxsprite_play::parse_number;
use std::cell::Cell;
use std::ops::RangeInclusive;

const FOCUSED: &str = "the last number field";

/// Whether a number is being typed. It counts once its field has lost the keys.
pub fn has_keys(context: &Context) -> bool {
    let field = context.data(|data| data.get_temp::<Id>(Id::unique(FOCUSED)));
    field.is_some_and(|field| context.memory(|memory| memory.has_focus(field)))
}

/// Says whether the user has moved a slider.
pub fn slide(ui: &mut Ui, name: &str, slider: Slider<'_>) -> bool {
    let slider = slider.show_value(false).clamping(SliderClamping::Edits);
    let response = ui.add(slider).accessible_name(format!("{name}, slider"));
    super::touch::may_drag(ui, &response, true) && response.changed()
}

/// A slider with a field beside it. Gives the new value, if the user has set one.
pub fn byte(ui: &mut Ui, messages: &mut Messages, name: &str, most: u8, old: u8) -> Option<u8> {
    let mut new = old;
    let controls = ui.horizontal(|ui| {
        ui.spacing_mut().slider_width =
            (ui.clip_rect().right() - ui.cursor().left() - 70.0).clamp(78.0, 240.0);
        let slid = slide(ui, name, Slider::new(&mut new, 0..=most).trailing_fill(true));
        let typed = Number::new(name, 0..=most).show(ui, messages, old);
        typed.map(|it| it as u8).or(slid.then_some(new))
    });
    controls.inner.filter(|&new| new != old)
}

pub struct Number<'a> {
    /// For screen readers.
    pub name: &'a str,
    pub range: RangeInclusive<f64>,
    /// What values are rounded to. Below 1, fractions are allowed.
    pub step: f64,
    /// It is shown in hexadecimal, and plain digits are read so.
    pub is_hex: bool,
}

impl<'a> Number<'a> {
    pub fn new<N: Into<f64>>(name: &'a str, range: RangeInclusive<N>) -> Number<'a> {
        let (least, most) = range.into_inner();
        Number { name, range: least.into()..=most.into(), step: 1.0, is_hex: false }
    }

    /// Gives the new value, if the user has set one.
    pub fn show(self, ui: &mut Ui, messages: &mut Messages, old: impl Into<f64>) -> Option<f64> {
        let (old, mistake): (f64, _) = (old.into(), Cell::new(None));
        let mut value = old;
        let field = DragValue::new(&mut value)
            .range(self.range.clone())
            .clamp_existing_to_range(false)
            .update_while_editing(false)
            .speed(self.step.max(0.02) / 2.0)
            .custom_formatter(|value, _| self.written(value))
            .custom_parser(|typed| self.read(typed).map_err(|why| mistake.set(Some(why))).ok());
        let response = ui.add(field).accessible_name(self.name);
        let is_dragged = response.dragged() || response.drag_stopped();
        if is_dragged && !super::touch::may_drag(ui, &response, false) {
            value = old;
        }
        if response.has_focus() {
            ui.data_mut(|data| data.insert_temp(Id::unique(FOCUSED), response.id));
        }
        mistake.take().into_iter().for_each(|why| messages.add(why, Kind::Error));
        Some((value / self.step).round() * self.step)
            .filter(|&new| self.written(new) != self.written(old) && value != old)
            .inspect(|_| messages.withdraw(Kind::Error))
    }

    fn written(&self, value: f64) -> String {
        match self.is_hex {
            true => format!("${:02X}", value as u32),
            false => ((value * 1000.0).round() / 1000.0).to_string(),
        }
    }

    fn read(&self, typed: &str) -> Result<f64, String> {
        let typed = typed.trim();
        let as_hex = u32::from_str_radix(typed, 16).ok().filter(|_| self.is_hex);
        let number = as_hex.or(parse_number(typed)).map(f64::from).or(typed.parse().ok());
        let is_allowed = |number: &f64| {
            self.range.contains(number) && (self.step < 1.0 || number.fract() == 0.0)
        };
        number.filter(is_allowed).ok_or_else(|| {
            let [least, most] = [self.range.start(), self.range.end()].map(|&it| self.written(it));
            let whole = if self.step < 1.0 { "" } else { "whole " };
            format!("`{typed}` is no {whole}number from {least} to {most}, so nothing has changed.")
        })
    }
}
