//! The kinds of value that expressions have. Each is known before anything runs.

use std::fmt;

use crate::syntax::tree::Sort;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Number,
    /// A number that came from a graph. Rules that do nothing else with it keep the graph's symmetry.
    Vertex,
    /// What is a vertex in some cases, and in others a number of another origin.
    NumberOrVertex,
    Word,
    Board,
    Graph,
    /// A row and a column that came from a board, and likewise.
    Cell,
    Tuple(Vec<Kind>),
    List(Box<Kind>),
    /// What an empty list holds, or a helper gives while that is being worked out. It suits any use.
    Unknown,
}

/// What code can tell apart, beyond the shape of a board or a graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sees {
    #[default]
    Shape,
    /// Which of two vertices or cells comes first.
    Order,
    /// Which way is up on a board.
    Directions,
    /// Which vertex one is, or where a cell is.
    Places,
    /// How large the number of a vertex is, which means nothing for one with a name.
    Numerals,
}

impl Kind {
    pub(super) fn list(self) -> Kind {
        Kind::List(Box::new(self))
    }

    pub(super) fn pair(self) -> Kind {
        Kind::Tuple(vec![self.clone(), self])
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self, Kind::Number | Kind::Unknown) || self.may_be_vertex()
    }

    pub(super) fn may_be_vertex(&self) -> bool {
        matches!(self, Kind::Vertex | Kind::NumberOrVertex)
    }

    /// Whether it is or holds a kind that passes `test`.
    pub(super) fn holds(&self, test: &impl Fn(&Kind) -> bool) -> bool {
        test(self)
            || match self {
                Kind::List(item) => item.holds(test),
                Kind::Tuple(fields) => fields.iter().any(|field| field.holds(test)),
                _ => false,
            }
    }

    /// How many kinds it is made of.
    pub(super) fn size(&self) -> usize {
        1 + match self {
            Kind::List(item) => item.size(),
            Kind::Tuple(fields) => fields.iter().map(Kind::size).sum(),
            _ => 0,
        }
    }

    /// The kind that covers both, if one does. Values need no change to become it.
    pub(super) fn joined(&self, other: &Kind, sees: &mut Sees) -> Option<Kind> {
        use Kind::*;
        Some(match (self, other) {
            (Unknown, known) | (known, Unknown) => known.clone(),
            _ if self != other && self.is_number() && other.is_number() => {
                *sees = Sees::Places.max(*sees);
                NumberOrVertex
            }
            (Cell, Tuple(fields)) | (Tuple(fields), Cell) => {
                *sees = Sees::Places.max(*sees);
                Number.pair().joined(&Tuple(fields.clone()), sees)?
            }
            (List(one), List(other)) => one.joined(other, sees)?.list(),
            (Tuple(one), Tuple(other)) if one.len() == other.len() => {
                Tuple(one.iter().zip(other).map(|(a, b)| a.joined(b, sees)).collect::<Option<_>>()?)
            }
            _ => (self == other).then(|| self.clone())?,
        })
    }

    fn plural(&self) -> String {
        match self {
            Kind::Vertex => "vertices".into(),
            Kind::List(_) => "lists".into(),
            Kind::Tuple(fields) if fields.len() != 2 => format!("tuples of {}", fields.len()),
            Kind::Tuple(_) => "pairs".into(),
            other => format!("{}s", &other.to_string()[2..]),
        }
    }
}

impl From<Sort> for Kind {
    fn from(sort: Sort) -> Kind {
        match sort {
            Sort::Number => Kind::Number,
            Sort::Word => Kind::Word,
            Sort::Board => Kind::Board,
            Sort::Graph => Kind::Graph,
        }
    }
}

/// With its article, for messages.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Kind::Number | Kind::NumberOrVertex | Kind::Unknown => f.write_str("a number"),
            Kind::Vertex => f.write_str("a vertex"),
            Kind::Word => f.write_str("a word"),
            Kind::Board => f.write_str("a board"),
            Kind::Graph => f.write_str("a graph"),
            Kind::Cell => f.write_str("a cell"),
            Kind::Tuple(fields) => match &fields[..] {
                [one, other] if one == other => write!(f, "a pair of {}", one.plural()),
                [one, other] => write!(f, "a pair of {one} and {other}"),
                _ => write!(f, "a tuple of {}", fields.len()),
            },
            Kind::List(item) if matches!(**item, Kind::Number | Kind::Unknown) => {
                f.write_str("a list")
            }
            Kind::List(item) => write!(f, "a list of {}", item.plural()),
        }
    }
}
