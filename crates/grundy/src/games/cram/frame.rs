//! Cram boards as sets of bits, and the regions that they fall into.
//!
//! Functions that take `N` boards have no branch on any one of them, so that the compiler turns
//! their loops into vector code.

use crate::engine::search::bits::Bits;

/// A grid that fills a word, row by row. It is at least as wide as it is high.
pub(super) struct Frame<B> {
    pub(super) height: u32,
    pub(super) width: u32,
    not_first_column: B,
    not_last_column: B,
    first_row: B,
    /// Shifts that, one after another, bring every row down to the first.
    folds: [u32; 4],
    /// 2^16 divided by the width.
    reciprocal: u32,
}

impl<B: Bits> Frame<B> {
    pub(super) fn new(height: u32) -> Frame<B> {
        let width = B::BITS / height;
        let mut frame = Frame {
            height,
            width,
            not_first_column: B::NONE,
            not_last_column: B::NONE,
            first_row: B::NONE,
            folds: [1, 2, 4, 8].map(|rows| if rows < height { rows * width } else { 0 }),
            reciprocal: (1u32 << 16).div_ceil(width),
        };
        frame.not_first_column = frame.cells_where(|_, column| column != 0);
        frame.not_last_column = frame.cells_where(|_, column| column != width - 1);
        frame.first_row = frame.cells_where(|row, _| row == 0);
        frame
    }

    /// Whether a board that is at least as wide as it is high fits.
    pub(super) fn holds(&self, height: u32, width: u32) -> bool {
        height <= self.height && width <= self.width
    }

    /// The set of the cells at these rows and columns.
    pub(super) fn place(&self, cells: impl Iterator<Item = (u32, u32)>) -> B {
        cells.fold(B::NONE, |set, (row, column)| set | B::ONE << (row * self.width + column))
    }

    /// The set of the cells whose row and column pass a test.
    pub(super) fn cells_where(&self, keep: impl Fn(u32, u32) -> bool) -> B {
        let all = (0..self.height * self.width).map(|cell| (cell / self.width, cell % self.width));
        self.place(all.filter(|&(row, column)| keep(row, column)))
    }

    #[inline(always)]
    pub(super) fn row_of(&self, cell: u32) -> u32 {
        (cell * self.reciprocal) >> 16
    }

    /// The columns that hold any of `cells`.
    #[inline(always)]
    pub(super) fn columns(&self, cells: B) -> B {
        self.folds.iter().fold(cells, |cells, &shift| cells | cells >> shift) & self.first_row
    }

    /// The greatest row and the greatest column among some cells.
    #[inline(always)]
    pub(super) fn far_corner(&self, cells: B) -> [u32; 2] {
        [self.row_of(cells.end() - 1), self.columns(cells).end() - 1]
    }

    /// The cells whose neighbour to the right, to the left, below and above is in `cells`.
    #[inline(always)]
    pub(super) fn beside(&self, cells: B) -> [B; 4] {
        // A frame of one row is as wide as its word, which is too far for one shift.
        let step = (self.width - 1) % B::BITS;
        let (right, left) = (cells >> 1 & self.not_last_column, cells << 1 & self.not_first_column);
        [right, left, cells >> 1 >> step, cells << 1 << step]
    }

    /// The cells with a neighbour in `cells`.
    #[inline(always)]
    pub(super) fn near(&self, cells: B) -> B {
        let [right, left, below, above] = self.beside(cells);
        right | left | below | above
    }

    /// The free cells that have just one free neighbour, on which they hang.
    #[inline(always)]
    pub(super) fn dead_ends(&self, free: B) -> B {
        let [right, left, below, above] = self.beside(free);
        free & ((right | left) ^ (below | above)) & !(right & left) & !(below & above)
    }

    /// Drops the cells that change nothing. Those are all but one of the dead ends that hang on a
    /// cell, and any other cell whose every neighbour has a dead end: a domino on it could as well
    /// cover that dead end, which it makes useless.
    #[inline(always)]
    fn pruned(&self, free: B) -> B {
        let ends = self.dead_ends(free);
        let [right, left, below, above] = self.beside(ends);
        let spare = self.beside(free & right & left)[0]
            | self.beside(free & below & (right | left))[3]
            | self.beside(free & above & (right | left | below))[2];
        let without_end = free & !(right | left | below | above);
        free & (ends | self.near(without_end)) & !spare
    }

    /// Leaves on each board what needs a search, and returns the nimbers of the rest.
    #[inline(always)]
    pub(super) fn simplify<const N: usize>(&self, boards: &mut [B; N]) -> [u32; N] {
        let mut nimbers = [0; N];
        for lane in 0..N {
            let free = self.pruned(boards[lane]);
            let ends = self.dead_ends(free);
            let lone_dominoes = ends & self.near(ends);
            (boards[lane], nimbers[lane]) = (free ^ lone_dominoes, lone_dominoes.count() / 2 % 2);
        }
        nimbers
    }

    /// Takes from each board the region that holds its first cell.
    #[inline(always)]
    pub(super) fn take_regions<const N: usize>(&self, boards: &mut [B; N]) -> [B; N] {
        let row = self.width % B::BITS;
        let (mut regions, mut links) = (*boards, *boards);
        for lane in 0..N {
            regions[lane] = boards[lane].lowest();
            links[lane] = boards[lane] & self.beside(boards[lane])[0];
        }
        let mut gained = [B::ONE; N];
        while union(&gained) != B::NONE {
            for lane in 0..N {
                let (free, links) = (boards[lane], links[lane]);
                let spread = |set: B| set | (set << row | set >> row) & free | set >> 1 & links;
                // The carry of a sum runs to the right end of a row of free cells at once.
                let run = |set: B| set | (set & links).plus(links) ^ links;
                let before = spread(run(spread(run(regions[lane]))));
                regions[lane] = spread(before) | (before & links) << 1;
                gained[lane] = regions[lane] ^ before;
            }
        }
        for lane in 0..N {
            boards[lane] = boards[lane] ^ regions[lane];
        }
        regions
    }
}

#[inline(always)]
fn union<B: Bits, const N: usize>(sets: &[B; N]) -> B {
    sets.iter().fold(B::NONE, |all, &set| all | set)
}
