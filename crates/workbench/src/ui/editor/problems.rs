//! The assembler's diagnostics: marks in the text, and a list under it.

use super::Lines;
use crate::model::Problem;
use crate::ui::{Shared, theme, widgets};
use eframe::egui::{self, Color32, RichText, Sense, Shape, Ui, pos2};
use faxsprite_explore::count;

/// More than anyone reads. The first ones are usually the cause of the rest.
const MOST_SHOWN: usize = 50;
const LEAST_HEIGHT: f32 = 40.0;

pub fn colour_of(problem: &Problem) -> Color32 {
    if problem.diagnostic.is_error() { theme::RED } else { theme::AMBER }
}

pub fn show(ui: &mut Ui, shared: &mut Shared, front: usize, height: f32) {
    let problems = shared.bench.problems();
    let errors = problems.iter().filter(|problem| problem.diagnostic.is_error()).count();
    // A low pane needs its room for the line that is being typed.
    if let Some(first) = problems.first().filter(|_| height < LEAST_HEIGHT) {
        let line = first.place.map(|place| format!("{}: ", shared.bench.name_of(place)));
        let text = RichText::new(line.unwrap_or_default() + &first.diagnostic.message);
        let label = egui::Label::new(text.color(colour_of(first))).truncate().sense(Sense::click());
        if let (true, Some(place)) = (ui.add(label).clicked(), first.place) {
            shared.go_to(place, None);
        }
        return;
    }
    ui.horizontal_wrapped(|ui| {
        match (errors, problems.len()) {
            (0, 0) => ui.colored_label(theme::GREEN, "No problems"),
            (0, warnings) => ui.colored_label(theme::AMBER, count(warnings, "warning")),
            _ => ui.colored_label(theme::RED, count(errors, "error")),
        };
        if let Some(note) = shared.bench.fallback_note() {
            ui.weak(note);
        }
    });
    if problems.is_empty() {
        return;
    }
    let area = widgets::up_to(height).auto_shrink([false, true]);
    let mut clicked = None;
    area.show(ui, |ui| {
        for problem in problems.iter().take(MOST_SHOWN) {
            let line = problem.place.map_or(String::new(), |place| match place.document == front {
                true => format!("Line {}: ", place.line),
                false => format!("{}: ", shared.bench.name_of(place)),
            });
            let text = RichText::new(format!("{line}{}", problem.diagnostic.message))
                .color(colour_of(problem));
            let response = ui.add(egui::Label::new(text).sense(Sense::click()));
            if response.clicked() {
                clicked = problem.place.zip(problem.diagnostic.span);
            }
            let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
            // A warning may stay for long, so it takes one line where there is a pointer.
            if problem.diagnostic.is_error() || crate::ui::touch::is_finger(ui) {
                advice(ui, problem);
            } else {
                response.on_hover_ui(|ui| advice(ui, problem));
            }
        }
    });
    if let Some((place, span)) = clicked {
        shared.go_to(place, Some(span.start..span.start));
    }
}

/// What would happen, and how to fix it.
pub fn advice(ui: &mut Ui, problem: &Problem) {
    for line in problem.diagnostic.notes.iter().chain(&problem.diagnostic.help) {
        ui.label(widgets::note(for_the_window(line), theme::FAINT));
    }
}

/// The assembler words its advice for the command line.
fn for_the_window(advice: &str) -> String {
    let ways = [
        ("`faxsprite list sprites`", "Add a sprite"),
        ("`faxsprite list tunables`", "the Sprite tab"),
        ("--allow-hazards", "Run > Allow hazards"),
    ];
    ways.into_iter().fold(advice.into(), |text, (command, control)| text.replace(command, control))
}

/// The problems of a document, each with its bytes.
pub fn within(
    shared: &Shared,
    document: usize,
) -> impl Iterator<Item = (&Problem, std::ops::Range<usize>)> {
    let problems = shared.bench.problems().iter().take(MOST_SHOWN);
    let here = problems
        .filter(move |problem| problem.place.is_some_and(|place| place.document == document));
    here.filter_map(|problem| Some((problem, problem.diagnostic.span?.range())))
}

pub fn underline(painter: &egui::Painter, lines: &Lines, shared: &Shared, document: usize) {
    for (problem, bytes) in within(shared, document) {
        let (start, end) = (lines.caret(bytes.start), lines.caret(bytes.end));
        let end = if end.top() > start.top() { lines.visible.right() } else { end.left() };
        let (left, right) = (start.left(), end.max(start.left() + 8.0));
        let wave = |step: usize| {
            pos2(left + 2.0 * step as f32, start.bottom() - 0.5 - (step % 2 * 2) as f32)
        };
        let points = (0..=((right - left) / 2.0) as usize).map(wave);
        painter.add(Shape::line(points.collect(), (1.0, colour_of(problem))));
    }
}
