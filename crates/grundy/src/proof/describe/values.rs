//! A formula for a number at each point, such as the nimber.

use hashbrown::HashMap;

use super::terms::{Role, Term, distinct};
use super::{Points, condition};
use crate::budget::meter::Meter;
use crate::error::Result;

const DEAREST: u32 = 48;

/// The most values that a table in a formula lists.
const LONGEST_TABLE: i64 = 36;

impl Points<'_> {
    /// The terms that always have a value, with remainders and quotients of the simpler ones.
    pub(super) fn numbers(&self, greatest_modulus: i64) -> Vec<Term> {
        let mut terms = self.terms();
        for term in
            terms.clone().iter().filter(|term| term.role <= Role::Periodic && term.cost <= 5)
        {
            for modulus in
                2..=if term.cost == 1 { greatest_modulus } else { greatest_modulus.min(8) }
            {
                terms.extend(
                    [term.remainder(modulus), term.quotient(modulus)]
                        .map(|it| Term { fails_at_zero: term.fails_at_zero, ..it }),
                );
            }
        }
        terms.retain(|term| {
            term.fails_at_zero.is_none_or(|variable| self.points.iter().all(|it| it[variable] != 0))
        });
        terms.extend((0..=3).map(|constant| Term::constant(constant, self.points.len())));
        distinct(terms)
    }
}

/// A linear hash, so that sums of terms can be looked up.
fn fingerprint(values: &[i64]) -> u64 {
    values.iter().fold(0, |hash: u64, &value| {
        hash.wrapping_add(value as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}

/// An expression whose value at each point is the one that is `wanted`.
pub(crate) fn function(points: &Points, wanted: &[i64], meter: &Meter) -> Result<Option<String>> {
    if let Some(term) = whole(points, wanted, meter)? {
        return Ok(Some(term.text));
    }
    // Two cases: a term that often fits, and whatever fits the other points.
    let mut terms = points.numbers(8);
    let agreements =
        |term: &Term| term.values.iter().zip(wanted).filter(|(one, other)| one == other).count();
    terms.sort_by_cached_key(|term| std::cmp::Reverse(agreements(term)));
    let mut first: Vec<Term> = terms.into_iter().take(2).collect();
    let is_late = |at: usize| {
        points.points[at].iter().all(|&it| it > if points.names.len() > 1 { 0 } else { 64 })
    };
    if (0..wanted.len()).filter(|&at| is_late(at)).count() > wanted.len() / 3 {
        first.extend(partial(points, wanted, &is_late, meter)?);
    }
    let mut found = Vec::new();
    for term in first {
        let fits: Vec<bool> =
            term.values.iter().zip(wanted).map(|(one, other)| one == other).collect();
        let Some(other) = partial(points, wanted, &|at| !fits[at], meter)? else { continue };
        // Where both fit, either may be chosen.
        let matter = || (0..wanted.len()).filter(|&at| term.values[at] != other.values[at]);
        let deciding =
            Points { points: matter().map(|at| points.points[at].clone()).collect(), ..*points };
        if term.cost + other.cost <= DEAREST
            && let Some(test) =
                condition(&deciding, &matter().map(|at| fits[at]).collect::<Vec<_>>(), 12, meter)?
        {
            found.push(format!("{} if {} else {}", term.text, test.text, other.text));
        }
    }
    Ok(found.into_iter().min_by_key(String::len))
}

/// A term that fits at the points which are `chosen`, with its values at all.
fn partial(
    points: &Points,
    wanted: &[i64],
    chosen: &dyn Fn(usize) -> bool,
    meter: &Meter,
) -> Result<Option<Term>> {
    let (first, rest): (Vec<usize>, Vec<usize>) = (0..wanted.len()).partition(|&at| chosen(at));
    let order = || first.iter().chain(&rest).copied();
    let sorted =
        Points { points: order().map(|at| points.points[at].clone()).collect(), ..*points };
    let found = whole(&sorted, &first.iter().map(|&at| wanted[at]).collect::<Vec<_>>(), meter)?;
    Ok(found.map(|mut term| {
        order().zip(term.values.clone()).for_each(|(at, value)| term.values[at] = value);
        term
    }))
}

/// The cheapest term that fits, of those that are one, two or a table away from the simple ones.
/// Only as many of the first points count as there are values `wanted`.
fn whole(points: &Points, wanted: &[i64], meter: &Meter) -> Result<Option<Term>> {
    let (terms, count) = (points.numbers(16), wanted.len());
    meter.tick((terms.len() * count) as u64)?;
    let known: HashMap<u64, &Term> =
        terms.iter().rev().map(|term| (fingerprint(&term.values[..count]), term)).collect();
    let (goal, mut found) = (fingerprint(wanted), Vec::new());
    found.extend(known.get(&goal).map(|&term| term.clone()));
    for term in &terms {
        let own = fingerprint(&term.values[..count]);
        for factor in 1..=16 {
            let multiple = own.wrapping_mul(factor as u64);
            found.extend((multiple == goal).then(|| term.times(factor)));
            found.extend(known.get(&goal.wrapping_sub(multiple)).map(|other| match other.cost {
                1 if other.text.starts_with(|it: char| it.is_ascii_digit()) => {
                    term.times(factor).plus(other)
                }
                _ => other.plus(&term.times(factor)),
            }));
            found.extend(
                known
                    .get(&goal.wrapping_add(multiple))
                    .map(|other| other.minus(&term.times(factor))),
            );
        }
        if points.vocabulary.binary {
            let rest: Vec<i64> =
                wanted.iter().zip(&term.values).map(|(one, other)| one ^ other).collect();
            found.extend(known.get(&fingerprint(&rest)).map(|other| Term::xor(&[term, other])));
        }
    }
    for term in terms.iter().filter(|term| term.role <= Role::Periodic && term.cost <= 5) {
        for modulus in (2..=LONGEST_TABLE).filter(|&modulus| 3 * modulus as usize <= count) {
            meter.tick(count as u64)?;
            let (rest, rounds) = (term.remainder(modulus), term.quotient(modulus));
            found.extend(table(&rest, wanted));
            found.extend(
                (1..modulus)
                    .map(|run| rest.quotient(run))
                    .take(if modulus <= 16 && term.cost == 1 { 8 } else { 0 }),
            );
            for saltus in (1..=modulus).filter(|_| term.cost == 1) {
                let less = wanted
                    .iter()
                    .zip(&rounds.values)
                    .map(|(value, rounds)| value.wrapping_sub(saltus.wrapping_mul(*rounds)));
                found.extend(table_of(&rest, less).map(|it| it.plus(&rounds.times(saltus))));
            }
            found.retain(|term| term.values[..count] == *wanted);
        }
    }
    if let [only] = &points.variables()[..] {
        found.extend(table(only, wanted));
    }
    Ok(found
        .into_iter()
        .filter(|term| term.values[..count] == *wanted && term.cost <= DEAREST)
        .min_by_key(|term| term.cost))
}

fn table(index: &Term, wanted: &[i64]) -> Option<Term> {
    table_of(index, wanted.iter().copied())
}

/// The list in which `index` looks up each value, if there is a short one.
fn table_of(index: &Term, wanted: impl Iterator<Item = i64>) -> Option<Term> {
    let mut entries = [None; 2 * LONGEST_TABLE as usize];
    for (&place, value) in index.values.iter().zip(wanted) {
        (*entries.get_mut(usize::try_from(place).ok()?)?.get_or_insert(value) == value)
            .then_some(())?;
    }
    let length = entries.iter().rposition(Option::is_some)? + 1;
    Some(
        index.indexing(
            &entries[..length].iter().map(|entry| entry.unwrap_or(0)).collect::<Vec<_>>(),
        ),
    )
}
