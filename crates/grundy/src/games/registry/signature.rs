//! What a game takes in its square and round brackets.

use derive_more::Display;

use crate::graph::Kind;

/// One way to write a game's positions: its parameters, then its arguments.
pub(crate) type Signature = (&'static [Slot], &'static [Slot]);

/// A place in a game's brackets. A word here is what the usage shows for it.
#[derive(Clone, Copy, Debug, Display, PartialEq)]
pub(crate) enum Slot {
    Number(&'static str),
    /// Any number of numbers.
    #[display("{_0},...")]
    Numbers(&'static str),
    /// Rows and columns.
    #[display("ROWS x COLUMNS")]
    Size,
    /// The digits of an octal or hexadecimal game.
    #[display("CODE")]
    Code,
    /// A board or a row, in quotes.
    #[display("\"{_0}\"")]
    Drawing(&'static str),
    /// A graph or the name of its file, in quotes.
    #[display("\"GRAPH\"")]
    Graph(Kind),
    /// A graph of a named family, such as `path(5)`.
    #[display("FAMILY")]
    Family,
    Vertex(&'static str),
    /// Any number of vertices.
    #[display("\"VERTEX\",...")]
    Vertices,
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
