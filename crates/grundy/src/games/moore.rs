//! Moore's Nim: take tokens from at least one heap and at most `k`.
//!
//! A position is P exactly when, in binary, the number of ones in each column is a multiple of
//! `k + 1`. Those remainders are not its nimber.

use super::stated::{Stated, rule};
use std::fmt;

use super::random_numbers;
use super::registry::{Call, Entry, Slot};
use super::tokens::lines_scene;
use crate::budget::meter::Meter;
use crate::error::{Error, Result};
use crate::explain::columns::Columns;
use crate::position::{At, MoveSink, Position, Presented, offers};
use crate::ruleset::context::Context;
use crate::ruleset::lesson::Lesson;
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor};
use crate::ruleset::scene::Scene;
use crate::ruleset::words::MoveWords;
use crate::ruleset::{Effort, Ruleset};
use crate::text::Commas;
use crate::value::{Outcome, Play};

pub(super) const MOORE: Entry = Entry {
    name: "moore",
    title: "Moore's Nim",
    takes: &[(&[Slot::Number("K")], &[Slot::Numbers("HEAP")])],
    rules: "Take any numbers of tokens from at least one heap and at most K heaps.",
    example: "moore[2](3,4,5)",
    partizan: false,
    sample: |rng| format!("moore[{}]({})", rng.u64(1..=3), random_numbers(rng, 4, 4)),
    build,
};

fn build(call: &mut Call) -> Result<Position> {
    let wanted = "the most heaps in a move, in square brackets";
    let [most] = call.exactly(&call.parameters, wanted, "a number of heaps")?;
    if most == 0 {
        let error = call.parameters.items[0].refuse("a move on 0 heaps is no move");
        return Err(error.with_hint("the number of heaps must be at least 1"));
    }
    let heaps = call.numbers("a heap")?;
    Ok(call.game(Moore { name: format!("moore[{most}]"), most }).at(heaps))
}

struct Moore {
    name: String,
    most: u64,
}

impl Moore {
    /// More heaps than there are cannot be used, and the theorem reads the same either way.
    fn most_of(&self, heaps: &[u64]) -> usize {
        self.most.min(heaps.len() as u64) as usize
    }
}

/// Visits the move to `after`, which differs from `before` at the indexes in `changed`.
fn reduce(
    before: &[u64],
    after: &Vec<u64>,
    changed: &[usize],
    visit: &mut impl Visitor<Vec<u64>>,
) -> Visit {
    let label = || {
        let mut changed = changed.to_vec();
        changed.sort_unstable();
        let takes =
            changed.iter().map(|&i| format!("{} from heap {}", before[i] - after[i], i + 1));
        format!("take {}", takes.collect::<Vec<_>>().join(", "))
    };
    visit(Move::to(after).label(&label))
}

impl Ruleset for Moore {
    type Position = Vec<u64>;

    fn name(&self) -> &str {
        &self.name
    }

    fn moves(&self, heaps: &Vec<u64>, visit: &mut impl Visitor<Vec<u64>>) -> Visit {
        let next_heap = |from: usize| (from..heaps.len()).find(|&index| heaps[index] > 0);
        let (mut after, mut changed) = (heaps.clone(), Vec::new());
        let mut next = next_heap(0);
        // An odometer: start on one more heap if that is allowed, or else go on with the last one.
        loop {
            let index = match (next, changed.last().copied()) {
                (Some(next), _) => {
                    changed.push(next);
                    next
                }
                (None, None) => return Ok(()),
                (None, Some(last)) if after[last] > 0 => last,
                (None, Some(last)) => {
                    after[last] = heaps[last];
                    changed.pop();
                    next = next_heap(last + 1);
                    continue;
                }
            };
            after[index] -= 1;
            reduce(heaps, &after, &changed, visit)?;
            next = if changed.len() < self.most_of(heaps) { next_heap(index + 1) } else { None };
        }
    }

    fn write(&self, heaps: &Vec<u64>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Commas(heaps))
    }

    fn simplify(&self, heaps: &Vec<u64>, part: &mut impl FnMut(&Vec<u64>)) {
        let mut sorted: Vec<u64> = heaps.iter().copied().filter(|&heap| heap > 0).collect();
        sorted.sort_unstable();
        part(&sorted);
    }

    fn effort(&self, heaps: &Vec<u64>) -> Option<Effort> {
        let mut sorted: Vec<f64> = heaps.iter().map(|&heap| heap as f64).collect();
        sorted.sort_unstable_by(|a, b| b.total_cmp(a));
        // Multisets below the heaps; at least those that fit under the i-th largest heap.
        let positions = sorted
            .iter()
            .zip(1..)
            .fold(1.0, |count, (heap, i)| count * (1.0 + heap / f64::from(i)));
        let moves_each = sorted.iter().take(self.most_of(heaps)).map(|heap| 1.0 + heap / 2.0);
        Some(Effort::new(positions, moves_each.product::<f64>() * heaps.len() as f64))
    }

    fn outcome_alone(
        &self,
        heaps: &Vec<u64>,
        play: Play,
        _: &mut Context,
    ) -> Result<Option<Outcome>> {
        let ones = |bit: u32| heaps.iter().filter(|&heap| heap >> bit & 1 == 1).count();
        let wins = || (0..64).any(|bit| ones(bit) % (self.most_of(heaps) + 1) != 0);
        Ok((play == Play::Normal).then(|| Outcome::from_mover_wins(wins())))
    }

    fn winning_moves_alone(
        &self,
        heaps: &Vec<u64>,
        play: Play,
        cx: &mut Context,
        visit: &mut impl Visitor<Vec<u64>>,
    ) -> Shortcut {
        if play == Play::Misere {
            return Ok(false);
        }
        let (most, meter) = (self.most_of(heaps), cx.meter);
        let mut balancer =
            Balancer { before: heaps, after: heaps.clone(), lowered: Vec::new(), most, meter };
        let columns = u64::BITS - heaps.iter().fold(0, |all, heap| all | heap).leading_zeros();
        balancer.balance(columns, visit).map(|()| true)
    }

    offers!(Presented, Stated);
}

impl Presented for At<Moore> {
    fn scene(&self) -> Result<Option<Scene>> {
        let label = |index: usize, taken| format!("take {taken} from heap {}", index + 1);
        lines_scene(&self.position, true, label).map(Some)
    }

    /// Reads `take 1 from heap 2, 3 from heap 4`, or `to 3 3 5` with every heap's new size.
    fn read_move(&self, words: &MoveWords, sink: &mut MoveSink) -> Shortcut {
        let heaps = &self.position;
        let visit = &mut self.game.erasing(sink);
        let refuse = |reason: String| Err(Error::input(reason).into());
        let mut after = words.numbers();
        if !(words.has(&["to"]) && words.only(&["to"]) && after.len() == heaps.len()) {
            let mut words = words.clone();
            let named: Vec<u64> =
                std::iter::from_fn(|| words.take_after(&["heap", "pile", "from"])).collect();
            if named.is_empty()
                || named.len() != words.numbers().len()
                || !words.only(&["take", "remove"])
            {
                return Ok(false);
            }
            after.clone_from(heaps);
            for (heap, taken) in named.into_iter().zip(words.numbers()) {
                match after.get_mut(usize::try_from(heap).unwrap_or(0).wrapping_sub(1)) {
                    None => return refuse(format!("there is no heap {heap}")),
                    Some(left) if taken > *left => {
                        return refuse(format!("heap {heap} has only {left}"));
                    }
                    Some(left) => *left -= taken,
                }
            }
        }
        let changed: Vec<usize> =
            (0..heaps.len()).filter(|&index| after[index] != heaps[index]).collect();
        if changed.iter().any(|&index| after[index] > heaps[index])
            || !(1..=self.most_of(heaps)).contains(&changed.len())
        {
            return refuse(format!("a move takes from at least 1 heap and at most {}", self.most));
        }
        reduce(heaps, &after, &changed, visit).map(|()| true)
    }

    fn lesson(&self, play: Play, _: &mut Context) -> Result<Option<Lesson>> {
        let heaps = &self.position;
        let (most, modulus) = (self.most_of(heaps), self.most_of(heaps) as u64 + 1);
        let total = format!("ones mod {modulus}");
        let columns = Columns { numbers: heaps, modulus, headings: ["", "size", &total] };
        let rule = format!(
            "Moore's theorem: write the heaps in binary. When a move may use {most} of them, a position is P exactly \
             when the number of ones in each column is a multiple of {modulus}."
        );
        let verdict = match columns.leftmost_unbalanced() {
            None => "Every column is a multiple. In the leftmost column that a move changes, it only removes ones, and too few to reach another multiple. So this is a P-position.".to_owned(),
            Some(bit) => format!(
                "The column worth {} is not, so this is an N-position. To win, go from the left: remove spare ones, and use the heaps already lowered to fill later columns.",
                1u64 << bit
            ),
        };
        let name = |row| format!("heap {}", row + 1);
        Ok((play == Play::Normal).then(|| columns.lesson(&rule, name, verdict)))
    }
}

/// Builds every winning move, a binary column at a time from the left.
///
/// Once a heap has lost a one, its later bits are free. Moore's proof shows that any start which
/// lowers at most `k` heaps can be finished, so no branch is wasted.
struct Balancer<'a> {
    before: &'a [u64],
    after: Vec<u64>,
    lowered: Vec<usize>,
    most: usize,
    meter: &'a Meter,
}

impl Balancer<'_> {
    fn balance(&mut self, columns_left: u32, visit: &mut impl Visitor<Vec<u64>>) -> Visit {
        let Some(column) = columns_left.checked_sub(1) else {
            let unmoved = self.lowered.is_empty();
            return if unmoved {
                Ok(())
            } else {
                reduce(self.before, &self.after, &self.lowered, visit)
            };
        };
        self.meter.tick(1 + self.before.len() as u64 / 4)?;
        let (bit, free) = (1 << column, self.lowered.len());
        let untouched_with_one =
            |&i: &usize| self.after[i] == self.before[i] && self.before[i] & bit != 0;
        let fixed: Vec<usize> = (0..self.before.len()).filter(untouched_with_one).collect();
        for newly in 0..=fixed.len().min(self.most - free) {
            // The ones that the free heaps must supply to bring the column to a multiple.
            let ones =
                (fixed.len() - newly).next_multiple_of(self.most + 1) - (fixed.len() - newly);
            if ones > free {
                continue;
            }
            subsets(fixed.len(), newly, |dropped| {
                self.lowered.extend(dropped.iter().map(|&i| fixed[i]));
                self.lowered[free..].iter().for_each(|&i| self.after[i] &= !(bit | (bit - 1)));
                subsets(free, ones, |raised| {
                    raised.iter().for_each(|&i| self.after[self.lowered[i]] |= bit);
                    self.balance(column, visit)?;
                    raised.iter().for_each(|&i| self.after[self.lowered[i]] &= !bit);
                    Ok(())
                })?;
                self.lowered.drain(free..).for_each(|i| self.after[i] = self.before[i]);
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// Each way to choose `size` of the numbers below `count`.
fn subsets(count: usize, size: usize, mut each: impl FnMut(&[usize]) -> Visit) -> Visit {
    let mut chosen: Vec<usize> = (0..size).collect();
    loop {
        each(&chosen)?;
        let Some(last) = (0..size).rfind(|&i| chosen[i] < count - size + i) else { return Ok(()) };
        let start = chosen[last] + 1;
        chosen[last..].iter_mut().zip(start..).for_each(|(slot, next)| *slot = next);
    }
}

impl Stated for At<Moore> {
    fn rules(&self, count: usize) -> Result<String> {
        let of_heaps = |set: u32| {
            let is_in = |place: usize| set >> (place - 1) & 1 == 1;
            let takes: String = (1..=count)
                .filter(|&it| is_in(it))
                .map(|it| format!("for k{it} in 1..x{it} "))
                .collect();
            rule(
                count,
                |place, heap| if is_in(place) { format!("{heap} - k{place}") } else { heap.into() },
                &takes,
            )
        };
        let sets = (1..1u32 << count).filter(|set| u64::from(set.count_ones()) <= self.most);
        Ok(sets.map(of_heaps).collect())
    }
}
