//! A ROM to build on that needs no game.

use faxsprite_engine::data::{Animation, tables::FIRST_FRAMES};
use faxsprite_rom::{Rom, sample};
use faxsprite_script::{NoIncludes, Options, assemble};

/// The sample image with the starter pack's scripts, in which sprites 4 and 5 walk.
pub fn made_up(spare_tiles: usize) -> Rom {
    let rom = Rom::parse(sample::with_room(spare_tiles)).unwrap();
    let (before, mut after) = (rom.data(), rom.data());
    let scripts = assemble("", faxsprite_starter::SCRIPTS, &mut NoIncludes, &Options::default());
    scripts.program.unwrap().apply(&mut after.tables);
    after.animations[..101].fill(Some(Animation::Invisible));
    after.animations[4..6].fill(Some(Animation::Walk));
    after.tables.bytes_mut(FIRST_FRAMES)[4..6].copy_from_slice(&[1, 3]);
    rom.encode(&before, &after).unwrap()
}
