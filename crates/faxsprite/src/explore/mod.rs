//! What the commands `sweep`, `search`, `balance` and `route` do, with the same results. It needs the
//! feature `explore`.
//!
//! Start from a tool's defaults, set what you need, and run it. That takes all cores until it is
//! done, unless a [`Control`] says otherwise.
//!
//! ```no_run
//! use faxsprite::explore::{Control, Route, Sweep, Verdict};
//!
//! let seed = faxsprite::Game::from_rom(&std::fs::read("Seed.nes")?)?;
//! let (mut sweep, mut route) = (Sweep::default(), Route::default());
//! (sweep.placed, route.plan) = (true, true);
//! assert!(!sweep.run(&seed, &Control::default())?.is_blocked());
//! assert_eq!(route.run(&seed, &Control::default())?.verdict, Verdict::Planned);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod balance;
mod control;
mod route;
mod search;
mod sweep;

pub use balance::{Balance, BalanceReport, Hitter, Series};
pub use control::Control;
pub use route::{Route, RouteReport, Step, Verdict};
pub use search::{Goal, Search, SearchReport, Way};
pub use sweep::{Finding, Lag, LagReport, Sweep, SweepReport};

use crate::{Error, ErrorKind};
use std::fmt::Display;
use std::ops::RangeInclusive;

fn invalid(cause: impl Display) -> Error {
    Error::new(ErrorKind::Invalid, cause)
}

fn not_found(cause: impl Display) -> Error {
    Error::new(ErrorKind::NotFound, cause)
}

fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, Error> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(invalid(format_args!("`{name}` is {} to {}, not {value}", range.start(), range.end())))
}
