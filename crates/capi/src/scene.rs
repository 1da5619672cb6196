//! Scenes, and the reading of files.

use crate::boundary::*;
use crate::game::{FaxBytes, FaxGame};
use crate::session::FaxSession;
use crate::status::{FaxStatus, guard, guard_step};
use faxsprite::Scene;
use std::ffi::{CString, c_char, c_void};
use std::path::Path;
use std::{io, ptr};

/// No scene, script or patch may be larger.
const LARGEST_FILE: usize = 32 << 20;

/// A scene file, loaded: a game, a start and buttons over time.
pub struct FaxScene(Scene);

/// Points `out` at the bytes of a file and gives true, or gives false. The bytes are copied before
/// it is called again. Where it is null, the library reads the file from the disk.
pub type FaxReadFile = Option<
    unsafe extern "C" fn(context: *mut c_void, path: *const c_char, out: *mut FaxBytes) -> bool,
>;

pub(crate) unsafe fn reader(
    read: FaxReadFile,
    context: *mut c_void,
) -> impl FnMut(&str) -> io::Result<Vec<u8>> {
    move |path| {
        let Some(read) = read else { return read_from_disk(path) };
        let mut file = FaxBytes { data: ptr::null(), size: 0 };
        if !unsafe { read(context, CString::new(path)?.as_ptr(), &raw mut file) } {
            return Err(io::Error::other("the host does not have it"));
        }
        if file.size > LARGEST_FILE {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let bytes = unsafe { list(file.data, file.size, "data") };
        bytes.map(<[u8]>::to_vec).map_err(|_| io::Error::other("the host gave a null pointer"))
    }
}

fn read_from_disk(path: &str) -> io::Result<Vec<u8>> {
    faxsprite_files::read(Path::new(path), LARGEST_FILE).map_err(|error| match error {
        faxsprite_files::Error::Read { cause, .. } => cause,
        _ => io::ErrorKind::FileTooLarge.into(),
    })
}

/// Loads a scene and the files that it names. `rom` may be null for a scene on the starter pack.
/// `read` and `context` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_scene_load(
    path: *const c_char,
    rom: *const u8,
    rom_size: usize,
    read: FaxReadFile,
    context: *mut c_void,
    out: *mut *mut FaxScene,
) -> FaxStatus {
    guard(|| unsafe {
        create(out, || {
            let bytes = list(rom, rom_size, "rom")?;
            let rom = (!rom.is_null()).then_some(bytes);
            Ok(FaxScene(Scene::load(text(path, "path")?, rom, reader(read, context))?))
        })
    })
}

/// `scene` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_scene_free(scene: *mut FaxScene) {
    unsafe { free(scene) }
}

/// A new handle on the scene's game, which also has the scene's warnings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_scene_game(
    scene: *const FaxScene,
    out: *mut *mut FaxGame,
) -> FaxStatus {
    guard(|| unsafe {
        create(out, || Ok(FaxGame(shared(scene, "scene")?.0.start().game().clone())))
    })
}

/// How many frames the scene lasts, unless it stops.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_scene_frames(scene: *const FaxScene, out: *mut u32) -> FaxStatus {
    guard(|| unsafe {
        output(out, "out")?.write(shared(scene, "scene")?.0.frames());
        Ok(())
    })
}

/// A new session at the scene's frame 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_scene_start(
    scene: *const FaxScene,
    out: *mut *mut FaxSession,
) -> FaxStatus {
    guard(|| unsafe { create(out, || Ok(FaxSession(shared(scene, "scene")?.0.start()))) })
}

/// As fax_session_step, with the scene's buttons and edits for the session's next frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_scene_step(
    scene: *const FaxScene,
    session: *mut FaxSession,
) -> FaxStatus {
    guard_step(|| unsafe {
        let session = &mut exclusive(session, "session")?.0;
        Ok(FaxStatus::after_step(shared(scene, "scene")?.0.step(session)))
    })
}
