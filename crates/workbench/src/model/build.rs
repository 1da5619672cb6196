//! Assembling the documents over the game. What runs follows from their contents alone.

use super::Place;
use super::document::Version;
use super::project::Project;
use faxsprite_play::{Game, Script};
use faxsprite_script::{Assembly, Diagnostic, FileId, has_code};
use std::collections::BTreeSet;
use std::sync::Arc;

pub struct Problem {
    /// `None` if it concerns no one line.
    pub place: Option<Place>,
    pub diagnostic: Diagnostic,
}

pub(super) struct Build {
    pub layers: Vec<Layer>,
    /// Errors first.
    pub problems: Vec<Problem>,
    /// With the version of each layer that is in force.
    pub game: Game,
}

pub(super) struct Layer {
    /// Of the text as it is now, whether or not that has errors.
    pub assembly: Arc<Assembly>,
    /// The paths of the files that it names, or that the version in force does.
    pub files: Vec<String>,
    pub has_errors: bool,
    pub has_hazards: bool,
    /// It has no hazard beyond those of the game's own scripts.
    is_safe: bool,
    /// That text, or else its last version that runs, if it ever had one.
    pub in_force: Option<Version>,
    /// The kinds that this version gives a script.
    pub scripted: BTreeSet<u8>,
}

/// Unlike the assembler's verdict, this passes a script of mere comments, which has no program.
fn has_errors(assembly: &Assembly) -> bool {
    assembly.diagnostics.iter().any(Diagnostic::is_error)
}

impl Build {
    /// Opens the files that are included, and notes in each document what it can fall back on.
    pub fn new(project: &mut Project) -> Build {
        let (mut game, mut layers) = (project.base.game.clone(), Vec::new());
        for index in 0..project.layers {
            let name = project.documents[index].name.clone();
            let mut present = Version::of(project.documents[index].text().clone());
            let mut layer = attempt(project, &game, &name, &present);
            let running = if layer.has_errors {
                let own = (index == 0).then(|| Version::of(project.base.own.text().clone()));
                let older = project.documents[index].fallbacks.clone().into_iter().chain([own]);
                older.flatten().find_map(|version| {
                    let older = attempt(project, &game, &name, &version);
                    layer.files.extend(older.files.into_iter().filter(|_| !older.has_errors));
                    (!older.has_errors).then_some((version, older.assembly))
                })
            } else {
                let text = |path| Some(project.documents[project.document_at(path)?].text());
                let includes = layer.files.iter().filter_map(|it| Some((it, text(it)?)));
                present.includes.extend(includes.map(|(path, it)| (path.clone(), it.clone())));
                let fallbacks = &mut project.documents[index].fallbacks;
                fallbacks[..1 + usize::from(layer.is_safe)].fill(Some(present.clone()));
                Some((present, layer.assembly.clone()))
            };
            if let Some((version, assembly)) = running {
                let entrypoints = assembly.program.iter().flat_map(|it| &it.entrypoints);
                layer.scripted.extend(entrypoints.map(|&(id, _)| id));
                layer.in_force = Some(version);
                game = game.with_assembly(assembly).unwrap_or(game);
            }
            layers.push(layer);
        }
        let mut problems =
            Vec::from_iter(layers.iter().flat_map(|layer| problems(&layer.assembly, project)));
        problems.sort_by_key(|problem| !problem.diagnostic.is_error());
        Build { layers, problems, game }
    }

    /// The assembly that holds a document.
    pub fn find(&self, project: &Project, document: usize) -> Option<(&Assembly, FileId)> {
        self.layers.iter().rev().find_map(|Layer { assembly, .. }| {
            let mut files = assembly.sources.files();
            let (id, _) =
                files.find(|(_, file)| project.document_at(file.name()) == Some(document))?;
            Some((&**assembly, id))
        })
    }
}

/// Assembles a version over `game`. The includes that it does not hold are taken as they are now.
pub(super) fn assemble(
    project: &mut Project,
    game: &Game,
    script: &Script,
    version: &Version,
) -> (Assembly, Vec<String>) {
    let mut files = Vec::new();
    let mut load = |path: &str| {
        files.push(path.to_owned());
        match version.includes.get(path) {
            Some(text) => Ok(text.as_bytes().into()),
            None => project.load(path).map_err(|error| format!("{error:#}")),
        }
    };
    (game.assemble(script, &version.text, &mut load), files)
}

fn attempt(project: &mut Project, game: &Game, name: &str, version: &Version) -> Layer {
    let mut script = Script::inline(name, "");
    let (mut assembly, files) = assemble(project, game, &script, version);
    // On its own it would build nothing, but here it is a script whose lines are all commented out.
    if assembly.program.is_none() && !has_code(&version.text) {
        assembly.diagnostics.clear();
    }
    let is_new_error = || project.base.new_problems(&assembly).iter().any(|it| it.is_error());
    let is_safe = !has_errors(&assembly) || !is_new_error();
    script.allow_hazards = has_errors(&assembly) && (is_safe || project.allow_hazards);
    if script.allow_hazards {
        (assembly, _) = assemble(project, game, &script, version);
    }
    let (has_errors, has_hazards) = (has_errors(&assembly), script.allow_hazards);
    let (assembly, scripted) = (assembly.into(), BTreeSet::new());
    Layer { assembly, files, has_errors, has_hazards, is_safe, in_force: None, scripted }
}

fn problems(assembly: &Assembly, project: &Project) -> Vec<Problem> {
    let problem = |diagnostic: &Diagnostic| {
        let place = diagnostic.span.and_then(|span| project.place_of(assembly, span));
        Problem { place, diagnostic: diagnostic.clone() }
    };
    // The game's own warnings would look like the user's doing. An error always shows.
    let news = project.base.new_problems(assembly);
    let is_shown =
        |it: &&Diagnostic| it.is_error() || news.iter().any(|new| std::ptr::eq(*new, *it));
    assembly.diagnostics.iter().filter(is_shown).map(problem).collect()
}
