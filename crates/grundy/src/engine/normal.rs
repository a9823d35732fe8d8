//! The general Sprague-Grundy solver: the nimber of any component, by memoised search.

use smallvec::SmallVec;

use super::refusal::{self, chain};
use crate::budget::meter::{Lease, Meter, POSITIONS_PER_REPORT};
use crate::budget::table::{Table, footprint, steps_per_move};
use crate::error::{Error, Result};
use crate::position::{Component, Game, Position};
use crate::ruleset::Ruleset;
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Halt, Move, finished, require_impartial};
use crate::value::{Method, mex};

/// How many unsolved options a visit of a position queues, given what the visit before could: 0 if
/// there was none. It rises, so a position with 10^18 moves costs little until its first are solved.
pub(crate) fn next_batch(last: u32) -> u32 {
    last.saturating_mul(4).max(16)
}

/// The nimber of a component under normal play.
pub(crate) fn nimber(component: &Component, cx: &mut Context) -> Result<u64> {
    // A move may leave another game, whose moves may leave a third, to any depth. Each change of
    // game suspends one search and starts another, here rather than on the native stack.
    let mut searches: Vec<Box<dyn Task>> = Vec::new();
    let mut lease = cx.meter.lease();
    let mut step = Ok(Step::Needs(component.clone()));
    loop {
        let found = match step {
            Ok(Step::Needs(next)) => start(&next, &mut searches, &mut lease, cx),
            Ok(Step::Done(nimber)) => {
                searches.pop();
                Ok(Some(nimber))
            }
            Err(error) => Err(error),
        };
        step = match (found, searches.last_mut()) {
            (Ok(found), Some(search)) => search.resume(found, cx),
            (Ok(found), None) => return Ok(found.unwrap_or_default()),
            (Err(error), _) => {
                searches.iter_mut().for_each(|search| search.abandon(cx));
                return Err(error);
            }
        };
    }
}

/// The nimber, if the ruleset knows it; otherwise starts a search for it.
fn start(
    component: &Component,
    searches: &mut Vec<Box<dyn Task>>,
    lease: &mut Lease,
    cx: &mut Context,
) -> Result<Option<u64>> {
    let known = component.normal_nimber(cx)?;
    if known.is_none() {
        refusal::unless_searchable(component, cx.meter)?;
        cx.rely_on(Method::Search);
        lease.push(searches, component.nimber_search(cx.meter))?;
    }
    Ok(known)
}

/// The nimber of a sum.
pub(crate) fn nimber_of_sum(components: &[Component], cx: &mut Context) -> Result<u64> {
    components.iter().try_fold(0, |sum, component| Ok(sum ^ nimber(component, cx)?))
}

/// A search within one ruleset, which stops when it needs a nimber from another.
pub(crate) trait Task {
    /// Goes on, with the nimber that it last asked for.
    fn resume(&mut self, asked_for: Option<u64>, cx: &mut Context) -> Result<Step>;
    /// Forgets the positions that it had opened and not solved.
    fn abandon(&mut self, cx: &mut Context);
}

pub(crate) enum Step {
    Done(u64),
    Needs(Component),
}

struct Memo<P> {
    /// `None` marks a position on the current line of play.
    own: Table<P, Option<u64>>,
    others: Table<Component, u64>,
}

impl<P: Eq + std::hash::Hash> Memo<P> {
    fn new(meter: &Meter) -> Self {
        Memo { own: Table::new(meter), others: Table::new(meter) }
    }
}

enum Pending<P> {
    /// A position, and how many options its last visit could queue: 0 before the first.
    Own(P, u32),
    Other(Component),
}

pub(crate) struct Search<R: Ruleset> {
    game: Game<R>,
    roots: SmallVec<[R::Position; 1]>,
    stack: Vec<Pending<R::Position>>,
    options: Vec<u64>,
    lease: Lease,
}

impl<R: Ruleset> Search<R> {
    pub(crate) fn new(game: Game<R>, position: &R::Position, meter: &Meter) -> Self {
        let mut roots = SmallVec::new();
        game.ruleset().simplify(position, &mut |part| roots.push(part.clone()));
        Search { game, roots, stack: Vec::new(), options: Vec::new(), lease: meter.lease() }
    }

    fn run(&mut self, memo: &mut Memo<R::Position>, cx: &mut Context) -> Result<Step> {
        loop {
            cx.tick(1)?;
            match self.stack.last() {
                Some(Pending::Other(other)) if memo.others.get(other).is_some() => self.pop(),
                Some(Pending::Other(other)) => return Ok(Step::Needs(other.clone())),
                Some(Pending::Own(position, batch)) => {
                    self.advance(position.clone(), *batch, memo, cx)?;
                }
                None => {
                    let nimber = |root| memo.own.get(root).copied().flatten();
                    match self.roots.iter().find(|root| nimber(*root).is_none()) {
                        Some(root) => push(&mut self.stack, &mut self.lease, root)?,
                        None => {
                            let nimbers = self.roots.iter().filter_map(nimber);
                            return Ok(Step::Done(nimbers.fold(0, |sum, next| sum ^ next)));
                        }
                    }
                }
            }
        }
    }

    /// Solves the position on top of the stack, or queues some of what it waits for.
    fn advance(
        &mut self,
        position: R::Position,
        last_batch: u32,
        memo: &mut Memo<R::Position>,
        cx: &mut Context,
    ) -> Result<()> {
        if last_batch == 0 {
            match memo.own.get(&position) {
                Some(Some(_)) => {
                    self.pop();
                    return Ok(());
                }
                Some(None) => return Err(self.cycle_through(&position)),
                None => {}
            }
            let known = self.game.ruleset().normal_nimber(&position, cx)?;
            memo.own.insert(position.clone(), known)?;
            if memo.own.len().is_multiple_of(POSITIONS_PER_REPORT) {
                let task = format!("positions of {}", self.game.ruleset().name());
                cx.meter.report(&task, memo.own.len() as u64, None, "");
            }
            if known.is_some() {
                self.pop();
                return Ok(());
            }
        }
        let batch = next_batch(last_batch);
        if let Some(Pending::Own(_, last_batch)) = self.stack.last_mut() {
            *last_batch = batch;
        }
        if self.visit_options(&position, batch as usize, memo, cx.meter)? {
            if let Some(entry) = memo.own.get_mut(&position) {
                *entry = Some(mex(&self.options));
            }
            self.pop();
        }
        Ok(())
    }

    /// Collects the nimbers of the options, and says whether all were known.
    fn visit_options(
        &mut self,
        position: &R::Position,
        batch: usize,
        memo: &Memo<R::Position>,
        meter: &Meter,
    ) -> Result<bool> {
        let Search { game, stack, options, lease, .. } = self;
        let rules = game.ruleset();
        let (depth, steps) = (stack.len(), steps_per_move(position));
        options.clear();
        finished(rules.moves(position, &mut |option: Move<'_, R::Position>| {
            meter.tick(steps)?;
            require_impartial(option.player)?;
            let mut nimber = 0;
            let mut queued = Ok(());
            for part in option.parts {
                rules.simplify(part, &mut |part| match memo.own.get(part) {
                    Some(Some(known)) => nimber ^= known,
                    _ if queued.is_ok() => queued = push(stack, lease, part),
                    _ => {}
                });
            }
            queued?;
            for other in option.others.into_iter().flat_map(Position::components) {
                match memo.others.get(other) {
                    Some(known) => nimber ^= known,
                    None => lease.push(stack, Pending::Other(other.clone()))?,
                }
            }
            lease.push(options, nimber)?;
            if stack.len() - depth < batch { Ok(()) } else { Err(Halt::ENOUGH) }
        }))?;
        Ok(stack.len() == depth)
    }

    fn pop(&mut self) {
        if let Some(Pending::Own(position, _)) = self.stack.pop() {
            self.lease.shrink(footprint(&position));
        }
    }

    /// The positions that the search is in the middle of, first move first.
    fn line(&self) -> impl DoubleEndedIterator<Item = &R::Position> + Clone {
        self.stack.iter().filter_map(|pending| match pending {
            Pending::Own(position, batch) if *batch > 0 => Some(position),
            _ => None,
        })
    }

    fn show(&self, position: &R::Position) -> String {
        self.game.component(position.clone()).brief()
    }

    fn cycle_through(&self, position: &R::Position) -> Error {
        let start = self.line().position(|earlier| earlier == position).unwrap_or(0);
        let cycle = self.line().skip(start).chain([position]);
        Error::cycle(&chain(cycle, |position| self.show(position)))
    }
}

fn push<P: Clone + std::hash::Hash>(
    stack: &mut Vec<Pending<P>>,
    lease: &mut Lease,
    position: &P,
) -> Result<()> {
    if std::mem::needs_drop::<P>() {
        lease.grow(footprint(position))?;
    }
    lease.push(stack, Pending::Own(position.clone(), 0))
}

impl<R: Ruleset> Task for Search<R> {
    fn resume(&mut self, asked_for: Option<u64>, cx: &mut Context) -> Result<Step> {
        self.game.clone().enter(cx, |_, cx| {
            cx.table(Memo::new, |memo, cx| {
                if let (Some(nimber), Some(Pending::Other(other))) = (asked_for, self.stack.last())
                {
                    memo.others.insert(other.clone(), nimber)?;
                }
                self.run(memo, cx).map_err(|error| {
                    let line = chain(self.line(), |position| self.show(position));
                    let seen = memo.own.len();
                    error.after(format_args!(
                        "the search had met {seen} positions, and was at {line}"
                    ))
                })
            })
        })
    }

    fn abandon(&mut self, cx: &mut Context) {
        self.game.enter(cx, |_, cx| {
            cx.table(Memo::<R::Position>::new, |memo, _| {
                self.line().for_each(|position| memo.own.remove(position));
            });
        });
    }
}
