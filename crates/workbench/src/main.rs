//! Starts the workbench in a window, or in a web page.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use faxsprite_workbench::{App, host};

#[cfg(not(target_arch = "wasm32"))]
fn main() -> anyhow::Result<()> {
    use clap::Parser;
    use std::path::PathBuf;

    const NAME: &str = "faxsprite-workbench";

    /// Edit a Faxanadu behaviour script and watch it run
    #[derive(Parser)]
    #[command(name = NAME, version, after_help = "Examples:\n  faxsprite-workbench\n  faxsprite-workbench Faxanadu.nes enemies.basm")]
    struct Arguments {
        /// A ROM, patches, scripts, a scene, a movie or a RAM dump to open
        files: Vec<PathBuf>,
    }

    let Arguments { files } = Arguments::try_parse().unwrap_or_else(|words| {
        tell_without_console(&words);
        words.exit()
    });
    let folder = eframe::storage_dir(NAME).unwrap_or_else(|| format!(".{NAME}").into());
    let mut desktop = host::Desktop::new(folder, host::System::default());
    files.iter().for_each(|path| desktop.open(path));

    let viewport = eframe::egui::ViewportBuilder::default()
        .with_title("faxsprite workbench")
        .with_app_id(NAME)
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([360.0, 480.0])
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let create: eframe::AppCreator =
        Box::new(|context| Ok(Box::new(App::new(&context.egui_ctx, Box::new(desktop)))));
    eframe::run_native(NAME, options, create)
        .map_err(|cause| anyhow::anyhow!("cannot open a window: {cause}"))
        .inspect_err(|error| tell_without_console(error))
}

/// On Windows, a release build has no console to print to.
#[cfg(not(target_arch = "wasm32"))]
fn tell_without_console(words: &dyn std::fmt::Display) {
    if cfg!(all(windows, not(debug_assertions))) {
        let dialog = rfd::MessageDialog::new().set_title("faxsprite workbench");
        dialog.set_description(words.to_string()).show();
    }
}

#[cfg(target_arch = "wasm32")]
fn main() {
    use wasm_bindgen::JsCast;

    let page = web_sys::window().and_then(|window| window.document()).expect("there is a page");
    let element = |id| page.get_element_by_id(id).expect("index.html has this element");
    let (canvas, loading) = (element("workbench").unchecked_into(), element("loading"));
    wasm_bindgen_futures::spawn_local(async move {
        let store = host::WebStore::open().await;
        let create: eframe::AppCreator = Box::new(|context| {
            let browser = host::Browser::new(page, store, context.egui_ctx.clone())?;
            Ok(Box::new(App::new(&context.egui_ctx, Box::new(browser))))
        });
        let options = eframe::WebOptions { dithering: false, ..Default::default() };
        match eframe::WebRunner::new().start(canvas, options, create).await {
            Ok(()) => loading.remove(),
            Err(cause) => {
                loading.set_text_content(Some(&format!("The workbench cannot start: {cause:?}")))
            }
        }
    });
}
