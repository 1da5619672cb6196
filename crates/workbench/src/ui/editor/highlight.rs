//! Colours for the assembler's tokens, and a layout that fits long lines into a narrow editor.

use crate::ui::{theme, widgets};
use eframe::egui::text::{LayoutJob, LayoutSection, TextFormat};
use eframe::egui::{Align, Color32};
use faxsprite_script::{TokenKind, tokens};

pub const LINE_HEIGHT: f32 = 17.0;
/// The columns that the blanks before a comment shrink to, on a line that would not fit.
pub const NARROW_GAP: usize = 2;

/// It is asked for on every turn, so the last one is kept, by its text and width.
pub type Layouts = widgets::Cached<(String, f32), LayoutJob>;

/// `column` is the width of a letter.
pub fn highlight(text: &str, width: f32, column: f32) -> LayoutJob {
    let mut job = LayoutJob { text: text.into(), ..LayoutJob::default() };
    job.wrap.max_width = width;
    let mut tokens = tokens(text).into_iter().peekable();
    let mut done = 0;
    for line in text.split_inclusive('\n').chain(text.is_empty().then_some("")) {
        let (start, end) = (done, done + line.len());
        let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
        let is_long = line.trim_end().chars().count() as f32 * column > width;
        let hanging = indent.min(16) + if indent > 0 { 4 } else { 2 };
        // egui lets a word that fills a row run over by up to five letters. That would push the
        // text under the scroll bar, and widen the editor on each turn.
        if line.split_whitespace().any(|word| (hanging + word.len()) as f32 * column > width) {
            job.wrap.max_width = width - 5.0 * column;
        }
        let mut add = |from: usize, to: usize, colour, extra_letter_spacing| {
            let format = TextFormat {
                line_height: Some(LINE_HEIGHT),
                valign: Align::Center,
                extra_letter_spacing,
                ..TextFormat::simple(theme::CODE, colour)
            };
            let mut section = LayoutSection::new(from.into()..to.into(), format);
            section.wrap_indent = hanging as f32 * column;
            job.sections.push(section);
        };
        while let Some(token) = tokens.next_if(|token| token.span.start < end) {
            let gap = token.span.start - done;
            let is_padding = token.kind == TokenKind::Comment && done > start && gap > NARROW_GAP;
            let squeeze =
                (is_long && is_padding).then(|| (gap - NARROW_GAP) as f32 / (gap - 1) as f32);
            if gap > 0 {
                add(done, token.span.start, theme::FAINT, -squeeze.unwrap_or(0.0) * column);
            }
            add(token.span.start, token.span.end, colour_of(token.kind), 0.0);
            done = token.span.end;
        }
        if done < end || text.is_empty() {
            add(done, end, theme::FAINT, 0.0);
        }
        done = end;
    }
    job
}

pub fn colour_of(kind: TokenKind) -> Color32 {
    match kind {
        TokenKind::Comment => Color32::from_rgb(0x9a, 0xa5, 0xba),
        TokenKind::Section | TokenKind::Directive => theme::VIOLET,
        TokenKind::Mnemonic => theme::ACCENT,
        TokenKind::Label => theme::AMBER,
        TokenKind::Constant | TokenKind::Sprite | TokenKind::Path => theme::GREEN,
        TokenKind::Number => theme::ORANGE,
        TokenKind::Operand | TokenKind::Unknown => theme::TEXT,
    }
}
