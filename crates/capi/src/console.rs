//! The whole game: the console, and emulators' movies.

use crate::boundary::*;
use crate::game::FaxGame;
use crate::session::FaxSession;
use crate::status::{FaxStatus, guard, guard_step};
use faxsprite::{Activity, Movie, Session};
use std::ffi::c_char;

/// An emulator's movie, loaded for a game.
pub struct FaxMovie(Movie);

/// What the game did with a frame. Off the console, every frame is a turn.
#[repr(u32)]
pub enum FaxActivity {
    /// Its main loop began a turn of the hero and the sprites.
    FaxActivityTurn = 0,
    /// The last turn was not done in time, and took this frame too.
    FaxActivityLag = 1,
    /// A dialogue, a menu, a scroll or the loading of a screen. In a ROM whose main loop is not that
    /// of the USA release, every frame counts as one.
    FaxActivityWait = 2,
    /// The title screen or the opening, where the hero, the sprites and the screen mean nothing.
    FaxActivityOpening = 3,
}

/// Switches an emulated console on, with the game's ROM and its scripts, stats and constants. A step
/// is then one video frame of the whole game, and the hero's death stops nothing. The starter pack
/// is refused, and so is a game with rooms, joins, placed sprites or copied sprites of yours.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_power_on(
    game: *const FaxGame,
    out: *mut *mut FaxSession,
) -> FaxStatus {
    guard(|| unsafe {
        create(out, || Ok(FaxSession(Session::power_on(&shared(game, "game")?.0)?)))
    })
}

/// What the game did with the last frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_activity(
    session: *const FaxSession,
    out: *mut FaxActivity,
) -> FaxStatus {
    guard(|| unsafe {
        output(out, "out")?.write(match shared(session, "session")?.0.activity() {
            Activity::Turn => FaxActivity::FaxActivityTurn,
            Activity::Lag => FaxActivity::FaxActivityLag,
            Activity::Opening => FaxActivity::FaxActivityOpening,
            _ => FaxActivity::FaxActivityWait,
        });
        Ok(())
    })
}

/// How many steps make a second: about 60, or 50 on a European console.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_frame_rate(
    session: *const FaxSession,
    out: *mut f64,
) -> FaxStatus {
    guard(|| unsafe {
        output(out, "out")?.write(shared(session, "session")?.0.frame_rate());
        Ok(())
    })
}

/// The bytes of FCEUX's FM2, BizHawk's BK2 or Mesen's MMO, for a game that fax_session_power_on
/// takes. A movie of another ROM is refused; one of the game without its patches or scripts warns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_movie_from_bytes(
    game: *const FaxGame,
    file: *const u8,
    file_size: usize,
    out: *mut *mut FaxMovie,
) -> FaxStatus {
    guard(|| unsafe {
        create(out, || {
            let file = list(not_null(file, "file")?.as_ptr(), file_size, "file")?;
            Ok(FaxMovie(Movie::from_bytes(&shared(game, "game")?.0, file)?))
        })
    })
}

/// `movie` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_movie_free(movie: *mut FaxMovie) {
    unsafe { free(movie) }
}

/// Why it may not play as it did in its emulator, as lines to show to the user, or "". `length` may
/// be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_movie_warnings(
    movie: *const FaxMovie,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> FaxStatus {
    guard(|| unsafe {
        put_text(shared(movie, "movie")?.0.warnings().as_bytes(), buffer, capacity, length)
    })
}

/// How many video frames the movie lasts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_movie_frames(movie: *const FaxMovie, out: *mut u32) -> FaxStatus {
    guard(|| unsafe {
        output(out, "out")?.write(shared(movie, "movie")?.0.frames());
        Ok(())
    })
}

/// The FAX_BUTTON bits that the first controller holds on a frame, counted from 1. Past the end, 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_movie_buttons(
    movie: *const FaxMovie,
    frame: u32,
    out: *mut u32,
) -> FaxStatus {
    guard(|| unsafe {
        output(out, "out")?.write(shared(movie, "movie")?.0.buttons(frame).0.into());
        Ok(())
    })
}

/// A new session on the console, at the movie's frame 0. It gets the movie's resets and second
/// controller until a step holds other buttons than the movie's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_movie_start(
    movie: *const FaxMovie,
    out: *mut *mut FaxSession,
) -> FaxStatus {
    guard(|| unsafe { create(out, || Ok(FaxSession(shared(movie, "movie")?.0.start()))) })
}

/// As fax_session_step, with the movie's buttons, for a session that came from fax_movie_start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_movie_step(
    movie: *const FaxMovie,
    session: *mut FaxSession,
) -> FaxStatus {
    guard_step(|| unsafe {
        let session = &mut exclusive(session, "session")?.0;
        Ok(FaxStatus::after_step(shared(movie, "movie")?.0.step(session)))
    })
}
