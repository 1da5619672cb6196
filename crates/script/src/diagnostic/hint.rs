//! Advice whose words depend on the front end.

/// Advice that each front end words in its own way, naming a flag or a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    UseRom,
    UseStarter,
    ListSprites,
    ListScreens,
    ListFields,
    /// The script file may leave sprites out.
    Partial,
    /// The build may use the bytes of another patch.
    Overwrite,
}

/// A front end's words for each hint.
pub type Wording = fn(Hint) -> &'static str;

impl Hint {
    /// `help`, and then this hint.
    pub fn after(self, help: Option<&str>, wording: Wording) -> String {
        help.map_or_else(|| wording(self).into(), |help| format!("{help}; {}", wording(self)))
    }
}
