//! Cram on bitboards, for the pruning search.

use crate::engine::search::bits::{Bits, Shuffle};
use crate::engine::search::{Options, Part, Rules};
use crate::error::Result;

/// Boards are flooded this many at a time, in loops that the compiler turns into vector code.
const LANES: usize = 8;

/// No board of 128 cells has room for more moves.
const MOST_DOMINOES: usize = 240;

/// A grid that fills a word, row by row. It is at least as wide as it is high.
pub(super) struct Frame<B> {
    height: u32,
    width: u32,
    not_first_column: B,
    not_last_column: B,
    first_row: B,
    row_of: [u8; 128],
    mirror: Shuffle<B>,
    transpose: Shuffle<B>,
}

impl<B: Bits> Frame<B> {
    pub(super) fn new(height: u32) -> Frame<B> {
        let width = B::BITS / height;
        let cells = |keep: &dyn Fn(u32) -> bool| {
            let kept = (0..height * width).filter(|&cell| keep(cell));
            kept.fold(B::NONE, |set, cell| set | B::ONE << cell)
        };
        let place = |cell| (cell / width, cell % width);
        Frame {
            height,
            width,
            not_first_column: cells(&|cell| cell % width != 0),
            not_last_column: cells(&|cell| cell % width != width - 1),
            first_row: cells(&|cell| cell < width),
            row_of: std::array::from_fn(|cell| (cell as u32 / width) as u8),
            mirror: Shuffle::new(height * width, |cell| {
                let (row, column) = place(cell);
                Some(row * width + width - 1 - column)
            }),
            transpose: Shuffle::new(height * width, |cell| {
                let (row, column) = place(cell);
                (column < height).then_some(column * width + row)
            }),
        }
    }

    /// Whether a board that is at least as wide as it is high fits.
    pub(super) fn holds(&self, height: u32, width: u32) -> bool {
        height <= self.height && width <= self.width
    }

    /// The set of the cells at these rows and columns.
    pub(super) fn place(&self, cells: impl Iterator<Item = (u32, u32)>) -> B {
        cells.fold(B::NONE, |set, (row, column)| set | B::ONE << (row * self.width + column))
    }

    /// The cells whose neighbour to the right, to the left, below and above is in `cells`.
    #[inline(always)]
    fn beside(&self, cells: B) -> [B; 4] {
        // A frame of one row is as wide as its word, which is too far for one shift.
        let step = self.width - 1;
        let (right, left) = (cells >> 1 & self.not_last_column, cells << 1 & self.not_first_column);
        [right, left, cells >> 1 >> step, cells << 1 << step]
    }

    /// Drops the cells that change nothing: lone ones, and all but one of the dead ends that hang
    /// on the same cell, since only one of those can ever be covered.
    #[inline(always)]
    fn pruned(&self, free: B) -> B {
        let [right, left, below, above] = self.beside(free);
        let (across, down) = (right | left, below | above);
        let ends = free & (across ^ down) & !(right & left) & !(below & above);
        let [end_right, end_left, end_below, end_above] = self.beside(ends);
        let spare = self.beside(free & end_right & end_left)[0]
            | self.beside(free & end_below & (end_right | end_left))[3]
            | self.beside(free & end_above & (end_right | end_left | end_below))[2];
        free & (across | down) & !spare
    }

    /// For each board, the region that holds its first cell.
    #[inline(always)]
    fn first_regions<const N: usize>(&self, boards: &[B; N]) -> [B; N] {
        let mut regions = *boards;
        for region in &mut regions {
            *region = region.lowest();
        }
        loop {
            let mut grew = B::NONE;
            for (region, &free) in regions.iter_mut().zip(boards) {
                let before = *region;
                for _ in 0..2 {
                    let [right, left, below, above] = self.beside(*region);
                    *region = (*region | right | left | below | above) & free;
                }
                grew = grew | (*region ^ before);
            }
            if grew == B::NONE {
                return regions;
            }
        }
    }

    /// Passes on the parts of `free` that need a search, and returns the nim-sum of the others.
    pub(super) fn split(&self, free: B, add: impl FnMut(Part<B>)) -> u32 {
        self.split_from(self.pruned(free), [B::NONE; 2], add)
    }

    /// [`split`](Self::split) for a pruned board, given its first two regions where they are known.
    #[inline(always)]
    fn split_from(
        &self,
        mut free: B,
        [mut region, mut next]: [B; 2],
        mut add: impl FnMut(Part<B>),
    ) -> u32 {
        let mut nimber = 0;
        while free != B::NONE {
            if region == B::NONE {
                [region] = self.first_regions(&[free]);
            }
            match region.count() {
                // Without spare dead ends, the only such region is a single domino.
                ..=3 => nimber ^= 1,
                cells => {
                    if let Some(key) = self.key(region) {
                        add(Part { key, size: self.size(region), most: cells / 2 });
                    }
                }
            }
            (free, region, next) = (free ^ region, next, B::NONE);
        }
        nimber
    }

    /// The moves of a region in the corner. Each has its two cells in its low bytes, and above
    /// them its distance from the middle, which puts it off in the search.
    #[inline(always)]
    fn dominoes<'a>(&self, region: B, dominoes: &'a mut [u32; MOST_DOMINOES]) -> &'a [u32] {
        let last_row = u32::from(self.row_of[region.end() as usize - 1]);
        let last_column = self.columns(region).end() - 1;
        let [right, _, below, _] = self.beside(region);
        let mut count = 0;
        for (starts, down, step) in [(region & below, 1, self.width), (region & right, 0, 1)] {
            for cell in starts.members() {
                let row = u32::from(self.row_of[cell as usize]);
                let column = cell - row * self.width;
                let distance = 14 * (2 * row + down).abs_diff(last_row)
                    + 2 * (2 * column + 1 - down).abs_diff(last_column)
                    + down;
                dominoes[count] = distance << 16 | (cell + step) << 8 | cell;
                count += 1;
            }
        }
        &dominoes[..count]
    }

    /// How hard a region is. These weights, and those of moves, gave the smallest searches.
    #[inline(always)]
    fn size(&self, region: B) -> u32 {
        let [right, left, below, above] = self.beside(region);
        let moves = (region & right).count() + (region & below).count();
        let passed_through = region & ((right & left) | (below & above));
        3 * moves + 16 * passed_through.count()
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

    /// The least of a region's images, in the corner. `None` if the second player wins it by
    /// answering each domino with its image under a half turn.
    #[inline(always)]
    fn key(&self, region: B) -> Option<B> {
        let top = u32::from(self.row_of[region.first() as usize % 128]);
        let mut height = u32::from(self.row_of[(region.end() - 1) as usize % 128]) + 1 - top;
        let columns = self.columns(region);
        let mut width = columns.end() - columns.first();
        let mut region = region >> (top * self.width + columns.first());
        if height > width {
            (region, height, width) = (self.transpose.apply(region), width, height);
        }

        let span = (height - 1) * self.width + width;
        let turned = region.reversed() >> (B::BITS - span);
        if turned == region {
            // A domino overlaps its image only if it covers the centre.
            let centre = B::ONE << (height / 2 * self.width + width / 2);
            if (height | width).is_multiple_of(2) || region & centre == B::NONE {
                return None;
            }
        }
        let mirrored = self.mirror.apply(region) >> (self.width - width);
        let flips = [region, turned, mirrored, mirrored.reversed() >> (B::BITS - span)];
        let key = flips[0].min(flips[1]).min(flips[2].min(flips[3]));
        Some(if height == width { self.least_transpose(&flips).min(key) } else { key })
    }

    fn least_transpose(&self, images: &[B; 4]) -> B {
        images.iter().fold(!B::NONE, |least, &image| least.min(self.transpose.apply(image)))
    }
}

impl<B: Bits> Rules for Frame<B> {
    type Key = B;

    fn name(&self) -> &str {
        "Cram"
    }

    #[inline(always)]
    fn options(&self, region: B, options: &mut Options<'_, B>) -> Result<bool> {
        let mut dominoes = [0; MOST_DOMINOES];
        for batch in self.dominoes(region, &mut dominoes).chunks(LANES) {
            let mut boards = [B::NONE; LANES];
            for (board, &domino) in boards.iter_mut().zip(batch) {
                *board = region ^ B::ONE << (domino & 127) ^ B::ONE << (domino >> 8 & 127);
            }
            for board in &mut boards {
                *board = self.pruned(*board);
            }
            let firsts = self.first_regions(&boards);
            let mut rests = boards;
            for (rest, &first) in rests.iter_mut().zip(&firsts) {
                *rest = *rest ^ first;
            }
            let seconds = self.first_regions(&rests);
            for (lane, &domino) in batch.iter().enumerate() {
                let nimber = self.split_from(
                    boards[lane],
                    [firsts[lane], seconds[lane]],
                    #[inline(always)]
                    |part| options.add(part),
                );
                options.end_move(nimber, domino >> 16);
            }
            if options.suffice() {
                break;
            }
        }
        Ok(true)
    }
}
