//! A sprite's numbers as controls. The script stays their only home: a control writes a line there.

use super::build::Layer;
use super::lines::Place;
use super::undo::Gesture;
use super::{Workbench, refit};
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

/// A directive's line.
pub(super) struct Written {
    pub document: usize,
    /// What it names before its operands.
    head: String,
    /// Each operand's name, with the bytes of its value.
    operands: Vec<(String, Range<usize>)>,
    /// Where its code ends.
    end: usize,
}

impl Written {
    /// Inserts lines, and gives the last.
    pub fn new(document: usize, text: &mut String, at: usize, lines: &str) -> Written {
        let gap = if text[..at].is_empty() || text[..at].ends_with('\n') { "" } else { "\n" };
        text.insert_str(at, &format!("{gap}{lines}\n"));
        Written {
            document,
            head: String::new(),
            operands: Vec::new(),
            end: at + gap.len() + lines.len(),
        }
    }

    pub fn value_of(&self, name: &str) -> Option<Range<usize>> {
        let plain = |name: &str| name.replace('-', "_").to_lowercase();
        self.operands.iter().find(|(its, _)| plain(its) == plain(name)).map(|(_, at)| at.clone())
    }

    pub fn place(&self, text: &str) -> Place {
        Place { document: self.document, line: text[..self.end].matches('\n').count() + 1 }
    }

    /// Makes it a comment, and gives the offset of the two bytes that this adds.
    pub fn comment_out(&self, text: &mut String) -> usize {
        let start = text[..self.end].rfind('\n').map_or(0, |newline| newline + 1);
        text.insert_str(start, "; ");
        start
    }

    /// Changes the operands that it has, and adds the others.
    pub fn set(&self, text: &mut String, operands: &[(String, String)]) -> Place {
        let mut changes =
            Vec::from_iter(operands.iter().map(|(name, value)| match self.value_of(name) {
                Some(old) => (old, value.clone()),
                None => (self.end..self.end, format!(" {name}={value}")),
            }));
        changes.sort_by_key(|(bytes, _)| bytes.start);
        let place = self.place(text);
        changes.into_iter().rev().for_each(|(bytes, new)| text.replace_range(bytes, &new));
        place
    }
}

impl Workbench {
    /// What scripts and scenes call a sprite: its name, unless that is another's too, or its number.
    pub fn script_name(&self, id: u8) -> String {
        refit::script_name(self.game(), id)
    }

    /// Writes a setting over the line that has the last word on it, or else on a new line. Dragging
    /// one control is one step to undo.
    pub fn set(&mut self, setting: &Setting) -> Result<Place> {
        ensure!(!self.has_errors(), "a script has errors: fix them first");
        let is_subject = |words: &[&str]| matches!(words, [word] if self.is_same_subject(setting.directive, word, &setting.subject));
        let has_any =
            |line: &Written| setting.operands.iter().any(|(name, _)| line.value_of(name).is_some());
        // A `.sprite` takes all that a `.stats` does.
        let kinds = self.written(".sprite", is_subject).into_iter();
        let mut lines =
            Vec::from_iter(kinds.filter(|line| setting.directive == ".stats" && has_any(line)));
        lines.extend(self.written(setting.directive, is_subject));
        let last = lines.iter().rposition(has_any).or(lines.len().checked_sub(1));
        let (line, (home, at)) =
            (last.map(|at| lines.swap_remove(at)), self.home_of(setting.sprite));
        let document = line.as_ref().map_or(home, |line| line.document);
        let mut text = self.documents()[document].text().to_string();
        let head = format!("{} {}", setting.directive, setting.subject);
        let line = line.unwrap_or_else(|| {
            let old = self.extracted_comment(&text, at, &head).unwrap_or(at..at);
            text.replace_range(old.clone(), "");
            Written::new(document, &mut text, old.start, &head)
        });
        let place = line.set(&mut text, &setting.operands);
        let name = format!("setting {}'s {}", setting.subject, setting.operands[0].0);
        let gesture = Gesture::Control(name.clone());
        self.change_text(document, &text, &name, Some([gesture.clone(), gesture]))?;
        Ok(place)
    }

    fn is_same_subject(&self, directive: &str, one: &str, other: &str) -> bool {
        let sprite = |word| self.game().find_sprite(word).ok();
        match directive {
            ".tune" => one.replace('_', "-").eq_ignore_ascii_case(&other.replace('_', "-")),
            _ => sprite(one) == sprite(other),
        }
    }

    /// A line that the user has written among the game's own scripts, and one in a script of theirs
    /// that sets the same number.
    pub(super) fn find_overruled(&self) -> Option<[Place; 2]> {
        let (own, above) = self.build.layers.split_at(1);
        let (text, unedited) = (self.documents()[0].text(), self.project.base.own.text());
        if above.is_empty() || text == unedited {
            return None;
        }
        let place = |line: &Written| line.place(self.documents()[line.document].text());
        [".stats", ".hitbox", ".tune"].into_iter().find_map(|directive| {
            let later = self.written_in(above, directive, |_| true);
            let earlier = (!later.is_empty()).then(|| self.written_in(own, directive, |_| true))?;
            earlier.iter().find_map(|line| {
                let last = later.iter().rfind(|later| {
                    self.is_same_subject(directive, &line.head, &later.head)
                        && line.operands.iter().any(|(name, _)| later.value_of(name).is_some())
                })?;
                Some([line, last].map(place))
            })
        })
    }

    /// The comment under the entrypoint at `at` in which extraction quotes a directive's numbers.
    /// Beside a line that sets others, it would mislead.
    fn extracted_comment(&self, text: &str, at: usize, head: &str) -> Option<Range<usize>> {
        let (quote, own) = (format!("; {head} "), self.project.base.own.text());
        let lines = text[at..].split_inclusive('\n').scan(at, |end, line| {
            *end += line.len();
            Some((*end - line.len()..*end, line))
        });
        let mut heading = lines.take_while(|(_, line)| line.starts_with([';', '.']));
        heading.find(|(_, line)| line.starts_with(&quote) && own.contains(line)).map(|it| it.0)
    }

    /// The lines of a directive, in the order in which they take effect. `is_subject` judges the
    /// words that come before their operands. Under a script of the user's, the game's own are left
    /// out, so that theirs alone builds what runs.
    pub(super) fn written(&self, name: &str, is_subject: impl Fn(&[&str]) -> bool) -> Vec<Written> {
        self.written_in(&self.build.layers[self.top_document().min(1)..], name, is_subject)
    }

    fn written_in(
        &self,
        layers: &[Layer],
        name: &str,
        is_subject: impl Fn(&[&str]) -> bool,
    ) -> Vec<Written> {
        let files = layers.iter().flat_map(|layer| layer.assembly.sources.files());
        let mut found = Vec::new();
        for document in files.filter_map(|(_, file)| self.project.document_at(file.name())) {
            let text = self.documents()[document].text();
            let word = |token: &Token| &text[token.span.range()];
            for line in code_lines(text) {
                let [directive, rest @ ..] = &line[..] else { continue };
                if !word(directive).eq_ignore_ascii_case(name) {
                    continue;
                }
                let last = line[line.len() - 1].span.end;
                let rest_of_line = text[last..].split(['\n', ';']).next().unwrap_or_default();
                let end = last + rest_of_line.trim_end().len();
                let names =
                    Vec::from_iter(rest.iter().filter(|token| token.kind == TokenKind::Operand));
                let head = &text[directive.span.end..names.first().map_or(end, |it| it.span.start)];
                if !is_subject(&Vec::from_iter(head.split_whitespace())) {
                    continue;
                }
                let ends = names.iter().skip(1).map(|next| next.span.start).chain([end]);
                let operands = names.iter().zip(ends).map(|(name, end)| {
                    let value =
                        text[name.span.end..end].trim_start().trim_start_matches('=').trim_start();
                    let start = end - value.len();
                    (word(name).to_owned(), start..start + value.trim_end().len())
                });
                found.push(Written {
                    document,
                    head: head.trim().into(),
                    operands: operands.collect(),
                    end,
                });
            }
        }
        found
    }

    /// The document and offset for a new line: above a sprite's entrypoint, or at the very end. It is
    /// in the top script, which knows every name and has the last word.
    pub(super) fn home_of(&self, sprite: Option<u8>) -> (usize, usize) {
        let top = self.top_document();
        let is_in_top = |&document: &usize| {
            let mut files = self.build.layers[top].assembly.sources.files();
            files.any(|(_, file)| self.project.document_at(file.name()) == Some(document))
        };
        let entry = |id| {
            let document = Some(self.entrypoint(id)?.document).filter(is_in_top)?;
            let text = self.documents()[document].text();
            let is_it = |line: &Vec<Token>| {
                let word = |at: usize| line.get(at).map_or("", |token| &text[token.span.range()]);
                word(0).eq_ignore_ascii_case(".entrypoint")
                    && self.game().find_sprite(word(1)) == Ok(id)
            };
            let start = code_lines(text).into_iter().find(is_it)?[0].span.start;
            Some((document, text[..start].rfind('\n').map_or(0, |newline| newline + 1)))
        };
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
