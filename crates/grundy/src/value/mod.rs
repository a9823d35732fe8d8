//! What can be said of a position: who wins it, and what it is worth in a sum.

mod mex;

use std::fmt;

use serde::{Serialize, Serializer};

pub(crate) use mex::mex;

/// What happens to a player who has no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Play {
    /// Whoever makes the last move wins.
    #[default]
    Normal,
    /// Whoever makes the last move loses.
    Misere,
}

/// Who wins with perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub enum Outcome {
    /// The next player, the one to move, wins.
    N,
    /// The previous player wins: the one to move loses.
    P,
    /// Left wins, whoever starts.
    L,
    /// Right wins, whoever starts.
    R,
    /// Neither player can force a win.
    D,
}

impl Outcome {
    /// [`N`](Outcome::N) if the player to move wins, else [`P`](Outcome::P).
    pub fn from_mover_wins(wins: bool) -> Outcome {
        if wins { Outcome::N } else { Outcome::P }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// The value of a position under normal play. It prints as CGSuite spells it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// The value of a Nim heap of this size.
    Nimber(u64),
    /// An infinite generalised nimber, `inf{0,2}`: play can cycle, and the position equals no Nim
    /// heap. It holds, in order, the nimbers that one move can reach.
    Infinite(Vec<u64>),
}

impl Value {
    /// The size of the Nim heap that has this value, if one does.
    pub fn nimber(&self) -> Option<u64> {
        match self {
            Value::Nimber(nimber) => Some(*nimber),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Nimber(0) => f.write_str("0"),
            Value::Nimber(1) => f.write_str("*"),
            Value::Nimber(n) => write!(f, "*{n}"),
            Value::Infinite(exits) => {
                let exits: Vec<String> = exits.iter().map(u64::to_string).collect();
                write!(f, "inf{{{}}}", exits.join(","))
            }
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// How an answer is known. A sum reports the latest of these that any of its parts needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// A theorem about the game.
    Theorem,
    /// A period that was proved at run time.
    Period,
    /// Exhaustive search.
    Search,
}
