//! A nim-sequence in the narrowest integers that hold it.

use crate::budget::meter::{Lease, Meter, out_of_memory};
use crate::engine::cell::Cell;
use crate::error::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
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

/// Something that computes values.
pub(super) trait Kernel {
    /// Extends `values`, which has the room, to `len` values. Whatever happens, it leaves only
    /// values that are certain, and can be called again.
    fn extend<C: Cell>(&mut self, values: &mut Vec<C>, len: usize, meter: &Meter) -> Result<Stop>;
}

/// The values of heaps 0, 1, 2 and so on.
pub(super) struct Values {
    pub(super) cells: Cells,
    lease: Lease,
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

    /// Makes room for `len` values. It grows in small steps, since a long run fills the memory.
    pub(super) fn reserve(&mut self, len: usize) -> Result<()> {
        fn grow<C>(cells: &mut Vec<C>, len: usize, lease: &mut Lease) -> Result<()> {
            if len > cells.capacity() {
                let capacity = len.max(cells.capacity() / 8 * 9);
                lease.resize((capacity as u64).saturating_mul(size_of::<C>() as u64))?;
                cells.try_reserve_exact(capacity - cells.len()).map_err(|_| out_of_memory())?;
            }
            Ok(())
        }
        with_cells!(&mut self.cells, cells => grow(cells, len, &mut self.lease))
    }

    /// Has `kernel` extend the values to `len`, in wider cells whenever it asks for them.
    pub(super) fn extend(
        &mut self,
        kernel: &mut impl Kernel,
        len: usize,
        meter: &Meter,
    ) -> Result<()> {
        loop {
            self.reserve(len)?;
            match with_cells!(&mut self.cells, cells => kernel.extend(cells, len, meter)?) {
                Stop::Reached => return Ok(()),
                Stop::Overflow => self.widen(meter)?,
            }
        }
    }

    /// Moves the values to the next wider cells.
    fn widen(&mut self, meter: &Meter) -> Result<()> {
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
