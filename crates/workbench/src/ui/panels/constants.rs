//! Sliders for the constants of the game's code. Each writes a `.tune` line.

use crate::model::Setting;
use crate::ui::fields::{self, Number};
use crate::ui::{Shared, widgets};
use eframe::egui::{RichText, Slider, Ui};
use faxsprite_engine::tuning::{Allowed, Owner, Tunable, Unit, Value};
use std::collections::HashMap;

/// A slider moves a fraction in steps of this, so that the script gets short numbers.
const SLIDER_STEP: f64 = 1.0 / 16.0;
/// A range that ends beyond this has its useful values near the start.
const LONG_RANGE: f64 = 100.0;

/// The allowed values by owner and name, cached for each build.
pub type Constants = widgets::Cached<u64, HashMap<(&'static str, &'static str), Allowed>>;

/// New lines go beside the script of `sprite`.
pub fn show(
    ui: &mut Ui,
    shared: &mut Shared,
    known: &mut Constants,
    owner: &Owner,
    sprite: Option<u8>,
) {
    let known = known.get(shared.bench.builds(), HashMap::new);
    ui.label(RichText::new(format!("{} (As the game has it.)", owner.doc)).small().weak());
    for tunable in owner.tunables {
        let tables = &shared.bench.game().data().tables;
        let allowed = known.entry((owner.name, tunable.name));
        let allowed = allowed.or_insert_with(|| tunable.allowed(tables));
        let Some(new) = row(ui, shared, tunable, allowed) else { continue };
        // The game counts in 256ths, which take up to eight decimals.
        let is_short = (new / SLIDER_STEP).fract() == 0.0;
        let written = if is_short { new.to_string() } else { format!("{}/256", new * 256.0) };
        let (subject, operands) = (owner.name.into(), vec![(tunable.name.into(), written)]);
        shared.write(|it| it.set(&Setting { directive: ".tune", subject, sprite, operands }));
    }
}

/// Gives the new value, if the user has set one.
fn row(ui: &mut Ui, shared: &mut Shared, tunable: &Tunable, allowed: &Allowed) -> Option<f64> {
    let value = tunable.read(&shared.bench.game().data().tables);
    if value == Value::TAKEN_OVER {
        ui.weak(format!("{}: a patch has taken it over", tunable.name));
        return None;
    }
    let (least, most, step) = match allowed {
        Allowed::Choices(choices) => (*choices.first()?, *choices.last()?, 1.0 / 256.0),
        &Allowed::Range { min, max, step } => (min, max, step),
    };
    let (old, unit) = match value {
        Value::Number(id) if tunable.unit() == Unit::Sprite => {
            (id, shared.bench.game().sprite_name(id as u8).into())
        }
        Value::Number(number) => (number, tunable.unit().words().into()),
        Value::Bytes(_) => (least, format!("now {value}")),
    };
    let title = ui.horizontal_wrapped(|ui| {
        ui.label(tunable.name);
        (!unit.is_empty()).then(|| ui.label(RichText::new(format!("({unit})")).small().weak()))
    });
    title.response.on_hover_text(format!("{} It takes {allowed}.", tunable.description()));
    let name = format!("{} {}", tunable.owner, tunable.name);
    let controls = ui.horizontal(|ui| {
        ui.spacing_mut().slider_width = (ui.available_width() - 80.0).min(240.0);
        let dragged = slide(ui, &name, allowed, old);
        let field = Number { step, ..Number::new(&name, least..=most) };
        field.show(ui, &mut shared.messages, old).or(dragged)
    });
    let wanted = controls.inner?;
    let Allowed::Choices(choices) = allowed else { return Some(wanted) };
    let nearest = choices[nearest(choices, wanted)];
    if nearest != wanted && !ui.input(|input| input.pointer.is_decidedly_dragging()) {
        let words = format!("The game's code cannot hold {wanted}. The nearest is {nearest}.");
        shared.messages.warn(words);
    }
    Some(nearest)
}

fn slide(ui: &mut Ui, name: &str, allowed: &Allowed, old: f64) -> Option<f64> {
    let mut add = |slider: Slider<'_>| fields::slide(ui, name, slider);
    match *allowed {
        Allowed::Choices(ref choices) => {
            let mut index = nearest(choices, old);
            add(Slider::new(&mut index, 0..=choices.len() - 1)).then(|| choices[index])
        }
        Allowed::Range { min, max, step } => {
            let (mut value, step) = (old, step.max(SLIDER_STEP));
            let slider = Slider::new(&mut value, min..=max).smallest_positive(step);
            let is_changed = add(slider.logarithmic(max > LONG_RANGE && min >= 0.0));
            is_changed.then(|| ((value / step).round() * step).clamp(min, max))
        }
    }
}

fn nearest(choices: &[f64], wanted: f64) -> usize {
    let off = |index: &usize| (choices[*index] - wanted).abs();
    (0..choices.len()).min_by(|one, other| off(one).total_cmp(&off(other))).unwrap_or(0)
}
