//! One reader for every way that people write a graph down.
//!
//! The format is told from the text. Where the text can be read two ways, the error names the
//! option that settles it.

mod builder;
mod dot;
mod escape;
mod first_line;
mod graph6;
mod json;
mod layout;
mod lists;
mod names;
mod options;
#[cfg(test)]
mod tests;
mod text;
mod tokens;

use std::ops::Range;

use builder::Builder;
pub(crate) use escape::{escaped, unescaped};
pub(crate) use names::Names;
pub use options::{FirstLine, GraphFormat, GraphOptions};
pub(crate) use text::decode_graph;

use crate::budget::meter::{Lease, Meter};
use crate::error::{Error, Result};

/// What the game needs of its graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Arcs. A graph that calls itself undirected is refused.
    Directed,
    /// Edges. Arrows are read as plain edges.
    Undirected,
    /// Edges, each of which may name a colour.
    Coloured,
}

/// The colour of an edge; green unless stated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Colour {
    Blue,
    Red,
    #[default]
    Green,
}

impl Colour {
    fn named(word: &str) -> Option<Colour> {
        [("blue", Colour::Blue), ("red", Colour::Red), ("green", Colour::Green)]
            .into_iter()
            .find(|(name, _)| {
                word.eq_ignore_ascii_case(name) || word.eq_ignore_ascii_case(&name[..1])
            })
            .map(|(_, colour)| colour)
    }
}

/// A graph as it was written: vertices in order of first mention, loops and repeats included.
pub(crate) struct Graph {
    pub(crate) names: Names,
    /// The two ends of each edge, the source first.
    pub(crate) edges: Vec<[u32; 2]>,
    /// The colour of each edge if the graph is [`Kind::Coloured`], and otherwise empty.
    pub(crate) colours: Vec<Colour>,
    /// Where each edge stands in `text`. A directed graph, which may be huge, keeps neither.
    spans: Vec<Range<u32>>,
    text: String,
    file: Option<String>,
    _lease: Lease,
}

impl Graph {
    /// Reads a graph typed in a position, such as `a>b,b>c` or `0-1,1-2 blue`.
    pub(crate) fn inline(text: &str, kind: Kind, meter: &Meter) -> Result<Graph> {
        read(text.into(), None, kind, &GraphOptions::default(), meter)
    }

    /// Reads the contents of a file, which errors call `file`.
    pub(crate) fn from_file(
        bytes: Vec<u8>,
        file: &str,
        kind: Kind,
        options: &GraphOptions,
        meter: &Meter,
    ) -> Result<Graph> {
        read(bytes, Some(file), kind, options, meter).map_err(|error| error.in_file(file))
    }

    /// Points `error` at the place where an undirected edge was written.
    pub(crate) fn at_edge(&self, edge: usize, error: Error) -> Error {
        let Some(span) = self.spans.get(edge) else { return error };
        let error = error.at(span.start as usize..span.end as usize).within(&self.text);
        match &self.file {
            Some(file) => error.in_file(file),
            None => error,
        }
    }
}

/// Whether a quoted graph names a file: it holds a path separator or ends in an extension.
pub(crate) fn is_file(quoted: &str) -> bool {
    let is_extension = |end: &str| {
        end.starts_with(|c: char| c.is_ascii_alphabetic())
            && end.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    quoted.contains(['/', '\\'])
        || quoted.rsplit_once('.').is_some_and(|(_, end)| is_extension(end))
}

/// What every reader is given.
#[derive(Clone, Copy)]
struct Source<'a> {
    text: &'a str,
    /// Whether the text was typed in a position.
    inline: bool,
    kind: Kind,
    options: &'a GraphOptions,
    meter: &'a Meter,
}

fn read(
    bytes: Vec<u8>,
    file: Option<&str>,
    kind: Kind,
    options: &GraphOptions,
    meter: &Meter,
) -> Result<Graph> {
    let mut lease = meter.lease();
    lease.resize(bytes.len() as u64)?;
    let text = decode_graph(bytes, &mut lease)?;
    let source = Source { text: &text, inline: file.is_none(), kind, options, meter };
    let mut graph = parse(source, file)
        .map_err(|error| error.after("the graph was still being read").within(&text))?;
    if graph.names.len() == 0 && !source.inline {
        return Err(Error::input(format!("{} holds no vertices", file.unwrap_or_default())));
    }
    if kind != Kind::Directed {
        drop(lease);
        graph._lease.grow(text.len() as u64)?;
        graph.text = text;
        graph.file = file.map(str::to_owned);
    }
    Ok(graph)
}

fn parse(source: Source<'_>, file: Option<&str>) -> Result<Graph> {
    let extension = file.and_then(|file| file.rsplit_once('.')).map(|(_, end)| end.to_lowercase());
    let format = match (source.options.format, extension.as_deref()) {
        (Some(format), _) => Some(format),
        (None, Some("g6" | "graph6")) => Some(GraphFormat::Graph6),
        _ if graph6::fits(source) => Some(GraphFormat::Graph6),
        _ if dot::fits(source.text) => Some(GraphFormat::Dot),
        _ if json::fits(source)? => Some(GraphFormat::Json),
        _ => None,
    };
    match format {
        Some(GraphFormat::Graph6) => graph6::read(source),
        Some(GraphFormat::Dot) => dot::read(source),
        Some(GraphFormat::Json) => json::read(source),
        _ if json::fits(source)? && source.text.trim_start().starts_with('[') => json::read(source),
        _ => first_line::read(source),
    }
    .map(Builder::finish)
}

/// The refusal of an undirected graph where a move needs a direction.
fn not_directed() -> Error {
    Error::input("this graph is undirected, and a token moves along directed arcs")
        .with_hint("write each move as an arc, such as `a -> b`")
}
