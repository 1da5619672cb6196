mod edits;
mod harness;
mod original;

use faxsprite_rom::Rom;

fn usa() -> Rom {
    Rom::parse(faxsprite_fixtures::usa_file()).expect("the ROM loads")
}
