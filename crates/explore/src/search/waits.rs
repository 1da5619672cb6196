//! About how many frames the console takes for what the native engine does in none.

use super::acts::Input;
use crate::terrain::Leaving;
use faxsprite_engine::{Event, Side};

pub const SCROLL: u32 = 92;
/// From one screen to that above or below it.
pub const CUT: u32 = 36;
pub const DOOR: u32 = 44;
pub const MENU: u32 = 40;
/// One such as "I've used the key".
pub const MESSAGE: u32 = 120;

pub fn of_leaving(leaving: Leaving) -> u32 {
    match leaving {
        Leaving::Edge(Side::Left | Side::Right) => SCROLL,
        Leaving::Edge(Side::Top | Side::Bottom) => CUT,
        Leaving::Way { .. } => DOOR,
    }
}

/// For the screens that a turn has loaded. A map counts these too.
pub fn of_loads(events: &[Event]) -> u32 {
    events.iter().filter_map(|&event| Leaving::of(event, true)).map(of_leaving).sum()
}

/// For the menu and the dialogues of a turn.
pub fn of_windows(input: Input, events: &[Event]) -> u32 {
    let messages = events.iter().filter(|it| matches!(it, Event::Dialogue { .. })).count() as u32;
    messages * MESSAGE + if matches!(input, Input::Choose(_)) { MENU } else { 0 }
}
