//! What a test of the native engine attaches to a run of the ROM's code.

use crate::Cpu;
use crate::board::Board;
use crate::machine::Probe;
use crate::reach::Addresses;
use faxsprite_engine::data::Tables;

/// Lets the original's code run on tables that do not hold it.
pub struct Overlay {
    /// Where instructions are fetched from.
    pub code: Tables,
    /// The instructions that also read their data from `code`.
    pub reading_code: Addresses,
}

#[derive(Default)]
pub struct Instruments<'a, 'b> {
    pub overlay: Option<&'a Overlay>,
    /// Receives the address of each instruction that runs in bank 14, the fixed bank or the annex.
    pub reached: Option<&'b mut Addresses>,
    /// Instructions that `reached` need not hear of again. An overlay has to see them all the same.
    pub unwatched: Option<&'a Unwatched>,
}

/// Instructions that run at full speed, unseen by the instruments.
pub struct Unwatched(Box<[u8; 0x10000]>);

impl Unwatched {
    pub fn new(cpu: &Cpu, addresses: &Addresses) -> Unwatched {
        let mut bank_depths = Box::new(EVERYWHERE);
        for at in addresses.iter().map(usize::from) {
            bank_depths[at] = cpu.hooks.bank_depths[at];
        }
        Unwatched(bank_depths)
    }
}

static EVERYWHERE: [u8; 0x10000] = [u8::MAX; 0x10000];

impl<'a> Instruments<'a, '_> {
    /// As in `Hooks`, with a slow fetch wherever they have to see it.
    pub(crate) fn bank_depths(&self) -> &'a [u8; 0x10000] {
        self.unwatched.filter(|_| self.overlay.is_none()).map_or(&EVERYWHERE, |it| &it.0)
    }
}

pub(crate) struct Attached<'a, 'b> {
    pub instruments: Instruments<'a, 'b>,
    /// The overlay's code, if the running instruction reads its data from there.
    pub source: Option<&'a Tables>,
}

impl Probe for Attached<'_, '_> {
    #[inline(always)]
    fn fetch(&mut self, board: &Board<'_>, address: u16) -> u32 {
        if !board.shows_tables(address) {
            if let Some((reached, at)) =
                self.instruments.reached.as_mut().zip(board.in_annex(address))
            {
                reached.insert(at);
            }
            return board.fetch(address);
        }
        if let Some(reached) = &mut self.instruments.reached {
            reached.insert(address);
        }
        let Some(Overlay { code, reading_code }) = self.instruments.overlay else {
            return board.fetch(address);
        };
        self.source = reading_code.contains(address).then_some(code);
        u32::from(code.at(address)) | u32::from(code.word_at(address.wrapping_add(1))) << 8
    }

    #[inline(always)]
    fn read(&self, board: &Board<'_>, address: u16) -> u8 {
        match self.source {
            Some(code) if board.shows_tables(address) => code.at(address),
            _ => board.read(address),
        }
    }

    fn code(&self) -> Option<&Tables> {
        self.instruments.overlay.map(|overlay| &overlay.code)
    }
}
