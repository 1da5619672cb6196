//! The assembler's diagnostics: marks in the text, and a list under it.

use super::Lines;
use crate::model::Problem;
use crate::ui::{Shared, theme};
use eframe::egui::{self, Color32, RichText, Sense, Shape, Ui, pos2};

/// More than anyone reads. The first ones are usually the cause of the rest.
const MOST_SHOWN: usize = 50;

pub fn colour_of(problem: &Problem) -> Color32 {
    if problem.diagnostic.is_error() { theme::RED } else { theme::AMBER }
}

pub fn show(ui: &mut Ui, shared: &mut Shared, front: usize) {
    let problems = shared.bench.problems();
    let errors = problems.iter().filter(|problem| problem.diagnostic.is_error()).count();
    let count = |number: usize, what: &str| {
        format!("{number} {what}{}", if number == 1 { "" } else { "s" })
    };
    ui.horizontal(|ui| {
        match (errors, problems.len()) {
            (0, 0) => ui.colored_label(theme::GREEN, "No problems"),
            (0, warnings) => ui.colored_label(theme::AMBER, count(warnings, "warning")),
            _ => ui.colored_label(theme::RED, count(errors, "error")),
        };
        if errors > 0 {
            ui.weak("The game runs without these edits.");
        } else if let Some(free) = shared.bench.free_bytes() {
            ui.weak(format!("{} free for scripts", count(free, "byte")));
        }
    });
    if problems.is_empty() {
        return;
    }
    let area = egui::ScrollArea::vertical()
        .auto_shrink([false, true])
        .max_height(96.0)
        .min_scrolled_height(96.0);
    area.show(ui, |ui| {
        for problem in problems.iter().take(MOST_SHOWN) {
            let line = problem.place.map_or(String::new(), |place| match place.document == front {
                true => format!("Line {}: ", place.line),
                false => {
                    format!("{}:{}: ", shared.bench.documents()[place.document].title(), place.line)
                }
            });
            let text = RichText::new(format!("{line}{}", problem.diagnostic.message))
                .color(colour_of(problem));
            let response = ui.add(egui::Label::new(text).sense(Sense::click()));
            if response.clicked() {
                shared.reveal = problem.place;
            }
            let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
            // A warning may stay for long, so it takes one line.
            if problem.diagnostic.is_error() {
                advice(ui, problem);
            } else {
                response.on_hover_ui(|ui| advice(ui, problem));
            }
        }
    });
}

/// What would happen, and how to fix it.
pub fn advice(ui: &mut Ui, problem: &Problem) {
    for line in problem.diagnostic.notes.iter().chain(&problem.diagnostic.help) {
        ui.label(RichText::new(line).size(12.5).weak());
    }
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
