//! Guesses the losing positions from ever larger tables, in each numeration, until a guess is proved.

use super::conditions::{Ground, Theorem};
use super::zone::Zone;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::logic::{Automaton, Decider, Needs, Numeration, Sample};

const NUMERATIONS: [Numeration; 11] = {
    use Numeration::{Base, Metallic};
    let (binary, fibonacci, pell) = (Numeration::BINARY, Numeration::FIBONACCI, Numeration::PELL);
    [
        binary,
        fibonacci,
        Base(3),
        pell,
        Base(5),
        Base(6),
        Base(7),
        Metallic(3),
        Metallic(4),
        Metallic(5),
        Base(10),
    ]
};

/// A numeration with more letters than this is tried only if the rules ask for it.
const MOST_LETTERS: f64 = 256.0;

const FIRST_TABLE: f64 = 200.0;

const BEYOND_TABLES: i128 = 1 << 23;

const STEPS_FOR_NEW_GUESS: u64 = 8_000_000;

/// How many steps of the allowance there are for each position of the largest table.
const STEPS_PER_POSITION: u64 = 56;

/// Gives the losing positions of a place that are in its zone and below a side.
pub(crate) type Tabulate<'a> = dyn FnMut(usize, &Zone, u64) -> Result<Sample> + 'a;

/// How a search for a theorem ended.
#[derive(Default)]
pub(crate) struct Search {
    pub(crate) theorem: Option<Theorem>,
    /// The last guess that fitted its table and was not proved.
    pub(crate) guess: Option<Vec<Automaton>>,
    /// The side of the largest table.
    pub(crate) side: u64,
    /// Whether an automaton grew too large to be tested.
    pub(crate) exploded: bool,
}

impl Search {
    /// Searches for about `steps` steps, in the numerations that `needs` allow.
    pub(crate) fn run(
        ground: &Ground,
        needs: Needs,
        tabulate: &mut Tabulate,
        steps: u64,
        meter: &Meter,
    ) -> Result<Search> {
        let (mut search, places) = (Search::default(), &ground.arena.places);
        let (end, needs) = (meter.steps().saturating_add(steps), needs.and(ground.arena.needs()));
        let left = || end.saturating_sub(meter.steps());
        let size = |side| -> f64 {
            let zones = places.iter().zip(&ground.zones);
            zones
                .filter_map(|(place, zone)| {
                    Some(zone.as_ref()?.size(place.arity - ground.arena.heaps, side))
                })
                .sum()
        };
        let widest = places.iter().map(|place| place.arity).max().unwrap_or(0) as i32;
        let is_tried = |it: &Numeration| {
            needs.allow(*it)
                && (*it == needs.plainest() || (it.radix() as f64).powi(widest) <= MOST_LETTERS)
        };
        let mut deciders: Vec<_> =
            NUMERATIONS.into_iter().filter(is_tried).map(|it| Decider::new(it, meter)).collect();
        let (mut failed, mut doubtful, mut latest) = (Vec::new(), Vec::<Vec<Automaton>>::new(), 0);
        let mut traced = Vec::new();
        let most = (steps / STEPS_PER_POSITION) as f64;
        for side in
            (2..32).map(|power| 1 << power).take_while(|&side| size(side).max(side as f64) <= most)
        {
            if size(side) < FIRST_TABLE && side < 64 {
                continue;
            }
            let sample = |(place, zone): (usize, &Option<Zone>)| match zone {
                Some(zone) => tabulate(place, zone, side),
                None => Ok(Sample::new(places[place].arity, side, meter)),
            };
            let samples =
                || ground.zones.iter().enumerate().map(sample).collect::<Result<Vec<_>>>();
            let Some(samples) = meter.attempt(left() / 4 * 3, samples)? else { break };
            (search.side, latest) = (side, doubtful.len());
            for decider in &mut deciders {
                let repeats = (decider.numeration == Numeration::BINARY).then_some(true);
                for repeats in repeats.into_iter().chain([false]) {
                    let guess = || guessed(&samples, decider.numeration, repeats, meter);
                    let Some(guess) = meter.attempt(left() / 4, guess)?.flatten() else { continue };
                    if let Some(known) = failed.iter().position(|it| *it == guess) {
                        // It has outlived its refutation, and perhaps would any table.
                        let flaw = || ground.flaw(&guess, meter);
                        let flaw = if traced.contains(&known) {
                            None
                        } else {
                            meter.attempt(STEPS_FOR_NEW_GUESS, flaw)?
                        };
                        if flaw
                            .flatten()
                            .is_some_and(|it| it.numbers.iter().any(|&it| it > BEYOND_TABLES))
                        {
                            return Ok(Search { guess: Some(guess), ..search });
                        }
                        traced.push(known);
                        continue;
                    }
                    // A wild guess can take long to refute, and seldom survives a larger table.
                    let is_steady = doubtful.contains(&guess);
                    let worth =
                        if is_steady { left() / 2 } else { (left() / 2).min(STEPS_FOR_NEW_GUESS) };
                    match meter.attempt(worth, || ground.test(&guess, decider))? {
                        Some(Some(theorem)) => {
                            return Ok(Search { theorem: Some(theorem), ..search });
                        }
                        None if !is_steady => doubtful.push(guess.clone()),
                        tested => {
                            search.exploded |= tested.is_none();
                            failed.push(guess.clone());
                        }
                    }
                    search.guess = Some(guess);
                }
            }
        }
        // No larger table will speak for the last guesses.
        for guess in doubtful[latest..].iter().take(2) {
            let decider = &mut Decider::new(guess[0].numeration, meter);
            match meter.attempt(left().min(steps / 8), || ground.test(guess, decider))? {
                Some(None) => {}
                Some(theorem) => return Ok(Search { theorem, ..search }),
                None => search.exploded = true,
            }
        }
        Ok(search)
    }
}

/// A set for each place. If `repeats`, some of them is one that repeats.
fn guessed(
    samples: &[Sample],
    numeration: Numeration,
    repeats: bool,
    meter: &Meter,
) -> Result<Option<Vec<Automaton>>> {
    let mut guess = Vec::new();
    for sample in samples {
        let repeating = if repeats { sample.repeating(meter)? } else { None };
        guess.push(match repeating {
            None if repeats && samples.len() == 1 => None,
            None => sample.learnt(numeration, meter)?,
            found => found,
        });
        if guess.last().is_some_and(Option::is_none) {
            break;
        }
    }
    Ok(guess.into_iter().collect())
}
