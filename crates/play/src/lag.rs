//! Tells which frames of a run the console would miss, and which sprites take its time.

use crate::names::{BadValue, Hint, ScreenId, count};
use crate::{EngineChoice, Game, Runner, Session, Snapshot};
use faxsprite_cpu::Cpu;
pub use faxsprite_cpu::cost::{Cost, FRAME_CYCLES, USUAL_REST, Verdict};
use faxsprite_engine::ram::Array;
use faxsprite_engine::ram::layout::{HELD, ID, NONE};
use faxsprite_engine::{Buttons, Event, Mode, Slot, screen};
use std::collections::BTreeMap;
use std::fmt::{self, Write};

/// How many kinds of sprite are told.
const TOLD: usize = 8;
/// The column of ids, by the number of a slot.
const IDS: Array = Array(ID.0);

/// Times each frame of a run by playing it again on the ROM's own code, whatever its engine.
pub struct Meter {
    cpu: Box<Cpu>,
    before: Snapshot,
    events: Vec<Event>,
    pub lag: Lag,
}

/// The processor time of some frames.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lag {
    /// By [`Verdict`].
    verdicts: [u32; 4],
    /// Frames in which the game stops anyway, to scroll, load or talk. They are not judged.
    pub waiting: u32,
    /// The first frame that lags, or is likely to.
    pub first: Option<u32>,
    pub busiest: Option<Timed>,
    /// By sprite id.
    pub sprites: BTreeMap<u8, Share>,
}

/// One frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timed {
    pub frame: u32,
    pub screen: ScreenId,
    pub cost: Cost,
    /// By slot, who had the turn.
    pub ids: [u8; 8],
}

/// The turns of one kind of sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    pub turns: u32,
    pub cycles: u64,
    pub most: u32,
}

impl Meter {
    /// Starts from where a session is.
    pub fn new(session: &Session) -> Result<Meter, BadValue> {
        if session.game().engine() == EngineChoice::Console {
            let mistake =
                BadValue::new("lag is timed by the main loop's frames, not the console's");
            return Err(mistake.help(
                "a run on the console counts its lag anyway; another engine tells what takes the time",
            ));
        }
        match session.game().with_engine(EngineChoice::Cpu).map(|game| game.runner()) {
            Ok(Runner::Cpu(cpu)) => {
                let (events, lag) = Default::default();
                Ok(Meter { cpu, before: session.snapshot(), events, lag })
            }
            _ => {
                Err(BadValue::new("lag is measured on a ROM's own code, and there is no ROM here")
                    .hint(Hint::UseRom))
            }
        }
    }

    /// Takes in the whole frame that `session` has just run.
    pub fn observe(&mut self, session: &Session) {
        let (mut ram, held) = (self.before.ram().clone(), Buttons(session.ram()[HELD]));
        match self.before.frame() {
            0 => screen::hold(&mut ram, held),
            _ => screen::next_frame(&mut ram, held),
        }
        let (screen, first_ids) = (ScreenId::of(&ram), *ram.bytes_mut::<8>(IDS));
        self.cpu.cartridge.clone_from(self.before.cartridge_ram());
        self.events.clear();
        let data = session.game().data();
        let cost = self.cpu.run_costed(Mode::WHOLE_FRAME, data, &mut ram, &mut self.events);
        self.before.clone_from(session.state());
        match cost {
            Ok(_) if self.events.iter().any(|&event| makes_game_wait(event)) => {
                self.lag.waiting += 1;
            }
            Ok(cost) => {
                // One that is spawned into a lower slot has a turn in the same frame.
                let ids = std::array::from_fn(|slot| match first_ids[slot] {
                    NONE => ram[IDS.at(slot as u8)],
                    id => id,
                });
                self.lag.add(Timed { frame: session.frame(), screen, cost, ids });
            }
            // The run itself reports a fault.
            Err(_) => {}
        }
    }
}

fn makes_game_wait(event: Event) -> bool {
    use Event::*;
    event.is_way() || matches!(event, Dialogue { .. } | Edge { .. } | Elixir | BlockPushed { .. })
}

impl Timed {
    /// Each sprite's slot, id and cycles, the costliest first.
    pub fn sprites(&self) -> Vec<(Slot, u8, u32)> {
        let of = |slot: Slot| {
            let index = usize::from(slot.number());
            (slot, self.ids[index], self.cost.turns[index])
        };
        let mut sprites = Vec::from_iter(Slot::all().map(of).filter(|it| it.1 != NONE && it.2 > 0));
        sprites.sort_by_key(|&(.., cycles)| std::cmp::Reverse(cycles));
        sprites
    }

    /// Its share of the console's time, rounded so that 100 and less fits.
    pub fn percent(&self) -> u32 {
        (u64::from(self.cost.total()) * 100).div_ceil(FRAME_CYCLES.into()) as u32
    }
}

impl Lag {
    fn add(&mut self, timed: Timed) {
        let verdict = timed.cost.verdict();
        self.verdicts[verdict as usize] += 1;
        if verdict >= Verdict::LikelyLags {
            self.first.get_or_insert(timed.frame);
        }
        if self.busiest.is_none_or(|busiest| timed.cost.span > busiest.cost.span) {
            self.busiest = Some(timed);
        }
        let turns = timed.ids.into_iter().zip(timed.cost.turns);
        for (id, cycles) in turns.filter(|&(id, cycles)| id != NONE && cycles > 0) {
            let share = self.sprites.entry(id).or_default();
            (share.turns, share.most) = (share.turns + 1, share.most.max(cycles));
            share.cycles += u64::from(cycles);
        }
    }

    /// How many frames were judged.
    pub fn frames(&self) -> u32 {
        self.verdicts.iter().sum()
    }

    pub fn frames_with(&self, verdict: Verdict) -> u32 {
        self.verdicts[verdict as usize]
    }

    /// The best guess at how many frames the console misses.
    pub fn expected(&self) -> u32 {
        self.frames_with(Verdict::Lags) + self.frames_with(Verdict::LikelyLags)
    }

    /// For people.
    pub fn tell(&self, game: &Game) -> String {
        let mut text = String::new();
        self.write(&mut text, game).expect("a string takes any text");
        text
    }

    fn write(&self, out: &mut String, game: &Game) -> fmt::Result {
        let Some(busiest) = self.busiest else { return writeln!(out, "Lag: no frame to judge.") };
        let (frames, least) =
            (count(self.frames().into(), "frame"), self.frames_with(Verdict::Lags));
        match (self.frames() - self.frames_with(Verdict::Fits), self.expected()) {
            (0, _) => write!(out, "Lag: none in {frames}")?,
            (most, _) if most == least => write!(out, "Lag: {least} of {frames}")?,
            (most, expected) => write!(
                out,
                "Lag: about {expected} of {frames} ({least} to {most}, as the sound has less or more to do)"
            )?,
        }
        self.first.map_or(Ok(()), |first| write!(out, ", from frame {first} on"))?;
        writeln!(out, ".")?;
        if self.waiting > 0 {
            let waiting = count(self.waiting.into(), "frame");
            writeln!(out, "That leaves out {waiting} in which the game stops anyway.")?;
        }

        let Timed { frame, screen, cost, .. } = busiest;
        writeln!(
            out,
            "The busiest is frame {frame}, on screen {}, with {}% of the console's {FRAME_CYCLES} cycles:\n",
            game.screen_name(screen),
            busiest.percent()
        )?;
        writeln!(out, "  {USUAL_REST:>6}  the picture and the sound, as a rule")?;
        writeln!(out, "  {:>6}  the hero and the main loop", cost.span - cost.of_sprites())?;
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
