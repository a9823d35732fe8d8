//! A depth-first walk from the ground, which shows what each edge holds up.

use std::ops::Range;

use crate::budget::meter::{Lease, Meter};
use crate::error::Result;
use crate::value::Player;

const UNSEEN: usize = usize::MAX;

/// The memory of a walk and of the arrays that an algorithm keeps beside it, for each edge.
const BYTES_AN_EDGE: u64 = 256;

/// An edge between numbered vertices, of which 0 is the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Edge {
    pub(super) ends: [u32; 2],
    /// Who may cut it; both players if it is green.
    pub(super) owner: Option<Player>,
}

impl Edge {
    /// The same for edges that nothing tells apart, whichever way round they were written.
    pub(super) fn key(&self) -> (u32, u32, Option<u8>) {
        let [a, b] = self.ends;
        (a.min(b), a.max(b), self.owner.map(|player| player as u8))
    }
}

/// Counts one walk over `edges` edges against the budget.
pub(super) fn charge(edges: usize, meter: &Meter) -> Result<Lease> {
    let mut lease = meter.lease();
    lease.resize(edges as u64 * BYTES_AN_EDGE)?;
    meter.tick(edges as u64 + 1)?;
    Ok(lease)
}

/// A vertex, as the walk found it. Nodes are numbered in that order, so those beyond one follow it.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// Its number among the edges' ends.
    pub(super) vertex: u32,
    pub(super) parent: usize,
    /// The edge from its parent.
    pub(super) stem: usize,
    /// One past the last node beyond it.
    pub(super) end: usize,
    /// How many other edges lead from it, or from beyond it, to an earlier node.
    pub(super) bypasses: usize,
    /// The earliest node that those edges reach; itself if there are none.
    pub(super) lowest: usize,
}

pub(super) struct Walk {
    pub(super) nodes: Vec<Node>,
    /// The nodes at the ends of each edge, the earlier first.
    pub(super) ends: Vec<[usize; 2]>,
    pub(super) owners: Vec<Option<Player>>,
    /// The edges by their later end, each node's stem first.
    pub(super) order: Vec<usize>,
    /// Where each node's edges start in `order`.
    starts: Vec<usize>,
}

/// Sorts numbered items into `groups` groups, keeping their order: the starts, and the items.
pub(super) fn grouped(
    groups: usize,
    items: impl DoubleEndedIterator<Item = (usize, usize)> + Clone,
) -> (Vec<usize>, Vec<usize>) {
    let mut starts = vec![0; groups + 1];
    items.clone().for_each(|(group, _)| starts[group] += 1);
    (1..=groups).for_each(|group| starts[group] += starts[group - 1]);
    let mut sorted = vec![0; starts[groups]];
    for (group, item) in items.rev() {
        starts[group] -= 1;
        sorted[starts[group]] = item;
    }
    (starts, sorted)
}

/// The nodes that the ground reaches, and the node of each vertex.
fn explore(edges: &[Edge]) -> (Vec<Node>, Vec<usize>) {
    let vertices = edges.iter().flat_map(|edge| edge.ends).max().unwrap_or(0) as usize + 1;
    let vertex_of = |half: usize| edges[half / 2].ends[half % 2] as usize;
    let (starts, halves) =
        grouped(vertices, (0..2 * edges.len()).map(|half| (vertex_of(half), half)));
    let (mut next, mut node_of) = (starts.clone(), vec![UNSEEN; vertices]);
    let mut nodes = Vec::with_capacity(vertices.min(edges.len() + 1));
    nodes.push(Node::default());
    node_of[0] = 0;
    let mut at = 0;
    loop {
        let vertex = nodes[at].vertex as usize;
        if next[vertex] == starts[vertex + 1] {
            nodes[at].end = nodes.len();
            if at == 0 {
                return (nodes, node_of);
            }
            at = nodes[at].parent;
            continue;
        }
        let half = halves[next[vertex]];
        next[vertex] += 1;
        let other = vertex_of(half ^ 1);
        if node_of[other] == UNSEEN {
            let (parent, stem, lowest) = (at, half / 2, nodes.len());
            nodes.push(Node { vertex: other as u32, parent, stem, end: 0, bypasses: 0, lowest });
            (node_of[other], at) = (lowest, lowest);
        }
    }
}

/// The first edge that no path joins to the ground.
pub(super) fn first_floating(edges: &[Edge]) -> Option<usize> {
    let (_, node_of) = explore(edges);
    edges.iter().position(|edge| node_of[edge.ends[0] as usize] == UNSEEN)
}

impl Walk {
    /// Every edge must reach the ground.
    pub(super) fn new(edges: &[Edge]) -> Walk {
        let (mut nodes, node_of) = explore(edges);
        let ends_of = |edge: &Edge| {
            let [a, b] = edge.ends.map(|vertex| node_of[vertex as usize]);
            [a.min(b), a.max(b)]
        };
        let ends: Vec<[usize; 2]> = edges.iter().map(ends_of).collect();
        let stems = (1..nodes.len()).map(|node| (node, nodes[node].stem));
        let others = ends.iter().enumerate().map(|(edge, &[_, later])| (later, edge));
        let others = others.filter(|&(node, edge)| node == 0 || nodes[node].stem != edge);
        let (starts, order) = grouped(nodes.len(), stems.chain(others));
        let mut arriving = vec![0; nodes.len()];
        for node in (1..nodes.len()).rev() {
            for &edge in &order[starts[node] + 1..starts[node + 1]] {
                arriving[ends[edge][0]] += 1;
                nodes[node].bypasses += 1;
                nodes[node].lowest = nodes[node].lowest.min(ends[edge][0]);
            }
            nodes[node].bypasses -= arriving[node];
            let Node { parent, bypasses, lowest, .. } = nodes[node];
            nodes[parent].bypasses += bypasses;
            nodes[parent].lowest = nodes[parent].lowest.min(lowest);
        }
        let owners = edges.iter().map(|edge| edge.owner).collect();
        Walk { nodes, ends, owners, order, starts }
    }

    /// The loops at `node`, and the edges from it to earlier nodes, apart from its stem.
    pub(super) fn closing(&self, node: usize) -> &[usize] {
        &self.order[self.starts[node] + usize::from(node > 0)..self.starts[node + 1]]
    }

    pub(super) fn is_loop(&self, edge: usize) -> bool {
        self.ends[edge][0] == self.ends[edge][1]
    }

    /// Whether the stem of `node` is its only way to the ground.
    pub(super) fn hangs(&self, node: usize) -> bool {
        node > 0 && self.nodes[node].bypasses == 0
    }

    pub(super) fn stem_owner(&self, node: usize) -> Option<Player> {
        self.owners[self.nodes[node].stem]
    }

    pub(super) fn children(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        let within = move |child: usize| (child < self.nodes[node].end).then_some(child);
        std::iter::successors(within(node + 1), move |&child| within(self.nodes[child].end))
    }

    /// The stretch of `order` from the stem of `node` to the last edge beyond it.
    fn branch(&self, node: usize) -> Range<usize> {
        self.starts[node]..self.starts[self.nodes[node].end]
    }

    /// The stretch of `order` that goes when the edge at `place` in it is cut.
    pub(super) fn falling(&self, place: usize) -> Range<usize> {
        let node = self.ends[self.order[place]][1];
        if self.hangs(node) && place == self.starts[node] {
            self.branch(node)
        } else {
            place..place + 1
        }
    }

    /// Where each edge is in `order`.
    pub(super) fn places(&self) -> Vec<usize> {
        let mut places = vec![0; self.order.len()];
        self.order.iter().enumerate().for_each(|(place, &edge)| places[edge] = place);
        places
    }

    /// The edges of each part that meets the others only at the ground.
    pub(super) fn parts(&self) -> impl Iterator<Item = &[usize]> {
        let branches = self.children(0).map(|node| &self.order[self.branch(node)]);
        self.closing(0).chunks(1).chain(branches)
    }

    /// Whether there is no cycle.
    pub(super) fn is_tree(&self) -> bool {
        self.ends.len() + 1 == self.nodes.len()
    }

    /// Whether the edges form one path up from the ground.
    pub(super) fn is_stalk(&self) -> bool {
        self.is_tree() && self.nodes.iter().all(|node| node.end == self.nodes.len())
    }

    pub(super) fn is_green(&self) -> bool {
        self.owners.iter().all(Option::is_none)
    }

    pub(super) fn is_blue_red(&self) -> bool {
        self.owners.iter().all(Option::is_some)
    }
}
