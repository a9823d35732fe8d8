//! What a theorem says of one position: who wins, its nimber, and the winning moves.

use super::model::Model;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::logic::{Decider, Expr};
use crate::proof::Theorem;
use crate::rules::user::game::State;
use crate::rules::user::naming::Namer;
use crate::ruleset::moves::{Move, Visit};

/// A theorem about the sums of some games, with those of their arguments that it was proved for.
pub(super) struct Proved {
    pub(super) model: Model,
    pub(super) theorem: Theorem,
}

impl Proved {
    /// The numbers of a sum in the first place, if its fixed arguments are those of the theorem.
    pub(super) fn numbers(&self, states: &[&State]) -> Option<Vec<i128>> {
        let parts = self.model.nodes[0].parts.iter().zip(states);
        let mut pairs = parts.flat_map(|(part, state)| part.fixed.iter().zip(&state.arguments));
        let free =
            pairs.clone().filter(|pair| pair.0.is_none()).map(|pair| i128::from(*pair.1)).collect();
        pairs.all(|(fixed, given)| fixed.is_none_or(|fixed| fixed == *given)).then_some(free)
    }

    pub(super) fn loses(&self, start: usize, states: &[&State]) -> bool {
        let losing = &self.theorem.losing()[self.model.starts[start].place];
        self.numbers(states).is_some_and(|numbers| losing.membership()(&numbers))
    }

    pub(super) fn nimber(&self, state: &State, meter: &Meter) -> Result<Option<u64>> {
        let Some(numbers) = self.numbers(&[state]) else { return Ok(None) };
        let heaps = self.theorem.losing()[0].completions(&numbers, 1, meter)?;
        Ok(heaps.first().and_then(|heap| heap[0].try_into().ok()))
    }

    /// Visits the moves to a losing position, or to a nimber, each with the index of its part.
    pub(super) fn moves(
        &self,
        start: usize,
        states: &[&State],
        nimber: Option<u64>,
        meter: &Meter,
        visit: &mut dyn FnMut(usize, Move<'_, State>) -> Visit,
    ) -> Visit {
        let (place, numbers) =
            (self.model.starts[start].place, self.numbers(states).unwrap_or_default());
        let decider = &mut Decider::new(self.theorem.numeration(), meter);
        let constants: Vec<Expr> = numbers.iter().map(|&number| number.into()).collect();
        let (here, mut seen) =
            (Expr::same(&Expr::variables(numbers.len()), &constants), hashbrown::HashSet::new());
        for (next, (index, leaving)) in
            self.model.ground.arena.places[place].moves.iter().zip(&self.model.origins[place])
        {
            let after: Vec<Expr> = next
                .arguments
                .iter()
                .cloned()
                .chain(nimber.map(|it| i128::from(it).into()))
                .collect();
            let wins = Expr::all([
                here.clone(),
                next.guard.clone(),
                self.theorem.losing()[next.to].holds(&after),
            ]);
            let book = self.model.nodes[place].parts[*index].book.ruleset();
            let (from, player) = (states[*index], self.model.mover(place));
            let namer = Namer::new(book, from);
            book.each_chosen(
                from,
                leaving,
                (&wins, &next.choices, &numbers),
                decider,
                &mut |made| {
                    if !seen.insert((*index, made.parts.to_vec(), made.others.clone())) {
                        return Ok(());
                    }
                    namer.offer(made, &mut |option: Move<'_, State>| {
                        visit(*index, Move { player, ..option })
                    })
                },
            )?;
        }
        Ok(())
    }
}
