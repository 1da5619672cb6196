//! Colours for the assembler's tokens.

use crate::ui::theme;
use eframe::egui::Color32;
use eframe::egui::text::{LayoutJob, TextFormat};
use faxsprite_script::{TokenKind, tokens};

const LINE_HEIGHT: f32 = 17.0;

/// Keeps the last text's layout, since it is asked for on every frame.
#[derive(Default)]
pub struct Highlighter(Option<LayoutJob>);

impl Highlighter {
    pub fn layout(&mut self, text: &str) -> LayoutJob {
        self.0.take_if(|job| job.text != text);
        self.0.get_or_insert_with(|| highlight(text)).clone()
    }
}

fn highlight(text: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut append = |part: &str, colour| {
        let format = TextFormat {
            line_height: Some(LINE_HEIGHT),
            valign: eframe::egui::Align::Center,
            ..TextFormat::simple(theme::CODE, colour)
        };
        job.append(part, 0.0, format);
    };
    let mut done = 0;
    for token in tokens(text) {
        if done < token.span.start {
            append(&text[done..token.span.start], theme::FAINT);
        }
        append(&text[token.span.range()], colour_of(token.kind));
        done = token.span.end;
    }
    append(&text[done..], theme::FAINT);
    job
}

pub fn colour_of(kind: TokenKind) -> Color32 {
    match kind {
        TokenKind::Comment => Color32::from_rgb(0x76, 0x80, 0x94),
        TokenKind::Section | TokenKind::Directive => theme::VIOLET,
        TokenKind::Mnemonic => theme::ACCENT,
        TokenKind::Label => theme::AMBER,
        TokenKind::Constant | TokenKind::Sprite | TokenKind::Path => theme::GREEN,
        TokenKind::Number => theme::ORANGE,
        TokenKind::Operand | TokenKind::Unknown => theme::TEXT,
    }
}
