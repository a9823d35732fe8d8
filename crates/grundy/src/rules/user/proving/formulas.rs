//! Short formulas for what has been proved. Each is guessed from points, read back by the compiler as
//! a user's claim would be, and kept only once its automaton is the right one.

use std::ops::ControlFlow;

use serde::Serialize;

use super::model::Model;
use crate::budget::meter::Meter;
use crate::error::{ErrorKind, Result};
use crate::logic::{Automaton, Decider, Expr, Numeration, Var};
use crate::proof::Theorem;
use crate::proof::describe::{self, Phrase, Points, Vocabulary};
use crate::rules::symbolic::Members;

/// The most symbols in a formula that is still called short.
pub(crate) const SHORT: u32 = 56;

/// The work that is spent on each formula.
const STEPS_FOR_FORMULA: u64 = 40_000_000;

const MOST_ROUNDS: usize = 8;

/// Where to move from some of the winning positions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WinningReply {
    /// An expression that is true at the winning positions where this wins, leaving aside those that
    /// an earlier reply answers. `None` if it is to be taken whenever it is a move to a
    /// P-position, which the last reply always is.
    pub when: Option<String>,
    /// The position to move to, in the family's variables.
    pub to: String,
}

/// Up to `most` of the shortest tuples of a set.
fn first_points(set: &Automaton, most: usize, meter: &Meter) -> Result<Vec<Vec<i64>>> {
    let mut points = Vec::new();
    let take = &mut |tuple: &[i128]| {
        let point: Option<Vec<i64>> =
            tuple.iter().map(|&it| i64::try_from(it).ok().filter(|&it| it < 1 << 61)).collect();
        let goes_on = point.map(|point| points.push(point)).is_some() && points.len() < most;
        Ok(if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    };
    set.each_by_length(take, meter).map(|_| points)
}

impl Members<'_> {
    fn points(&self, numeration: Numeration, points: Vec<Vec<i64>>) -> Points<'_> {
        let (binary, golden) =
            (numeration == Numeration::BINARY, numeration == Numeration::FIBONACCI);
        Points {
            names: self.family.variables(),
            vocabulary: Vocabulary { binary, golden, wild: false },
            points,
        }
    }

    /// As [`formula`](Self::formula), for a guess. A user's helper may hide a function that it uses.
    pub(crate) fn guessed(
        &self,
        text: &str,
        test: bool,
        meter: &Meter,
    ) -> Result<Option<(Expr, Expr)>> {
        match self.formula(text, test, meter) {
            Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Unsupported) => {
                Ok(None)
            }
            read => read.map(Some),
        }
    }

    /// A condition that is true on `yes` and false on `no`, which are sets of values of the variables.
    pub(crate) fn parting(
        &self,
        [yes, no]: [&Automaton; 2],
        dearest: u32,
        meter: &Meter,
    ) -> Result<Option<Phrase>> {
        let (decider, count) = (&mut Decider::new(yes.numeration, meter), yes.tracks.len());
        let search = || {
            let (either, is_yes) = (yes.or(no, meter)?, yes.membership());
            let mut points = first_points(&either, 1024, meter)?;
            points.extend(
                first_points(yes, 128, meter)?.into_iter().chain(first_points(no, 128, meter)?),
            );
            for _ in 0..MOST_ROUNDS {
                points.sort_unstable();
                points.dedup();
                let wanted: Vec<bool> = points
                    .iter()
                    .map(|it| is_yes(&it.iter().map(|&it| it.into()).collect::<Vec<_>>()))
                    .collect();
                let sample = self.points(yes.numeration, points.clone());
                let Some(phrase) = describe::condition(&sample, &wanted, dearest, meter)? else {
                    break;
                };
                let Some((holds, fails)) = self.guessed(&phrase.text, true, meter)? else { break };
                let differs = decider.set(&holds, count)?.differing(yes, meter)?;
                let wrong = differs.or(&decider.set(&fails, count)?, meter)?.and(&either, meter)?;
                if wrong.is_empty() {
                    return Ok(Some(phrase));
                }
                points.extend(first_points(&wrong, 96, meter)?);
            }
            Ok(None)
        };
        Ok(meter.attempt(STEPS_FOR_FORMULA, search)?.flatten())
    }

    /// Replies of which one wins at each of the positions in `winning`, which are those of the first
    /// place of an impartial game, in variables that are its numbers.
    pub(crate) fn replies(
        &self,
        model: &Model,
        theorem: &Theorem,
        winning: &Automaton,
        meter: &Meter,
    ) -> Result<Vec<WinningReply>> {
        let (place, numeration) = (&model.ground.arena.places[0], theorem.numeration());
        let (decider, count) = (&mut Decider::new(numeration, meter), place.arity);
        let wins_by = |to: &[Expr]| {
            let moves = place.moves.iter().filter(|next| next.to == 0);
            let leads = Expr::any(moves.map(|next| {
                next.guard.and(&Expr::same(&next.arguments, to)).for_some(&next.choices)
            }));
            leads.and(&theorem.losing()[0].holds(to))
        };
        let search = || {
            let winning = winning.and(&decider.set(&place.has_move(), count)?, meter)?;
            let after: Vec<Expr> = (count as Var..2 * count as Var).map(Expr::variable).collect();
            let pairs = decider.set(&wins_by(&after), 2 * count)?.and(&winning, meter)?;
            let mut asked = first_points(&winning, 300, meter)?;
            for _ in 0..3 {
                let (mut from, mut to) = (Vec::new(), Vec::new());
                for point in &asked {
                    let numbers: Vec<i128> = point.iter().map(|&it| it.into()).collect();
                    let options = pairs.completions(&numbers, 8, meter)?;
                    if options.is_empty() {
                        return Ok(Vec::new());
                    }
                    from.extend(options.iter().map(|_| point.clone()));
                    to.extend(
                        options.into_iter().map(|it| it.into_iter().map(|it| it as i64).collect()),
                    );
                }
                let Some(tuples) = describe::replies(&self.points(numeration, from), &to, meter)?
                else {
                    break;
                };
                let (mut left, mut replies) = (winning.clone(), Vec::new());
                for tuple in tuples {
                    let read = tuple
                        .iter()
                        .map(|text| self.guessed(text, false, meter))
                        .collect::<Result<Option<Vec<_>>>>()?;
                    let (terms, faults): (Vec<_>, Vec<_>) = read.into_iter().flatten().unzip();
                    let wins = if terms.len() == count {
                        wins_by(&terms).and(&!Expr::any(faults))
                    } else {
                        false.into()
                    };
                    let rest = left.without(&decider.set(&wins, count)?, meter)?;
                    replies.push((
                        model.spell(0, &tuple),
                        left.without(&rest, meter)?,
                        rest.clone(),
                    ));
                    left = rest;
                }
                if left.is_empty() {
                    return Ok(replies);
                }
                asked.extend(first_points(&left, 50, meter)?);
            }
            Ok(Vec::new())
        };
        let replies =
            if (1..=4).contains(&count) { meter.attempt(STEPS_FOR_FORMULA, search)? } else { None };
        let reply = |(to, answered, rest): (String, Automaton, Automaton)| {
            let when =
                if rest.is_empty() { None } else { self.parting([&answered, &rest], 28, meter)? };
            Ok(WinningReply { when: when.map(|it| it.text), to })
        };
        replies.into_iter().flatten().map(reply).collect()
    }
}

/// Names for the numbers of a position that has none.
pub(crate) fn letters(count: usize) -> Vec<String> {
    if count == 1 { vec!["n".into()] } else { ('a'..).take(count).map(String::from).collect() }
}

impl Model {
    /// Runs `work` on a family whose variables are the numbers of a place, with its losing and its
    /// winning positions.
    pub(crate) fn describing<T>(
        &self,
        (theorem, place): (&Theorem, usize),
        names: &[String],
        meter: &Meter,
        work: impl FnOnce(&Members, [&Automaton; 2]) -> Result<T>,
    ) -> Result<T> {
        let family = crate::rules::Family::of_positions("", names, [])?;
        let (losing, decider) =
            (&theorem.losing()[place], &mut Decider::new(theorem.numeration(), meter));
        let winning =
            decider.set(&self.ground.inside(place), names.len())?.without(losing, meter)?;
        work(&Members::of_names(&family), [losing, &winning])
    }

    /// The conditions of a theorem for an SMT solver, if each place has a short linear formula.
    /// `claimed` is tried for the first.
    pub(crate) fn smtlib(
        &self,
        theorem: &Theorem,
        claimed: Option<Expr>,
        meter: &Meter,
    ) -> Result<Option<String>> {
        let (mut losing, mut titles) = (Vec::new(), Vec::new());
        for (place, set) in theorem.losing().iter().enumerate() {
            let (count, inside) = (set.tracks.len(), self.ground.inside(place));
            let names: Vec<String> = (0..count).map(|it| format!("x{it}")).collect();
            let mut formula = claimed.clone().filter(|_| place == 0);
            if let Some(claimed) = formula.clone() {
                let is_it =
                    Decider::new(set.numeration, meter).set(&claimed.and(&inside), count)? == *set;
                formula = formula.filter(|_| is_it);
            }
            if formula.is_none() {
                formula = self.describing((theorem, place), &names, meter, |members, sets| {
                    let Some(phrase) = members.parting(sets, SHORT, meter)? else {
                        return Ok(None);
                    };
                    Ok(members.guessed(&phrase.text, true, meter)?.map(|read| read.0))
                })?;
            }
            let Some(formula) = formula else { return Ok(None) };
            losing.push(formula);
            titles.push(self.title(place, &names));
        }
        let nimbers = theorem.losing()[0].tracks.len() > self.ground.arena.places[0].arity;
        Ok(crate::proof::obligations(
            &if nimbers { self.ground.beside_nim() } else { self.ground.clone() },
            &losing,
            &titles,
        ))
    }

    /// A position of a place, and whose turn it is. A name too many is that of a Nim heap beside it.
    pub(crate) fn title(&self, place: usize, names: &[String]) -> String {
        let heap =
            names.get(self.ground.arena.places[place].arity).map(|name| format!(" + nim({name})"));
        let mover = self.mover(place).map(|mover| format!(" with {mover} to move"));
        [Some(self.spell(place, names)), heap, mover].into_iter().flatten().collect()
    }
}
