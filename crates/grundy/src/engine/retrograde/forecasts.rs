//! Who wins from each vertex and how soon, where each end of the graph has a result of its own.
//! The length of a game then no longer tells who wins it.

use super::{Digraph, filled};
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::value::Prospect;

/// What the player to move can force, and in how many moves if the winner hurries and the loser delays.
#[derive(Clone, Copy)]
pub(crate) struct Forecast {
    pub(crate) prospect: Prospect,
    pub(crate) length: u32,
}

impl Forecast {
    pub(crate) const DRAW: Forecast = Forecast { prospect: Prospect::Draw, length: 0 };
}

/// Completes the `forecasts` of a graph of one stratum. Those of its ends are given, and any other
/// is either right already or a draw so far.
pub(crate) fn forecast_all(
    graph: &Digraph,
    forecasts: &mut [Forecast],
    meter: &Meter,
) -> Result<()> {
    let mut lease = meter.lease();
    // The followers not yet known to be wins for the opponent; 0 once the vertex is settled.
    let mut hopes = filled(0, forecasts.len(), &mut lease)?;
    let (mut given, mut found) = (Vec::new(), Vec::new());
    for (vertex, forecast) in graph.vertices().zip(&*forecasts) {
        match forecast.prospect {
            Prospect::Draw => hopes[vertex as usize] = graph.followers(vertex).len() as u32,
            _ => lease.push(&mut given, (forecast.length, vertex))?,
        }
    }
    given.sort_unstable();
    // Followers come in order of length, so a win is settled by its quickest winning move and a loss
    // by its slowest move.
    let (mut given, mut done) = (given.into_iter().peekable(), 0);
    loop {
        let own: Option<(u32, u32)> = found.get(done).copied();
        let sooner = given.next_if(|given| own.is_none_or(|own| given.0 <= own.0));
        done += usize::from(sooner.is_none());
        let Some((length, vertex)) = sooner.or(own) else { return Ok(()) };
        let prospect = forecasts[vertex as usize].prospect.for_opponent();
        meter.tick(graph.leaders(vertex).len() as u64 + 1)?;
        for &leader in graph.leaders(vertex) {
            let hopes = &mut hopes[leader as usize];
            if *hopes > 0 {
                *hopes = if prospect == Prospect::Win { 0 } else { *hopes - 1 };
                if *hopes == 0 {
                    forecasts[leader as usize] = Forecast { prospect, length: length + 1 };
                    lease.push(&mut found, (length + 1, leader))?;
                }
            }
        }
    }
}
