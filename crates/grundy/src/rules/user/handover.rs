//! Proves, from its rules alone, that a game is one that the heap engine knows.
//!
//! The heap and the loop variables are unknowns, so each rule is a region cut out by linear
//! conditions. An exact change of unknowns makes them the heaps left and the amount taken. For each
//! choice of which heaps are empty, the region must then hold every way to leave that many heaps,
//! or none. Anything else is left to the search.

use std::ops::RangeInclusive;

use super::Rule;
use super::pattern::Step;
use crate::engine::heap::HeapRules;
use crate::engine::normal;
use crate::error::Result;
use crate::games::heap_game::HeapGame;
use crate::position::Game;
use crate::rules::affine::{Condition, Linear, Reader, UNKNOWNS, both};
use crate::rules::code::{Item, List, Loop, Number, Term, TermKind};
use crate::rules::machine::Machine;
use crate::ruleset::Ruleset;
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Halt, finished};

/// The work that one game's analysis may take.
const MOST_STEPS: u64 = 500_000;

/// The most digits of a code.
const LONGEST_CODE: u64 = 1 << 12;

/// A heap game with the same game tree as a user's.
pub(super) struct Handover {
    pub(super) game: Game<HeapGame>,
}

impl Handover {
    pub(super) fn nimber(&self, heap: u64, cx: &mut Context) -> Result<u64> {
        let nimber = self.game.enter(cx, |game, cx| game.normal_nimber(&heap, cx))?;
        Ok(nimber.map_or_else(|| normal::nimber(&self.game.component(heap), cx), Ok)?)
    }

    /// The rules, unless a move may take any amount: that is a subtraction game only below 2^64.
    pub(super) fn bounded_rules(&self) -> Option<HeapRules> {
        match &self.game.ruleset().rules {
            HeapRules::Subtraction(set) if *set[0].end() == u64::MAX => None,
            rules => Some(rules.clone()),
        }
    }
}

/// Every move that takes one of these amounts and leaves this many heaps, none of them empty.
struct Moves {
    amounts: RangeInclusive<u64>,
    heaps: usize,
    /// Whether the two heaps left must differ.
    unequal: bool,
}

pub(super) fn recognise(
    game: usize,
    rules: &[Rule],
    mut machine: Machine,
) -> Result<Option<Handover>> {
    let meter = machine.meter;
    let reader = Reader { machine: &mut machine, unknowns: Vec::new() };
    let mut analysis = Analysis { game, reader, found: Vec::new() };
    let complete =
        meter.attempt(MOST_STEPS, || Ok(rules.iter().try_for_each(|r| analysis.rule(r))))?;
    meter.check()?;
    let rules = complete.flatten().and_then(|()| heap_rules(&analysis.found));
    Ok(rules.map(|rules| Handover { game: Game::new(HeapGame { name: rules.to_string(), rules }) }))
}

struct Analysis<'a, 'm> {
    game: usize,
    reader: Reader<'a, 'm>,
    found: Vec<Moves>,
}

impl Analysis<'_, '_> {
    /// Unknown 0 is the heap.
    fn rule(&mut self, rule: &Rule) -> Option<()> {
        let heap = Linear::unknown(0);
        let (slot, conditions) = match rule.pattern.steps[..] {
            [Step::Bind(slot)] => (slot, vec![heap]),
            [Step::Number(size)] => {
                let size = Linear::constant(size.into());
                (usize::MAX, vec![heap.plus(-1, size)?, size.plus(-1, heap)?])
            }
            _ => return None,
        };
        self.reader.unknowns = vec![slot];
        let conditions: Vec<_> = conditions.into_iter().map(Condition::NotNegative).collect();
        self.clauses(&rule.loops, &rule.leaves, &conditions)
    }

    fn clauses(&mut self, loops: &[Loop], leaves: &[Term], so_far: &[Condition]) -> Option<()> {
        self.reader.machine.meter.tick(8).ok()?;
        let Some((first, rest)) = loops.split_first() else { return self.leaves(leaves, so_far) };
        let in_each_case = |analysis: &mut Self, cases| {
            let cases = both(&vec![so_far.to_vec()], &cases)?;
            cases.iter().try_for_each(|all| analysis.clauses(rest, leaves, all))
        };
        let (slot, list) = match first {
            Loop::If(test) => return self.reader.cases(test).and_then(|c| in_each_case(self, c)),
            Loop::For(slot, list) => (*slot, list),
            Loop::Let(..) => return None,
        };
        let (index, before) = (self.reader.unknowns.len(), self.found.len());
        if index < UNKNOWNS && matches!(list, List::Range(..)) {
            let cases = self.reader.among(Linear::unknown(index), list);
            self.reader.unknowns.push(slot);
            let read = cases.and_then(|cases| in_each_case(self, cases));
            self.reader.unknowns.pop();
            if read.is_some() {
                return read;
            }
            self.found.truncate(before);
        }
        self.constant_items(list)?.into_iter().try_for_each(|value| {
            self.reader.machine.slots[slot] = value;
            self.clauses(rest, leaves, so_far)
        })
    }

    fn constant_items(&mut self, list: &List) -> Option<Vec<i128>> {
        if !self.is_constant(list) {
            return None;
        }
        let mut items = Vec::new();
        let listed = self.reader.machine.each(list, &mut |_: &mut Machine, item| {
            items.push(item);
            if items.len() <= 1 << 14 { Ok(()) } else { Err(Halt::ENOUGH) }
        });
        finished(listed).ok()?.then_some(items)
    }

    fn is_constant(&self, list: &List) -> bool {
        let number = |code: &Number| !self.reader.varies(code);
        match list {
            List::Range(low, high) => number(low) && number(high),
            List::Items(items) => items.iter().all(|item| match item {
                Item::One(code) => number(code),
                Item::Spread(list) => self.is_constant(list),
            }),
            List::Comprehension(item, loops) => {
                number(item)
                    && loops.iter().all(|clause| match clause {
                        Loop::If(code) | Loop::Let(_, code) => number(code),
                        Loop::For(_, list) => self.is_constant(list),
                    })
            }
            _ => false,
        }
    }

    fn leaves(&mut self, leaves: &[Term], conditions: &[Condition]) -> Option<()> {
        let mut region = Region { conditions: conditions.to_vec(), forms: Vec::new() };
        let mut taken = Linear::unknown(0);
        for term in leaves {
            let TermKind::Own(game, items) = &term.kind else { return None };
            let heap = self.reader.linear(items.first().filter(|_| *game == self.game)?.one()?)?;
            taken = taken.plus(-1, heap)?;
            region.forms.extend(Some(heap).filter(|&heap| heap != Linear::default()));
        }
        let count = region.forms.len();
        region.forms.push(taken);
        if count > 3 {
            return None;
        }

        let mut unchanged: Vec<usize> = (0..self.reader.unknowns.len()).collect();
        let heaps = (0..count).map(|form| region.make_unknown(form, &mut unchanged));
        let heaps = heaps.collect::<Option<Vec<usize>>>()?;
        let amount = match region.forms[count].as_constant() {
            Some(amount) => Amount::Fixed(amount),
            None => Amount::Unknown(region.make_unknown(count, &mut unchanged)?),
        };
        if !unchanged.is_empty() {
            return None;
        }
        (0..1 << count).try_for_each(|filled: u32| {
            let (mut case, mut left) = (region.clone(), Vec::new());
            for (place, &heap) in heaps.iter().enumerate() {
                match filled >> place & 1 {
                    1 => left.push(heap),
                    _ => case.substitute(heap, Linear::default())?,
                }
            }
            self.found.extend(case.moves(&left, amount)?);
            Some(())
        })
    }
}

#[derive(Clone, Copy)]
enum Amount {
    Fixed(i128),
    Unknown(usize),
}

#[derive(Clone)]
struct Region {
    conditions: Vec<Condition>,
    /// The heaps left, and then the amount taken.
    forms: Vec<Linear>,
}

impl Region {
    fn substitute(&mut self, index: usize, value: Linear) -> Option<()> {
        for form in &mut self.forms {
            *form = form.with(index, value)?;
        }
        for condition in &mut self.conditions {
            *condition = condition.map(|form| form.with(index, value))?;
        }
        Some(())
    }

    /// Makes one of the `unchanged` unknowns stand for a form. Its factor there is 1 or -1, so whole
    /// numbers correspond one to one.
    fn make_unknown(&mut self, form: usize, unchanged: &mut Vec<usize>) -> Option<usize> {
        let form = self.forms[form];
        let index = unchanged.remove(unchanged.iter().rposition(|&i| form.factors[i].abs() == 1)?);
        let others = form.with(index, Linear::default())?;
        let value = Linear::default()
            .plus(form.factors[index], Linear::unknown(index).plus(-1, others)?)?;
        self.substitute(index, value).map(|()| index)
    }

    /// The moves in the region when the unknowns in `heaps` are from 1 up: `Some(None)` for no move.
    fn moves(mut self, heaps: &[usize], amount: Amount) -> Option<Option<Moves>> {
        let (least, most) = match amount {
            Amount::Fixed(amount) => (amount, amount),
            Amount::Unknown(index) => self.take_bounds(index),
        };
        if least > most || least > u64::MAX.into() {
            return Some(None);
        }
        let amounts = u64::try_from(least).ok()?..=most.try_into().unwrap_or(u64::MAX);
        if let Amount::Unknown(index) = amount {
            self.substitute(index, Linear::unknown(index).plus(1, Linear::constant(least))?)?;
        }
        let free = |heap: usize| (heap, Linear { constant: 1, ..Linear::unknown(heap) });
        if self.settled_at(heaps.iter().copied().map(free))? == Some(false) {
            return Some(None);
        }
        let moves = |unequal| Some(Some(Moves { amounts, heaps: heaps.len(), unequal }));
        if self.holds_in_some_order(heaps, 0) {
            return moves(false);
        }
        let &[first, second] = heaps else { return None };
        let equal = self.settled_at([(second, Linear::unknown(first)), free(first)].into_iter())?;
        if equal == Some(false) && self.holds_in_some_order(heaps, 1) { moves(true) } else { None }
    }

    /// Removes the conditions that only bound one unknown, and gives the bounds.
    fn take_bounds(&mut self, index: usize) -> (i128, i128) {
        let (mut least, mut most) = (i128::MIN, i128::MAX);
        self.conditions.retain(|condition| {
            let Condition::NotNegative(form) = condition else { return true };
            let alone = (0..UNKNOWNS).all(|i| (form.factors[i] != 0) == (i == index));
            match form.factors[index] {
                _ if !alone => {}
                factor @ 1.. => least = least.max(-form.constant.div_euclid(factor)),
                factor => most = most.min(form.constant.div_euclid(-factor)),
            }
            !alone
        });
        (least, most)
    }

    /// Whether all the conditions hold after some substitutions, if that is settled.
    fn settled_at(&self, values: impl Iterator<Item = (usize, Linear)>) -> Option<Option<bool>> {
        let mut region = self.clone();
        values.into_iter().try_for_each(|(index, value)| region.substitute(index, value))?;
        let each = || region.conditions.iter().map(|condition| condition.settled());
        Some(match each().any(|holds| holds == Some(false)) {
            true => Some(false),
            false => each().all(|holds| holds == Some(true)).then_some(true),
        })
    }

    /// Whether, in some order of the heaps, the region has all that rise from 1 by `gap` or more.
    fn holds_in_some_order(&self, heaps: &[usize], gap: i128) -> bool {
        const ORDERS: [[usize; 3]; 6] =
            [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        ORDERS.iter().any(|order| {
            let order: Vec<usize> =
                order.iter().filter_map(|&place| heaps.get(place).copied()).collect();
            // From the last heap back, each becomes the one before, the gap, and its own excess.
            let rises = (0..order.len()).rev().map(|place| {
                let mut value = Linear {
                    constant: if place == 0 { 1 } else { gap },
                    ..Linear::unknown(order[place])
                };
                order[..place].last().into_iter().for_each(|&before| value.factors[before] = 1);
                (order[place], value)
            });
            self.settled_at(rises) == Some(Some(true))
        })
    }
}

fn heap_rules(found: &[Moves]) -> Option<HeapRules> {
    if found.is_empty() || found.iter().any(|moves| moves.heaps < 2 && *moves.amounts.start() == 0)
    {
        return None;
    }
    if found.iter().any(|moves| moves.unequal) {
        let only_splits = found.iter().all(|moves| moves.unequal && moves.amounts == (0..=0));
        return only_splits.then_some(HeapRules::UnequalSplit);
    }
    let leaving = |heaps: usize| {
        let with = found.iter().filter(|moves| moves.heaps == heaps);
        HeapRules::merged(with.map(|moves| moves.amounts.clone()).collect())
    };
    let (set, most) = (leaving(1), found.iter().map(|moves| *moves.amounts.end()).max()?);
    if found.iter().all(|moves| moves.heaps < 2) && leaving(0) == set {
        return (set.len() == 1 || most < u64::MAX).then_some(HeapRules::Subtraction(set));
    }
    let mut digits = vec![0; Some(most).filter(|&most| most < LONGEST_CODE)? as usize + 1];
    for moves in found {
        moves.amounts.clone().for_each(|amount| digits[amount as usize] |= 1 << moves.heaps);
    }
    Some(HeapRules::Code(digits))
}
