//! Labels every vertex of a game graph, cycles included, by working back from its ends.
//!
//! A graph grows by strata, and no arc leads from one into a later one. So a new stratum is labelled
//! from its own arcs and the labels that they reach, and the older ones are left as they are.

mod digraph;
mod forecasts;
mod progress;
mod remoteness;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use digraph::Digraph;
pub(crate) use forecasts::{Forecast, forecast_all};

use crate::budget::meter::{Lease, Meter};
use crate::error::Result;
use crate::value::{Outcome, Play, Value};

/// No vertex, or no finite number.
const NONE: u32 = u32::MAX;

/// `length` copies of `item`, charged to `lease`.
fn filled(item: u32, length: usize, lease: &mut Lease) -> Result<Vec<u32>> {
    let mut items = Vec::new();
    lease.reserve(&mut items, length)?;
    items.resize(length, item);
    Ok(items)
}

/// A number that each vertex has, unless cycles make it infinite.
#[derive(Clone, Copy)]
pub(crate) enum Label {
    /// The length of the game when the winner hurries and the loser delays.
    Remoteness(Play),
    /// The length of the longest game.
    Depth,
    /// The generalised nimber.
    Nimber,
    /// What the winner of a sum brings down, so as not to go round in circles.
    Level,
}

impl Label {
    fn column(self) -> usize {
        match self {
            Label::Nimber => 0,
            Label::Level => 1,
            Label::Depth => 2,
            Label::Remoteness(play) => 3 + play as usize,
        }
    }
}

/// The labels of one graph, each kind computed when it is first needed.
pub(crate) struct Labels {
    columns: [Vec<u32>; 5],
    lease: Lease,
}

impl Labels {
    pub(crate) fn new(meter: &Meter) -> Labels {
        Labels { columns: Default::default(), lease: meter.lease() }
    }

    /// Gives `label` to the vertices that do not have it yet.
    pub(crate) fn complete(&mut self, label: Label, graph: &Digraph, meter: &Meter) -> Result<()> {
        if matches!(label, Label::Level) {
            self.complete(Label::Nimber, graph, meter)?;
        }
        let mut column = std::mem::take(&mut self.columns[label.column()]);
        let completed = graph.strata_from(column.len() as u32).try_for_each(|stratum| {
            self.lease.reserve(&mut column, stratum.len())?;
            column.resize(stratum.end as usize, NONE);
            let (first, cells) = (stratum.start as usize, &mut column[..]);
            match label {
                Label::Remoteness(play) => remoteness::label(graph, stratum, play, cells, meter),
                Label::Depth => remoteness::label_depths(graph, stratum, cells, meter),
                Label::Nimber => values::label(graph, stratum, cells, meter),
                Label::Level => progress::label(graph, stratum, &self.columns[0], cells, meter),
            }
            .inspect_err(|_| column.truncate(first))
        });
        self.columns[label.column()] = column;
        completed
    }

    /// A label that has been [completed](Self::complete); `None` if it is infinite.
    #[inline]
    pub(crate) fn get(&self, label: Label, vertex: u32) -> Option<u64> {
        Some(self.columns[label.column()][vertex as usize]).filter(|&n| n != NONE).map(u64::from)
    }

    /// Who wins, by the remoteness.
    pub(crate) fn outcome(&self, play: Play, vertex: u32) -> Outcome {
        let length = self.get(Label::Remoteness(play), vertex);
        length.map_or(Outcome::D, |length| Outcome::from_mover_wins(play.mover_wins_in(length)))
    }

    /// The nimber, or else `inf{K}` with K the finite values among the vertex's followers.
    pub(crate) fn value(&self, graph: &Digraph, vertex: u32) -> Value {
        let nimber = |&vertex: &u32| self.get(Label::Nimber, vertex);
        nimber(&vertex).map(Value::Nimber).unwrap_or_else(|| {
            let mut exits: Vec<u64> = graph.followers(vertex).iter().filter_map(nimber).collect();
            exits.sort_unstable();
            exits.dedup();
            Value::Infinite(exits)
        })
    }
}
