//! Reads compiled code as linear forms and linear conditions, where it is one.

use crate::rules::arithmetic::Fold;
use crate::rules::code::{List, Number, NumberKind, Reads, Slot, Test};
use crate::rules::machine::Machine;
use crate::syntax::tree::{Operator, Relation};

/// How many unknowns a form may have.
pub(super) const UNKNOWNS: usize = 4;

/// A condition may have this many alternatives, and each this many parts.
const MOST_CASES: usize = 64;

/// Bounds on a form's numbers, under which the machine cannot overflow where the form is exact.
const LARGEST_FACTOR: i128 = 1 << 16;
const LARGEST_CONSTANT: i128 = 1 << 80;

/// `constant` plus each factor times its unknown.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Linear {
    pub(super) factors: [i128; UNKNOWNS],
    pub(super) constant: i128,
}

impl Linear {
    pub(super) fn constant(constant: i128) -> Linear {
        Linear { constant, ..Linear::default() }
    }

    pub(super) fn unknown(index: usize) -> Linear {
        Linear { factors: std::array::from_fn(|i| (i == index).into()), constant: 0 }
    }

    pub(super) fn as_constant(self) -> Option<i128> {
        (self.factors == [0; UNKNOWNS]).then_some(self.constant)
    }

    /// `self + times * other`.
    pub(super) fn plus(self, times: i128, other: Linear) -> Option<Linear> {
        let term = |a: i128, b: i128, largest: i128| {
            a.checked_add(times.checked_mul(b)?).filter(|sum| (-largest..=largest).contains(sum))
        };
        let mut sum = Linear::constant(term(self.constant, other.constant, LARGEST_CONSTANT)?);
        for index in 0..UNKNOWNS {
            sum.factors[index] = term(self.factors[index], other.factors[index], LARGEST_FACTOR)?;
        }
        Some(sum)
    }

    /// The form with `value` in place of an unknown.
    pub(super) fn with(mut self, index: usize, value: Linear) -> Option<Linear> {
        let times = std::mem::take(&mut self.factors[index]);
        self.plus(times, value)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Condition {
    NotNegative(Linear),
    NotZero(Linear),
}

impl Condition {
    pub(super) fn map(self, change: impl FnOnce(Linear) -> Option<Linear>) -> Option<Condition> {
        match self {
            Condition::NotNegative(form) => change(form).map(Condition::NotNegative),
            Condition::NotZero(form) => change(form).map(Condition::NotZero),
        }
    }

    /// Whether it holds, if that is the same for all unknowns from 0 up.
    pub(super) fn settled(self) -> Option<bool> {
        let (Condition::NotNegative(form) | Condition::NotZero(form)) = self;
        let rises = form.factors.iter().all(|&factor| factor >= 0);
        let falls = form.factors.iter().all(|&factor| factor <= 0);
        match self {
            Condition::NotNegative(_) if rises && form.constant >= 0 => Some(true),
            Condition::NotNegative(_) => (falls && form.constant < 0).then_some(false),
            Condition::NotZero(_) if form == Linear::default() => Some(false),
            Condition::NotZero(_) => {
                (rises && form.constant > 0 || falls && form.constant < 0).then_some(true)
            }
        }
    }
}

/// Alternatives, each of which is a list of conditions that all hold.
pub(super) type Cases = Vec<Vec<Condition>>;

pub(super) fn both(first: &Cases, second: &Cases) -> Option<Cases> {
    let pairs = first.iter().flat_map(|a| second.iter().map(move |b| [&a[..], &b[..]].concat()));
    Some(pairs.collect::<Cases>()).filter(|cases| {
        cases.len() <= MOST_CASES && cases.iter().all(|all| all.len() <= MOST_CASES)
    })
}

fn always() -> Cases {
    vec![Vec::new()]
}

/// Reads code in which some variables are unknowns, and the machine has the values of the others.
pub(super) struct Reader<'a, 'm> {
    pub(super) machine: &'a mut Machine<'m>,
    /// The slot of each unknown.
    pub(super) unknowns: Vec<Slot>,
}

impl Reader<'_, '_> {
    pub(super) fn varies(&self, code: &Number) -> bool {
        self.unknowns.iter().any(|&slot| code.reads.meets(Reads::slot(slot)))
    }

    /// The value of code that reads no unknown.
    pub(super) fn value(&mut self, code: &Number) -> Option<i128> {
        if self.varies(code) { None } else { self.machine.number(code).ok() }
    }

    pub(super) fn linear(&mut self, code: &Number) -> Option<Linear> {
        if let Some(value) = self.value(code) {
            return Linear::default().plus(1, Linear::constant(value));
        }
        match &code.kind {
            NumberKind::Variable(slot) => {
                self.unknowns.iter().position(|known| known == slot).map(Linear::unknown)
            }
            NumberKind::Arithmetic(first, rest) => self.arithmetic(first, rest),
            _ => None,
        }
    }

    fn arithmetic(&mut self, first: &Number, rest: &[(Operator, Number)]) -> Option<Linear> {
        rest.iter().try_fold(self.linear(first)?, |a, (operator, b)| {
            let b = self.linear(b)?;
            match (operator, a.as_constant(), b.as_constant()) {
                (Operator::Add, ..) => a.plus(1, b),
                (Operator::Subtract, ..) => a.plus(-1, b),
                (Operator::Multiply, Some(times), _) => Linear::default().plus(times, b),
                (Operator::Multiply, _, Some(times)) => Linear::default().plus(times, a),
                _ => None,
            }
        })
    }

    /// When `form` is at most `bound`, for `sign` 1, or at least it, for `sign` -1.
    fn bounded(&mut self, form: Linear, sign: i128, bound: &Number) -> Option<Cases> {
        let at_most = |form: Linear, bound: Linear| {
            let slack = Linear::default().plus(sign, bound.plus(-1, form)?)?;
            Some(vec![vec![Condition::NotNegative(slack)]])
        };
        if let Some(bound) = self.linear(bound) {
            return at_most(form, bound);
        }
        match &bound.kind {
            NumberKind::Fold(fold, list)
                if *fold == if sign > 0 { Fold::Min } else { Fold::Max } =>
            {
                let mut all = list.numbers()?.peekable();
                all.peek()?;
                all.try_fold(always(), |so_far, bound| {
                    both(&so_far, &self.bounded(form, sign, bound)?)
                })
            }
            NumberKind::Arithmetic(first, rest) => {
                let ((Operator::Divide, divisor), rest) = rest.split_last()? else { return None };
                let divisor = self.value(divisor).filter(|&divisor| divisor > 0)?;
                // Division rounds down, so the dividend may pass the product by less than the divisor.
                let spare = Linear::constant(if sign > 0 { 0 } else { divisor - 1 });
                at_most(spare.plus(divisor, form)?, self.arithmetic(first, rest)?)
            }
            _ => None,
        }
    }

    /// When `form` is an item of `list`.
    pub(super) fn among(&mut self, form: Linear, list: &List) -> Option<Cases> {
        let mut between =
            |low, high| both(&self.bounded(form, -1, low)?, &self.bounded(form, 1, high)?);
        if let List::Range(low, high) = list {
            return between(low, high);
        }
        let each = list.numbers()?.map(|item| between(item, item));
        Some(each.collect::<Option<Vec<_>>>()?.concat())
    }

    /// When `code` is true.
    pub(super) fn cases(&mut self, code: &Number) -> Option<Cases> {
        if let Some(value) = self.value(code) {
            return Some(if value == 0 { Vec::new() } else { always() });
        }
        match &code.kind {
            NumberKind::And(all) => {
                all.iter().try_fold(always(), |so_far, next| both(&so_far, &self.cases(next)?))
            }
            NumberKind::Or(any) => {
                Some(any.iter().map(|next| self.cases(next)).collect::<Option<Vec<_>>>()?.concat())
            }
            NumberKind::Comparison(first, tests) => {
                let mut left = &**first;
                tests.iter().try_fold(always(), |so_far, test| {
                    let form = self.linear(left)?;
                    let passed = match test {
                        Test::Among(true, list) => self.among(form, list)?,
                        Test::Against(relation, right) => {
                            left = right;
                            self.related(form, *relation, right)?
                        }
                        _ => return None,
                    };
                    both(&so_far, &passed)
                })
            }
            _ => Some(vec![vec![Condition::NotZero(self.linear(code)?)]]),
        }
    }

    fn related(&mut self, form: Linear, relation: Relation, right: &Number) -> Option<Cases> {
        let one = Linear::constant(1);
        match relation {
            Relation::AtMost => self.bounded(form, 1, right),
            Relation::AtLeast => self.bounded(form, -1, right),
            Relation::Less => self.bounded(form.plus(1, one)?, 1, right),
            Relation::Greater => self.bounded(form.plus(-1, one)?, -1, right),
            Relation::Equal => {
                both(&self.bounded(form, 1, right)?, &self.bounded(form, -1, right)?)
            }
            _ => Some(vec![vec![Condition::NotZero(form.plus(-1, self.linear(right)?)?)]]),
        }
    }
}
