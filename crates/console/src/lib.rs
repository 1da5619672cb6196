//! The whole game on an emulated console: with dialogue, menus, lag and sound.
//!
//! A [`Console`] moves on by video frames, which end where the picture does, just before the
//! interrupt. It does no I/O, and gives equal results for equal inputs.

mod cost;
mod enter;
pub mod loading;
pub mod machine;
mod power;
mod program;
pub mod request;

pub use cost::{Cost, FRAME_CYCLES};
pub use enter::{EnterError, is_waiting, take_state};
pub use machine::{Memory, SoundWrite};
pub use power::{Emulator, Power, Switch};
pub use program::Program;

use cost::Stopwatch;
use faxsprite_cpu::onlooker::Sight;
use faxsprite_engine::{Buttons, Cause, Fault, GameData, OPCODE_LIMIT, Sink, Step};
use machine::{HEIGHT, Machine, Pause, WIDTH};

/// A script that has run more opcodes than this when its frame ends may be in a loop.
const LONG_TURN: u32 = 16;

/// What the game did with a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Activity {
    /// It is on its title screen or in its opening, where the bytes of the hero and the sprites mean
    /// nothing.
    Opening,
    /// Its main loop began a turn.
    Turn,
    /// The last turn was not done in time, and took this frame too.
    Lag,
    /// A dialogue, a menu, a scroll or the loading of a screen.
    Wait,
}

/// A console that knows where the game's main loop is. With its [`Memory`], a clone is a save state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Console {
    machine: Machine,
    power: Power,
    frame: u32,
    activity: Activity,
    is_between_frames: bool,
    /// The opcodes tried in this sprite's turn.
    opcodes: u32,
    stopwatch: Stopwatch,
}

impl Console {
    /// Runs one video frame with these buttons held on the two controllers. With `stepping`, the
    /// sink also sees each step of a script.
    ///
    /// A jammed processor and a script that never yields are faults. Code that only hangs is not:
    /// nothing tells it from a long wait.
    pub fn run_frame(
        &mut self,
        (program, data): (&Program, &GameData),
        memory: &mut Memory,
        held: [Buttons; 2],
        stepping: bool,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        self.frame = self.frame.saturating_add(1);
        self.machine.hold(held);
        self.stopwatch.start_frame(&self.machine);
        if self.activity != Activity::Opening || !program.knows_main_loop() {
            self.activity = Activity::Wait;
        }
        let opcodes = self.opcodes;
        let was_working = self.stopwatch.is_running() && !self.machine.has_waited;
        while self.run_to_sight(program, memory)? {
            self.look((program, data), memory, stepping, sink)?;
        }
        if was_working && !self.machine.has_read_pads() {
            self.activity = Activity::Lag;
            self.stopwatch.miss_frame();
        }
        if !self.is_between_frames && self.opcodes > opcodes.max(LONG_TURN) {
            self.clone().finish_script((program, data), &mut memory.clone())?;
        }
        Ok(())
    }

    /// Runs on while a script does. One that never yields would take two seconds to reach its limit.
    #[cold]
    fn finish_script(
        mut self,
        (program, data): (&Program, &GameData),
        memory: &mut Memory,
    ) -> Result<(), Fault> {
        loop {
            let opcodes = self.opcodes;
            while self.run_to_sight(program, memory) == Ok(true) {
                self.look((program, data), memory, false, &mut ())?;
                if self.opcodes < opcodes {
                    return Ok(());
                }
            }
            if self.opcodes == opcodes {
                return Ok(());
            }
        }
    }

    /// Runs up to the next watched instruction, and says whether there was one in this frame.
    #[inline]
    fn run_to_sight(&mut self, program: &Program, memory: &mut Memory) -> Result<bool, Fault> {
        match self.machine.run(&program.code, memory) {
            Pause::Jammed => Err(Fault {
                slot: None,
                address: self.machine.processor.pc,
                cause: Cause::CodeCrashed,
            }),
            pause => Ok(pause == Pause::Watched),
        }
    }

    fn look(
        &mut self,
        (program, data): (&Program, &GameData),
        memory: &mut Memory,
        stepping: bool,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        match program.look(data, &self.machine, memory) {
            Some(Sight::FrameAwaited) => {
                self.is_between_frames = true;
                self.stopwatch.stop(&self.machine);
                if self.activity == Activity::Opening {
                    self.activity = Activity::Wait;
                }
            }
            Some(Sight::FrameStarts) => {
                (self.is_between_frames, self.activity) = (false, Activity::Turn);
                self.machine.has_waited = false;
                self.stopwatch.start(&self.machine, &memory.ram);
            }
            Some(Sight::Turn(next)) => {
                self.stopwatch.turn(next, &self.machine, &memory.ram);
                if stepping {
                    sink.turn(next, &memory.ram);
                }
            }
            Some(Sight::MenuOpens) => self.machine.has_waited = true,
            Some(Sight::ScriptStarts) => self.opcodes = 0,
            Some(Sight::Step(step)) => {
                if let Step::Opcode { slot, address } = step {
                    self.opcodes += 1;
                    if self.opcodes > OPCODE_LIMIT {
                        return Err(Fault { slot: Some(slot), address, cause: Cause::NeverYields });
                    }
                }
                if stepping {
                    sink.step(step, &mut memory.ram);
                }
            }
            Some(Sight::Event(event)) => {
                // Unpacking a screen takes a frame or two before the first wait, and is no lag.
                self.machine.has_waited |= event.makes_game_wait();
                sink.event(event);
            }
            None => {}
        }
        Ok(())
    }

    /// Makes the next interrupt come some cycles later, or sooner, as it may on another emulator.
    pub fn shift_blank(&mut self, cycles: i8) {
        self.machine.shift_blank(cycles);
    }

    /// The video frames since it was first switched on, as a movie counts them.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// What the game did with the last frame.
    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// Whether the main loop waits for its next turn, so that RAM is all the state that another
    /// engine needs. It is not so in a dialogue, a menu, a scroll, or a turn that takes too long.
    pub fn is_between_frames(&self) -> bool {
        self.is_between_frames
    }

    /// The cost of the turn that ended in the last frame, unless the game waited in it.
    pub fn cost(&self) -> Option<Cost> {
        self.stopwatch.finished
    }

    pub fn power(&self) -> Power {
        self.power
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Draws the last frame: 256 by 240 pixels, as numbers of the console's 64 colours.
    pub fn pixels(&self) -> Vec<u8> {
        let mut pixels = vec![0; WIDTH * HEIGHT];
        self.machine.paint(pixels.first_chunk_mut().expect("it has that size"), true);
        pixels
    }
}
