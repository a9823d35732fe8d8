//! The misère quotient of a game on heaps.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::budget::Budget;
use crate::budget::meter::Meter;
use crate::engine::misere::quotient::{Builder, Quotient, QuotientStage, USUAL_MAX_ORDER};
use crate::error::{Error, ErrorKind, Result};
use crate::solver::Solver;

/// Where a ruleset with no periodicity theorem stops, unless it is told.
const USUAL_LAST_HEAP: u64 = 100;

/// How far [`Solver::quotient`] goes.
#[derive(Clone, Debug)]
pub struct QuotientOptions {
    to: Option<u64>,
    max_order: usize,
}

impl QuotientOptions {
    /// Goes on until a period is proved, or the quotient has more than 4096 elements.
    pub fn new() -> QuotientOptions {
        QuotientOptions { to: None, max_order: USUAL_MAX_ORDER }
    }

    /// Stops at this heap, if no period is proved before.
    #[must_use]
    pub fn to(self, heap: u64) -> QuotientOptions {
        QuotientOptions { to: Some(heap), ..self }
    }

    /// Gives up at the first heap that takes the quotient past this many elements.
    #[must_use]
    pub fn max_order(self, max_order: usize) -> QuotientOptions {
        QuotientOptions { max_order, ..self }
    }
}

impl Default for QuotientOptions {
    fn default() -> QuotientOptions {
        QuotientOptions::new()
    }
}

/// Which sums a quotient holds for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum QuotientStatus {
    /// All sums of heaps of any size.
    Proved,
    /// All sums of heaps up to the last one.
    Partial,
}

/// The answer to [`Solver::quotient`]. It prints as a report, and serialises as the JSON of
/// `grundy quotient`. Elements are spelt as products of the generators: `1`, `a`, `ab^2`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MisereQuotient {
    /// The ruleset, in notation that reads back.
    pub ruleset: String,
    /// Which sums the quotient holds for.
    pub status: QuotientStatus,
    /// The number of elements, the identity included.
    pub order: usize,
    /// The size of the P-portion.
    pub p_size: usize,
    /// The generators and relations as one text: `<a, b | a^2 = 1, b^3 = b>`.
    pub presentation: String,
    /// The names of the generators.
    pub generators: Vec<String>,
    /// Replacing left sides by right sides, in any order, brings a product to its one spelling.
    pub relations: Vec<String>,
    /// The elements of the sums that the player to move loses.
    pub p_portion: Vec<String>,
    /// The element of each heap from 0 to the last.
    pub pretending: Vec<String>,
    /// The last heap that was completed.
    pub last_heap: u64,
    /// The least period of the pretending function, if it is proved.
    pub period: Option<u64>,
    /// The least heap from which that period holds.
    pub preperiod: Option<u64>,
    /// Each heap at which the quotient grew.
    pub growth: Vec<QuotientStage>,
    /// The limit or the interruption that ended the work early, if one did.
    #[serde(
        rename = "error",
        serialize_with = "as_cause",
        skip_serializing_if = "Option::is_none"
    )]
    pub stopped: Option<Error>,
}

fn as_cause<S: Serializer>(error: &Option<Error>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut cause = serializer.serialize_struct("Error", 2)?;
    cause.serialize_field("kind", &error.as_ref().map(Error::kind))?;
    cause.serialize_field("message", &error.as_ref().map(Error::message))?;
    cause.end()
}

impl Solver {
    /// Computes Plambeck and Siegel's misère quotient of a game on heaps, such as `kayles` or `0.123`.
    ///
    /// If a limit or an interruption stops the work, the answer is the quotient of the heaps that
    /// were completed, and [`stopped`](MisereQuotient::stopped) says why. Only codes and subtraction
    /// games can be proved periodic; other games stop at heap 100 unless told otherwise.
    ///
    /// ```
    /// use grundy::{QuotientOptions, QuotientStatus, Solver};
    ///
    /// let quotient = Solver::new().quotient("0.33", &QuotientOptions::new())?;
    /// assert_eq!(quotient.status, QuotientStatus::Proved);
    /// assert_eq!(quotient.presentation, "<a, b | a^2 = 1, b^3 = b>");
    /// assert_eq!(quotient.p_portion, ["a", "b^2"]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn quotient(&mut self, ruleset: &str, options: &QuotientOptions) -> Result<MisereQuotient> {
        let heap = self.ruleset(ruleset)?;
        let (quotient, stopped) = self.request(|cx| {
            let mut builder = Builder::new(&heap, 0, options.max_order, cx.meter)?;
            let usual = if builder.has_theorem() { u64::MAX } else { USUAL_LAST_HEAP };
            let stopped = builder.reach(options.to.unwrap_or(usual), cx).err();
            Ok((builder.quotient, stopped))
        })?;
        let last = quotient.last_heap();
        match stopped.map(|error| error.after(format_args!("the last heap completed was {last}"))) {
            Some(error) if !matches!(error.kind(), ErrorKind::Limit | ErrorKind::Interrupted) => {
                Err(error)
            }
            stopped => self.describe(heap.name(), &quotient, stopped),
        }
    }

    fn describe(
        &self,
        name: &str,
        quotient: &Quotient,
        stopped: Option<Error>,
    ) -> Result<MisereQuotient> {
        let mut lease = self.meter.lease();
        let spelt_out = lease.grow(64 * quotient.elements.len() as u64);
        spelt_out.map_err(|error| stopped.clone().unwrap_or(error))?;
        // The time may be up, and this takes a small share of what the quotient took.
        let names = quotient.presentation(&Meter::new(Budget::new()))?;
        let generators: Vec<String> = names.generators().collect();
        let relations: Vec<String> = names.relations().collect();
        let lost = names.sorted.iter().filter(|&&element| quotient.monoid.is_lost(element));
        Ok(MisereQuotient {
            ruleset: name.to_owned(),
            status: quotient.period.map_or(QuotientStatus::Partial, |_| QuotientStatus::Proved),
            order: quotient.monoid.order(),
            p_size: quotient.monoid.p_size(),
            presentation: format!("<{} | {}>", generators.join(", "), relations.join(", ")),
            generators,
            relations,
            p_portion: lost.map(|&element| names.name(element)).collect(),
            pretending: quotient.elements.iter().map(|&element| names.name(element)).collect(),
            last_heap: quotient.last_heap(),
            period: quotient.period.map(|period| period.period),
            preperiod: quotient.period.map(|period| period.preperiod),
            growth: quotient.growth.clone(),
            stopped,
        })
    }
}
