//! All that can be changed about the selected kind of sprite. Each control writes a line of script.

use super::constants::Constants;
use super::{Panel, SPRITE, scrolled};
use crate::model::Setting;
use crate::ui::fields::Number;
use crate::ui::{Shared, theme};
use eframe::egui::{self, RichText, Ui};
use faxsprite_engine::data::{Category, Loot, Resistance};
use faxsprite_engine::gear::SPELL_NAMES;
use faxsprite_engine::ram::layout::NONE;
use faxsprite_engine::tuning::{OWNERS, Owner};
use faxsprite_play::Game;

#[derive(Default)]
pub struct Sprite {
    /// The selected slot, and the kind that it held when it was selected. That one stays in view
    /// when a change has it killed sooner.
    kind: Option<(faxsprite_engine::Slot, u8)>,
    /// Those whose constants a kind's script uses, each with its other users.
    owners: Vec<(&'static Owner, String)>,
    /// The kind and the build that they are of.
    owners_of: Option<(u8, u64)>,
    /// Another that the user has asked for, such as a shot.
    other: Option<&'static Owner>,
    constants: Constants,
}

impl Panel for Sprite {
    fn title(&self) -> &'static str {
        SPRITE
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let player = &shared.bench.player;
        let selected = player.selected_sprite();
        let has_gone = |id| {
            id == NONE
                || matches!(
                    shared.bench.game().data().category(id),
                    Some(Category::Effect | Category::Reward)
                )
        };
        let stays =
            self.kind.zip(selected).is_some_and(|(old, (slot, id))| old.0 == slot && has_gone(id));
        if !stays && !player.is_stale() {
            self.kind = selected.filter(|&(_, id)| id != NONE);
        }
        let main = shared.bench.main_sprite().map(|sprite| sprite.id);
        let Some(id) = self.kind.map(|(_, id)| id).or(main) else {
            ui.weak("Click a sprite, or add one, to change its numbers.");
            return;
        };
        scrolled(ui, |ui| {
            heading(ui, shared, id);
            start(ui, shared);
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

fn heading(ui: &mut Ui, shared: &mut Shared, id: u8) {
    let game = shared.bench.game();
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(game.sprite_name(id)).strong());
        ui.weak(format!("{} {id}", game.data().category(id).map_or("unknown", Category::name)));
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
fn start(ui: &mut Ui, shared: &mut Shared) {
    if let Some(note) = shared.bench.saved_moment() {
        ui.colored_label(theme::AMBER, note);
        let hint =
            "Starts a new recording on this screen, with its sprites as the scripts have them.";
        if ui.button("Start afresh").on_hover_text(hint).clicked() {
            shared.pick_screen(shared.bench.player.view().session.screen());
        }
    }
    let slot = shared.bench.player.selected.or(shared.bench.main_sprite().map(|it| it.slot));
    let obstacle =
        slot.map_or(Some("Click a sprite first."), |it| shared.bench.placing_obstacle(it));
    let keeps = ui
        .add_enabled(obstacle.is_none(), egui::Button::new("Keep here in the script"))
        .on_hover_text("Writes a .place line, so that an exported ROM has it where it is now.")
        .on_disabled_hover_text(obstacle.unwrap_or_default());
    if let Some(slot) = slot.filter(|_| keeps.clicked()) {
        shared.place_in_script(slot);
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
    let mut is_changed = false;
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
                    (*value, is_changed) = (new as i16, true);
                }
            }
            ui.end_row();
        }
    });
    if is_changed {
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
        ui.add(egui::Slider::new(&mut dragged, 0..=u8::MAX).show_value(false))
            .accessible_name(format!("{name}, slider"));
        Number::new(name, 0..=u8::MAX).show(ui, &mut shared.messages, old)
    });
    Some(typed.inner.map_or(dragged, |it| it as u8)).filter(|&new| new != old)
}

fn write(shared: &mut Shared, directive: &'static str, id: u8, operands: Vec<(String, String)>) {
    let subject = shared.bench.script_name(id);
    let result = shared.bench.set(&Setting { directive, subject, sprite: Some(id), operands });
    let place = shared.check(result);
    shared.show_line(place);
}
