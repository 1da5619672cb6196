use super::{Control, invalid, not_found, within};
use crate::{Error, ErrorKind, Game, Screen};
use faxsprite_explore::sweep::{self as inner, Kill, Load, Loads, Outcome, start_up};
use std::fmt;

/// Tries monsters at a game's placements, and reports the trouble.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// Tries only the sprites that the game places, where it places them.
    pub placed: bool,
    /// The sprites to try at every placement. With none, all monsters.
    pub monsters: Vec<String>,
    /// Areas, or screens as `AREA:N`. With none, all.
    pub screens: Vec<String>,
    /// Reports only what is worse than in this game.
    pub baseline: Option<Game>,
    /// How many pairs of an entrance and a random position to play from, up to 256.
    pub starts: u16,
    /// How many frames to play from each, up to 8000.
    pub frames: u32,
    /// For how many frames after entering the hero cannot yet act, up to 600.
    pub reaction: u32,
}

/// What a sweep found. It shows as the command's summary.
#[derive(Clone)]
pub struct SweepReport {
    game: Game,
    sweep: inner::Sweep,
    outcome: Outcome,
}

/// One kind of trouble with one sprite at one placement.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// A stable name, such as `in_wall`.
    pub kind: &'static str,
    /// It can make the game impossible to finish.
    pub blocking: bool,
    /// The game has this sprite here. Otherwise the sweep put it in place of the game's.
    pub placed: bool,
    /// Where it is.
    pub screen: Screen,
    /// Its place in the screen's list, from 0.
    pub placement: usize,
    /// Its left side.
    pub x: u8,
    /// Its top.
    pub y: u8,
    /// Its kind.
    pub id: u8,
    /// The name of its kind.
    pub name: String,
    /// The frame on which the trouble shows.
    pub frame: u32,
    /// Tiles needed, health lost, or sprites listed; otherwise 0.
    pub amount: u16,
    /// What happens, as the rest of a sentence about the sprite.
    pub message: String,
    /// For a stuck sprite, what waits for its death.
    pub guards: Option<String>,
    /// For a stuck guard or a boss out of reach, how a try to kill it went.
    pub kill: Option<&'static str>,
    /// The text of a scene that shows it [on the swept game](crate::Scene::load_on).
    pub scene: String,
}

/// Where the console misses frames. It shows as the command's summary.
#[derive(Clone)]
pub struct LagReport {
    game: Game,
    loads: Loads,
}

/// The worst run of one line-up of sprites.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lag {
    /// Where it is.
    pub screen: Screen,
    /// The placement that got another sprite, if one did.
    pub placement: Option<usize>,
    /// That sprite.
    pub swapped_in: Option<String>,
    /// How many frames were timed.
    pub frames: u32,
    /// How many of them lag.
    pub lags: u32,
    /// How much of a frame's time the busiest takes.
    pub percent: u32,
    /// The text of a scene that shows it [on the swept game](crate::Scene::load_on).
    pub scene: String,
}

impl Default for Sweep {
    fn default() -> Sweep {
        Sweep {
            placed: false,
            monsters: Vec::new(),
            screens: Vec::new(),
            baseline: None,
            starts: inner::Sweep::STARTS,
            frames: inner::Sweep::FRAMES,
            reaction: inner::Sweep::REACTION,
        }
    }
}

impl Sweep {
    /// Plays it all. A ROM that does not start on the console is refused.
    pub fn run(&self, game: &Game, control: &Control) -> Result<SweepReport, Error> {
        control.run(|| {
            let (sweep, progress) = (self.plan(game, inner::Sweep::of)?, &|| control.check());
            let mut outcome = sweep.run(&game.inner, progress);
            if let Some(baseline) = &self.baseline {
                outcome.subtract(&sweep.narrowed_to(&outcome).run(&baseline.inner, progress));
            }
            Ok(SweepReport { game: game.clone(), sweep, outcome })
        })
    }

    /// Times the screens as placed, and with each of `monsters` swapped in. It needs a ROM.
    pub fn lag(&self, game: &Game, control: &Control) -> Result<LagReport, Error> {
        control.run(|| {
            let (sweep, progress) = (self.plan(game, inner::Sweep::for_lag)?, &|| control.check());
            let mut loads = sweep.lag(&game.inner, progress).map_err(invalid)?;
            if let Some(baseline) = &self.baseline {
                let old = sweep.narrowed_to_lag(&loads).lag(&baseline.inner, progress);
                loads.subtract(&old.map_err(invalid)?);
            }
            Ok(LagReport { game: game.clone(), loads })
        })
    }

    fn plan(
        &self,
        game: &Game,
        whole: fn(&faxsprite_play::Game) -> inner::Sweep,
    ) -> Result<inner::Sweep, Error> {
        if self.placed && !self.monsters.is_empty() {
            return Err(invalid("`placed` tries no other sprites, so leave out `monsters`"));
        }
        let mut sweep = inner::Sweep {
            starts: within("starts", self.starts, inner::Sweep::STARTS_RANGE)?,
            frames: within("frames", self.frames, inner::Sweep::FRAMES_RANGE)?,
            reaction: within("reaction", self.reaction, inner::Sweep::REACTION_RANGE)?,
            ..whole(&game.inner)
        };
        if self.placed || !self.monsters.is_empty() {
            sweep.choose_monsters(&game.inner, &self.monsters).map_err(not_found)?;
        }
        sweep.choose_screens(&game.inner, &self.screens).map_err(not_found)?;
        let refusal = |cause| format!("cannot sweep {}: {cause}", game.name());
        start_up(&game.inner).map_err(|cause| Error::new(ErrorKind::Rom, refusal(cause)))?;
        Ok(sweep)
    }
}

impl SweepReport {
    /// Those of the game as it is come first, then they go by kind, screen, placement and sprite.
    pub fn findings(&self) -> impl ExactSizeIterator<Item = Finding> {
        let (game, base) = (&self.game.inner, self.game.empty_scene());
        self.outcome.findings.iter().map(move |found| {
            let inner::Subject { screen, placement, id, x, y, placed } = found.subject;
            Finding {
                kind: found.kind.code(),
                blocking: found.blocking,
                placed,
                screen,
                placement,
                x,
                y,
                id,
                name: game.sprite_name(id).into(),
                frame: found.frame,
                amount: found.amount,
                message: found.message(game),
                guards: found.guards.map(|prize| prize.name(game)),
                kill: found.kill.map(Kill::code),
                scene: found.scene(game, &base).to_string(),
            }
        })
    }

    /// Whether any finding can make the game impossible to finish.
    pub fn is_blocked(&self) -> bool {
        self.outcome.is_blocked()
    }

    /// The report as a page, with pictures.
    pub fn html(&self) -> String {
        self.with_report(|report| report.html())
    }

    fn with_report<T>(&self, then: impl FnOnce(inner::Report<'_>) -> T) -> T {
        let SweepReport { game, sweep, outcome } = self;
        let (title, base) = (game.name(), &game.empty_scene());
        then(inner::Report { title, game: &game.inner, base, sweep, outcome })
    }
}

impl LagReport {
    /// The line-ups that lag, the worst first.
    pub fn lagging(&self) -> impl Iterator<Item = Lag> {
        let (game, base) = (&self.game.inner, self.game.empty_scene());
        self.loads.lagging().map(move |load @ Load { subject, lag, busiest, .. }| Lag {
            screen: subject.screen,
            placement: (!subject.placed).then_some(subject.placement),
            swapped_in: (!subject.placed).then(|| game.sprite_name(subject.id).into()),
            frames: lag.frames,
            lags: lag.lagging,
            percent: busiest.percent(),
            scene: load.scene(game, &base).to_string(),
        })
    }
}

impl fmt::Display for SweepReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_report(|report| write!(f, "{report}"))
    }
}

impl fmt::Display for LagReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        let written = self.loads.write_text(self.game.name(), &self.game.inner, &mut text);
        written.map_err(|_| fmt::Error).and_then(|()| f.write_str(&String::from_utf8_lossy(&text)))
    }
}

impl fmt::Debug for SweepReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let findings = self.outcome.findings.len();
        f.debug_struct("SweepReport").field("findings", &findings).finish_non_exhaustive()
    }
}

impl fmt::Debug for LagReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lagging = self.loads.lagging().count();
        f.debug_struct("LagReport").field("lagging", &lagging).finish_non_exhaustive()
    }
}
