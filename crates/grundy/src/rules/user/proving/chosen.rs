//! Makes the moves whose choices an automaton has picked out, without going through all the others.
//! The interpreter makes each, so it is legal and has its usual name.

use std::ops::ControlFlow;

use super::moves::Leaving;
use crate::error::Error;
use crate::logic::{Decider, Expr, Var};
use crate::position::At;
use crate::position::MoveSink;
use crate::rules::build::Parts;
use crate::rules::symbolic::{Branch, Callee, Piece};
use crate::rules::user::game::{Book, Made, State};
use crate::rules::user::naming::Namer;
use crate::ruleset::moves::{Halt, Move, Shortcut, Visit, finished};
use crate::ruleset::words::MoveWords;

type Visitor<'a> = dyn FnMut(Move<'_, State>) -> Visit + 'a;

impl Book {
    /// Visits the move for each value of `choices` at which `statement` holds. The other variables
    /// have the values in `numbers`.
    pub(super) fn each_chosen(
        &self,
        from: &State,
        leaving: &Leaving,
        (statement, choices, numbers): (&Expr, &[Var], &[i128]),
        decider: &mut Decider,
        visit: &mut Visitor,
    ) -> Visit {
        let (meter, mut visited) = (decider.meter, Ok(()));
        let take = &mut |chosen: &[i128]| {
            let value = |name: Var| {
                choices
                    .iter()
                    .position(|&it| it == name)
                    .map_or_else(|| numbers[name as usize], |it| chosen[it])
            };
            visited = self.make(from, leaving, &value, meter, visit);
            Ok(if visited.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        };
        let _ = decider.set_on(statement, choices)?.each_in_order(take, meter)?;
        visited
    }

    fn make(
        &self,
        from: &State,
        leaving: &Leaving,
        value: &dyn Fn(Var) -> i128,
        meter: &crate::budget::meter::Meter,
        visit: &mut Visitor,
    ) -> Visit {
        let unmade = || {
            Error::limit(format!(
                "a move of {} was proved to exist, and cannot be made",
                self.brief(from)
            ))
        };
        let values = |terms: &[Expr]| {
            terms
                .iter()
                .map(|term| term.value(value))
                .collect::<Option<Vec<_>>>()
                .ok_or_else(unmade)
        };
        let pins: Vec<_> = leaving
            .chosen
            .iter()
            .filter_map(|(slot, term)| Some((*slot, term.value(value)?)))
            .collect();
        let (mut own, mut others) = (Vec::new(), Default::default());
        match &leaving.piece {
            Some(Piece { callee: Callee::Own(game), arguments, .. }) => {
                own.push(self.state(
                    *game,
                    &values(arguments)?.into_iter().map(|it| it as u64).collect::<Vec<_>>(),
                ));
            }
            Some(piece) => {
                others = piece.built(&values(&piece.arguments)?, &self.registry, meter)?
            }
            None => {}
        }
        let (rule, machine, mut parts) =
            (&self.rules[from.game][leaving.rule], &mut self.machine(meter), Parts::default());
        let (namer, mut visited) = (Namer::new(self, from), None);
        let search = rule.pattern.each_match(&from.arguments, machine, &mut |machine| {
            machine.pinned(&rule.loops, &pins, &mut |machine| {
                if self.leave(rule, &rule.leaves, machine, &mut parts)?
                    && parts
                        .own()
                        .map(|(game, arguments)| State::new(game, arguments))
                        .eq(own.iter().cloned())
                    && parts.others == others
                {
                    visited = Some(namer.offer(
                        Made { rule, machine, parts: &own, others: &others },
                        &mut |it: Move<'_, State>| visit(it),
                    ));
                    return Err(Halt::ENOUGH);
                }
                Ok(())
            })
        });
        finished(search).map_err(|error| rule.blame(error, &self.brief(from)))?;
        visited.unwrap_or_else(|| Err(unmade().into()))
    }
}

impl At<Book> {
    /// Reads a move of a position with too many to look through: by what it takes or leaves, or by a
    /// name that holds the numbers which its rule chose.
    pub(in crate::rules::user) fn read_far_move(
        &self,
        words: &MoveWords,
        sink: &mut MoveSink,
    ) -> Shortcut {
        let (from, meter) = (&self.position, &self.meter);
        let constants = |numbers: &[u64]| {
            numbers.iter().map(|&it| i128::from(it).into()).collect::<Vec<Expr>>()
        };
        let (before, typed) = (constants(&from.arguments), constants(&words.numbers()));
        let Ok(reading) = self.read_unknown(from.game, &before, meter) else {
            return Ok(meter.check().map(|()| false)?);
        };
        let (visit, mut players) = (&mut self.game.erasing(sink), Vec::new());
        for Branch { names, guard, value: leaving } in &reading.moves {
            let (after, rule) = (
                leaving.piece.iter().flat_map(|it| it.arguments.clone()).collect::<Vec<_>>(),
                &self.rules[from.game][leaving.rule],
            );
            let is_own = matches!(leaving.piece, Some(Piece { callee: Callee::Own(game), .. }) if game == from.game);
            let chosen: Vec<Expr> = leaving.chosen.iter().map(|it| it.1.clone()).collect();
            let (meant, by_name) = match (&before[..], &typed[..], &after[..]) {
                _ if words.has(&["to"]) && words.only(&["to"]) && typed.len() == after.len() => {
                    (Expr::same(&after, &typed), false)
                }
                _ if rule.label.is_some() && typed.len() >= chosen.len() => (
                    Expr::all(
                        chosen
                            .iter()
                            .map(|it| Expr::any(typed.iter().map(|typed| typed.equals(it)))),
                    ),
                    true,
                ),
                ([heap], [taken], [left]) if is_own && words.only(&["take"]) => {
                    ((left.clone() + taken.clone()).equals(heap), false)
                }
                _ => continue,
            };
            let decider = &mut Decider::new(guard.needs.plainest(), meter);
            let take: &mut Visitor = &mut |option| {
                let is_named = option
                    .label
                    .is_some_and(|label| MoveWords::new(&label()).as_ref() == Ok(words));
                if (by_name && !is_named)
                    || players
                        .iter()
                        .any(|&known: &Option<_>| known.is_none() || known == option.player)
                {
                    return if by_name { Ok(()) } else { Err(Halt::ENOUGH) };
                }
                players.push(option.player);
                visit(option).and(Err(Halt::ENOUGH))
            };
            finished(self.each_chosen(
                from,
                leaving,
                (&guard.and(&meant), names, &[]),
                decider,
                take,
            ))?;
        }
        Ok(!players.is_empty())
    }
}
