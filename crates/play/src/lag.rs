//! Counts the frames of a run that the console misses, and tells which sprites take its time.

use crate::names::{BadValue, Hint, ScreenId, count};
use crate::{EngineChoice, Game, Session, Snapshot};
use faxsprite_console::take_state;
pub use faxsprite_console::{Cost, FRAME_CYCLES};
use faxsprite_engine::Slot;
use faxsprite_engine::ram::layout::{NONE, WAITS_HIGH, WAITS_LOW};
use std::collections::BTreeMap;
use std::fmt::{self, Write};

/// How many kinds of sprite the report lists.
const TOLD: usize = 8;
/// The longest turn that is waited for, in video frames.
const LONGEST_TURN: u32 = 600;

/// Times each main-loop turn of a run. If the run is not on the console, a console shadows it.
pub struct Meter {
    game: Game,
    /// The shadow console, once it is on the run's screen.
    beside: Option<Session>,
    before: Snapshot,
    pub lag: Lag,
}

/// The processor time of some turns of the main loop.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lag {
    /// The turns that were timed, and how many of them overran their video frame.
    pub frames: u32,
    pub lagging: u32,
    /// The extra video frames that the lagging turns took.
    pub missed: u32,
    /// Frames in which the game stops anyway, to scroll, load or talk. They are not judged.
    pub waiting: u32,
    /// The first frame that lags.
    pub first: Option<u32>,
    pub busiest: Option<Timed>,
    /// By sprite id.
    pub sprites: BTreeMap<u8, Share>,
}

/// One timed turn of the main loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timed {
    pub frame: u32,
    pub screen: ScreenId,
    pub cost: Cost,
}

/// The processor time that one kind of sprite took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    pub turns: u32,
    pub cycles: u64,
    pub most: u32,
}

impl Meter {
    /// Starts from where a session is.
    pub fn new(session: &Session) -> Result<Meter, BadValue> {
        let game = session.game().with_engine(EngineChoice::Console).map_err(|_| {
            BadValue::new("lag is measured on a ROM's own code, and there is no ROM here")
                .hint(Hint::UseRom)
        })?;
        let mut beside = Session::from_snapshot(&game, session.snapshot());
        beside.prepare()?;
        Ok(Meter { game, beside: Some(beside), before: session.snapshot(), lag: Lag::default() })
    }

    /// Times the frame that `session` has just run.
    pub fn observe(&mut self, session: &Session) {
        let (frame, screen) = (session.frame(), ScreenId::of(self.before.ram()));
        let cost = session.console().map_or_else(|| self.play_beside(session), |it| it.cost());
        self.lag.waiting += 1;
        if let Some(cost) = cost {
            // On the console, each of the turn's video frames was counted as waiting: undo that.
            let seen = 1 + if session.console().is_some() { cost.missed } else { 0 };
            self.lag.waiting = self.lag.waiting.saturating_sub(seen);
            self.lag.add(Timed { frame, screen, cost });
        }
        self.before.clone_from(session.state());
    }

    /// Replays the last frame on the shadow console for its cost, unless the game waits in it.
    fn play_beside(&mut self, session: &Session) -> Option<Cost> {
        let beside = self.beside.take();
        if session.entered().is_some() || session.events().iter().any(|it| it.makes_game_wait()) {
            return None;
        }
        let mut beside = match beside {
            Some(mut beside) if beside.frame() > 0 => {
                // Only our 6502 code notes which opcodes wait, and without that it runs them anew.
                let mut state = self.before.ram().clone();
                for byte in Slot::all().flat_map(|slot| [WAITS_LOW.of(slot), WAITS_HIGH.of(slot)]) {
                    state[byte] = beside.ram()[byte];
                }
                take_state(beside.ram_mut(), &state);
                beside
            }
            Some(fresh) => fresh,
            None => Session::from_snapshot(&self.game, self.before.clone()),
        };
        for _ in 0..LONGEST_TURN {
            beside.step(session.held()).ok()?;
            if beside.is_between_frames() {
                return self.beside.insert(beside).console()?.cost();
            }
        }
        None
    }
}

impl Timed {
    /// Each sprite's slot, id and cycles, the costliest first.
    pub fn sprites(&self) -> Vec<(Slot, u8, u32)> {
        let of = |slot: Slot| {
            let (id, cycles) = self.cost.sprites[usize::from(slot.number())];
            (slot, id, cycles)
        };
        let mut sprites = Vec::from_iter(Slot::all().map(of).filter(|it| it.1 != NONE && it.2 > 0));
        sprites.sort_by_key(|&(.., cycles)| std::cmp::Reverse(cycles));
        sprites
    }

    /// The turn's share of a video frame, rounded up, so that 100 or less means no lag.
    pub fn percent(&self) -> u32 {
        (u64::from(self.cost.total()) * 100).div_ceil(FRAME_CYCLES.into()) as u32
    }
}

impl Lag {
    fn add(&mut self, timed: Timed) {
        self.frames += 1;
        if timed.cost.missed > 0 {
            (self.lagging, self.missed) = (self.lagging + 1, self.missed + timed.cost.missed);
            self.first.get_or_insert(timed.frame);
        }
        if self.busiest.is_none_or(|busiest| timed.cost.total() > busiest.cost.total()) {
            self.busiest = Some(timed);
        }
        let turns = timed.cost.sprites.into_iter();
        for (id, cycles) in turns.filter(|&(id, cycles)| id != NONE && cycles > 0) {
            let share = self.sprites.entry(id).or_default();
            (share.turns, share.most) = (share.turns + 1, share.most.max(cycles));
            share.cycles += u64::from(cycles);
        }
    }

    /// The report as text.
    pub fn tell(&self, game: &Game) -> String {
        let mut text = String::new();
        self.write(&mut text, game).expect("a string takes any text");
        text
    }

    fn write(&self, out: &mut String, game: &Game) -> fmt::Result {
        let Some(busiest) = self.busiest else { return writeln!(out, "Lag: no frame to judge.") };
        let (frames, lagging) = (count(self.frames, "frame"), self.lagging);
        match self.missed {
            0 => write!(out, "Lag: none in {frames}")?,
            missed if missed == lagging => write!(out, "Lag: {lagging} of {frames}")?,
            missed => write!(out, "Lag: {lagging} of {frames}, which lose {missed}")?,
        }
        self.first.map_or(Ok(()), |first| write!(out, ", from frame {first} on"))?;
        writeln!(out, ".")?;
        if self.waiting > 0 {
            let waiting = count(self.waiting, "frame");
            writeln!(out, "That leaves out {waiting} in which the game stops anyway.")?;
        }

        let Timed { frame, screen, cost } = busiest;
        writeln!(
            out,
            "The busiest is frame {frame}, on screen {}, with {}% of the console's {FRAME_CYCLES} cycles:\n",
            game.screen_name(screen),
            busiest.percent()
        )?;
        writeln!(out, "  {:>6}  the picture and the sound", cost.interrupt)?;
        writeln!(
            out,
            "  {:>6}  the hero and the main loop",
            cost.span.saturating_sub(cost.of_sprites())
        )?;
        for (slot, id, cycles) in busiest.sprites() {
            writeln!(out, "  {cycles:>6}  {} (slot {slot})", game.sprite_name(id))?;
        }

        let mut kinds = Vec::from_iter(&self.sprites);
        kinds.sort_by_key(|(_, share)| std::cmp::Reverse(share.cycles));
        if !kinds.is_empty() {
            writeln!(out, "\nThe cycles of one turn, for the sprites that took most in all:\n")?;
            writeln!(out, "    mean    most  sprite")?;
        }
        kinds.into_iter().take(TOLD).try_for_each(|(&id, share)| {
            let mean = share.cycles / u64::from(share.turns);
            writeln!(out, "  {mean:>6}  {:>6}  {}", share.most, game.sprite_name(id))
        })
    }
}
