//! Why a heap is won or lost.

use std::ops::RangeInclusive;

use super::HeapGame;
use super::options::amounts;
use crate::engine::heap::{Proof, Sequence, Way};
use crate::error::Result;
use crate::explain::STEPS_FOR_DETAIL;
use crate::explain::counting::{Scale, strip, up_to};
use crate::explain::period::period_step;
use crate::ruleset::context::Context;
use crate::ruleset::lesson::{Lesson, Step};
use crate::text::elided;
use crate::value::Play;

/// The longest period whose strategy is spelt out remainder by remainder.
const LONGEST_SPELT: u64 = 24;

/// How far from a heap the explanation looks for its neighbours and its move.
const NEARBY: usize = 10_000;

impl HeapGame {
    /// Whether the game's own sequence knows `heap`, or soon could.
    fn has_sequence(&self, heap: u64) -> bool {
        let way = self.rules.way(heap);
        way == Way::Sequence || way == self.rules.way(0)
    }

    /// The period, if `heap` is too large to have been computed without it.
    pub(super) fn period_used(&self, heap: u64, cx: &mut Context) -> Result<Option<Step>> {
        if !self.has_sequence(heap) {
            return Ok(None);
        }
        let proof = self.sequence(heap, cx, |sequence, _| sequence.proof())?;
        let needed = |proof: &Proof| heap > proof.checked_to.max(proof.period.period);
        Ok(proof.filter(needed).map(|proof| period_step(&self.name, proof, heap)))
    }

    pub(super) fn subtraction_lesson(
        &self,
        set: &[RangeInclusive<u64>],
        heap: u64,
        play: Play,
        cx: &mut Context,
    ) -> Result<Option<Lesson>> {
        if let Way::Range((1, most)) = self.rules.way(0) {
            return Ok(Some(Lesson::whole(up_to(Scale::Heap, most, heap, play))));
        } else if !self.has_sequence(heap) {
            return Ok(None);
        }
        // The period makes the strategy a rule, so it is worth a little work even for a small heap.
        cx.attempt(STEPS_FOR_DETAIL / 20, |cx| self.sequence(u64::MAX, cx, |_, _| ()))?;
        self.sequence(heap, cx, |sequence, _| {
            let labels = Labels { set, sequence, play };
            let mut steps = vec![labels.chain(heap), labels.verdict(heap)];
            if let Some(proof) = sequence.proof() {
                // Misère play swaps the values 0 and 1, so the outcomes have the same period.
                let mut period = period_step(&self.name, proof, heap);
                if play == Play::Misere {
                    period.text =
                        period.text.replace("nimbers", "outcomes").replace("nimber", "outcome");
                }
                steps.push(period);
                steps.extend(labels.strategy(proof));
            }
            Some(Lesson::whole(steps))
        })
    }
}

struct Labels<'a> {
    set: &'a [RangeInclusive<u64>],
    sequence: &'a Sequence,
    play: Play,
}

impl Labels<'_> {
    fn is_lost(&self, heap: u64) -> bool {
        self.sequence.get(heap) == Some(u64::from(self.play == Play::Misere))
    }

    fn winning_amount(&self, heap: u64) -> Option<u64> {
        amounts(self.set, heap).take(NEARBY).find(|taken| self.is_lost(heap - taken))
    }

    fn chain(&self, heap: u64) -> Step {
        let mut lost = (0..=heap).take(NEARBY).filter(|&heap| self.is_lost(heap));
        let first: Vec<u64> = lost.by_ref().take(12).collect();
        let more = lost.next().is_some() || heap >= NEARBY as u64;
        let end = if self.play == Play::Normal { "P" } else { "N under misère play" };
        let mut text = format!(
            "Work backward from the end. A heap with no move is {end}. Any other is N if some move leads to a \
             P-position, and P if none does."
        );
        if !first.is_empty() {
            let list = elided(first.len() as u128, u128::MAX, |index| first[index as usize]);
            text += &format!(
                " That gives the chain of P-positions {list}{}",
                if more { ", ..." } else { "." }
            );
        }
        Step::new("chain", text)
    }

    fn verdict(&self, heap: u64) -> Step {
        let text = match (self.is_lost(heap), self.winning_amount(heap)) {
            (true, _) => format!(
                "Every move from {heap} leads to an N-position, so the player to move loses."
            ),
            (false, Some(taken)) => format!(
                "From {heap}, taking {taken} leaves the P-position {}, so the player to move wins.",
                heap - taken
            ),
            (false, None) => {
                format!("Some move from {heap} leaves a P-position, so the player to move wins.")
            }
        };
        Step::new("strip", text).with_table(strip(Scale::Heap, heap, |heap| self.is_lost(heap)))
    }

    fn strategy(&self, proof: Proof) -> Option<Step> {
        let (preperiod, period) = (proof.period.preperiod, proof.period.period);
        let largest = *self.set.last()?.end();
        if period > LONGEST_SPELT || largest > NEARBY as u64 {
            return None;
        }
        // Far enough out that every move stays in the repeating part.
        let base = (preperiod + largest).next_multiple_of(period);
        let mut groups: Vec<(Option<u64>, Vec<String>)> = Vec::new();
        for remainder in 0..period {
            let amount = self.winning_amount(base + remainder);
            match groups.iter_mut().find(|(known, _)| *known == amount) {
                Some((_, remainders)) => remainders.push(remainder.to_string()),
                None => groups.push((amount, vec![remainder.to_string()])),
            }
        }
        let holds_below = |heap: u64| match self.winning_amount(base + heap % period) {
            Some(taken) => taken <= heap && self.is_lost(heap - taken),
            None => self.is_lost(heap),
        };
        let from = (0..base).rfind(|&heap| !holds_below(heap)).map_or(0, |heap| heap + 1);
        let items = groups.iter().map(|(amount, remainders)| match amount {
            Some(taken) => format!("Remainder {}: take {taken}.", remainders.join(", ")),
            None => format!("Remainder {}: a P-position; no move wins.", remainders.join(", ")),
        });
        let start = if from > 0 { format!(", from heap {from} on,") } else { String::new() };
        let text = format!("So the strategy{start} is a rule. Divide the heap by {period}:");
        (groups.len() <= 7).then(|| Step::new("strategy", text).with_items(items.collect()))
    }
}
