//! Writes the lines out as source.

use super::Extraction;
use super::sweep::{Line, falls_through};
use crate::Options;
use crate::bytecode::{Decoded, Read};
use crate::encode::HURT;
use crate::language::{CONSTANTS, Instruction};
use crate::tunables::{self, owners_in_script};
use faxsprite_engine::data::sequences::{self, Sequence};
use faxsprite_engine::data::tables::{DAMAGES, EXPERIENCE_REWARDS, FULL_HEALTHS};
use faxsprite_engine::data::{Tables, texts};
use faxsprite_engine::isa::{Kind, LAUNCH, SAY_TEXT};
use faxsprite_engine::tuning::OWNERS;
use std::collections::BTreeMap;

const INDENT: &str = "    ";
const COMMENT_COLUMN: usize = 56;
const BYTES_A_LINE: usize = 8;

const LEGEND: &str = "\
;   ticks    frames, at 60 a second; 0 is for ever
;   blocks   speed, in whole pixels a frame
;   pixels   more speed, in 1/256 pixel a frame; in IfDistLessThan, a distance in pixels";

impl Extraction<'_> {
    /// `is_fixed` picks the addresses that get an `.org`.
    pub(super) fn write(&self, is_fixed: impl Fn(u16) -> bool) -> String {
        let mut out = self.head();
        out.extend(self.tunes());
        let (labels, texts) = (self.labels(), texts::all(self.tables));
        let is_line =
            |address| self.lines.binary_search_by_key(&address, |line| line.address).is_ok();
        for &(id, address) in self.entries.iter().filter(|&&(_, address)| !is_line(address)) {
            out.push(commented(format!(".entrypoint {id} address=${address:04X}"), self.name(id)));
            out.extend(animations(self.tables, id));
        }
        // Code that the linker places comes first, since an `.org` holds for all that follows.
        let (fixed, movable): (Vec<&Line<'_>>, Vec<_>) =
            self.lines.iter().partition(|line| is_fixed(line.address));
        let (mut fixed_end, mut bare_bytes) = (None, 0);
        for line in movable.into_iter().chain(fixed) {
            let before = out.len();
            if is_fixed(line.address) && fixed_end.replace(line.end()) != Some(line.address.into())
            {
                out.extend([String::new(), format!(".org ${:04X}", line.address)]);
            }
            for (nth, &(id, _)) in
                self.entries.iter().filter(|entry| entry.1 == line.address).enumerate()
            {
                out.extend((nth == 0).then(String::new));
                out.push(commented(format!(".entrypoint {id}"), self.name(id)));
                out.extend(self.stats(id));
                out.extend(animations(self.tables, id));
            }
            out.extend(labels.get(&line.address).map(|label| format!("@{label}:")));

            let byte = self.tables.at(line.address);
            if let Some(decoded) = line.instruction {
                out.push(instruction(decoded, &labels, &self.options, &texts, line.is_reached));
                bare_bytes = 0;
            } else if out.len() == before && (1..BYTES_A_LINE).contains(&bare_bytes) {
                out[before - 1] += &format!(", ${byte:02X}");
                bare_bytes += 1;
            } else {
                out.push(format!("{INDENT}.byte ${byte:02X}"));
                bare_bytes = 1;
            }
        }
        out.join("\n") + "\n"
    }

    fn head(&self) -> Vec<String> {
        let title = match self.options.partial {
            true => format!(
                "; The behaviour script of {}. Check and build it with --partial.",
                self.name(self.entries[0].0)
            ),
            false => format!("; The behaviour scripts of all {} sprites.", self.entries.len()),
        };
        let mut out = vec![title, ";".to_owned(), LEGEND.to_owned(), String::new()];
        if !self.options.partial {
            // Echoes of Eolis has no built-in constants.
            out.push("[defines]".to_owned());
            out.extend(
                CONSTANTS
                    .iter()
                    .filter(|each| !each.is_added())
                    .map(|each| format!("define {} {}", each.name, each.written())),
            );
            out.push(String::new());
        }
        out.push("[bscript]".to_owned());
        out
    }

    fn tunes(&self) -> Vec<String> {
        let owners = match self.options.partial {
            true => owners_in_script(self.tables, self.entries[0].0),
            false => OWNERS.to_vec(),
        };
        // A build computes `minion_tile`; a `.tune` line for it would be stale after new art.
        let mut tables = self.tables.clone();
        faxsprite_engine::tiles::unfollow_minion(&mut tables);
        let mut lines =
            tunables::lines(&tables, &owners, self.options.sprite_names.unwrap_or_default());
        if !lines.is_empty() {
            let note =
                "; Constants that differ from the USA game's. Echoes of Eolis does not read these.";
            lines.splice(..0, [String::new(), note.to_owned()]);
        }
        lines
    }

    /// A sprite's `.stats` line, commented out.
    fn stats(&self, id: u8) -> Option<String> {
        let stats =
            [("health", FULL_HEALTHS), ("damage", DAMAGES), ("experience", EXPERIENCE_REWARDS)];
        let known = stats.into_iter().filter(|(_, table)| table.entry_of(id).is_some());
        let values = known
            .map(|(name, table)| (name, self.tables.get(table, id)))
            .filter(|&(_, value)| value > 0);
        let values = String::from_iter(values.map(|(name, value)| format!(" {name}={value}")));
        let who = self.options.name_of(id).map_or(id.to_string(), str::to_owned);
        (!values.is_empty()).then(|| format!("; .stats {who}{values}"))
    }
}

/// A ROM keeps the numbers of animations, and not their names.
fn animation_name(number: u8) -> String {
    if number == 0 { HURT.into() } else { number.to_string() }
}

fn animations(tables: &Tables, id: u8) -> impl Iterator<Item = String> {
    sequences::of_kind(tables, id).into_iter().map(
        move |Sequence { number, steps, loops, .. }| {
            let [poses, mut ticks] =
                [0, 1].map(|at| Vec::from_iter(steps.iter().map(|it| it[at].to_string())));
            if ticks.iter().all(|frames| *frames == ticks[0]) {
                ticks.truncate(1);
            }
            let (name, once) = (animation_name(number), if loops { "" } else { " once" });
            format!(
                ".animation {id} {name} poses={} ticks={}{once}",
                poses.join(","),
                ticks.join(",")
            )
        },
    )
}

fn instruction(
    decoded: Decoded<'_>,
    labels: &BTreeMap<u16, String>,
    options: &Options<'_>,
    texts: &[String],
    is_reached: bool,
) -> String {
    let is_idle = |Read { operand, value, .. }: Read| {
        value == 0
            && operand.kind.is_optional()
            && !matches!(operand.kind, Kind::Offset | Kind::Counter)
    };
    let flies = decoded.op.byte == LAUNCH && !decoded.operands().skip(3).all(is_idle);
    let name = match decoded.op.byte {
        SAY_TEXT => "Say",
        _ if flies => "Shoot",
        _ => decoded.instruction().mnemonic(),
    };
    let mut text = format!("{INDENT}{name}");
    for read @ Read { operand, value, .. } in decoded.operands() {
        let constant =
            CONSTANTS.iter().find(|each| each.kind == operand.kind && each.value == value);
        let value = match (operand.kind, constant) {
            (_, Some(constant)) => constant.name.clone(),
            _ if is_idle(read) => continue,
            (kind, _)
                if let Some(word) =
                    kind.words().into_iter().find(|it| value == u16::from(it.1)) =>
            {
                word.0
            }
            (Kind::Text, _) => {
                let said = texts.get(usize::from(value)).filter(|it| !it.is_empty());
                format!("\"{}\"", said.map_or("...", String::as_str))
            }
            (Kind::Animation, _) => animation_name(value as u8),
            (kind, _) if let Some(steps) = kind.steps_in_one() => {
                let value = if kind.least() < 0 { f64::from(value as i8) } else { value.into() };
                (value / f64::from(steps)).to_string()
            }
            (Kind::Target, _) if falls_through(decoded, read) => continue,
            (Kind::Sprite | Kind::Goal, _) => {
                options.name_of(value as u8).map_or(value.to_string(), str::to_owned)
            }
            (Kind::Target, _) => format!("@{}", labels[&value]),
            (Kind::Ram, _) => format!("${value:04X}"),
            (Kind::Amount | Kind::Offset, _) => (value as i8).to_string(),
            _ => value.to_string(),
        };
        text += &format!(" {}={value}", operand.name);
    }
    if is_reached { text } else { commented(text, "unreachable".to_owned()) }
}

/// Extracted source, with the plain name of each mnemonic that has one.
pub fn with_plain_names(source: &str) -> String {
    let line = |line: &str| {
        let word = line.split_whitespace().next().unwrap_or_default();
        let plain = Instruction::named(word).and_then(Instruction::plain_name);
        line.replacen(word, plain.unwrap_or(word), 1)
    };
    source.split_inclusive('\n').map(line).collect()
}

fn commented(code: String, comment: String) -> String {
    let width = if code.starts_with(INDENT) { COMMENT_COLUMN } else { 0 };
    format!("{code:width$} ; {comment}")
}

/// `text` with each comment in which the extracted `old` quotes a kind's stats replaced by that of `new`.
pub fn requoted<'a>(text: &'a str, old: &str, new: &'a str) -> String {
    let kind = |line: &'a str| line.strip_prefix("; .stats ")?.split(' ').next();
    let fresh = |line: &'a str| {
        let name = kind(line).filter(|_| old.lines().any(|it| it == line))?;
        new.lines().find(|it| kind(it) == Some(name))
    };
    Vec::from_iter(text.split('\n').map(|line| fresh(line).unwrap_or(line))).join("\n")
}
