//! Edit a behaviour script and watch it run, on the desktop or in a browser.
//!
//! [`model`] does the work and knows no window. With the `gui` feature, `App` draws it, and `host`
//! gives it files.

#[cfg(feature = "gui")]
pub mod host;
pub mod model;
#[cfg(feature = "gui")]
mod ui;

#[cfg(feature = "gui")]
pub use ui::App;
