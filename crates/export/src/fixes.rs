//! The parts of the hero's rules that many hacks change. Each tool has its own code for them, so they
//! are found by trying the game out for one frame.

use faxsprite_engine::data::world::property::{AIR, LADDER, SOLID};
use faxsprite_engine::data::{Category, Placement};
use faxsprite_engine::gear::{self, FULL_BAR};
use faxsprite_engine::part::{HeroPart, Part};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Event, Ram, screen};
use faxsprite_play::{EngineChoice, Game, Session};

const PLACE: (u8, u8) = (112, 96);
const SECONDS: u8 = 9;

/// By its name in the rules, whether a game has each.
pub fn of(game: &Game) -> [(&'static str, bool); 4] {
    let game = turn_by_turn(game);
    let has = |test: fn(&Game) -> bool| test(&game);
    [
        ("ointment_lowers_shield", has(|it| blocks(it, NONE) && !blocks(it, SECONDS))),
        (
            "ladders_stop_knock_back",
            has(|it| is_knocked_back(it, AIR) && !is_knocked_back(it, LADDER)),
        ),
        ("items_work_in_the_air", has(|it| after_using(it, gear::RED_POTION, AIR).is_some())),
        (
            "hour_glass_is_free",
            has(|it| after_using(it, gear::HOUR_GLASS, SOLID) == Some(FULL_BAR)),
        ),
    ]
}

/// The damage of a weapon: alone, with the pendant, with the glove, and with both. It is 0 in a game
/// that has nothing to hit.
pub fn blows(game: &Game, weapon: u8) -> [u8; 4] {
    let game = turn_by_turn(game);
    [(false, NONE), (true, NONE), (false, SECONDS), (true, SECONDS)].map(|(has_pendant, glove)| {
        let swing = |ram: &mut Ram| {
            (ram[WEAPON], ram[SELECTED_WEAPON], ram[GLOVE]) = (weapon, weapon, glove);
            (ram[SWING_PHASE], ram[HOUR_GLASS]) = (2, SECONDS);
            ram.put(HERO_SWINGING, true);
            ram.put(HAS_PENDANT, has_pendant);
        };
        let foes = [Category::Monster, Category::Boss].into_iter();
        let damage = foes.flat_map(|it| meetings(&game, it, swing)).find_map(|event| match event {
            Event::SpriteHit { damage, .. } => Some(damage),
            _ => None,
        });
        damage.unwrap_or(0)
    })
}

/// A game that only the console can run is tried with the retail rules, as is one on the native engine.
fn turn_by_turn(game: &Game) -> Game {
    if game.chosen_engine() == EngineChoice::Native {
        return game.clone();
    }
    let native = || game.with_engine(EngineChoice::Native).ok();
    game.turn_by_turn().or_else(native).unwrap_or_else(|| game.clone())
}

/// Plays a frame on a screen whose blocks all have one property.
fn try_out(game: &Game, property: u8, held: Buttons, set_up: impl FnOnce(&mut Ram)) -> Session {
    let mut ram = screen::new_game();
    ram.bytes_mut::<128>(BLOCK_PROPERTIES).fill(property * 0x11);
    *ram.bytes_mut(NEIGHBOURS) = [NONE; 4];
    (ram[HERO_X], ram[HERO_Y]) = PLACE;
    set_up(&mut ram);
    let mut session = Session::from_ram(game, ram);
    // A fault leaves no events, which counts as no change.
    _ = session.step(held);
    session
}

/// The events of each kind of a category in turn, put where his weapon or shield is.
fn meetings(
    game: &Game,
    category: Category,
    set_up: impl Fn(&mut Ram),
) -> impl Iterator<Item = Event> {
    let data = game.data();
    let (part, x, y) = match category {
        Category::Shot => (HeroPart::DrawShield, SHIELD_X, SHIELD_Y),
        _ => (HeroPart::DrawWeapon, WEAPON_X, WEAPON_Y),
    };
    data.tables.ids().filter(move |&id| data.category(id) == Some(category)).flat_map(move |id| {
        let session = try_out(game, LADDER, Buttons::NONE, |ram| {
            set_up(ram);
            screen::dress_hero(ram);
            _ = Part::Hero(part).run(data, ram, &mut ());
            screen::place(ram, data, Placement { id, x: ram[x], y: ram[y], value: NONE });
        });
        session.events().to_vec()
    })
}

fn blocks(game: &Game, ointment: u8) -> bool {
    let mut events =
        meetings(game, Category::Shot, |ram| (ram[SHIELD], ram[OINTMENT]) = (0, ointment));
    events.any(|event| matches!(event, Event::ShieldBlock { .. }))
}

fn is_knocked_back(game: &Game, property: u8) -> bool {
    let session = try_out(game, property, Buttons::NONE, |ram| ram.put(HERO_KNOCKED_BACK, true));
    session.ram()[HERO_X] != PLACE.0
}

/// His health, if he could use the item.
fn after_using(game: &Game, item: u8, property: u8) -> Option<u8> {
    let session =
        try_out(game, property, Buttons::DOWN | Buttons::B, |ram| ram[SELECTED_ITEM] = item);
    let is_used = session.events().contains(&Event::ItemUsed { item });
    is_used.then(|| session.ram()[HERO_HEALTH])
}
