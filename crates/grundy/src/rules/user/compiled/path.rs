//! One way through a rule: its loops and conditions in the order in which the machine meets them.

use super::form::{Bounds, Form, Register};
use super::operation::Operation;

#[derive(Clone, PartialEq, Eq)]
pub(in crate::rules::user) enum Clause {
    /// The register takes every value within the bounds. The range's own ends follow as conditions.
    For(Register, Bounds),
    NotNegative(Form),
    NotZero(Form),
    /// If this is negative the rule may fail, as by dividing by 0, and the machine must run it.
    Assume(Form),
}

/// A position that a move leaves.
#[derive(Clone, PartialEq, Eq)]
pub(in crate::rules::user) struct Leaf {
    pub(in crate::rules::user) game: usize,
    pub(in crate::rules::user) arguments: Vec<Form>,
}

/// A method that gives `None` has met a number that could be too large, or run out of registers.
#[derive(Clone)]
pub(in crate::rules::user) struct Path {
    pub(in crate::rules::user) clauses: Vec<Clause>,
    pub(in crate::rules::user) leaves: Vec<Leaf>,
    /// How each register is computed, unless it is an argument or a loop's variable.
    pub(super) sources: Vec<Option<(Operation, [Form; 2])>>,
    /// For each register, wherever the clauses so far hold.
    bounds: Vec<Bounds>,
    /// How far from 0 any operand, result or condition can be.
    pub(super) magnitude: i64,
    /// Whether a condition never holds.
    pub(super) is_dead: bool,
}

impl Path {
    pub(super) fn new(arguments: &[Bounds]) -> Path {
        Path {
            clauses: Vec::new(),
            leaves: Vec::new(),
            sources: vec![None; arguments.len()],
            bounds: arguments.to_vec(),
            magnitude: arguments.iter().map(|bounds| bounds.magnitude()).max().unwrap_or(0),
            is_dead: false,
        }
    }

    pub(in crate::rules::user) fn may_fail(&self) -> bool {
        self.clauses.iter().any(|clause| matches!(clause, Clause::Assume(_)))
    }

    /// Whether the two give the same moves, as two orders of an unordered pattern often do.
    pub(super) fn repeats(&self, other: &Path) -> bool {
        let within = |a: &Path, b: &Path| a.clauses.iter().all(|it| b.clauses.contains(it));
        (&self.leaves, &self.sources) == (&other.leaves, &other.sources)
            && !self.may_fail()
            && within(self, other)
            && within(other, self)
    }

    /// The bounds of a form that the path is going to compute.
    pub(super) fn bound(&mut self, form: &Form) -> Option<Bounds> {
        let bounds = form.bounds(&self.bounds)?;
        self.magnitude = self.magnitude.max(bounds.magnitude());
        Some(bounds)
    }

    fn register(&mut self, source: Option<(Operation, [Form; 2])>, bounds: Bounds) -> Option<Form> {
        let register = Register::try_from(self.sources.len()).ok()?;
        self.sources.push(source);
        self.bounds.push(bounds);
        self.magnitude = self.magnitude.max(bounds.magnitude());
        Some(Form::of(register))
    }

    /// Opens a loop, and gives its variable.
    pub(super) fn open(&mut self, bounds: Bounds) -> Option<Form> {
        let variable = self.register(None, bounds)?;
        self.clauses.push(Clause::For(variable.terms[0].0, bounds));
        Some(variable)
    }

    /// The operands must be within the operation's domain.
    pub(super) fn operate(&mut self, operation: Operation, a: Form, b: Form) -> Option<Form> {
        let (a, b) = if operation.commutes() && a < b { (b, a) } else { (a, b) };
        let (first, second) = (self.bound(&a)?, self.bound(&b)?);
        let bounds = operation.bounds(first, second)?;
        match (operation, a.as_constant(), b.as_constant()) {
            _ if bounds.low == bounds.high => Some(bounds.low.into()),
            (_, Some(a), Some(b)) => Some(operation.of(a, b).into()),
            (Operation::Multiply, _, Some(times)) => a.times(times),
            (Operation::Divide | Operation::Power, _, Some(1))
            | (Operation::Or | Operation::Xor, _, Some(0)) => Some(a),
            (Operation::Gcd, _, Some(0)) if first.low >= 0 => Some(a),
            (Operation::Max, ..) if first.low >= second.high => Some(a),
            (Operation::Power, _, Some(exponent @ 2..=4)) => (1..exponent)
                .try_fold(a.clone(), |power, _| {
                    self.operate(Operation::Multiply, power, a.clone())
                }),
            _ => {
                let source = Some((operation, [a, b]));
                match self.sources.iter().position(|known| *known == source) {
                    Some(register) => Some(Form::of(register as Register)),
                    None => self.register(source, bounds),
                }
            }
        }
    }

    /// Goes on only where `form` is at least 0.
    pub(super) fn require(&mut self, form: Form) -> Option<()> {
        /// Each `min` doubles the conditions.
        const MOST_CLAUSES: usize = 256;
        let mut waiting = vec![form];
        while let Some(form) = waiting.pop().filter(|_| !self.is_dead) {
            (self.clauses.len() + waiting.len() < MOST_CLAUSES).then_some(())?;
            match (self.bound(&form)?, self.unfolded(&form)) {
                (Bounds { low: 0.., .. }, _) => {}
                (Bounds { high: ..0, .. }, _) => self.is_dead = true,
                (_, Some(parts)) if waiting.len() < 4 && self.clauses.len() < 32 => {
                    waiting.extend(parts);
                }
                _ => self.note(Clause::NotNegative, form),
            }
        }
        Some(())
    }

    pub(super) fn require_not_zero(&mut self, form: Form) -> Option<()> {
        match self.bound(&form)? {
            Bounds { low: 0.., .. } => self.require(form.shifted(-1)?),
            Bounds { high: ..=0, .. } => self.require(Form::from(-1).minus(&form)?),
            _ => {
                self.clauses.push(Clause::NotZero(form));
                Some(())
            }
        }
    }

    /// Leaves to the machine the positions at which `form` turns out negative.
    pub(super) fn assume(&mut self, form: Form) -> Option<()> {
        (self.bound(&form)?.high >= 0).then_some(())?;
        if !self.proves(&form) {
            self.note(Clause::Assume, form);
        }
        Some(())
    }

    fn note(&mut self, clause: fn(Form) -> Clause, form: Form) {
        if let [(register, factor)] = form.terms[..] {
            self.bounds[usize::from(register)].narrow(factor, form.constant);
        }
        let clause = clause(form);
        if !self.clauses.contains(&clause) {
            self.clauses.push(clause);
        }
    }

    /// Forms with one operation fewer, which are all at least 0 exactly when `form` is.
    fn unfolded(&self, form: &Form) -> Option<Vec<Form>> {
        form.terms.iter().find_map(|&(register, factor)| {
            let (operation, [a, b]) = self.sources[usize::from(register)].as_ref()?;
            let rest = form.without(register);
            let parts = match (operation, factor, b.as_constant()) {
                (Operation::Min, 1.., _) | (Operation::Max, ..0, _) => {
                    vec![rest.plus(factor, a)?, rest.plus(factor, b)?]
                }
                (Operation::Divide, 1, Some(by)) => vec![a.plus(by, &rest)?],
                (Operation::Divide, -1, Some(by)) => {
                    vec![rest.times(by)?.shifted(by - 1)?.minus(a)?]
                }
                _ => return None,
            };
            parts.iter().all(|part| part.bounds(&self.bounds).is_some()).then_some(parts)
        })
    }

    /// Whether `form` is sure to be at least 0 wherever the clauses hold.
    pub(in crate::rules::user) fn proves(&self, form: &Form) -> bool {
        let evident = |form: &Form| form.bounds(&self.bounds).is_some_and(|it| it.low >= 0);
        self.follows(form, &|form| {
            evident(form)
                || self.clauses.iter().any(|clause| match clause {
                    Clause::NotNegative(known) => form.minus(known).is_some_and(|it| evident(&it)),
                    _ => false,
                })
        })
    }

    /// Whether `form` is at least 0, by what its operations are and because `known` forms are.
    pub(in crate::rules::user) fn follows(
        &self,
        form: &Form,
        known: &dyn Fn(&Form) -> bool,
    ) -> bool {
        self.follows_within(2, form, known)
    }

    fn follows_within(&self, depth: u32, form: &Form, known: &dyn Fn(&Form) -> bool) -> bool {
        let follows = |form: &Form| self.follows_within(depth - 1, form, known);
        let by_operand = |&(register, factor): &(Register, i64)| {
            let (operation, [a, b]) = self.sources[usize::from(register)].as_ref()?;
            let is_natural = |form: &Form| form.bounds(&self.bounds).is_some_and(|it| it.low >= 0);
            let with = |bound: &Form| form.with(register, bound).is_some_and(|it| follows(&it));
            Some(match (operation, factor) {
                (Operation::Max, 1..) | (Operation::Min, ..0) => with(a) || with(b),
                (Operation::Remainder, ..0) => is_natural(a) && with(a) || with(&b.shifted(-1)?),
                (Operation::Divide | Operation::Isqrt, ..0) => is_natural(a) && with(a),
                _ => false,
            })
        };
        known(form)
            || depth > 0
                && (self.unfolded(form).is_some_and(|parts| parts.iter().all(follows))
                    || form.terms.iter().take(8).any(|term| by_operand(term) == Some(true)))
    }

    /// The registers that `form` needs, and those that they need, with each after its operands.
    pub(super) fn needs(&self, form: &Form) -> Vec<Register> {
        let mut needed = vec![false; self.sources.len()];
        let mark = |form: &Form, needed: &mut [bool]| {
            form.terms.iter().for_each(|term| needed[usize::from(term.0)] = true);
        };
        mark(form, &mut needed);
        for register in (0..needed.len()).rev() {
            if let (true, Some((_, operands))) = (needed[register], &self.sources[register]) {
                operands.iter().for_each(|operand| mark(operand, &mut needed));
            }
        }
        (0..needed.len()).filter(|&it| needed[it]).map(|it| it as Register).collect()
    }

    /// Whether `form` is a function of this variable alone, and not a linear one.
    pub(in crate::rules::user) fn sifts(&self, form: &Form, variable: Register) -> bool {
        let needs = self.needs(form);
        let is_own = |&it: &Register| it == variable || self.sources[usize::from(it)].is_some();
        needs.len() > 1 && needs.iter().all(is_own)
    }
}
