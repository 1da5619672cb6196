//! Playing fights a frame at a time, so that a window can draw itself in between.

use super::player::Player;
use super::{Balance, Ending, Fight, Series, Skill, can_be_killed};
use faxsprite_engine::data::Category;
use faxsprite_engine::ram::layout::{DYING, FRAME_CLOCK, PUSH, RANDOM_POSITION};
use faxsprite_engine::{Event, Slot};
use faxsprite_play::{BadValue, Change, Edit, Inputs, Recording, Session, Stop};
use std::collections::BTreeMap;

/// Frame 0 of a series, its recording, and the slots of those who have to die.
type Arena = (Session, Recording, Vec<Slot>);

/// All fights of a [`Balance`].
pub struct Fights {
    pub(super) balance: Balance,
    /// One for each series.
    pub(super) arenas: Vec<Arena>,
    pub(super) series: Vec<Series>,
    pub(super) bout: Option<Bout>,
}

impl Fights {
    /// Plays the next frame, if any is left.
    pub fn step(&mut self) -> Result<(), BadValue> {
        let mut all = self.series.iter_mut().zip(&self.arenas);
        let Some((series, arena)) = all.find(|it| it.0.fights.len() < self.balance.tries as usize)
        else {
            return Ok(());
        };
        let next = || Bout::new(&self.balance, arena, series.skill, series.fights.len() as u32);
        if let Some(fight) = self.bout.get_or_insert_with(next).step()? {
            series.fights.push(fight);
            self.bout = None;
        }
        Ok(())
    }

    /// The share of them that is over, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let over: usize = self.series.iter().map(|series| series.fights.len()).sum();
        over as f32 / self.balance.fights() as f32
    }

    pub fn series(&self) -> &[Series] {
        &self.series
    }
}

/// A fight that is under way.
pub(super) struct Bout {
    session: Session,
    recording: Recording,
    player: Player,
    foes: Vec<Slot>,
    last_frame: u32,
    held: Inputs,
    hits: BTreeMap<u8, (u32, u32)>,
}

impl Bout {
    pub fn new(balance: &Balance, arena: &Arena, skill: Skill, number: u32) -> Bout {
        let mut luck = fastrand::Rng::with_seed(balance.seed << 32 | u64::from(number));
        let (mut session, mut recording, foes) = arena.clone();
        session.set_drawing(false);
        for byte in [RANDOM_POSITION, FRAME_CLOCK] {
            session.ram_mut()[byte] = luck.u8(..);
            recording.edits.set(Edit::new(0, Change::Write(byte, session.ram()[byte])));
        }
        let (player, (held, hits)) = (Player::new(skill, luck, &session), Default::default());
        Bout { session, recording, player, foes, last_frame: balance.frames, held, hits }
    }

    /// Plays a frame, and gives the fight if that has ended it.
    pub fn step(&mut self) -> Result<Option<Fight>, BadValue> {
        let Bout { session, recording, player, foes, last_frame, held, hits } = self;
        let buttons = player.buttons(session, foes);
        held.push(buttons, 1);
        let result = recording.advance_holding(session, buttons, None);
        for &event in session.events() {
            if let Event::HeroHit { id, damage, .. } = event {
                let (count, sum) = hits.entry(id).or_default();
                (*count, *sum) = (*count + 1, *sum + u32::from(damage));
            }
        }
        for &event in session.events() {
            // A second form, or the parts into which it splits.
            if let Event::Spawn { slot, parent, .. } = event
                && foes.contains(&parent)
                && (session.ram()[PUSH.of(parent)] == DYING
                    || !can_be_killed(session, parent)
                    || session.sprite(slot).is_some_and(|it| it.category == Some(Category::Boss)))
            {
                foes.push(slot);
            }
        }
        foes.retain(|&slot| can_be_killed(session, slot));
        let frame = session.frame();
        let ending = match result {
            Err(Stop::HeroDied) => Ending::Died,
            Err(Stop::Fault(fault)) => {
                return Err(BadValue::new(format!("a fight stops on frame {frame}: {fault}")));
            }
            Ok(()) if session.entered().is_some() => Ending::Left,
            Ok(()) if foes.is_empty() => Ending::Won,
            Ok(()) if frame >= *last_frame => Ending::TimedOut,
            Ok(()) => return Ok(None),
        };
        let recording =
            Recording { frames: Some(frame), buttons: held.clone(), ..recording.clone() };
        let damage = hits.values().map(|hit| hit.1).sum();
        Ok(Some(Fight { ending, recording, damage, hits: hits.clone() }))
    }
}
