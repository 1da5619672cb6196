//! Names each target after its sprite and its part in the script.

use super::Extraction;
use super::sweep::falls_through;
use faxsprite_engine::isa::{Flow, Kind};
use std::collections::{BTreeMap, HashMap};

impl Extraction<'_> {
    pub(super) fn labels(&self) -> BTreeMap<u16, String> {
        let mut roles = BTreeMap::new();
        for decoded in self.lines.iter().filter_map(|line| line.instruction) {
            for read in decoded.operands().filter(|read| read.operand.kind == Kind::Target) {
                let role = match (read.operand.name, decoded.op.flow) {
                    (_, Flow::Test) if read.value == decoded.address => "watch",
                    (_, Flow::React) => "reaction",
                    (_, Flow::Call) => "routine",
                    (_, Flow::Branch) if falls_through(decoded, read) => continue,
                    ("true", Flow::Branch) => "yes",
                    ("false", Flow::Branch) => "no",
                    ("true", _) => "near",
                    ("false", _) => "far",
                    _ if read.value <= decoded.address => "loop",
                    _ => "next",
                };
                roles.entry(read.value).or_insert(role);
            }
        }
        let mut uses = HashMap::new();
        let named = roles.into_iter().map(|(address, role)| {
            let above = self.entries.iter().filter(|&&(_, entry)| entry <= address);
            let owner = above.min_by_key(|&&(id, entry)| (address - entry, id));
            let sprite = owner
                .map_or_else(|| "shared".to_owned(), |&(id, _)| self.name(id).replace('-', "_"));
            let name = match owner {
                Some(&(_, entry)) if entry == address => sprite,
                _ => format!("{sprite}_{role}"),
            };
            let count = uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            (address, if *count == 1 { name } else { format!("{name}_{count}") })
        });
        named.collect()
    }

    pub(super) fn name(&self, id: u8) -> String {
        self.options.name_of(id).map_or_else(|| format!("sprite-{id}"), str::to_owned)
    }
}
