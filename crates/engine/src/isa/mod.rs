//! The instruction set of behaviour scripts. The interpreter, assembler, checker, editor help and
//! manual all read these tables. The game's own have the names of Echoes of Eolis.

mod added;
mod behaviours;
mod ops;
mod plain;

use crate::data::tables::SOUND_PRIORITIES;
use crate::data::{SPRITE_KINDS, Tables};
use crate::fault::Cause;
use crate::sprite::{Actor, interpreter::Then};
use crate::{built_in, gear, sound};
pub use added::*;
use alloc::{string::String, vec::Vec};
pub use behaviours::BEHAVIOURS;
pub use ops::{ACTIONS, OPS};
pub use plain::PLAIN_NAMES;

/// The opcode that starts a behaviour. Its id and its duration follow.
pub const START_BEHAVIOUR: u8 = 0x00;
/// The opcode of `End`.
pub const END: u8 = 0xFF;

/// An opcode.
pub struct Op {
    pub byte: u8,
    pub mnemonic: &'static str,
    pub operands: &'static [Operand],
    pub gate: Gate,
    pub flow: Flow,
    pub doc: &'static str,
    pub(crate) run: fn(&mut Actor<'_>) -> Result<Then, Cause>,
}

/// What the `Action` opcode can do.
pub struct Action {
    pub id: u8,
    /// The name of its constant in a script.
    pub name: &'static str,
    pub doc: &'static str,
    pub(crate) run: fn(&mut Actor<'_>),
}

/// What a sprite does on every frame, once a script has started it.
pub struct Behaviour {
    pub id: u8,
    pub mnemonic: &'static str,
    /// As they are written, after the opcode and the id. The first is the duration, which the
    /// opcode reads even where the list is empty. The behaviour reads the rest on its first frame.
    pub operands: &'static [Operand],
    pub ending: Ending,
    /// The original's routine, in bank 14.
    pub routine: u16,
    pub doc: &'static str,
    pub(crate) run: fn(&mut Actor<'_>),
}

/// When an opcode runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gate {
    /// It waits, frame after frame, until the behaviour has finished.
    AfterBehaviour,
    /// At once.
    Immediate,
}

/// Where the script goes on after an opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// At the next instruction, in the same frame.
    Next,
    /// As `Next`, with the behaviour finished.
    Finish,
    /// At the target, in the same frame.
    Jump,
    /// At the next instruction, on the next frame, with a behaviour started.
    Start,
    /// While a behaviour runs, at one of the two targets on the next frame. Otherwise as `Next`.
    Test,
    /// Here again on the next frame, with a finished behaviour started again.
    Stay,
    /// At one of the two targets, in the same frame.
    Branch,
    /// At the target a number of times and then as `Next`, in the same frame.
    Repeat,
    /// As `Next`. At the start of a script it also names a target for a later frame.
    React,
    /// Nowhere: the sprite is gone.
    Stop,
    /// As `Start`, with a move of ours in place of a behaviour.
    Move,
    /// At the target, in the same frame, and at the next instruction after a `Return`.
    Call,
    /// After the last `Call`, in the same frame.
    Return,
}

/// When a behaviour finishes, so that the script goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Once it has counted its duration down; never if that is 0. Some frames may not count.
    Timed,
    /// On the first frame that it lands.
    Landing,
    /// After exactly this many frames.
    After(u8),
    /// Never, though it may remove the sprite.
    Never,
}

/// A value that follows an opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    pub name: &'static str,
    pub kind: Kind,
    pub doc: &'static str,
}

/// What an operand holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Frames, or 0 for no limit.
    Duration,
    /// The duration of a behaviour that never counts it down. It may be left out, as 0.
    UnusedDuration,
    /// The 1/256ths of a speed. Its [`Kind::SpeedPixels`] follows.
    SpeedFraction,
    SpeedPixels,
    Distance,
    Phase,
    /// A signed byte.
    Amount,
    Action,
    Axis,
    HopMode,
    SwoopShape,
    /// Two bytes: an address to which the slot's number is added.
    Ram,
    /// Two bytes: the address of an instruction.
    Target,
    /// Any byte.
    Number,
    /// Pixels, as a signed byte. It may be left out, as 0.
    Offset,
    Percent,
    /// How often a loop runs, from 1.
    Times,
    /// Which counter a `Repeat` uses. The assembler picks one if it is left out.
    Counter,
    Sprite,
    /// Bits of `QUESTS`.
    Quests,
    Sound,
    Music,
    /// An entry of [`SETTABLE`].
    Field,
    /// 0 for left, 1 for right, and 2 for the hero's.
    Side,
    /// 1/16 pixel a frame, as a signed byte.
    Velocity,
    /// 1/16 pixel a frame, from 1 to 127.
    Pace,
    /// 1/256 pixel a frame, gained on each frame.
    Gravity,
    /// 1 to aim at the hero.
    Aim,
    /// Any byte. It may be left out, as 0.
    Optional,
    /// 1 for its front, and 2 for its back.
    Guard,
    /// 1 for the weapon alone, and 2 for spells alone.
    Threat,
    Variable,
    Dialogue,
    /// As the game's dialogues number what they give.
    Item,
    Flag,
    /// The number of one of its [`Sequence`](crate::data::sequences::Sequence)s.
    Animation,
    /// A kind of block, or 0.
    Block,
    /// 1 to wait for all monsters.
    Until,
    /// A kind of sprite, or 0 for the hero.
    Goal,
    /// 0 for off, and 1 for on.
    Switch,
    /// The number of one of the [`texts`](crate::data::texts).
    Text,
}

impl Kind {
    /// Its width in bytes.
    pub const fn size(self) -> u16 {
        if matches!(self, Kind::Ram | Kind::Target) { 2 } else { 1 }
    }

    /// The least value that means what it says.
    pub const fn least(self) -> i16 {
        match self {
            Kind::Amount | Kind::Offset | Kind::Velocity => -128,
            Kind::Times | Kind::Pace => 1,
            _ => 0,
        }
    }

    /// Whether it may be left out, as 0.
    pub const fn is_optional(self) -> bool {
        use Kind::*;
        matches!(self, UnusedDuration | Offset | Counter | Velocity | Gravity | Aim | Optional)
            || matches!(self, Block | Threat | Until | Goal)
    }

    /// How many of its steps make 1 in a script, for one that is written with a fraction.
    pub const fn steps_in_one(self) -> Option<u16> {
        match self {
            Kind::Velocity | Kind::Pace => Some(16),
            Kind::Gravity => Some(256),
            _ => None,
        }
    }

    /// The words that stand for its values.
    pub fn words(self) -> Vec<(String, u8)> {
        let numbered = |words: &[&str]| words.iter().map(|&word| word.into()).zip(0..).collect();
        match self {
            Kind::Aim => numbered(&["none", "hero"]),
            Kind::Guard => numbered(&["none", "front", "back", "all"]),
            Kind::Threat => numbered(&["both", "weapon", "spells"]),
            Kind::Side => numbered(&["left", "right", "hero"]),
            Kind::Until => numbered(&["dead", "clear"]),
            Kind::Switch => numbered(&["off", "on"]),
            Kind::Music => numbered(&sound::MUSIC_NAMES),
            Kind::Sound => sound::NAMES.map(|(word, number)| (word.into(), number)).into(),
            Kind::Item => {
                let is_shield =
                    |name: &str| gear::SHIELD_NAMES[..gear::BEST.into()].contains(&name);
                let word =
                    |name: &str| String::from(name) + if is_shield(name) { "-shield" } else { "" };
                gear::Thing::all().map(|(thing, name)| (word(name), thing.0)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// For an operand that picks an entry of a table, the length of that table. A game may have more
    /// kinds of sprite in its annex.
    pub const fn choices(self) -> Option<u8> {
        match self {
            Kind::Action => Some(8),
            Kind::Axis => Some(2),
            Kind::HopMode => Some(5),
            Kind::SwoopShape => Some(4),
            Kind::Percent => Some(101),
            Kind::Counter => Some(COUNTERS),
            Kind::Sprite => Some(SPRITE_KINDS),
            Kind::Sound => Some(SOUND_PRIORITIES.len as u8),
            Kind::Music => Some(sound::MUSIC_NAMES.len() as u8),
            Kind::Field => Some(SETTABLE.len() as u8),
            Kind::Aim | Kind::Until | Kind::Switch => Some(2),
            Kind::Guard => Some(4),
            Kind::Side | Kind::Threat => Some(3),
            Kind::Variable => Some(VARIABLE_COUNT),
            Kind::Flag => Some(32),
            _ => None,
        }
    }
}

impl Op {
    /// The game's opcodes, and then ours.
    pub fn all() -> impl Iterator<Item = &'static Op> + Clone {
        OPS.iter().chain(ADDED_OPS)
    }

    /// The bytes of an instruction, but for one that starts a behaviour.
    pub fn size(&self) -> u16 {
        1 + self.operands.iter().map(|operand| operand.kind.size()).sum::<u16>()
    }

    /// Whether it is one of ours.
    #[inline]
    pub fn is_added(&self) -> bool {
        (FIRST_ADDED..END).contains(&self.byte)
    }

    /// Whether it makes a sprite of the kind that its first operand names.
    pub fn spawns(&self) -> bool {
        matches!(self.byte, SHOOT | SPAWN | LAUNCH | DROP)
    }

    /// The opcode that this game runs for a byte: one of ours only if its code is built in.
    #[inline]
    pub fn in_game(tables: &Tables, byte: u8) -> Option<&'static Op> {
        Op::decode(byte).filter(|op| !op.is_added() || built_in::ops(tables).has(op.byte))
    }

    /// The opcode that a byte stands for. The game ignores the top bit, except in `End`.
    #[inline]
    pub fn decode(byte: u8) -> Option<&'static Op> {
        let (end, plain) = OPS.split_last()?;
        let number = byte & 0x7F;
        let added = || ADDED_OPS.get(usize::from(number.checked_sub(FIRST_ADDED)?));
        if byte == END { Some(end) } else { plain.get(usize::from(number)).or_else(added) }
    }
}

impl Behaviour {
    /// The behaviour that the game runs for this byte. It ignores the top bit.
    #[inline]
    pub fn decode(byte: u8) -> Option<&'static Behaviour> {
        BEHAVIOURS.get(usize::from(byte & 0x7F))
    }

    /// Whether some of its frames do not count towards its duration.
    pub fn can_stall(&self) -> bool {
        behaviours::STALLING.contains(&self.id)
    }

    /// The operands that the behaviour itself reads from the script, on its first frame.
    pub fn own_operands(&self) -> &'static [Operand] {
        self.operands.get(1..).unwrap_or_default()
    }

    /// The bytes of the instruction that starts it.
    pub fn size(&self) -> u16 {
        3 + self.own_operands().len() as u16
    }

    /// Whether that instruction is at an address.
    pub fn is_at(&self, tables: &Tables, address: u16) -> bool {
        tables.word_at(address).to_le_bytes() == [START_BEHAVIOUR, self.id]
    }
}

const fn operand(name: &'static str, kind: Kind, doc: &'static str) -> Operand {
    Operand { name, kind, doc }
}
