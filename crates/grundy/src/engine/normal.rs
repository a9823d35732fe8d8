//! The general solver for one component: its nimber, or who wins it alone under misère play.

use std::hash::Hash;

use smallvec::SmallVec;

use super::endings::require_none;
use super::refusal;
use super::stop::{Stop, Tried};
use super::walk::{Dense, Fold, Mark, Marks, Queue, Walk, next_batch};
use crate::budget::meter::{Lease, Meter};
use crate::budget::table::{Table, steps_per_move};
use crate::error::Result;
use crate::position::{Component, Game, Position};
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Halt, Move, Visit, finished, require_impartial};
use crate::ruleset::{Numbering, Ruleset};
use crate::value::{Method, Outcome, Play, mex};

/// A position of a game that has a search of its own, which can meet a cycle.
pub(crate) trait OwnSearch {
    /// The nimber under normal play. Under misère play, a number that is 0 exactly when the player
    /// to move loses the position alone.
    fn nimber(&self, play: Play, cx: &mut Context) -> Tried<u64>;
}

/// The nimber, if the component's own game can give it.
#[inline]
pub(crate) fn without_search(component: &Component, cx: &mut Context) -> Tried<Option<u64>> {
    require_none(std::slice::from_ref(component))?;
    match component.consult::<dyn OwnSearch, _>(cx, |it, cx| it.nimber(Play::Normal, cx)) {
        Some(Err(Stop::Unsuited)) | None => Ok(component.normal_nimber(cx)?),
        Some(found) => found.map(Some),
    }
}

/// The nimber of a component under normal play.
pub(crate) fn nimber(component: &Component, cx: &mut Context) -> Tried<u64> {
    match without_search(component, cx)? {
        Some(nimber) => Ok(nimber),
        None => search(component, Play::Normal, cx),
    }
}

/// The nimber of a sum.
pub(crate) fn nimber_of_sum(components: &[Component], cx: &mut Context) -> Tried<u64> {
    components.iter().try_fold(0, |sum, component| Ok(sum ^ nimber(component, cx)?))
}

/// Whether the player to move wins a lone component under misère play. A move that leaves a sum
/// does not suit this.
pub(super) fn wins_misere(component: &Component, cx: &mut Context) -> Tried<bool> {
    let known = label_without_search(component, Play::Misere, cx)?;
    Ok(known.map_or_else(|| search(component, Play::Misere, cx), Ok)? != 0)
}

fn label_without_search(component: &Component, play: Play, cx: &mut Context) -> Tried<Option<u64>> {
    match play {
        Play::Normal => without_search(component, cx),
        Play::Misere => {
            require_none(std::slice::from_ref(component))?;
            Ok(component.outcome_alone(play, cx)?.map(|it| (it == Outcome::N).into()))
        }
    }
}

fn search(root: &Component, play: Play, cx: &mut Context) -> Tried<u64> {
    // A move may leave another game, whose moves may leave a third, to any depth. Each change of
    // game suspends one search and starts another, here rather than on the native stack.
    let (mut searches, mut lease) = (Vec::<Box<dyn Task>>::new(), cx.meter.lease());
    let mut drive = |cx: &mut Context| {
        let mut unknown = Some(root.clone());
        let mut found = None;
        loop {
            if let Some(component) = unknown.take() {
                refusal::unless_searchable(&component, cx.meter)?;
                lease.push(&mut searches, component.search(play, cx.meter))?;
            }
            let Some(search) = searches.last_mut() else { return found.ok_or(Stop::Unsuited) };
            match search.resume(found, cx)? {
                Step::Done(label) => found = searches.pop().map(|_| label),
                Step::Needs(other) => {
                    found = label_without_search(&other, play, cx)?;
                    unknown = found.is_none().then_some(other);
                }
            }
        }
    };
    cx.rely_on(Method::Search);
    drive(cx).inspect_err(|stop| searches.iter_mut().for_each(|search| search.abandon(stop, cx)))
}

/// A search within one ruleset, which pauses when it needs a nimber from another.
pub(crate) trait Task {
    /// Goes on, with the nimber that it last asked for.
    fn resume(&mut self, asked_for: Option<u64>, cx: &mut Context) -> Tried<Step>;
    /// Closes the positions that it had opened and not solved.
    fn abandon(&mut self, stop: &Stop, cx: &mut Context);
}

pub(crate) enum Step {
    Done(u64),
    Needs(Component),
}

enum Labels<P> {
    Hashed(Table<P, Mark<u64>>),
    Numbered(fn(&P) -> u32, Dense<u64>),
}

impl<P: Clone + Eq + Hash> Marks<P, u64> for Labels<P> {
    #[inline]
    fn get(&mut self, position: &P) -> Mark<u64> {
        match self {
            Labels::Hashed(table) => Marks::get(table, position),
            Labels::Numbered(number, marks) => marks.get(&number(position)),
        }
    }

    fn open(&mut self, position: &P, meter: &Meter) -> Result<()> {
        match self {
            Labels::Hashed(table) => table.open(position, meter),
            Labels::Numbered(number, marks) => marks.open(&number(position), meter),
        }
    }

    fn update(&mut self, position: &P, mark: Mark<u64>) {
        match self {
            Labels::Hashed(table) => table.update(position, mark),
            Labels::Numbered(number, marks) => marks.update(&number(position), mark),
        }
    }
}

struct Memo<P> {
    /// Each by convention.
    own: [Labels<P>; 2],
    others: [Table<Component, u64>; 2],
}

pub(crate) struct Search<R: Ruleset> {
    game: Game<R>,
    play: Play,
    roots: SmallVec<[R::Position; 1]>,
    /// Each position's progress is how many options its last visit could queue.
    walk: Walk<R::Position, u32>,
    options: Options,
}

/// What the latest visit of a position found.
struct Options {
    labels: Vec<u64>,
    /// The components of other games whose nimbers it lacked.
    wanted: Vec<Component>,
    /// What one option showed of the position, whatever the others are.
    settled: Option<Tried<u64>>,
    lease: Lease,
}

impl<R: Ruleset> Search<R> {
    pub(crate) fn new(game: Game<R>, position: &R::Position, play: Play, meter: &Meter) -> Self {
        let mut roots = SmallVec::new();
        game.ruleset().simplify(position, &mut |part| roots.push(part.clone()));
        let (labels, wanted, settled) = Default::default();
        let options = Options { labels, wanted, settled, lease: meter.lease() };
        Search { game, play, roots, walk: Walk::new(meter), options }
    }

    fn with_memo<T>(
        &mut self,
        cx: &mut Context,
        work: impl FnOnce(&mut Self, &mut Memo<R::Position>, &mut Context) -> T,
    ) -> T {
        let make = |meter: &Meter| {
            let mut numbering = Numbering(None);
            R::offer(&mut numbering);
            let labels = |_| match numbering.0 {
                Some(number) => Labels::Numbered(number, Dense::new(meter)),
                None => Labels::Hashed(Table::new(meter)),
            };
            Memo { own: std::array::from_fn(labels), others: [(); 2].map(|()| Table::new(meter)) }
        };
        cx.for_owner(self.game.owner(), |cx| cx.table(make, |memo, cx| work(self, memo, cx)))
    }

    fn run(&mut self, memo: &mut Memo<R::Position>, cx: &mut Context) -> Tried<Step> {
        let (Search { game, play, roots, walk, options }, meter) = (self, cx.meter);
        if *play == Play::Misere && roots.len() != 1 {
            return Err(Stop::Unsuited);
        }
        let (labels, others) = (&mut memo.own[*play as usize], &memo.others[*play as usize]);
        let mut fold = Visits { game, play: *play, labels, others, options, cx };
        loop {
            while let Some(other) = fold.options.wanted.last() {
                if others.get(other).is_none() {
                    return Ok(Step::Needs(other.clone()));
                }
                fold.options.wanted.pop();
            }
            if walk.run(&mut fold, meter)? {
                let mut label = |root| fold.labels.get(root).label().ok_or(root);
                match roots.iter().try_fold(0, |sum, root| label(root).map(|next| sum ^ next)) {
                    Ok(sum) => return Ok(Step::Done(sum)),
                    Err(root) => walk.start(R::Position::clone(root))?,
                }
            }
        }
    }
}

impl<R: Ruleset> Task for Search<R> {
    fn resume(&mut self, asked_for: Option<u64>, cx: &mut Context) -> Tried<Step> {
        self.with_memo(cx, |search, memo, cx| {
            if let Some(nimber) = asked_for
                && let Some(other) = search.options.wanted.pop()
            {
                memo.others[search.play as usize].insert(other, nimber)?;
            }
            search.run(memo, cx)
        })
    }

    fn abandon(&mut self, stop: &Stop, cx: &mut Context) {
        self.with_memo(cx, |it, memo, _| it.walk.abandon(&mut memo.own[it.play as usize], stop));
    }
}

/// Labels a position by visiting its moves, again and again until all that they leave is known.
struct Visits<'a, 'b, R: Ruleset> {
    game: &'a Game<R>,
    play: Play,
    labels: &'a mut Labels<R::Position>,
    others: &'a Table<Component, u64>,
    options: &'a mut Options,
    cx: &'a mut Context<'b>,
}

impl<R: Ruleset> Visits<'_, '_, R> {
    /// Notes the commonest option of a numbered game, for which anything more would show in the time.
    #[inline(always)]
    fn is_noted(&mut self, option: &Move<'_, R::Position>) -> bool {
        let (Labels::Numbered(number, marks), labels) =
            (&mut *self.labels, &mut self.options.labels)
        else {
            return false;
        };
        let plain = self.play == Play::Normal && option.player.is_none() && option.others.is_none();
        let add = |sum, part| Some(sum ^ marks.get(&number(part)).label()?);
        let label = option.parts.iter().try_fold(0, add);
        let label = label.filter(|_| plain && labels.len() < labels.capacity());
        label.map(|label| labels.push(label)).is_some()
    }

    /// Notes the label of an option, or queues what that needs, until the queue is `full`.
    #[inline(never)]
    fn look_at(
        &mut self,
        option: &Move<'_, R::Position>,
        steps: u64,
        queue: &mut Queue<R::Position>,
        full: usize,
    ) -> Visit {
        self.cx.tick(steps)?;
        require_impartial(option.player)?;
        let Options { labels, wanted, settled, lease } = self.options;
        let (mut label, mut parts, mut pushed) = (0, 0, Ok(()));
        let waiting = queue.len() + wanted.len();
        for part in option.parts {
            self.game.ruleset().simplify(part, &mut |part| {
                parts += 1;
                match self.labels.get(part) {
                    Mark::Done(known) => label ^= known,
                    _ if pushed.is_ok() => pushed = queue.push(part.clone()),
                    _ => {}
                }
            });
        }
        pushed?;
        for other in option.others.map_or(&[][..], Position::components) {
            parts += 1;
            match self.others.get(other) {
                Some(known) => label ^= known,
                None => lease.push(wanted, other.clone())?,
            }
        }
        lease.push(labels, label)?;
        let now_waiting = queue.len() + wanted.len();
        match (self.play, parts) {
            (Play::Misere, 2..) => *settled = Some(Err(Stop::Unsuited)),
            (Play::Misere, 1) if (label, now_waiting) == (0, waiting) => *settled = Some(Ok(1)),
            _ if now_waiting < full => return Ok(()),
            _ => {}
        }
        Err(Halt::ENOUGH)
    }
}

impl<R: Ruleset> Fold for Visits<'_, '_, R> {
    type Node = R::Position;
    type Label = u64;
    type Progress = u32;

    fn marks(&mut self) -> &mut impl Marks<R::Position, u64> {
        self.labels
    }

    fn advance(
        &mut self,
        position: &R::Position,
        batch: &mut u32,
        queue: &mut Queue<R::Position>,
    ) -> Tried<Option<u64>> {
        let (rules, meter, misere) =
            (self.game.ruleset(), self.cx.meter, self.play == Play::Misere);
        if *batch == 0
            && !misere
            && let known @ Some(_) = rules.normal_nimber(position, self.cx)?
        {
            return Ok(known);
        }
        // Under misère play the first lost option makes the others needless, so fewer are queued.
        *batch = if misere { batch.saturating_mul(2).max(1) } else { next_batch(*batch) };
        let (queued, steps) = (queue.len(), steps_per_move(position));
        let full = queued + *batch as usize;
        self.options.labels.clear();
        let mut visit = std::convert::identity(
            #[inline(always)]
            |option: Move<'_, R::Position>| match self.is_noted(&option) {
                true => Ok(()),
                false => self.look_at(&option, steps, queue, full),
            },
        );
        finished(rules.moves(position, &mut visit))?;
        let Options { labels, wanted, settled, .. } = self.options;
        let settled = settled.take().inspect(|_| wanted.clear());
        if matches!(self.labels, Labels::Numbered(..)) {
            meter.tick(labels.len() as u64)?;
        }
        let label = || if misere { labels.is_empty().into() } else { mex(labels) };
        let is_whole = queue.len() == queued && wanted.is_empty();
        settled.map_or(Ok(is_whole.then(label)), |label| label.map(Some))
    }

    fn task(&self, _: &R::Position) -> String {
        format!("positions of {}", self.game.ruleset().name())
    }

    fn show(&self, position: &R::Position) -> Option<String> {
        Some(self.game.component(position.clone()).brief())
    }
}
