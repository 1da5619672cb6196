//! A short summary of a run, in words.

use crate::events::{describe_event, points};
use crate::names::count;
use crate::{Activity, ScreenId, Session, Stop};
use faxsprite_engine::ram::layout::{BLOCKS, HERO_X, HERO_Y, ID, X, Y};
use faxsprite_engine::{Event, Slot, screen};
use std::fmt::{self, Write};

/// How many events are listed one by one.
const TOLD: usize = 14;

/// Watches a run in constant memory, to tell what happened.
#[derive(Clone, Debug)]
pub struct Summary {
    opening: String,
    told: Vec<(u32, String)>,
    untold: u64,
    /// The previous frame's events, to skip those that repeat while their cause lasts.
    recent: Vec<Event>,
    hits: u64,
    damage: f64,
    kills: u64,
    first_full_frame: Option<u32>,
    /// The turns of the main loop, and the frames lost to turns that ran late.
    turns: u64,
    late: u64,
    /// By slot, with the hero's last.
    extents: [Option<Extent>; 9],
}

/// The range of positions that a sprite or the hero has covered on one screen.
#[derive(Clone, Copy, Debug)]
struct Extent {
    who: (ScreenId, u8),
    lowest: [u8; 2],
    highest: [u8; 2],
}

impl Summary {
    /// Starts on the screen as loaded.
    pub fn new(session: &Session) -> Summary {
        let hero = session.hero();
        let names: Vec<_> =
            session.sprites().map(|sprite| session.game().sprite_name(sprite.id)).collect();
        let company = if names.is_empty() { "no sprites".into() } else { names.join(", ") };
        let here = session.screen();
        let mut place = session.game().screen_name(here);
        let blocks = (0..=u8::MAX).map(|index| session.ram()[BLOCKS.at(index)]);
        if session
            .game()
            .data()
            .screen(here.area, here.number)
            .is_some_and(|screen| !blocks.eq(screen.blocks))
        {
            place += ", with other blocks";
        }
        let mut summary = Summary {
            opening: match session.activity() {
                Activity::Opening => "The console is switched on.".into(),
                _ => {
                    format!("Screen {place}: {company}. The hero starts at {},{}.", hero.x, hero.y)
                }
            },
            turns: 0,
            late: 0,
            told: Vec::new(),
            untold: 0,
            recent: Vec::new(),
            hits: 0,
            damage: 0.0,
            kills: 0,
            first_full_frame: None,
            extents: [None; 9],
        };
        summary.measure(session);
        summary
    }

    /// Records the frame that `session` has just run.
    pub fn observe(&mut self, session: &Session) {
        for &event in session.events() {
            match event {
                Event::Sound { .. } => continue,
                Event::HeroHit { damage, .. } => {
                    self.hits += 1;
                    self.damage += points(damage);
                }
                Event::SpriteDied { .. } => self.kills += 1,
                _ => {}
            }
            if self.recent.contains(&event) {
                continue;
            }
            if self.told.len() < TOLD {
                self.told.push((session.frame(), describe_event(event, session.game())));
            } else {
                self.untold += 1;
            }
        }
        self.turns += u64::from(session.activity() == Activity::Turn);
        self.late += u64::from(session.activity() == Activity::Lag);
        self.measure(session);
        self.recent.clear();
        self.recent.extend(session.events());
        let is_playing = session.is_between_frames();
        if self.first_full_frame.is_none()
            && is_playing
            && screen::free_slot(session.ram()).is_none()
        {
            self.first_full_frame = Some(session.frame());
        }
    }

    fn measure(&mut self, session: &Session) {
        let ram = session.ram();
        let sprites =
            Slot::all().rev().map(|slot| (ram[ID.of(slot)], [ram[X.of(slot)], ram[Y.of(slot)]]));
        for (extent, (id, place)) in
            self.extents.iter_mut().zip(sprites.chain([(0, [ram[HERO_X], ram[HERO_Y]])]))
        {
            let fresh = Extent { who: (session.screen(), id), lowest: place, highest: place };
            let old = extent.filter(|old| old.who == fresh.who).unwrap_or(fresh);
            let lowest = [0, 1].map(|axis| old.lowest[axis].min(place[axis]));
            let highest = [0, 1].map(|axis| old.highest[axis].max(place[axis]));
            *extent = Some(Extent { lowest, highest, ..old });
        }
    }

    /// The summary, with the state that `session` has ended in.
    pub fn tell(&self, session: &Session) -> String {
        let mut text = String::new();
        self.write(&mut text, session).expect("a string takes any text");
        text
    }

    fn write(&self, out: &mut String, session: &Session) -> fmt::Result {
        writeln!(out, "{}\n", self.opening)?;
        let width = session.frame().to_string().len();
        for (frame, happening) in &self.told {
            writeln!(out, "  frame {frame:>width$}  {happening}")?;
        }
        if self.untold > 0 {
            writeln!(out, "  and {} more, which a trace shows", self.untold)?;
        }
        if !self.told.is_empty() {
            writeln!(out)?;
        }
        let ending = match session.status() {
            Ok(()) => "",
            Err(Stop::HeroDied) => ", the run ends with the hero's death",
            Err(Stop::Fault(_)) => ", the run ends with a fault",
        };
        let (frames, place) =
            (count(session.frame(), "frame"), session.game().screen_name(session.screen()));
        let seconds = f64::from(session.frame()) / session.frames_a_second().round();
        if self.turns == 0 && !session.shows_play() {
            return writeln!(
                out,
                "After {frames} ({seconds:.1} s){ending}, the game's main loop has not been seen."
            );
        }
        writeln!(out, "After {frames} ({seconds:.1} s), on screen {place}{ending}:\n")?;
        write_table(out, session, &self.extents)?;
        let hits = match self.hits {
            0 => "was never hit".into(),
            hits => format!("took {} for {} damage", count(hits, "hit"), self.damage),
        };
        let kills =
            (self.kills > 0).then(|| format!(", and killed {}", count(self.kills, "sprite")));
        writeln!(out, "\nThe hero {hits}{}.", kills.unwrap_or_default())?;
        let hero = session.hero();
        if hero.gold > 0 || hero.experience > 0 {
            writeln!(out, "He has {} gold and {} experience.", hero.gold, hero.experience)?;
        }
        if session.game().engine().plays_whole_game() {
            let (turns, late) = (count(self.turns, "frame"), self.late);
            let waits = u64::from(session.frame()).saturating_sub(self.turns + late);
            writeln!(
                out,
                "The main loop ran on {turns}, lag took {late}, and waits and menus {waits}."
            )?;
        }
        if let Some(frame) = self.first_full_frame {
            writeln!(
                out,
                "All eight slots were full on frame {frame}. The game drops any shot or coin that comes then."
            )?;
        }
        Ok(())
    }
}

fn write_table(out: &mut String, session: &Session, extents: &[Option<Extent>; 9]) -> fmt::Result {
    let name = |id| session.game().sprite_name(id);
    let width =
        session.sprites().map(|sprite| name(sprite.id).len()).fold("hero".len(), usize::max);
    writeln!(out, "  slot  {:width$}    x    y  x range  y range  health  doing", "who")?;
    let mut row = |slot: Option<Slot>, name: &str, [x, y, health]: [u8; 3], doing: &str| {
        let extent = extents[slot.map_or(8, |slot| slot.number().into())];
        let [across, down] = [0, 1].map(|axis| {
            extent.map_or(String::new(), |it| format!("{}-{}", it.lowest[axis], it.highest[axis]))
        });
        let slot = slot.map_or(String::new(), |slot| slot.to_string());
        writeln!(
            out,
            "  {slot:>4}  {name:width$}  {x:>3}  {y:>3}  {across:>7}  {down:>7}  {health:>6}  {doing}"
        )
    };
    let hero = session.hero();
    row(None, "hero", [hero.x, hero.y, hero.health], hero.motion.name())?;
    for sprite in session.sprites() {
        let mut doing = String::from(sprite.behaviour_name().unwrap_or("nothing yet"));
        if let Some(line) = session.game().current_line(&sprite) {
            write!(doing, " ({line})")?;
        }
        row(Some(sprite.slot), &name(sprite.id), [sprite.x, sprite.y, sprite.health], &doing)?;
    }
    Ok(())
}
