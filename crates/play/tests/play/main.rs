mod buttons;
mod console;
mod doors;
mod faults;
mod games;
mod recordings;

use faxsprite_rom::Rom;

fn retail_rom() -> Rom {
    let path = std::env::var_os("FAXANADU_ROM").expect("FAXANADU_ROM is set");
    Rom::parse(std::fs::read(path).unwrap()).unwrap()
}
