//! Numbers the staircases inside a bounding shape, with no gaps and no hashing.
//!
//! The last row is the most significant and longer rows come first. So a move always raises the
//! rank, and a *block*, the ways to fill the first `level` rows above a row of length `floor`, is a
//! run of consecutive ranks. The block over a higher floor is a prefix of that over a lower one.

/// The sizes of all blocks. Sizes saturate, so those of hopeless shapes are lower bounds.
pub(super) struct Ranks {
    /// For each level from 1, its block sizes by floor, ending with a zero.
    sizes: Vec<u64>,
    starts: Vec<usize>,
}

impl Ranks {
    /// The memory that [`new`](Self::new) takes.
    pub(super) fn bytes(rows: &[u64]) -> u64 {
        super::shape::cells(rows).saturating_add(3 * rows.len() as u64).saturating_mul(8)
    }

    pub(super) fn new(rows: &[u64]) -> Ranks {
        let entries = rows.iter().map(|&length| length as usize + 2).sum();
        let mut ranks = Ranks { sizes: vec![0; entries], starts: vec![0] };
        for (row, &length) in rows.iter().enumerate() {
            let start = ranks.starts[row];
            ranks.starts.push(start + length as usize + 2);
            for floor in (0..=length as usize).rev() {
                ranks.sizes[start + floor] =
                    ranks.sizes[start + floor + 1].saturating_add(ranks.size(row, floor));
            }
        }
        ranks
    }

    /// The number of rows.
    pub(super) fn levels(&self) -> usize {
        self.starts.len() - 1
    }

    /// The greatest length of the last row of `level`.
    pub(super) fn width(&self, level: usize) -> usize {
        self.starts[level] - self.starts[level - 1] - 2
    }

    /// The size of the block of `level` rows over `floor`.
    #[inline]
    pub(super) fn size(&self, level: usize, floor: usize) -> u64 {
        if level == 0 { 1 } else { self.sizes[self.starts[level - 1] + floor] }
    }

    /// The block sizes of `level`, which is at least 1, by floor.
    #[inline]
    pub(super) fn sizes(&self, level: usize) -> &[u64] {
        &self.sizes[self.starts[level - 1]..self.starts[level]]
    }

    /// The number of staircases, the empty one included.
    pub(super) fn count(&self) -> u64 {
        self.size(self.levels(), 0)
    }

    /// What a row, counted from 0, adds to the rank when it has this length.
    #[inline]
    pub(super) fn term(&self, row: usize, length: usize) -> u64 {
        self.sizes[self.starts[row] + length + 1]
    }

    /// The rank of the first `level` rows of a staircase. Missing rows are empty.
    pub(super) fn rank(&self, level: usize, rows: &[u64]) -> u64 {
        (0..level).map(|row| self.term(row, rows.get(row).map_or(0, |&n| n as usize))).sum()
    }

    /// Fills `rows` with the staircase of that rank among those with so many rows.
    pub(super) fn unrank(&self, mut rank: u64, rows: &mut [usize]) {
        for (row, length) in rows.iter_mut().enumerate().rev() {
            *length = self.sizes(row + 1).partition_point(|&size| size > rank) - 1;
            rank -= self.term(row, *length);
        }
    }
}
