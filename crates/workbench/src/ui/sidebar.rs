//! The hero's gear and the overlays, beside the picture.

use super::{Shared, theme};
use crate::model::Player;
use eframe::egui::{self, ComboBox, DragValue, Ui};
use faxsprite_engine::gear::{
    ARMOUR_NAMES, FULL_BAR, ITEM_NAMES, SHIELD_NAMES, SPELL_NAMES, WEAPON_NAMES,
};
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::*;
use faxsprite_play::{HeroSetup, HeroView, SPECIAL_ITEM_NAMES};

/// The longest that the game's item timers run, in its seconds.
const LONGEST_TIMER: u8 = 127;

/// Sets one thing about the hero.
type Setter = fn(&mut HeroSetup) -> &mut Option<u8>;

pub fn show(ui: &mut Ui, shared: &mut Shared) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let player = &mut shared.bench.player;
        let hero = HeroView::of(player.view().ram());
        ui.horizontal(|ui| {
            theme::caption(ui, "Hero");
            ui.small(format!("{} at {}, {}", hero.motion.name(), hero.x, hero.y));
        });
        egui::Grid::new("hero").num_columns(2).min_col_width(50.0).show(ui, |ui| gear(ui, player));
        egui::Grid::new("timers").num_columns(2).min_col_width(100.0).show(ui, |ui| {
            timer(ui, player, "Hour glass", HOUR_GLASS, "Freezes the small monsters.");
            timer(ui, player, "Ointment", OINTMENT, "Keeps monsters from hurting the hero.");
            ui.end_row();
            timer(ui, player, "Wing boots", WING_BOOTS, "Hold jump and up to fly.");
            timer(ui, player, "Glove", GLOVE, "Adds to the weapon's damage.");
            ui.end_row();
        });
        ui.separator();
        overlays(ui, shared);
    });
}

fn set(player: &mut Player, setter: Setter, value: u8) {
    let mut setup = HeroSetup::default();
    *setter(&mut setup) = Some(value);
    player.change(|ram| setup.apply(ram));
}

fn gear(ui: &mut Ui, player: &mut Player) {
    let numbered = |names: &[&'static str]| Vec::from_iter(names.iter().copied().zip(0..));
    let or_none = |names: Vec<_>| [vec![("none", NONE)], names].concat();
    bar(ui, player, "Health", HERO_HEALTH, theme::RED, |setup| &mut setup.health);
    bar(ui, player, "Magic", MAGIC_POINTS, theme::GREEN, |setup| &mut setup.magic);
    let choices: [(_, _, _, Setter); 5] = [
        ("Weapon", SELECTED_WEAPON, or_none(numbered(&WEAPON_NAMES)), |setup| &mut setup.weapon),
        ("Armour", ARMOUR, numbered(&ARMOUR_NAMES), |setup| &mut setup.armour),
        ("Shield", SHIELD, or_none(numbered(&SHIELD_NAMES)), |setup| &mut setup.shield),
        ("Spell", SELECTED_SPELL, or_none(numbered(&SPELL_NAMES)), |setup| &mut setup.spell),
        ("Item", SELECTED_ITEM, or_none(ITEM_NAMES.to_vec()), |setup| &mut setup.item),
    ];
    for (title, byte, names, setter) in choices {
        let value = player.view().ram()[byte];
        let name =
            names.iter().find(|&&(_, number)| number == value).map_or("other", |&(name, _)| name);
        choice(ui, title, name, |ui| {
            for (name, number) in names {
                if ui.selectable_label(number == value, name).clicked() {
                    set(player, setter, number);
                }
            }
        });
    }
    let carried = Vec::from_iter(HeroView::of(player.view().ram()).carries());
    let summary = match carried[..] {
        [] => "nothing".into(),
        [only] => only.into(),
        _ => format!("{} things", carried.len()),
    };
    choice(ui, "Carries", &summary, |ui| {
        for (bit, name) in SPECIAL_ITEM_NAMES.into_iter().enumerate() {
            if ui.checkbox(&mut carried.contains(&name), name).changed() {
                player.change(|ram| ram[SPECIAL_ITEMS] ^= 1 << bit);
            }
        }
    });
}

fn choice(ui: &mut Ui, title: &str, chosen: &str, list: impl FnOnce(&mut Ui)) {
    ui.label(title);
    let choices = ComboBox::from_id_salt(title).width(150.0).height(300.0).selected_text(chosen);
    choices.show_ui(ui, list).response.accessible_name(format!("Choose: {title}"));
    ui.end_row();
}

fn bar(
    ui: &mut Ui,
    player: &mut Player,
    title: &str,
    byte: Byte,
    colour: egui::Color32,
    setter: Setter,
) {
    ui.label(title);
    ui.horizontal(|ui| {
        let old = player.view().ram()[byte];
        let mut value = old;
        let (rect, response) =
            ui.allocate_exact_size([104.0, 10.0].into(), egui::Sense::CLICK | egui::Sense::DRAG);
        let full = 0.0..=f32::from(FULL_BAR);
        if let Some(pointer) = response.interact_pointer_pos() {
            value = egui::remap_clamp(pointer.x, rect.x_range(), full.clone()).round() as u8;
        }
        let end = egui::remap_clamp(f32::from(value), full, rect.x_range());
        ui.painter().rect_filled(rect, 3, theme::WELL);
        ui.painter().rect_filled(rect.with_max_x(end), 3, colour.gamma_multiply(0.85));
        let number = DragValue::new(&mut value).range(0..=FULL_BAR).clamp_existing_to_range(false);
        ui.add(number.update_while_editing(false)).accessible_name(format!("Set: {title}"));
        if value != old {
            set(player, setter, value);
        }
    });
    ui.end_row();
}

fn timer(ui: &mut Ui, player: &mut Player, title: &str, byte: Byte, hint: &str) {
    let mut on = player.view().ram()[byte] <= LONGEST_TIMER;
    let hint = format!("{hint} It runs out after about two minutes.");
    if ui.checkbox(&mut on, title).on_hover_text(hint).changed() {
        player.write(byte, if on { LONGEST_TIMER } else { NONE });
    }
}

fn overlays(ui: &mut Ui, shared: &mut Shared) {
    theme::caption(ui, "Overlays");
    let settings = &mut shared.settings;
    egui::Grid::new("overlays").num_columns(2).min_col_width(100.0).show(ui, |ui| {
        ui.checkbox(&mut settings.hitboxes, "Hitboxes");
        ui.checkbox(&mut settings.solids, "Solid blocks");
        ui.end_row();
        ui.checkbox(&mut settings.labels, "Labels");
        ui.checkbox(&mut settings.paths, "Path behind").on_hover_text("The last two seconds.");
        ui.end_row();
        ui.checkbox(&mut settings.ahead, "Path ahead").on_hover_text("The next three seconds.");
        let hint = "Dotted: the path ahead as it was before your last change to a script.";
        ui.checkbox(&mut settings.earlier, "Earlier path").on_hover_text(hint);
        ui.end_row();
    });
}
