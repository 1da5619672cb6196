//! What users do in the workbench, driven through its window with no display.

mod console;
mod debugging;
mod devices;
mod editing;
mod exporting;
mod inspecting;
mod keeping;
mod keys;
mod layout;
mod opening;
mod playing;
#[path = "../samples/mod.rs"]
mod samples;
mod touch;
mod tuning;
mod user;
