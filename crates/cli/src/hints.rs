//! The command line's words for the hints that mistakes carry.

use faxsprite_play::{BadValue, Hint};

pub fn wording(hint: Hint) -> &'static str {
    match hint {
        Hint::UseRom => "give --rom, or set FAXANADU_ROM",
        Hint::UseStarter => "give --starter",
        Hint::ListSprites => "`faxsprite list sprites` shows them all",
        Hint::ListScreens => "`faxsprite list screens` shows them all",
        Hint::ListFields => "`faxsprite list fields` shows them all",
        Hint::Partial => "or use --partial to leave the other sprites as they are",
        Hint::Overwrite => "or if nothing needs those bytes, make a ROM with `build --overwrite`",
    }
}

/// An error with its causes, and the hint of the last.
pub fn explain(error: &anyhow::Error) -> String {
    match error.root_cause().downcast_ref::<BadValue>().and_then(|mistake| mistake.hint) {
        Some(hint) => format!("{error:#}; {}", wording(hint)),
        None => format!("{error:#}"),
    }
}
