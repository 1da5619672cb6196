//! From statements to bytes that have no address yet.

mod animations;
mod counters;
mod expression;
mod instruction;
mod number;
mod sprites;
mod stats;
mod texts;
mod tune;
mod world;

use crate::codes::{BAD_VALUE, DUPLICATE_LABEL, NOTHING_FOLLOWS, Report};
use crate::diagnostic::quote;
use crate::language::Instruction;
use crate::syntax::{Statement, StatementKind, Tree};
use crate::world::World;
use crate::{Options, Sources, Span, Symbol, SymbolKind};
pub use animations::{Animation, HURT};
pub use counters::REPEAT_LIMIT;
use expression::Definition;
pub use expression::NESTING_LIMIT;
use faxsprite_engine::data::{SPRITE_KINDS, annex};
use faxsprite_rom::space::Reserved;
pub use number::whole_number;
use std::collections::{BTreeMap, HashMap};

/// A script before it is linked.
#[derive(Default)]
pub struct Module {
    pub items: Vec<Item>,
    /// By sprite.
    pub entries: BTreeMap<u8, Entry>,
    /// The symbol of each label, and the item that it marks.
    pub labels: Vec<(usize, usize)>,
    /// By address: the stats, hitboxes and tuned constants.
    pub stats: BTreeMap<u16, (u8, Span)>,
    /// How many constants are tuned.
    pub tuned: usize,
    pub world: World,
    /// Sorted by kind, with each kind's initial animation first.
    pub animations: Vec<Animation>,
    pub animation_names: Vec<(u8, String)>,
    /// The texts of `Say`, by number: the base's, and the file's.
    pub texts: Vec<String>,
    pub reserved: Vec<Reserved>,
}

/// An instruction, or a line of `.byte`.
pub struct Item {
    pub span: Span,
    pub instruction: Option<Instruction>,
    /// The name that its line uses: the mnemonic or the plain name.
    pub name: &'static str,
    /// Each operand's offset in `bytes`, and its text.
    pub operands: Vec<(usize, Span)>,
    pub bytes: Vec<u8>,
    /// Each target's offset in `bytes`, and the item that it means.
    pub targets: Vec<(usize, usize)>,
    /// The address that an `.org` gave it, and that line.
    pub origin: Option<(u16, Span)>,
    /// Its line has an error, so its bytes mean nothing.
    pub is_broken: bool,
}

impl Item {
    fn new(span: Span) -> Item {
        let (name, operands, bytes, targets) = Default::default();
        Item {
            span,
            instruction: None,
            name,
            operands,
            bytes,
            targets,
            origin: None,
            is_broken: false,
        }
    }

    /// Its bytes, given the address of every item.
    pub fn linked(&self, addresses: &[u16]) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        for &(offset, target) in &self.targets {
            bytes[offset..offset + 2].copy_from_slice(&addresses[target].to_le_bytes());
        }
        bytes
    }

    pub fn falls_through(&self) -> bool {
        self.instruction.is_none_or(Instruction::falls_through)
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub span: Span,
    pub start: Start,
}

#[derive(Clone, Copy)]
pub enum Start {
    Item(usize),
    Address(u16),
}

struct Encoder<'a> {
    sources: &'a Sources,
    options: &'a Options<'a>,
    report: &'a mut Report,
    tree: &'a Tree,
    module: Module,
    symbols: Vec<Symbol>,
    /// By name: the symbol and its value.
    constants: HashMap<&'a str, (usize, Definition)>,
    /// By name: the symbol and the item.
    labels: HashMap<&'a str, (usize, usize)>,
    pending: stats::Pending,
    animations: animations::Names,
    item_count: usize,
    depth: usize,
}

pub fn encode(
    tree: &Tree,
    sources: &Sources,
    options: &Options<'_>,
    report: &mut Report,
) -> (Module, Vec<Symbol>) {
    let (module, symbols, constants, labels) = Default::default();
    let mut encoder = Encoder {
        sources,
        options,
        report,
        tree,
        module,
        symbols,
        constants,
        labels,
        pending: stats::Pending::default(),
        animations: animations::Names::default(),
        item_count: 0,
        depth: 0,
    };
    encoder
        .module
        .texts
        .extend(options.base.into_iter().flat_map(faxsprite_engine::data::texts::all));
    tree.statements.iter().for_each(|statement| encoder.declare(statement));
    // Evaluate in source order, so that a long chain of constants does not recurse.
    for statement in &tree.statements {
        if let StatementKind::Define { name, value } = statement.kind {
            encoder.check_definition(name, value);
        }
    }
    encoder.declare_kinds();
    encoder.name_animations();
    encoder.emit_all();
    encoder.settle_animations();
    encoder.pick_counters();
    encoder.settle_stats();
    encoder.share_scripts();
    encoder.tune_all();
    encoder.check_entries();
    (encoder.module, encoder.symbols)
}

impl<'a> Encoder<'a> {
    /// Collects the names, which may be used above their definitions.
    fn declare(&mut self, statement: &Statement) {
        match statement.kind {
            StatementKind::Define { name, value }
                if !self.constants.contains_key(&self.sources[name]) =>
            {
                let symbol = self.add_symbol(name, SymbolKind::Constant);
                let definition = value.map_or(Definition::Read(None), Definition::Unread);
                self.constants.insert(&self.sources[name], (symbol, definition));
            }
            StatementKind::Label(name) => self.declare_label(name),
            StatementKind::Instruction(..) | StatementKind::Bytes(_) | StatementKind::Broken => {
                self.item_count += 1;
            }
            _ => {}
        }
    }

    fn declare_label(&mut self, span: Span) {
        let name = &self.sources[span];
        if let Some(&(first, _)) = self.labels.get(name) {
            return self.report.add(
                DUPLICATE_LABEL
                    .at(span, format!("the label {} is defined twice", quote(&format!("@{name}"))))
                    .note(
                        "every jump to it goes to the first one, even from another sprite's script",
                    )
                    .help("rename one: all the scripts share their labels")
                    .related(self.symbols[first].definition, "it is first defined here"),
            );
        }
        let label = (self.add_symbol(span, SymbolKind::Label), self.item_count);
        self.labels.insert(name, label);
        self.module.labels.push(label);
    }

    fn add_symbol(&mut self, definition: Span, kind: SymbolKind) -> usize {
        let name = self.sources[definition].to_owned();
        self.symbols.push(Symbol { name, kind, definition, references: Vec::new(), value: None });
        self.symbols.len() - 1
    }

    fn names_of(&self, kind: SymbolKind) -> impl Iterator<Item = &str> {
        self.symbols.iter().filter(move |symbol| symbol.kind == kind).map(|symbol| &*symbol.name)
    }

    fn should_report_missing_names(&self) -> bool {
        !self.tree.incomplete && !self.report.is_full()
    }

    fn emit_all(&mut self) {
        let mut origin = None;
        for &Statement { span, ref kind } in &self.tree.statements {
            let item = match kind {
                StatementKind::Instruction(instruction, arguments) => {
                    self.instruction(span, *instruction, arguments)
                }
                StatementKind::Bytes(values) => self.bytes(span, values),
                StatementKind::Broken => {
                    Item { bytes: vec![0], is_broken: true, ..Item::new(span) }
                }
                StatementKind::Sprite { directive, sprite, other, arguments } => {
                    self.sprite_directive(span, directive, *sprite, *other, arguments);
                    continue;
                }
                StatementKind::Clear(screen) => {
                    self.clear(span, *screen);
                    continue;
                }
                StatementKind::Reserve(range) => {
                    match self.sources[*range].parse() {
                        Ok(reserved) => self.module.reserved.push(reserved),
                        Err(help) => self
                            .report
                            .add(BAD_VALUE.at(*range, "this is no range of a bank").help(help)),
                    }
                    continue;
                }
                StatementKind::Org(value) => {
                    origin = self.within(
                        *value,
                        annex::ADDRESSES.start.into(),
                        0xFFFF,
                        "an address in the ROM",
                    );
                    continue;
                }
                _ => continue,
            };
            let origin = origin.take().map(|(address, span)| (address as u16, span));
            self.module.items.push(Item { origin, ..item });
        }
    }

    /// Evaluates an integer that must lie in `low..=high`, and may not wrap.
    fn within(&mut self, span: Span, low: i64, high: i64, what: &str) -> Option<(i64, Span)> {
        let value = self.integer(span)?;
        if !(low..=high).contains(&value) {
            let help = match high {
                0..256 => format!("give a value from {low} to {high}"),
                _ => format!("give a value from ${low:04X} to ${high:04X}"),
            };
            self.report.add(BAD_VALUE.at(span, format!("{value} cannot be {what}")).help(help));
            return None;
        }
        Some((value, span))
    }

    fn check_entries(&mut self) {
        for entry in self.module.entries.values() {
            if matches!(entry.start, Start::Item(item) if item == self.item_count) {
                let problem =
                    NOTHING_FOLLOWS.at(entry.span, "no instruction follows this entrypoint");
                self.report.add(problem.help("add its script; `End` is one that does nothing"));
            }
        }
        let is_copy = |id| self.module.world.kinds.iter().any(|kind| kind.id == id);
        let missing: Vec<u8> = (0..SPRITE_KINDS)
            .filter(|id| !self.module.entries.contains_key(id) && !is_copy(*id))
            .collect();
        if self.should_report_missing_names() {
            self.report_missing_entries(&missing);
        }
    }
}
