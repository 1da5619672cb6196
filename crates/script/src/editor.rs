//! What an editor asks about a place in a script. Offsets are bytes in a file's text.

use crate::language::{
    CONSTANTS, Constant, DIRECTIVES, Directive, DirectiveKind, Instruction, Parameter,
};
use crate::{Assembly, FileId, Span, Token, TokenKind, tunables};
use faxsprite_engine::data::{Category, Resistance};
use faxsprite_engine::gear::SPELL_NAMES;
use faxsprite_engine::isa::{Behaviour, Ending, Gate, Kind, Op};
use faxsprite_engine::names::same_name;
use faxsprite_engine::tuning::{OWNERS, Owner, Unit};

/// A label or a constant. Its spans hold only the name: no `@` and no `:`.
#[derive(Clone, Debug, PartialEq)]
pub struct Symbol {
    pub name: String,
    pub kind: SymbolKind,
    pub definition: Span,
    pub references: Vec<Span>,
    /// A constant's value.
    pub value: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Label,
    Constant,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    pub span: Span,
    /// Markdown that also reads well as plain text.
    pub text: String,
}

/// A word that could be typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// A label has its `@`, and an operand its `=`.
    pub text: String,
    pub kind: TokenKind,
    /// Markdown.
    pub doc: String,
    /// The start of the word that is already there, up to the cursor.
    pub replaces: Span,
}

impl Assembly {
    /// The label or constant that is defined or used here.
    pub fn symbol_at(&self, file: FileId, offset: usize) -> Option<&Symbol> {
        self.symbols.iter().find(|symbol| {
            let at_sign = usize::from(symbol.kind == SymbolKind::Label);
            let mut spans = symbol.references.iter().chain([&symbol.definition]);
            spans.any(|span| span.touches(file, offset) || span.touches(file, offset + at_sign))
        })
    }

    /// What the word here means.
    pub fn hover(&self, file: FileId, offset: usize) -> Option<Hover> {
        let line = self.line_tokens(file, offset);
        let &Token { span, kind } = line.iter().rfind(|token| token.span.touches(file, offset))?;
        let (word, first) = (&self.sources[span], &self.sources[line[0].span]);
        let owner = || Owner::named(&self.sources[line.get(1)?.span]);
        let text = match (kind, self.symbol_at(file, offset)) {
            (TokenKind::Sprite, _) if is_tune(first) => tunables::explain_owner(owner()?),
            (TokenKind::Operand, _) if is_tune(first) => tunables::explain(owner()?.tunable(word)?),
            (TokenKind::Mnemonic, _) => explain(Instruction::named(word)?),
            (TokenKind::Directive, _) => explain_directive(Directive::named(word)?),
            (TokenKind::Operand, _) => {
                let parameter = parameters(first)
                    .into_iter()
                    .find(|each| each.name.eq_ignore_ascii_case(word))?;
                format!("`{}`: {}", parameter.name, parameter.doc)
            }
            (_, Some(symbol)) => self.explain_symbol(symbol),
            (TokenKind::Constant, None) => explain_constant(Constant::named(word)?),
            (TokenKind::Sprite, None) => {
                let is_meant =
                    |(id, name): &&(u8, String)| same_name(name, word) || word.parse() == Ok(*id);
                let (id, name) = self.sprites.iter().find(is_meant)?;
                format!("Sprite {id} (${id:02X}), {name}.")
            }
            _ => return None,
        };
        Some(Hover { span, text })
    }

    /// The words that fit here. The editor filters them by what is already typed.
    pub fn completions(&self, file: FileId, offset: usize) -> Vec<Completion> {
        let text = self.sources[file].text();
        let offset = text.floor_char_boundary(offset);
        let in_word = |character: char| character.is_alphanumeric() || "_.@-".contains(character);
        let replaces = file.span(text[..offset].trim_end_matches(in_word).len()..offset);
        let mut before = self.line_tokens(file, offset);
        if before.iter().any(|token| token.kind == TokenKind::Comment && token.span.start < offset)
        {
            return Vec::new();
        }
        before.retain(|token| token.span.end <= replaces.start);
        let words: Vec<(TokenKind, &str)> =
            before.iter().map(|token| (token.kind, &self.sources[token.span])).collect();

        let offers = match words[..] {
            [] => line_starts(),
            [(_, first), ref rest @ ..] if is_tune(first) => self.tune_offers(rest),
            [(TokenKind::Directive, name)]
                if Directive::named(name).is_some_and(Directive::names_a_sprite) =>
            {
                self.sprite_offers()
            }
            [(_, first), _] if Directive::named(first).is_some_and(Directive::names_a_screen) => {
                self.sprite_offers()
            }
            [(TokenKind::Directive, _), .., (TokenKind::Operand, name)]
                if name.eq_ignore_ascii_case("like") =>
            {
                self.sprite_offers()
            }
            [(TokenKind::Directive, _), .., (TokenKind::Operand, name)]
                if !words_for(name).is_empty() =>
            {
                words_for(name)
                    .into_iter()
                    .map(|word| (word.into(), TokenKind::Constant, String::new()))
                    .collect()
            }
            [(_, first), .., (TokenKind::Operand, name)] => self.values(kind_of(first, name)),
            [(_, first), ..] => {
                let is_given = |name: &str| {
                    words.iter().any(|&(kind, word)| {
                        kind == TokenKind::Operand && word.eq_ignore_ascii_case(name)
                    })
                };
                let open = parameters(first).into_iter().filter(|each| !is_given(each.name));
                let mut offers = Vec::from_iter(open.map(|each| {
                    (format!("{}=", each.name), TokenKind::Operand, each.doc.to_owned())
                }));
                match Instruction::named(first).map(Instruction::operands) {
                    Some([only]) if words.len() == 1 => offers.extend(self.values(Some(only.kind))),
                    None if parameters(first).is_empty() => offers.extend(self.values(None)),
                    _ => {}
                }
                offers
            }
        };
        offers
            .into_iter()
            .map(|(text, kind, doc)| Completion { text, kind, doc, replaces })
            .collect()
    }

    fn sprite_offers(&self) -> Vec<Offer> {
        let offer =
            |(id, name): &(u8, String)| (name.clone(), TokenKind::Sprite, format!("Sprite {id}."));
        self.sprites.iter().map(offer).collect()
    }

    /// The completions after these words of a `.tune` line.
    fn tune_offers(&self, words: &[(TokenKind, &str)]) -> Vec<Offer> {
        let (Some(&(_, owner)), Some(&(last_kind, last))) = (words.first(), words.last()) else {
            let offer =
                |it: &&Owner| (it.name.to_owned(), TokenKind::Sprite, tunables::explain_owner(it));
            return OWNERS.iter().map(offer).collect();
        };
        let Some(owner) = Owner::named(owner) else { return Vec::new() };
        match owner.tunable(last).filter(|_| last_kind == TokenKind::Operand) {
            Some(tunable) if tunable.unit() == Unit::Sprite => self.sprite_offers(),
            Some(tunable) => {
                let offer = |choice: f64| (choice.to_string(), TokenKind::Number, String::new());
                tunables::choices(tunable).into_iter().map(offer).chain(self.values(None)).collect()
            }
            None => {
                let is_given = |name| words.iter().any(|(_, word)| word.eq_ignore_ascii_case(name));
                let open = owner.tunables.iter().filter(|tunable| !is_given(tunable.name));
                open.map(|it| (format!("{}=", it.name), TokenKind::Operand, tunables::explain(it)))
                    .collect()
            }
        }
    }

    fn line_tokens(&self, file: FileId, offset: usize) -> Vec<Token> {
        let line = file.span(self.sources[file].line_range(self.sources[file].line_of(offset)));
        self.tokens
            .iter()
            .copied()
            .filter(|token| line.touches(token.span.file, token.span.start))
            .collect()
    }

    fn values(&self, kind: Option<Kind>) -> Vec<Offer> {
        if matches!(kind, Some(Kind::Sprite | Kind::Goal)) {
            return self.sprite_offers();
        }
        let words = match kind {
            Some(Kind::Animation) => self.animations.clone(),
            _ => kind.into_iter().flat_map(Kind::words).map(|(word, _)| word).collect(),
        };
        if !words.is_empty() {
            return words
                .into_iter()
                .map(|word| (word, TokenKind::Constant, String::new()))
                .collect();
        }
        let wanted =
            if kind == Some(Kind::Target) { SymbolKind::Label } else { SymbolKind::Constant };
        let symbols = self.symbols.iter().filter(|symbol| symbol.kind == wanted);
        let own = symbols.map(|symbol| match wanted {
            SymbolKind::Label => (format!("@{}", symbol.name), TokenKind::Label, String::new()),
            SymbolKind::Constant => {
                (symbol.name.clone(), TokenKind::Constant, self.explain_symbol(symbol))
            }
        });
        let built_in = CONSTANTS.iter().filter(|constant| {
            Some(constant.kind) == kind
                && self.symbols.iter().all(|symbol| symbol.name != constant.name)
        });
        built_in
            .map(|each| (each.name.clone(), TokenKind::Constant, explain_constant(each)))
            .chain(own)
            .collect()
    }

    fn explain_symbol(&self, Symbol { name, kind, value, .. }: &Symbol) -> String {
        if *kind == SymbolKind::Label {
            let label = self
                .program
                .iter()
                .flat_map(|program| &program.labels)
                .find(|label| label.name == *name);
            return label.map_or_else(
                || format!("`@{name}`"),
                |label| format!("`@{name}` is at ${:04X}.", label.address),
            );
        }
        match (Constant::named(name), value) {
            (Some(standard), &Some(value)) if f64::from(standard.value) == value => {
                explain_constant(standard)
            }
            (_, Some(value)) => format!("`{name}` = {value}"),
            (_, None) => format!("`{name}`"),
        }
    }
}

/// The text, kind and doc of a completion.
type Offer = (String, TokenKind, String);

fn line_starts() -> Vec<Offer> {
    let instructions = Instruction::all().flat_map(|each| {
        each.names().map(move |name| (name.to_owned(), TokenKind::Mnemonic, explain(each)))
    });
    let directives = DIRECTIVES
        .iter()
        .map(|each| (each.name.to_owned(), TokenKind::Directive, explain_directive(each)));
    instructions.chain(directives).collect()
}

/// The keywords that a parameter of `.stats` or `.sprite` accepts.
fn words_for(parameter: &str) -> Vec<&'static str> {
    match parameter.to_ascii_lowercase().as_str() {
        "category" => Category::ALL.map(Category::name).into(),
        "drop" => vec!["coin", "bread", "none"],
        spell if SPELL_NAMES.contains(&spell) => Resistance::ALL.map(Resistance::name).into(),
        _ => Vec::new(),
    }
}

fn is_tune(word: &str) -> bool {
    Directive::named(word).is_some_and(|directive| directive.kind == DirectiveKind::Tune)
}

fn parameters(first_word: &str) -> Vec<Parameter> {
    match Directive::named(first_word) {
        Some(directive) => directive.parameters.to_vec(),
        None => {
            Instruction::named(first_word).into_iter().flat_map(Instruction::parameters).collect()
        }
    }
}

fn kind_of(mnemonic: &str, operand: &str) -> Option<Kind> {
    let operands = Instruction::named(mnemonic)?.long_form().operands();
    operands.iter().find(|each| each.name.eq_ignore_ascii_case(operand)).map(|each| each.kind)
}

/// When an opcode runs, or when a behaviour finishes.
pub(crate) fn timing(instruction: Instruction) -> String {
    match instruction {
        Instruction::Op(Op { gate: Gate::AfterBehaviour, .. }) => {
            "Waits until the running behaviour has finished.".into()
        }
        Instruction::Op(_) => "Runs at once, even while a behaviour is running.".into(),
        Instruction::Behaviour(Behaviour { ending, .. }) => match ending {
            Ending::Timed => "Finishes after `ticks` frames.".into(),
            Ending::Landing => "Finishes on landing.".into(),
            Ending::After(1) => "Finishes after 1 frame.".into(),
            Ending::After(frames) => format!("Finishes after {frames} frames."),
            Ending::Never => "Never finishes by itself.".into(),
        },
    }
}

pub(crate) fn explain(instruction: Instruction) -> String {
    let mut text =
        format!("`{}`\n\n{} {}\n", instruction.usage(), instruction.doc(), timing(instruction));
    text.extend(instruction.plain_name().map(|name| format!("\nIts plain name is `{name}`.\n")));
    if let Instruction::Behaviour(behaviour) = instruction {
        text.extend(tunables::pointer(behaviour.id).map(|sentence| format!("\n{sentence}\n")));
    }
    if let [only] = instruction.operands()
        && matches!(only.kind, Kind::Item | Kind::Sound | Kind::Music)
    {
        let names = Vec::from_iter(only.kind.words().into_iter().map(|(name, _)| name));
        text += &format!("\nThe names are `{}`.\n", names.join("`, `"));
    }
    // The extra operands of a long form are documented with that form.
    let count = match instruction {
        Instruction::Op(op) => op.operands.len(),
        Instruction::Behaviour(_) => usize::MAX,
    };
    with_parameters(text, instruction.parameters().take(count))
}

pub(crate) fn explain_directive(directive: &Directive) -> String {
    with_parameters(
        format!("`{}`\n\n{}\n", directive.usage, directive.doc),
        directive.parameters.iter().copied(),
    )
}

fn with_parameters(text: String, parameters: impl Iterator<Item = Parameter>) -> String {
    let text =
        parameters.fold(text, |text, each| format!("{text}\n- `{}`: {}", each.name, each.doc));
    text.trim_end().to_owned()
}

fn explain_constant(constant: &Constant) -> String {
    format!("`{}` = {}\n\n{}", constant.name, constant.written(), constant.doc)
}
