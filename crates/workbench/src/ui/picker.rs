//! Choosing a screen, a sprite or a line, by typing some of its name.

use super::dialogs::Dialog;
use super::stage::colour_image;
use super::{Shared, theme, touch, widgets};
use crate::model::Place;
use eframe::egui::{self, Key, Rect, RichText, Sense, TextureHandle, Ui, Vec2, vec2};
use faxsprite_engine::GameData;
use faxsprite_engine::data::{Animation, Category};
use faxsprite_picture::{screen_thumbnail, sprite_thumbnail};
use faxsprite_play::{Game, ScreenId};
use std::collections::HashMap;

/// The height of a card's title, and of its detail.
const LINE: f32 = 16.0;
const GAP: f32 = 6.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Choice {
    Screen(ScreenId),
    /// With where it is to go, if the user has said.
    Sprite(u8, Option<(u8, u8)>),
    Line(Place),
    Frame(u32),
}

pub struct Card {
    pub choice: Choice,
    pub title: String,
    pub detail: String,
}

#[derive(Default)]
pub struct Picker {
    hint: &'static str,
    /// A card's size. A card that is too low for a picture is drawn as a row.
    size: Vec2,
    search: String,
    /// The most rows so far. The dialog keeps that height, so that searching does not move it.
    rows: usize,
    /// The card that Enter picks.
    marked: usize,
    thumbnails: HashMap<Choice, Option<TextureHandle>>,
}

pub fn screens() -> Dialog {
    let (mut picker, mut shown) =
        (Picker::new("Area, number, sprite, or boss", vec2(140.0, 148.0)), None);
    let contents = move |ui: &mut Ui, shared: &mut Shared| {
        let areas = &shared.bench.game().data().areas;
        ui.horizontal_wrapped(|ui| {
            let names = (0..).zip(areas).map(|(number, area)| (Some(number), &*area.name));
            for (area, name) in [(None, "all")].into_iter().chain(names).filter(|_| areas.len() > 1)
            {
                ui.selectable_value(&mut shown, area, name);
            }
        });
        picker.show(ui, shared, |shared, search| screen_cards(shared.bench.game(), shown, search))
    };
    Dialog::new("Pick a screen", 1180.0, Box::new(contents))
}

pub fn sprites(at: Option<(u8, u8)>) -> Dialog {
    let mut picker = Picker::new("Name, kind or number", vec2(116.0, 108.0));
    let cards = move |it: &Shared, search: &str| sprite_cards(it.bench.game().data(), at, search);
    Dialog::new("Add a sprite", 1110.0, Box::new(move |ui, shared| picker.show(ui, shared, cards)))
}

impl Picker {
    pub fn new(hint: &'static str, size: Vec2) -> Picker {
        Picker { hint, size, ..Picker::default() }
    }

    /// Shows the cards that `find` has for the search, and acts on the one that is picked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        find: impl Fn(&Shared, &str) -> Vec<Card>,
    ) -> anyhow::Result<()> {
        let columns = ((ui.available_width() / (self.size.x + GAP)) as usize).max(1);
        let size = vec2(ui.available_width() / columns as f32 - GAP, self.size.y);
        let pressed = |key| ui.input_mut(|it| it.count_and_consume_key(Default::default(), key));
        let keys = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown, Key::Enter];
        let [left, right, up, down, enter] = keys.map(pressed);
        let field = egui::TextEdit::singleline(&mut self.search).hint_text(self.hint);
        let field = ui.add(field.desired_width(320.0)).accessible_name("Search");
        // On a phone, the keyboard would cover the cards.
        if !touch::is_finger(ui) {
            field.request_focus();
        }
        let cards = find(shared, self.search.trim().to_lowercase().as_str());
        let moved = (self.marked + right + down * columns).saturating_sub(left + up * columns);
        let marked = if field.changed() { 0 } else { moved.min(cards.len().saturating_sub(1)) };
        let mut chosen = cards.get(marked).filter(|_| enter > 0).map(|card| card.choice);
        if cards.is_empty() {
            ui.weak("Nothing matches.");
        }
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        self.rows = self.rows.max(cards.len().div_ceil(columns));
        let room = (ui.content_rect().height() - 220.0).clamp(size.y, 800.0);
        let height = room.min(self.rows as f32 * (size.y + GAP));
        let mut area = widgets::up_to(height).auto_shrink(false);
        if std::mem::replace(&mut self.marked, marked) != marked || field.changed() {
            let middle = ((marked / columns) as f32 + 0.5) * (size.y + GAP);
            area = area.vertical_scroll_offset((middle - height / 2.0).max(0.0));
        }
        let data = shared.bench.game().data();
        area.show_rows(ui, size.y, cards.len().div_ceil(columns), |ui, rows| {
            for row in rows {
                ui.horizontal(|ui| {
                    for (at, card) in cards.iter().enumerate().skip(row * columns).take(columns) {
                        if self.card(ui, data, card, size, at == marked && field.has_focus()) {
                            chosen = Some(card.choice);
                        }
                    }
                });
            }
        });
        match chosen {
            None => return Ok(()),
            Some(Choice::Screen(screen)) => shared.pick_screen(screen),
            Some(Choice::Line(place)) => shared.go_to(place, None),
            Some(Choice::Frame(frame)) => shared.bench.player.pause_at(frame),
            Some(Choice::Sprite(id, at)) => {
                shared.bench.add_sprite(id, at)?;
                shared.offer_script_of(Some(id));
            }
        }
        ui.close();
        Ok(())
    }

    fn card(
        &mut self,
        ui: &mut Ui,
        data: &GameData,
        card: &Card,
        size: Vec2,
        marked: bool,
    ) -> bool {
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        let fill = if response.hovered() { ui.visuals().selection.bg_fill } else { theme::RAISED };
        let rim = if marked { theme::ACCENT } else { fill };
        ui.painter().rect(rect, 5, fill, (2.0, rim), egui::StrokeKind::Inside);
        let inner = rect.shrink2(vec2(6.0, 3.0));
        let (frame, caption) = inner.split_top_bottom_at_y(inner.bottom() - 2.0 * LINE);
        let (title, detail) = match frame.is_positive() {
            true => caption.split_top_bottom_at_fraction(0.5),
            false => inner.split_left_right_at_fraction(0.6),
        };
        widgets::label_in(ui, title, RichText::new(&card.title));
        widgets::label_in(ui, detail, RichText::new(&card.detail).small().weak());
        let load = || thumbnail(ui, data, card.choice);
        if let Some(texture) = self.thumbnails.entry(card.choice).or_insert_with(load) {
            let fit = (frame.size() / texture.resolution_vec2()).min_elem();
            let zoom = if fit >= 1.0 { fit.floor().min(2.0) } else { fit };
            let place = Rect::from_center_size(frame.center(), texture.resolution_vec2() * zoom);
            egui::Image::new(&*texture).paint_at(ui, place);
        }
        let response = widgets::named(response, &format!("Pick {}", card.title));
        response.on_hover_text(&card.detail).clicked()
    }
}

impl Card {
    /// Whether it has every word of a search, or `more` has. A number counts only whole.
    fn matches(&self, search: &str, more: &str) -> bool {
        let text = format!("{} {} {more}", self.title, self.detail).to_lowercase();
        search.split_whitespace().all(|word| {
            let is_it = |whole: &str| whole == word || whole.ends_with(&format!(":{word}"));
            let is_number = word.starts_with(|first: char| first.is_ascii_digit());
            if is_number { text.split([' ', ',']).any(is_it) } else { text.contains(word) }
        })
    }
}

fn screen_cards(game: &Game, area: Option<u8>, search: &str) -> Vec<Card> {
    let card = |screen: ScreenId| {
        let ids = game.data().screen_at(screen).ok()?.placements.iter().map(|placed| placed.id);
        let mut names = Vec::from_iter(ids.clone().map(|id| game.sprite_name(id)));
        names.sort_unstable();
        names.dedup();
        let detail = if names.is_empty() { "no sprites".into() } else { names.join(", ") };
        let kinds = ids.filter_map(|id| Some(game.data().category(id)?.name()));
        let card = Card { choice: Choice::Screen(screen), title: game.screen_name(screen), detail };
        let named =
            format!("{}:{}", game.data().areas[usize::from(screen.area)].name, screen.number);
        card.matches(search, &Vec::from_iter(kinds.chain([&*named])).join(" ")).then_some(card)
    };
    game.screens().filter(|it| area.is_none_or(|area| area == it.area)).filter_map(card).collect()
}

fn sprite_cards(data: &GameData, at: Option<(u8, u8)>, search: &str) -> Vec<Card> {
    let named = (0..=u8::MAX).zip(&data.sprite_names).filter(|(_, name)| !name.is_empty());
    let mut named = Vec::from_iter(named);
    // Monsters first and bosses next: they are what people come for.
    named.sort_by_key(|&(id, _)| match (data.animations.get(usize::from(id)), data.category(id)) {
        (Some(None | Some(Animation::Invisible)), _) => 3,
        (_, Some(Category::Monster)) => 0,
        (_, Some(Category::Boss)) => 1,
        _ => 2,
    });
    let card = |(id, name): (u8, &String)| {
        let kind = data.category(id).map_or("unknown", Category::name);
        let detail = format!("{kind} {id} (${id:02X})");
        Card { choice: Choice::Sprite(id, at), title: name.clone(), detail }
    };
    named.into_iter().map(card).filter(|card| card.matches(search, "")).collect()
}

fn thumbnail(ui: &Ui, data: &GameData, choice: Choice) -> Option<TextureHandle> {
    let image = match choice {
        Choice::Screen(screen) => screen_thumbnail(data, screen.area, screen.number)?,
        Choice::Sprite(id, _) => sprite_thumbnail(data, id)?,
        Choice::Line(_) | Choice::Frame(_) => return None,
    };
    let mut options = egui::TextureOptions::LINEAR;
    options.magnification = egui::TextureFilter::Nearest;
    Some(ui.load_texture("thumbnail", colour_image(&image), options))
}
