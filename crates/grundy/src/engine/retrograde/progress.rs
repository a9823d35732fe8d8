//! A counter function, by which the winner of a sum with cycles avoids going round in circles.
//!
//! The level of a vertex with finite value i is how often the loser can move it to a larger or
//! infinite value, when the winner always moves it back to value i at the least level.
//!
//! Let the winner always choose the winning move that leaves the least pair (sum of values, sum of
//! levels). If the loser then lowers a value, the winner can lower one too. If the loser raises one,
//! the winner can restore it at a lower level. Either way the pair falls, so the game ends.
//!
//! A level depends only on what its vertex reaches, so every graph that holds the vertex agrees on it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::digraph::Rows;
use super::{Digraph, NONE, filled};
use crate::budget::meter::Meter;
use crate::error::Result;

/// Retrograde analysis for each value in turn. A vertex with an infinite value gets no level.
pub(super) fn label(
    graph: &Digraph,
    stratum: Range<u32>,
    values: &[u32],
    levels: &mut [u32],
    meter: &Meter,
) -> Result<()> {
    let (first, mut lease) = (stratum.start, meter.lease());
    let (value, own) = (|vertex: u32| values[vertex as usize], |v: u32| (v - first) as usize);
    let followers = |vertex: u32| graph.followers(vertex).iter().copied();
    let raises = |vertex: u32| followers(vertex).filter(move |&next| value(next) > value(vertex));
    lease.grow(20 * stratum.len() as u64)?;
    let mut finite: Vec<u32> = stratum.clone().filter(|&vertex| value(vertex) != NONE).collect();
    finite.sort_unstable_by_key(|&vertex| value(vertex));
    // For each vertex of the stratum, those that move up to it, in order of their value.
    let arcs = finite.iter().flat_map(|&vertex| {
        raises(vertex).filter(|&next| next >= first).map(move |next| [next - first, vertex])
    });
    let mut raisers = Rows::new(meter);
    raisers.append(stratum.len(), arcs, meter)?;

    // Answers by value and level. One in an older stratum comes with the vertex that it answers.
    let mut answers = Vec::new();
    for raised in stratum.clone() {
        for answer in followers(raised).filter(|&next| next < first && value(next) < value(raised))
        {
            let level = levels[answer as usize];
            lease.push(&mut answers, Reverse((value(answer), level, answer, raised)))?;
        }
    }
    let mut answers = BinaryHeap::from(answers);
    let mut unanswered = filled(0, stratum.len(), &mut lease)?;
    let mut answered = filled(0, stratum.len(), &mut lease)?;
    for &vertex in &finite {
        let mut level = 0;
        for raised in raises(vertex).filter(|&next| next < first) {
            meter.tick(graph.followers(raised).len() as u64)?;
            let back = followers(raised).filter(|&answer| value(answer) == value(vertex));
            level = level.max(back.map(|answer| levels[answer as usize] + 1).min().unwrap_or(0));
        }
        levels[vertex as usize] = level;
        unanswered[own(vertex)] = raises(vertex).filter(|&next| next >= first).count() as u32;
        if unanswered[own(vertex)] == 0 {
            answers.push(Reverse((value(vertex), level, vertex, NONE)));
        }
    }
    while let Some(Reverse((stage, level, answer, only))) = answers.pop() {
        let leaders = if answer < first { &[only] } else { graph.leaders(answer) };
        meter.tick(leaders.len() as u64 + 1)?;
        for &raised in leaders {
            let waiting = &raisers.row(raised - first)[answered[own(raised)] as usize..];
            for &vertex in waiting.iter().take_while(|&&vertex| value(vertex) == stage) {
                answered[own(raised)] += 1;
                unanswered[own(vertex)] -= 1;
                if unanswered[own(vertex)] == 0 {
                    let level = levels[vertex as usize].max(level + 1);
                    levels[vertex as usize] = level;
                    answers.push(Reverse((stage, level, vertex, NONE)));
                }
            }
        }
    }
    Ok(())
}
