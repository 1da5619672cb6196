//! Writes a trace as the run goes, in constant memory.

use super::{EventRecord, Record, SpriteRecord, TraceFormat};
use faxsprite_play::Session;
use faxsprite_play::events::{event_details, event_name};
use std::borrow::Cow;
use std::io::{self, Write};

pub(crate) const CSV_HEADER: &str = "frame,slot,id,name,x,y,facing,health,phase,behaviour,source,area,screen,\
    buttons,random,hero_x,hero_y,hero_facing,hero_health,hero_magic,hero_gold,hero_experience,\
    events,fault,version,pose,hero_pose";

/// Writes a line, or in CSV a few rows, for each frame. `out` should be buffered.
pub struct TraceWriter<W> {
    format: TraceFormat,
    out: W,
}

impl<W: Write> TraceWriter<W> {
    pub fn new(format: TraceFormat, mut out: W) -> io::Result<TraceWriter<W>> {
        if format == TraceFormat::Csv {
            writeln!(out, "{CSV_HEADER}")?;
        }
        Ok(TraceWriter { format, out })
    }

    /// Adds the frame that `session` has just run.
    pub fn write(&mut self, session: &Session) -> io::Result<()> {
        let record = Record::of(session);
        match self.format {
            TraceFormat::JsonLines => {
                serde_json::to_writer(&mut self.out, &record)?;
                writeln!(self.out)
            }
            TraceFormat::Csv => write_rows(&mut self.out, &record),
        }
    }

    pub fn into_inner(self) -> W {
        self.out
    }
}

fn write_rows(out: &mut impl Write, record: &Record) -> io::Result<()> {
    let Record { frame, area, screen, buttons, random, hero, version, .. } = record;
    let events = record.events.iter().map(event_cell).collect::<Vec<_>>().join(" | ");
    let fault = record.fault.as_ref().map_or("", |fault| fault.code);
    let (x, y, facing, hero_pose) = (hero.x, hero.y, hero.facing, hero.pose);
    let shared = format!(
        "{area},{screen},{buttons},{random},{x},{y},{facing},{},{},{},{},{events},{fault},{version}",
        hero.health, hero.magic, hero.gold, hero.experience,
    );
    if record.sprites.is_empty() {
        writeln!(out, "{frame},,,,,,,,,,,{shared},,{hero_pose}")?;
    }
    for sprite @ SpriteRecord { slot, id, x, y, health, phase, .. } in &record.sprites {
        let (name, facing) = (csv_text(sprite.name), sprite.facing);
        let pose = sprite.pose.map(|pose| pose.to_string()).unwrap_or_default();
        let behaviour = sprite.behaviour.unwrap_or_default();
        let source = csv_text(sprite.source.as_deref().unwrap_or_default());
        writeln!(
            out,
            "{frame},{slot},{id},{name},{x},{y},{facing},{health},{phase},{behaviour},{source},{shared},{pose},{hero_pose}"
        )?;
    }
    Ok(())
}

fn event_cell(&EventRecord(event): &EventRecord) -> String {
    let details = event_details(event).into_iter().map(|(key, value)| match value.as_str() {
        Some(text) => format!(" {key}={text}"),
        None => format!(" {key}={value}"),
    });
    std::iter::once(event_name(event).to_string()).chain(details).collect()
}

/// A name as a CSV cell that stays text: a spreadsheet would run one that starts like a formula.
fn csv_text(text: &str) -> Cow<'_, str> {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    if !is_formula && !text.contains([',', ';', '"', '\n', '\r', '\t']) {
        return text.into();
    }
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\"")).into()
}
