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

use std::ops::Range;

use super::{Digraph, NONE, filled};
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::value::mex;

pub(super) fn label(
    graph: &Digraph,
    stratum: Range<u32>,
    nimbers: &mut [u32],
    meter: &Meter,
) -> Result<()> {
    if by_mex(graph, graph.postorder(&stratum), nimbers, meter)? {
        return Ok(());
    }
    let (first, count, mut lease) = (stratum.start, stratum.len(), meter.lease());
    nimbers[first as usize..].fill(NONE);
    // Each move into an older stratum, by the value that it reaches.
    let mut exits = Vec::new();
    for vertex in stratum.clone() {
        for &next in graph.followers(vertex).iter().filter(|&&next| next < first) {
            lease.push(&mut exits, (nimbers[next as usize], vertex - first))?;
        }
    }
    exits.sort_unstable();
    let mut stage = Stage {
        graph,
        first,
        meter,
        value: 0,
        nimbers,
        reached: filled(0, count, &mut lease)?,
        cursor: filled(0, count, &mut lease)?,
        unscanned: filled(0, count, &mut lease)?,
        first_waiter: filled(NONE, count, &mut lease)?,
        next_waiter: filled(NONE, count, &mut lease)?,
        awaited: Vec::new(),
        woken: Vec::new(),
    };
    let (mut open, mut exits) = (Vec::new(), exits.into_iter().peekable());
    for list in [&mut open, &mut stage.awaited, &mut stage.woken] {
        lease.reserve(list, count)?;
    }
    open.extend(graph.postorder(&stratum).iter().map(|vertex| vertex - first));
    while !open.is_empty() {
        while let Some((_, at)) = exits.next_if(|&(value, _)| value == stage.value) {
            stage.reached[at as usize] = stage.reached[at as usize].max(stage.value + 1);
        }
        stage.run(&mut open)?;
        stage.value += 1;
    }
    Ok(())
}

/// Applies the plain mex rule, which is quicker than the stages, and gives up at the first cycle.
fn by_mex(graph: &Digraph, order: &[u32], nimbers: &mut [u32], meter: &Meter) -> Result<bool> {
    let (mut options, mut lease) = (Vec::new(), meter.lease());
    for &vertex in order {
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

/// But for `nimbers`, its lists count vertices from the first of the stratum.
struct Stage<'a> {
    graph: &'a Digraph,
    first: u32,
    meter: &'a Meter,
    /// The value being handed out.
    value: u32,
    nimbers: &'a mut [u32],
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
                self.unscanned[vertex as usize] =
                    self.graph.followers(self.first + vertex).len() as u32;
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

    /// Whether a move to `next` keeps a vertex from the value, as things stand.
    #[inline]
    fn bars(&self, next: u32) -> bool {
        let nimber = |vertex: u32| self.nimbers[vertex as usize];
        match next.checked_sub(self.first) {
            Some(at) => self.reached[at as usize] <= self.value,
            None => {
                nimber(next) == NONE
                    && self.graph.followers(next).iter().all(|&back| nimber(back) != self.value)
            }
        }
    }

    /// Scans on for a follower that bars `own` from the value, and gives it the value if none does.
    fn resume(&mut self, own: u32) -> Result<()> {
        let (at, vertex) = (own as usize, self.first + own);
        let followers = self.graph.followers(vertex);
        let (behind, ahead) = followers.split_at(self.cursor[at] as usize);
        let rest = ahead.iter().chain(behind).take(self.unscanned[at] as usize);
        let passed = rest.take_while(|&&next| !self.bars(next)).count();
        self.meter.tick(passed as u64 + 1)?;
        self.unscanned[at] -= passed as u32;
        if self.unscanned[at] > 0 {
            self.cursor[at] = ((behind.len() + passed) % followers.len()) as u32;
            // A bar in an older stratum never lifts.
            if let Some(bar) = followers[self.cursor[at] as usize].checked_sub(self.first) {
                self.next_waiter[at] = std::mem::replace(&mut self.first_waiter[bar as usize], own);
                self.awaited.extend((self.next_waiter[at] == NONE).then_some(bar));
            }
            return Ok(());
        }
        self.nimbers[vertex as usize] = self.value;
        self.reached[at] = NONE;
        self.meter.tick(self.graph.leaders(vertex).len() as u64)?;
        for leader in self.graph.leaders(vertex).iter().map(|leader| (leader - self.first) as usize)
        {
            if self.reached[leader] <= self.value {
                self.reached[leader] = self.value + 1;
                let mut waiter = std::mem::replace(&mut self.first_waiter[leader], NONE);
                while waiter != NONE {
                    self.woken.push(waiter);
                    waiter = self.next_waiter[waiter as usize];
                }
            }
        }
        Ok(())
    }
}
