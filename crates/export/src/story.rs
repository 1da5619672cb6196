//! What people say, give and sell, and what death and titles bring.

use crate::VERSION;
use faxsprite_engine::data::{Placement, ScreenId, texts};
use faxsprite_engine::gear::Thing;
use faxsprite_engine::story::{self, Action, Condition, Story, Temple, Ware};
use faxsprite_play::Game;
use serde_json::{Value, json};

/// A game's story, with its text.
pub struct Narrative {
    story: Story,
    messages: Vec<String>,
    title_names: Vec<String>,
}

/// All that one dialogue can come to, whatever the hero has and answers.
#[derive(Default)]
pub struct Summary<'a> {
    pub number: u8,
    pub people: Vec<(ScreenId, Placement)>,
    pub says: Vec<&'a str>,
    pub gives: Vec<String>,
    pub takes: Vec<String>,
    /// Each with the gold that changes hands.
    pub sells: Vec<(String, u16)>,
    pub buys: Vec<(String, u16)>,
    /// False if it comes to an opcode that a hack has added.
    pub is_whole: bool,
}

impl Narrative {
    pub fn of(game: &Game) -> Narrative {
        Narrative {
            story: game.story(),
            messages: game.rom().map(|rom| rom.messages()).unwrap_or_default(),
            title_names: game.rom().map(|rom| rom.title_names()).unwrap_or_default(),
        }
    }

    fn text(&self, message: u8) -> Option<&str> {
        self.messages.get(usize::from(message.checked_sub(1)?)).map(String::as_str)
    }

    pub fn summaries(&self, game: &Game) -> Vec<Summary<'_>> {
        let numbered = (0..=u8::MAX).zip(&self.story.dialogues);
        let mut summaries = Vec::from_iter(numbered.map(|(number, dialogue)| {
            let mut summary = Summary { number, is_whole: true, ..Summary::default() };
            // Only what can be reached is read, so every action counts.
            dialogue.actions.iter().for_each(|action| self.sum_up(action, &mut summary));
            summary
        }));
        for screen in game.screens() {
            for &placed in game.data().screen_at(screen).iter().flat_map(|it| &it.placements) {
                if let Some(summary) = summaries.get_mut(usize::from(placed.value)) {
                    summary.people.push((screen, placed));
                }
            }
        }
        summaries
    }

    fn sum_up<'a>(&'a self, action: &Action, summary: &mut Summary<'a>) {
        fn add<T: PartialEq>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
            for item in items {
                if !list.contains(&item) {
                    list.push(item);
                }
            }
        }
        match *action {
            Action::Say(message)
            | Action::Ask(message)
            | Action::If(Condition::Agrees(message), _) => {
                add(&mut summary.says, self.text(message))
            }
            Action::Give(item) => add(&mut summary.gives, [name(item)]),
            Action::Gold(gold) => add(&mut summary.gives, [format!("{gold} gold")]),
            Action::Health(more) => add(&mut summary.gives, [format!("{more} health")]),
            Action::Magic(more) => add(&mut summary.gives, [format!("{more} magic")]),
            Action::Take(item) => add(&mut summary.takes, [name(item)]),
            Action::Pay(gold) => add(&mut summary.takes, [format!("{gold} gold")]),
            Action::Sell(ref wares) => add(&mut summary.sells, prices(wares, 1)),
            Action::Buy(ref wares) => add(&mut summary.buys, prices(wares, 2)),
            Action::Unknown => summary.is_whole = false,
            _ => {}
        }
    }

    pub fn document(&self, game: &Game, summaries: &[Summary<'_>]) -> Value {
        let person = |(screen, at): &(ScreenId, Placement)| json!({ "id": at.id, "name": game.sprite_name(at.id), "screen": screen.to_string(), "x": at.x, "y": at.y });
        let dialogues = summaries.iter().zip(&self.story.dialogues).map(|(summary, dialogue)| {
            json!({
                "dialogue": summary.number,
                "people": Value::from_iter(summary.people.iter().map(person)),
                "says": summary.says,
                "gives": summary.gives,
                "takes": summary.takes,
                "sells": wares(summary.sells.clone()),
                "buys": wares(summary.buys.clone()),
                "steps": Value::from_iter(dialogue.actions.iter().map(|it| self.step(it))),
            })
        });
        let titles = (0..=story::LAST_TITLE).map(|title| {
            json!({
                "title": title,
                "name": self.title_names.get(usize::from(title)),
                "experience": story::experience_for(&game.data().tables, title),
                "gold": self.story.title_gold[usize::from(title)],
            })
        });
        let temple = |&Temple { inside, outside, block }: &Temple| json!({ "inside": inside.to_string(), "outside": outside.to_string(), "x": block << 4, "y": block & 0xF0 });
        json!({
            "version": VERSION,
            "dialogues": Value::from_iter(dialogues),
            "script_texts": texts::all(&game.data().tables),
            "titles": Value::from_iter(titles),
            "temples": Value::from_iter(self.story.temples.iter().map(temple)),
        })
    }

    fn step(&self, action: &Action) -> Value {
        let message = |verb, it| json!({ "do": verb, "message": it, "text": self.text(it) });
        match *action {
            Action::Say(it) => message("say", it),
            Action::Ask(it) => message("ask", it),
            Action::If(condition, then) => {
                let mut step = match condition {
                    Condition::Has(item) => json!({ "do": "if_has", "item": name(item) }),
                    Condition::Quest(bits) => json!({ "do": "if_quest", "quests": bits }),
                    Condition::Title(title) => json!({ "do": "if_title", "title": title }),
                    Condition::HasGold => json!({ "do": "if_has_gold" }),
                    Condition::Promoted => json!({ "do": "if_promoted" }),
                    Condition::Agrees(it) => message("if_agrees", it),
                    Condition::Buys => json!({ "do": "if_buys" }),
                };
                step["to"] = then.into();
                step
            }
            Action::Jump(to) => json!({ "do": "jump", "to": to }),
            Action::Give(item) => json!({ "do": "give", "item": name(item) }),
            Action::Take(item) => json!({ "do": "take", "item": name(item) }),
            Action::Pay(gold) => json!({ "do": "charge", "gold": gold }),
            Action::Gold(gold) => json!({ "do": "give_gold", "gold": gold }),
            Action::Health(points) => json!({ "do": "give_health", "points": points }),
            Action::Magic(points) => json!({ "do": "give_magic", "points": points }),
            Action::Quest(bits) => json!({ "do": "set_quest", "quests": bits }),
            Action::Temple(number) => json!({ "do": "set_temple", "temple": number }),
            Action::Sell(ref list) => json!({ "do": "sell", "wares": wares(prices(list, 1)) }),
            Action::Buy(ref list) => json!({ "do": "buy", "wares": wares(prices(list, 2)) }),
            Action::Mantra => json!({ "do": "show_mantra" }),
            Action::Ending => json!({ "do": "end_game" }),
            Action::End => json!({ "do": "end" }),
            Action::Unknown => json!({ "do": "unknown" }),
        }
    }
}

fn name(item: Thing) -> String {
    match Thing::known().any(|known| known == item) {
        true => item.to_string(),
        false => format!("item-{}", item.0),
    }
}

/// A shop buys for half of what its list says.
fn prices(wares: &[Ware], divisor: u16) -> Vec<(String, u16)> {
    wares.iter().map(|ware| (name(ware.item), ware.price / divisor)).collect()
}

fn wares(prices: Vec<(String, u16)>) -> Value {
    prices.into_iter().map(|(item, price)| json!({ "item": item, "price": price })).collect()
}
