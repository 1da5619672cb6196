//! Algorithms on numbered nodes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// For each node, the nodes that it leads to and what that costs.
pub type Arcs = [Vec<(u32, u32)>];

pub const UNREACHED: u32 = u32::MAX;

pub fn reversed(arcs: &Arcs) -> Vec<Vec<(u32, u32)>> {
    let mut back = vec![Vec::new(); arcs.len()];
    for (from, its) in (0..).zip(arcs) {
        its.iter().for_each(|&(to, cost)| back[to as usize].push((from, cost)));
    }
    back
}

/// Numbers the strongly connected components, by Kosaraju's method. No arc leads to a lower number.
pub fn components(arcs: &Arcs) -> Vec<u32> {
    let (mut seen, mut finished) = (vec![false; arcs.len()], Vec::new());
    for root in 0..arcs.len() {
        let mut stack =
            if std::mem::replace(&mut seen[root], true) { vec![] } else { vec![(root, 0)] };
        while let Some((node, next)) = stack.pop() {
            let Some(&(to, _)) = arcs[node].get(next) else {
                finished.push(node);
                continue;
            };
            stack.push((node, next + 1));
            if !std::mem::replace(&mut seen[to as usize], true) {
                stack.push((to as usize, 0));
            }
        }
    }
    let (back, mut numbers, mut count) = (reversed(arcs), vec![UNREACHED; arcs.len()], 0);
    for root in finished.into_iter().rev() {
        let is_new = numbers[root] == UNREACHED;
        let mut stack = vec![root];
        while let Some(node) = stack.pop() {
            if numbers[node] == UNREACHED {
                numbers[node] = count;
                stack.extend(back[node].iter().map(|&(from, _)| from as usize));
            }
        }
        count += u32::from(is_new);
    }
    numbers
}

/// The least cost of each node from any start, over the arcs that `allows` lets be.
pub fn costs(
    arcs: &Arcs,
    starts: impl IntoIterator<Item = u32>,
    allows: impl Fn(u32, u32) -> bool,
) -> Vec<u32> {
    let mut costs = vec![UNREACHED; arcs.len()];
    let mut queue = BinaryHeap::from_iter(starts.into_iter().map(|start| Reverse((0, start))));
    while let Some(Reverse((cost, node))) = queue.pop() {
        if costs[node as usize] == UNREACHED {
            costs[node as usize] = cost;
            let open = arcs[node as usize]
                .iter()
                .filter(|&&(to, _)| costs[to as usize] == UNREACHED && allows(node, to));
            queue.extend(open.map(|&(to, more)| Reverse((cost + more, to))));
        }
    }
    costs
}
