//! What the rules say about the box of all positions up to a given one, before any is solved.
//!
//! A survey holds for a class of positions, whose arguments are below the same powers of two. So
//! what is decided by it depends on the position alone.

use smallvec::SmallVec;

use super::cells::MOST_AXES;
use super::compiled::{Bounds, Clause, Form, Path, Pin, Register, lower};
use super::game::{Book, State};
use super::sweep::MOST_RULES;
use crate::budget::meter::Meter;
use crate::budget::table::Table;
use crate::error::Result;
use crate::ruleset::context::Context;

/// Who wins is found without the nimber if that would take more moves: a few tenths of a second.
const MOVES_FOR_NIMBER: f64 = 5e8;

/// What a position costs apart from its moves, in moves.
const MOVES_PER_POSITION: f64 = 30.0;

/// A box is sieved if at least one position in so many is wanted, and filled with nimbers likewise.
pub(super) const SPARSEST_SIEVED: f64 = 16.0;
const SPARSEST_FILLED: f64 = 3.0;

pub(super) type Sides = SmallVec<[u64; MOST_AXES]>;

/// How many positions have no argument above these.
pub(super) fn cells_up_to(arguments: &[u64]) -> f64 {
    arguments.iter().map(|&argument| argument as f64 + 1.0).product()
}

/// The sides of the box that holds the class of a position.
pub(super) fn class_of(arguments: &[u64]) -> Option<Sides> {
    let side = |&argument: &u64| (argument < 1 << 31).then(|| (argument + 1).next_power_of_two());
    arguments.iter().map(side).collect()
}

/// The paths of a game within a box, if each move is proved to leave one position of the same game,
/// to raise no argument and to lower some, and never to fail. Play then ends, and stays in the box.
pub(super) fn descending_paths(
    book: &Book,
    game: usize,
    sides: &[u64],
    meter: &Meter,
) -> Result<Option<Vec<Path>>> {
    let bounds: Vec<Bounds> = sides.iter().map(|&side| Bounds::below(side)).collect();
    let descends = |path: &Path| {
        let falls = falls(path, game, sides.len()).filter(|_| !path.may_fail())?;
        let total = falls.iter().try_fold(Form::from(-1), |total, fall| total.plus(1, fall))?;
        let lowers = |fall: &Form| fall.shifted(-1).is_some_and(|it| path.proves(&it));
        let is_lower = path.proves(&total) || falls.iter().any(lowers);
        Some(is_lower && falls.iter().all(|fall| path.proves(fall)))
    };
    let mut all = Vec::new();
    for rule in &book.rules[game] {
        let paths = lower(book, (game, rule), &bounds, None);
        meter.tick(64 * paths.as_ref().map_or(1, Vec::len) as u64)?;
        match paths.filter(|paths| paths.iter().all(|path| descends(path) == Some(true))) {
            Some(paths) => all.extend(paths),
            None => return Ok(None),
        }
    }
    Ok(Some(all))
}

/// By how much a move lowers each argument, if it leaves one position like its own.
pub(super) fn falls(path: &Path, game: usize, axes: usize) -> Option<Vec<Form>> {
    let [leaf] = &path.leaves[..] else { return None };
    let arguments = Some(&leaf.arguments).filter(|it| leaf.game == game && it.len() == axes)?;
    (0..).zip(arguments).map(|(axis, left): (Register, _)| Form::of(axis).minus(left)).collect()
}

/// A class whose moves all [descend](descending_paths).
#[derive(Clone)]
pub(super) struct Survey {
    /// Roughly how many moves a position in the box has.
    moves_each: f64,
    /// For each argument, an amount by which it alone can be lowered throughout most of the box.
    strides: Sides,
}

impl Survey {
    fn new(book: &Book, game: usize, sides: &[u64], meter: &Meter) -> Result<Option<Survey>> {
        let Some(paths) = descending_paths(book, game, sides, meter)? else { return Ok(None) };
        let upper_part = |&side: &u64| Bounds { low: side as i64 / 8, ..Bounds::below(side) };
        let bounds: Vec<Bounds> = sides.iter().map(upper_part).collect();
        let mut strides = Sides::from_elem(u64::MAX, sides.len());
        for pin in (0..3).flat_map(|by| [Pin::AboveLow(by), Pin::BelowHigh(by)]) {
            meter.tick(64 * paths.len() as u64)?;
            let pinned = book.rules[game]
                .iter()
                .filter_map(|rule| lower(book, (game, rule), &bounds, Some(pin)));
            for path in pinned.flatten().filter(|path| path.clauses.is_empty()) {
                let falls = falls(&path, game, sides.len()).unwrap_or_default();
                let mut lowered =
                    falls.iter().zip(&mut strides).filter(|(fall, _)| **fall != Form::default());
                if let (Some((fall, stride)), None) = (lowered.next(), lowered.next())
                    && let Some(fall @ 1..) = fall.as_constant()
                {
                    *stride = (*stride).min(fall as u64);
                }
            }
        }
        Ok(Some(Survey { moves_each: paths.iter().map(moves_each).sum(), strides }))
    }

    /// The share of the box up to a position that is sure to be reached from it, roughly.
    fn density(&self, arguments: &[u64]) -> f64 {
        let along = |(&argument, stride): (&u64, &u64)| (argument / stride + 1) as f64;
        arguments.iter().zip(&self.strides).map(along).product::<f64>() / cells_up_to(arguments)
    }

    /// Whether a search from this position would meet enough of the box to make sieving it pay.
    pub(super) fn is_dense(&self, arguments: &[u64]) -> bool {
        self.density(arguments) * SPARSEST_SIEVED >= 1.0
    }
}

fn moves_each(path: &Path) -> f64 {
    let values = |clause: &Clause| {
        let Clause::For(variable, bounds) = clause else { return 1.0 };
        let is_sifted = path.clauses.iter().any(|clause| match clause {
            Clause::NotNegative(form) | Clause::NotZero(form) => path.sifts(form, *variable),
            _ => false,
        });
        // The average range is half the longest, and the class is larger than the box.
        (bounds.count() as f64 / if is_sifted { 24.0 } else { 3.0 }).max(1.0)
    };
    path.clauses.iter().map(values).product()
}

pub(super) struct Surveys {
    known: Table<(usize, Sides), Option<Survey>>,
    /// The class that was asked about last, as a table asks again and again.
    last: Option<((usize, Sides), Option<Survey>)>,
}

impl Surveys {
    pub(super) fn with<T>(
        cx: &mut Context,
        work: impl FnOnce(&mut Surveys, &mut Context) -> T,
    ) -> T {
        cx.table(|meter| Surveys { known: Table::new(meter), last: None }, work)
    }

    /// `None` unless the moves all descend.
    pub(super) fn of(
        &mut self,
        book: &Book,
        game: usize,
        arguments: &[u64],
        meter: &Meter,
    ) -> Result<Option<&Survey>> {
        let suits = book.is_plain(game)
            && book.handover(game).is_none()
            && book.rules[game].len() <= MOST_RULES
            && (1..=MOST_AXES).contains(&arguments.len());
        let Some(sides) = suits.then(|| class_of(arguments)).flatten() else { return Ok(None) };
        let class = (game, sides);
        if self.last.as_ref().is_none_or(|last| last.0 != class) {
            let survey = match self.known.get(&class) {
                Some(known) => known.clone(),
                None => {
                    let survey = Survey::new(book, game, &class.1, meter)?;
                    self.known.insert(class.clone(), survey.clone())?;
                    survey
                }
            };
            self.last = Some((class, survey));
        }
        Ok(self.last.as_ref().and_then(|last| last.1.as_ref()))
    }

    /// Whether the position's nimber is costly, and a sieve can say who wins instead.
    pub(super) fn is_costly(
        &mut self,
        book: &Book,
        State { game, arguments, .. }: &State,
        meter: &Meter,
    ) -> Result<bool> {
        /// A smaller box is left to the search unsurveyed.
        const SMALL: f64 = 1000.0;
        let cells = cells_up_to(arguments);
        Ok(cells > SMALL
            && self.of(book, *game, arguments, meter)?.is_some_and(|survey| {
                let moves =
                    cells * survey.density(arguments) * (survey.moves_each + MOVES_PER_POSITION);
                survey.is_dense(arguments) && moves > MOVES_FOR_NIMBER
            }))
    }

    pub(super) fn is_worth_filling(
        &mut self,
        book: &Book,
        State { game, arguments, .. }: &State,
        meter: &Meter,
    ) -> Result<bool> {
        let survey = self.of(book, *game, arguments, meter)?;
        Ok(survey.is_some_and(|survey| survey.density(arguments) * SPARSEST_FILLED >= 1.0))
    }
}
