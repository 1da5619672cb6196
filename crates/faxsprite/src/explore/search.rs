use super::{Control, invalid, within};
use crate::{Error, Scene};
use faxsprite_explore::search::{self as inner, Setback, played};
use faxsprite_explore::typed::{Aim, condition, usually_kept};
use faxsprite_play::Inputs;
use std::time::Duration;

/// Finds the buttons that reach a goal in the fewest frames.
///
/// ```
/// use faxsprite::explore::{Control, Goal, Search};
///
/// let text = "version = 2\ngame = 'starter'\nscreen = 'glade'";
/// let scene = faxsprite::Scene::load("glade.toml", None, |_| Ok(text.into()))?;
/// let mut search = Search::new(Goal::Leave("right".into()));
/// search.width = 8;
/// let way = search.run(&scene, &Control::default())?.way.unwrap();
/// println!("{} frames: {}", way.frames, way.buttons);
/// # Ok::<(), faxsprite::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    /// What to look for.
    pub goal: Goal,
    /// How near to the place of [`Goal::Reach`] counts, in pixels.
    pub within: u8,
    /// Nothing may hit the hero on the way.
    pub unhurt: bool,
    /// How many frames of the scene's own buttons come first. With none, 0, or all of a movie.
    pub keep: Option<u32>,
    /// How many states to keep for each frame. More is slower, and finds and proves more.
    pub width: usize,
    /// After so long it stops, with the best way so far.
    pub time: Duration,
    /// The megabytes for states, which cap the width.
    pub memory: usize,
}

/// What a search is for, written as the flag of the same name takes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Kill a sprite: `NAME` or `NAME@AREA:N`.
    Kill(String),
    /// Start to talk to a person: `NAME` or `NAME@AREA:N`.
    Talk(String),
    /// Pick up, buy or be given an item: `ITEM` or `ITEM@AREA:N`.
    Get(String),
    /// Leave the screen: `left`, `right`, `top`, `bottom` or `door`.
    Leave(String),
    /// Get to a screen by any way: `AREA:N`.
    Enter(String),
    /// Bring the hero to a place: `X,Y` or `AREA:N@X,Y`.
    Reach(String),
    /// An event, or a condition such as `hero_y=[0,64], screen=3`.
    Until(String),
}

/// What a search found out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchReport {
    /// As an order: `kill slime unhurt`.
    pub goal: String,
    /// The best way, if it found one.
    pub way: Option<Way>,
    /// All buttons were tried: no way is shorter, or with no way, there is none by the scene's last
    /// frame. It is never so on the console.
    pub is_proven: bool,
    /// The frames that the scene's own buttons take, counted as a way's, if they reach the goal.
    pub given: Option<u32>,
    /// With no way, how far it got.
    pub setback: Option<String>,
    /// With this, another run can give another result.
    pub ran_out_of_time: bool,
}

/// Buttons that reach the goal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Way {
    /// As in `right 30, right+a 12`. On the console, they are those after the kept frames.
    pub buttons: String,
    /// How many frames they take.
    pub frames: u32,
    /// The whole run, to play, to save, or to make [a movie](Scene::to_movie) of.
    pub scene: Scene,
}

impl Search {
    /// With the command's defaults: a width of 4096, a minute and 512 megabytes.
    pub fn new(goal: Goal) -> Search {
        Search {
            goal,
            within: 2,
            unhurt: false,
            keep: None,
            width: inner::Search::WIDTH,
            time: Duration::from_secs(inner::Search::SECONDS),
            memory: inner::Search::MEGABYTES,
        }
    }

    /// Searches from a scene, up to its `frames`. Its `never` and `always` expectations are
    /// constraints. To find no way is no error.
    pub fn run(&self, scene: &Scene, control: &Control) -> Result<SearchReport, Error> {
        control.run(|| self.search(scene, &|_| control.check()))
    }

    fn search(&self, from: &Scene, report: &dyn Fn(inner::Status)) -> Result<SearchReport, Error> {
        let (mut scene, start) = (from.inner.clone(), &from.start.inner);
        let keep = self.keep.map(|keep| within("keep", keep, 0..=1_000_000)).transpose()?;
        let keep = keep.unwrap_or_else(|| usually_kept(&scene));
        let kept = played(&scene, start, keep).map_err(refusal)?;
        let goal = match &self.goal {
            Goal::Kill(typed) => Aim::Kill.goal(typed, &kept),
            Goal::Talk(typed) => Aim::Talk.goal(typed, &kept),
            Goal::Get(typed) => Aim::Get.goal(typed, &kept),
            Goal::Leave(typed) => Aim::Leave.goal(typed, &kept),
            Goal::Enter(typed) => Aim::Enter.goal(typed, &kept),
            Goal::Reach(typed) => Aim::Reach { within: self.within }.goal(typed, &kept),
            Goal::Until(typed) => condition(typed).map(|until| {
                scene.expectations.insert(0, until);
                inner::Goal::Until
            }),
        };
        let most = u32::MAX as usize;
        let search = inner::Search {
            unhurt: self.unhurt,
            keep,
            width: within("width", self.width, 1..=most)?,
            time: self.time,
            memory: within("memory", self.memory, 1..=most)?.saturating_mul(1 << 20),
            ..inner::Search::new(goal.map_err(invalid)?)
        };
        let goal = search.describe(&scene, start.game());
        let told = |setback: Option<Setback>| setback.map(|it| it.describe(start.game()));
        let way = |buttons: Inputs, scene| {
            let scene = from.continued_as(scene)?;
            Ok(Way { buttons: buttons.to_string(), frames: buttons.frames(), scene })
        };

        if start.game().engine().plays_whole_game() {
            let outcome = search.run_on_console(&scene, &kept, report).map_err(refusal)?;
            let found = outcome.way.map(|it| way(it.buttons.into_iter().collect(), it.scene));
            return Ok(SearchReport {
                goal,
                way: found.transpose()?,
                is_proven: false,
                given: outcome.given.map(|frame| frame - keep),
                setback: told(outcome.setback),
                ran_out_of_time: outcome.ran_out_of_time,
            });
        }
        let outcome = search.run(&scene, start, report).map_err(refusal)?;
        let checked = outcome.way.as_ref().filter(|_| !from.start.game.has_own_world);
        if checked.and_then(|way| search.holds_on_6502(way, start)) == Some(false) {
            let advice = "set the scene's engine to 6502";
            return Err(invalid(format!("the ROM's own code does not {goal} as found; {advice}")));
        }
        Ok(SearchReport {
            goal,
            is_proven: outcome.is_proven()
                || outcome.way.is_none() && outcome.ruled_out >= outcome.limit,
            way: outcome.way.map(|it| way(it.recording.buttons.clone(), it)).transpose()?,
            given: outcome.given,
            setback: told(outcome.setback),
            ran_out_of_time: outcome.ran_out_of_time,
        })
    }
}

/// Some advice names a flag, where a host sets a key of the scene.
fn refusal(error: inner::Error) -> Error {
    let advice = match error {
        inner::Error::Unarmed => "give the scene's hero one",
        inner::Error::NeedsDoors(_) => "turn on the scene's `doors`",
        inner::Error::NeedsConsole(_) => "set the scene's engine to console",
        _ => return invalid(error),
    };
    let message = error.to_string();
    invalid(format!("{}; {advice}", message.rsplit_once("; ").map_or(&*message, |it| it.0)))
}
