//! Gives each item an address. Code that falls through always stays in one piece.

mod added;
mod overwritten;
mod room;

use crate::bytecode::script_bytes;
use crate::codes::{NO_ROOM, OVERWRITES_PATCH, Report};
use crate::diagnostic::Hint;
use crate::encode::{Item, Module, Start};
use crate::{Diagnostic, Free, Options};
pub use added::Change;
use faxsprite_engine::data::tables::SCRIPT_POINTERS;
use faxsprite_engine::isa::END;
use faxsprite_rom::added::{Code, Needs};
use faxsprite_rom::space::{ADDRESSES, ANNEX, ANNEX_ROOM, Space, Use, range_of};
pub use room::{REGION_1, REGION_2};
use room::{Room, free, is_whole};
use std::ops::Range;

/// The highest address of a flat layout. The vectors follow.
const LAST_FLAT: usize = 0xFFF0;

#[derive(Default)]
pub struct Layout {
    /// By item.
    pub addresses: Vec<u16>,
    pub erased: Vec<Range<usize>>,
    pub free: Free,
    pub added: Change,
}

/// Items that must stay together.
struct Piece {
    items: Range<usize>,
    size: usize,
}

pub fn link(module: &Module, options: &Options<'_>, report: &mut Report) -> Option<Layout> {
    let (items, before) = (&module.items, Room::new(module, options));
    let mut linker = Linker { items, space: before.space.clone(), addresses: vec![0; items.len()] };
    let first_fixed = items.iter().position(|item| item.origin.is_some()).unwrap_or(items.len());
    let placed = linker
        .place_fixed(first_fixed)
        .and_then(|()| linker.place_movable(first_fixed, module, options, &before));
    let new = placed.map_err(|problem| report.add(*problem)).ok()?;
    let added = Change { old: before.old_code.clone(), new };

    let Linker { addresses, space, .. } = linker;
    for (item, &start) in items.iter().zip(&addresses).skip(first_fixed) {
        let bytes = (start..=u16::MAX).zip(item.linked(&addresses));
        if let Some(problem) = bytes
            .into_iter()
            .find_map(|(address, byte)| clash(&before, options, item, address, byte))
        {
            report.add(problem);
        }
    }
    Some(Layout { addresses, free: free(&space), erased: before.erased, added })
}

/// Dummy consecutive addresses, so that a file that cannot be linked can still be checked.
pub fn flat(module: &Module, options: &Options<'_>) -> Option<Layout> {
    let mut next = REGION_1.start;
    let addresses = module.items.iter().map(|item| {
        let start = next;
        next += item.bytes.len();
        (next <= LAST_FLAT).then_some(start as u16)
    });
    let (addresses, added) = (addresses.collect::<Option<_>>()?, added::anywhere(module, options));
    Some(Layout { addresses, added, ..Layout::default() })
}

/// The error, if any, of an `.org` putting this byte here. Unused ROM and old scripts are fine.
fn clash(
    room: &Room,
    options: &Options<'_>,
    item: &Item,
    address: u16,
    byte: u8,
) -> Option<Diagnostic> {
    let old = options.base.map(|base| base.at(address)).filter(|&old| old != byte)?;
    let at = usize::from(address);
    let (code, what, help) = match room.space.at(at)? {
        _ if room.is_kept[at] => {
            (NO_ROOM, "the script of a sprite that stays", "move or remove its `.org`")
        }
        _ if range_of(SCRIPT_POINTERS).contains(&at) => {
            (NO_ROOM, "the script pointers", "move or remove its `.org`")
        }
        Use::Foreign if old != END && !room.was_script[at] && !options.overwrite => {
            (OVERWRITES_PATCH, "bytes that are in use", "move or remove its `.org`")
        }
        _ => return None,
    };
    let problem = code.at(item.span, format!("at ${address:04X}, this overwrites {what}"));
    let hint = (problem.code == OVERWRITES_PATCH.name).then_some(Hint::Overwrite);
    Some(problem.help(help).hint(hint))
}

struct Linker<'a> {
    items: &'a [Item],
    space: Space,
    addresses: Vec<u16>,
}

impl Linker<'_> {
    /// Places everything from the first `.org` on.
    fn place_fixed(&mut self, first: usize) -> Result<(), Box<Diagnostic>> {
        let mut next = 0;
        for (index, item) in self.items.iter().enumerate().skip(first) {
            let start = item.origin.map_or(next, |(address, _)| address.into());
            next = start + item.bytes.len();
            let problem = if next > if start < ANNEX.end { ANNEX.end } else { ADDRESSES } {
                "passes the end of the ROM"
            } else if !self.space.stretches(start..next, Use::Taken).is_empty() {
                "overlaps other code of this file"
            } else {
                self.place(index..index + 1, start);
                continue;
            };
            let problem = NO_ROOM.at(item.span, format!("at ${start:04X}, this {problem}"));
            return Err(problem.help("move or remove an `.org`").into());
        }
        Ok(())
    }

    fn place(&mut self, items: Range<usize>, mut address: usize) {
        for index in items {
            self.addresses[index] = address as u16;
            let size = self.items[index].bytes.len();
            self.space.set(address..address + size, Use::Taken);
            address += size;
        }
    }

    /// Places the first `count` items, and our code if the game needs it. A game that has no other
    /// use for an annex gets one only if its scripts fit nowhere else.
    fn place_movable(
        &mut self,
        count: usize,
        module: &Module,
        options: &Options<'_>,
        before: &Room,
    ) -> Result<Option<Code>, Box<Diagnostic>> {
        let mut pieces = Vec::new();
        for run in self.items[..count].split_inclusive(|item| !item.falls_through()) {
            let first = pieces.last().map_or(0, |piece: &Piece| piece.items.end);
            pieces.push(Piece {
                items: first..first + run.len(),
                size: run.iter().map(|item| item.bytes.len()).sum(),
            });
        }
        let needs = added::needs(module, options);
        let is_in_use = |it| !self.space.stretches(ANNEX, it).is_empty();
        let wants_annex =
            needs != Needs::default() || is_in_use(Use::Kept) || is_in_use(Use::Taken);
        let near = (!wants_annex).then(|| arrange(&pieces, &self.space));
        if let Some(Ok(starts)) = near {
            pieces.into_iter().zip(starts).for_each(|(piece, at)| self.place(piece.items, at));
            return Ok(None);
        }
        let code = added::place(module, options, needs, before.old_code.as_ref(), &mut self.space);
        let code = code.map_err(|problem| match near {
            Some(Err(stuck)) => self.no_room(&pieces, &pieces[stuck]).note(problem.message).into(),
            _ => problem,
        })?;
        // Other tools write to both regions, so they come last, unless the file replaces all of region 1.
        let first = &[REGION_1][..usize::from(is_whole(module))];
        let regions = [first, &ANNEX_ROOM, &[REGION_1, REGION_2]].concat();
        let room = [ANNEX, REGION_1, REGION_2].map(|it| self.space.free(it)).iter().sum();
        for piece in &pieces {
            // First fit, so that a rebuild gives the same addresses whatever was added since.
            let mut holes =
                regions.iter().flat_map(|it| self.space.stretches(it.clone(), Use::Free));
            let start = holes.find(|hole| hole.len() >= piece.size).map(|hole| hole.start);
            let start =
                start.ok_or_else(|| self.annex_is_full(&pieces, piece, room, module, options))?;
            self.place(piece.items.clone(), start);
        }
        Ok(Some(code))
    }

    fn annex_is_full(
        &self,
        pieces: &[Piece],
        stuck: &Piece,
        room: usize,
        module: &Module,
        options: &Options<'_>,
    ) -> Diagnostic {
        let needed: usize = pieces.iter().map(|piece| piece.size).sum();
        let scripts = module.entries.iter().filter_map(|(&id, entry)| match entry.start {
            Start::Item(first) => {
                let items = module.reached_from(first, |_| true);
                Some((id, items.map(|at| module.items[at].bytes.len()).sum()))
            }
            Start::Address(_) => None,
        });
        let message = format!("there is no room for the {} bytes that start here", stuck.size);
        NO_ROOM
            .at(self.items[stuck.items.start].span, message)
            .note(format!("the file needs {needed} bytes, and {room} are free"))
            .note(options.largest("scripts", scripts))
            .help(how_to_fit(needed, room))
    }

    fn no_room(&self, pieces: &[Piece], stuck: &Piece) -> Diagnostic {
        let span = self.items[stuck.items.start].span;
        let needed: usize = pieces.iter().map(|piece| piece.size).sum();
        let free = free(&self.space);
        let room = format!(
            "the file needs {needed} bytes; {} are free in region 1 and {} in region 2",
            free.region_1, free.region_2
        );
        let mut cleared = self.space.clone();
        let patches = self.space.stretches(REGION_2, Use::Foreign);
        patches.iter().for_each(|patch| cleared.set(patch.clone(), Use::Free));
        if let Some(patch) = patches.first()
            && arrange(pieces, &cleared).is_ok()
        {
            return OVERWRITES_PATCH
                .at(span, "this code only fits over bytes that another patch seems to use")
                .note(format!(
                    "region 2 holds something other than scripts at ${:04X}-${:04X}",
                    patch.start,
                    patch.end - 1
                ))
                .note(room)
                .help("shorten the scripts")
                .hint(Hint::Overwrite);
        }
        NO_ROOM
            .at(span, format!("there is no room for the {} bytes that start here", stuck.size))
            .note(room)
            .help(how_to_fit(needed, free.region_1 + free.region_2))
    }
}

fn how_to_fit(needed: usize, room: usize) -> String {
    match needed.checked_sub(room) {
        Some(excess @ 1..) => {
            format!("save {excess} bytes; sprites can share a script by stacking their entrypoints")
        }
        _ => "code that falls through stays in one piece; break it up with `DisableJump`".into(),
    }
}

/// The start of each piece, or else the piece that found no room.
fn arrange(pieces: &[Piece], space: &Space) -> Result<Vec<usize>, usize> {
    let sizes = Vec::from_iter(pieces.iter().map(|piece| piece.size));
    let allocate = |sizes: &[usize]| space.clone().allocate(sizes, &[REGION_1, REGION_2]);
    // All in one hole, which for an edited script is usually its old place.
    let together = || {
        let start = *allocate(&[sizes.iter().sum()]).ok()?.first()?;
        Some(
            sizes
                .iter()
                .scan(start, |next, size| Some(std::mem::replace(next, *next + size)))
                .collect(),
        )
    };
    in_order(pieces, space).or_else(together).map_or_else(|| allocate(&sizes), Ok)
}

/// The layout of Echoes of Eolis: in the order of the source, with one cut between the regions.
fn in_order(pieces: &[Piece], space: &Space) -> Option<Vec<usize>> {
    let (mut next, mut end) = (REGION_1.start, REGION_1.end);
    let starts = pieces.iter().map(|piece| {
        if next + piece.size > end && end == REGION_1.end {
            (next, end) = (REGION_2.start, REGION_2.end);
        }
        let start = next;
        next += piece.size;
        (next <= end && space.is_free(start..next)).then_some(start)
    });
    starts.collect()
}
