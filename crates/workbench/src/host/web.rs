//! Files in a browser: uploads that stay in the page, downloads, and local storage.

use super::gamepad::Gamepads;
use super::{Host, Speaker};
use crate::model::{Disk, FILE_LIMIT, File, NoDisk, Store};
use anyhow::{Context, Result, anyhow, ensure};
use eframe::egui::{self, DroppedFileHandle};
use faxsprite_engine::Buttons;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, HtmlAnchorElement, HtmlInputElement, Url};

/// Other pages of the same site share the storage.
const KEY_PREFIX: &str = "faxsprite-workbench.";
/// In the storage that a tab has to itself, and keeps through a reload.
const OWN_KEY: &str = "faxsprite-workbench.own";

/// A web page as a [`Host`].
pub struct Browser {
    page: web_sys::Document,
    chooser: HtmlInputElement,
    inbox: Inbox,
    /// The last download, kept until the next so that the browser can finish reading it.
    download: Option<String>,
    announced: String,
    gamepads: Gamepads,
}

#[derive(Clone)]
struct Inbox {
    files: Rc<RefCell<Vec<Result<File>>>>,
    context: egui::Context,
}

impl Inbox {
    /// Files that came together arrive together, so that a scene finds its scripts.
    fn fill(&self, files: Vec<web_sys::File>) {
        let inbox = self.clone();
        spawn_local(async move {
            let mut batch = Vec::new();
            for file in files {
                batch.push(
                    read(&file).await.with_context(|| format!("cannot read {}", file.name())),
                );
            }
            inbox.files.borrow_mut().extend(batch);
            inbox.context.request_repaint();
        });
    }
}

async fn read(file: &web_sys::File) -> Result<File> {
    ensure!(file.size() <= FILE_LIMIT as f64, "it is larger than the limit of {FILE_LIMIT} bytes");
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(in_words)?;
    Ok(File { path: file.name().into(), bytes: js_sys::Uint8Array::new(&buffer).to_vec() })
}

pub(super) fn in_words(error: JsValue) -> anyhow::Error {
    anyhow!(String::from(error.unchecked_into::<js_sys::Object>().to_string()))
}

fn storage() -> Result<web_sys::Storage> {
    let window = web_sys::window().context("there is no window")?;
    window.local_storage().map_err(in_words)?.context("the browser gives this page no storage")
}

fn tab_storage() -> Option<web_sys::Storage> {
    web_sys::window()?.session_storage().ok()?
}

impl Browser {
    pub fn new(page: web_sys::Document, context: egui::Context) -> Result<Browser> {
        let inbox = Inbox { files: Rc::default(), context };
        let chooser: HtmlInputElement =
            page.create_element("input").map_err(in_words)?.unchecked_into();
        chooser.set_type("file");
        chooser.set_multiple(true);
        let (input, target) = (chooser.clone(), inbox.clone());
        let on_change = Closure::<dyn Fn()>::new(move || {
            let Some(list) = input.files() else { return };
            target.fill((0..list.length()).filter_map(|index| list.get(index)).collect());
            // Without this, choosing the same file again would count as no change.
            input.set_value("");
        });
        chooser.set_onchange(Some(on_change.into_js_value().unchecked_ref()));
        let (download, announced, gamepads) = Default::default();
        Ok(Browser { page, chooser, inbox, download, announced, gamepads })
    }

    fn download(&mut self, name: &str, bytes: &[u8]) -> Result<(), JsValue> {
        let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(bytes));
        let url = Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence(&parts)?)?;
        let link: HtmlAnchorElement = self.page.create_element("a")?.unchecked_into();
        link.set_href(&url);
        link.set_download(name);
        link.click();
        self.download.replace(url).map_or(Ok(()), |old| Url::revoke_object_url(&old))
    }
}

impl Store for Browser {
    fn keys(&self) -> Result<Vec<String>> {
        let storage = storage()?;
        let keys =
            (0..storage.length().map_err(in_words)?).filter_map(|at| storage.key(at).ok()?);
        Ok(keys.filter_map(|key| key.strip_prefix(KEY_PREFIX).map(String::from)).collect())
    }

    fn remove(&mut self, key: &str) -> Result<()> {
        storage()?.remove_item(&format!("{KEY_PREFIX}{key}")).map_err(in_words)
    }

    fn own(&self) -> Option<String> {
        tab_storage()?.get_item(OWN_KEY).ok()?
    }

    fn set_own(&mut self, text: &str) {
        // Without it, a reload goes on with the latest work of any tab.
        _ = tab_storage().map(|storage| {
            storage.set_item(OWN_KEY, text).or_else(|_| storage.remove_item(OWN_KEY))
        });
    }

    fn get(&self, key: &str) -> Result<Option<String>> {
        storage()?.get_item(&format!("{KEY_PREFIX}{key}")).map_err(in_words)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        storage()?.set_item(&format!("{KEY_PREFIX}{key}"), value).map_err(in_words)
    }
}

impl Host for Browser {
    fn disk(&self) -> Rc<dyn Disk> {
        Rc::new(NoDisk)
    }

    fn gamepad(&mut self) -> Buttons {
        self.gamepads.held()
    }

    fn speaker(&mut self) -> Result<Box<dyn Speaker>> {
        Ok(Box::new(super::web_sound::Output::open().map_err(in_words)?))
    }

    fn asks_for_names(&self) -> bool {
        false
    }

    fn choose_files(&mut self) {
        self.chooser.click();
    }

    fn receive(&mut self, dropped: Vec<DroppedFileHandle>) {
        self.inbox.fill(dropped.iter().filter_map(|file| file.web_file().cloned()).collect());
    }

    fn take_files(&mut self) -> Vec<Result<File>> {
        self.inbox.files.take()
    }

    fn choose_output(&mut self, suggestion: &Path) -> Result<Option<PathBuf>> {
        Ok(suggestion.file_name().map(PathBuf::from))
    }

    /// A download replaces nothing, so the inputs are safe.
    fn write(&mut self, path: &Path, bytes: &[u8], _inputs: &[PathBuf]) -> Result<()> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        self.download(&name, bytes).map_err(in_words)
    }

    fn announce(&mut self, status: &str) {
        if status != self.announced
            && let Some(element) = self.page.get_element_by_id("status")
        {
            element.set_text_content(Some(status));
            status.clone_into(&mut self.announced);
        }
    }
}
