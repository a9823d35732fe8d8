//! A game as the prover sees it: a few places, at each of which a position is a tuple of numbers.
//!
//! Each game that play can reach is a place, and in a partizan game so is each player's turn at it.

use crate::logic::{Expr, Needs, Var};

/// The most numbers in a position. Each doubles the letters of an automaton.
pub(crate) const MOST_NUMBERS: usize = 10;

/// Variables from here on are what a move chooses. Those below are the numbers of positions.
pub(crate) const FIRST_CHOICE: Var = 64;

/// All the moves that one rule gives in one way.
#[derive(Clone)]
pub(crate) struct Move {
    pub(crate) choices: Vec<Var>,
    /// When the choices make a move. It implies that no argument is negative.
    pub(crate) guard: Expr,
    pub(crate) to: usize,
    pub(crate) arguments: Vec<Expr>,
}

/// Its statements are about variables 0 to `arity - 1`.
#[derive(Clone)]
pub(crate) struct Place {
    pub(crate) arity: usize,
    pub(crate) moves: Vec<Move>,
    /// When play has ended by the game's own rule, with a win for the player to move, and with a loss.
    pub(crate) won: Expr,
    pub(crate) lost: Expr,
}

#[derive(Clone)]
pub(crate) struct Arena {
    pub(crate) places: Vec<Place>,
    /// Whether a player with no move wins.
    pub(crate) is_misere: bool,
    /// How many of the last numbers of a position are Nim heaps [beside](Arena::beside_nim) the game.
    pub(crate) heaps: usize,
}

/// The positions that a question is about.
#[derive(Clone)]
pub(crate) struct Start {
    pub(crate) place: usize,
    /// In variables of the question's own.
    pub(crate) condition: Expr,
    pub(crate) arguments: Vec<Expr>,
}

impl Place {
    pub(crate) fn has_move(&self) -> Expr {
        Expr::any(self.moves.iter().map(|it| it.guard.for_some(&it.choices)))
    }
}

impl Arena {
    pub(crate) fn needs(&self) -> Needs {
        let terms = self.places.iter().flat_map(|place| {
            let of_moves = place.moves.iter().flat_map(|it| it.arguments.iter().chain([&it.guard]));
            of_moves.chain([&place.won, &place.lost])
        });
        terms.fold(Needs::default(), |needs, term| needs.and(term.needs))
    }

    /// The sum with a Nim heap, whose size is one more number. That sum is lost exactly when the heap
    /// is the game's nimber, so its two conditions are the mex condition.
    pub(crate) fn beside_nim(&self) -> Arena {
        let mut sum = Arena { heaps: self.heaps + 1, ..self.clone() };
        for (index, place) in sum.places.iter_mut().enumerate() {
            let (heap, left) = (Expr::variable(place.arity as Var), Expr::variable(FIRST_CHOICE));
            place.moves.iter_mut().for_each(|it| it.arguments.push(heap.clone()));
            let guard = left.below(&heap);
            let arguments = Expr::variables(place.arity).into_iter().chain([left]).collect();
            place.moves.push(Move { choices: vec![FIRST_CHOICE], guard, to: index, arguments });
            place.arity += 1;
        }
        sum
    }
}
