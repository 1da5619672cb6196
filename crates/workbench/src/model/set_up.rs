//! The set-up: the screen, the hero's gear and the added sprites. It stays from one try to the next.

use super::refit::follow_sprites;
use super::undo::Work;
use super::{Workbench, sprite_size, take, wording};
use anyhow::{Context, Result, ensure};
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Slot, screen};
use faxsprite_play::{
    Change, Edit, EngineChoice, Game, HeroSetup, Recording, ScreenId, SpriteSetup, Start, placing,
};

/// The hero of a new scene can fight.
const FIRST_GEAR: [(&str, &str); 3] =
    [("weapon", "long-sword"), ("shield", "small"), ("spell", "deluge")];

pub(super) fn first_recording() -> Recording {
    let mut hero = HeroSetup::default();
    for (key, value) in FIRST_GEAR {
        hero.set(key, value).expect("the first gear has known names");
    }
    recording_of(Start { hero, ..Start::default() })
}

pub(super) fn recording_of(start: Start) -> Recording {
    Recording { start, frames: Some(0), ..Recording::default() }
}

/// A recording on a screen, whose hero starts where he can get at its monsters.
pub(super) fn recording_on(game: &Game, screen: ScreenId, hero: HeroSetup) -> Result<Recording> {
    let mut recording =
        recording_of(Start { screen: Some(screen.to_string()), hero, ..Start::default() });
    let start = recording.begin(&quick(game))?;
    let hero = &mut recording.start.hero;
    if hero.x.is_none() {
        (hero.x, hero.y) = placing::nearer_for_hero(start.ram(), game.data()).unzip();
    }
    Ok(recording)
}

/// The game on an engine that sets a screen up at once. The console has to load it.
fn quick(game: &Game) -> Game {
    let native = game.with_engine(EngineChoice::Native).ok();
    native
        .filter(|_| game.engine().plays_whole_game() && !game.needs_console())
        .unwrap_or_else(|| game.clone())
}

impl Workbench {
    /// Starts a new recording on a screen. The hero keeps his gear.
    pub fn pick_screen(&mut self, screen: ScreenId) -> Result<()> {
        self.start_anew("picking a screen", recording_on(self.game(), screen, self.gear())?)
    }

    /// A run from power-on has none: the game sets itself up.
    pub fn has_set_up(&self) -> bool {
        !take::is_from_power_on(self.player.recording())
    }

    /// What the hero starts with.
    pub fn gear(&self) -> HeroSetup {
        if !self.has_set_up() {
            return first_recording().start.hero;
        }
        let ram = self.player.run().start().ram();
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
        let (mut recording, before) =
            (self.player.recording().clone(), self.player.run().start().ram());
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

    /// Adds a sprite to the set-up, with its middle at a place or else on a free floor, and goes to
    /// the start. If the hero has left the first screen, the set-up moves to the one that he is on.
    pub fn add_sprite(&mut self, id: u8, at: Option<(u8, u8)>) -> Result<Slot> {
        let (now, game) = (&self.player.view().session, quick(self.game()));
        let has_left = !self.is_from_start(None);
        let hero = HeroSetup { x: Some(now.hero().x), y: Some(now.hero().y), ..self.gear() };
        let mut recording =
            if has_left { recording_on(&game, now.screen(), hero)? } else { self.pinned() };
        let start = recording.begin(&game)?;
        let (ram, flaws) = (start.ram(), self.flaws());
        let slot = screen::free_slot(ram)
            .context("all eight slots are taken: right-click a sprite to remove it")?;
        let (width, height) = sprite_size(game.data(), id);
        let (x, y) = match at {
            Some((x, y)) => (x.saturating_sub(width / 2), y.saturating_sub(height / 2)),
            None => placing::room_for_sprite(ram, game.data(), width, height),
        };
        let mut sprite = SpriteSetup::new(self.script_name(id), x, y);
        // The slot of a sprite that was removed is free only once the set-up is done.
        let removal = Edit::new(0, Change::Write(ID.of(slot), NONE));
        sprite.slot = recording.edits.contains(&removal).then_some(slot);
        recording.edits.retain(|edit| !is_set_up_of(edit, slot));
        recording.start.sprites.push(sprite);
        let name = format!("adding {}", game.sprite_name(id));
        if has_left {
            self.start_anew(&name, recording)?;
            self.notes.push(
                "A new recording starts on this screen. Undo brings the last one back.".into(),
            );
        } else {
            self.set_up(&name, recording)?;
        }
        self.player.seek(0);
        self.notes.extend(self.flaws().into_iter().filter(|flaw| !flaws.contains(flaw)));
        Ok(slot)
    }

    /// Takes a sprite out of the set-up. One that came later is removed at the moment shown.
    pub fn remove_sprite(&mut self, slot: Slot) -> Result<()> {
        if let Some(index) = self.added_in(slot).filter(|_| self.is_from_start(slot)) {
            return self.remove_added(index);
        }
        if !self.is_from_start(slot) {
            return self.record("removing a sprite", vec![Change::Write(ID.of(slot), NONE)]);
        }
        let mut recording = self.pinned();
        recording.edits.set(Edit::new(0, Change::Write(ID.of(slot), NONE)));
        self.set_up("removing a sprite", recording)
    }

    /// Takes one of the start's `sprites` out.
    pub fn remove_added(&mut self, index: usize) -> Result<()> {
        let (mut recording, game) = (self.pinned(), self.game());
        let sprite = recording.start.sprites.remove(index);
        if let Some(slot) = sprite.slot {
            recording.edits.set(Edit::new(0, Change::Write(ID.of(slot), NONE)));
        }
        // Those that were added after it move up a slot.
        follow_sprites(&mut recording, self.player.recording(), game, game);
        self.set_up("removing a sprite", recording)
    }

    /// Moves a sprite, or with `None` the hero: at frame 0 in the set-up, and later in the take.
    pub fn carry(&mut self, who: Option<Slot>, x: u8, y: u8) -> Result<()> {
        if self.player.frame() == 0 && !self.player.is_inside() && self.has_set_up() {
            return self.move_start(who, x, y);
        }
        // Both are written, so that a sprite still lands there when an edited script has moved it.
        self.record(moving(who), writes(who, x, y).into())
    }

    /// Moves the place where a sprite, or the hero, starts.
    pub fn move_start(&mut self, who: Option<Slot>, x: u8, y: u8) -> Result<()> {
        let mut recording = self.pinned();
        self.drop_drags(&mut recording, who);
        let (start, changes) = (&mut recording.start, writes(who, x, y));
        match who.map(|slot| self.added_in(slot)) {
            None => (start.hero.x, start.hero.y) = (Some(x), Some(y)),
            Some(Some(index)) => (start.sprites[index].x, start.sprites[index].y) = (x, y),
            Some(None) => {}
        }
        let is_moved = recording.begin(&quick(self.game())).is_ok_and(|start| {
            changes.iter().all(|change| matches!(*change, Change::Write(byte, value) if start.ram()[byte] == value))
        });
        if !is_moved {
            changes.into_iter().for_each(|change| recording.edits.set(Edit::new(0, change)));
        }
        let start = recording.begin(self.game())?;
        self.checkpoint_control(moving(who));
        self.player.set_up(start, recording);
        Ok(())
    }

    /// Takes the drags that have brought a sprite, or the hero, to where it is shown out of the
    /// take, since it is to start there.
    pub(super) fn drop_drags(&self, recording: &mut Recording, who: Option<Slot>) {
        let frames = 1..self.first_leaving().min(self.player.shown_frame() + 1);
        recording.edits.retain(|edit| match edit.change {
            Change::Write(byte, _) if position(who).contains(&byte) => {
                !frames.contains(&edit.shows_at())
            }
            _ => true,
        });
    }

    /// The frame in which the hero leaves the first screen, or one that never comes.
    pub(super) fn first_leaving(&self) -> u32 {
        self.player.run().history().entries(u32::MAX).first().map_or(u32::MAX, |entry| entry.0)
    }

    /// Whether the sprite that is shown in a slot, or the hero, is on the screen where it started.
    pub fn is_from_start(&self, slot: impl Into<Option<Slot>>) -> bool {
        let (start, now) = (self.player.run().start(), self.player.view());
        self.has_set_up()
            && start.screen() == now.session.screen()
            && slot.into().is_none_or(|slot| start.ram()[ID.of(slot)] == now.ram()[ID.of(slot)])
    }

    /// What is wrong with the set-up, in the command line's words.
    pub fn flaws(&self) -> Vec<String> {
        let flaws = self.player.recording().warnings(self.player.run().start());
        flaws.into_iter().map(|flaw| flaw.mistake.message).collect()
    }

    /// Which of the start's `sprites` is in a slot at frame 0.
    pub fn added_in(&self, slot: Slot) -> Option<usize> {
        let start = &self.player.recording().start;
        (0..start.sprites.len()).rfind(|&index| {
            let mut before = recording_of(start.clone());
            before.start.sprites.truncate(index);
            let free = || screen::free_slot(before.begin(&quick(self.game())).ok()?.ram());
            start.sprites[index].slot.or_else(free) == Some(slot)
        })
    }

    /// The recording, with a place for a hero whom nobody has placed. Otherwise he would give way
    /// to each change among the sprites.
    pub(super) fn pinned(&self) -> Recording {
        let (mut recording, hero) =
            (self.player.recording().clone(), self.player.run().start().hero());
        if recording.start.ram.is_none() {
            recording.start.hero.x.get_or_insert(hero.x);
            recording.start.hero.y.get_or_insert(hero.y);
        }
        recording
    }

    pub(super) fn start_anew(&mut self, name: &str, recording: Recording) -> Result<()> {
        let mut project = self.project.clone();
        project.clear_scene();
        self.replace(name, Work { project, recording, frame: 0, scene_end: None })
    }

    fn set_up(&mut self, name: &str, recording: Recording) -> Result<()> {
        ensure!(self.has_set_up(), "a run from power-on has no set-up: pick a screen first");
        let start = recording.begin(self.game()).map_err(|mistake| mistake.worded(wording))?;
        self.checkpoint(name, None);
        self.player.set_up(start, recording);
        Ok(())
    }
}

fn moving(who: Option<Slot>) -> &'static str {
    if who.is_some() { "moving a sprite" } else { "moving the hero" }
}

fn position(who: Option<Slot>) -> [Byte; 2] {
    who.map_or([HERO_X, HERO_Y], |slot| [X.of(slot), Y.of(slot)])
}

fn writes(who: Option<Slot>, x: u8, y: u8) -> [Change; 2] {
    let [across, down] = position(who);
    [Change::Write(across, x), Change::Write(down, y)]
}

/// Whether an edit moves or removes the sprite that starts in a slot.
pub(super) fn is_set_up_of(edit: &Edit, slot: Slot) -> bool {
    let is_its = |byte| [ID, X, Y].iter().any(|column| column.of(slot) == byte);
    edit.shows_at() == 0 && matches!(edit.change, Change::Write(byte, _) if is_its(byte))
}
