//! Scenes, and the sessions that start from them.

use crate::game::{Game, Source};
use crate::objects::{self, Array, Object, array, raise, row, tuple};
use crate::waiting::wait_for;
use faxsprite::{Buttons, Event, Layers, MovieFormat, PICTURE_HEIGHT, PICTURE_WIDTH, Stop};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::sync::Arc;

pub const PICTURE_SHAPE: [usize; 3] = [PICTURE_HEIGHT, PICTURE_WIDTH, 3];
/// So many frames take a few hundredths of a second on the slowest engine.
const BETWEEN_LOOKS: u32 = 1024;
/// Fewer are over before another thread could use the time.
const WORTH_DETACHING: u32 = 64;

#[pyclass(frozen, module = "faxsprite._native")]
pub struct Scene(pub Arc<faxsprite::Scene>);

#[pyclass(module = "faxsprite._native")]
pub struct Session {
    /// Boxed, as is every state in a class: RAM is aligned more strictly than Python's objects are.
    pub inner: Box<faxsprite::Session>,
    pub scene: Arc<faxsprite::Scene>,
    /// Those of the last call that ran frames, each with its frame.
    pub events: Vec<(u32, Event)>,
}

#[derive(PartialEq, Eq, Hash)]
#[pyclass(frozen, eq, hash, module = "faxsprite._native")]
pub struct Snapshot(Box<faxsprite::Snapshot>);

#[pymethods]
impl Scene {
    #[staticmethod]
    fn load(py: Python<'_>, file: Source, rom: Option<Vec<u8>>) -> PyResult<Scene> {
        let load = move |_: &_| faxsprite::Scene::load(&file.0, rom.as_deref(), |it| file.read(it));
        Ok(Scene(wait_for(py, 0, load)?.into()))
    }

    #[staticmethod]
    fn load_on(py: Python<'_>, file: Source, game: &Game) -> PyResult<Scene> {
        let game = game.0.clone();
        let load = move |_: &_| faxsprite::Scene::load_on(&game, &file.0, |it| file.read(it));
        Ok(Scene(wait_for(py, 0, load)?.into()))
    }

    fn moved_to(&self, py: Python<'_>, game: &Game) -> PyResult<Scene> {
        let (scene, game) = (self.0.clone(), game.0.clone());
        Ok(Scene(wait_for(py, 0, move |_| scene.moved_to(&game))?.into()))
    }

    fn start(&self) -> Session {
        Session { inner: self.0.start().into(), scene: self.0.clone(), events: Vec::new() }
    }

    fn frames(&self) -> u32 {
        self.0.frames()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn movie(&self, py: Python<'_>, is_bk2: bool) -> PyResult<Vec<u8>> {
        let scene = self.0.clone();
        let format = if is_bk2 { MovieFormat::Bk2 } else { MovieFormat::Fm2 };
        wait_for(py, 0, move |_| scene.to_movie(format))
    }
}

#[pymethods]
impl Snapshot {
    fn __deepcopy__(this: Py<Snapshot>, _memo: Py<PyAny>) -> Py<Snapshot> {
        this
    }
}

#[pymethods]
impl Session {
    /// With no buttons, it holds the scene's. Gives whether the session can go on.
    fn step(&mut self, py: Python<'_>, held: Option<u8>, frames: u32) -> PyResult<bool> {
        self.events.clear();
        self.hold(py, held.map(Buttons::from_bits), frames)
    }

    fn play(&mut self, py: Python<'_>, buttons: &str) -> PyResult<bool> {
        let steps = faxsprite::parse_buttons(buttons).map_err(raise)?;
        self.events.clear();
        for (held, frames) in steps {
            self.hold(py, Some(held), frames)?;
            py.check_signals()?;
        }
        Ok(self.inner.status().is_ok())
    }

    fn copy(&self) -> Session {
        Session {
            inner: self.inner.clone(),
            scene: self.scene.clone(),
            events: self.events.clone(),
        }
    }

    fn frames_left(&self) -> u32 {
        self.scene.frames().saturating_sub(self.inner.frame())
    }

    fn fault(&self) -> Option<(&'static str, String)> {
        let Err(Stop::Fault(fault)) = self.inner.status() else { return None };
        Some((fault.code(), self.inner.fault_report()?))
    }

    fn game(&self) -> Game {
        Game(self.inner.game().clone())
    }

    fn frame(&self) -> u32 {
        self.inner.frame()
    }

    fn engine(&self) -> &'static str {
        self.inner.engine()
    }

    fn activity(&self) -> String {
        format!("{:?}", self.inner.activity()).to_lowercase()
    }

    fn screen(&self) -> String {
        self.inner.screen().to_string()
    }

    fn hero<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        objects::hero(py, &self.inner.hero())
    }

    fn sprites<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        tuple(py, self.inner.sprites(), |it| objects::sprite(py, &it))
    }

    fn events<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        tuple(py, &self.events, |&(frame, event)| objects::event(py, frame, event))
    }

    fn set_hero(&mut self, settings: Vec<(String, String)>) -> PyResult<()> {
        let mut changed = self.inner.clone();
        settings.iter().try_for_each(|(key, value)| changed.set_hero(key, value)).map_err(raise)?;
        self.inner = changed;
        Ok(())
    }

    fn spawn(&mut self, name: &str, x: u8, y: u8) -> PyResult<u8> {
        let id = self.inner.game().find_sprite(name);
        id.and_then(|id| self.inner.spawn(id, x, y)).map_err(raise)
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot(self.inner.snapshot().into())
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        self.inner.restore(&snapshot.0);
        self.events.clear();
    }

    fn ram<'py>(&self, py: Python<'py>) -> Array<'py> {
        row(py, self.inner.ram())
    }

    fn write_ram(&mut self, address: usize, bytes: &[u8]) -> PyResult<()> {
        let room = self.inner.ram_mut().get_mut(address..).and_then(|it| it.get_mut(..bytes.len()));
        room.ok_or_else(|| PyIndexError::new_err("RAM ends at 0x7FF"))?.copy_from_slice(bytes);
        Ok(())
    }

    fn picture<'py>(&self, py: Python<'py>) -> Array<'py> {
        picture(py, &self.inner)
    }

    fn trace(&self) -> PyResult<String> {
        let mut line = Vec::new();
        self.inner.write_trace(&mut line)?;
        Ok(String::from_utf8_lossy(&line).into())
    }
}

impl Session {
    fn hold(&mut self, py: Python<'_>, held: Option<Buttons>, mut frames: u32) -> PyResult<bool> {
        while frames >= WORTH_DETACHING && self.inner.status().is_ok() {
            let part = frames.min(BETWEEN_LOOKS);
            py.detach(|| self.run(held, part));
            py.check_signals()?;
            frames -= part;
        }
        self.run(held, frames);
        Ok(self.inner.status().is_ok())
    }

    fn run(&mut self, held: Option<Buttons>, frames: u32) {
        let Session { inner, scene, events } = self;
        for _ in 0..frames {
            if inner.status().is_err() {
                return;
            }
            _ = match held {
                Some(held) => scene.step_holding(inner, held),
                None => scene.step(inner),
            };
            events.extend(inner.events().map(|event| (inner.frame(), event)));
        }
    }
}

pub fn picture<'py>(py: Python<'py>, session: &faxsprite::Session) -> Array<'py> {
    let mut rgb = vec![0; PICTURE_SHAPE.iter().product()];
    py.detach(|| session.draw_rgb(Layers::All, &mut rgb)).expect("it has a picture's size");
    array(py, &PICTURE_SHAPE, rgb)
}
