//! Finds the first frame and field in which two runs, dumps or traces differ.

mod fields;
mod runs;
mod traces;

pub use runs::RunComparison;

use crate::{Scene, TraceFrame, TraceReader};
use faxsprite_engine::Ram;
use faxsprite_engine::ram::RAM_SIZE;
use faxsprite_play::names::BadValue;
use faxsprite_play::{Session, parse_dump};
use fields::Rules;
use std::cell::Cell;
use std::collections::BTreeSet;
use traces::Traces;

/// The last frame that a run is taken to for a comparison: two days of play.
const FRAME_LIMIT: u32 = 10_000_000;

/// One side of a comparison.
pub enum Source<'a> {
    /// A scene, with the session that [`Scene::open`] gave.
    Run(&'a Scene, &'a mut Session),
    /// One dump of 2 KiB, or one after each frame.
    Dumps(&'a [u8]),
    Trace(&'a str),
}

/// What to compare.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Comparison {
    /// Names of RAM fields, of trace fields, or of events, to leave out.
    pub ignore: Vec<String>,
    /// The frame that the second side starts with. Otherwise a trace goes by its own numbers, a
    /// sequence of dumps starts with frame 1, and a single dump is a run's last frame.
    pub first_frame: Option<u32>,
}

/// What a comparison found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// How many frames were the same, before the difference if there is one.
    pub equal_frames: u32,
    pub difference: Option<Difference>,
    /// The fields of two traces that were compared.
    pub compared_fields: BTreeSet<String>,
    /// The fields of the second side's trace that the first lacks, and that were not compared.
    pub unknown_fields: BTreeSet<String>,
    /// With no difference, how many frames of each side's file the other side lacks.
    pub lone_frames: [u32; 2],
}

/// The first frame that differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub frame: u32,
    /// Never empty. Drawing fields follow from the rest, so are listed only if no others differ.
    pub fields: Vec<Mismatch>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// As in `x[7]`, `hero_health` or `events`.
    pub field: String,
    pub first: String,
    pub second: String,
    /// A byte's value on the last frame that was the same.
    pub before: Option<u8>,
}

/// Why two recordings cannot be compared.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CompareError {
    #[error(transparent)]
    First(BadValue),
    #[error(transparent)]
    Second(BadValue),
    #[error(transparent)]
    Both(BadValue),
}

/// What the first side has for a frame of the second.
enum Found<T> {
    Frame(T),
    Skipped,
    /// The first side ended before that frame; the text says where.
    Ended(String),
}

type Frames<'a, T> = Box<dyn Iterator<Item = Result<(u32, T), BadValue>> + 'a>;
/// Goes to a frame of the first side, or with `None` to the end of its file.
type Seek<'a, T> = Box<dyn FnMut(Option<u32>) -> Result<Found<T>, BadValue> + 'a>;

impl Comparison {
    /// Goes through the frames of `second`, which is dumps or a trace, until one differs from that
    /// frame of `first`. A run goes on for as long as `second` does.
    ///
    /// Dumps are compared in the bytes that the engine promises, traces in the fields that both have.
    pub fn compare(&self, first: Source<'_>, second: Source<'_>) -> Result<Outcome, CompareError> {
        use CompareError::{Both, First, Second};
        let is_theirs = |name: &str| match second {
            Source::Trace(text) => {
                TraceReader::new(text).is_ok_and(|all| all.flatten().any(|it| it.has(name)))
            }
            _ => false,
        };
        let mut rules = Rules::new(&self.ignore, is_theirs).map_err(Both)?;
        if let Source::Run(scene, _) = &first {
            rules.span = scene.recording.start.span();
        }
        let first_length = &Cell::new(0);
        let mut outcome = match second {
            Source::Dumps(bytes) => {
                let bytes = ram_of(bytes);
                let (mut start, mut before) = (1, None);
                let first = match first {
                    Source::Run(scene, session) => {
                        start = if bytes.len() == RAM_SIZE { scene.recording.length() } else { 1 };
                        seek_run(scene, session, |session| session.ram().clone())
                    }
                    Source::Dumps(bytes) => {
                        seek(dumps(ram_of(bytes), 1).map_err(First)?, first_length)
                    }
                    Source::Trace(_) => return Err(mixed()),
                };
                let second = dumps(bytes, self.first_frame.unwrap_or(start)).map_err(Second)?;
                join(first, second, |first, second| {
                    let fields = rules.between_rams(&first, &second, before.as_ref());
                    before = Some(first);
                    fields
                })?
            }
            Source::Trace(text) => {
                let first = match first {
                    Source::Run(scene, session) => seek_run(scene, session, TraceFrame::of),
                    Source::Trace(text) => seek(trace(text, None).map_err(First)?, first_length),
                    Source::Dumps(_) => return Err(mixed()),
                };
                let second = trace(text, self.first_frame).map_err(Second)?;
                let mut traces = Traces::new(&rules);
                let outcome = join(first, second, |first, second| traces.compare(&first, &second))?;
                if outcome.difference.is_none() {
                    traces.check_coverage().map_err(Second)?;
                }
                Outcome {
                    compared_fields: traces.compared(),
                    unknown_fields: traces.unknown,
                    ..outcome
                }
            }
            Source::Run(..) => {
                return Err(Both(BadValue::new("a run has to be the first side")));
            }
        };
        outcome.lone_frames = match outcome.difference {
            None => {
                [first_length.get().saturating_sub(outcome.equal_frames), outcome.lone_frames[1]]
            }
            Some(_) => [0, 0],
        };
        Ok(outcome)
    }
}

fn mixed() -> CompareError {
    CompareError::Both(BadValue::new("a trace cannot be compared with RAM dumps"))
}

fn join<T>(
    mut first: Seek<T>,
    second: Frames<T>,
    mut compare: impl FnMut(T, T) -> Vec<Mismatch>,
) -> Result<Outcome, CompareError> {
    let mut outcome = Outcome::default();
    for next in second {
        let (frame, second) = next.map_err(CompareError::Second)?;
        let fields = match first(Some(frame)).map_err(CompareError::First)? {
            Found::Frame(first) => compare(first, second),
            Found::Skipped => {
                outcome.lone_frames[1] += 1;
                continue;
            }
            Found::Ended(first) => vec![Mismatch {
                field: "length".into(),
                first,
                second: "goes on".into(),
                before: None,
            }],
        };
        if !fields.is_empty() {
            outcome.difference = Some(Difference { frame, fields });
            return Ok(outcome);
        }
        outcome.equal_frames += 1;
    }
    first(None).map_err(CompareError::First)?;
    match outcome.equal_frames {
        0 => Err(CompareError::Both(BadValue::new("there is no frame that both sides have"))),
        _ => Ok(outcome),
    }
}

/// Counts in `passed` the frames that it has read.
fn seek<'a, T: 'a>(frames: Frames<'a, T>, passed: &'a Cell<u32>) -> Seek<'a, T> {
    let (mut frames, mut last) = (frames.peekable(), 0);
    Box::new(move |wanted| {
        let wanted = wanted.unwrap_or(u32::MAX);
        while let Some(next) =
            frames.next_if(|next| !next.as_ref().is_ok_and(|&(frame, _)| frame > wanted))
        {
            let found;
            (last, found) = next?;
            passed.set(passed.get() + 1);
            if last == wanted {
                return Ok(Found::Frame(found));
            }
        }
        Ok(if frames.peek().is_some() {
            Found::Skipped
        } else {
            Found::Ended(format!("ends on frame {last}"))
        })
    })
}

fn seek_run<'a, T: 'a>(
    scene: &'a Scene,
    session: &'a mut Session,
    take: fn(&Session) -> T,
) -> Seek<'a, T> {
    Box::new(move |wanted| {
        let Some(wanted) = wanted else { return Ok(Found::Skipped) };
        if wanted > FRAME_LIMIT {
            return Err(BadValue::new(format!(
                "frame {wanted} is past the limit of {FRAME_LIMIT}"
            )));
        }
        while session.frame() < wanted {
            if let Err(stop) = session.status() {
                return Ok(Found::Ended(format!("ends on frame {}: {stop}", session.frame())));
            }
            _ = scene.recording.advance(session);
        }
        Ok(Found::Frame(take(session)))
    })
}

/// The RAM of a 64 KiB memory dump, or else `bytes`. Mirrors tell such a dump from 32 frames.
fn ram_of(bytes: &[u8]) -> &[u8] {
    let is_mirrored = || bytes[..3 * RAM_SIZE] == bytes[RAM_SIZE..4 * RAM_SIZE];
    let ends_otherwise = || bytes[..RAM_SIZE] != bytes[31 * RAM_SIZE..];
    if bytes.len() == 1 << 16 && is_mirrored() && ends_otherwise() {
        &bytes[..RAM_SIZE]
    } else {
        bytes
    }
}

fn dumps(bytes: &[u8], first_frame: u32) -> Result<Frames<'_, Ram>, BadValue> {
    if bytes.is_empty() || !bytes.len().is_multiple_of(RAM_SIZE) {
        let message = format!("RAM dumps take {RAM_SIZE} bytes each, and this has {}", bytes.len());
        return Err(BadValue::new(message).help("a trace has to end in .jsonl or .csv"));
    }
    let frames = (first_frame..=u32::MAX).zip(bytes.chunks(RAM_SIZE));
    Ok(Box::new(frames.map(|(frame, dump)| Ok((frame, parse_dump(dump)?)))))
}

fn trace(text: &str, first_frame: Option<u32>) -> Result<Frames<'_, TraceFrame>, BadValue> {
    let mut own_first = None;
    Ok(Box::new(TraceReader::new(text)?.map(move |frame| {
        let frame = frame?;
        let later = frame.frame() - *own_first.get_or_insert(frame.frame());
        Ok((first_frame.map_or(frame.frame(), |first| first.saturating_add(later)), frame))
    })))
}
