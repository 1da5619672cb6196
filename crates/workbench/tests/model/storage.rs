//! A browser's storage, and tabs that share it.

use anyhow::{Result, ensure};
use faxsprite_workbench::model::{Keeper, NoDisk, Store, Workbench};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Storage {
    texts: Rc<RefCell<BTreeMap<String, String>>>,
    /// In bytes.
    quota: Option<usize>,
    own: Option<String>,
}

impl Storage {
    pub fn with_quota(bytes: usize) -> Storage {
        Storage { quota: Some(bytes), ..Storage::default() }
    }
}

impl Store for Storage {
    fn keys(&self) -> Result<Vec<String>> {
        Ok(self.texts.borrow().keys().cloned().collect())
    }

    fn get(&self, key: &str) -> Result<Option<String>> {
        Ok(self.texts.borrow().get(key).cloned())
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let mut texts = self.texts.borrow_mut();
        let others: usize =
            texts.iter().filter(|(its, _)| *its != key).map(|(_, it)| it.len()).sum();
        ensure!(
            self.quota.is_none_or(|quota| others + value.len() <= quota),
            "the quota is exceeded"
        );
        texts.insert(key.into(), value.into());
        Ok(())
    }

    fn remove(&mut self, key: &str) -> Result<()> {
        self.texts.borrow_mut().remove(key);
        Ok(())
    }

    fn own(&self) -> Option<String> {
        self.own.clone()
    }

    fn set_own(&mut self, text: &str) {
        self.own = Some(text.into());
    }
}

pub struct Tab {
    pub bench: Workbench,
    pub keeper: Keeper,
    pub storage: Storage,
}

impl Tab {
    pub fn open(storage: &Storage) -> Tab {
        Tab::load(Storage { own: None, ..storage.clone() })
    }

    /// What a reload would give, in a storage of its own.
    pub fn beside(tab: &Tab) -> Tab {
        let texts = Rc::new(RefCell::clone(&tab.storage.texts));
        Tab::load(Storage { texts, ..tab.storage.clone() })
    }

    pub fn keep(&mut self) -> Result<()> {
        self.keeper.keep(&mut self.storage, &mut self.bench)
    }

    pub fn reload(&mut self) {
        _ = self.keep();
        *self = Tab::load(self.storage.clone());
    }

    /// The key of the earlier work that has a script with these words.
    pub fn earlier_with(&self, words: &str) -> Option<String> {
        let has_them = |key: &String| {
            let files = Keeper::salvage(&self.storage, key).unwrap();
            files.iter().any(|file| String::from_utf8_lossy(&file.bytes).contains(words))
        };
        self.keeper.earlier(&self.storage).into_iter().map(|kept| kept.key).find(has_them)
    }

    pub fn load(mut storage: Storage) -> Tab {
        let mut keeper = Keeper::default();
        let mut bench = keeper.restore(&mut storage, Rc::new(NoDisk));
        crate::Bench::settle(&mut bench);
        Tab { bench, keeper, storage }
    }
}
