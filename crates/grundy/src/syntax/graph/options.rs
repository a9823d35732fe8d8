//! The options that settle how a graph file is read.

use std::str::FromStr;

use crate::error::{Error, Result};

/// How to read a graph file that could be read in more than one way.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct GraphOptions {
    /// The format, or `None` to tell it from the text.
    pub format: Option<GraphFormat>,
    /// What the first line is, or `None` to tell it from the text.
    pub first_line: Option<FirstLine>,
}

/// A way of writing a graph down. It parses from its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GraphFormat {
    /// One arc a line, in the first two columns. Further columns are ignored.
    Edges,
    /// Arcs such as `a -> b` or edges such as `0-1`, any number a line.
    Arrows,
    /// A vertex a line, followed by every vertex that it moves to.
    Adjacency,
    /// Graphviz DOT.
    Dot,
    /// An object of lists, or NetworkX node-link data.
    Json,
    /// The graph6 code of an undirected graph.
    Graph6,
}

/// What the first line of a list of arcs is. It parses from its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FirstLine {
    /// `n m`: how many vertices and how many arcs.
    Counts,
    /// A header or a title.
    Header,
    /// Part of the graph, like every other line.
    Arc,
}

impl FromStr for GraphFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<GraphFormat> {
        use GraphFormat::{Adjacency, Arrows, Dot, Edges, Graph6, Json};
        let choices = [
            ("edges", Edges),
            ("arrows", Arrows),
            ("adjacency", Adjacency),
            ("dot", Dot),
            ("json", Json),
            ("graph6", Graph6),
        ];
        choose(name, &choices)
    }
}

impl FromStr for FirstLine {
    type Err = Error;

    fn from_str(name: &str) -> Result<FirstLine> {
        use FirstLine::{Arc, Counts, Header};
        choose(name, &[("counts", Counts), ("header", Header), ("arc", Arc)])
    }
}

fn choose<T: Copy>(name: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(choice, _)| choice.eq_ignore_ascii_case(name));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(choice, _)| choice).collect();
        Error::input(format!("`{name}` is not one of {}", names.join(", ")))
    })
}
