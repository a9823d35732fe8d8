//! Answers for a run of positions at once, which spares a table the building of each.

use smallvec::SmallVec;

use super::Need;
use crate::engine::heaps::HeapTheory;
use crate::engine::stop::{Stop, Tried};
use crate::position::Component;
use crate::ruleset::context::Context;
use crate::value::Play;

pub(crate) type Arguments = SmallVec<[u64; 4]>;

/// Positions of one game, whose arguments rise by the same steps from each to the next.
pub(crate) struct Run {
    pub(crate) first: Arguments,
    pub(crate) steps: Arguments,
    /// At least 1, and no argument overflows before the end.
    pub(crate) count: u64,
}

impl Run {
    pub(crate) fn at(&self, place: u64) -> Arguments {
        self.first.iter().zip(&self.steps).map(|(first, step)| first + place * step).collect()
    }

    /// Turns the arguments of one member into those of the next.
    #[inline]
    pub(crate) fn advance(&self, arguments: &mut [u64]) {
        arguments.iter_mut().zip(&self.steps).for_each(|(at, &step)| *at = at.wrapping_add(step));
    }

    /// One member, in the game of `like`.
    pub(crate) fn member(&self, like: &Component, place: u64) -> Option<Component> {
        let arguments = self.at(place);
        let own = like.offered::<dyn InRuns>().map(|game| game.with_arguments(&arguments));
        own.or_else(|| like.heap(arguments[0]))
    }
}

/// What is asked of each member of a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Nimbers,
    /// Who wins under normal play, with the nimber exactly where a [verdict](super::judge) has it.
    CheapNimbers,
    /// Who wins, by whichever way is quickest.
    Outcomes(Play),
}

impl Detail {
    pub(crate) fn play(self) -> Play {
        if let Detail::Outcomes(play) = self { play } else { Play::Normal }
    }

    pub(crate) fn need(self) -> Need {
        if self == Detail::Nimbers { Need::Nimbers } else { Need::Outcomes(self.play()) }
    }
}

/// A position of a game that takes whole numbers, and no parameters.
pub(crate) trait InRuns {
    fn takes_runs(&self) -> bool;

    /// Another position of the same game.
    fn with_arguments(&self, arguments: &[u64]) -> Component;

    /// Answers at least one member of the run, and no more than the first `most`.
    fn answer(
        &self,
        run: &Run,
        most: u64,
        detail: Detail,
        to: &mut Answered,
        cx: &mut Context,
    ) -> Tried<()>;
}

/// The answers for the first members of a run.
#[derive(Default)]
pub(crate) struct Answered {
    pub(crate) count: u64,
    /// Their nimbers under normal play, or nothing.
    pub(crate) nimbers: Vec<u64>,
    /// Where there are no nimbers, the places of the P-positions.
    pub(crate) losing: Vec<u64>,
    /// Whether the next member failed. Asking for each alone then says why, or finds another way.
    pub(crate) is_last: bool,
}

impl Answered {
    /// Takes the next member, by a number that is 0 exactly if it is a P-position.
    #[inline]
    pub(crate) fn push(&mut self, nimber: u64, detail: Detail) {
        match detail {
            Detail::Outcomes(_) => self.losing.extend((nimber == 0).then_some(self.count)),
            _ => self.nimbers.push(nimber),
        }
        self.count += 1;
    }

    /// Replaces these answers by those for a run in the game of `like`.
    pub(crate) fn ask(
        &mut self,
        like: &Component,
        run: &Run,
        most: u64,
        detail: Detail,
        cx: &mut Context,
    ) {
        self.count = 0;
        self.nimbers.clear();
        self.losing.clear();
        let most = most.min(run.count);
        let own = like.consult::<dyn InRuns, _>(cx, |game, cx| {
            game.takes_runs().then(|| game.answer(run, most, detail, self, cx))
        });
        let answered = own.flatten().unwrap_or_else(|| self.ask_heaps(like, run, most, detail, cx));
        self.is_last = answered.is_err() || self.count == 0;
    }

    /// Reads a nim-sequence, if the game has one and it settles the question.
    fn ask_heaps(
        &mut self,
        like: &Component,
        run: &Run,
        most: u64,
        detail: Detail,
        cx: &mut Context,
    ) -> Tried<()> {
        let misere = detail.play() == Play::Misere;
        let (&[first], [1]) = (&run.first[..], &run.steps[..]) else { return Err(Stop::Unsuited) };
        if !misere || like.acts_as_nim_heap() {
            let sizes = first..=first + (most - 1);
            let nimbers = like.consult::<dyn HeapTheory, _>(cx, |it, cx| it.nimbers(sizes, cx));
            let nimbers = nimbers.ok_or(Stop::Unsuited)??.into_iter();
            nimbers.for_each(|nimber| self.push(nimber ^ u64::from(misere), detail));
        }
        Ok(())
    }
}
