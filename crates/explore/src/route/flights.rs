//! The ways of the world that take the wing boots.

use super::graph::{self, UNREACHED};
use super::grid::Cell;
use super::survey::{Offer, Source};
use super::world::{Link, Place, PlaceId, ROOM, Toll, World};
use crate::search::waits::{CUT, SCROLL};
use faxsprite_engine::blocks::{BLOCK, place_at};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, VecDeque};

// In frames.
const FLOWN_BLOCK: u32 = 14;
const LONGEST_FLIGHT: u32 = 1600;
/// The least that a flight has to save of a walk.
const LEAST_SAVING: u32 = 700;

impl World<'_> {
    /// Adds the shortest flight from each part of the world to each that he cannot walk to, and those
    /// that save much of a walk.
    pub(super) fn add_flights(&mut self) {
        let free = |place: &Place| {
            let ways = place.ways.iter().map(|&way| &self.ways[way]);
            let free = ways.filter(|way| way.toll == Toll::Free);
            Vec::from_iter(free.map(|way| (way.to as u32, way.frames)))
        };
        let arcs = Vec::from_iter(self.places.iter().map(free));
        let places = || self.places.iter().enumerate();
        let floors = FxHashMap::from_iter(
            places().flat_map(|(id, it)| it.cells().map(move |cell| (cell, id))),
        );
        let mut zones = BTreeMap::<u32, Vec<PlaceId>>::new();
        for ((id, place), zone) in places().zip(graph::components(&arcs)) {
            zones.entry(zone).or_default().extend(place.cells().next().map(|_| id));
        }
        let zones = zones.into_values().filter(|it| !it.is_empty()).map(|it| (it, false));
        let starts = places().filter(|it| it.1.is_roomy()).map(|it| (vec![it.0], true));
        let flights: Vec<_> = Vec::from_iter(zones.chain(starts))
            .par_iter()
            .flat_map_iter(|(from, is_shortcut)| self.flights(from, *is_shortcut, &floors, &arcs))
            .collect();
        flights.into_iter().for_each(|flight| self.add_way(flight));
    }

    /// Those from some places that he can walk between.
    fn flights(
        &self,
        starts: &[PlaceId],
        is_shortcut: bool,
        floors: &FxHashMap<Cell, PlaceId>,
        arcs: &graph::Arcs,
    ) -> Vec<Link> {
        let mut walks = graph::costs(arcs, [starts[0] as u32], |_, _| true);
        let cells = || starts.iter().flat_map(|&it| self.places[it].cells());
        let (mut seen, mut flights) = (FxHashSet::from_iter(cells()), Vec::new());
        let mut next = VecDeque::from_iter(cells().map(|it| (it, floors[&it], 0, vec![it.screen])));
        while let Some((cell, from, flown, mut screens)) = next.pop_front() {
            if !screens.contains(&cell.screen) {
                screens.push(cell.screen);
            }
            let frames = flown + 2 * ROOM + (screens.len() as u32 - 1) * (SCROLL + CUT) / 2;
            let pays = |&&to: &&PlaceId| match walks[to] {
                UNREACHED => !is_shortcut,
                walk => is_shortcut && self.places[to].is_roomy() && walk > frames + LEAST_SAVING,
            };
            if let Some(&to) = floors.get(&cell).filter(pays) {
                // What lies beyond it on foot needs no flight of its own.
                for (walk, more) in
                    walks.iter_mut().zip(graph::costs(arcs, [to as u32], |_, _| true))
                {
                    *walk = more.saturating_add(frames).min(*walk);
                }
                let (toll, screens) = (Toll::Flight(flown), screens.clone());
                flights.push(Link { from, to, frames, toll, screens });
            }
            let open = cell.next(self.data, |it| !it.is_solid(self.data));
            for cell in open.filter(|&it| flown < LONGEST_FLIGHT && seen.insert(it)) {
                next.push_back((cell, from, flown + FLOWN_BLOCK, screens.clone()));
            }
        }
        flights
    }

    /// Adds a place in the air at an item for each place of its screen from which he can fly there.
    pub(super) fn add_flights_to(&mut self, source: &Source) -> Vec<PlaceId> {
        let Source { screen, sprite, offer: Offer::Find(_), .. } = *source else {
            return Vec::new();
        };
        let heads = [sprite.y, sprite.y.saturating_sub(BLOCK)]
            .map(|y| (Cell { screen, block: place_at(sprite.x, y) }, 0));
        let (mut next, mut frames) = (VecDeque::from(heads), FxHashMap::default());
        while let Some((cell, so_far)) = next.pop_front() {
            if cell.screen == screen
                && !cell.is_solid(self.data)
                && !frames.contains_key(&cell.block)
            {
                frames.insert(cell.block, so_far);
                let open = cell.next(self.data, |it| !it.is_solid(self.data));
                next.extend(open.map(|it| (it, so_far + FLOWN_BLOCK)));
            }
        }
        let mut aloft = Vec::new();
        for from in 0..self.places.len() {
            let (place, to) = (&self.places[from], self.places.len());
            let flights = place.spots.iter().filter_map(|&(x, y)| frames.get(&place_at(x, y)));
            let is_here = place.screen == screen && place.is_roomy();
            let Some(&frames) = is_here.then(|| flights.min()).flatten() else { continue };
            self.places.push(Place { screen, ..Place::default() });
            let (toll, frames) = (Toll::Flight(frames), frames + ROOM);
            self.add_way(Link { from, to, frames, toll, screens: Vec::new() });
            self.add_way(Link {
                from: to,
                to: from,
                frames,
                toll: Toll::Free,
                screens: Vec::new(),
            });
            aloft.push(to);
        }
        aloft
    }
}

impl Place {
    /// Those of the block grid at which he can rest here.
    fn cells(&self) -> impl Iterator<Item = Cell> {
        let aligned = self.spots.iter().filter(|(x, y)| (x | y) % BLOCK == 0);
        aligned.map(|&(x, y)| Cell { screen: self.screen, block: place_at(x, y) })
    }
}
