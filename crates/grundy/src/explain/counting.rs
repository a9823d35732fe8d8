//! Games that count down a heap or up to a target, explained by working backward from the end.

use crate::ruleset::lesson::{Grid, Step, cell, marked};
use crate::text::elided;
use crate::value::Play;

const STRIP_LENGTH: u64 = 16;
const RULES_SHOWN: usize = 3;

/// How a distance from the end of the game is shown to the player.
#[derive(Clone, Copy)]
pub(crate) enum Scale {
    Heap,
    /// A counter that rises to this target.
    Counter(u64),
}

impl Scale {
    fn show(self, distance: u64) -> u64 {
        match self {
            Scale::Heap => distance,
            Scale::Counter(target) => target - distance,
        }
    }
}

/// A row of positions that ends at `last`, or runs on from `0` to hold it, each marked P or N.
pub(crate) fn strip(scale: Scale, last: u64, is_lost: impl Fn(u64) -> bool) -> Grid {
    let digits =
        scale.show(last).max(scale.show(last.saturating_sub(STRIP_LENGTH))).to_string().len()
            as u64;
    let length = (66 / (digits.max(2) + 2)).min(STRIP_LENGTH);
    let mut distances: Vec<u64> = (last.saturating_sub(length - 1)..=last).collect();
    distances.sort_by_key(|&distance| scale.show(distance));
    let name = if let Scale::Heap = scale { "heap" } else { "counter" };
    let header = distances.iter().map(|&distance| cell(scale.show(distance)));
    let outcomes =
        distances.iter().map(|&d| if is_lost(d) { marked("P", true) } else { cell("N") });
    let rows = vec![[cell("outcome")].into_iter().chain(outcomes).collect()];
    Grid { header: [cell(name)].into_iter().chain(header).collect(), rows, total: None }
}

/// The game in which a move covers from 1 to `step` of the `distance` that is left.
pub(crate) fn up_to(scale: Scale, step: u64, distance: u64, play: Play) -> Vec<Step> {
    let gap = u128::from(step) + 1;
    let first = u64::from(play == Play::Misere);
    let is_lost = |distance: u64| u128::from(distance) % gap == first.into();
    // The chain runs back to where the counter started, or to this heap.
    let farthest = if let Scale::Counter(target) = scale { target } else { distance };
    let link = |index: u128| first + (index * gap) as u64;
    let links = u128::from(farthest - first) / gap + 1;
    let (verb, end) = match scale {
        Scale::Heap => ("takes", first),
        Scale::Counter(_) => ("adds", scale.show(first)),
    };
    let why = match play {
        Play::Normal => format!("Whoever moves to {end} wins"),
        Play::Misere => {
            format!("Whoever moves to {end} wins, since the opponent must then make the last move")
        }
    };
    let chain = format!(
        "Work backward from the end. {why}. Whatever k one player {verb}, the other can answer with {gap} - k, \
         so a position {gap} before a P-position is P too. The chain of P-positions is {}.",
        elided(links, 12, |index| scale.show(link(index)))
    );
    let here = scale.show(distance);
    let next = u128::from(distance - first) / gap;
    let verdict = match is_lost(distance) {
        true => format!(
            "{here} is on the chain, and every move leaves it, so the player to move loses."
        ),
        false => format!(
            "{here} is off the chain, so the player to move wins by moving to {}.",
            scale.show(link(next))
        ),
    };
    let targets = (0..=next).rev().map(link).filter(|&target| target < distance);
    let mut rules: Vec<String> = targets
        .take(RULES_SHOWN + 1)
        .map(|target| {
            let ends =
                [target + 1, target.saturating_add(step).min(farthest)].map(|end| scale.show(end));
            let (low, high) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
            let from = if low == high { low.to_string() } else { format!("{low} to {high}") };
            format!("From {from}, move to {}.", scale.show(target))
        })
        .collect();
    if let Some(extra) = rules.get_mut(RULES_SHOWN) {
        *extra = format!("And so on, to {end}.");
    }
    let mut steps = vec![
        Step::new("chain", chain),
        Step::new("strip", verdict).with_table(strip(scale, distance, is_lost)),
    ];
    if !rules.is_empty() {
        steps.push(
            Step::new("strategy", "The winner's strategy is always to move onto the chain:")
                .with_items(rules),
        );
    }
    steps
}
