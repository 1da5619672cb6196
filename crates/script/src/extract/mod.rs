//! From a ROM's tables back to source.

mod labels;
mod stats;
mod sweep;
mod world;
mod write;

use crate::bytecode::script_bytes;
use crate::link::{REGION_1, REGION_2};
use crate::{NoIncludes, Options, assemble};
use faxsprite_engine::data::Tables;
use faxsprite_engine::data::tables::SCRIPT_POINTERS;
use faxsprite_engine::isa::END;
pub use stats::fingerprint;
use sweep::{Line, sweep};
pub use world::{Extracted, extract_game};
pub use write::{requoted, with_plain_names};

/// The scripts to write out.
struct Extraction<'a> {
    tables: &'a Tables,
    options: Options<'a>,
    /// Each sprite, and the address of its script.
    entries: Vec<(u8, u16)>,
    /// In address order.
    lines: Vec<Line<'a>>,
}

/// The source of all the scripts, unreachable code included. Assembled over the same tables, with
/// hazards allowed, it changes no byte. It uses our extensions only where it has to.
pub fn extract(tables: &Tables, sprite_names: &[String]) -> String {
    let entries = Vec::from_iter(tables.ids().map(|id| (id, tables.word(SCRIPT_POINTERS, id))));
    let mut wanted = script_bytes(tables, entries.iter().map(|&(_, address)| address));
    // Region 1 is wanted up to its last used byte; the linker pads the rest.
    let last = REGION_1.rev().find(|&address| wanted[address] || tables.at(address as u16) != END);
    wanted[REGION_1.start..last.map_or(REGION_1.start, |last| last + 1)].fill(true);

    let options = Options {
        base: Some(tables),
        sprite_names: Some(sprite_names),
        allow_hazards: true,
        ..Options::default()
    };
    let with = |wanted: &[bool]| Extraction {
        tables,
        options,
        lines: sweep(tables, &entries, wanted),
        entries: entries.clone(),
    };
    let gives_tables = |text: &String| {
        let mut rebuilt = tables.clone();
        let program = assemble("", text, &mut NoIncludes, &options).program;
        program.inspect(|program| program.apply(&mut rebuilt)).is_some() && rebuilt == *tables
    };
    // A file that overflowed into region 2 may have left unreachable code there too.
    let mut packed = wanted.clone();
    let last = REGION_2.rev().find(|&address| wanted[address]);
    packed[REGION_2.start..last.unwrap_or(REGION_2.start)].fill(true);
    Some(with(&packed).write(|_| false))
        .filter(gives_tables)
        .unwrap_or_else(|| with(&wanted).write(|address| !REGION_1.contains(&address.into())))
}

/// The source of one sprite's script, as a partial file.
pub fn extract_sprite(tables: &Tables, sprite_names: &[String], id: u8) -> String {
    let entries = vec![(id, tables.word(SCRIPT_POINTERS, id))];
    let lines = sweep(tables, &entries, &script_bytes(tables, [entries[0].1]));
    // Bare bytes may hold addresses, which the linker could not move.
    let is_fixed = lines.iter().any(|line| line.instruction.is_none() && line.is_reached);
    let options = Options { sprite_names: Some(sprite_names), partial: true, ..Options::default() };
    Extraction { tables, options, entries, lines }.write(|_| is_fixed)
}
