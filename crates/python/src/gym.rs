//! The steps, rewards and observations of `faxsprite.gym`, for one game or for many at once.

use crate::objects::{Array, array, row};
use crate::session::{self, PICTURE_SHAPE, Scene};
use faxsprite::{
    Buttons, Category, Event, Facing, Layers, RAM_SIZE, Session, Snapshot, Stop, Terrain,
};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::sync::Arc;

const HERO_FIELDS: [&str; 12] = [
    "area",
    "screen",
    "x",
    "y",
    "faces_right",
    "health",
    "magic",
    "invulnerable",
    "knocked_back",
    "swinging",
    "airborne",
    "climbing",
];
const SPRITE_FIELDS: [&str; 8] =
    ["present", "id", "category", "x", "y", "faces_right", "health", "phase"];
const SLOTS: usize = 8;
/// The blocks that he sees, counted from the one with his head in it.
const COLUMNS: [i16; 7] = [-3, -2, -1, 0, 1, 2, 3];
const ROWS: [i16; 6] = [-2, -1, 0, 1, 2, 3];
const STATE_SIZE: usize =
    HERO_FIELDS.len() + SLOTS * SPRITE_FIELDS.len() + COLUMNS.len() * ROWS.len();
const FIELD_HEIGHT: u8 = 208;
const BEYOND_THE_SCREEN: u8 = 3;

#[derive(Clone, Copy)]
enum View {
    State,
    Ram,
    Pixels,
}

/// What all episodes of an environment have in common.
#[pyclass(frozen, module = "faxsprite._native")]
pub struct Task {
    scene: Arc<faxsprite::Scene>,
    start: Box<Snapshot>,
    actions: Vec<Buttons>,
    frameskip: u32,
    view: View,
}

/// Many games of one task.
#[pyclass(module = "faxsprite._native")]
pub struct Batch {
    task: Py<Task>,
    /// Each with the steps of its episode so far.
    games: Vec<(Session, u64)>,
    most_steps: u64,
}

type Column<'py, T> = Bound<'py, PyArray1<T>>;
/// Observations, rewards, terminations, truncations, and which games have either.
type Steps<'py> = (Array<'py>, Column<'py, f64>, Column<'py, bool>, Column<'py, bool>, Vec<usize>);

#[pymethods]
impl Task {
    #[new]
    fn new(scene: &Scene, actions: Vec<u8>, frameskip: u32, obs_type: &str) -> PyResult<Task> {
        let view = match obs_type {
            "state" => View::State,
            "ram" => View::Ram,
            "pixels" => View::Pixels,
            other => {
                let message = format!("obs_type is 'state', 'ram' or 'pixels', not '{other}'");
                return Err(PyValueError::new_err(message));
            }
        };
        let actions = actions.into_iter().map(Buttons::from_bits).collect();
        Ok(Task {
            scene: scene.0.clone(),
            start: scene.0.start().snapshot().into(),
            actions,
            frameskip,
            view,
        })
    }

    #[staticmethod]
    fn state_fields() -> Vec<String> {
        let hero = HERO_FIELDS.map(|name| format!("hero.{name}"));
        let sprites =
            (0..SLOTS).flat_map(|slot| SPRITE_FIELDS.map(|it| format!("sprite{slot}.{it}")));
        let blocks = ROWS.map(|row| COLUMNS.map(|column| format!("block[{column},{row}]")));
        hero.into_iter().chain(sprites).chain(blocks.into_iter().flatten()).collect()
    }

    fn __deepcopy__(this: Py<Task>, _memo: Py<PyAny>) -> Py<Task> {
        this
    }

    fn shape(&self) -> &'static [usize] {
        match self.view {
            View::State => &[STATE_SIZE],
            View::Ram => &[RAM_SIZE],
            View::Pixels => &PICTURE_SHAPE,
        }
    }

    fn reset<'py>(&self, py: Python<'py>, game: &mut session::Session, random: u8) -> Array<'py> {
        self.restart(&mut game.inner, random);
        game.events.clear();
        self.observation(py, &game.inner)
    }

    /// Gives all that Gymnasium's `step` does, since a line of Python costs as much as a frame.
    fn step<'py>(
        &self,
        py: Python<'py>,
        game: &mut session::Session,
        action: i64,
    ) -> PyResult<(Array<'py>, f64, bool, bool, Bound<'py, PyDict>)> {
        let session::Session { inner, events, .. } = game;
        events.clear();
        let (reward, is_over) = self.act(inner, self.buttons(action)?, |it| events.push(it));
        let info = PyDict::new(py);
        if is_over && has_fault(inner) {
            info.set_item("fault", true)?;
        }
        Ok((self.observation(py, inner), reward, is_over, false, info))
    }
}

impl Task {
    fn size(&self) -> usize {
        self.shape().iter().product()
    }

    fn buttons(&self, action: i64) -> PyResult<Buttons> {
        let held = usize::try_from(action).ok().and_then(|action| self.actions.get(action));
        let last = self.actions.len().saturating_sub(1);
        held.copied()
            .ok_or_else(|| PyValueError::new_err(format!("an action is 0 to {last}, not {action}")))
    }

    fn restart(&self, game: &mut Session, random: u8) {
        game.restore(&self.start);
        game.set_random(random);
    }

    /// Gives the reward, and whether the episode is over.
    fn act(
        &self,
        game: &mut Session,
        held: Buttons,
        mut tell: impl FnMut((u32, Event)),
    ) -> (f64, bool) {
        let (mut reward, mut is_over) = (0.0, false);
        for _ in 0..self.frameskip {
            let (mut hero_has, mut foes_have) = at_stake(game);
            is_over |= self.scene.step_holding(game, held).is_err();
            for event in game.events() {
                match event {
                    // The game also lets him hit a slot that has just been emptied.
                    Event::SpriteHit { id: u8::MAX, .. } => {}
                    Event::SpriteHit { slot, damage, .. } => {
                        reward += take(&mut foes_have[usize::from(slot)], damage.into());
                    }
                    Event::HeroHit { damage, .. } => reward -= take(&mut hero_has, damage) / 256.0,
                    Event::HeroDied { .. } | Event::GameWon { .. } => is_over = true,
                    _ => {}
                }
                tell((game.frame(), event));
            }
            if is_over {
                break;
            }
        }
        (reward, is_over)
    }

    fn observation<'py>(&self, py: Python<'py>, game: &Session) -> Array<'py> {
        match self.view {
            View::State => {
                let mut state = [0; STATE_SIZE];
                write_state(game, &mut state);
                row(py, &state)
            }
            View::Ram => row(py, game.ram()),
            View::Pixels => session::picture(py, game),
        }
    }

    /// `out` is all zeros.
    fn observe(&self, game: &Session, out: &mut [u8]) {
        match self.view {
            View::State => write_state(game, out),
            View::Ram => out.copy_from_slice(game.ram()),
            View::Pixels => game.draw_rgb(Layers::All, out).expect("it has a picture's size"),
        }
    }
}

/// What the hero can lose, in 1/256 point, and what each slot can: a monster dies below 0.
fn at_stake(game: &Session) -> (u16, [u16; SLOTS]) {
    let (hero, mut foes) = (game.hero(), [0; SLOTS]);
    for it in game.sprites().filter(|it| matches!(it.category, Category::Monster | Category::Boss))
    {
        foes[usize::from(it.slot)] = u16::from(it.health) + 1;
    }
    (u16::from_be_bytes([hero.health, hero.health_fraction]), foes)
}

fn has_fault(game: &Session) -> bool {
    matches!(game.status(), Err(Stop::Fault(_)))
}

fn take(left: &mut u16, damage: u16) -> f64 {
    let taken = damage.min(*left);
    *left -= taken;
    taken.into()
}

fn write_state(game: &Session, out: &mut [u8]) {
    let (own, rest) = out.split_at_mut(HERO_FIELDS.len());
    let (sprites, blocks) = rest.split_at_mut(SLOTS * SPRITE_FIELDS.len());
    let (hero, screen) = (game.hero(), game.screen());
    let faces_right = |facing| u8::from(facing == Facing::Right);
    own.copy_from_slice(&[
        screen.area,
        screen.number,
        hero.x,
        hero.y,
        faces_right(hero.facing),
        hero.health,
        hero.magic,
        hero.invulnerable,
        hero.knocked_back.into(),
        hero.swinging.into(),
        hero.airborne.into(),
        hero.climbing.into(),
    ]);
    for it in game.sprites() {
        sprites.as_chunks_mut().0[usize::from(it.slot)] =
            [1, it.id, it.category as u8, it.x, it.y, faces_right(it.facing), it.health, it.phase];
    }
    let pixel = |own: u8, blocks: i16| u8::try_from(i16::from(own) + 8 + 16 * blocks).ok();
    let columns = COLUMNS.map(|column| pixel(hero.x, column));
    for (row, out) in ROWS.into_iter().zip(blocks.chunks_exact_mut(COLUMNS.len())) {
        let y = pixel(hero.y, row).filter(|&y| y < FIELD_HEIGHT);
        for (x, out) in columns.into_iter().zip(out) {
            *out = match x.zip(y).map(|(x, y)| game.terrain(x, y)) {
                Some(Terrain::Solid) => 1,
                Some(Terrain::Ladder) => 2,
                Some(_) => 0,
                None => BEYOND_THE_SCREEN,
            };
        }
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(task: Py<Task>, count: usize, most_steps: Option<u64>) -> Batch {
        let games = vec![(task.get().scene.start(), 0); count];
        Batch { task, games, most_steps: most_steps.unwrap_or(u64::MAX) }
    }

    /// Starts these games again, each at a position in the random sequence.
    fn reset<'py>(&mut self, py: Python<'py>, restarts: Vec<(usize, u8)>) -> Array<'py> {
        let mut bytes = vec![0; self.games.len() * self.task.get().size()];
        self.restart(&restarts);
        let (task, games) = (self.task.get(), &self.games);
        let outs = bytes.chunks_exact_mut(task.size());
        py.detach(|| games.iter().zip(outs).for_each(|((game, _), out)| task.observe(game, out)));
        self.stacked(py, bytes)
    }

    /// The games of `restarts`, which are in rising order, start again and take no action.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
        restarts: Vec<(usize, u8)>,
    ) -> PyResult<Steps<'py>> {
        let (actions, count) = (actions.as_array(), self.games.len());
        let held = actions.iter().map(|&action| self.task.get().buttons(action));
        let held = held.collect::<PyResult<Vec<_>>>()?;
        self.restart(&restarts);

        let (Batch { task, games, most_steps }, mut ended) = (&mut *self, Vec::new());
        let (task, mut restarted) = (task.get(), restarts.iter().map(|it| it.0).peekable());
        let (mut bytes, mut rewards) = (vec![0; count * task.size()], vec![0.0; count]);
        let (mut is_over, mut is_cut) = (vec![false; count], vec![false; count]);
        py.detach(|| {
            let outs = bytes.chunks_exact_mut(task.size());
            for (index, (((game, steps), held), out)) in
                games.iter_mut().zip(held).zip(outs).enumerate()
            {
                if restarted.next_if_eq(&index).is_none() {
                    (rewards[index], is_over[index]) = task.act(game, held, drop);
                    *steps += 1;
                    is_cut[index] = steps >= most_steps;
                    ended.extend((is_over[index] || is_cut[index]).then_some(index));
                }
                task.observe(game, out);
            }
        });
        let [is_over, is_cut] = [is_over, is_cut].map(|it| PyArray1::from_slice(py, &it));
        Ok((self.stacked(py, bytes), PyArray1::from_slice(py, &rewards), is_over, is_cut, ended))
    }

    fn faults(&self) -> Vec<bool> {
        self.games.iter().map(|(game, _)| has_fault(game)).collect()
    }

    fn pictures<'py>(&self, py: Python<'py>) -> Vec<Array<'py>> {
        self.games.iter().map(|(game, _)| session::picture(py, game)).collect()
    }
}

impl Batch {
    fn restart(&mut self, restarts: &[(usize, u8)]) {
        for &(index, random) in restarts {
            self.task.get().restart(&mut self.games[index].0, random);
            self.games[index].1 = 0;
        }
    }

    fn stacked<'py>(&self, py: Python<'py>, bytes: Vec<u8>) -> Array<'py> {
        array(py, &[&[self.games.len()], self.task.get().shape()].concat(), bytes)
    }
}
