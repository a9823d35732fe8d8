//! Makes the moves whose choices an automaton has picked out, without going through all the others.
//! The interpreter makes each, so it is legal and has its usual name.

use std::ops::ControlFlow;

use super::moves::{Leaving, Reading, choices};
use crate::budget::meter::Meter;
use crate::error::{Error, Result};
use crate::logic::{Decider, Expr, Var};
use crate::position::At;
use crate::position::MoveSink;
use crate::proof::MOST_NUMBERS;
use crate::rules::build::Parts;
use crate::rules::symbolic::{Branch, Callee, Piece};
use crate::rules::user::game::{Book, Made, State};
use crate::rules::user::naming::Namer;
use crate::ruleset::moves::{Halt, Move, Shortcut, Visit, finished};
use crate::ruleset::words::MoveWords;

type Visitor<'a> = dyn FnMut(Made) -> Visit + 'a;

/// Loops that give no move for so many steps may never give another.
const STEPS_BETWEEN_MOVES: u64 = 1 << 18;

fn constants(numbers: &[u64]) -> Vec<Expr> {
    numbers.iter().map(|&number| i128::from(number).into()).collect()
}

impl Book {
    /// Visits the moves of a position whose loops are too long to run through. If they stop giving
    /// moves, automata find them all, so a move may come twice.
    #[cold]
    pub(in crate::rules::user) fn each_far_move(
        &self,
        from: &State,
        meter: &Meter,
        visit: &mut Visitor,
    ) -> Visit {
        let (patient, mut visited) = (&meter.twin(), Ok(()));
        let in_turn = || {
            finished(self.each_move_in_turn(from, patient, |made| {
                patient.prolong(STEPS_BETWEEN_MOVES);
                visited = meter.tick(1).map_err(Halt::from).and_then(|()| visit(made));
                if visited.is_ok() { Ok(()) } else { Err(Halt::ENOUGH) }
            }))
        };
        if patient.attempt(STEPS_BETWEEN_MOVES, in_turn)?.is_some() {
            return visited;
        }
        meter.tick(STEPS_BETWEEN_MOVES)?;
        let Some(reading) = self.read_known(from, meter)? else {
            return self.each_move_in_turn(from, meter, visit);
        };
        reading.moves.iter().try_for_each(|Branch { names, guard, value }| {
            self.each_chosen(
                from,
                value,
                (guard, names, &[]),
                &mut Decider::new(guard.needs.plainest(), meter),
                visit,
            )
        })
    }

    /// The moves of one position as statements, unless automata cannot read them or a rule may fail.
    fn read_known(&self, from: &State, meter: &Meter) -> Result<Option<Reading>> {
        let read = || {
            let reading = self.read_unknown(from.game, &constants(&from.arguments), meter)?;
            let fails = Expr::any(reading.faults.iter().map(|fault| fault.0.clone()));
            Ok((!Decider::new(fails.needs.plainest(), meter).is_possible(&fails)?)
                .then_some(reading))
        };
        read().or_else(|_: Error| meter.check().map(|()| None))
    }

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
        meter: &Meter,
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
        let mut visited = None;
        let search = rule.pattern.each_match(&from.arguments, machine, &mut |machine| {
            machine.pinned(&rule.loops, &pins, &mut |machine| {
                if self.leave(rule, &rule.leaves, machine, &mut parts)?
                    && parts
                        .own()
                        .map(|(game, arguments)| State::new(game, arguments))
                        .eq(own.iter().cloned())
                    && parts.others == others
                {
                    visited = Some(visit(Made { rule, machine, parts: &own, others: &others }));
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
        let (before, typed) = (constants(&from.arguments), constants(&words.numbers()));
        let Some(reading) = self.read_known(from, meter)?.filter(|_| typed.len() <= MOST_NUMBERS)
        else {
            return Ok(false);
        };
        let namer = Namer::new(self, from);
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
                    let is_unordered = matches!(leaving.piece, Some(Piece { callee: Callee::Own(game), .. }) if self.signatures[game].unordered);
                    (
                        Expr::any(
                            choices(&typed, typed.len(), is_unordered)
                                .iter()
                                .map(|it| Expr::same(&after, &it.0)),
                        ),
                        false,
                    )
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
            let take = &mut |option: Move<'_, State>| {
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
                &mut |made| namer.offer(made, take),
            ))?;
        }
        Ok(!players.is_empty())
    }
}
