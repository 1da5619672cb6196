//! The files that describe a run: scenes, which say what to play, and traces, which say what came
//! of it, with the comparison of two runs; and emulators' movies and save states. It does no I/O;
//! the files that a scene names come through a [`Loader`](faxsprite_play::Loader).

mod compare;
mod movie;
mod scene;
mod state;
mod trace;

pub use compare::{CompareError, Comparison, Difference, Mismatch, Outcome, RunComparison, Source};
pub use movie::{MAX_MOVIE_FRAMES, MAX_MOVIE_SIZE, MovieFile, MovieFormat};
pub use scene::{
    Checker, Condition, Constraints, Expectation, GameKind, MAX_SCENE_SIZE, MadeOn, Scene, Verdict,
};
pub use state::{MAX_STATE_SIZE, read_ram};
pub use trace::{TraceFormat, TraceFrame, TraceReader, TraceWriter};
