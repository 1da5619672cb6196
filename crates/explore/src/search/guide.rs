//! How long a state still needs to reach the goal. None of this bears on a proof.

use super::goal::{Goal, Target, is_drop, is_dying, is_hostile, weapon_outdoors};
use super::map::{End, FLOWN_PIXEL, FRAME, Map, Rest, Stretch, Times, WALKED_PIXEL};
use super::{Means, Rules};
use crate::terrain::{Move, Pose, is_flying};
use faxsprite_engine::blocks::{BLOCK, place_at};
use faxsprite_engine::data::Category;
use faxsprite_engine::data::tables::{SPELL_DAMAGES, WEAPON_DAMAGES};
use faxsprite_engine::gear::Thing;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, GameData, Ram, Side, Slot, hitbox, screen, travel};
use faxsprite_play::field::{Place, Shape};
use faxsprite_play::{ScreenId, Session};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

/// Added where the map knows no way. Such states still go by their distance. It is longer than
/// any route.
pub const NO_WAY: u32 = 100_000 * FRAME;
/// Added where it knows a way only to the target's screen.
const OUT_OF_REACH: u32 = 20_000 * FRAME;
/// Added far from a monster, which may have moved by the time that he is there.
const OUT_OF_SIGHT: u32 = 256 * WALKED_PIXEL;
const FAR: u32 = 500 * FRAME;
/// What a blow to the target is worth: more than it takes, so that a beam never passes one up.
const BLOW: u32 = 40 * FRAME;
/// What each of several monsters counts, so that a kill outweighs the walk to the next.
const FOE: u32 = 300 * FRAME;
/// The same for a coin.
const COIN: u32 = 60 * FRAME;
/// What each visit counts that a rare item still takes: more than its guards do.
const VISIT: u32 = 4000 * FRAME;
/// Added where he can only wait under his target.
const WAIT: u32 = 40 * FRAME;
/// Nearer than this to the target, the straight distance is the better measure.
const CLOSE: u32 = 24 * FRAME;
const WATCHED_FRAMES: usize = 400;
const JUMP_HEIGHT: i32 = 36;
const MOST_LANDINGS: usize = 1 << 16;

/// Estimates the time that a state still needs.
pub struct Guide<'a> {
    pub data: &'a GameData,
    pub goal: Goal,
    pub means: &'a Means,
    pub map: Map<'a>,
    aim: Aim,
    /// The times from each foothold: to a sprite, by how he meets it and the block that it is in; and
    /// last, off its screen.
    times: Vec<OnceLock<Times>>,
    /// Whether pressing Up at a door can lead to the goal.
    pub opens_doors: bool,
}

/// A goal, as something to head for.
struct Aim {
    /// The whole screen, if the goal is a sprite.
    zone: Zone,
    /// If the goal is about sprites: their screen, as he will find it.
    sprites: Option<Ram>,
    /// The kinds among those that keep to their height, so that it is no use to wait under them.
    level: Vec<u8>,
    /// What `VISITS` has to be for the target to be there, as with the rare items.
    visits: u8,
    /// What `--until` wants of other numbers than the hero's place.
    numbers: Vec<(Place, RangeInclusive<u32>)>,
}

/// What one thread keeps between estimates.
#[derive(Default)]
pub struct Scratch {
    /// How jumps and falls end, with and without a grab for a ladder.
    landings: FxHashMap<Pose, [Option<(End, Stretch)>; 2]>,
    /// Whether the way of the last estimate begins with the wing boots.
    pub takes_off: bool,
}

/// The places at which the hero has all but reached the goal.
#[derive(Clone, Copy)]
struct Zone {
    screen: ScreenId,
    x: [i32; 2],
    y: [i32; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Contact {
    Strike,
    Touch,
}

impl Zone {
    /// The pixels to go across, and up (negative) or down.
    fn offset(self, pose: Pose) -> (i32, i32) {
        let to = |at: u8, [low, high]: [i32; 2]| i32::from(at).clamp(low, high) - i32::from(at);
        (to(pose.x, self.x), to(pose.y, self.y))
    }

    fn straight_time(self, pose: Pose) -> u32 {
        let (across, down) = self.offset(pose);
        let elsewhere = if pose.screen_id() == self.screen { 0 } else { 512 };
        (across.unsigned_abs() + down.unsigned_abs() + elsewhere) * WALKED_PIXEL
    }

    /// Whether a jump straight up gets him in, or less than a block of flight.
    fn is_in_reach(self, pose: Pose) -> bool {
        let (across, down) = self.offset(pose);
        pose.screen_id() == self.screen
            && match pose.is_flying {
                true => across.abs().max(down.abs()) <= i32::from(BLOCK / 2),
                false => across == 0 && (-JUMP_HEIGHT..=0).contains(&down),
            }
    }

    /// Where he meets a sprite. With `by_block`, as if it were in the middle of its block.
    fn of_sprite(data: &GameData, ram: &Ram, slot: Slot, contact: Contact, by_block: bool) -> Zone {
        // How far to its left and to its right he can be.
        let (it, [left, right]) = match contact {
            Contact::Touch => (hitbox::body(ram, data, slot), [8, -8]),
            Contact::Strike => (hitbox::target(ram, data, slot), [22, 6]),
        };
        let (x, y) = if by_block { (it.x & 0xF0 | (BLOCK / 2), it.y & 0xF0) } else { (it.x, it.y) };
        let [x, y, width, height] = [x, y, it.width, it.height].map(i32::from);
        Zone {
            screen: ScreenId::of(ram),
            x: [x - left, x + (width + right).max(-left)],
            y: [y - 20, y + height.max(12) - 12],
        }
    }
}

impl Aim {
    fn of(rules: &Rules, start: &Session) -> Aim {
        let screen = rules.screen(start).unwrap_or(start.screen());
        let (whole, mut numbers) = (Zone { screen, x: [0, 255], y: [0, 255] }, Vec::new());
        let zone = match rules.goal {
            Goal::Leave(Side::Left) => Some(Zone { x: [-1; 2], ..whole }),
            Goal::Leave(Side::Right) => Some(Zone { x: [241; 2], ..whole }),
            Goal::Leave(Side::Top) => Some(Zone { y: [-1; 2], ..whole }),
            Goal::Leave(Side::Bottom) => Some(Zone { y: [193; 2], ..whole }),
            Goal::Door => {
                Some(travel::exits(start.game().data(), screen).next().map_or(whole, |it| {
                    let [x, y] = [it.block << 4, it.block & 0xF0].map(|at| [i32::from(at); 2]);
                    Zone { screen, x, y }
                }))
            }
            Goal::Enter(_) => Some(whole),
            Goal::Reach { x, y, within, .. } => {
                let [x, y] =
                    [x, y].map(|at| [-1, 1].map(|sign| i32::from(at) + sign * i32::from(within)));
                Some(Zone { screen, x, y })
            }
            Goal::Arrive { blocks, .. } => {
                let row = blocks.iter().position(|&row| row != 0).unwrap_or(0);
                let [x, y] =
                    [blocks[row].trailing_zeros() as i32, row as i32].map(|it| [it * 16; 2]);
                Some(Zone { screen, x, y })
            }
            Goal::Until => {
                let of_place = [AREA, SCREEN, HERO_X, HERO_Y];
                let bounds = rules.until.iter().flat_map(|it| it.bounds());
                numbers.extend(bounds.filter(|(place, _)| !of_place.contains(&place.first)));
                let ends = |byte: Byte| {
                    rules
                        .bound(byte)
                        .map_or([0, 255], |it| [*it.start(), *it.end()].map(|it| it as i32))
                };
                let is_place = of_place.iter().any(|&byte| rules.bound(byte).is_some());
                is_place.then(|| Zone { screen, x: ends(HERO_X), y: ends(HERO_Y) })
            }
            _ => None,
        };
        numbers.retain(|(place, _)| place.shape == Shape::Number);
        let sprites = zone.is_none().then(|| placed_sprites(start, screen));
        let is_there = |visits| {
            let found = visit(start, screen, visits);
            found.is_none_or(|it| {
                rules.goal.target().is_none_or(|target| target.slots(&it).next().is_some())
            })
        };
        let is_item = |it: Target| start.game().data().category(it.id) == Some(Category::Item);
        let visits = rules
            .goal
            .target()
            .filter(|&it| is_item(it))
            .and_then(|_| (0..16).find(|&it| is_there(it)));
        let level = if zone.is_none() { level_kinds(start, screen) } else { Vec::new() };
        Aim { zone: zone.unwrap_or(whole), sprites, level, visits: visits.unwrap_or(0), numbers }
    }
}

/// A screen with its sprites as they are placed, and hidden if they would hide from this hero.
fn placed_sprites(start: &Session, id: ScreenId) -> Ram {
    let mut ram = screen::new_game();
    _ = screen::load(&mut ram, start.game().data(), id.area, id.number);
    if let Some(found) = visit(start, id, u8::MAX - 1) {
        Slot::all().for_each(|slot| ram.put(HIDDEN.of(slot), found.is(HIDDEN.of(slot))));
    }
    ram
}

/// The kinds of monster on a screen that are at one height for a while, once they have landed.
pub fn level_kinds(start: &Session, id: ScreenId) -> Vec<u8> {
    let mut visit = start.clone();
    if visit.load_screen(id).is_err() {
        return Vec::new();
    }
    let mut frames = (0..WATCHED_FRAMES).map_while(|_| {
        visit.ram_mut()[HERO_Y] = 0xE0;
        visit.step_sprites(Buttons::NONE).ok()?;
        Some(Vec::from_iter(visit.sprites().map(|it| (it.id, it.y))))
    });
    let mut still = frames.nth(WATCHED_FRAMES / 4).unwrap_or_default();
    frames.for_each(|now| still.retain(|it| now.contains(it)));
    still.into_iter().map(|it| it.0).filter(|&id| is_hostile(start.game().data(), id)).collect()
}

/// A screen just after it has been loaded, with the hero out of the way.
fn visit(start: &Session, id: ScreenId, visits: u8) -> Option<Ram> {
    let mut visit = start.clone();
    visit.load_screen(id).ok()?;
    (visit.ram_mut()[HERO_Y], visit.ram_mut()[VISITS]) = (0xE0, visits);
    (0..2).try_for_each(|_| visit.step_sprites(Buttons::NONE)).ok()?;
    Some(visit.ram().clone())
}

impl<'a> Guide<'a> {
    /// `screens` are those that may be mapped, and `has` says what he has the use of.
    pub fn new(
        rules: &'a Rules,
        start: &'a Session,
        screens: &BTreeSet<ScreenId>,
        has: &dyn Fn(Thing) -> bool,
    ) -> Guide<'a> {
        let (data, goal, aim) = (start.game().data(), rules.goal, Aim::of(rules, start));
        let mut zones = Vec::new();
        if let Some(found) = &aim.sprites {
            let sprites = if start.screen() == aim.zone.screen { start.ram() } else { found };
            let contact =
                if matches!(goal, Goal::Kill(_)) { Contact::Strike } else { Contact::Touch };
            let slots = goal.target().into_iter().flat_map(|target| target.slots(sprites));
            zones.extend(slots.map(|slot| Zone::of_sprite(data, sprites, slot, contact, true)));
        }
        let arrives = |pose: Pose| match (&aim.sprites, goal) {
            // He has to get off the screen too.
            _ if aim.visits > 0 => false,
            (Some(_), _) => zones.is_empty() || zones.iter().any(|zone| zone.is_in_reach(pose)),
            (None, _) => is_as_good_as(goal, aim.zone, pose),
        };
        let map =
            Map::new(start, (screens, has), (goal, &rules.means), (aim.zone.screen, &arrives));
        let opens_doors = goal == Goal::Door || start.has_doors() && screens.len() > 1;
        let times = Vec::from_iter((0..=2 * 256).map(|_| OnceLock::new()));
        Guide { data, goal, means: &rules.means, map, aim, times, opens_doors }
    }

    /// Whether he is on the screen that the goal is about.
    pub fn is_in_sight(&self, ram: &Ram) -> bool {
        ScreenId::of(ram) == self.aim.zone.screen
    }

    /// Less is better.
    pub fn estimate(&self, ram: &Ram, scratch: &mut Scratch) -> u32 {
        scratch.takes_off = false;
        let time = match &self.aim.sprites {
            Some(found) => {
                let mut slots = self.goal.target().into_iter().flat_map(|it| it.slots(ram));
                // An item has yet to hide or vanish on the frame on which he enters.
                let is_shy = |it| self.aim.visits > 0 || self.is_guarded(it, found);
                let first = slots.next().filter(|_| self.is_in_sight(ram));
                let is_seen = match self.goal.target().is_some_and(is_shy) {
                    true => first.is_some_and(|it| ram.is(STARTED.of(it))),
                    false => self.is_in_sight(ram),
                };
                let visits = u32::from(self.aim.visits.saturating_sub(ram[VISITS])) * VISIT;
                match (is_seen, self.is_in_sight(ram) && first.is_none()) {
                    (true, _) => self.time_to_sprites(ram, ram, scratch),
                    (false, true) => visits + VISIT * 3 / 4 + self.time_off_screen(ram, scratch),
                    (false, false) => visits + self.time_to_sprites(ram, found, scratch),
                }
            }
            None => self.time_to_zone(ram, scratch),
        };
        let lack = |(place, range): &(Place, RangeInclusive<u32>)| {
            let value = place.number(ram);
            value.abs_diff(value.clamp(*range.start(), *range.end())).min(1 << 14) * 16 * FRAME
        };
        let lacks = self.aim.numbers.iter().map(lack).fold(0, u32::saturating_add).min(NO_WAY / 2);
        (time + lacks).saturating_sub(u32::from(ram[PUSH_TIMER]) * FRAME)
    }

    fn time_to_zone(&self, ram: &Ram, scratch: &mut Scratch) -> u32 {
        let zone = self.aim.zone;
        let times = self.times[0].get_or_init(|| {
            let footholds = self.map.footholds.iter().enumerate();
            let ends =
                footholds.map(|(number, &pose)| match is_as_good_as(self.goal, zone, pose) {
                    true => (number, zone.straight_time(pose)),
                    false => (number, NO_WAY + 4 * zone.straight_time(pose)),
                });
            let ends = ends.map(|(number, time)| (number, Rest::of(time)));
            self.map.times_to(ends.chain(self.map.finishes.iter().copied()))
        });
        self.way(ram, zone, times, scratch).total()
    }

    fn time_off_screen(&self, ram: &Ram, scratch: &mut Scratch) -> u32 {
        let times = self.times[2 * 256].get_or_init(|| {
            let footholds = self.map.footholds.iter().enumerate();
            let outside = footholds.filter(|(_, pose)| pose.screen_id() != self.aim.zone.screen);
            self.map.times_to(outside.map(|(number, _)| (number, Rest::of(0))))
        });
        self.way(ram, self.aim.zone, times, scratch).total()
    }

    pub fn is_prey(&self, id: u8) -> bool {
        is_hostile(self.data, id) && !self.means.spares.contains(&id)
    }

    /// Whether he has to kill this kind of sprite, of those on his screen.
    pub fn is_in_the_way(&self, ram: &Ram, id: u8) -> bool {
        self.is_in_sight(ram)
            && match (self.goal, self.goal.target()) {
                (Goal::Kill(target), _) => id == target.id,
                (_, Some(target)) => is_hostile(self.data, id) && self.is_guarded(target, ram),
                (goal, None) => goal.is_fight() && self.is_prey(id),
            }
    }

    /// For the hero of `ram`, and the sprites of `sprites`.
    fn time_to_sprites(&self, ram: &Ram, sprites: &Ram, scratch: &mut Scratch) -> u32 {
        let of_kind = |is_it: fn(&GameData, u8) -> bool| {
            Slot::all().filter(move |&slot| is_it(self.data, sprites[ID.of(slot)]))
        };
        let mut nearest = |slots: &mut dyn Iterator<Item = Slot>, contact| {
            slots.map(|slot| self.time_to_sprite(ram, sprites, slot, contact, scratch)).min()
        };
        let foes = |slots: &mut dyn Iterator<Item = Slot>| {
            slots.map(|slot| FOE + self.blows(ram, sprites, slot)).sum::<u32>()
        };
        match (self.goal, self.goal.target()) {
            (Goal::Kill(target), _) => {
                let time = |slot| nearest(&mut [slot].into_iter(), Contact::Strike).unwrap_or(0);
                let blows = target.slots(sprites).map(|slot| self.blows(ram, sprites, slot));
                let times =
                    target.slots(sprites).map(time).zip(blows).map(|(to, blows)| to + blows);
                times.min().unwrap_or(4 * NO_WAY)
            }
            (_, Some(target)) if self.is_guarded(target, sprites) => {
                let is_boss = |data: &GameData, id| {
                    is_hostile(data, id) && data.category(id) == Some(Category::Boss)
                };
                let guards = || {
                    of_kind(if of_kind(is_boss).next().is_some() { is_boss } else { is_hostile })
                };
                // He must not chase them to where he cannot get back to the item from.
                let to_item = nearest(&mut target.slots(sprites), Contact::Touch).unwrap_or(0);
                let astray =
                    if (OUT_OF_REACH..NO_WAY).contains(&to_item) { OUT_OF_REACH } else { 0 };
                astray
                    + 2 * FOE
                    + foes(&mut guards())
                    + nearest(&mut guards(), Contact::Strike).unwrap_or(0)
            }
            (_, Some(target)) => {
                nearest(&mut target.slots(sprites), Contact::Touch).unwrap_or(4 * NO_WAY)
            }
            (Goal::Die, _) => {
                let to_a_blow = nearest(&mut of_kind(is_hostile), Contact::Touch).unwrap_or(NO_WAY);
                let health = super::acts::health(ram);
                to_a_blow.max(u32::from(ram[INVULNERABLE]) * FRAME) + health * 2 * BLOW
            }
            _ => {
                let (dying, coins) = (of_kind(is_dying).count(), of_kind(is_drop).count());
                let prey = || Slot::all().filter(|&slot| self.is_prey(sprites[ID.of(slot)]));
                let next = nearest(&mut of_kind(is_drop), Contact::Touch)
                    .or_else(|| nearest(&mut prey(), Contact::Strike));
                let drops = dying as u32 * (FOE - COIN) + coins as u32 * COIN;
                // With a coin to fetch, the walk to the next monster is still to come.
                let later = if coins > 0 { FOE / 2 } else { 0 };
                foes(&mut prey()) + drops + later + next.unwrap_or(0)
            }
        }
    }

    fn is_guarded(&self, target: Target, sprites: &Ram) -> bool {
        self.data.category(target.id) == Some(Category::Item)
            && target.slots(sprites).map(|slot| sprites.is(HIDDEN.of(slot))).min() == Some(true)
    }

    /// The time that the blows which kill a sprite count for.
    fn blows(&self, ram: &Ram, sprites: &Ram, slot: Slot) -> u32 {
        let damage = match (weapon_outdoors(ram), ram[SELECTED_SPELL]) {
            (NONE, NONE) => 1,
            (NONE, spell) => self.data.tables.get(SPELL_DAMAGES, spell),
            (weapon, _) => self.data.tables.get(WEAPON_DAMAGES, weapon),
        };
        (u32::from(sprites[HEALTH.of(slot)]) + 1) * BLOW / u32::from(damage.max(1))
    }

    fn time_to_sprite(
        &self,
        ram: &Ram,
        sprites: &Ram,
        slot: Slot,
        contact: Contact,
        scratch: &mut Scratch,
    ) -> u32 {
        let zone = Zone::of_sprite(self.data, sprites, slot, contact, false);
        let is_level = self.aim.level.contains(&sprites[ID.of(slot)]);
        let may_come_down = !is_level
            && (contact == Contact::Strike || self.goal.target().is_none())
            || self.map.way_uses.is_none() && self.aim.visits == 0;
        let block = usize::from(place_at(sprites[X.of(slot)], sprites[Y.of(slot)]));
        let times = self.times[2 * block + contact as usize].get_or_init(|| {
            let zone = Zone::of_sprite(self.data, sprites, slot, contact, true);
            self.map.times_to(self.map.footholds.iter().enumerate().map(|(number, &pose)| {
                let straight = zone.straight_time(pose);
                let (across, down) = zone.offset(pose);
                let is_clear = || pose.is_flying || self.map.terrain.is_clear(pose, down);
                let time = match pose.screen_id() == zone.screen {
                    true if zone.is_in_reach(pose) && is_clear() => straight,
                    true if may_come_down && across == 0 && is_clear() => WAIT + straight,
                    true => OUT_OF_REACH + 4 * straight,
                    false => NO_WAY + 4 * straight,
                };
                (number, Rest::of(time))
            }))
        });
        let Way { flight, rest, run_up } = self.way(ram, zone, times, scratch);
        let straight = zone.straight_time(Pose::of(ram));
        let unseen = if contact == Contact::Strike { OUT_OF_SIGHT } else { CLOSE };
        let time = match (self.is_in_sight(ram), rest) {
            // The straight distance alone is level where he has to go round a corner.
            (true, ..CLOSE) if contact == Contact::Touch && straight > 0 => {
                straight.max(flight + rest)
            }
            (true, ..CLOSE) => straight,
            (true, ..FAR) => flight + rest,
            // A target that is out of reach for now may well come down.
            (true, OUT_OF_REACH..NO_WAY) if may_come_down => WAIT + straight,
            _ => flight + rest + unseen,
        };
        time + run_up.min(time / 2)
    }

    fn way(&self, ram: &Ram, zone: Zone, times: &Times, scratch: &mut Scratch) -> Way {
        let (pose, is_flying) = (self.map.terrain.pose(ram), is_flying(ram));
        let (way_from, momentum) =
            (|pose| self.map.way_from(pose, times, is_flying), self.map.momentum);
        let on_foot = if pose.is_at_rest() {
            scratch.takes_off |= !is_flying && self.map.takes_off(pose, times);
            // The slope to the next pixel rewards the fraction of it that he has covered.
            way_from(pose).map(|Rest { time, run }| {
                let share = |next: Pose, fraction: u8| {
                    let slope = way_from(next).map_or(0, |next| next.time as i32 - time as i32);
                    slope.clamp(-2 * FRAME as i32, 2 * FRAME as i32) * i32::from(fraction) / 256
                };
                let across = share(pose.moved(1, 0), ram[HERO_X_FRACTION]);
                let down = share(pose.moved(0, 1), ram[HERO_Y_FRACTION]);
                let run_up = momentum.loss(momentum.speed(ram), run);
                Way { flight: 0, rest: time.saturating_add_signed(across + down), run_up }
            })
        } else {
            let ends = scratch.landings_of(pose, &self.map).into_iter().flatten();
            let ways = ends.filter_map(|(end, Stretch { time: flight, speed, .. })| {
                let Rest { time: rest, run } = match end {
                    End::Goal => self.map.at_goal(),
                    End::Rest(pose) => way_from(pose)?,
                };
                Some(Way { flight, rest, run_up: momentum.loss(speed, run) })
            });
            ways.min_by_key(Way::total)
        };
        let by_air = pose.corners().filter(|_| is_flying).filter_map(|corner| {
            let rest = way_from(corner)?.time;
            let pixels = corner.x.abs_diff(pose.x) + corner.y.abs_diff(pose.y);
            let rest = match rest < CLOSE && zone.is_in_reach(corner) {
                true => zone.straight_time(pose),
                false => rest + u32::from(pixels) * FLOWN_PIXEL,
            };
            Some(Way { flight: 0, rest, run_up: momentum.loss(momentum.speed(ram), rest / 3) / 2 })
        });
        let best = on_foot.into_iter().chain(by_air).min_by_key(Way::total);
        best.unwrap_or(Way { flight: 0, rest: 2 * NO_WAY + zone.straight_time(pose), run_up: 0 })
    }
}

/// The times of the parts of a way.
struct Way {
    /// Until he lands.
    flight: u32,
    rest: u32,
    /// What he loses by not being at full speed yet.
    run_up: u32,
}

impl Way {
    fn total(&self) -> u32 {
        self.flight + self.rest + self.run_up
    }
}

/// For a goal that the map's moves cannot be relied on to meet.
fn is_as_good_as(goal: Goal, zone: Zone, pose: Pose) -> bool {
    let is_free = goal == Goal::Until || matches!(goal, Goal::Reach { .. }) && pose.is_flying;
    is_free && zone.is_in_reach(pose)
}

impl Scratch {
    fn landings_of(&mut self, pose: Pose, map: &Map) -> [Option<(End, Stretch)>; 2] {
        if self.landings.len() >= MOST_LANDINGS {
            self.landings.clear();
        }
        let land = |grabs_ladder| map.play(pose, Move::Land { grabs_ladder });
        *self.landings.entry(pose).or_insert_with(|| [false, true].map(land))
    }
}
