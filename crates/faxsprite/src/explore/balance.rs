use super::{Control, invalid, not_found, within};
use crate::{Error, Scene};
use faxsprite_explore::balance::{self as inner, Ending, turn_by_turn};
use faxsprite_play::{Game, HeroSetup};
use std::fmt;

/// Tells how hard a fight is, by having a model of a player play it many times.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Balance {
    /// Sets of gear to compare, such as `long-sword,studded-mail`. With none, the scene's.
    pub gear: Vec<String>,
    /// The monsters that have to die. With none, all that are there at the start.
    pub kill: Vec<String>,
    /// How many fights each player has with each set of gear, up to 10,000.
    pub tries: u32,
    /// After how many seconds of the game a fight is given up, up to 600.
    pub limit: u32,
    /// Another run of luck.
    pub seed: u32,
    /// Another fight to compare with, such as the same scene [on another game](Scene::moved_to).
    pub baseline: Option<Scene>,
}

/// How the fights went. It shows as the command's table.
#[derive(Clone)]
pub struct BalanceReport {
    title: String,
    own: Fights,
    baseline: Option<Fights>,
}

type Fights = (Game, Vec<inner::Series>);

/// All fights of one player with one set of gear.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Series {
    /// As in `long-sword, leather`.
    pub gear: String,
    /// The name of his skill.
    pub player: &'static str,
    /// The kinds that had to die.
    pub foes: Vec<String>,
    /// How many there were.
    pub fights: usize,
    /// The share of them that he won, from 0 to 1.
    pub won: f64,
    /// The share in which he died.
    pub died: f64,
    /// The share in which he was pushed off the screen, or took a door by mistake.
    pub left: f64,
    /// The share that reached the limit.
    pub timed_out: f64,
    /// The points of health that a fight costs on average, won or not.
    pub health_lost: f64,
    /// The median of the fights that he won.
    pub seconds_to_win: Option<f64>,
    /// The worst comes first.
    pub hit_by: Vec<Hitter>,
}

/// A kind of sprite that hits the hero.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hitter {
    /// Its kind.
    pub id: u8,
    /// The name of that.
    pub name: String,
    /// How often it hits in a fight, on average.
    pub hits: f64,
    /// The points of health that this costs.
    pub damage: f64,
}

impl Default for Balance {
    fn default() -> Balance {
        let (tries, limit) = (inner::Balance::TRIES, inner::Balance::FRAMES / 60);
        Balance { gear: Vec::new(), kill: Vec::new(), tries, limit, seed: 0, baseline: None }
    }
}

impl Balance {
    /// Fights from the scene's frame 0. Its buttons are not used.
    pub fn run(&self, scene: &Scene, control: &Control) -> Result<BalanceReport, Error> {
        control.run(|| {
            let own = self.play(scene, control)?;
            let baseline = self.baseline.as_ref().map(|it| self.play(it, control)).transpose()?;
            let screen = own.0.screen_name(scene.start.screen());
            let title = format!("{}, screen {screen}", scene.start.game.name());
            Ok(BalanceReport { title, own, baseline })
        })
    }

    fn play(&self, scene: &Scene, control: &Control) -> Result<Fights, Error> {
        let (scene, game) =
            turn_by_turn(scene.inner.clone(), &scene.start.inner).map_err(invalid)?;
        let gear = self.gear.iter().map(|names| HeroSetup::of_gear(names));
        let foes = self.kill.iter().map(|name| game.find_sprite(name));
        let balance = inner::Balance {
            gear: gear.collect::<Result<_, _>>().map_err(invalid)?,
            foes: foes.collect::<Result<_, _>>().map_err(not_found)?,
            tries: within("tries", self.tries, 1..=10_000)?,
            frames: 60 * within("limit", self.limit, 1..=600)?,
            seed: self.seed.into(),
        };
        let series = balance.run(&game, &scene, &|| control.check()).map_err(invalid)?;
        Ok((game, series))
    }
}

impl BalanceReport {
    /// For each set of gear, one for each player, from the weakest.
    pub fn results(&self) -> Vec<Series> {
        describe(&self.own)
    }

    /// The same of the baseline, if there is one.
    pub fn baseline(&self) -> Option<Vec<Series>> {
        self.baseline.as_ref().map(describe)
    }

    /// The report as a page, with a film of a typical fight.
    pub fn html(&self) -> String {
        self.report().html()
    }

    fn report(&self) -> inner::Report<'_> {
        let baseline = self.baseline.as_ref().map(|(game, series)| (game, &series[..]));
        inner::Report { title: &self.title, game: &self.own.0, series: &self.own.1, baseline }
    }
}

fn describe((game, series): &Fights) -> Vec<Series> {
    let name = |id| game.sprite_name(id).into_owned();
    let hitter = |(id, hits, damage)| Hitter { id, name: name(id), hits, damage };
    let describe = |it: &inner::Series| Series {
        gear: it.gear.clone(),
        player: it.skill.name,
        foes: it.foes.iter().copied().map(name).collect(),
        fights: it.fights.len(),
        won: it.share(Ending::Won),
        died: it.share(Ending::Died),
        left: it.share(Ending::Left),
        timed_out: it.share(Ending::TimedOut),
        health_lost: it.health_lost(),
        seconds_to_win: it.seconds_to_win(),
        hit_by: it.hitters().into_iter().map(hitter).collect(),
    };
    series.iter().map(describe).collect()
}

impl fmt::Display for BalanceReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.report().fmt(f)
    }
}

impl fmt::Debug for BalanceReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BalanceReport").field("results", &self.results()).finish_non_exhaustive()
    }
}
