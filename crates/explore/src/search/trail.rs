//! The inputs that led to each state of a pass.

use super::acts::Input;

/// How many frames go by between two clear-outs of dead ends.
const PRUNE_EVERY: usize = 16;

/// A state, as the frame that leads to it from one of the layer before.
#[derive(Clone, Copy)]
pub struct Link {
    pub parent: u32,
    pub input: Input,
}

/// One layer of links for each frame.
#[derive(Default)]
pub struct Trail(Vec<Vec<Link>>);

impl Trail {
    pub fn push(&mut self, layer: Vec<Link>) {
        self.0.push(layer);
        if self.0.len().is_multiple_of(PRUNE_EVERY) {
            self.prune();
        }
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|layer| size_of_val(&layer[..])).sum()
    }

    /// The inputs of every frame up to a link out of the last layer.
    pub fn inputs_to(&self, mut link: Link) -> Vec<Input> {
        let mut inputs = vec![link.input];
        for layer in self.0.iter().rev() {
            link = layer[link.parent as usize];
            inputs.push(link.input);
        }
        inputs.reverse();
        inputs
    }

    /// Forgets the links from which no state of the last layer descends.
    fn prune(&mut self) {
        let pruned = self.0.len() - PRUNE_EVERY;
        for depth in (1..self.0.len()).rev() {
            let [parents, children] = &mut self.0[depth - 1..=depth] else { continue };
            let (mut kept, mut numbers) = (Vec::new(), vec![None; parents.len()]);
            for child in children {
                child.parent = *numbers[child.parent as usize].get_or_insert_with(|| {
                    kept.push(parents[child.parent as usize]);
                    kept.len() as u32 - 1
                });
            }
            let has_lost_none = kept.len() == parents.len();
            *parents = kept;
            if has_lost_none && depth < pruned {
                break;
            }
        }
    }
}
