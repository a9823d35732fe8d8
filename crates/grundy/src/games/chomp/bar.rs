//! What is left of a Chomp bar.

use std::fmt;

use smallvec::SmallVec;

use crate::text::Commas;

/// Rows of equal length, one under another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Block {
    pub(super) rows: u64,
    pub(super) length: u64,
}

/// Blocks of strictly falling length, so that a bar of any size is small. The poison is counted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bar(SmallVec<[Block; 2]>);

impl Bar {
    /// Joins blocks of equal length and drops empty ones. Lengths must not grow.
    pub(super) fn new(blocks: impl IntoIterator<Item = Block>) -> Bar {
        let mut joined: SmallVec<[Block; 2]> = SmallVec::new();
        for block in blocks.into_iter().filter(|block| block.rows > 0 && block.length > 0) {
            match joined.last_mut() {
                Some(last) if last.length == block.length => last.rows += block.rows,
                _ => joined.push(block),
            }
        }
        Bar(joined)
    }

    pub(super) fn blocks(&self) -> &[Block] {
        &self.0
    }

    /// The length of each row, from the top.
    pub(super) fn rows(&self) -> impl Iterator<Item = u64> + Clone {
        self.0.iter().flat_map(|block| (0..block.rows).map(|_| block.length))
    }

    pub(super) fn height(&self) -> u64 {
        self.0.iter().map(|block| block.rows).sum()
    }

    pub(super) fn width(&self) -> u64 {
        self.0.first().map_or(0, |block| block.length)
    }

    /// The bar with rows and columns exchanged.
    pub(super) fn transposed(&self) -> Bar {
        let (mut height, mut columns) = (self.height(), 0);
        Bar::new(self.0.iter().rev().map(|block| {
            let turned = Block { rows: block.length - columns, length: height };
            (height, columns) = (height - block.rows, block.length);
            turned
        }))
    }

    /// The bar or its transpose, whichever is no taller than it is wide.
    pub(super) fn lying(&self) -> Bar {
        if self.height() > self.width() { self.transposed() } else { self.clone() }
    }

    /// What is left after eating the square at `row` and `column`, counted from 1, with everything
    /// below it and to its right.
    pub(super) fn bitten(&self, row: u64, column: u64) -> Bar {
        let mut above = row - 1;
        Bar::new(self.0.iter().flat_map(|block| {
            let whole = block.rows.min(above);
            above -= whole;
            let cut = Block { rows: block.rows - whole, length: block.length.min(column - 1) };
            [Block { rows: whole, ..*block }, cut]
        }))
    }
}

impl fmt::Display for Bar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.blocks() {
            [Block { rows: rows @ 2.., length }] => write!(f, "{rows}x{length}"),
            _ => write!(f, "{}", Commas(self.rows())),
        }
    }
}
