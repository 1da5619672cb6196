//! Where the lines of the laid-out text are in the window.

use super::editing::offset_of;
use super::highlight::NARROW_GAP;
use crate::ui::theme;
use eframe::egui::text::CCursor;
use eframe::egui::{Galley, Pos2, Rect, Shape};
use std::ops::Range;
use std::sync::Arc;

pub struct Lines {
    galley: Arc<Galley>,
    origin: Pos2,
    /// The top of each line, and the bottom of the last. A line may wrap onto several rows.
    edges: Vec<f32>,
    /// What the scroll area shows.
    pub visible: Rect,
}

impl Lines {
    pub fn new(galley: Arc<Galley>, origin: Pos2, visible: Rect) -> Lines {
        let ends = galley.rows.iter().filter(|row| row.ends_with_newline);
        let edges =
            [0.0].into_iter().chain(ends.map(|row| row.rect().bottom())).chain([galley.size().y]);
        Lines { edges: edges.map(|y| origin.y + y).collect(), galley, origin, visible }
    }

    /// The whole width and height of a line, counted from 1.
    pub fn rect(&self, line: usize) -> Option<Rect> {
        let down = *self.edges.get(line.checked_sub(1)?)?..=*self.edges.get(line)?;
        Some(Rect::from_x_y_ranges(self.visible.x_range(), down))
    }

    pub fn line_at(&self, y: f32) -> usize {
        self.edges.partition_point(|&top| top <= y).clamp(1, self.edges.len() - 1)
    }

    pub fn in_view(&self) -> impl Iterator<Item = (usize, Rect)> {
        let lines = self.line_at(self.visible.top())..=self.line_at(self.visible.bottom());
        lines.filter_map(|line| Some((line, self.rect(line)?)))
    }

    /// Where the character at a byte offset starts.
    pub fn caret(&self, offset: usize) -> Rect {
        let mut cursor = cursor(self.galley.text(), offset);
        cursor.prefer_next_row = true;
        self.galley.pos_from_cursor(cursor).translate(self.origin.to_vec2())
    }

    /// Tints for the matches of a search that are in view. The one at `chosen` is stronger.
    pub fn marks(&self, matches: impl Iterator<Item = Range<usize>>, chosen: usize) -> Shape {
        let [first, last] =
            [self.line_at(self.visible.top()), self.line_at(self.visible.bottom()) + 1];
        let shown = offset_of(self.galley.text(), first)..offset_of(self.galley.text(), last);
        let tint = |bytes: Range<usize>| {
            let strength = if bytes.start == chosen { 0.45 } else { 0.18 };
            let rect = self.caret(bytes.start).union(self.caret(bytes.end));
            Shape::rect_filled(rect, 2, theme::ORANGE.gamma_multiply(strength))
        };
        Shape::Vec(matches.filter(|bytes| shown.contains(&bytes.start)).map(tint).collect())
    }

    pub fn offset_at(&self, point: Pos2) -> usize {
        self.offset_of(self.galley.cursor_from_pos(point - self.origin))
    }

    /// The end of the code, if an offset is in the blanks just after it. Those may be squeezed, so
    /// that a click meant for the end of a number lands among them.
    pub fn snap_to_code(&self, offset: usize) -> usize {
        const NEAR: f32 = 24.0;
        let (before, after) = self.galley.text().split_at(offset);
        let code = before.trim_end_matches(' ');
        let comment = after.trim_start_matches(' ');
        let blanks = self.galley.text().len() - code.len() - comment.len();
        let is_in_gap = blanks > NARROW_GAP && comment.starts_with(';') && !code.ends_with('\n');
        let is_near = self.caret(offset).min.distance(self.caret(code.len()).min) < NEAR;
        if is_in_gap && is_near { code.len() } else { offset }
    }

    pub fn offset_of(&self, cursor: CCursor) -> usize {
        let text = self.galley.text();
        text.char_indices().nth(cursor.index.0).map_or(text.len(), |(offset, _)| offset)
    }
}

pub fn cursor(text: &str, offset: usize) -> CCursor {
    CCursor::new(text[..text.floor_char_boundary(offset)].chars().count())
}
