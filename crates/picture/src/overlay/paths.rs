//! Where the sprites and the hero have been.

use super::Canvas;
use crate::colour::Colour;
use crate::image::Rect;
use faxsprite_engine::data::Category;
use faxsprite_engine::data::tables::{SIZE_HEIGHTS, SIZE_WIDTHS, SIZES};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{GameData, Ram, Slot};
use std::collections::BTreeSet;

/// Far more different steps than a picture can show. Further ones are not kept.
const MOST_STEPS: usize = 1 << 16;
/// A longer move in one frame is a leap, such as around the screen's edge, and starts a new path.
const LONGEST_STEP: u16 = 24;
/// From the hero's position to his middle.
const HERO_MIDDLE: (u8, u8) = (8, 16);

type Point = (i16, i16);

/// One frame's move of a slot's sprite, or of the hero. A path starts with a step of no length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    slot: Option<Slot>,
    from: Point,
    to: Point,
}

/// The paths of the middles of all sprites and of the hero, since he came to this screen.
///
/// A step that is taken again is kept once, and memory stays under two megabytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paths {
    screen: Option<(u8, u8)>,
    /// By slot, then for the hero: what was there on the last frame, and where.
    last: [Option<(u8, Point)>; 9],
    steps: BTreeSet<Step>,
}

/// The paths to draw.
#[derive(Clone, Copy, Debug, Default)]
pub enum PathOverlay<'a> {
    #[default]
    None,
    /// Each slot's in its colour, and the hero's in white.
    One(&'a Paths),
    /// Those of two runs: blue for the first, orange for the second, and white where they agree.
    /// The status strip shows their names.
    Compared { paths: [&'a Paths; 2], names: [&'a str; 2] },
}

impl Paths {
    pub fn new() -> Paths {
        Paths::default()
    }

    /// Notes where everyone is. Call it once for each frame.
    pub fn record(&mut self, data: &GameData, ram: &Ram) {
        let screen = Some((ram[AREA], ram[SCREEN]));
        if screen != self.screen {
            *self = Paths { screen, ..Paths::new() };
        }
        for slot in Slot::all() {
            let id = ram[ID.of(slot)];
            let size = data.tables.get(SIZES, id);
            let middle = [SIZE_WIDTHS, SIZE_HEIGHTS]
                .map(|less_one| data.tables.get(less_one, size).div_ceil(2));
            let has_path = id != NONE && data.category(id) != Some(Category::Effect);
            let at = moved((ram[X.of(slot)], ram[Y.of(slot)]), middle.into());
            self.follow(Some(slot), has_path.then_some((id, at)));
        }
        self.follow(None, Some((0, moved((ram[HERO_X], ram[HERO_Y]), HERO_MIDDLE))));
    }

    fn follow(&mut self, slot: Option<Slot>, now: Option<(u8, Point)>) {
        let last = &mut self.last[slot.map_or(8, |slot| slot.number().into())];
        let last = core::mem::replace(last, now);
        let Some((id, to)) = now.filter(|_| now != last) else { return };
        let is_near =
            |from: Point| from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)) <= LONGEST_STEP;
        let from = last.filter(|&(was, from)| was == id && is_near(from)).map_or(to, |last| last.1);
        if self.steps.len() < MOST_STEPS {
            self.steps.insert(Step { slot, from, to });
        }
    }
}

fn moved((x, y): (u8, u8), (across, down): (u8, u8)) -> Point {
    (i16::from(x) + i16::from(across), i16::from(y) + i16::from(down))
}

impl<'a> PathOverlay<'a> {
    pub(crate) fn legend(self) -> Option<[(&'a str, Colour); 2]> {
        let PathOverlay::Compared { names: [before, after], .. } = self else { return None };
        Some([(before, Colour::BEFORE), (after, Colour::AFTER)])
    }

    pub(super) fn draw(self, canvas: &mut Canvas<'_>) {
        // Later steps cover earlier ones.
        let steps: Vec<(&Step, Colour)> = match self {
            PathOverlay::None => return,
            PathOverlay::One(paths) => {
                let colour = |step: &Step| step.slot.map_or(Colour::WHITE, Colour::of_slot);
                paths.steps.iter().map(|step| (step, colour(step))).collect()
            }
            PathOverlay::Compared { paths: [before, after], .. } => {
                let (before, after) = (&before.steps, &after.steps);
                let only_before = before.difference(after).map(|step| (step, Colour::BEFORE));
                let only_after = after.difference(before).map(|step| (step, Colour::AFTER));
                let both = before.intersection(after).map(|step| (step, Colour::WHITE));
                only_before.chain(only_after).chain(both).collect()
            }
        };
        // A dark rim keeps a path legible on any background.
        steps.iter().for_each(|(step, _)| step.draw(canvas, 1, Colour::SHADOW));
        steps.iter().for_each(|&(step, colour)| step.draw(canvas, 0, colour));
    }
}

impl Step {
    fn draw(&self, canvas: &mut Canvas<'_>, rim: i32, colour: Colour) {
        let thickness = canvas.scale / 2 + 1;
        let inset = (canvas.scale - thickness) / 2;
        let [from, to] =
            [self.from, self.to].map(|(x, y)| canvas.place(Rect::new(x.into(), y.into(), 1, 1)));
        let (across, down) = (to.x - from.x, to.y - from.y);
        let length = across.abs().max(down.abs());
        let margin = rim + if length == 0 { canvas.scale } else { 0 };
        for done in 0..=length {
            let part = |whole: i32| (2 * whole * done + length).div_euclid(2 * length.max(1));
            let (x, y) = (from.x + inset + part(across), from.y + inset + part(down));
            canvas.fill(Rect::new(x, y, thickness, thickness).grown(margin), colour);
        }
    }
}
