//! The value of a term at given values of its variables.

use super::Var;
use super::expr::{Expr, Kind};
use super::relations::{Kept, Tally};

impl Expr {
    /// `None` if a number overflows, or the term has a quantifier.
    pub(crate) fn value(&self, of: &dyn Fn(Var) -> i128) -> Option<i128> {
        let values =
            |terms: &[Expr]| terms.iter().map(|it| it.value(of)).collect::<Option<Vec<_>>>();
        Some(match &self.kind {
            Kind::Variable(_) => of(self.as_variable()?),
            Kind::Sum(constant, terms) => {
                terms.iter().try_fold(*constant, |sum, (factor, term)| {
                    sum.checked_add(term.value(of)?.checked_mul(*factor)?)
                })?
            }
            Kind::Quotient(whole, by) => whole.value(of)?.div_euclid(*by),
            Kind::Remainder(whole, by) => whole.value(of)?.rem_euclid(*by),
            Kind::Bitwise(operator, [one, other]) => operator.of(one.value(of)?, other.value(of)?),
            Kind::Tally(tally, term, kept) => {
                let count = i128::from(match (tally, term.value(of)?) {
                    (_, 0) => 0,
                    (Tally::Ones, number) => number.count_ones(),
                    (Tally::TrailingZeros, number) => number.trailing_zeros(),
                });
                match *kept {
                    Some(Kept::Modulo(modulus)) => count % modulus,
                    Some(Kept::UpTo(most)) => count.min(most),
                    None => count,
                }
            }
            Kind::Phi(term) => crate::value::golden::times(term.value(of)?)?,
            Kind::Extreme(true, terms) => values(terms)?.into_iter().max()?,
            Kind::Extreme(false, terms) => values(terms)?.into_iter().min()?,
            Kind::If([test, then, otherwise]) => {
                if test.value(of)? != 0 { then } else { otherwise }.value(of)?
            }
            Kind::Passes(test, term) => test.passes(term.value(of)?).into(),
            Kind::Joined(is_all, all) => {
                (values(all)?.contains(&(!is_all).into()) != *is_all).into()
            }
            Kind::Not(inner) => 1 - inner.value(of)?,
            Kind::Member(set, terms) => set.membership()(&values(terms)?).into(),
            Kind::Exists(..) => return None,
        })
    }
}
