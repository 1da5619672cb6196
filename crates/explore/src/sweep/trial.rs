//! Plays one line-up of a screen from every start, and judges its sprites.

use super::Sweep;
use super::entrances::{Access, Entrance, Way};
use super::finding::{Finding, Kind, Start, Subject, fresh_ointment};
use super::guards::{self, Prize, Stakes};
use super::kill::{self, Kill};
use super::reach::{self, Reach};
use super::run::Run;
use faxsprite_engine::blocks::{self, BLOCK};
use faxsprite_engine::data::Category;
use faxsprite_engine::data::world::property;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::screen::SCREEN_TILE_ROOM;
use faxsprite_engine::tiles;
use faxsprite_engine::{Buttons, Ram, Slot, hitbox};
use faxsprite_play::{Game, HeroSetup, Session, Snapshot};

/// A run that ends sooner, because the hero drops through the screen, says nothing of its sprites.
const TELLING_RUN: u32 = 60;
/// Odd, so that 256 starts have all 256 positions.
const RANDOM_STEP: u8 = 101;

pub struct Trial<'a> {
    sweep: &'a Sweep,
    game: &'a Game,
    session: Session,
    loaded: Snapshot,
    /// With the hero protected, for the full length.
    runs: Vec<(Start, Run)>,
    /// From every entrance with the hero unprotected, for the time that he takes to react.
    arrivals: Vec<(Start, Run)>,
    pub frames_played: u64,
}

fn random(turn: usize) -> u8 {
    (turn as u8).wrapping_mul(RANDOM_STEP)
}

/// As many starts as the sweep asks for, spread over the entrances, of which there is at least one.
pub fn starts(sweep: &Sweep, entrances: &[Entrance]) -> impl Iterator<Item = Start> {
    let starts = usize::from(sweep.starts.max(1));
    (0..starts).map(move |turn| {
        let entrance = entrances[turn * entrances.len().max(starts) / starts % entrances.len()];
        Start { entrance, random: random(turn) }
    })
}

impl<'a> Trial<'a> {
    /// `session` is on frame 0 of the line-up, and there is at least one entrance.
    pub fn play(
        sweep: &'a Sweep,
        game: &'a Game,
        mut session: Session,
        entrances: &[Entrance],
    ) -> Trial<'a> {
        session.set_drawing(false);
        let (loaded, floor) = (session.snapshot(), Entrance::on_a_floor(&session));
        let (runs, arrivals) = (Vec::new(), Vec::new());
        let mut trial = Trial { sweep, game, session, loaded, runs, arrivals, frames_played: 0 };
        for start @ Start { entrance, .. } in starts(sweep, entrances) {
            // A run that drew no random number goes the same way from every position.
            let is_alike =
                |(other, run): &&(Start, Run)| other.entrance == entrance && !run.drew_random;
            let known = trial.runs.iter().find(is_alike).map(|(_, run)| run.clone());
            let run = known.unwrap_or_else(|| trial.run(start, true, sweep.frames));
            trial.runs.push((start, run));
        }
        if trial.is_cut_short() {
            let start = Start { entrance: floor, random: 0 };
            let run = trial.run(start, true, sweep.frames);
            trial.runs.push((start, run));
        }
        for &entrance in entrances.iter().filter(|entrance| entrance.way != Way::Unknown) {
            for turn in 0..usize::from(sweep.starts.max(1)) {
                let start = Start { entrance, random: random(turn) };
                let run = trial.run(start, false, sweep.reaction);
                let drew_random = run.drew_random;
                trial.arrivals.push((start, run));
                if !drew_random {
                    break;
                }
            }
        }
        trial
    }

    fn run(&mut self, start: Start, protected: bool, frames: u32) -> Run {
        self.session.restore(&self.loaded);
        self.session.set_hero(&start.hero(protected));
        self.session.ram_mut()[RANDOM_POSITION] = start.random;
        let ointment = fresh_ointment(self.game, self.session.screen()).filter(|_| protected);
        let run = Run::play(&mut self.session, frames, |session, held| {
            session.step(held)?;
            if let Some(edit) = ointment.as_ref().filter(|edit| edit.frame == session.frame()) {
                edit.change.apply(session);
            }
            Ok(())
        });
        self.frames_played += u64::from(run.frames);
        run
    }

    pub fn has_fault(&self) -> bool {
        self.runs.iter().any(|(_, run)| run.fault.is_some())
    }

    /// Whether the hero always left the screen before its sprites could be judged.
    pub fn is_cut_short(&self) -> bool {
        !self.has_fault() && self.telling_runs().next().is_none()
    }

    /// The trouble with a sprite that the game has. There can be more if it has to be killed.
    pub fn judge_placed(
        &mut self,
        subject: Subject,
        access: &Access,
        stakes: &Stakes,
    ) -> Vec<Finding> {
        let mut found = self.judge(subject, false);
        self.session.restore(&self.loaded);
        let loaded = self.session.clone();
        let Some(slot) = subject.slot() else { return found };
        let guards = guards::prize(&loaded, slot);
        // The game itself has bosses that sit far off and only send things at the hero.
        let is_turret =
            self.runs.iter().all(|(_, run)| !run.fate(slot).moved && run.fate(slot).spawned);
        let is_boss = self.game.data().category(subject.id) == Some(Category::Boss);
        if guards.is_none() && (!is_boss || is_turret) {
            return found;
        }
        let new = |kind, (start, frame)| Finding {
            kind,
            subject,
            frame,
            amount: 0,
            blocking: false,
            guards: None,
            kill: None,
            start,
            fault: None,
        };
        if found.iter().any(|found| found.kind == Kind::InWall) {
            found.extend(self.never_moves(slot).map(|run| new(Kind::NeverMoves, run)));
        }
        let longest = self.runs.iter().max_by_key(|(_, run)| run.frames).expect("there is a run");
        let (start, frames) = (longest.0, longest.1.frames);
        let (places, played) =
            (access.places(self.game.data(), loaded.ram()), &mut self.frames_played);
        let with_kill = |found: Finding, near: &Session, played: &mut u64| {
            let guards = stakes.weigh(guards, subject.screen, subject.id);
            let is_needed = guards.is_some_and(Prize::is_needed);
            let kill = match kill::on_foot(near, slot, played) {
                Kill::NotOnFoot if is_needed => {
                    kill::by_other_means(near, slot, &access.entrances, played)
                }
                kill => kill,
            };
            Finding { blocking: kill == Kill::Failed, guards, kill: Some(kill), ..found }
        };
        let still = found.iter_mut().find(|found| found.kind == Kind::NeverMoves);
        match (reach::of(&loaded, slot, (&places, start), played), still) {
            (Reach::Beyond(near), _) => {
                let far = with_kill(new(Kind::OutOfReach, (start, frames)), &near, played);
                found.extend(Some(far).filter(|far| far.kill != Some(Kill::OnFoot)));
            }
            // One that came within reach only later has moved after all.
            (Reach::Within(near), Some(still)) if guards.is_some() && near.frame() <= frames => {
                *still = with_kill(still.clone(), &near, played);
            }
            _ => {}
        }
        found
    }

    /// The trouble with one sprite. With `takes_blame`, that includes faults in other slots.
    pub fn judge(&mut self, subject: Subject, takes_blame: bool) -> Vec<Finding> {
        let start = self.runs[0].0;
        let new = |kind, start, frame, amount| Finding {
            kind,
            subject,
            frame,
            amount,
            start,
            blocking: kind == Kind::Fault && subject.placed,
            guards: None,
            kill: None,
            fault: None,
        };
        let Some(slot) = subject.slot() else {
            let listed = self.game.data().screen(subject.screen.area, subject.screen.number);
            let listed = listed.map_or(0, |screen| screen.placements.len());
            return vec![new(Kind::SlotsFull, start, 0, listed as u16)];
        };
        let fault = self.runs.iter().find_map(|(start, run)| {
            let (fault, culprit) = run.fault?;
            let is_its = culprit.map_or(subject.placement == 0, |culprit| culprit == slot);
            (is_its || takes_blame)
                .then(|| Finding { fault: Some(fault), ..new(Kind::Fault, *start, run.frames, 0) })
        });
        let mut found = Vec::from_iter(fault);
        found.extend(
            self.tiles(subject, slot).map(|tiles| new(Kind::TooManyTiles, start, 0, tiles)),
        );
        found.extend(
            self.fills_slots(subject, slot)
                .map(|(start, frame)| new(Kind::SlotsFull, start, frame, 0)),
        );
        found.extend(
            self.worst_blow(slot)
                .map(|(start, frame, health)| new(Kind::EntryDamage, start, frame, health)),
        );
        found.extend(
            self.falls_out(slot).map(|(start, frame)| new(Kind::FallsOut, start, frame, 0)),
        );
        if subject.placed && self.has_no_picture(subject.id) {
            found.push(new(Kind::NoPicture, start, 0, 0));
        }
        if is_monster(self.game, subject.id) && self.loaded.ram()[ID.of(slot)] != NONE {
            if self.is_in_wall(slot) {
                found.push(new(Kind::InWall, start, 0, 0));
            } else if let Some((start, frames)) = self.never_moves(slot) {
                found.push(new(Kind::NeverMoves, start, frames, 0));
            }
        }
        found
    }

    /// A shot finds the tiles that are always loaded only if it is fired.
    fn has_no_picture(&self, id: u8) -> bool {
        let data = self.game.data();
        let is_shot = data.category(id) == Some(faxsprite_engine::data::Category::Shot);
        data.lacks_picture(id) || is_shot && tiles::count(data, id) == 0
    }

    /// The tiles that the screen needs, if too many. As placed, the first sprite not to fit answers.
    fn tiles(&self, subject: Subject, slot: Slot) -> Option<u16> {
        let (ram, data) = (self.loaded.ram(), self.game.data());
        let size = |slot: Slot| match ram[ID.of(slot)] {
            NONE => 0,
            id => tiles::count(data, id),
        };
        let before: u16 = Slot::all().take(subject.placement).map(size).sum();
        let is_first_over = (before..before + size(slot)).contains(&SCREEN_TILE_ROOM);
        let tiles = Slot::all().map(size).sum();
        (tiles > SCREEN_TILE_ROOM && (is_first_over || !subject.placed)).then_some(tiles)
    }

    fn fills_slots(&self, subject: Subject, slot: Slot) -> Option<(Start, u32)> {
        self.runs.iter().find_map(|(start, run)| {
            let frame = match subject.placed {
                true if run.full == Some(0) => (subject.placement == 7).then_some(0),
                true => run.fate(slot).filled_slots.filter(|&frame| Some(frame) == run.full),
                false => run.full.filter(|_| run.fate(slot).spawned),
            };
            Some((*start, frame?))
        })
    }

    fn worst_blow(&self, slot: Slot) -> Option<(Start, u32, u16)> {
        let blows = self.arrivals.iter().filter_map(|(start, run)| {
            let (frame, damage) = run.fate(slot).hit_hero.filter(|&(_, damage)| damage > 0)?;
            Some((*start, frame, damage.div_ceil(256)))
        });
        blows.min_by_key(|&(_, frame, health)| (u16::MAX - health, frame))
    }

    fn telling_runs(&self) -> impl Iterator<Item = &(Start, Run)> {
        let enough = TELLING_RUN.min(self.sweep.frames);
        self.runs.iter().filter(move |(_, run)| run.frames >= enough)
    }

    /// A sprite that only some starts lure into a pit is left out.
    fn falls_out(&self, slot: Slot) -> Option<(Start, u32)> {
        if self.loaded.ram()[ID.of(slot)] == NONE {
            return Some((self.runs[0].0, 0));
        }
        let falls =
            self.telling_runs().map(|(start, run)| Some((*start, run.fate(slot).fell_out?)));
        falls.collect::<Option<Vec<_>>>()?.into_iter().min_by_key(|&(_, frame)| frame)
    }

    /// Whether at least half of it starts in solid blocks, and walls are something that stops it.
    fn is_in_wall(&mut self, slot: Slot) -> bool {
        let (ram, data) = (self.loaded.ram(), self.game.data());
        let bulk = hitbox::bulk(ram, data, slot);
        let probes = |start: u8, length: u8| {
            (4..=length).step_by(8).filter_map(move |offset| start.checked_add(offset))
        };
        let places: Vec<u8> = probes(bulk.y, bulk.height)
            .flat_map(|y| probes(bulk.x, bulk.width).map(move |x| blocks::place_at(x, y)))
            .collect();
        let solid = places.iter().filter(|&&place| blocks::is_solid(ram, &data.tables, place));
        if places.is_empty() || 2 * solid.count() < places.len() {
            return false;
        }
        // One that leaves solid rock just as it leaves thin air flies through walls, or teleports.
        let through_rock = self.way_out(slot, property::SOLID);
        through_rock.is_none() || through_rock != self.way_out(slot, property::AIR)
    }

    /// When and where a sprite gets clear of its start, if all blocks have this property.
    fn way_out(&mut self, slot: Slot, property: u8) -> Option<(u32, u8, u8)> {
        let place = |ram: &Ram| (ram[X.of(slot)], ram[Y.of(slot)]);
        let (start_x, start_y) = place(self.loaded.ram());
        self.session.restore(&self.loaded);
        self.session.set_hero(&HeroSetup { x: Some(start_x ^ 0x80), ..self.runs[0].0.hero(true) });
        *self.session.ram_mut().bytes_mut(BLOCK_PROPERTIES) = [property << 4 | property; 128];
        (0..self.sweep.frames.max(Sweep::FRAMES)).find_map(|frame| {
            self.frames_played += 1;
            self.session.step_sprites(Buttons::NONE).ok()?;
            let (x, y) = place(self.session.ram());
            (x.abs_diff(start_x).max(y.abs_diff(start_y)) > 2 * BLOCK).then_some((frame, x, y))
        })
    }

    /// A sleeper is given the chance to wake, with the hero near and far on either side of it.
    fn never_moves(&mut self, slot: Slot) -> Option<(Start, u32)> {
        let is_inert = |run: &Run| {
            let fate = run.fate(slot);
            !(fate.moved || fate.acted || fate.removed || run.fault.is_some())
        };
        let longest = self.telling_runs().min_by_key(|(_, run)| u32::MAX - run.frames);
        let longest = longest.map(|(start, run)| (*start, run.frames))?;
        if !self.runs.iter().all(|(_, run)| is_inert(run)) {
            return None;
        }
        let (x, y) = (self.loaded.ram()[X.of(slot)], self.loaded.ram()[Y.of(slot)]);
        for x in [-20, 20, -72, 72].map(|offset| x.saturating_add_signed(offset)) {
            let hero = HeroSetup { x: Some(x), y: Some(y), ..longest.0.hero(true) };
            self.session.restore(&self.loaded);
            self.session.set_hero(&hero);
            let run = Run::play(&mut self.session, self.sweep.frames, Session::step_sprites);
            self.frames_played += u64::from(run.frames);
            if !is_inert(&run) {
                return None;
            }
        }
        Some(longest)
    }
}

pub fn is_monster(game: &Game, id: u8) -> bool {
    matches!(game.data().category(id), Some(Category::Monster | Category::Boss))
}
