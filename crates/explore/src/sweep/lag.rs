//! Finds the screens on which the console misses frames.

use super::entrances::{self, Entrance, Way};
use super::finding::{Start, Subject};
use super::trial::starts;
use super::{Sweep, placed_on};
use crate::count;
use faxsprite_engine::ram::layout::RANDOM_POSITION;
use faxsprite_formats::Scene;
use faxsprite_play::lag::{FRAME_CYCLES, Lag, Meter, Timed};
use faxsprite_play::{BadValue, Game, HeroSetup, ScreenId, Session};
use rayon::prelude::*;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

const VERSION: u32 = 1;
/// How many line-ups the summary shows.
const SHOWN: usize = 20;
/// The giant blade and the large shield: drawing them is part of most of the game's frames.
const WEAPON: u8 = 2;
const SHIELD: u8 = 1;

/// The worst run of one line-up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Load {
    /// The sprite that was swapped in, or else the screen's first.
    pub subject: Subject,
    pub lag: Lag,
    pub busiest: Timed,
    start: Start,
}

/// The line-ups of a sweep, the worst first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Loads {
    pub all: Vec<Load>,
    /// How many were left out because they are no worse in a baseline.
    pub in_baseline: Option<usize>,
}

/// A [`Load`] for programs.
#[derive(Serialize)]
struct Record {
    area: u8,
    screen: u8,
    placement: Option<usize>,
    swapped_in: Option<String>,
    frames: u32,
    lags: u32,
    /// Lag is counted, so these two are 0.
    likely_lags: u32,
    may_lag: u32,
    busiest_frame: u32,
    cycles: u32,
    percent: u32,
    sprites: String,
}

impl Sweep {
    /// Times the line-ups that [`run`](Self::run) plays, and calls `progress` after each.
    pub fn lag(&self, game: &Game, progress: &(dyn Fn() + Sync)) -> Result<Loads, BadValue> {
        Meter::new(&Session::new(game, game.default_screen())?)?;
        let areas: BTreeSet<u8> = self.screens.iter().map(|screen| screen.area).collect();
        let areas = areas.into_par_iter().filter(|&it| usize::from(it) < game.data().areas.len());
        let access: BTreeMap<_, _> =
            areas.map(|area| (area, entrances::of_area(game.data(), area))).collect();
        let line_ups = self
            .screens
            .iter()
            .flat_map(|&screen| placed_on(game, screen).take(1).chain(self.swaps(game, screen)));
        let time = |subject: Subject| {
            let ScreenId { area, number } = subject.screen;
            let load =
                self.load(game, subject, &access.get(&area)?.get(usize::from(number))?.entrances);
            progress();
            load
        };
        let mut all: Vec<_> =
            Vec::from_iter(line_ups).into_par_iter().panic_fuse().filter_map(time).collect();
        all.sort_by_key(|load| (std::cmp::Reverse(load.badness()), load.subject));
        Ok(Loads { all, in_baseline: None })
    }

    fn load(&self, game: &Game, subject: Subject, entrances: &[Entrance]) -> Option<Load> {
        let loaded = subject.scene(game, &Scene::default()).start(game).ok()?;
        let on_a_floor = [Entrance { x: loaded.hero().x, y: loaded.hero().y, way: Way::Unknown }];
        let (mut loads, mut without_chance) = (Vec::new(), Vec::new());
        for start in starts(self, if entrances.is_empty() { &on_a_floor } else { entrances }) {
            if without_chance.contains(&start.entrance) {
                continue;
            }
            let mut session = loaded.clone();
            session.set_drawing(false);
            session.set_hero(&armed(start));
            session.ram_mut()[RANDOM_POSITION] = start.random;
            let mut meter = Meter::new(&session).ok()?;
            while session.frame() < self.frames
                && session.entered().is_none()
                && session.step(Default::default()).is_ok()
            {
                meter.observe(&session);
            }
            if session.ram()[RANDOM_POSITION] == start.random {
                without_chance.push(start.entrance);
            }
            let lag = meter.lag;
            loads.extend(lag.busiest.map(|busiest| Load { subject, lag, busiest, start }));
        }
        loads.into_iter().min_by_key(|load| std::cmp::Reverse(load.badness()))
    }
}

fn armed(start: Start) -> HeroSetup {
    HeroSetup { weapon: Some(WEAPON), shield: Some(SHIELD), ..start.hero(true) }
}

impl Load {
    fn badness(&self) -> (u32, u32) {
        (self.lag.lagging, self.busiest.cost.total())
    }

    /// A name for its scene's file.
    pub fn file_name(&self) -> String {
        let Subject { screen, placement, id, placed, .. } = self.subject;
        let swap = if placed { String::new() } else { format!("-{placement}-{id}") };
        format!("lag-{}-{}{swap}.toml", screen.area, screen.number)
    }

    /// The run, for `run --lag`. `base` says which game, patches and scripts were swept.
    pub fn scene(&self, game: &Game, base: &Scene) -> Scene {
        let mut scene = self.subject.scene(game, base);
        let (lagging, frames) = (self.lag.lagging, self.lag.frames + self.lag.waiting);
        scene.description = Some(format!("{lagging} of {} lag", count(frames, "frame")));
        scene.recording.start.hero = armed(self.start);
        scene.recording.start.random = Some(self.start.random);
        scene.recording.frames = Some(frames);
        scene
    }

    fn record(&self, game: &Game) -> Record {
        let (Load { subject, lag, busiest, .. }, is_swap) = (self, !self.subject.placed);
        let sprites = busiest.sprites().into_iter();
        let sprites =
            sprites.map(|(_, id, cycles)| format!("{}={cycles}", crate::scene_name(game, id)));
        Record {
            area: subject.screen.area,
            screen: subject.screen.number,
            placement: is_swap.then_some(subject.placement),
            swapped_in: is_swap.then(|| crate::scene_name(game, subject.id)),
            frames: lag.frames,
            lags: lag.lagging,
            likely_lags: 0,
            may_lag: 0,
            busiest_frame: busiest.frame,
            cycles: busiest.cost.total(),
            percent: busiest.percent(),
            sprites: Vec::from_iter(sprites).join(" "),
        }
    }
}

impl Loads {
    /// Those in which the console misses a frame.
    pub fn lagging(&self) -> impl Iterator<Item = &Load> {
        self.all.iter().filter(|load| load.lag.lagging > 0)
    }

    /// Keeps only what lags more than in the baseline.
    pub fn subtract(&mut self, baseline: &Loads) {
        let identity = |Load { subject, .. }: &Load| {
            (subject.screen, (!subject.placed).then_some((subject.placement, subject.id)))
        };
        let known = BTreeMap::from_iter(baseline.all.iter().map(|it| (identity(it), &it.lag)));
        let before = self.all.len();
        self.all
            .retain(|it| it.lag.lagging > known.get(&identity(it)).map_or(0, |old| old.lagging));
        self.in_baseline = Some(before - self.all.len());
    }

    pub fn write_text(&self, title: &str, game: &Game, mut out: impl Write) -> io::Result<()> {
        let timed = count(self.all.len() + self.in_baseline.unwrap_or(0), "line-up");
        let lagging = self.lagging().count();
        let frames = match self.in_baseline {
            Some(_) => "more frames than with the baseline",
            None => "frames",
        };
        writeln!(
            out,
            "Timed {timed} of {title}: in {lagging} of them the console misses {frames}."
        )?;
        if !self.all.is_empty() {
            writeln!(out, "\n  screen  lagging frames  busiest  cycles of its sprites")?;
        }
        for load in self.all.iter().take(SHOWN) {
            let Record { frames, percent, sprites, .. } = load.record(game);
            let (Subject { screen, x, y, id, placed, .. }, expected) =
                (load.subject, load.lag.lagging);
            let swap = (!placed).then(|| format!(" (with {} at {x},{y})", game.sprite_name(id)));
            let (screen, share) = (screen.to_string(), format!("{expected} of {frames}"));
            writeln!(
                out,
                "  {screen:<6}  {share:>14}  {percent:>6}%  {sprites}{}",
                swap.unwrap_or_default()
            )?;
        }
        if self.all.len() > SHOWN {
            writeln!(out, "  and {} more, which -o FILE.csv lists", self.all.len() - SHOWN)?;
        }
        Ok(())
    }

    pub fn write_json(&self, game: &Game, mut out: impl Write) -> io::Result<()> {
        let records = Vec::from_iter(self.all.iter().map(|load| load.record(game)));
        let all = serde_json::json!({
            "version": VERSION, "budget": FRAME_CYCLES, "in_baseline": self.in_baseline, "lag": records,
        });
        writeln!(out, "{all:#}")
    }

    pub fn write_csv(&self, game: &Game, out: impl Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        self.all.iter().try_for_each(|load| writer.serialize(load.record(game)))?;
        writer.flush()
    }
}
