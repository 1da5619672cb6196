//! The set-up: the screen, the hero's gear and the added sprites. It stays from one try to the next.

use super::build::Build;
use super::console::from_power_on;
use super::project::Project;
use super::undo::{Gesture, Work};
use super::{Workbench, wording};
use anyhow::{Context, Result, ensure};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Slot, screen};
use faxsprite_play::{
    Arrival, Change, Edit, EngineChoice, Game, HeroSetup, Recording, ScreenId, SpriteKey,
    SpriteSetup, Start, placing, script_name,
};

/// The hero of a new scene can fight.
const FIRST_GEAR: [(&str, &str); 3] =
    [("weapon", "long-sword"), ("shield", "small"), ("spell", "deluge")];

pub(super) fn default_recording() -> Recording {
    let mut hero = HeroSetup::default();
    for (key, value) in FIRST_GEAR {
        hero.set(key, value).expect("the first gear has known names");
    }
    recording_of(Start { screen: Some(ScreenId::default().to_string()), hero, ..Start::default() })
}

pub(super) fn recording_of(start: Start) -> Recording {
    Recording { start, frames: Some(0), ..Recording::default() }
}

/// A recording on a screen, whose hero starts where he can get at its monsters.
pub(super) fn recording_on(game: &Game, screen: ScreenId, hero: HeroSetup) -> Result<Recording> {
    let mut recording =
        recording_of(Start { screen: Some(screen.to_string()), hero, ..Start::default() });
    let start = recording.begin(&quick(game))?;
    // His default place avoids the sprites, and so would move with each `.place`.
    let (hero, own) = (&mut recording.start.hero, (start.hero().x, start.hero().y));
    let (x, y) = placing::nearer_for_hero(start.ram(), game.data()).unwrap_or(own);
    (hero.x, hero.y) = (hero.x.or(Some(x)), hero.y.or(Some(y)));
    Ok(recording)
}

/// The game on the native engine, if it can run there.
pub(super) fn native(game: &Game) -> Game {
    game.with_engine(EngineChoice::Native).unwrap_or_else(|_| game.clone())
}

/// The game on an engine that sets a screen up at once. The console has to load it.
fn quick(game: &Game) -> Game {
    let has_to_load = game.engine().plays_whole_game() && !game.needs_console();
    if has_to_load { native(game) } else { game.clone() }
}

impl Work {
    pub(super) fn new(project: Project, recording: Recording) -> Work {
        Work { project, recording, frame: 0, scene_end: None }
    }

    /// Playing stops at the recording's end.
    pub(super) fn of_scene(project: Project, recording: Recording) -> Work {
        Work { scene_end: recording.frames, ..Work::new(project, recording) }
    }

    /// Begins a new recording on a screen, or else on the game's first.
    pub(super) fn begin_afresh(
        &mut self,
        game: &Game,
        screen: Option<ScreenId>,
        hero: HeroSetup,
    ) -> Result<()> {
        self.project.clear_scene();
        self.recording = match game.needs_console() {
            true => from_power_on(),
            false => recording_on(game, screen.unwrap_or(game.default_screen()), hero)?,
        };
        (self.frame, self.scene_end) = (0, None);
        Ok(())
    }

    /// Passes it to `open`. If that fails, it tries again with a new recording and returns a note,
    /// so that a bad recording never locks the user out of their scripts.
    pub(super) fn open_or_restart(
        mut self,
        mut open: impl FnMut(Work) -> Result<()>,
    ) -> Result<Vec<String>> {
        let Err(error) = open(self.clone()) else { return Ok(Vec::new()) };
        self.project.set_engine(EngineChoice::Auto)?;
        let game = Build::new(&mut self.project).game;
        self.begin_afresh(&game, None, default_recording().start.hero)?;
        open(self)?;
        Ok(vec![format!("A new recording begins, since the last one cannot start: {error:#}")])
    }
}

impl Workbench {
    /// Starts a new recording on a screen. The hero keeps his gear.
    pub fn pick_screen(&mut self, screen: ScreenId) -> Result<()> {
        self.start_anew(
            &format!("starting on screen {screen}"),
            recording_on(self.game(), screen, self.gear())?,
        )
    }

    /// A run from power-on has none: the game sets itself up.
    pub fn has_set_up(&self) -> bool {
        !self.player.recording().start.is_from_power_on()
    }

    /// What the hero starts with.
    pub fn gear(&self) -> HeroSetup {
        if !self.has_set_up() {
            return default_recording().start.hero;
        }
        let ram = self.player.start().ram();
        let within = |byte, count| Some(ram[byte]).filter(|&number| number < count);
        let worn = HeroSetup {
            weapon: within(SELECTED_WEAPON, 4),
            armour: within(ARMOUR, 4).filter(|&armour| armour > 0),
            shield: within(SHIELD, 4),
            spell: within(SELECTED_SPELL, 5),
            item: within(SELECTED_ITEM, NONE),
            carries: Some(ram[SPECIAL_ITEMS]).filter(|&items| items != 0),
            ..self.player.recording().start.hero
        };
        HeroSetup { x: None, y: None, ..worn }
    }

    /// Changes what the hero starts with. The take is replayed with it.
    pub fn set_gear(&mut self, change: impl Fn(&mut HeroSetup)) -> Result<()> {
        let (mut recording, before) = (self.player.recording().clone(), self.player.start().ram());
        let (mut changed, mut after) = (HeroSetup::default(), before.clone());
        change(&mut recording.start.hero);
        change(&mut changed);
        changed.apply(&mut after);
        // An older change at frame 0 would win over the new gear.
        recording.edits.retain(|edit| match edit.change {
            Change::Write(byte, _) if edit.shows_at() == 0 => before[byte] == after[byte],
            _ => true,
        });
        self.set_up("changing the gear", recording)
    }

    /// Lets doors and passages lead on, or makes them mere events.
    pub fn set_doors(&mut self, doors: bool) -> Result<()> {
        let mut recording = self.player.recording().clone();
        recording.start.doors = doors;
        self.set_up(if doors { "opening the doors" } else { "shutting the doors" }, recording)
    }

    /// Adds a sprite to the set-up, with its middle at a place or else on a free floor, selects it
    /// and goes to the start. If the hero has left the first screen, the set-up moves to his.
    pub fn add_sprite(&mut self, id: u8, at: Option<(u8, u8)>) -> Result<Slot> {
        let (now, game) = (&self.player.view().session, quick(self.game()));
        let has_left = !self.is_on_first_screen();
        let hero = HeroSetup { x: Some(now.hero().x), y: Some(now.hero().y), ..self.gear() };
        let mut recording =
            if has_left { recording_on(&game, now.screen(), hero)? } else { self.pinned() };
        let start = recording.begin_lenient(&game)?;
        let (ram, flaws) = (start.ram(), self.set_up_warnings());
        let slot = screen::free_slot(ram)
            .context("all eight slots are taken: right-click a sprite to remove it")?;
        let (width, height) = game.data().size(id);
        let (x, y) = match at {
            Some((x, y)) => (x.saturating_sub(width / 2), y.saturating_sub(height / 2)),
            None => placing::room_for_sprite(ram, game.data(), width, height),
        };
        recording.start.sprites.push(SpriteSetup::new(script_name(game.data(), id), x, y));
        let name = format!("adding {}", game.sprite_name(id));
        if has_left {
            self.start_anew(&name, recording)?;
        } else {
            self.set_up(&name, recording)?;
        }
        self.player.seek(0);
        self.player.selected = self.player.run().key_at_start(slot);
        self.notes.extend(self.set_up_warnings().into_iter().filter(|flaw| !flaws.contains(flaw)));
        Ok(slot)
    }

    /// Takes a sprite out of the set-up. One that came later is removed at the moment shown.
    pub fn remove_sprite(&mut self, key: &SpriteKey) -> Result<()> {
        if self.starting_slot(key).is_none() {
            return self.record("removing a sprite", vec![Change::Set(key.clone(), ID, NONE)]);
        }
        let mut recording = self.pinned();
        match self.added(key) {
            Some(index) => _ = recording.start.sprites.remove(index),
            None => recording.start.removed.push(key.clone()),
        }
        recording.edits.retain(|edit| edit.change.key() != Some(key));
        self.set_up("removing a sprite", recording)
    }

    /// Moves a sprite, or with `None` the hero: at frame 0 in the set-up, and later in the take.
    pub fn move_to(&mut self, who: Option<&SpriteKey>, x: u8, y: u8) -> Result<()> {
        if self.player.frame() == 0 && !self.player.is_mid_frame() && self.has_set_up() {
            return self.move_start(who, x, y);
        }
        // Both are written, so that a sprite still lands there when an edited script has moved it.
        self.record(moving(who), writes(who, x, y).into())
    }

    /// Moves the place where a sprite, or the hero, starts. The drags that have brought them to where
    /// they are shown leave the take.
    pub fn move_start(&mut self, who: Option<&SpriteKey>, x: u8, y: u8) -> Result<()> {
        let mut recording = self.pinned();
        self.drop_drags(&mut recording, who);
        match who {
            None => (recording.start.hero.x, recording.start.hero.y) = (Some(x), Some(y)),
            Some(_) => recording.edits.extend(writes(who, x, y).map(|it| Edit::new(0, it))),
        }
        let start = recording.begin_lenient(self.game())?;
        self.checkpoint(moving(who), Some(Gesture::Control));
        self.player.load(start, recording);
        Ok(())
    }

    /// Takes out the drags that have brought a sprite, or the hero, to where it is shown.
    pub(super) fn drop_drags(&self, recording: &mut Recording, who: Option<&SpriteKey>) {
        let (drag, now) = (writes(who, 0, 0), self.player.shown_frame());
        let first = self.player.history().entries(now).first().filter(|_| who.is_none());
        let end = first.map_or(now + 1, |&(leaving, _)| leaving);
        recording.edits.retain(|edit| {
            edit.shows_at() >= end || drag.iter().all(|it| it.target() != edit.change.target())
        });
    }

    pub fn is_on_first_screen(&self) -> bool {
        let player = &self.player;
        self.has_set_up() && player.start().screen() == player.view().session.screen()
    }

    /// The slot that a sprite has in the set-up, if it is part of that.
    pub fn starting_slot(&self, key: &SpriteKey) -> Option<Slot> {
        let slot = self.player.start().roster().slot(self.game().data(), key);
        slot.filter(|_| self.has_set_up())
    }

    /// What is wrong with the set-up, in the command line's words.
    pub fn set_up_warnings(&self) -> Vec<String> {
        let flaws = self.player.recording().warnings(self.player.start());
        flaws.into_iter().map(|flaw| flaw.mistake.message).collect()
    }

    /// Which of the start's `sprites` has this key.
    pub fn added(&self, key: &SpriteKey) -> Option<usize> {
        let (game, screen) = (self.game(), self.player.start().screen());
        self.player.recording().start.sprites.iter().rposition(
            |SpriteSetup { name, x, y, .. }| {
                key.arrival == Arrival::Placed { screen, x: *x, y: *y }
                    && game.find_sprite(name).ok() == game.find_sprite(&key.name).ok()
            },
        )
    }

    /// The recording with the hero's start fixed. His default place avoids the sprites, and so would
    /// move when they change.
    pub(super) fn pinned(&self) -> Recording {
        let (mut recording, hero) = (self.player.recording().clone(), self.player.start().hero());
        if recording.start.ram.is_none() {
            recording.start.hero.x.get_or_insert(hero.x);
            recording.start.hero.y.get_or_insert(hero.y);
        }
        recording
    }

    pub(super) fn start_anew(&mut self, name: &str, recording: Recording) -> Result<()> {
        let mut project = self.project.clone();
        project.clear_scene();
        self.start_over(name, Work::new(project, recording))
    }

    /// As [`replace`](Self::replace), for work with another recording.
    pub(super) fn start_over(&mut self, name: &str, work: Work) -> Result<()> {
        let was_made = self.player.played() > 0 || !self.change_ids().is_empty();
        self.replace(name, work)?;
        let note = "A new recording starts. Undo brings back the last, with its play and changes.";
        self.notes.extend(was_made.then(|| note.into()));
        Ok(())
    }

    pub(super) fn set_up(&mut self, name: &str, recording: Recording) -> Result<()> {
        let is_allowed = self.has_set_up() || recording.start == self.player.recording().start;
        ensure!(is_allowed, "a run from power-on has no set-up: pick a screen first");
        let start =
            recording.begin_lenient(self.game()).map_err(|mistake| mistake.worded(wording))?;
        self.checkpoint(name, None);
        self.player.load(start, recording);
        Ok(())
    }
}

fn moving(who: Option<&SpriteKey>) -> &'static str {
    if who.is_some() { "moving a sprite" } else { "moving the hero" }
}

fn writes(who: Option<&SpriteKey>, x: u8, y: u8) -> [Change; 2] {
    match who {
        Some(key) => [Change::Set(key.clone(), X, x), Change::Set(key.clone(), Y, y)],
        None => [Change::Write(HERO_X, x), Change::Write(HERO_Y, y)],
    }
}
