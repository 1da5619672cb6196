//! The command line's words for the hints that mistakes carry.

use clap::error::{ContextKind, ContextValue, ErrorKind};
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

/// Other tools take the ROM with no flag, so users try that first.
pub fn with_rom_tip(mut error: clap::Error) -> clap::Error {
    let argument = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    if error.kind() == ErrorKind::UnknownArgument && argument.to_lowercase().ends_with(".nes") {
        let tip = format!("a ROM is given as '--rom {argument}'");
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}
