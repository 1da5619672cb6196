//! The game as places and the ways between them. A *place* is a part of a screen in which the hero
//! can get from everywhere to everywhere on foot, or a building as entered by one door.

use super::footholds::{End, FRAME, Footholds};
use super::graph;
use super::grid::Cell;
use super::survey::{Offer, Source, Survey, is_foe};
use crate::search::waits::{CUT, DOOR, MENU, MESSAGE, SCROLL};
use crate::terrain::Pose;
use faxsprite_engine::blocks::BLOCK;
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::travel::{self, Way};
use faxsprite_engine::{GameData, Ram};
use faxsprite_play::ScreenId;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

// Guesses, in frames.
pub const ROOM: u32 = 80;
const FOE: u32 = 25;
/// How far from a place a monster may start, for the hero to kill it from there.
const WEAPON_REACH: u8 = 64;
/// How far beside or above a place an item may lie, for him to jump at it.
const JUMP_REACH: u8 = 56;

pub type PlaceId = usize;
pub type WayId = usize;

pub struct World<'a> {
    pub data: &'a GameData,
    pub survey: &'a Survey,
    /// Whether its ways count on jumps at full speed from a ladder.
    pub has_stunts: bool,
    pub places: Vec<Place>,
    pub ways: Vec<Link>,
    /// By source: the places from which he can get at it.
    pub sites: Vec<Vec<PlaceId>>,
    /// By temple.
    pub temples: Vec<Option<PlaceId>>,
    /// By area, with the place of each foothold.
    areas: Vec<Option<(Footholds<'a>, Vec<PlaceId>)>>,
    /// By scene and by the cell outside its door.
    buildings: BTreeMap<(ScreenId, Cell), PlaceId>,
}

#[derive(Default)]
pub struct Place {
    pub screen: ScreenId,
    /// For each row, a bit for each column that he can rest nearest to.
    pub blocks: [u16; 13],
    pub ways: Vec<WayId>,
    /// The kinds of the screen's monsters that start near it.
    pub foes: Vec<u8>,
    /// Those of the others.
    pub far_foes: Vec<u8>,
    pub spots: Vec<(u8, u8)>,
}

impl Place {
    /// It is where he hovers at an item.
    pub fn is_aloft(&self) -> bool {
        self.screen.area != BUILDINGS && self.spots.is_empty()
    }

    /// The others are ledges and rungs that he only slips over.
    pub fn is_roomy(&self) -> bool {
        self.screen.area == BUILDINGS || self.spots.len() >= 8
    }
}

/// A way from one place to another.
pub struct Link {
    pub from: PlaceId,
    pub to: PlaceId,
    /// From the middle of one to the middle of the other.
    pub frames: u32,
    pub toll: Toll,
    /// All screens that it touches.
    pub screens: Vec<ScreenId>,
}

/// What a way asks of the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Toll {
    Free,
    /// One of the survey's.
    Lock(usize),
    Stone(usize),
    Rock,
    /// So many frames in the wing boots.
    Flight(u32),
}

/// The frames between each foothold of an area and the middle of its place.
struct Middles {
    from: Vec<u32>,
    to: Vec<u32>,
}

type Links = BTreeMap<(PlaceId, PlaceId, Toll), Link>;

impl<'a> World<'a> {
    pub fn of(data: &'a GameData, survey: &'a Survey, has_stunts: bool) -> World<'a> {
        let ways = data.areas.iter().flat_map(|area| {
            let walked = area.passages.iter().chain(&area.gates).map(|passage| passage.to);
            area.doors.iter().filter_map(|door| door.to).chain(walked)
        });
        let arrivals = Vec::from_iter(
            ways.map(|to| pose_at(Cell { screen: travel::screen_of(&to), block: to.block })),
        );
        let (places, ways, sites, temples, areas, buildings) = Default::default();
        let mut world =
            World { data, survey, has_stunts, places, ways, sites, temples, areas, buildings };
        let mut middles = Vec::new();
        for area in (0..=u8::MAX).take(data.areas.len()) {
            let footholds = (area != BUILDINGS)
                .then(|| Footholds::of_area(data, survey, area, &arrivals, has_stunts));
            middles.push(world.add_area(footholds));
        }
        let mut links = Links::new();
        (0..middles.len()).for_each(|area| world.link_area(area, &middles, &mut links));
        for temple in &survey.story.temples {
            let outside = Cell { screen: temple.outside, block: temple.block };
            let place = world.building(temple.inside, outside, &middles, &mut links);
            world.temples.push(place);
        }
        world.find_foes();
        links.into_values().for_each(|link| world.add_way(link));
        world.add_flights();
        for source in &survey.sources {
            let mut sites = world.sites_of(source);
            sites.extend(world.add_flights_to(source));
            world.sites.push(sites);
        }
        world
    }

    /// Where the hero of RAM is, or is about to land.
    pub fn place_of(&self, ram: &Ram) -> Option<PlaceId> {
        let screen = ScreenId::of(ram);
        if screen.area != BUILDINGS {
            return self.foothold(Pose::of(ram)).map(|it| it.0);
        }
        let to = travel::destination(ram, self.data, Way::Gate)?;
        let doors = self.buildings.iter().filter(|(key, _)| key.0 == screen);
        let distance =
            |cell: Cell| (cell.screen != travel::screen_of(&to), cell.block.abs_diff(to.block));
        doors.min_by_key(|(key, _)| distance(key.1)).map(|(_, &place)| place)
    }

    fn foothold(&self, pose: Pose) -> Option<(PlaceId, usize)> {
        let (footholds, places) = self.areas.get(usize::from(pose.area))?.as_ref()?;
        let number = footholds.under(pose)? as usize;
        Some((places[number], number))
    }

    fn add_area(&mut self, footholds: Option<Footholds<'a>>) -> Middles {
        let Some(footholds) = footholds else {
            self.areas.push(None);
            return Middles { from: Vec::new(), to: Vec::new() };
        };
        let arcs = Vec::from_iter(footholds.moves.iter().map(|moves| {
            let plain = moves.iter().filter(|it| it.toll == Toll::Free && it.through.is_empty());
            Vec::from_iter(plain.filter_map(|moved| match moved.end {
                End::Rest(pose) => Some((footholds.number(pose)?, moved.time)),
                End::Exit(..) => None,
            }))
        }));
        let (components, first) = (graph::components(&arcs), self.places.len());
        let mut members =
            vec![Vec::new(); components.iter().max().map_or(0, |&last| last as usize + 1)];
        (0..).zip(&components).for_each(|(number, &it)| members[it as usize].push(number));
        let mut middles = Vec::new();
        for numbers in &mut members {
            let pose = |number: &u32| footholds.poses[*number as usize];
            numbers.sort_by_key(|number| (pose(number).x, pose(number).y));
            middles.push(numbers[numbers.len() / 2]);
            let mut place = Place { screen: pose(&numbers[0]).screen_id(), ..Place::default() };
            for Pose { x, y, .. } in numbers.iter().map(pose) {
                let [column, row] = [x, y].map(|at| at.saturating_add(BLOCK / 2) / BLOCK);
                place.blocks[usize::from(row).min(12)] |= 1 << column;
                place.spots.push((x, y));
            }
            self.places.push(place);
        }
        let is_within = |from: u32, to: u32| components[from as usize] == components[to as usize];
        let [from, to] = [&arcs, &graph::reversed(&arcs)]
            .map(|arcs| graph::costs(arcs, middles.clone(), is_within));
        self.areas
            .push(Some((footholds, components.iter().map(|&it| first + it as usize).collect())));
        Middles { from, to }
    }

    fn link_area(&mut self, area: usize, middles: &[Middles], links: &mut Links) {
        let Some((footholds, places)) = &self.areas[area] else { return };
        let mut exits = Vec::new();
        for (number, moves) in footholds.moves.iter().enumerate() {
            for moved in moves {
                let (from, time) = (places[number], middles[area].from[number] + moved.time);
                let through =
                    moved.through.iter().map(|&number| ScreenId { area: area as u8, number });
                let is_sideways = |to: &u8| {
                    let from = self.data.screen(area as u8, footholds.poses[number].screen);
                    from.is_some_and(|it| it.neighbours[..2].contains(to))
                };
                let waits =
                    moved.through.iter().map(|it| if is_sideways(it) { SCROLL } else { CUT });
                let scrolls: u32 = waits.sum();
                let link = |to, time: u32, toll| Link {
                    from,
                    to,
                    frames: time / FRAME + scrolls,
                    toll,
                    screens: through.collect(),
                };
                match moved.end {
                    End::Rest(pose) => {
                        let Some(to) = footholds.number(pose).map(|it| it as usize) else {
                            continue;
                        };
                        if places[to] != from {
                            keep_best(
                                links,
                                link(places[to], time + middles[area].to[to], moved.toll),
                            );
                        }
                    }
                    End::Exit(screen, exit) => {
                        exits.push((link(from, time, moved.toll), screen, exit))
                    }
                }
            }
        }
        let mut arrivals = FxHashMap::default();
        for (link, screen, exit) in exits {
            let Some(to) = exit.to else { continue };
            let lock = self.survey.lock_at(screen, exit.block).map(Toll::Lock);
            // Behind a rock or a stone, the door's place is linked by itself.
            if link.toll != Toll::Free {
                continue;
            }
            let arrival = *arrivals.entry((screen, exit.block)).or_insert_with(|| {
                let there = Cell { screen: travel::screen_of(&to), block: to.block };
                match there.screen.area {
                    BUILDINGS => {
                        let outside = Cell { screen, block: exit.block };
                        self.building(there.screen, outside, middles, links).map(|it| (it, ROOM))
                    }
                    _ => self.arrival(there, middles),
                }
            });
            let Some((to, frames)) = arrival else { continue };
            let toll = lock.unwrap_or(Toll::Free);
            keep_best(links, Link { to, frames: link.frames + DOOR + frames, toll, ..link });
        }
    }

    /// The place of a hero who is put down in a cell, and the frames to its middle.
    fn arrival(&self, cell: Cell, middles: &[Middles]) -> Option<(PlaceId, u32)> {
        let (place, number) = self.foothold(pose_at(cell))?;
        Some((place, middles[usize::from(cell.screen.area)].to[number] / FRAME))
    }

    fn building(
        &mut self,
        scene: ScreenId,
        outside: Cell,
        middles: &[Middles],
        links: &mut Links,
    ) -> Option<PlaceId> {
        let (to, frames) = self.arrival(outside, middles)?;
        Some(*self.buildings.entry((scene, outside)).or_insert_with(|| {
            let (from, frames) = (self.places.len(), ROOM + DOOR + frames);
            self.places.push(Place { screen: scene, blocks: [u16::MAX; 13], ..Place::default() });
            keep_best(links, Link { from, to, frames, toll: Toll::Free, screens: Vec::new() });
            from
        }))
    }

    fn find_foes(&mut self) {
        for place in &mut self.places {
            let screen = self.data.screen(place.screen.area, place.screen.number);
            let foes =
                screen.iter().flat_map(|it| &it.placements).filter(|it| is_foe(self.data, it.id));
            for foe in foes {
                let is_near =
                    |&(x, y): &(u8, u8)| x.abs_diff(foe.x).max(y.abs_diff(foe.y)) <= WEAPON_REACH;
                match place.screen.area == BUILDINGS || place.spots.iter().any(is_near) {
                    true => place.foes.push(foe.id),
                    false => place.far_foes.push(foe.id),
                }
            }
        }
    }

    pub(super) fn add_way(&mut self, mut link: Link) {
        let [from, to] = [link.from, link.to].map(|place| &self.places[place]);
        link.screens.extend([from.screen, to.screen]);
        link.screens.sort();
        link.screens.dedup();
        link.frames += if from.screen == to.screen { 1 } else { FOE * to.foes.len() as u32 };
        link.frames += if link.toll == Toll::Free { 0 } else { MENU + MESSAGE };
        self.places[link.from].ways.push(self.ways.len());
        self.ways.push(link);
    }

    /// The places that are nearest to it. An item has none but those that are within a jump.
    fn sites_of(&self, source: &Source) -> Vec<PlaceId> {
        let distance = |place: &Place| {
            let sprite = source.sprite;
            let gap = |&(x, y): &(u8, u8)| {
                let (across, below) = (x.abs_diff(sprite.x), i32::from(y) - i32::from(sprite.y));
                // He is twice as tall as an item.
                let up = (below - 8).max(2 * (-24 - below)).max(0);
                let is_near = across <= JUMP_REACH && below <= JUMP_REACH.into();
                (is_near || !matches!(source.offer, Offer::Find(_)))
                    .then_some(i32::from(across.saturating_sub(8)) + up)
            };
            match source.offer {
                Offer::Ending if !place.foes.is_empty() => Some(0),
                _ if place.screen.area == BUILDINGS => Some(0),
                _ => place.spots.iter().filter_map(gap).min(),
            }
        };
        let here = self.places.iter().enumerate().filter(|it| it.1.screen == source.screen);
        let here = Vec::from_iter(here.filter_map(|(id, place)| Some((distance(place)?, id))));
        let least = here.iter().map(|it| it.0).min();
        here.iter().filter(|it| Some(it.0) == least).map(|it| it.1).collect()
    }
}

fn pose_at(Cell { screen, block }: Cell) -> Pose {
    Pose::at(screen.area, screen.number, block << 4, block & 0xF0)
}

fn keep_best(links: &mut Links, link: Link) {
    let key = (link.from, link.to, link.toll);
    if links.get(&key).is_none_or(|known| link.frames < known.frames) {
        links.insert(key, link);
    }
}
