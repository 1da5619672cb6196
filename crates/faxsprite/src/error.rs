use crate::Diagnostic;
use faxsprite_engine::data::EditError;
use std::fmt;

/// Why a call was refused. The call has changed nothing.
///
/// It shows as a message for people. For a script or a scene, that lists every problem with its
/// line.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    diagnostics: Vec<Diagnostic>,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The bytes are not a Faxanadu ROM, or a scene or the console needs one and has none.
    Rom,
    /// A patch is damaged, or is for another ROM.
    Patch,
    /// A script has errors, or cannot be read.
    Script,
    /// A scene, or a file that it names, has errors or cannot be read.
    Scene,
    /// The game has no such screen or sprite.
    NotFound,
    /// A value is out of its range, or text is not in its format.
    Invalid,
    /// All eight slots, or all the screens of an area, are taken.
    Full,
    /// A buffer is too short.
    ShortBuffer,
    /// The game runs on the 6502 engine or the console, which take this from the ROM alone.
    NeedsNative,
    /// A movie is damaged, or is for another ROM.
    Movie,
    /// The host has asked for the work to stop.
    Cancelled,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Error {
        Error { kind, message: message.to_string(), diagnostics: Vec::new() }
    }

    pub(crate) fn listing(kind: ErrorKind, diagnostics: Vec<Diagnostic>) -> Error {
        Error { kind, message: Diagnostic::render(&diagnostics).trim_end().into(), diagnostics }
    }

    pub(crate) fn of_edit(refusal: EditError) -> Error {
        use EditError::*;
        let kind = match refusal {
            NoSprite(_) | NoScreen(_) => ErrorKind::NotFound,
            ScreenFull(_) | AreaFull => ErrorKind::Full,
            BadName | NameTaken(_) | DifferentAreas(..) => ErrorKind::Invalid,
        };
        Error::new(kind, refusal)
    }

    /// What it is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Every problem of a script or a scene that was read and refused, with its warnings.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
