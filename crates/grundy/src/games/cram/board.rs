//! A Cram board as the user sees it.

use std::fmt;

use crate::engine::search::bits::Bits;

pub(super) const MOST_CELLS: u32 = 128;

/// A row and a column, counted from 0.
pub(super) type Cell = (u32, u32);

/// A rectangle and its free cells, row by row from the lowest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Board {
    pub(super) height: u32,
    pub(super) width: u32,
    pub(super) free: u128,
}

impl Board {
    /// A board with no cell blocked. It has from 1 to [`MOST_CELLS`] cells.
    pub(super) fn empty(height: u32, width: u32) -> Board {
        Board { height, width, free: u128::MAX >> (MOST_CELLS - height * width) }
    }

    fn bit(&self, (row, column): Cell) -> u128 {
        if row < self.height && column < self.width { 1 << (row * self.width + column) } else { 0 }
    }

    pub(super) fn is_free(&self, cell: Cell) -> bool {
        self.free & self.bit(cell) != 0
    }

    pub(super) fn free_cells(self) -> impl Iterator<Item = Cell> {
        self.free.members().map(move |cell| (cell / self.width, cell % self.width))
    }

    /// The pairs of cells that a domino can cover, in reading order.
    pub(super) fn dominoes(self) -> impl Iterator<Item = [Cell; 2]> {
        let both =
            |(row, column)| [(row, column + 1), (row + 1, column)].map(|to| [(row, column), to]);
        self.free_cells().flat_map(both).filter(move |&[_, other]| self.is_free(other))
    }

    pub(super) fn covered(&self, [one, other]: [Cell; 2]) -> Board {
        Board { free: self.free & !self.bit(one) & !self.bit(other), ..*self }
    }

    fn moved(&self, height: u32, width: u32, place: impl Fn(Cell) -> Cell) -> Board {
        let frame = Board { height, width, free: 0 };
        Board {
            free: self.free_cells().fold(0, |free, cell| free | frame.bit(place(cell))),
            ..frame
        }
    }

    fn transposed(&self) -> Board {
        self.moved(self.width, self.height, |(row, column)| (column, row))
    }

    /// The least rectangle around the free cells, turned to be no taller than it is wide.
    pub(super) fn trimmed(&self) -> Board {
        let start = ((u32::MAX, u32::MAX), (0, 0));
        let ((top, left), (bottom, right)) = self.free_cells().fold(start, |(low, high), cell| {
            ((low.0.min(cell.0), low.1.min(cell.1)), (high.0.max(cell.0), high.1.max(cell.1)))
        });
        let (height, width) = (bottom.saturating_sub(top) + 1, right.saturating_sub(left) + 1);
        let board = self.moved(height, width, |(row, column)| (row - top, column - left));
        if height > width { board.transposed() } else { board }
    }

    /// The same board for all that are turns or reflections of each other.
    pub(super) fn least_image(&self) -> Board {
        let least_flip = |board: Board| {
            let Board { height, width, .. } = board;
            let mirrored = board.moved(height, width, |(row, column)| (row, width - 1 - column));
            let turned = |free: u128| free.reverse_bits() >> (MOST_CELLS - height * width);
            let free =
                board.free.min(mirrored.free).min(turned(board.free)).min(turned(mirrored.free));
            Board { free, ..board }
        };
        let board = least_flip(self.trimmed());
        if board.height == board.width { board.min(least_flip(board.transposed())) } else { board }
    }

    /// The regions that have room for a domino, each where it lies on this board.
    pub(super) fn regions(self) -> impl Iterator<Item = Board> {
        let first_column = (0..self.height).fold(0, |cells, row| cells | self.bit((row, 0)));
        let grown = move |cells: u128| {
            let across = (cells << 1 & !first_column) | (cells & !first_column) >> 1;
            let down = cells.unbounded_shl(self.width) | cells.unbounded_shr(self.width);
            (cells | across | down) & self.free
        };
        let mut rest = self.free;
        let regions = std::iter::from_fn(move || {
            let (mut region, mut before) = (rest.lowest(), 0);
            while region != before {
                (before, region) = (region, grown(region));
            }
            rest ^= region;
            (region != 0).then_some(Board { free: region, ..self })
        });
        regions.filter(|region| region.free.count() > 1)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Board::empty(self.height, self.width) {
            return write!(f, "{}x{}", self.height, self.width);
        }
        let mark = |cell| if self.is_free(cell) { '.' } else { '#' };
        let row = |row| (0..self.width).map(|column| mark((row, column))).collect();
        write!(f, "\"{}\"", (0..self.height).map(row).collect::<Vec<String>>().join("|"))
    }
}
