//! The files that are open, their roles, and saving, reverting and closing them.

use super::base::Binary;
use super::document::Version;
use super::dump::Moment;
use super::project::Project;
use super::set_up::default_recording;
use super::undo::Work;
use super::{Document, FileKind, Workbench, file_name};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;

/// What an open file does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// The only thing that it can do, in a few words.
    Fixed(&'static str),
    Unused,
    Applied,
    OwnScripts,
    LaidOver,
    /// It is what a script gets for a path in an `.include` or an `.art`.
    UsedAs(String),
    DumpOfGame,
    DumpOfEdits,
}

impl std::fmt::Display for Role {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(match self {
            Role::Fixed(words) => words,
            Role::Unused => "not used",
            Role::Applied => "patches the game",
            Role::OwnScripts => "in place of the game's own scripts",
            Role::LaidOver => "laid over the scripts above",
            Role::UsedAs(path) => return write!(out, "used as {}", file_name(path)),
            Role::DumpOfGame => "a moment of the game without your edits",
            Role::DumpOfEdits => "a moment of the game with your edits",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenFile {
    pub kind: FileKind,
    pub name: String,
    pub role: Role,
    /// What else it could do.
    pub choices: Vec<Role>,
}

impl OpenFile {
    pub fn title(&self) -> &str {
        file_name(&self.name)
    }
}

impl Workbench {
    /// All that is open, in the order in which it is applied.
    pub fn files(&self) -> Vec<OpenFile> {
        use Role::*;
        let (project, mut files) = (&self.project, Vec::new());
        let mut list = |kind, name: &String, role: Role, choices: &[Role]| {
            let mut choices = Vec::from_iter(choices.iter().filter(|it| **it != role).cloned());
            choices.dedup();
            files.push(OpenFile { kind, name: name.clone(), role, choices });
        };
        let paths = BTreeSet::from_iter(self.build.layers.iter().flat_map(|layer| &layer.files));
        let used_as = |is_it: &dyn Fn(&str) -> bool| {
            Vec::from_iter(paths.iter().filter(|path| is_it(path)).map(|&it| UsedAs(it.clone())))
        };
        let is_art = |path: &str| path.to_lowercase().ends_with(".png");
        if let Some(rom) = &project.rom {
            let words =
                project.played_rom().map_or("at hand, for scenes that need it", |_| "the game");
            list(FileKind::Rom, rom, Fixed(words), &[]);
        }
        for patch in &project.scene.patches {
            list(FileKind::Patch, patch, Applied, &[Unused]);
        }
        for (index, document) in project.documents.iter().enumerate() {
            let own = &project.base.own;
            let included = used_as(&|path| project.document_at(path) == Some(index)).pop();
            let is_json = |name: &str| name.ends_with(".json");
            let mut choices = vec![OwnScripts, LaidOver];
            choices.extend(used_as(&|it| !is_art(it) && is_json(it) == is_json(&document.name)));
            let role = match index {
                0 if document.name != own.name => OwnScripts,
                0 if document.text() == own.text() => Fixed("the game's own scripts"),
                0 => Fixed("the game's own scripts, changed"),
                _ if index < project.layers => LaidOver,
                _ => included.unwrap_or(Unused),
            };
            choices.extend(matches!(role, OwnScripts | LaidOver).then_some(Unused));
            choices.retain(|_| !matches!(role, Fixed(_)));
            list(FileKind::Script, &document.name, role, &choices);
        }
        let used = |name| used_as(&|it| project.binary_at(it).is_some_and(|it| it.0 == name)).pop();
        for (name, &Binary { kind, .. }) in &project.binaries {
            let (role, choices) = match kind {
                FileKind::Picture => (used(name).unwrap_or(Unused), used_as(&is_art)),
                FileKind::Patch if !project.scene.patches.contains(name) => (Unused, vec![Applied]),
                FileKind::Movie if !self.has_set_up() => (Fixed("the take came from it"), vec![]),
                FileKind::Movie => (Fixed("the run goes on from a moment of it"), vec![]),
                _ => continue,
            };
            list(kind, name, role, &choices);
        }
        if let Some(scene) = &project.scene_file {
            list(FileKind::Scene, scene, Fixed("the recording came from it"), &[]);
        }
        if let Some(Moment { name: Some(name), scripts, .. }) = &project.dump {
            let is_unedited = scripts.iter().flatten().any(|(name, _)| name.is_empty());
            let role = if is_unedited { DumpOfGame } else { DumpOfEdits };
            list(FileKind::Dump, name, role, &[DumpOfGame, DumpOfEdits]);
        }
        files
    }

    /// Gives a file one of its `choices`, as a step to undo.
    pub fn set_role(&mut self, file: &OpenFile, role: &Role) -> Result<()> {
        ensure!(file.choices.contains(role), "{} cannot be {role}", file.title());
        let mut work = self.work();
        let project = &mut work.project;
        project.links.retain(|_, name| *name != file.name);
        if let Role::UsedAs(path) = role {
            project.links.insert(path.clone(), file.name.clone());
        }
        match file.kind {
            FileKind::Patch => {
                let patches = &mut project.scene.patches;
                patches.retain(|patch| *patch != file.name);
                patches.extend((*role == Role::Applied).then(|| file.name.clone()));
                project.change_game()?;
            }
            FileKind::Script => {
                let script = project.take_document(&file.name)?;
                match role {
                    Role::OwnScripts => {
                        let old = std::mem::replace(&mut project.documents[0], script);
                        let is_users = old.name != project.base.own.name;
                        project.documents.extend(is_users.then_some(old));
                    }
                    Role::LaidOver => {
                        project.documents.insert(project.layers, script);
                        project.layers += 1;
                    }
                    _ => project.documents.push(script),
                }
            }
            FileKind::Dump => {
                let unedited = vec![(String::new(), Version::of(project.base.own.text().clone()))];
                let scripts = Some(unedited).filter(|_| *role == Role::DumpOfGame);
                project.dump.iter_mut().for_each(|dump| dump.scripts.clone_from(&scripts));
            }
            _ => {}
        }
        self.replace_files(&format!("changing the role of {}", file.title()), work)?;
        self.notes.extend(self.script_warning().filter(|_| file.kind == FileKind::Dump));
        Ok(())
    }

    /// The files that no export may replace.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.project.inputs().map(PathBuf::from).filter(|path| path.is_absolute()).collect()
    }

    /// A document's file name, or its whole name if another has the same.
    pub fn tab_title(&self, index: usize) -> &str {
        let document = &self.documents()[index];
        let alike = self.documents().iter().filter(|other| other.title() == document.title());
        if alike.count() > 1 { &document.name } else { document.title() }
    }

    /// Closes a file. The first script gives way to the game's own, as the game has them.
    pub fn close(&mut self, file: &OpenFile) -> Result<()> {
        let mut work = self.work();
        let project = &mut work.project;
        project.binaries.remove(&file.name);
        match file.kind {
            FileKind::Rom => {
                project.rom = None;
                if self.project.played_rom().is_some() {
                    work = Work::new(project.emptied(), default_recording());
                }
            }
            FileKind::Picture => {}
            FileKind::Patch => {
                project.scene.patches.retain(|patch| *patch != file.name);
                project.change_game()?;
            }
            FileKind::Scene => (project.scene_file, work.scene_end) = (None, None),
            FileKind::Movie if work.recording.start.movie().is_none() => project.original = None,
            FileKind::Dump | FileKind::Movie => {
                let screen = self.has_set_up().then(|| self.player.start().screen());
                work.begin_afresh(self.game(), screen, self.gear())?;
            }
            FileKind::Script | FileKind::Text => {
                let is_included = matches!(file.role, Role::UsedAs(_));
                let advice = "close that one, or take out its .include";
                ensure!(!is_included, "a script includes {}: {advice}", file.title());
                project.take_document(&file.name)?;
            }
        }
        self.replace_files(&format!("closing {}", file.title()), work)
    }

    /// Goes back to the starter pack as it comes. The ROM stays at hand.
    pub fn open_starter(&mut self) -> Result<()> {
        let work = Work::new(self.project.emptied(), default_recording());
        self.replace_files("going back to the starter pack", work)?;
        self.player.set_running(true);
        Ok(())
    }

    /// Goes back to the text that was opened or last saved.
    pub fn revert(&mut self, index: usize) -> Result<()> {
        let (mut work, title) = (self.work(), self.tab_title(index));
        let document = &mut work.project.documents[index];
        ensure!(document.is_modified(), "{title} has no unsaved edits");
        document.set_text(&document.saved.clone());
        document.conflict = false;
        self.replace_files(&format!("reverting {title}"), work)
    }

    /// Settles a conflict with the file on disk in favour of the editor's text.
    pub fn keep_text(&mut self, document: usize) {
        self.project.documents[document].conflict = false;
    }

    /// Notes that a document has been written to a file. With a name, it goes by that from now on.
    pub fn mark_saved(&mut self, index: usize, name: Option<String>) {
        let file = self.documents()[index].clone();
        // An include goes by the name that includes it, and so a copy leaves it unsaved.
        let is_copy =
            index >= self.project.layers && name.as_ref().is_some_and(|name| *name != file.name);
        if is_copy {
            return;
        }
        let name = name.unwrap_or(file.name.clone());
        self.project.documents[index].set_saved(&file);
        self.project.rename(index, &name);
        self.changes += 1;
        if name != file.name {
            self.rebuild();
        }
    }
}

impl Project {
    /// Removes a document. The game's own scripts take the place of the first.
    fn take_document(&mut self, name: &str) -> Result<Document> {
        let index = self.document_named(name).context("it is not open")?;
        if index == 0 {
            return Ok(std::mem::replace(&mut self.documents[0], self.base.open_own()));
        }
        self.layers -= usize::from(index < self.layers);
        Ok(self.documents.remove(index))
    }

    pub(super) fn rename(&mut self, document: usize, name: &str) {
        if self.document_named(name).is_some() {
            return;
        }
        let old = std::mem::replace(&mut self.documents[document].name, name.into());
        let earlier = self.original.as_mut().and_then(|it| Rc::make_mut(it).project.dump.as_mut());
        let fitted =
            self.dump.iter_mut().chain(earlier).flat_map(|dump| &mut dump.scripts).flatten();
        fitted.filter(|(its, _)| *its == old).for_each(|(its, _)| *its = name.into());
    }
}
