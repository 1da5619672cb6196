//! Results as the dataclasses of `faxsprite._results`, and errors as exceptions.

use faxsprite::{
    Attack, Diagnostic, Error, ErrorKind, Event, Hero, Place, Rect, Screen, Side, Sprite,
};
use numpy::ndarray::ArrayD;
use numpy::{IntoPyArray, PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

pub type Object<'py> = Bound<'py, PyAny>;
pub type Array<'py> = Bound<'py, PyArrayDyn<u8>>;

/// `object!(py, Class { from it: fields that it has; other: value })`.
macro_rules! object {
    ($py:expr, $class:ident { from $it:ident: $($own:ident),+; $($rest:tt)* }) => {
        object!($py, $class { $($own: &$it.$own,)+ $($rest)* })
    };
    ($py:expr, $class:ident { $($name:ident: $value:expr),* $(,)? }) => {{
        use pyo3::{intern, sync::PyOnceLock, types::{PyDict, PyType}};
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let fields = PyDict::new($py);
        $(fields.set_item(intern!($py, stringify!($name)), $value)?;)*
        CLASS.import($py, "faxsprite._results", stringify!($class))?.call((), Some(&fields))
    }};
}
pub(crate) use object;

pub fn tuple<'py, T>(
    py: Python<'py>,
    items: impl IntoIterator<Item = T>,
    each: impl FnMut(T) -> PyResult<Object<'py>>,
) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, items.into_iter().map(each).collect::<PyResult<Vec<_>>>()?)
}

pub fn array<'py>(py: Python<'py>, shape: &[usize], bytes: Vec<u8>) -> Array<'py> {
    ArrayD::from_shape_vec(shape, bytes).expect("the bytes fill the shape").into_pyarray(py)
}

/// A copy, which for a few bytes is faster than [`array`].
pub fn row<'py>(py: Python<'py>, bytes: &[u8]) -> Array<'py> {
    PyArray1::from_slice(py, bytes).to_dyn().clone()
}

pub fn raise(error: Error) -> PyErr {
    let class = match error.kind() {
        ErrorKind::Rom | ErrorKind::Patch => "RomError",
        ErrorKind::Script => "ScriptError",
        ErrorKind::Scene => "SceneError",
        _ => "Error",
    };
    let exception = Python::attach(|py| {
        let arguments = (error.to_string(), diagnostics(py, error.diagnostics())?);
        Ok(PyErr::from_value(py.import("faxsprite._errors")?.call_method1(class, arguments)?))
    });
    exception.unwrap_or_else(|other| other)
}

pub fn diagnostics<'py>(py: Python<'py>, all: &[Diagnostic]) -> PyResult<Bound<'py, PyTuple>> {
    let place =
        |it: &Place| object!(py, Place { from it: file, line, column, end_line, end_column; });
    tuple(py, all, |it| {
        let related = it.related.iter().map(|(at, text)| Ok((place(at)?, text)));
        object!(py, Diagnostic {
            from it: is_error, code, message, help;
            place: it.place.as_ref().map(place).transpose()?,
            related: PyTuple::new(py, related.collect::<PyResult<Vec<_>>>()?)?,
            notes: PyTuple::new(py, &it.notes)?,
            text: it.to_string(),
        })
    })
}

pub fn hero<'py>(py: Python<'py>, it: &Hero) -> PyResult<Object<'py>> {
    object!(py, Hero {
        from it: x, y, health, magic, gold, experience, invulnerable, knocked_back, swinging,
            airborne, climbing, weapon, armour, shield, spell, item;
        facing: it.facing.name(),
        strike: it.strike.map(rect),
    })
}

pub fn sprite<'py>(py: Python<'py>, it: &Sprite<'_>) -> PyResult<Object<'py>> {
    object!(py, Sprite {
        from it: slot, id, name, x, y, health, phase, hidden, knocked_back;
        category: it.category.name(),
        facing: it.facing.name(),
        body: rect(it.body),
    })
}

fn rect(Rect { x, y, width, height }: Rect) -> (u8, u8, u8, u8) {
    (x, y, width, height)
}

pub fn event(py: Python<'_>, frame: u32, event: Event) -> PyResult<Object<'_>> {
    macro_rules! kind {
        ($kind:literal $(, $name:ident: $value:expr)*) => {
            object!(py, Event { kind: $kind, frame: frame $(, $name: $value)* })
        };
    }
    let name = |screen: Screen| screen.to_string();
    match event {
        Event::Sound { id, .. } => kind!("sound", value: id),
        Event::Music { id, .. } => kind!("music", value: id),
        Event::Dialogue { script, lock, .. } => kind!("dialogue", value: script, lock: lock),
        Event::PickUp { slot, id, value, .. } => kind!("pick_up", slot: slot, id: id, value: value),
        Event::Elixir { .. } => kind!("elixir"),
        Event::Spawn { slot, id, parent, .. } => kind!("spawn", slot: slot, id: id, parent: parent),
        Event::SpriteHit { slot, id, by, damage, .. } => {
            let by = if by == Attack::Weapon { "weapon" } else { "spell" };
            kind!("sprite_hit", slot: slot, id: id, by: by, damage: damage)
        }
        Event::SpriteDied { slot, id, .. } => kind!("sprite_died", slot: slot, id: id),
        Event::ShieldBlock { slot, id, .. } => kind!("shield_block", slot: slot, id: id),
        Event::HeroHit { slot, id, damage, .. } => {
            kind!("hero_hit", slot: slot, id: id, damage: f64::from(damage) / 256.0)
        }
        Event::HeroDied { .. } => kind!("hero_died"),
        Event::SpellCast { spell, .. } => kind!("spell_cast", value: spell),
        Event::ItemUsed { item, .. } => kind!("item_used", value: item),
        Event::Edge { side, to, .. } => {
            let side = match side {
                Side::Left => "left",
                Side::Right => "right",
                Side::Top => "top",
                Side::Bottom => "bottom",
            };
            kind!("edge", side: side, to: name(to))
        }
        Event::Door { block, to, .. } => kind!("door", block: block, to: to.map(name)),
        Event::Passage { to, .. } => kind!("passage", to: name(to)),
        Event::BuildingExit { to, .. } => kind!("building_exit", to: to.map(name)),
        Event::BlockPushed { block, .. } => kind!("block_pushed", block: block),
        Event::GameWon { .. } => kind!("game_won"),
        _ => kind!("unknown"),
    }
}
