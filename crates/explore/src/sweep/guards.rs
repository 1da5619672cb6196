//! The monsters that have to be killed, and what waits for their death.

use faxsprite_engine::data::Category;
use faxsprite_engine::gear::{BEST, FIRST_KEY};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Ram, Slot};
use faxsprite_play::{Game, HeroSetup, Session};

/// The special event that ends the game once its screen has no sprites.
const ENDING_EVENT: u8 = 2;
const KEY_JO: u8 = FIRST_KEY + 4;

/// What a guard's death frees. One that is needed sorts last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prize {
    /// An item that is not known to be needed, by its sprite.
    Item(u8),
    /// Something that the USA game cannot be finished without, and that lies on no other screen.
    Needed(&'static str),
    Ending,
}

impl Prize {
    pub fn is_needed(self) -> bool {
        !matches!(self, Prize::Item(_))
    }

    pub fn name(self, game: &Game) -> String {
        match self {
            Prize::Item(id) => game.sprite_name(id).into_owned(),
            Prize::Needed(name) => name.into(),
            Prize::Ending => "ending".into(),
        }
    }
}

/// The most important thing that waits for the death of a sprite of a loaded screen.
pub fn prize(loaded: &Session, slot: Slot) -> Option<Prize> {
    let category = |slot| loaded.sprite(slot).and_then(|sprite| sprite.category);
    if !matches!(category(slot), Some(Category::Monster | Category::Boss)) {
        return None;
    }
    if loaded.ram()[SCREEN_EVENT] == ENDING_EVENT {
        return Some(Prize::Ending);
    }
    let settled = |company: &[Slot]| {
        let mut session = with_only(loaded, company);
        (0..2).try_for_each(|_| session.step_sprites(Buttons::NONE)).ok().map(|()| session)
    };
    let guarded = |item: Slot| {
        let (guarded, free) = (settled(&[item, slot])?, settled(&[item])?);
        let is_guarded = guarded.sprite(item)?.hidden && !free.sprite(item)?.hidden;
        is_guarded.then(|| worth(free, item))
    };
    Slot::all().filter(|&item| category(item) == Some(Category::Item)).filter_map(guarded).max()
}

/// A copy of a session, with all other slots emptied.
pub fn with_only(session: &Session, slots: &[Slot]) -> Session {
    let mut session = session.clone();
    let others = Slot::all().filter(|other| !slots.contains(other));
    others.for_each(|other| session.ram_mut()[ID.of(other)] = NONE);
    session
}

/// Has the hero pick an item up, since a hack can make any sprite give anything.
fn worth(mut session: Session, item: Slot) -> Prize {
    let [id, x, y] = [ID, X, Y].map(|column| session.ram()[column.of(item)]);
    session.set_hero(&HeroSetup { x: Some(x), y: Some(y.saturating_sub(8)), ..Default::default() });
    _ = session.step_sprites(Buttons::NONE);
    let game = session.game();
    let has_it = |&screen: &_| super::placed_on(game, screen).any(|placed| placed.id == id);
    let is_only_one = game.screens().filter(has_it).count() == 1;
    needed_thing(session.ram()).filter(|_| is_only_one).map_or(Prize::Item(id), Prize::Needed)
}

/// What the hero has that the USA game asks for on the way to its end, and that no shop sells.
fn needed_thing(ram: &Ram) -> Option<&'static str> {
    let holds = |list: faxsprite_engine::ram::Array, length: u8, thing: u8| {
        (0..length).any(|index| ram[list.at(index)] == thing)
    };
    let things = [
        ("ring-of-elf", ram.is(HAS_RING_OF_ELF)),
        ("key-jo", holds(ITEMS, 8, KEY_JO)),
        ("ring-of-ruby", ram.is(HAS_RING_OF_RUBY)),
        ("black-onyx", ram.is(HAS_BLACK_ONYX)),
        ("key-a", holds(ITEMS, 8, FIRST_KEY)),
        ("battle-suit", holds(ARMOURS, 4, BEST)),
        ("ring-of-dworf", ram.is(HAS_RING_OF_DWORF)),
        ("dragon-slayer", holds(WEAPONS, 4, BEST)),
        ("demons-ring", ram.is(HAS_DEMONS_RING)),
    ];
    things.into_iter().find(|&(_, is_had)| is_had).map(|(name, _)| name)
}
