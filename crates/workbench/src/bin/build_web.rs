//! Builds the workbench's web page into `target/site`.
//!
//! It links the generator of wasm-bindgen, so that its version is always the one in `Cargo.lock`
//! and nobody has to install a matching tool.

use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "web";
const PAGE_FILES: [&str; 2] = ["index.html", "start.js"];

fn main() -> Result<()> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let program = env::current_exe()?;
    let target = program.ancestors().nth(2).context("run this program through `cargo run`")?;
    let (build, site) = (target.join("web-build"), target.join("site"));

    let mut cargo = Command::new(env!("CARGO"));
    // The folder of another toolchain's programs, where the usual one lacks the target.
    if let Some(toolchain) = env::var_os("WEB_TOOLCHAIN") {
        cargo = Command::new(Path::new(&toolchain).join("cargo"));
        cargo.env("RUSTC", Path::new(&toolchain).join("rustc"));
    }
    let status = cargo
        .current_dir(package)
        .args(["build", "--bin", "faxsprite-workbench", "--target", TARGET, "--profile", PROFILE])
        .arg("--target-dir")
        .arg(&build)
        .status()
        .context("cannot start cargo")?;
    ensure!(status.success(), "the build failed; if `core` is missing: rustup target add {TARGET}");

    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(build.join(TARGET).join(PROFILE).join("faxsprite-workbench.wasm"))
        .out_name("workbench")
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(true)
        .generate(&site)?;
    for name in PAGE_FILES {
        fs::copy(package.join("web").join(name), site.join(name))
            .with_context(|| format!("cannot copy {name}"))?;
    }
    println!("The page is in {}. Any static web server can serve it.", site.display());
    Ok(())
}
