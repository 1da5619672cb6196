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

use eframe::egui::{Event, Key, Modifiers, Pos2, Rect, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Slot};
use faxsprite_rom::patch::Format;
use samples::*;
use user::*;
