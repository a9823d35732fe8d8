//! Turns everything that a sum can reach into a board.

use std::sync::Arc;

use super::{Board, Spot};
use crate::budget::meter::{Meter, POSITIONS_PER_REPORT};
use crate::budget::table::{Table, footprint};
use crate::engine::arena::{Arena, State};
use crate::engine::retrograde::Digraph;
use crate::error::{Error, Result};
use crate::position::Component;
use crate::ruleset::context::Context;
use crate::text::abridged;
use crate::value::Method;

/// How many explored boards a solver keeps.
const KEPT: usize = 8;

struct Explored {
    board: Arc<Board>,
    vertices: Table<State, u32>,
}

struct Atlas {
    arena: Arena,
    /// The most recently used last.
    boards: Vec<Explored>,
}

/// The vertex that stands for a whole sum. Every label of a vertex depends only on what it
/// reaches, so it does not matter which board it is found on.
pub(super) fn locate(components: &[Component], cx: &mut Context) -> Result<Spot> {
    cx.rely_on(Method::Search);
    if let Some(spot) = lone_spot(components)? {
        return Ok(spot);
    }
    let make = |meter: &Meter| Atlas { arena: Arena::new(meter), boards: Vec::new() };
    cx.shared_table(make, |Atlas { arena, boards }, cx| {
        let root = State::from_vec(arena.nodes_of(components, cx.meter)?);
        let mut found = boards.iter().enumerate().rev();
        let (explored, vertex) = match found.find_map(|(at, e)| Some((at, *e.vertices.get(&root)?)))
        {
            Some((at, vertex)) => (boards.remove(at), vertex),
            None => {
                let roomy = cx.meter.memory_used() < 8 << 20;
                let keep = if roomy || cx.meter.memory_used() < cx.meter.memory_left() {
                    KEPT - 1
                } else {
                    0
                };
                boards.drain(..boards.len().saturating_sub(keep));
                (explore(root, arena, cx.meter)?, 0)
            }
        };
        let board = Arc::clone(&explored.board);
        boards.push(explored);
        Ok(Spot { board, vertex })
    })
}

/// The place of a token, if nothing else in the sum can move.
pub(super) fn lone_spot(components: &[Component]) -> Result<Option<Spot>> {
    if let [only] = components {
        return Ok(only.spot());
    }
    let index = crate::engine::verdict::only_one_with_moves(components)?;
    Ok(index.and_then(|index| components[index].spot()))
}

/// Breadth-first search, with `root` as vertex 0.
fn explore(root: State, arena: &mut Arena, meter: &Meter) -> Result<Explored> {
    let mut search = Search { vertices: Table::new(meter), states: Vec::new(), arcs: Vec::new() };
    search.run(root, arena, meter).map_err(|error| {
        let latest = search.states.last().map(|state| abridged(&arena.position(state), 60));
        error.after(format_args!(
            "play can cycle, so every position has to be listed, and there were {} up to {}",
            search.states.len(),
            latest.unwrap_or_default()
        ))
    })?;
    let Search { vertices, states, arcs } = search;
    drop(states);
    let mut lease = meter.lease();
    lease.grow(size_of_val(&arcs[..]) as u64)?;
    Ok(Explored {
        board: Arc::new(Board::new(Digraph::new(vertices.len(), arcs, meter)?)),
        vertices,
    })
}

struct Search {
    vertices: Table<State, u32>,
    states: Vec<State>,
    arcs: Vec<[u32; 2]>,
}

impl Search {
    fn run(&mut self, root: State, arena: &mut Arena, meter: &Meter) -> Result<()> {
        let mut lease = meter.lease();
        self.vertices.insert(root.clone(), 0)?;
        self.states.push(root);
        let (mut source, mut option) = (0, State::new());
        while let Some(state) = self.states.get(source).cloned() {
            // Equal components have the same options, so the first stands for all.
            for at in (0..state.len()).filter(|&at| at == 0 || state[at - 1] != state[at]) {
                let mut moves = arena.moves(state[at], meter)?;
                while let Some((player, parts)) = arena.next_move(&mut moves) {
                    meter.tick(4 + state.len() as u64 / 8)?;
                    if player.is_some() {
                        return Err(super::partizan_cycle());
                    }
                    option.clear();
                    option.extend(state[..at].iter().chain(&state[at + 1..]).chain(parts).copied());
                    option.sort_unstable();
                    let target = match self.vertices.get(&option) {
                        Some(&vertex) => vertex,
                        None => {
                            let vertex = u32::try_from(self.states.len()).map_err(|_| {
                                Error::limit("a search can list at most 2^32 positions")
                            })?;
                            lease.grow(if option.spilled() { footprint(&option) } else { 0 })?;
                            lease.push(&mut self.states, option.clone())?;
                            self.vertices.insert(option.clone(), vertex)?;
                            vertex
                        }
                    };
                    lease.push(&mut self.arcs, [source as u32, target])?;
                }
            }
            source += 1;
            if source.is_multiple_of(POSITIONS_PER_REPORT) {
                meter.report("positions of a game with cycles", source as u64, None, "");
            }
        }
        Ok(())
    }
}
