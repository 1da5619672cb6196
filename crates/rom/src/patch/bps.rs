//! BPS: the target as reads and copies, with checksums of source, target and patch.

use super::{Error, MAX_PATCH_SIZE, Piece, Reader, differences, pieces};
use crate::MAX_FILE_SIZE;
use crc32fast::hash;

pub const MAGIC: &[u8] = b"BPS1";
const FOOTER: usize = 12;

const SOURCE_READ: usize = 0;
const TARGET_READ: usize = 1;
const SOURCE_COPY: usize = 2;
const TARGET_COPY: usize = 3;

/// Runs this close are joined, since splitting them costs about this many bytes of actions.
const LONGEST_GAP: usize = 2;
const SHORTEST_REPEAT: usize = 8;

/// A patch whose own checksum is right.
pub struct Patch<'a> {
    source_size: usize,
    target_size: usize,
    source_checksum: u32,
    target_checksum: u32,
    actions: Reader<'a>,
}

impl Patch<'_> {
    pub fn read(patch: &[u8]) -> Result<Patch<'_>, Error> {
        if patch.len() > MAX_PATCH_SIZE {
            return Err(Error::TooLarge);
        }
        let (body, footer) = patch
            .split_last_chunk::<FOOTER>()
            .filter(|(body, _)| body.len() >= MAGIC.len())
            .ok_or(Error::Cut(patch.len()))?;
        let checksum = |number: usize| u32::from_le_bytes(footer.as_chunks().0[number]);
        if hash(&patch[..patch.len() - 4]) != checksum(2) {
            return Err(Error::Damaged);
        }
        let mut actions = Reader { patch: body, at: MAGIC.len() };
        let (source_size, target_size) = (number(&mut actions)?, number(&mut actions)?);
        let metadata = number(&mut actions)?;
        actions.take(metadata)?;
        let (source_checksum, target_checksum) = (checksum(0), checksum(1));
        Ok(Patch { source_size, target_size, source_checksum, target_checksum, actions })
    }

    pub fn fits(&self, source: &[u8]) -> bool {
        source.len() == self.source_size && hash(source) == self.source_checksum
    }

    pub fn apply(mut self, source: &[u8]) -> Result<Vec<u8>, Error> {
        if !self.fits(source) {
            return Err(self.misfit(source));
        }
        if self.target_size > MAX_FILE_SIZE {
            return Err(Error::TooLarge);
        }
        let mut target = Vec::with_capacity(self.target_size);
        let (mut in_source, mut in_target) = (0, 0);
        let actions = &mut self.actions;
        while !actions.rest().is_empty() {
            let at = actions.at;
            let malformed = |cause| Error::Malformed { at, cause };
            let action = number(actions)?;
            let length = (action >> 2) + 1;
            if length > self.target_size - target.len() {
                return Err(malformed("it writes past the end of the result"));
            }
            let from_source = |start: Option<usize>| {
                start
                    .and_then(|start| source.get(start..)?.get(..length))
                    .ok_or(malformed("it reads outside the ROM"))
            };
            match action & 3 {
                SOURCE_READ => target.extend(from_source(Some(target.len()))?),
                TARGET_READ => target.extend(actions.take(length)?),
                SOURCE_COPY => {
                    let start = moved(in_source, number(actions)?);
                    target.extend(from_source(start)?);
                    in_source = start.unwrap_or_default() + length;
                }
                _ => {
                    let start = moved(in_target, number(actions)?)
                        .filter(|&start| start < target.len())
                        .ok_or(malformed("it copies what it has not yet written"))?;
                    in_target = start + length;
                    // Byte by byte, since a copy may overlap what it writes.
                    (start..in_target).for_each(|from| target.push(target[from]));
                }
            }
        }
        if target.len() != self.target_size || hash(&target) != self.target_checksum {
            return Err(Error::WrongResult);
        }
        Ok(target)
    }

    fn misfit(&self, source: &[u8]) -> Error {
        let (found, found_size) = (hash(source), source.len());
        if (found, found_size) == (self.target_checksum, self.target_size) {
            return Error::AlreadyApplied;
        }
        let (needed, needed_size) = (self.source_checksum, self.source_size);
        Error::OtherRom { needed, needed_size, found, found_size }
    }
}

pub fn create(source: &[u8], target: &[u8]) -> Vec<u8> {
    let mut patch = MAGIC.to_vec();
    for size in [source.len(), target.len(), 0] {
        push_number(&mut patch, size);
    }
    let (mut done, mut in_target) = (0, 0);
    for run in differences(source, target, LONGEST_GAP) {
        push_action(&mut patch, SOURCE_READ, run.start - done);
        for (at, piece) in pieces(&target[run.clone()], SHORTEST_REPEAT) {
            match piece {
                Piece::Literal(bytes) => {
                    push_action(&mut patch, TARGET_READ, bytes.len());
                    patch.extend(bytes);
                }
                Piece::Repeat { byte, count } => {
                    push_action(&mut patch, TARGET_READ, 1);
                    patch.push(byte);
                    push_action(&mut patch, TARGET_COPY, count - 1);
                    push_number(&mut patch, (run.start + at - in_target) << 1);
                    in_target = run.start + at + count - 1;
                }
            }
        }
        done = run.end;
    }
    push_action(&mut patch, SOURCE_READ, target.len() - done);
    patch.extend(hash(source).to_le_bytes());
    patch.extend(hash(target).to_le_bytes());
    patch.extend(hash(&patch).to_le_bytes());
    patch
}

/// A position moved by a step whose lowest bit is its sign.
fn moved(position: usize, step: usize) -> Option<usize> {
    if step & 1 == 0 { position.checked_add(step >> 1) } else { position.checked_sub(step >> 1) }
}

/// Seven bits a byte, lowest first, with the top bit on the last. Each further byte also adds one,
/// so that no number has two spellings.
fn number(reader: &mut Reader<'_>) -> Result<usize, Error> {
    let mut number = 0u64;
    for shift in (0..35).step_by(7) {
        let byte = reader.take(1)?[0];
        number += (u64::from(byte & 0x7F) + u64::from(shift > 0)) << shift;
        if byte & 0x80 != 0 {
            return u32::try_from(number).map(|number| number as usize).or(Err(Error::TooLarge));
        }
    }
    Err(Error::TooLarge)
}

fn push_number(patch: &mut Vec<u8>, mut number: usize) {
    while number > 0x7F {
        patch.push(number as u8 & 0x7F);
        number = (number >> 7) - 1;
    }
    patch.push(number as u8 | 0x80);
}

fn push_action(patch: &mut Vec<u8>, action: usize, length: usize) {
    if length > 0 {
        push_number(patch, (length - 1) << 2 | action);
    }
}
