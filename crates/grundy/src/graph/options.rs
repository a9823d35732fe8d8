//! The options that settle how a graph file is read.

/// How to read a graph file that could be read in more than one way.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct GraphOptions {
    /// The format, or `None` to tell it from the text and the extension.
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
    /// A table as RFC 4180 has it, with commas, semicolons or tabs.
    Csv,
    /// The sparse6 code of an undirected graph.
    Sparse6,
    /// The digraph6 code of a directed graph.
    Digraph6,
    /// The format of the DIMACS challenges: `p edge 3 2`, `e 1 2` and so on.
    Dimacs,
    /// The Graph Modelling Language.
    Gml,
    /// GraphML.
    GraphMl,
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
