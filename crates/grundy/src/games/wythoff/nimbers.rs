//! A table of the nimbers of Wythoff's game, filled 64 candidate values at a time.

use crate::budget::meter::{Lease, Meter};
use crate::error::Result;

/// The nimbers of the squares whose short coordinate is below `rows` and long one below `columns`.
pub(super) struct Nimbers {
    rows: usize,
    columns: usize,
    /// Column by column.
    values: Vec<u32>,
    _lease: Lease,
}

/// Words for a set of values. No nimber is more than the sum of its coordinates.
fn words(rows: usize, columns: usize) -> usize {
    rows.saturating_add(columns) / 64 + 2
}

/// The work of filling a table.
pub(super) fn steps((rows, columns): (usize, usize)) -> f64 {
    rows as f64 * columns as f64 * (1.0 + rows as f64 / 256.0)
}

impl Nimbers {
    pub(super) fn new(meter: &Meter) -> Nimbers {
        Nimbers { rows: 0, columns: 0, values: Vec::new(), _lease: meter.lease() }
    }

    /// `None` if no table that holds the square fits in memory.
    pub(super) fn get(&mut self, short: u64, long: u64, meter: &Meter) -> Result<Option<u64>> {
        if long >= 1 << 31 {
            return Ok(None);
        }
        let (row, column) = (short as usize, long as usize);
        if row >= self.rows || column >= self.columns {
            // Growing by half keeps a run of ever larger questions from refilling the table each time.
            let grown = |now: usize, index: usize| {
                if index < now { now } else { (index + 1).max(now + now / 2) }
            };
            let roomy = (grown(self.rows, row), grown(self.columns, column));
            let area = |(rows, columns): (usize, usize)| rows as f64 * columns as f64;
            let exact = (row + 1, column + 1);
            let worth_keeping = area(roomy) <= 4.0 * (area(exact) + self.values.len() as f64);
            meter.afford(steps(exact))?;
            let try_roomy = worth_keeping && meter.afford(steps(roomy)).is_ok();
            let filled = (try_roomy && self.fill(roomy, meter)?) || self.fill(exact, meter)?;
            if !filled {
                return Ok(None);
            }
        }
        Ok(Some(self.values[column * self.rows + row].into()))
    }

    /// Replaces the table, or says that the new one would not fit.
    fn fill(&mut self, (rows, columns): (usize, usize), meter: &Meter) -> Result<bool> {
        let words = words(rows, columns);
        let mut lease = meter.lease();
        let mut scratch = meter.lease();
        if lease.resize((rows as u64 * columns as u64).saturating_mul(4)).is_err()
            || scratch.resize(16 * rows as u64 * words as u64).is_err()
        {
            return Ok(false);
        }
        let mut values: Vec<u32> = Vec::with_capacity(rows * columns);
        let mut in_row = vec![0u64; rows * words];
        let mut first_gap = vec![0; rows];
        // Only `rows` diagonals cross a column, so their sets are reused in a ring.
        let mut in_diagonal = vec![0u64; rows * words];
        let mut in_column = vec![0u64; words];
        for column in 0..columns {
            let ticked = meter.tick((rows * (1 + rows / 256)) as u64);
            ticked
                .map_err(|error| error.after(format!("{column} of {columns} columns were done")))?;
            if column % (1 + (1 << 22) / rows) == 0 {
                meter.report("columns of Wythoff's game", column as u64, Some(columns as u64), "");
            }
            let started = &mut in_diagonal[column % rows * words..][..words];
            for back in 1..=rows.min(column) {
                started[values[(column - back) * rows + rows - back] as usize / 64] = 0;
            }
            for row in 0..rows {
                let across = &mut in_row[row * words..][..words];
                let diagonal = &mut in_diagonal[(column + rows - row) % rows * words..][..words];
                while across[first_gap[row]] == u64::MAX {
                    first_gap[row] += 1;
                }
                let seen = |word: usize| across[word] | diagonal[word] | in_column[word];
                let word =
                    (first_gap[row]..words).find(|&word| seen(word) != u64::MAX).unwrap_or(0);
                let bit = seen(word).trailing_ones();
                for set in [across, diagonal, &mut in_column] {
                    set[word] |= 1 << bit;
                }
                values.push(word as u32 * 64 + bit);
            }
            values[column * rows..].iter().for_each(|&value| in_column[value as usize / 64] = 0);
        }
        *self = Nimbers { rows, columns, values, _lease: lease };
        Ok(true)
    }
}
