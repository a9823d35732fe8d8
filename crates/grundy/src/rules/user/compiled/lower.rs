//! Reads a rule as paths, by running it on forms instead of numbers. Lists and short ranges are
//! unrolled, and so is each way in which the pattern can match.

use super::form::{Bounds, Form, Register};
use super::path::{Leaf, Path};
use crate::rules::code::{Item, List, Loop, Slot, TermKind};
use crate::rules::user::Rule;
use crate::rules::user::cells::next_order;
use crate::rules::user::game::Book;
use crate::rules::user::pattern::Step;

/// A range with no more values than this is unrolled.
const MOST_UNROLLED: u64 = 8;

/// How many branches one rule may have, and how deep they may nest.
const MOST_BRANCHES: u32 = 1 << 12;
const DEEPEST: u32 = 24;

/// Picks one value of every range, so that the paths are some of the rule's moves and have no loop.
#[derive(Clone, Copy)]
pub(in crate::rules::user) enum Pin {
    AboveLow(i64),
    BelowHigh(i64),
}

/// The paths of a rule of `game` from the positions whose arguments are within these bounds.
pub(in crate::rules::user) fn lower(
    book: &Book,
    (game, rule): (usize, &Rule),
    arguments: &[Bounds],
    pin: Option<Pin>,
) -> Option<Vec<Path>> {
    let unordered = book.signatures[game].unordered;
    let mut paths: Vec<Path> = Vec::new();
    let mut order: Vec<u64> = (0..arguments.len() as u64).collect();
    let fuel = std::cell::Cell::new(MOST_BRANCHES);
    loop {
        let path = Path::new(arguments);
        let start = Branch { path, values: Vec::new(), pin, depth: 0, fuel: &fuel };
        let given: Vec<Form> = order.iter().map(|&place| Form::of(place as Register)).collect();
        start.matching(&rule.pattern.steps, &given, unordered, &mut |matched| {
            matched.clauses(&rule.loops, &mut |branch| {
                let path = branch.leaving(book, (game, rule), &order)?;
                if path.is_dead {
                    return (!path.may_fail()).then_some(());
                } else if !unordered || !paths.iter().any(|known| known.repeats(&path)) {
                    paths.push(path);
                }
                Some(())
            })
        })?;
        if !unordered || !next_order(&mut order) {
            return Some(paths);
        }
    }
}

/// A path so far, and what each name stands for on it.
#[derive(Clone)]
pub(super) struct Branch<'a> {
    pub(super) path: Path,
    /// One form for a number, and any count of them for a run. The latest for a slot counts.
    values: Vec<(Slot, Vec<Form>)>,
    pin: Option<Pin>,
    depth: u32,
    fuel: &'a std::cell::Cell<u32>,
}

type Then<'t, 'a> = &'t mut dyn FnMut(Branch<'a>) -> Option<()>;

impl<'a> Branch<'a> {
    pub(super) fn value(&self, slot: Slot) -> Option<&[Form]> {
        self.values.iter().rfind(|value| value.0 == slot).map(|value| &value.1[..])
    }

    pub(super) fn bind(&mut self, slot: Slot, forms: Vec<Form>) {
        self.values.push((slot, forms));
    }

    /// Counts work, of which a rule with nested lists could ask for any amount.
    pub(super) fn spend(&self) -> Option<()> {
        self.fuel.get().checked_sub(1).map(|left| self.fuel.set(left))
    }

    fn fork(&self) -> Option<Branch<'a>> {
        self.spend().filter(|()| self.depth < DEEPEST)?;
        Some(Branch { depth: self.depth + 1, ..self.clone() })
    }

    pub(super) fn require_equal(&mut self, a: &Form, b: &Form) -> Option<()> {
        self.path.require(a.minus(b)?)?;
        self.path.require(b.minus(a)?)
    }

    fn matching(
        self,
        steps: &[Step],
        given: &[Form],
        unordered: bool,
        then: Then<'_, 'a>,
    ) -> Option<()> {
        let Some((&step, later)) = steps.split_first() else {
            return if given.is_empty() { then(self) } else { Some(()) };
        };
        let lengths = if matches!(step, Step::BindRun(_)) { 0..=given.len() } else { 1..=1 };
        for length in lengths {
            let Some((taken, rest)) = given.split_at_checked(length) else { continue };
            let mut branch = self.fork()?;
            match step {
                Step::Number(number) => {
                    branch.require_equal(&taken[0], &i64::try_from(number).ok()?.into())?;
                }
                Step::Same(slot) => branch.require_equal(&taken[0], self.value(slot)?.first()?)?,
                Step::Bind(slot) => branch.bind(slot, taken.to_vec()),
                // The run of an unordered game comes sorted, which no form can say. It is given no
                // value, and may only be passed on whole.
                Step::BindRun(_) if unordered && !taken.is_sorted() => continue,
                Step::BindRun(slot) if unordered => branch.bind(!slot, taken.to_vec()),
                Step::BindRun(slot) => branch.bind(slot, taken.to_vec()),
                _ => return None,
            }
            branch.matching(later, rest, unordered, then)?;
        }
        Some(())
    }

    fn clauses(mut self, loops: &[Loop], then: Then<'_, 'a>) -> Option<()> {
        for (place, clause) in loops.iter().enumerate() {
            match clause {
                _ if self.path.is_dead => break,
                Loop::If(test) => self.require_true(test)?,
                Loop::Let(slot, value) => {
                    self.number(value).map(|it| self.bind(*slot, vec![it]))?
                }
                Loop::For(slot, list) => {
                    return self.each(list, &mut |mut branch, item| {
                        branch.bind(*slot, vec![item]);
                        branch.clauses(&loops[place + 1..], then)
                    });
                }
            }
        }
        if self.path.is_dead { (!self.path.may_fail()).then_some(()) } else { then(self) }
    }

    /// Goes on with a branch for each item, or one for all the values of a long range.
    fn each(mut self, list: &List, take: &mut dyn FnMut(Self, Form) -> Option<()>) -> Option<()> {
        match list {
            List::Range(low, high) => {
                let (low, high) = (self.number(low)?, self.number(high)?);
                let (least, most) = (self.path.bound(&low)?.low, self.path.bound(&high)?.high);
                let bounds = Bounds { low: least, high: most };
                let span = self.path.bound(&high.minus(&low)?)?.high;
                let mut within = |mut branch: Self, item: Form| {
                    branch.path.require(item.minus(&low)?)?;
                    branch.path.require(high.minus(&item)?)?;
                    take(branch, item)
                };
                match self.pin {
                    _ if span < 0 => (!self.path.may_fail()).then_some(()),
                    Some(Pin::AboveLow(by)) => within(self.fork()?, low.shifted(by)?),
                    Some(Pin::BelowHigh(by)) => within(self.fork()?, high.shifted(-by)?),
                    None if span < MOST_UNROLLED as i64 => {
                        (0..=span).try_for_each(|by| within(self.fork()?, low.shifted(by)?))
                    }
                    None => {
                        let variable = self.path.open(bounds)?;
                        within(self.fork()?, variable)
                    }
                }
            }
            List::Items(items) if !items.is_empty() => items.iter().try_for_each(|item| {
                let mut branch = self.fork()?;
                match item {
                    Item::One(number) => branch.number(number).and_then(|it| take(branch, it)),
                    Item::Spread(list) => branch.each(list, take),
                }
            }),
            List::Comprehension(item, loops) => self.fork()?.clauses(loops, &mut |mut branch| {
                branch.number(item).and_then(|item| take(branch, item))
            }),
            _ => {
                let items = self.items(list).filter(|items| !items.is_empty())?;
                items.into_iter().try_for_each(|item| take(self.fork()?, item))
            }
        }
    }

    /// Ends the path with what the rule leaves. The pattern took the arguments in this `order`.
    fn leaving(mut self, book: &Book, (own, rule): (usize, &Rule), order: &[u64]) -> Option<Path> {
        for term in rule.searched_leaves() {
            let TermKind::Own(game, items) = &term.kind else { return None };
            let signature = book.signatures.games.get(*game);
            let unordered = signature.is_some_and(|it| it.unordered);
            let mut arguments = Vec::new();
            for item in items {
                let forms = match item {
                    Item::One(number) => vec![self.number(number)?],
                    Item::Spread(List::Run(slot)) if unordered => {
                        self.value(*slot).or(self.value(!*slot))?.to_vec()
                    }
                    Item::Spread(list) => self.items(list)?,
                };
                forms.iter().try_for_each(|form| self.path.require(form.clone()))?;
                if self.path.is_dead {
                    return Some(self.path);
                }
                arguments.extend(forms);
            }
            signature.map_or(Ok(()), |it| it.admit(arguments.len())).ok()?;
            if unordered && *game == own && arguments.len() == order.len() {
                // Each goes back where it came from, so that a move is seen to lower it.
                let mut placed: Vec<_> = order.iter().zip(arguments).collect();
                placed.sort();
                arguments = placed.into_iter().map(|(_, argument)| argument).collect();
            }
            self.path.leaves.push(Leaf { game: *game, arguments });
        }
        Some(self.path)
    }
}
