//! Where the sprites and the hero have been.

use super::Canvas;
use crate::WIDTH;
use crate::colour::Colour;
use crate::console::FIELD_HEIGHT;
use crate::image::Rect;
use faxsprite_engine::data::Category;
use faxsprite_engine::data::tables::{SIZE_HEIGHTS, SIZE_WIDTHS, SIZES};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{GameData, Ram, Slot};
use std::collections::BTreeSet;

/// The most distinct steps kept: far more than a picture can show.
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
/// A step that is taken again is kept once, and the steps take under two megabytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paths {
    screen: Option<(u8, u8)>,
    /// By slot, then for the hero: what was there on the last frame, and where.
    last: [Option<(u8, Point)>; 9],
    steps: BTreeSet<Step>,
    /// The steps so far, for a film.
    ink: Option<Ink>,
}

/// Steps as pixels at one scale. Each holds the highest layer that a step has there, or 0.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Ink {
    scale: i32,
    layers: Vec<u8>,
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

    /// For a film at this scale: each step is painted once, and not again for every picture.
    pub fn for_film(scale: u8) -> Paths {
        Paths { ink: Some(Ink::new(scale.into())), ..Paths::default() }
    }

    /// Notes where everyone is. Call it once for each frame.
    pub fn record(&mut self, data: &GameData, ram: &Ram) {
        let screen = Some((ram[AREA], ram[SCREEN]));
        if screen != self.screen {
            *self = Paths {
                screen,
                ink: self.ink.as_ref().map(|it| Ink::new(it.scale)),
                ..Paths::new()
            };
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
        let step = Step { slot, from, to };
        if self.steps.len() < MOST_STEPS && self.steps.insert(step) {
            self.ink.iter_mut().for_each(|ink| ink.paint(&step, step.layer()));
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
        match self {
            PathOverlay::None => {}
            PathOverlay::One(paths) => {
                let mut colours = vec![Colour::WHITE];
                colours.extend((0..8).filter_map(Slot::new).map(Colour::of_slot));
                if let Some(ink) = paths.ink.as_ref().filter(|ink| ink.scale == canvas.scale) {
                    return ink.draw(canvas, &colours);
                }
                let mut ink = Ink::new(canvas.scale);
                paths.steps.iter().for_each(|step| ink.paint(step, step.layer()));
                ink.draw(canvas, &colours);
            }
            PathOverlay::Compared { paths: [before, after], .. } => {
                let mut ink = Ink::new(canvas.scale);
                before.steps.iter().for_each(|step| ink.paint(step, 0));
                for step in &after.steps {
                    ink.paint(step, 1 + u8::from(before.steps.contains(step)));
                }
                ink.draw(canvas, &[Colour::BEFORE, Colour::AFTER, Colour::WHITE]);
            }
        }
    }
}

impl Step {
    fn layer(&self) -> u8 {
        self.slot.map_or(0, |slot| slot.number() + 1)
    }
}

impl Ink {
    /// A dark rim keeps a path legible on any background. The paths' own layers lie above it.
    const RIM: u8 = 1;

    fn new(scale: i32) -> Ink {
        let size = WIDTH * FIELD_HEIGHT * (scale * scale) as usize;
        Ink { scale, layers: vec![0; size] }
    }

    fn width(&self) -> usize {
        WIDTH * self.scale as usize
    }

    fn paint(&mut self, step: &Step, layer: u8) {
        let (scale, thickness) = (self.scale, self.scale / 2 + 1);
        let [from, to] = [step.from, step.to]
            .map(|(x, y)| [x, y].map(|pixels| i32::from(pixels) * scale + (scale - thickness) / 2));
        let (across, down) = (to[0] - from[0], to[1] - from[1]);
        let length = across.abs().max(down.abs());
        for done in 0..=length {
            let part = |whole: i32| (2 * whole * done + length).div_euclid(2 * length.max(1));
            let dot = Rect::new(from[0] + part(across), from[1] + part(down), thickness, thickness);
            let dot = dot.grown(if length == 0 { scale } else { 0 });
            self.raise(dot.grown(1), Ink::RIM);
            self.raise(dot, Ink::RIM + 1 + layer);
        }
    }

    fn raise(&mut self, area: Rect, layer: u8) {
        let width = self.width();
        let within = |start: i32, length: i32, end: usize| {
            let [start, end] = [start, start + length].map(|at| at.clamp(0, end as i32) as usize);
            start..end
        };
        for row in within(area.y, area.height, self.layers.len() / width) {
            let pixels = &mut self.layers[row * width..][within(area.x, area.width, width)];
            pixels.iter_mut().for_each(|pixel| *pixel = layer.max(*pixel));
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, colours: &[Colour]) {
        let below_status = Rect::new(0, canvas.top(), self.width() as i32, i32::from(u16::MAX));
        let rows = canvas.image.area_mut(below_status).zip(self.layers.chunks(self.width()));
        for (pixel, &layer) in rows.flat_map(|(pixels, layers)| pixels.iter_mut().zip(layers)) {
            match layer {
                0 => {}
                Ink::RIM => *pixel = Colour::SHADOW.0,
                _ => *pixel = colours[usize::from(layer - Ink::RIM - 1)].0,
            }
        }
    }
}
