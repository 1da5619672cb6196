//! `faxsprite._native`, over the public Rust crate. The package's API and its documentation are in
//! `python/faxsprite`.

#![cfg(feature = "extension")]

mod game;
mod gym;
mod objects;
mod session;
mod tools;
mod waiting;

use pyo3::prelude::*;
use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

// Python aligns its objects to as little as 8 bytes, so a class must need no more.
const _: () = {
    let all = [
        align_of::<game::Game>(),
        align_of::<gym::Batch>(),
        align_of::<gym::Task>(),
        align_of::<session::Scene>(),
        align_of::<session::Session>(),
        align_of::<session::Snapshot>(),
    ];
    let mut index = 0;
    while index < all.len() {
        assert!(all[index] <= 8);
        index += 1;
    }
};

/// Runs the `faxsprite` command, and gives its exit status.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| faxsprite_cli::run(arguments));
    // Only the end of a Rust program does this by itself.
    _ = std::io::stdout().flush();
    (0..=u8::MAX).find(|&number| ExitCode::from(number) == status).unwrap_or(1)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::command;
    #[pymodule_export]
    use crate::game::{Game, build, check};
    #[pymodule_export]
    use crate::gym::{Batch, Task};
    #[pymodule_export]
    use crate::session::{Scene, Session, Snapshot};
    #[pymodule_export]
    use crate::tools::{Page, balance, route, search, sweep};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
