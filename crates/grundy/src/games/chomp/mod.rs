//! Chomp: eat a square and everything below it and to its right. The top left square is poison and
//! is never eaten, so the player who is left with it has no move.

mod bar;
mod lesson;
mod theorems;

use crate::games::stated::{Stated, rule};
use std::cmp::Ordering;
use std::fmt;

use super::arguments::{Argument, Given};
use super::registry::{Call, Entry, Slot};
use crate::budget::meter::Meter;
use crate::engine::chomp::{Question, Tables};
use crate::engine::heaps::HeapTheory;
use crate::engine::plan::{Need, Tabulated};
use crate::error::{Error, Result};
use crate::position::{At, Component, MoveSink, Position, Presented, offers};
use crate::ruleset::context::Context;
use crate::ruleset::lesson::Lesson;
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor};
use crate::ruleset::scene::Scene;
use crate::ruleset::words::MoveWords;
use crate::ruleset::{Effort, Ruleset};
use crate::text::Commas;
use crate::value::{Method, Outcome, Play};
use bar::{Bar, Block};

pub(super) const CHOMP: Entry = Entry {
    name: "chomp",
    title: "Chomp",
    takes: &[(&[], &[Slot::Size]), (&[], &[Slot::Numbers("ROW")])],
    rules: "Eat a square and everything below it and to its right. Row 1, column 1 is poison: the \
            player who is left with it has no move. A bitten bar is its row lengths, longest first.",
    example: "chomp(4x7)",
    partizan: false,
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

/// Tables list a bar's rows one by one.
const MOST_ROWS: u64 = 1 << 20;

struct Chomp;

fn bite(bar: &Bar, row: u64, column: u64, visit: &mut impl Visitor<Bar>) -> Visit {
    visit(Move::to(&bar.bitten(row, column)).label(&|| format!("row {row}, column {column}")))
}

fn outcome_question(play: Play) -> Question {
    if play == Play::Normal { Question::Outcome } else { Question::MisereOutcome }
}

/// Puts a question about a lying bar to the solver's tables.
fn ask<T>(
    bar: &Bar,
    cx: &mut Context,
    ask: impl FnOnce(&mut Tables, &[u64], &Meter) -> Result<T>,
) -> Result<T> {
    if bar.height() > MOST_ROWS {
        cx.meter.lease().resize(Chomp.effort(bar).map_or(0, |effort| effort.positions as u64))?;
        let message = format!("a Chomp table has at most {MOST_ROWS} rows or that many columns");
        return Err(Error::limit(message));
    }
    cx.rely_on(Method::Search);
    let rows: Vec<u64> = bar.rows().collect();
    cx.table(|_| Tables::default(), |tables, cx| ask(tables, &rows, cx.meter))
}

/// Visits, in reading order, the bites that leave `target` as the answer to a question.
fn bites_to(
    bar: &Bar,
    (question, target): (Question, u64),
    cx: &mut Context,
    visit: &mut impl Visitor<Bar>,
) -> Shortcut {
    let lying = bar.lying();
    let known = match question {
        Question::MisereOutcome => theorems::misere_winning_bites(&lying),
        Question::Outcome | Question::Nimber => theorems::bites_to(&lying, target),
    };
    let mut bites = match known {
        Some(bites) => bites,
        None => {
            let found = ask(&lying, cx, |tables, rows, meter| {
                tables.bites_to(rows, question, target, meter)
            })?;
            found.into_iter().map(|bite| (bite.row + 1, bite.column + 1)).collect()
        }
    };
    if lying != *bar {
        bites.iter_mut().for_each(|bite| *bite = (bite.1, bite.0));
    }
    bites.sort_unstable();
    bites.dedup();
    bites.into_iter().try_for_each(|(row, column)| bite(bar, row, column, visit))?;
    Ok(true)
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

    fn simplify(&self, bar: &Bar, part: &mut impl FnMut(&Bar)) {
        part(&bar.lying());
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

    fn normal_nimber(&self, bar: &Bar, cx: &mut Context) -> Result<Option<u64>> {
        let bar = bar.lying();
        if let Some(nimber) = theorems::nimber(&bar) {
            return Ok(Some(nimber));
        }
        ask(&bar, cx, |tables, rows, meter| tables.value(rows, Question::Nimber, meter)).map(Some)
    }

    fn normal_moves_to(
        &self,
        bar: &Bar,
        nimber: u64,
        cx: &mut Context,
        visit: &mut impl Visitor<Bar>,
    ) -> Shortcut {
        let question = if nimber == 0 { Question::Outcome } else { Question::Nimber };
        bites_to(bar, (question, nimber), cx, visit)
    }

    fn outcome_alone(&self, bar: &Bar, play: Play, cx: &mut Context) -> Result<Option<Outcome>> {
        let (bar, question) = (bar.lying(), outcome_question(play));
        let wins = match theorems::mover_wins(&bar, play) {
            Some(wins) => wins,
            None => ask(&bar, cx, |tables, rows, meter| tables.value(rows, question, meter))? != 0,
        };
        Ok(Some(Outcome::from_mover_wins(wins)))
    }

    fn winning_moves_alone(
        &self,
        bar: &Bar,
        play: Play,
        cx: &mut Context,
        visit: &mut impl Visitor<Bar>,
    ) -> Shortcut {
        bites_to(bar, (outcome_question(play), 0), cx, visit)
    }

    offers!(HeapTheory, Tabulated, Presented, Stated);
}

impl HeapTheory for At<Chomp> {
    fn acts_as_nim_heap(&self) -> bool {
        let bar = &self.position;
        bar.height() == 1 || bar.width() == 1
    }
}

impl Tabulated for At<Chomp> {
    fn is_small(&self) -> bool {
        self.effort(&self.position).is_some_and(|effort| effort.positions <= 2e5)
    }

    fn prepare(&self, components: &[Component], need: Need, cx: &mut Context) -> Result<()> {
        let needs_table = |bar: &Bar| match need {
            Need::Nimbers => theorems::nimber(bar).is_none(),
            Need::Outcomes(Play::Normal) => theorems::bites_to(bar, 0).is_none(),
            Need::Outcomes(Play::Misere) => theorems::misere_winning_bites(bar).is_none(),
        };
        let bars = components.iter().filter_map(|component| self.game.position_of(&**component));
        // Taller shapes are too rare in a family to be worth listing twice.
        let listed = bars.map(Bar::lying).filter(|bar| bar.height() <= 64 && needs_table(bar));
        let shapes: Vec<Vec<u64>> = listed.map(|bar| bar.rows().collect()).collect();
        cx.table(|_| Tables::default(), |tables, cx| tables.expect(&shapes, cx.meter))
    }
}

impl Presented for At<Chomp> {
    fn scene(&self) -> Result<Option<Scene>> {
        lesson::scene(&self.position).map(Some)
    }

    fn read_move(&self, words: &MoveWords, sink: &mut MoveSink) -> Shortcut {
        let bar = &self.position;
        let Some((row, column)) = lesson::typed_square(bar, words)? else { return Ok(false) };
        bite(bar, row, column, &mut self.game.erasing(sink)).map(|()| true)
    }

    fn lesson(&self, play: Play, _: &mut Context) -> Result<Option<Lesson>> {
        Ok(lesson::lesson(&self.position).filter(|_| play == Play::Normal))
    }
}

impl Stated for At<Chomp> {
    fn rules(&self, count: usize) -> Result<String> {
        let bite = |row: usize| {
            let after = |place: usize, length: &str| match place.cmp(&row) {
                Ordering::Less => length.into(),
                Ordering::Equal => "k".into(),
                Ordering::Greater => format!("min({length}, k)"),
            };
            rule(count, after, &format!("for k in {}..x{row} - 1", usize::from(row == 1)))
        };
        let rows: Vec<String> = (1..=count).map(|row| format!("x{row}")).collect();
        let legal =
            format!("legal({}) -> 0 if x1 > 0 and {} >= 0", rows.join(", "), rows.join(" >= "));
        Ok((1..=count).map(bite).chain([legal]).collect())
    }
}
