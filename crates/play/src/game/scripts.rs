//! The scripts applied to a game, and the mapping from addresses to their lines.

use super::Game;
use crate::SpriteView;
use faxsprite_engine::isa::{Flow, LAUNCH};
use faxsprite_script::{Assembly, Loader, Options, Span, assemble};
use std::fmt;
use std::sync::Arc;

/// A script file to lay over a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Script {
    /// The file's path, or what messages call the text. That may be empty.
    pub name: String,
    pub text: ScriptText,
    /// The sprites that it leaves out keep their scripts.
    pub partial: bool,
    /// What would hang or crash the console is only a warning.
    pub allow_hazards: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScriptText {
    InFile,
    Inline(String),
}

/// A line of a script. It shows as `file:line`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceLine<'a> {
    pub file: &'a str,
    /// From 1.
    pub line: usize,
    /// The instruction on it.
    pub text: &'a str,
}

impl Game {
    /// Assembles `text` for this game, with the name and settings of `script`.
    pub fn assemble(&self, script: &Script, text: &str, includes: &mut dyn Loader) -> Assembly {
        let Script { partial, allow_hazards, .. } = *script;
        // The 6502 engine draws from the ROM, so there everything must fit in the ROM.
        let needs_room = !self.has_own_edits || self.engine().runs_rom();
        let rom = self.original.as_ref().filter(|_| needs_room).map(|original| &original.built);
        assemble(
            &script.name,
            text,
            includes,
            &Options { partial, allow_hazards, rom, ..Options::over(&self.data) },
        )
    }

    /// This game with what [`assemble`](Self::assemble) gave, or `None` if that has errors.
    pub fn with_assembly(&self, assembly: impl Into<Arc<Assembly>>) -> Option<Game> {
        let assembly = assembly.into();
        let program = assembly.program.as_ref()?;
        let mut game = Game { derived: Arc::default(), ..self.clone() };
        program.apply_to_game(Arc::make_mut(&mut game.data));
        if let Some((original, built)) = self.original.as_ref().zip(program.rebuilt_rom()) {
            game.original = Some(Arc::new(original.rebuilt(built)));
        }
        // Which parts of a hack can run natively depends on our code too.
        if let Some(hack) =
            game.original.as_ref().filter(|it| it.is_edited && program.changes_code())
        {
            game.original =
                Some(Arc::new(hack.rebuilt(&hack.built.with_tables(&game.data.tables))));
        }
        Some(Game { scripts: self.scripts.iter().cloned().chain([assembly]).collect(), ..game })
    }

    /// The script files that are applied, in order.
    pub fn assemblies(&self) -> impl DoubleEndedIterator<Item = &Assembly> {
        self.scripts.iter().map(Arc::as_ref)
    }

    /// The line of the instruction that holds an address, if a script file put it there.
    pub fn source_line(&self, address: u16) -> Option<SourceLine<'_>> {
        self.source_of(address).map(|(assembly, span)| SourceLine::of(assembly, span))
    }

    /// A sprite's current line: that of its running behaviour if the script waits just after it,
    /// and otherwise the line that it reads next. A launched shot has none while it flies.
    pub fn current_line(&self, sprite: &SpriteView<'_>) -> Option<SourceLine<'_>> {
        if !sprite.finished && sprite.moving.is_some_and(|op| op.byte == LAUNCH) {
            return None;
        }
        let running = sprite.behaviour.filter(|_| !sprite.finished).and_then(|behaviour| {
            let start = sprite.script.checked_sub(behaviour.size())?;
            behaviour.is_at(&self.data.tables, start).then_some(start)
        });
        let moving = sprite.moving.filter(|_| !sprite.finished).and_then(|op| {
            let start = sprite.script.checked_sub(op.size())?;
            (op.flow == Flow::Move && self.data.tables.at(start) == op.byte).then_some(start)
        });
        self.source_line(running.or(moving).unwrap_or(sprite.script))
    }

    pub(super) fn source_of(&self, address: u16) -> Option<(&Assembly, Span)> {
        self.assemblies()
            .rev()
            .find_map(|assembly| Some((assembly, assembly.program.as_ref()?.span_at(address)?)))
    }
}

impl Script {
    /// A whole script file, which a loader will find.
    pub fn file(path: impl Into<String>) -> Script {
        Script { name: path.into(), text: ScriptText::InFile, partial: false, allow_hazards: false }
    }

    /// Text that changes only the sprites that it names.
    pub fn inline(name: impl Into<String>, text: impl Into<String>) -> Script {
        Script { text: ScriptText::Inline(text.into()), partial: true, ..Script::file(name) }
    }
}

impl<'a> SourceLine<'a> {
    /// `file:line` without private folders: an absolute or `..` path is cut to the file's name.
    pub fn shared(&self) -> String {
        let mut parts = self.file.split(['/', '\\']);
        let leads_out = |first: &str| matches!(first, "" | "..") || first.ends_with(':');
        let name = parts.next().filter(|first| leads_out(first)).and(parts.next_back());
        format!("{}:{}", name.unwrap_or(self.file), self.line)
    }

    pub(super) fn of(assembly: &'a Assembly, span: Span) -> SourceLine<'a> {
        let file = &assembly.sources[span.file];
        SourceLine {
            file: file.name(),
            line: file.line_of(span.start),
            text: &assembly.sources[span],
        }
    }
}

impl fmt::Display for SourceLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
