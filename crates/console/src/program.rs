//! A ROM, ready to run and to be watched.

use crate::Console;
use crate::enter::{BLOCKS_UNPACKED, EnterError};
use crate::machine::{Code, Machine, Memory};
use faxsprite_cpu::onlooker::{Onlooker, Sight};
use faxsprite_engine::GameData;
use faxsprite_engine::screen::ENGINE_BANK;
use faxsprite_rom::{BANK_SIZE, Rom};
use std::sync::{Arc, OnceLock};

const FIXED_BANK: u16 = 0xC000;

/// A console holds none of this, so it can go on with another build of the game.
pub struct Program {
    pub(crate) code: Code,
    onlooker: Onlooker,
    /// Screen after screen is entered from the start of one new game.
    pub(crate) new_game: OnceLock<Result<Box<(Console, Memory)>, EnterError>>,
}

impl Program {
    pub fn new(rom: Rom) -> Program {
        let onlooker = Onlooker::new(&rom.tables());
        let watched = [&onlooker.watched[..], &[BLOCKS_UNPACKED]].concat();
        Program { code: watch(Arc::new(rom), watched), onlooker, new_game: OnceLock::new() }
    }

    pub fn rom(&self) -> &Rom {
        self.code.rom()
    }

    /// Whether the game's main loop is where the USA game has it.
    pub fn knows_main_loop(&self) -> bool {
        self.onlooker.knows_main_loop()
    }

    #[inline]
    pub(crate) fn look(
        &self,
        data: &GameData,
        machine: &Machine,
        memory: &Memory,
    ) -> Option<Sight> {
        let address = machine.processor.pc;
        let is_in_place = (address < FIXED_BANK) == (machine.bank_at(address) == ENGINE_BANK);
        let peek = |address| machine.peek(self.rom(), memory, address);
        is_in_place.then(|| self.onlooker.look(data, &machine.processor, &memory.ram, &peek))?
    }
}

/// A ROM's code, with pauses at these addresses of the sprite engine's bank and the fixed one.
pub(crate) fn watch(rom: Arc<Rom>, addresses: Vec<u16>) -> Code {
    Code::new(rom.clone(), move |bank| {
        let holds = |&&address: &&u16| {
            // An expanded ROM has a fixed bank in each half, and they need not be alike.
            let code = |bank| rom.bank(bank)[usize::from(address) % BANK_SIZE..].iter().take(3);
            match address {
                ..FIXED_BANK => bank == ENGINE_BANK,
                _ => bank % 16 == 15 && code(bank).eq(code(rom.fixed_bank_number())),
            }
        };
        addresses.iter().filter(holds).map(|&address| usize::from(address) % BANK_SIZE).collect()
    })
}
