//! Where the hero can get to, found by playing him through screens with no sprites.
//!
//! This always uses the native engine. It only picks starts and guides a search: every result is
//! played on the game's own engine.

mod moves;
mod pose;

pub use moves::Move;
pub use pose::{Pose, is_airborne, is_flying};

use faxsprite_engine::blocks::{BLOCK, is_solid, place_at, property_at};
use faxsprite_engine::data::tables::MATTOCK_BLOCKS;
use faxsprite_engine::data::world::property;
use faxsprite_engine::gear::Thing;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::travel::{self, Way};
use faxsprite_engine::{
    Buttons, Event, GameData, Mode, Native, Ram, Side, Sink, frame, screen, special,
};
use faxsprite_play::{ScreenId, Session, standing_places};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// Longer than a jump and a fall through several screens.
const LONGEST_MOVE: u16 = 240;
const UNDRAWN: Mode = Mode { drawing: false, ..Mode::WHOLE_FRAME };

/// A screen after a move that changes its blocks.
struct Opening {
    from: Pose,
    by: Move,
    ram: Ram,
    /// A place whose block tells it from the screen as it was.
    changed: u8,
}

/// Some screens, without their sprites.
pub struct Terrain<'a> {
    data: &'a GameData,
    /// The area that it was made for.
    area: u8,
    screens: FxHashMap<ScreenId, Ram>,
    doors: bool,
    openings: FxHashMap<ScreenId, Vec<Opening>>,
    /// The locked doors that he has a key for, by their place in the block map.
    locks: FxHashMap<ScreenId, Vec<(u8, Thing)>>,
}

/// How a frame took the hero off his screen, or would have with doors on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    Edge(Side),
    Way { is_door: bool, is_taken: bool },
}

/// Notes how a frame took the hero off his screen, and whether he moved the stone.
struct Exit {
    doors: bool,
    leaving: Option<Leaving>,
    has_pushed: bool,
}

impl Leaving {
    pub fn of(event: Event, doors: bool) -> Option<Leaving> {
        match event {
            Event::Edge { side, .. } => Some(Leaving::Edge(side)),
            _ if event.is_way() => Some(Leaving::Way {
                is_door: matches!(event, Event::Door { .. }),
                is_taken: doors && event.destination().is_some(),
            }),
            _ => None,
        }
    }
}

impl<'a> Terrain<'a> {
    /// The area that `start` is in. Its own screen keeps the blocks that it has there.
    pub fn around(data: &'a GameData, start: &Ram) -> Terrain<'a> {
        Terrain::of_area(data, start[AREA], start[TITLE]).with_blocks_of(start)
    }

    pub fn of_area(data: &'a GameData, area: u8, title: u8) -> Terrain<'a> {
        let count = data.areas.get(usize::from(area)).map_or(0, |area| area.screens.len());
        let screens = (0..=u8::MAX).take(count).map(|number| ScreenId { area, number });
        Terrain::of_screens(data, area, screens, title)
    }

    /// These screens, for the hero of a session: with its doors and his quests. `has` says what he
    /// has the use of.
    pub fn along(
        start: &'a Session,
        screens: &BTreeSet<ScreenId>,
        has: &dyn Fn(Thing) -> bool,
    ) -> Terrain<'a> {
        let (data, hero) = (start.game().data(), start.ram());
        let mut terrain =
            Terrain::of_screens(data, hero[AREA], screens.iter().copied(), hero[TITLE])
                .with_blocks_of(hero);
        terrain.doors = start.has_doors();
        let things = Vec::from_iter(Thing::all().map(|it| it.0).filter(|&it| has(it)));
        let special_items = things.iter().filter_map(|it| it.special_bit()).sum();
        let way_back = [0, 1, 2, 3].map(|index| WAY_BACK.at(index));
        for (&id, ram) in &mut terrain.screens {
            for byte in way_back.into_iter().chain([QUESTS]) {
                ram[byte] = hero[byte];
            }
            ram[SPECIAL_ITEMS] = special_items;
            special::run(ram, data, &mut ());
            let doors = travel::exits(data, id).filter(|it| matches!(it.way, Way::Door { .. }));
            let keys = doors.filter_map(|it| Some((it.block, Thing::for_lock(it.lock)?)));
            for (block, key) in keys.filter(|(_, key)| things.contains(key)) {
                terrain.locks.entry(id).or_default().push((block, key));
            }
        }
        let openings =
            screens.iter().map(|&id| (id, terrain.find_openings(id, has(Thing::MATTOCK))));
        terrain.openings = openings.filter(|(_, openings)| !openings.is_empty()).collect();
        terrain
    }

    /// Tries the mattock and a push from every place to stand, where there is a block for them.
    fn find_openings(&self, id: ScreenId, has_mattock: bool) -> Vec<Opening> {
        let Some(before) = self.screens.get(&id) else { return Vec::new() };
        let rock = self.data.tables.get(MATTOCK_BLOCKS, id.area << 2);
        let mut openings = Vec::new();
        let is_there = |place: u8, by: Move| match by {
            Move::Dig(_) => has_mattock && before[BLOCKS.at(place)] == rock,
            _ => property_at(before, place) == property::PUSHABLE,
        };
        for (x, y) in standing_places(before, self.data) {
            for (side, step) in [(Buttons::LEFT, -1), (Buttons::RIGHT, 1)] {
                let beside = place_at(x, y).wrapping_add_signed(step);
                let moves = [Move::Dig(side), Move::Push(side)];
                for by in moves.into_iter().filter(|&by| is_there(beside, by)) {
                    let (from, mut ram) = (Pose::at(id.area, id.number, x, y), before.clone());
                    self.follow_in(&mut ram, from, by, 1, |_, _, leaving| leaving.is_none());
                    let differs = |&place: &u8| ram[BLOCKS.at(place)] != before[BLOCKS.at(place)];
                    let changed = (0..=u8::MAX).find(differs).filter(|_| ScreenId::of(&ram) == id);
                    let blocks = *ram.bytes_mut::<256>(BLOCKS);
                    ram.clone_from(before);
                    *ram.bytes_mut(BLOCKS) = blocks;
                    openings.extend(changed.map(|changed| Opening { from, by, ram, changed }));
                }
            }
        }
        openings.truncate(u8::MAX.into());
        openings
    }

    /// As [`Pose::of`], with what he has changed in the screen.
    pub fn pose(&self, ram: &Ram) -> Pose {
        let is_made = |it: &Opening| ram[BLOCKS.at(it.changed)] == it.ram[BLOCKS.at(it.changed)];
        let made =
            self.openings.get(&ScreenId::of(ram)).and_then(|all| all.iter().position(is_made));
        let mut pose = Pose::of(ram);
        pose.opened = made.map_or(0, |index| index as u8 + 1);
        pose
    }

    /// The moves that open a way here: at a lock, a rock or the stone.
    pub fn deeds(&self, pose: Pose) -> impl Iterator<Item = Move> {
        let (screen, block) = (pose.screen_id(), place_at(pose.x.wrapping_add(7), pose.y));
        let locks = self.locks.get(&screen).into_iter().flatten().filter(move |it| it.0 == block);
        let openings = self.openings.get(&screen).into_iter().flatten();
        let openings = openings.filter(move |it| it.from == pose).map(|it| it.by);
        locks.map(|it| Move::Unlock(it.1)).chain(openings)
    }

    /// Whether he has a block under him, and not only a ladder or the edge of the screen.
    pub fn is_on_floor(&self, pose: Pose) -> bool {
        let feet =
            [4, 11].map(|it| place_at(pose.x.saturating_add(it), pose.y.saturating_add(2 * BLOCK)));
        let is_firm = |ram| feet.iter().any(|&place| is_solid(ram, &self.data.tables, place));
        pose.y.is_multiple_of(BLOCK)
            && pose.y < 0xC0
            && self.screens.get(&pose.screen_id()).is_some_and(is_firm)
    }

    /// Whether no block is in the way of his going so many pixels straight down, or up.
    pub fn is_clear(&self, pose: Pose, down: i32) -> bool {
        let (y, to) = (i32::from(pose.y), (i32::from(pose.y) + down).clamp(0, 0xC0));
        let mut rows = (y.min(to) + 8..y.max(to) + 24).step_by(8).map(|y| y as u8);
        self.screens.get(&pose.screen_id()).is_some_and(|ram| {
            down == 0
                || !rows.any(|y| {
                    is_solid(ram, &self.data.tables, place_at(pose.x.saturating_add(8), y))
                })
        })
    }

    /// The places of a screen's block grid where he can stand.
    pub fn floors(&self, id: ScreenId) -> impl Iterator<Item = Pose> {
        let places =
            self.screens.get(&id).into_iter().flat_map(|it| standing_places(it, self.data));
        places.map(move |(x, y)| Pose::at(id.area, id.number, x, y))
    }

    fn of_screens(
        data: &'a GameData,
        area: u8,
        screens: impl Iterator<Item = ScreenId>,
        title: u8,
    ) -> Terrain<'a> {
        let load = |id: ScreenId| {
            let mut ram = screen::new_game();
            screen::load(&mut ram, data, id.area, id.number)?;
            screen::clear_sprites(&mut ram);
            ram[TITLE] = title;
            Some((id, ram))
        };
        let (screens, (openings, locks)) = (screens.filter_map(load).collect(), Default::default());
        Terrain { data, area, screens, doors: false, openings, locks }
    }

    fn with_blocks_of(mut self, start: &Ram) -> Terrain<'a> {
        if let Some(here) = self.screens.get_mut(&ScreenId::of(start)) {
            let rims = BLOCKS_LEFT.0..BLOCKS_BELOW.0 + 16;
            for bytes in [BLOCKS.0..BLOCKS.0 + 256, NEIGHBOURS.0..NEIGHBOURS.0 + 4, rims] {
                let bytes = usize::from(bytes.start)..usize::from(bytes.end);
                here.0[bytes.clone()].copy_from_slice(&start.0[bytes]);
            }
        }
        self
    }

    /// A screen of its own area.
    pub fn screen(&self, number: u8) -> Option<&Ram> {
        self.screens.get(&ScreenId { area: self.area, number })
    }

    pub fn has(&self, screen: ScreenId) -> bool {
        self.screens.contains_key(&screen)
    }

    /// As [`follow`](Self::follow), for a hero who passes doors by and ends at a passage.
    pub fn play(
        &self,
        from: Pose,
        the_move: Move,
        stride: u8,
        mut watch: impl FnMut(u16, &Ram, Option<Side>) -> bool,
    ) -> Option<(Pose, u16)> {
        self.follow(from, the_move, stride, |frame, ram, leaving| match leaving {
            Some(Leaving::Way { is_door: false, .. }) => false,
            Some(Leaving::Edge(side)) => watch(frame, ram, Some(side)),
            _ => watch(frame, ram, None),
        })
    }

    /// Plays a move until he rests again, and gives that pose and the frames that it took. A walk
    /// or climb covers `stride` pixels. `watch` sees each frame and how it left the screen, and
    /// ends the move, with no result, by giving `false`.
    pub fn follow(
        &self,
        from: Pose,
        the_move: Move,
        stride: u8,
        watch: impl FnMut(u16, &Ram, Option<Leaving>) -> bool,
    ) -> Option<(Pose, u16)> {
        let ram = match usize::from(from.opened).checked_sub(1) {
            Some(index) => &self.openings[&from.screen_id()][index].ram,
            None => self.screens.get(&from.screen_id())?,
        };
        self.follow_in(&mut ram.clone(), from, the_move, stride, watch)
    }

    fn follow_in(
        &self,
        ram: &mut Ram,
        from: Pose,
        the_move: Move,
        stride: u8,
        mut watch: impl FnMut(u16, &Ram, Option<Leaving>) -> bool,
    ) -> Option<(Pose, u16)> {
        let mode = Mode { doors: self.doors, ..UNDRAWN };
        from.write(ram);
        the_move.get_ready(&self.data.tables, ram);
        let mut frames_on_the_spot = 0;
        for frame in 1..=LONGEST_MOVE {
            let before = (ram[HERO_X], ram[HERO_Y]);
            if matches!(the_move, Move::Fly(Buttons::LEFT | Buttons::RIGHT)) {
                // A player holds his height by rising and sinking in turn.
                (ram[HERO_Y], ram[HERO_Y_FRACTION]) = (from.y + 1, 0);
            }
            let mut exit = Exit { doors: self.doors, leaving: None, has_pushed: false };
            let held = the_move.buttons(frame, ram);
            screen::next_frame(ram, held);
            frame::run(&mut Native, mode, self.data, ram, &mut exit).ok()?;
            // Where he cannot take off, the speed that a jump is given would be a free turn.
            let jumps = matches!(the_move, Move::Jump { .. } | Move::Hop { .. });
            if frame == 1 && jumps && !ram.is(HERO_JUMPED) {
                return None;
            }
            if exit.leaving.is_some() {
                screen::clear_sprites(ram);
            }
            if !watch(frame, ram, exit.leaving) {
                return None;
            }
            let (x, y) = (ram[HERO_X], ram[HERO_Y]);
            frames_on_the_spot = if (x, y) == before { frames_on_the_spot + 1 } else { 0 };
            let is_stuck = frames_on_the_spot >= 3;
            let is_done = match the_move {
                Move::Fly(_) if is_stuck => return None,
                Move::Fly(_) => {
                    exit.leaving.is_some() || x.abs_diff(from.x).max(y.abs_diff(from.y)) >= BLOCK
                }
                Move::Push(_) => exit.has_pushed,
                Move::Go(_) | Move::Run(_) if !is_stuck => {
                    (x / stride, y / stride) != (from.x / stride, from.y / stride)
                }
                _ => true,
            };
            if is_done && matches!(the_move, Move::Fly(_)) {
                let pose = self.pose(ram).on_grid();
                return Some((pose.hovering(pose.x, pose.y), frame));
            } else if is_done && !is_airborne(ram) {
                return Some((self.pose(ram), frame));
            }
        }
        None
    }
}

impl Sink for Exit {
    fn event(&mut self, event: Event) {
        self.leaving = Leaving::of(event, self.doors).or(self.leaving);
        self.has_pushed |= matches!(event, Event::BlockPushed { .. });
    }
}

/// The default start is chosen by a rough model. Here the hero really walks there.
#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_hero_can_get_to_the_default_start_of_each_screen() {
    let rom = faxsprite_rom::Rom::parse(faxsprite_fixtures::usa_file()).unwrap();
    let game = faxsprite_play::Game::from_rom(rom).unwrap();
    let (data, mut missed, mut checked) = (game.data(), Vec::new(), 0);
    for (area, its) in (0..).zip(&data.areas) {
        let terrain = Terrain::of_area(data, area, 0);
        let ways_in = (0..)
            .zip(&its.screens)
            .filter_map(|(number, screen)| screen.start.map(|(x, y)| Pose::at(area, number, x, y)));
        let (mut next, mut seen) = (Vec::from_iter(ways_in), BTreeSet::new());
        let mut blocks = BTreeSet::new();
        while let Some(from) = next.pop() {
            for the_move in Move::all() {
                let to = terrain.follow(from, the_move, 4, |_, ram, _| {
                    let [x, y] = [HERO_X, HERO_Y].map(|it| ram[it].saturating_add(8) / 16);
                    blocks.insert((ram[SCREEN], x, y));
                    true
                });
                let to = to.map(|(to, _)| to);
                next.extend(to.filter(|to| seen.insert((to.screen, to.x / 4, to.y / 4))));
            }
        }
        let visited = BTreeSet::from_iter(blocks.iter().map(|block| block.0));
        for number in visited.into_iter().filter(|&it| its.screens[usize::from(it)].start.is_none())
        {
            let screen = ScreenId { area, number };
            let hero = Session::new(&game, screen).unwrap().hero();
            checked += 1;
            if !blocks.contains(&(number, hero.x / 16, hero.y / 16)) {
                missed.push(format!("{screen}@{},{}", hero.x, hero.y));
            }
        }
    }
    assert!(checked > 150);
    // A search gets to these two, by a leap at a ladder that no `Move` makes.
    assert_eq!(missed, ["2:53@48,112", "5:32@96,16"]);
}
