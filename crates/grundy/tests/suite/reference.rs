//! A slow solver, straight from the definitions. It treats a sum as one game, and uses no theorem,
//! symmetry or splitting.

use std::collections::HashMap;
use std::hash::Hash;

use grundy::{Play, Position, Solver};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label {
    /// The mex of the options; with no option, 0 in normal play and 1 in misère play.
    pub mex: u64,
    pub remoteness: u64,
}

impl Label {
    pub fn mover_wins(self) -> bool {
        self.mex != 0
    }
}

/// For games that always end.
pub struct Reference<S, F> {
    play: Play,
    options: F,
    labels: HashMap<S, Label>,
}

impl<S: Clone + Eq + Hash, F: FnMut(&S) -> Vec<S>> Reference<S, F> {
    pub fn new(play: Play, options: F) -> Self {
        Reference { play, options, labels: HashMap::new() }
    }

    pub fn label(&mut self, state: &S) -> Label {
        if let Some(&label) = self.labels.get(state) {
            return label;
        }
        let options: Vec<Label> = (self.options)(state).iter().map(|s| self.label(s)).collect();
        let lost = options.iter().filter(|option| !option.mover_wins());
        let quickest_win = lost.map(|option| option.remoteness).min();
        let slowest_loss = options.iter().map(|option| option.remoteness).max();
        let label = match quickest_win.or(slowest_loss) {
            None => Label { mex: u64::from(self.play == Play::Misere), remoteness: 0 },
            Some(length) => Label {
                mex: (0..).find(|&n| options.iter().all(|option| option.mex != n)).unwrap(),
                remoteness: length + 1,
            },
        };
        self.labels.insert(state.clone(), label);
        label
    }

    pub fn winning_options(&mut self, state: &S) -> Vec<S> {
        let options = (self.options)(state);
        options.into_iter().filter(|option| !self.label(option).mover_wins()).collect()
    }
}

/// The reference solver over a position's own moves.
pub fn over_positions(play: Play) -> Reference<Position, impl FnMut(&Position) -> Vec<Position>> {
    let mut solver = Solver::new();
    Reference::new(play, move |position| {
        solver.moves(position, usize::MAX).unwrap().into_iter().map(|(_, after)| after).collect()
    })
}
