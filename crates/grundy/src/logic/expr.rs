//! Terms and statements about whole numbers, of the kinds that automata can decide.
//!
//! Variables are never negative, though terms may be. A statement is a term that is 1 or 0.
//! Constructors fold constants, and mark what no automaton can read rather than fail.

use std::ops::{Add, Deref, Sub};
use std::sync::Arc;

use num_integer::div_floor;

use super::relations::{Kept, Tally, Test};
use super::{Automaton, Numeration, Var};

/// Bounds the native stack, and the time that a walk takes through parts that are shared.
const DEEPEST: u32 = 120;
const LARGEST: u32 = 200_000;

/// The most values that a term is split into, to make it a constant in each case.
pub(super) const MOST_CASES: i128 = 128;

/// Stands for no bound.
const ENDLESS: i128 = i128::MAX;

#[derive(Clone)]
pub(crate) struct Expr(Arc<Node>);

pub(crate) struct Node {
    pub(super) kind: Kind,
    /// Bounds on its value.
    pub(super) low: i128,
    pub(super) high: i128,
    depth: u32,
    size: u32,
    pub(crate) needs: Needs,
}

/// What it takes to decide a term.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Needs {
    pub(crate) binary: bool,
    pub(crate) fibonacci: bool,
    /// It uses a count of digits as a number, and not just compares one or takes its remainder.
    pub(crate) whole_tally: bool,
    /// It is too large, or a constant in it is.
    pub(crate) too_much: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bitwise {
    And,
    Or,
    Xor,
}

impl Bitwise {
    pub(super) fn of(self, one: i128, other: i128) -> i128 {
        match self {
            Bitwise::And => one & other,
            Bitwise::Or => one | other,
            Bitwise::Xor => one ^ other,
        }
    }
}

pub(super) enum Kind {
    Variable(Var),
    /// A constant, and multiples of terms that are no sums.
    Sum(i128, Vec<(i128, Expr)>),
    /// By a positive constant, rounding down.
    Quotient(Expr, i128),
    Remainder(Expr, i128),
    Bitwise(Bitwise, [Expr; 2]),
    /// Of a term that is not negative.
    Tally(Tally, Expr, Option<Kept>),
    /// Times the golden ratio, rounded down.
    Phi(Expr),
    /// The greatest if the flag is set, and otherwise the least.
    Extreme(bool, Vec<Expr>),
    If([Expr; 3]),
    Passes(Test, Expr),
    /// All hold if the flag is set, and otherwise some does.
    Joined(bool, Vec<Expr>),
    Not(Expr),
    Exists(Vec<Var>, Expr),
    /// The terms are a tuple of the set.
    Member(Automaton, Vec<Expr>),
}

impl Kind {
    fn inner(&self) -> Vec<&Expr> {
        match self {
            Kind::Variable(_) => Vec::new(),
            Kind::Sum(_, terms) => terms.iter().map(|term| &term.1).collect(),
            Kind::Quotient(one, _) | Kind::Remainder(one, _) | Kind::Tally(_, one, _) => vec![one],
            Kind::Phi(one) | Kind::Passes(_, one) | Kind::Not(one) | Kind::Exists(_, one) => {
                vec![one]
            }
            Kind::Bitwise(_, two) => two.iter().collect(),
            Kind::If(three) => three.iter().collect(),
            Kind::Extreme(_, all) | Kind::Joined(_, all) | Kind::Member(_, all) => {
                all.iter().collect()
            }
        }
    }
}

impl Needs {
    pub(crate) fn and(self, other: Needs) -> Needs {
        Needs {
            binary: self.binary || other.binary,
            fibonacci: self.fibonacci || other.fibonacci,
            whole_tally: self.whole_tally || other.whole_tally,
            too_much: self.too_much || other.too_much,
        }
    }

    pub(crate) fn allow(self, numeration: Numeration) -> bool {
        !(self.whole_tally || self.too_much)
            && (!self.binary || numeration == Numeration::BINARY)
            && (!self.fibonacci || numeration == Numeration::FIBONACCI)
    }

    /// The numeration to use where any that is allowed will do.
    pub(crate) fn plainest(self) -> Numeration {
        if self.fibonacci { Numeration::FIBONACCI } else { Numeration::BINARY }
    }
}

impl Deref for Expr {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

impl From<i128> for Expr {
    fn from(value: i128) -> Expr {
        Expr::new(Kind::Sum(value, Vec::new()), (value, value))
    }
}

impl From<bool> for Expr {
    fn from(truth: bool) -> Expr {
        i128::from(truth).into()
    }
}

impl Expr {
    pub(super) fn new(kind: Kind, (low, high): (i128, i128)) -> Expr {
        let (mut depth, mut size, mut needs) = (1, 1u32, Needs::default());
        for inner in kind.inner() {
            (depth, size) = (depth.max(inner.depth + 1), size.saturating_add(inner.size));
            needs = needs.and(inner.needs);
        }
        needs.binary |= matches!(kind, Kind::Bitwise(..) | Kind::Tally(..));
        needs.fibonacci |= matches!(kind, Kind::Phi(_));
        needs.whole_tally |= matches!(kind, Kind::Tally(.., None));
        if needs.too_much || high <= -ENDLESS || low == ENDLESS || depth > DEEPEST || size > LARGEST
        {
            return Expr::too_much();
        }
        Expr(Arc::new(Node { kind, low: low.max(-ENDLESS), high, depth, size, needs }))
    }

    fn too_much() -> Expr {
        let (kind, needs) = (Kind::Variable(0), Needs { too_much: true, ..Needs::default() });
        Expr(Arc::new(Node { kind, low: -ENDLESS, high: ENDLESS, depth: 1, size: 1, needs }))
    }

    pub(crate) fn variable(name: Var) -> Expr {
        Expr::new(Kind::Variable(name), (0, ENDLESS))
    }

    /// Variables 0, 1, and so on.
    pub(crate) fn variables(count: usize) -> Vec<Expr> {
        (0..count as Var).map(Expr::variable).collect()
    }

    pub(crate) fn as_variable(&self) -> Option<Var> {
        if let Kind::Variable(name) = self.kind {
            Some(name).filter(|_| !self.needs.too_much)
        } else {
            None
        }
    }

    pub(crate) fn constant(&self) -> Option<i128> {
        if let Kind::Sum(value, terms) = &self.kind {
            terms.is_empty().then_some(*value)
        } else {
            None
        }
    }

    pub(crate) fn is_natural(&self) -> bool {
        self.low >= 0
    }

    /// The least and greatest value that it can have, as far as its form shows.
    pub(crate) fn bounds(&self) -> [Option<i128>; 2] {
        [self.low, self.high].map(|bound| Some(bound).filter(|bound| bound.abs() != ENDLESS))
    }

    /// The sum of the multiples.
    pub(crate) fn sum(multiples: impl IntoIterator<Item = (i128, Expr)>) -> Expr {
        let gather = || {
            let (mut constant, mut terms) = (0i128, Vec::<(i128, Expr)>::new());
            for (factor, term) in multiples {
                let alone = [(1, term.clone())];
                let (own, parts) = match &term.kind {
                    Kind::Sum(own, parts) => (*own, &parts[..]),
                    _ => (0, &alone[..]),
                };
                constant = constant.checked_add(own.checked_mul(factor)?)?;
                for (times, part) in parts {
                    let (times, name) = (times.checked_mul(factor)?, part.as_variable());
                    let is_it = |it: &&mut (i128, Expr)| {
                        Arc::ptr_eq(&it.1.0, &part.0)
                            || name.is_some() && it.1.as_variable() == name
                    };
                    match terms.iter_mut().take(64).find(is_it) {
                        Some(known) => known.0 = known.0.checked_add(times)?,
                        None => terms.push((times, part.clone())),
                    }
                }
            }
            terms.retain(|term| term.0 != 0);
            Some((constant, terms))
        };
        let Some((constant, terms)) = gather() else { return Expr::too_much() };
        if let (0, [(1, only)]) = (constant, &terms[..]) {
            return only.clone();
        }
        let bound = |is_high: bool| {
            terms.iter().try_fold(constant, |sum, (factor, term)| {
                let bound = term.bounds()[usize::from(is_high == (*factor > 0))]?;
                sum.checked_add(bound.checked_mul(*factor)?)
            })
        };
        let bounds = (bound(false).unwrap_or(-ENDLESS), bound(true).unwrap_or(ENDLESS));
        Expr::new(Kind::Sum(constant, terms), bounds)
    }

    pub(crate) fn times(&self, factor: i128) -> Expr {
        Expr::sum([(factor, self.clone())])
    }

    /// By a positive number.
    pub(crate) fn quotient(&self, by: i128) -> Expr {
        let [low, high] = self.bounds().map(|bound| Some(div_floor(bound?, by)));
        match (low, high) {
            _ if by == 1 => self.clone(),
            (Some(low), Some(high)) if low == high => low.into(),
            _ => {
                let bounds = (low.unwrap_or(-ENDLESS), high.unwrap_or(ENDLESS));
                Expr::new(Kind::Quotient(self.clone(), by), bounds)
            }
        }
    }

    /// By a positive number.
    pub(crate) fn remainder(&self, by: i128) -> Expr {
        if let Some(value) = self.constant().or((by == 1).then_some(0)) {
            return value.rem_euclid(by).into();
        }
        let kept = self.keeping(|_| Some(Kept::Modulo(by)).filter(|_| by <= MOST_CASES));
        Expr::new(Kind::Remainder(kept, by), (0, by - 1))
    }

    /// The same sum with each whole count of digits kept small, as `how` says for its factor.
    pub(super) fn keeping(&self, how: impl Fn(i128) -> Option<Kept>) -> Expr {
        let keep = |(factor, term): &(i128, Expr)| match (&term.kind, how(*factor)) {
            (Kind::Tally(tally, of, None), kept @ Some(Kept::Modulo(most) | Kept::UpTo(most))) => {
                (*factor, Expr::new(Kind::Tally(*tally, of.clone(), kept), (0, most)))
            }
            _ => (*factor, term.clone()),
        };
        match &self.kind {
            _ if !self.needs.whole_tally => self.clone(),
            Kind::Sum(constant, terms) => Expr::sum(terms.iter().map(keep)) + *constant,
            _ => keep(&(1, self.clone())).1,
        }
    }

    pub(crate) fn bitwise(&self, operator: Bitwise, other: &Expr) -> Expr {
        match (operator, self.constant(), other.constant()) {
            (_, Some(one), Some(other)) => return operator.of(one, other).into(),
            (Bitwise::And, Some(_), _) => return other.bitwise(operator, self),
            // This much of binary is open to every numeration.
            (Bitwise::And, _, Some(mask @ (1 | 3 | 7))) => return self.remainder(mask + 1),
            _ => {}
        }
        let naturals = [self, other].into_iter().filter(|side| side.is_natural());
        let bounds = match (operator, naturals.map(|side| side.high).min()) {
            (Bitwise::And, Some(high)) => (0, high),
            _ if self.is_natural() && other.is_natural() => {
                (0, self.high.saturating_add(other.high))
            }
            _ => (-ENDLESS, ENDLESS),
        };
        Expr::new(Kind::Bitwise(operator, [self.clone(), other.clone()]), bounds)
    }

    /// The count in its absolute value. 0 has no trailing zeros.
    pub(crate) fn tally(&self, tally: Tally) -> Expr {
        Expr::new(Kind::Tally(tally, self.absolute(), None), (0, ENDLESS))
    }

    pub(crate) fn phi(&self) -> Expr {
        Expr::new(Kind::Phi(self.clone()), (if self.is_natural() { 0 } else { -ENDLESS }, ENDLESS))
    }

    pub(crate) fn absolute(&self) -> Expr {
        if self.is_natural() {
            return self.clone();
        }
        let both = Kind::Extreme(true, vec![self.clone(), self.times(-1)]);
        self.constant()
            .and_then(i128::checked_abs)
            .map_or_else(|| Expr::new(both, (0, self.high.max(-self.low))), Expr::from)
    }

    /// The greatest or the least of one or more terms.
    pub(crate) fn extreme(is_greatest: bool, terms: Vec<Expr>) -> Expr {
        let pick =
            |one: i128, other: i128| if is_greatest { one.max(other) } else { one.min(other) };
        let of = |bound: fn(&Expr) -> i128| terms.iter().map(bound).reduce(pick).unwrap_or(0);
        let bounds = (of(|term| term.low), of(|term| term.high));
        match &terms[..] {
            [only] => only.clone(),
            _ if bounds.0 == bounds.1 => bounds.0.into(),
            _ => Expr::new(Kind::Extreme(is_greatest, terms), bounds),
        }
    }

    /// `then` if this statement holds.
    pub(crate) fn choose(&self, then: Expr, otherwise: Expr) -> Expr {
        match self.constant() {
            Some(0) => otherwise,
            Some(_) => then,
            None => {
                let bounds = (then.low.min(otherwise.low), then.high.max(otherwise.high));
                Expr::new(Kind::If([self.clone(), then, otherwise]), bounds)
            }
        }
    }

    /// Each value that it can have, if they are few.
    pub(crate) fn few_values(&self) -> Option<std::ops::RangeInclusive<i128>> {
        let [low, high] = self.bounds();
        (high?.checked_sub(low?)? < MOST_CASES).then_some(low?..=high?)
    }

    /// The term that is `cases[i]` where this one is `first + i`, which it is for some i.
    pub(crate) fn select(&self, first: i128, cases: &[Expr]) -> Expr {
        let (low, high) = cases.split_at(cases.len() / 2);
        let middle = first + low.len() as i128;
        match cases {
            [] => 0.into(),
            [only] => only.clone(),
            _ => self
                .below(&middle.into())
                .choose(self.select(first, low), self.select(middle, high)),
        }
    }

    /// Two to this power, if that is a multiple of the lowest binary digit of some term.
    pub(crate) fn power_of_two(&self) -> Option<Expr> {
        let (shift, count) = match &self.kind {
            Kind::Sum(shift @ 0..8, terms) if matches!(terms[..], [(1, _)]) => {
                (*shift, &terms[0].1)
            }
            _ => (0, self),
        };
        let Kind::Tally(Tally::TrailingZeros, of, None) = &count.kind else { return None };
        Some(of.bitwise(Bitwise::And, &of.times(-1)).times(1 << shift))
    }
}

impl<T: Into<Expr>> Add<T> for Expr {
    type Output = Expr;

    fn add(self, other: T) -> Expr {
        Expr::sum([(1, self), (1, other.into())])
    }
}

impl<T: Into<Expr>> Sub<T> for Expr {
    type Output = Expr;

    fn sub(self, other: T) -> Expr {
        Expr::sum([(1, self), (-1, other.into())])
    }
}
