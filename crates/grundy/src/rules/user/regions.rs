//! Cuts a board of letters into the regions that its cells have been joined in.

/// Disjoint sets of cells. Each cell points to an earlier one of its set, or to itself.
pub(super) struct Joined(Vec<u32>);

/// What a cell that is in no set points to.
const NOWHERE: u32 = u32::MAX;

impl Joined {
    pub(super) fn new(cells: usize) -> Joined {
        Joined(vec![NOWHERE; cells])
    }

    /// The cells that are not `wall`, joined along their sides and at their corners.
    pub(super) fn between_walls(width: usize, cells: &[u8], wall: u8) -> Joined {
        let mut joined = Joined::new(cells.len());
        for cell in (0..cells.len()).filter(|&cell| cells[cell] != wall) {
            let (row, column) = (cell / width, cell % width);
            for row in row.saturating_sub(1)..=row {
                let near =
                    row * width + column.saturating_sub(1)..row * width + width.min(column + 2);
                near.filter(|&near| cells[near] != wall).for_each(|near| joined.join(cell, near));
            }
        }
        joined
    }

    fn first(&mut self, mut cell: usize) -> usize {
        if self.0[cell] == NOWHERE {
            self.0[cell] = cell as u32;
        }
        while self.0[cell] as usize != cell {
            self.0[cell] = self.0[self.0[cell] as usize];
            cell = self.0[cell] as usize;
        }
        cell
    }

    pub(super) fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.first(one), self.first(other));
        self.0[one.max(other)] = one.min(other) as u32;
    }

    /// Passes on a board for each set, with `wall` in the cells that are not of it. It is the least
    /// rectangle around the set if it is to be `cropped`, and otherwise as large as before.
    pub(super) fn each_region(
        mut self,
        width: usize,
        cells: &[u8],
        wall: u8,
        cropped: bool,
        mut region: impl FnMut([usize; 2], &[u8]),
    ) {
        let mut members = Vec::with_capacity(cells.len());
        for cell in 0..cells.len() {
            if self.0[cell] != NOWHERE {
                members.push((self.first(cell), cell));
            }
        }
        members.sort_unstable();
        let mut drawn = Vec::new();
        for set in members.chunk_by(|a, b| a.0 == b.0) {
            let columns = set.iter().map(|&(_, cell)| cell % width);
            let (left, right) =
                columns.fold((width, 0), |(low, high), it| (low.min(it), high.max(it)));
            let top = set[0].1 / width;
            let (top, left, size) = match cropped {
                true => (top, left, [set[set.len() - 1].1 / width + 1 - top, right + 1 - left]),
                false => (0, 0, [cells.len() / width, width]),
            };
            drawn.clear();
            drawn.resize(size[0] * size[1], wall);
            for &(_, cell) in set {
                drawn[(cell / width - top) * size[1] + cell % width - left] = cells[cell];
            }
            region(size, &drawn);
        }
    }
}
