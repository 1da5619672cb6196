//! Choosing a screen or a sprite by name and picture.

use super::stage::colour_image;
use super::{Shared, theme};
use eframe::egui::{
    self, Align2, Color32, FontId, Key, Modifiers, Rect, Sense, TextureHandle, TextureOptions, Ui,
    Vec2, pos2, vec2,
};
use faxsprite_engine::GameData;
use faxsprite_engine::data::{Animation, Category};
use faxsprite_picture::{Image, screen_thumbnail, sprite_thumbnail};
use faxsprite_play::{Game, ScreenId};
use std::collections::HashMap;

const SCREEN_CARD: Vec2 = vec2(140.0, 148.0);
const SPRITE_CARD: Vec2 = vec2(116.0, 108.0);
/// The room under a card's picture for its two lines of text.
const CAPTION: f32 = 34.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Choice {
    Screen(ScreenId),
    Sprite(u8),
}

enum Purpose {
    /// Shows one area, or all.
    Screen(Option<u8>),
    /// Where the sprite is to go, if the user has said.
    Sprite(Option<(u8, u8)>),
}

pub struct Picker {
    purpose: Purpose,
    search: String,
    rows: usize,
    /// The card that Enter picks.
    marked: usize,
    thumbnails: HashMap<Choice, Option<TextureHandle>>,
}

struct Card {
    choice: Choice,
    title: String,
    detail: String,
    /// More words that find it.
    kinds: String,
}

impl Picker {
    pub fn screens() -> Picker {
        Picker::new(Purpose::Screen(None))
    }

    pub fn sprites(at: Option<(u8, u8)>) -> Picker {
        Picker::new(Purpose::Sprite(at))
    }

    fn new(purpose: Purpose) -> Picker {
        Picker { purpose, search: String::new(), rows: 1, marked: 0, thumbnails: HashMap::new() }
    }

    /// Says whether it stays open.
    pub fn show(&mut self, context: &egui::Context, shared: &mut Shared) -> bool {
        let game = shared.bench.player.view().session.game().clone();
        let modal = theme::modal("picker").show(context, |ui| self.contents(ui, &game));
        match (modal.inner, &self.purpose) {
            (Some(Choice::Screen(screen)), _) => shared.pick_screen(screen),
            (Some(Choice::Sprite(id)), &Purpose::Sprite(at)) => shared.add_sprite(id, at),
            _ => return !modal.should_close(),
        }
        false
    }

    fn contents(&mut self, ui: &mut Ui, game: &Game) -> Option<Choice> {
        let data = game.data();
        let (title, hint, size) = match self.purpose {
            Purpose::Screen(_) => ("Pick a screen", "Area, number, sprite, or boss", SCREEN_CARD),
            Purpose::Sprite(_) => ("Add a sprite", "Name, kind or number", SPRITE_CARD),
        };
        let room = (ui.content_rect().size() - vec2(50.0, 220.0)).clamp(size, vec2(1180.0, 800.0));
        let columns = (room.x / (size.x + 6.0)).max(1.0) as usize;
        ui.set_width(columns as f32 * (size.x + 6.0) + 6.0);
        let row = columns as isize;
        let arrows = [
            (Key::ArrowLeft, -1),
            (Key::ArrowRight, 1),
            (Key::ArrowUp, -row),
            (Key::ArrowDown, row),
        ];
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let moved: isize = arrows.map(|(key, by)| pressed(key) as isize * by).iter().sum();
        let searched = self.search.clone();
        ui.horizontal(|ui| {
            ui.heading(title);
            let width = (ui.available_width() - 70.0).min(280.0);
            let search =
                egui::TextEdit::singleline(&mut self.search).hint_text(hint).desired_width(width);
            let search = ui.add(search).accessible_name("Search");
            // On a phone, the keyboard would cover the cards.
            if !super::touch::is_finger(ui) {
                search.request_focus();
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if ui.button("Close").clicked() {
                    ui.close();
                }
            });
        });
        if let Purpose::Screen(shown) = &mut self.purpose
            && data.areas.len() > 1
        {
            ui.horizontal_wrapped(|ui| {
                ui.selectable_value(shown, None, "all");
                (0..).zip(&data.areas).for_each(|(number, area)| {
                    _ = ui.selectable_value(shown, Some(number), &area.name)
                });
            });
        }
        ui.separator();

        let cards = self.cards(game);
        let entered = ui.input(|input| input.key_pressed(egui::Key::Enter));
        let marked =
            if searched == self.search { self.marked.saturating_add_signed(moved) } else { 0 };
        let marked = marked.min(cards.len().saturating_sub(1));
        let has_moved = std::mem::replace(&mut self.marked, marked) != marked;
        let mut chosen = cards.get(marked).filter(|_| entered).map(|card| card.choice);
        if cards.is_empty() {
            ui.weak("Nothing matches.");
        }
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        // The height is that of the longest list so far, so that searching does not move the field.
        self.rows = self.rows.max(cards.len().div_ceil(columns));
        let height = room.y.min(self.rows as f32 * (size.y + 6.0));
        let mut area = egui::ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(height)
            .min_scrolled_height(height);
        if has_moved {
            let middle = ((marked / columns) as f32 + 0.5) * (size.y + 6.0);
            area = area.vertical_scroll_offset((middle - height / 2.0).max(0.0));
        }
        area.show_rows(ui, size.y, cards.len().div_ceil(columns), |ui, rows| {
            for row in cards.chunks(columns).take(rows.end).skip(rows.start) {
                ui.horizontal(|ui| {
                    for card in row {
                        if self.card(ui, data, card, size, cards[marked].choice == card.choice) {
                            chosen = Some(card.choice);
                        }
                    }
                });
            }
        });
        chosen
    }

    /// Those that match every word of the search.
    fn cards(&self, game: &Game) -> Vec<Card> {
        let mut cards = match self.purpose {
            Purpose::Screen(area) => screen_cards(game, area),
            Purpose::Sprite(_) => sprite_cards(game.data()),
        };
        let search = self.search.to_lowercase();
        cards.retain(|card| {
            let text = format!("{} {} {}", card.title, card.detail, card.kinds).to_lowercase();
            let matches = |word: &str| match word.starts_with(|first: char| first.is_ascii_digit())
            {
                true => text
                    .split([' ', ','])
                    .any(|whole| whole == word || whole.ends_with(&format!(":{word}"))),
                false => text.contains(word),
            };
            search.split_whitespace().all(matches)
        });
        cards
    }

    fn card(
        &mut self,
        ui: &mut Ui,
        data: &GameData,
        card: &Card,
        size: Vec2,
        is_marked: bool,
    ) -> bool {
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        let painter = ui.painter_at(rect);
        let fill = if response.hovered() { ui.visuals().selection.bg_fill } else { theme::RAISED };
        let rim = if is_marked { theme::ACCENT } else { fill };
        painter.rect(rect, 5, fill, (2.0, rim), egui::StrokeKind::Inside);
        let frame = rect.with_max_y(rect.bottom() - CAPTION).shrink(5.0);
        let texture =
            self.thumbnails.entry(card.choice).or_insert_with(|| thumbnail(ui, data, card.choice));
        if let Some(texture) = texture {
            let fit = (frame.size() / texture.resolution_vec2()).min_elem();
            let zoom = if fit >= 1.0 { fit.floor().min(2.0) } else { fit };
            let place = Rect::from_center_size(frame.center(), texture.resolution_vec2() * zoom);
            painter.image(
                texture.id(),
                place,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
        for (text, up, height, colour) in
            [(&card.title, 27.0, 13.0, theme::TEXT), (&card.detail, 11.0, 11.0, theme::FAINT)]
        {
            let mut job = egui::text::LayoutJob::simple_singleline(
                text.clone(),
                FontId::proportional(height),
                colour,
            );
            job.wrap = egui::text::TextWrapping::truncate_at_width(size.x - 10.0);
            let galley = painter.layout_job(job);
            let place = Align2::CENTER_CENTER
                .anchor_size(rect.center_bottom() - vec2(0.0, up), galley.size());
            painter.galley(place.min, galley, colour);
        }
        theme::named(response, &format!("Pick {}", card.title))
            .on_hover_text(&card.detail)
            .clicked()
    }
}

fn screen_cards(game: &Game, only: Option<u8>) -> Vec<Card> {
    let data = game.data();
    let areas = (0..=u8::MAX)
        .zip(&data.areas)
        .filter(|&(number, _)| only.is_none_or(|only| only == number));
    let cards = areas.flat_map(|(area_number, area)| {
        (0..=u8::MAX).zip(&area.screens).map(move |(number, screen)| {
            let names = screen
                .placements
                .iter()
                .filter_map(|placed| data.sprite_names.get(usize::from(placed.id)));
            let mut names = Vec::from_iter(names.map(String::as_str));
            names.sort_unstable();
            names.dedup();
            let id = ScreenId { area: area_number, number };
            let detail = if names.is_empty() { "no sprites".into() } else { names.join(", ") };
            let kinds = screen.placements.iter().filter_map(|placed| data.category(placed.id));
            let kinds = Vec::from_iter(kinds.map(Category::name)).join(" ");
            Card { choice: Choice::Screen(id), title: game.screen_name(id), detail, kinds }
        })
    });
    cards.collect()
}

fn sprite_cards(data: &GameData) -> Vec<Card> {
    let named = (0..=u8::MAX).zip(&data.sprite_names).filter(|(_, name)| !name.is_empty());
    let mut named = Vec::from_iter(named);
    // Monsters first and bosses next: they are what people come for.
    named.sort_by_key(|&(id, _)| match data.category(id) {
        _ if matches!(
            data.animations.get(usize::from(id)),
            Some(None | Some(Animation::Invisible))
        ) =>
        {
            3
        }
        Some(Category::Monster) => 0,
        Some(Category::Boss) => 1,
        _ => 2,
    });
    let card = |(id, name): (u8, &String)| {
        let kind = data.category(id).map_or("unknown", |category| category.name());
        Card {
            choice: Choice::Sprite(id),
            title: name.clone(),
            detail: format!("{kind} {id} (${id:02X})"),
            kinds: String::new(),
        }
    };
    named.into_iter().map(card).collect()
}

fn thumbnail(ui: &Ui, data: &GameData, choice: Choice) -> Option<TextureHandle> {
    let image: Image = match choice {
        Choice::Screen(screen) => screen_thumbnail(data, screen.area, screen.number)?,
        Choice::Sprite(id) => sprite_thumbnail(data, id)?,
    };
    let options =
        TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR };
    Some(ui.load_texture("thumbnail", colour_image(&image), options))
}
