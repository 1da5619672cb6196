//! What would hang or crash the console.

use crate::ram::Slot;
use core::fmt;

/// How many opcodes one sprite may run in one frame before its script counts as hung. A straight
/// run through a whole bank of one-byte opcodes stays below it.
pub const OPCODE_LIMIT: u32 = 16_384;

/// The frame stopped where the console would have hung or crashed. RAM is as it was at that point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fault {
    /// The sprite being run, if it was not the hero's turn.
    pub slot: Option<Slot>,
    /// The script instruction at fault, or the sprite's script pointer if its drawing is. With no
    /// slot it is 0, and for [`Cause::CodeCrashed`] and [`Cause::CodeHung`] the program counter.
    pub address: u16,
    pub cause: Cause,
}

/// Why the console would hang or crash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// The script loops without starting a behaviour.
    NeverYields,
    UnknownOpcode(u8),
    UnknownAction(u8),
    UnknownAxis(u8),
    /// The script pointer is below `$8000` or above `$FFF0`.
    ScriptOutsideRom,
    /// `AddValue` on a register of the picture unit, the sound unit or the mapper.
    WriteToHardware(u16),
    /// `AddValue` changes the bank number, a return address in use, or the current slot.
    WriteToInterpreter(u16),
    /// A sprite with this id has no animation.
    UnknownSprite(u8),
    UnknownFrame(u8),
    UnknownSpell(u8),
    UnknownLock(u8),
    /// The hero crossed into a screen that the area lacks, or that has such a neighbour.
    UnknownScreen(u8),
    /// 6502 engine only: the ROM's code jammed the processor or left the ROM.
    CodeCrashed,
    /// 6502 engine only: the ROM's code did not finish the frame.
    CodeHung,
}

impl Cause {
    /// A stable name for programs.
    pub fn code(self) -> &'static str {
        match self {
            Cause::NeverYields => "never_yields",
            Cause::UnknownOpcode(_) => "unknown_opcode",
            Cause::UnknownAction(_) => "unknown_action",
            Cause::UnknownAxis(_) => "unknown_axis",
            Cause::ScriptOutsideRom => "script_outside_rom",
            Cause::WriteToHardware(_) => "write_to_hardware",
            Cause::WriteToInterpreter(_) => "write_to_interpreter",
            Cause::UnknownSprite(_) => "unknown_sprite",
            Cause::UnknownFrame(_) => "unknown_frame",
            Cause::UnknownSpell(_) => "unknown_spell",
            Cause::UnknownLock(_) => "unknown_lock",
            Cause::UnknownScreen(_) => "unknown_screen",
            Cause::CodeCrashed => "code_crashed",
            Cause::CodeHung => "code_hung",
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Cause::NeverYields => {
                f.write_str("the script loops without starting a behaviour, so the console hangs")
            }
            Cause::UnknownOpcode(byte) => {
                write!(f, "${byte:02X} is no opcode, so the console crashes")
            }
            Cause::UnknownAction(action) => {
                write!(f, "action {action} is past the last one (7), so the console crashes")
            }
            Cause::UnknownAxis(axis) => {
                write!(f, "axis {axis} is neither 0 (x) nor 1 (y), so the console crashes")
            }
            Cause::ScriptOutsideRom => f.write_str("the script pointer has left the ROM"),
            Cause::WriteToHardware(target) => {
                write!(f, "AddValue writes to ${target:04X}, which is hardware and not RAM")
            }
            Cause::WriteToInterpreter(target) => {
                write!(
                    f,
                    "AddValue changes ${target:04X}, which the game needs to finish the frame"
                )
            }
            Cause::UnknownSprite(id) => {
                write!(f, "sprite {id} has no animation, so the console crashes")
            }
            Cause::UnknownFrame(frame) => write!(f, "there is no frame {frame} to draw"),
            Cause::UnknownSpell(spell) => {
                write!(f, "there is no spell {spell}, so the console crashes")
            }
            Cause::UnknownLock(lock) => {
                write!(f, "there is no lock {lock}, so the console crashes")
            }
            Cause::UnknownScreen(screen) => write!(f, "the area has no screen {screen}"),
            Cause::CodeCrashed => f.write_str("the ROM's code crashes the processor"),
            Cause::CodeHung => f.write_str("the ROM's code never finishes the frame"),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.slot {
            Some(slot) => write!(f, "slot {slot} at ${:04X}: ", self.address)?,
            None if self.address != 0 => write!(f, "at ${:04X}: ", self.address)?,
            None => {}
        }
        self.cause.fmt(f)
    }
}

impl core::error::Error for Fault {}
