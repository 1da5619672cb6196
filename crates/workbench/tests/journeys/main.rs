//! What users do in the workbench, driven through its window with no display.

mod debugging;
mod editing;
mod exporting;
mod inspecting;
mod keeping;
mod opening;
mod playing;
mod replaying;
mod user;
