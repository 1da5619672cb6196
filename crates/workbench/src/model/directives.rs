//! A sprite's numbers as controls. The script stays their only home: a control writes a line there.

use super::Workbench;
use super::lines::Place;
use super::undo::Gesture;
use anyhow::{Result, ensure};
use faxsprite_script::{Token, TokenKind, tokens};
use std::ops::Range;

/// Some operands of a directive, such as `.stats slime health=20`.
pub struct Setting {
    pub directive: &'static str,
    /// What the directive names first.
    pub subject: String,
    /// The sprite beside whose script a new line belongs.
    pub sprite: Option<u8>,
    pub operands: Vec<(String, String)>,
}

/// A line that has the directive and subject of a setting.
struct Written {
    document: usize,
    /// Each operand's name, with the bytes of its value.
    operands: Vec<(String, Range<usize>)>,
    /// Where its code ends.
    end: usize,
}

impl Workbench {
    /// What scripts and scenes call a sprite: its name, unless that is another's too, or its number.
    pub fn script_name(&self, id: u8) -> String {
        let name = self.game().sprite_name(id);
        if self.game().find_sprite(&name) == Ok(id) { name.into() } else { id.to_string() }
    }

    /// Writes a setting over the line that has the last word on it, or else on a new line. Dragging
    /// one control is one step to undo.
    pub fn set(&mut self, setting: &Setting) -> Result<Place> {
        ensure!(!self.has_errors(), "a script has errors: fix them first");
        let mut lines = self.written(setting);
        let sets = |line: &Written, name: &str| {
            line.operands
                .iter()
                .find(|(its, _)| its.eq_ignore_ascii_case(name))
                .map(|(_, at)| at.clone())
        };
        let has_any =
            |line: &Written| setting.operands.iter().any(|(name, _)| sets(line, name).is_some());
        let line = lines
            .iter()
            .rposition(has_any)
            .or(lines.len().checked_sub(1))
            .map(|at| lines.swap_remove(at));
        let document =
            line.as_ref().map_or_else(|| self.home_of(setting.sprite).0, |it| it.document);
        let mut text = self.documents()[document].text().to_string();
        let line = line.unwrap_or_else(|| {
            let (head, at) = (
                format!("{} {}", setting.directive, setting.subject),
                self.home_of(setting.sprite).1,
            );
            let gap = if text[..at].is_empty() || text[..at].ends_with('\n') { "" } else { "\n" };
            text.insert_str(at, &format!("{gap}{head}\n"));
            Written { document, operands: Vec::new(), end: at + gap.len() + head.len() }
        });
        let mut changes =
            Vec::from_iter(setting.operands.iter().map(|(name, value)| match sets(&line, name) {
                Some(old) => (old, value.clone()),
                None => (line.end..line.end, format!(" {name}={value}")),
            }));
        changes.sort_by_key(|(bytes, _)| bytes.start);
        let place = Place { document, line: text[..line.end].matches('\n').count() + 1 };
        changes.into_iter().rev().for_each(|(bytes, new)| text.replace_range(bytes, &new));
        let name = format!("setting {}'s {}", setting.subject, setting.operands[0].0);
        let gesture = Gesture::Control(name.clone());
        self.change_text(document, &text, &name, Some([gesture.clone(), gesture]))?;
        Ok(place)
    }

    /// The lines for a setting, in the order in which they take effect.
    fn written(&self, setting: &Setting) -> Vec<Written> {
        let sprite = |word: &str| self.game().find_sprite(word).ok();
        let is_subject = |word: &str| {
            word.eq_ignore_ascii_case(&setting.subject)
                || sprite(word).is_some() && sprite(word) == sprite(&setting.subject)
        };
        let files = self.build.layers.iter().flat_map(|layer| layer.assembly.sources.files());
        let mut found = Vec::new();
        for document in files.filter_map(|(_, file)| self.project.document_at(file.name())) {
            let text = self.documents()[document].text();
            let word = |token: &Token| &text[token.span.range()];
            for line in code_lines(text) {
                let [directive, subject, rest @ ..] = &line[..] else { continue };
                if !word(directive).eq_ignore_ascii_case(setting.directive)
                    || !is_subject(word(subject))
                {
                    continue;
                }
                let last = line[line.len() - 1].span.end;
                let rest_of_line = text[last..].split(['\n', ';']).next().unwrap_or_default();
                let end = last + rest_of_line.trim_end().len();
                let names =
                    Vec::from_iter(rest.iter().filter(|token| token.kind == TokenKind::Operand));
                let ends = names.iter().skip(1).map(|next| next.span.start).chain([end]);
                let operands = names.iter().zip(ends).map(|(name, end)| {
                    let value =
                        text[name.span.end..end].trim_start().trim_start_matches('=').trim_start();
                    let start = end - value.len();
                    (word(name).to_owned(), start..start + value.trim_end().len())
                });
                found.push(Written { document, operands: operands.collect(), end });
            }
        }
        found
    }

    /// The document and offset for a new line: above a sprite's entrypoint, or at the very end.
    pub(super) fn home_of(&self, sprite: Option<u8>) -> (usize, usize) {
        let entry = |id| {
            let document = self.entrypoint(id)?.document;
            let text = self.documents()[document].text();
            let is_it = |line: &Vec<Token>| {
                let word = |at: usize| line.get(at).map_or("", |token| &text[token.span.range()]);
                word(0).eq_ignore_ascii_case(".entrypoint")
                    && self.game().find_sprite(word(1)) == Ok(id)
            };
            let start = code_lines(text).into_iter().find(is_it)?[0].span.start;
            Some((document, text[..start].rfind('\n').map_or(0, |newline| newline + 1)))
        };
        let top = self.top_document();
        sprite.and_then(entry).unwrap_or((top, self.documents()[top].text().len()))
    }
}

/// The tokens of each line that has any, without its comment.
fn code_lines(text: &str) -> Vec<Vec<Token>> {
    let mut all = tokens(text);
    all.retain(|token| token.kind != TokenKind::Comment);
    let is_one_line =
        |one: &Token, next: &Token| !text[one.span.end..next.span.start].contains('\n');
    all.chunk_by(is_one_line).map(Vec::from).collect()
}
