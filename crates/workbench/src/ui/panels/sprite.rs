//! All that can be changed about the selected kind of sprite. Each control writes a line of script.

use super::{animations, constants};
use crate::model::Setting;
use crate::ui::fields::{self, Number};
use crate::ui::{Shared, theme, widgets};
use eframe::egui::{self, RichText, Ui};
use faxsprite_engine::data::{Category, Loot, Resistance};
use faxsprite_engine::gear::SPELL_NAMES;
use faxsprite_engine::isa::{LAUNCH, Op};
use faxsprite_engine::tuning::{OWNERS, Owner};
use faxsprite_explore::count;
use faxsprite_play::{Arrival, Game, SpriteKey, script_name};

#[derive(Default)]
pub struct Sprite {
    /// The sprite that it shows while none is selected.
    main: Option<SpriteKey>,
    /// The owners of the constants that the kind's script uses, cached by kind and build.
    owners: widgets::Cached<(u8, u64), Vec<(&'static Owner, String)>>,
    /// A further owner that the user has picked, such as a shot.
    other: Option<&'static Owner>,
    constants: constants::Constants,
    sheets: animations::Sheets,
}

impl Sprite {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) {
        // A control that is in use keeps its sprite, wherever the replay has got to.
        let is_pressed = ui.input(|it| it.pointer.any_down() || it.pointer.any_released());
        if !is_pressed && !fields::has_keys(ui) || self.main.is_none() {
            self.main = shared.bench.main_sprite().map(|(key, _)| key);
        }
        let known =
            |key: &SpriteKey| Some((key.clone(), shared.bench.game().find_sprite(&key.name).ok()?));
        let Some((key, id)) = shared.bench.player.selected.iter().chain(&self.main).find_map(known)
        else {
            ui.weak("Click a sprite, or add one, to change its numbers.");
            return;
        };
        let builds = shared.bench.builds();
        heading(ui, shared, id);
        let has_launch = Op::in_game(&shared.bench.game().data().tables, LAUNCH).is_some();
        if has_launch && matches!(key.arrival, Arrival::Spawned { .. }) {
            let note = "A Shoot or Launch line with a speed, an aim or the like moves it in place of that script.";
            ui.colored_label(theme::AMBER, note);
        }
        start(ui, shared, &key);
        ui.collapsing("Animations", |ui| animations::show(ui, shared, &mut self.sheets, id));
        if shared.bench.has_errors() {
            ui.colored_label(theme::AMBER, "These wait until the scripts have no errors.");
            ui.disable();
        }
        stats(ui, shared, id);
        self.own_constants(ui, shared, id);
        loot_and_resistances(ui, shared, id);
        hitbox(ui, shared, id);
        self.other_constants(ui, shared);
        if shared.bench.builds() != builds && shared.bench.player.selected.is_none() {
            shared.bench.player.selected = Some(key);
        }
    }

    fn own_constants(&mut self, ui: &mut Ui, shared: &mut Shared, id: u8) {
        let find = || owners_with_sharers(shared.bench.game(), id);
        for (owner, sharers) in &*self.owners.get((id, shared.bench.builds()), find) {
            ui.separator();
            widgets::caption(ui, &format!("Constants of {}", owner.name));
            if !sharers.is_empty() {
                ui.label(RichText::new(sharers).small().color(theme::AMBER));
            }
            constants::show(ui, shared, &mut self.constants, owner, Some(id));
        }
    }

    fn other_constants(&mut self, ui: &mut Ui, shared: &mut Shared) {
        ui.separator();
        widgets::caption(ui, "Shots, drops and the rest");
        let chosen = self.other.map_or("choose", |owner| owner.name);
        let mut owners = Vec::from_iter(OWNERS.iter().map(|&owner| (owner.name, owner)));
        owners.sort_by_key(|&(name, _)| name);
        self.other = widgets::choose(ui, "Other constants", chosen, owners).or(self.other);
        if let Some(owner) = self.other {
            ui.push_id("other", |ui| constants::show(ui, shared, &mut self.constants, owner, None));
        }
    }
}

/// The owners of the constants that a kind's script uses, each with a word on who else uses them.
fn owners_with_sharers(game: &Game, id: u8) -> Vec<(&'static Owner, String)> {
    let owners = |id| faxsprite_script::owners_in_script(&game.data().tables, id);
    let others = game.data().tables.ids().filter(|&other| other != id);
    let others = Vec::from_iter(others.map(|other| (game.sprite_name(other), owners(other))));
    let sharers = |owner: &Owner| {
        let users = others.iter().filter(|(_, its)| its.iter().any(|it| it.name == owner.name));
        match &Vec::from_iter(users.map(|(name, _)| name))[..] {
            [] => String::new(),
            [one] => format!("These change {one} too."),
            [one, rest @ ..] => {
                format!("These change {one} and {} too.", count(rest.len(), "other kind"))
            }
        }
    };
    owners(id).into_iter().map(|owner| (owner, sharers(owner))).collect()
}

fn heading(ui: &mut Ui, shared: &mut Shared, id: u8) {
    let game = shared.bench.game();
    ui.horizontal(|ui| {
        ui.label(RichText::new(game.sprite_name(id)).strong());
        ui.weak(format!("{} {id}", game.data().category(id).map_or("unknown", Category::name)));
    });
    if let Some(place) = shared.bench.entrypoint(id) {
        ui.horizontal_wrapped(|ui| (ui.label("Its script"), shared.link(ui, place)));
    }
}

/// Where the sprite starts. Its height stays the same, so that the rows below stay put.
fn start(ui: &mut Ui, shared: &mut Shared, key: &SpriteKey) {
    if let Some(note) = shared.bench.saved_moment() {
        ui.colored_label(theme::AMBER, note);
        let hint = "Loads this screen in a new recording. The hero keeps only his gear.";
        if ui.button("Start afresh").on_hover_text(hint).clicked() {
            shared.pick_screen(shared.bench.player.view().session.screen());
        }
    }
    // The numbers are those of a kind. These are for one sprite, which the picture marks.
    let (player, chosen) = (&shared.bench.player, Some(key));
    let chosen = chosen.filter(|_| player.selected.as_ref() == chosen);
    let (words, colour) = match player.view().slot(key) {
        _ if chosen.is_none() => ("No sprite is selected".into(), theme::FAINT),
        Some(slot) => (format!("Slot {slot}: {key}"), theme::slot_colour(slot)),
        None => (format!("Not here: {key}"), theme::AMBER),
    };
    ui.add(egui::Label::new(widgets::note(words, colour)).truncate());
    super::script_buttons(ui, shared, chosen);
    let recording = shared.bench.player.recording();
    let is_changed = recording.start.removed.contains(key)
        || shared.bench.added(key).is_some()
        || recording.edits.iter().any(|edit| edit.change.key() == Some(key));
    let words = if is_changed { "It has rows in the Changes tab" } else { " " };
    ui.add(egui::Label::new(widgets::note(words, theme::AMBER)).truncate());
}

fn stats(ui: &mut Ui, shared: &mut Shared, id: u8) {
    let Ok(stats) = shared.bench.game().data().stats(id) else { return };
    ui.separator();
    widgets::caption(ui, "Stats of its kind, on every screen");
    egui::Grid::new("stats").num_columns(2).min_col_width(76.0).show(ui, |ui| {
        let rows = [
            ("health", stats.health, "Its health when placed. It dies below 0."),
            ("damage", stats.damage, "What its touch takes from the hero, before armour."),
            ("experience", stats.experience, "What the hero gains by killing it."),
        ];
        for (name, old, hint) in rows {
            ui.label(name).on_hover_text(hint);
            let field = format!("Its {name}");
            if let Some(new) = fields::byte(ui, &mut shared.messages, &field, u8::MAX, old) {
                write(shared, ".stats", id, vec![(name.into(), new.to_string())]);
            }
            ui.end_row();
        }
    });
}

fn loot_and_resistances(ui: &mut Ui, shared: &mut Shared, id: u8) {
    ui.separator();
    widgets::caption(ui, "Drop, and resistance to spells");
    egui::Grid::new("lists").num_columns(2).min_col_width(76.0).show(ui, |ui| {
        let tables = &shared.bench.game().data().tables;
        let words = |loot: Option<Loot>| loot.map_or("none".into(), |loot| loot.to_string());
        let mut drops = Vec::from_iter((0..=u8::MAX).filter_map(|entry| Loot::at(tables, entry)));
        drops.sort_by_key(|loot| (loot.entries().start, loot.worth()));
        drops.dedup();
        let drops =
            Vec::from_iter([None].into_iter().chain(drops.into_iter().map(Some)).map(words));
        let mut lists =
            vec![("drop", words(Loot::of(tables, id)), drops, "What it leaves when it is killed.")];
        let (is_one, mut replaced) = (Resistance::is_one_immunity(tables), Vec::new());
        let hint = match is_one {
            true => "In this seed a kind is immune to one spell at most.",
            false => "Its resistance to this spell.",
        };
        for spell in Resistance::spells(tables) {
            let (name, now) = (SPELL_NAMES[usize::from(spell)], Resistance::of(tables, id, spell));
            let all = Resistance::ALL.into_iter().filter(|&it| !is_one || it != Resistance::Half);
            lists.push((name, now.name().into(), all.map(|it| it.name().into()).collect(), hint));
            replaced.extend(
                (is_one && now == Resistance::Immune).then(|| (name.into(), "none".into())),
            );
        }
        for (name, old, choices, hint) in lists {
            ui.label(name).on_hover_text(hint);
            let choices = choices.into_iter().map(|it| (it.clone(), it)).collect();
            if let Some(new) = widgets::choose(ui, &format!("Its {name}"), &old, choices) {
                replaced.retain(|_| new == Resistance::Immune.name());
                write(shared, ".stats", id, [&[(name.into(), new)], &replaced[..]].concat());
            }
            ui.end_row();
        }
    });
}

fn hitbox(ui: &mut Ui, shared: &mut Shared, id: u8) {
    let Ok(stats) = shared.bench.game().data().stats(id) else { return };
    ui.separator();
    widgets::caption(ui, "Hitbox");
    let (body, offset) = (stats.body, |byte: u8| i16::from(byte as i8));
    let mut sides = [
        ("x", offset(body.x), -128..=127),
        ("y", offset(body.y), -128..=127),
        ("width", body.width.into(), 0..=255),
        ("height", body.height.into(), 0..=255),
        ("target_width", stats.target_width.into(), 0..=255),
        ("target_height", stats.target_height.into(), 0..=255),
    ];
    let mut changed = None;
    egui::Grid::new("hitbox").num_columns(3).show(ui, |ui| {
        let rows = [
            ("corner", "Of the box that hurts the hero, from the sprite's own corner."),
            ("hurts", "The width and height of that box."),
            ("is hit", "The width and height of the box that his weapon hits."),
        ];
        for ((title, hint), pair) in rows.into_iter().zip(sides.chunks_mut(2)) {
            ui.add_sized([76.0, 18.0], egui::Label::new(title)).on_hover_text(hint);
            for (name, value, range) in pair {
                let label = format!("Its {name}");
                let field = Number::new(&label, range.clone());
                if let Some(new) = field.show(ui, &mut shared.messages, *value) {
                    (*value, changed) = (new as i16, Some(*name));
                }
            }
            ui.end_row();
        }
    });
    if let Some(changed) = changed {
        sides.sort_by_key(|&(name, ..)| name != changed);
        // What a `.hitbox` leaves out does not stay as it is.
        let operands = sides.map(|(name, value, _)| (name.into(), value.to_string()));
        write(shared, ".hitbox", id, operands.into());
        shared.settings.hitboxes = true;
    }
}

fn write(shared: &mut Shared, directive: &'static str, id: u8, operands: Vec<(String, String)>) {
    let subject = script_name(shared.bench.game().data(), id);
    shared.write(|bench| bench.set(&Setting { directive, subject, sprite: Some(id), operands }));
}
