//! From the engine's data model back to a ROM's banks. Only what has changed is written, and it is
//! read back before the ROM is given out.

mod home;
mod lists;
mod pack;
mod part;
#[cfg(test)]
mod tests;

use crate::decode::frames::{Owner, Table};
use crate::space::{LIST_BANK, Reserved};
use crate::{Rom, own_art};
use faxsprite_engine::GameData;
use faxsprite_engine::data::{Animation, SPRITE_KINDS};
use home::Home;
use pack::Record;
pub use part::Part;
use part::{Contents, contents};
use std::collections::BTreeMap;

/// Why changed data cannot be written into a ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EncodeError {
    #[error("bank {bank} has no room for {part}: it lacks {missing} bytes")]
    NoRoom { part: Part, bank: u8, missing: usize },
    #[error("no bank has room for the {size} bytes of {part}")]
    NoBank { part: Part, size: usize },
    #[error("{0} cannot be changed, since this ROM does not keep that as the retail game does")]
    Foreign(Part),
    #[error("{0} cannot be stored in the game's format")]
    Unfit(Part),
    #[error("{0} would change too, since the ROM has the same bytes for something that is changed")]
    Shared(Part),
}

impl Rom {
    /// Writes `after` into a copy of this ROM, whose data is `before`. Derived data, such as a
    /// screen's start, is not stored, and neither are blocks that no screen shows.
    pub fn encode(&self, before: &GameData, after: &GameData) -> Result<Rom, EncodeError> {
        self.encode_around(before, after, &[], &[])
    }

    /// As [`encode`](Self::encode), but leaves the `reserved` bytes alone. The annex's `scripts`
    /// may overlap old art.
    pub fn encode_around(
        &self,
        before: &GameData,
        after: &GameData,
        scripts: &[Reserved],
        reserved: &[Reserved],
    ) -> Result<Rom, EncodeError> {
        let rom = self.encode_parts(before, after, &[scripts, reserved].concat())?;
        own_art::encode(self, rom, after, scripts, reserved)
    }

    fn encode_parts(
        &self,
        before: &GameData,
        after: &GameData,
        reserved: &[Reserved],
    ) -> Result<Rom, EncodeError> {
        let old = contents(before);
        let (same, changed): (Contents, Contents) =
            contents(after).into_iter().partition(|(part, new)| old.get(part) == Some(new));
        let mut tables = after.tables.clone();
        for id in (0..SPRITE_KINDS)
            .filter(|&id| after.tables.model(id) == id)
            .filter(|&id| before.animations[usize::from(id)] != after.animations[usize::from(id)])
        {
            let (entry, wanted) = (Animation::table_entry(id), after.animations[usize::from(id)]);
            if let Some(wanted) =
                wanted.filter(|_| Animation::from_table_entry(tables.word_at(entry)) != wanted)
            {
                let bytes = (wanted.routines()[0] - 1).to_le_bytes();
                (entry..).zip(bytes).for_each(|(address, byte)| tables.set_at(address, byte));
            }
        }
        let rom = self.with_tables(&tables);
        if changed.is_empty() {
            return Ok(rom);
        }
        let taken =
            [reserved, &own_art::rooms(&self.tables()), &own_art::annex_in(&tables)].concat();
        let rom = self.rewrite(rom, [before, after], &old, &changed, &taken)?;

        // Refuse to change a part that a hack's own code loads differently from the decoder.
        let (stored, written) = (contents(&self.data()), contents(&rom.data()));
        for (&part, content) in &changed {
            if old.contains_key(&part) && stored.get(&part) != old.get(&part) {
                return Err(EncodeError::Foreign(part));
            } else if written.get(&part) != Some(content) {
                return Err(EncodeError::Unfit(part));
            }
        }
        let is_spoiled = |part: &&Part| stored.get(part) != written.get(part);
        same.keys().find(is_spoiled).map_or(Ok(rom), |&part| Err(EncodeError::Shared(part)))
    }

    /// Writes the `changed` parts into `rom`, a copy of this ROM that already has the new tables.
    fn rewrite(
        &self,
        mut rom: Rom,
        [before, after]: [&GameData; 2],
        old: &Contents,
        changed: &Contents,
        reserved: &[Reserved],
    ) -> Result<Rom, EncodeError> {
        let mut banks: BTreeMap<u8, Vec<Record>> = BTreeMap::new();
        let mut add = |part, home: Home, new| {
            let Home { bank, addresses, pointer } = home;
            banks.entry(bank).or_default().push(Record { part, old: addresses, pointer, new });
        };
        for owner in [Owner::Sprites, Owner::Hero, Owner::Portraits] {
            let Ok(table) = Table::of(self, owner) else { continue };
            let is_new = |part: &Part| matches!(*part, Part::Frame(of, n) if of == owner && usize::from(n) >= table.length());
            // Its entries are filled in once the frames have their places.
            let longer = changed.keys().any(is_new).then(|| vec![0; 2 * 256]);
            add(Part::FrameTable(owner), Home::of_frame_table(&table), longer);
            for part in (0..=u8::MAX).take(table.length()).map(|n| Part::Frame(owner, n)) {
                if !old.contains_key(&part) {
                    Home::of(self, before, part).into_iter().for_each(|home| add(part, home, None));
                }
            }
        }
        // Locating a map means unpacking it, so skip the maps unless a map or a door has changed.
        let is_map = |part: &Part| matches!(part, Part::Blocks(_) | Part::Neighbours(_));
        let has_maps = changed.keys().any(|part| is_map(part) || matches!(part, Part::Doors(_)));
        let matters = |part: &&Part| !changed.contains_key(part) && (has_maps || !is_map(part));
        for &part in old.keys().filter(matters) {
            Home::of(self, before, part).into_iter().for_each(|home| add(part, home, None));
        }
        for (&part, content) in changed {
            let home = Home::of(self, before, part).ok_or(EncodeError::Foreign(part))?;
            let bytes = content.as_ref().and_then(|content| home::stored(self, part, content));
            add(part, home, Some(bytes.ok_or(EncodeError::Unfit(part))?));
        }
        banks.get_mut(&LIST_BANK).into_iter().for_each(|it| lists::keep_order(self, after, it));
        for (bank, records) in banks {
            if records.iter().any(|record| record.new.is_some()) {
                let packed = pack::pack(bank, rom.bank(bank), &records, reserved)?;
                rom.set_bank(bank, &packed);
            }
        }
        Ok(rom)
    }
}
