//! Proves that play ends, by measures that no move raises and that every move lowers one of.

use std::fmt::Write;

use super::arena::{Arena, FIRST_CHOICE, Move};
use super::zone::Zone;
use crate::error::Result;
use crate::logic::{Automaton, Decider, Expr, Greatest, Var};

/// A quantity that any tuple of numbers has.
#[derive(Clone, PartialEq)]
pub(crate) enum Measure {
    /// A weight for each number; those beyond the list count once.
    Weighted(Vec<i128>),
    /// Weights for the greatest number and the least.
    Extremes([i128; 2]),
}

/// Each stage is about the moves that leave all the earlier ones as they were.
#[derive(Clone)]
pub(crate) enum Stage {
    /// A rank for each place, which no move raises.
    Ranks(Vec<i128>),
    /// No move raises it, and none lowers it from below the floor.
    Falls { measure: Measure, floor: i128 },
}

impl Measure {
    pub(crate) fn of(&self, numbers: &[Expr]) -> Expr {
        match self {
            Measure::Weighted(weights) => {
                Expr::sum(weights.iter().copied().chain(std::iter::repeat(1)).zip(numbers.to_vec()))
            }
            Measure::Extremes(weights) => {
                let extremes = [true, false].map(|it| Expr::extreme(it, numbers.to_vec()));
                Expr::sum(weights.iter().copied().zip(extremes))
            }
        }
    }

    /// Its sum with `constant`, as an expression in `names`.
    pub(crate) fn text(&self, names: &[String], constant: i128) -> String {
        let mut terms: Vec<(i128, String)> = match self {
            Measure::Weighted(weights) => {
                weights.iter().copied().chain(std::iter::repeat(1)).zip(names.to_vec()).collect()
            }
            Measure::Extremes(weights) => {
                let extremes = ["max", "min"].map(|it| format!("{it}({})", names.join(", ")));
                weights.iter().copied().zip(extremes).collect()
            }
        };
        terms.push((constant.signum(), constant.abs().to_string()));
        terms.sort_by_key(|term| term.0 < 0);
        terms.iter().filter(|term| term.0 != 0).fold(String::new(), |mut text, (weight, name)| {
            let sign =
                [[" + ", " - "], ["", "-"]][usize::from(text.is_empty())][usize::from(*weight < 0)];
            let times = if weight.abs() > 1 { format!("{}*", weight.abs()) } else { String::new() };
            let _ = write!(text, "{sign}{times}{name}");
            text
        })
    }

    /// The simplest first.
    fn candidates(arity: usize) -> Vec<Measure> {
        let weights: &[i128] = match arity {
            0..=2 => &[1, 0, 2, -1, 3, -2, 4, 5, -3, 6, 7, 8, 10, 16, 100],
            3 => &[1, 0, 2, -1, 3, 4, -2, 5, 7],
            4 => &[1, 0, 2, -1, 3, 4],
            5 | 6 => &[1, 0, -1],
            _ => &[1, 0],
        };
        let mut all = (0..arity).fold(vec![Vec::new()], |all, _| {
            all.iter()
                .flat_map(|first| weights.iter().map(|&next| [first, &[next][..]].concat()))
                .collect()
        });
        all.retain(|weights: &Vec<i128>| {
            weights.iter().fold(0, |it, &next| num_integer::gcd(it, next)) == 1
        });
        let cost = |weight: &i128| {
            [0, 1, 3][(weight - 1).unsigned_abs().min(2) as usize]
                + 2 * (weight.abs() - 1).max(0)
                + i128::from(*weight < 0)
        };
        all.sort_by_key(|weights| weights.iter().map(cost).sum::<i128>());
        let mut all: Vec<Measure> = all.into_iter().map(Measure::Weighted).collect();
        if arity > 1 {
            let extremes = [[1, 0], [0, 1], [1, -1], [1, 1], [0, -1], [2, 1], [1, 2], [-1, 0]];
            let place = all.len().min(1 << arity);
            all.splice(place..place, extremes.map(Measure::Extremes));
        }
        all
    }
}

impl Stage {
    /// Its value at a position.
    pub(super) fn at(&self, place: usize, numbers: &[Expr]) -> Expr {
        match self {
            Stage::Ranks(ranks) => ranks[place].into(),
            Stage::Falls { measure, .. } => measure.of(numbers),
        }
    }

    pub(super) fn floor(&self) -> i128 {
        if let Stage::Falls { floor, .. } = self { *floor } else { 0 }
    }
}

/// The moves of one rule that no stage so far lowers.
struct Level<'a> {
    from: usize,
    numbers: Vec<Expr>,
    next: &'a Move,
    given: Expr,
}

impl Level<'_> {
    fn rise(&self, measure: &Measure) -> Expr {
        measure.of(&self.next.arguments) - measure.of(&self.numbers)
    }

    /// A move at which `also` holds, as the numbers before and after.
    fn example(&self, also: &Expr, decider: &mut Decider) -> Result<Option<[Vec<Expr>; 2]>> {
        let (given, meter) = (self.given.and(also), decider.meter);
        let shortest = |set: Automaton| -> Result<Option<Vec<Expr>>> {
            Ok(set.shortest(meter)?.map(|tuple| tuple.into_iter().map(Expr::from).collect()))
        };
        let Some(before) = shortest(decider.set(&given, self.numbers.len())?)? else {
            return Ok(None);
        };
        let tracks: Vec<Var> = (FIRST_CHOICE / 2..).take(self.next.arguments.len()).collect();
        let after: Vec<Expr> = tracks.iter().copied().map(Expr::variable).collect();
        let fixed =
            [given, Expr::same(&self.numbers, &before), Expr::same(&self.next.arguments, &after)];
        Ok(shortest(decider.set_on(&Expr::all(fixed), &tracks)?)?.map(|after| [before, after]))
    }
}

/// The stages, if some are found that every move lowers.
pub(super) fn find(
    arena: &Arena,
    zones: &[Option<Zone>],
    decider: &mut Decider,
) -> Result<Option<Vec<Stage>>> {
    let (mut stages, mut level) = (Vec::new(), Vec::new());
    for (from, (place, zone)) in arena.places.iter().zip(zones).enumerate() {
        let numbers = Expr::variables(place.arity);
        let inside = zone.as_ref().map_or(false.into(), |zone| zone.holds(&numbers));
        let of =
            |next| Level { from, numbers: numbers.clone(), next, given: inside.and(&next.guard) };
        level.extend(place.moves.iter().map(of));
    }
    loop {
        for moves in std::mem::take(&mut level) {
            level.extend(decider.is_possible(&moves.given)?.then_some(moves));
        }
        let ranks = ranks(arena.places.len(), &level);
        if level.extract_if(.., |it| ranks[it.next.to] < ranks[it.from]).count() > 0 {
            stages.push(Stage::Ranks(ranks));
        }
        let Some(arity) = level.iter().map(|it| it.numbers.len()).max() else {
            return Ok(Some(stages));
        };
        let candidates = Measure::candidates(arity);
        // One measure that every move lowers makes the plainest proof.
        let found = match falling(&level, &candidates, true, decider)? {
            None => falling(&level, &candidates, false, decider)?,
            found => found,
        };
        let Some((measure, floor)) = found else { return Ok(None) };
        level
            .iter_mut()
            .for_each(|it| it.given = it.given.and(&it.rise(&measure).equals(&0.into())));
        stages.push(Stage::Falls { measure, floor });
    }
}

/// How many places each can reach, which a move lowers exactly if it cannot be undone.
fn ranks(places: usize, level: &[Level]) -> Vec<i128> {
    let mut onward = vec![Vec::new(); places];
    level.iter().for_each(|it| onward[it.from].push(it.next.to));
    let reached = |start: usize| {
        let (mut seen, mut waiting) = (vec![false; places], vec![start]);
        while let Some(place) = waiting.pop() {
            if !std::mem::replace(&mut seen[place], true) {
                waiting.extend(&onward[place]);
            }
        }
        seen.into_iter().map(i128::from).sum()
    };
    (0..places).map(reached).collect()
}

/// A measure that no move raises and that some move lowers, or each if `always`, with its floor.
fn falling(
    level: &[Level],
    candidates: &[Measure],
    always: bool,
    decider: &mut Decider,
) -> Result<Option<(Measure, i128)>> {
    let (zero, too_much) = (Expr::from(0), Expr::from(i128::from(!always)));
    // A move that has refuted one candidate refutes most of the others, at no cost.
    let mut examples: Vec<[Vec<Expr>; 2]> = Vec::new();
    'candidates: for measure in candidates {
        decider.meter.tick(32 * examples.len() as u64)?;
        let refutes = |[before, after]: &[Vec<Expr>; 2]| {
            too_much.at_most(&(measure.of(after) - measure.of(before))).constant() != Some(0)
        };
        if examples.iter().any(refutes) {
            continue;
        }
        for moves in level {
            let refuted = too_much.at_most(&moves.rise(measure));
            if decider.is_possible(&moves.given.and(&refuted))? {
                examples.extend(moves.example(&refuted, decider)?);
                continue 'candidates;
            }
        }
        let mut depth = Greatest::Nothing;
        for moves in level {
            let (lowers, value) =
                (moves.given.and(&moves.rise(measure).below(&zero)), measure.of(&moves.numbers));
            let below_zero = if value.is_natural() { zero.clone() } else { value.times(-1) };
            depth = depth.max(decider.greatest(&below_zero, &lowers)?);
        }
        if let Greatest::Is(depth) = depth {
            return Ok(Some((measure.clone(), -depth.max(0))));
        }
    }
    Ok(None)
}
