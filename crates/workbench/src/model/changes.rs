//! What only the recording has: the set-up's sprites, and the changes to memory.

use super::Workbench;
use super::directives::placement;
use anyhow::Result;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::{BLOCKS, Field, HERO_X, HERO_Y, ID, NONE, X, Y};
use faxsprite_play::{Arrival, Change, Edit, SpriteKey, SpriteSetup};
use std::ops::Range;

/// Something that the user has done in one go, by its place in the recording.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ChangeId {
    Removed(usize),
    Added(usize),
    Edits(Range<usize>),
}

/// A [`Part`] as the list of changes has it.
pub struct ChangeRow {
    pub frame: u32,
    pub words: String,
    pub sprite: Option<SpriteKey>,
    /// It says where that sprite starts, or that it does not, as a script can.
    pub is_placing: bool,
    /// Its sprite is absent, or has no free slot, so it does nothing until an edit mends that.
    pub waits: bool,
}

impl Workbench {
    pub fn change_ids(&self) -> Vec<ChangeId> {
        let (recording, mut done) = (self.player.recording(), 0);
        let edits = recording.edits.chunk_by(belong_together).map(|group| {
            done += group.len();
            ChangeId::Edits(done - group.len()..done)
        });
        let removed = (0..recording.start.removed.len()).map(ChangeId::Removed);
        removed
            .chain((0..recording.start.sprites.len()).map(ChangeId::Added))
            .chain(edits)
            .collect()
    }

    pub fn describe(&self, part: &ChangeId) -> ChangeRow {
        let (recording, player) = (self.player.recording(), &self.player);
        let (frame, words, sprite, waits) = match part {
            &ChangeId::Removed(index) => {
                let key = &recording.start.removed[index];
                let waits = self.saved_moment().is_none() && placement(self.game(), key).is_none();
                (0, format!("{key} is removed"), Some(key.clone()), waits)
            }
            &ChangeId::Added(index) => {
                let &SpriteSetup { ref name, x, y, .. } = &recording.start.sprites[index];
                let arrival = Arrival::Placed { screen: player.start().screen(), x, y };
                let key = SpriteKey { name: name.clone(), arrival, number: 1 };
                let waits = self.starting_slot(&key).is_none();
                (0, format!("{key} is added"), Some(key), waits)
            }
            ChangeId::Edits(range) => {
                let edits = &recording.edits[range.clone()];
                let (frame, key) = (edits[0].shows_at(), edits[0].change.key());
                let waits = key.is_some_and(|key| player.history().lacks(key, frame));
                (frame, words(edits), key.cloned(), waits)
            }
        };
        let is_placing = frame == 0 && !matches!(part, ChangeId::Edits(edits) if edits.len() != 2);
        ChangeRow { frame, words, sprite, is_placing, waits }
    }

    /// Takes it out of the recording.
    pub fn remove_change(&mut self, part: &ChangeId) -> Result<()> {
        let is_edit = matches!(part, ChangeId::Edits(_));
        let mut recording = if is_edit { self.player.recording().clone() } else { self.pinned() };
        match *part {
            ChangeId::Removed(index) => _ = recording.start.removed.remove(index),
            ChangeId::Added(index) => {
                let key = self.describe(part).sprite;
                recording.start.sprites.remove(index);
                recording.edits.retain(|edit| edit.change.key() != key.as_ref());
            }
            ChangeId::Edits(ref edits) => {
                edits.clone().rev().for_each(|at| _ = recording.edits.remove(at))
            }
        }
        self.set_up("removing a change", recording)
    }
}

fn words(edits: &[Edit]) -> String {
    let changes = Vec::from_iter(edits.iter().map(|it| &it.change));
    let plain = || Vec::from_iter(changes.iter().map(|it| it.to_string())).join(", ");
    match changes[..] {
        [Change::Set(key, ID, NONE)] => format!("{key} is removed"),
        [Change::Set(key, X, x), Change::Set(_, Y, y)] => format!("{key} is moved to {x}, {y}"),
        [Change::Write(HERO_X, x), Change::Write(HERO_Y, y)] => {
            format!("the hero is moved to {x}, {y}")
        }
        [Change::Set(key, ..), ..] => format!("{key}: {}", plain()),
        _ => plain(),
    }
}

/// Whether two edits move a sprite, the hero or some blocks together.
fn belong_together(one: &Edit, next: &Edit) -> bool {
    let Some(((key, first), (other, second))) = one.change.target().zip(next.change.target())
    else {
        return false;
    };
    let is_block = |at| Field::containing(Byte(at)).is_some_and(|it| it.address == BLOCKS.0);
    let is_place = [(X.0, Y.0), (HERO_X.0, HERO_Y.0)].contains(&(first, second));
    one.is_made_with(next) && key == other && (is_place || is_block(first) && is_block(second))
}
