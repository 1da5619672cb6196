//! The C library: a translation of the `faxsprite` crate. `include/faxsprite.h` is generated from
//! this source, and the contract that every function relies on is in `cbindgen.toml`.

// Some constants and enums exist only to be named in the header.
#![allow(dead_code)]
// C has one namespace, so a variant carries the name of its enum.
#![allow(clippy::enum_variant_names)]

mod boundary;
mod console;
mod event;
mod game;
mod hero;
mod scene;
mod session;
mod sprite;
mod status;
#[cfg(test)]
mod tests;
mod tunable;

use std::ffi::c_char;

/// The library's version, such as "0.1.0". The text is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn fax_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
