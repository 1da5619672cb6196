//! Works out which of our 6502 code the game's scripts need, and finds it room.

use crate::Options;
use crate::bytecode::instructions_from;
use crate::codes::{CODE_CLASHES, NO_ROOM, PAST_LIMIT};
use crate::encode::{Animation, Module, Start};
use crate::language::Instruction;
use crate::{Diagnostic, Span};
use faxsprite_engine::built_in::{self, MOST_COMPANIONS, OpSet};
use faxsprite_engine::data::sequences::{self, Sequence};
use faxsprite_engine::data::sprite_ids::BOSS_SHOT;
use faxsprite_engine::data::tables::{CATEGORIES, SCRIPT_POINTERS, TILE_COUNTS};
use faxsprite_engine::data::{Category, MOST_KINDS, SPRITE_KINDS, Tables, annex, texts};
use faxsprite_engine::isa::{Op, PLAY, SAY_TEXT};
use faxsprite_rom::added::{Code, Needs, NoRoom};
use faxsprite_rom::code::Routine;
use faxsprite_rom::space::{ANNEX, DIRECTORY, FIXED_BANK_SPARE, Space, Use};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// Our code before a build, and after it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change {
    pub old: Option<Code>,
    pub new: Option<Code>,
}

/// The opcodes, spawned kinds and texts that one sprite's script can reach.
#[derive(Default)]
struct Uses {
    opcodes: Vec<u8>,
    children: BTreeSet<u8>,
    texts: Vec<u8>,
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
                        // `.byte` adds no opcode's code, but keeps any that the base has.
                        (None, Some(base)) => uses.opcodes.extend(
                            item.bytes.iter().filter_map(|&it| Some(Op::in_game(base, it)?.byte)),
                        ),
                        _ => {}
                    }
                }
                None
            }
            Some(Start::Address(address)) => Some(address),
            None => (options.base.filter(|base| model(module, id) < base.kind_count()))
                .map(|base| base.word(SCRIPT_POINTERS, model(module, id))),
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
        self.children.extend(first_operand.filter(|_| op.spawns()));
        self.texts.extend(first_operand.filter(|_| op.byte == SAY_TEXT));
    }
}

/// The base's kind that a new kind copies, or else `id` itself.
fn model(module: &Module, id: u8) -> u8 {
    module.world.kinds.iter().find(|kind| kind.id == id && kind.is_new).map_or(id, |kind| kind.like)
}

fn first_use(module: &Module) -> Option<Span> {
    let is_ours = |instruction| matches!(instruction, Some(Instruction::Op(op)) if op.is_added());
    module.items.iter().find(|item| is_ours(item.instruction)).map(|item| item.span)
}

/// The id range covering every kind with a model, own art or animations, in this file or the base.
fn looks(
    module: &Module,
    options: &Options<'_>,
    animated: impl Iterator<Item = u8> + Clone,
) -> Range<u8> {
    let (world, old) = (&module.world, options.base.map_or(0..0, Tables::look_ids));
    let old =
        old.filter(|&id| options.base.is_some_and(|it| it.model(id) != id || it.has_own_art(id)));
    let kinds = world.kinds.iter().filter(|kind| kind.is_new).map(|kind| kind.id);
    let arts = world.arts.iter().filter(|art| !art.is_as_it_is).map(|art| art.id);
    let ids = kinds.chain(arts).chain(animated).chain(old);
    ids.clone().min().zip(ids.max()).map_or(0..0, |(first, last)| first..last + 1)
}

/// A file that gives a kind its script also gives it its animations. Other kinds keep theirs.
fn animations(module: &Module, options: &Options<'_>) -> BTreeMap<u8, Vec<Sequence>> {
    let is_kept = |id: &u8| {
        !matches!(module.entries.get(id).map(|entry| entry.start), Some(Start::Item(_)))
            && module.animations.iter().all(|it| it.id != *id)
    };
    let old = |id| Some((id, sequences::of_kind(options.base?, model(module, id))));
    let kept = (0..MOST_KINDS).filter(is_kept).filter_map(old);
    let mut all = BTreeMap::from_iter(kept.filter(|(_, own)| !own.is_empty()));
    for Animation { id, sequence, .. } in &module.animations {
        let own: &mut Vec<_> = all.entry(*id).or_default();
        // Too many steps have already been reported.
        let steps: usize = own.iter().chain([sequence]).map(|it| it.steps.len()).sum();
        own.extend((steps <= sequences::MOST_STEPS).then(|| sequence.clone()));
    }
    all
}

pub fn needs(module: &Module, options: &Options<'_>) -> Needs {
    let animated = animations(module, options);
    let looks = looks(module, options, animated.keys().copied());
    if animated.is_empty()
        && first_use(module).is_none()
        && options.base.is_none_or(|it| built_in::ops(it).is_empty())
    {
        return Needs { looks, ..Needs::default() };
    }
    let ids = 0..looks.end.max(SPRITE_KINDS);
    let uses = Vec::from_iter(ids.clone().map(|id| Uses::of(module, options, id)));
    let has_tiles = |id: u8| {
        let in_base = |base: &Tables| {
            let entry = |table| base.get(table, model(module, id));
            entry(TILE_COUNTS) > 0 && entry(CATEGORIES) != Category::Reward as u8
        };
        let is_drawn = module.world.arts.iter().any(|art| art.id == id);
        ids.contains(&id) && id != BOSS_SHOT && (is_drawn || options.base.is_none_or(in_base))
    };
    let mut companions = Vec::new();
    for id in ids.clone() {
        list_companions(&uses, &has_tiles, &mut vec![id], &mut companions);
    }
    let mut said = Vec::new();
    for &number in uses.iter().flat_map(|uses| &uses.texts) {
        let number = usize::from(number);
        said.resize(said.len().max(number + 1), String::new());
        said[number] = module.texts.get(number).cloned().unwrap_or_default();
    }
    let used = uses.into_iter().flat_map(|uses| uses.opcodes);
    let ops = OpSet::from_iter(used.chain((!animated.is_empty()).then_some(PLAY)));
    let animations = if ops.has(PLAY) { sequences::encode(&animated) } else { Vec::new() };
    let texts = if ops.has(SAY_TEXT) { texts::encode(&said) } else { Vec::new() };
    Needs { ops, companions, looks, animations, texts }
}

/// Lists the descendants of the last kind in `line` as companions of the first. The order is depth
/// first, since a minion looks for its own minions' tiles right after its own.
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

/// The first line that needs our 6502 code, to blame in diagnostics.
fn cause(module: &Module) -> Option<Span> {
    let (kinds, arts) = (module.world.kinds.iter(), module.world.arts.iter());
    first_use(module)
        .or(kinds.map(|kind| kind.span).chain(arts.map(|art| art.span)).next())
        .or(module.animations.first().map(|it| it.span))
}

/// Code that has not changed stays where it is.
pub fn place(
    module: &Module,
    options: &Options<'_>,
    needs: Needs,
    old: Option<&Code>,
    space: &mut Space,
) -> Result<Code, Box<Diagnostic>> {
    let (span, mut base) = (cause(module), options.base.cloned().unwrap_or_else(Tables::zeroed));
    let stays = |old: &&Code| {
        old.meets(&needs)
            && old.damage(&base).is_empty()
            && old.ranges().chain([DIRECTORY]).all(|range| space.is_free(range))
    };
    if let Some(code) = old.filter(stays) {
        code.ranges().chain([DIRECTORY]).for_each(|range| space.set(range, Use::Taken));
        return Ok(code.clone());
    }
    if needs.companions.len() > MOST_COMPANIONS {
        let message = format!("the tiles of more than {MOST_COMPANIONS} minions are to be loaded");
        return Err(PAST_LIMIT.at(span, message).help("let fewer sprites spawn others").into());
    }
    old.iter().for_each(|code| code.erase(&mut base));
    let code = Code::place(needs, &base, space).map_err(|lack| no_room(lack, span, space))?;
    if let Some(address) = code.clash(&base) {
        let routine = Routine::at(address).map_or("the game's code", |routine| routine.name);
        let message = format!("this ROM has other code at ${address:04X}, in {routine}");
        return Err(CODE_CLASHES
            .at(span, message)
            .note("the code for our opcodes, kinds and art needs the USA game's instruction there")
            .help(
                "leave out the patch that changes it, or use only the game's own opcodes and kinds",
            )
            .into());
    }
    Ok(code)
}

/// A dummy placement of the code, so that a file that cannot be linked can still be checked.
pub fn anywhere(module: &Module, options: &Options<'_>) -> Change {
    let (mut space, mut needs) = (Space::default(), needs(module, options));
    needs.companions.clear();
    [ANNEX, FIXED_BANK_SPARE].into_iter().for_each(|region| space.set(region, Use::Free));
    Change { old: None, new: Code::place(needs, &Tables::zeroed(), &mut space).ok() }
}

fn no_room(lack: NoRoom, span: Option<Span>, space: &Space) -> Diagnostic {
    let NoRoom::Near(pieces) = lack else {
        return NO_ROOM
            .at(span, format!("there is no room for our 6502 code in bank {}", annex::BANK))
            .note(format!(
                "it needs the bank's end from ${:04X} on, and 500 to 10,000 bytes more, by the opcodes used",
                annex::DIRECTORY.start + annex::SHIFT
            ))
            .help("leave out the patch or the `.reserve` that takes that bank");
    };
    let listed = |sizes: &[usize]| match sizes {
        [] => "none".to_owned(),
        _ => Vec::from_iter(sizes.iter().map(usize::to_string)).join(" + "),
    };
    // No piece is split, so only as many runs as there are pieces can matter.
    let [fixed, region_2] = [FIXED_BANK_SPARE, super::REGION_2].map(|within| {
        let mut runs = Vec::from_iter(space.stretches(within, Use::Free).iter().map(Range::len));
        runs.sort_unstable_by(|one, other| other.cmp(one));
        runs.truncate(pieces.len());
        listed(&runs)
    });
    let total: usize = pieces.iter().sum();
    NO_ROOM
        .at(span, format!("there is no room for the {total} bytes of 6502 code in banks 14 and 15"))
        .note(format!("it is in pieces of {}, which cannot be split", listed(&pieces)))
        .note(format!(
            "the longest free runs are {fixed} in the fixed bank, and {region_2} in region 2"
        ))
        .help(
            "leave out a patch or a `.reserve` that takes room there; each new kind takes 8 bytes",
        )
}
