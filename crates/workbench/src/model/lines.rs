//! The way from the running game back to the lines of the documents.

use super::Workbench;
use super::debugger::{self, Line};
use super::document::{LineMap, is_another_text};
use super::project::Project;
use faxsprite_engine::data::Category;
use faxsprite_engine::data::tables::SCRIPT_POINTERS;
use faxsprite_engine::isa::PLAIN_NAMES;
use faxsprite_play::{Game, SpriteKey, SpriteView, Stop};
use std::collections::{BTreeMap, BTreeSet};

/// A line of a document, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub document: usize,
    pub line: usize,
}

/// Follows the lines of a running game into the documents, which may have been edited since.
#[derive(Default)]
pub(super) struct SourceMap {
    files: BTreeMap<String, (usize, LineMap)>,
    /// The breakpoints on instructions that some sprite's script leads to.
    armed: BTreeSet<Place>,
    /// A line of the game's own scripts whose number a script of the user's sets too, and that line.
    pub overruled: Option<[Place; 2]>,
}

impl SourceMap {
    pub fn new(game: &Game, project: &Project) -> SourceMap {
        let files = game.assemblies().flat_map(|assembly| assembly.sources.files());
        let files = files.filter_map(|(_, file)| {
            let document = project.document_at(file.name())?;
            let (old, new) = (file.text(), project.documents[document].text());
            let is_shown = !is_another_text(old, new);
            is_shown.then(|| (file.name().into(), (document, LineMap::between(old, new))))
        });
        SourceMap { files: files.collect(), ..SourceMap::default() }
    }

    pub fn place(&self, line: impl Into<Line>) -> Option<Place> {
        let Line { file, number } = line.into();
        let (document, shift) = self.files.get(&file)?;
        Some(Place { document: *document, line: shift.apply(number)? })
    }

    /// The address of each instruction in force, with its line.
    pub fn instructions(&self, game: &Game) -> impl Iterator<Item = (u16, Place)> {
        let code = game.assemblies().flat_map(|assembly| {
            let code = assembly.program.iter().flat_map(|program| &program.code);
            code.map(move |placed| (assembly, placed))
        });
        code.filter_map(|(assembly, placed)| {
            let line = game.source_line(placed.address)?;
            // Where a later script lies over this one, the line is the later one's.
            let is_in_force = std::ptr::eq(line.text, &assembly.sources[placed.span]);
            Some((placed.address, self.place(line).filter(|_| is_in_force)?))
        })
    }
}

pub(super) fn entry_of(game: &Game, id: u8) -> u16 {
    game.data().tables.word(SCRIPT_POINTERS, id)
}

/// A sprite's behaviour, by both of its names if it has two.
pub fn behaviour_name(sprite: &SpriteView<'_>) -> Option<String> {
    let (name, short) = (sprite.behaviour_name()?, |it: &'static str| it.strip_prefix("Behavior_"));
    let plain = PLAIN_NAMES.iter().find(|it| short(it.0) == Some(name)).and_then(|it| short(it.1));
    Some(plain.map_or(name.into(), |plain| format!("{plain} ({name})")))
}

impl Workbench {
    pub fn toggle_breakpoint(&mut self, place: Place) {
        // On a comment or a label it moves down to the instruction that would meet it.
        let lines = self.map.instructions(self.game()).map(|(_, at)| at);
        let below = lines.filter(|at| at.document == place.document && *at >= place).min();
        let document = &mut self.project.documents[place.document];
        let clicked = document.text().lines().nth(place.line - 1).unwrap_or_default();
        let is_code = clicked.trim_start().starts_with(char::is_alphabetic);
        if !document.breakpoints.remove(&place.line) {
            let line = below.filter(|_| !is_code).unwrap_or(place).line;
            _ = document.breakpoints.remove(&line) || document.breakpoints.insert(line);
        }
        self.map_source();
    }

    /// Whether a sprite can reach the breakpoint on this line.
    pub fn is_armed(&self, breakpoint: Place) -> bool {
        self.map.armed.contains(&breakpoint)
    }

    /// The line that a sprite is busy with, for a stop, a table and the editor alike. For the one that
    /// has stopped the game, it is the line that did so, or that of the next step.
    pub fn current_line(&self, sprite: &SpriteView<'_>) -> Option<Place> {
        let (view, game, halt) = (self.player.view(), self.game(), self.player.halt());
        let own = halt.filter(|it| it.culprit == Some((sprite.slot, sprite.id)));
        let is_stopped = view.stopped_slot() == Some(sprite.slot);
        let own_line = own.and_then(|it| it.line.as_ref());
        let line = match (own_line, &view.mid_frame, view.session.status()) {
            _ if self.player.progress().is_some() => None,
            (_, None, Err(Stop::Fault(fault))) if is_stopped => game.fault_line(&fault),
            (Some(line), ..) => return self.place_of(line),
            // At another's stop, this one's turn has not begun.
            (_, Some(stop), _) if is_stopped && (halt.is_none() || stop.within.step > 0) => {
                debugger::line_at(game, &stop.ram, stop.step, stop.opcode)
            }
            _ => game.current_line(sprite),
        };
        self.map.place(line?)
    }

    /// The line that has stopped the game: at a fault, a breakpoint or a step.
    pub fn stopped_line(&self) -> Option<Place> {
        let view = self.player.view();
        match (&view.mid_frame, view.session.status(), self.player.halt()) {
            _ if self.player.is_stale() => None,
            (None, Err(Stop::Fault(fault)), _) => self.map.place(self.game().fault_line(&fault)?),
            (.., Some(halt)) => self.place_of(halt.line.as_ref()?),
            _ => self.current_line(&view.sprite(view.stopped_slot()?)?),
        }
    }

    pub fn place_of(&self, line: &Line) -> Option<Place> {
        self.map.place(line.clone())
    }

    /// `scripts.basm:18`.
    pub fn name_of(&self, place: Place) -> String {
        format!("{}:{}", self.tab_title(place.document), place.line)
    }

    /// The first line of a kind of sprite's script.
    pub fn entrypoint(&self, id: u8) -> Option<Place> {
        self.map.place(self.game().source_line(entry_of(self.game(), id))?)
    }

    /// The screen's boss, or else its first monster.
    pub fn main_sprite(&self) -> Option<(SpriteKey, u8)> {
        let (start, view) = (self.player.start(), &self.player.view().session);
        // At power-on, RAM holds none yet.
        let is_new = self.player.is_stale() && self.player.goal == 0;
        let shown = match self.is_on_first_screen() || is_new {
            true => Some(start).filter(|_| self.has_set_up()),
            false => Some(view).filter(|it| it.shows_play()),
        }?;
        let main = shown.sprites().min_by_key(|sprite| match sprite.category {
            Some(Category::Boss) => 0,
            Some(Category::Monster) => 1,
            _ => 2,
        })?;
        Some((shown.roster().key(shown.game().data(), main.slot)?, main.id))
    }

    /// The sprites that have a script in this document and run another's.
    pub fn replaced_in(&self, document: usize) -> Vec<u8> {
        let Some([own, above @ ..]) = self.build.layers.get(document..) else { return Vec::new() };
        let is_replaced = |&id: &u8| {
            // A copy of a kind runs that one's script, which may well be in this document.
            above.iter().any(|layer| layer.scripted.contains(&id))
                && self.entrypoint(id).is_none_or(|place| place.document != document)
        };
        own.scripted.iter().copied().filter(is_replaced).collect()
    }

    /// A line of this document whose number is overridden, and the line that overrides it.
    pub fn overruled_in(&self, document: usize) -> Option<[Place; 2]> {
        self.map.overruled.filter(|[early, _]| early.document == document)
    }

    pub(super) fn map_source(&mut self) {
        let (game, documents) = (self.game(), &self.project.documents);
        let mut map = SourceMap::new(game, &self.project);
        let is_marked = |at: Place| documents[at.document].breakpoints.contains(&at.line);
        let marked = Vec::from_iter(map.instructions(game).filter(|&(_, at)| is_marked(at)));
        if !marked.is_empty() {
            let entries = game.data().tables.ids().map(|id| entry_of(game, id));
            let is_live = faxsprite_script::script_bytes(&game.data().tables, entries);
            let live = marked.iter().filter(|&&(address, _)| is_live[usize::from(address)]);
            map.armed = live.map(|&(_, place)| place).collect();
        }
        map.overruled = self.find_overruled();
        self.player.break_addresses = marked.into_iter().map(|(address, _)| address).collect();
        (self.map, self.builds) = (map, self.builds + 1);
    }
}
