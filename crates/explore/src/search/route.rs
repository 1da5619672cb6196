//! Which screens lie between the hero and a goal, going by edges and doors and ignoring walls.

use super::Error;
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::gear::{KEY_NAMES, Thing, key_name};
use faxsprite_engine::ram::layout::{NEIGHBOURS, NONE};
use faxsprite_engine::travel::{self, Way};
use faxsprite_engine::{GameData, Ram, Side};
use faxsprite_play::{ScreenId, Session};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::iter::successors;

/// Which locks open. With none, no way is taken at all.
type Locks<'a> = Option<&'a dyn Fn(u8) -> bool>;
/// Each screen that the hero can get to, with the one before it on a shortest way there.
type CameFrom = BTreeMap<ScreenId, Option<ScreenId>>;

pub struct Route {
    /// Those that are worth mapping.
    pub screens: BTreeSet<ScreenId>,
    /// The fewest that the hero has to cross.
    pub length: u32,
}

/// The screens on the way to `goal`, or why it cannot be reached. `has` says what the hero can have
/// the use of.
pub fn to(goal: ScreenId, start: &Session, has: &dyn Fn(Thing) -> bool) -> Result<Route, Error> {
    let (data, ram) = (start.game().data(), start.ram());
    let own = |lock| opens(lock, has);
    let came_from = spread(data, ram, start.has_doors().then_some(&own));
    if came_from.contains_key(&goal) {
        let length = path(&came_from, goal).count() as u32;
        let matters = |it: &ScreenId| it.area != BUILDINGS || [goal, start.screen()].contains(it);
        return Ok(Route { screens: came_from.into_keys().filter(matters).collect(), length });
    }
    let reaches = |opens: &dyn Fn(u8) -> bool| spread(data, ram, Some(opens)).contains_key(&goal);
    let mut locks = 1..=KEY_NAMES.len() as u8;
    Err(if !reaches(&|_| true) {
        Error::NoWay(goal)
    } else if !start.has_doors() {
        Error::NeedsDoors(goal)
    } else {
        let missing = locks.find(|&missing| reaches(&|lock| lock == missing || own(lock)));
        Error::Locked(missing.and_then(key_name).unwrap_or("more than one key or ring"))
    })
}

pub fn opens(lock: u8, has: &dyn Fn(Thing) -> bool) -> bool {
    lock == 0 || Thing::for_lock(lock).is_some_and(has)
}

/// The screens that edges and doors lead to, through any lock: the nearest first.
pub fn by_distance(start: &Session) -> Vec<ScreenId> {
    let came_from = spread(start.game().data(), start.ram(), Some(&|_| true));
    let mut screens = Vec::from_iter(came_from.keys().copied());
    screens.sort_by_cached_key(|&screen| path(&came_from, screen).count());
    screens
}

/// The nearest other screen that is wanted, through any lock.
pub fn nearest(start: &Session, is_wanted: impl Fn(ScreenId) -> bool) -> Option<ScreenId> {
    by_distance(start).into_iter().find(|&it| it != start.screen() && is_wanted(it))
}

/// From `end` back to the hero.
fn path(came_from: &CameFrom, end: ScreenId) -> impl Iterator<Item = ScreenId> {
    successors(Some(end), |screen| came_from[screen])
}

fn spread(data: &GameData, ram: &Ram, locks: Locks) -> CameFrom {
    let here = ScreenId::of(ram);
    let (mut came_from, mut queue) = (BTreeMap::new(), VecDeque::from([(here, None)]));
    while let Some((screen, before)) = queue.pop_front() {
        if came_from.contains_key(&screen) {
            continue;
        }
        came_from.insert(screen, before);
        let neighbours = match data.screen(screen.area, screen.number) {
            Some(loaded) if screen != here => loaded.neighbours,
            _ => Side::ALL.map(|side| ram[NEIGHBOURS.at(side as u8)]),
        };
        let beside = neighbours.into_iter().filter(|&number| number != NONE);
        queue.extend(beside.map(|number| (ScreenId { number, ..screen }, Some(screen))));
        let Some(opens) = locks else { continue };
        let open = travel::exits(data, screen).filter(|exit| opens(exit.lock));
        // Any other building lets him out where he has already been.
        let is_first_room = screen == here && screen.area == BUILDINGS;
        let way_out = is_first_room.then(|| travel::destination(ram, data, Way::Gate));
        let behind = open.map(|exit| exit.to).chain(way_out).flatten();
        queue.extend(behind.map(|to| (travel::screen_of(&to), Some(screen))));
    }
    came_from
}
