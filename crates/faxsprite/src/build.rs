//! What the commands `check` and `build` do. It needs the feature `build`.
//!
//! ```
//! use faxsprite::build::{Options, check};
//!
//! let script = ".entrypoint slime\nBehavior_WalkForwrd ticks=0 speed=2\nEnd";
//! let problems = check(None, "fast.basm", |_| Ok(script.into()), &Options::default())?;
//! assert!(problems[0].is_error);
//! assert_eq!(problems[0].place.as_ref().unwrap().line, 2);
//! # Ok::<(), faxsprite::Error>(())
//! ```

use crate::game::{loader, script_text};
use crate::{Diagnostic, Error, ErrorKind, Game};
use faxsprite_play::Loader;
use faxsprite_rom::space::Reserved;
use faxsprite_rom::{Rom, patch};
use faxsprite_script::{self as script, Assembly};
use std::io;

/// How to treat a script. Start from the default, and set what you need.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The file names only the sprites that it changes, as it may by default. Otherwise one that
    /// it leaves out is a mistake.
    pub partial: bool,
    /// What would hang or crash the console is only a warning.
    pub allow_hazards: bool,
    /// Uses bytes of the ROM that seem to belong to another patch.
    pub overwrite: bool,
    /// Bytes to keep out of, such as `14:BE00-BEFF`, or `9` for a whole bank.
    pub reserve: Vec<String>,
}

/// A script that has been built.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Built {
    /// The game with the script in it: play it, or ask for its [ROM](rom) or a [`patch()`].
    pub game: Game,
    /// The script's warnings.
    pub warnings: Vec<Diagnostic>,
    /// The source with its addresses and bytes.
    pub listing: String,
}

/// A kind of patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PatchFormat {
    /// It fits the ROM with any 16-byte header.
    Ips,
    /// It fits only the very file, and says so.
    Bps,
}

impl Default for Options {
    fn default() -> Options {
        Options { partial: true, allow_hazards: false, overwrite: false, reserve: Vec::new() }
    }
}

/// Every problem of the script at `path`, in the order of the source. `read` is asked for it and for
/// what it includes. With no game, it takes the sprites' names of both the ROM and the starter pack,
/// and does not check screens, colours or room.
///
/// It fails only if the file cannot be read as text, or an option is wrong.
pub fn check(
    game: Option<&Game>,
    path: &str,
    read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    options: &Options,
) -> Result<Vec<Diagnostic>, Error> {
    Ok(Diagnostic::of_assembly(&assemble(game, path, read, options)?))
}

/// Builds the script at `path` into a copy of the game. A script with errors is refused, and the
/// error [lists them](Error::diagnostics).
///
/// ```no_run
/// use faxsprite::build::{self, Options, PatchFormat};
///
/// let game = faxsprite::Game::from_rom(&std::fs::read("Faxanadu.nes")?)?;
/// let built = build::build(&game, "boss.basm", |path| std::fs::read(path), &Options::default())?;
/// std::fs::write("boss.bps", build::patch(&built.game, PatchFormat::Bps, false)?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn build(
    game: &Game,
    path: &str,
    read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    options: &Options,
) -> Result<Built, Error> {
    let assembly = assemble(Some(game), path, read, options)?;
    let listing = assembly.program.as_ref().map(|program| program.listing(&assembly.sources));
    let mut built = game.clone();
    built.apply(assembly)?;
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    built.set_name(&format!("{} + {file}", game.name()));
    let warnings = built.diagnostics()[game.diagnostics().len()..].to_vec();
    Ok(Built { game: built, warnings, listing: listing.unwrap_or_default() })
}

/// The file of the game's ROM, with its patches, scripts, stats and constants. It is refused for a
/// game that [the console](crate::Session::power_on) refuses.
pub fn rom(game: &Game) -> Result<Vec<u8>, Error> {
    Ok(roms(game)?.1.file().to_vec())
}

/// A patch that makes that [ROM](rom). It goes on top of the patches that the game was loaded with,
/// or `with_patches` holds them too.
pub fn patch(game: &Game, format: PatchFormat, with_patches: bool) -> Result<Vec<u8>, Error> {
    let (patched, built) = roms(game)?;
    let against = game.unpatched.as_deref().filter(|_| with_patches).unwrap_or(patched);
    Ok(match format {
        PatchFormat::Ips => against.patch_to(&built, patch::Format::Ips),
        PatchFormat::Bps => against.patch_to(&built, patch::Format::Bps),
    })
}

/// As it was loaded, and as it is now.
fn roms(game: &Game) -> Result<(&Rom, Rom), Error> {
    let message = "the starter pack has no ROM to build";
    let built = game.inner.built_rom().ok_or_else(|| Error::new(ErrorKind::Rom, message))?;
    Ok((game.console_rom()?, built))
}

fn assemble(
    game: Option<&Game>,
    path: &str,
    read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    options: &Options,
) -> Result<Assembly, Error> {
    let reserve = |text: &String| {
        let refusal = |why| format!("cannot reserve `{text}`: {why}");
        text.parse().map_err(|why| Error::new(ErrorKind::Invalid, refusal(why)))
    };
    let reserved = &options.reserve.iter().map(reserve).collect::<Result<Vec<Reserved>, _>>()?;
    let mut files = loader(read);
    let bytes = files.load(path).map_err(|cause| Error::new(ErrorKind::Script, cause))?;
    let (pack, rom) = (Game::starter(), game.and_then(Game::rom_for_scripts));
    if rom.as_ref().is_some_and(|rom| !rom.is_recognised()) {
        return Err(Error::new(
            ErrorKind::Rom,
            "this ROM's data cannot be found, so no script fits",
        ));
    }
    let target = match game {
        Some(game) => {
            script::Options { rom: rom.as_ref(), ..script::Options::over(game.inner.data()) }
        }
        None => script::Options { other_game: Some(pack.inner.data()), ..Default::default() },
    };
    let Options { partial, allow_hazards, overwrite, .. } = *options;
    let options = script::Options { partial, allow_hazards, overwrite, reserved, ..target };
    Ok(script::assemble(path, &script_text(path, &bytes)?, &mut files, &options))
}
