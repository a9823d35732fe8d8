//! A rectangle of marked cells: bitboards if it fits a word, and otherwise a byte for each cell.

use crate::engine::search::bits::Bits;

/// A row and a column, counted from 0.
pub(crate) type Cell = (u32, u32);

/// What a cell holds, with a bit for each layer. Every mark but [`EMPTY`] is odd.
pub(crate) type Mark = u8;

/// The mark that keeps the parts of a board apart.
pub(crate) const EMPTY: Mark = 0;

/// Where the second of two neighbouring cells is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Across,
    Down,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Board<const LAYERS: usize = 1> {
    pub(super) height: u16,
    pub(super) width: u16,
    pub(super) marks: Marks<LAYERS>,
}

/// Row by row. The size alone decides the variant, so equal boards compare equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Marks<const LAYERS: usize> {
    Words([u64; LAYERS]),
    Bytes(Box<[Mark]>),
}

/// For each width, the cells of a word that start a row.
pub(super) const FIRST_COLUMN: [u64; 65] = {
    let (mut columns, mut width) = ([0; 65], 1);
    while width <= 64 {
        let mut cell = 0;
        while cell < 64 {
            columns[width] |= 1 << cell;
            cell += width;
        }
        width += 1;
    }
    columns
};

impl<const LAYERS: usize> Board<LAYERS> {
    /// A board of from 1 to [`MOST_CELLS`](super::MOST_CELLS) cells.
    pub(crate) fn new(height: u32, width: u32, mut mark: impl FnMut(Cell) -> Mark) -> Self {
        let marks = if height * width <= u64::BITS {
            let mut words = [0; LAYERS];
            for (index, cell) in cells(height, width).enumerate() {
                let mark = mark(cell);
                for (layer, word) in words.iter_mut().enumerate() {
                    *word |= u64::from(mark >> layer & 1) << index;
                }
            }
            Marks::Words(words)
        } else {
            Marks::Bytes(cells(height, width).map(mark).collect())
        };
        Board { height: height as u16, width: width as u16, marks }
    }

    pub(crate) fn height(&self) -> u32 {
        self.height.into()
    }

    pub(crate) fn width(&self) -> u32 {
        self.width.into()
    }

    /// Every cell, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<LAYERS> {
        cells(self.height(), self.width())
    }

    /// The cells that are not [`EMPTY`], in reading order.
    pub(crate) fn marked(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| self.mark(cell) != EMPTY)
    }

    /// A cell's place in reading order.
    pub(crate) fn index(&self, (row, column): Cell) -> u32 {
        row * self.width() + column
    }

    pub(crate) fn cell(&self, index: u32) -> Cell {
        (index / self.width(), index % self.width())
    }

    /// What a cell holds. All around the board is [`EMPTY`].
    #[inline]
    pub(crate) fn mark(&self, cell: Cell) -> Mark {
        let inside = cell.0 < self.height() && cell.1 < self.width();
        if inside { self.mark_at(self.index(cell)) } else { EMPTY }
    }

    #[inline]
    pub(crate) fn mark_at(&self, index: u32) -> Mark {
        match &self.marks {
            Marks::Words(words) => {
                words.iter().rev().fold(0, |mark, word| mark << 1 | (word >> index & 1) as Mark)
            }
            Marks::Bytes(bytes) => bytes[index as usize],
        }
    }

    /// The board with new marks at two indexes.
    #[inline]
    pub(crate) fn with(&self, changes: [(u32, Mark); 2]) -> Self {
        let mut board = self.clone();
        for (index, mark) in changes {
            match &mut board.marks {
                Marks::Words(words) => {
                    for (layer, word) in words.iter_mut().enumerate() {
                        *word = *word & !(1 << index) | u64::from(mark >> layer & 1) << index;
                    }
                }
                Marks::Bytes(bytes) => bytes[index as usize] = mark,
            }
        }
        board
    }

    /// The indexes of each two neighbours that hold these marks, neither of which is [`EMPTY`].
    #[inline]
    pub(crate) fn pairs(&self, way: Way, marks: [Mark; 2]) -> impl Iterator<Item = [u32; 2]> {
        let step = if way == Way::Across { 1 } else { self.width() };
        let (found, to_look_at) = match &self.marks {
            Marks::Words(words) => {
                let [first, second] = marks.map(|mark| {
                    let layers = words.iter().enumerate();
                    layers.fold(u64::MAX, |cells, (layer, &word)| {
                        cells & if mark >> layer & 1 == 1 { word } else { !word }
                    })
                });
                let wrapped =
                    if way == Way::Across { FIRST_COLUMN[self.width as usize] } else { 0 };
                (first & (second & !wrapped).unbounded_shr(step), 0)
            }
            Marks::Bytes(bytes) => (0, bytes.len() as u32 - step),
        };
        let looked_at = (0..to_look_at).filter(move |&index| {
            [self.mark_at(index), self.mark_at(index + step)] == marks
                && (way == Way::Down || !(index + 1).is_multiple_of(self.width()))
        });
        found.members().chain(looked_at).map(move |index| [index, index + step])
    }

    /// The cells that hold a mark, in reading order. They must fit the word.
    pub(crate) fn cells_with<B: Bits>(&self, mark: Mark) -> B {
        let indexes =
            (0..self.height() * self.width()).filter(|&index| self.mark_at(index) == mark);
        indexes.fold(B::NONE, |cells, index| cells | B::ONE << index)
    }

    /// The board without its empty margins, if that is what it takes to have at most so many cells.
    pub(crate) fn within(&self, most: u32) -> Option<Self> {
        let fits = |board: &Self| board.height() * board.width() <= most;
        if fits(self) {
            return Some(self.clone());
        }
        self.around(&self.marked().take(most as usize + 1).collect::<Vec<_>>()).filter(fits)
    }

    pub(crate) fn transposed(&self) -> Self {
        Board::new(self.width(), self.height(), |(row, column)| self.mark((column, row)))
    }
}

fn cells(height: u32, width: u32) -> impl Iterator<Item = Cell> {
    (0..height).flat_map(move |row| (0..width).map(move |column| (row, column)))
}
