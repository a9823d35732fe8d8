//! Sets of numbers that can be merged, and changed all at once by xor or by adding 1.
//!
//! A set is a binary trie on the lowest bit first, so adding 1 swaps children along one path.

use crate::budget::meter::{Lease, Meter};
use crate::error::Result;

/// A set: the root of its trie.
pub(super) type Set = usize;

pub(super) const EMPTY: Set = usize::MAX;

#[derive(Clone, Copy)]
struct Node {
    children: [Set; 2],
    /// In a leaf, the bits that its path does not give. Elsewhere, a xor that is owed to all below.
    bits: u64,
}

/// Numbered items, each of which has a number and is put into one set.
pub(super) struct Tries {
    /// The first `items` are the leaves.
    nodes: Vec<Node>,
    items: usize,
    spare: Vec<Set>,
    /// An item that left its trie, and the one with the same number that stands for it.
    merged: Vec<(usize, usize)>,
    lease: Lease,
}

const LEAF: Node = Node { children: [EMPTY; 2], bits: 0 };

impl Tries {
    pub(super) fn new(items: usize, meter: &Meter) -> Result<Tries> {
        let (mut nodes, mut lease) = (Vec::new(), meter.lease());
        lease.reserve(&mut nodes, items)?;
        nodes.resize(items, LEAF);
        Ok(Tries { nodes, items, spare: Vec::new(), merged: Vec::new(), lease })
    }

    pub(super) fn insert(&mut self, set: Set, item: usize, number: u64) -> Result<Set> {
        self.nodes[item].bits = number;
        self.merge(set, item)
    }

    pub(super) fn xor(&mut self, set: Set, bits: u64) {
        if set != EMPTY {
            self.nodes[set].bits ^= bits;
        }
    }

    pub(super) fn add_one(&mut self, mut set: Set) {
        while set != EMPTY {
            if set < self.items {
                self.nodes[set].bits += 1;
                return;
            }
            let [even, odd] = self.settle(set);
            self.nodes[set].children = [odd, even];
            set = odd;
        }
    }

    /// Recurses once for each bit of the numbers.
    pub(super) fn merge(&mut self, one: Set, other: Set) -> Result<Set> {
        if one == EMPTY || other == EMPTY {
            return Ok(one.min(other));
        }
        if one.max(other) < self.items && self.nodes[one].bits == self.nodes[other].bits {
            self.lease.push(&mut self.merged, (other, one))?;
            return Ok(one);
        }
        let (ones, others) = (self.open(one)?, self.open(other)?);
        let children = [self.merge(ones[0], others[0])?, self.merge(ones[1], others[1])?];
        let node = Node { children, bits: 0 };
        if let Some(set) = self.spare.pop() {
            self.nodes[set] = node;
            return Ok(set);
        }
        self.lease.push(&mut self.nodes, node)?;
        Ok(self.nodes.len() - 1)
    }

    /// Takes a set apart into its even and odd numbers, without their lowest bit.
    fn open(&mut self, set: Set) -> Result<[Set; 2]> {
        if set >= self.items {
            self.lease.push(&mut self.spare, set)?;
            return Ok(self.settle(set));
        }
        let bits = self.nodes[set].bits;
        self.nodes[set].bits = bits >> 1;
        Ok(if bits & 1 == 0 { [set, EMPTY] } else { [EMPTY, set] })
    }

    /// Passes an inner node's xor on to its children, and gives them.
    fn settle(&mut self, set: Set) -> [Set; 2] {
        let Node { mut children, bits } = self.nodes[set];
        children.swap(0, bits as usize & 1);
        children.iter().for_each(|&child| self.xor(child, bits >> 1));
        self.nodes[set] = Node { children, bits: 0 };
        children
    }

    /// The number of each item in `set`, and 0 for the others.
    pub(super) fn numbers(mut self, set: Set) -> Vec<u64> {
        let (mut numbers, mut pending) = (vec![0; self.items], vec![(set, 0, 0)]);
        while let Some((set, low_bits, depth)) = pending.pop() {
            if set < self.items {
                numbers[set] = self.nodes[set].bits << depth | low_bits;
            } else if set != EMPTY {
                let [even, odd] = self.settle(set);
                pending.push((even, low_bits, depth + 1));
                pending.push((odd, low_bits | 1 << depth, depth + 1));
            }
        }
        self.merged.iter().rev().for_each(|&(item, equal)| numbers[item] = numbers[equal]);
        numbers
    }
}
