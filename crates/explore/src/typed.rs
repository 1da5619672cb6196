//! Goals and starts as people give them, for every front end alike.

use crate::route::{self, Report};
use crate::search::{Goal, SIDE_NAMES, Take, Target, played};
use crate::sweep::start_up;
use faxsprite_engine::Side;
use faxsprite_engine::gear::Thing;
use faxsprite_formats::{Expectation, Scene};
use faxsprite_play::names::choose;
use faxsprite_play::{BadValue, Game, ScreenId, Session, parse_point};

/// A kind of goal, which a name or a place completes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// `NAME[@AREA:N]`, as are the next two.
    Kill,
    Talk,
    Get,
    /// One of [`ways_off`].
    Leave,
    /// `AREA:N`.
    Enter,
    /// `[AREA:N@]X,Y`.
    Reach {
        within: u8,
    },
}

impl Aim {
    /// `kept` is the state that the search starts from.
    pub fn goal(self, typed: &str, kept: &Session) -> Result<Goal, BadValue> {
        let game = kept.game();
        Ok(match self {
            Aim::Kill => Goal::Kill(target(game, typed)?),
            Aim::Talk => Goal::Talk(target(game, typed)?),
            Aim::Get => {
                let (name, screen) = with_screen(game, typed)?;
                let (things, names): (Vec<_>, Vec<_>) = Thing::all().unzip();
                Goal::get(&in_play(kept), things[choose("item", name, &names)?], screen)
                    .map_err(|cause| BadValue::new(cause.to_string()))?
            }
            Aim::Leave => {
                let side = Side::ALL.get(choose("way", typed, &ways_off())?);
                side.map_or(Goal::Door, |&side| Goal::Leave(side))
            }
            Aim::Enter => Goal::Enter(game.find_screen(typed)?),
            Aim::Reach { within } => {
                let (screen, point) = match typed.split_once('@') {
                    Some((screen, point)) => (game.find_screen(screen)?, point),
                    None => (in_play(kept).screen(), typed),
                };
                let (x, y) = parse_point(point)?;
                Goal::Reach { screen, x, y, within }
            }
        })
    }
}

/// The sides in their order, and then any door.
pub fn ways_off() -> Vec<&'static str> {
    SIDE_NAMES.into_iter().chain(["door"]).collect()
}

/// What follows `happens=` in an expectation, with or without its quotes or braces.
pub fn condition(typed: &str) -> Result<Expectation, BadValue> {
    let what = match typed.trim() {
        whole if whole.starts_with(['{', '\'', '"']) => whole.into(),
        fields if fields.contains('=') => format!("{{{fields}}}"),
        event => format!("'{event}'"),
    };
    format!("happens={what}").parse()
}

/// How many of a scene's frames a search keeps unless it is told: all of a movie, or else none.
pub fn usually_kept(scene: &Scene) -> u32 {
    let recording = &scene.recording;
    let is_at_movie_frame = recording.start.movie().is_some_and(|it| it.frame().is_some())
        && recording.buttons.frames() == 0;
    if recording.start.is_from_power_on() && !is_at_movie_frame {
        recording.held().frames()
    } else {
        0
    }
}

/// Where a route begins: after the scene's buttons, or with no ROM on the first screen. `opened`
/// is the scene's frame 0.
pub fn route_start(scene: &Scene, opened: &Session) -> Result<Session, BadValue> {
    let begun = start_up(opened.game())?;
    if opened.game().rom().is_none() {
        return Ok(begun);
    }
    played(scene, opened, scene.recording.held().frames())
        .map_err(|cause| BadValue::new(cause.to_string()))
}

/// A plan from [there](route_start), with none of it played.
pub fn plan_from(start: &Session) -> Result<Report, BadValue> {
    let mut take = Take::new(start.clone());
    if !take.resume() {
        return Err(BadValue::new("no button lets the hero move after the movie's end"));
    }
    Ok(route::plan(start.game(), take.session.ram()))
}

/// The game once the hero can move: on the title screen, he is nowhere yet.
fn in_play(kept: &Session) -> Session {
    let mut take = Take::new(kept.clone());
    take.resume();
    take.session
}

fn with_screen<'a>(game: &Game, typed: &'a str) -> Result<(&'a str, Option<ScreenId>), BadValue> {
    let (name, screen) = typed.split_once('@').map_or((typed, None), |it| (it.0, Some(it.1)));
    Ok((name, screen.map(|screen| game.find_screen(screen)).transpose()?))
}

fn target(game: &Game, typed: &str) -> Result<Target, BadValue> {
    let (name, screen) = with_screen(game, typed)?;
    Ok(Target { screen, ..Target::here(game.find_sprite(name)?) })
}
