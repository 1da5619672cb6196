//! The places at which the hero really comes into a screen.

use crate::terrain::{Move, Pose, Terrain, is_airborne};
use faxsprite_engine::blocks::{self, BLOCK};
use faxsprite_engine::data::world::Door;
use faxsprite_engine::data::world::property::{DOOR, GATE, HIDDEN_GATE, LADDER_PASSAGE, PASSAGE};
use faxsprite_engine::ram::layout::{AREA, HERO_X, HERO_Y, SCREEN};
use faxsprite_engine::{GameData, Ram, Side};
use faxsprite_play::{Facing, Session};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// How finely the ways through an area are followed, in pixels.
const STRIDE: u8 = 8;
/// Finer than the smallest box that a weapon hits.
const GRAIN: u8 = 4;
/// The kinds of door that lead into a building.
const BUILDING_DOORS: std::ops::Range<u8> = 0x20..0xFE;

/// How the hero comes into a screen, and where he can get to on it.
#[derive(Clone, Default)]
pub struct Access {
    pub entrances: Vec<Entrance>,
    /// Where he stands, climbs or passes in a jump, to within [`GRAIN`] pixels.
    places: BTreeSet<(u8, u8)>,
}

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

impl Access {
    /// Where the hero can be on the screen that `loaded` holds. A floor that the way from the doors
    /// missed counts too, unless it is walled in: he may get there by an item, or a harder jump.
    pub fn places(&self, data: &GameData, loaded: &Ram) -> BTreeSet<(u8, u8)> {
        let (terrain, here) = (Terrain::around(data, loaded), loaded[SCREEN]);
        let open = open_blocks(loaded, data);
        let floors = faxsprite_play::standing_places(loaded, data);
        let floors = floors.filter(|&(x, y)| open.contains(&blocks::place_at(x, y)));
        let mut queue = Vec::from_iter(floors.map(|(x, y)| Pose::at(loaded[AREA], here, x, y)));
        let (mut places, mut seen) = (self.places.clone(), FxHashSet::default());
        while let Some(from) = queue.pop() {
            for the_move in Move::all() {
                let watch = |_, ram: &Ram, edge: Option<Side>| {
                    places.extend(edge.is_none().then(|| coarse_place(ram)));
                    edge.is_none()
                };
                let to = terrain.play(from, the_move, STRIDE, watch).map(|(to, _)| to);
                queue.extend(to.filter(|to| seen.insert((to.x / STRIDE, to.y / STRIDE))));
            }
        }
        places
    }
}

fn coarse_place(ram: &Ram) -> (u8, u8) {
    (ram[HERO_X] / GRAIN * GRAIN, ram[HERO_Y] / GRAIN * GRAIN)
}

/// The blocks that no wall parts from an edge, a door or a passage.
fn open_blocks(ram: &Ram, data: &GameData) -> BTreeSet<u8> {
    const VISIBLE: std::ops::Range<u8> = 0..0xD0;
    let is_way_in = |&place: &u8| {
        matches!((place % 16, place / 16), (0 | 15, _) | (_, 0 | 12))
            || matches!(
                blocks::property_at(ram, place),
                DOOR | PASSAGE | LADDER_PASSAGE | GATE | HIDDEN_GATE
            )
    };
    let (mut queue, mut open) = (Vec::from_iter(VISIBLE.filter(is_way_in)), BTreeSet::new());
    while let Some(place) = queue.pop() {
        if VISIBLE.contains(&place)
            && !blocks::is_solid(ram, &data.tables, place)
            && open.insert(place)
        {
            queue.extend([-16, -1, 1, 16].map(|step| place.wrapping_add_signed(step)));
        }
    }
    open
}

impl Entrance {
    /// Where the hero of a new session stands.
    pub fn on_a_floor(session: &Session) -> Entrance {
        Entrance { x: session.hero().x, y: session.hero().y, way: Way::Unknown }
    }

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
pub fn of_area(data: &GameData, number: u8) -> Vec<Access> {
    let (area, terrain) = (&data.areas[usize::from(number)], Terrain::of_area(data, number, 0));
    let starts = (0..=u8::MAX)
        .zip(&area.screens)
        .filter_map(|(here, screen)| screen.start.map(|(x, y)| Pose::at(number, here, x, y)));
    // The lists of doors have leftovers, at places where the screen has none.
    let is_real = |door: &&Door| {
        terrain.screen(door.screen).is_some_and(|ram| blocks::property_at(ram, door.block) == DOOR)
    };
    let in_front_of =
        |door: &Door| Pose::at(number, door.screen, door.block << 4, door.block & 0xF0);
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
    let (mut seen, mut places) = (FxHashSet::default(), FxHashSet::default());
    while let Some(from) = queue.pop_front() {
        if !seen.insert((from.screen, from.x / STRIDE, from.y / STRIDE)) {
            continue;
        }
        for the_move in Move::all() {
            let watch = |_, ram: &Ram, edge: Option<Side>| {
                places.insert((ram[SCREEN], coarse_place(ram)));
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

    let mut screens = vec![Access::default(); area.screens.len()];
    for ((screen, ..), entrance) in found {
        screens.get_mut(usize::from(screen)).into_iter().for_each(|it| it.entrances.push(entrance));
    }
    for (screen, place) in places {
        screens.get_mut(usize::from(screen)).map(|it| it.places.insert(place));
    }
    screens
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
    floors.filter(is_beside).map(|(x, y)| Pose::at(ram[AREA], screen, x, y)).collect()
}
