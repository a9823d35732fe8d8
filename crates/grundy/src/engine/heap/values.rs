//! A nim-sequence in the narrowest integers that hold it.

use crate::error::{Error, Result};
use crate::ruleset::meter::{Lease, Meter};

/// An integer type that values are stored in.
pub(super) trait Cell: Copy + Default + Ord + Into<u64> + Send + Sync + 'static {
    const MAX: usize;

    /// Keeps the low bits of `value`.
    fn new(value: usize) -> Self;

    fn index(self) -> usize;
}

macro_rules! cell {
    ($($type:ty),*) => {$(
        impl Cell for $type {
            const MAX: usize = <$type>::MAX as usize;

            #[inline(always)]
            fn new(value: usize) -> Self {
                value as $type
            }

            #[inline(always)]
            fn index(self) -> usize {
                self as usize
            }
        }
    )*};
}
cell!(u8, u16, u32);

pub(super) enum Cells {
    Narrow(Vec<u8>),
    Middle(Vec<u16>),
    Wide(Vec<u32>),
}

/// Evaluates `$body` with `$name` bound to the vector inside some [`Cells`].
macro_rules! with_cells {
    ($cells:expr, $name:ident => $body:expr) => {
        match $cells {
            $crate::engine::heap::values::Cells::Narrow($name) => $body,
            $crate::engine::heap::values::Cells::Middle($name) => $body,
            $crate::engine::heap::values::Cells::Wide($name) => $body,
        }
    };
}
pub(super) use with_cells;

/// Why a kernel stopped extending a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    Reached,
    /// The next value does not fit the cells.
    Overflow,
}

/// The values of heaps 0, 1, 2 and so on.
pub(super) struct Values {
    pub(super) cells: Cells,
    pub(super) lease: Lease,
}

impl Values {
    pub(super) fn new(meter: &Meter) -> Values {
        Values { cells: Cells::Narrow(Vec::new()), lease: meter.lease() }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        with_cells!(&self.cells, cells => cells.len())
    }

    #[inline]
    pub(super) fn get(&self, heap: u64) -> Option<u64> {
        let heap = usize::try_from(heap).ok()?;
        with_cells!(&self.cells, cells => cells.get(heap).map(|&value| value.into()))
    }

    /// Moves the values to the next wider cells.
    pub(super) fn widen(&mut self, meter: &Meter) -> Result<()> {
        fn copy<A: Cell, B: Cell>(cells: &[A], lease: &mut Lease) -> Result<Vec<B>> {
            let mut wider = Vec::new();
            lease.reserve(&mut wider, cells.len())?;
            wider.extend(cells.iter().map(|value| B::new(value.index())));
            Ok(wider)
        }
        let mut lease = meter.lease();
        self.cells = match &self.cells {
            Cells::Narrow(cells) => Cells::Middle(copy(cells, &mut lease)?),
            Cells::Middle(cells) => Cells::Wide(copy(cells, &mut lease)?),
            Cells::Wide(_) => return Err(Error::limit("the values no longer fit in 32 bits")),
        };
        self.lease = lease;
        Ok(())
    }
}
