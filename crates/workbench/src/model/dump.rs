//! Starting from a RAM dump, whose script pointers fit only the scripts that it was made with.

use super::Workbench;
use super::build::{self, Build};
use super::document::{Version, file_name};
use super::project::Project;
use super::relocation::{id_after_edit, is_off_script, relocate};
use super::set_up::{native, recording_of};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{GameData, Ram};
use faxsprite_play::{Game, ScreenId, Script, SpriteView, Start};

const SHOWN_BLOCKS: u8 = 13 * 16;
/// More than doors, ladders and a mattock change on one screen.
const MOST_CHANGED_BLOCKS: usize = 24;

#[derive(Clone)]
pub(super) struct Moment {
    pub name: Option<String>,
    /// As it was opened.
    pub ram: Box<Ram>,
    /// The scripts that it was made with, by name. If `None`, the next build assumes its own.
    /// The game's unedited scripts have an empty name.
    pub scripts: Option<Vec<(String, Version)>>,
}

impl Workbench {
    /// A warning if a script pointer in the dump fits no line of the scripts assumed for it.
    pub(super) fn script_warning(&self) -> Option<String> {
        let Moment { name, ram, scripts } = self.project.dump.as_ref()?;
        let name = file_name(name.as_ref()?);
        let game = game_with(&self.project, scripts.as_ref()?);
        let mut sprites = SpriteView::all(ram, game.data());
        let stray = game.sprite_name(sprites.find(|it| is_off_script(it, &game))?.id);
        Some(format!(
            "{name} seems to be of other scripts: its {stray} is at no line of its own here, and \
             may run the wrong code. The Files tab says which scripts it is of."
        ))
    }

    /// A note if the first screen's sprites come from a dump, and not from the scripts.
    pub fn saved_moment(&self) -> Option<&'static str> {
        self.project.dump.as_ref().map(|_| {
            "This run starts from a saved moment. Its sprites keep their health and places, so none can be kept or removed in the script."
        })
    }

    /// A warning if `game` changes something that the dump fixes, so that the edit cannot show.
    pub(super) fn unseen_edit(&self, game: &Game) -> Option<String> {
        let (why, start) = (self.saved_moment()?, self.player.start());
        let ([old, new], at) = ([self.game(), game].map(Game::data), start.screen());
        let unedited = &self.project.base.game;
        let renumbered = |id| id_after_edit(id, self.game(), game, unedited);
        if let Some(gone) = start.sprites().find(|it| renumbered(it.id).is_none()) {
            let name = self.game().sprite_name(gone.id);
            return Some(format!(
                "The game now has no {name}, so this saved moment runs without it."
            ));
        }
        let health = |data: &GameData, id| data.stats(id).ok().map(|stats| stats.health);
        let is_unseen = old.screen(at.area, at.number) != new.screen(at.area, at.number)
            || start
                .sprites()
                .any(|it| health(old, it.id) != renumbered(it.id).and_then(|id| health(new, id)));
        is_unseen.then(|| format!("{why} To see this edit, start afresh in the Sprite tab."))
    }
}

/// A warning if a dump's blocks differ from its screen's: the only sign that it is another game's.
pub(super) fn scenery_warning(name: &str, ram: &Ram, game: &Game) -> Option<String> {
    let screen = ScreenId::of(ram);
    let start = Start { screen: Some(screen.to_string()), ..Start::default() };
    let own = recording_of(start).begin(&native(game)).ok()?;
    let differs = |&place: &u8| ram[BLOCKS.at(place)] != own.ram()[BLOCKS.at(place)];
    ((0..SHOWN_BLOCKS).filter(differs).count() > MOST_CHANGED_BLOCKS).then(|| {
        format!(
            "{} seems to be of another game: its scenery is not that of screen {screen} here, and \
             its sprites may run the wrong scripts. Undo closes it.",
            file_name(name)
        )
    })
}

/// The project's dump, with each sprite moved to the same line of the scripts that are in force.
pub(super) fn fitted(project: &mut Project, build: &Build) -> Option<Box<Ram>> {
    let Moment { mut ram, scripts, .. } = project.dump.clone()?;
    let scripts = scripts.unwrap_or_else(|| scripts_in_force(project, build));
    relocate(&mut ram, &game_with(project, &scripts), &build.game, project);
    project.dump.as_mut()?.scripts = Some(scripts);
    Some(ram)
}

pub(super) fn scripts_in_force(project: &Project, build: &Build) -> Vec<(String, Version)> {
    let layers = project.documents.iter().zip(&build.layers);
    layers.filter_map(|(it, layer)| Some((it.name.clone(), layer.in_force.clone()?))).collect()
}

fn game_with(project: &Project, scripts: &[(String, Version)]) -> Game {
    let (mut game, mut project) = (project.base.game.clone(), project.clone());
    for (index, (name, version)) in scripts.iter().enumerate() {
        let mut script =
            Script::inline(if index == 0 { &project.documents[0].name } else { name }, "");
        script.allow_hazards = true;
        let (assembly, _) = build::assemble(&mut project, &game, &script, version);
        game = game.with_assembly(assembly).unwrap_or(game);
    }
    game
}
