//! A small labelled game graph, as plain data.

use crate::value::{Outcome, Player};

/// Vertices with their labels, and the arcs between them. Cycles and loops are allowed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Diagram {
    /// What the picture shows, for screen readers.
    pub(crate) title: String,
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) arcs: Vec<Arc>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Vertex {
    pub(crate) label: String,
    /// A second, smaller line, such as the value; may be empty.
    pub(crate) sublabel: String,
    pub(crate) border: Border,
}

/// What a vertex's border says about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Border {
    #[default]
    Plain,
    /// A P-position: a double border, shaded.
    Losing,
    /// A draw: a dashed border.
    Drawn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arc {
    /// Indices into the vertices.
    pub(crate) from: usize,
    pub(crate) to: usize,
    /// The one player who has the move, if it is not open to both.
    pub(crate) player: Option<Player>,
    /// A winning move is drawn thick.
    pub(crate) winning: bool,
}

impl Border {
    pub(crate) fn of(outcome: Outcome) -> Border {
        match outcome {
            Outcome::P => Border::Losing,
            Outcome::D => Border::Drawn,
            _ => Border::Plain,
        }
    }
}
