//! The generalised Sprague-Grundy function of Smith and of Fraenkel.
//!
//! A vertex has the finite value i when it has followers of each smaller value and none of value i,
//! and from each follower whose value is larger or infinite a move leads back to a vertex that got
//! the value i earlier. Every other vertex is infinite. Without cycles this is the mex rule.
//!
//! Stage i hands out the value i. A vertex takes part in no more stages than it has followers, plus
//! one. Each stage sweeps in depth-first postorder, which settles every strongly connected
//! component before those that lead to it. So a vertex on no cycle scans its followers just once,
//! and only within a component can a scan be repeated. There, as with a SAT solver's watched
//! literals, a vertex waits on one follower that bars it and later scans on from that one.

use super::{Digraph, NONE, filled, finite};
use crate::budget::meter::{Lease, Meter};
use crate::error::Result;
use crate::value::{Value, mex};

/// The generalised nimber of each vertex.
pub(crate) struct Values {
    nimbers: Vec<u32>,
    _lease: Lease,
}

impl Values {
    pub(crate) fn new(graph: &Digraph, meter: &Meter) -> Result<Values> {
        let (mut lease, mut scratch) = (meter.lease(), meter.lease());
        let count = graph.vertex_count();
        let mut nimbers = filled(NONE, count, &mut lease)?;
        if by_mex(graph, &mut nimbers, meter)? {
            return Ok(Values { nimbers, _lease: lease });
        }
        nimbers.fill(NONE);
        let mut stage = Stage {
            graph,
            meter,
            value: 0,
            nimbers,
            reached: filled(0, count, &mut scratch)?,
            cursor: filled(0, count, &mut scratch)?,
            unscanned: filled(0, count, &mut scratch)?,
            first_waiter: filled(NONE, count, &mut scratch)?,
            next_waiter: filled(NONE, count, &mut scratch)?,
            awaited: Vec::new(),
            woken: Vec::new(),
        };
        let mut open = Vec::new();
        for list in [&mut open, &mut stage.awaited, &mut stage.woken] {
            scratch.reserve(list, count)?;
        }
        open.extend(&graph.postorder);
        while !open.is_empty() {
            stage.run(&mut open)?;
            stage.value += 1;
        }
        Ok(Values { nimbers: stage.nimbers, _lease: lease })
    }

    /// `None` if the value is infinite.
    #[inline]
    pub(crate) fn nimber(&self, vertex: u32) -> Option<u32> {
        finite(self.nimbers[vertex as usize])
    }

    /// The nimber, or else `inf{K}` with K the finite values among the vertex's followers.
    pub(crate) fn value(&self, graph: &Digraph, vertex: u32) -> Value {
        let nimber = |&vertex: &u32| self.nimber(vertex).map(u64::from);
        nimber(&vertex).map(Value::Nimber).unwrap_or_else(|| {
            let mut exits: Vec<u64> = graph.followers(vertex).iter().filter_map(nimber).collect();
            exits.sort_unstable();
            exits.dedup();
            Value::Infinite(exits)
        })
    }
}

/// Applies the plain mex rule, which is quicker than the stages, and gives up at the first cycle.
fn by_mex(graph: &Digraph, nimbers: &mut [u32], meter: &Meter) -> Result<bool> {
    let (mut options, mut lease) = (Vec::new(), meter.lease());
    for &vertex in &graph.postorder {
        let followers = graph.followers(vertex);
        meter.tick(followers.len() as u64 + 1)?;
        options.clear();
        lease.reserve(&mut options, followers.len())?;
        options.extend(followers.iter().map(|&next| nimbers[next as usize]));
        if options.contains(&NONE) {
            return Ok(false);
        }
        nimbers[vertex as usize] = mex(&options) as u32;
    }
    Ok(true)
}

struct Stage<'a> {
    graph: &'a Digraph,
    meter: &'a Meter,
    /// The value being handed out.
    value: u32,
    nimbers: Vec<u32>,
    /// One more than the latest value that a vertex has a move to, or `NONE` once it is finite.
    /// Either way, a vertex with more than `value` here bars no other from the value.
    reached: Vec<u32>,
    /// The place in its list of the follower that a vertex waits on, or last waited on.
    cursor: Vec<u32>,
    /// How many followers, going round from the cursor, may still bar a vertex from the value.
    unscanned: Vec<u32>,
    /// Linked lists of the vertices that wait on each vertex.
    first_waiter: Vec<u32>,
    next_waiter: Vec<u32>,
    /// The vertices whose lists were started in this stage.
    awaited: Vec<u32>,
    woken: Vec<u32>,
}

impl Stage<'_> {
    /// Hands out the value, and keeps in `open` the vertices that may yet get a larger one.
    fn run(&mut self, open: &mut Vec<u32>) -> Result<()> {
        for &vertex in open.iter() {
            self.meter.tick(1)?;
            if self.reached[vertex as usize] <= self.value {
                self.unscanned[vertex as usize] = self.graph.followers(vertex).len() as u32;
                self.woken.push(vertex);
            }
            while let Some(vertex) = self.woken.pop() {
                if self.reached[vertex as usize] <= self.value {
                    self.resume(vertex)?;
                }
            }
        }
        self.awaited.drain(..).for_each(|vertex| self.first_waiter[vertex as usize] = NONE);
        open.retain(|&vertex| self.reached[vertex as usize] == self.value + 1);
        Ok(())
    }

    /// Scans on for a follower that bars `vertex` from the value, and gives it the value if none does.
    fn resume(&mut self, vertex: u32) -> Result<()> {
        let at = vertex as usize;
        let followers = self.graph.followers(vertex);
        let (behind, ahead) = followers.split_at(self.cursor[at] as usize);
        let rest = ahead.iter().chain(behind).take(self.unscanned[at] as usize);
        let harmless = |&&next: &&u32| self.reached[next as usize] > self.value;
        let passed = rest.take_while(harmless).count();
        self.meter.tick(passed as u64 + 1)?;
        self.unscanned[at] -= passed as u32;
        if self.unscanned[at] > 0 {
            self.cursor[at] = ((behind.len() + passed) % followers.len()) as u32;
            let bar = followers[self.cursor[at] as usize];
            self.next_waiter[at] = std::mem::replace(&mut self.first_waiter[bar as usize], vertex);
            self.awaited.extend((self.next_waiter[at] == NONE).then_some(bar));
            return Ok(());
        }
        self.nimbers[at] = self.value;
        self.reached[at] = NONE;
        self.meter.tick(self.graph.leaders(vertex).len() as u64)?;
        for &leader in self.graph.leaders(vertex) {
            if self.reached[leader as usize] <= self.value {
                self.reached[leader as usize] = self.value + 1;
                let mut waiter = std::mem::replace(&mut self.first_waiter[leader as usize], NONE);
                while waiter != NONE {
                    self.woken.push(waiter);
                    waiter = self.next_waiter[waiter as usize];
                }
            }
        }
        Ok(())
    }
}
