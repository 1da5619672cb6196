//! The edits that a front end's controls make to a script. Each changes as little text as it can.

use crate::syntax::{StatementKind, Tree};
use crate::world::{World, line_of, lines_of};
use crate::{Assembly, FileId, Options, Sources, Span};
use faxsprite_engine::data::{Note, Placement, ScreenId};
use faxsprite_engine::isa::{Flow, Op};
use faxsprite_engine::tuning::Owner;
use std::collections::BTreeSet;
use std::ops::Range;

/// An operand of a directive, as in `.stats slime health=20`.
#[derive(Clone, Debug)]
pub struct Setting {
    pub directive: &'static str,
    /// What the directive names first.
    pub subject: String,
    /// The kind that `subject` names. For a `.tune`, the kind beside whose script a new line goes.
    pub sprite: Option<u8>,
    /// Names and values. The first is set, and so is any word. Other numbers are only added to a
    /// line that lacks them.
    pub operands: Vec<(String, String)>,
}

/// A file's new text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rewrite {
    pub file: FileId,
    pub text: String,
    /// The last line that has changed, from 1.
    pub line: usize,
}

/// The lines that a control may change, in the order in which they take effect.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    lines: Vec<Line>,
    /// Each `define`'s name and value.
    defines: Vec<(Span, Span)>,
    /// An earlier build's lines for the screens that this file would replace by naming them.
    earlier: Vec<(Note, String)>,
}

#[derive(Clone, Debug)]
struct Line {
    /// Without its indent and comment.
    span: Span,
    directive: &'static str,
    target: Target,
    operands: Vec<(&'static str, Span)>,
    /// What a `.place` places.
    places: Option<(ScreenId, Placement)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Target {
    Sprite(u8),
    Constants(&'static str),
}

impl Outline {
    pub fn new(tree: &Tree, sources: &Sources, world: &World, options: &Options<'_>) -> Outline {
        let mut outline = Outline::default();
        for statement in &tree.statements {
            let (directive, target, arguments) = match &statement.kind {
                StatementKind::Sprite { directive, sprite, arguments, .. } => {
                    let id = options.sprite(&sources[*sprite]);
                    (directive.name, id.map(Target::Sprite), arguments)
                }
                StatementKind::Tune { owner, arguments } => {
                    (".tune", constants(&sources[*owner]), arguments)
                }
                &StatementKind::Define { name, value } => {
                    outline.defines.extend(value.map(|value| (name, value)));
                    continue;
                }
                _ => continue,
            };
            let span = statement.span;
            let placing =
                world.placings.iter().find(|it| span.touches(it.span.file, it.span.start));
            let places = placing.map(|it| (it.screen, it.sprite));
            let operands = arguments.list.iter().map(|it| (it.name, it.value)).collect();
            outline.lines.extend(target.map(|target| Line {
                span,
                directive,
                target,
                operands,
                places,
            }));
        }
        if let Some(game) = options.game.filter(|game| !game.has_new_placings) {
            let mut screens = BTreeSet::from_iter(game.notes.iter().filter_map(Note::screen));
            world.named_screens().for_each(|(_, screen)| _ = screens.remove(&screen));
            let lines = |screen| lines_of(&game.notes, screen, options);
            outline.earlier = screens.into_iter().flat_map(lines).collect();
        }
        outline
    }
}

fn constants(owner: &str) -> Option<Target> {
    Owner::named(owner).map(|owner| Target::Constants(owner.name))
}

impl Line {
    fn value(&self, name: &str) -> Option<Span> {
        self.operands.iter().find(|(its, _)| *its == name).map(|&(_, value)| value)
    }

    /// A `.sprite` takes all that a `.stats` does.
    fn sets(&self, directive: &str, target: Option<Target>, operand: &str) -> bool {
        let is_it =
            self.directive == directive || [self.directive, directive] == [".sprite", ".stats"];
        is_it && Some(self.target) == target && self.value(operand).is_some()
    }
}

impl Assembly {
    /// Writes a setting into the line that sets it last, or else on a new line. A new line replaces
    /// the comment in which `extracted`, the game's own scripts, quote the old numbers.
    pub fn set(&self, setting: &Setting, extracted: &str) -> Rewrite {
        let Setting { directive, sprite, operands, .. } = setting;
        let target = match *directive {
            ".tune" => constants(&setting.subject),
            _ => sprite.map(Target::Sprite),
        };
        let (lines, (name, value)) = (&self.outline.lines, &operands[0]);
        let line = lines.iter().rfind(|line| line.sets(directive, target, name)).or_else(|| {
            lines.iter().rfind(|line| line.directive == *directive && Some(line.target) == target)
        });
        let lacking =
            operands.iter().filter(|it| line.is_none_or(|line| line.value(&it.0).is_none()));
        let added = String::from_iter(lacking.map(|(name, value)| format!(" {name}={value}")));
        let Some(line) = line else {
            let (head, home) = (format!("{directive} {}", setting.subject), self.home_of(*sprite));
            let quote = self.quote(home, &format!("; {head} "), extracted);
            return self.write_lines(quote.unwrap_or(home), &(head + &added));
        };
        let words = operands[1..].iter().filter(|it| it.1.starts_with(char::is_alphabetic));
        let changed = operands[..1].iter().chain(words);
        let changed = changed.filter_map(|(name, new)| Some((line.value(name)?, new.clone())));
        match line.value(name).and_then(|old| self.own_define(old)).filter(|_| added.is_empty()) {
            Some(define) => self.rewrite(define.file, vec![(define.range(), value.clone())]),
            None => self.change(line, changed.collect(), added),
        }
    }

    /// Moves a sprite of a screen from `old` to `new`. With no `old` it is added, and with no `new`
    /// removed: its own `.place` becomes a comment, or else a `.remove` is written. An earlier build's
    /// other lines for the screen are copied, so that they stay. `name` is that of its kind.
    pub fn place(
        &self,
        screen: ScreenId,
        name: &str,
        old: Option<Placement>,
        new: Option<Placement>,
    ) -> Rewrite {
        let spot = |it: Placement| (it.id, it.x, it.y);
        let own = self.outline.lines.iter().rev().find_map(|line| {
            let (on, sprite) = line.places?;
            (on == screen && Some(spot(sprite)) == old.map(spot)).then_some((line, sprite))
        });
        match (own, new) {
            (Some((line, old)), Some(new)) => {
                let moves = [("x", old.x, new.x), ("y", old.y, new.y)].into_iter();
                let values = moves.filter(|(_, old, new)| old != new);
                let values = values.filter_map(|it| Some((line.value(it.0)?, it.2.to_string())));
                self.change(line, values.collect(), String::new())
            }
            (Some((&Line { span, .. }, _)), None) => {
                self.rewrite(span.file, vec![(span.start..span.start, "; ".into())])
            }
            (None, _) => {
                let mut earlier = self.outline.earlier.clone();
                earlier.retain(|(note, _)| note.screen() == Some(screen));
                let built = earlier
                    .iter()
                    .position(|it| Some(it.0) == old.map(|old| Note::Placed(screen, old)));
                let built = built.map(|at| earlier.remove(at));
                let mut lines = Vec::from_iter(earlier.into_iter().map(|(_, line)| line));
                // Any line takes that sprite back, and a `.remove` of it would fit no other ROM.
                if built.is_none() || lines.is_empty() && new.is_none() {
                    lines.extend(old.and_then(|old| line_of(Note::Removed(screen, old, 0), name)));
                }
                lines.extend(new.and_then(|new| line_of(Note::Placed(screen, new), name)));
                self.write_lines(self.home_of(old.or(new).map(|it| it.id)), &lines.join("\n"))
            }
        }
    }

    /// How many of its entrypoints come right after lines that run on into theirs, or after none, as
    /// while a script is half typed.
    pub fn open_ends(&self) -> usize {
        let Some(program) = &self.program else { return 0 };
        let is_closed = |&&(_, address): &&(u8, u16)| {
            let before = program.code.iter().rfind(|placed| placed.address < address);
            let op = before.and_then(|placed| Op::decode(*placed.bytes.first()?));
            op.is_none_or(|op| {
                matches!(op.flow, Flow::Jump | Flow::Stay | Flow::Branch | Flow::Stop)
            })
        };
        let starts =
            BTreeSet::from_iter(program.entrypoints.iter().filter(is_closed).map(|it| it.1));
        program.entrypoints.len() - starts.len()
    }

    /// A line whose number a `later` script overrides, and the line that does so.
    pub fn overruled_by(&self, later: &Assembly) -> Option<[Span; 2]> {
        let settings = [".stats", ".hitbox", ".tune"];
        self.outline.lines.iter().filter(|it| settings.contains(&it.directive)).find_map(|line| {
            let last = later.outline.lines.iter().rfind(|later| {
                line.operands.iter().any(|it| later.sets(line.directive, Some(line.target), it.0))
            });
            Some([line.span, last?.span])
        })
    }

    /// The number of the `define` that a value names, if nothing else uses that.
    fn own_define(&self, value: Span) -> Option<Span> {
        let symbol = self.symbols.iter().find(|symbol| symbol.references == [value])?;
        let &(_, number) = self.outline.defines.iter().find(|it| it.0 == symbol.definition)?;
        (!self.is_relative(number)).then_some(number)
    }

    /// Whether a value depends on a name, or on the game's own number.
    fn is_relative(&self, value: Span) -> bool {
        let mut uses = self.symbols.iter().flat_map(|symbol| &symbol.references);
        self.sources[value].ends_with('%') || uses.any(|name| value.touches(name.file, name.start))
    }

    /// Replaces values, and adds operands. A value with a name or a percentage in it stays as a comment.
    fn change(&self, line: &Line, values: Vec<(Span, String)>, mut added: String) -> Rewrite {
        let changed = line.operands.iter().filter(|it| values.iter().any(|(old, _)| *old == it.1));
        let named = changed.filter(|&&(_, old)| self.is_relative(old));
        added.extend(named.map(|&(name, old)| format!(" ; {name} was {}", &self.sources[old])));
        let changes = values.into_iter().map(|(old, new)| (old.range(), new));
        self.rewrite(
            line.span.file,
            changes.chain([(line.span.end..line.span.end, added)]).collect(),
        )
    }

    /// Where a new line goes: above a kind's entrypoint, or at the very end.
    fn home_of(&self, sprite: Option<u8>) -> Span {
        let is_its = |line: &&Line| {
            line.directive == ".entrypoint" && Some(line.target) == sprite.map(Target::Sprite)
        };
        let (file, at) = match self.outline.lines.iter().find(is_its) {
            Some(&Line { span: Span { file, start, .. }, .. }) => {
                (file, self.sources[file].line_range(self.sources[file].line_of(start)).start)
            }
            None => (FileId::MAIN, self.sources[FileId::MAIN].text().len()),
        };
        file.span(at..at)
    }

    /// The line of `extracted` that starts so, among the comments and directives from `home` on.
    fn quote(&self, home: Span, start: &str, extracted: &str) -> Option<Span> {
        let rest = self.sources[home.file].text()[home.start..].split_inclusive('\n');
        let lines = rest.scan(home.start, |end, line| {
            *end += line.len();
            Some((home.file.span(*end - line.len()..*end), line))
        });
        let mut heading = lines.take_while(|(_, line)| line.starts_with([';', '.']));
        heading.find(|(_, line)| line.starts_with(start) && extracted.contains(line)).map(|it| it.0)
    }

    fn write_lines(&self, over: Span, lines: &str) -> Rewrite {
        let before = &self.sources[over.file].text()[..over.start];
        let gap = if before.is_empty() || before.ends_with('\n') { "" } else { "\n" };
        self.rewrite(over.file, vec![(over.range(), format!("{gap}{lines}\n"))])
    }

    fn rewrite(&self, file: FileId, mut changes: Vec<(Range<usize>, String)>) -> Rewrite {
        let (mut text, mut line) = (self.sources[file].text().to_owned(), 1);
        changes.sort_by_key(|(bytes, _)| bytes.start);
        for (bytes, new) in changes.into_iter().rev() {
            let above = text[..bytes.start].matches('\n').chain(new.trim_end().matches('\n'));
            line = line.max(above.count() + 1);
            text.replace_range(bytes, &new);
        }
        Rewrite { file, text, line }
    }
}
