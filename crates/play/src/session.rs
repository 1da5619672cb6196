//! A game being played.

mod console;

use crate::hero::HeroSetup;
use crate::names::{BadValue, ScreenId};
use crate::portrait::{self, Drawn};
use crate::reach::Reach;
use crate::runner::Runner;
use crate::view::{HeroView, SpriteView};
use crate::{Edit, EngineChoice, Game, Report, Within, footing};
use faxsprite_cpu::CartridgeRam;
use faxsprite_engine::data::Placement;
use faxsprite_engine::gear::FULL_BAR;
use faxsprite_engine::ram::layout::{FIRST_TILE, HERO_DEAD, MAGIC_POINTS};
use faxsprite_engine::tiles::Graphics;
use faxsprite_engine::{
    Buttons, Event, Fault, GameData, Mode, Ram, Sink, Slot, Span, Step, oam, screen, travel,
};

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

/// Everything about a [`Session`] that a frame changes. It is a flat copy of a little over 2 KiB,
/// and shares the cartridge's RAM with other snapshots until that changes. On the console it also
/// holds the whole machine, which is shared likewise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Snapshot {
    ram: Ram,
    cartridge: CartridgeRam,
    frame: u32,
    graphics: Graphics,
    drawn: Drawn,
    stop: Option<Stop>,
    console: Option<console::Shared>,
    doors: bool,
}

impl Snapshot {
    fn first(game: &Game, ram: Ram, graphics: Graphics) -> Snapshot {
        let cartridge = game.first_cartridge_ram();
        let drawn = Drawn::Nobody;
        Snapshot {
            ram,
            cartridge,
            frame: 0,
            graphics,
            drawn,
            stop: None,
            console: None,
            doors: false,
        }
    }

    pub fn ram(&self) -> &Ram {
        &self.ram
    }

    pub fn frame(&self) -> u32 {
        self.frame
    }

    pub(crate) fn cartridge_ram(&self) -> &CartridgeRam {
        &self.cartridge
    }
}

/// A [`Game`] with a state. Frame 0 is the screen as loaded, and each step runs the next frame.
pub struct Session {
    game: Game,
    runner: Runner,
    state: Snapshot,
    events: Vec<Event>,
    drawing: bool,
    is_on_console: bool,
    /// The console's samples a second.
    sound: Option<u32>,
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
        let graphics = Graphics::of_dump(&ram, game.data());
        Session::from_snapshot(game, Snapshot::first(game, ram, graphics))
    }

    /// Goes on from a snapshot, which may be of another game: one with an edited script, say.
    pub fn from_snapshot(game: &Game, mut state: Snapshot) -> Session {
        if state.console.is_some() {
            state.fit(game);
        }
        let is_on_console = game.engine() == EngineChoice::Console;
        let events = Vec::with_capacity(EVENT_ROOM);
        Session {
            game: game.clone(),
            runner: game.runner(),
            state,
            events,
            drawing: true,
            is_on_console,
            sound: None,
        }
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

    /// Loads another screen, and leaves the hero as and where he is: the host's answer to a door.
    pub fn load_screen(&mut self, id: ScreenId) -> Result<(), BadValue> {
        screen::load(&mut self.state.ram, self.game.data(), id.area, id.number).ok_or_else(
            || BadValue::new(format!("the game lacks screen {id} or one of its neighbours")),
        )?;
        self.state.graphics = Graphics::of_screen(&self.state.ram, self.game.data());
        self.state.console = None;
        self.state.drawn = Drawn::Nobody;
        travel::assume_way_in(&mut self.state.ram, self.game.data());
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
        hero.apply(&mut self.state.ram);
    }

    /// Adds a sprite in the highest free slot, and loads its tiles. With all eight slots taken it is
    /// dropped, as in the game, and the result is `None`.
    #[must_use = "a ninth sprite is dropped"]
    pub fn spawn(&mut self, sprite: Placement) -> Option<Slot> {
        let slot = screen::free_slot(&self.state.ram)?;
        self.spawn_in(slot, sprite);
        Some(slot)
    }

    /// As [`spawn`](Self::spawn), in place of whatever is in a slot.
    pub fn spawn_in(&mut self, slot: Slot, sprite: Placement) {
        spawn_in(self.game.data(), &mut self.state.ram, &mut self.state.graphics, slot, sprite);
    }

    /// Gives all sprites their tiles afresh, as the game does once it has placed them.
    pub(crate) fn load_tiles(&mut self) {
        self.state.graphics = Graphics::of_slots(&self.state.ram);
        screen::assign_tiles(&mut self.state.ram, self.game.data());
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

    /// Runs one frame with the edits that show at it. Those that follow it are not made if it ends
    /// the run.
    #[inline]
    pub(crate) fn run(
        &mut self,
        span: Span,
        held: Buttons,
        edits: &[Edit],
        watcher: Option<&mut dyn Sink>,
    ) -> Result<(), Stop> {
        self.events.clear();
        self.status()?;
        if self.is_on_console && span == Span::WholeFrame {
            return self.run_on_console(held, edits, watcher);
        }
        let (state, data) = (&mut self.state, self.game.data());
        match state.frame {
            0 => screen::hold(&mut state.ram, held),
            _ => screen::next_frame(&mut state.ram, held),
        }
        state.frame = state.frame.saturating_add(1);
        if span == Span::SpritePass {
            oam::reset(&mut state.ram);
        }
        let (inside, after) = edits.split_at(edits.partition_point(|edit| edit.within.is_some()));
        let stepping = watcher.is_some() || !inside.is_empty();
        let mode = Mode { span, drawing: self.drawing, stepping, doors: state.doors };
        self.runner.swap_cartridge_ram(&mut state.cartridge);
        let result = if stepping {
            let (events, graphics) = (&mut self.events, &mut state.graphics);
            let (game, watcher) = (&self.game, watcher.map(|watcher| watcher as &mut dyn Sink));
            let mut sink = Stepped { events, watcher, game, graphics, edits: inside, now: None };
            let result = self.runner.run_frame(mode, data, &mut state.ram, &mut sink);
            if result.is_ok() {
                sink.make_edits(&mut state.ram, |_| true);
            }
            result
        } else {
            self.runner.run_frame(mode, data, &mut state.ram, &mut self.events)
        };
        self.runner.swap_cartridge_ram(&mut state.cartridge);
        state.drawn = match span {
            _ if !self.drawing || result.is_err() => Drawn::Nobody,
            Span::SpritePass => Drawn::Sprites,
            Span::WholeFrame => Drawn::Everyone,
        };
        if state.doors && self.events.iter().any(|event| event.destination().is_some()) {
            state.graphics = Graphics::of_screen(&state.ram, data);
            if oam::is_empty(&state.ram) {
                state.drawn = Drawn::Nobody;
            }
        }
        if let Err(fault) = result {
            state.stop = Some(Stop::Fault(fault));
        } else if state.ram[HERO_DEAD] != 0 {
            state.stop = Some(Stop::HeroDied);
        } else if span == Span::WholeFrame && screen::follow_edge(&mut state.ram, data) {
            // The list holds the sprites of the screen that he left, whose tiles are gone.
            oam::reset(&mut state.ram);
            state.graphics = Graphics::of_screen(&state.ram, data);
            state.drawn = Drawn::Nobody;
        }
        self.status()?;
        after.iter().for_each(|edit| edit.change.apply(self));
        Ok(())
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
        if self.state.console.is_some() {
            self.state.fit(&self.game);
        }
        self.events.clear();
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
        &self.events
    }

    #[inline]
    pub fn ram(&self) -> &Ram {
        &self.state.ram
    }

    #[inline]
    pub fn ram_mut(&mut self) -> &mut Ram {
        &mut self.state.ram
    }

    /// What a change to the state needs.
    pub(crate) fn parts(&mut self) -> (&Game, &mut Ram, &mut Graphics) {
        (&self.game, &mut self.state.ram, &mut self.state.graphics)
    }

    /// The RAM at `$6000`, which only a hack's own code uses.
    #[inline]
    pub fn cartridge_ram(&self) -> &CartridgeRam {
        &self.state.cartridge
    }

    #[inline]
    pub fn cartridge_ram_mut(&mut self) -> &mut CartridgeRam {
        &mut self.state.cartridge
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

    /// RAM to make a picture of. Where the last frame did not draw everyone (on frame 0, at an
    /// edge, with drawing off, or with the sprites alone), the others are added at rest.
    pub fn portrait(&self) -> Ram {
        match self.shown_ram() {
            Some(shown) => shown.clone(),
            None => portrait::complete(&self.game, self.ram(), self.state.drawn),
        }
    }

    /// Each sprite whose tiles are loaded, with the first of them, as a picture needs them.
    pub fn loaded_graphics(&self) -> impl Iterator<Item = (u8, u8)> {
        self.state.graphics.starts(self.game.data())
    }

    /// How many tiles those take. A screen has room for [`screen::SCREEN_TILE_ROOM`].
    pub fn loaded_tiles(&self) -> u16 {
        self.state.graphics.tiles(self.game.data())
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
        copy.events.extend(&self.events);
        (copy.drawing, copy.sound) = (self.drawing, self.sound);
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

/// Follows a frame step by step, to make the edits inside it and to show it to a watcher.
struct Stepped<'a> {
    events: &'a mut Vec<Event>,
    watcher: Option<&'a mut dyn Sink>,
    game: &'a Game,
    graphics: &'a mut Graphics,
    /// Those that are still to be made.
    edits: &'a [Edit],
    now: Option<Within>,
}

impl Stepped<'_> {
    fn make_edits(&mut self, ram: &mut Ram, is_due: impl Fn(Within) -> bool) {
        while let [edit, later @ ..] = self.edits
            && edit.within.is_some_and(&is_due)
        {
            edit.change.make(self.game, ram, self.graphics);
            self.edits = later;
        }
    }
}

impl Sink for Stepped<'_> {
    fn event(&mut self, event: Event) {
        self.events.push(event);
        if let Some(watcher) = &mut self.watcher {
            watcher.event(event);
        }
    }

    fn step(&mut self, step: Step, ram: &mut Ram) {
        let now = *self.now.insert(Within::before(step, self.now));
        self.make_edits(ram, |within| within.order() <= now.order());
        if let Some(watcher) = &mut self.watcher {
            watcher.step(step, ram);
        }
    }

    fn turn(&mut self, next: Option<Slot>, ram: &Ram) {
        if let Some(watcher) = &mut self.watcher {
            watcher.turn(next, ram);
        }
    }
}
