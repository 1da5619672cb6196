//! The places at which the hero really comes into a screen.

use crate::terrain::{Move, Pose, Terrain, is_airborne};
use faxsprite_engine::blocks::{self, BLOCK};
use faxsprite_engine::data::world::Door;
use faxsprite_engine::data::world::property::{DOOR, GATE, HIDDEN_GATE, LADDER_PASSAGE, PASSAGE};
use faxsprite_engine::ram::layout::{HERO_X, HERO_Y, SCREEN};
use faxsprite_engine::{GameData, Ram, Side};
use faxsprite_play::Facing;
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, VecDeque};

/// How finely the ways through an area are followed, in pixels.
const STRIDE: u8 = 8;
/// The kinds of door that lead into a building.
const BUILDING_DOORS: std::ops::Range<u8> = 0x20..0xFE;

/// Where the hero is on a screen's first frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entrance {
    pub x: u8,
    pub y: u8,
    pub way: Way,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    /// A door, a passage, or the start of the game.
    Door,
    Left,
    Right,
    Top,
    Bottom,
    /// No way in was found, so he is put on a floor.
    Unknown,
}

impl Entrance {
    pub fn facing(self) -> Facing {
        if self.way == Way::Right { Facing::Left } else { Facing::Right }
    }
}

impl Way {
    fn after_leaving_by(side: Side) -> Way {
        [Way::Right, Way::Left, Way::Bottom, Way::Top][side as usize]
    }

    pub fn words(self) -> &'static str {
        match self {
            Way::Door => "by a door",
            Way::Left => "from the left",
            Way::Right => "from the right",
            Way::Top => "from above",
            Way::Bottom => "from below",
            Way::Unknown => "in an unknown way",
        }
    }
}

/// The entrances of each screen of an area: its doors, and the edges that a hero from any door
/// walks, climbs or drops over. He jumps to get about, but a jump over an edge is his own choice.
pub fn of_area(data: &GameData, number: u8) -> Vec<Vec<Entrance>> {
    let (area, terrain) = (&data.areas[usize::from(number)], Terrain::of_area(data, number, 0));
    let starts = (0..=u8::MAX)
        .zip(&area.screens)
        .filter_map(|(number, screen)| screen.start.map(|(x, y)| Pose::at(number, x, y)));
    // The lists of doors have leftovers, at places where the screen has none.
    let is_real = |door: &&Door| {
        terrain.screen(door.screen).is_some_and(|ram| blocks::property_at(ram, door.block) == DOOR)
    };
    let in_front_of = |door: &Door| Pose::at(door.screen, door.block << 4, door.block & 0xF0);
    let doors = area.doors.iter().filter(is_real);
    // Only a building is sure to let him out by the door that he went in by.
    let buildings = doors.clone().filter(|door| BUILDING_DOORS.contains(&door.kind));
    let arrivals: Vec<Pose> = starts.chain(buildings.map(in_front_of)).collect();

    // One for each way and block.
    let mut found = BTreeMap::new();
    let mut note = |screen: u8, entrance: Entrance| {
        let block = blocks::place_at(entrance.x.saturating_add(BLOCK / 2), entrance.y);
        found.entry((screen, entrance.way, block)).or_insert(entrance);
    };
    arrivals
        .iter()
        .for_each(|&Pose { screen, x, y, .. }| note(screen, Entrance { x, y, way: Way::Door }));

    let ways = area.passages.iter().chain(&area.gates).map(|way| way.screen);
    let passages = ways.flat_map(|screen| beside_passages(&terrain, data, screen));
    let land =
        |pose| terrain.play(pose, Move::Land { grabs_ladder: false }, STRIDE, |_, _, _| true);
    let mut queue: VecDeque<Pose> = arrivals
        .into_iter()
        .chain(doors.map(in_front_of))
        .chain(passages)
        .filter_map(|pose| Some(land(pose)?.0))
        .collect();
    let mut seen = FxHashSet::default();
    while let Some(from) = queue.pop_front() {
        if !seen.insert((from.screen, from.x / STRIDE, from.y / STRIDE)) {
            continue;
        }
        for the_move in Move::all() {
            let watch = |_, ram: &Ram, edge: Option<Side>| {
                let is_plain = |side| match side {
                    Side::Bottom => true,
                    _ => !is_airborne(ram),
                };
                if let Some(side) =
                    edge.filter(|&side| matches!(the_move, Move::Go(_)) && is_plain(side))
                {
                    let way = Way::after_leaving_by(side);
                    note(ram[SCREEN], Entrance { x: ram[HERO_X], y: ram[HERO_Y], way });
                }
                true
            };
            queue.extend(terrain.play(from, the_move, STRIDE, watch).map(|(to, _)| to));
        }
    }

    let mut entrances = vec![Vec::new(); area.screens.len()];
    for ((screen, ..), entrance) in found {
        entrances.get_mut(usize::from(screen)).into_iter().for_each(|list| list.push(entrance));
    }
    entrances
}

/// The floors next to a screen's passages, where a hero who came through one can be.
fn beside_passages(terrain: &Terrain, data: &GameData, screen: u8) -> Vec<Pose> {
    let Some(ram) = terrain.screen(screen) else { return Vec::new() };
    let is_passage = |x, y| {
        let property = blocks::property_at(ram, blocks::place_at(x, y));
        matches!(property, PASSAGE | LADDER_PASSAGE | GATE | HIDDEN_GATE)
    };
    let is_beside = |&(x, y): &(u8, u8)| {
        [x.checked_sub(BLOCK), x.checked_add(BLOCK)].into_iter().flatten().any(|x| is_passage(x, y))
    };
    let floors = faxsprite_play::standing_places(ram, data);
    floors.filter(is_beside).map(|(x, y)| Pose::at(screen, x, y)).collect()
}
