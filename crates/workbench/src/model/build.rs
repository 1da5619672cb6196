//! Assembling the documents over the game, and finding the way from an address back to a line.

use super::Disk;
use super::document::{Shift, file_name};
use super::project::Project;
use faxsprite_engine::data::tables::SCRIPT_POINTERS;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Ram, Slot};
use faxsprite_play::{Game, Script, SourceLine, SpriteView};
use faxsprite_script::{Assembly, Diagnostic, FileId};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A line of a document, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub document: usize,
    pub line: usize,
}

pub struct Problem {
    /// `None` if it concerns no one line.
    pub place: Option<Place>,
    pub diagnostic: Diagnostic,
}

/// The documents as they are now, whether or not they have errors.
pub(super) struct Build {
    /// One for each layer.
    pub assemblies: Vec<Arc<Assembly>>,
    /// Errors first.
    pub problems: Vec<Problem>,
    /// With the layers that have no errors.
    pub game: Game,
}

impl Build {
    pub fn new(project: &mut Project, base: &Game, disk: &dyn Disk) -> Build {
        let (mut game, mut assemblies) = (base.clone(), Vec::new());
        for index in 0..project.layers {
            let document = &project.documents[index];
            let (mut script, text) =
                (Script::inline(&document.name, ""), document.text().to_owned());
            // What a hack already does is not held against the user.
            let is_the_roms = index == 0 && base.rom().is_some() && !document.is_modified();
            script.allow_hazards = project.allow_hazards || is_the_roms;
            let assembly = Arc::new(game.assemble(&script, &text, &mut project.includes(disk)));
            game = game.with_assembly(assembly.clone()).unwrap_or(game);
            assemblies.push(assembly);
        }
        let mut problems = Vec::new();
        for assembly in &assemblies {
            problems.extend(assembly.diagnostics.iter().map(|diagnostic| {
                let at = diagnostic.span.map(|span| assembly.sources.locate(span));
                let place = at.and_then(|at| {
                    Some(Place { document: document_of(project, at.file)?, line: at.line })
                });
                Problem { place, diagnostic: diagnostic.clone() }
            }));
        }
        problems.sort_by_key(|problem| !problem.diagnostic.is_error());
        Build { assemblies, problems, game }
    }

    pub fn has_errors(&self) -> bool {
        self.assemblies.iter().any(|assembly| assembly.has_errors())
    }

    /// The assembly that holds a document.
    pub fn find(&self, project: &Project, document: usize) -> Option<(&Assembly, FileId)> {
        self.assemblies.iter().rev().find_map(|assembly| {
            let mut files = assembly.sources.files();
            let (id, _) =
                files.find(|(_, file)| document_of(project, file.name()) == Some(document))?;
            Some((&**assembly, id))
        })
    }
}

fn document_of(project: &Project, name: &str) -> Option<usize> {
    project.document_named(name).or_else(|| project.document_named(file_name(name)))
}

/// Follows the lines of a running game into the documents, which may have been edited since.
#[derive(Default)]
pub(super) struct SourceMap(BTreeMap<String, (usize, Shift)>);

impl SourceMap {
    pub fn new(game: &Game, project: &Project) -> SourceMap {
        let files = game.assemblies().flat_map(|assembly| assembly.sources.files());
        let entries = files.filter_map(|(_, file)| {
            let document = document_of(project, file.name())?;
            let shift = Shift::between(file.text(), project.documents[document].text());
            Some((file.name().into(), (document, shift)))
        });
        SourceMap(entries.collect())
    }

    pub fn place(&self, line: SourceLine<'_>) -> Option<Place> {
        let (document, shift) = self.0.get(line.file)?;
        Some(Place { document: *document, line: shift.apply(line.line)? })
    }

    /// The address of each instruction in force, with its line.
    pub fn instructions(&self, game: &Game) -> impl Iterator<Item = (u16, Place)> {
        let code = game.assemblies().flat_map(|assembly| {
            assembly
                .program
                .iter()
                .flat_map(|program| &program.code)
                .map(move |placed| (assembly, placed))
        });
        code.filter_map(|(assembly, placed)| {
            let line = game.source_line(placed.address)?;
            // Where a later script lies over this one, the line is the later one's.
            let is_in_force = std::ptr::eq(line.text, &assembly.sources[placed.span]);
            Some((placed.address, self.place(line).filter(|_| is_in_force)?))
        })
    }
}

/// A dump's script pointers are those of the `old` game. This moves each to the same line of the
/// `new` one. A sprite whose line is gone, or whose script is now another's, starts again.
pub(super) fn relocate(ram: &mut Ram, old: &Game, new: &Game, project: &Project) {
    let (before, after) = (SourceMap::new(old, project), SourceMap::new(new, project));
    let entry = |game: &Game, id| game.data().tables.word(SCRIPT_POINTERS, id);
    let home = |map: &SourceMap, game: &Game, id| {
        Some(map.place(game.source_line(entry(game, id))?)?.document)
    };
    for slot in Slot::all() {
        let Some(SpriteView { id, script, .. }) = SpriteView::of(ram, old.data(), slot) else {
            continue;
        };
        let Some(line) = old.source_line(script) else { continue };
        let place = before.place(line).filter(|_| home(&before, old, id) == home(&after, new, id));
        let moved =
            after.instructions(new).find(|&(_, at)| Some(at) == place).map(|(address, _)| address);
        if moved.is_none() {
            ram[BEHAVIOUR.of(slot)] = NONE;
            ram.put(STARTED.of(slot), false);
        }
        [ram[SCRIPT_LOW.of(slot)], ram[SCRIPT_HIGH.of(slot)]] =
            moved.unwrap_or(entry(new, id)).to_le_bytes();
    }
}
