//! How a turn is played and judged, and what the hero may use.

use super::acts::{self, Input};
use super::goal::{Goal, Progress, talks};
use super::guide::Guide;
use super::rough;
use super::route::{self, Route};
use super::{Error, FRAMES_A_SCREEN, Obstacle, Search, Setback, waits};
use faxsprite_engine::gear::{self, Thing};
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::{AREA, HERO_HEALTH, HERO_KNOCKED_BACK, SCREEN};
use faxsprite_engine::{Buttons, Event, Ram, Sink};
use faxsprite_formats::{Condition, Constraints, Scene};
use faxsprite_play::{Game, Recording, ScreenId, Session, Stop};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub struct Rules<'a> {
    pub recording: &'a Recording,
    pub goal: Goal,
    /// What [`Goal::Until`] waits for.
    pub until: Option<Condition<'a>>,
    pub unhurt: bool,
    pub constraints: Constraints<'a>,
    pub means: Means,
    pub clock: Clock,
    /// See [`rough::clings_to_ladders`].
    pub clings: bool,
}

/// What the hero may do on his way.
pub struct Means {
    /// Open the menu. His time is then the console's, with its waits.
    pub menus: bool,
    /// Put on better gear there.
    pub equips: bool,
    /// Use these up.
    pub spends: Vec<Thing>,
    /// Be on these screens, or on any.
    pub screens: Option<BTreeSet<ScreenId>>,
    /// Leave these kinds of monster alive on a screen that he clears.
    pub spares: Vec<u8>,
    /// Push the stone, without what the retail game asks for that.
    pub pushes: bool,
    /// Count on jumps at full speed from a ladder.
    pub stunts: bool,
}

pub struct Clock {
    end: Option<Instant>,
    was_up: AtomicBool,
}

impl<'a> Rules<'a> {
    pub fn new(search: &Search, scene: &'a Scene, game: &Game) -> Rules<'a> {
        let spends = [Means::usual(), vec![Thing::item(gear::HOUR_GLASS)]].concat();
        Rules {
            recording: &scene.recording,
            goal: search.goal,
            until: Condition::of(scene, game).filter(|_| search.goal == Goal::Until),
            unhurt: search.unhurt,
            constraints: Constraints::of(scene, game),
            means: Means {
                menus: false,
                equips: false,
                spends,
                screens: None,
                spares: Vec::new(),
                pushes: false,
                stunts: true,
            },
            clings: false,
            clock: Clock { end: Instant::now().checked_add(search.time), was_up: false.into() },
        }
    }

    /// With no scene and no clock.
    pub fn plain(goal: Goal, game: &Game) -> Rules<'static> {
        static SCENE: LazyLock<Scene> = LazyLock::new(Scene::default);
        Rules::new(&Search { time: Duration::MAX, ..Search::new(goal) }, &SCENE, game)
    }

    /// What the condition allows for a byte.
    pub fn bound(&self, byte: Byte) -> Option<RangeInclusive<u32>> {
        self.until.as_ref()?.bounds().find(|(place, _)| place.first == byte).map(|it| it.1)
    }

    /// The screen that the goal is on. With none, the hero may not leave his own.
    pub fn screen(&self, start: &Session) -> Option<ScreenId> {
        let nearest = |byte| {
            let own = u32::from(start.ram()[byte]);
            self.bound(byte).map_or(own, |it| own.clamp(*it.start(), *it.end())) as u8
        };
        let named = || ScreenId { area: nearest(AREA), number: nearest(SCREEN) };
        self.goal.screen().or(self.until.is_some().then(named))
    }

    /// Whether it matters that he talks to people.
    pub fn heeds_talk(&self) -> bool {
        matches!(self.goal, Goal::Talk(_) | Goal::Get { .. } | Goal::Until)
            || self.constraints.iter().next().is_some()
    }

    /// The screens to map, unless the goal makes no sense from here.
    pub fn route(&self, start: &Session) -> Result<Route, Error> {
        if let Some(claim) = self.constraints.broken_by(start) {
            return Err(Error::Broken { frame: start.frame(), claim: claim.to_string() });
        }
        // An edit on the way may give him anything.
        let is_edited = !self.recording.edits.showing_after(start.frame()).is_empty();
        let has = |thing| is_edited || self.means.has(start.ram(), thing);
        self.goal.check(start, &has)?;
        if self.until.as_ref().is_some_and(|it| it.bounds().next().is_some() && it.is_met_by(start))
        {
            return Err(Error::AlreadyThere);
        }
        self.screens_for(start, &has)
    }

    fn screens_for(&self, start: &Session, has: &dyn Fn(Thing) -> bool) -> Result<Route, Error> {
        let here = start.screen();
        match (self.screen(start), &self.means.screens) {
            (None, _) => Ok(Route { screens: BTreeSet::from([here]), length: 1 }),
            (Some(screen), None) => route::to(screen, start, has),
            (Some(screen), Some(given)) => {
                let screens = BTreeSet::from_iter(given.iter().copied().chain([here, screen]));
                Ok(Route { length: screens.len() as u32, screens })
            }
        }
    }

    pub fn guide(&'a self, start: &'a Session, route: &Route) -> Guide<'a> {
        Guide::new(self, start, &route.screens, &|thing| self.means.has(start.ram(), thing))
    }

    pub fn last_frame(&self, start: &Session, route: &Route) -> u32 {
        let usual = Search::FRAMES.max(route.length * FRAMES_A_SCREEN);
        self.recording.frames.unwrap_or(start.frame().saturating_add(usual))
    }

    /// Where the map has no way, finds out what would give it one.
    pub fn explain(&self, start: &Session, guide: &Guide, setback: Setback) -> Setback {
        let is_in_a_fight = matches!(setback.obstacle, Obstacle::Survivor { .. });
        if guide.map.way_uses.is_some() || is_in_a_fight {
            return setback;
        }
        let with_all = self.screens_for(start, &|_| true).ok();
        let uses =
            with_all.and_then(|it| Guide::new(self, start, &it.screens, &|_| true).map.way_uses);
        let needs = uses.into_iter().flatten().find(|&it| !self.means.has(start.ram(), it));
        Setback { obstacle: Obstacle::Terrain { needs }, ..setback }
    }

    /// The recording's own buttons from `start` on, if they reach the goal by frame `limit`.
    pub fn own_way(&self, start: &Session, limit: u32) -> Option<Vec<Buttons>> {
        let (mut session, mut buttons) = (start.clone(), Vec::new());
        let last = if self.recording.buttons.frames() == 0 { 0 } else { self.recording.length() };
        for (held, _) in
            self.recording.buttons.after(start.frame()).zip(start.frame()..last.min(limit))
        {
            buttons.push(held);
            match self.step(&mut session, held) {
                Progress::Reached => return Some(buttons),
                Progress::Open => {}
                Progress::Lost => break,
            }
        }
        None
    }

    /// Whether anything hits the hero on this way.
    pub fn hurts(&self, start: &Session, buttons: &[Buttons]) -> bool {
        let mut session = start.clone();
        buttons.iter().any(|&held| {
            self.step(&mut session, held);
            session.events().iter().any(|event| matches!(event, Event::HeroHit { .. }))
        })
    }

    /// Whether the goal is met in a turn that the console is still in, and may never finish.
    pub fn ends_mid_turn(&self, session: &Session) -> bool {
        let is_due = match self.goal {
            Goal::Talk(_) | Goal::Die => true,
            Goal::Get { from, .. } => talks(session.game().data(), from.id),
            // The ending has begun.
            Goal::Clear(_) => {
                !session.shows_play() && !session.events().iter().any(|it| it.makes_game_wait())
            }
            _ => false,
        };
        is_due && self.judge(session) == Progress::Reached
    }

    fn keeps_elixir(&self) -> bool {
        self.means.menus && self.goal != Goal::Die && !self.means.spends.contains(&Thing::ELIXIR)
    }

    /// The points of health that he can lose, with those of an elixir that he may use.
    pub fn health(&self, ram: &Ram) -> u32 {
        if self.keeps_elixir() { ram[HERO_HEALTH].into() } else { acts::health(ram) }
    }

    /// The frames that the console would add to the last turn: for loads, and for windows.
    pub fn waits(&self, session: &Session, input: Input) -> [u32; 2] {
        match session.events() {
            events if self.means.menus => {
                [waits::of_loads(events), waits::of_windows(input, events)]
            }
            _ => [0; 2],
        }
    }

    /// Judges the turn that has just run.
    #[inline]
    pub fn judge(&self, session: &Session) -> Progress {
        let strays = |id| {
            self.goal.screen() != Some(id)
                && self.means.screens.as_ref().is_some_and(|it| !it.contains(&id))
        };
        if self.keeps_elixir() && session.events().contains(&Event::Elixir) {
            return Progress::Lost;
        }
        if self.constraints.broken_by(session).is_some() || session.entered().is_some_and(strays) {
            return Progress::Lost;
        }
        match self.goal.progress(session, self.unhurt, &self.means.spares) {
            Progress::Open if self.until.as_ref().is_some_and(|it| it.is_met_by(session)) => {
                Progress::Reached
            }
            progress => progress,
        }
    }

    /// Plays the next frame with this input and the recording's edits, and judges it.
    #[inline]
    pub fn step(&self, session: &mut Session, input: impl Into<Input>) -> Progress {
        self.step_watched(session, input.into(), None)
    }

    #[inline]
    pub fn step_watched(
        &self,
        session: &mut Session,
        input: Input,
        watcher: Option<&mut dyn Sink>,
    ) -> Progress {
        let advance = |it: &mut Session| self.recording.advance_holding(it, input.held(), watcher);
        let clings = self.clings && session.ram().is(HERO_KNOCKED_BACK);
        match if clings { rough::cling(session, advance) } else { advance(session) } {
            Ok(()) => {
                if let Input::Choose(thing) = input {
                    thing.choose(session.ram_mut());
                }
                self.judge(session)
            }
            Err(Stop::HeroDied) if self.goal == Goal::Die => self.judge(session),
            Err(_) => Progress::Lost,
        }
    }
}

impl Means {
    /// The keys, and the items that get him further.
    pub fn usual() -> Vec<Thing> {
        let keys = (1..=5).filter_map(Thing::for_lock);
        keys.chain([Thing::MATTOCK, Thing::WING_BOOTS, Thing::RED_POTION]).collect()
    }

    /// Whether he has the use of a thing. A selected key needs no leave: the lock takes it.
    pub fn has(&self, ram: &Ram, thing: Thing) -> bool {
        let is_key = (gear::FIRST_KEY..gear::MATTOCK).any(|key| Thing::item(key) == thing);
        let is_allowed = match thing.list() {
            ..4 => self.equips,
            _ => self.spends.contains(&thing),
        };
        match thing.special_bit() {
            Some(_) => thing.count(ram) > 0,
            None if thing.is_selected(ram) => is_allowed || is_key,
            None => is_allowed && self.menus && thing.count(ram) > 0,
        }
    }
}

impl Clock {
    pub fn is_up(&self) -> bool {
        let is_up = self.end.is_some_and(|end| Instant::now() >= end);
        if is_up {
            self.was_up.store(true, Relaxed);
        }
        is_up
    }

    pub fn was_up(&self) -> bool {
        self.was_up.load(Relaxed)
    }
}
