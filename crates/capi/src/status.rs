//! Status codes, their messages, and the barrier against panics.

use faxsprite::{ErrorKind, Stop};
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call went. Above 0, a session has stopped; below 0, the call was refused.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaxStatus {
    FaxOk = 0,
    /// The hero is dead, and the session takes no more steps.
    FaxHeroDied = 1,
    /// The console would have hung or crashed: see fax_session_fault.
    FaxFault = 2,
    /// A pointer is null.
    FaxErrorNull = -1,
    /// A buffer or a struct is too short.
    FaxErrorShortBuffer = -2,
    /// A value is out of its range, or text is not in its format.
    FaxErrorInvalid = -3,
    /// There is no such screen, sprite or fault.
    FaxErrorNotFound = -4,
    /// All eight slots, or all the screens of an area, are taken.
    FaxErrorFull = -5,
    /// The bytes are not a Faxanadu ROM, or a scene or the console needs one and has none.
    FaxErrorRom = -6,
    /// A patch is damaged, or is for another ROM.
    FaxErrorPatch = -7,
    /// A script has errors, or cannot be read.
    FaxErrorScript = -8,
    /// A scene, or a file that it names, has errors or cannot be read.
    FaxErrorScene = -9,
    /// The game runs on the 6502 engine or the console, which take this from the ROM alone.
    FaxErrorNeedsNative = -10,
    /// A bug in the library. Free the handles that the call was given.
    FaxErrorInternal = -11,
    /// A movie is damaged, or is for another ROM.
    FaxErrorMovie = -12,
}

pub struct Refusal {
    status: FaxStatus,
    message: String,
}

pub type Outcome<T = ()> = Result<T, Refusal>;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why this thread's last refused call was refused, or "". For a script or a scene, it lists every
/// problem with its line. The text lasts until the thread's next refusal.
#[unsafe(no_mangle)]
pub extern "C" fn fax_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

impl FaxStatus {
    pub(crate) fn because(self, message: impl Display) -> Refusal {
        Refusal { status: self, message: message.to_string() }
    }

    pub(crate) fn after_step(outcome: Result<(), Stop>) -> FaxStatus {
        match outcome {
            Ok(()) => FaxStatus::FaxOk,
            Err(Stop::HeroDied) => FaxStatus::FaxHeroDied,
            Err(_) => FaxStatus::FaxFault,
        }
    }
}

impl From<faxsprite::Error> for Refusal {
    fn from(error: faxsprite::Error) -> Refusal {
        let status = match error.kind() {
            ErrorKind::Rom => FaxStatus::FaxErrorRom,
            ErrorKind::Patch => FaxStatus::FaxErrorPatch,
            ErrorKind::Script => FaxStatus::FaxErrorScript,
            ErrorKind::Scene => FaxStatus::FaxErrorScene,
            ErrorKind::Movie => FaxStatus::FaxErrorMovie,
            ErrorKind::NotFound => FaxStatus::FaxErrorNotFound,
            ErrorKind::Full => FaxStatus::FaxErrorFull,
            ErrorKind::ShortBuffer => FaxStatus::FaxErrorShortBuffer,
            ErrorKind::NeedsNative => FaxStatus::FaxErrorNeedsNative,
            _ => FaxStatus::FaxErrorInvalid,
        };
        status.because(error)
    }
}

/// Runs the body of an exported function.
pub fn guard(body: impl FnOnce() -> Outcome) -> FaxStatus {
    guard_step(|| body().map(|()| FaxStatus::FaxOk))
}

/// As [`guard`], for a body that has a status of its own to give.
pub fn guard_step(body: impl FnOnce() -> Outcome<FaxStatus>) -> FaxStatus {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let cause = formatted.or(panic.downcast_ref().copied()).unwrap_or("a panic");
        Err(FaxStatus::FaxErrorInternal.because(format_args!("a bug in faxsprite: {cause}")))
    });
    outcome.unwrap_or_else(|Refusal { status, message }| {
        let message = CString::new(message.replace('\0', " ")).unwrap_or_default();
        // A thread that is ending has nowhere to keep it.
        _ = LAST_ERROR.try_with(|last| last.replace(message));
        status
    })
}
