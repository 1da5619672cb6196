//! The files that are open, and saving, reverting and closing them.

use super::Workbench;
use super::console::from_power_on;
use super::document::file_name;
use super::project::{Project, is_picture};
use super::set_up::{first_recording, recording_on};
use super::undo::Work;
use anyhow::{Result, ensure};
use faxsprite_play::ScreenId;
use std::path::PathBuf;
use std::sync::Arc;

/// What an open file is to the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Rom,
    Patch,
    Scene,
    Dump,
    Movie,
    Picture,
    /// With its place among the documents.
    Script(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenFile {
    pub role: Role,
    pub name: String,
    /// What it does, in a few words.
    pub purpose: &'static str,
}

impl OpenFile {
    pub fn title(&self) -> &str {
        file_name(&self.name)
    }
}

impl Workbench {
    /// All that is open, in the order in which it is applied.
    pub fn files(&self) -> Vec<OpenFile> {
        let project = &self.project;
        let file =
            |role, purpose| move |name: &String| OpenFile { role, name: name.clone(), purpose };
        let rom = if project.played_rom().is_some() {
            "the game"
        } else {
            "at hand, for scenes that need it"
        };
        let pictures = project.binaries.iter().filter(|(_, it)| is_picture(&it.bytes));
        let dump = project.dump.as_ref().and_then(|dump| dump.name.as_ref());
        let movie = match self.player.recording().start.movie() {
            Some(_) => "the take came from it",
            None => "the run goes on from a moment of it",
        };
        let scripts = project.documents.iter().enumerate().map(|(index, document)| {
            let purpose = match index {
                0 if document.text() == project.base.own.text() => "the game's own scripts",
                0 => "the game's own scripts, changed",
                _ if index < project.layers => "laid over the scripts above",
                _ if self.assembly(index).is_some() => "included by a script",
                _ => "not used: no script includes it",
            };
            file(Role::Script(index), purpose)(&document.name)
        });
        (project.rom.iter().map(file(Role::Rom, rom)))
            .chain(project.scene.patches.iter().map(file(Role::Patch, "patches the game")))
            .chain(scripts)
            .chain(pictures.map(|(name, _)| name).map(file(Role::Picture, "art for a script")))
            .chain(project.scene_file.iter().map(file(Role::Scene, "the recording came from it")))
            .chain(project.movie.iter().map(file(Role::Movie, movie)))
            .chain(dump.map(file(Role::Dump, "the run starts from it")))
            .collect()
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
        match file.role {
            Role::Rom if project.played_rom().is_some() => work = self.starter_work(false),
            Role::Rom => _ = project.rom.take().map(|rom| project.binaries.remove(&rom)),
            Role::Patch => {
                project.scene.patches.retain(|patch| *patch != file.name);
                project.binaries.remove(&file.name);
                project.change_game()?;
            }
            Role::Picture => _ = project.binaries.remove(&file.name),
            Role::Scene => (project.scene_file, work.scene_end) = (None, None),
            Role::Dump => {
                (project.dump, project.departure) = (None, None);
                let screen = ScreenId::of(self.player.run().start().ram());
                (work.recording, work.frame) = (recording_on(self.game(), screen, self.gear())?, 0);
            }
            Role::Movie if work.recording.start.movie().is_none() => {
                let dump = project.dump.take();
                project.clear_scene();
                project.dump = dump;
            }
            Role::Movie => {
                project.clear_scene();
                work.recording = match self.game().needs_console() {
                    true => from_power_on(),
                    false => recording_on(self.game(), self.game().default_screen(), self.gear())?,
                };
                (work.frame, work.scene_end) = (0, None);
            }
            Role::Script(0) => project.documents[0] = project.base.own.clone(),
            Role::Script(index) => {
                ensure!(
                    index < project.layers || self.assembly(index).is_none(),
                    "a script includes {}: close that one, or take out its .include",
                    file.title()
                );
                project.documents.remove(index);
                if index < project.layers {
                    project.layers -= 1;
                    project.close_unused_includes();
                }
            }
        }
        let name = format!("closing {}", file.title());
        match file.role {
            Role::Patch | Role::Picture | Role::Script(_) => {
                self.replace_under_recording(&name, work)
            }
            _ => self.replace_files(&name, work),
        }
    }

    /// Goes back to the starter pack as it comes. The ROM stays at hand.
    pub fn open_starter(&mut self) -> Result<()> {
        self.replace_files("going back to the starter pack", self.starter_work(true))?;
        self.player.set_running(true);
        Ok(())
    }

    /// Goes back to the text that was opened or last saved.
    pub fn revert(&mut self, index: usize) -> Result<()> {
        ensure!(
            self.documents()[index].is_modified(),
            "{} has no unsaved edits",
            self.tab_title(index)
        );
        let mut work = self.work();
        let document = &mut work.project.documents[index];
        document.set_text(&document.saved_text().clone());
        document.set_conflict(false);
        self.replace_under_recording(&format!("reverting {}", self.tab_title(index)), work)
    }

    /// Settles a conflict with the file on disk in favour of the editor's text.
    pub fn keep_text(&mut self, document: usize) {
        self.project.documents[document].set_conflict(false);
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
        let base = self.project.base.clone();
        for project in self.undo.projects().chain([&mut self.project]) {
            // The scripts of another game may go by the same name.
            let is_it = |&at: &usize| at > 0 || project.base.own.text() == base.own.text();
            if let Some(at) = project.document_named(&file.name).filter(is_it) {
                project.documents[at].set_saved(&file);
                project.rename(at, &name);
            }
        }
        self.changes += 1;
        if name != file.name {
            self.rebuild();
        }
    }

    fn starter_work(&self, keeps_rom: bool) -> Work {
        let (rom, mut binaries) =
            (self.project.rom.clone().filter(|_| keeps_rom), self.project.binaries.clone());
        binaries.retain(|name, _| Some(name) == rom.as_ref());
        let project = Project { rom, binaries, ..Project::starter() };
        Work { project, recording: first_recording(), frame: 0, scene_end: None }
    }
}

impl Project {
    fn rename(&mut self, document: usize, name: &str) {
        let old = std::mem::replace(&mut self.documents[document].name, name.into());
        let earlier = self.departure.as_mut().and_then(|it| Arc::make_mut(it).dump.as_mut());
        let fitted =
            self.dump.iter_mut().chain(earlier).flat_map(|dump| &mut dump.scripts).flatten();
        fitted.filter(|(its, _)| *its == old).for_each(|(its, _)| *its = name.into());
    }
}
