//! `sweep`, `search`, `balance` and `route`. Each takes its options as a dictionary, in which
//! `None` leaves a default as it is.

use crate::game::Game;
use crate::objects::{Object, object, tuple};
use crate::session::Scene;
use crate::waiting::wait_for;
use faxsprite::explore::{Balance, Goal, Route, Search, Series, Sweep};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::sync::Arc;
use std::time::Duration;

/// A report's HTML, which is made only when it is asked for.
#[pyclass(frozen, module = "faxsprite._native")]
pub struct Page(Arc<dyn Fn() -> String + Send + Sync>);

#[pymethods]
impl Page {
    fn __call__(&self, py: Python<'_>) -> PyResult<String> {
        let make = self.0.clone();
        wait_for(py, 0, move |_| Ok(make()))
    }
}

/// Says which option a wrong type or number is for.
fn option<'py, T: FromPyObjectOwned<'py>>(
    options: &Object<'py>,
    name: &str,
) -> PyResult<Option<T>> {
    let (py, value) = (options.py(), options.get_item(name)?);
    value.extract::<Option<T>>().map_err(|cause| {
        let cause: PyErr = cause.into();
        let message = format!("`{name}` cannot be {value:?}: {}", cause.value(py));
        PyErr::from_type(cause.get_type(py), message)
    })
}

macro_rules! set {
    ($tool:ident, $options:ident: $($name:ident),+) => {
        $($tool.$name = option($options, stringify!($name))?.unwrap_or($tool.$name);)+
    };
}

fn threads(options: &Object<'_>) -> PyResult<usize> {
    Ok(option(options, "threads")?.unwrap_or(0))
}

#[pyfunction]
pub fn sweep<'py>(
    py: Python<'py>,
    game: &Game,
    baseline: Option<&Game>,
    is_lag: bool,
    options: &Object<'py>,
) -> PyResult<Object<'py>> {
    let (game, mut sweep) = (game.0.clone(), Sweep::default());
    set!(sweep, options: placed, monsters, screens, starts, frames, reaction);
    sweep.baseline = baseline.map(|game| game.0.clone());
    if is_lag {
        let report = wait_for(py, threads(options)?, move |control| sweep.lag(&game, control))?;
        let lagging = tuple(py, report.lagging(), |it| {
            object!(py, Lag {
                from it: placement, swapped_in, frames, lags, percent, scene;
                screen: it.screen.to_string(),
            })
        })?;
        return object!(py, LagReport { lagging: lagging, text: report.to_string() });
    }
    let (findings, text, report) = wait_for(py, threads(options)?, move |control| {
        let report = sweep.run(&game, control)?;
        Ok((Vec::from_iter(report.findings()), report.to_string(), report))
    })?;
    let findings = tuple(py, findings, |it| {
        object!(py, Finding {
            from it: kind, blocking, placed, placement, x, y, id, name, frame, amount, message,
                guards, kill, scene;
            screen: it.screen.to_string(),
        })
    })?;
    object!(
        py,
        SweepReport {
            findings: findings,
            blocked: report.is_blocked(),
            text: text,
            _page: Page(Arc::new(move || report.html())),
        }
    )
}

#[pyfunction]
pub fn search<'py>(
    py: Python<'py>,
    scene: &Scene,
    goal: &str,
    typed: String,
    options: &Object<'py>,
) -> PyResult<Object<'py>> {
    let mut search = Search::new(match goal {
        "kill" => Goal::Kill(typed),
        "talk" => Goal::Talk(typed),
        "get" => Goal::Get(typed),
        "leave" => Goal::Leave(typed),
        "enter" => Goal::Enter(typed),
        "reach" => Goal::Reach(typed),
        _ => Goal::Until(typed),
    });
    set!(search, options: within, unhurt, width, memory);
    search.keep = option(options, "keep")?;
    if let Some(seconds) = option(options, "time")? {
        let refusal = |_| PyValueError::new_err(format!("`time` cannot be {seconds} seconds"));
        search.time = Duration::try_from_secs_f64(seconds).map_err(refusal)?;
    }
    let scene = scene.0.clone();
    let report = wait_for(py, threads(options)?, move |control| search.run(&scene, control))?;
    let way = report
        .way
        .map(|it| object!(py, Way { from it: buttons, frames; scene: wrapped(py, it.scene)? }));
    object!(py, SearchReport {
        from report: goal, given, setback, ran_out_of_time;
        way: way.transpose()?,
        proven: report.is_proven,
    })
}

#[pyfunction]
pub fn balance<'py>(
    py: Python<'py>,
    scene: &Scene,
    baseline: Option<&Scene>,
    options: &Object<'py>,
) -> PyResult<Object<'py>> {
    let (scene, mut balance) = (scene.0.clone(), Balance::default());
    set!(balance, options: gear, kill, tries, limit, seed);
    balance.baseline = baseline.map(|scene| faxsprite::Scene::clone(&scene.0));
    let report = wait_for(py, threads(options)?, move |control| balance.run(&scene, control))?;
    let series = |it: Series| {
        let hit_by =
            tuple(py, &it.hit_by, |it| object!(py, Hitter { from it: id, name, hits, damage; }))?;
        object!(py, Series {
            from it: gear, player, fights, won, died, left, timed_out, health_lost, seconds_to_win;
            foes: PyTuple::new(py, &it.foes)?,
            hit_by: hit_by,
        })
    };
    object!(
        py,
        BalanceReport {
            results: tuple(py, report.results(), series)?,
            baseline: report.baseline().map(|all| tuple(py, all, series)).transpose()?,
            text: report.to_string(),
            _page: Page(Arc::new(move || report.html())),
        }
    )
}

#[pyfunction]
pub fn route<'py>(
    py: Python<'py>,
    game: &Game,
    after: Option<&Scene>,
    options: &Object<'py>,
) -> PyResult<Object<'py>> {
    let (game, after, mut route) = (game.0.clone(), after.map(|it| it.0.clone()), Route::default());
    set!(route, options: plan);
    route.time = option(options, "time")?;
    let report = wait_for(py, threads(options)?, move |control| match after {
        Some(scene) => route.resume(&scene, control),
        None => route.run(&game, control),
    })?;
    let steps = tuple(py, &report.steps, |it| {
        object!(py, Step {
            from it: task, frames, damage, gold;
            on_the_way: PyTuple::new(py, &it.on_the_way)?,
            screens: PyTuple::new(py, &it.screens)?,
        })
    })?;
    object!(py, RouteReport {
        from report: frames;
        verdict: format!("{:?}", report.verdict).to_lowercase(),
        reason: PyTuple::new(py, &report.reason)?,
        steps: steps,
        text: report.to_string(),
        scene: report.scene.map(|scene| wrapped(py, scene)).transpose()?,
    })
}

/// As the package's own `Scene`.
fn wrapped(py: Python<'_>, scene: faxsprite::Scene) -> PyResult<Object<'_>> {
    py.import("faxsprite")?.getattr("Scene")?.call_method1("_of", (Scene(scene.into()),))
}
