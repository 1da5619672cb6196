//! Which states a beam keeps, and which buttons it tries. None of this bears on a proof.

use super::goal::{Goal, Target, weapon_outdoors};
use super::map::{End, FRAME, Map, WALKED_PIXEL};
use crate::terrain::{Move, Pose};
use faxsprite_engine::blocks::{BLOCK, place_at, property_at};
use faxsprite_engine::data::tables::{SPELL_DAMAGES, WEAPON_DAMAGES};
use faxsprite_engine::data::world::property;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Gait, GameData, Ram, Side, Slot, hitbox, screen, travel};
use faxsprite_play::{ScreenId, Session};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::sync::OnceLock;

/// Added where the map knows no way. Such states still go by their distance. It is longer than
/// any route.
const NO_WAY: u32 = 100_000 * FRAME;
/// Added outside the target's screen, where it may have moved by the time that he has come in.
const OUT_OF_SIGHT: u32 = 256 * WALKED_PIXEL;
/// What a blow to the target is worth: more than it takes, so that a beam never passes one up.
const BLOW: u32 = 40 * FRAME;
/// Nearer than this to the target, the straight distance is the better measure.
const CLOSE: u32 = 24 * FRAME;
/// On a longer way than this, health is worth no more.
const LONG_WAY: u32 = 600 * FRAME;
const JUMP_HEIGHT: i32 = 36;
const MOST_LANDINGS: usize = 1 << 16;

/// Estimates the time that a state still needs.
pub struct Guide<'a> {
    data: &'a GameData,
    goal: Goal,
    map: Map<'a>,
    /// The times from each foothold: for a sprite as the goal, by the block that it is in.
    times: Vec<OnceLock<Vec<u32>>>,
    /// The same, for a sprite on a screen that he has yet to enter.
    times_from_afar: OnceLock<Vec<u32>>,
    start_screen: ScreenId,
    /// The screen that the goal names, with its sprites as they are placed.
    far_screen: Ram,
    /// Whether pressing Up at a door can lead to the goal.
    opens_doors: bool,
}

/// How jumps and falls end, with and without a grab for a ladder. One thread's cache.
#[derive(Default)]
pub struct Landings(FxHashMap<Pose, [Option<(End, u32)>; 2]>);

/// The places at which the hero has all but reached the goal.
#[derive(Clone, Copy)]
struct Zone {
    screen: ScreenId,
    x: [i32; 2],
    y: [i32; 2],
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
}

impl<'a> Guide<'a> {
    /// `screens` are those worth mapping.
    pub fn new(start: &'a Session, screens: &BTreeSet<ScreenId>, goal: Goal) -> Guide<'a> {
        let (map, times) = (Map::new(start, screens, goal), vec![OnceLock::new(); 256]);
        let opens_doors = goal == Goal::Door || start.has_doors() && screens.len() > 1;
        let (data, start_screen) = (start.game().data(), start.screen());
        let mut far_screen = screen::new_game();
        goal.screen().and_then(|it| screen::load(&mut far_screen, data, it.area, it.number));
        let times_from_afar = OnceLock::new();
        Guide { data, goal, map, times, times_from_afar, start_screen, far_screen, opens_doors }
    }

    pub fn useful_buttons(&self, ram: &Ram) -> impl Iterator<Item = Buttons> + use<> {
        let can_talk = matches!(self.goal, Goal::Talk(target) if target.is_in_sight(ram));
        useful_buttons(ram, can_talk || self.opens_doors && is_near_door(ram))
    }

    /// Less is better. `caution` is the least frames that a point of health is worth.
    pub fn estimate(&self, ram: &Ram, caution: u32, landings: &mut Landings) -> u32 {
        let time = match self.goal {
            Goal::Kill(target) | Goal::Talk(target) => self.time_to_target(ram, target, landings),
            Goal::Leave(side) => {
                let (x, y) = match side {
                    Side::Left => ([-1; 2], [0, 255]),
                    Side::Right => ([241; 2], [0, 255]),
                    Side::Top => ([0, 255], [-1; 2]),
                    Side::Bottom => ([0, 255], [193; 2]),
                };
                self.time_to_zone(ram, Zone { screen: self.start_screen, x, y }, landings)
            }
            Goal::Door => {
                let first = travel::exits(self.data, self.start_screen).next();
                let [x, y] = first.map_or([[0, 255]; 2], |exit| {
                    [exit.block << 4, exit.block & 0xF0].map(|at| [i32::from(at); 2])
                });
                self.time_to_zone(ram, Zone { screen: self.start_screen, x, y }, landings)
            }
            Goal::Enter(screen) => {
                self.time_to_zone(ram, Zone { screen, x: [0, 255], y: [0, 255] }, landings)
            }
            Goal::Reach { screen, x, y, within } => {
                let [x, y] =
                    [x, y].map(|at| [-1, 1].map(|sign| i32::from(at) + sign * i32::from(within)));
                self.time_to_zone(ram, Zone { screen, x, y }, landings)
            }
        };
        // Health matters more the less there is of it, and the longer the way still is.
        let (health, way) = (u32::from(ram[HERO_HEALTH]), time.min(LONG_WAY));
        let lost = u32::from(u8::MAX) - health;
        time + caution * (way / (health + 8) + lost * FRAME)
    }

    /// Of a blow, if he is armed.
    fn damage(&self, ram: &Ram) -> Option<u32> {
        let damage = match (weapon_outdoors(ram), ram[SELECTED_SPELL]) {
            (NONE, NONE) => return None,
            (NONE, spell) => self.data.tables.get(SPELL_DAMAGES, spell),
            (weapon, _) => self.data.tables.get(WEAPON_DAMAGES, weapon),
        };
        Some(damage.max(1).into())
    }

    fn time_to_zone(&self, ram: &Ram, zone: Zone, landings: &mut Landings) -> u32 {
        let times =
            self.times[0].get_or_init(|| self.times_to(zone, self.map.finishes.iter().copied()));
        let (flight, rest) = self.way(ram, zone, times, landings);
        flight + rest + self.run_up(ram, rest)
    }

    fn time_to_target(&self, ram: &Ram, target: Target, landings: &mut Landings) -> u32 {
        let sprites = if target.is_in_sight(ram) { ram } else { &self.far_screen };
        let damage = self.damage(ram).filter(|_| matches!(self.goal, Goal::Kill(_)));
        let time = |slot| {
            let approach = self.time_to_sprite(ram, sprites, slot, landings);
            let health = u32::from(sprites[HEALTH.of(slot)]) + 1;
            let blows = damage.map_or(0, |damage| health * BLOW / damage);
            approach + blows + self.run_up(ram, approach)
        };
        target.slots(sprites).map(time).min().unwrap_or(4 * NO_WAY)
    }

    /// Until the hero of `ram` can strike or talk to one of `sprites`.
    fn time_to_sprite(&self, ram: &Ram, sprites: &Ram, slot: Slot, landings: &mut Landings) -> u32 {
        // How far to its left and to its right he can be.
        let (target, [left, right]) = match self.goal {
            Goal::Talk(_) => (hitbox::body(sprites, self.data, slot), [8, -8]),
            _ => (hitbox::target(sprites, self.data, slot), [22, 6]),
        };
        let zone_at = |x: u8, y: u8| {
            let [x, y, width, height] = [x, y, target.width, target.height].map(i32::from);
            Zone {
                screen: ScreenId::of(sprites),
                x: [x - left, x + width + right],
                y: [y - 20, y + height.max(12) - 12],
            }
        };
        let zone = zone_at(target.x, target.y);
        if ScreenId::of(ram) != zone.screen {
            let times = self.times_from_afar.get_or_init(|| {
                let footholds = self.map.footholds.iter().enumerate();
                let there = footholds.filter(|(_, pose)| pose.screen_id() == zone.screen);
                self.times_to(zone, there.map(|(number, &pose)| (number, zone.straight_time(pose))))
            });
            let (flight, rest) = self.way(ram, zone, times, landings);
            return flight + rest + OUT_OF_SIGHT;
        }
        let times = self.times[usize::from(place_at(target.x, target.y))].get_or_init(|| {
            let zone = zone_at(target.x & 0xF0 | (BLOCK / 2), target.y & 0xF0);
            let footholds = self.map.footholds.iter().enumerate();
            let in_reach = footholds.filter(|&(_, &pose)| {
                let (across, down) = zone.offset(pose);
                pose.screen_id() == zone.screen && across == 0 && (-JUMP_HEIGHT..=0).contains(&down)
            });
            self.times_to(zone, in_reach.map(|(number, &pose)| (number, zone.straight_time(pose))))
        });
        match self.way(ram, zone, times, landings) {
            (_, ..CLOSE) => zone.straight_time(Pose::of(ram)),
            // A target that is out of reach for now may well come down.
            (_, NO_WAY..) => CLOSE + zone.straight_time(Pose::of(ram)),
            (flight, rest) => flight + rest,
        }
    }

    fn times_to(&self, zone: Zone, ends: impl Iterator<Item = (usize, u32)>) -> Vec<u32> {
        let footholds = self.map.footholds.iter().enumerate();
        let short_of_it =
            footholds.map(|(number, &pose)| (number, NO_WAY + 4 * zone.straight_time(pose)));
        self.map.times_to(ends.chain(short_of_it))
    }

    /// The time until he lands, and the time from there.
    fn way(&self, ram: &Ram, zone: Zone, times: &[u32], landings: &mut Landings) -> (u32, u32) {
        let pose = Pose::of(ram);
        let time_from = |pose| self.map.number(pose).map(|number| times[number]);
        let off_the_map = (0, 2 * NO_WAY + zone.straight_time(pose));
        let known = if pose.is_at_rest() {
            // The slope to the next pixel rewards the fraction of it that he has covered.
            time_from(pose).map(|time| {
                let share = |next: Pose, fraction: u8| {
                    let slope = time_from(next).map_or(0, |next| next as i32 - time as i32);
                    slope.clamp(-2 * FRAME as i32, 2 * FRAME as i32) * i32::from(fraction) / 256
                };
                let across = share(pose.moved(1, 0), ram[HERO_X_FRACTION]);
                (
                    0,
                    time.saturating_add_signed(
                        across + share(pose.moved(0, 1), ram[HERO_Y_FRACTION]),
                    ),
                )
            })
        } else {
            let ends = landings.of(pose, &self.map).into_iter().flatten();
            let ways = ends.filter_map(|(end, flight)| match end {
                End::Goal => Some((flight, 0)),
                End::Rest(pose) => Some((flight, time_from(pose)?)),
            });
            ways.min_by_key(|(flight, rest)| flight + rest)
        };
        let (flight, rest) = known.unwrap_or(off_the_map);
        let flown = zone.straight_time(pose);
        if ram.is(HERO_FLYING) && flown < flight + rest { (0, flown) } else { (flight, rest) }
    }

    /// The time that he loses on a way by not being at full speed yet.
    fn run_up(&self, ram: &Ram, way: u32) -> u32 {
        let gait = Gait::of(&self.data.tables, ram[TITLE]);
        let speed = if ram.is(HERO_WALKING) { ram.word(HERO_SPEED) } else { gait.starting_speed };
        let lack = u32::from(gait.top_speed.saturating_sub(speed));
        let until_full_speed = lack * FRAME / u32::from(gait.acceleration.max(1));
        way.min(until_full_speed / 2).saturating_mul(lack) / u32::from(gait.top_speed.max(1))
    }

    /// States of one niche are much alike. A beam keeps some of many niches, so that a step which
    /// pays only later, such as a swing or a run-up, is not crowded out.
    pub fn niche(&self, ram: &Ram, caution: u32) -> u32 {
        let doing = ram[HERO_FLAGS] & !(HERO_JUMPED.1 | HERO_AT_LADDER.1);
        let jump = if ram.is(HERO_JUMPING) { ram[JUMP_STEP] / 4 } else { 0 };
        let is_fight = caution > 0 || matches!(self.goal, Goal::Kill(it) if it.is_in_sight(ram));
        let swing = if ram.is(HERO_SWINGING) && is_fight {
            ram[SWING_PHASE] * 8 + ram[SWING_TIMER] / 2
        } else {
            0
        };
        let place = [ram[AREA], ram[SCREEN], ram[HERO_X] / 8, ram[HERO_Y] / 8];
        let state = [doing, jump, swing, ram[SPELL], ram[SELECTED_ITEM], ram[HERO_HEALTH]];
        let chance =
            Slot::all().fold(0, |ways, slot| ways << 1 | ram[FLAGS.of(slot)] & FACES_RIGHT.1);
        let healths = Slot::all().fold(0_u8, |sum, slot| sum.wrapping_add(ram[HEALTH.of(slot)]));
        (FxBuildHasher.hash_one((place, state, chance, healths)) >> 16) as u32
    }
}

impl Landings {
    fn of(&mut self, pose: Pose, map: &Map) -> [Option<(End, u32)>; 2] {
        if self.0.len() >= MOST_LANDINGS {
            self.0.clear();
        }
        let land = |grabs_ladder| map.play(pose, Move::Land { grabs_ladder });
        *self.0.entry(pose).or_insert_with(|| [false, true].map(land))
    }
}

/// Whether the hero can be in front of a door once he has made the next frame's move.
fn is_near_door(ram: &Ram) -> bool {
    let is_door = |across: u8, down: i8| {
        let place =
            place_at(ram[HERO_X].wrapping_add(across), ram[HERO_Y].wrapping_add_signed(down));
        property_at(ram, place) == property::DOOR
    };
    [4, 11].into_iter().any(|across| is_door(across, -8) || is_door(across, 8))
}

/// The buttons worth trying, the plainest first. A is always among them: held, it steers the
/// random numbers even where it starts no jump.
fn useful_buttons(ram: &Ram, can_knock: bool) -> impl Iterator<Item = Buttons> + use<> {
    let when = |is_useful: bool, buttons| is_useful.then_some(buttons);
    let can_climb = ram.is(HERO_AT_LADDER) || ram.is(HERO_FLYING);
    let acts = [
        Some(Buttons::NONE),
        when(can_climb || can_knock, Buttons::UP),
        when(can_climb, Buttons::DOWN),
        when(ram[WEAPON] != NONE && !ram.is(HERO_SWINGING), Buttons::B),
        when(ram[SELECTED_SPELL] != NONE && ram[SPELL] == NONE, Buttons::UP | Buttons::B),
        when(ram[SELECTED_ITEM] != NONE, Buttons::DOWN | Buttons::B),
    ];
    let walks = [Buttons::NONE, Buttons::RIGHT, Buttons::LEFT];
    let moves =
        [Buttons::NONE, Buttons::A].into_iter().flat_map(move |jump| walks.map(|walk| walk | jump));
    acts.into_iter().flatten().flat_map(move |act| moves.clone().map(move |it| it | act))
}
