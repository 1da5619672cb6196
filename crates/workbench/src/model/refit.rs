//! Keeping a recording true to a game that changes under it.
//!
//! A recording knows kinds by name and sprites by slot, and a script can change both. What the user
//! did to a sprite stays with that sprite, or is dropped with a note.

use super::build::Build;
use super::console::{Departure, from_power_on};
use super::project::Project;
use super::set_up::{first_recording, recording_on};
use super::starters::{Moves, Starter, own_starters, starters};
use super::undo::Work;
use super::{Disk, UNDO_RESTORES, Workbench, take};
use anyhow::Result;
use faxsprite_engine::Slot;
use faxsprite_engine::ram::layout::{Field, HEALTH, ID, NONE, X, Y};
use faxsprite_engine::ram::{Byte, Column};
use faxsprite_play::{Change, Edit, EngineChoice, Game, Recording, SpriteSetup};
use std::sync::Arc;

/// The recordings from before an edit took a sprite out of them. Until the user changes them, each
/// edit starts from these, so that a line that is commented out and in again costs nothing.
pub(super) struct Unfitted {
    game: Game,
    recording: Recording,
    departure: Option<Arc<Departure>>,
    /// What became of that recording, and what the user was told.
    fitted: Recording,
    told: Vec<String>,
}

/// What a recording has had to give up, in words for the user.
#[derive(Default)]
pub(super) struct Losses {
    /// With sprites that are gone.
    gone: Vec<String>,
    /// To the script's own new values.
    overruled: Vec<String>,
}

impl Losses {
    pub fn notes(self) -> Vec<String> {
        [self.gone, self.overruled].concat()
    }
}

/// Every engine fills the slots alike, and this one does it at once.
pub(super) fn native(game: &Game) -> Game {
    game.with_engine(EngineChoice::Native).unwrap_or_else(|_| game.clone())
}

/// What scripts and scenes call a kind: its name, unless that is another's too, or its number.
pub(super) fn script_name(game: &Game, id: u8) -> String {
    let name = game.sprite_name(id);
    if game.find_sprite(&name) == Ok(id) { name.into() } else { id.to_string() }
}

/// The id that a kind has after an edit, which may have renamed or renumbered its `.sprite`, or
/// taken that away.
pub(super) fn successor(id: u8, old: &Game, new: &Game, unedited: &Game) -> Option<u8> {
    let name = old.sprite_name(id);
    if name == new.sprite_name(id) {
        return Some(id);
    }
    // With its `.sprite` gone, the id is another kind again.
    let is_undefined = new.sprite_name(id) == unedited.sprite_name(id);
    new.find_sprite(&name).ok().or((!is_undefined).then_some(id))
}

impl Workbench {
    /// Whether an edit has just taken a sprite out of the recording.
    pub fn lacks_a_sprite(&self) -> bool {
        self.unfitted.is_some()
    }

    /// Fits the recordings of `project` that were made on the running game to `new`. Gives what the
    /// user should be told, and what the next edit is to start from.
    pub(super) fn refit(
        &self,
        project: &mut Project,
        recording: &mut Recording,
        new: &Game,
    ) -> (Vec<String>, Option<Unfitted>) {
        let earlier = self.unfitted.as_ref().filter(|it| take::is_same(&it.fitted, recording));
        if let Some(earlier) = earlier {
            let frames = Some(recording.length().max(earlier.recording.length()));
            *recording = Recording { frames, ..earlier.recording.clone() };
            project.departure.clone_from(&earlier.departure);
        }
        let (old, base) = (earlier.map_or(self.game(), |it| &it.game), project.base.clone());
        let (whole, departure) = (recording.clone(), project.departure.clone());
        let (mut gone, mut notes) = (Vec::new(), Vec::new());
        let first = project.departure.as_mut().map(|it| &mut Arc::make_mut(it).recording);
        for recording in [&mut *recording].into_iter().chain(first) {
            let before = recording.clone();
            gone.extend(fit_names(recording, new, |name| {
                let id = successor(old.find_sprite(name).ok()?, old, new, &base.game)?;
                Some(script_name(new, id))
            }));
            let losses = follow_sprites(recording, &before, old, new);
            gone.extend(losses.gone);
            notes.extend(losses.overruled);
        }
        let is_news = |note: &&String| earlier.is_none_or(|it| !it.told.contains(note));
        notes.extend(gone.iter().filter(is_news).map(|note| format!("{note} {UNDO_RESTORES}.")));
        let unfitted = (!gone.is_empty()).then(|| Unfitted {
            game: old.clone(),
            recording: whole,
            departure,
            fitted: recording.clone(),
            told: gone,
        });
        (notes, unfitted)
    }

    /// As [`replace_files`](Self::replace_files), for work that goes on with this recording.
    pub(super) fn replace_under_recording(&mut self, name: &str, mut work: Work) -> Result<()> {
        let build = Build::new(&mut work.project, &*self.disk);
        let (mut notes, unfitted) = self.refit(&mut work.project, &mut work.recording, &build.game);
        notes.extend(self.unseen_edit(&build.game));
        let ((), mended) = work.opened(&*self.disk.clone(), |it| self.replace_files(name, it))?;
        self.notes.extend(notes.into_iter().chain(mended));
        self.unfitted = unfitted;
        Ok(())
    }
}

impl Work {
    /// Has `open` take it, if need be with less of its recording or with a new one, and says what
    /// that has cost. No recording may keep the user from their scripts.
    pub(super) fn opened<T>(
        mut self,
        disk: &dyn Disk,
        mut open: impl FnMut(Work) -> Result<T>,
    ) -> Result<(T, Vec<String>)> {
        if let Ok(opened) = open(self.clone()) {
            return Ok((opened, Vec::new()));
        }
        let game = Build::new(&mut self.project, disk).game;
        let notes = fit_names(&mut self.recording, &game, |_| None);
        let error = match open(self.clone()) {
            Ok(opened) => return Ok((opened, notes)),
            Err(error) => error,
        };
        self.project.clear_scene();
        self.project.set_engine(EngineChoice::Auto)?;
        let game = Build::new(&mut self.project, disk).game;
        self.recording = match game.needs_console() {
            true => from_power_on(),
            false => recording_on(&game, game.default_screen(), first_recording().start.hero)?,
        };
        (self.frame, self.scene_end) = (0, None);
        let note = format!("A new recording begins, since the last one cannot start: {error:#}");
        Ok((open(self)?, vec![note]))
    }
}

/// Renames or drops each added sprite whose name the game lacks.
fn fit_names(
    recording: &mut Recording,
    game: &Game,
    new_name: impl Fn(&str) -> Option<String>,
) -> Vec<String> {
    if recording.sprite_names().all(|name| game.find_sprite(name).is_ok()) {
        return Vec::new();
    }
    let mut notes = Vec::new();
    let mut stays = |sprite: &mut SpriteSetup| {
        if game.find_sprite(&sprite.name).is_ok() {
            return true;
        }
        let name = new_name(&sprite.name).filter(|name| game.find_sprite(name).is_ok());
        if name.is_none() {
            let SpriteSetup { name, x, y, .. } = &sprite;
            notes.push(format!(
                "The game now has no {name}, so the one that you added at {x}, {y} is dropped."
            ));
        }
        name.map(|name| sprite.name = name).is_some()
    };
    let mut edits = std::mem::take(&mut recording.edits).to_vec();
    edits.retain_mut(|edit| match &mut edit.change {
        Change::Spawn(sprite) => stays(sprite),
        Change::Write(..) => true,
    });
    let gone = Vec::from_iter(recording.start.sprites.extract_if(.., |sprite| !stays(sprite)));
    recording.edits.extend(edits);
    // The sprite whose place it took stays removed.
    for slot in gone.iter().filter_map(|sprite| sprite.slot) {
        recording.edits.set(Edit::new(0, Change::Write(ID.of(slot), NONE)));
    }
    notes
}

/// Moves whatever `recording` does to a slot, as it was in `before` on `old`, to the slot that its
/// sprite has on `new`. That goes up to the frame in which the hero leaves the first screen.
pub(super) fn follow_sprites(
    recording: &mut Recording,
    before: &Recording,
    old: &Game,
    new: &Game,
) -> Losses {
    let start = &mut recording.start;
    // The default is the first screen with a monster, which a script can change.
    let is_default = start.screen.is_none() && start.room.is_none() && start.ram.is_none();
    if is_default && old.default_screen() != new.default_screen() {
        start.screen = Some(old.default_screen().to_string());
    }
    if take::is_from_power_on(before) {
        return Losses::default();
    }
    let mut taken_over = Vec::new();
    if start.sprites.iter().any(|sprite| sprite.slot.is_some()) {
        let (was, is) = (own_starters(&before.start, old), own_starters(start, new));
        let moves = Moves::between(&was, &is);
        for sprite in &mut start.sprites {
            sprite.slot = sprite.slot.and_then(|slot| moves.of(slot));
        }
    }
    let slot_of = |edit: &Edit| match edit.change {
        Change::Write(byte, _) => column_of(byte).map(|(_, slot)| slot),
        Change::Spawn(ref sprite) => sprite.slot,
    };
    let concerns_a_slot = |edit: &&Edit| edit.within.is_some() || slot_of(edit).is_some();
    let Some(last) = recording.edits.iter().rfind(concerns_a_slot).map(Edit::shows_at) else {
        return Losses::default();
    };
    let (was, is) = (starters(&before.start, old), starters(&recording.start, new));
    let moves = Moves::between(&was, &is);
    let counterparts = was
        .iter()
        .filter_map(|old| Some((old, is.iter().find(|new| Some(new.slot) == moves.of(old.slot))?)));
    let overruled = counterparts.flat_map(|(old, new)| overrule(recording, old, new)).collect();
    // A sprite that was added in another's place may be gone, and have left that one's removal.
    if before.start.sprites.len() != recording.start.sprites.len() {
        let [was, is] = [(&before.start, old), (&recording.start, new)]
            .map(|(start, game)| own_starters(start, game));
        let own = Moves::between(&was, &is);
        let slots = before.start.sprites.iter().filter_map(|sprite| sprite.slot);
        taken_over.extend(slots.filter_map(|slot| Some((slot, own.of(slot)?))));
    }
    if Slot::all().all(|slot| moves.of(slot) == Some(slot)) {
        return Losses { gone: Vec::new(), overruled };
    }
    let (leaving, mut lost) = (frame_of_leaving(before, old, last), Vec::new());
    let mut edits = std::mem::take(&mut recording.edits).to_vec();
    edits.retain_mut(|edit| {
        if edit.shows_at() >= leaving {
            return true;
        }
        if let Some(within) = &mut edit.within {
            within.slot = moves.of(within.slot).unwrap_or(within.slot);
        }
        let Some(from) = slot_of(edit) else { return true };
        let is_removal = *edit == Edit::new(0, Change::Write(ID.of(from), NONE));
        let uncovered = taken_over.iter().find(|(slot, _)| is_removal && *slot == from);
        let Some(to) = uncovered.map(|&(_, to)| to).or(moves.of(from)) else {
            lost.push(from);
            return false;
        };
        match &mut edit.change {
            Change::Write(byte, _) => *byte = column_of(*byte).map_or(*byte, |(it, _)| it.of(to)),
            Change::Spawn(sprite) => sprite.slot = Some(to),
        }
        true
    });
    recording.edits.extend(edits);
    let note = |slot| match was.iter().find(|it| it.slot == slot) {
        Some(Starter { name, .. }) => {
            format!("The {name} is no longer on this screen, so your changes to it are dropped.")
        }
        None => format!("Slot {slot} is no longer free, so your changes to it are dropped."),
    };
    Losses { gone: Slot::all().filter(|slot| lost.contains(slot)).map(note).collect(), overruled }
}

/// Drops the set-up's place or health for a sprite whose own has changed, since it would hide that.
fn overrule(recording: &mut Recording, old: &Starter, new: &Starter) -> Vec<String> {
    let Starter { name, at: (x, y), health, .. } = new;
    let mut notes = Vec::new();
    let mut drop_writes = |columns: &[Column], note: String| {
        let count = recording.edits.len();
        recording.edits.retain(|edit| {
            let is_its = |byte| columns.iter().any(|column| column.of(old.slot) == byte);
            !matches!(edit.change, Change::Write(byte, _) if edit.shows_at() == 0 && is_its(byte))
        });
        notes.extend((recording.edits.len() < count).then_some(note));
    };
    if old.at != new.at {
        let note = format!("The {name} now starts at {x}, {y}, and not where you had dragged it.");
        drop_writes(&[X, Y], note);
    }
    if old.health != new.health {
        let note =
            format!("The {name} now starts with {health} health, and not what you had typed.");
        drop_writes(&[HEALTH], note);
    }
    notes
}

pub(super) fn column_of(byte: Byte) -> Option<(Column, Slot)> {
    let field = Field::containing(byte).filter(|field| field.per_slot)?;
    Some((Column(field.address), Slot::new((byte.0 - field.address) as u8)?))
}

/// The first frame on another screen, if there is one up to `last`. Between two keys of an edit, the
/// player's history may not have got that far.
fn frame_of_leaving(recording: &Recording, game: &Game, last: u32) -> u32 {
    let Ok(mut session) = recording.begin(&native(game)) else { return u32::MAX };
    session.set_drawing(false);
    _ = recording.play_to(&mut session, last, |it| it.entered().is_none());
    session.entered().map_or(u32::MAX, |_| session.frame())
}
