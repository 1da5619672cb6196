//! What a player has seen of the sprites, and where he expects them. He knows no script: he takes
//! each to go on as it went.

use faxsprite_engine::Slot;
use faxsprite_engine::data::Category;
use faxsprite_engine::hitbox::{self, Rect};
use faxsprite_engine::ram::layout::{HIDDEN, ID, NONE};
use faxsprite_play::Session;
use std::collections::VecDeque;

/// The frames over which he judges a speed.
const GLANCE: usize = 4;
/// He expects a monster to rise or fall for no longer than this, since most of them hop.
const LONGEST_RISE: i32 = 10;
/// Anything faster has not moved, but turned up elsewhere.
const FASTEST: i32 = 8;

#[derive(Clone, Copy)]
struct Seen {
    id: u8,
    is_shot: bool,
    body: Rect,
    target: Rect,
}

/// A sprite that hurts, as it was seen.
#[derive(Clone, Copy)]
pub struct Threat {
    pub slot: Slot,
    pub is_shot: bool,
    body: Rect,
    target: Rect,
    /// Its way over a glance.
    moved: [i32; 2],
    /// The frames since then.
    age: i32,
}

pub struct Sight {
    delay: usize,
    /// The last frames, the oldest first.
    frames: VecDeque<[Option<Seen>; 8]>,
}

impl Sight {
    pub fn new(delay: u32) -> Sight {
        Sight { delay: delay as usize, frames: VecDeque::new() }
    }

    pub fn watch(&mut self, session: &Session) {
        let (ram, data) = (session.ram(), session.game().data());
        let mut frame = [None; 8];
        for slot in Slot::all().filter(|&it| ram[ID.of(it)] != NONE && !ram.is(HIDDEN.of(it))) {
            let id = ram[ID.of(slot)];
            if let Some(kind @ (Category::Monster | Category::Boss | Category::Shot)) =
                data.category(id)
            {
                let (body, target) =
                    (hitbox::body(ram, data, slot), hitbox::target(ram, data, slot));
                frame[usize::from(slot.number())] =
                    Some(Seen { id, is_shot: kind == Category::Shot, body, target });
            }
        }
        if self.frames.len() > self.delay + GLANCE {
            self.frames.pop_front();
        }
        self.frames.push_back(frame);
    }

    pub fn threats(&self) -> Vec<Threat> {
        let last = self.frames.len().saturating_sub(self.delay + 1);
        let threat = |slot: Slot| {
            let at = |frame: usize| self.frames[frame][usize::from(slot.number())];
            let Seen { id, is_shot, body, target } = at(last)?;
            let is_same = |&frame: &usize| at(frame).is_some_and(|seen| seen.id == id);
            let first = (0..=last).rev().take_while(is_same).last()?;
            let (from, frames) = (at(first)?.target, (last - first).max(1) as i32);
            let moved = [(from.x, target.x), (from.y, target.y)].map(|(from, to)| {
                let way = i32::from(to) - i32::from(from);
                if way.abs() > FASTEST * frames { 0 } else { way * GLANCE as i32 / frames }
            });
            let age = (self.frames.len() - 1 - last) as i32;
            Some(Threat { slot, is_shot, body, target, moved, age })
        };
        Slot::all().filter_map(threat).collect()
    }
}

impl Threat {
    /// The box that hurts, so many frames from now.
    pub fn body(&self, frames: u32) -> Area {
        self.expected(self.body, frames)
    }

    /// The box that the weapon can hit.
    pub fn target(&self, frames: u32) -> Area {
        self.expected(self.target, frames)
    }

    fn expected(&self, seen: Rect, frames: u32) -> Area {
        let frames = self.age + frames as i32;
        let rise = if self.is_shot { frames } else { frames.min(LONGEST_RISE) };
        let mut area = Area::of(seen);
        area.x += self.moved[0] * frames / GLANCE as i32;
        area.y += self.moved[1] * rise / GLANCE as i32;
        if !self.is_shot {
            area.x = area.x.clamp(0, (256 - area.width).max(0));
        }
        area
    }
}

/// A box that, unlike the game's, does not wrap around the screen.
#[derive(Clone, Copy)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn of(rect: Rect) -> Area {
        let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(i32::from);
        Area { x, y, width, height }
    }

    /// The pixels between two boxes, along the axis that parts them most. Below 0, they overlap.
    pub fn gap(self, other: Area) -> i32 {
        let across = (other.x - self.x - self.width).max(self.x - other.x - other.width);
        across.max(other.y - self.y - self.height).max(self.y - other.y - other.height)
    }
}
