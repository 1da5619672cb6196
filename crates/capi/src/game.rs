//! Games, with the host's scripts and rooms.

use crate::boundary::*;
use crate::scene::{FaxReadFile, reader};
use crate::status::{FaxStatus, Outcome, guard};
use faxsprite::{Game, Screen, Side};
use std::ffi::{c_char, c_void};

/// What is played: the starter pack or a ROM, with your scripts, rooms and sprites. A change reaches
/// only the sessions that start after it.
pub struct FaxGame(pub(crate) Game);

/// The bytes of a file.
#[repr(C)]
pub struct FaxBytes {
    pub data: *const u8,
    pub size: usize,
}

/// Names a screen. This struct never grows.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FaxScreen {
    pub area: u32,
    pub number: u32,
}

/// An edge of the screen.
#[repr(u32)]
pub enum FaxSide {
    FaxSideLeft = 0,
    FaxSideRight = 1,
    FaxSideTop = 2,
    FaxSideBottom = 3,
}

impl FaxScreen {
    pub(crate) fn of(screen: Screen) -> FaxScreen {
        FaxScreen { area: screen.area.into(), number: screen.number.into() }
    }

    pub(crate) fn checked(self) -> Outcome<Screen> {
        Ok(Screen { area: byte(self.area, "area")?, number: byte(self.number, "number")? })
    }
}

/// The built-in starter pack, which needs no ROM.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_game_starter(out: *mut *mut FaxGame) -> FaxStatus {
    guard(|| unsafe { create(out, || Ok(FaxGame(Game::starter()))) })
}

/// A ROM file, with IPS or BPS patches applied in order. With a count of 0, `patches` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_game_from_rom(
    rom: *const u8,
    rom_size: usize,
    patches: *const FaxBytes,
    patch_count: usize,
    out: *mut *mut FaxGame,
) -> FaxStatus {
    guard(|| unsafe {
        create(out, || {
            let rom = list(not_null(rom, "rom")?.as_ptr(), rom_size, "rom")?;
            let patches = list(patches, patch_count, "patches")?.iter();
            let patches = patches.map(|patch| list(patch.data, patch.size, "a patch"));
            Ok(FaxGame(Game::from_patched_rom(rom, &patches.collect::<Outcome<Vec<_>>>()?)?))
        })
    })
}

/// `game` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_game_free(game: *mut FaxGame) {
    unsafe { free(game) }
}

/// What loading found doubtful, as lines to show to the user, or "". `length` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_game_warnings(
    game: *const FaxGame,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> FaxStatus {
    guard(|| unsafe {
        put_text(shared(game, "game")?.0.warnings().as_bytes(), buffer, capacity, length)
    })
}

/// Gives the sprites that `source` names their new scripts, stats and hitboxes. Messages and traces
/// call it `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_game_add_scripts(
    game: *mut FaxGame,
    name: *const c_char,
    source: *const c_char,
) -> FaxStatus {
    guard(|| unsafe {
        Ok(exclusive(game, "game")?.0.add_scripts(text(name, "name")?, text(source, "source")?)?)
    })
}

/// Gives a kind of sprite the poses of a PNG file, as `.art` does in a script.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_game_set_art(
    game: *mut FaxGame,
    id: u8,
    png: *const u8,
    png_size: usize,
) -> FaxStatus {
    guard(|| unsafe { Ok(exclusive(game, "game")?.0.set_art(id, list(png, png_size, "png")?)?) })
}

/// As fax_game_add_scripts, for a file and what it includes. `read` and `context` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_game_load_scripts(
    game: *mut FaxGame,
    path: *const c_char,
    read: FaxReadFile,
    context: *mut c_void,
) -> FaxStatus {
    guard(|| unsafe {
        Ok(exclusive(game, "game")?.0.load_scripts(text(path, "path")?, reader(read, context))?)
    })
}

/// A screen by AREA:N, such as "eolis:8". The starter pack's also go by name, such as "arena".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_game_find_screen(
    game: *const FaxGame,
    name: *const c_char,
    out: *mut FaxScreen,
) -> FaxStatus {
    guard(|| unsafe {
        let screen = shared(game, "game")?.0.find_screen(text(name, "name")?)?;
        output(out, "out")?.write(FaxScreen::of(screen));
        Ok(())
    })
}

/// Adds a screen to the area of `like`, with its tiles and colours. `rows` is 13 lines of 16
/// characters, as in a scene: '.' is air, '#' is solid and 'H' is a ladder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_game_add_room(
    game: *mut FaxGame,
    like: FaxScreen,
    rows: *const c_char,
    out: *mut FaxScreen,
) -> FaxStatus {
    guard(|| unsafe {
        let out = output(out, "out")?;
        let room = exclusive(game, "game")?.0.add_room(like.checked()?, text(rows, "rows")?)?;
        out.write(FaxScreen::of(room));
        Ok(())
    })
}

/// Makes `to` the screen beyond one FaxSide of `from`, and `from` the way back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_game_join(
    game: *mut FaxGame,
    from: FaxScreen,
    side: u32,
    to: FaxScreen,
) -> FaxStatus {
    guard(|| unsafe {
        let side = choice(&[Side::Left, Side::Right, Side::Top, Side::Bottom], side, "FaxSide")?;
        Ok(exclusive(game, "game")?.0.join(from.checked()?, side, to.checked()?)?)
    })
}

/// Adds a sprite that is there whenever the screen loads. A screen holds eight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fax_game_place_sprite(
    game: *mut FaxGame,
    screen: FaxScreen,
    id: u32,
    x: u32,
    y: u32,
) -> FaxStatus {
    guard(|| unsafe {
        let (id, x, y) = (byte(id, "id")?, byte(x, "x")?, byte(y, "y")?);
        Ok(exclusive(game, "game")?.0.place_sprite(screen.checked()?, id, x, y)?)
    })
}
