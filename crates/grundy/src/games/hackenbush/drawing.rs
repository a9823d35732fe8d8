//! The graph as it was typed, with its names, and how it is read and written.

use std::borrow::Cow;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;
use std::sync::Arc;

use super::walk::{Edge, charge, first_floating};
use crate::budget::meter::{Lease, Meter};
use crate::error::{Error, Result};
use crate::games::files::is_plain_name;
use crate::graph::{Colour, Graph, Names, escaped};
use crate::text::shorten;
use crate::value::Player;

/// Each kind of edge: who may cut it, and its colour.
pub(super) const COLOURS: [(Option<Player>, &str); 3] =
    [(Some(Player::Left), "blue"), (Some(Player::Right), "red"), (None, "green")];

pub(super) fn colour(owner: Option<Player>) -> &'static str {
    COLOURS[owner.map_or(2, |player| player as usize)].1
}

/// The whole graph, before any cut. Vertex 0 is the ground.
#[derive(Clone)]
pub(super) struct Drawing {
    pub(super) edges: Vec<Edge>,
    /// For each edge, the next with the same ends and colour.
    pub(super) twins: Vec<Option<u32>>,
    /// Every edge in the notation, each in a graph after a comma, and where each starts and ends.
    text: String,
    bounds: Vec<usize>,
    /// The hash of each edge's text.
    pub(super) hashes: Vec<u64>,
    naming: Naming,
    _lease: Arc<Lease>,
}

#[derive(Clone)]
enum Naming {
    /// By height.
    Stalk,
    /// The names, and the ground's place among them, which it has exchanged with the first.
    Graph(Arc<Names>, u32),
    /// The name of the ground, on which nothing stands.
    Bare(String),
}

/// Exchanges `ground` and 0.
fn exchanged(vertex: u32, ground: u32) -> u32 {
    match vertex {
        0 => ground,
        _ if vertex == ground => 0,
        _ => vertex,
    }
}

impl Drawing {
    pub(super) fn of_graph(graph: Graph, ground: &str, meter: &Meter) -> Result<Drawing> {
        let _walk = charge(graph.edges.len(), meter)?;
        if graph.edges.is_empty() {
            return Drawing::new(Vec::new(), Naming::Bare(ground.into()), meter);
        }
        let Some(root) = graph.names.find(ground) else {
            let first = graph.names.name(graph.edges[0][0]);
            let error = Error::input(format!(
                "this edge does not reach the ground, as there is no vertex `{}`",
                shorten(ground, 40)
            ));
            let hint =
                format!("to stand on its first end, write `{}(...)`", super::name_with(first));
            return Err(graph.at_edge(0, error.with_hint(hint)));
        };
        let edge = |(ends, colour): (&[u32; 2], &Colour)| Edge {
            ends: ends.map(|end| exchanged(end, root)),
            owner: match colour {
                Colour::Blue => Some(Player::Left),
                Colour::Red => Some(Player::Right),
                Colour::Green => None,
            },
        };
        let edges: Vec<Edge> = graph.edges.iter().zip(&graph.colours).map(edge).collect();
        if let Some(floating) = first_floating(&edges) {
            let [a, b] = graph.edges[floating].map(|end| shorten(graph.names.name(end), 40));
            let error = Error::input(format!("the edge {a}-{b} does not reach the ground"))
                .with_hint(format!("join it to vertex {}, or leave it out", shorten(ground, 40)));
            return Err(graph.at_edge(floating, error));
        }
        Drawing::new(edges, Naming::Graph(graph.names.into(), root), meter)
    }

    pub(super) fn of_stalk(letters: &str, meter: &Meter) -> Result<Drawing> {
        let _walk = charge(letters.len(), meter)?;
        let mut edges = Vec::new();
        for (at, letter) in letters.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
            let initial = letter.to_ascii_lowercase();
            let Some(&(owner, _)) = COLOURS.iter().find(|(_, name)| name.starts_with(initial))
            else {
                return Err(Error::input(format!("unknown colour `{}`", letter.escape_debug()))
                    .with_hint(
                        "a stalk has a letter for each edge: b for blue, r for red, g for green",
                    )
                    .at(at..at + letter.len_utf8())
                    .within(letters));
            };
            let too_long = |_| Error::limit("a stalk has fewer than 2^32 edges");
            let top = u32::try_from(edges.len() + 1).map_err(too_long)?;
            edges.push(Edge { ends: [top - 1, top], owner });
        }
        Drawing::new(edges, Naming::Stalk, meter)
    }

    fn new(edges: Vec<Edge>, naming: Naming, meter: &Meter) -> Result<Drawing> {
        let name_bytes = |end| match &naming {
            Naming::Graph(names, ground) => names.name(exchanged(end, *ground)).len() as u64,
            _ => 0,
        };
        let mut lease = meter.lease();
        let names: u64 = edges.iter().flat_map(|edge| edge.ends).map(name_bytes).sum();
        lease.resize(edges.len() as u64 * 80 + 2 * names)?;
        let mut sorted: Vec<_> = edges.iter().map(Edge::key).zip(0..).collect();
        sorted.sort_unstable();
        let mut twins = vec![None; edges.len()];
        for pair in sorted.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            twins[pair[0].1 as usize] = Some(pair[1].1);
        }
        let (text, bounds, hashes) = Default::default();
        let _lease = lease.into();
        Ok(Drawing { edges, twins, text, bounds, hashes, naming, _lease }.spelt())
    }

    /// Fills in the text, so that each of many moves need only copy it.
    fn spelt(self) -> Drawing {
        let (mut text, mut bounds) = (String::new(), vec![0]);
        for &Edge { ends, owner } in &self.edges {
            if self.is_stalk() {
                text += &colour(owner)[..1];
            } else {
                for (before, end) in [",", "-"].into_iter().zip(ends) {
                    let name = self.name(end);
                    let quote = if is_plain_name(&name) { "" } else { "\\\"" };
                    text.extend([before, quote, &escaped(&name), quote]);
                }
                text.extend(owner.into_iter().flat_map(|_| [" ", colour(owner)]));
            }
            bounds.push(text.len());
        }
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let hashes = bounds.windows(2).map(|at| hasher.hash_one(&text[at[0]..at[1]])).collect();
        Drawing { text, bounds, hashes, ..self }
    }

    /// The drawing with blue and red exchanged.
    pub(super) fn negative(&self) -> Drawing {
        let mut negative = self.clone();
        negative.edges.iter_mut().for_each(|edge| edge.owner = edge.owner.map(Player::opponent));
        negative.spelt()
    }

    pub(super) fn is_stalk(&self) -> bool {
        matches!(self.naming, Naming::Stalk)
    }

    /// What the user called a vertex. In a stalk, that is its height.
    pub(super) fn name(&self, vertex: u32) -> Cow<'_, str> {
        match &self.naming {
            Naming::Stalk => vertex.to_string().into(),
            Naming::Graph(names, ground) => names.name(exchanged(vertex, *ground)).into(),
            Naming::Bare(ground) => ground.into(),
        }
    }

    /// A name that is safe and short enough to show.
    pub(super) fn short_name(&self, vertex: u32) -> String {
        shorten(&self.name(vertex), 16).replace(char::is_control, " ")
    }

    /// The text of some consecutive edges.
    pub(super) fn text(&self, edges: Range<u32>) -> &str {
        &self.text[self.bounds[edges.start as usize]..self.bounds[edges.end as usize]]
    }

    /// The move that cuts an edge: `cut 1-2 blue`, or in a stalk `cut edge 3`.
    pub(super) fn label(&self, edge: u32) -> String {
        if self.is_stalk() {
            return format!("cut edge {}", edge + 1);
        }
        let Edge { ends, owner } = self.edges[edge as usize];
        let [a, b] = ends.map(|end| match self.name(end) {
            name if is_plain_name(&name) => name,
            odd => format!("{odd:?}").into(),
        });
        match owner {
            Some(_) => format!("cut {a}-{b} {}", colour(owner)),
            None => format!("cut {a}-{b}"),
        }
    }

    /// Writes some of the edges in quotes, in notation that reads back.
    pub(super) fn write(
        &self,
        edges: impl Iterator<Item = u32>,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        /// Short enough that a writer with little room stops the work early.
        const LONGEST_RUN: usize = 64;
        let (mut edges, mut comma) = (edges.peekable(), usize::from(!self.is_stalk()));
        f.write_str("\"")?;
        while let Some(first) = edges.next() {
            let mut run = first..first + 1;
            while run.len() < LONGEST_RUN && edges.next_if_eq(&run.end).is_some() {
                run.end += 1;
            }
            f.write_str(&self.text(run)[std::mem::take(&mut comma)..])?;
        }
        f.write_str("\"")
    }
}
