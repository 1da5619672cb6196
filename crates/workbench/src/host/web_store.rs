//! Records in a browser: IndexedDB, behind a copy in memory, since that answers only later.

use crate::model::{Record, Store};
use anyhow::{Context, Result, anyhow};
use eframe::egui;
use idb::{Database, KeyRange, ObjectStore, Transaction, TransactionMode};
use js_sys::Uint8Array;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

const DATABASE: &str = "faxsprite-workbench";
const RECORDS: &str = "records";
/// In the storage that a tab has to itself, and keeps through a reload.
const OWN_KEY: &str = "faxsprite-workbench.step";
/// How the keys of the releases start, in local storage.
const OLD_PREFIX: &str = "faxsprite-workbench.";
const BLOCKED: &str = "the browser blocks this page's storage";
const FULL: &str = "the browser's storage is full. File > Earlier work can make room";

#[derive(Clone)]
pub struct WebStore(Rc<Inner>);

struct Inner {
    database: Option<Database>,
    records: RefCell<BTreeMap<String, Arc<[u8]>>>,
    /// The keys whose last write has failed.
    refused: RefCell<BTreeSet<String>>,
    context: RefCell<Option<egui::Context>>,
}

fn local_storage() -> Option<web_sys::Storage> {
    web_sys::window()?.local_storage().ok()?
}

fn tab_storage() -> Option<web_sys::Storage> {
    web_sys::window()?.session_storage().ok()?
}

/// What the releases have kept, under the names that their files have on the desktop.
fn old_records() -> Option<Vec<Record>> {
    let storage = local_storage()?;
    let record = |at| {
        let key = storage.key(at).ok()??;
        let name = format!("{}.json", key.strip_prefix(OLD_PREFIX)?);
        Some((name, storage.get_item(&key).ok()??.into_bytes().into()))
    };
    Some((0..storage.length().ok()?).filter_map(record).collect())
}

impl WebStore {
    pub async fn open() -> WebStore {
        let builder = Database::builder(DATABASE).version(1);
        let database = builder.add_object_store(ObjectStore::builder(RECORDS)).build().await.ok();
        let (records, refused, context) = Default::default();
        let store = WebStore(Rc::new(Inner { database, records, refused, context }));
        store.refresh().await;
        store
    }

    /// Has the window drawn when a write has failed, and catches up with the other tabs whenever the
    /// user comes back to this one.
    pub fn attach(&self, context: egui::Context) {
        self.0.context.replace(Some(context));
        let store = self.clone();
        let on_focus = Closure::<dyn Fn()>::new(move || {
            let store = store.clone();
            spawn_local(async move { store.refresh().await });
        });
        let on_focus = on_focus.into_js_value();
        web_sys::window().inspect(|window| window.set_onfocus(Some(on_focus.unchecked_ref())));
    }

    async fn refresh(&self) {
        let mut records = BTreeMap::from_iter(old_records().unwrap_or_default());
        if self.read_into(&mut records).await.is_some() || self.0.records.borrow().is_empty() {
            self.0.records.replace(records);
        }
    }

    async fn read_into(&self, records: &mut BTreeMap<String, Arc<[u8]>>) -> Option<()> {
        let (_transaction, table) = self.begin(TransactionMode::ReadOnly)?;
        // Thousands of steps come in one answer. Only the blobs' keys sort before these.
        let steps = KeyRange::lower_bound(&"s".into(), None).ok()?;
        let keys = table.get_all_keys(None, None).ok()?.into_future();
        let steps = table.get_all(Some(steps.into()), None).ok()?.into_future();
        let (keys, steps) = (keys.await.ok()?, steps.await.ok()?);
        let (blobs, others) = keys.split_at(keys.len() - steps.len());
        let bytes = |value: &JsValue| Arc::from(Uint8Array::new(value).to_vec());
        for (key, value) in others.iter().zip(&steps) {
            records.insert(key.as_string()?, bytes(value));
        }
        let mut requests = Vec::new();
        for key in blobs {
            // A blob is named by its contents, and so never changes.
            match self.get(&key.as_string()?) {
                Ok(known) => _ = records.insert(key.as_string()?, known),
                Err(_) => requests.push((key, table.get(key.clone()).ok()?.into_future())),
            }
        }
        for (key, request) in requests {
            records.insert(key.as_string()?, bytes(&request.await.ok()??));
        }
        Some(())
    }

    fn begin(&self, mode: TransactionMode) -> Option<(Transaction, ObjectStore)> {
        let transaction = self.0.database.as_ref()?.transaction(&[RECORDS], mode).ok()?;
        let table = transaction.object_store(RECORDS).ok()?;
        Some((transaction, table))
    }
}

impl Store for WebStore {
    fn keys(&self) -> BTreeSet<String> {
        self.0.records.borrow().keys().cloned().collect()
    }

    fn get(&self, key: &str) -> Result<Arc<[u8]>> {
        self.0.records.borrow().get(key).cloned().context("it is gone")
    }

    fn put(&mut self, records: Vec<Record>) -> Result<()> {
        let (transaction, table) = self.begin(TransactionMode::ReadWrite).context(BLOCKED)?;
        for (key, bytes) in &records {
            table.put(&Uint8Array::from(&**bytes), Some(&key.into())).map_err(|_| anyhow!(FULL))?;
        }
        // Committed at once, so that it is stored even if the page is being left.
        let outcome = transaction.commit().map_err(|_| anyhow!(FULL))?.into_future();
        self.0.records.borrow_mut().extend(records.clone());
        let store = self.0.clone();
        spawn_local(async move {
            let is_stored = outcome.await.is_ok_and(|it| it.is_committed());
            let (mut copy, mut refused) = (store.records.borrow_mut(), store.refused.borrow_mut());
            let (last, _) = records.last().cloned().unwrap_or_default();
            let is_new = if is_stored { refused.remove(&last) } else { refused.insert(last) };
            records.iter().filter(|_| !is_stored).for_each(|(key, _)| _ = copy.remove(key));
            store.context.borrow().iter().filter(|_| is_new).for_each(|it| it.request_repaint());
        });
        Ok(())
    }

    fn remove(&mut self, key: &str) -> Result<()> {
        let (_transaction, table) = self.begin(TransactionMode::ReadWrite).context(BLOCKED)?;
        table.delete(JsValue::from(key)).map_err(|_| anyhow!(BLOCKED))?;
        let old = format!("{OLD_PREFIX}{}", key.trim_end_matches(".json"));
        local_storage().inspect(|storage| _ = storage.remove_item(&old));
        self.0.records.borrow_mut().remove(key);
        self.0.refused.take();
        Ok(())
    }

    fn failure(&self) -> Option<String> {
        (!self.0.refused.borrow().is_empty()).then(|| FULL.into())
    }

    fn own(&self) -> Option<String> {
        tab_storage()?.get_item(OWN_KEY).ok()?
    }

    fn set_own(&mut self, step: &str) {
        // Without it, a reload goes on with the latest work of any tab.
        tab_storage().inspect(|storage| _ = storage.set_item(OWN_KEY, step));
    }
}
