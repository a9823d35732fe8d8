//! Comparisons, connectives and quantifiers: the terms that are 1 or 0.

use std::ops::Not;

use super::expr::{Expr, Kind, MOST_CASES};
use super::relations::{Kept, Test};
use super::{Automaton, Var};

impl Expr {
    fn passes(&self, test: Test) -> Expr {
        match (test, self.constant()) {
            (_, Some(value)) => return test.passes(value).into(),
            (Test::AtMostZero, _) if self.high <= 0 => return true.into(),
            _ if self.low > 0 || self.high < 0 => return false.into(),
            _ => {}
        }
        let (constant, terms) = match &self.kind {
            Kind::Sum(constant, terms) => (*constant, &terms[..]),
            _ => (0, &[][..]),
        };
        if let [(1, one), (-1, other)] | [(-1, other), (1, one)] = terms
            && let Some(one) = (one.clone() + constant.max(0)).power_of_two()
            && let Some(other) = (other.clone() - constant.min(0)).power_of_two()
        {
            return (one - other).passes(test);
        }
        // A count that has passed the constant may stop there.
        let is_small = terms.len() <= 1 && constant.unsigned_abs() < MOST_CASES as u128;
        let kept = self.keeping(|_| is_small.then(|| Kept::UpTo(constant.abs() + 1)));
        Expr::new(Kind::Passes(test, kept), (0, 1))
    }

    pub(crate) fn at_most(&self, other: &Expr) -> Expr {
        (self.clone() - other.clone()).passes(Test::AtMostZero)
    }

    pub(crate) fn below(&self, other: &Expr) -> Expr {
        (self.clone() + 1).at_most(other)
    }

    pub(crate) fn equals(&self, other: &Expr) -> Expr {
        (self.clone() - other.clone()).passes(Test::Zero)
    }

    pub(crate) fn is_statement(&self) -> bool {
        use Kind::{Exists, Joined, Member, Not, Passes};
        matches!(self.kind, Passes(..) | Joined(..) | Not(_) | Exists(..) | Member(..))
            || matches!(self.constant(), Some(0 | 1))
    }

    /// The statement that it is not 0.
    pub(crate) fn truth(&self) -> Expr {
        if self.is_statement() { self.clone() } else { !self.passes(Test::Zero) }
    }

    fn joined(is_all: bool, statements: impl IntoIterator<Item = Expr>) -> Expr {
        let mut kept = Vec::new();
        for statement in statements {
            match (statement.constant(), &statement.kind) {
                (Some(truth), _) if (truth != 0) == is_all => {}
                (Some(_), _) => return statement,
                (_, Kind::Joined(same, inner)) if *same == is_all => kept.extend_from_slice(inner),
                _ => kept.push(statement),
            }
        }
        match &kept[..] {
            [] => is_all.into(),
            [only] => only.clone(),
            _ => Expr::new(Kind::Joined(is_all, kept), (0, 1)),
        }
    }

    pub(crate) fn all(statements: impl IntoIterator<Item = Expr>) -> Expr {
        Expr::joined(true, statements)
    }

    pub(crate) fn any(statements: impl IntoIterator<Item = Expr>) -> Expr {
        Expr::joined(false, statements)
    }

    pub(crate) fn and(&self, other: &Expr) -> Expr {
        Expr::all([self.clone(), other.clone()])
    }

    /// The statement that two tuples of one length are equal.
    pub(crate) fn same(one: &[Expr], other: &[Expr]) -> Expr {
        Expr::all(one.iter().zip(other).map(|(one, other)| one.equals(other)))
    }

    /// The statement that this one holds for some values of the variables.
    pub(crate) fn for_some(&self, names: &[Var]) -> Expr {
        if names.is_empty() || self.constant().is_some() {
            return self.clone();
        }
        Expr::new(Kind::Exists(names.to_vec(), self.clone()), (0, 1))
    }
}

impl Automaton {
    /// The statement that the terms, one for each track, are a tuple of this set.
    pub(crate) fn holds(&self, terms: &[Expr]) -> Expr {
        Expr::new(Kind::Member(self.clone(), terms.to_vec()), (0, 1))
    }
}

/// Of a statement.
impl Not for Expr {
    type Output = Expr;

    fn not(self) -> Expr {
        match (&self.kind, self.constant()) {
            (_, Some(truth)) => (truth == 0).into(),
            (Kind::Not(inner), _) => inner.clone(),
            _ => Expr::new(Kind::Not(self), (0, 1)),
        }
    }
}
