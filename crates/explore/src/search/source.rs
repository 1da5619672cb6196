//! Finds out where a thing is to be had, by trying each item and each person on a copy of the game.

use super::goal::{Goal, Target, talks};
use super::{Error, Take, Wish, route};
use faxsprite_engine::data::{Category, Placement};
use faxsprite_engine::gear::Thing;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Event, screen};
use faxsprite_play::{EngineChoice, HeroSetup, ScreenId, Session};
use std::collections::BTreeSet;

/// The most that anything can cost.
const RICHES: u32 = 0xFFFF;

impl Goal {
    /// Gets a thing on the given screen, or else from the nearest that has it.
    pub fn get(start: &Session, thing: Thing, screen: Option<ScreenId>) -> Result<Goal, Error> {
        let (data, mut tried) = (start.game().data(), BTreeSet::new());
        let here = start.sprites().map(|it| {
            (
                start.screen(),
                Placement { id: it.id, x: it.x, y: it.y, value: start.ram()[VALUE.of(it.slot)] },
            )
        });
        let placed = route::by_distance(start).into_iter().flat_map(|id| {
            let placements =
                data.screen(id.area, id.number).into_iter().flat_map(|it| &it.placements);
            placements.map(move |&it| (id, it))
        });
        let mut all = here.chain(placed).filter(|(id, _)| screen.is_none_or(|it| it == *id));
        let source =
            all.find(|&(_, it)| tried.insert((it.id, it.value)) && gives(start, it, thing));
        let (screen, Placement { id, value, .. }) =
            source.ok_or(Error::NoSource { thing: thing.name(), screen })?;
        let value = talks(data, id).then_some(value);
        Ok(Goal::Get { thing, from: Target { id, screen: Some(screen), value } })
    }
}

/// Whether an item is this thing, or a person would give or sell it to this hero if he were rich.
pub fn gives(session: &Session, sprite: Placement, thing: Thing) -> bool {
    let (game, is_person) = (session.game(), talks(session.game().data(), sprite.id));
    let game = match game.data().category(sprite.id) {
        Some(Category::Item) => Some(game.clone()),
        _ => game
            .with_engine(EngineChoice::Console)
            .ok()
            .filter(|_| is_person && sprite.value != NONE),
    };
    let Some(game) = game else { return false };
    let mut take = Take::new(Session::from_snapshot(&game, session.snapshot()));
    let ram = take.session.ram_mut();
    screen::clear_sprites(ram);
    (ram[SCREEN_EVENT], ram[VISITS], ram[ITEM_COUNT]) = (NONE, u8::MAX - 1, ram[ITEM_COUNT].min(7));
    let (x, y, before) = (ram[HERO_X], ram[HERO_Y], thing.count(ram));
    // A trigger speaks a person's words at a touch.
    let trigger = (0..NONE).find(|&id| game.data().category(id) == Some(Category::Trigger));
    let id = trigger.filter(|_| is_person).unwrap_or(sprite.id);
    _ = take.session.spawn(Placement { id, x, y, ..sprite });
    if !is_person {
        return (0..4).all(|_| take.turn(Buttons::NONE))
            && thing.count(take.session.ram()) > before;
    }
    let opens =
        |session: &Session| session.events().iter().any(|it| matches!(it, Event::Dialogue { .. }));
    let has_opened =
        (0..4).any(|_| take.session.step(Buttons::NONE).is_ok() && opens(&take.session));
    take.session.set_hero(&HeroSetup { gold: Some(RICHES), ..HeroSetup::default() });
    has_opened && take.talk(Wish::Get(thing))
}
