//! What a hero could get who flies, has all gold and titles, kills everything and uses nothing up.
//! What he cannot get, nobody can.

use super::grid::Cell;
use super::survey::{Needs, Offer, Source, Survey, is_rock, quest_names};
use faxsprite_engine::blocks::{BLOCK, place_at};
use faxsprite_engine::data::tables::SOLID_PROPERTIES;
use faxsprite_engine::data::world::{BUILDINGS, property};
use faxsprite_engine::gear::Thing;
use faxsprite_engine::ram::layout::{HERO_X, HERO_Y};
use faxsprite_engine::story::{Action, Belongings, Condition};
use faxsprite_engine::travel::{self, Way};
use faxsprite_engine::{GameData, Ram};
use faxsprite_play::{Game, ScreenId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// How many causes a reason lists, and how deep it follows one.
const MOST_CAUSES: usize = 6;
const DEEPEST: usize = 3;

/// All that he gets to, and gets.
pub struct Generous<'a> {
    data: &'a GameData,
    survey: &'a Survey,
    gains: Gains,
    cells: FxHashSet<Cell>,
    screens: BTreeSet<ScreenId>,
    /// The locks that he stood before in vain, and the screens behind them.
    shut: BTreeSet<(usize, ScreenId)>,
}

#[derive(Clone, Default, PartialEq, Eq)]
struct Gains {
    items: BTreeSet<Thing>,
    quests: u8,
    temples: BTreeSet<u8>,
    is_won: bool,
}

impl<'a> Generous<'a> {
    /// From the start of a game, with the sources that `is_there` lets be.
    pub fn explore(
        data: &'a GameData,
        survey: &'a Survey,
        start: &Ram,
        is_there: impl Fn(&Source) -> bool,
    ) -> Generous<'a> {
        let hero = Belongings::of(start);
        let gains = Gains {
            items: Thing::known().filter(|&item| hero.has(item)).collect(),
            quests: hero.quests,
            temples: [hero.temple].into(),
            is_won: false,
        };
        let (cells, screens, shut) = Default::default();
        let mut me = Generous { data, survey, gains, cells, screens, shut };
        let mut first = vec![Cell {
            screen: ScreenId::of(start),
            block: place_at(start[HERO_X], start[HERO_Y]),
        }];
        let outside = travel::destination(start, data, Way::Gate)
            .filter(|_| first[0].screen.area == BUILDINGS);
        first.extend(outside.map(|to| Cell { screen: travel::screen_of(&to), block: to.block }));
        loop {
            me.flood(&first);
            let mut gains = me.gains.clone();
            let in_reach = survey.sources.iter().filter(|it| me.screens.contains(&it.screen));
            in_reach.filter(|it| is_there(it)).for_each(|it| me.draw_on(it, false, &mut gains));
            if gains == me.gains || std::mem::replace(&mut me.gains, gains).is_won {
                return me;
            }
        }
    }

    pub fn is_won(&self) -> bool {
        self.gains.is_won
    }

    fn meets(&self, needs: &Needs) -> bool {
        self.gains.quests & needs.quests == needs.quests
            && needs.all_items().all(|item| self.gains.items.contains(&item))
    }

    /// With `anyhow`, he meets all conditions.
    fn draw_on(&self, source: &Source, anyhow: bool, gains: &mut Gains) {
        let may_hold = |condition| match condition {
            Condition::Has(item) => {
                anyhow || Thing::known().all(|it| it != item) || self.gains.items.contains(&item)
            }
            Condition::Quest(bits) => anyhow || self.gains.quests & bits != 0,
            _ => true,
        };
        gains.is_won |= source.offer == Offer::Ending;
        gains.items.extend(source.gift().iter().flat_map(|gift| &gift.items));
        gains.quests |= source.gift().map_or(0, |gift| gift.quests);
        let actions = source.dialogues().iter().flat_map(|&number| {
            match self.survey.story.dialogues.get(usize::from(number)) {
                Some(dialogue) => dialogue.possible(may_hold),
                // A pack's other dialogues are its host's, and a ROM's could not be read.
                None if self.data.is_pack => Vec::new(),
                None => vec![&Action::Unknown],
            }
        });
        for action in actions {
            match action {
                Action::Give(item) => _ = gains.items.insert(*item),
                Action::Sell(wares) => gains.items.extend(wares.iter().map(|ware| ware.item)),
                Action::Quest(bits) => gains.quests |= bits,
                Action::Temple(number) => _ = gains.temples.insert(*number),
                Action::Ending | Action::Unknown => gains.is_won = true,
                _ => {}
            }
        }
    }

    fn flood(&mut self, first: &[Cell]) {
        let (data, survey) = (self.data, self.survey);
        let temples =
            self.gains.temples.iter().filter_map(|&it| survey.story.temples.get(usize::from(it)));
        let temples = temples
            .flat_map(|it| [it.inside, it.outside].map(|screen| Cell { screen, block: it.block }));
        let mut next = Vec::from_iter(first.iter().copied().chain(temples));
        let mut exits = FxHashMap::default();
        self.cells.clear();
        self.shut.clear();
        while let Some(cell) = next.pop() {
            let Cell { screen, block } = cell;
            if data.screen(screen.area, screen.number).is_none() || !self.cells.insert(cell) {
                continue;
            }
            self.screens.insert(screen);
            if screen.area == BUILDINGS {
                continue;
            }
            next.extend(cell.next(data, |cell| self.is_open(cell)));
            for exit in
                &*exits.entry(screen).or_insert_with(|| Vec::from_iter(travel::exits(data, screen)))
            {
                use property::*;
                let is_here = match exit.way {
                    Way::Door { block: door } => door == block,
                    Way::Passage => matches!(cell.property(data), PASSAGE | LADDER_PASSAGE),
                    Way::Gate => matches!(cell.property(data), GATE | HIDDEN_GATE),
                };
                let Some(to) = exit.to.filter(|_| is_here) else { continue };
                let to = Cell { screen: travel::screen_of(&to), block: to.block };
                let is_shut = |&lock: &usize| {
                    survey.locks[lock].needs.as_ref().is_some_and(|it| !self.meets(it))
                };
                match survey.lock_at(screen, block).filter(is_shut) {
                    Some(lock) => _ = self.shut.insert((lock, to.screen)),
                    None => next.push(to),
                }
            }
        }
    }

    fn is_open(&self, cell: Cell) -> bool {
        let (data, Cell { screen, block }) = (self.data, cell);
        if !cell.is_solid(data) || cell.property(data) == property::CRUMBLING {
            return true;
        }
        let is_rock =
            [block, block.wrapping_sub(BLOCK)].iter().any(|&it| is_rock(data, screen, it));
        let is_dug =
            (is_rock || self.survey.digs_anywhere) && self.gains.items.contains(&Thing::MATTOCK);
        let properties = &data.areas[usize::from(screen.area)].properties;
        let mut stones =
            self.survey.stones.iter().filter(|stone| stone.screen == screen).peekable();
        // A stone that the survey could not push may still give way.
        let is_unknown = stones.peek().is_none() && cell.property(data) == property::PUSHABLE;
        is_dug
            || is_unknown
            || stones.any(|stone| {
                let property = properties[usize::from(stone.blocks[usize::from(block)])];
                self.meets(&stone.needs) && data.tables.get(SOLID_PROPERTIES, property) == 0
            })
    }

    /// Why he has not won: a sentence, and its causes.
    pub fn reason(&self, game: &Game) -> Vec<String> {
        let ending = self.survey.sources.iter().find(|source| source.offer == Offer::Ending);
        let Some(ending) = ending else { return vec!["no screen ends the game".into()] };
        let mut causes = Vec::new();
        for &(lock, behind) in self.shut.iter().filter(|it| !self.screens.contains(&it.1)) {
            let lock = &self.survey.locks[lock];
            let (from, to) = (game.screen_name(lock.screen), game.screen_name(behind));
            let lacks =
                lock.needs.iter().map(|needs| self.lacks(game, needs, 1)).collect::<String>();
            causes.push(format!("the door from {from} to {to} needs {lacks}"));
        }
        for stone in self
            .survey
            .stones
            .iter()
            .filter(|it| self.screens.contains(&it.screen) && !self.meets(&it.needs))
        {
            let lacks = self.lacks(game, &stone.needs, 1);
            causes.push(format!("the stone on {} needs {lacks}", game.screen_name(stone.screen)));
        }
        let cut = game.screens().filter(|it| !self.screens.contains(it)).filter_map(|screen| {
            let sides = self.data.screen(screen.area, screen.number)?.neighbours;
            let sides = sides.map(|number| ScreenId { number, ..screen });
            let leads_here = |from: &ScreenId| {
                self.data
                    .screen(from.area, from.number)
                    .is_some_and(|it| it.neighbours.contains(&screen.number))
            };
            let from = sides.into_iter().find(|it| self.screens.contains(it))?;
            let (from_name, to) = (game.screen_name(from), game.screen_name(screen));
            Some(match leads_here(&from) {
                true => (1, format!("walls or rocks part {from_name} from {to}")),
                false => (0, format!("{to} lies beside {from_name}, which has no edge to it")),
            })
        });
        let (cut, walled): (Vec<_>, Vec<_>) = cut.partition(|it| it.0 == 0);
        causes.splice(..0, cut.into_iter().map(|it| it.1));
        causes.extend(walled.into_iter().map(|it| it.1));
        causes.dedup();
        causes.truncate(MOST_CAUSES);
        let (end, reached) =
            (game.screen_name(ending.screen), crate::count(self.screens.len(), "screen"));
        causes.insert(0, format!("the ending on {end} cannot be reached, but only {reached}"));
        causes
    }

    /// The first thing of these that he lacks, and why.
    fn lacks(&self, game: &Game, needs: &Needs, depth: usize) -> String {
        let item = needs.all_items().find(|item| !self.gains.items.contains(item));
        let quest = needs.quests & !self.gains.quests;
        let quest = quest & quest.wrapping_neg();
        let name = item.map_or_else(|| quest_names(quest).collect(), |item| item.to_string());
        let giver = self.survey.sources.iter().filter(|source| {
            let mut gains = Gains::default();
            self.draw_on(source, true, &mut gains);
            item.map_or(gains.quests & quest != 0, |item| gains.items.contains(&item))
        });
        let Some(giver) = giver.min_by_key(|it| !self.screens.contains(&it.screen)) else {
            return format!("{name}, which is nowhere to be had");
        };
        let who =
            format!("{} on {}", game.sprite_name(giver.sprite.id), game.screen_name(giver.screen));
        if !self.screens.contains(&giver.screen) {
            return format!("{name}, from the {who}, which cannot be reached");
        }
        let dialogue = self.survey.story.dialogues.get(usize::from(giver.sprite.value));
        let asked = dialogue.iter().flat_map(|it| &it.actions).find_map(|action| match *action {
            Action::If(Condition::Has(it), _)
                if Some(it) != item && !self.gains.items.contains(&it) =>
            {
                Some(Needs { items: vec![it], ..Needs::default() })
            }
            Action::If(Condition::Quest(quests), _)
                if quests != quest && self.gains.quests & quests == 0 =>
            {
                Some(Needs { quests, ..Needs::default() })
            }
            _ => None,
        });
        match asked.filter(|_| depth < DEEPEST) {
            Some(asked) => {
                format!("{name}, for which the {who} asks {}", self.lacks(game, &asked, depth + 1))
            }
            None => format!("{name}, from the {who}"),
        }
    }
}
