//! How hard a fight is for a person. A model of a player plays it many times, with seeded luck.

mod fights;
mod paths;
mod player;
mod report;
mod sight;

pub use fights::Fights;
pub use player::Skill;
pub use report::Report;

use faxsprite_engine::Slot;
use faxsprite_engine::data::Category;
use faxsprite_engine::ram::layout::{ID, NONE, WEAPON};
use faxsprite_formats::Scene;
use faxsprite_play::{BadValue, Game, HeroSetup, Recording, Session, Start, StartState};
use fights::Bout;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// What to play, and how often.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Balance {
    /// Each is laid over the scene's hero. With none, he fights as he is.
    pub gear: Vec<HeroSetup>,
    /// The kinds that have to die. With none, all the monsters that are there at the start.
    pub foes: Vec<u8>,
    pub tries: u32,
    /// After so many frames, a fight is given up.
    pub frames: u32,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won,
    Died,
    /// He was knocked off the screen, or fell off it.
    Left,
    TimedOut,
}

/// One try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fight {
    pub ending: Ending,
    /// Plays it again.
    pub recording: Recording,
    /// In 1/256 point of health.
    pub damage: u32,
    /// By the kind of sprite: its hits, and their damage.
    pub hits: BTreeMap<u8, (u32, u32)>,
}

/// All tries of one player with one set of gear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    /// As in `long-sword, leather`.
    pub gear: String,
    pub skill: Skill,
    /// The kinds that had to die.
    pub foes: Vec<u8>,
    /// The hero's at the start.
    pub health: u8,
    pub fights: Vec<Fight>,
}

impl Balance {
    pub const TRIES: u32 = 40;
    pub const FRAMES: u32 = 90 * 60;

    /// How many fights [`run`](Self::run) plays.
    pub fn fights(&self) -> u64 {
        (self.gear.len().max(1) * Skill::ALL.len()) as u64 * u64::from(self.tries)
    }

    /// Plays from the start of a scene, and calls `progress` after each fight. Every series has the
    /// same luck, so that they differ by their gear and skill alone.
    pub fn run(
        &self,
        game: &Game,
        scene: &Scene,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Vec<Series>, BadValue> {
        let Fights { arenas, mut series, .. } = self.begin(game, &scene.recording)?;
        for (series, arena) in series.iter_mut().zip(&arenas) {
            let fight = |number| {
                let mut bout = Bout::new(self, arena, series.skill, number);
                let fight = std::iter::repeat_with(|| bout.step().transpose()).flatten().next();
                progress();
                fight.expect("it goes on until it ends")
            };
            series.fights = (0..self.tries)
                .into_par_iter()
                .panic_fuse()
                .map(fight)
                .collect::<Result<_, _>>()?;
        }
        Ok(series)
    }

    /// The same fights, to be played a frame at a time and on one thread.
    pub fn begin(&self, game: &Game, recording: &Recording) -> Result<Fights, BadValue> {
        let plain = [HeroSetup::default()];
        let (mut arenas, mut series) = (Vec::new(), Vec::new());
        for gear in if self.gear.is_empty() { &plain[..] } else { &self.gear } {
            let mut recording = Recording { buttons: Default::default(), ..recording.clone() };
            let hero = &mut recording.start.hero;
            hero.weapon = gear.weapon.or(hero.weapon);
            hero.armour = gear.armour.or(hero.armour);
            hero.shield = gear.shield.or(hero.shield);
            hero.spell = gear.spell.or(hero.spell);
            let start = recording.begin(game)?;
            let (foes, hero) = (self.foes_in(&start, &recording)?, start.hero());
            for skill in Skill::ALL {
                let gear =
                    [hero.weapon, hero.armour, hero.shield, hero.spell].into_iter().flatten();
                series.push(Series {
                    gear: Vec::from_iter(gear).join(", "),
                    skill,
                    foes: foes.iter().map(|&slot| start.ram()[ID.of(slot)]).collect(),
                    health: hero.health,
                    fights: Vec::new(),
                });
                arenas.push((start.clone(), recording.clone(), foes.clone()));
            }
        }
        Ok(Fights { balance: self.clone(), arenas, series, bout: None })
    }

    fn foes_in(&self, start: &Session, recording: &Recording) -> Result<Vec<Slot>, BadValue> {
        let is_foe = |slot: &Slot| {
            let is_asked = |id| self.foes.is_empty() || self.foes.contains(&id);
            can_be_killed(start, *slot) && start.sprite(*slot).is_some_and(|it| is_asked(it.id))
        };
        let foes = Vec::from_iter(Slot::all().filter(is_foe));
        let is_absent = |&&id: &&u8| foes.iter().all(|&slot| start.ram()[ID.of(slot)] != id);
        let place = start.game().screen_name(start.screen());
        if recording.start.sprites_only {
            Err(BadValue::new("a fight needs the hero, and not the sprites alone"))
        } else if foes.is_empty() {
            let there = start.sprites().filter(|it| can_be_killed(start, it.slot));
            Err(BadValue::new(match names(start.game(), there.map(|it| it.id)) {
                none if none.is_empty() => format!("screen {place} has no monster to fight"),
                others => format!("screen {place} has no such monster, but {others}"),
            }))
        } else if let Some(&id) = self.foes.iter().find(is_absent) {
            let name = names(start.game(), [id]);
            Err(BadValue::new(format!("{name} is not on screen {place} when the fight starts"))
                .help("name its first form: what that turns or splits into has to die too"))
        } else if start.ram()[WEAPON] == NONE && start.hero().spell.is_none() {
            Err(BadValue::new("the hero has no weapon and no spell").help("give him some gear"))
        } else {
            Ok(foes)
        }
    }
}

impl Default for Balance {
    fn default() -> Balance {
        let (gear, foes) = Default::default();
        Balance { gear, foes, tries: Balance::TRIES, frames: Balance::FRAMES, seed: 0 }
    }
}

/// The scene and the game on which the fights are played. They go by turns of the main loop, so a
/// start on the console becomes the RAM that it leads to.
pub fn turn_by_turn(mut scene: Scene, start: &Session) -> Result<(Scene, Game), BadValue> {
    if !start.game().engine().plays_whole_game() {
        return Ok((scene, start.game().clone()));
    }
    let game = start.game().turn_by_turn().filter(|_| start.is_between_frames());
    let game = game.ok_or_else(|| {
        BadValue::new("a fight cannot start here: the game is not in its main loop")
            .help("start on a frame in which the hero can move")
    })?;
    let ram = Some(StartState::Ram(Box::new(start.state().dump())));
    scene.recording =
        Recording { start: Start { ram, ..Start::default() }, ..Recording::default() };
    scene.engine = game.chosen_engine();
    Ok((scene, game))
}

fn names(game: &Game, ids: impl IntoIterator<Item = u8>) -> String {
    Vec::from_iter(ids.into_iter().map(|id| game.sprite_name(id))).join(", ")
}

fn can_be_killed(session: &Session, slot: Slot) -> bool {
    matches!(
        session.sprite(slot).and_then(|it| it.category),
        Some(Category::Monster | Category::Boss)
    )
}

impl Series {
    /// The share of the fights that end so, from 0 to 1.
    pub fn share(&self, ending: Ending) -> f64 {
        self.mean(|fight| f64::from(u8::from(fight.ending == ending)))
    }

    /// The points of health that a fight costs on average, won or not.
    pub fn health_lost(&self) -> f64 {
        self.mean(|fight| (f64::from(fight.damage) / 256.0).min(self.health.into()))
    }

    /// The median length of the fights that are won.
    pub fn seconds_to_win(&self) -> Option<f64> {
        let won = self.fights.iter().filter(|fight| fight.ending == Ending::Won);
        let mut frames = Vec::from_iter(won.map(|fight| fight.recording.length()));
        frames.sort_unstable();
        frames.get(frames.len() / 2).map(|&frames| f64::from(frames) / 60.0)
    }

    /// Each kind that hits him, with its hits and points of damage in a fight. The worst comes first.
    pub fn hitters(&self) -> Vec<(u8, f64, f64)> {
        let mut ids =
            Vec::from_iter(self.fights.iter().flat_map(|fight| fight.hits.keys().copied()));
        ids.sort_unstable();
        ids.dedup();
        let of = |id: u8| {
            let hit = |fight: &Fight| fight.hits.get(&id).copied().unwrap_or_default();
            (id, self.mean(|it| hit(it).0.into()), self.mean(|it| f64::from(hit(it).1) / 256.0))
        };
        let mut hitters = Vec::from_iter(ids.into_iter().map(of));
        hitters.sort_by(|one, other| other.2.total_cmp(&one.2));
        hitters
    }

    /// The fight whose damage is the median.
    pub fn typical(&self) -> Option<&Fight> {
        let mut fights = Vec::from_iter(&self.fights);
        fights.sort_by_key(|fight| (fight.damage, fight.recording.length()));
        fights.get(fights.len() / 2).copied()
    }

    fn mean(&self, of: impl Fn(&Fight) -> f64) -> f64 {
        self.fights.iter().map(of).sum::<f64>() / self.fights.len().max(1) as f64
    }
}
