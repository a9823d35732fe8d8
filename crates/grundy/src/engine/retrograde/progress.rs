//! A counter function, by which the winner of a sum with cycles avoids going round in circles.
//!
//! The level of a vertex with finite value i is how often the loser can move it to a larger or
//! infinite value, when the winner always moves it back to value i at the least level.
//!
//! Let the winner always choose the winning move that leaves the least pair (sum of values, sum of
//! levels). If the loser then lowers a value, the winner can lower one too. If the loser raises one,
//! the winner can restore it at a lower level. Either way the pair falls, so the game ends.
//!
//! A level depends only on what its vertex reaches. Graphs explored afresh at each turn agree on it.

use super::digraph::Rows;
use super::{Digraph, NONE, Values, filled};
use crate::budget::meter::{Lease, Meter};
use crate::error::Result;

pub(crate) struct Levels {
    levels: Vec<u32>,
    _lease: Lease,
}

impl Levels {
    /// Retrograde analysis for each value in turn, in time linear in the arcs in all.
    pub(crate) fn new(graph: &Digraph, values: &Values, meter: &Meter) -> Result<Levels> {
        let (mut lease, mut scratch) = (meter.lease(), meter.lease());
        let count = graph.vertex_count();
        let value = |vertex: u32| values.nimber(vertex).unwrap_or(NONE);
        let finite = graph.vertices().filter_map(|vertex| Some([values.nimber(vertex)?, vertex]));
        let by_value = Rows::group(count, finite, meter)?;
        let raises = |vertex: u32| {
            graph.followers(vertex).iter().filter(move |&&next| value(next) > value(vertex))
        };
        // For each vertex, those that move up to it, in order of their value.
        let in_order = graph.vertices().flat_map(|value| by_value.row(value));
        let arcs = in_order.flat_map(|&vertex| raises(vertex).map(move |&next| [next, vertex]));
        let raisers = Rows::group(count, arcs, meter)?;

        let mut levels = filled(0, count, &mut lease)?;
        let mut unanswered = filled(0, count, &mut scratch)?;
        let mut answered = filled(0, count, &mut scratch)?;
        let mut queue = Vec::new();
        scratch.reserve(&mut queue, count)?;
        let mut done = 0;
        for stage in graph.vertices() {
            for &vertex in by_value.row(stage) {
                unanswered[vertex as usize] = raises(vertex).count() as u32;
                queue.extend((unanswered[vertex as usize] == 0).then_some(vertex));
            }
            while let Some(&answer) = queue.get(done) {
                done += 1;
                meter.tick(graph.leaders(answer).len() as u64 + 1)?;
                for &raised in graph.leaders(answer) {
                    let waiting = &raisers.row(raised)[answered[raised as usize] as usize..];
                    for &vertex in waiting.iter().take_while(|&&vertex| value(vertex) == stage) {
                        answered[raised as usize] += 1;
                        unanswered[vertex as usize] -= 1;
                        if unanswered[vertex as usize] == 0 {
                            levels[vertex as usize] = levels[answer as usize] + 1;
                            queue.push(vertex);
                        }
                    }
                }
            }
        }
        Ok(Levels { levels, _lease: lease })
    }

    /// The level of a vertex whose value is finite.
    pub(crate) fn of(&self, vertex: u32) -> u32 {
        self.levels[vertex as usize]
    }
}
