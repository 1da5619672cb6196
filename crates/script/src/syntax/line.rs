//! The grammar of one line.

use super::words::{Piece, Words, pieces};
use super::{Argument, Arguments, Statement, StatementKind, Token, TokenKind};
use crate::codes::{
    DUPLICATE_OPERAND, MISSING_OPERAND, PAST_LIMIT, Report, SYNTAX, UNKNOWN_MNEMONIC,
    UNKNOWN_OPERAND,
};
use crate::diagnostic::{by_its_start, closest, quote, shared_start};
use crate::language::{
    DIRECTIVES, Directive, DirectiveKind, Instruction, Parameter, tunable_parameters,
};
use crate::text::is_blank;
use crate::{FileId, Sources, Span};
use faxsprite_engine::isa::{Kind, Operand};
use faxsprite_engine::tuning::Owner;

/// The most bytes of a line, not counting its comment.
pub const LINE_LIMIT: usize = 8192;

const SECTIONS: [&str; 2] = ["[defines]", "[bscript]"];
pub const QUOTES: [char; 4] = ['"', '\'', '\u{201C}', '\u{201D}'];

pub fn parse(
    sources: &Sources,
    file: FileId,
    number: usize,
    tokens: &mut Vec<Token>,
    report: &mut Report,
) -> impl Iterator<Item = Statement> + use<> {
    let line = file.span(sources[file].line_range(number));
    let text = &sources[line];
    let comment = text.find(';').unwrap_or(text.len());
    let end = text[..comment].trim_end_matches(is_blank).len();
    let span = line.part(end - text[..end].trim_start_matches(is_blank).len()..end);
    let words = Words::new(sources[file].text(), span);
    let mut parser = Parser { words, tokens, report, has_lost_words: false };
    let kind = match end {
        0 => None,
        1..=LINE_LIMIT => parser.statement(span),
        _ => {
            let problem = PAST_LIMIT.at(
                line.part(0..0),
                format!("a line may have {LINE_LIMIT} bytes before its comment"),
            );
            parser.report.add(problem.help("split it"));
            Some(StatementKind::Broken)
        }
    };
    if let Some(rest) = parser.words.take_rest() {
        parser.mark(rest, TokenKind::Unknown);
    }
    if comment < text.len() {
        parser.mark(line.part(comment..text.len()), TokenKind::Comment);
    }
    let lost = parser.has_lost_words.then_some(StatementKind::Broken);
    kind.into_iter().chain(lost).map(move |kind| Statement { span, kind })
}

/// Whether a word cannot be the name of an operand.
fn is_value(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit() || "@-$".contains(first))
}

struct Parser<'a> {
    words: Words<'a>,
    tokens: &'a mut Vec<Token>,
    report: &'a mut Report,
    /// Words followed a label, and may have been meant as an instruction.
    has_lost_words: bool,
}

impl Parser<'_> {
    fn mark(&mut self, span: Span, kind: TokenKind) {
        self.tokens.push(Token { span, kind });
    }

    fn mark_value(&mut self, value: Span) {
        let text = self.words.text(value);
        if text.starts_with('@') {
            return self.mark(value, TokenKind::Label);
        }
        for (piece, range) in pieces(text) {
            match piece {
                Piece::Number => self.mark(value.part(range), TokenKind::Number),
                Piece::Name => self.mark(value.part(range), TokenKind::Constant),
                Piece::Sign => {}
            }
        }
    }

    fn statement(&mut self, line: Span) -> Option<StatementKind> {
        let Some(first) = self.words.next() else {
            self.report.add(SYNTAX.at(line, "this line has nothing but `=`").help("remove it"));
            return None;
        };
        let word = self.words.text(first);
        if word.starts_with('[') {
            self.section(line);
            None
        } else if word.starts_with('@') || word.ends_with(':') {
            Some(self.label(first))
        } else if let Some(instruction) = Instruction::named(word) {
            self.mark(first, TokenKind::Mnemonic);
            Some(self.instruction(instruction, instruction.name_in(word)))
        } else if let Some(directive) = Directive::named(word) {
            self.mark(first, TokenKind::Directive);
            self.directive(directive, line)
        } else {
            self.mark(first, TokenKind::Unknown);
            if !self.report.is_full() {
                self.unknown_mnemonic(first);
            }
            Some(StatementKind::Broken)
        }
    }

    fn unknown_mnemonic(&mut self, span: Span) {
        let word = self.words.text(span);
        let names = Instruction::all().flat_map(Instruction::names);
        let names = Vec::from_iter(names.chain(DIRECTIVES.iter().map(|directive| directive.name)));
        let names = names.iter().copied();
        let what = if word.starts_with('.') { "directive" } else { "instruction" };
        let prefixed = format!("Behavior_{word}");
        let meant = Instruction::named(&prefixed).map(|meant| meant.name_in(&prefixed));
        // `IfHealthBelow` is nearest to `OnHealthBelow`, but is meant as a test: prefer the prefix.
        let slip = closest(word, names.clone());
        let is_slip = slip.is_some_and(|slip| shared_start(word, slip) > 0);
        let meant = meant.or_else(|| by_its_start(word, names.clone()).filter(|_| !is_slip));
        self.report.add(
            UNKNOWN_MNEMONIC
                .at(span, format!("there is no {what} {}", quote(word)))
                .help("docs/language.md lists them all; a comment starts with `;`")
                .suggest(meant.unwrap_or(word), names),
        );
    }

    /// Sections only matter to Echoes of Eolis: here a line says by itself what it is.
    fn section(&mut self, line: Span) {
        self.words.take_rest();
        self.mark(line, TokenKind::Section);
        let text = self.words.text(line);
        if !SECTIONS.iter().any(|section| section.eq_ignore_ascii_case(text)) {
            self.report.add(
                SYNTAX
                    .at(line, format!("there is no section {}", quote(text)))
                    .help("write `[defines]` or `[bscript]`, alone on its line"),
            );
        }
    }

    fn label(&mut self, span: Span) -> StatementKind {
        self.mark(span, TokenKind::Label);
        let word = self.words.text(span);
        let start = usize::from(word.starts_with('@'));
        let end = word.len() - usize::from(word.ends_with(':'));
        if start == 0 || end == word.len() {
            let help = format!("write {}", quote(&format!("@{}:", &word[start..end])));
            self.report
                .add(SYNTAX.at(span, "a label starts with `@` and ends with `:`").help(help));
        } else if let Some(more) = self.words.peek() {
            let problem = SYNTAX.at(more, "a label stands alone on its line");
            self.report.add(problem.help("move this to the next line"));
            self.has_lost_words = true;
        }
        StatementKind::Label(span.part(start..end))
    }

    fn instruction(&mut self, instruction: Instruction, name: &str) -> StatementKind {
        let parameters: Vec<Parameter> = instruction.parameters().collect();
        let is_one_word = |name: &str| {
            instruction.operands().iter().any(|each| {
                each.name == name && matches!(each.kind, Kind::Target | Kind::Sprite | Kind::Goal)
            })
        };
        // The first operand needs no name. Echoes of Eolis would not read that among several.
        let is_ours = matches!(instruction, Instruction::Op(op) if op.is_added());
        let bare = match (instruction.operands(), instruction.long_form().operands()) {
            (_, [Operand { name, kind: Kind::Text, .. }]) if self.is_at_quote() => {
                self.text().map(|value| Argument { name, value })
            }
            ([first, rest @ ..], _) if is_ours || rest.is_empty() => self
                .bare_value(first.kind, &parameters)
                .map(|value| Argument { name: first.name, value }),
            _ => None,
        };
        let usage = || match instruction.long_form().mnemonic() == instruction.mnemonic() {
            true => instruction.usage_as(name),
            false => {
                [instruction, instruction.long_form()].map(|it| it.usage_as(name)).join("` or `")
            }
        };
        let arguments = self.arguments(name, &parameters, bare, is_one_word, usage);
        let is_own = |name| instruction.operands().iter().any(|each| each.name == name);
        let is_short = arguments.list.iter().all(|argument| is_own(argument.name));
        StatementKind::Instruction(
            if is_short { instruction } else { instruction.long_form() },
            arguments,
        )
    }

    /// A value with no name before it, which ends the line or has a `NAME=` after it.
    fn bare_value(&mut self, kind: Kind, operands: &[Parameter]) -> Option<Span> {
        let mut after = self.words;
        let value = after.value(|_| false)?;
        let mut ahead = after;
        let is_last = ahead.next().is_none();
        let mut named = self.words;
        let first = named.next()?;
        let first = self.words.text(first);
        let is_bare = match operands.iter().any(|it| it.name.eq_ignore_ascii_case(first)) {
            true => named.peek().is_none() && !named.at_equals(),
            false => !named.at_equals() && (is_last || is_value(first) || ahead.at_equals()),
        };
        is_bare.then(|| {
            let value = self.words.take_rest().filter(|_| is_last).unwrap_or(value);
            self.words = after;
            match kind {
                Kind::Sprite => self.mark(value, TokenKind::Sprite),
                _ => self.mark_value(value),
            }
            value
        })
    }

    fn is_at_quote(&self) -> bool {
        self.words.peek().is_some_and(|next| self.words.text(next).starts_with(QUOTES))
    }

    /// What stands between the next quotes.
    fn text(&mut self) -> Option<Span> {
        let (all, inner) = self.words.quoted(&QUOTES)?;
        self.mark(all, TokenKind::Path);
        if all.end == inner.end || !self.words.text(all).starts_with(QUOTES) {
            let problem =
                SYNTAX.at(all, "this text has no closing quote before a `;` or the line's end");
            self.report
                .add(problem.help("write it in quotes on one line; the game cannot show a `;`"));
        }
        Some(inner)
    }

    fn arguments(
        &mut self,
        owner: &str,
        parameters: &[Parameter],
        bare: Option<Argument>,
        is_one_word: impl Fn(&str) -> bool,
        usage: impl Fn() -> String,
    ) -> Arguments {
        let find = |word: &str| parameters.iter().find(|each| each.name.eq_ignore_ascii_case(word));
        let mut arguments = Arguments { list: Vec::from_iter(bare), faulty: false };
        while let Some(span) = self.words.next() {
            let word = self.words.text(span);
            let Some(&Parameter { name, .. }) = find(word) else {
                let message = match parameters {
                    [] => format!("`{owner}` takes no operands"),
                    _ if is_value(word) => {
                        format!("{} needs its operand's name before it", quote(word))
                    }
                    _ => format!("`{owner}` has no operand named {}", quote(word)),
                };
                let help = match owner == "Action" && word.eq_ignore_ascii_case("sprite") {
                    true => {
                        "to fire another kind than the fireball, write `Shoot sprite=SPRITE`".into()
                    }
                    false => format!("write `{}`", usage()),
                };
                let problem = UNKNOWN_OPERAND.at(span, message).help(help);
                self.report.add(problem.suggest(word, parameters.iter().map(|each| each.name)));
                arguments.faulty = true;
                // Go on at the next name that is known.
                let mut skipped = span;
                while self.words.peek().is_some_and(|next| find(self.words.text(next)).is_none()) {
                    skipped = self.words.next().map_or(skipped, |next| skipped.to(next));
                }
                self.mark(skipped, TokenKind::Unknown);
                continue;
            };
            self.mark(span, TokenKind::Operand);
            let value = match is_one_word(name) {
                _ if name == "once" => Some(span),
                _ if name == "text" => self.text(),
                true => self.words.next(),
                false => self.words.value(|word| find(word).is_some()),
            };
            let value =
                value.map(|value| self.with_worth(name, value, |word| find(word).is_some()));
            let Some(value) = value else {
                let problem = MISSING_OPERAND.at(span, format!("`{name}` has no value"));
                self.report.add(problem.help(format!("write `{}`", usage())));
                arguments.faulty = true;
                break;
            };
            match name {
                "like" | "name" | "sprite" | "to" => self.mark(value, TokenKind::Sprite),
                "once" | "text" => {}
                _ => self.mark_value(value),
            }
            match arguments.get(name) {
                None => arguments.list.push(Argument { name, value }),
                Some(first) => self.report.add(
                    DUPLICATE_OPERAND
                        .at(span.to(value), format!("`{name}` is given twice"))
                        .note(format!("only the first, {}, counts", quote(self.words.text(first))))
                        .help("remove one"),
                ),
            }
        }
        arguments
    }

    /// A drop is two words, as in `coin 120`.
    fn with_worth(&mut self, name: &str, value: Span, is_name: impl Fn(&str) -> bool) -> Span {
        let word = self.words.text(value).trim_start_matches(QUOTES);
        let is_drop =
            name == "drop" && ["coin", "bread"].iter().any(|it| it.eq_ignore_ascii_case(word));
        let has_worth =
            is_drop && self.words.peek().is_some_and(|next| !is_name(self.words.text(next)));
        has_worth
            .then(|| self.words.value(is_name))
            .flatten()
            .map_or(value, |worth| value.to(worth))
    }

    fn directive(&mut self, directive: &'static Directive, line: Span) -> Option<StatementKind> {
        let kind = match directive.kind {
            DirectiveKind::Define => self.words.next().map(|name| {
                self.mark(name, TokenKind::Constant);
                StatementKind::Define { name, value: self.rest_as_value() }
            }),
            DirectiveKind::Include => self.words.take_rest().map(|path| {
                self.mark(path, TokenKind::Path);
                let opened = self.words.text(path).trim_start_matches(QUOTES);
                let start = path.range().len() - opened.len();
                StatementKind::Include(
                    path.part(start..start + opened.trim_end_matches(QUOTES).len()),
                )
            }),
            DirectiveKind::Tune => self.words.next().map(|owner| self.tune(owner)),
            DirectiveKind::Byte => self.bytes(),
            DirectiveKind::Org => self.rest_as_value().map(StatementKind::Org),
            DirectiveKind::Clear | DirectiveKind::Reserve => self.words.take_rest().map(|rest| {
                self.mark(rest, TokenKind::Number);
                match directive.kind {
                    DirectiveKind::Clear => StatementKind::Clear(rest),
                    _ => StatementKind::Reserve(rest),
                }
            }),
            _ => self.about_a_sprite(directive),
        };
        if matches!(kind, None | Some(StatementKind::Define { value: None, .. })) {
            let problem =
                MISSING_OPERAND.at(line, format!("this `{}` is incomplete", directive.name));
            self.report.add(problem.help(format!("write `{}`", directive.usage)));
        }
        kind
    }

    fn about_a_sprite(&mut self, directive: &'static Directive) -> Option<StatementKind> {
        let mut other = None;
        if directive.names_a_screen() {
            other = self.words.next().inspect(|&screen| self.mark(screen, TokenKind::Number));
        }
        let first = self.words.text(self.words.peek()?);
        let has_no_id = directive.kind == DirectiveKind::Sprite
            && directive.parameters.iter().any(|each| each.name.eq_ignore_ascii_case(first));
        let sprite = if has_no_id { None } else { self.words.next() };
        sprite.into_iter().for_each(|sprite| self.mark(sprite, TokenKind::Sprite));
        if directive.kind == DirectiveKind::Art {
            let (all, path) = self.words.quoted(&QUOTES)?;
            self.mark(all, TokenKind::Path);
            other = Some(path);
        }
        if directive.kind == DirectiveKind::Animation {
            let name = self.words.next().filter(|_| !self.words.at_equals())?;
            self.mark(name, TokenKind::Constant);
            other = Some(name);
        }
        let is_one_word = |name: &str| matches!(name, "like" | "name");
        let usage = || directive.usage.to_owned();
        let arguments =
            self.arguments(directive.name, directive.parameters, None, is_one_word, usage);
        let sprite = sprite.or(arguments.get("name"))?;
        Some(StatementKind::Sprite { directive, sprite, other, arguments })
    }

    fn tune(&mut self, span: Span) -> StatementKind {
        self.mark(span, TokenKind::Sprite);
        let arguments = match Owner::named(self.words.text(span)) {
            Some(owner) => {
                let (name, parameters) =
                    (format!(".tune {}", owner.name), tunable_parameters(owner));
                let names = Vec::from_iter(parameters.iter().map(|each| each.name));
                let usage = || format!("{name} NAME=VALUE` with one of `{}", names.join("`, `"));
                self.arguments(&name, &parameters, None, |_| false, usage)
            }
            None => Arguments { list: Vec::new(), faulty: true },
        };
        StatementKind::Tune { owner: span, arguments }
    }

    fn rest_as_value(&mut self) -> Option<Span> {
        self.words.take_rest().inspect(|&value| self.mark_value(value))
    }

    fn bytes(&mut self) -> Option<StatementKind> {
        let all = self.rest_as_value()?;
        let (mut values, mut start) = (Vec::new(), 0);
        for text in self.words.text(all).split(',') {
            let trimmed = text.trim_start_matches(is_blank);
            let first = start + text.len() - trimmed.len();
            values.push(all.part(first..first + trimmed.trim_end_matches(is_blank).len()));
            start += text.len() + 1;
        }
        Some(StatementKind::Bytes(values))
    }
}
