//! Gives each item an address. Code that falls through always stays in one piece.

pub mod space;

use crate::bytecode::script_bytes;
use crate::codes::{NO_ROOM, OVERWRITES_PATCH, Report};
use crate::encode::{Item, Module};
use crate::{Diagnostic, Free, Options};
use faxsprite_engine::data::tables::SCRIPT_POINTERS;
use faxsprite_engine::isa::END;
use space::{ADDRESSES, REGION_1, REGION_2, Space, Use, range_of};
use std::cmp::Reverse;
use std::ops::Range;

#[derive(Default)]
pub struct Layout {
    /// By item.
    pub addresses: Vec<u16>,
    pub erased: Vec<Range<usize>>,
    pub free: Free,
}

/// Items that must stay together.
struct Piece {
    items: Range<usize>,
    size: usize,
}

pub fn link(module: &Module, options: &Options<'_>, report: &mut Report) -> Option<Layout> {
    let items = &module.items;
    let mut linker = Linker {
        items,
        options,
        space: Space::new(module, options),
        addresses: vec![0; items.len()],
    };
    let first_fixed = items.iter().position(|item| item.origin.is_some()).unwrap_or(items.len());
    let placed = linker.place_fixed(first_fixed).and_then(|()| linker.place_movable(first_fixed));
    placed.map_err(|problem| report.add(*problem)).ok()?;
    Some(Layout {
        addresses: linker.addresses,
        free: linker.space.free(),
        erased: linker.space.erased,
    })
}

struct Linker<'a> {
    items: &'a [Item],
    options: &'a Options<'a>,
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
            let refuse = |code: crate::codes::Code, what: &str, help: &str| {
                Err(code.at(item.span, format!("at ${start:04X}, this {what}")).help(help).into())
            };
            if next > ADDRESSES {
                return refuse(
                    NO_ROOM,
                    "passes the end of the ROM",
                    "give its `.org` a lower address",
                );
            }
            for address in start..next {
                let is_pointer = range_of(SCRIPT_POINTERS).contains(&address);
                match self.space.uses[address] {
                    Use::Taken => {
                        return refuse(
                            NO_ROOM,
                            "overlaps other code of this file",
                            "move or remove an `.org`",
                        );
                    }
                    Use::Kept if self.changes(item, start, address) => {
                        return refuse(
                            NO_ROOM,
                            "overlaps the script of a sprite that stays",
                            "move or remove its `.org`",
                        );
                    }
                    Use::Foreign if is_pointer && self.changes(item, start, address) => {
                        return refuse(
                            NO_ROOM,
                            "overlaps the script pointers",
                            "move or remove its `.org`",
                        );
                    }
                    Use::Foreign if self.destroys(item, start, address) => {
                        return refuse(
                            OVERWRITES_PATCH,
                            "overwrites bytes that are in use",
                            "move its `.org`, or use --overwrite",
                        );
                    }
                    _ => {}
                }
            }
            self.place(index..index + 1, start);
        }
        Ok(())
    }

    fn changes(&self, item: &Item, start: usize, address: usize) -> bool {
        let offset = address - start;
        let is_target = item.targets.iter().any(|&(at, _)| (at..at + 2).contains(&offset));
        self.options
            .base
            .is_some_and(|base| is_target || base.at(address as u16) != item.bytes[offset])
    }

    /// Outside the regions, an `.org` may take the place of unused ROM and of old scripts.
    fn destroys(&self, item: &Item, start: usize, address: usize) -> bool {
        let in_use = self.options.base.is_some_and(|base| base.at(address as u16) != END);
        in_use
            && !self.options.overwrite
            && !self.space.was_script[address]
            && self.changes(item, start, address)
    }

    fn place(&mut self, items: Range<usize>, mut address: usize) {
        for index in items {
            self.addresses[index] = address as u16;
            let size = self.items[index].bytes.len();
            self.space.uses[address..address + size].fill(Use::Taken);
            address += size;
        }
    }

    fn place_movable(&mut self, count: usize) -> Result<(), Box<Diagnostic>> {
        let mut pieces = Vec::new();
        for run in self.items[..count].split_inclusive(|item| !item.falls_through()) {
            let first = pieces.last().map_or(0, |piece: &Piece| piece.items.end);
            pieces.push(Piece {
                items: first..first + run.len(),
                size: run.iter().map(|item| item.bytes.len()).sum(),
            });
        }
        let starts =
            in_order(&pieces, &self.space).map_or_else(|| packed(&pieces, &self.space), Ok);
        let starts = starts.map_err(|stuck| self.no_room(&pieces, &pieces[stuck]))?;
        pieces.into_iter().zip(starts).for_each(|(piece, start)| self.place(piece.items, start));
        Ok(())
    }

    fn no_room(&self, pieces: &[Piece], stuck: &Piece) -> Diagnostic {
        let span = self.items[stuck.items.start].span;
        let needed: usize = pieces.iter().map(|piece| piece.size).sum();
        let free = self.space.free();
        let room = format!(
            "the file needs {needed} bytes; {} are free in region 1 and {} in region 2",
            free.region_1, free.region_2
        );
        let mut cleared = self.space.clone();
        cleared.uses[REGION_2]
            .iter_mut()
            .filter(|each| **each == Use::Foreign)
            .for_each(|each| *each = Use::Free);
        if let Some(patch) =
            space::runs(REGION_2, |address| self.space.uses[address] == Use::Foreign).first()
            && (in_order(pieces, &cleared).is_some() || packed(pieces, &cleared).is_ok())
        {
            return OVERWRITES_PATCH
                .at(span, "this code only fits over bytes that another patch seems to use")
                .note(format!(
                    "region 2 holds something other than scripts at ${:04X}-${:04X}",
                    patch.start,
                    patch.end - 1
                ))
                .note(room)
                .help("shorten the scripts, or use --overwrite if nothing needs those bytes");
        }
        let problem = NO_ROOM
            .at(span, format!("there is no room for the {} bytes that start here", stuck.size))
            .note(room);
        match needed.checked_sub(free.region_1 + free.region_2) {
            Some(excess @ 1..) => problem.help(format!(
                "save {excess} bytes; sprites can share a script by stacking their entrypoints"
            )),
            _ => problem
                .help("code that falls through stays in one piece; break it up with `DisableJump`"),
        }
    }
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
        (next <= end && space.count(start..next, Use::Free) == piece.size).then_some(start)
    });
    starts.collect()
}

/// The largest piece first, each in the smallest hole that takes it. Fails with the piece that
/// found none.
fn packed(pieces: &[Piece], space: &Space) -> Result<Vec<usize>, usize> {
    let mut holes = space.holes();
    let mut order: Vec<usize> = (0..pieces.len()).collect();
    order.sort_by_key(|&index| Reverse(pieces[index].size));
    let mut starts = vec![0; pieces.len()];
    for index in order {
        let size = pieces[index].size;
        let fitting = holes.iter_mut().filter(|hole| hole.len() >= size);
        let hole = fitting.min_by_key(|hole| hole.len()).ok_or(index)?;
        starts[index] = hole.start;
        hole.start += size;
    }
    Ok(starts)
}
