//! Progress on a terminal's standard error. It clears itself when it is dropped.

use indicatif::{ProgressBar, ProgressStyle};
use std::time::Duration;

/// The frames between two updates of a bar, since an update takes longer than a frame.
const FRAMES_A_STEP: u32 = 1024;

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is well formed")
}

pub fn bar(length: u64, label: &'static str) -> ProgressBar {
    let style = style("{msg} {wide_bar} {percent}%, {eta} left");
    ProgressBar::new(length).with_style(style).with_message(label)
}

/// For work of unknown length. It ticks on a timer, since that work may report nothing for a while.
pub fn spinner(label: &'static str) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_style(style("{spinner} {elapsed} {wide_msg}"));
    spinner.enable_steady_tick(Duration::from_millis(200));
    spinner.with_message(label)
}

pub fn show_frame(bar: &ProgressBar, frame: u32) {
    if frame > 0 && frame.is_multiple_of(FRAMES_A_STEP) {
        bar.set_position(frame.into());
    }
}
