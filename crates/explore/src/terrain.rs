//! Where the hero can get to, found by playing him through screens with no sprites.
//!
//! This always uses the native engine. It only picks starts and guides a search: every result is
//! played on the game's own engine.

use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{
    Buttons, Event, Gait, GameData, Mode, Native, Ram, Side, Sink, frame, screen, special,
};
use faxsprite_play::{ScreenId, Session};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// The step of a jump from which reaching for a ladder gains the most height.
const NEAR_APEX: u8 = 12;
/// Longer than a jump and a fall through several screens.
const LONGEST_MOVE: u16 = 240;
const UNDRAWN: Mode = Mode { drawing: false, ..Mode::WHOLE_FRAME };

/// The hero's place and motion, to the pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pose {
    pub area: u8,
    pub screen: u8,
    pub x: u8,
    pub y: u8,
    flags: u8,
    jump_step: u8,
    /// In 1/16 pixel a frame.
    speed: u8,
}

/// One thing that the hero can do from a pose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// Walks or climbs in a direction.
    Go(Buttons),
    /// Jumps at full speed in a direction, or straight up.
    Jump { towards: Buttons, grabs_ladder: bool },
    /// Lets a jump or fall run its course.
    Land { grabs_ladder: bool },
}

/// Some screens, without their sprites.
pub struct Terrain<'a> {
    data: &'a GameData,
    /// The area that it was made for.
    area: u8,
    screens: FxHashMap<ScreenId, Ram>,
    doors: bool,
}

/// How a frame took the hero off his screen, or would have with doors on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    Edge(Side),
    Way { is_door: bool, is_taken: bool },
}

/// Notes how a frame took the hero off his screen.
struct Exit {
    doors: bool,
    leaving: Option<Leaving>,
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

impl Pose {
    pub fn at(area: u8, screen: u8, x: u8, y: u8) -> Pose {
        Pose { area, screen, x, y, flags: 0, jump_step: 0, speed: 0 }
    }

    /// At rest, it leaves out his facing and speed.
    pub fn of(ram: &Ram) -> Pose {
        let place = Pose::at(ram[AREA], ram[SCREEN], ram[HERO_X], ram[HERO_Y]);
        let flags = ram[HERO_FLAGS] & HERO_HOLDS_LADDER.1;
        if !is_airborne(ram) {
            return Pose { flags, ..place };
        }
        let motion = HERO_JUMPING.1 | HERO_FALLING.1 | HERO_WALKING.1 | HERO_FACES_RIGHT.1;
        Pose {
            flags: flags | ram[HERO_FLAGS] & motion,
            jump_step: if ram.is(HERO_JUMPING) { ram[JUMP_STEP] } else { 0 },
            speed: if ram.is(HERO_WALKING) { (ram.word(HERO_SPEED) / 16) as u8 } else { 0 },
            ..place
        }
    }

    pub fn screen_id(self) -> ScreenId {
        ScreenId { area: self.area, number: self.screen }
    }

    pub fn moved(self, right: u8, down: u8) -> Pose {
        Pose { x: self.x.wrapping_add(right), y: self.y.wrapping_add(down), ..self }
    }

    pub fn is_at_rest(self) -> bool {
        self.flags & (HERO_JUMPING.1 | HERO_FALLING.1) == 0
    }

    fn write(self, ram: &mut Ram) {
        (ram[HERO_X], ram[HERO_Y]) = (self.x, self.y);
        (ram[HERO_FLAGS], ram[JUMP_STEP]) = (self.flags, self.jump_step);
        ram.set_word(HERO_SPEED, u16::from(self.speed) * 16);
    }
}

pub fn is_airborne(ram: &Ram) -> bool {
    ram.is(HERO_JUMPING) || ram.is(HERO_FALLING)
}

impl Move {
    /// All that can be done from rest.
    pub fn all() -> impl Iterator<Item = Move> {
        let steps = [Buttons::LEFT, Buttons::RIGHT, Buttons::UP, Buttons::DOWN].map(Move::Go);
        let jumps = [Buttons::LEFT, Buttons::RIGHT, Buttons::NONE]
            .map(|towards| [false, true].map(|grabs_ladder| Move::Jump { towards, grabs_ladder }));
        steps.into_iter().chain(jumps.into_iter().flatten())
    }

    fn buttons(self, frame: u16, ram: &Ram) -> Buttons {
        let is_high = !ram.is(HERO_JUMPING) || ram[JUMP_STEP] >= NEAR_APEX;
        match self {
            Move::Go(direction) => direction,
            Move::Jump { towards, .. } if frame == 1 => towards | Buttons::A,
            Move::Jump { grabs_ladder: true, .. } | Move::Land { grabs_ladder: true }
                if is_high =>
            {
                Buttons::UP
            }
            _ => Buttons::NONE,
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

    /// These screens, for the hero of a session: with its doors, and his keys and quests.
    pub fn along(start: &'a Session, screens: &BTreeSet<ScreenId>) -> Terrain<'a> {
        let (data, hero) = (start.game().data(), start.ram());
        let mut terrain =
            Terrain::of_screens(data, hero[AREA], screens.iter().copied(), hero[TITLE])
                .with_blocks_of(hero);
        terrain.doors = start.has_doors();
        let way_back = [0, 1, 2, 3].map(|index| WAY_BACK.at(index));
        for ram in terrain.screens.values_mut() {
            for byte in [SELECTED_ITEM, SPECIAL_ITEMS, QUESTS].into_iter().chain(way_back) {
                ram[byte] = hero[byte];
            }
            special::run(ram, data, &mut ());
        }
        terrain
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
        Terrain { data, area, screens: screens.filter_map(load).collect(), doors: false }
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
        mut watch: impl FnMut(u16, &Ram, Option<Leaving>) -> bool,
    ) -> Option<(Pose, u16)> {
        let mut ram = self.screens.get(&from.screen_id())?.clone();
        let mode = Mode { doors: self.doors, ..UNDRAWN };
        from.write(&mut ram);
        if let Move::Jump { towards, .. } = the_move {
            ram.put(HERO_WALKING, towards != Buttons::NONE);
            ram.put(HERO_FACES_RIGHT, towards == Buttons::RIGHT);
            ram.set_word(HERO_SPEED, Gait::of(&self.data.tables, ram[TITLE]).top_speed);
        }
        let mut frames_on_the_spot = 0;
        for frame in 1..=LONGEST_MOVE {
            let before = (ram[HERO_X], ram[HERO_Y]);
            let mut exit = Exit { doors: self.doors, leaving: None };
            let held = the_move.buttons(frame, &ram);
            screen::next_frame(&mut ram, held);
            frame::run(&mut Native, mode, self.data, &mut ram, &mut exit).ok()?;
            // Where he cannot take off, the speed that a jump is given would be a free turn.
            if frame == 1 && matches!(the_move, Move::Jump { .. }) && !ram.is(HERO_JUMPED) {
                return None;
            }
            if exit.leaving.is_some() {
                screen::clear_sprites(&mut ram);
            }
            if !watch(frame, &ram, exit.leaving) {
                return None;
            }
            let (x, y) = (ram[HERO_X], ram[HERO_Y]);
            let is_stuck = (x, y) == before;
            frames_on_the_spot = if is_stuck { frames_on_the_spot + 1 } else { 0 };
            let is_done = match the_move {
                Move::Go(_) if frames_on_the_spot < 3 => {
                    (x / stride, y / stride) != (from.x / stride, from.y / stride)
                }
                _ => true,
            };
            if is_done && !is_airborne(&ram) {
                return Some((Pose::of(&ram), frame));
            }
        }
        None
    }
}

impl Sink for Exit {
    fn event(&mut self, event: Event) {
        self.leaving = Leaving::of(event, self.doors).or(self.leaving);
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
