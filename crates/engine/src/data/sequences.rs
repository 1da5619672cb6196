//! The animations that a script gives a kind, as the annex holds them.
//!
//! The block starts with its size in two bytes, the first id that has any and the one after the
//! last. Then comes the offset of each of those kinds' steps, or 0, and then the steps.

use super::Tables;
use super::annex::{Block, write_size};
use crate::built_in;
use crate::isa::PLAY;
use crate::opcodes::animation::*;
use crate::ram::layout::NONE;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

/// The most steps of all of a kind's animations. The console finds one by an offset of 8 bits.
pub const MOST_STEPS: usize = 63;
const HEAD: u16 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sequence {
    /// The number by which `Play` selects it, below 255.
    pub number: u8,
    /// Each pose, and the frames for which it shows.
    pub steps: Vec<[u8; 2]>,
    /// If false, the last pose is held.
    pub loops: bool,
    /// Whether it plays during a knock-back.
    pub is_hurt: bool,
}

impl Sequence {
    /// The pose so many frames after its start.
    pub fn pose_at(&self, frame: u32) -> u8 {
        let length: u32 = self.steps.iter().map(|&[_, frames]| u32::from(frames)).sum();
        let frame = if self.loops { frame % length.max(1) } else { frame };
        let mut poses =
            self.steps.iter().flat_map(|&[pose, frames]| (0..frames).map(move |_| pose));
        poses.nth(frame as usize).or(self.steps.last().map(|&[pose, _]| pose)).unwrap_or(0)
    }
}

impl Tables {
    /// The address of a kind's steps, if it has animations.
    #[inline(always)]
    pub fn steps_of(&self, id: u8) -> Option<u16> {
        if self.has_annex() { self.find_steps(id) } else { None }
    }

    #[inline]
    fn find_steps(&self, id: u8) -> Option<u16> {
        let block = built_in::ops(self).has(PLAY).then(|| self.block(Block::Animations))?;
        let [first, end] = self.word_at(block.wrapping_add(2)).to_le_bytes();
        let index = (first..end).contains(&id).then(|| u16::from(id - first))?;
        let offset = self.word_at(block.wrapping_add(HEAD + 2 * index));
        (offset != 0).then(|| block.wrapping_add(offset))
    }
}

/// The raw animations block, or nothing if there is none.
pub fn block(tables: &Tables) -> Vec<u8> {
    tables.sized_block(Block::Animations, PLAY)
}

/// A kind's animations. A new sprite plays the first.
pub fn of_kind(tables: &Tables, id: u8) -> Vec<Sequence> {
    let mut all = Vec::<Sequence>::new();
    let Some(start) = tables.steps_of(id) else { return all };
    let byte = |offset: u8| tables.at(start.wrapping_add(offset.into()));
    for step in (FIRST_STEP..byte(END_OF_STEPS).min(0xFC)).step_by(STEP_SIZE.into()) {
        let (number, is_hurt) = (byte(step + NUMBER), step == byte(HURT_STEP));
        if number != NONE {
            all.push(Sequence { number, steps: Vec::new(), loops: false, is_hurt });
        }
        if let Some(last) = all.last_mut() {
            last.steps.push([byte(step), byte(step + FRAMES)]);
            last.loops = byte(byte(step + NEXT).wrapping_add(NUMBER)) != NONE;
        }
    }
    all
}

/// The block for these kinds, none of which has more than [`MOST_STEPS`].
pub fn encode(kinds: &BTreeMap<u8, Vec<Sequence>>) -> Vec<u8> {
    let (first, last) = (kinds.keys().next().copied(), kinds.keys().next_back().copied());
    let ids = first.zip(last).map_or(0..0, |(first, last)| first..last + 1);
    let mut bytes = alloc::vec![0, 0, ids.start, ids.end];
    bytes.resize(usize::from(HEAD) + 2 * ids.len(), 0);
    for (id, sequences) in kinds {
        let (start, entry) = (bytes.len(), usize::from(HEAD) + 2 * usize::from(id - ids.start));
        bytes[entry..entry + 2].copy_from_slice(&(start as u16).to_le_bytes());
        bytes.extend([0, 0]);
        for sequence in sequences {
            let first = (bytes.len() - start) as u8;
            if sequence.is_hurt {
                bytes[start + usize::from(HURT_STEP)] = first;
            }
            for (index, &[pose, frames]) in sequence.steps.iter().enumerate() {
                let own = (bytes.len() - start) as u8;
                let next = match index + 1 == sequence.steps.len() {
                    false => own + STEP_SIZE,
                    true if sequence.loops => first,
                    true => own,
                };
                bytes.extend([pose, frames, next, if index == 0 { sequence.number } else { NONE }]);
            }
        }
        bytes[start] = (bytes.len() - start) as u8;
    }
    write_size(&mut bytes);
    bytes
}
