//! Recognises a family whose summands each depend on one variable, where the variables run over
//! ranges that are independent or chained, as in `a <= b <= c`.

use super::code::{Brackets, Input, List, Loop, Number, NumberKind, Reads, Term, TermKind, Test};
use super::family::Family;
use super::machine::Machine;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::games::arguments::{Argument, Arguments, Given};
use crate::position::Position;
use crate::syntax::tree::{Name, Operator, Relation};

/// A variable's place in a chain.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) variable: usize,
    pub(crate) low: i128,
    pub(crate) high: i128,
    /// Whether it is above the variable before it, and not merely at least that.
    pub(crate) strict: bool,
}

enum Piece<'a> {
    Whole(&'a Term),
    /// One of the heaps in a game's brackets.
    Heap(&'a Name, &'a Brackets, &'a Input, &'a Number),
}

pub(crate) struct Factors<'a> {
    family: &'a Family,
    machine: Machine<'a>,
    /// Each summand, with the variable that it depends on.
    pieces: Vec<(Option<usize>, Piece<'a>)>,
    /// Each test that reads at most one variable.
    filters: Vec<(Option<usize>, &'a Number)>,
    links: Vec<Link>,
    /// For each variable, the one before it in its chain.
    before: Vec<Option<usize>>,
}

/// A variable plus a constant, or a constant alone.
type Operand = (Option<usize>, i128);

impl<'a> Factors<'a> {
    pub(crate) fn of(family: &'a Family, meter: &'a Meter) -> Option<Factors<'a>> {
        if family.listed.is_some() {
            return None;
        }
        let free = |variable| Link { variable, low: i128::MIN, high: i128::MAX, strict: false };
        let mut factors = Factors {
            family,
            machine: family.machine(meter),
            pieces: Vec::new(),
            filters: Vec::new(),
            links: (0..family.variables.len()).map(free).collect(),
            before: vec![None; family.variables.len()],
        };
        for clause in &family.loops {
            match clause {
                Loop::For(slot, List::Range(low, high)) => {
                    let variable = (factors.only_variable(Reads::slot(*slot))?, 0);
                    let (low, high) = (factors.operand(low)?, factors.operand(high)?);
                    factors.order(low, variable, 0)?;
                    factors.order(variable, high, 0)?;
                }
                Loop::For(..) | Loop::Let(..) => return None,
                Loop::If(test) => factors.restrict(test)?,
            }
        }
        family.terms.iter().try_for_each(|term| factors.split(term))?;
        Some(factors)
    }

    /// The variable that some code reads, or `None` if it reads several.
    fn only_variable(&self, reads: Reads) -> Option<Option<usize>> {
        let slots = &self.family.variables;
        let mut read = (0..slots.len()).filter(|&index| reads.meets(Reads::slot(slots[index])));
        Some(read.next()).filter(|_| read.next().is_none())
    }

    fn operand(&mut self, code: &Number) -> Option<Operand> {
        match (self.only_variable(code.reads)?, &code.kind) {
            (None, _) => Some((None, self.machine.number(code).ok()?)),
            (variable, NumberKind::Variable(_)) => Some((variable, 0)),
            (_, NumberKind::Arithmetic(first, rest)) => {
                let (variable, offset) = self.operand(first)?;
                let [(operator, change)] = &rest[..] else { return None };
                match (operator, self.operand(change)?) {
                    (Operator::Add, (None, by)) => Some((variable, offset.checked_add(by)?)),
                    (Operator::Subtract, (None, by)) => Some((variable, offset.checked_sub(by)?)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// Records that `small + gap <= large`.
    fn order(&mut self, small: Operand, large: Operand, gap: i128) -> Option<()> {
        let gap = gap.checked_add(small.1)?.checked_sub(large.1)?;
        match (small.0, large.0) {
            (None, Some(large)) => self.links[large].low = self.links[large].low.max(gap),
            (Some(small), None) => {
                self.links[small].high = self.links[small].high.min(gap.checked_neg()?)
            }
            (Some(small), Some(large)) if matches!(gap, 0 | 1) => {
                let fresh = self.before[large].is_none() && !self.before.contains(&Some(small));
                (fresh || self.before[large] == Some(small)).then_some(())?;
                self.before[large] = Some(small);
                self.links[large].strict |= gap == 1;
            }
            _ => return None,
        }
        Some(())
    }

    fn restrict(&mut self, test: &'a Number) -> Option<()> {
        match (self.only_variable(test.reads), &test.kind) {
            (Some(variable), _) => self.filters.push((variable, test)),
            (None, NumberKind::And(all)) => all.iter().try_for_each(|test| self.restrict(test))?,
            (None, NumberKind::Comparison(first, tests)) => {
                let mut left = self.operand(first)?;
                for test in tests {
                    let Test::Against(relation, right) = test else { return None };
                    let right = self.operand(right)?;
                    match relation {
                        Relation::AtMost => self.order(left, right, 0),
                        Relation::Less => self.order(left, right, 1),
                        Relation::AtLeast => self.order(right, left, 0),
                        Relation::Greater => self.order(right, left, 1),
                        _ => None,
                    }?;
                    left = right;
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn split(&mut self, term: &'a Term) -> Option<()> {
        let reads = match &term.kind {
            TermKind::Call(_, lists, _) => lists[0].reads.and(lists[1].reads),
            TermKind::Star(size) => size.number()?.reads,
            _ => return None,
        };
        if let Some(variable) = self.only_variable(reads) {
            self.pieces.push((variable, Piece::Whole(term)));
            return Some(());
        }
        let TermKind::Call(name, lists, _) = &term.kind else { return None };
        let [parameters, arguments] = &**lists;
        self.only_variable(parameters.reads)?.is_none().then_some(())?;
        let ones =
            self.heaps(name, parameters, arguments.inputs.iter().map(|input| (input, 1))).ok()?;
        let is_heap = |index: usize| {
            ones.components().get(index).filter(|one| one.heap(1).as_ref() == Some(one))
        };
        for (index, input) in arguments.inputs.iter().enumerate() {
            let size = is_heap(index).and(input.number())?;
            let variable = self.only_variable(size.reads)?;
            self.pieces.push((variable, Piece::Heap(name, parameters, input, size)));
        }
        Some(())
    }

    fn heaps<'i>(
        &mut self,
        name: &Name,
        parameters: &Brackets,
        sizes: impl Iterator<Item = (&'i Input, i128)>,
    ) -> Result<Position> {
        let items =
            sizes.map(|(input, n)| Argument { given: Given::Number(n), span: input.span.clone() });
        let arguments = Arguments { items: items.collect(), span: name.span.clone(), typed: true };
        let parameters = self.machine.brackets(parameters)?;
        self.machine.registry.build(name, parameters, arguments, self.machine.meter)
    }

    /// The chains, smallest variable first, with each range cut to what its neighbours allow.
    pub(crate) fn chains(&self) -> Option<Vec<Vec<Link>>> {
        let after = |variable: &usize| self.before.iter().position(|&b| b == Some(*variable));
        let heads = (0..self.links.len()).filter(|&variable| self.before[variable].is_none());
        let chain = |head| {
            let mut chain: Vec<Link> =
                std::iter::successors(Some(head), after).map(|v| self.links[v]).collect();
            for next in 1..chain.len() {
                let least = chain[next - 1].low.saturating_add(chain[next].strict.into());
                chain[next].low = chain[next].low.max(least);
            }
            for next in (1..chain.len()).rev() {
                let most = chain[next].high.saturating_sub(chain[next].strict.into());
                chain[next - 1].high = chain[next - 1].high.min(most);
            }
            chain
        };
        // Variables that are each at most the other form a ring, which has no head.
        let chains: Vec<Vec<Link>> = heads.map(chain).collect();
        (chains.iter().map(Vec::len).sum::<usize>() == self.links.len()).then_some(chains)
    }

    /// The summands that depend on `variable`, or on none. `None` if an `if` rules `value` out.
    pub(crate) fn part(
        &mut self,
        variable: Option<usize>,
        value: i128,
    ) -> Result<Option<Position>> {
        if let Some(variable) = variable {
            self.machine.slots[self.family.variables[variable]] = value;
        }
        for (_, test) in self.filters.iter().filter(|(reads, _)| *reads == variable) {
            if self.machine.number(test)? == 0 {
                return Ok(None);
            }
        }
        let mut sum = Position::default();
        for index in 0..self.pieces.len() {
            sum += match self.pieces[index] {
                (reads, _) if reads != variable => continue,
                (_, Piece::Whole(term)) => self.machine.position(std::slice::from_ref(term))?,
                (_, Piece::Heap(name, parameters, input, size)) => {
                    let size = self.machine.number(size)?;
                    self.heaps(name, parameters, [(input, size)].into_iter())?
                }
            };
        }
        Ok(Some(sum))
    }
}
