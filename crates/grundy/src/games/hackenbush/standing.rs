//! A position: the edges of a drawing that still stand.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use super::drawing::Drawing;
use super::walk::{Edge, Walk};
use crate::ruleset::moves::{Move, Visit, Visitor};

/// Two positions are equal if they print the same.
///
/// All the moves from a position share one list of its edges, and each names the stretch that
/// falls, so a move costs the same however large the graph is.
#[derive(Clone)]
pub(super) struct Standing {
    pub(super) drawing: Arc<Drawing>,
    /// In rising order, each edge's index in the drawing, and its place in the order of a walk.
    listed: Arc<[(u32, u32)]>,
    /// The places of the edges that have gone.
    fallen: Range<u32>,
}

/// A position that has been walked. Its edges are numbered from 0, in the order typed.
pub(super) struct Survey<'a> {
    pub(super) drawing: &'a Arc<Drawing>,
    /// Each edge's index in the drawing.
    pub(super) indexes: Vec<u32>,
    pub(super) walk: Walk,
}

impl Standing {
    pub(super) fn whole(drawing: Drawing) -> Standing {
        let edges = 0..drawing.edges.len() as u32;
        Standing::of(&Arc::new(drawing), edges)
    }

    fn of(drawing: &Arc<Drawing>, edges: impl Iterator<Item = u32>) -> Standing {
        let listed = edges.map(|edge| (edge, 0)).collect();
        Standing { drawing: Arc::clone(drawing), listed, fallen: 0..0 }
    }

    pub(super) fn negative(&self) -> Standing {
        Standing { drawing: Arc::new(self.drawing.negative()), ..self.clone() }
    }

    /// The indexes of the edges in the drawing.
    pub(super) fn indexes(&self) -> impl Iterator<Item = u32> + Clone {
        self.listed.iter().filter(|(_, place)| !self.fallen.contains(place)).map(|&(edge, _)| edge)
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = Edge> + Clone {
        self.indexes().map(|edge| self.drawing.edges[edge as usize])
    }

    pub(super) fn len(&self) -> usize {
        self.listed.len() - self.fallen.len()
    }

    pub(super) fn survey(&self) -> Survey<'_> {
        Survey::new(&self.drawing, self.indexes().collect())
    }
}

/// Renumbers the vertices in order, without gaps, if the gaps would cost more than that.
fn close_gaps(edges: &mut [Edge]) {
    let ends = edges.iter().flat_map(|edge| edge.ends);
    if ends.clone().all(|vertex| vertex as usize <= 4 * edges.len() + 64) {
        return;
    }
    let mut vertices: Vec<u32> = ends.collect();
    vertices.sort_unstable();
    vertices.dedup();
    for end in edges.iter_mut().flat_map(|edge| &mut edge.ends) {
        *end = vertices.partition_point(|vertex| vertex < end) as u32;
    }
}

impl<'a> Survey<'a> {
    fn new(drawing: &'a Arc<Drawing>, indexes: Vec<u32>) -> Survey<'a> {
        let mut edges: Vec<Edge> =
            indexes.iter().map(|&edge| drawing.edges[edge as usize]).collect();
        close_gaps(&mut edges);
        Survey { drawing, indexes, walk: Walk::new(&edges) }
    }

    /// The parts that meet only at the ground.
    pub(super) fn parts(&self) -> impl Iterator<Item = Standing> {
        self.walk.parts().map(|part| {
            let mut indexes: Vec<u32> = part.iter().map(|&edge| self.indexes[edge]).collect();
            indexes.sort_unstable();
            Standing::of(self.drawing, indexes.into_iter())
        })
    }

    /// What is left when the edge at `place` in the walk's order is cut.
    pub(super) fn without(&self, place: usize) -> Survey<'a> {
        let (order, fallen) = (&self.walk.order, self.walk.falling(place));
        let left = order[..fallen.start].iter().chain(&order[fallen.end..]);
        let mut indexes: Vec<u32> = left.map(|&edge| self.indexes[edge]).collect();
        indexes.sort_unstable();
        Survey::new(self.drawing, indexes)
    }

    /// A lower bound on the positions that can follow the largest part: those within the walk's
    /// tree, or those that keep all of that tree.
    pub(super) fn fewest_followers(&self) -> f64 {
        let nodes = &self.walk.nodes;
        let (mut subtrees, mut choices) = (vec![1.0; nodes.len()], vec![1.0; nodes.len()]);
        let mut most: f64 = 1.0;
        for node in (1..nodes.len()).rev() {
            let closing = self.walk.closing(node).iter();
            // Repeated edges are left out, as only their count matters.
            let distinct = closing.filter(|&&edge| !self.has_twin(edge)).count();
            choices[node] *= 2f64.powf(distinct as f64);
            match nodes[node].parent {
                0 => most = most.max(subtrees[node]).max(choices[node]),
                parent => {
                    subtrees[parent] *= subtrees[node] + 1.0;
                    choices[parent] *= choices[node];
                }
            }
        }
        most
    }

    /// The vertex of the drawing that a node of the walk is.
    pub(super) fn vertex(&self, node: usize) -> u32 {
        if node == 0 {
            return 0;
        }
        // Closing the gaps keeps the order of the vertices.
        let walk = &self.walk;
        let [a, b] = self.drawing.edges[self.indexes[walk.nodes[node].stem] as usize].ends;
        let rises = walk.nodes[node].vertex > walk.nodes[walk.nodes[node].parent].vertex;
        if rises { a.max(b) } else { a.min(b) }
    }

    /// Whether a later edge has the same ends and colour. Cutting either is the same move.
    fn has_twin(&self, edge: usize) -> bool {
        let twin = self.drawing.twins[self.indexes[edge] as usize];
        twin.is_some_and(|twin| self.indexes.binary_search(&twin).is_ok())
    }

    /// The edges that stand for the moves.
    pub(super) fn cuttable(&self) -> impl Iterator<Item = usize> {
        (0..self.indexes.len()).filter(|&edge| !self.has_twin(edge))
    }

    /// Visits the moves that cut some of the [`cuttable`](Self::cuttable) edges.
    pub(super) fn cut_each(
        &self,
        edges: impl Iterator<Item = usize>,
        visit: &mut impl Visitor<Standing>,
    ) -> Visit {
        let places = self.walk.places();
        let listed = self.indexes.iter().zip(&places).map(|(&edge, &place)| (edge, place as u32));
        let mut after =
            Standing { drawing: Arc::clone(self.drawing), listed: listed.collect(), fallen: 0..0 };
        for edge in edges {
            let fallen = self.walk.falling(places[edge]);
            after.fallen = fallen.start as u32..fallen.end as u32;
            let label = || self.drawing.label(self.indexes[edge]);
            let cut = Move::to(&after).label(&label);
            visit(match self.walk.owners[edge] {
                Some(player) => cut.by(player),
                None => cut,
            })?;
        }
        Ok(())
    }
}

impl PartialEq for Standing {
    fn eq(&self, other: &Standing) -> bool {
        let one_drawing = Arc::ptr_eq(&self.drawing, &other.drawing);
        self.len() == other.len()
            && self.indexes().zip(other.indexes()).all(|(a, b)| {
                (one_drawing && a == b)
                    || self.drawing.text(a..a + 1) == other.drawing.text(b..b + 1)
            })
    }
}

impl Eq for Standing {}

impl Hash for Standing {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        self.indexes().for_each(|edge| state.write_u64(self.drawing.hashes[edge as usize]));
    }
}

impl fmt::Debug for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.drawing.write(self.indexes(), f)
    }
}
