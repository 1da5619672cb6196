//! Assembles our own 6502 source. A mistake in it is a bug of this crate, so it panics.
//!
//! | Line | Means |
//! |---|---|
//! | `name = VALUE`, `name:` | A constant, a label. A value is numbers and names with `+` and `-`, or one byte of that after `<` or `>`. |
//! | `.if NAME ...`, `.else`, `.end` | Only if one of these opcodes is used. `opcodes`, `companions`, `looks` and `kinds` ask whether there are any. |
//! | `.group NAME NAME ...` | Lets the first name stand for the others in an `.if`. |
//! | `.include FILE` | The text of one of the files beside `v2.s`. |
//! | `.routine NAME` ... `.end` | A label and its code, only if a line above names it. |
//! | `.entry OPCODE ADDRESS BYTES` | An address to return to and two bytes, or zeros if that opcode is not used. |
//! | `.opcode NAME` ... `.end` | As `.if`, and skipped unless A is twice that opcode. |
//! | `.block NAME` | Starts the next of the parts that are placed apart, and labels it. In version 2, all but `annex` and `routines` are also [cut](Cuts) into pieces. |
//! | `.hook ADDRESS OLD => NEW` | Replaces instructions of the game's; ` / ` parts several. |
//! | `.reads OLD => NEW` | Replaces an instruction wherever the game or a hack has it. |
//! | `.needs ADDRESS OLD` | Relies on an instruction of the game's. |
//! | `.push ADDRESS` | Makes the next return go there. It loses A. |
//! | `.on VALUE ADDRESS` | Jumps there if A holds that value. |
//! | `.near ADDRESS` | A routine of the annex that calls one of bank 14. |
//! | `.byte VALUE,...`, `.word VALUE`, `.space COUNT` | Data. |
//! | `.header`, `.companions`, `.animations`, `.texts` | The header of version 1, and those parts of what a game needs. |

use super::cuts::Cuts;
use super::{Needs, Site, Version};
use crate::code::instruction::{Instruction, Mode};
use faxsprite_engine::built_in::OldHeader;
use faxsprite_engine::data::{SPRITE_KINDS, annex, tables, texts};
use faxsprite_engine::isa::Op;
use faxsprite_engine::ram::layout::{DYING, FIELDS, GATE_BLOCK, STEADY};
use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::{LazyLock, Mutex, PoisonError};

const BRANCH_UNLESS_EQUAL: u8 = 0xD0;
/// The one documented opcode of those that do nothing.
const NOP: u8 = 0xEA;

/// The opcode of a mnemonic in each of its modes.
fn opcodes(mnemonic: &str) -> &'static [(Mode, u8)] {
    static ALL: LazyLock<HashMap<String, Vec<(Mode, u8)>>> = LazyLock::new(|| {
        let mut all = HashMap::<_, Vec<_>>::new();
        for opcode in [NOP].into_iter().chain(0..=u8::MAX) {
            let Instruction { op, mode } = Instruction::decode(opcode);
            all.entry(format!("{op:?}").to_lowercase()).or_default().push((mode, opcode));
        }
        all
    });
    ALL.get(mnemonic).map_or(&[], Vec::as_slice)
}

#[derive(Clone, Default)]
pub(super) struct Output {
    /// The first piece of each block, and then all other pieces.
    pub blocks: Vec<Vec<u8>>,
    pub sites: Vec<Site>,
    /// The old and new bytes of each `.reads`.
    pub reads: Vec<[Vec<u8>; 2]>,
    /// The game's routines that a `.near` calls.
    pub calls: Vec<u16>,
}

struct Assembler<'a> {
    needs: &'a Needs,
    starts: &'a [u16],
    symbols: HashMap<String, u16>,
    is_final: bool,
    output: Output,
    cuts: Cuts,
    /// The piece that is being written, among the output's.
    piece: usize,
    /// For each open `.if` or `.opcode`: whether it holds, and the opcode.
    open: Vec<(bool, Option<&'a str>)>,
    groups: HashMap<&'a str, bool>,
    /// Every word of the operands so far.
    named: HashSet<&'a str>,
}

/// Where the console sees an address of the tables.
fn seen(address: u16) -> u16 {
    if annex::ADDRESSES.contains(&address) { address + annex::SHIFT } else { address }
}

/// The bytes for blocks that start at these addresses of the tables. Their sizes are the same for
/// any.
pub(super) fn assemble(version: Version, needs: &Needs, starts: &[u16]) -> Output {
    type Known = ((Version, Needs, Vec<u16>), Output);
    // Loading and building ask for the same code many times.
    static LATEST: Mutex<VecDeque<Known>> = Mutex::new(VecDeque::new());
    const KEPT: usize = 8;

    let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (version, needs.clone(), starts.to_vec());
    let known = latest().iter().find(|(known, _)| *known == key).map(|(_, output)| output.clone());
    known.unwrap_or_else(|| {
        let (output, mut latest) = (assemble_anew(version, needs, starts), latest());
        latest.truncate(KEPT - 1);
        latest.push_front((key, output.clone()));
        output
    })
}

fn assemble_anew(version: Version, needs: &Needs, starts: &[u16]) -> Output {
    let text = match version {
        Version::First => include_str!("v1.s"),
        Version::Annexed => include_str!("v2.s"),
    };
    assemble_text(text, needs, starts, version == Version::Annexed)
}

pub(super) fn assemble_text(text: &str, needs: &Needs, starts: &[u16], can_cut: bool) -> Output {
    let fields = FIELDS.iter().map(|field| (field.name, field.address));
    let tables = tables::ALL.iter().chain(annex::ALL).map(|it| (it.name, seen(it.address)));
    let ops = Op::all().map(|op| (op.mnemonic, op.byte.into()));
    let kind_count = needs.looks.end.max(SPRITE_KINDS);
    let counts = [
        ("FIRST_LOOK", needs.looks.start),
        ("END_OF_LOOKS", needs.looks.end),
        ("KIND_COUNT", kind_count),
        ("NEW_KINDS", kind_count - SPRITE_KINDS),
    ];
    let bytes = [("DYING", DYING), ("STEADY", STEADY), ("OWN_DIALOGUE", texts::DIALOGUE)];
    // Of the two named `BLOCKS`, the code means that in RAM.
    let symbols = tables
        .chain(fields)
        .chain([("GATE_BLOCK", GATE_BLOCK.0)])
        .chain(ops)
        .chain(counts.into_iter().chain(bytes).map(|(name, it)| (name, it.into())));
    let symbols = symbols.map(|(name, value)| (name.into(), value)).collect();
    let (output, open, cuts, piece, groups, named) = Default::default();
    let mut assembler = Assembler {
        needs,
        starts,
        symbols,
        is_final: false,
        output,
        cuts,
        piece,
        groups,
        named,
        open,
    };
    // The first pass finds the constants, some of which are in the zero page, the second the cuts,
    // and the third the labels.
    for pass in 1..=4 {
        assembler.cuts.start_pass(pass == 3 && can_cut);
        (assembler.is_final, assembler.output) = (pass == 4, Output::default());
        assembler.output.blocks = vec![Vec::new(); assembler.cuts.blocks()];
        assembler.source(text);
    }
    assembler.output
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

impl<'a> Assembler<'a> {
    fn source(&mut self, text: &'a str) {
        for line in text.lines() {
            // Most of a long source is left out, and only a directive can end that.
            if line.starts_with('.') || self.open.last().is_none_or(|&(holds, _)| holds) {
                self.line(line.split(';').next().unwrap_or_default().trim());
            }
        }
    }

    fn line(&mut self, line: &'a str) {
        let (word, rest) = first_word(line);
        let is_left_out = self.open.last().is_some_and(|&(holds, _)| !holds);
        match word {
            ".if" | ".routine" | ".opcode" if is_left_out => self.open.push((false, None)),
            ".else" if self.open.iter().rev().nth(1).is_some_and(|&(holds, _)| !holds) => {}
            ".group" => {
                let (name, members) = first_word(rest);
                self.groups.insert(name, members.split(' ').any(|name| self.is_used(name)));
            }
            ".routine" => {
                self.open.push((self.named.contains(rest), None));
                self.statement(&format!("{rest}:"));
            }
            ".entry" if !is_left_out => match first_word(rest) {
                (opcode, rest) if self.is_used(opcode) => {
                    let (address, bytes) = first_word(rest);
                    self.named.insert(address);
                    self.statement(&format!(".word {address}-1"));
                    self.statement(&format!(".byte {bytes}"));
                }
                _ => self.statement(".space 4"),
            },
            ".if" => self.open.push((rest.split(' ').any(|name| self.is_used(name)), None)),
            ".opcode" => {
                self.open.push((self.is_used(rest), Some(rest)));
                self.statement(&format!("cmp #{rest}+{rest}"));
                self.statement(&format!("bne after_{rest}"));
            }
            ".include" if !is_left_out => self.source(match rest {
                "opcodes.s" => include_str!("opcodes.s"),
                "primitives.s" => include_str!("primitives.s"),
                "kinds.s" => include_str!("kinds.s"),
                "speech.s" => include_str!("speech.s"),
                "art.s" => include_str!("art.s"),
                _ => panic!("there is no file `{rest}`"),
            }),
            ".else" => self.open.last_mut().expect("an open `.if`").0 ^= true,
            ".end" => {
                if let (true, Some(name)) = self.open.pop().expect("an open `.if`") {
                    self.statement(&format!("after_{name}:"));
                }
            }
            _ if is_left_out => {}
            _ => {
                if !self.is_final {
                    self.named.extend(rest.split([' ', ',', '-', '#', '<', '>']));
                }
                self.statement(line);
            }
        }
    }

    fn is_used(&self, name: &str) -> bool {
        match name {
            "opcodes" => !self.needs.ops.is_empty(),
            "companions" => !self.needs.companions.is_empty(),
            "looks" => !self.needs.looks.is_empty(),
            "kinds" => self.needs.looks.end > SPRITE_KINDS,
            _ if let Some(&is_used) = self.groups.get(name) => is_used,
            _ => self.needs.ops.has(self.symbols[name] as u8),
        }
    }

    fn statement(&mut self, line: &str) {
        let (word, rest) = first_word(line);
        if let Some(value) = rest.strip_prefix("= ") {
            return self.define(word, self.value(value));
        }
        if line.is_empty() || self.open.iter().any(|&(holds, _)| !holds) {
            return;
        }
        if word != ".block" && self.cuts.is_due() {
            self.piece = self.output.blocks.len();
            self.output.blocks.push(Vec::new());
        }
        if let Some(label) = word.strip_suffix(':') {
            self.cuts.label(label);
            self.define(label, self.here());
            return self.statement(rest);
        }
        let bytes = match word {
            ".block" => {
                self.piece = self.cuts.block(rest, !matches!(rest, "annex" | "routines"));
                self.output.blocks.resize(self.output.blocks.len().max(self.piece + 1), Vec::new());
                return self.define(rest, self.here());
            }
            ".hook" | ".needs" => {
                let (address, change) = first_word(rest);
                let [old, new] = self.change(change);
                return self.output.sites.push(Site { address: self.value(address), old, new });
            }
            ".reads" => return self.output.reads.push(self.change(rest)),
            ".push" => self.instructions(&format!("lda #>{rest}-1 / pha / lda #<{rest}-1 / pha")),
            ".on" => {
                let (request, address) = first_word(rest);
                let [compare, jump] = [format!("cmp #{request}"), format!("jmp {address}")];
                [self.instruction(&compare), vec![BRANCH_UNLESS_EQUAL, 3], self.instruction(&jump)]
                    .concat()
            }
            ".near" => {
                let address = self.value(rest);
                self.output.calls.extend(rest.starts_with('$').then_some(address));
                let lines = [".push return_far", &format!(".push {rest}"), "jmp to_near"];
                return lines.into_iter().for_each(|line| self.statement(line));
            }
            ".space" => vec![0; self.value(rest).into()],
            ".header" => {
                let list = if self.is_used("companions") { self.starts[2] } else { 0 };
                let (ops, helpers) =
                    ((self.needs.ops.0 as u32).to_le_bytes(), self.starts[1].to_le_bytes());
                [&OldHeader::MARK[..], &ops, &helpers, &list.to_le_bytes()].concat()
            }
            ".animations" => self.needs.animations.clone(),
            ".texts" => self.needs.texts.clone(),
            ".companions" => self.needs.companions.concat(),
            _ => self.instruction(line),
        };
        self.cuts.statement(word, rest, bytes.len());
        self.output.blocks[self.piece].extend(bytes);
    }

    fn change(&self, text: &str) -> [Vec<u8>; 2] {
        let (old, new) = text.split_once(" => ").unwrap_or((text, text));
        [old, new].map(|text| self.instructions(text))
    }

    fn instructions(&self, text: &str) -> Vec<u8> {
        text.split(" / ").flat_map(|line| self.instruction(line)).collect()
    }

    fn define(&mut self, name: &str, value: u16) {
        let old = self.symbols.insert(name.into(), value);
        assert!(!self.is_final || old == Some(value), "`{name}` has two values");
    }

    fn here(&self) -> u16 {
        let start = self.starts.get(self.piece).copied().unwrap_or(tables::BASE);
        seen(start).wrapping_add(self.output.blocks[self.piece].len() as u16)
    }

    fn value(&self, text: &str) -> u16 {
        if let Some(whole) = text.strip_prefix(['<', '>']) {
            return self.value(whole).to_le_bytes()[usize::from(text.starts_with('>'))].into();
        }
        if let Some(at) = text.rfind(['+', '-']) {
            let (left, right) = (self.value(&text[..at]), self.value(&text[at + 1..]));
            let adds = text[at..].starts_with('+');
            return if adds { left.wrapping_add(right) } else { left.wrapping_sub(right) };
        }
        let number = match text.strip_prefix('$') {
            Some(digits) => u16::from_str_radix(digits, 16).ok(),
            None => text.parse().ok().or_else(|| self.symbols.get(text).copied()),
        };
        // A name that is still to come is a label, and so is not in the zero page.
        let to_come = (!self.is_final).then_some(tables::BASE);
        number.or(to_come).unwrap_or_else(|| panic!("`{text}` has no value"))
    }

    fn instruction(&self, line: &str) -> Vec<u8> {
        let (mnemonic, operand) = first_word(line);
        match mnemonic {
            ".byte" => return operand.split(',').map(|byte| self.value(byte) as u8).collect(),
            ".word" => return self.value(operand).to_le_bytes().into(),
            _ => {}
        }
        let row = opcodes(mnemonic);
        let opcode = |mode: Mode| row.iter().find(|it| it.0 == mode).map(|it| it.1);
        let has = |mode| opcode(mode).is_some();
        let shortest = |text, short, long| match self.value(text) {
            value @ ..0x100 if has(short) => (short, value),
            value => (long, value),
        };
        let (mode, value) = if operand.is_empty() {
            (Mode::Implied, 0)
        } else if has(Mode::Relative) {
            let distance = self.value(operand).wrapping_sub(self.here().wrapping_add(2));
            assert!(!self.is_final || i8::try_from(distance as i16).is_ok(), "`{line}` is too far");
            (Mode::Relative, distance)
        } else if let Some(text) = operand.strip_prefix('#') {
            (Mode::Immediate, self.value(text))
        } else if let Some(text) = operand.strip_suffix("),y") {
            (Mode::IndirectY, self.value(&text[1..]))
        } else if let Some(text) = operand.strip_suffix(",y") {
            (Mode::AbsoluteY, self.value(text))
        } else if let Some(text) = operand.strip_suffix(",x") {
            shortest(text, Mode::ZeroX, Mode::AbsoluteX)
        } else {
            shortest(operand, Mode::Zero, Mode::Absolute)
        };
        let opcode = opcode(mode).unwrap_or_else(|| panic!("there is no instruction `{line}`"));
        let [low, high] = value.to_le_bytes();
        [opcode, low, high][..Instruction::decode(opcode).len().into()].to_vec()
    }
}
