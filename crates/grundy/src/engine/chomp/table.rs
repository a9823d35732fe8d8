//! One solved shape: picks the method and the orientation, and looks positions up.

use std::borrow::Cow;

use super::blocks::Blocks;
use super::mex::{self, Numbers, Request};
use super::ranks::Ranks;
use super::{Question, shape, sieve};
use crate::budget::meter::{Lease, Meter};
use crate::error::Result;

/// With fewer positions than this, the sieve's masks take longer to make than they save.
const FEWEST_TO_SIEVE: u64 = 3096;

/// With more lengths than this for the first row, on average, it pays to find the losing one
/// directly.
const MOST_LENGTHS_TO_SIEVE: u64 = 30;

/// The answers to one question for every staircase inside a shape, or inside its reflection.
pub(super) struct Table {
    pub(super) question: Question,
    rows: Vec<u64>,
    pub(super) answers: Answers,
    _lease: Lease,
}

pub(super) enum Answers {
    /// The ranks of the P-positions.
    Losers(Blocks<u32>),
    /// For the rows after the first, the length of the first that makes a P-position.
    FirstRows(mex::Table),
    Nimbers(mex::Table),
}

/// The staircase or its reflection, whichever is no taller than it is wide.
pub(super) fn lying(rows: &[u64]) -> Cow<'_, [u64]> {
    if rows.len() as u64 > rows[0] { shape::transposed(rows).into() } else { rows.into() }
}

/// A bound on the first row of a P-position with these rows below it: each shorter length is
/// ruled out by a bite of its own.
pub(super) fn longest_losing_row(rest: &[u64]) -> u64 {
    shape::cells(rest).saturating_add(rest.first().copied().unwrap_or(0)).saturating_add(2)
}

impl Table {
    /// Solves a shape, or fails at once if its table would not fit.
    pub(super) fn solve(rows: &[u64], question: Question, meter: &Meter) -> Result<Table> {
        let rows = lying(rows).into_owned();
        let mut lease = meter.lease();
        let counted = if question == Question::Nimber { &rows[..] } else { &rows[1..] };
        // Numbering a vast shape would itself be slow, so refuse it on a lower bound.
        if shape::cells(counted) > 1 << 20 {
            lease.resize(shape::least_positions(&rows))?;
        }
        lease.resize(Ranks::bytes(counted).saturating_mul(2))?;
        let answers = match question {
            Question::Nimber => {
                let ranks = Ranks::new(&rows);
                let (most, level) = (shape::cells(&rows), mex::best_level(&ranks));
                let request = Request { numbers: Numbers::Nimbers, most, level };
                Answers::Nimbers(mex::Table::solve(&rows, ranks, request, meter, &mut lease)?)
            }
            Question::Outcome => outcomes(&rows, 0, meter, &mut lease)?,
            Question::MisereOutcome => outcomes(&rows, 1, meter, &mut lease)?,
        };
        Ok(Table { question, rows, answers, _lease: lease })
    }

    /// Whether the position must be reflected to fit in the table, if it fits at all.
    pub(super) fn fits_reflected(&self, rows: &[u64]) -> Option<bool> {
        if shape::contains(&self.rows, rows) {
            return Some(false);
        }
        let short = rows[0] <= self.rows.len() as u64;
        (short && shape::contains(&self.rows, &shape::transposed(rows))).then_some(true)
    }

    /// The nimber of a position that fits; in a table of outcomes, 0 for P and 1 for N.
    pub(super) fn value(&self, rows: &[u64]) -> u64 {
        match &self.answers {
            Answers::Losers(blocks) => {
                let (block, rank) = blocks.locate(rows);
                block.binary_search_by(|&loser| rank.cmp(&loser.into())).is_err().into()
            }
            Answers::FirstRows(table) => (table.get(&rows[1..]) != rows[0]).into(),
            Answers::Nimbers(table) => table.get(rows) - 1,
        }
    }
}

fn outcomes(rows: &[u64], over: usize, meter: &Meter, lease: &mut Lease) -> Result<Answers> {
    let rest = if rows.len() > 1 { &rows[1..] } else { &[0] };
    let rest_ranks = Ranks::new(rest);
    if rows[0] <= sieve::WIDEST {
        let ranks = Ranks::new(rows);
        let lengths = ranks.count() / rest_ranks.count();
        if ranks.count() >= FEWEST_TO_SIEVE && lengths <= MOST_LENGTHS_TO_SIEVE {
            let levels = sieve::Levels::best(&ranks);
            return sieve::solve(rows, ranks, levels, over, meter, lease).map(Answers::Losers);
        }
    }
    let most = rows[0].min(longest_losing_row(rest));
    let level = mex::best_level(&rest_ranks);
    let request = Request { numbers: Numbers::FirstRows { over }, most, level };
    mex::Table::solve(rest, rest_ranks, request, meter, lease).map(Answers::FirstRows)
}
