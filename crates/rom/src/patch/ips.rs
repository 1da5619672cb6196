//! IPS: records of an offset and bytes, with the usual extensions for runs and truncation.

use super::{Error, Piece, Reader, differences, pieces};
use crate::MAX_FILE_SIZE;

pub const MAGIC: &[u8] = b"PATCH";
const END: &[u8] = b"EOF";
const RECORD_HEADER: usize = 5;
const LONGEST_RECORD: usize = 0xFFFF;
/// A repeat must save more than a run-length record and the next record's header cost.
const SHORTEST_REPEAT: usize = 8 + RECORD_HEADER + 1;
/// Without this limit, a small patch full of long runs could take minutes to apply.
const MOST_BYTES_WRITTEN: usize = 16 * MAX_FILE_SIZE;

// No record can start at the offset that spells the end mark, since no file reaches it.
const _: () = assert!(MAX_FILE_SIZE < u32::from_be_bytes(*b"\0EOF") as usize);

pub fn apply(source: &[u8], patch: &[u8]) -> Result<Vec<u8>, Error> {
    let mut reader = Reader { patch, at: MAGIC.len() };
    let mut target = source.to_vec();
    let mut written = 0;
    while !reader.rest().starts_with(END) {
        let offset = number(reader.take(3)?);
        let literal = number(reader.take(2)?);
        let length = if literal == 0 { number(reader.take(2)?) } else { literal };
        let bytes = reader.take(literal.max(1))?;
        written += length;
        if offset + length > MAX_FILE_SIZE || written > MOST_BYTES_WRITTEN {
            return Err(Error::TooLarge);
        }
        if length == 0 {
            return Err(Error::Malformed { at: reader.at - 3, cause: "a run has no length" });
        }
        target.resize(target.len().max(offset + length), 0);
        match literal {
            0 => target[offset..][..length].fill(bytes[0]),
            _ => target[offset..][..length].copy_from_slice(bytes),
        }
    }
    reader.take(END.len())?;
    // Editors and servers that take a patch for text add a line end.
    let is_padding = |bytes: &[u8]| bytes.iter().all(|byte| b"\r\n\x1A".contains(byte));
    match reader.rest().split_at_checked(3) {
        _ if is_padding(reader.rest()) => {}
        Some((size, rest)) if is_padding(rest) => target.truncate(number(size)),
        _ => return Err(Error::Malformed { at: reader.at, cause: "bytes follow its end mark" }),
    }
    Ok(target)
}

pub fn create(source: &[u8], target: &[u8]) -> Vec<u8> {
    let mut patch = MAGIC.to_vec();
    for run in differences(source, target, RECORD_HEADER) {
        for start in run.clone().step_by(LONGEST_RECORD) {
            let bytes = &target[start..run.end.min(start + LONGEST_RECORD)];
            for (at, piece) in pieces(bytes, SHORTEST_REPEAT) {
                push_number(&mut patch, start + at, 3);
                match piece {
                    Piece::Literal(bytes) => {
                        push_number(&mut patch, bytes.len(), 2);
                        patch.extend(bytes);
                    }
                    Piece::Repeat { byte, count } => {
                        push_number(&mut patch, 0, 2);
                        push_number(&mut patch, count, 2);
                        patch.push(byte);
                    }
                }
            }
        }
    }
    patch.extend(END);
    if target.len() < source.len() {
        push_number(&mut patch, target.len(), 3);
    }
    patch
}

fn number(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

fn push_number(patch: &mut Vec<u8>, number: usize, size: usize) {
    patch.extend((0..size).rev().map(|place| (number >> (8 * place)) as u8));
}
