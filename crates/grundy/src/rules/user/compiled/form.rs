//! Linear forms in registers, and bounds on their values.

/// Holds an argument, a loop's variable, or the result of an operation. The arguments come first.
pub(in crate::rules::user) type Register = u8;

pub(in crate::rules::user) type Registers = [i64; 256];

/// The least and the greatest that a number can be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::rules::user) struct Bounds {
    pub(in crate::rules::user) low: i64,
    pub(in crate::rules::user) high: i64,
}

impl Bounds {
    /// No number may be further from 0, so that sums of two never overflow.
    pub(super) const FARTHEST: i128 = 1 << 61;

    pub(super) fn new(low: i128, high: i128) -> Option<Bounds> {
        let fits = |end: i128| (-Self::FARTHEST..=Self::FARTHEST).contains(&end);
        (fits(low) && fits(high)).then_some(Bounds { low: low as i64, high: high as i64 })
    }

    pub(in crate::rules::user) fn below(side: u64) -> Bounds {
        Bounds { low: 0, high: side as i64 - 1 }
    }

    pub(in crate::rules::user) fn count(self) -> u64 {
        (self.high - self.low + 1).max(0) as u64
    }

    pub(super) fn magnitude(self) -> i64 {
        self.low.abs().max(self.high.abs())
    }

    /// Keeps the numbers `n` with `factor * n + rest >= 0`, for a factor that is not 0.
    #[inline]
    pub(super) fn narrow(&mut self, factor: i64, rest: i64) {
        match factor {
            1 => self.low = self.low.max(-rest),
            -1 => self.high = self.high.min(rest),
            2.. => self.low = self.low.max(-rest.div_euclid(factor)),
            _ => self.high = self.high.min(rest.div_euclid(-factor)),
        }
    }
}

/// `constant` plus each register times its factor.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::rules::user) struct Form {
    /// By register, and with no factor 0.
    pub(in crate::rules::user) terms: Vec<(Register, i64)>,
    pub(in crate::rules::user) constant: i64,
}

impl From<i64> for Form {
    fn from(constant: i64) -> Form {
        Form { terms: Vec::new(), constant }
    }
}

impl Form {
    pub(in crate::rules::user) fn of(register: Register) -> Form {
        Form { terms: vec![(register, 1)], constant: 0 }
    }

    pub(in crate::rules::user) fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub(in crate::rules::user) fn factor(&self, register: Register) -> i64 {
        self.terms.iter().find(|term| term.0 == register).map_or(0, |term| term.1)
    }

    /// `self + times * other`.
    pub(in crate::rules::user) fn plus(&self, times: i64, other: &Form) -> Option<Form> {
        let add = |a: i64, b: i64| {
            let sum = i128::from(a) + i128::from(times) * i128::from(b);
            (sum.abs() <= Bounds::FARTHEST).then_some(sum as i64)
        };
        let mut terms = self.terms.clone();
        for &(register, factor) in &other.terms {
            match terms.binary_search_by_key(&register, |term| term.0) {
                Ok(place) => terms[place].1 = add(terms[place].1, factor)?,
                Err(place) => terms.insert(place, (register, add(0, factor)?)),
            }
        }
        terms.retain(|term| term.1 != 0);
        Some(Form { terms, constant: add(self.constant, other.constant)? })
    }

    pub(in crate::rules::user) fn minus(&self, other: &Form) -> Option<Form> {
        self.plus(-1, other)
    }

    pub(in crate::rules::user) fn times(&self, times: i64) -> Option<Form> {
        Form::default().plus(times, self)
    }

    pub(in crate::rules::user) fn shifted(&self, by: i64) -> Option<Form> {
        self.plus(1, &by.into())
    }

    pub(in crate::rules::user) fn without(&self, register: Register) -> Form {
        let terms = self.terms.iter().copied().filter(|term| term.0 != register).collect();
        Form { terms, constant: self.constant }
    }

    /// The form with `value` in place of a register.
    pub(in crate::rules::user) fn with(&self, register: Register, value: &Form) -> Option<Form> {
        self.without(register).plus(self.factor(register), value)
    }

    /// The bounds of the form, given those of each register, unless a partial sum could be too large.
    pub(in crate::rules::user) fn bounds(&self, registers: &[Bounds]) -> Option<Bounds> {
        let constant = i128::from(self.constant);
        let (mut low, mut high, mut size) = (constant, constant, constant.abs());
        for &(register, factor) in &self.terms {
            let bounds = registers[usize::from(register)];
            let [a, b] = [bounds.low, bounds.high].map(|end| i128::from(end) * i128::from(factor));
            (low, high, size) = (low + a.min(b), high + a.max(b), size + a.abs().max(b.abs()));
            (size <= Bounds::FARTHEST).then_some(())?;
        }
        Bounds::new(low, high)
    }

    /// It wraps only at values that some condition rules out.
    #[inline(always)]
    pub(in crate::rules::user) fn value(&self, registers: &Registers) -> i64 {
        let term = |&(register, factor): &(Register, i64)| {
            registers[usize::from(register)].wrapping_mul(factor)
        };
        // A loop over so few terms would cost more than they do.
        self.constant.wrapping_add(match &self.terms[..] {
            [] => 0,
            [a] => term(a),
            [a, b] => term(a).wrapping_add(term(b)),
            [a, b, c] => term(a).wrapping_add(term(b)).wrapping_add(term(c)),
            all => all.iter().fold(0, |sum: i64, next| sum.wrapping_add(term(next))),
        })
    }
}
