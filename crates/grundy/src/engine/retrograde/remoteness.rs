//! Who wins from each vertex and how soon, and how long a game from it can last.

use std::ops::Range;

use super::{Digraph, NONE, filled};
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::value::Play;

/// Retrograde analysis, in time linear in the arcs.
pub(super) fn label(
    graph: &Digraph,
    stratum: Range<u32>,
    play: Play,
    moves: &mut [u32],
    meter: &Meter,
) -> Result<()> {
    let (first, mut lease) = (stratum.start, meter.lease());
    let is_lost = |length: u32| length != NONE && !play.mover_wins_in(length.into());
    // The followers not yet known to be wins for the opponent; 0 once the vertex is settled.
    let mut hopes = filled(0, stratum.len(), &mut lease)?;
    let (mut queue, mut from_older) = (Vec::new(), Vec::new());
    lease.reserve(&mut queue, stratum.len())?;
    for (vertex, hopes) in stratum.zip(&mut hopes) {
        // The best move into an older stratum stands for them all.
        let followers = graph.followers(vertex);
        let older =
            followers.iter().filter(|&&next| next < first).map(|&next| moves[next as usize]);
        let best = older.clone().filter(|&length| is_lost(length)).min().or(older.clone().max());
        *hopes = (followers.len() - older.count()) as u32 + u32::from(best.is_some());
        if let Some(length) = best.filter(|&length| length != NONE) {
            lease.push(&mut from_older, (length, vertex))?;
        } else if *hopes == 0 {
            moves[vertex as usize] = 0;
            queue.push(vertex);
        }
    }
    from_older.sort_unstable();
    // Followers come in order of remoteness, so a win is settled by its quickest winning move and
    // a loss by its slowest move.
    let (mut done, mut from_older) = (0, from_older.iter().peekable());
    loop {
        let own = queue.get(done).map(|&vertex| (moves[vertex as usize], vertex));
        let (length, leaders) =
            match (from_older.next_if(|older| own.is_none_or(|own| older.0 <= own.0)), own) {
                (Some((length, leader)), _) => (*length, std::slice::from_ref(leader)),
                (None, Some((length, vertex))) => {
                    done += 1;
                    (length, graph.leaders(vertex))
                }
                (None, None) => return Ok(()),
            };
        let lost = is_lost(length);
        meter.tick(leaders.len() as u64 + 1)?;
        for &leader in leaders {
            let hopes = &mut hopes[(leader - first) as usize];
            if *hopes > 0 {
                *hopes = if lost { 0 } else { *hopes - 1 };
                if *hopes == 0 {
                    moves[leader as usize] = length + 1;
                    queue.push(leader);
                }
            }
        }
    }
}

pub(super) fn label_depths(
    graph: &Digraph,
    stratum: Range<u32>,
    moves: &mut [u32],
    meter: &Meter,
) -> Result<()> {
    // A follower that is not yet measured lies on a cycle, so `NONE` is its true depth.
    for &vertex in graph.postorder(&stratum) {
        let followers = graph.followers(vertex);
        meter.tick(followers.len() as u64 + 1)?;
        let through = followers.iter().map(|&next| moves[next as usize].saturating_add(1));
        moves[vertex as usize] = through.max().unwrap_or(0);
    }
    Ok(())
}
