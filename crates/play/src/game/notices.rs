//! What a game's user has to know about its ROM.

use super::engines::Kind;
use super::{EngineChoice, Game};
use faxsprite_script::Diagnostic;

impl Game {
    /// The warnings that a user must see, so that no result is silently wrong.
    pub fn notices(&self) -> Vec<Diagnostic> {
        let is_fallback = self.choice == EngineChoice::Auto && self.needs_console();
        let warnings = self.original.iter().flat_map(|it| &it.warnings).filter(|_| !is_fallback);
        let unusual = warnings.map(|warning| Diagnostic::warning("unusual_rom", None, warning));
        unusual.chain(self.edited_code()).collect()
    }

    /// One warning for all edits: which engine they lead to, and which of them it does not follow.
    fn edited_code(&self) -> Option<Diagnostic> {
        let warn = |message: &str| Diagnostic::warning("edited_code", None, message);
        let (original, engine) = (self.original.as_ref()?, self.engine().0);
        if engine == Kind::Console {
            return (self.choice == EngineChoice::Auto).then(|| match self.needs_console() {
                true => warn(
                    "this ROM's code is too unlike the USA game's, so it runs on the console, and \
                     from power-on",
                ),
                false => warn("this ROM slows the main loop down, so it runs on the console"),
            });
        }
        let outside = Vec::from_iter(original.outside().iter().map(ToString::to_string));
        let unfollowed = (!outside.is_empty()).then(|| {
            format!("only the console engine follows its edits to: {}", outside.join(", "))
        });
        if engine == Kind::Cpu || self.edited_routines().is_empty() {
            return Some(warn(&format!("this ROM is edited outside a frame, and {}", unfollowed?)));
        }
        let routines = self.edited_routines();
        let differing = format!("these routines differ from retail: {}", routines.join(", "));
        Some(match (engine, unfollowed) {
            (Kind::Native, rest) => {
                let message =
                    "the native engine ignores this ROM's edited code, so the game may differ";
                rest.into_iter().fold(warn(message).note(differing), Diagnostic::note)
            }
            // Unfollowed edits matter most, and a list of the followed ones would bury them.
            (_, Some(rest)) => warn(&format!("this ROM's code is edited, and {rest}"))
                .note("its edits to a frame run on the 6502 engine"),
            (_, None) => {
                let parts = self.emulated_parts().join(", ");
                warn(&format!(
                    "this ROM's code is edited, so these parts run on the 6502 engine: {parts}"
                ))
                .note(differing)
            }
        })
    }
}
