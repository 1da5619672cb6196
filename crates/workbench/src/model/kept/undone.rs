//! Script text that was undone. It is stored at once, since a restart ends the redo too.

use super::format::{Aside, Stored};
use super::{Keeper, Store, shelf};
use crate::model::Workbench;
use crate::model::undo::UndoneText;
use anyhow::Result;

impl Keeper {
    /// Stores what redo has lost, and a copy of what it still leads to for as long as it does.
    pub(super) fn keep_undone(
        &mut self,
        store: &mut dyn Store,
        bench: &mut Workbench,
    ) -> Result<()> {
        let (dropped, redoable) = (std::mem::take(&mut bench.undo.dropped), bench.undone_text());
        let stored = |undone: &UndoneText| -> Result<Stored> {
            let mut stored = Stored::of(&undone.work, &bench.player.breakpoints, false)?;
            (stored.spare, stored.aside) = (undone.is_one_line(), Some(Aside::Undone));
            stored.changed = shelf::next_time(0);
            Ok(stored)
        };
        let copy = redoable.as_ref().map(stored).transpose()?;
        let is_outdated = |(_, fingerprint): &mut (String, String)| {
            copy.as_ref().is_none_or(|it| it.fingerprint != *fingerprint)
        };
        // A window may have gone on from it.
        if let Some((key, _)) = self.redoable.take_if(is_outdated)
            && !key.is_empty()
            && shelf::read(store, &key).is_ok_and(|it| it.is_undone())
        {
            store.remove(&key)?;
        }
        for undone in &dropped {
            if let Some(key) = put_once(store, stored(undone)?)? {
                shelf::tidy(store, &key);
            }
            self.put_files(store, &undone.work)?;
        }
        if let Some((undone, copy)) = redoable.zip(copy).filter(|_| self.redoable.is_none()) {
            let fingerprint = copy.fingerprint.clone();
            self.redoable = Some((put_once(store, copy)?.unwrap_or_default(), fingerprint));
            self.put_files(store, &undone.work)?;
        }
        Ok(())
    }
}

/// Stores work and gives its key, unless it is set aside for good already.
fn put_once(store: &mut dyn Store, mut stored: Stored) -> Result<Option<String>> {
    let is_it =
        |it: Stored| it.aside.is_some() && !it.spare && it.fingerprint == stored.fingerprint;
    if shelf::all(store).into_iter().any(|(_, it)| it.is_ok_and(is_it)) {
        return Ok(None);
    }
    let key = shelf::new_key(store, &mut stored, false);
    shelf::write(store, &key, &stored).map(|()| Some(key))
}
