//! Events by name, and in plain words.

use crate::Game;
use crate::hero::item_name;
use faxsprite_engine::gear::{SPELL_NAMES, key_name};
use faxsprite_engine::ram::layout::NONE;
use faxsprite_engine::{Attack, Event, Side, Slot};
use serde_json::Value;

/// The names of the events that concern one sprite.
pub const SPRITE_EVENTS: [&str; 6] =
    ["pick_up", "spawn", "sprite_hit", "sprite_died", "shield_block", "hero_hit"];
/// The names of all other events.
const OTHER_EVENTS: [&str; 13] = [
    "sound",
    "music",
    "dialogue",
    "elixir",
    "hero_died",
    "spell_cast",
    "item_used",
    "edge",
    "door",
    "passage",
    "building_exit",
    "block_pushed",
    "game_won",
];

/// The names of all events.
pub fn event_names() -> impl Iterator<Item = &'static str> + Clone {
    SPRITE_EVENTS.into_iter().chain(OTHER_EVENTS)
}

/// The name that an event has in traces and scenes.
pub fn event_name(event: Event) -> &'static str {
    match event {
        Event::Sound { .. } => "sound",
        Event::Music { .. } => "music",
        Event::Dialogue { .. } => "dialogue",
        Event::PickUp { .. } => "pick_up",
        Event::Elixir => "elixir",
        Event::Spawn { .. } => "spawn",
        Event::SpriteHit { .. } => "sprite_hit",
        Event::SpriteDied { .. } => "sprite_died",
        Event::ShieldBlock { .. } => "shield_block",
        Event::HeroHit { .. } => "hero_hit",
        Event::HeroDied => "hero_died",
        Event::SpellCast { .. } => "spell_cast",
        Event::ItemUsed { .. } => "item_used",
        Event::Edge { .. } => "edge",
        Event::Door { .. } => "door",
        Event::Passage { .. } => "passage",
        Event::BuildingExit { .. } => "building_exit",
        Event::BlockPushed { .. } => "block_pushed",
        Event::GameWon => "game_won",
    }
}

/// The slot and id of the sprite that an event concerns.
pub fn event_sprite(event: Event) -> Option<(Slot, u8)> {
    match event {
        Event::PickUp { slot, id, .. }
        | Event::Spawn { slot, id, .. }
        | Event::SpriteHit { slot, id, .. }
        | Event::SpriteDied { slot, id }
        | Event::ShieldBlock { slot, id }
        | Event::HeroHit { slot, id, .. } => Some((slot, id)),
        _ => None,
    }
}

/// What a trace says of an event besides its name.
pub fn event_details(event: Event) -> Vec<(&'static str, Value)> {
    let sprite =
        event_sprite(event).map(|(slot, id)| [("slot", slot.number().into()), ("id", id.into())]);
    let own = match event {
        Event::Sound { id } | Event::Music { id } => vec![("id", id.into())],
        Event::Dialogue { script, lock } => {
            let key = lock.and_then(key_name).map(|name| ("key", name.into()));
            [("script", script.into())].into_iter().chain(key).collect()
        }
        Event::PickUp { value, .. } => vec![("value", value.into())],
        Event::Spawn { parent, .. } => vec![("parent", parent.number().into())],
        Event::SpriteHit { by, damage, .. } => {
            vec![("by", attack_name(by).into()), ("damage", damage.into())]
        }
        Event::HeroHit { damage, .. } => vec![("damage", points(damage).into())],
        Event::SpellCast { spell } => vec![("spell", spell.into())],
        Event::ItemUsed { item } => vec![("item", item.into())],
        Event::Edge { side, screen } => {
            vec![("side", side_name(side).into()), ("screen", screen.into())]
        }
        Event::Door { block, .. } | Event::BlockPushed { block } => vec![("block", block.into())],
        _ => Vec::new(),
    };
    let to = event.destination().map(|to| [("area", to.area.into()), ("screen", to.number.into())]);
    sprite.into_iter().flatten().chain(own).chain(to.into_iter().flatten()).collect()
}

/// An event as a sentence, such as `monodron (slot 7) hits the hero for 3`.
pub fn describe_event(event: Event, game: &Game) -> String {
    let sprite = event_sprite(event).map(|(slot, id)| match id {
        // A sprite that vanishes still has the rest of its turn.
        NONE => format!("what was in slot {slot}"),
        _ => format!("{} (slot {slot})", game.sprite_name(id)),
    });
    let sprite = sprite.unwrap_or_default();
    let to = event.destination().map(|to| format!(" to screen {}", game.screen_name(to)));
    let to = to.unwrap_or_default();
    let or_number = |name: Option<&str>, number: u8| name.map_or(number.to_string(), String::from);
    match event {
        Event::Sound { id } => format!("sound {id} plays"),
        Event::Music { id } => format!("music {id} starts"),
        Event::Dialogue { script, lock } => match lock.and_then(key_name) {
            Some(key) => format!("the door is locked, and needs {key} (dialogue {script})"),
            None if script == faxsprite_engine::data::texts::DIALOGUE => {
                "a script's own text opens".into()
            }
            None => format!("dialogue {script} opens"),
        },
        Event::PickUp { .. } => format!("the hero picks up {sprite}"),
        Event::Elixir => "the elixir saves the hero".into(),
        Event::Spawn { parent, .. } => format!("{sprite} appears, from slot {parent}"),
        Event::SpriteHit { by, damage, .. } => {
            format!("the {} hits {sprite} for {damage}", attack_name(by))
        }
        Event::SpriteDied { .. } => format!("{sprite} dies"),
        Event::ShieldBlock { .. } => format!("the shield stops {sprite}"),
        Event::HeroHit { damage, .. } => format!("{sprite} hits the hero for {}", points(damage)),
        Event::HeroDied => "the hero dies".into(),
        Event::SpellCast { spell } => {
            format!(
                "the hero casts {}",
                or_number(SPELL_NAMES.get(usize::from(spell)).copied(), spell)
            )
        }
        Event::ItemUsed { item } => format!("the hero uses {}", or_number(item_name(item), item)),
        Event::Edge { side, screen } => {
            format!("the hero crosses the {} edge into screen {screen}", side_name(side))
        }
        Event::Door { .. } => format!("the hero opens a door{to}"),
        Event::Passage { .. } => format!("the hero steps into the way{to}"),
        Event::BuildingExit { .. } => format!("the hero steps into the way out{to}"),
        Event::BlockPushed { .. } => "the hero pushes a stone aside".into(),
        Event::GameWon => "the game is won".into(),
    }
}

/// 1/256ths of a point as points, which is exact.
pub fn points(amount: u16) -> f64 {
    f64::from(amount) / 256.0
}

fn attack_name(attack: Attack) -> &'static str {
    ["weapon", "spell"][attack as usize]
}

fn side_name(side: Side) -> &'static str {
    ["left", "right", "top", "bottom"][side as usize]
}
