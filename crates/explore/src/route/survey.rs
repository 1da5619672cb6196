//! What a game offers and demands. Dialogues are read from its data. Locks, stones and items are
//! tried on its own code, since hacks change what they ask for and give.

use crate::search::level_kinds;
use faxsprite_engine::data::tables::{MATTOCK_BLOCKS, SCRIPT_POINTERS};
use faxsprite_engine::data::world::{BUILDINGS, property};
use faxsprite_engine::data::{Category, Placement};
use faxsprite_engine::gear::Thing;
use faxsprite_engine::isa;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::story::{Belongings, Kind, Story};
use faxsprite_engine::travel::{self, Exit, Way};
use faxsprite_engine::{Buttons, Event, GameData, Ram, Slot, blocks, gear, hitbox, screen};
use faxsprite_play::{Game, ScreenId, Session, Snapshot};
use faxsprite_script::instructions_from;
use std::fmt;

/// The special event that ends the game once its screen has no sprites.
pub const ENDING_EVENT: u8 = 2;
/// Long enough for an item to fall through a screen, and for a stone to be pushed.
const PATIENCE: usize = 300;

/// All that a game's people, items, locks and stones do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    pub story: Story,
    pub sources: Vec<Source>,
    pub locks: Vec<Lock>,
    pub stones: Vec<Stone>,
    /// The mattock breaks blocks other than its area's rock.
    pub digs_anywhere: bool,
}

/// A sprite that the hero can get something from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub screen: ScreenId,
    /// With the place at which an item comes to rest.
    pub sprite: Placement,
    pub offer: Offer,
    /// The kinds that have to die first, one for each sprite.
    pub guards: Vec<u8>,
    /// One of those is a block high, and keeps to the floor.
    pub has_crawler: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Offer {
    /// The dialogue that the sprite holds.
    Talk,
    /// It is picked up.
    Find(Gift),
    /// Its script hands that out, by the time that it is dead or has been met.
    Deed(Gift),
    /// The game ends once the guards are dead.
    Ending,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gift {
    pub items: Vec<Thing>,
    /// Bits of `QUESTS`.
    pub quests: u8,
    /// Those that a script opens.
    pub dialogues: Vec<u8>,
    /// It is there on every few visits only.
    pub is_rare: bool,
    /// It is there again on a later visit.
    pub returns: bool,
}

/// A door that has a lock's number, or does not open for everyone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lock {
    pub screen: ScreenId,
    pub block: u8,
    /// `None` if nothing was found that opens it.
    pub needs: Option<Needs>,
}

/// A stone, as pushed from one side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stone {
    pub screen: ScreenId,
    /// Where the hero stands.
    pub from: (u8, u8),
    pub needs: Needs,
    /// The screen's block map afterwards.
    pub blocks: [u8; 256],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    /// It has to be selected, and is used up.
    pub key: Option<Thing>,
    /// Rings and the like to own, and gear to wear.
    pub items: Vec<Thing>,
    /// Bits of `QUESTS`.
    pub quests: u8,
}

/// Runs frames from RAM that is made for them.
struct Bench {
    session: Session,
    blank: Snapshot,
}

impl Survey {
    pub fn of(game: &Game) -> Survey {
        let exact = game.turn_by_turn().unwrap_or_else(|| game.clone());
        let mut session = Session::from_ram(&exact, screen::new_game());
        session.set_drawing(false);
        let mut bench = Bench { blank: session.snapshot(), session };
        let story = match game.rom() {
            Some(rom) => rom.story(),
            None => faxsprite_starter::story(),
        };
        let (sources, locks, stones) = Default::default();
        let mut survey = Survey { story, sources, locks, stones, digs_anywhere: false };
        for screen in game.screens() {
            let Some(loaded) = load(game.data(), screen) else { continue };
            survey.sources.extend(bench.sources(&loaded));
            let mut empty = loaded;
            screen::clear_sprites(&mut empty);
            empty[SCREEN_EVENT] = NONE;
            let exits = travel::exits(game.data(), screen);
            survey.locks.extend(exits.filter_map(|exit| bench.lock(&empty, exit)));
            survey.stones.extend(bench.stones(&empty));
            survey.digs_anywhere = survey.digs_anywhere || bench.digs_walls(&empty);
        }
        survey
    }

    /// The number of the lock on a door.
    pub fn lock_at(&self, screen: ScreenId, block: u8) -> Option<usize> {
        self.locks.iter().position(|lock| (lock.screen, lock.block) == (screen, block))
    }
}

impl Source {
    pub fn gift(&self) -> Option<&Gift> {
        match &self.offer {
            Offer::Find(gift) | Offer::Deed(gift) => Some(gift),
            Offer::Talk | Offer::Ending => None,
        }
    }

    /// The numbers of those that it can open.
    pub fn dialogues(&self) -> &[u8] {
        match self.gift() {
            Some(gift) => &gift.dialogues,
            None if self.offer == Offer::Talk => std::slice::from_ref(&self.sprite.value),
            None => &[],
        }
    }
}

impl Needs {
    /// Whether he has all but the key.
    pub fn are_met_by(&self, hero: &Belongings) -> bool {
        let serves = |&item: &Thing| {
            hero.can_select(item)
                || hero.has(item) && item.special_bit().is_some()
                || hero.selected(item.kind()) == Some(item)
        };
        hero.quests & self.quests == self.quests && self.items.iter().all(serves)
    }

    /// With the key, and with all three pieces of the best gear if it names one.
    pub fn all_items(&self) -> impl Iterator<Item = Thing> + '_ {
        let is_best = self.items.iter().any(|item| Thing::BEST_GEAR.contains(item));
        let plain = self.items.iter().copied().filter(|item| !Thing::BEST_GEAR.contains(item));
        self.key
            .into_iter()
            .chain(plain)
            .chain(Thing::BEST_GEAR.into_iter().filter(move |_| is_best))
    }
}

impl fmt::Display for Needs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = self.key.iter().chain(&self.items).map(Thing::to_string);
        f.write_str(&Vec::from_iter(items.chain(quest_names(self.quests))).join(", "))
    }
}

pub fn quest_names(bits: u8) -> impl Iterator<Item = String> {
    const SPRINGS: [&str; 3] = ["fortress-spring", "sky-spring", "joker-spring"];

    let name = |bit: usize| SPRINGS.get(bit).map_or(format!("quest-{bit}"), |&it| it.into());
    (0..8).filter(move |bit| bits >> bit & 1 != 0).map(name)
}

/// Whether the mattock of the unmodified game breaks the block at a place, and the one below it.
pub fn is_rock(data: &GameData, screen: ScreenId, place: u8) -> bool {
    let block = data.screen(screen.area, screen.number).map(|it| it.blocks[usize::from(place)]);
    screen.area != BUILDINGS && block == Some(data.tables.get(MATTOCK_BLOCKS, screen.area << 2))
}

pub fn is_foe(data: &GameData, id: u8) -> bool {
    id != NONE && matches!(data.category(id), Some(Category::Monster | Category::Boss))
}

pub fn load(data: &GameData, screen: ScreenId) -> Option<Ram> {
    let mut ram = screen::new_game();
    screen::load(&mut ram, data, screen.area, screen.number)?;
    travel::assume_way_in(&mut ram, data);
    Some(ram)
}

fn with_only(loaded: &Ram, slots: &[Slot]) -> Ram {
    let mut ram = loaded.clone();
    Slot::all().filter(|slot| !slots.contains(slot)).for_each(|slot| ram[ID.of(slot)] = NONE);
    ram
}

impl Bench {
    fn data(&self) -> &GameData {
        self.session.game().data()
    }

    fn start(&mut self, ram: &Ram) {
        self.session.restore(&self.blank);
        self.session.ram_mut().clone_from(ram);
    }

    /// Whether holding some buttons makes something happen in time.
    fn causes(&mut self, ram: &Ram, held: Buttons, frames: usize, it: fn(&Event) -> bool) -> bool {
        self.start(ram);
        (0..frames).any(|_| self.session.step(held).is_ok() && self.session.events().iter().any(it))
    }

    /// Runs the sprites, with the hero out of their way.
    fn settle(&mut self, ram: &Ram, frames: usize) -> Ram {
        self.start(ram);
        for _ in 0..frames {
            self.session.ram_mut()[HERO_Y] = 0xE0;
            _ = self.session.step_sprites(Buttons::NONE);
        }
        self.session.ram().clone()
    }

    fn sources(&mut self, loaded: &Ram) -> Vec<Source> {
        let foes = Vec::from_iter(Slot::all().filter(|&it| is_foe(self.data(), loaded[ID.of(it)])));
        let source = |slot: Slot, offer, guards: &[Slot]| {
            let [id, x, y, value] = [ID, X, Y, VALUE].map(|column| loaded[column.of(slot)]);
            let guards = guards.iter().map(|&guard| loaded[ID.of(guard)]).collect();
            Source {
                screen: ScreenId::of(loaded),
                sprite: Placement { id, x, y, value },
                offer,
                guards,
                has_crawler: false,
            }
        };
        let mut sources = Vec::new();
        if loaded[SCREEN_EVENT] == ENDING_EVENT {
            sources.extend(Slot::all().next().map(|slot| source(slot, Offer::Ending, &foes)));
        }
        for slot in Slot::all().filter(|&slot| loaded[ID.of(slot)] != NONE) {
            if let Some(gift) = self.deeds(loaded, slot) {
                let guards = Vec::from_iter(foes.iter().copied().filter(|&foe| foe == slot));
                sources.push(source(slot, Offer::Deed(gift), &guards));
            }
            match self.data().category(loaded[ID.of(slot)]) {
                Some(Category::Person | Category::Trigger) if loaded[VALUE.of(slot)] != NONE => {
                    sources.push(source(slot, Offer::Talk, &[]));
                }
                Some(Category::Item) => {
                    let Some((gift, at_rest)) = self.gift(loaded, slot) else { continue };
                    let mut guards = foes.clone();
                    guards.retain(|&foe| self.hides(loaded, foe, slot));
                    let mut found = source(slot, Offer::Find(gift), &guards);
                    (found.sprite.x, found.sprite.y) = at_rest;
                    let is_low = |&it: &Slot| {
                        hitbox::target(loaded, self.data(), it).height <= blocks::BLOCK
                    };
                    let low = Vec::from_iter(
                        guards.iter().filter(|it| is_low(it)).map(|it| loaded[ID.of(*it)]),
                    );
                    found.has_crawler = !low.is_empty()
                        && level_kinds(
                            &Session::from_ram(self.session.game(), loaded.clone()),
                            found.screen,
                        )
                        .iter()
                        .any(|it| low.contains(it));
                    sources.push(found);
                }
                _ => {}
            }
        }
        sources
    }

    /// All that a sprite's script can hand out, and the scripts of what it spawns.
    fn deeds(&mut self, loaded: &Ram, slot: Slot) -> Option<Gift> {
        let game = self.session.game().clone();
        let (data, mut gift) = (game.data(), Gift { returns: true, ..Gift::default() });
        let (mut kinds, mut done) = (vec![loaded[ID.of(slot)]], 0);
        while let Some(&id) = kinds.get(done) {
            done += 1;
            let script = instructions_from(&data.tables, [data.tables.word(SCRIPT_POINTERS, id)]);
            for each in script.values().filter(|it| it.op.byte >= isa::FIRST_ADDED) {
                let Some(operand) = each.operands().next().map(|it| it.value as u8) else {
                    continue;
                };
                match each.op.byte {
                    isa::GIVE => gift.items.push(Thing(operand)),
                    isa::SET_QUEST => gift.quests |= operand,
                    isa::SAY => gift.dialogues.push(operand),
                    _ if each.op.spawns() && !kinds.contains(&operand) => kinds.push(operand),
                    _ => {}
                }
            }
        }
        for &id in kinds[1..].iter().filter(|&&id| data.category(id) == Some(Category::Item)) {
            let (mut ram, [x, y]) = (loaded.clone(), [X, Y].map(|it| loaded[it.of(slot)]));
            screen::place_in(&mut ram, data, slot, Placement { id, x, y, value: NONE });
            gift.items.extend(self.gift(&ram, slot).into_iter().flat_map(|it| it.0.items));
        }
        (gift != Gift { returns: true, ..Gift::default() }).then_some(gift)
    }

    fn hides(&mut self, loaded: &Ram, foe: Slot, item: Slot) -> bool {
        let mut ram = with_only(loaded, &[foe, item]);
        ram[VISITS] = u8::MAX - 1;
        self.settle(&ram, 2).is(HIDDEN.of(item))
    }

    /// Has the hero pick an item up, and says where it lay.
    fn gift(&mut self, loaded: &Ram, slot: Slot) -> Option<(Gift, (u8, u8))> {
        let mut alone = with_only(loaded, &[slot]);
        let is_rare = self.settle(&alone, 2)[ID.of(slot)] == NONE;
        alone[VISITS] = u8::MAX - 1;
        let mut ram = self.settle(&alone, 2);
        let later = self.settle(&ram, PATIENCE);
        let at_rest = (later[X.of(slot)], later[Y.of(slot)]);
        (ram[HERO_X], ram[HERO_Y]) = (ram[X.of(slot)], ram[Y.of(slot)].saturating_sub(8));
        self.start(&ram);
        _ = self.session.step_sprites(Buttons::NONE);
        let (before, after) = (Belongings::of(&ram), Belongings::of(self.session.ram()));
        let items = Vec::from_iter(Thing::known().filter(|&it| after.count(it) > before.count(it)));
        after.write(&mut alone);
        let returns = self.settle(&alone, 2)[ID.of(slot)] != NONE;
        let gift = Gift {
            items,
            quests: after.quests & !before.quests,
            dialogues: Vec::new(),
            is_rare,
            returns,
        };
        (!gift.items.is_empty() || gift.quests != 0).then_some((gift, at_rest))
    }

    fn lock(&mut self, empty: &Ram, exit: Exit) -> Option<Lock> {
        let Way::Door { block } = exit.way else { return None };
        let mut ram = empty.clone();
        (ram[HERO_X], ram[HERO_Y]) = (block << 4, block & 0xF0);
        let tried = self.needs(&ram, Buttons::UP, 1, |event| matches!(event, Event::Door { .. }));
        // He may have been moved off the door before he could knock.
        let needs = tried.or_else(|| match Thing::for_lock(exit.lock) {
            Some(key) if key.is_used_up() => Some(Needs { key: Some(key), ..Needs::default() }),
            Some(ring) => Some(Needs { items: vec![ring], ..Needs::default() }),
            None => (exit.lock == 0).then(Needs::default),
        });
        (exit.lock != 0 || needs != Some(Needs::default())).then_some(Lock {
            screen: ScreenId::of(empty),
            block,
            needs,
        })
    }

    fn stones(&mut self, empty: &Ram) -> Vec<Stone> {
        let is_stone = |place: u8| blocks::property_at(empty, place) == property::PUSHABLE;
        let is_pushed = |event: &Event| matches!(event, Event::BlockPushed { .. });
        let mut stones = Vec::new();
        for place in (16..0xD0).filter(|&place| is_stone(place) && !is_stone(place - 16)) {
            for (beside, held) in [(place - 1, Buttons::RIGHT), (place + 1, Buttons::LEFT)] {
                let (mut ram, from) = (empty.clone(), (beside << 4, beside & 0xF0));
                (ram[HERO_X], ram[HERO_Y]) = from;
                let Some(needs) = self.needs(&ram, held, PATIENCE, is_pushed) else { continue };
                self.causes(&with_everything(&ram), held, PATIENCE, is_pushed);
                let blocks = *self.session.ram_mut().bytes_mut(BLOCKS);
                stones.push(Stone { screen: ScreenId::of(empty), from, needs, blocks });
            }
        }
        stones
    }

    /// Tries the mattock at a wall of the screen.
    fn digs_walls(&mut self, empty: &Ram) -> bool {
        let (data, screen) = (self.data(), ScreenId::of(empty));
        let is_wall =
            |place| blocks::is_solid(empty, &data.tables, place) && !is_rock(data, screen, place);
        let at_wall = |&(x, y): &(u8, u8)| x < 0xD0 && is_wall(blocks::place_at(x + 16, y));
        let Some(place) = faxsprite_play::standing_places(empty, data).find(at_wall) else {
            return false;
        };
        let mut ram = empty.clone();
        ((ram[HERO_X], ram[HERO_Y]), ram[SELECTED_ITEM]) = (place, gear::MATTOCK);
        self.causes(&ram, Buttons::DOWN | Buttons::B, 1, |it| matches!(it, Event::ItemUsed { .. }))
    }

    /// Gives the hero everything, and finds what he cannot do without.
    fn needs(
        &mut self,
        plain: &Ram,
        held: Buttons,
        frames: usize,
        works: fn(&Event) -> bool,
    ) -> Option<Needs> {
        if self.causes(plain, held, frames, works) {
            return Some(Needs::default());
        }
        let mut rich = with_everything(plain);
        let keys = Thing::known().filter(|item| item.is_used_up()).map(Some);
        let key = [None].into_iter().chain(keys).find(|key| {
            rich[SELECTED_ITEM] = key.map_or(NONE, Thing::number);
            self.causes(&rich, held, frames, works)
        })?;
        let mut fails_without = |byte, value| {
            let mut poorer = rich.clone();
            poorer[byte] = value;
            !self.causes(&poorer, held, frames, works)
        };
        let mut items = Vec::new();
        for item in Thing::known() {
            let is_needed = match (item.special_bit(), item.kind()) {
                (Some(bit), _) => fails_without(SPECIAL_ITEMS, !bit),
                _ if !Thing::BEST_GEAR.contains(&item) => false,
                (_, Kind::Weapon) => fails_without(SELECTED_WEAPON, 0),
                (_, Kind::Armour) => fails_without(ARMOUR, 0),
                _ => fails_without(SHIELD, 0),
            };
            items.extend(is_needed.then_some(item));
        }
        let bits = (0..8).map(|bit| 1_u8 << bit);
        Some(Needs { key, items, quests: bits.filter(|&bit| fails_without(QUESTS, !bit)).sum() })
    }
}

fn with_everything(plain: &Ram) -> Ram {
    let mut ram = plain.clone();
    (ram[SPECIAL_ITEMS], ram[QUESTS]) = (u8::MAX, u8::MAX);
    for gear in [SELECTED_WEAPON, WEAPON, ARMOUR, SHIELD] {
        ram[gear] = gear::BEST;
    }
    screen::dress_hero(&mut ram);
    ram
}
