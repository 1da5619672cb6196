mod behaviours;
mod cartridge;
mod contract;
mod side_by_side;
mod traces;
mod tunables;
mod world;

use faxsprite_rom::Rom;

fn usa() -> Rom {
    let path = std::env::var_os("FAXANADU_ROM").expect("FAXANADU_ROM names the USA image");
    Rom::parse(std::fs::read(path).expect("the ROM can be read")).expect("the ROM loads")
}
