//! The colon principle: under normal play, what stands on one vertex matters only by its value.
//!
//! So a graph is valued from the top down, a block at a time. A block is a bridge, a loop, or a
//! largest set of edges in which any two share a cycle.

use super::walk::{Edge, Walk};
use super::worth::Worth;
use crate::budget::meter::Meter;
use crate::engine::partizan::{Algebra, Form};
use crate::error::Result;

/// A block of several edges, which stands on its vertex 0.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Block {
    /// Sorted, so that repeated edges are neighbours.
    pub(super) edges: Vec<Edge>,
    /// The value of all else that stands on each vertex.
    pub(super) loads: Vec<Form>,
}

/// Gives the value of a block, or `None` to give up.
pub(super) trait Valuer: FnMut(Block, &mut Algebra) -> Result<Option<Form>> {}

impl<F: FnMut(Block, &mut Algebra) -> Result<Option<Form>>> Valuer for F {}

/// The value of a graph whose nodes also carry `loads`, unless `valuer` gives up. `hear` gets
/// the value of the block that begins with the stem of each node, with all that it carries.
pub(super) fn value(
    walk: &Walk,
    mut loads: Vec<Worth>,
    mut valuer: impl Valuer,
    mut hear: impl FnMut(usize, &Worth) -> Result<()>,
    algebra: &mut Algebra,
    meter: &Meter,
) -> Result<Option<Worth>> {
    // The nodes whose block is not complete yet, the last first.
    let mut open: Vec<usize> = Vec::new();
    for node in (0..loads.len()).rev() {
        for &edge in walk.closing(node).iter().filter(|&&edge| walk.is_loop(edge)) {
            let alone = Worth::ZERO.on_edge(walk.owners[edge], algebra)?;
            loads[node] = loads[node].plus(&alone, algebra)?;
            meter.tick(loads[node].words())?;
        }
        let parent = walk.nodes[node].parent;
        if node == 0 || walk.nodes[node].lowest < parent {
            open.push(node);
            continue;
        }
        let branch = if walk.hangs(node) {
            let above = std::mem::replace(&mut loads[node], Worth::ZERO);
            above.on_edge(walk.stem_owner(node), algebra)?
        } else {
            let mut members = open.split_off(open.partition_point(|&n| n >= walk.nodes[node].end));
            members.push(node);
            let block = block(walk, members, &loads, algebra)?;
            let Some(form) = valuer(block, algebra)? else { return Ok(None) };
            Worth::of(form, algebra)
        };
        loads[parent] = loads[parent].plus(&branch, algebra)?;
        meter.tick(loads[parent].words())?;
        hear(node, &branch)?;
    }
    Ok(Some(loads.swap_remove(0)))
}

/// The block of some nodes and the one that they stand on. Its vertices keep their order, so that
/// it comes out the same by whichever cuts it was reached.
fn block(
    walk: &Walk,
    mut members: Vec<usize>,
    loads: &[Worth],
    algebra: &mut Algebra,
) -> Result<Block> {
    let vertex = |node: &usize| walk.nodes[*node].vertex;
    members.sort_unstable_by_key(vertex);
    let number = |node: usize| {
        members.binary_search_by_key(&vertex(&node), vertex).map_or(0, |index| index as u32 + 1)
    };
    let mut block = Block { edges: Vec::with_capacity(2 * members.len()), loads: vec![Form::ZERO] };
    for &node in &members {
        let closing = walk.closing(node).iter().copied().filter(|&edge| !walk.is_loop(edge));
        block.edges.extend(closing.chain([walk.nodes[node].stem]).map(|edge| {
            let [a, b] = walk.ends[edge].map(number);
            Edge { ends: [a.min(b), a.max(b)], owner: walk.owners[edge] }
        }));
        block.loads.push(loads[node].form(algebra)?);
    }
    block.edges.sort_unstable_by_key(Edge::key);
    Ok(block)
}
