//! Plain search of a whole sum, for questions that the components' nimbers do not answer.

use super::arena::{Arena, Cursor, NodeId, State};
use super::refusal::chain;
use crate::budget::meter::{Lease, Meter, POSITIONS_PER_REPORT};
use crate::budget::table::Table;
use crate::error::{Error, Result};
use crate::position::Component;
use crate::ruleset::context::Context;
use crate::ruleset::moves::require_impartial;
use crate::text::abridged;
use crate::value::{Method, Play, Player};

/// Whether the player to move wins a sum under misère play. An impartial sum needs no `mover`.
pub(crate) fn wins_misere<'a>(
    components: impl IntoIterator<Item = &'a Component>,
    mover: Option<Player>,
    cx: &mut Context,
) -> Result<bool> {
    Ok(label(components, mover, Question::MisereWin, cx)? == 1)
}

/// The length of the game when the winner hurries and the loser delays.
pub(crate) fn remoteness<'a>(
    components: impl IntoIterator<Item = &'a Component>,
    mover: Option<Player>,
    play: Play,
    cx: &mut Context,
) -> Result<u64> {
    label(components, mover, Question::Remoteness(play), cx).map(u64::from)
}

/// A label that follows from the labels of a position's options.
#[derive(Clone, Copy)]
enum Question {
    MisereWin,
    Remoteness(Play),
}

impl Question {
    fn memo(self) -> usize {
        match self {
            Question::MisereWin => 0,
            Question::Remoteness(play) => 1 + play as usize,
        }
    }

    /// Whether an option with this label makes the other options irrelevant.
    fn settled_by(self, option: u32) -> bool {
        matches!(self, Question::MisereWin) && option == 0
    }

    fn label(self, options: &[u32]) -> u32 {
        match self {
            Question::MisereWin => u32::from(options.is_empty() || options.contains(&0)),
            Question::Remoteness(play) => {
                // The length of the game says who moves last, and so who wins.
                let lost = |length: &&u32| *length % 2 == u32::from(play == Play::Misere);
                let chosen = options.iter().filter(lost).min().or(options.iter().max());
                chosen.map_or(0, |length| length + 1)
            }
        }
    }
}

/// What a partizan state ends with, to say whose turn it is.
fn turn_mark(mover: Player) -> NodeId {
    NodeId::MAX - mover as NodeId
}

/// The nodes of a state, and whose turn it is if that matters.
fn without_mark(state: &[NodeId]) -> (&[NodeId], Option<Player>) {
    let marked = |mover: &Player| state.last() == Some(&turn_mark(*mover));
    let mover = [Player::Left, Player::Right].into_iter().find(marked);
    (&state[..state.len() - usize::from(mover.is_some())], mover)
}

/// Marks a state on the current line of play.
const OPEN: u32 = u32::MAX;

struct Sums {
    arena: Arena,
    memos: [Table<State, u32>; 3],
}

fn label<'a>(
    components: impl IntoIterator<Item = &'a Component>,
    mover: Option<Player>,
    question: Question,
    cx: &mut Context,
) -> Result<u32> {
    cx.rely_on(Method::Search);
    let make = |meter: &Meter| Sums {
        arena: Arena::new(meter),
        memos: std::array::from_fn(|_| Table::new(meter)),
    };
    cx.shared_table(make, |Sums { arena, memos }, cx| {
        let mut root = State::from_vec(arena.nodes_of(components, cx.meter)?);
        root.extend(mover.map(turn_mark));
        let memo = &mut memos[question.memo()];
        let (meter, lease) = (cx.meter, cx.meter.lease());
        let mut walk = Walk { question, arena, memo, meter, line: vec![], labels: vec![], lease };
        walk.run(root).map_err(|error| walk.abandon(error))
    })
}

struct Frame {
    state: State,
    /// How many of the state's nodes have had their moves started.
    started: usize,
    moves: Cursor,
    /// Where this state's options begin in `Walk::labels`.
    first_label: usize,
}

struct Walk<'a> {
    question: Question,
    arena: &'a mut Arena,
    memo: &'a mut Table<State, u32>,
    meter: &'a Meter,
    line: Vec<Frame>,
    labels: Vec<u32>,
    lease: Lease,
}

impl Walk<'_> {
    fn run(&mut self, root: State) -> Result<u32> {
        self.enter(&root)?;
        let mut option = root;
        while !self.line.is_empty() {
            if self.next_option(&mut option)? {
                self.enter(&option)?;
            } else {
                self.leave();
            }
        }
        Ok(self.labels[0])
    }

    /// Records the label of `state` if it is known, and otherwise starts on its options.
    fn enter(&mut self, state: &State) -> Result<()> {
        self.meter.tick(1 + state.len() as u64 / 8)?;
        self.lease.reserve(&mut self.labels, 1)?;
        match self.memo.get(state) {
            Some(&OPEN) => {
                let states = self.line.iter().map(|frame| &frame.state);
                let cycle = states.skip_while(|earlier| *earlier != state).chain([state]);
                return Err(Error::cycle(&self.show(cycle)));
            }
            Some(&label) => self.labels.push(label),
            None => {
                self.lease.grow(size_of_val(&state[..]) as u64)?;
                let (moves, first_label) = (Cursor::default(), self.labels.len());
                let frame = Frame { state: state.clone(), started: 0, moves, first_label };
                self.lease.push(&mut self.line, frame)?;
                self.memo.insert(state.clone(), OPEN)?;
                if self.memo.len().is_multiple_of(POSITIONS_PER_REPORT) {
                    self.meter.report("positions of the sum", self.memo.len() as u64, None, "");
                }
            }
        }
        Ok(())
    }

    /// Writes the next option of the last state on the line, unless no more are needed.
    fn next_option(&mut self, option: &mut State) -> Result<bool> {
        let Some(frame) = self.line.last_mut() else { return Ok(false) };
        if self.labels[frame.first_label..].last().is_some_and(|&l| self.question.settled_by(l)) {
            return Ok(false);
        }
        let (nodes, mover) = without_mark(&frame.state);
        loop {
            if let Some((owner, parts)) = self.arena.next_move(&mut frame.moves) {
                match mover {
                    Some(mover) if !mover.may_make(owner) => continue,
                    Some(_) => {}
                    None => require_impartial(owner)?,
                }
                option.clear();
                option.extend_from_slice(&nodes[..frame.started - 1]);
                option.extend_from_slice(&nodes[frame.started..]);
                option.extend_from_slice(parts);
                option.sort_unstable();
                option.extend(mover.map(|mover| turn_mark(mover.opponent())));
                return Ok(true);
            }
            let Some(&node) = nodes.get(frame.started) else { return Ok(false) };
            // Equal components have the same options, so one stands for all.
            frame.started = nodes.partition_point(|&other| other <= node);
            frame.moves = self.arena.moves(node, self.meter)?;
        }
    }

    fn leave(&mut self) {
        let Some(frame) = self.line.pop() else { return };
        let label = self.question.label(&self.labels[frame.first_label..]);
        if let Some(entry) = self.memo.get_mut(&frame.state) {
            *entry = label;
        }
        self.lease.shrink(size_of_val(&frame.state[..]) as u64);
        self.labels.truncate(frame.first_label);
        self.labels.push(label);
    }

    fn show<'s>(&self, states: impl Iterator<Item = &'s State> + Clone) -> String {
        chain(states, |state| abridged(&self.arena.position(without_mark(state).0), 60))
    }

    /// Forgets the unsolved states, and says how far the search got.
    fn abandon(&mut self, error: Error) -> Error {
        let (seen, line) = (self.memo.len(), self.show(self.line.iter().map(|frame| &frame.state)));
        self.line.iter().for_each(|frame| self.memo.remove(&frame.state));
        error.after(format_args!("the search had met {seen} positions, and was at {line}"))
    }
}
