//! What the games on the vertices of a graph share: the graph, its notation, its symmetries and
//! where its vertices are drawn.

mod family;
pub(super) mod layout;
pub(super) mod symmetry;

use std::fmt;
use std::hash::{Hash, Hasher};

use super::arguments::{Argument, Given};
use super::files::{is_plain_name, quote};
use super::registry::{Call, Signature, Slot};
use crate::dice::Dice;
use crate::engine::search::bits::Bits;
use crate::error::{Error, Result};
use crate::graph::{Graph, Kind, escaped};
use family::Family;

const MOST_VERTICES: usize = 128;

/// A simple graph, its vertices sorted by name so that it is the same however it was written.
#[derive(Debug)]
pub(super) struct Network {
    pub(super) names: Vec<String>,
    pub(super) neighbours: Vec<u128>,
    family: Option<Family>,
}

impl PartialEq for Network {
    fn eq(&self, other: &Network) -> bool {
        self.neighbours == other.neighbours && self.names == other.names
    }
}

impl Eq for Network {}

impl Hash for Network {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.neighbours.len(), self.neighbours.first(), self.neighbours.last()).hash(state);
    }
}

/// What [`Network::read`] reads.
pub(super) const SIGNATURES: &[Signature] =
    &[(&[], &[Slot::Graph(Kind::Undirected)]), (&[], &[Slot::Family])];

fn too_many(count: impl fmt::Display) -> Error {
    Error::input(format!(
        "the graph may have at most {MOST_VERTICES} vertices, and this has {count}"
    ))
}

/// A small connected graph, in quotes.
pub(super) fn random_graph(order: usize, rng: &mut Dice) -> String {
    let edge = |high| format!("{}-{high}", rng.usize(..high));
    let edges: Vec<String> = (1..order).chain(order - 2..order).map(edge).collect();
    quote(&edges.join(","))
}

/// The connected part of `vertices` that holds the first of them.
#[inline(always)]
pub(super) fn first_part<B: Bits>(neighbours: &[B], vertices: B) -> B {
    let (mut part, mut edge) = (vertices.lowest(), vertices.lowest());
    while edge != B::NONE && part != vertices {
        let reached = edge.members().fold(B::NONE, |set, vertex| set | neighbours[vertex as usize]);
        edge = reached & vertices & !part;
        part = part | edge;
    }
    part
}

impl Network {
    /// The graph that an argument gives, if it is in quotes or of a named family.
    pub(super) fn read(call: &Call, argument: &Argument) -> Option<Result<Network>> {
        let network = match &argument.given {
            Given::Text(quoted) => {
                call.graph(quoted, Kind::Undirected).and_then(|graph| Network::of_graph(&graph))
            }
            Given::Named(name, arguments) => Family::named(name, arguments).map(Network::of_family),
            _ => return None,
        };
        Some(network.map_err(|error| error.at(argument.span.clone())))
    }

    fn of_family(family: Family) -> Network {
        let vertices = 0..family.order();
        let neighbours = |one: usize| {
            let joined =
                |&other: &usize| one != other && family.joins(one.min(other), one.max(other));
            vertices.clone().filter(joined).fold(0, |set, other| set | 1 << other)
        };
        Network {
            names: vertices.clone().map(|vertex| vertex.to_string()).collect(),
            neighbours: vertices.clone().map(neighbours).collect(),
            family: Some(family),
        }
    }

    /// Loops and repeated edges are dropped.
    fn of_graph(graph: &Graph) -> Result<Network> {
        if graph.names.len() > MOST_VERTICES {
            return Err(too_many(graph.names.len()));
        }
        let mut names: Vec<String> = graph.names.iter().map(str::to_owned).collect();
        // Shorter names first puts numbers in order, and neighbours with them in most graphs.
        names.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        let index = |name| names.iter().position(|sorted| sorted == name).unwrap_or(0);
        let sorted: Vec<usize> = graph.names.iter().map(index).collect();
        let mut neighbours = vec![0; names.len()];
        for [one, other] in graph.edges.iter().map(|edge| edge.map(|end| sorted[end as usize])) {
            if one != other {
                neighbours[one] |= 1 << other;
                neighbours[other] |= 1 << one;
            }
        }
        Ok(Network { names, neighbours, family: None })
    }

    pub(super) fn vertices(&self) -> u128 {
        !u128::MAX.unbounded_shl(self.names.len() as u32)
    }

    /// The edges among some vertices, the lower end first.
    pub(super) fn edges(&self, among: u128) -> impl Iterator<Item = (usize, usize)> {
        among.members().flat_map(move |low| {
            let higher = self.neighbours[low as usize] & among & u128::MAX << low;
            higher.members().map(move |high| (low as usize, high as usize))
        })
    }

    /// Writes the graph on some of the vertices, in notation that reads back.
    pub(super) fn write(&self, among: u128, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(family) = self.family.filter(|_| among == self.vertices()) {
            return write!(f, "{family}");
        }
        let name = |vertex: usize| match &self.names[vertex] {
            plain if is_plain_name(plain) => plain.clone(),
            odd => format!("\"{}\"", escaped(odd)),
        };
        let edges = self.edges(among).map(|(low, high)| format!("{}-{}", name(low), name(high)));
        let lone = among.members().filter(|&vertex| self.neighbours[vertex as usize] & among == 0);
        let mut items: Vec<String> =
            edges.chain(lone.map(|vertex| name(vertex as usize))).collect();
        // With no edge, one word may read as graph6 and quoted names as CSV. A loop prevents both.
        let word = matches!(&items[..], [only] if only.len() > 1 && only.parse::<u64>().is_err());
        if self.edges(among).next().is_none()
            && (word || items.iter().any(|item| !is_plain_name(item)))
        {
            items[0] = format!("{0}-{0}", items[0]);
        }
        f.write_str(&quote(&items.join(",")))
    }
}
