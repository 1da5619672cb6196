//! A game being played.

mod console;
mod driver;
mod picture;
mod snapshot;
mod stepped;

pub use snapshot::Snapshot;

use crate::hero::HeroSetup;
use crate::names::{BadValue, ScreenId};
use crate::portrait::Drawn;
use crate::reach::Reach;
use crate::view::{HeroView, SpriteView};
use crate::{Edit, Game, Report, Roster, footing};
use driver::{Driver, Log};
use faxsprite_console::{Activity, Console};
use faxsprite_cpu::CartridgeRam;
use faxsprite_engine::data::Placement;
use faxsprite_engine::gear::FULL_BAR;
use faxsprite_engine::ram::layout::{FIRST_TILE, HELD, MAGIC_POINTS};
use faxsprite_engine::tiles::Graphics;
use faxsprite_engine::{
    Buttons, Event, Fault, GameData, Mode, Ram, Sink, Slot, Span, oam, screen, travel,
};
use stepped::Stepped;

/// More events than a frame has, so that the list never grows.
const EVENT_ROOM: usize = 128;

/// Why a run cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Stop {
    #[error("the hero died")]
    HeroDied,
    #[error("{0}")]
    Fault(Fault),
}

/// A [`Game`] with a state. Frame 0 is the screen as loaded, and each step runs the next frame.
pub struct Session {
    game: Game,
    driver: Driver,
    state: Snapshot,
    log: Log,
    drawing: bool,
}

impl Session {
    /// Loads a screen. The hero has full health and magic and no gear, and stands at the screen's
    /// own start, or else on a floor clear of its sprites.
    pub fn new(game: &Game, id: ScreenId) -> Result<Session, BadValue> {
        let mut session = Session::with_screen(game, id)?;
        session.place_hero(None, None);
        Ok(session)
    }

    /// Goes on from an emulator's dump, as frame 0.
    pub fn from_ram(game: &Game, ram: Ram) -> Session {
        Session::from_snapshot(game, Snapshot::of_dump(game, ram))
    }

    /// Goes on from a snapshot, which may be of another game: one with an edited script, say.
    pub fn from_snapshot(game: &Game, mut state: Snapshot) -> Session {
        let driver = Driver::new(game);
        driver.adopt(&mut state);
        let log = Log { events: Vec::with_capacity(EVENT_ROOM), entered: None };
        Session { game: game.clone(), driver, state, log, drawing: true }
    }

    /// Brings the engine to the present state. The next step would do so too, but could not say why
    /// it fails.
    pub fn prepare(&mut self) -> Result<(), BadValue> {
        self.driver.prepare(&self.game, &mut self.state)
    }

    /// A loaded screen whose hero has no place yet.
    pub(crate) fn with_screen(game: &Game, id: ScreenId) -> Result<Session, BadValue> {
        let mut ram = screen::new_game();
        ram[MAGIC_POINTS] = FULL_BAR;
        let state = Snapshot::first(game, ram, Graphics::default());
        let mut session = Session::from_snapshot(game, state);
        session.load_screen(id)?;
        Ok(session)
    }

    /// Loads another screen, and leaves the hero unchanged. A host calls it to handle a door.
    pub fn load_screen(&mut self, id: ScreenId) -> Result<(), BadValue> {
        screen::load(&mut self.state.memory.ram, self.game.data(), id.area, id.number).ok_or_else(
            || BadValue::new(format!("the game lacks screen {id} or one of its neighbours")),
        )?;
        self.state.graphics = Graphics::of_screen(&self.state.memory.ram, self.game.data());
        self.state.roster = Roster::of(&self.state.memory.ram);
        self.state.console = None;
        self.state.drawn = Drawn::Nobody;
        travel::assume_way_in(&mut self.state.memory.ram, self.game.data());
        Ok(())
    }

    /// With doors on, a step takes the hero through doors and passages. A snapshot keeps this choice.
    pub fn set_doors(&mut self, doors: bool) {
        self.state.doors = doors;
    }

    #[inline]
    pub fn has_doors(&self) -> bool {
        self.state.doors
    }

    /// Puts the hero at the given place. What is not given is found as in [`Session::new`].
    pub fn place_hero(&mut self, x: Option<u8>, y: Option<u8>) {
        let (data, here) = (self.game.data(), self.screen());
        match (x, y, data.screen(here.area, here.number).and_then(|screen| screen.start)) {
            (None, None, Some((x, y))) | (Some(x), Some(y), _) => {
                self.place_hero_on_floor(&Reach::NOWHERE, Some(x), Some(y));
            }
            _ => self.place_hero_on_floor(&Reach::of(data, here), x, y),
        }
    }

    /// As [`place_hero`](Self::place_hero), whatever start the screen has.
    pub(crate) fn place_hero_on_floor(&mut self, reach: &Reach, x: Option<u8>, y: Option<u8>) {
        let (x, y) = x
            .zip(y)
            .unwrap_or_else(|| footing::default_place(self.ram(), self.game.data(), reach, x, y));
        self.set_hero(&HeroSetup { x: Some(x), y: Some(y), ..HeroSetup::default() });
    }

    pub fn set_hero(&mut self, hero: &HeroSetup) {
        hero.apply(&mut self.state.memory.ram);
    }

    /// Adds a sprite in the highest free slot, and loads its tiles. With all eight slots taken it is
    /// dropped, as in the game, and the result is `None`.
    #[must_use = "a ninth sprite is dropped"]
    pub fn spawn(&mut self, sprite: Placement) -> Option<Slot> {
        let slot = screen::free_slot(&self.state.memory.ram)?;
        self.spawn_in(slot, sprite);
        Some(slot)
    }

    /// As [`spawn`](Self::spawn), in place of whatever is in a slot.
    pub fn spawn_in(&mut self, slot: Slot, sprite: Placement) {
        spawn_in(
            self.game.data(),
            &mut self.state.memory.ram,
            &mut self.state.graphics,
            slot,
            sprite,
        );
        self.state.roster.place(slot, &self.state.memory.ram);
    }

    /// Gives all sprites their tiles afresh, as the game does once it has placed them.
    pub(crate) fn load_tiles(&mut self) {
        self.state.graphics = Graphics::of_slots(&self.state.memory.ram);
        screen::assign_tiles(&mut self.state.memory.ram, self.game.data());
    }

    /// With drawing off, frames run faster and the hardware sprite list is not kept.
    pub fn set_drawing(&mut self, drawing: bool) {
        self.drawing = drawing;
    }

    /// Runs one whole frame with these buttons held, and follows the hero over an edge.
    ///
    /// The frame that ends the run counts and has its events. After it, nothing runs any more.
    #[inline]
    pub fn step(&mut self, held: Buttons) -> Result<(), Stop> {
        self.run(Span::WholeFrame, held, &[], None)
    }

    /// Runs one frame of the sprites alone. The hero is the host's: he is neither moved nor drawn,
    /// and his timers stand still. The buttons still steer the random numbers.
    #[inline]
    pub fn step_sprites(&mut self, held: Buttons) -> Result<(), Stop> {
        self.run(Span::SpritePass, held, &[], None)
    }

    /// Runs one frame, and shows `watcher` each opcode, behaviour and event as it comes.
    pub fn step_watched(
        &mut self,
        span: Span,
        held: Buttons,
        watcher: &mut dyn Sink,
    ) -> Result<(), Stop> {
        self.run(span, held, &[], Some(watcher))
    }

    /// Runs one frame with its edits. Those that follow the frame are skipped if it ends the run.
    #[inline]
    pub(crate) fn run(
        &mut self,
        span: Span,
        held: Buttons,
        edits: &[Edit],
        watcher: Option<&mut dyn Sink>,
    ) -> Result<(), Stop> {
        self.log.clear();
        self.status()?;
        let Session { game, driver, state, log, drawing } = self;
        state.frame = state.frame.saturating_add(1);
        let (inside, after) = edits.split_at(edits.partition_point(|edit| edit.within.is_some()));
        let stepping = watcher.is_some() || !inside.is_empty();
        let mode = Mode { span, drawing: *drawing, stepping, doors: state.doors };
        let result = if stepping {
            let (watcher, graphics) = (watcher.map(|it| it as &mut dyn Sink), state.graphics);
            let (roster, frame, edits) = (state.roster, state.frame, inside);
            let mut sink =
                Stepped { log, watcher, game, graphics, roster, frame, edits, now: None };
            let result = driver.step(game, state, mode, held, &mut sink);
            (state.graphics, state.roster) = (sink.graphics, sink.roster);
            result
        } else {
            driver.step(game, state, mode, held, log)
        };
        if log.entered.is_some() {
            state.graphics = Graphics::of_screen(state.ram(), game.data());
            state.roster = Roster::of_screen(state.ram(), game.data());
            if oam::is_empty(state.ram()) {
                state.drawn = Drawn::Nobody;
            }
        }
        state.roster.update(&state.memory.ram, game.data(), state.frame);
        result.inspect_err(|&stop| state.stop = Some(stop))?;
        after.iter().for_each(|edit| edit.change.apply(self));
        Ok(())
    }

    /// Runs `step`, and keeps the earlier events in front of the new ones. This is for a turn of
    /// the main loop that takes several video frames.
    pub fn keeping_events<T>(&mut self, step: impl FnOnce(&mut Session) -> T) -> T {
        let earlier = self.log.clone();
        let result = step(self);
        self.log.events.splice(..0, earlier.events);
        self.log.entered = self.log.entered.or(earlier.entered);
        result
    }

    /// What the game did in the last frame. Off the console, it is always `Activity::Turn`.
    #[inline]
    pub fn activity(&self) -> Activity {
        self.console().map_or(Activity::Turn, Console::activity)
    }

    /// Whether RAM is the whole state, so that any engine can go on from it. On the console it is
    /// not in a dialogue, a menu, a scroll, or a frame that takes too long.
    #[inline]
    pub fn is_between_frames(&self) -> bool {
        self.console().is_none_or(Console::is_between_frames)
    }

    /// Whether the play field is in view, and not the title screen or a menu.
    pub fn shows_play(&self) -> bool {
        matches!(self.activity(), Activity::Turn | Activity::Lag) || self.is_between_frames()
    }

    /// The buttons of the last frame, which the game need not have read.
    pub fn held(&self) -> Buttons {
        self.console().map_or(Buttons(self.ram()[HELD]), |console| console.machine().held())
    }

    pub fn frames_a_second(&self) -> f64 {
        if self.console().is_some_and(|it| it.power().is_pal) { 50.007 } else { 60.0988 }
    }

    /// The hardware behind the state, for its sound, if the engine has any.
    #[inline]
    pub fn console(&self) -> Option<&Console> {
        self.state.console.as_ref().map(|running| &running.console)
    }

    /// A byte of the cartridge, as the console sees it.
    pub fn peek(&self, address: u16) -> Option<u8> {
        Some(self.console()?.machine().peek(
            self.game.program()?.rom(),
            &self.state.memory,
            address,
        ))
    }

    /// Whether the run can go on.
    #[inline]
    pub fn status(&self) -> Result<(), Stop> {
        self.state.stop.map_or(Ok(()), Err)
    }

    /// The state, to copy and [`restore`](Self::restore) later.
    #[inline]
    pub fn state(&self) -> &Snapshot {
        &self.state
    }

    #[inline]
    pub fn snapshot(&self) -> Snapshot {
        self.state.clone()
    }

    #[inline]
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.state.clone_from(snapshot);
        self.driver.adopt(&mut self.state);
        self.log.clear();
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many frames have run.
    #[inline]
    pub fn frame(&self) -> u32 {
        self.state.frame
    }

    /// What happened in the last step.
    #[inline]
    pub fn events(&self) -> &[Event] {
        &self.log.events
    }

    /// The screen that the hero came to in the last step, if he came to one.
    #[inline]
    pub fn entered(&self) -> Option<ScreenId> {
        self.log.entered
    }

    #[inline]
    pub fn ram(&self) -> &Ram {
        &self.state.memory.ram
    }

    #[inline]
    pub fn ram_mut(&mut self) -> &mut Ram {
        &mut self.state.memory.ram
    }

    /// Split borrows of the parts that an edit needs.
    pub(crate) fn parts(&mut self) -> (&Game, &mut Ram, &mut Graphics, &mut Roster) {
        let Snapshot { memory, graphics, roster, .. } = &mut self.state;
        (&self.game, &mut memory.ram, graphics, roster)
    }

    /// The sprites' keys.
    pub fn roster(&self) -> &Roster {
        &self.state.roster
    }

    /// The RAM at `$6000`, which only a hack's own code uses.
    #[inline]
    pub fn cartridge_ram(&self) -> &CartridgeRam {
        &self.state.memory.cartridge
    }

    #[inline]
    pub fn cartridge_ram_mut(&mut self) -> &mut CartridgeRam {
        &mut self.state.memory.cartridge
    }

    pub fn screen(&self) -> ScreenId {
        ScreenId::of(self.ram())
    }

    #[inline]
    pub fn hero(&self) -> HeroView {
        HeroView::of(self.ram())
    }

    #[inline]
    pub fn sprite(&self, slot: Slot) -> Option<SpriteView<'_>> {
        SpriteView::of(self.ram(), self.game.data(), slot)
    }

    /// The sprites, from slot 7 down.
    #[inline]
    pub fn sprites(&self) -> impl Iterator<Item = SpriteView<'_>> {
        SpriteView::all(self.ram(), self.game.data())
    }

    /// The fault that ended the run, as an error at its line of the script.
    pub fn fault_report(&self) -> Option<Report> {
        let Err(Stop::Fault(fault)) = self.status() else { return None };
        Some(self.game.fault_report(&fault, self.frame(), self.ram()))
    }
}

impl Clone for Session {
    fn clone(&self) -> Session {
        let mut copy = Session::from_snapshot(&self.game, self.snapshot());
        copy.log.events.extend(self.events());
        (copy.drawing, copy.log.entered) = (self.drawing, self.log.entered);
        copy
    }
}

pub(crate) fn spawn_in(
    data: &GameData,
    ram: &mut Ram,
    graphics: &mut Graphics,
    slot: Slot,
    sprite: Placement,
) {
    screen::place_in(ram, data, slot, sprite);
    ram[FIRST_TILE.of(slot)] = graphics.add(data, sprite.id);
}
