//! JSON and CSV, which have the same fields.

use super::Report;
use crate::sweep::{Finding, Kill};
use serde::Serialize;
use serde::ser::Serializer;
use std::io::{self, Write};

const VERSION: u32 = 1;
const COLUMNS: [&str; 15] = [
    "kind",
    "placed",
    "screen",
    "placement",
    "x",
    "y",
    "id",
    "name",
    "frame",
    "amount",
    "message",
    "scene",
    "blocking",
    "guards",
    "kill",
];

/// In the order of [`COLUMNS`].
#[derive(Serialize)]
struct Record {
    kind: &'static str,
    placed: bool,
    screen: String,
    placement: usize,
    x: u8,
    y: u8,
    id: u8,
    name: String,
    frame: u32,
    amount: u16,
    message: String,
    scene: String,
    blocking: bool,
    guards: Option<String>,
    kill: Option<&'static str>,
}

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    game: &'a str,
    engine: &'static str,
    monsters: &'a [u8],
    placements: usize,
    starts: u16,
    frames: u32,
    reaction: u32,
    frames_played: u64,
    in_baseline: Option<usize>,
    not_tried: Vec<String>,
    #[serde(serialize_with = "stream_findings")]
    findings: &'a Report<'a>,
}

fn stream_findings<S: Serializer>(report: &&Report, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(report.outcome.findings.iter().map(|found| report.record(found)))
}

impl Report<'_> {
    pub fn write_json(&self, mut output: impl Write) -> io::Result<()> {
        let document = Document {
            version: VERSION,
            game: self.title,
            engine: self.game.engine().name(),
            monsters: &self.sweep.monsters,
            placements: self.outcome.placements,
            starts: self.sweep.starts,
            frames: self.sweep.frames,
            reaction: self.sweep.reaction,
            frames_played: self.outcome.frames_played,
            in_baseline: self.outcome.in_baseline,
            not_tried: self.not_tried(),
            findings: self,
        };
        serde_json::to_writer_pretty(&mut output, &document)?;
        writeln!(output)
    }

    pub fn write_csv(&self, output: impl Write) -> io::Result<()> {
        let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(output);
        table.write_record(COLUMNS).map_err(io_error)?;
        for found in &self.outcome.findings {
            let mut record = self.record(found);
            // A spreadsheet would take a name such as `=cmd()` for a formula.
            for name in [&mut record.name].into_iter().chain(&mut record.guards) {
                if name.trim_start().starts_with(['=', '+', '-', '@']) {
                    name.insert(0, '\'');
                }
            }
            table.serialize(record).map_err(io_error)?;
        }
        table.flush()
    }

    fn record(&self, found: &Finding) -> Record {
        let subject = found.subject;
        Record {
            kind: found.kind.code(),
            placed: subject.placed,
            screen: subject.screen.to_string(),
            placement: subject.placement,
            x: subject.x,
            y: subject.y,
            id: subject.id,
            name: self.game.sprite_name(subject.id).into_owned(),
            frame: found.frame,
            amount: found.amount,
            message: found.message(self.game),
            scene: found.scene(self.game, self.base).to_string(),
            blocking: found.blocking,
            guards: found.guards.map(|prize| prize.name(self.game)),
            kill: found.kill.map(Kill::code),
        }
    }
}

/// Keeps the kind of an I/O error, by which a closed pipe is known.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => io::Error::other(error),
    }
}
