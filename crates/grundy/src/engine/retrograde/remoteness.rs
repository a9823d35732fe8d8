//! Who wins from each vertex and how soon, and how long a game from it can last.

use super::{Digraph, NONE, filled, finite};
use crate::budget::meter::{Lease, Meter};
use crate::error::Result;
use crate::value::Outcome;

/// The length of the game from each vertex when the winner hurries and the loser delays.
pub(crate) struct Remoteness {
    moves: Vec<u32>,
    misere: bool,
    _lease: Lease,
}

impl Remoteness {
    /// Retrograde analysis, in time linear in the arcs.
    pub(crate) fn new(graph: &Digraph, misere: bool, meter: &Meter) -> Result<Remoteness> {
        let (mut lease, mut scratch) = (meter.lease(), meter.lease());
        let mut moves = filled(NONE, graph.vertex_count(), &mut lease)?;
        // The followers not yet known to be wins for the opponent; 0 once the vertex is settled.
        let mut hopes = filled(0, graph.vertex_count(), &mut scratch)?;
        let mut queue = Vec::new();
        scratch.reserve(&mut queue, graph.vertex_count())?;
        for vertex in graph.vertices() {
            hopes[vertex as usize] = graph.followers(vertex).len() as u32;
            if hopes[vertex as usize] == 0 {
                moves[vertex as usize] = 0;
                queue.push(vertex);
            }
        }
        // The queue is in order of remoteness, so a win is settled by its quickest winning move
        // and a loss by its slowest move.
        let mut done = 0;
        while let Some(&vertex) = queue.get(done) {
            done += 1;
            let length = moves[vertex as usize];
            let lost = !mover_wins(length, misere);
            meter.tick(graph.leaders(vertex).len() as u64 + 1)?;
            for &leader in graph.leaders(vertex) {
                let hopes = &mut hopes[leader as usize];
                if *hopes > 0 {
                    *hopes = if lost { 0 } else { *hopes - 1 };
                    if *hopes == 0 {
                        moves[leader as usize] = length + 1;
                        queue.push(leader);
                    }
                }
            }
        }
        Ok(Remoteness { moves, misere, _lease: lease })
    }

    /// `None` in a draw.
    pub(crate) fn of(&self, vertex: u32) -> Option<u32> {
        finite(self.moves[vertex as usize])
    }

    pub(crate) fn outcome(&self, vertex: u32) -> Outcome {
        let wins = self.of(vertex).map(|length| mover_wins(length, self.misere));
        wins.map_or(Outcome::D, Outcome::from_mover_wins)
    }
}

fn mover_wins(length: u32, misere: bool) -> bool {
    (length % 2 == 1) != misere
}

/// The length of the longest game from each vertex.
pub(crate) struct Depths {
    moves: Vec<u32>,
    _lease: Lease,
}

impl Depths {
    pub(crate) fn new(graph: &Digraph, meter: &Meter) -> Result<Depths> {
        let mut lease = meter.lease();
        let mut moves = filled(NONE, graph.vertex_count(), &mut lease)?;
        // A follower that is not yet measured lies on a cycle, so `NONE` is its true depth.
        for &vertex in &graph.postorder {
            let followers = graph.followers(vertex);
            meter.tick(followers.len() as u64 + 1)?;
            let through = followers.iter().map(|&next| moves[next as usize].saturating_add(1));
            moves[vertex as usize] = through.max().unwrap_or(0);
        }
        Ok(Depths { moves, _lease: lease })
    }

    /// `None` if play can reach a cycle.
    pub(crate) fn of(&self, vertex: u32) -> Option<u32> {
        finite(self.moves[vertex as usize])
    }
}
