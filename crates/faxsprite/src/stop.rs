use std::fmt;

/// Why a session cannot go on. Restore a snapshot, or start another session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stop {
    /// The hero has no health left.
    HeroDied,
    /// The console would have hung or crashed.
    Fault(Fault),
}

/// Where the console would have hung or crashed. It shows as a sentence;
/// [`Session::fault_report`](crate::Session::fault_report) adds the line of the script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fault(faxsprite_engine::Fault);

impl Stop {
    pub(crate) fn of(stop: faxsprite_play::Stop) -> Stop {
        match stop {
            faxsprite_play::Stop::HeroDied => Stop::HeroDied,
            faxsprite_play::Stop::Fault(fault) => Stop::Fault(Fault(fault)),
        }
    }
}

impl Fault {
    /// The cause as traces name it, such as `never_yields`.
    pub fn code(&self) -> &'static str {
        self.0.cause.code()
    }

    /// The slot of the sprite that was running, unless it was the hero's turn.
    pub fn slot(&self) -> Option<u8> {
        self.0.slot.map(|slot| slot.number())
    }

    /// The console's address of the instruction at fault, or 0 if there is none.
    pub fn address(&self) -> u16 {
        self.0.address
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Stop::HeroDied => f.write_str("the hero died"),
            Stop::Fault(fault) => fault.fmt(f),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Stop {}

impl std::error::Error for Fault {}
