//! The questions of the suite, and their published answers.

use std::fmt;

use anyhow::Result;

use crate::published::rows;

#[derive(Clone, Copy, PartialEq)]
pub enum Player {
    Left,
    Right,
}

impl Player {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// Whichever of the two belongs to this player.
    pub fn pick<T>(self, left: T, right: T) -> T {
        match self {
            Self::Left => left,
            Self::Right => right,
        }
    }

    pub fn name(self) -> &'static str {
        self.pick("left", "right")
    }
}

/// A starting position. Boards are rows by columns.
#[derive(Clone, Copy, PartialEq)]
pub enum Board {
    Domineering(usize, usize),
    /// Chequered, with Left's stone in the first cell.
    Clobber(usize, usize),
    /// So many toads, empty squares, and as many frogs.
    Toads(usize, usize),
}

impl Board {
    /// The cells, with `|` between rows, given the letters for Left's pieces and Right's.
    pub fn picture(self, left: &str, right: &str) -> String {
        match self {
            Self::Domineering(height, width) => vec![".".repeat(width); height].join("|"),
            Self::Clobber(height, width) => {
                let row = |y| (0..width).map(|x| [left, right][(x + y) % 2]).collect();
                (0..height).map(row).collect::<Vec<String>>().join("|")
            }
            Self::Toads(pieces, gap) => {
                [left.repeat(pieces), ".".repeat(gap), right.repeat(pieces)].concat()
            }
        }
    }

    /// Whether this is the same game as `other`, and at least as large both ways.
    pub fn covers(self, other: Self) -> bool {
        match (self, other) {
            (Self::Domineering(a, b), Self::Domineering(c, d))
            | (Self::Clobber(a, b), Self::Clobber(c, d))
            | (Self::Toads(a, b), Self::Toads(c, d)) => a >= c && b >= d,
            _ => false,
        }
    }
}

/// The position as `grundy` reads it.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Domineering(height, width) => write!(f, "domineering({height}x{width})"),
            Self::Clobber(height, width) => write!(f, "clobber({height}x{width})"),
            Self::Toads(..) => write!(f, "toads(\"{}\")", self.picture("T", "F")),
        }
    }
}

/// Does this player win by starting here?
#[derive(Clone, Copy, PartialEq)]
pub struct Case {
    pub board: Board,
    pub starter: Player,
}

impl Case {
    pub fn left_starts(board: Board) -> Self {
        Self { board, starter: Player::Left }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}`, {}", self.board, self.starter.name())
    }
}

/// Every board of 54 to 64 cells with at least four rows and columns. Turning a board swaps the
/// players, so no board is taller than it is wide, and a square has one starter.
pub fn domineering() -> Vec<Case> {
    let mut cases = Vec::new();
    for height in 4..=8 {
        for width in (height..=16).filter(|width| (54..=64).contains(&(height * width))) {
            let board = Board::Domineering(height, width);
            let starters = &Player::BOTH[..if height == width { 1 } else { 2 }];
            cases.extend(starters.iter().map(|&starter| Case { board, starter }));
        }
    }
    cases
}

/// Clobber in two and more rows, and Toads and Frogs.
pub fn clobber_and_toads() -> Vec<Case> {
    let clobber = [(2, 10), (2, 11), (2, 12), (3, 6), (3, 7), (4, 5)];
    let clobber = clobber.map(|(height, width)| Board::Clobber(height, width));
    let toads = [(5, 6), (5, 7), (5, 8), (6, 5)].map(|(pieces, gap)| Board::Toads(pieces, gap));
    clobber.into_iter().chain(toads).map(Case::left_starts).collect()
}

pub fn clobber_in_one_row() -> Vec<Case> {
    (48..=56).step_by(2).map(|width| Case::left_starts(Board::Clobber(1, width))).collect()
}

/// Each case in the tables of Domineering and Clobber, and whether its starter wins.
pub fn published_boards() -> Result<Vec<(Case, bool)>> {
    let mut known = table("domineering-outcomes.tsv", Board::Domineering)?;
    known.extend(table("clobber-outcomes.tsv", Board::Clobber)?);
    Ok(known)
}

fn table(file: &str, board: fn(usize, usize) -> Board) -> Result<Vec<(Case, bool)>> {
    let mut known = Vec::new();
    for row in rows(file)? {
        let board = board(row[0].parse()?, row[1].parse()?);
        let given = Player::BOTH.into_iter().zip(&row[2..]).filter(|(_, result)| *result != "-");
        known.extend(given.map(|(starter, result)| (Case { board, starter }, result == "win")));
    }
    Ok(known)
}

/// Whether the starter wins, if that is published.
pub fn published(case: Case) -> Result<Option<bool>> {
    if let Board::Toads(..) = case.board {
        // Such a row is its own negative, so the starter wins unless its value is 0.
        let picture = case.board.picture("T", "F");
        let row = rows("partizan.tsv")?.into_iter().find(|row| row[1] == picture);
        return Ok(row.map(|row| row[2] != "0"));
    }
    Ok(published_boards()?.into_iter().find(|(known, _)| *known == case).map(|(_, wins)| wins))
}
