//! Splitting a board into its regions, and choosing one image of each.

use std::cmp::Ordering;

use super::board::{Board, Cell, EMPTY, FIRST_COLUMN, Mark, Marks};
use crate::engine::search::bits::Bits;

impl<const LAYERS: usize> Board<LAYERS> {
    /// Passes on each connected region of two or more marked cells, trimmed, and as the same board
    /// however it was flipped.
    #[inline]
    pub(crate) fn regions(&self, mut region: impl FnMut(Self)) {
        match &self.marks {
            Marks::Words(words) => {
                let (width, mut rest) = (self.width(), words[0]);
                while rest != 0 {
                    let cells = first_region(rest, width);
                    rest ^= cells;
                    if cells != cells.lowest() {
                        region(Self::least_flip_of_words(words.map(|word| word & cells), width));
                    }
                }
            }
            Marks::Bytes(_) => self.large_regions(&mut region),
        }
    }

    /// The same board for all turns of one of the [`regions`](Self::regions). It is no taller than
    /// it is wide.
    pub(crate) fn least_turn(self) -> Self {
        match self.height.cmp(&self.width) {
            Ordering::Less => self,
            Ordering::Equal => self.transposed().least_flip().min(self),
            Ordering::Greater => self.transposed().least_flip(),
        }
    }

    /// The least rectangle around some cells, with only those marked. `None` if there are none.
    pub(crate) fn around(&self, cells: &[Cell]) -> Option<Self> {
        let (rows, columns) = (cells.iter().map(|cell| cell.0), cells.iter().map(|cell| cell.1));
        let (top, left) = (rows.clone().min()?, columns.clone().min()?);
        let (height, width) = (rows.max()? + 1 - top, columns.max()? + 1 - left);
        let index = |(row, column): Cell| (row * width + column) as usize;
        let mut marks = vec![EMPTY; (height * width) as usize];
        for &cell in cells {
            marks[index((cell.0 - top, cell.1 - left))] = self.mark(cell);
        }
        Some(Board::new(height, width, |cell| marks[index(cell)]))
    }

    /// How many blocks of two by two cells that pass `test` lie in the largest patch of them.
    /// Searches grow exponentially with this, since a move in a patch seldom splits the board.
    pub(crate) fn largest_patch(&self, test: impl Fn([Mark; 4]) -> bool) -> u32 {
        let blocks = Board::<1>::new(self.height(), self.width(), |(row, column)| {
            let corners = [(0, 0), (0, 1), (1, 0), (1, 1)];
            test(corners.map(|(down, across)| self.mark((row + down, column + across)))).into()
        });
        let mut largest = 0;
        blocks.regions(|patch| largest = largest.max(patch.marked().count()));
        largest as u32
    }

    fn large_regions(&self, region: &mut dyn FnMut(Self)) {
        let mut seen = vec![false; (self.height() * self.width()) as usize];
        let mut is_new = |cell| {
            self.mark(cell) != EMPTY
                && !std::mem::replace(&mut seen[self.index(cell) as usize], true)
        };
        let mut cells = Vec::new();
        for start in self.cells() {
            cells.clear();
            cells.extend(is_new(start).then_some(start));
            let mut next = 0;
            while let Some(&(row, column)) = cells.get(next) {
                let (above, before) = (row.wrapping_sub(1), column.wrapping_sub(1));
                let near = [(above, column), (row, before), (row, column + 1), (row + 1, column)];
                cells.extend(near.into_iter().filter(|&cell| is_new(cell)));
                next += 1;
            }
            if cells.len() > 1
                && let Some(board) = self.around(&cells)
            {
                region(board.least_flip());
            }
        }
    }

    /// The least of the four flips of a trimmed board.
    fn least_flip(self) -> Self {
        match &self.marks {
            Marks::Words(words) => Self::least_flip_of_words(*words, self.width()),
            Marks::Bytes(bytes) => {
                let flipped = bytes.chunks(self.width.into()).rev().collect::<Vec<_>>().concat();
                let least = [&bytes[..], &flipped].map(|image| {
                    let turned: Box<[Mark]> = image.iter().rev().copied().collect();
                    turned.min(image.into())
                });
                let [one, other] = least;
                Board { marks: Marks::Bytes(one.min(other)), ..self }
            }
        }
    }

    /// Trims a connected region whose rows are `stride` bits apart, and takes its least flip.
    #[inline(always)]
    fn least_flip_of_words(words: [u64; LAYERS], stride: u32) -> Self {
        let top = words[0].first() / stride * stride;
        let (mut columns, mut rest, mut height) = (0, words[0] >> top, 0);
        while rest != 0 {
            (columns, rest, height) = (columns | rest, rest.unbounded_shr(stride), height + 1);
        }
        columns &= u64::MAX >> (u64::BITS - stride);
        let (left, width) = (columns.first(), columns.end() - columns.first());
        let (mut upright, mut flipped) = ([0; LAYERS], [0u64; LAYERS]);
        for row in 0..height {
            for layer in 0..LAYERS {
                let cells = (words[layer] >> (top + row * stride) & columns) >> left;
                upright[layer] |= cells << (row * width);
                flipped[layer] = flipped[layer].unbounded_shl(width) | cells;
            }
        }
        let turned = |image: [u64; LAYERS]| {
            image.map(|word| word.reverse_bits() >> (u64::BITS - height * width))
        };
        let least = upright.min(flipped).min(turned(upright).min(turned(flipped)));
        Board { height: height as u16, width: width as u16, marks: Marks::Words(least) }
    }
}

/// The region that holds the first of some cells.
#[inline]
fn first_region(cells: u64, width: u32) -> u64 {
    // The cells that are joined to the one before them in their row.
    let joined = cells & cells << 1 & !FIRST_COLUMN[width as usize];
    let mut region = cells.lowest();
    loop {
        // A carry runs to the end of each row's run in one step.
        let next = region << 1 & joined;
        let onward = next | (joined.wrapping_add(next) ^ joined) & joined;
        let across = region | onward | (region & joined) >> 1;
        let grown = (across | across.unbounded_shl(width) | across.unbounded_shr(width)) & cells;
        if grown == region || grown == cells {
            return grown;
        }
        region = grown;
    }
}
