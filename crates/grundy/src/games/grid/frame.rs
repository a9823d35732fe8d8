//! A rectangle of cells in one word, row by row.

use crate::engine::search::bits::{Bits, Shuffle};

pub(crate) struct Frame<B> {
    pub(crate) height: u32,
    pub(crate) width: u32,
    /// Multiplies where dividing by the width would be slow.
    inverse: u32,
    not_last_column: B,
    pub(crate) first_row: B,
    pub(crate) first_column: B,
    mirror: Shuffle<B>,
    transpose: Shuffle<B>,
}

impl<B: Bits> Frame<B> {
    pub(crate) fn new(height: u32, width: u32) -> Frame<B> {
        let cells = |keep: &dyn Fn(u32) -> bool| {
            let kept = (0..height * width).filter(|&cell| keep(cell));
            kept.fold(B::NONE, |set, cell| set | B::ONE << cell)
        };
        let shuffle = |to: &dyn Fn(u32, u32) -> u32| {
            Shuffle::new(height * width, |cell| Some(to(cell / width, cell % width)))
        };
        Frame {
            height,
            width,
            inverse: (1u32 << 16).div_ceil(width),
            not_last_column: cells(&|cell| cell % width != width - 1),
            first_row: cells(&|cell| cell < width),
            first_column: cells(&|cell| cell % width == 0),
            mirror: shuffle(&|row, column| row * width + width - 1 - column),
            transpose: shuffle(&|row, column| column * height + row),
        }
    }

    /// The row and the column of a cell.
    #[inline(always)]
    pub(crate) fn place(&self, cell: u32) -> (u32, u32) {
        let row = (cell * self.inverse) >> 16;
        (row, cell - row * self.width)
    }

    /// The first cell of the first row that holds any of `cells`.
    #[inline(always)]
    pub(crate) fn top(&self, cells: B) -> u32 {
        self.place(cells.first()).0 * self.width
    }

    /// The cells whose neighbour to the right is among `cells`.
    #[inline(always)]
    pub(crate) fn left_of(&self, cells: B) -> B {
        cells >> 1 & self.not_last_column
    }

    #[inline(always)]
    pub(crate) fn right_of(&self, cells: B) -> B {
        (cells & self.not_last_column) << 1
    }

    /// A frame of one row may be as wide as its word, which is too far for one shift.
    #[inline(always)]
    pub(crate) fn above(&self, cells: B) -> B {
        cells >> 1 >> (self.width - 1)
    }

    /// It may hold cells past the last row.
    #[inline(always)]
    pub(crate) fn below(&self, cells: B) -> B {
        cells << 1 << (self.width - 1)
    }

    #[inline(always)]
    pub(crate) fn around(&self, cells: B) -> B {
        self.left_of(cells) | self.right_of(cells) | self.above(cells) | self.below(cells)
    }

    /// Passes on each connected region of some cells.
    #[inline(always)]
    pub(crate) fn each_region(&self, mut cells: B, mut each: impl FnMut(B)) {
        let (across, down) = (cells & self.left_of(cells), cells & self.above(cells));
        while cells != B::NONE {
            let mut region = cells.lowest();
            loop {
                // A carry runs to the end of each row's run in one step.
                let mut grown = region | across.plus(region & across) ^ across;
                grown = grown | self.below(grown & down) | self.above(grown) & down;
                grown = grown | grown >> 1 & across;
                grown = grown | self.below(grown & down) | grown >> 1 & across;
                let is_whole = grown == region || grown == cells;
                region = grown;
                if is_whole {
                    break;
                }
            }
            each(region);
            cells = cells ^ region;
        }
    }

    /// The columns that hold any of `cells`.
    #[inline(always)]
    fn columns(&self, mut cells: B) -> B {
        let mut folded = 1;
        while folded < self.height {
            cells = cells | cells >> (folded * self.width);
            folded *= 2;
        }
        cells & self.first_row
    }

    /// The least flip of some layers, in the corner. The first layer holds the cells of all.
    #[inline(always)]
    pub(crate) fn least<const N: usize>(&self, layers: [B; N]) -> [B; N] {
        if layers[0] == B::NONE {
            return layers;
        }
        let columns = self.columns(layers[0]);
        let (left, right) = (columns.first(), self.width - columns.end());
        let (top, bottom) = (self.top(layers[0]), self.place(layers[0].end() - 1).0 * self.width);
        let spare = B::BITS - (bottom - top + self.width - left - right);
        let upright = layers.map(|layer| layer >> (top + left));
        let mirrored = layers.map(|layer| self.mirror.apply(layer) >> (top + right));
        let turned = |image: [B; N]| image.map(|layer| layer.reversed() >> spare);
        upright.min(mirrored).min(turned(upright).min(turned(mirrored)))
    }

    /// The same cells in the frame whose rows are these columns.
    #[inline(always)]
    pub(crate) fn transposed(&self, cells: B) -> B {
        self.transpose.apply(cells)
    }
}
