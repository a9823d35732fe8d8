//! The test of a set of positions: it must be just those from which no move leads into it.

use super::arena::{Arena, Start};
use super::descent::{self, Stage};
use super::zone::Zone;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::logic::{Automaton, Decider, Expr, Greatest, Numeration};

/// What every proof about a game rests on.
#[derive(Clone)]
pub(crate) struct Ground {
    pub(crate) arena: Arena,
    /// No move leaves these. A place that is never reached has none.
    pub(crate) zones: Vec<Option<Zone>>,
    /// Why play ends; `None` if that is not known, and so nothing can be proved.
    pub(crate) descent: Option<Vec<Stage>>,
}

/// The losing positions of each place, within its zone. Only [`Ground::test`] makes one.
#[derive(Clone)]
pub(crate) struct Theorem(Vec<Automaton>);

impl Theorem {
    pub(crate) fn losing(&self) -> &[Automaton] {
        &self.0
    }

    pub(crate) fn numeration(&self) -> Numeration {
        self.0[0].numeration
    }
}

/// A position at which a guess is wrong.
pub(crate) struct Flaw {
    pub(crate) place: usize,
    pub(crate) numbers: Vec<i128>,
}

impl Ground {
    pub(crate) fn new(arena: Arena, starts: &[Start], decider: &mut Decider) -> Result<Ground> {
        let zones = Zone::of_all(&arena, starts, decider)?;
        Ok(Ground { descent: descent::find(&arena, &zones, decider)?, arena, zones })
    }

    /// The ground for [nimbers](Arena::beside_nim). A sum of games that end ends too.
    pub(crate) fn beside_nim(&self) -> Ground {
        Ground { arena: self.arena.beside_nim(), ..self.clone() }
    }

    /// The statement that a place's variables are in its zone.
    pub(crate) fn inside(&self, place: usize) -> Expr {
        let numbers = Expr::variables(self.arena.places[place].arity);
        self.zones[place].as_ref().map_or(false.into(), |zone| zone.holds(&numbers))
    }

    /// The part of each guess that lies in its zone.
    pub(crate) fn confined(
        &self,
        guess: &[Automaton],
        decider: &mut Decider,
    ) -> Result<Vec<Automaton>> {
        let confined = |(place, set): (usize, &Automaton)| {
            set.and(&decider.set(&self.inside(place), set.tracks.len())?, decider.meter)
        };
        guess.iter().enumerate().map(confined).collect()
    }

    /// The positions of a place that would be lost, if all their options were as guessed. With
    /// `hurry`, it may stop once that is known to differ from the guess.
    fn derived(
        &self,
        index: usize,
        guess: &[Automaton],
        hurry: bool,
        decider: &mut Decider,
    ) -> Result<Automaton> {
        let (place, meter) = (&self.arena.places[index], decider.meter);
        let may_lose = match self.arena.is_misere {
            true => Expr::any([place.lost.clone(), place.has_move()]),
            false => !place.won.clone(),
        };
        let inside = self.inside(index);
        let mut losing = decider.set(&inside.and(&may_lose), place.arity)?;
        for next in place.moves.iter().filter(|next| !guess[next.to].is_empty()) {
            let wins = Expr::all([
                inside.clone(),
                next.guard.clone(),
                guess[next.to].holds(&next.arguments),
            ]);
            losing = losing.without(&decider.set(&wins, place.arity)?, meter)?;
            if hurry && !guess[index].without(&losing, meter)?.is_empty() {
                break;
            }
        }
        Ok(losing)
    }

    /// The theorem that `guess` is, if it is one.
    pub(crate) fn test(
        &self,
        guess: &[Automaton],
        decider: &mut Decider,
    ) -> Result<Option<Theorem>> {
        let guess = self.confined(guess, decider)?;
        for (place, set) in guess.iter().enumerate() {
            if !self
                .derived(place, &guess, true, decider)?
                .differing(set, decider.meter)?
                .is_empty()
            {
                return Ok(None);
            }
        }
        Ok(self.descent.as_ref().map(|_| Theorem(guess)))
    }

    /// A position at which `guess` is wrong, though it is right at all that can follow.
    ///
    /// Where it breaks its conditions for the last time in the order of the descent, and then of
    /// any Nim heap, it is wrong.
    pub(crate) fn flaw(&self, guess: &[Automaton], meter: &Meter) -> Result<Option<Flaw>> {
        let Some(stages) = &self.descent else { return Ok(None) };
        let decider = &mut Decider::new(guess[0].numeration, meter);
        let (guess, mut broken) = (self.confined(guess, decider)?, Vec::new());
        for (place, set) in guess.iter().enumerate() {
            broken.push(self.derived(place, &guess, false, decider)?.differing(set, meter)?);
        }
        for stage in stages {
            let holds = |set: &Automaton| set.holds(&Expr::variables(set.tracks.len()));
            let depth = |place, set: &Automaton| {
                stage.at(place, &Expr::variables(set.tracks.len() - self.arena.heaps)).times(-1)
            };
            let mut deepest = Greatest::Nothing;
            for (place, set) in broken.iter().enumerate() {
                deepest = deepest.max(decider.greatest(&depth(place, set), &holds(set))?);
            }
            let Greatest::Is(deepest) = deepest else { return Ok(None) };
            for (place, set) in broken.iter_mut().enumerate() {
                let is_deepest = holds(set).and(&depth(place, set).equals(&deepest.into()));
                *set = decider.set(&is_deepest, set.tracks.len())?;
            }
        }
        let Some(place) = broken.iter().position(|set| !set.is_empty()) else { return Ok(None) };
        Ok(broken[place].least(meter)?.map(|numbers| Flaw { place, numbers }))
    }
}
