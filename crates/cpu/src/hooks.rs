//! The places in the original's code at which the harness looks on, or steps in.

use crate::board::{CartridgeRam, FIXED_BANK};
use faxsprite_engine::data::tables::BASE;
use faxsprite_rom::code::{Edits, ROUTINES};
use std::ops::Range;

/// The instruction by which `AddValue` stores its sum.
pub(crate) const ADD_VALUE_STORE: u16 = 0xA864;

/// What happens just before the instruction at some address runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hook {
    PassStarts,
    PassEnds,
    FrameEnds,
    /// A hack's own way off the screen, such as a warp, ends the frame. The hero stays.
    PictureGoesOff,
    /// A sprite's turn comes, or the last is over.
    Turn,
    LastTurnEnds,
    ScriptStarts,
    /// Neither ROM nor cartridge RAM.
    NoCode,
    /// The entry of a part that may run natively.
    Seam,
    /// Waits for the picture: the routine returns at once.
    Wait,
    /// Waits for the queue to the picture unit, which is emptied.
    Queue,
    FarCall,
    Opcode,
    /// As `Opcode`, and checks what the interpreter does not.
    CheckedOpcode,
    Behaviour,
    /// As `Behaviour`, and checks where it would read its operands.
    CheckedBehaviour,
    Report(Report),
    Check(Check),
    /// The hero would leave the screen: the routine returns at once.
    Leave(Way),
    /// Reports the edge, after checking the screen behind it.
    CheckedEdge,
}

/// An event, which only looks on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Report {
    Sound,
    PickUp,
    Elixir,
    Spawn,
    Drop,
    WeaponHit,
    SpellHit,
    SpriteDied,
    ShieldBlock,
    HeroHit,
    HeroDied,
    SpellCast,
    ItemUsed,
    Edge,
    BlockPushed,
}

/// An index or address that the original is about to use unchecked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Check {
    Action,
    Axis,
    AddValue,
    Animation,
    SpriteFrame,
    HeroFrame,
    Spell,
    Lock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Door,
    Passage,
    Gate,
    BuildingExit,
}

/// A hook, which is set only if the code that it relies on is the USA game's.
struct Site {
    address: u16,
    hook: Hook,
    relies_on: &'static [Range<u16>],
}

macro_rules! sites {
    ($($address:literal $hook:expr $(, $start:literal..$end:literal)*;)*) => {
        /// Of two sites at one address, the later that can be set wins.
        static SITES: &[Site] = {
            use Hook::*;
            use {self::Check as C, self::Report as R};
            &[$(Site { address: $address, hook: $hook, relies_on: &[$($start..$end),*] }),*]
        };
    };
}

// A report at a routine's entry relies on nothing: it stays true if a hack rewrites the routine.
sites! {
    0x8000 PassStarts;
    0x8019 Turn, 0x8000..0x8070;
    0x8049 LastTurnEnds, 0x8000..0x8070;
    0x81FD Report(R::SpellHit), 0x81FD..0x8206;
    0x87CB Report(R::ShieldBlock);
    0x8891 Report(R::WeaponHit), 0x8891..0x889A;
    0x8968 Report(R::PickUp);
    0x8C0D Check(C::Animation), 0x8C0A..0x8C18, 0x8151..0x8187;
    0xA202 Report(R::Spawn);
    0xA66B ScriptStarts;
    0xA689 Behaviour, 0xA686..0xA68C;
    0xA689 CheckedBehaviour, 0xA66B..0xA6FF;
    0xA6BC Opcode;
    0xA6BC CheckedOpcode, 0xA66B..0xA6FF;
    0xA777 Check(C::Action), 0xA772..0xA7AD;
    0xA7E5 Check(C::Axis), 0xA7E5..0xA805;
    0xA84F Check(C::AddValue), 0xA84F..0xA86E;
    0xABF8 Report(R::SpriteDied);
    0xAC7E Report(R::Drop);
    0xBA92 Report(R::SpellCast), 0xBA92..0xBA98;
    0xBAD9 Check(C::Spell), 0xBAD9..0xBB19;
    0xC08E Report(R::HeroHit);
    0xC0B5 Report(R::HeroDied), 0xC0B5..0xC0BA;
    0xC4BF Report(R::ItemUsed);
    0xC4CA Report(R::Elixir);
    0xC764 Report(R::PickUp);
    0xCA25 Wait, 0xCA25..0xCA2E;
    0xCA2E Wait, 0xCA2E..0xCA35;
    0xCAF7 PictureGoesOff;
    0xCBA8 Wait, 0xCBA8..0xCBBF;
    0xCFCA Queue;
    0xCFF4 Queue;
    0xD0E4 Report(R::Sound);
    0xD6F5 Report(R::BlockPushed);
    0xDB45 FrameEnds;
    0xDB68 PassEnds;
    0xDB6B FrameEnds;
    0xDB6E FrameEnds;
    0xDB71 FrameEnds;
    0xDB74 FrameEnds;
    0xDB77 FrameEnds;
    0xDC46 Wait, 0xDC46..0xDC78;
    0xE541 Leave(Way::Door), 0xE53C..0xE541;
    0xE5C9 Leave(Way::Door), 0xE5C4..0xE5C9;
    0xE8E9 Report(R::Edge);
    0xE8E9 CheckedEdge, 0xD127..0xD166, 0xD1F6..0xD208;
    0xEA1D Leave(Way::Passage), 0xEA13..0xEA1D;
    0xEA50 Leave(Way::BuildingExit), 0xEA5F..0xEA65;
    0xEA7D Leave(Way::Gate), 0xEA73..0xEA7D;
    0xEB36 Check(C::Lock), 0xEB36..0xEB61;
    0xEBD9 Report(R::ItemUsed), 0xEBD9..0xEBDE;
    0xF039 Check(C::HeroFrame), 0xF039..0xF07D;
    0xF057 Check(C::SpriteFrame), 0xF057..0xF07D;
    0xF859 FarCall;
}

/// The hook, if any, of each address.
pub(crate) struct Hooks {
    by_address: Box<[Option<Hook>; 0x10000]>,
    /// By address: 0 in the fixed bank, 1 in the one below it, and more elsewhere or at a hook. One
    /// comparison then says whether an instruction simply runs from the tables.
    pub bank_depths: Box<[u8; 0x10000]>,
    /// Whether the routines of the fixed bank are where the USA game has them.
    pub fixed_bank_is_known: bool,
}

impl Hooks {
    /// The hooks that hold for code with these edits.
    pub fn new(edits: &Edits) -> Hooks {
        let is_fixed = |address: u16| address >= FIXED_BANK;
        let all = ROUTINES.iter().filter(|routine| is_fixed(routine.addresses.start)).count();
        let edited = edits.0.iter().filter(|routine| is_fixed(routine.addresses.start)).count();
        // A hack edits a few routines; a bank that was assembled anew moves most of them.
        let fixed_bank_is_known = edited * 3 < all * 2;

        let mut by_address = Box::new([None; 0x10000]);
        by_address[..usize::from(CartridgeRam::ADDRESSES.start)].fill(Some(Hook::NoCode));
        for site in SITES {
            let is_retail = |addresses: &Range<u16>| !edits.touch(addresses.clone());
            // The harness itself returns to the end of the pass, whatever code is there.
            let is_placed =
                fixed_bank_is_known || !is_fixed(site.address) || site.hook == Hook::PassEnds;
            if is_placed && site.relies_on.iter().all(is_retail) {
                by_address[usize::from(site.address)] = Some(site.hook);
            }
        }
        Hooks::of(by_address, fixed_bank_is_known)
    }

    /// These hooks for a run that reports no steps or faults, and stops at some more addresses.
    pub fn with_seams(&self, entries: impl Iterator<Item = u16>) -> Hooks {
        let mut by_address = self.by_address.clone();
        let is_idle = |hook| matches!(hook, Hook::PassStarts | Hook::Turn | Hook::LastTurnEnds);
        for site in SITES.iter().filter(|site| is_idle(site.hook)) {
            by_address[usize::from(site.address)] = None;
        }
        for entry in entries {
            by_address[usize::from(entry)].get_or_insert(Hook::Seam);
        }
        Hooks::of(by_address, self.fixed_bank_is_known)
    }

    fn of(by_address: Box<[Option<Hook>; 0x10000]>, fixed_bank_is_known: bool) -> Hooks {
        let mut bank_depths = Box::new([u8::MAX; 0x10000]);
        for address in (BASE..=u16::MAX).filter(|&at| by_address[usize::from(at)].is_none()) {
            bank_depths[usize::from(address)] = u8::from(address < FIXED_BANK);
        }
        Hooks { by_address, bank_depths, fixed_bank_is_known }
    }

    #[inline]
    pub fn at(&self, address: u16) -> Option<Hook> {
        self.by_address[usize::from(address)]
    }
}
