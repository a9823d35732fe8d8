//! The nimbers of one game's positions: arrays while those are dense, and a hash table otherwise.

use smallvec::SmallVec;

use super::sweep::Program;
use crate::budget::meter::{Lease, Meter};
use crate::budget::table::Table;
use crate::error::Result;

/// Set in a cell that holds no nimber.
pub(super) const UNSOLVED: u32 = 1 << 31;

/// The cell of a position on the current line of play.
pub(super) const OPEN: u32 = UNSOLVED | 1;

/// The cell of a position that is known to lead to a cycle.
pub(super) const CYCLES: u32 = UNSOLVED | 2;

/// The most arguments that index an array.
pub(super) const MOST_AXES: usize = 6;

/// An array may have this many cells for each that is filled: about what hashing them would cost.
const CELLS_PER_ENTRY: u64 = 24;

/// An array of this many cells is not worth asking about.
const SMALL: u64 = 1 << 12;

/// A cell for every list of arguments below some bounds, the last argument varying fastest.
#[derive(Default)]
pub(super) struct Grid {
    pub(super) sides: SmallVec<[u64; MOST_AXES]>,
    pub(super) cells: Vec<u32>,
    /// How many positions with this many arguments have been stored, in the array or not.
    pub(super) entries: u64,
    /// The rules, compiled for the positions in the array.
    pub(super) program: Option<Box<Program>>,
    /// The steps that the machine has spent on those positions, which buy a new program.
    pub(super) slow_steps: u64,
}

impl Grid {
    #[inline]
    pub(super) fn index(&self, arguments: &[u64]) -> Option<usize> {
        let mut index = 0;
        for (&argument, &side) in arguments.iter().zip(&self.sides) {
            if argument >= side {
                return None;
            }
            index = index * side + argument;
        }
        Some(index as usize).filter(|&index| index < self.cells.len())
    }
}

pub(super) struct Cells {
    /// By the count of arguments, as far as any has been stored.
    grids: Vec<Grid>,
    /// What did not fit an array when it was stored. A filled cell of an array overrides it.
    scattered: Table<SmallVec<[u64; 3]>, u32>,
    /// How often `scattered` was read. That is slow, so it buys larger arrays.
    slow_reads: u64,
    /// If so, a nimber is written under each order of its arguments, and reading needs no sort.
    pub(super) unordered: bool,
    lease: Lease,
}

impl Cells {
    pub(super) fn new(unordered: bool, meter: &Meter) -> Cells {
        Cells {
            grids: Vec::new(),
            scattered: Table::new(meter),
            slow_reads: 0,
            unordered,
            lease: meter.lease(),
        }
    }

    #[inline]
    pub(super) fn grid(&self, axes: usize) -> Option<&Grid> {
        self.grids.get(axes).filter(|grid| !grid.cells.is_empty())
    }

    pub(super) fn grid_mut(&mut self, axes: usize) -> Option<&mut Grid> {
        self.grids.get_mut(axes)
    }

    /// The cells of the positions with so many arguments.
    #[inline]
    pub(super) fn array(&self, axes: usize) -> &[u32] {
        self.grids.get(axes).map_or(&[], |grid| &grid.cells)
    }

    #[inline]
    pub(super) fn get(&mut self, arguments: &[u64]) -> u32 {
        let grid = self.grids.get(arguments.len());
        match grid.and_then(|grid| Some(grid.cells[grid.index(arguments)?])) {
            Some(cell) if cell != UNSOLVED || self.scattered.len() == 0 => cell,
            _ => self.get_scattered(arguments),
        }
    }

    fn get_scattered(&mut self, arguments: &[u64]) -> u32 {
        self.slow_reads += 1;
        let cell = self.scattered.get(arguments).copied().unwrap_or(UNSOLVED);
        if cell & UNSOLVED == 0 {
            self.write(arguments, cell);
        }
        cell
    }

    /// Stores the cell of a position that had none.
    #[inline]
    pub(super) fn insert(&mut self, arguments: &[u64], cell: u32, meter: &Meter) -> Result<()> {
        match self.grids.get_mut(arguments.len()) {
            Some(grid) => grid.entries += 1,
            None if arguments.len() <= MOST_AXES => self.add_grid(arguments.len())?,
            None => {}
        }
        if self.write(arguments, cell)
            || self.widen(arguments, meter)? && self.write(arguments, cell)
            || self.overwrite_scattered(arguments, cell)
        {
            return Ok(());
        }
        self.scattered.insert(SmallVec::from_slice(arguments), cell)
    }

    /// Starts the array for a first position with so many arguments.
    #[cold]
    fn add_grid(&mut self, axes: usize) -> Result<()> {
        let more = axes + 1 - self.grids.len();
        self.lease.grow((more * size_of::<Grid>()) as u64)?;
        self.grids.reserve_exact(more);
        self.grids.resize_with(axes + 1, Grid::default);
        self.grids[axes].entries = 1;
        Ok(())
    }

    /// Changes the cell of a position that was opened.
    #[inline]
    pub(super) fn update(&mut self, arguments: &[u64], cell: u32) {
        if !self.write(arguments, cell) || cell & UNSOLVED != 0 {
            self.overwrite_scattered(arguments, cell);
        }
    }

    fn overwrite_scattered(&mut self, arguments: &[u64], cell: u32) -> bool {
        self.scattered.get_mut(arguments).map(|old| *old = cell).is_some()
    }

    /// Writes to the array, if that has the cell.
    #[inline]
    fn write(&mut self, arguments: &[u64], cell: u32) -> bool {
        let Some(grid) = self.grids.get_mut(arguments.len()) else { return false };
        let Some(index) = grid.index(arguments) else { return false };
        grid.cells[index] = cell;
        if self.unordered && cell & UNSOLVED == 0 {
            let mut order = SmallVec::<[u64; MOST_AXES]>::from_slice(arguments);
            while next_order(&mut order) {
                if let Some(index) = grid.index(&order) {
                    grid.cells[index] = cell;
                }
            }
        }
        true
    }

    /// Enlarges the array to hold `arguments`, if it would still be dense enough.
    fn widen(&mut self, arguments: &[u64], meter: &Meter) -> Result<bool> {
        // Writing every order of more than four arguments would cost more than hashing.
        let orders = if self.unordered { [1, 1, 2, 3, 6].get(arguments.len()) } else { Some(&1) };
        let (Some(orders), Some(grid)) = (orders, self.grids.get_mut(arguments.len())) else {
            return Ok(false);
        };
        let largest = arguments.iter().copied().max().unwrap_or(0);
        let side = |(axis, &argument): (usize, &u64)| {
            let needed = if self.unordered { largest } else { argument };
            match grid.sides.get(axis).copied().unwrap_or(0) {
                side if needed < side => side,
                // Odd sides keep the cells of a column out of each other's cache lines.
                side => needed.saturating_add(1).max(side + side / 2) | 1,
            }
        };
        let sides: SmallVec<[u64; MOST_AXES]> = arguments.iter().enumerate().map(side).collect();
        let size = sides.iter().fold(1, |size: u64, &side| size.saturating_mul(side));
        let bytes = size.saturating_mul(4);
        let dense = size <= grid.entries * orders * CELLS_PER_ENTRY;
        let affordable = |share: u64| size <= SMALL || bytes <= meter.memory_left() / share;
        let worthwhile = match dense {
            true => affordable(1),
            false => size <= SMALL + 8 * self.slow_reads && affordable(16),
        };
        let mut cells = Vec::new();
        if !worthwhile || self.lease.reserve(&mut cells, size as usize).is_err() {
            return Ok(false);
        }
        let mut wider = Grid { sides, cells, entries: grid.entries, ..Grid::default() };
        let copied = copy(grid, &mut wider, size as usize, meter);
        if copied.is_ok() {
            std::mem::swap(grid, &mut wider);
        }
        self.lease.shrink(4 * wider.cells.capacity() as u64);
        copied.map(|()| true)
    }
}

/// Fills `to` with `size` cells: those of `from`, and unsolved ones.
fn copy(from: &Grid, to: &mut Grid, size: usize, meter: &Meter) -> Result<()> {
    const STRETCH: usize = 1 << 20;
    while to.cells.len() < size {
        meter.check()?;
        to.cells.resize(size.min(to.cells.len() + STRETCH), UNSOLVED);
    }
    let Some((&length, outer)) = from.sides.split_last() else { return Ok(()) };
    let mut first = SmallVec::<[u64; MOST_AXES]>::from_elem(0, from.sides.len());
    for (number, row) in from.cells.chunks(length as usize).enumerate() {
        if number % 1024 == 0 {
            meter.check()?;
        }
        if let Some(start) = to.index(&first) {
            to.cells[start..start + row.len()].copy_from_slice(row);
        }
        for (argument, side) in first.iter_mut().zip(outer).rev() {
            *argument = (*argument + 1) % side;
            if *argument > 0 {
                break;
            }
        }
    }
    Ok(())
}

/// Steps to the next arrangement in dictionary order, if there is one.
pub(super) fn next_order(items: &mut [u64]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let next = items.iter().rposition(|&item| item > items[pivot]).unwrap_or(pivot);
    items.swap(pivot, next);
    items[pivot + 1..].reverse();
    true
}
