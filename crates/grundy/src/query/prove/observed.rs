//! What a table alone can say: a formula that fits it, or a counterexample that lies in it.

use super::{Proof, ProofStatus, Task, statement};
use crate::engine::plan;
use crate::error::{Error, ErrorKind, Result};
use crate::logic::Needs;
use crate::position::Position;
use crate::proof::describe::{self, Points, Vocabulary};
use crate::query::check::{Claim, Counterexample, Test, reason};
use crate::query::members::evaluate;
use crate::rules::{Family, Setting};
use crate::ruleset::context::Context;
use crate::ruleset::moves::Halt;
use crate::value::{Outcome, Play};

/// About how many members each table has. The largest that is within the allowance counts.
const TABLES: [f64; 5] = [32.0, 256.0, 1024.0, 4096.0, 32768.0];
const STEPS_FOR_TABLE: u64 = 30_000_000;
const STEPS_FOR_FORMULA: u64 = 40_000_000;

/// A longer formula could fit a table by chance.
const SHORT: u32 = 30;

/// The most points that a formula is made to fit. The rest of the table then tests it.
const MOST_POINTS: usize = 1200;

/// Members, the smallest first, each with what is known of it.
struct Table<T> {
    family: Family,
    rows: Vec<(Setting, T)>,
}

impl<T> Table<T> {
    fn range(&self) -> String {
        let range = |(index, name): (usize, &String)| {
            let values = || self.rows.iter().map(|row| row.0.values()[index]);
            format!("{name} in {}..{}", values().min().unwrap_or(0), values().max().unwrap_or(0))
        };
        self.family.variables().iter().enumerate().map(range).collect::<Vec<_>>().join(" and ")
    }

    /// The smaller half of the members, if they are numbers.
    fn points(&self, vocabulary: Vocabulary) -> Option<Points<'_>> {
        let point = |row: &(Setting, T)| {
            row.0
                .numbers()?
                .iter()
                .map(|&it| i64::try_from(it).ok().filter(|it| it.abs() < 1 << 31))
                .collect()
        };
        let rows = self.rows.iter().take(self.rows.len().div_ceil(2).min(MOST_POINTS));
        let names = Some(self.family.variables())
            .filter(|names| names.len() <= crate::proof::MOST_NUMBERS)?;
        Some(Points { names, vocabulary, points: rows.map(point).collect::<Option<_>>()? })
            .filter(|it| it.points.len() >= 8)
    }

    /// Whether a formula has the right value at every member.
    fn bears_out(
        &self,
        text: &str,
        test: bool,
        is_right: impl Fn(&T, i128) -> bool,
        cx: &mut Context,
    ) -> Result<bool> {
        let mut all = || {
            let formula = self.family.formula(text, test, cx.meter)?;
            self.rows.iter().try_fold(true, |all, (at, known)| {
                Ok::<_, Error>(all && is_right(known, evaluate(&formula, at, cx)?))
            })
        };
        all().or_else(|error| if error.kind() == ErrorKind::Input { Ok(false) } else { Err(error) })
    }
}

impl Task<'_> {
    /// The largest table of at most `tables` sizes that is within the allowance. It ends early at a
    /// row that `is_last`. Values that give no position are left out, unless all do.
    fn table<T>(
        &self,
        tables: usize,
        cx: &mut Context,
        mut learn: impl FnMut(&Family, &Setting, &Position, &mut Context) -> Result<T>,
        is_last: impl Fn(&T) -> bool,
    ) -> Result<Option<Table<T>>> {
        let (meter, mut largest, mut first_fault) = (cx.meter, None, None);
        for size in &TABLES[..tables] {
            let side = size.powf(1.0 / self.family.variables().len().max(1) as f64).round().max(2.0)
                as u64;
            let (family, mut rows, mut lease) =
                (self.family.clipped(side, meter)?, Vec::new(), meter.lease());
            let fill = |cx: &mut Context| {
                family.each_run(meter, |next| {
                    meter.tick(64)?;
                    match next.position() {
                        Ok(position) => lease.push(
                            &mut rows,
                            (next.at.clone(), learn(&family, &next.at, &position, cx)?),
                        )?,
                        Err(error) if error.kind() == ErrorKind::Input => {
                            _ = first_fault.get_or_insert(error)
                        }
                        Err(error) => return Err(error.into()),
                    }
                    if rows.last().is_some_and(|row| is_last(&row.1)) {
                        Err(Halt::ENOUGH)
                    } else {
                        Ok(1)
                    }
                })
            };
            let is_whole = cx.attempt(STEPS_FOR_TABLE, fill)?.is_some();
            let has_ended = rows.last().is_some_and(|row| is_last(&row.1));
            // The first rows of a slow game on one number are a table too.
            if is_whole || largest.is_none() && family.variables().len() == 1 && !rows.is_empty() {
                rows.sort_by_key(|row| (is_last(&row.1), row.0.values().iter().copied().max()));
                largest = Some(Table { family, rows });
            }
            if !is_whole || has_ended {
                break;
            }
        }
        match (largest.filter(|table| !table.rows.is_empty()), first_fault) {
            (None, Some(fault)) => Err(fault),
            (table, _) => Ok(table),
        }
    }

    fn observed(&self, sentence: &str, range: String) -> Proof {
        let summary = match &*range {
            "" => format!("{sentence}. That is observed, and not proved."),
            _ => format!("{sentence}. That is observed for {range}, and not proved."),
        };
        Proof { status: ProofStatus::Observed, summary, range: Some(range), ..self.blank() }
    }

    /// A claim's counterexample in a table, or else that it fits.
    pub(super) fn try_on_table(&self, claim: Claim, cx: &mut Context) -> Result<Proof> {
        let (test, play) = (Test::of(claim, self.family, cx.meter)?, self.options.play);
        let fault = |family: &Family, at: &Setting, position: &Position, cx: &mut Context| {
            reason(&test, (family, play), at, position, cx)
        };
        let Some(mut table) = self.table(TABLES.len(), cx, fault, Option::is_some)? else {
            return Ok(self.blank());
        };
        if let Some((at, Some(reason))) = table.rows.pop_if(|row| row.1.is_some()) {
            return Ok(self.refuted(Counterexample { at, reason }));
        }
        let sentence = self.record(claim, &mut self.blank());
        let mut proof = self.observed(&sentence, table.range());
        self.record(claim, &mut proof);
        Ok(proof)
    }

    /// Formulas that fit a table.
    pub(super) fn observe(&self, cx: &mut Context) -> Result<Proof> {
        let (meter, play) = (cx.meter, self.options.play);
        let is_lost = |_: &Family, _: &Setting, position: &Position, cx: &mut Context| {
            Ok(plan::judge(position, play, cx)?.outcome == Outcome::P)
        };
        let Some(table) = self.table(TABLES.len(), cx, is_lost, |_| false)? else {
            return Ok(self.blank());
        };
        let Some(points) = table.points(Vocabulary { binary: true, golden: true, wild: true })
        else {
            return Ok(self.blank());
        };
        let wanted: Vec<bool> =
            table.rows.iter().take(points.points.len()).map(|row| row.1).collect();
        let dearest = SHORT.min(6 + wanted.len() as u32 / 8);
        let phrase = meter
            .attempt(STEPS_FOR_FORMULA, || describe::condition(&points, &wanted, dearest, meter))?
            .flatten();
        let Some(phrase) = phrase else { return Ok(self.blank()) };
        if !table.bears_out(&phrase.text, true, |&is_lost, value| is_lost == (value != 0), cx)? {
            return Ok(self.blank());
        }
        let mut proof = self.observed(&statement(Outcome::P, &phrase.words), table.range());
        proof.formula = Some(phrase.text);
        if !self.family.may_be_partizan() && !self.family.may_have_endings() {
            proof.nimber_formula = self.fitting_nimbers(None, cx)?;
        }
        Ok(proof)
    }

    /// A formula that fits a table of the nimbers: one that can be proved beside what `needs`, if
    /// they are given, and otherwise any that fits the largest table.
    pub(super) fn fitting_nimbers(
        &self,
        needs: Option<Needs>,
        cx: &mut Context,
    ) -> Result<Option<String>> {
        let (meter, play) = (cx.meter, self.options.play);
        let nimber = |_: &Family, _: &Setting, position: &Position, cx: &mut Context| match play {
            Play::Normal => Ok(plan::value(position.components(), cx)?.nimber()),
            Play::Misere => {
                Ok(crate::engine::stop::unless_failed(plan::genus(position.components(), cx))?
                    .ok()
                    .map(|it| it.misere_nimber()))
            }
        };
        let tables = if needs.is_some() {
            3 + usize::from(self.family.variables().len() > 2)
        } else {
            TABLES.len()
        };
        let Some(table) = self.table(tables, cx, nimber, Option::is_none)? else { return Ok(None) };
        let binary = needs.is_none_or(|needs| !needs.fibonacci);
        let Some(points) =
            table.points(Vocabulary { binary, golden: false, wild: needs.is_none() })
        else {
            return Ok(None);
        };
        let wanted =
            table.rows.iter().take(points.points.len()).map(|row| i64::try_from(row.1?).ok());
        let Some(wanted) = wanted.collect::<Option<Vec<_>>>() else { return Ok(None) };
        let Some(text) = meter
            .attempt(STEPS_FOR_FORMULA, || describe::function(&points, &wanted, meter))?
            .flatten()
        else {
            return Ok(None);
        };
        let fits = table.bears_out(
            &text,
            false,
            |nimber, value| nimber.map(i128::from) == Some(value),
            cx,
        )?;
        Ok(fits.then_some(text))
    }
}
