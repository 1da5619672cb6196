//! Files in a browser: uploads that stay in the page, and downloads.

use super::gamepad::Gamepads;
use super::{Host, Speaker, WebStore};
use crate::model::{FILE_LIMIT, File, Store};
use anyhow::{Context, Result, anyhow, ensure};
use eframe::egui::{self, DroppedFileHandle};
use faxsprite_engine::Buttons;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, HtmlAnchorElement, HtmlInputElement, Url};

/// A web page as a [`Host`].
pub struct Browser {
    page: web_sys::Document,
    store: WebStore,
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
    Ok(File { name: file.name(), bytes: js_sys::Uint8Array::new(&buffer).to_vec() })
}

pub(super) fn in_words(error: JsValue) -> anyhow::Error {
    anyhow!(String::from(error.unchecked_into::<js_sys::Object>().to_string()))
}

impl Browser {
    pub fn new(
        page: web_sys::Document,
        store: WebStore,
        context: egui::Context,
    ) -> Result<Browser> {
        store.attach(context.clone());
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
        Ok(Browser { page, store, chooser, inbox, download, announced, gamepads })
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

impl Host for Browser {
    fn store(&mut self) -> &mut dyn Store {
        &mut self.store
    }

    fn has_fingers(&self) -> bool {
        let query = web_sys::window().and_then(|it| it.match_media("(pointer: coarse)").ok()?);
        query.is_some_and(|query| query.matches())
    }

    fn gamepad(&mut self) -> Buttons {
        self.gamepads.held()
    }

    fn speaker(&mut self) -> Result<Box<dyn Speaker>> {
        Ok(Box::new(super::web_sound::Output::open().map_err(in_words)?))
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
