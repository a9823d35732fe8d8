//! Loops and lists over unknown numbers. A range is one branch with a variable of its own, or, if
//! it is short and its item must be known, a branch for each item.

use super::{Branch, Branches, Symbolic, Value, data, only, outside};
use crate::error::{ErrorKind, Result};
use crate::logic::Expr;
use crate::rules::arithmetic::Fold;
use crate::rules::code::{Item, List, Loop, Number};
use crate::syntax::tree::Span;

/// The longest range that is taken item by item.
const LONGEST: i128 = 256;

const MOST_BRANCHES: usize = 10_000;

/// Goes on with an item.
pub(in crate::rules) type Then<'t, 'a, T> = dyn FnMut(&mut Symbolic<'a>, Value) -> Branches<T> + 't;

fn unknown_length() -> crate::error::Error {
    outside("needs a list whose length is not known")
}

fn all<I, T>(
    items: impl IntoIterator<Item = I>,
    mut each: impl FnMut(I) -> Branches<T>,
) -> Branches<T> {
    let mut branches = Vec::new();
    for item in items {
        branches.extend(each(item)?);
        if branches.len() > MOST_BRANCHES {
            return Err(outside("has too many cases"));
        }
    }
    Ok(branches)
}

impl<'a> Symbolic<'a> {
    /// The branches of `body` inside `loops`.
    pub(in crate::rules) fn loops<T>(
        &mut self,
        loops: &[Loop],
        body: &mut dyn FnMut(&mut Self) -> Branches<T>,
    ) -> Branches<T> {
        let Some((first, rest)) = loops.split_first() else { return body(self) };
        let mut bind = |this: &mut Self, slot: usize, value| {
            this.slots[slot] = value;
            this.given(&true.into(), |it| it.loops(rest, body))
        };
        match first {
            Loop::For(slot, list) => self.each(list, &mut |it, item| bind(it, *slot, item)),
            Loop::Let(slot, value) => self.value(value).and_then(|value| bind(self, *slot, value)),
            Loop::If(test) => {
                self.truth(test).and_then(|test| self.given(&test, |it| it.loops(rest, body)))
            }
        }
    }

    pub(super) fn each<T>(&mut self, list: &List, then: &mut Then<'_, 'a, T>) -> Branches<T> {
        let known = match list {
            List::Range(low, high) => {
                let ends = [self.whole(low)?, self.whole(high)?];
                return self
                    .range(ends, then)
                    .map_err(|error| error.at(low.span.start..high.span.end));
            }
            List::Items(items) => return self.each_of(items, then),
            List::Comprehension(item, loops) => {
                return self
                    .loops(loops, &mut |this| this.value(item).and_then(|item| then(this, item)));
            }
            List::Choice(test, lists) => {
                let test = self.truth(test)?;
                let cases = [test.clone(), !test].into_iter().zip(&**lists);
                return all(cases, |(test, list)| self.given(&test, |it| it.each(list, then)));
            }
            List::Run(slot) => self.slots[*slot].items()?,
            List::Stored(code) | List::Fields(code, _) => self.value(code)?.items()?,
            List::Stream(.., span) => {
                return Err(outside("makes a list whose length is not known").at(span.clone()));
            }
            List::Or(_) | List::Letters(_) => return Err(data()),
        };
        all(known.iter(), |item| then(self, item.clone()))
    }

    fn each_of<T>(&mut self, items: &[Item], then: &mut Then<'_, 'a, T>) -> Branches<T> {
        all(items, |item| match item {
            Item::One(code) => self.value(code).and_then(|value| then(self, value)),
            Item::Spread(list) => self.each(list, then),
        })
    }

    fn range<T>(&mut self, [low, high]: [Expr; 2], then: &mut Then<'_, 'a, T>) -> Branches<T> {
        let (name, known) = (self.next, self.faults.len());
        self.next += 1;
        let item = Expr::variable(name) + if low.is_natural() { 0.into() } else { low.clone() };
        let mut with = |this: &mut Self, item: Expr| {
            let is_inside = low.at_most(&item).and(&item.at_most(&high));
            this.given(&is_inside, |it| then(it, Value::Number(item)))
        };
        let few = low.bounds()[0]
            .zip(high.bounds()[1])
            .filter(|(low, high)| high.saturating_sub(*low) < LONGEST);
        self.ranging.push(name);
        let whole = with(self, item);
        self.ranging.pop();
        match (whole, few) {
            (Err(error), Some((low, high))) if error.kind() == ErrorKind::Unsupported => {
                self.faults.truncate(known);
                all(low..=high, |item| with(self, item.into()))
            }
            (branches, _) => {
                let mut branches = branches?;
                branches.iter_mut().for_each(|branch| branch.names.insert(0, name));
                Ok(branches)
            }
        }
    }

    /// Each item that may be in a list, with when it is. None may stand for a whole range.
    fn possible(
        &mut self,
        each: impl FnOnce(&mut Self, &mut Then<'_, 'a, Value>) -> Branches<Value>,
    ) -> Branches<Value> {
        let first = self.next;
        let is_chosen_here = |this: &Self| this.ranging.last().is_some_and(|&name| name >= first);
        each(self, &mut |this, item| {
            if is_chosen_here(this) { Err(unknown_length()) } else { only(item) }
        })
    }

    fn certain(branches: Vec<Branch<Value>>) -> Result<Vec<Value>> {
        let certain =
            |it: Branch<Value>| it.guard.constant().map(|_| it.value).ok_or_else(unknown_length);
        branches.into_iter().map(certain).collect()
    }

    pub(super) fn items(&mut self, list: &List) -> Result<Vec<Value>> {
        self.possible(|this, then| this.each(list, then)).and_then(Self::certain)
    }

    pub(super) fn items_of(&mut self, items: &[Item]) -> Result<Vec<Value>> {
        self.possible(|this, then| this.each_of(items, then)).and_then(Self::certain)
    }

    /// The values of `body` inside `loops`, which must make a known number of rounds.
    pub(super) fn rounds<T>(
        &mut self,
        loops: &[Loop],
        body: &mut dyn FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut made = Vec::new();
        let indices = self.possible(|this, then| {
            this.loops(loops, &mut |this| {
                made.push(Some(body(this)?));
                then(this, Value::Number((made.len() as i128 - 1).into()))
            })
        })?;
        let take = |index: Value| made[index.number().ok()?.constant()? as usize].take();
        Ok(Self::certain(indices)?.into_iter().filter_map(take).collect())
    }

    /// The statement that some item passes `test`.
    fn some(&mut self, list: &List, test: &dyn Fn(Value) -> Result<Expr>) -> Result<Expr> {
        let passing = self.each(list, &mut |this, item| {
            this.given(&super::decidable(test(item)?)?, |_| only(()))
        })?;
        Ok(Expr::any(passing.iter().map(Branch::is_taken)))
    }

    pub(super) fn contains(&mut self, list: &List, wanted: &Value) -> Result<Expr> {
        let List::Range(low, high) = list else {
            return self.some(list, &|item| item.equals(wanted));
        };
        let (low, wanted, high) = (self.number(low)?, wanted.number()?, self.number(high)?);
        Ok(low.at_most(&wanted).and(&wanted.at_most(&high)))
    }

    pub(super) fn length(&mut self, list: &List) -> Result<Expr> {
        if let List::Range(low, high) = list {
            return Ok(Expr::extreme(
                true,
                vec![self.number(high)? - self.number(low)? + 1, 0.into()],
            ));
        }
        let items = self.possible(|this, then| this.each(list, then))?;
        Ok(Expr::sum(items.into_iter().map(|item| (1, item.guard))))
    }

    pub(super) fn fold(&mut self, fold: Fold, list: &List, span: &Span) -> Result<Expr> {
        let numbers = |this: &mut Self| {
            this.items(list)?.iter().map(Value::number).collect::<Result<Vec<_>>>()
        };
        Ok(match fold {
            Fold::Any => self.some(list, &|item| Ok(item.number()?.truth()))?,
            Fold::All => !self.some(list, &|item| Ok(!item.number()?.truth()))?,
            Fold::Sum => {
                let items = self.possible(|this, then| this.each(list, then))?.into_iter();
                let term = |item: Branch<Value>| {
                    Ok((1, item.guard.choose(item.value.number()?, 0.into())))
                };
                Expr::sum(items.map(term).collect::<Result<Vec<_>>>()?)
            }
            Fold::Gcd => numbers(self)?
                .iter()
                .try_fold(Expr::from(0), |all, next| self.gcd(next, &all, span))?,
            Fold::Min | Fold::Max => {
                let numbers = numbers(self)?;
                self.fault(numbers.is_empty().into(), "can be asked of an empty list", span);
                Expr::extreme(fold == Fold::Max, numbers)
            }
        })
    }

    pub(super) fn item(&mut self, list: &List, index: &Number, span: &Span) -> Result<Value> {
        let (index, items) = (self.whole(index)?, self.items(list)?);
        let count = items.len() as i128;
        let is_inside = Expr::from(-count).at_most(&index).and(&index.below(&count.into()));
        self.fault(!is_inside, "can be beyond the end of its list", span);
        if let Some(index) = index.constant() {
            let item = index.checked_rem_euclid(count).map(|index| items[index as usize].clone());
            return Ok(item.unwrap_or(Value::Number(0.into())));
        }
        let numbers = items.iter().map(Value::number).collect::<Result<Vec<_>>>()?;
        let from_the_end = index.below(&0.into());
        Ok(Value::Number(
            from_the_end.choose(index.select(-count, &numbers), index.select(0, &numbers)),
        ))
    }
}
