//! The graphs that have names.

use derive_more::Display;

use crate::error::{Error, Result};
use crate::games::arguments::{Argument, Given};
use crate::text::{did_you_mean, shorten};

pub(crate) const FAMILIES: [&str; 8] =
    ["path", "cycle", "grid", "complete", "petersen", "wheel", "star", "queens"];

/// A ready-made graph. Its vertices are numbered from 0.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
pub(crate) enum Family {
    #[display("path({_0})")]
    Path(usize),
    #[display("cycle({_0})")]
    Cycle(usize),
    /// Rows and columns. The numbers run along the shorter side, or along the rows of a square.
    #[display("grid({_0},{_1})")]
    Grid(usize, usize),
    #[display("complete({_0})")]
    Complete(usize),
    /// An outer cycle, and then the inner vertices, each joined to the one so many steps on.
    #[display("petersen({_0},{_1})")]
    Petersen(usize, usize),
    /// The hub, and then a cycle of so many.
    #[display("wheel({_0})")]
    Wheel(usize),
    /// The centre, and then so many leaves.
    #[display("star({_0})")]
    Star(usize),
    /// The squares of a chessboard, row by row, joined where a queen could move.
    #[display("queens({_0})")]
    Queens(usize),
}

impl Family {
    /// A graph of at most `most` vertices.
    pub(crate) fn named(name: &str, arguments: &[Argument], most: usize) -> Result<Family> {
        let name = name.to_ascii_lowercase();
        let numbers: Vec<u64> = match arguments {
            [size @ Argument { given: Given::Size(rows, columns), .. }] if name == "grid" => {
                vec![size.within_range(*rows, "a side")?, size.within_range(*columns, "a side")?]
            }
            _ => arguments.iter().map(|number| number.natural("a size")).collect::<Result<_>>()?,
        };
        let within = |vertices, family| super::within(most, vertices).map(|()| family);
        let usage = |usage: &str| Err(Error::input(format!("`{name}` takes {usage}")));
        match (&name[..], &numbers[..]) {
            ("path", &[n]) => within(n.into(), Family::Path(n as usize)),
            ("complete", &[n]) => within(n.into(), Family::Complete(n as usize)),
            ("path" | "complete", _) => usage("its number of vertices"),
            ("cycle", &[n]) if n >= 3 => within(n.into(), Family::Cycle(n as usize)),
            ("cycle", _) => usage("its number of vertices, which is at least 3"),
            ("grid", &[rows, columns]) if rows.min(columns) == 0 => Ok(Family::Path(0)),
            ("grid", &[rows, columns]) => {
                let vertices = u128::from(rows) * u128::from(columns);
                within(vertices, Family::Grid(rows as usize, columns as usize))
            }
            ("grid", _) => usage("its rows and columns, as in `grid(3,5)`"),
            ("petersen", []) => Ok(Family::Petersen(5, 2)),
            ("petersen", &[n, step]) if n >= 3 && (1..n).contains(&step) => {
                within(2 * u128::from(n), Family::Petersen(n as usize, step as usize))
            }
            ("petersen", _) => usage("n of at least 3 and a step from 1 to n - 1"),
            ("wheel", &[n]) if n >= 3 => within(u128::from(n) + 1, Family::Wheel(n as usize)),
            ("wheel", _) => usage("the length of its rim, which is at least 3"),
            ("star", &[n]) => within(u128::from(n) + 1, Family::Star(n as usize)),
            ("star", _) => usage("its number of leaves"),
            ("queens", &[n]) => within(u128::from(n).pow(2), Family::Queens(n as usize)),
            ("queens", _) => usage("the side of its board"),
            _ => {
                let listed = || format!("the families are {}", FAMILIES.join(", "));
                Err(Error::input(format!("unknown family of graphs `{}`", shorten(&name, 60)))
                    .with_hint(did_you_mean(&name, FAMILIES).unwrap_or_else(listed)))
            }
        }
    }

    pub(super) fn order(self) -> usize {
        match self {
            Family::Path(n) | Family::Cycle(n) | Family::Complete(n) => n,
            Family::Grid(rows, columns) => rows * columns,
            Family::Petersen(n, _) => 2 * n,
            Family::Wheel(n) | Family::Star(n) => n + 1,
            Family::Queens(n) => n * n,
        }
    }

    /// Whether two vertices are joined, the lower first.
    pub(super) fn joins(self, low: usize, high: usize) -> bool {
        let apart = high - low;
        match self {
            Family::Path(_) => apart == 1,
            Family::Cycle(n) => apart == 1 || apart == n - 1,
            Family::Complete(_) => true,
            Family::Grid(rows, columns) => {
                apart == rows.min(columns)
                    || (apart == 1 && !high.is_multiple_of(rows.min(columns)))
            }
            Family::Petersen(n, _) if high < n => Family::Cycle(n).joins(low, high),
            Family::Petersen(n, _) if low < n => apart == n,
            Family::Petersen(n, step) => apart == step || apart == n - step,
            Family::Wheel(n) => low == 0 || Family::Cycle(n).joins(low, high),
            Family::Star(_) => low == 0,
            Family::Queens(n) => {
                let (down, across) = (high / n - low / n, (high % n).abs_diff(low % n));
                down == 0 || across == 0 || down == across
            }
        }
    }
}
