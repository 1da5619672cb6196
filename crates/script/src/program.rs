//! A linked script: the bytes to write, and where they came from.

use crate::encode::{Module, Start};
use crate::link::{Change, Layout};
use crate::world::Built;
use crate::{Options, Span, Symbol};
use faxsprite_engine::data::{Tables, annex, tables};
use faxsprite_engine::isa::END;
use faxsprite_engine::{GameData, tiles};
use faxsprite_rom::Rom;
use faxsprite_rom::added::Code;
use std::ops::Range;
use std::sync::Arc;

/// An instruction, or a line of `.byte`, at its address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placed {
    pub address: u16,
    pub bytes: Vec<u8>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// Without its `@`.
    pub name: String,
    pub address: u16,
}

/// The bytes that are left for more scripts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Free {
    pub region_1: usize,
    pub region_2: usize,
    /// In bank 14 and the fixed bank, region 2 included: for the code that cannot lie in the annex.
    pub for_code: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// In address order: the source map.
    pub code: Vec<Placed>,
    /// In the order of the source.
    pub labels: Vec<Label>,
    /// Each sprite that the file gives a script, and that script's address.
    pub entrypoints: Vec<(u8, u16)>,
    pub free: Free,
    /// The number of each name that its animations have.
    pub animation_names: Vec<(u8, String)>,
    /// A count and a noun for each other kind of change, such as `(2, "placing")`. No count is 0.
    pub changes: Vec<(usize, &'static str)>,
    /// Where each entrypoint starts, as `script_` and the sprite's name.
    pub(crate) entry_labels: Vec<Label>,
    /// The whole game, if the file changes more than its tables.
    pub(crate) built: Option<Arc<Built>>,
    added: Change,
    erased: Vec<Range<usize>>,
    stats: Vec<(u16, u8)>,
}

impl Program {
    pub(crate) fn new(
        module: &Module,
        symbols: &[Symbol],
        layout: &Layout,
        options: &Options<'_>,
    ) -> Program {
        let Layout { addresses, erased, free, added } = layout;
        let mut code = Vec::with_capacity(addresses.len());
        for (item, &address) in module.items.iter().zip(addresses) {
            code.push(Placed { address, bytes: item.linked(addresses), span: item.span });
        }
        code.sort_by_key(|placed| placed.address);
        let labels = module.labels.iter().filter_map(|&(symbol, item)| {
            Some(Label { name: symbols[symbol].name.clone(), address: *addresses.get(item)? })
        });
        let entrypoints =
            Vec::from_iter(module.entries.iter().filter_map(|(&id, entry)| match entry.start {
                Start::Item(item) => Some((id, *addresses.get(item)?)),
                Start::Address(address) => Some((id, address)),
            }));
        let entry_labels = entrypoints.iter().map(|&(id, address)| {
            let name = options.name_of(id).map_or_else(|| id.to_string(), str::to_owned);
            Label { name: format!("script_{name}"), address }
        });
        Program {
            code,
            labels: labels.collect(),
            entry_labels: entry_labels.collect(),
            entrypoints,
            free: *free,
            animation_names: module.animation_names.clone(),
            changes: module
                .world
                .counts()
                .into_iter()
                .chain((module.tuned > 0).then_some((module.tuned, "constant")))
                .chain(Some((module.animations.len(), "animation")).filter(|it| it.0 > 0))
                .collect(),
            built: None,
            added: added.clone(),
            erased: erased.clone(),
            stats: module.stats.iter().map(|(&address, &(value, _))| (address, value)).collect(),
        }
    }

    /// Writes the scripts, their pointers, their 6502 code and the stats into the tables that it was linked for.
    pub fn apply(&self, to: &mut Tables) {
        self.apply_code(to);
        self.apply_scripts(to);
    }

    /// Erases the code and scripts that it replaces, and writes the 6502 code.
    pub(crate) fn apply_code(&self, to: &mut Tables) {
        let minion_start = tiles::minion_start(to);
        self.added.old.iter().for_each(|code| code.erase(to));
        for address in self.erased.iter().cloned().flatten() {
            to.set_at(address as u16, END);
        }
        match &self.added.new {
            Some(code) => code.write(to),
            None if to.has_annex() => annex::DIRECTORY.for_each(|at| to.set_at(at, annex::ABSENT)),
            None => {}
        }
        tiles::follow_minion(to, minion_start);
    }

    pub(crate) fn apply_scripts(&self, to: &mut Tables) {
        self.code.iter().for_each(|placed| to.write(placed.address, &placed.bytes));
        for &(id, address) in &self.entrypoints {
            let entry = tables::SCRIPT_POINTERS.entry_of(id);
            entry.into_iter().for_each(|entry| to.write(entry, &address.to_le_bytes()));
        }
        self.stats.iter().for_each(|&(address, value)| to.set_at(address, value));
        to.refresh_copies();
    }

    /// Makes all of its changes in the game that it was assembled for.
    pub fn apply_to_game(&self, data: &mut GameData) {
        match &self.built {
            Some(built) => data.clone_from(&built.data),
            None => self.apply(&mut data.tables),
        }
    }

    /// The ROM that it was assembled for, with all of its changes.
    pub fn apply_to_rom(&self, rom: &Rom) -> Rom {
        self.rebuilt_rom().cloned().unwrap_or_else(|| {
            let mut tables = rom.tables();
            self.apply(&mut tables);
            rom.with_tables(&tables)
        })
    }

    /// The rebuilt ROM, if more than the tables have changed.
    pub fn rebuilt_rom(&self) -> Option<&Rom> {
        self.built.as_ref()?.rom.as_ref()
    }

    /// Our 6502 code, if the game needs any.
    pub fn added_code(&self) -> Option<&Code> {
        self.added.new.as_ref()
    }

    /// Whether it adds, changes or removes that code.
    pub fn changes_code(&self) -> bool {
        self.added.old != self.added.new
    }

    /// The instruction that holds this address.
    pub fn span_at(&self, address: u16) -> Option<Span> {
        let after = self.code.partition_point(|placed| placed.address <= address);
        let placed = &self.code[after.checked_sub(1)?];
        (usize::from(address - placed.address) < placed.bytes.len()).then_some(placed.span)
    }

    /// The bytes of script that it holds.
    pub fn size(&self) -> usize {
        self.code.iter().map(|placed| placed.bytes.len()).sum()
    }
}
