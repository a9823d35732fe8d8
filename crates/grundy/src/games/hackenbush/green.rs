//! Green Hackenbush under normal play, by the colon and fusion principles.
//!
//! Fusion shrinks each cycle to a point and makes its edges loops, worth *1 each. What is left is
//! a tree, in which an edge that holds up *n is worth *(n + 1).

use super::tries::{EMPTY, Tries};
use super::walk::Walk;
use crate::budget::meter::Meter;
use crate::error::Result;

/// For each node, the nim-sum of all that the walk found at and beyond it, its stem apart.
/// The ground's is the nimber of the position.
pub(super) fn sums(walk: &Walk) -> Vec<u64> {
    let mut sums = vec![0; walk.nodes.len()];
    for node in (0..sums.len()).rev() {
        sums[node] ^= walk.closing(node).len() as u64 & 1;
        if node > 0 {
            sums[walk.nodes[node].parent] ^=
                if walk.hangs(node) { sums[node] + 1 } else { sums[node] ^ 1 };
        }
    }
    sums
}

/// The nimber that is left when each edge is cut, for all edges in O(n log n) time.
pub(super) fn nimbers_after(walk: &Walk, meter: &Meter) -> Result<Vec<u64>> {
    let sums = sums(walk);
    let changes = changes_on_cycles(walk, &sums, meter)?;
    // For each node, how the cuts at and beyond it change its sum, as a xor.
    let (mut tries, mut sets) = (Tries::new(changes.len(), meter)?, vec![EMPTY; sums.len()]);
    for node in (0..sums.len()).rev() {
        let (mut set, stem) = (sets[node], walk.nodes[node].stem);
        for &edge in walk.closing(node) {
            meter.tick(1)?;
            set = tries.insert(set, edge, changes[edge])?;
        }
        meter.tick(1)?;
        if walk.hangs(node) {
            tries.xor(set, sums[node]);
            tries.add_one(set);
            set = tries.insert(set, stem, 0)?;
            tries.xor(set, sums[node] + 1);
        } else if node > 0 {
            set = tries.insert(set, stem, changes[stem])?;
        }
        let parent = walk.nodes[node].parent;
        sets[parent] = if node > 0 { tries.merge(sets[parent], set)? } else { set };
    }
    tries.xor(sets[0], sums[0]);
    Ok(tries.numbers(sets[0]))
}

/// For each edge on a cycle, the xor that cutting it makes to the point that it is fused into.
///
/// The cut turns into bridges just those edges that form a two-edge cut with it. Such edges make
/// up a ring: stems with the same bypasses, together with the bypass if there is only one. Each
/// stem is claimed by the bypass that comes down nearest to it. Of two stems with the same
/// claimant, the farther from the ground has no bypass that the other lacks, so they have the same
/// bypasses exactly if they have equally many.
fn changes_on_cycles(walk: &Walk, sums: &[u64], meter: &Meter) -> Result<Vec<u64>> {
    let mut changes = vec![1; walk.ends.len()];
    let mut closing: Vec<usize> =
        (1..sums.len()).flat_map(|node| walk.closing(node)).copied().collect();
    closing.sort_by_key(|&edge| std::cmp::Reverse(walk.ends[edge][0]));
    let mut skips: Vec<usize> = (0..sums.len()).collect();
    let (mut claimed, mut ring, mut pieces) = (Vec::new(), Vec::new(), Vec::new());
    for bypass in closing {
        meter.tick(1)?;
        let [foot, mut node] = walk.ends[bypass];
        claimed.clear();
        while node > foot {
            if skips[node] == node {
                claimed.push(node);
                skips[node] = walk.nodes[node].parent;
            }
            skips[node] = skips[skips[node]];
            node = skips[node];
        }
        for run in claimed.chunk_by(|&a, &b| walk.nodes[a].bypasses == walk.nodes[b].bypasses) {
            ring.clear();
            pieces.clear();
            if walk.nodes[run[0]].bypasses == 1 {
                ring.push(bypass);
                pieces.push(sums[run[0]] ^ 1);
            }
            ring.extend(run.iter().map(|&node| walk.nodes[node].stem));
            pieces.extend(run.windows(2).map(|pair| sums[pair[0]] ^ sums[pair[1]] ^ 1));
            if pieces.is_empty() {
                continue;
            }
            // The ring and the pieces between its edges stop being fused, and become two chains.
            let fused = pieces.iter().fold(ring.len() as u64 & 1, |sum, piece| sum ^ piece);
            let before = chains(&pieces, meter)?;
            pieces.reverse();
            let after = chains(&pieces, meter)?;
            for ((&edge, before), after) in ring.iter().zip(before).zip(after.into_iter().rev()) {
                changes[edge] = fused ^ before ^ after;
            }
        }
    }
    Ok(changes)
}

/// For each k, the nimber of a path of k edges whose vertices carry the first k of `loads`.
fn chains(loads: &[u64], meter: &Meter) -> Result<Vec<u64>> {
    let (mut tries, mut set) = (Tries::new(loads.len() + 1, meter)?, EMPTY);
    for (index, &load) in loads.iter().enumerate().rev() {
        meter.tick(1)?;
        set = tries.insert(set, index + 1, 0)?;
        tries.xor(set, load);
        tries.add_one(set);
    }
    Ok(tries.numbers(set))
}
