//! The input to every lint: the linked bytes, their source, and the paths through them.

use crate::bytecode::Decoded;
use crate::encode::{Item, Module, Start};
use crate::flow::{self, State, Visit};
use crate::{Diagnostic, Options, Program, Span};
use faxsprite_engine::data::{GameData, Table, Tables};
use faxsprite_engine::isa::Flow;
use faxsprite_engine::tuning::Tunable;
use faxsprite_rom::space::ADDRESSES;
use std::collections::BTreeMap;

/// How the interpreter loses step with the source. The trace stops there.
#[derive(Clone, Copy)]
pub enum Stray {
    /// `End` starts a behaviour again, which reads its operands from there.
    Restart,
    /// The instruction takes the start of this item as its own bytes.
    Swallows(usize),
    OffTheEnd,
    /// It jumps into the middle of this item.
    IntoOperand(usize),
    /// It continues at this address, whose bytes are unknown.
    Unknown(u16),
}

pub struct Subject<'a> {
    pub module: &'a Module,
    pub program: &'a Program,
    pub options: &'a Options<'a>,
    /// The address of each item.
    pub addresses: &'a [u16],
    /// If false, the code found no room, and is laid out flat over the game's scripts and tables.
    pub is_linked: bool,
    /// The base, with the program applied.
    pub tables: Tables,
    /// The visits of the trace, except to lines with errors.
    pub visits: Vec<Visit>,
    /// Each stray, with the index of its visit.
    pub strays: Vec<(usize, Stray)>,
    /// By address: the item that holds it.
    owners: Vec<Option<u32>>,
}

impl<'a> Subject<'a> {
    pub fn new(
        module: &'a Module,
        program: &'a Program,
        addresses: &'a [u16],
        is_linked: bool,
        options: &'a Options<'a>,
    ) -> Subject<'a> {
        let base = options.base;
        let mut tables = base.cloned().unwrap_or_else(Tables::zeroed);
        program.apply(&mut tables);
        // Unlinked code may overlap the stats that the file sets, so write it again on top.
        for placed in program.code.iter().filter(|_| !is_linked) {
            tables.write(placed.address, &placed.bytes);
        }
        let mut owners = [None].repeat(ADDRESSES);
        for (index, (item, &address)) in (0..).zip(module.items.iter().zip(addresses)) {
            owners[address.into()..][..item.bytes.len()].fill(Some(index));
        }
        let mut subject = Subject {
            module,
            program,
            options,
            addresses,
            is_linked,
            tables,
            visits: Vec::new(),
            strays: Vec::new(),
            owners,
        };
        let is_known = |address| {
            subject.item_at(address).map_or(!subject.is_unknown(address), |item| !item.is_broken)
        };
        let entries = subject.entrypoints().map(|(_, address)| (address, State::NEW));
        let starts =
            entries.chain(subject.after_broken_lines()).filter(|&(address, _)| is_known(address));
        let mut strays = Vec::new();
        let visits = flow::trace(&subject.tables, starts, |index, visit, next| {
            if subject.is_lost(visit, next) {
                return false;
            }
            let stray = subject
                .stray(visit, next)
                .or(subject.is_unknown(next).then_some(Stray::Unknown(next)));
            strays.extend(stray.map(|stray| (index, stray)));
            stray.is_none() && is_known(next)
        });
        (subject.visits, subject.strays) = (visits, strays);
        subject
    }

    /// Each sprite's entry address. If linking failed, fixed addresses are skipped as meaningless.
    pub fn entrypoints(&self) -> impl Iterator<Item = (u8, u16)> + use<'_> {
        let is_own = |id| matches!(self.module.entries[id].start, Start::Item(_));
        self.program.entrypoints.iter().filter(move |(id, _)| self.is_linked || is_own(id)).copied()
    }

    /// Whether this is a jump to a fixed address in a file that could not be linked.
    fn is_lost(&self, visit: &Visit, next: u16) -> bool {
        !self.is_linked
            && self.item_at(visit.address).is_some_and(|item| item.instruction.is_none())
            && Decoded::at(&self.tables, visit.address)
                .is_some_and(|each| each.targets().any(|target| target == next))
    }

    /// With no base, nothing is known of the ROM's bytes around the file's own.
    pub fn is_unknown(&self, address: u16) -> bool {
        self.options.base.is_none()
            && self.tables.can_hold_script(address)
            && self.owner(address).is_none()
    }

    /// The script is picked up again wherever a line with an error could have led.
    fn after_broken_lines(&self) -> impl Iterator<Item = (u16, State)> {
        let broken = self.module.items.iter().enumerate().filter(|(_, item)| item.is_broken);
        let next = broken.flat_map(|(index, item)| {
            item.targets
                .iter()
                .map(|&(_, target)| target)
                .chain(item.falls_through().then_some(index + 1))
        });
        next.filter_map(|index| Some((*self.addresses.get(index)?, State::UNKNOWN)))
    }

    fn stray(&self, visit: &Visit, next: u16) -> Option<Stray> {
        let instruction = Decoded::at(&self.tables, visit.address)?;
        if instruction.op.flow == Flow::Stay {
            return (next != visit.address).then_some(Stray::Restart);
        }
        let mut index = self.owner(visit.address)?;
        let jumps =
            matches!(instruction.op.flow, Flow::Jump | Flow::Branch | Flow::Call | Flow::Return)
                || (instruction.op.flow == Flow::Test && visit.state.running.is_some());
        // The game needs the instruction's own bytes, and unless it jumps or waits, one more.
        let own_end = usize::from(instruction.end());
        let needed_end = own_end + usize::from(!jumps && next != visit.address);
        while self.end_of(index) < needed_end {
            let start = self.end_of(index);
            index += 1;
            if self.addresses.get(index).is_none_or(|&address| usize::from(address) != start) {
                return Some(Stray::OffTheEnd);
            }
            if start < own_end && self.module.items[index].instruction.is_some() {
                return Some(Stray::Swallows(index));
            }
        }
        let target = self.owner(next)?;
        let is_inside =
            self.module.items[target].instruction.is_some() && self.addresses[target] != next;
        is_inside.then_some(Stray::IntoOperand(target))
    }

    fn end_of(&self, index: usize) -> usize {
        usize::from(self.addresses[index]) + self.module.items[index].bytes.len()
    }

    fn owner(&self, address: u16) -> Option<usize> {
        self.owners[usize::from(address)].map(|index| index as usize)
    }

    pub fn item_at(&self, address: u16) -> Option<&'a Item> {
        self.owner(address).map(|index| &self.module.items[index])
    }

    /// The instruction at an address, unless its bytes are unknown or come from a broken line.
    pub fn instruction_at(&self, address: u16) -> Option<Decoded<'_>> {
        let is_sound = match self.owner(address) {
            Some(index) => {
                let item = &self.module.items[index];
                !item.is_broken && (item.instruction.is_none() || self.addresses[index] == address)
            }
            None => self.is_linked && !self.is_unknown(address),
        };
        Decoded::at(&self.tables, address).filter(|_| is_sound)
    }

    /// A game with the file's scripts and constants.
    pub fn with_tables(&self, game: &GameData) -> GameData {
        GameData { tables: self.tables.clone(), ..game.clone() }
    }

    /// The text of the operand or `.byte` value at this address, or else of its whole line.
    pub fn span_at(&self, address: u16) -> Option<Span> {
        let index = self.owner(address)?;
        let (item, offset) =
            (&self.module.items[index], usize::from(address - self.addresses[index]));
        Some(
            item.operands
                .binary_search_by_key(&offset, |&(at, _)| at)
                .map_or(item.span, |found| item.operands[found].1),
        )
    }

    /// A visit, and those that led to it, from the last to the first.
    pub fn way_to(&self, visit: &Visit) -> impl Iterator<Item = Visit> + use<'_> {
        std::iter::successors(Some(*visit), |visit| Some(self.visits[visit.from?]))
    }

    /// A visit's line. In the ROM's own code, it is the line that led there.
    pub fn blame(&self, visit: &Visit) -> Option<Span> {
        self.way_to(visit).find_map(|visit| self.span_at(visit.address)).or_else(|| {
            let first = self.way_to(visit).last()?;
            let (id, _) =
                self.program.entrypoints.iter().find(|&&(_, address)| address == first.address)?;
            Some(self.module.entries[id].span)
        })
    }

    /// Each visit with its instruction.
    pub fn steps(&self) -> impl Iterator<Item = (&Visit, Decoded<'_>)> {
        self.visits
            .iter()
            .filter_map(|visit| Some((visit, Decoded::at(&self.tables, visit.address)?)))
    }

    /// Each instruction that is written as one or is run, once, with the line to blame.
    pub fn instructions(&self) -> impl Iterator<Item = (Decoded<'_>, Option<Span>)> {
        let items = self.module.items.iter().zip(self.addresses);
        let written = items.filter(|(item, _)| item.instruction.is_some() && !item.is_broken);
        let mut all =
            BTreeMap::from_iter(written.map(|(item, &address)| (address, Some(item.span))));
        for visit in &self.visits {
            all.entry(visit.address).or_insert_with(|| self.blame(visit));
        }
        all.into_iter()
            .filter_map(|(address, span)| Some((Decoded::at(&self.tables, address)?, span)))
    }

    /// The address of the instruction that started a visit's current behaviour.
    fn start_of(&self, visit: &Visit) -> Option<u16> {
        let starts_one = |visit: &Visit| {
            visit.state.running.is_none()
                && Decoded::at(&self.tables, visit.address)
                    .is_some_and(|each| matches!(each.op.flow, Flow::Start | Flow::Move))
        };
        self.way_to(visit).skip(1).find(starts_one).map(|start| start.address)
    }

    /// The name of a visit's current behaviour, as its line spells it.
    pub fn behaviour_name(&self, visit: &Visit) -> &'static str {
        let item = self.start_of(visit).and_then(|start| self.item_at(start));
        let written = item.filter(|item| item.instruction.is_some()).map(|item| item.name);
        written.or(visit.state.behaviour().map(|it| it.mnemonic)).unwrap_or("a behaviour")
    }

    /// Adds a note at the line that started a visit's current behaviour.
    pub fn with_behaviour(&self, problem: Diagnostic, visit: &Visit, message: &str) -> Diagnostic {
        match self.start_of(visit).and_then(|start| self.span_at(start)) {
            Some(span) => problem.related(span, message),
            None => problem,
        }
    }

    /// The base's kind that a sprite is, or is a copy of. `None` if its line has an error.
    pub fn model(&self, id: u8) -> Option<u8> {
        let world = &self.module.world;
        let copy = world.kinds.iter().find(|kind| kind.id == id && kind.is_new);
        (!world.broken.contains(&id)).then(|| copy.map_or(id, |kind| kind.like))
    }

    /// A sprite's entry of a table, if the file or the game says.
    pub fn stat(&self, table: Table, id: u8) -> Option<u8> {
        let given = self.module.stats.get(&table.entry_of(id)?).map(|&(byte, _)| byte);
        given.or_else(|| Some(self.options.base?.get(table, self.model(id)?)))
    }

    /// The byte that the file gives a constant, and where.
    pub fn tuned(&self, tunable: &'static Tunable) -> Option<(u8, Span)> {
        self.module.stats.get(tunable.addresses().first()?).copied()
    }
}

/// Keeps the first step at each address, so that a problem is reported only once.
pub fn once_each<'a, T>(
    steps: impl Iterator<Item = (&'a Visit, T)>,
) -> impl Iterator<Item = (&'a Visit, T)> {
    let mut seen = std::collections::HashSet::new();
    steps.filter(move |(visit, _)| seen.insert(visit.address))
}
