//! The memoised depth-first walk, by which every exhaustive search labels a game graph.
//!
//! A [`Fold`] says how a node's label follows from others, and its [`Marks`] keep the labels. The
//! walk owns the stack, and with it cycles, progress, and what is left after a failure.

mod marks;

use std::hash::Hash;

pub(crate) use marks::{Dense, Mark, Marks};

use super::refusal::chain;
use super::stop::{Stop, Tried};
use crate::budget::meter::{Lease, Meter, POSITIONS_PER_REPORT};
use crate::budget::table::footprint;
use crate::error::Result;

/// A line of play that takes more characters than this tells a reader nothing.
const LONGEST_LINE: usize = 160;

/// How a node's label follows from the labels of others.
pub(crate) trait Fold {
    type Node: Eq + Hash;
    type Label: Copy;
    /// What an open node remembers between calls of [`advance`](Self::advance).
    type Progress: Default;

    fn marks(&mut self) -> &mut impl Marks<Self::Node, Self::Label>;

    /// Gives the label, or queues nodes that it waits for and is called again once they are done.
    /// With neither, the walk pauses.
    fn advance(
        &mut self,
        node: &Self::Node,
        progress: &mut Self::Progress,
        queue: &mut Queue<Self::Node>,
    ) -> Tried<Option<Self::Label>>;

    /// What reports of progress count, such as `positions of kayles`.
    fn task(&self, node: &Self::Node) -> String;

    /// The node in a message, if a reader would know it.
    fn show(&self, _: &Self::Node) -> Option<String> {
        None
    }
}

/// How many unsolved options a visit of a position queues, given what the visit before could: 0 if
/// there was none. It rises, so a position with 10^18 moves costs little until its first are solved.
pub(crate) fn next_batch(last: u32) -> u32 {
    last.saturating_mul(4).max(16)
}

/// The nodes that are waited for, the next to be opened last.
pub(crate) struct Queue<N> {
    nodes: Vec<N>,
    lease: Lease,
}

/// The memory of a node beyond its place in a list. A short one is held inline.
#[inline]
fn weight<N: Hash>(node: &N) -> u64 {
    Some(footprint(node)).filter(|&bytes| bytes > 16 + size_of::<N>() as u64).unwrap_or(0)
}

impl<N: Hash> Queue<N> {
    #[inline]
    pub(crate) fn push(&mut self, node: N) -> Result<()> {
        if let bytes @ 1.. = weight(&node) {
            self.lease.grow(bytes)?;
        }
        self.lease.push(&mut self.nodes, node)
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }
}

struct Frame<N, P> {
    node: N,
    progress: P,
    /// Where the nodes that it waits for begin in the queue.
    floor: u32,
}

pub(crate) struct Walk<N, P> {
    /// The open nodes, first move first.
    line: Vec<Frame<N, P>>,
    queue: Queue<N>,
    opened: u64,
}

/// The label of `root`, for a fold that never pauses.
pub(crate) fn label<F: Fold>(fold: &mut F, root: F::Node, meter: &Meter) -> Tried<F::Label>
where
    F::Node: Clone,
{
    Walk::new(meter).label(fold, root, meter)
}

impl<N: Eq + Hash, P: Default> Walk<N, P> {
    pub(crate) fn new(meter: &Meter) -> Self {
        let queue = Queue { nodes: Vec::new(), lease: meter.lease() };
        Walk { line: Vec::new(), queue, opened: 0 }
    }

    /// As [`label`], on a stack that is kept from one root to the next while it is small.
    pub(crate) fn label<F>(&mut self, fold: &mut F, root: N, meter: &Meter) -> Tried<F::Label>
    where
        F: Fold<Node = N, Progress = P>,
        N: Clone,
    {
        if let Mark::Done(label) = fold.marks().get(&root) {
            return Ok(label);
        }
        self.start(root.clone())?;
        let walked = self.run(fold, meter);
        if walked.is_err() || self.line.capacity() + self.queue.nodes.capacity() > 1 << 12 {
            *self = Walk { opened: self.opened, ..Walk::new(meter) };
        }
        walked.and_then(|_| fold.marks().get(&root).label().ok_or(Stop::Unsuited))
    }

    /// Adds a node for [`run`](Self::run) to label.
    pub(crate) fn start(&mut self, root: N) -> Result<()> {
        self.queue.push(root)
    }

    /// Walks on, and says whether every root is done. Otherwise the fold has paused.
    pub(crate) fn run<F>(&mut self, fold: &mut F, meter: &Meter) -> Tried<bool>
    where
        F: Fold<Node = N, Progress = P>,
    {
        self.proceed(fold, meter).map_err(|stop| {
            let stop = stop.map(|error| {
                let place = match self.show(0, None, fold) {
                    // A line that fills the memory may show a rule that runs away.
                    Some(line) if line.len() <= LONGEST_LINE || error.is_too_large() => {
                        format!("at {line}")
                    }
                    Some(_) => format!("{} moves deep", self.line.len() - 1),
                    None => return error,
                };
                error.after(format_args!(
                    "the search had met {} positions, and was {place}",
                    self.opened
                ))
            });
            self.abandon(fold.marks(), &stop);
            stop
        })
    }

    #[inline]
    fn proceed<F>(&mut self, fold: &mut F, meter: &Meter) -> Tried<bool>
    where
        F: Fold<Node = N, Progress = P>,
    {
        loop {
            meter.tick(1)?;
            let floor = self.line.last().map_or(0, |top| top.floor as usize);
            if self.queue.len() > floor {
                self.open(fold, meter)?;
                continue;
            }
            let Some(top) = self.line.last_mut() else { return Ok(true) };
            match fold.advance(&top.node, &mut top.progress, &mut self.queue)? {
                Some(label) => {
                    fold.marks().update(&top.node, Mark::Done(label));
                    self.queue.lease.shrink(weight(&top.node));
                    self.line.pop();
                    // A label can be settled before all that was queued for it is done.
                    for needless in self.queue.nodes.drain(floor..) {
                        self.queue.lease.shrink(weight(&needless));
                    }
                }
                None if self.queue.len() == floor => return Ok(false),
                None => {}
            }
        }
    }

    /// Puts the next node of the queue on the line, unless it has been labelled since it was queued.
    #[inline]
    fn open<F>(&mut self, fold: &mut F, meter: &Meter) -> Tried<()>
    where
        F: Fold<Node = N, Progress = P>,
    {
        let Some(node) = self.queue.nodes.pop() else { return Ok(()) };
        match fold.marks().get(&node) {
            Mark::Done(_) => self.queue.lease.shrink(weight(&node)),
            Mark::Unseen => {
                let floor = u32::try_from(self.queue.len()).map_err(|_| too_many_waiting())?;
                self.queue.lease.reserve(&mut self.line, 1)?;
                fold.marks().open(&node, meter)?;
                self.opened += 1;
                if self.opened.is_multiple_of(POSITIONS_PER_REPORT as u64) {
                    meter.report(&fold.task(&node), self.opened, None, "");
                }
                self.line.push(Frame { node, progress: P::default(), floor });
            }
            Mark::Open | Mark::Cycles => {
                let start = self.line.iter().position(|earlier| earlier.node == node);
                let line = self.show(start.unwrap_or(0), Some(&node), fold).unwrap_or_default();
                let onward = if start.is_some() { "" } else { ", which leads to a cycle" };
                return Err(Stop::cycle(&(line + onward)));
            }
        }
        Ok(())
    }

    /// The line of play from its move number `start` on, and then `last`.
    #[cold]
    fn show(&self, start: usize, last: Option<&N>, fold: &impl Fold<Node = N>) -> Option<String> {
        let line = &self.line[start..];
        let node = |index: usize| line.get(index).map(|frame| &frame.node).or(last);
        chain(line.len() + usize::from(last.is_some()), &|index| fold.show(node(index)?))
    }

    /// Closes the open nodes. All of them lead to a cycle that was met, which spares the next walk.
    #[cold]
    pub(crate) fn abandon<L>(&mut self, marks: &mut impl Marks<N, L>, stop: &Stop) {
        for Frame { node, .. } in self.line.drain(..) {
            let cycles = matches!(stop, Stop::Cycles(_));
            marks.update(&node, if cycles { Mark::Cycles } else { Mark::Unseen });
        }
        self.queue.nodes.clear();
    }
}

#[cold]
fn too_many_waiting() -> crate::error::Error {
    crate::error::Error::limit("a search can keep at most 2^32 positions waiting")
}
