//! The migration from the releases, which kept each piece of work apart, and no history.

use super::format::{self, State};
use super::{Store, blob_key, step_key, unreadable};
use crate::model::base::digest;
use crate::model::document::Version;
use crate::model::undo::{Journal, Step};
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

/// The time given to work of the first release, which stored none. Its set-aside work gets less.
pub(super) const UNDATED: u64 = 2;

pub(super) fn is_old_key(key: &str) -> bool {
    key.ends_with(".json") && ["work", "file-", "binaries"].iter().any(|it| key.starts_with(it))
}

impl Journal {
    /// Makes each piece of work a step. Its record goes at the next start that finds the step whole.
    pub(super) fn migrate(&mut self, store: &mut dyn Store) {
        let keys = store.keys();
        let theirs = keys.iter().filter(|key| is_old_key(key));
        let (work, files): (Vec<_>, Vec<_>) = theirs.partition(|key| key.starts_with("work"));
        let mut steps = Vec::new();
        for &key in &work {
            let (id, Ok(record)) = (key.trim_end_matches(".json"), store.get(key)) else {
                continue;
            };
            match self.step_of(id, &record, store) {
                Ok((step, is_undone)) => steps.push((key, id, step, is_undone)),
                Err(why) => _ = self.unreadable.insert(key.clone(), unreadable(&why, &record)),
            }
        }
        let latest = steps.iter().filter(|it| !it.3).map(|it| it.2.time).max().unwrap_or(u64::MAX);
        for (key, id, mut step, is_undone) in steps {
            let is_stored =
                |it: &String| keys.contains(&blob_key(it)) || !self.blobs.0.contains_key(it);
            if keys.contains(&step_key(id)) && step.blobs.iter().all(is_stored) {
                _ = store.remove(key);
            }
            // Undone text was dated when it was stored, but is not the work to go on with.
            step.time = step.time.min(latest.saturating_sub(is_undone.into()));
            self.steps.entry(id.into()).or_insert(step).is_ours = true;
        }
        files.into_iter().filter(|_| work.is_empty()).for_each(|key| _ = store.remove(key));
    }

    fn step_of(&mut self, id: &str, record: &[u8], store: &dyn Store) -> Result<(Step, bool)> {
        let old: Value = format::read(record, 2)?;
        let mut state = State::unpack(&old, &self.blobs)?;
        if old["files"].is_null() {
            for document in &mut state.project.documents {
                document.fallbacks[1] = Some(Version::of(document.saved.clone()));
            }
            let names = state.project.rom.clone().into_iter().chain(state.take.scene()?.patches);
            state.files = names.map(|name| (name, String::new())).collect();
        }
        let read = |key: &str| format::read::<Value>(&store.get(key).ok()?, 1).ok();
        for (name, known) in &mut state.files {
            let text = match known.as_str() {
                "" => read("binaries.json").map(|all| all[name].clone()),
                known => read(&format!("file-{known}.json")),
            };
            if let Some(bytes) = text.and_then(|it| BASE64_STANDARD.decode(it.as_str()?).ok()) {
                *known = digest(&bytes);
                self.blobs.add(known, &bytes);
            }
        }
        let (work, blobs) = state.pack(&mut self.blobs);
        let time = old["changed"].as_u64().unwrap_or(UNDATED - u64::from(id != "work"));
        let name = "work with an older version".into();
        Ok((Step { name, time, work, blobs, ..Step::default() }, old["aside"] == "undone"))
    }
}
