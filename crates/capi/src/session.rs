//! Sessions: stepping, snapshots, RAM, pictures and traces.

use crate::boundary::*;
use crate::game::{FaxGame, FaxScreen};
use crate::status::{FaxStatus, guard, guard_step};
use faxsprite::{Buttons, Layers, Session, Snapshot, Terrain};
use std::ffi::c_char;

pub const FAX_BUTTON_RIGHT: u32 = 0x01;
pub const FAX_BUTTON_LEFT: u32 = 0x02;
pub const FAX_BUTTON_DOWN: u32 = 0x04;
pub const FAX_BUTTON_UP: u32 = 0x08;
pub const FAX_BUTTON_START: u32 = 0x10;
pub const FAX_BUTTON_SELECT: u32 = 0x20;
/// Swings the weapon. With Up it casts, and with Down it uses the item.
pub const FAX_BUTTON_B: u32 = 0x40;
/// Jumps.
pub const FAX_BUTTON_A: u32 = 0x80;

pub const FAX_RAM_SIZE: usize = 2048;
pub const FAX_PICTURE_WIDTH: usize = 256;
pub const FAX_PICTURE_HEIGHT: usize = 240;
/// In bytes.
pub const FAX_PICTURE_SIZE: usize = 4 * FAX_PICTURE_WIDTH * FAX_PICTURE_HEIGHT;
/// The rows of a picture that lie above the playing field.
pub const FAX_STATUS_BAR_HEIGHT: usize = 32;

// cbindgen needs the numbers spelt out.
const _: () = assert!(
    FAX_RAM_SIZE == faxsprite::RAM_SIZE
        && FAX_PICTURE_SIZE == faxsprite::PICTURE_SIZE
        && FAX_STATUS_BAR_HEIGHT == faxsprite::STATUS_BAR_HEIGHT
);

/// A game being played. Frame 0 is the screen as loaded, or the console as switched on, and each
/// step runs the next frame.
pub struct FaxSession(pub(crate) Session);

/// All of a session that its frames change.
pub struct FaxSnapshot(Snapshot);

/// What a picture shows below its status bar.
#[repr(u32)]
pub enum FaxLayers {
    /// On the console, its own picture, with any text, menu or title screen.
    FaxLayersAll = 0,
    FaxLayersWithoutHero = 1,
    /// No hero, and no sprites.
    FaxLayersBlocks = 2,
}

/// What a block of 16 by 16 pixels is to someone who moves.
#[repr(u32)]
pub enum FaxTerrain {
    FaxTerrainOpen = 0,
    FaxTerrainSolid = 1,
    FaxTerrainLadder = 2,
}

/// Loads a screen, with a hero who has full health and magic and no gear.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_new(
    game: *const FaxGame,
    screen: FaxScreen,
    out: *mut *mut FaxSession,
) -> FaxStatus {
    guard(|| unsafe {
        create(out, || Ok(FaxSession(Session::new(&shared(game, "game")?.0, screen.checked()?)?)))
    })
}

/// Goes on from a dump of exactly FAX_RAM_SIZE bytes, as frame 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_from_ram(
    game: *const FaxGame,
    ram: *const u8,
    size: usize,
    out: *mut *mut FaxSession,
) -> FaxStatus {
    guard(|| unsafe {
        create(out, || {
            let ram = list(ram, size, "ram")?.try_into().map_err(|_| {
                let status = match size {
                    ..FAX_RAM_SIZE => FaxStatus::FaxErrorShortBuffer,
                    _ => FaxStatus::FaxErrorInvalid,
                };
                status.because(format!("a dump has {FAX_RAM_SIZE} bytes, not {size}"))
            })?;
            Ok(FaxSession(Session::from_ram(&shared(game, "game")?.0, ram)))
        })
    })
}

/// `session` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_free(session: *mut FaxSession) {
    unsafe { free(session) }
}

/// Runs one frame with these FAX_BUTTON bits held; only on the console may it allocate. The frame
/// that gives FAX_HERO_DIED or FAX_FAULT counts, and has its events; after it, a step does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_step(session: *mut FaxSession, held: u32) -> FaxStatus {
    guard_step(|| unsafe {
        let held = Buttons::from_bits(byte(held, "held")?);
        Ok(FaxStatus::after_step(exclusive(session, "session")?.0.step(held)))
    })
}

/// How many frames have run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_frame(session: *const FaxSession, out: *mut u32) -> FaxStatus {
    guard(|| unsafe {
        output(out, "out")?.write(shared(session, "session")?.0.frame());
        Ok(())
    })
}

/// The screen that the hero is on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_screen(
    session: *const FaxSession,
    out: *mut FaxScreen,
) -> FaxStatus {
    guard(|| unsafe {
        output(out, "out")?.write(FaxScreen::of(shared(session, "session")?.0.screen()));
        Ok(())
    })
}

/// Loads another screen, and leaves the hero as and where he is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_load_screen(
    session: *mut FaxSession,
    screen: FaxScreen,
) -> FaxStatus {
    guard(|| unsafe { Ok(exclusive(session, "session")?.0.load_screen(screen.checked()?)?) })
}

/// With doors on, a step takes the hero through doors and passages. They are off at first, and a
/// snapshot keeps the choice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_set_doors(session: *mut FaxSession, doors: bool) -> FaxStatus {
    guard(|| unsafe {
        exclusive(session, "session")?.0.set_doors(doors);
        Ok(())
    })
}

/// The block at a pixel, as it is now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_terrain(
    session: *const FaxSession,
    x: u32,
    y: u32,
    out: *mut FaxTerrain,
) -> FaxStatus {
    guard(|| unsafe {
        let terrain = shared(session, "session")?.0.terrain(byte(x, "x")?, byte(y, "y")?);
        output(out, "out")?.write(match terrain {
            Terrain::Solid => FaxTerrain::FaxTerrainSolid,
            Terrain::Ladder => FaxTerrain::FaxTerrainLadder,
            _ => FaxTerrain::FaxTerrainOpen,
        });
        Ok(())
    })
}

/// After FAX_FAULT: its code, cause, slot and line of the script, as a message. `length` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_fault(
    session: *const FaxSession,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> FaxStatus {
    guard(|| unsafe {
        let report = shared(session, "session")?.0.fault_report();
        let report =
            report.ok_or_else(|| FaxStatus::FaxErrorNotFound.because("there is no fault"))?;
        put_text(report.as_bytes(), buffer, capacity, length)
    })
}

/// The last frame as a line of JSON with its line feed, as `faxsprite run --trace` writes it.
/// `length` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_trace(
    session: *const FaxSession,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> FaxStatus {
    guard(|| unsafe {
        let mut line = Vec::new();
        let written = shared(session, "session")?.0.write_trace(&mut line);
        written.map_err(|cause| FaxStatus::FaxErrorInternal.because(cause))?;
        put_text(&line, buffer, capacity, length)
    })
}

/// Draws these FaxLayers into FAX_PICTURE_SIZE bytes: red, green, blue and 255, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_draw(
    session: *const FaxSession,
    layers: u32,
    rgba: *mut u8,
    capacity: usize,
) -> FaxStatus {
    guard(|| unsafe {
        let layers =
            choice(&[Layers::All, Layers::WithoutHero, Layers::Blocks], layers, "FaxLayers")?;
        let session = &shared(session, "session")?.0;
        Ok(session.draw(layers, buffer(rgba, capacity, FAX_PICTURE_SIZE, "rgba")?)?)
    })
}

/// Copies out all FAX_RAM_SIZE bytes of the console's RAM.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_read_ram(
    session: *const FaxSession,
    ram: *mut u8,
    capacity: usize,
) -> FaxStatus {
    guard(|| unsafe {
        let session = &shared(session, "session")?.0;
        buffer(ram, capacity, FAX_RAM_SIZE, "ram")?.copy_from_slice(session.ram());
        Ok(())
    })
}

/// Changes `size` bytes of RAM, from `address` on. At worst, a later step gives FAX_FAULT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_write_ram(
    session: *mut FaxSession,
    address: u32,
    bytes: *const u8,
    size: usize,
) -> FaxStatus {
    guard(|| unsafe {
        let ram = exclusive(session, "session")?.0.ram_mut();
        let part = ram.get_mut(address as usize..).and_then(|rest| rest.get_mut(..size));
        let part = part.ok_or_else(|| {
            FaxStatus::FaxErrorInvalid
                .because(format!("{size} bytes at {address} do not lie in RAM"))
        })?;
        part.copy_from_slice(list(bytes, size, "bytes")?);
        Ok(())
    })
}

/// A new snapshot of the session's state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_snapshot_new(
    session: *const FaxSession,
    out: *mut *mut FaxSnapshot,
) -> FaxStatus {
    guard(|| unsafe { create(out, || Ok(FaxSnapshot(shared(session, "session")?.0.snapshot()))) })
}

/// Overwrites a snapshot with the session's state, and allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_save(
    session: *const FaxSession,
    snapshot: *mut FaxSnapshot,
) -> FaxStatus {
    guard(|| unsafe {
        exclusive(snapshot, "snapshot")?.0 = shared(session, "session")?.0.snapshot();
        Ok(())
    })
}

/// Goes back to a snapshot, which may be of another session. The session keeps its engine: one that
/// is not on the console takes only the RAM of one that is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_session_restore(
    session: *mut FaxSession,
    snapshot: *const FaxSnapshot,
) -> FaxStatus {
    guard(|| unsafe {
        exclusive(session, "session")?.0.restore(&shared(snapshot, "snapshot")?.0);
        Ok(())
    })
}

/// `snapshot` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_snapshot_free(snapshot: *mut FaxSnapshot) {
    unsafe { free(snapshot) }
}
