//! A game graph with its labels, each computed when it is first asked for.

use std::sync::{Arc, OnceLock};

use crate::budget::meter::Meter;
use crate::engine::retrograde::{Depths, Digraph, Levels, Remoteness, Values};
use crate::error::Result;
use crate::value::{Outcome, Play, Value};

pub(crate) struct Board {
    pub(crate) graph: Digraph,
    remoteness: [OnceLock<Remoteness>; 2],
    values: OnceLock<Values>,
    depths: OnceLock<Depths>,
    levels: OnceLock<Levels>,
}

/// One vertex of a board.
#[derive(Clone)]
pub(crate) struct Spot {
    pub(crate) board: Arc<Board>,
    pub(crate) vertex: u32,
}

impl Board {
    pub(crate) fn new(graph: Digraph) -> Board {
        let (values, depths, levels) = Default::default();
        Board { graph, remoteness: Default::default(), values, depths, levels }
    }

    pub(crate) fn remoteness(&self, play: Play, meter: &Meter) -> Result<&Remoteness> {
        let compute = || Remoteness::new(&self.graph, play == Play::Misere, meter);
        self.once(&self.remoteness[play as usize], compute)
    }

    pub(crate) fn values(&self, meter: &Meter) -> Result<&Values> {
        self.once(&self.values, || Values::new(&self.graph, meter))
    }

    pub(crate) fn depths(&self, meter: &Meter) -> Result<&Depths> {
        self.once(&self.depths, || Depths::new(&self.graph, meter))
    }

    pub(super) fn levels(&self, meter: &Meter) -> Result<&Levels> {
        let values = self.values(meter)?;
        self.once(&self.levels, || Levels::new(&self.graph, values, meter))
    }

    fn once<'a, T>(
        &self,
        cell: &'a OnceLock<T>,
        compute: impl FnOnce() -> Result<T>,
    ) -> Result<&'a T> {
        match cell.get() {
            Some(labels) => Ok(labels),
            None => {
                let labels = compute().map_err(|error| {
                    let (vertices, arcs) = (self.graph.vertex_count(), self.graph.arc_count());
                    error.after(format_args!(
                        "{vertices} positions and {arcs} moves were being labelled"
                    ))
                })?;
                Ok(cell.get_or_init(|| labels))
            }
        }
    }
}

impl Spot {
    /// Who wins, and in how many moves unless it is a draw.
    pub(crate) fn result(&self, play: Play, meter: &Meter) -> Result<(Outcome, Option<u64>)> {
        let remoteness = self.board.remoteness(play, meter)?;
        Ok((remoteness.outcome(self.vertex), remoteness.of(self.vertex).map(u64::from)))
    }

    pub(crate) fn value(&self, meter: &Meter) -> Result<Value> {
        Ok(self.board.values(meter)?.value(&self.board.graph, self.vertex))
    }
}
