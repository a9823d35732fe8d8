//! Numbers in binary, one under another.

use crate::ruleset::lesson::{Cell, Grid, Lesson, Step, cell, marked};

const MOST_ROWS: usize = 7;
const MOST_COLUMNS: u32 = 12;

/// The columns of `numbers`, each with the count of its ones modulo `modulus` beneath.
pub(crate) struct Columns<'a> {
    pub(crate) numbers: &'a [u64],
    pub(crate) modulus: u64,
    /// The headings of the names and of the numbers, and the name of the last row.
    pub(crate) headings: [&'a str; 3],
}

impl Columns<'_> {
    fn remainder(&self, bit: u32, rows: impl Iterator<Item = usize>) -> u64 {
        rows.filter(|&row| self.numbers[row] >> bit & 1 == 1).count() as u64 % self.modulus
    }

    /// The leftmost column whose count is not a multiple.
    pub(crate) fn leftmost_unbalanced(&self) -> Option<u32> {
        (0..64).rfind(|&bit| self.remainder(bit, 0..self.numbers.len()) != 0)
    }

    /// The table. If there are too many rows, those in `wanted` are among the ones kept, and the
    /// rest are counted in one row. If there are too many columns, the deciding one is kept.
    pub(crate) fn grid(
        &self,
        wanted: impl Iterator<Item = usize>,
        name: impl Fn(usize) -> String,
    ) -> Grid {
        let count = self.numbers.len();
        let mut shown = Vec::new();
        let room = if count <= MOST_ROWS { count } else { MOST_ROWS - 1 };
        for row in wanted.chain(0..room) {
            if shown.len() < room && !shown.contains(&row) {
                shown.push(row);
            }
        }
        shown.sort_unstable();

        let odd = self.leftmost_unbalanced();
        let width =
            (u64::BITS - self.numbers.iter().fold(1, |all, n| all | n).leading_zeros()).max(1);
        let columns = if width > MOST_COLUMNS { MOST_COLUMNS / 2 } else { width };
        let top = odd.map_or(width, |odd| (odd + 2).clamp(columns, width));
        let line = |first: Cell, second: Cell, at: &dyn Fn(u32) -> Cell| {
            let dots = |hidden: bool| hidden.then(|| cell("..."));
            let bits = (top - columns..top).rev().map(at);
            [first, second]
                .into_iter()
                .chain(dots(top < width))
                .chain(bits)
                .chain(dots(top > columns))
                .collect::<Vec<_>>()
        };
        let counted = |name: String, includes: &dyn Fn(&usize) -> bool, deciding: bool| {
            let rows = || (0..count).filter(includes);
            let xor = rows().fold(0, |sum, row| sum ^ self.numbers[row]);
            let number = if self.modulus == 2 { cell(xor) } else { cell("") };
            line(cell(name), number, &|bit| {
                marked(self.remainder(bit, rows()), deciding && odd == Some(bit))
            })
        };
        let place = |bit: u32| {
            if width > MOST_COLUMNS { cell(format!("2^{bit}")) } else { cell(1u64 << bit) }
        };
        let mut rows: Vec<_> = shown
            .iter()
            .map(|&row| {
                let digit = |bit: u32| self.numbers[row] >> bit & 1;
                line(cell(name(row)), cell(self.numbers[row]), &|bit| {
                    marked(digit(bit), odd == Some(bit) && digit(bit) == 1)
                })
            })
            .collect();
        if count > room {
            let hidden = |row: &usize| !shown.contains(row);
            rows.push(counted(format!("{} others", count - room), &hidden, false));
        }
        let total = Some(counted(self.headings[2].into(), &|_| true, true));
        Grid { header: line(cell(self.headings[0]), cell(self.headings[1]), &place), rows, total }
    }

    /// A whole argument: `rule` over the table, whose rows `name` heads, and then `verdict`.
    pub(crate) fn lesson(&self, rule: &str, name: fn(usize) -> String, verdict: String) -> Lesson {
        let columns = Step::new("columns", rule).with_table(self.grid(std::iter::empty(), name));
        Lesson::whole(vec![columns, Step::new("theorem", verdict)])
    }
}
