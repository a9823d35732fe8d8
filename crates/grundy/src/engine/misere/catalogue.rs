//! Whether components are tame, and their canonical forms, worked out from their game graphs.

use super::forms::{Form, Forms, ZERO};
use super::genus::Tame;
use super::search::Outcomes;
use crate::budget::meter::{Lease, Meter};
use crate::engine::arena::{Arena, Cursor, NodeId};
use crate::engine::normal;
use crate::engine::refusal::chain;
use crate::error::{Error, Result};
use crate::position::Component;
use crate::ruleset::context::Context;
use crate::ruleset::moves::require_impartial;
use crate::text::abridged;
use crate::value::{Method, mex};

pub(super) struct Catalogue {
    arena: Arena,
    tameness: Labels<Option<Tame>>,
    simplified: Labels<Form>,
    pub(super) forms: Forms,
    pub(super) outcomes: Outcomes,
}

impl Catalogue {
    /// Lends the solver's catalogue.
    pub(super) fn open<T>(cx: &mut Context, work: impl FnOnce(&mut Self, &mut Context) -> T) -> T {
        let make = |meter: &Meter| Catalogue {
            arena: Arena::new(meter),
            tameness: Labels { marks: Vec::new(), lease: meter.lease() },
            simplified: Labels { marks: Vec::new(), lease: meter.lease() },
            forms: Forms::new(meter),
            outcomes: Outcomes::new(meter),
        };
        cx.shared_table(make, work)
    }

    /// What the sum of `components` is, unless one of them, or anything that follows one, is wild.
    pub(super) fn tame(
        &mut self,
        components: &[Component],
        cx: &mut Context,
    ) -> Result<Option<Tame>> {
        let mut sum = Tame::ENDED;
        for component in components {
            let parts = self.tameness.of(component, &mut self.arena, &mut Tameness, cx)?;
            let Some(parts) = parts.into_iter().collect::<Option<Vec<_>>>() else {
                return Ok(None);
            };
            sum = sum.plus(Tame::sum(&parts));
        }
        Ok(Some(sum))
    }

    /// The forms of the parts that `components` split into.
    pub(super) fn simplify(
        &mut self,
        components: &[Component],
        cx: &mut Context,
    ) -> Result<Vec<Form>> {
        let mut forms = Vec::new();
        for component in components {
            forms.extend(self.simplified.of(component, &mut self.arena, &mut self.forms, cx)?);
        }
        Ok(forms)
    }
}

/// A label that a position gets from those of its options, and a sum from those of its parts.
trait Algebra {
    type Label: Copy;
    const ENDED: Self::Label;

    fn nim_heap(&mut self, size: u64, meter: &Meter) -> Result<Self::Label>;
    fn add(&mut self, a: Self::Label, b: Self::Label, meter: &Meter) -> Result<Self::Label>;
    fn with_options(&mut self, options: &[Self::Label], meter: &Meter) -> Result<Self::Label>;

    /// Whether an option with this label makes the other options irrelevant.
    fn settles(_: Self::Label) -> bool {
        false
    }
}

/// Labels a wild position `None`.
struct Tameness;

impl Algebra for Tameness {
    type Label = Option<Tame>;
    const ENDED: Option<Tame> = Some(Tame::ENDED);

    fn nim_heap(&mut self, size: u64, _: &Meter) -> Result<Option<Tame>> {
        Ok(Some(Tame::nim_heap(size)))
    }

    fn add(&mut self, a: Option<Tame>, b: Option<Tame>, _: &Meter) -> Result<Option<Tame>> {
        Ok(a.zip(b).map(|(a, b)| a.plus(b)))
    }

    fn with_options(&mut self, options: &[Option<Tame>], _: &Meter) -> Result<Option<Tame>> {
        let least_missing = |value: fn(Tame) -> u64| {
            Some(mex(&options
                .iter()
                .map(|option| option.map(value))
                .collect::<Option<Vec<_>>>()?))
        };
        let values = least_missing(|tame| tame.nimber).zip(least_missing(Tame::misere_nimber));
        Ok(values.and_then(|(nimber, misere_nimber)| Tame::from_values(nimber, misere_nimber)))
    }

    fn settles(option: Option<Tame>) -> bool {
        option.is_none()
    }
}

impl Algebra for Forms {
    type Label = Form;
    const ENDED: Form = ZERO;

    fn nim_heap(&mut self, size: u64, meter: &Meter) -> Result<Form> {
        Forms::nim_heap(self, size, meter)
    }

    fn add(&mut self, a: Form, b: Form, meter: &Meter) -> Result<Form> {
        Forms::add(self, a, b, meter)
    }

    fn with_options(&mut self, options: &[Form], meter: &Meter) -> Result<Form> {
        Forms::with_options(self, &mut options.to_vec(), meter)
    }
}

#[derive(Clone, Copy)]
enum Mark<L> {
    Unseen,
    /// On the current line of play.
    Open,
    Done(L),
}

/// The labels of the arena's nodes.
struct Labels<L> {
    marks: Vec<Mark<L>>,
    lease: Lease,
}

struct Frame {
    node: NodeId,
    moves: Cursor,
    /// Where the labels of its options begin.
    first_option: usize,
}

impl<L: Copy> Labels<L> {
    fn mark(&self, node: NodeId) -> Mark<L> {
        self.marks.get(node as usize).copied().unwrap_or(Mark::Unseen)
    }

    fn set(&mut self, node: NodeId, mark: Mark<L>) -> Result<()> {
        while self.marks.len() <= node as usize {
            self.lease.push(&mut self.marks, Mark::Unseen)?;
        }
        self.marks[node as usize] = mark;
        Ok(())
    }

    /// The labels of the parts that `component` splits into.
    fn of(
        &mut self,
        component: &Component,
        arena: &mut Arena,
        algebra: &mut impl Algebra<Label = L>,
        cx: &mut Context,
    ) -> Result<Vec<L>> {
        cx.tick(1)?;
        if component.misere_like_nim_heap() {
            return Ok(vec![algebra.nim_heap(normal::nimber(component, cx)?, cx.meter)?]);
        }
        let (mut nodes, mut labels) = (Vec::new(), Vec::new());
        component.intern(arena, cx.meter, &mut nodes)?;
        for node in nodes {
            let part = arena.position(&[node]);
            if !part.components().iter().all(|part| part.misere_like_nim_heap()) {
                cx.rely_on(Method::Search);
                if matches!(self.mark(node), Mark::Unseen) {
                    // This refuses a graph that cannot fit.
                    arena.nodes_of(part.components(), cx.meter)?;
                }
            }
            let mut line = Vec::new();
            let label = self.walk(node, &mut line, arena, algebra, cx);
            line.iter().for_each(|frame| self.marks[frame.node as usize] = Mark::Unseen);
            labels.push(label.map_err(|error| {
                error.after(format_args!(
                    "the followers of {} were not all simplified",
                    component.brief()
                ))
            })?);
        }
        Ok(labels)
    }

    /// Labels `root` and what follows it. A failure leaves the open nodes in `line`.
    fn walk<A: Algebra<Label = L>>(
        &mut self,
        root: NodeId,
        line: &mut Vec<Frame>,
        arena: &mut Arena,
        algebra: &mut A,
        cx: &mut Context,
    ) -> Result<L> {
        let (meter, mut lease, mut options) = (cx.meter, cx.meter.lease(), Vec::new());
        'line: loop {
            meter.tick(1)?;
            let unlabelled = match line.last_mut() {
                None => root,
                Some(frame) => 'moves: {
                    let own = &options[frame.first_option..];
                    let mut later = frame.moves.clone();
                    let next = arena.next_move(&mut later);
                    let Some((player, parts)) =
                        next.filter(|_| !own.last().is_some_and(|&l| A::settles(l)))
                    else {
                        self.set(frame.node, Mark::Done(algebra.with_options(own, meter)?))?;
                        options.truncate(frame.first_option);
                        line.pop();
                        continue 'line;
                    };
                    require_impartial(player)?;
                    let mut sum = A::ENDED;
                    for &part in parts {
                        let Mark::Done(label) = self.mark(part) else { break 'moves part };
                        sum = algebra.add(sum, label, meter)?;
                    }
                    lease.push(&mut options, sum)?;
                    frame.moves = later;
                    continue 'line;
                }
            };
            match self.mark(unlabelled) {
                Mark::Done(label) => return Ok(label),
                Mark::Open => {
                    let nodes = line.iter().map(|frame| frame.node);
                    let cycle = nodes.skip_while(|&node| node != unlabelled).chain([unlabelled]);
                    let show = |node| abridged(&arena.position(&[node]), 60);
                    return Err(Error::cycle(&chain(cycle, show)));
                }
                Mark::Unseen => {}
            }
            let component = arena.position(&[unlabelled]).components()[0].clone();
            if component.misere_like_nim_heap() {
                let heap = algebra.nim_heap(normal::nimber(&component, cx)?, meter)?;
                self.set(unlabelled, Mark::Done(heap))?;
            } else {
                let moves = arena.moves(unlabelled, meter)?;
                lease.reserve(line, 1)?;
                self.set(unlabelled, Mark::Open)?;
                line.push(Frame { node: unlabelled, moves, first_option: options.len() });
            }
        }
    }
}
