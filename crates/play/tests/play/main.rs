mod buttons;
mod console;
mod doors;
mod faults;
mod games;
mod hacks;
mod recordings;

use faxsprite_rom::Rom;

fn retail_rom() -> Rom {
    Rom::parse(faxsprite_fixtures::usa_file()).unwrap()
}
