//! The code that runs outside a frame, where only the console follows a hack's edits.
//!
//! Tables of data, text, free space and code that nothing calls are left out. A hack gets to its
//! own code there only by an edit to something that is listed here, or that a frame reaches.

use super::{fnv, plain};
use crate::{BANK_SIZE, Region, Rom};
use std::fmt;
use std::ops::Range;

/// Work that the game does between two frames, or while it waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outside {
    /// The wait, the mist, and the tests for the menu and the pause.
    MainLoop,
    Interrupt,
    Sound,
    /// Screen loading, except the screens and exits it produces, which the decoder follows.
    Loading,
    SpecialEvents,
    Dialogues,
    DialogueScripts,
    Menus,
    /// Power-on, the title screen, mantras, a new game, death and the ending.
    StartAndEnd,
}

/// Some stretches of one bank, with the hash that they have in the USA game.
struct Code {
    of: Outside,
    bank: u8,
    retail: u32,
    stretches: &'static [Range<u16>],
}

macro_rules! code {
    ($($of:ident $bank:literal $retail:literal: $($start:literal..$end:literal)*;)*) => {
        static CODE: &[Code] = &[$(
            Code { of: Outside::$of, bank: $bank, retail: $retail, stretches: &[$($start..$end,)*] }
        ),*];
    };
}

code! {
    MainLoop 15 0x8918CB5B: 0xDB45..0xDB50 0xDB6B..0xDB7F 0xDFC5..0xE012 0xE016..0xE048;
    Interrupt 15 0x4C17CC76:
        0xC95D..0xCA6E 0xCC85..0xCD33 0xCD3B..0xCD6F 0xCF2B..0xCFCA 0xCFF4..0xD005 0xD016..0xD03B
        0xD61D..0xD6CE 0xFFFA..0xFFFE;
    Sound 5 0xED7002EA:
        0x8000..0x81DC 0x81F1..0x8552 0x85AD..0x86D1 0x86D3..0x8724 0x8734..0x8767 0x8771..0x87AA
        0x87B5..0x8800 0x880A..0x8865 0x886D..0x88B4 0x88C5..0x8912 0x891F..0x896D 0x8973..0x89F9
        0x8A05..0x8A3B 0x8A3D..0x8A79 0x8A7E..0x8ACE 0x8AD0..0x8BAB 0x8BB3..0x8C01 0x8C07..0x8D28
        0x8D2C..0x8DB5 0x8DB9..0x8E5F 0x8E76..0x8EC5 0x8ECB..0x8EFA;
    Loading 14 0x79A13D8F: 0xBA55..0xBA5B;
    Loading 15 0x203DD497:
        0xC000..0xC01B 0xC058..0xC07B 0xC130..0xC259 0xC25B..0xC2E9 0xCA78..0xCB0C 0xCB17..0xCB1F
        0xCB27..0xCB3F 0xCB9A..0xCBBF 0xCD6F..0xCE1B 0xCE80..0xCF07 0xD03B..0xD0E0 0xD0F6..0xD1E7
        0xD1EB..0xD273 0xD276..0xD4CC 0xD4D7..0xD619 0xDA2F..0xDA6A 0xDAA0..0xDAFE 0xDB7F..0xDBEF
        0xDC78..0xDD61 0xDE06..0xDEA7 0xDEF5..0xDF34 0xDF64..0xDF99 0xE048..0xE0C9 0xE541..0xE569
        0xE577..0xE5B2 0xE5C9..0xE5DB 0xEA1D..0xEA2F 0xEA50..0xEA5F 0xEA7D..0xEA94 0xED72..0xED95
        0xED9D..0xEDC1 0xEDCD..0xEDEC 0xEE15..0xEF45 0xF89E..0xF8CB 0xF8EB..0xF93C;
    SpecialEvents 15 0x046905FE:
        0xEF4B..0xEF7A 0xEF7B..0xEF7E 0xEF7F..0xEFAC 0xEFAD..0xEFDA 0xEFDB..0xEFDE 0xEFDF..0xF01B;
    Dialogues 12 0xCC3F9E96:
        0x81C0..0x847D 0x8482..0x84E5 0x84ED..0x85E3 0x85E6..0x8764 0x87A4..0x8873 0x9910..0x9AD5
        0x9AED..0x9B29;
    Dialogues 14 0x999D5E11: 0x8070..0x8087;
    Dialogues 15 0x534169B1:
        0xDC46..0xDC78 0xF01B..0xF039 0xF24D..0xF2DF 0xF2E3..0xF36F 0xF3A5..0xF649 0xF785..0xF89E
        0xF9A5..0xF9E7 0xFA03..0xFA06 0xFA26..0xFA47;
    DialogueScripts 12 0x76D2001C: 0x9F6B..0xA6C8;
    Menus 12 0x7A62ADF3: 0x8A93..0x8D52 0x8D5A..0x8E63 0x8E6B..0x9041 0x9056..0x909D;
    StartAndEnd 14 0x2D406708: 0xB7AE..0xB7D5;
    Menus 15 0xFCEA30DA: 0xED12..0xED72 0xEDEC..0xEE15 0xFBAF..0xFC5B;
    StartAndEnd 12 0x87207813:
        0x909D..0x91B8 0x92CA..0x943C 0x948A..0x9910 0x9E0E..0x9F69 0xA708..0xA728 0xA730..0xA859
        0xA872..0xA8DE 0xA8F2..0xA8FB 0xA90F..0xA994 0xA99C..0xAA18 0xAA20..0xAB17;
    StartAndEnd 15 0x43D64DA1:
        0xC6AF..0xC6BE 0xC913..0xC95D 0xCBBF..0xCC15 0xD8EC..0xDA21 0xDA6A..0xDAA0 0xDB04..0xDB45
        0xDBEF..0xDC46 0xDD61..0xDDAD 0xDDDD..0xDE06 0xDEA7..0xDEF5 0xFC65..0xFCCD;
}

impl Outside {
    /// The parts whose code differs from the USA game's, in order.
    pub fn edited_in(rom: &Rom) -> Vec<Outside> {
        if rom.is_retail() {
            return Vec::new();
        }
        // Other releases keep their dialogue and sound code elsewhere; we have no hashes for it.
        let is_usa = rom.region().is_none_or(|region| region == Region::Usa);
        let tables = plain(&rom.tables());
        let differs = |code: &&Code| {
            let (bank, addresses) = (rom.bank(code.bank), code.stretches.iter().cloned().flatten());
            match code.bank {
                14.. => fnv(addresses.map(|at| tables.at(at))) != code.retail,
                _ => {
                    is_usa
                        && fnv(addresses.map(|at| bank[usize::from(at) % BANK_SIZE])) != code.retail
                }
            }
        };
        let mut edited = Vec::from_iter(CODE.iter().filter(differs).map(|code| code.of));
        edited.dedup();
        edited
    }

    /// The part that the code at this bank and address belongs to.
    pub fn at(bank: u8, address: u16) -> Option<Outside> {
        let holds = |code: &&Code| code.stretches.iter().any(|it| it.contains(&address));
        CODE.iter().filter(|code| code.bank == bank).find(holds).map(|code| code.of)
    }
}

impl fmt::Display for Outside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Outside::MainLoop => "the main loop",
            Outside::Interrupt => "the interrupt",
            Outside::Sound => "the sound driver",
            Outside::Loading => "what happens while a screen loads",
            Outside::SpecialEvents => "special events",
            Outside::Dialogues => "the code of dialogues",
            Outside::DialogueScripts => "dialogue scripts",
            Outside::Menus => "menus",
            Outside::StartAndEnd => "a game's start or end",
        })
    }
}
