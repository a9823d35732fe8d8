//! Tables of Chomp positions.
//!
//! A position is a staircase: its row lengths, longest first, with the poison counted and no empty
//! rows. A table is solved for a whole shape, and then answers for every staircase inside it.

mod blocks;
mod crown;
mod mex;
mod ranks;
mod shape;
mod sieve;
mod table;
#[cfg(test)]
mod tests;

use self::ranks::Ranks;
use self::table::{Answers, Table, lying};
use crate::budget::meter::{Meter, within_reach};
use crate::error::Result;

/// How many tables are kept, and how many shapes are expected, at most.
const MOST_TABLES: usize = 16;

/// What a table tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// Who wins in normal play: 0 for a P-position and 1 for an N-position.
    Outcome,
    /// The same when whoever makes the last move loses.
    MisereOutcome,
    Nimber,
}

/// A move: the first cell eaten, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bite {
    pub(crate) row: u64,
    pub(crate) column: u64,
}

/// Answers questions about staircases, keeping its tables for the next ones.
#[derive(Default)]
pub(crate) struct Tables {
    tables: Vec<Table>,
    expected: Vec<Vec<u64>>,
}

impl Tables {
    /// Announces positions that will be asked about, so that one table can serve many of them.
    pub(crate) fn expect(&mut self, positions: &[Vec<u64>], meter: &Meter) -> Result<()> {
        let mut positions: Vec<&[u64]> = positions.iter().map(Vec::as_slice).collect();
        positions.sort_by_cached_key(|rows| std::cmp::Reverse(shape::cells(rows)));
        let size = |rows: &[u64]| Ranks::new(rows).count();
        self.expected.clear();
        for rows in positions.into_iter().filter(|rows| shape::cells(rows) <= 1 << 20).map(lying) {
            if self.expected.iter().any(|shape| shape::contains(shape, &rows)) {
                continue;
            }
            meter.tick(shape::cells(&rows))?;
            // Two shapes share a table if that is no larger than the two that it replaces.
            let shared = self.expected.iter_mut().find_map(|shape| {
                let union = shape::union(shape, &rows);
                (size(&union) < size(shape).saturating_add(size(&rows))).then_some((shape, union))
            });
            if let Some((shape, union)) = shared {
                *shape = union;
            } else if self.expected.len() < MOST_TABLES {
                self.expected.push(rows.into_owned());
            } else {
                break;
            }
        }
        Ok(())
    }

    /// The answer to the question for one position.
    pub(crate) fn value(&mut self, rows: &[u64], question: Question, meter: &Meter) -> Result<u64> {
        let (table, reflected) = self.table(rows, question, meter)?;
        let value = table.value(&oriented(rows, reflected));
        Ok(if question == Question::Nimber { value } else { value.min(1) })
    }

    /// The bites to positions whose answer is `target`, in reading order. For a question about
    /// outcomes the target is 0.
    pub(crate) fn bites_to(
        &mut self,
        rows: &[u64],
        question: Question,
        target: u64,
        meter: &Meter,
    ) -> Result<Vec<Bite>> {
        let (table, reflected) = self.table(rows, question, meter)?;
        let rows = oriented(rows, reflected);
        let (mut bites, mut left) = (Vec::new(), rows.clone());
        let columns = match table.answers {
            Answers::FirstRows(_) => rows[0].min(table::longest_losing_row(&rows[1..]) + 1),
            _ => rows[0],
        };
        for column in 0..columns {
            let height = rows.partition_point(|&length| length > column);
            for row in (usize::from(column == 0)..height).rev() {
                meter.tick(1 + rows.len() as u64 / 16)?;
                left[row] = column;
                if table.value(&left) == target {
                    let (row, column) =
                        if reflected { (column, row as u64) } else { (row as u64, column) };
                    bites.push(Bite { row, column });
                }
            }
            left[..height].copy_from_slice(&rows[..height]);
        }
        bites.sort_unstable();
        Ok(bites)
    }

    /// A table that holds the position, and whether it holds it reflected.
    fn table(&mut self, rows: &[u64], question: Question, meter: &Meter) -> Result<(&Table, bool)> {
        let find = |tables: &[Table]| {
            let tells = |table: &Table| {
                table.question == question
                    || (table.question, question) == (Question::Nimber, Question::Outcome)
            };
            let mut useful = tables.iter().enumerate().filter(|(_, table)| tells(table));
            useful.find_map(|(index, table)| Some((index, table.fits_reflected(rows)?)))
        };
        if find(&self.tables).is_none() {
            let table = self.solve(rows, question, meter)?;
            self.tables.truncate(MOST_TABLES - 1);
            self.tables.insert(0, table);
        }
        let (index, reflected) = find(&self.tables).expect("a table holds its own shape");
        Ok((&self.tables[index], reflected))
    }

    /// Solves the expected shape around a position if that fits, and else the position's own.
    fn solve(&mut self, rows: &[u64], question: Question, meter: &Meter) -> Result<Table> {
        let rows = lying(rows);
        if let Some(shape) = self.expected.iter().find(|shape| shape::contains(shape, &rows))
            && let Ok(table) = within_reach(Table::solve(shape, question, meter))?
        {
            return Ok(table);
        }
        match within_reach(Table::solve(&rows, question, meter))? {
            // The older tables may be all that is in the way. Optional work leaves them be.
            Err(_) if !self.tables.is_empty() && !meter.is_attempt() => {
                self.tables.clear();
                Table::solve(&rows, question, meter)
            }
            result => result,
        }
    }
}

fn oriented(rows: &[u64], reflected: bool) -> Vec<u64> {
    if reflected { shape::transposed(rows) } else { rows.to_vec() }
}
