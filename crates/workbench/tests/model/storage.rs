//! A browser's storage, and tabs that share it.

use anyhow::{Context, Result, ensure};
use faxsprite_workbench::model::{EarlierRow, Record, Store, Workbench};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Storage {
    records: Rc<RefCell<BTreeMap<String, Arc<[u8]>>>>,
    /// In bytes, as is the budget.
    pub quota: Option<usize>,
    pub budget: Option<usize>,
    own: Option<String>,
}

impl Storage {
    pub fn size(&self) -> usize {
        self.records.borrow().values().map(|it| it.len()).sum()
    }

    pub fn set(&mut self, key: &str, text: impl ToString) {
        self.put(vec![(key.into(), text.to_string().into_bytes().into())]).unwrap();
    }
}

impl Store for Storage {
    fn keys(&self) -> BTreeSet<String> {
        self.records.borrow().keys().cloned().collect()
    }

    fn get(&self, key: &str) -> Result<Arc<[u8]>> {
        self.records.borrow().get(key).cloned().context("it is gone")
    }

    fn put(&mut self, records: Vec<Record>) -> Result<()> {
        let size = self.size() + records.iter().map(|(_, it)| it.len()).sum::<usize>();
        ensure!(self.quota.is_none_or(|quota| size <= quota), "the quota is exceeded");
        self.records.borrow_mut().extend(records);
        Ok(())
    }

    fn remove(&mut self, key: &str) -> Result<()> {
        self.records.borrow_mut().remove(key);
        Ok(())
    }

    fn budget(&self) -> usize {
        self.budget.unwrap_or(usize::MAX)
    }

    fn own(&self) -> Option<String> {
        self.own.clone()
    }

    fn set_own(&mut self, step: &str) {
        self.own = Some(step.into());
    }
}

pub struct Tab {
    pub bench: Workbench,
    pub storage: Storage,
}

impl Tab {
    pub fn first() -> Tab {
        Tab::load(Storage::default())
    }

    pub fn open(storage: &Storage) -> Tab {
        Tab::load(Storage { own: None, ..storage.clone() })
    }

    /// What a reload would give, in a storage of its own.
    pub fn beside(tab: &Tab) -> Tab {
        let records = Rc::new(RefCell::clone(&tab.storage.records));
        Tab::load(Storage { records, ..tab.storage.clone() })
    }

    pub fn persist(&mut self) -> Result<()> {
        self.bench.persist(&mut self.storage)
    }

    pub fn reload(&mut self) {
        _ = self.persist();
        *self = Tab::load(self.storage.clone());
    }

    pub fn earlier(&mut self) -> Vec<EarlierRow> {
        _ = self.persist();
        self.bench.earlier(&self.storage, false, usize::MAX)
    }

    /// The key of the earlier work that has a file with these words.
    pub fn earlier_with(&mut self, words: &str) -> Option<String> {
        self.earlier().into_iter().map(|kept| kept.key).find(|key| {
            let files = self.bench.files_of_step(key).unwrap();
            files.iter().any(|file| String::from_utf8_lossy(&file.bytes).contains(words))
        })
    }

    pub fn load(mut storage: Storage) -> Tab {
        let mut bench = Workbench::restore(&mut storage);
        crate::Bench::settle(&mut bench);
        Tab { bench, storage }
    }
}
