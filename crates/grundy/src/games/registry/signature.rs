//! What a game takes in its square and round brackets.

use std::fmt;

use crate::syntax::graph::Kind;

/// One way to write a game's positions: its parameters, then its arguments.
pub(crate) type Signature = (&'static [Slot], &'static [Slot]);

/// A place in a game's brackets. A word here is what the usage shows for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Slot {
    Number(&'static str),
    /// Any number of numbers.
    Numbers(&'static str),
    /// Rows and columns.
    Size,
    /// The digits of an octal or hexadecimal game.
    Code,
    /// A board or a row, in quotes.
    Drawing(&'static str),
    /// A graph or the name of its file, in quotes.
    Graph(Kind),
    /// A graph of a named family, such as `path(5)`.
    Family,
    Vertex(&'static str),
    /// Any number of vertices.
    Vertices,
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Slot::Number(word) | Slot::Vertex(word) => f.write_str(word),
            Slot::Numbers(word) => write!(f, "{word},..."),
            Slot::Size => f.write_str("ROWS x COLUMNS"),
            Slot::Code => f.write_str("CODE"),
            Slot::Drawing(sample) => write!(f, "\"{sample}\""),
            Slot::Graph(_) => f.write_str("\"GRAPH\""),
            Slot::Family => f.write_str("FAMILY"),
            Slot::Vertices => f.write_str("\"VERTEX\",..."),
        }
    }
}

/// The notation of the game `name`, if `fill` can write every slot.
pub(crate) fn spell(
    name: &str,
    (parameters, arguments): Signature,
    fill: impl Fn(&Slot) -> Option<String>,
) -> Option<String> {
    let list =
        |slots: &[Slot]| Some(slots.iter().map(&fill).collect::<Option<Vec<_>>>()?.join(","));
    Some(match parameters {
        [] => format!("{name}({})", list(arguments)?),
        _ => format!("{name}[{}]({})", list(parameters)?, list(arguments)?),
    })
}
