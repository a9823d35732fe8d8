//! Proves or refutes a result within so many moves, and stops at the first move that decides it.
//!
//! Each move leaves one fewer to look ahead, so the walk meets no cycle even if the game has them.

use super::graph::{Graph, Question};
use crate::budget::meter::Meter;
use crate::engine::stop::Tried;
use crate::engine::walk::{Fold, Mark, Marks, Queue, Walk};
use crate::error::Result;
use crate::ruleset::context::Context;

pub(super) struct Lookahead {
    walk: Walk<Question, Option<usize>>,
    is_paused: bool,
}

impl Lookahead {
    pub(super) fn new(meter: &Meter) -> Lookahead {
        Lookahead { walk: Walk::new(meter), is_paused: false }
    }

    /// Works on the question at which it paused, or else on this one, until the graph's effort
    /// reaches `until`.
    pub(super) fn proceed(
        &mut self,
        graph: &mut Graph,
        question: Question,
        until: u64,
        cx: &mut Context,
    ) -> Result<()> {
        if !self.is_paused {
            self.walk.start(question)?;
        }
        let meter = cx.meter;
        self.is_paused = !self.walk.run(&mut Proof { graph, until, cx }, meter)?;
        Ok(())
    }
}

struct Proof<'a, 'c> {
    graph: &'a mut Graph,
    until: u64,
    cx: &'a mut Context<'c>,
}

/// The bounds are the marks: they answer for every distance at once.
impl Marks<Question, bool> for Graph {
    fn get(&mut self, &question: &Question) -> Mark<bool> {
        self.answer(question).map_or(Mark::Unseen, Mark::Done)
    }

    fn open(&mut self, _: &Question, _: &Meter) -> Result<()> {
        Ok(())
    }

    fn update(&mut self, _: &Question, _: Mark<bool>) {}
}

impl Fold for Proof<'_, '_> {
    type Node = Question;
    type Label = bool;
    /// How many followers have failed to decide the question, once they are being tried.
    type Progress = Option<usize>;

    fn marks(&mut self) -> &mut impl Marks<Question, bool> {
        self.graph
    }

    fn advance(
        &mut self,
        &question: &Question,
        tried: &mut Option<usize>,
        queue: &mut Queue<Question>,
    ) -> Tried<Option<bool>> {
        let (graph, Question { vertex, wins, within }) = (&mut *self.graph, question);
        if graph.effort >= self.until {
            return Ok(None);
        }
        graph.effort += 2;
        if tried.is_none() {
            if within == 0 {
                graph.examine(vertex, self.cx)
            } else {
                graph.expand(vertex, self.cx)
            }?;
            self.cx.tick(graph.followers(vertex).len() as u64 / 4)?;
            graph.tighten(vertex, wins);
            if let known @ Some(_) = graph.answer(question) {
                return Ok(known);
            }
            // A sooner win costs far less to find than a later one that happens to be listed first.
            let sooner = Question { within: within.saturating_sub(2), ..question };
            if wins && graph.answer(sooner).is_none() {
                return Ok(queue.push(sooner).map(|()| None)?);
            }
        }
        let tried = tried.get_or_insert(0);
        while let Some(&follower) = graph.followers(vertex).get(*tried) {
            let reply = Question { vertex: follower, wins: !wins, within: within - 1 };
            match graph.answer(reply) {
                None => return Ok(queue.push(reply).map(|()| None)?),
                Some(holds) if holds == wins => break,
                Some(_) => *tried += 1,
            }
        }
        graph.tighten(vertex, wins);
        Ok(graph.answer(question))
    }

    fn task(&self, _: &Question) -> String {
        "positions of a game with endings".into()
    }
}
