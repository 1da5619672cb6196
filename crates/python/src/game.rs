//! Games, and the checking and building of scripts.

use crate::objects::{Object, diagnostics, object, raise, tuple};
use crate::waiting::wait_for;
use faxsprite::build::{self as tool, Options, PatchFormat};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::io;

/// That of a movie, which is the largest kind of file.
const LARGEST_FILE: usize = 64 << 20;

#[pyclass(module = "faxsprite._native")]
pub struct Game(pub faxsprite::Game);

/// A file that Python has read, or text that stands for one: its name and its bytes.
#[derive(FromPyObject)]
pub struct Source(pub String, Vec<u8>);

#[derive(FromPyObject)]
pub struct ScriptOptions(bool, bool, bool, Vec<String>);

impl Source {
    /// What it names comes from the disk.
    pub fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        if path == self.0 {
            return Ok(self.1.clone());
        }
        faxsprite_files::read(path.as_ref(), LARGEST_FILE).map_err(|error| match error {
            faxsprite_files::Error::Read { cause, .. } => cause,
            _ => io::ErrorKind::FileTooLarge.into(),
        })
    }
}

impl From<ScriptOptions> for Options {
    fn from(given: ScriptOptions) -> Options {
        let mut it = Options::default();
        ScriptOptions(it.partial, it.allow_hazards, it.overwrite, it.reserve) = given;
        it
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>, name: &str, rom: &[u8], patches: Vec<Vec<u8>>) -> PyResult<Game> {
        let patches = Vec::from_iter(patches.iter().map(Vec::as_slice));
        let mut game =
            py.detach(|| faxsprite::Game::from_patched_rom(rom, &patches)).map_err(raise)?;
        game.set_name(name);
        Ok(Game(game))
    }

    #[staticmethod]
    fn starter() -> Game {
        Game(faxsprite::Game::starter())
    }

    fn copy(&self) -> Game {
        Game(self.0.clone())
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn has_rom(&self) -> bool {
        self.0.has_rom()
    }

    fn warnings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        diagnostics(py, self.0.diagnostics())
    }

    fn screens(&self) -> Vec<String> {
        self.0.screens().map(|screen| screen.to_string()).collect()
    }

    fn find_sprite(&self, name: &str) -> PyResult<u8> {
        self.0.find_sprite(name).map_err(raise)
    }

    fn sprite_names(&self) -> Vec<(u8, &str)> {
        (0..=u8::MAX).filter_map(|id| Some((id, self.0.sprite_name(id)?))).collect()
    }

    fn tunables<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        tuple(py, self.0.tunables(), |it| {
            object!(py, Tunable {
                from it: owner, name, description, value, min, max, step;
                choices: PyTuple::new(py, &it.choices)?,
            })
        })
    }

    fn tune(&mut self, owner: &str, name: &str, value: f64) -> PyResult<()> {
        self.0.tune(owner, name, value).map_err(raise)
    }

    fn rom(&self) -> PyResult<Vec<u8>> {
        tool::rom(&self.0).map_err(raise)
    }

    fn patch(&self, is_bps: bool, with_patches: bool) -> PyResult<Vec<u8>> {
        let format = if is_bps { PatchFormat::Bps } else { PatchFormat::Ips };
        tool::patch(&self.0, format, with_patches).map_err(raise)
    }
}

#[pyfunction]
pub fn check<'py>(
    py: Python<'py>,
    game: Option<&Game>,
    script: Source,
    options: ScriptOptions,
) -> PyResult<Bound<'py, PyTuple>> {
    let game = game.map(|game| game.0.clone());
    let problems = wait_for(py, 0, move |_| {
        tool::check(game.as_ref(), &script.0, |path| script.read(path), &options.into())
    })?;
    diagnostics(py, &problems)
}

#[pyfunction]
pub fn build<'py>(
    py: Python<'py>,
    game: &Game,
    script: Source,
    options: ScriptOptions,
) -> PyResult<(Game, Object<'py>, String)> {
    let game = game.0.clone();
    let built = wait_for(py, 0, move |_| {
        tool::build(&game, &script.0, |path| script.read(path), &options.into())
    })?;
    Ok((Game(built.game), diagnostics(py, &built.warnings)?.into_any(), built.listing))
}
