//! The eight ways to turn and flip a rectangle.

/// Rows and columns are exchanged first, if at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn(u8);

impl Turn {
    pub(crate) const MIRROR: Turn = Turn(1);
    pub(crate) const FLIP: Turn = Turn(2);
    pub(crate) const HALF: Turn = Turn(3);
    pub(crate) const TRANSPOSE: Turn = Turn(4);

    /// The first changes nothing.
    pub(crate) fn all() -> impl Iterator<Item = Turn> + Clone {
        (0..8).map(Turn)
    }

    /// Whether this does `step`, which is one of mirroring, flipping and transposing.
    #[inline]
    pub(crate) fn has(self, step: Turn) -> bool {
        self.0 & step.0 != 0
    }

    #[inline]
    pub(crate) fn size(self, [height, width]: [usize; 2]) -> [usize; 2] {
        if self.has(Turn::TRANSPOSE) { [width, height] } else { [height, width] }
    }

    /// The cells of the image of a rectangle, row by row.
    #[inline]
    pub(crate) fn apply<T: Copy>(self, size: [usize; 2], cells: &[T]) -> impl Iterator<Item = T> {
        let [height, width] = self.size(size);
        let steps = if self.has(Turn::TRANSPOSE) { [1, size[1]] } else { [size[1], 1] };
        (0..height).flat_map(move |row| {
            let row = if self.has(Turn::FLIP) { height - 1 - row } else { row };
            (0..width).map(move |column| {
                let column = if self.has(Turn::MIRROR) { width - 1 - column } else { column };
                cells[row * steps[0] + column * steps[1]]
            })
        })
    }
}
