//! The hero: what he starts each try with, and his state at this moment.

use super::constants::{self, Constants};
use crate::ui::{Shared, fields, theme, widgets};
use eframe::egui::{self, ComboBox, PopupCloseBehavior, Ui};
use faxsprite_engine::gear::{
    ARMOUR_NAMES, FULL_BAR, ITEM_NAMES, SHIELD_NAMES, SPECIAL_ITEM_NAMES, SPELL_NAMES, WEAPON_NAMES,
};
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::tuning::Owner;
use faxsprite_play::{HeroSetup, HeroView};

/// The longest that the game's item timers run, in its seconds.
const LONGEST_TIMER: u8 = 127;

/// Sets one thing about the hero.
type Setter = fn(&mut HeroSetup) -> &mut Option<u8>;

pub fn show(constants: &mut Constants, ui: &mut Ui, shared: &mut Shared) {
    match shared.bench.has_set_up() {
        true => set_up(ui, shared),
        false => _ = ui.weak("This run starts at power-on, so the game gives him his gear."),
    }
    ui.separator();
    match shared.bench.player.view().before_play() {
        Some(note) => _ = ui.weak(note),
        None => _ = ui.add_enabled_ui(!shared.bench.player.is_over(), |ui| present(ui, shared)),
    }
    ui.separator();
    ui.collapsing("How he walks, jumps and fights", |ui| {
        if shared.bench.has_errors() {
            ui.disable();
        }
        Owner::named("hero").inspect(|hero| constants::show(ui, shared, constants, hero, None));
    });
}

fn set_up(ui: &mut Ui, shared: &mut Shared) {
    widgets::caption(ui, "Starts every try with");
    egui::Grid::new("gear").num_columns(2).min_col_width(50.0).show(ui, |ui| gear(ui, shared));
    let mut doors = shared.bench.player.recording().start.doors;
    let hint = "Off, a door or passage is only an event, and he stays where he is.";
    if !shared.bench.player.is_on_console()
        && ui.checkbox(&mut doors, "Doors that lead on").on_hover_text(hint).changed()
    {
        shared.change(|bench| bench.set_doors(doors));
    }
    shared.bench.set_up_warnings().iter().for_each(|flaw| _ = ui.colored_label(theme::AMBER, flaw));
}

fn gear(ui: &mut Ui, shared: &mut Shared) {
    let numbered = |names: &[&'static str]| Vec::from_iter(names.iter().copied().zip(0..));
    let or_none = |names: Vec<_>| [vec![("none", NONE)], names].concat();
    let choices: [(_, _, _, Setter); 5] = [
        ("Weapon", SELECTED_WEAPON, or_none(numbered(&WEAPON_NAMES)), |setup| &mut setup.weapon),
        ("Armour", ARMOUR, numbered(&ARMOUR_NAMES), |setup| &mut setup.armour),
        ("Shield", SHIELD, or_none(numbered(&SHIELD_NAMES)), |setup| &mut setup.shield),
        ("Spell", SELECTED_SPELL, or_none(numbered(&SPELL_NAMES)), |setup| &mut setup.spell),
        ("Item", SELECTED_ITEM, or_none(ITEM_NAMES.to_vec()), |setup| &mut setup.item),
    ];
    let start = shared.bench.player.start().ram().clone();
    let mut set = |setter: Setter, value| {
        shared.change(|bench| bench.set_gear(|setup| *setter(setup) = Some(value)))
    };
    ui.spacing_mut().combo_width = 150.0;
    for (title, byte, names, setter) in choices {
        let old = names.iter().find(|it| it.1 == start[byte]).map_or("other", |it| it.0);
        ui.label(title);
        widgets::choose(ui, &format!("Choose: {title}"), old, names).map(|new| set(setter, new));
        ui.end_row();
    }
    let carried = Vec::from_iter(HeroView::of(&start).carries());
    let summary = match carried[..] {
        [] => "nothing".into(),
        [only] => only.into(),
        _ => format!("{} things", carried.len()),
    };
    ui.label("Carries");
    let list = ComboBox::from_id_salt("carries").height(300.0).selected_text(summary);
    let list = list.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
        for (bit, name) in SPECIAL_ITEM_NAMES.into_iter().enumerate() {
            if ui.checkbox(&mut carried.contains(&name), name).changed() {
                set(|setup| &mut setup.carries, start[SPECIAL_ITEMS] ^ 1 << bit);
            }
        }
    });
    list.response.accessible_name("Choose: Carries");
    ui.end_row();
}

fn present(ui: &mut Ui, shared: &mut Shared) {
    let hero = HeroView::of(shared.bench.player.view().ram());
    widgets::caption(ui, "From this frame on");
    ui.small(format!("He is {} at {}, {}.", hero.motion.name(), hero.x, hero.y));
    egui::Grid::new("bars").num_columns(2).min_col_width(50.0).show(ui, |ui| {
        bar(ui, shared, "Health", HERO_HEALTH, |setup| &mut setup.health);
        bar(ui, shared, "Magic", MAGIC_POINTS, |setup| &mut setup.magic);
    });
    egui::Grid::new("timers").num_columns(2).min_col_width(100.0).show(ui, |ui| {
        timer(ui, shared, "Hour glass", HOUR_GLASS, "Freezes the small monsters.");
        timer(ui, shared, "Ointment", OINTMENT, "Keeps monsters from hurting the hero.");
        ui.end_row();
        timer(ui, shared, "Wing boots", WING_BOOTS, "Hold jump and up to fly.");
        timer(ui, shared, "Glove", GLOVE, "Adds to the weapon's damage.");
        ui.end_row();
    });
}

fn bar(ui: &mut Ui, shared: &mut Shared, title: &str, byte: Byte, setter: Setter) {
    ui.label(title);
    let (name, old) = (format!("Set: {title}"), shared.bench.player.view().ram()[byte]);
    if let Some(value) = fields::byte(ui, &mut shared.messages, &name, FULL_BAR, old) {
        let mut setup = HeroSetup::default();
        *setter(&mut setup) = Some(value);
        let name = format!("changing the hero's {}", title.to_lowercase());
        shared.change(|bench| bench.change(&name, |ram| setup.apply(ram)));
    }
    ui.end_row();
}

fn timer(ui: &mut Ui, shared: &mut Shared, title: &str, byte: Byte, hint: &str) {
    let mut on = shared.bench.player.view().ram()[byte] <= LONGEST_TIMER;
    let hint = format!(
        "{hint} It runs out after about two minutes. Set at frame 0, it is part of every try."
    );
    if ui.checkbox(&mut on, title).on_hover_text(hint).changed() {
        shared.change(|bench| bench.write(byte, if on { LONGEST_TIMER } else { NONE }));
    }
}
