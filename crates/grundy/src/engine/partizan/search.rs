//! The canonical form of any component, by memoised search.

use super::algebra::Algebra;
use super::forms::Form;
use crate::budget::meter::{Lease, Meter, POSITIONS_PER_REPORT};
use crate::engine::arena::{Arena, Cursor, NodeId};
use crate::engine::normal;
use crate::engine::refusal::{self, chain};
use crate::error::{Error, Result};
use crate::position::Component;
use crate::ruleset::context::Context;
use crate::value::{Method, Player};

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unseen,
    /// On the current line of play.
    Open,
    Solved(Form),
}

struct Frame {
    node: NodeId,
    moves: Cursor,
    /// The moves that may still leave an unsolved part.
    unchecked: Cursor,
}

pub(super) struct Search {
    arena: Arena,
    states: Vec<State>,
    line: Vec<Frame>,
    sides: [Vec<Form>; 2],
    opened: usize,
    lease: Lease,
}

impl Search {
    pub(super) fn new(meter: &Meter) -> Search {
        let (arena, lease) = (Arena::new(meter), meter.lease());
        Search { arena, states: vec![], line: vec![], sides: Default::default(), opened: 0, lease }
    }

    /// The value of `component` under normal play.
    pub(super) fn value(
        &mut self,
        component: &Component,
        algebra: &mut Algebra,
        cx: &mut Context,
    ) -> Result<Form> {
        if let Some(inner) = component.negative_of() {
            let value = self.value(inner, algebra, cx)?;
            return algebra.negate(value);
        }
        if let Some(known) = without_search(component, algebra, cx)? {
            return Ok(known);
        }
        refusal::unless_searchable(component, cx.meter)?;
        cx.rely_on(Method::Search);
        let (mut roots, mut sum) = (Vec::new(), Form::ZERO);
        component.intern(&mut self.arena, cx.meter, &mut roots)?;
        for root in roots {
            let value = self.run(root, algebra, cx).map_err(|error| self.abandon(error))?;
            sum = algebra.add(sum, value)?;
        }
        Ok(sum)
    }

    fn state(&self, node: NodeId) -> State {
        self.states.get(node as usize).copied().unwrap_or(State::Unseen)
    }

    fn run(&mut self, root: NodeId, algebra: &mut Algebra, cx: &mut Context) -> Result<Form> {
        loop {
            if let State::Solved(value) = self.state(root) {
                return Ok(value);
            }
            match if self.line.is_empty() { Some(root) } else { self.next_unsolved() } {
                Some(node) => self.open(node, algebra, cx)?,
                None => self.close(algebra)?,
            }
        }
    }

    /// A part that the last position on the line waits for.
    fn next_unsolved(&mut self) -> Option<NodeId> {
        let mut unchecked = self.line.last()?.unchecked.clone();
        loop {
            let from = unchecked.clone();
            let (_, parts) = self.arena.next_move(&mut unchecked)?;
            let unsolved = |part: &&NodeId| !matches!(self.state(**part), State::Solved(_));
            if let Some(&part) = parts.iter().find(unsolved) {
                self.line.last_mut()?.unchecked = from;
                return Some(part);
            }
        }
    }

    fn open(&mut self, node: NodeId, algebra: &mut Algebra, cx: &mut Context) -> Result<()> {
        if self.state(node) == State::Open {
            let cycle = self.line.iter().map(|frame| frame.node).skip_while(|&seen| seen != node);
            return Err(Error::cycle(&self.show(cycle.chain([node]))));
        }
        let missing = (node as usize + 1).saturating_sub(self.states.len());
        self.lease.reserve(&mut self.states, missing)?;
        self.states.resize(self.states.len() + missing, State::Unseen);
        self.opened += 1;
        if self.opened.is_multiple_of(POSITIONS_PER_REPORT) {
            cx.meter.report("partizan positions", self.opened as u64, None, "");
        }
        let state = match without_search(self.arena.component(node), algebra, cx)? {
            Some(value) => State::Solved(value),
            None => {
                let moves = self.arena.moves(node, cx.meter)?;
                self.lease.push(&mut self.line, Frame { node, unchecked: moves.clone(), moves })?;
                State::Open
            }
        };
        self.states[node as usize] = state;
        Ok(())
    }

    /// Solves the last position on the line, all of whose options are solved.
    fn close(&mut self, algebra: &mut Algebra) -> Result<()> {
        let Some(Frame { node, moves, .. }) = self.line.last() else { return Ok(()) };
        let (node, mut moves) = (*node, moves.clone());
        self.sides.iter_mut().for_each(Vec::clear);
        while let Some((owner, parts)) = self.arena.next_move(&mut moves) {
            let mut option = Form::ZERO;
            for &part in parts {
                if let State::Solved(value) = self.state(part) {
                    option = algebra.add(option, value)?;
                }
            }
            for (side, player) in self.sides.iter_mut().zip([Player::Left, Player::Right]) {
                if player.may_make(owner) {
                    self.lease.push(side, option)?;
                }
            }
        }
        let value = algebra.of_options(&self.sides[0], &self.sides[1])?;
        self.states[node as usize] = State::Solved(value);
        self.arena.forget_moves(node);
        self.line.pop();
        Ok(())
    }

    fn show(&self, nodes: impl Iterator<Item = NodeId> + Clone) -> String {
        chain(nodes, |node| self.arena.component(node).brief())
    }

    /// Forgets the unsolved positions, and says how far the search got.
    fn abandon(&mut self, error: Error) -> Error {
        let line = self.show(self.line.iter().map(|frame| frame.node));
        while let Some(Frame { node, .. }) = self.line.pop() {
            self.states[node as usize] = State::Unseen;
            self.arena.forget_moves(node);
        }
        error.after(format_args!("the search had met {} positions, and was at {line}", self.opened))
    }
}

/// The value, if the impartial engines or the game's own theory can give it.
fn without_search(
    component: &Component,
    algebra: &mut Algebra,
    cx: &mut Context,
) -> Result<Option<Form>> {
    if component.is_partizan() {
        return component.partizan_value(algebra, cx);
    }
    algebra.nimber(normal::nimber(component, cx)?).map(Some)
}
