mod edits;
mod harness;
mod loading;
mod original;

use faxsprite_rom::Rom;

fn usa() -> Rom {
    let path = std::env::var_os("FAXANADU_ROM").expect("FAXANADU_ROM names the USA image");
    Rom::parse(std::fs::read(path).expect("the ROM can be read")).expect("the ROM loads")
}
