//! The eight ways to turn and flip a rectangle.

/// Rows and columns are exchanged first, if at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn(u8);

/// A set of turns, with a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turns(u8);

impl Turns {
    pub(crate) const NONE: Turns = Turns(1);

    /// Those that pass `test`, which must be a group.
    pub(crate) fn such_that(mut test: impl FnMut(Turn) -> bool) -> Turns {
        Turns(Turn::all().filter(|&turn| test(turn)).fold(1, |set, turn| set | 1 << turn.0))
    }

    #[inline]
    pub(crate) fn has(self, turn: Turn) -> bool {
        self.0 >> turn.0 & 1 == 1
    }

    /// Whether any of them exchanges rows and columns.
    #[inline]
    pub(crate) fn transpose(self) -> bool {
        self.after_transposing().0 != 0
    }

    /// What those that exchange rows and columns go on to do.
    #[inline]
    pub(crate) fn after_transposing(self) -> Turns {
        Turns(self.0 >> Turn::TRANSPOSE.0)
    }

    /// The turn that gives the same image for all that these lead to: no taller than it must be, and
    /// then the first in reading order.
    #[inline]
    pub(crate) fn least(self, size: [usize; 2], cells: &[u8]) -> Turn {
        let order = |a: &Turn, b: &Turn| {
            (a.size(size).cmp(&b.size(size)))
                .then_with(|| a.apply(size, cells).cmp(b.apply(size, cells)))
        };
        // Turning a single row over changes nothing.
        let is_new = |turn: &Turn| size[0] > 1 || !turn.has(Turn::FLIP) || !self.has(Turn::FLIP);
        Turn::all()
            .filter(|&turn| self.has(turn))
            .filter(is_new)
            .min_by(order)
            .unwrap_or(Turn::NONE)
    }
}

impl Turn {
    pub(crate) const NONE: Turn = Turn(0);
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
        let [height, width] = self.size(size).map(|side| side as isize);
        let across = size[1] as isize;
        let [down, right] = if self.has(Turn::TRANSPOSE) { [1, across] } else { [across, 1] };
        let from = |back: bool, step: isize, count: isize| {
            if back { ((count - 1) * step, -step) } else { (0, step) }
        };
        let (top, down) = from(self.has(Turn::FLIP), down, height);
        let (left, right) = from(self.has(Turn::MIRROR), right, width);
        let (mut at, mut column) = (top + left, 0);
        (0..cells.len()).map(move |_| {
            let cell = cells[at as usize];
            (at, column) = if column + 1 < width {
                (at + right, column + 1)
            } else {
                (at + down - column * right, 0)
            };
            cell
        })
    }
}
