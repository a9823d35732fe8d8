//! Chomp: eat a square and everything below it and to its right. The top left square is poison and
//! is never eaten, so the player who is left with it has no move.

mod bar;

use std::fmt;

use super::Commas;
use super::arguments::{Argument, Given};
use super::registry::{Call, Entry};
use crate::error::Result;
use crate::position::Position;
use crate::ruleset::moves::{Move, Visit, Visitor};
use crate::ruleset::{Effort, Ruleset};
use bar::{Bar, Block};

pub(super) const CHOMP: Entry = Entry {
    name: "chomp",
    title: "Chomp",
    usage: "chomp(ROWS x COLUMNS) or chomp(ROW,...)",
    rules: "Eat a square and everything below it and to its right. Row 1, column 1 is poison: the \
            player who is left with it has no move. A bitten bar is its row lengths, longest first.",
    example: "chomp(4x7)",
    sample: |rng| {
        let mut rows: Vec<u64> = (0..rng.usize(1..=4)).map(|_| rng.u64(1..=5)).collect();
        rows.sort_unstable_by(|a, b| b.cmp(a));
        format!("chomp({})", Commas(rows))
    },
    build,
};

fn build(call: &mut Call) -> Result<Position> {
    call.no_parameters()?;
    let bar = match &call.arguments.items[..] {
        [] => return Err(call.misuse(&call.arguments, "a size, or the lengths of its rows")),
        [size @ Argument { given: Given::Size(rows, columns), .. }] => {
            let side = |side: i128| size.within_range(side, "a side of the bar");
            Bar::new([Block { rows: side(*rows)?, length: side(*columns)? }])
        }
        items => {
            let rows = call.numbers("a row")?;
            if let Some(row) = (1..rows.len()).find(|&row| rows[row] > rows[row - 1]) {
                let message = format!("row {} is longer than the row above it", row + 1);
                let hint = "list the rows longest first; a whole bar is written `chomp(4x7)`";
                return Err(items[row].refuse(message).with_hint(hint));
            }
            Bar::new(rows.into_iter().map(|length| Block { rows: 1, length }))
        }
    };
    if bar.blocks().is_empty() {
        let error = call.arguments.items[0].refuse("a bar has at least its poisoned square");
        return Err(error.with_hint("the smallest bar is `chomp(1)`"));
    }
    Ok(call.game(Chomp).at(bar))
}

struct Chomp;

fn bite(bar: &Bar, row: u64, column: u64, visit: &mut impl Visitor<Bar>) -> Visit {
    visit(Move::to(&bar.bitten(row, column)).label(&|| format!("row {row}, column {column}")))
}

impl Ruleset for Chomp {
    type Position = Bar;

    fn name(&self) -> &str {
        "chomp"
    }

    fn moves(&self, bar: &Bar, visit: &mut impl Visitor<Bar>) -> Visit {
        bar.rows().zip(1..=u64::MAX).try_for_each(|(length, row)| {
            let first = if row == 1 { 2 } else { 1 };
            (first..=length).try_for_each(|column| bite(bar, row, column, visit))
        })
    }

    fn write(&self, bar: &Bar, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{bar}")
    }

    fn effort(&self, bar: &Bar) -> Option<Effort> {
        // The staircases inside the largest rectangle that the bar holds.
        let (mut rows, mut squares, mut positions) = (0.0, 0.0, 1.0f64);
        for block in bar.blocks() {
            let length = block.length as f64;
            rows += block.rows as f64;
            squares += block.rows as f64 * length;
            let factors = (1..=length.min(rows).min(600.0) as u32).map(f64::from);
            positions = positions.max(factors.map(|i| (length.max(rows) + i) / i).product());
        }
        Some(Effort::new(positions, squares / 2.0))
    }
}
