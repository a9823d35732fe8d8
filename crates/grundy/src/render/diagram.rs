//! A small labelled game graph, as plain data that DOT and SVG are both drawn from.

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

pub(super) const LOSING_FILL: &str = "#fde9c8";
const WINNING_INK: &str = "#0b62a4";
pub(super) const PLAIN_INK: &str = "#777777";

impl Arc {
    pub(super) fn ink(&self) -> &'static str {
        match self.player {
            Some(Player::Left) => "#1F4E9E",
            Some(Player::Right) => "#C8322B",
            None if self.winning => WINNING_INK,
            None => PLAIN_INK,
        }
    }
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

impl Diagram {
    /// What the markings in use mean, a phrase for each.
    pub(super) fn legend(&self) -> Vec<&'static str> {
        let has = |border| self.vertices.iter().any(|vertex| vertex.border == border);
        let phrases = [
            (has(Border::Losing), "double border: P, the mover loses"),
            (has(Border::Drawn), "dashed border: a draw"),
            (self.arcs.iter().any(|arc| arc.winning), "thick arrow: a winning move"),
            (
                self.arcs.iter().any(|arc| arc.player.is_some()),
                "blue: Left's move; red and dashed: Right's",
            ),
        ];
        phrases.into_iter().filter_map(|(used, phrase)| used.then_some(phrase)).collect()
    }
}
