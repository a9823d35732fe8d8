//! Who wins, without nimbers, by sieving forward from the P-positions of a box.

mod bits;
mod lines;
mod rows;

use super::game::{Book, State};
use super::survey::{SPARSEST_SIEVED, Sides, Surveys, cells_up_to, class_of};
use crate::budget::meter::{Meter, within_reach};
use crate::budget::table::Table;
use crate::engine::plan::{Answered, Run};
use crate::engine::stop::{Stop, Tried};
use crate::error::Result;
use crate::ruleset::Ruleset;
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Shortcut, Visitor};
use crate::value::{Method, Outcome, Play};
use rows::Sieve;

/// A box of so many cells is made wide enough for a whole run, although only a part is asked for.
const LOOK_AHEAD: f64 = (1 << 26) as f64;

/// The latest sieve of one set of rules.
#[derive(Default)]
pub(super) struct Sieves {
    kept: Option<((usize, usize, Play), Sieve)>,
    /// How many outcomes tables have asked for.
    asked: u64,
}

impl Sieves {
    /// Whether to sieve for `count` more rows of a table, up to `last`. Only the time depends on it.
    pub(super) fn would_pay(
        book: &Book,
        game: usize,
        last: &[u64],
        count: u64,
        cx: &mut Context,
    ) -> Result<bool> {
        let asked = cx.table(
            |_| Sieves::default(),
            |sieves, _| {
                sieves.asked += count;
                sieves.asked
            },
        );
        Surveys::with(cx, |surveys, cx| {
            let is_wanted = cells_up_to(last) <= SPARSEST_SIEVED * asked as f64;
            Ok(surveys
                .of(book, game, last, cx.meter)?
                .is_some_and(|it| is_wanted || it.is_dense(last)))
        })
    }

    /// Answers the first `count` members of a run.
    pub(super) fn answer(
        book: &Book,
        game: usize,
        (run, count): (&Run, u64),
        play: Play,
        to: &mut Answered,
        cx: &mut Context,
    ) -> Tried<()> {
        let (last, end) = (run.at(count - 1), run.at(run.count - 1));
        let corner = if cells_up_to(&end) <= LOOK_AHEAD { &end } else { &last };
        let answered = Sieves::with(book, (game, play), &last, corner, cx, |sieve, _| {
            let (row, first) = sieve.place(&run.first);
            if let [outer @ .., 1] = &run.steps[..]
                && outer.iter().all(|&step| step == 0)
            {
                let mut start = first;
                while let Some(column) = sieve.losing.first(row, start, first + count) {
                    to.losing.push(column - first);
                    start = column + 1;
                }
            } else {
                let mut arguments = run.first.clone();
                for place in 0..count {
                    to.losing.extend(sieve.loses(&arguments).then_some(place));
                    run.advance(&mut arguments);
                }
            }
            to.count = count;
        })?;
        cx.tick(count / 64)?;
        answered.ok_or(Stop::Unsuited)
    }

    /// Lends a sieve that has decided the positions up to `last`, and expects to go on to `corner`.
    fn with<T>(
        book: &Book,
        (game, play): (usize, Play),
        last: &[u64],
        corner: &[u64],
        cx: &mut Context,
        work: impl FnOnce(&Sieve, &mut Context) -> T,
    ) -> Result<Option<T>> {
        cx.rely_on(Method::Search);
        cx.table(
            |_| Sieves::default(),
            |sieves, cx| {
                let (key, meter) = ((game, last.len(), play), cx.meter);
                let kept = sieves.kept.take().filter(|kept| kept.0 == key).map(|kept| kept.1);
                let mut sieve = match kept {
                    Some(sieve) if sieve.holds(last) => sieve,
                    kept => {
                        let sides = grown(kept.map(|it| it.sides), corner);
                        let Some(sieve) = start(book, (game, play), sides, last, meter)? else {
                            return Ok(None);
                        };
                        sieve
                    }
                };
                // One that fails is dropped, since it may hold the memory that another way needs.
                sieve.reach(last, &book.signatures[game].name, meter)?;
                Ok(Some(work(&sieves.kept.insert((key, sieve)).1, cx)))
            },
        )
    }
}

/// The sides of a box that holds `corner`. One that had to grow will grow again, so it gets room.
fn grown(old: Option<Sides>, corner: &[u64]) -> Sides {
    let least: Sides = corner.iter().map(|argument| argument.saturating_add(1)).collect();
    let Some(old) = old else { return least };
    let both: Sides = old.iter().zip(&least).map(|(&old, &least)| old.max(least)).collect();
    if cells_up_to(&both) > 4.0 * (cells_up_to(&old) + cells_up_to(&least)) {
        return least;
    }
    let side = |(axis, (&old, &least)): (usize, (&u64, &u64))| match axis {
        _ if least <= old => old,
        // Only the rows that are asked for are sieved, so more of them cost nothing.
        0 => least.max(4 * old),
        _ => least.max(old + old / 2),
    };
    old.iter().zip(&least).enumerate().map(side).collect()
}

/// A sieve with these sides, or else one that holds no more than it must.
fn start(
    book: &Book,
    (game, play): (usize, Play),
    sides: Sides,
    last: &[u64],
    meter: &Meter,
) -> Result<Option<Sieve>> {
    let new = |sides: &[u64]| Sieve::new(book, game, sides, play, meter);
    if sides.iter().all(|&side| side <= u32::MAX.into())
        && let Ok(sieve @ Some(_)) = within_reach(new(&sides))?
    {
        return Ok(sieve);
    }
    match new(&grown(None, last))? {
        // The survey's proof was for the whole class.
        None => class_of(last).map_or(Ok(None), |sides| new(&sides)),
        sieve => Ok(sieve),
    }
}

/// Lends a sieve that has decided `state`, if its nimber is costly.
fn sieving<T>(
    book: &Book,
    state: &State,
    play: Play,
    cx: &mut Context,
    work: impl FnOnce(&Sieve, &mut Context) -> T,
) -> Result<Option<T>> {
    if !book.is_plain(state.game)
        || !Surveys::with(cx, |it, cx| it.is_costly(book, state, cx.meter))?
    {
        return Ok(None);
    }
    // Optional work that cannot finish must not take the kept sieve with it.
    cx.meter.afford(cells_up_to(&state.arguments) / 1024.0)?;
    Sieves::with(book, (state.game, play), &state.arguments, &state.arguments, cx, work)
}

pub(super) fn outcome(
    book: &Book,
    state: &State,
    play: Play,
    cx: &mut Context,
) -> Result<Option<Outcome>> {
    sieving(book, state, play, cx, |sieve, _| {
        Outcome::from_mover_wins(!sieve.loses(&state.arguments))
    })
}

pub(super) fn winning_moves(
    book: &Book,
    from: &State,
    play: Play,
    cx: &mut Context,
    visit: &mut impl Visitor<State>,
) -> Shortcut {
    let visited = sieving(book, from, play, cx, |sieve, cx| {
        let mut seen = Table::new(cx.meter);
        book.moves(from, &mut |option| {
            cx.tick(1)?;
            match option.parts {
                [to] if sieve.loses(&to.arguments) && seen.get(to).is_none() => {
                    seen.insert(to.clone(), ())?;
                    visit(option)
                }
                _ => Ok(()),
            }
        })
    })?;
    visited.transpose().map(|visited| visited.is_some())
}
