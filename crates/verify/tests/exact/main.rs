mod behaviours;
mod cartridge;
mod contract;
mod side_by_side;
mod traces;
mod tunables;
mod world;

use faxsprite_rom::Rom;

fn usa() -> Rom {
    Rom::parse(faxsprite_fixtures::usa_file()).expect("the ROM loads")
}
