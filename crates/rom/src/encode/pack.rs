//! Lays out one bank's records. Those that have not changed move only if the rest fit no other way.

use super::home::Pointer;
use super::{EncodeError, Part};
use crate::image::{BANK_SIZE, Bank};
use crate::space::{self, Reserved, Space, UNUSED, Use};
use core::ops::Range;

pub struct Record {
    pub part: Part,
    pub old: Range<usize>,
    pub pointer: Pointer,
    /// `None` if it has not changed.
    pub new: Option<Vec<u8>>,
}

impl Record {
    fn is_replaced(&self) -> bool {
        self.new.is_some() && self.pointer != Pointer::Fixed
    }
}

struct Packer<'a> {
    records: &'a [Record],
    window: Range<usize>,
    bytes: Bank,
    /// Unchanged records that may move are marked `Kept`.
    space: Space,
    /// Each record's new address.
    starts: Vec<usize>,
}

pub fn pack(
    number: u8,
    bank: &Bank,
    records: &[Record],
    reserved: &[Reserved],
) -> Result<Bank, EncodeError> {
    let mut packer = Packer::new(number, bank, records, reserved);
    if packer.place().is_err() {
        packer = Packer::new(number, bank, records, reserved);
        packer.close_gaps();
        packer.place().map_err(|(part, missing)| EncodeError::NoRoom {
            part,
            bank: number,
            missing,
        })?;
    }
    packer.point();
    Ok(packer.bytes)
}

impl<'a> Packer<'a> {
    /// Frees the replaced records' room, and writes the records that cannot move.
    fn new(number: u8, bank: &Bank, records: &'a [Record], reserved: &[Reserved]) -> Packer<'a> {
        let mut space = Space::default();
        space.survey(number, bank, |_| false);
        let mut mark = |to, is_meant: fn(&Record) -> bool| {
            records
                .iter()
                .filter(|record| is_meant(record))
                .for_each(|record| space.set(record.old.clone(), to));
        };
        mark(Use::Free, Record::is_replaced);
        mark(Use::Kept, |record| record.new.is_none());
        mark(Use::Foreign, |record| record.pointer == Pointer::Fixed);
        space.reserve(number, reserved);
        for record in records.iter().filter(|record| !matches!(record.part, Part::Frame(..))) {
            if let Pointer::At { address, .. } = record.pointer {
                space.set(address.into()..usize::from(address) + 2, Use::Foreign);
            }
        }
        let starts = records.iter().map(|record| record.old.start).collect();
        let mut packer =
            Packer { records, window: space::window(number), bytes: *bank, space, starts };
        for record in records.iter().filter(|record| record.pointer == Pointer::Fixed) {
            // A table of blocks grows with the blocks in use, over whatever follows it.
            let new = record.new.iter().flatten().zip(record.old.start..packer.window.end);
            new.for_each(|(&byte, address)| packer.bytes[address % BANK_SIZE] = byte);
        }
        packer
    }

    fn bytes_at(&mut self, addresses: Range<usize>) -> &mut [u8] {
        &mut self.bytes[addresses.start - self.window.start..addresses.end - self.window.start]
    }

    /// Compacts the movable records towards lower addresses, between the fixed ones.
    fn close_gaps(&mut self) {
        let is_open = |address| matches!(self.space.at(address), Some(Use::Free | Use::Kept));
        for stretch in space::runs(self.window.clone(), is_open) {
            let mut next = stretch.start;
            for kept in self.space.stretches(stretch.clone(), Use::Kept) {
                let (first, distance) = (self.window.start, kept.start - next);
                self.bytes.copy_within(kept.start - first..kept.end - first, next - first);
                for (record, start) in self.records.iter().zip(&mut self.starts) {
                    if record.new.is_none() && kept.contains(&record.old.start) {
                        *start -= distance;
                    }
                }
                next += kept.len();
            }
            self.space.set(stretch.start..next, Use::Kept);
            self.space.set(next..stretch.end, Use::Free);
        }
    }

    /// Places the replaced records. Fails with the part that does not fit, and its shortfall.
    fn place(&mut self) -> Result<(), (Part, usize)> {
        let records = self.records;
        let (mut homeless, mut twins): (Vec<usize>, Vec<_>) = Default::default();
        for (index, record) in records.iter().enumerate().filter(|(_, record)| record.is_replaced())
        {
            let new = record.new.as_deref().unwrap_or_default();
            let in_place = record.old.start..record.old.start + new.len();
            let is_table = matches!(record.part, Part::FrameTable(_));
            if new.is_empty() {
                continue;
            } else if let Some(start) = self.find_among_kept(new).filter(|_| !is_table) {
                self.starts[index] = start;
            } else if in_place.end <= record.old.end && self.space.is_free(in_place.clone()) {
                self.space.set(in_place.clone(), Use::Taken);
                self.bytes_at(in_place).copy_from_slice(new);
            } else if let Some(&twin) =
                homeless.iter().find(|&&other| !is_table && records[other].new == record.new)
            {
                twins.push((index, twin));
            } else {
                homeless.push(index);
            }
        }
        let new = |index: usize| records[index].new.as_deref().unwrap_or_default();
        let sizes = Vec::from_iter(homeless.iter().map(|&index| new(index).len()));
        let starts =
            self.space.allocate(&sizes, core::slice::from_ref(&self.window)).map_err(|stuck| {
                let holes = self.space.stretches(self.window.clone(), Use::Free);
                let largest = holes.iter().map(Range::len).max().unwrap_or(0);
                let in_all =
                    sizes.iter().sum::<usize>().saturating_sub(holes.iter().map(Range::len).sum());
                (
                    records[homeless[stuck]].part,
                    in_all.max(sizes[stuck].saturating_sub(largest)).max(1),
                )
            })?;
        for (&index, start) in homeless.iter().zip(starts) {
            self.starts[index] = start;
            self.bytes_at(start..start + new(index).len()).copy_from_slice(new(index));
        }
        twins.into_iter().for_each(|(index, twin)| self.starts[index] = self.starts[twin]);
        // Blank the holes, or the next build would take the leftovers for another patch.
        for hole in self.space.stretches(self.window.clone(), Use::Free) {
            self.bytes_at(hole).fill(UNUSED);
        }
        Ok(())
    }

    /// Finds these bytes inside an unchanged record, so that the two can share them.
    fn find_among_kept(&self, wanted: &[u8]) -> Option<usize> {
        let stays = |record: &Record| {
            record.new.is_none()
                && record.pointer != Pointer::Fixed
                && !matches!(record.part, Part::FrameTable(_))
        };
        let mut kept = self.records.iter().zip(&self.starts).filter(|(record, _)| stays(record));
        kept.find_map(|(record, &start)| {
            let bytes = &self.bytes[start - self.window.start..][..record.old.len()];
            bytes
                .windows(wanted.len())
                .position(|bytes| bytes == wanted)
                .map(|offset| start + offset)
        })
    }

    /// Writes the pointers. A frame's pointer is in a table that may itself have moved.
    fn point(&mut self) {
        for (record, start) in self.records.iter().zip(self.starts.clone()) {
            let Pointer::At { address, base } = record.pointer else { continue };
            let table = match record.part {
                Part::Frame(owner, _) => {
                    self.records.iter().position(|other| other.part == Part::FrameTable(owner))
                }
                _ => None,
            };
            let has_new_table = table.is_some_and(|table| self.records[table].new.is_some());
            if start != record.old.start || has_new_table || record.new.is_some() {
                let moved = |table: usize| {
                    usize::from(address) - self.records[table].old.start + self.starts[table]
                };
                let at = table.map_or(address.into(), moved);
                self.bytes_at(at..at + 2)
                    .copy_from_slice(&(start as u16).wrapping_sub(base).to_le_bytes());
            }
        }
    }
}
