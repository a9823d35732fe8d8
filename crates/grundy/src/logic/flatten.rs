//! Rewrites a statement so that it speaks only of sums of variables, and of automata on variables.

use std::collections::BTreeMap;

use super::expr::{Expr, Kind};
use super::relations::{self, Test};
use super::{Automaton, Var};
use crate::budget::meter::Meter;
use crate::error::{Error, Result};

/// Variables from here on stand for parts of terms.
const FIRST_AUXILIARY: Var = 1 << 30;

const MOST_CASES: usize = 4096;

#[derive(Clone, Default)]
pub(super) struct Linear {
    pub(super) constant: i128,
    /// None is 0.
    pub(super) factors: BTreeMap<Var, i128>,
}

#[derive(Clone)]
pub(super) enum Flat {
    Passes(Test, Linear),
    /// No variable stands twice.
    Member(Automaton, Vec<Var>),
    Joined(bool, Vec<Flat>),
    Not(Box<Flat>),
    /// Some values of the variables make all these hold.
    Exists(Vec<Var>, Vec<Flat>),
}

/// One of the ways in which terms get their values: for some `locals`, all the `conditions` hold.
#[derive(Clone, Default)]
struct Case {
    locals: Vec<Var>,
    conditions: Vec<Flat>,
    /// A stack, with a value for each term so far.
    values: Vec<Linear>,
}

pub(super) fn too_much() -> Error {
    Error::limit("the statement is too large for automata")
}

impl Linear {
    pub(super) fn of(name: Var) -> Linear {
        Linear { constant: 0, factors: [(name, 1)].into() }
    }

    fn constant(constant: i128) -> Linear {
        Linear { constant, ..Linear::default() }
    }

    /// Itself plus a multiple of another.
    pub(super) fn plus(mut self, times: i128, other: &Linear) -> Result<Linear> {
        let add = |sum: i128, term: i128| {
            let sum = term.checked_mul(times).and_then(|term| sum.checked_add(term));
            sum.filter(|&sum| sum != i128::MIN).ok_or_else(too_much)
        };
        self.constant = add(self.constant, other.constant)?;
        for (&name, &factor) in &other.factors {
            match add(self.factors.remove(&name).unwrap_or(0), factor)? {
                0 => {}
                factor => _ = self.factors.insert(name, factor),
            }
        }
        Ok(self)
    }

    /// `-1 - self`, which turns every binary digit.
    fn turned(&self) -> Result<Linear> {
        Linear::constant(-1).plus(-1, self)
    }

    fn at_most(&self, other: &Linear) -> Result<Flat> {
        Ok(Flat::Passes(Test::AtMostZero, self.clone().plus(-1, other)?))
    }
}

impl Case {
    fn pop(&mut self) -> Linear {
        self.values.pop().unwrap_or_default()
    }

    fn with(mut self, value: Linear) -> Case {
        self.values.push(value);
        self
    }

    fn given(mut self, condition: Flat) -> Case {
        self.conditions.push(condition);
        self
    }
}

pub(super) struct Flattener<'a> {
    next: Var,
    meter: &'a Meter,
}

impl<'a> Flattener<'a> {
    pub(super) fn new(meter: &'a Meter) -> Flattener<'a> {
        Flattener { next: FIRST_AUXILIARY, meter }
    }

    pub(super) fn fresh(&mut self) -> Var {
        self.next += 1;
        self.next
    }

    fn local(&mut self, case: &mut Case) -> Var {
        case.locals.push(self.fresh());
        self.next
    }

    /// A variable that equals `value`, which therefore is not negative in this case.
    fn named(&mut self, value: Linear, taken: &[Var], case: &mut Case) -> Result<Var> {
        if let (0, 1, Some((name, 1))) =
            (value.constant, value.factors.len(), value.factors.first_key_value())
            && !taken.contains(name)
        {
            return Ok(*name);
        }
        let name = self.local(case);
        case.conditions.push(Flat::Passes(Test::Zero, value.plus(-1, &Linear::of(name))?));
        Ok(name)
    }

    /// Says that the last values of a case, and then `more`, are a tuple of `set`.
    fn relate(&mut self, set: Automaton, more: &[Var], case: &mut Case) -> Result<()> {
        let mut names = Vec::new();
        for value in case.values.split_off(case.values.len() + more.len() - set.tracks.len()) {
            names.push(self.named(value, &names, case)?);
        }
        case.conditions.push(Flat::Member(set, [&names, more].concat()));
        Ok(())
    }

    pub(super) fn statement(&mut self, statement: &Expr) -> Result<Flat> {
        self.meter.tick(8)?;
        let some = |cases: Vec<Case>| {
            let closed = cases.into_iter().map(|case| Flat::Exists(case.locals, case.conditions));
            Flat::Joined(false, closed.collect())
        };
        Ok(match &statement.kind {
            Kind::Passes(test, term) => {
                let passing = |mut case: Case| {
                    let value = case.pop();
                    case.given(Flat::Passes(*test, value))
                };
                some(self.term(term, vec![Case::default()])?.into_iter().map(passing).collect())
            }
            Kind::Member(set, terms) => {
                let mut cases = self.terms(terms, vec![Case::default()])?;
                cases.iter_mut().try_for_each(|case| self.relate(set.clone(), &[], case))?;
                some(cases)
            }
            Kind::Joined(is_all, all) => Flat::Joined(
                *is_all,
                all.iter().map(|it| self.statement(it)).collect::<Result<_>>()?,
            ),
            Kind::Not(inner) => Flat::Not(self.statement(inner)?.into()),
            Kind::Exists(names, inner) => Flat::Exists(names.clone(), vec![self.statement(inner)?]),
            _ => Flat::Joined(statement.constant().ok_or_else(too_much)? != 0, Vec::new()),
        })
    }

    fn terms<'e>(
        &mut self,
        terms: impl IntoIterator<Item = &'e Expr>,
        cases: Vec<Case>,
    ) -> Result<Vec<Case>> {
        terms.into_iter().try_fold(cases, |cases, term| self.term(term, cases))
    }

    /// Splits each case by the sign of the value of `term`, which is turned where it is negative.
    fn signed(&mut self, term: &Expr, cases: Vec<Case>) -> Result<Vec<(Case, bool)>> {
        let mut split = Vec::new();
        for mut case in self.term(term, cases)? {
            let value = case.pop();
            for (value, is_turned) in [(value.turned()?, true), (value, false)] {
                if !is_turned || !term.is_natural() {
                    let natural = Linear::default().at_most(&value)?;
                    split.push((case.clone().given(natural).with(value), is_turned));
                }
            }
        }
        Ok(split)
    }

    /// Pushes the value of `term` in each case, which may split it.
    fn term(&mut self, term: &Expr, cases: Vec<Case>) -> Result<Vec<Case>> {
        let work: usize = cases.iter().map(|case| 4 + 4 * case.conditions.len()).sum();
        self.meter.tick(work as u64)?;
        if cases.len() > MOST_CASES || term.needs.too_much {
            return Err(too_much());
        }
        let (meter, mut split) = (self.meter, Vec::new());
        let result = |name, is_turned| {
            if is_turned { Linear::of(name).turned() } else { Ok(Linear::of(name)) }
        };
        match &term.kind {
            Kind::Variable(name) => {
                split.extend(cases.into_iter().map(|it| it.with(Linear::of(*name))))
            }
            Kind::Sum(constant, terms) => {
                for mut case in self.terms(terms.iter().map(|term| &term.1), cases)? {
                    let add =
                        |sum: Linear, (factor, _): &(i128, Expr)| sum.plus(*factor, &case.pop());
                    let sum = terms.iter().rev().try_fold(Linear::constant(*constant), add)?;
                    split.push(case.with(sum));
                }
            }
            // Rounding down commutes with turning.
            Kind::Quotient(whole, by) => {
                for (mut case, is_turned) in self.signed(whole, cases)? {
                    let quotient = self.local(&mut case);
                    let rest = case.pop().plus(-by, &Linear::of(quotient))?;
                    case.conditions.push(Linear::default().at_most(&rest)?);
                    case.conditions.push(rest.at_most(&Linear::constant(by - 1))?);
                    split.push(case.with(result(quotient, is_turned)?));
                }
            }
            Kind::Remainder(whole, by) => {
                for mut case in self.term(whole, cases)? {
                    let rest = Linear::of(self.local(&mut case));
                    let multiple = Flat::Passes(Test::MultipleOf(*by), case.pop().plus(-1, &rest)?);
                    split.push(
                        case.given(rest.at_most(&Linear::constant(by - 1))?)
                            .given(multiple)
                            .with(rest),
                    );
                }
            }
            Kind::Bitwise(operator, [one, other]) => {
                for (case, first) in self.signed(one, cases)? {
                    for (mut case, second) in self.signed(other, vec![case])? {
                        let of = |a: bool, b: bool| {
                            operator.of((a != first).into(), (b != second).into()) != 0
                        };
                        let is_turned = of(false, false);
                        let table =
                            [false, true].map(|a| [false, true].map(|b| of(a, b) != is_turned));
                        let name = self.local(&mut case);
                        self.relate(relations::digitwise(table, meter)?, &[name], &mut case)?;
                        split.push(case.with(result(name, is_turned)?));
                    }
                }
            }
            Kind::Tally(tally, of, kept) => {
                let (kept, cases) = (kept.ok_or_else(too_much)?, self.term(of, cases)?);
                for value in 0..=term.bounds()[1].unwrap_or(0) {
                    let set = relations::tallied(*tally, kept, value, meter)?;
                    for mut case in cases.iter().filter(|_| !set.is_empty()).cloned() {
                        self.relate(set.clone(), &[], &mut case)?;
                        split.push(case.with(Linear::constant(value)));
                    }
                }
            }
            // From 1 on, phi(n) is 1 more than n - 1 with a 0 written after it, and phi(-n) is that turned.
            Kind::Phi(of) => {
                for mut case in self.term(of, cases)? {
                    let value = case.pop();
                    split.push(
                        case.clone()
                            .given(Flat::Passes(Test::Zero, value.clone()))
                            .with(Linear::default()),
                    );
                    for sign in [1, -1].into_iter().filter(|&sign| sign > 0 || !of.is_natural()) {
                        let mut case = case.clone().with(Linear::constant(-1).plus(sign, &value)?);
                        let name = self.local(&mut case);
                        self.relate(relations::shifted(meter)?, &[name], &mut case)?;
                        let size = Linear::constant(1).plus(1, &Linear::of(name))?;
                        split.push(case.with(if sign > 0 { size } else { size.turned()? }));
                    }
                }
            }
            Kind::Extreme(is_greatest, terms) => {
                for mut case in self.terms(terms, cases)? {
                    let values = case.values.split_off(case.values.len() - terms.len());
                    meter.tick((values.len() * values.len()) as u64 * 8)?;
                    for value in values.iter().take(MOST_CASES + 1) {
                        let beats = |other: &Linear| {
                            if *is_greatest { other.at_most(value) } else { value.at_most(other) }
                        };
                        let beaten = values.iter().map(beats).collect::<Result<_>>()?;
                        split.push(
                            case.clone().given(Flat::Joined(true, beaten)).with(value.clone()),
                        );
                    }
                }
            }
            Kind::If([test, then, otherwise]) => {
                return self.either(test, [then, otherwise], cases);
            }
            _ => return self.either(term, [&1.into(), &0.into()], cases),
        }
        if split.len() > MOST_CASES { Err(too_much()) } else { Ok(split) }
    }

    fn either(&mut self, test: &Expr, terms: [&Expr; 2], cases: Vec<Case>) -> Result<Vec<Case>> {
        let (holds, mut split) = (self.statement(test)?, Vec::new());
        for (condition, term) in [holds.clone(), Flat::Not(holds.into())].into_iter().zip(terms) {
            let given = cases.iter().map(|case| case.clone().given(condition.clone()));
            split.extend(self.term(term, given.collect())?);
        }
        Ok(split)
    }
}
