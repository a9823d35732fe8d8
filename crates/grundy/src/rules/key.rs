//! The value of a variable or an expression, as answers hold it.

use std::cmp::Ordering;

use derive_more::Display;
use serde::Serialize;

use super::datum::Datum;

/// A number, a word, a board, a graph, or a list or tuple of those. It prints as it is typed, and
/// serialises as a number, a string or a list. Numbers are ordered by size, and the rest as in a
/// dictionary.
#[derive(Clone, Debug, Display, Serialize)]
#[serde(transparent)]
pub struct Key(pub(super) Datum);

impl Key {
    /// The number, if it is one.
    pub fn number(&self) -> Option<i128> {
        if let Datum::Number(number) = self.0 { Some(number) } else { None }
    }

    /// A word, a board's drawing or a vertex's name, without its quotes.
    pub fn text(&self) -> Option<&str> {
        self.0.text()
    }

    /// Roughly the bytes that it owns.
    pub(crate) fn bytes(&self) -> u64 {
        self.0.bytes()
    }
}

impl Datum {
    fn text(&self) -> Option<&str> {
        match self {
            Datum::Word(text) | Datum::Board(text) | Datum::Vertex(text) => Some(text),
            _ => None,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of::<Datum>() as u64
            + match self {
                Datum::List(items) | Datum::Tuple(items) => items.iter().map(Datum::bytes).sum(),
                Datum::Graph(graph) => 8 * graph.record.len() as u64,
                other => other.text().map_or(0, str::len) as u64,
            }
    }

    fn order(&self, other: &Datum) -> Ordering {
        use Datum::{List, Number, Tuple};
        match (self, other) {
            (Number(one), Number(other)) => one.cmp(other),
            (List(one), List(other)) | (Tuple(one), Tuple(other)) => {
                let first = one.iter().zip(other).map(|(a, b)| a.order(b)).find(|it| it.is_ne());
                first.unwrap_or(one.len().cmp(&other.len()))
            }
            (Number(_), _) => Ordering::Less,
            (_, Number(_)) => Ordering::Greater,
            _ => match (self.text(), other.text()) {
                (None, None) => self.to_string().cmp(&other.to_string()),
                (one, other) => one.cmp(&other),
            },
        }
    }
}

impl Ord for Key {
    fn cmp(&self, other: &Key) -> Ordering {
        self.0.order(&other.0)
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Key) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Key) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Key {}
