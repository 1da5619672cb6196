//! Where the hero can get to, found by playing him through screens with no sprites.
//!
//! This always uses the native engine. It only picks starts and guides a search: every result is
//! played on the game's own engine.

use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{
    Buttons, Engine, Event, Gait, GameData, Mode, Native, Ram, Side, Sink, screen,
};

/// The step of a jump from which reaching for a ladder gains the most height.
const NEAR_APEX: u8 = 12;
/// Longer than a jump and a fall through several screens.
const LONGEST_MOVE: u16 = 240;
const UNDRAWN: Mode = Mode { drawing: false, ..Mode::WHOLE_FRAME };

/// The hero's place and motion, to the pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pose {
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

/// The screens of one area, without their sprites.
pub struct Terrain<'a> {
    data: &'a GameData,
    screens: Vec<Option<Ram>>,
}

/// Notes the way by which a frame took the hero off his screen.
#[derive(Default)]
struct Exit {
    edge: Option<Side>,
    leaves_area: bool,
}

impl Pose {
    pub fn at(screen: u8, x: u8, y: u8) -> Pose {
        Pose { screen, x, y, flags: 0, jump_step: 0, speed: 0 }
    }

    /// At rest, it leaves out his facing and speed.
    pub fn of(ram: &Ram) -> Pose {
        let place = Pose::at(ram[SCREEN], ram[HERO_X], ram[HERO_Y]);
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
        let mut terrain = Terrain::of_area(data, start[AREA], start[TITLE]);
        if let Some(Some(here)) = terrain.screens.get_mut(usize::from(start[SCREEN])) {
            let rims = BLOCKS_LEFT.0..BLOCKS_BELOW.0 + 16;
            for bytes in [BLOCKS.0..BLOCKS.0 + 256, NEIGHBOURS.0..NEIGHBOURS.0 + 4, rims] {
                let bytes = usize::from(bytes.start)..usize::from(bytes.end);
                here.0[bytes.clone()].copy_from_slice(&start.0[bytes]);
            }
        }
        terrain
    }

    pub fn of_area(data: &'a GameData, area: u8, title: u8) -> Terrain<'a> {
        let load = |number| {
            let mut ram = screen::new_game();
            screen::load(&mut ram, data, area, number)?;
            screen::clear_sprites(&mut ram);
            ram[TITLE] = title;
            Some(ram)
        };
        let count = data.areas.get(usize::from(area)).map_or(0, |area| area.screens.len());
        Terrain { data, screens: (0..=u8::MAX).take(count).map(load).collect() }
    }

    pub fn screen(&self, number: u8) -> Option<&Ram> {
        self.screens.get(usize::from(number))?.as_ref()
    }

    /// Plays a move until he rests again, and gives that pose and the frames that it took. A walk
    /// or climb covers `stride` pixels. `watch` sees each frame and the edge that it crossed, and
    /// ends the move, with no result, by giving `false`.
    pub fn play(
        &self,
        from: Pose,
        the_move: Move,
        stride: u8,
        mut watch: impl FnMut(u16, &Ram, Option<Side>) -> bool,
    ) -> Option<(Pose, u16)> {
        let mut ram = self.screen(from.screen)?.clone();
        from.write(&mut ram);
        if let Move::Jump { towards, .. } = the_move {
            ram.put(HERO_WALKING, towards != Buttons::NONE);
            ram.put(HERO_FACES_RIGHT, towards == Buttons::RIGHT);
            ram.set_word(HERO_SPEED, Gait::of(&self.data.tables, ram[TITLE]).top_speed);
        }
        let mut frames_on_the_spot = 0;
        for frame in 1..=LONGEST_MOVE {
            let (before, mut exit) = ((ram[HERO_X], ram[HERO_Y]), Exit::default());
            let held = the_move.buttons(frame, &ram);
            screen::next_frame(&mut ram, held);
            Native.run(UNDRAWN, self.data, &mut ram, &mut exit).ok()?;
            // Where he cannot take off, the speed that a jump is given would be a free turn.
            if frame == 1 && matches!(the_move, Move::Jump { .. }) && !ram.is(HERO_JUMPED) {
                return None;
            }
            if screen::follow_edge(&mut ram, self.data) {
                screen::clear_sprites(&mut ram);
            }
            if exit.leaves_area || !watch(frame, &ram, exit.edge) {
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
        match event {
            Event::Edge { side, .. } => self.edge = Some(side),
            Event::Passage { .. } | Event::BuildingExit { .. } => self.leaves_area = true,
            _ => {}
        }
    }
}
