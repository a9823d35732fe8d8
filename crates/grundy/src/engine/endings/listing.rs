//! Lists every turn that can follow one, and labels them all by working back from the ends.

use super::graph::Graph;
use crate::budget::meter::{Lease, Meter, POSITIONS_PER_REPORT};
use crate::budget::table::Table;
use crate::engine::retrograde::{Digraph, Forecast, forecast_all};
use crate::error::Result;
use crate::ruleset::context::Context;

/// A breadth-first search, which goes no further than a vertex that is settled.
pub(super) struct Listing {
    /// The graph's vertices in the order that they were met, which numbers them here.
    met: Vec<u32>,
    numbers: Table<u32, u32>,
    arcs: Vec<[u32; 2]>,
    /// How many have had their moves listed.
    done: usize,
    lease: Lease,
}

impl Listing {
    pub(super) fn new(root: u32, meter: &Meter) -> Result<Listing> {
        let mut numbers = Table::new(meter);
        numbers.insert(root, 0)?;
        Ok(Listing { met: vec![root], numbers, arcs: Vec::new(), done: 0, lease: meter.lease() })
    }

    /// Goes on until the graph's effort reaches `until`, or all that was met is settled.
    pub(super) fn proceed(
        &mut self,
        graph: &mut Graph,
        until: u64,
        cx: &mut Context,
    ) -> Result<()> {
        while let Some(&vertex) = self.met.get(self.done) {
            if graph.effort >= until {
                return Ok(());
            }
            graph.expand(vertex, cx)?;
            let open = if graph.forecast(vertex).is_none() { graph.followers(vertex) } else { &[] };
            for &follower in open {
                let number = self.numbers.get(&follower).copied().unwrap_or(self.met.len() as u32);
                if number as usize == self.met.len() {
                    self.numbers.insert(follower, number)?;
                    self.lease.push(&mut self.met, follower)?;
                }
                self.lease.push(&mut self.arcs, [self.done as u32, number])?;
            }
            let steps = 1 + open.len() as u64;
            cx.tick(steps)?;
            graph.effort += steps;
            self.done += 1;
            if self.done.is_multiple_of(POSITIONS_PER_REPORT) {
                cx.meter.report("positions of a game with endings", self.done as u64, None, "");
            }
        }
        self.label(graph, cx.meter)
    }

    fn label(&mut self, graph: &mut Graph, meter: &Meter) -> Result<()> {
        let listed = Digraph::new(self.met.len(), std::mem::take(&mut self.arcs), meter)?;
        let mut forecasts = Vec::new();
        self.lease.reserve(&mut forecasts, self.met.len())?;
        forecasts.extend(self.met.iter().map(|&it| graph.forecast(it).unwrap_or(Forecast::DRAW)));
        forecast_all(&listed, &mut forecasts, meter)?;
        for (&vertex, forecast) in self.met.iter().zip(forecasts) {
            graph.settle(vertex, forecast);
        }
        Ok(())
    }
}
