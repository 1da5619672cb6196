//! Tries monsters at a game's placements, and reports the trouble. `docs/sweep.md` defines each kind.

mod entrances;
mod finding;
mod guards;
mod kill;
mod lag;
mod reach;
mod report;
mod run;
mod start_up;
mod trial;

pub use finding::{Finding, Kind, Subject};
pub use guards::Prize;
pub use kill::Kill;
pub use lag::{Load, Loads};
pub use report::Report;
pub use start_up::start_up;

use entrances::{Access, Entrance};
use faxsprite_engine::data::tables::FULL_HEALTHS;
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::travel;
use faxsprite_formats::Scene;
use faxsprite_play::{BadValue, Game, ScreenId, Session};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use trial::Trial;

/// What to try.
#[derive(Clone, Debug)]
pub struct Sweep {
    /// The sprites to try at every placement, besides the one that the game has there.
    pub monsters: Vec<u8>,
    pub screens: Vec<ScreenId>,
    /// Further screens, which are played only as they are.
    pub buildings: Vec<ScreenId>,
    /// How many pairs of an entrance and a random position each line-up is played from.
    pub starts: u16,
    pub frames: u32,
    /// The frames after entering in which the hero cannot yet act.
    pub reaction: u32,
}

/// What a sweep found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// Those of the game as it is come first, then they go by kind, screen, placement and sprite.
    pub findings: Vec<Finding>,
    /// Not counting those in [`Sweep::buildings`].
    pub placements: usize,
    /// The screens on which something could not be tried, in order.
    pub gaps: Vec<(Gap, ScreenId)>,
    pub frames_played: u64,
    /// How many findings were left out because a baseline has them too.
    pub in_baseline: Option<usize>,
}

/// Why a screen was not fully tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    DoesNotLoad,
    /// The hero leaves it at once, from every start.
    CutShort,
    NoEntrance,
}

impl Sweep {
    pub const STARTS: u16 = 8;
    pub const FRAMES: u32 = 600;
    pub const REACTION: u32 = 12;
    pub const STARTS_RANGE: RangeInclusive<u16> = 1..=256;
    pub const FRAMES_RANGE: RangeInclusive<u32> = 1..=8000;
    pub const REACTION_RANGE: RangeInclusive<u32> = 0..=600;

    /// Every monster at every outdoor placement, and the buildings that a door leads to. Monsters
    /// with no name or no health are leftovers or projectiles, and count only if the game places them.
    pub fn of(game: &Game) -> Sweep {
        let screens: Vec<_> = game.screens().filter(|screen| screen.area != BUILDINGS).collect();
        let placed = screens.iter().flat_map(|&screen| placed_on(game, screen));
        let data = game.data();
        let names = (0..=u8::MAX).zip(&data.sprite_names);
        let real =
            names.filter(|&(id, name)| !name.is_empty() && data.tables.get(FULL_HEALTHS, id) > 0);
        let ids = real.map(|(id, _)| id).chain(placed.map(|subject| subject.id));
        let monsters: BTreeSet<u8> = ids.filter(|&id| trial::is_monster(game, id)).collect();
        let ways = screens.iter().flat_map(|&screen| travel::exits(data, screen));
        let behind = BTreeSet::from_iter(ways.filter_map(|way| Some(travel::screen_of(&way.to?))));
        Sweep {
            monsters: monsters.into_iter().collect(),
            screens,
            buildings: behind.into_iter().filter(|screen| screen.area == BUILDINGS).collect(),
            starts: Sweep::STARTS,
            frames: Sweep::FRAMES,
            reaction: Sweep::REACTION,
        }
    }

    /// What [`lag`](Self::lag) times unless it is told more: the outdoor screens as they are.
    pub fn for_lag(game: &Game) -> Sweep {
        Sweep { monsters: Vec::new(), buildings: Vec::new(), ..Sweep::of(game) }
    }

    /// Swaps in only these sprites, by name or number.
    pub fn choose_monsters(&mut self, game: &Game, names: &[String]) -> Result<(), BadValue> {
        let ids = names.iter().map(|name| game.find_sprite(name));
        self.monsters = Vec::from_iter(ids.collect::<Result<BTreeSet<_>, _>>()?);
        Ok(())
    }

    /// Plays only these areas and screens, if any are named.
    pub fn choose_screens(&mut self, game: &Game, names: &[String]) -> Result<(), BadValue> {
        let mut screens = BTreeSet::new();
        for name in names {
            match game.find_area(name) {
                Ok(area) => screens.extend(game.screens().filter(|screen| screen.area == area)),
                Err(_) => screens.extend([game.find_screen(name)?]),
            }
        }
        if !names.is_empty() {
            (self.screens, self.buildings) = (Vec::from_iter(screens), Vec::new());
        }
        Ok(())
    }

    /// How many line-ups [`run`](Self::run) plays, each for about `starts * frames` frames.
    pub fn line_ups(&self, game: &Game) -> u64 {
        let count = |&screen: &ScreenId| match placed_on(game, screen).next() {
            Some(_) => 1 + self.swaps(game, screen).count() as u64,
            None => 0,
        };
        self.all_screens().map(count).sum()
    }

    fn all_screens(&self) -> impl Iterator<Item = &ScreenId> {
        self.screens.iter().chain(&self.buildings)
    }

    /// Plays it all, and calls `progress` after each line-up.
    pub fn run(&self, game: &Game, progress: &(dyn Fn() + Sync)) -> Outcome {
        let areas: BTreeSet<u8> = self.all_screens().map(|screen| screen.area).collect();
        let areas =
            areas.into_par_iter().filter(|&area| usize::from(area) < game.data().areas.len());
        let entrances: BTreeMap<_, _> =
            areas.map(|area| (area, entrances::of_area(game.data(), area))).collect();
        let stakes = guards::Stakes::of(game);
        let sweep_screen = |&screen: &ScreenId| {
            let access = entrances.get(&screen.area)?.get(usize::from(screen.number))?;
            self.run_screen(game, screen, access, &stakes, progress)
        };
        let screens =
            self.screens.par_iter().chain(&self.buildings).panic_fuse().filter_map(sweep_screen);
        let mut outcome = screens.reduce(Outcome::default, Outcome::join);
        outcome.findings.sort_by_key(|found| (!found.subject.placed, found.kind, found.subject));
        outcome.gaps.sort();
        outcome
    }

    /// This sweep, on only the screens where it found something: all that a baseline has to run.
    #[must_use]
    pub fn narrowed_to(&self, outcome: &Outcome) -> Sweep {
        let screens: BTreeSet<_> =
            outcome.findings.iter().map(|found| found.subject.screen).collect();
        let (buildings, screens) = screens.into_iter().partition(|it| self.buildings.contains(it));
        Sweep { screens, buildings, ..self.clone() }
    }

    /// The same for what lags.
    #[must_use]
    pub fn narrowed_to_lag(&self, loads: &Loads) -> Sweep {
        let screens = BTreeSet::from_iter(loads.lagging().map(|load| load.subject.screen));
        Sweep { screens: Vec::from_iter(screens), ..self.clone() }
    }

    fn run_screen(
        &self,
        game: &Game,
        screen: ScreenId,
        access: &Access,
        stakes: &guards::Stakes,
        progress: &(dyn Fn() + Sync),
    ) -> Option<Outcome> {
        placed_on(game, screen).next()?;
        let Ok(session) = Session::new(game, screen) else {
            return Some(Outcome { gaps: vec![(Gap::DoesNotLoad, screen)], ..Outcome::default() });
        };
        let on_a_floor = [Entrance::on_a_floor(&session)];
        let entrances =
            if access.entrances.is_empty() { &on_a_floor[..] } else { &access.entrances };

        let mut trial = Trial::play(self, game, session, entrances);
        let findings = placed_on(game, screen)
            .flat_map(|subject| trial.judge_placed(subject, access, stakes))
            .collect();
        let placements =
            if self.buildings.contains(&screen) { 0 } else { placed_on(game, screen).count() };
        let gaps =
            [(Gap::CutShort, trial.is_cut_short()), (Gap::NoEntrance, access.entrances.is_empty())];
        let gaps = gaps.into_iter().filter(|gap| gap.1).map(|(gap, _)| (gap, screen)).collect();
        let frames_played = trial.frames_played;
        let as_placed = Outcome { findings, placements, gaps, frames_played, in_baseline: None };
        let is_sound = !trial.has_fault();
        progress();

        let try_swap = |subject: Subject| {
            let session = subject.scene(game, &Scene::default()).start(game).ok()?;
            let mut trial = Trial::play(self, game, session, entrances);
            let findings = trial.judge(subject, is_sound);
            progress();
            Some(Outcome { findings, frames_played: trial.frames_played, ..Outcome::default() })
        };
        let swaps: Vec<Subject> = self.swaps(game, screen).collect();
        Some(
            as_placed.join(
                swaps
                    .into_par_iter()
                    .panic_fuse()
                    .filter_map(try_swap)
                    .reduce(Outcome::default, Outcome::join),
            ),
        )
    }

    fn swaps(&self, game: &Game, screen: ScreenId) -> impl Iterator<Item = Subject> {
        let is_swept = !self.buildings.contains(&screen);
        placed_on(game, screen).filter(move |own| is_swept && own.slot().is_some()).flat_map(
            |own| {
                let others = self.monsters.iter().filter(move |&&id| id != own.id);
                others.map(move |&id| Subject { id, placed: false, ..own })
            },
        )
    }
}

impl Outcome {
    pub fn is_blocked(&self) -> bool {
        self.findings.iter().any(|found| found.blocking)
    }

    /// Leaves out what the baseline has too, no less badly.
    pub fn subtract(&mut self, baseline: &Outcome) {
        let mut known: BTreeMap<_, Vec<&Finding>> = BTreeMap::new();
        for found in &baseline.findings {
            for key in [Some(identity(found)), screen_identity(found)].into_iter().flatten() {
                known.entry(key).or_default().push(found);
            }
        }
        let before = self.findings.len();
        self.findings.retain(|new| {
            let old = known.get(&screen_identity(new).unwrap_or(identity(new)));
            // What the baseline only would have had is worse once a hack really places it.
            !old.into_iter().flatten().any(|old| {
                old.amount >= new.amount
                    && old.blocking >= new.blocking
                    && (old.subject.placed || !new.subject.placed)
            })
        });
        self.in_baseline = Some(before - self.findings.len());
    }

    fn join(mut self, other: Outcome) -> Outcome {
        self.findings.extend(other.findings);
        self.gaps.extend(other.gaps);
        self.placements += other.placements;
        self.frames_played += other.frames_played;
        self
    }
}

/// What makes findings of two games the same. A hack may reorder a screen's list.
type Identity = (Kind, ScreenId, Option<(u8, u8, u8)>);

fn identity(found: &Finding) -> Identity {
    let Subject { screen, id, x, y, .. } = found.subject;
    (found.kind, screen, Some((id, x, y)))
}

/// A crowded screen is as crowded whichever of its sprites is named for it.
fn screen_identity(found: &Finding) -> Option<Identity> {
    let is_crowding = matches!(found.kind, Kind::TooManyTiles | Kind::SlotsFull);
    (is_crowding && found.subject.placed).then_some((found.kind, found.subject.screen, None))
}

fn placed_on(game: &Game, screen: ScreenId) -> impl Iterator<Item = Subject> {
    let placements =
        game.data().screen(screen.area, screen.number).into_iter().flat_map(|it| &it.placements);
    placements.enumerate().map(move |(placement, it)| Subject {
        screen,
        placement,
        id: it.id,
        x: it.x,
        y: it.y,
        placed: true,
    })
}
