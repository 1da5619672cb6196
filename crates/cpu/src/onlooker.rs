//! Tells what the game is doing while something else runs it, and never steps in.

use crate::hooks::{Hook, Hooks, Report};
use crate::machine::{DIALOGUE, SPEECH, slot_numbered};
use crate::processor::{Access, Instruction, Mode, Op, Processor, STACK_PAGE};
use crate::reports;
use faxsprite_engine::data::Tables;
use faxsprite_engine::data::tables::BASE;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::{CURRENT_SLOT, MUSIC};
use faxsprite_engine::{Event, GameData, Ram, Slot, Step};
use faxsprite_rom::code::Edits;

/// The main loop's call of the routine that waits, and what follows it.
pub const FRAME_AWAITED: u16 = 0xDB4D;
const FRAME_STARTS: u16 = 0xDB50;
/// What follows a far call to the menu: its bank, and its address less one.
const MENU: [u8; 3] = [0x0C, 0x92, 0x8A];
/// The sound driver sets this bit of `MUSIC` once a piece plays.
const MUSIC_PLAYS: u8 = 0x80;

/// What the next instruction means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    FrameAwaited,
    FrameStarts,
    /// A sprite's turn comes, or the last is over.
    Turn(Option<Slot>),
    ScriptStarts,
    MenuOpens,
    Step(Step),
    Event(Event),
}

/// Knows the same places as the 6502 engine, as far as a ROM has left them alone.
pub struct Onlooker {
    hooks: Hooks,
    /// The addresses in bank 14 and the fixed bank at which there can be something to see.
    pub watched: Vec<u16>,
}

impl Onlooker {
    pub fn new(code: &Tables) -> Onlooker {
        let hooks = Hooks::new(&Edits::of(code));
        let is_watched = |&address: &u16| match hooks.at(address) {
            _ if matches!(address, FRAME_AWAITED | FRAME_STARTS) => hooks.fixed_bank_is_known,
            Some(hook) if hook.can_be_seen() => true,
            _ => stores_music(code.at(address), code.word_at(address.wrapping_add(1))).is_some(),
        };
        Onlooker { watched: (BASE..=u16::MAX).filter(is_watched).collect(), hooks }
    }

    pub fn knows_main_loop(&self) -> bool {
        self.hooks.fixed_bank_is_known
    }

    /// Looks at a watched instruction before it runs. `peek` reads the cartridge.
    pub fn look(
        &self,
        data: &GameData,
        processor: &Processor,
        ram: &Ram,
        peek: &dyn Fn(u16) -> u8,
    ) -> Option<Sight> {
        let slot = slot_numbered(ram[CURRENT_SLOT]);
        let following = |address: u16| [1, 2, 3].map(|offset| peek(address.wrapping_add(offset)));
        let event = match (self.hooks.at(processor.pc), processor.pc) {
            (_, FRAME_AWAITED) => return Some(Sight::FrameAwaited),
            (_, FRAME_STARTS) => return Some(Sight::FrameStarts),
            (Some(Hook::Turn), _) => return Some(Sight::Turn(Some(slot))),
            (Some(Hook::LastTurnEnds), _) => return Some(Sight::Turn(None)),
            (Some(Hook::ScriptStarts), _) => return Some(Sight::ScriptStarts),
            (Some(Hook::Opcode | Hook::CheckedOpcode), _) => {
                return Some(Sight::Step(Step::Opcode {
                    slot,
                    address: faxsprite_engine::built_in::cursor(ram),
                }));
            }
            (Some(Hook::Behaviour | Hook::CheckedBehaviour), _) => {
                return Some(Sight::Step(Step::Behaviour { slot }));
            }
            (Some(Hook::Report(report)), _) => reports::event(report, ram, processor),
            (Some(Hook::CheckedEdge), _) => reports::event(Report::Edge, ram, processor),
            (Some(Hook::Leave(way)), _) => reports::leaving(way, ram, data, processor, peek).1,
            (Some(Hook::FarCall), _) => {
                let stacked =
                    |up| ram[Byte(STACK_PAGE + u16::from(processor.stack.wrapping_add(up)))];
                let caller = u16::from_le_bytes([stacked(1), stacked(2)]);
                match following(caller) {
                    DIALOGUE | SPEECH => {
                        Some(reports::dialogue(ram, processor.a, caller.wrapping_add(1)))
                    }
                    MENU => return Some(Sight::MenuOpens),
                    _ => None,
                }
            }
            (_, address) => {
                let [low, high, _] = following(address);
                let id = match stores_music(peek(address), u16::from_le_bytes([low, high]))? {
                    Op::Stx => processor.x,
                    Op::Sty => processor.y,
                    _ => processor.a,
                };
                (id != ram[MUSIC] && id & MUSIC_PLAYS == 0).then_some(Event::Music { id })
            }
        };
        event.map(Sight::Event)
    }
}

impl Hook {
    fn can_be_seen(self) -> bool {
        use Hook::*;
        matches!(self, Turn | LastTurnEnds | ScriptStarts | Opcode | CheckedOpcode)
            || matches!(self, Behaviour | CheckedBehaviour | CheckedEdge | FarCall)
            || matches!(self, Report(_) | Leave(_))
    }
}

/// The operation of an instruction that stores to `MUSIC` by name, as `AddValue` does not.
fn stores_music(opcode: u8, operand: u16) -> Option<Op> {
    let instruction = (operand as u8 == MUSIC.0 as u8).then(|| Instruction::decode(opcode))?;
    let is_music =
        instruction.mode == Mode::Zero || instruction.mode == Mode::Absolute && operand == MUSIC.0;
    (is_music && instruction.access() == Access::Write).then_some(instruction.op)
}
