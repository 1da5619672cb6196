//! Cuts blocks of code into pieces that can lie apart, since other tools leave only small gaps. A
//! piece ends after a return or a jump that no branch passes.

use std::collections::HashMap;

/// Follows the assembler. A place is the number of bytes before it, in all blocks.
#[derive(Default)]
pub(super) struct Cuts {
    /// In order, from an earlier pass.
    places: Vec<usize>,
    /// How many of those this pass has come to.
    made: usize,
    block_count: usize,
    pass: Pass,
}

#[derive(Default)]
struct Pass {
    here: usize,
    blocks: usize,
    can_cut: bool,
    /// The places after a return or a jump.
    ends: Vec<usize>,
    labels: HashMap<String, usize>,
    branches: Vec<(usize, String)>,
}

impl Cuts {
    /// If it `settles`, the pass that has ended decides the cuts of all later ones.
    pub fn start_pass(&mut self, settles: bool) {
        let Pass { ends, labels, branches, blocks, here, .. } = std::mem::take(&mut self.pass);
        let is_passed =
            |end: usize| branches.iter().any(|(from, to)| (*from < end) != (labels[to] < end));
        if settles {
            self.places = ends.into_iter().filter(|&end| end < here && !is_passed(end)).collect();
        }
        (self.made, self.block_count) = (0, blocks);
    }

    /// How many the last pass had.
    pub fn blocks(&self) -> usize {
        self.block_count
    }

    /// Starts a block, and gives its number.
    pub fn block(&mut self, name: &str, can_cut: bool) -> usize {
        let here = self.pass.here;
        self.pass.ends.pop_if(|end| *end == here);
        self.label(name);
        (self.pass.can_cut, self.pass.blocks) = (can_cut, self.pass.blocks + 1);
        self.pass.blocks - 1
    }

    pub fn label(&mut self, name: &str) {
        self.pass.labels.insert(name.into(), self.pass.here);
    }

    pub fn statement(&mut self, mnemonic: &str, operand: &str, size: usize) {
        let pass = &mut self.pass;
        if pass.can_cut && mnemonic.starts_with('b') && mnemonic != "bit" {
            pass.branches.push((pass.here, operand.into()));
        }
        pass.here += size;
        pass.ends.extend((pass.can_cut && matches!(mnemonic, "rts" | "jmp")).then_some(pass.here));
    }

    /// Whether a new piece starts here. It says so once.
    pub fn is_due(&mut self) -> bool {
        let is_due = self.places.get(self.made) == Some(&self.pass.here);
        self.made += usize::from(is_due);
        is_due
    }
}
