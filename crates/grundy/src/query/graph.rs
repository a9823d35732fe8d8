//! Every vertex of a directed graph, labelled.

use std::io::Read;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::budget::meter::Meter;
use crate::engine::retrograde::{Digraph, Label, Labels};
use crate::error::Result;
use crate::graph::{Graph, Kind, Names};
use crate::solver::Solver;
use crate::text::shorten;
use crate::value::{Outcome, Play, Value};

/// The answer to [`Solver::label_graph`]. It prints as a table, and serialises as the JSON of
/// `grundy graph`.
pub struct LabelledGraph {
    play: Play,
    names: Names,
    graph: Digraph,
    labels: Labels,
    notes: Vec<String>,
}

/// What is known of one vertex, as the start of a game with one token.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LabelledVertex<'a> {
    /// The name that the graph gave it.
    pub name: &'a str,
    /// Who wins: `N`, `P`, or `D` for a draw.
    pub outcome: Outcome,
    /// The value under normal play, which is infinite for some vertices that reach a cycle.
    pub value: Option<Value>,
    /// The value as a number, if it is finite.
    pub nimber: Option<u64>,
    /// The length of the game when the winner hurries and the loser delays; `None` in a draw.
    pub remoteness: Option<u64>,
    /// The length of the longest game; `None` if play can reach a cycle.
    pub depth: Option<u64>,
}

impl Solver {
    /// Reads a directed graph in any of its formats from `input`, which errors call `name`, and
    /// labels every vertex.
    ///
    /// ```
    /// use grundy::{Outcome, Play, Solver};
    ///
    /// let arcs = "a -> b\nb -> a\nb -> end\n";
    /// let graph = Solver::new().label_graph(arcs.as_bytes(), "example", Play::Normal)?;
    /// let outcomes: Vec<_> = graph.vertices().map(|vertex| vertex.outcome).collect();
    /// assert_eq!(outcomes, [Outcome::P, Outcome::N, Outcome::P]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn label_graph(
        &mut self,
        input: impl Read,
        name: &str,
        play: Play,
    ) -> Result<LabelledGraph> {
        self.meter.restart();
        let graph = self.registry.graphs.read_from(input, name, Kind::Directed, &self.meter)?;
        let size = format!("{} vertices and {} arcs", graph.names.len(), graph.edges.len());
        label(graph, play, &self.meter)
            .map_err(|error| error.after(format_args!("{size} were read, but not labelled")))
    }
}

fn label(graph: Graph, play: Play, meter: &Meter) -> Result<LabelledGraph> {
    let (names, mut notes, graph) = (graph.names, graph.notes, graph.edges);
    for [one, other] in names.lookalikes(meter)?.iter().map(|two| two.map(|n| shorten(n, 40))) {
        notes
            .push(format!("{one:?} and {other:?} are spelt differently, so they are two vertices"));
    }
    let graph = Digraph::new(names.len(), graph, meter)?;
    let mut labels = Labels::new(meter);
    let nimber = (play == Play::Normal).then_some(Label::Nimber);
    for label in [Label::Remoteness(play), Label::Depth].into_iter().chain(nimber) {
        labels.complete(label, &graph, meter)?;
    }
    Ok(LabelledGraph { play, names, graph, labels, notes })
}

impl LabelledGraph {
    /// The convention that the labels hold for.
    pub fn play(&self) -> Play {
        self.play
    }

    /// The vertices, in the order of their first mention.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = LabelledVertex<'_>> {
        self.graph.vertices().map(|vertex| {
            let value = (self.play == Play::Normal).then(|| self.labels.value(&self.graph, vertex));
            LabelledVertex {
                name: self.names.name(vertex),
                outcome: self.labels.outcome(self.play, vertex),
                nimber: value.as_ref().and_then(Value::nimber),
                value,
                remoteness: self.labels.get(Label::Remoteness(self.play), vertex),
                depth: self.labels.get(Label::Depth, vertex),
            }
        })
    }

    /// Each arc once, as the places of its source and target among the [`vertices`](Self::vertices).
    pub fn arcs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.graph.vertices().flat_map(|source| {
            self.graph
                .followers(source)
                .iter()
                .map(move |&target| (source as usize, target as usize))
        })
    }

    /// What was assumed in reading the input, and what was read as written but may be a slip.
    pub fn warning(&self) -> Option<String> {
        (!self.notes.is_empty()).then(|| self.notes.join("; "))
    }
}

impl Serialize for LabelledGraph {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Vertices<'a>(&'a LabelledGraph);
        impl Serialize for Vertices<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.0.vertices())
            }
        }
        let mut fields = serializer.serialize_struct("LabelledGraph", 2)?;
        fields.serialize_field("play", &self.play)?;
        fields.serialize_field("vertices", &Vertices(self))?;
        fields.end()
    }
}
