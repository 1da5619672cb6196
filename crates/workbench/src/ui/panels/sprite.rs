//! All that can be changed about the selected kind of sprite. Each control writes a line of script.

use super::animations::Animations;
use super::constants::Constants;
use super::{Panel, SPRITE, scrolled};
use crate::model::{Part, Setting};
use crate::ui::fields::{self, Number};
use crate::ui::{Shared, theme, touch};
use eframe::egui::{self, RichText, Ui};
use faxsprite_engine::data::{Category, Loot, Resistance};
use faxsprite_engine::gear::SPELL_NAMES;
use faxsprite_engine::tuning::{OWNERS, Owner};
use faxsprite_play::{Game, SpriteKey, script_name};

#[derive(Default)]
pub struct Sprite {
    /// The sprite that it shows while none is selected.
    main: Option<SpriteKey>,
    /// Those whose constants a kind's script uses, each with its other users.
    owners: Vec<(&'static Owner, String)>,
    /// The kind and the build that they are of.
    owners_of: Option<(u8, u64)>,
    /// Another that the user has asked for, such as a shot.
    other: Option<&'static Owner>,
    constants: Constants,
    animations: Animations,
}

impl Panel for Sprite {
    fn title(&self) -> &'static str {
        SPRITE
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) {
        // A control that is in use keeps its sprite, wherever the replay has got to.
        let is_in_use = fields::has_keys(ui) || ui.input(|input| input.pointer.any_down());
        if !is_in_use || self.main.is_none() {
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
        scrolled(ui, |ui| {
            heading(ui, shared, &key, id);
            start(ui, shared, &key);
            ui.collapsing("Animations", |ui| self.animations.show(ui, shared, id));
            if shared.bench.has_errors() {
                ui.colored_label(theme::AMBER, "These wait until the scripts have no errors.");
                ui.disable();
            }
            stats(ui, shared, id);
            self.own_constants(ui, shared, id);
            loot_and_resistances(ui, shared, id);
            hitbox(ui, shared, id);
            self.other_constants(ui, shared);
        });
        if shared.bench.builds() != builds && shared.bench.player.selected.is_none() {
            shared.bench.player.selected = Some(key);
        }
    }
}

impl Sprite {
    fn own_constants(&mut self, ui: &mut Ui, shared: &mut Shared, id: u8) {
        let (known, game) = (Some((id, shared.bench.builds())), shared.bench.game());
        if self.owners_of != known {
            (self.owners_of, self.owners) = (known, owners_with_sharers(game, id));
        }
        for (owner, sharers) in &self.owners {
            ui.separator();
            theme::caption(ui, &format!("Constants of {}", owner.name));
            if !sharers.is_empty() {
                ui.label(RichText::new(sharers).small().color(theme::AMBER));
            }
            self.constants.show(ui, shared, owner, Some(id));
        }
    }

    fn other_constants(&mut self, ui: &mut Ui, shared: &mut Shared) {
        ui.separator();
        theme::caption(ui, "Shots, drops and the rest");
        let chosen = self.other.map_or("choose", |owner| owner.name);
        let choices = egui::ComboBox::from_id_salt("other").width(180.0).selected_text(chosen);
        let choices = choices.show_ui(ui, |ui| {
            let mut owners = OWNERS.to_vec();
            owners.sort_by_key(|owner| owner.name);
            for owner in owners {
                if ui
                    .selectable_label(owner.name == chosen, owner.name)
                    .on_hover_text(owner.doc)
                    .clicked()
                {
                    self.other = Some(owner);
                }
            }
        });
        choices.response.accessible_name("Other constants");
        if let Some(owner) = self.other {
            ui.push_id("other", |ui| self.constants.show(ui, shared, owner, None));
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
            [one, other] => format!("These change {one} and {other} too."),
            [one, rest @ ..] => format!("These change {one} and {} other kinds too.", rest.len()),
        }
    };
    owners(id).into_iter().map(|owner| (owner, sharers(owner))).collect()
}

fn heading(ui: &mut Ui, shared: &mut Shared, key: &SpriteKey, id: u8) {
    let game = shared.bench.game();
    ui.horizontal(|ui| {
        ui.label(RichText::new(game.sprite_name(id)).strong());
        ui.weak(format!("{} {id}", game.data().category(id).map_or("unknown", Category::name)));
        if shared.bench.player.view().slot(key).is_none() {
            ui.colored_label(theme::AMBER, "gone").on_hover_text("It is not here in this frame.");
        }
    });
    if let Some(place) = shared.bench.entrypoint(id) {
        ui.horizontal_wrapped(|ui| {
            ui.label("Moves by");
            if ui.link(shared.bench.name_of(place)).clicked() {
                shared.go_to(place, None);
            }
        });
    }
}

/// Where the sprite starts. It is as high in every frame of a run, so that the rows below stay put.
fn start(ui: &mut Ui, shared: &mut Shared, key: &SpriteKey) {
    if let Some(note) = shared.bench.saved_moment() {
        ui.colored_label(theme::AMBER, note);
        let hint =
            "Starts a new recording on this screen, with its sprites as the scripts have them.";
        if ui.button("Start afresh").on_hover_text(hint).clicked() {
            shared.pick_screen(shared.bench.player.view().session.screen());
        }
    }
    super::script_buttons(ui, shared, key);
    // These would hide what the script says.
    for part in shared.bench.parts() {
        let recording = shared.bench.player.recording();
        if matches!(&part, Part::Edits(edits) if recording.edits[edits.start].shows_at() > 0) {
            break;
        }
        let listed = shared.bench.describe(&part);
        if listed.sprite.as_ref() == Some(key) {
            let words = format!("Only in the recording: {}", listed.words);
            ui.label(RichText::new(words).small().color(theme::AMBER));
        }
    }
}

fn stats(ui: &mut Ui, shared: &mut Shared, id: u8) {
    let Ok(stats) = shared.bench.game().data().stats(id) else { return };
    ui.separator();
    theme::caption(ui, "Stats");
    egui::Grid::new("stats").num_columns(2).min_col_width(76.0).show(ui, |ui| {
        let rows = [
            ("health", stats.health, "Its health when placed. It dies below 0."),
            ("damage", stats.damage, "What its touch takes from the hero, before armour."),
            ("experience", stats.experience, "What the hero gains by killing it."),
        ];
        for (name, old, hint) in rows {
            ui.label(name).on_hover_text(hint);
            if let Some(new) = slider(ui, shared, &format!("Its {name}"), old) {
                write(shared, ".stats", id, vec![(name.into(), new.to_string())]);
            }
            ui.end_row();
        }
    });
}

fn loot_and_resistances(ui: &mut Ui, shared: &mut Shared, id: u8) {
    ui.separator();
    theme::caption(ui, "Drop, and resistance to spells");
    egui::Grid::new("lists").num_columns(2).min_col_width(76.0).show(ui, |ui| {
        let tables = &shared.bench.game().data().tables;
        let words = |loot: Option<Loot>| loot.map_or("none".into(), |loot| loot.to_string());
        let mut drops = Vec::from_iter((0..=u8::MAX).filter_map(|entry| Loot::at(tables, entry)));
        drops.sort_by_key(|loot| (loot.entries().start, loot.worth()));
        drops.dedup();
        let drops = [None].into_iter().chain(drops.into_iter().map(Some)).map(words).collect();
        let mut lists =
            vec![("drop", words(Loot::of(tables, id)), drops, "What it leaves when it is killed.")];
        lists.extend(Resistance::SPELLS.map(|spell| {
            let (now, all) = (
                Resistance::of(tables, id, spell).name(),
                Resistance::ALL.map(|it| it.name().into()),
            );
            (
                SPELL_NAMES[usize::from(spell)],
                now.into(),
                all.into(),
                "Its resistance to this spell.",
            )
        }));
        for (name, old, choices, hint) in lists {
            ui.label(name).on_hover_text(hint);
            if let Some(new) = choose(ui, name, &old, choices) {
                write(shared, ".stats", id, vec![(name.into(), new)]);
            }
            ui.end_row();
        }
    });
}

fn choose(ui: &mut Ui, name: &str, old: &str, choices: Vec<String>) -> Option<String> {
    let list = egui::ComboBox::from_id_salt(name).width(124.0).selected_text(old);
    let list = list.show_ui(ui, |ui| {
        let clicked = choices.into_iter().filter(|it| ui.selectable_label(it == old, it).clicked());
        clicked.fold(None, |_, new| Some(new))
    });
    list.response.accessible_name(format!("Its {name}"));
    list.inner.flatten().filter(|new| new != old)
}

fn hitbox(ui: &mut Ui, shared: &mut Shared, id: u8) {
    let Ok(stats) = shared.bench.game().data().stats(id) else { return };
    ui.separator();
    theme::caption(ui, "Hitbox");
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
                if let Some(new) = Number::new(&format!("Its {name}"), range.clone()).show(
                    ui,
                    &mut shared.messages,
                    *value,
                ) {
                    (*value, changed) = (new as i16, Some(*name));
                }
            }
            ui.end_row();
        }
    });
    if let Some(changed) = changed {
        sides.sort_by_key(|&(name, ..)| name != changed);
        // What a `.hitbox` leaves out does not stay as it is.
        write(
            shared,
            ".hitbox",
            id,
            sides.map(|(name, value, _)| (name.into(), value.to_string())).into(),
        );
        shared.settings.hitboxes = true;
    }
}

fn slider(ui: &mut Ui, shared: &mut Shared, name: &str, old: u8) -> Option<u8> {
    let mut dragged = old;
    let typed = ui.horizontal(|ui| {
        ui.spacing_mut().slider_width = 78.0;
        let slider = ui.add(egui::Slider::new(&mut dragged, 0..=u8::MAX).show_value(false));
        if touch::swipes(ui, &slider.accessible_name(format!("{name}, slider"))) {
            dragged = old;
        }
        Number::new(name, 0..=u8::MAX).show(ui, &mut shared.messages, old)
    });
    Some(typed.inner.map_or(dragged, |it| it as u8)).filter(|&new| new != old)
}

fn write(shared: &mut Shared, directive: &'static str, id: u8, operands: Vec<(String, String)>) {
    let subject = script_name(shared.bench.game().data(), id);
    let result = shared.bench.set(&Setting { directive, subject, sprite: Some(id), operands });
    shared.show_written(result);
}
