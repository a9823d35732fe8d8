//! A count for each value of an expression.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use serde::Serialize;

use super::TableOptions;
use super::count::{Counts, Tally, each_judged};
use crate::error::Result;
use crate::query::members::{Wanted, evaluate};
use crate::rules::{Family, Key};
use crate::solver::Solver;

/// Roughly what a group costs beside its key, while it is counted and in the answer.
const BYTES_PER_GROUP: u64 = 640;

/// The answer to [`Solver::count_by`], which a [`GroupWriter`](crate::GroupWriter) writes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Groups {
    /// The counts of all groups together.
    pub counts: Counts,
    /// [`Method::Proof`](crate::Method::Proof) if the counts rest on one.
    pub method: Option<crate::value::Method>,
    /// In the order of their keys. Each lists the same outcomes as `counts`.
    pub groups: Vec<Group>,
}

/// The positions at which an expression has one value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// That value.
    pub key: Key,
    /// How many have each outcome.
    pub counts: Counts,
}

impl Solver {
    /// Counts the positions of `family` by outcome, for each value that `expression` takes. A value
    /// keeps its group even if `options` leave out all its positions.
    ///
    /// ```
    /// use grundy::{Outcome, Play, Solver};
    ///
    /// let mut solver = Solver::new();
    /// let family = solver.family("nim(a,b) for a in 0..2 for b in 0..2")?;
    /// let groups = solver.count_by(&family, "a + b", Play::Normal)?.groups;
    /// let losing: Vec<_> = groups.iter().map(|group| group.counts.of(Outcome::P)).collect();
    /// assert_eq!(losing, [1, 0, 1, 0, 1]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn count_by(
        &mut self,
        family: &Family,
        expression: &str,
        options: impl Into<TableOptions>,
    ) -> Result<Groups> {
        let options = options.into();
        options.admit(family)?;
        self.request(|cx| {
            let formula = family.key_formula(expression, cx.meter)?;
            let (mut tallies, mut total) = (BTreeMap::new(), Tally::default());
            let (mut lease, wanted) = (cx.meter.lease(), Wanted::outcomes(options.play, None));
            each_judged(family, &options, wanted, cx, |at, outcome, cx| {
                let key: Key = evaluate(&formula, at, cx)?;
                cx.tick(key.bytes() / 16)?;
                let tally = match tallies.entry(key) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        lease.grow(BYTES_PER_GROUP + new.key().bytes())?;
                        new.insert(Tally::default())
                    }
                };
                tally[outcome as usize] += 1;
                total[outcome as usize] += 1;
                Ok(())
            })?;
            let counts = |tally: &Tally| Counts::new(tally, &total, options.only);
            let group = |(key, tally)| Group { key, counts: counts(&tally) };
            Ok(Groups {
                method: cx.proof_used(),
                counts: counts(&total),
                groups: tallies.into_iter().map(group).collect(),
            })
        })
    }
}
