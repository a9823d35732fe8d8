//! The test of a set of positions: it must be just those from which no move leads into it.

use super::arena::{Arena, Start};
use super::descent::{self, Stage};
use super::zone::Zone;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::logic::{Automaton, Decider, Expr, Greatest, Numeration};

const FEW_STATES: usize = 100;

/// Where each window starts, with no pattern in any numeration, and how wide it is.
const WINDOWS: [i128; 3] = [27_182, 314_159_265, 161_803_398_874];
const WINDOW: i128 = 48;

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

    /// Those of some positions of a place that would be lost, if all their options were as guessed. It
    /// may stop once it is known to lack one of the set in `hurry`.
    fn derived(
        &self,
        (index, among): (usize, &Expr),
        guess: &[Automaton],
        hurry: Option<&Automaton>,
        decider: &mut Decider,
    ) -> Result<Automaton> {
        let (place, meter) = (&self.arena.places[index], decider.meter);
        let may_lose = match self.arena.is_misere {
            true => Expr::any([place.lost.clone(), place.has_move()]),
            false => !place.won.clone(),
        };
        let inside = self.inside(index).and(among);
        let mut losing = decider.set(&inside.and(&may_lose), place.arity)?;
        for next in place.moves.iter().filter(|next| !guess[next.to].is_empty()) {
            let wins = Expr::all([
                inside.clone(),
                next.guard.clone(),
                guess[next.to].holds(&next.arguments),
            ]);
            losing = losing.without(&decider.set(&wins, place.arity)?, meter)?;
            if let Some(guessed) = hurry
                && !guessed.without(&losing, meter)?.is_empty()
            {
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
        // A large guess that is wrong is mostly wrong everywhere, which a few small windows show cheaply.
        let is_large = guess.iter().any(|set| set.states() > FEW_STATES);
        for window in WINDOWS.into_iter().filter(|_| is_large).map(Some).chain([None]) {
            for (place, set) in guess.iter().enumerate() {
                let is_near = |number: &Expr, first: i128| {
                    Expr::from(first).at_most(number).and(&number.below(&(first + WINDOW).into()))
                };
                let is_in = |number: &Expr| {
                    window.map_or(true.into(), |first| {
                        Expr::any([is_near(number, 0), is_near(number, first)])
                    })
                };
                let among = Expr::all(
                    Expr::variables(set.tracks.len() - self.arena.heaps).iter().map(is_in),
                );
                let guessed = set.and(&decider.set(&among, set.tracks.len())?, decider.meter)?;
                let derived = self.derived((place, &among), &guess, Some(&guessed), decider)?;
                if !derived.differing(&guessed, decider.meter)?.is_empty() {
                    return Ok(None);
                }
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
            broken.push(
                self.derived((place, &true.into()), &guess, None, decider)?
                    .differing(set, meter)?,
            );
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
