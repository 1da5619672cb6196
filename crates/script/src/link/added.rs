//! Works out which of our 6502 code the game's scripts need, and finds it room.

use crate::Options;
use crate::bytecode::instructions_from;
use crate::codes::{CODE_CLASHES, NO_ROOM, PAST_LIMIT};
use crate::encode::{Module, Start};
use crate::language::Instruction;
use crate::{Diagnostic, Span};
use faxsprite_engine::built_in::{self, MOST_COMPANIONS, OpSet};
use faxsprite_engine::data::sprite_ids::BOSS_SHOT;
use faxsprite_engine::data::tables::{CATEGORIES, SCRIPT_POINTERS, TILE_COUNTS};
use faxsprite_engine::data::{Category, SPRITE_KINDS, Tables};
use faxsprite_engine::isa::Op;
use faxsprite_rom::added::{self, Code, Needs, NoRoom};
use faxsprite_rom::code::Routine;
use faxsprite_rom::space::{FIXED_BANK_SPARE, Space, Use};
use std::collections::BTreeSet;
use std::ops::Range;

/// Our code before a build, and after it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change {
    pub old: Option<Code>,
    pub new: Option<Code>,
}

/// What one sprite's script can come to.
#[derive(Default)]
struct Uses {
    opcodes: Vec<u8>,
    children: BTreeSet<u8>,
}

impl Uses {
    fn of(module: &Module, options: &Options<'_>, id: u8) -> Uses {
        let mut uses = Uses::default();
        let kept = match module.entries.get(&id).map(|entry| entry.start) {
            Some(Start::Item(first)) => {
                for item in module.reached_from(first, |_| true).map(|at| &module.items[at]) {
                    match (item.instruction, options.base) {
                        (Some(Instruction::Op(op)), _) if !item.is_broken => {
                            uses.add(op, item.bytes.get(1).copied());
                        }
                        // Bare bytes bring in no code, and take none away.
                        (None, Some(base)) => uses.opcodes.extend(
                            item.bytes.iter().filter_map(|&it| Some(Op::in_game(base, it)?.byte)),
                        ),
                        _ => {}
                    }
                }
                None
            }
            Some(Start::Address(address)) => Some(address),
            None => options.base.map(|base| base.word(SCRIPT_POINTERS, model(module, id))),
        };
        if let Some((base, start)) = options.base.zip(kept) {
            for each in instructions_from(base, [start]).values() {
                uses.add(each.op, Some(base.at(each.address + 1)));
            }
        }
        uses
    }

    fn add(&mut self, op: &Op, first_operand: Option<u8>) {
        self.opcodes.push(op.byte);
        self.children.extend(first_operand.filter(|&id| op.spawns() && id < SPRITE_KINDS));
    }
}

/// The kind of the base that an id is a copy of.
fn model(module: &Module, id: u8) -> u8 {
    module.world.kinds.iter().find(|kind| kind.id == id && kind.is_new).map_or(id, |kind| kind.like)
}

fn first_use(module: &Module) -> Option<Span> {
    let is_ours = |instruction| matches!(instruction, Some(Instruction::Op(op)) if op.is_added());
    module.items.iter().find(|item| is_ours(item.instruction)).map(|item| item.span)
}

pub fn needs(module: &Module, options: &Options<'_>) -> Needs {
    if first_use(module).is_none() && options.base.is_none_or(|it| built_in::ops(it).is_empty()) {
        return Needs::default();
    }
    let uses = Vec::from_iter((0..SPRITE_KINDS).map(|id| Uses::of(module, options, id)));
    let has_tiles = |id: u8| {
        let in_base = |base: &Tables| {
            let entry = |table| base.get(table, model(module, id));
            entry(TILE_COUNTS) > 0 && entry(CATEGORIES) != Category::Reward as u8
        };
        let is_drawn = module.world.arts.iter().any(|art| art.id == id);
        id != BOSS_SHOT && (is_drawn || options.base.is_none_or(in_base))
    };
    let mut companions = Vec::new();
    for id in 0..SPRITE_KINDS {
        list_companions(&uses, &has_tiles, &mut vec![id], &mut companions);
    }
    Needs { ops: OpSet::from_iter(uses.into_iter().flat_map(|uses| uses.opcodes)), companions }
}

/// Lists, for the first of a line of descent, what the last can make. A minion looks for the tiles
/// of its own minions right after its own, so each is followed by those.
fn list_companions(
    uses: &[Uses],
    has_tiles: &dyn Fn(u8) -> bool,
    line: &mut Vec<u8>,
    list: &mut Vec<[u8; 2]>,
) {
    let (root, parent, first) = (line[0], line[line.len() - 1], list.len());
    for &child in &uses[usize::from(parent)].children {
        let is_loaded = line.contains(&child) || list[first..].contains(&[root, child]);
        if !is_loaded && has_tiles(child) && list.len() <= MOST_COMPANIONS {
            list.push([root, child]);
            line.push(child);
            list_companions(uses, has_tiles, line, list);
            line.pop();
        }
    }
}

/// Code that has not changed stays where it is.
pub fn place(
    module: &Module,
    options: &Options<'_>,
    old: Option<Code>,
    space: &mut Space,
) -> Result<Change, Box<Diagnostic>> {
    let (needs, span) = (needs(module, options), first_use(module));
    let stays = |old: &&Code| old.meets(&needs) && old.ranges().all(|range| space.is_free(range));
    if let Some(code) = old.as_ref().filter(stays) {
        code.ranges().for_each(|range| space.set(range, Use::Taken));
        return Ok(Change { new: old.clone(), old });
    }
    if needs.ops.is_empty() {
        return Ok(Change { old, new: None });
    }
    if needs.companions.len() > MOST_COMPANIONS {
        let message = format!("the tiles of more than {MOST_COMPANIONS} minions are to be loaded");
        return Err(PAST_LIMIT.at(span, message).help("let fewer sprites spawn others").into());
    }
    let code = Code::place(needs, space).map_err(|lack| no_room(lack, span, space))?;
    if let Some(mut base) = options.base.cloned() {
        added::remove(&mut base);
        if let Some(address) = code.clash(&base) {
            let routine = Routine::at(address).map_or("the game's code", |routine| routine.name);
            let message = format!("this ROM has other code at ${address:04X}, in {routine}");
            return Err(CODE_CLASHES
                .at(span, message)
                .note("the code of our opcodes needs the USA game's instruction there")
                .help("leave out the patch that changes it, or use only the game's own opcodes")
                .into());
        }
    }
    Ok(Change { old, new: Some(code) })
}

/// A placing that only serves to check a file that cannot be linked.
pub fn anywhere(module: &Module, options: &Options<'_>) -> Change {
    let (mut space, mut needs) = (Space::default(), needs(module, options));
    needs.companions.clear();
    space.set(FIXED_BANK_SPARE, Use::Free);
    space.set(super::REGION_2, Use::Free);
    Change {
        old: None,
        new: (!needs.ops.is_empty()).then(|| Code::place(needs, &mut space).ok()).flatten(),
    }
}

fn no_room(
    NoRoom { anywhere, in_fixed_bank }: NoRoom,
    span: Option<Span>,
    space: &Space,
) -> Diagnostic {
    let pieces = Vec::from_iter(anywhere.into_iter().chain([in_fixed_bank]).filter(|&it| it > 0));
    let listed = |sizes: &[usize]| match sizes {
        [] => "none".to_owned(),
        _ => Vec::from_iter(sizes.iter().map(usize::to_string)).join(" + "),
    };
    // No piece is split, so only as many runs as there are pieces can matter.
    let [fixed, region_2] = [FIXED_BANK_SPARE, super::REGION_2].map(|within| {
        let mut runs = Vec::from_iter(space.stretches(within, Use::Free).iter().map(Range::len));
        runs.sort_unstable_by(|one, other| other.cmp(one));
        runs.truncate(pieces.len());
        runs
    });
    let total: usize = pieces.iter().sum();
    let mut problem = NO_ROOM
        .at(span, format!("there is no room for the {total} bytes of 6502 code of these opcodes"));
    if pieces.len() > 1 {
        problem =
            problem.note(format!("it is in pieces of {}, which cannot be split", listed(&pieces)));
    }
    if in_fixed_bank > 0 {
        problem = problem.note(format!(
            "the {in_fixed_bank} that load minions' tiles must lie in the fixed bank"
        ));
    }
    let help = if in_fixed_bank > fixed.first().copied().unwrap_or(0) {
        "leave out a patch that uses the fixed bank"
    } else {
        "use fewer different opcodes; each has code of its own"
    };
    let (fixed, region_2) = (listed(&fixed), listed(&region_2));
    problem
        .note(format!(
            "the longest free runs are {fixed} in the fixed bank, and {region_2} in region 2"
        ))
        .help(help)
}
