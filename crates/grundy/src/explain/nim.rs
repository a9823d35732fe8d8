//! Bouton's argument, for Nim under either convention.

use super::Subject;
use super::columns::Columns;
use crate::choices::Choice;
use crate::engine::normal::nimber;
use crate::error::Result;
use crate::ruleset::context::Context;
use crate::ruleset::lesson::Step;
use crate::value::nim_sum;

fn columns(subject: &Subject, heaps: &[u64]) -> Step {
    let columns = Columns { numbers: heaps, modulus: 2, headings: ["", "size", "nim-sum"] };
    let grid = columns
        .grid(subject.winning.iter().map(|choice| choice.index), |row| format!("heap {}", row + 1));
    let text = "Write the heaps in binary, one under another. Their nim-sum (xor) has a 1 under each \
                column with an odd number of ones.";
    Step::new("columns", text).with_table(grid)
}

pub(super) fn normal(subject: &Subject, heaps: &[u64]) -> Vec<Step> {
    let Some(bit) = nim_sum(heaps).checked_ilog2() else {
        return vec![columns(subject, heaps), balance(), mirror(heaps)];
    };
    let strategy = "Every reply makes some column odd again, and can be answered the same way. The empty \
                    position has every column even, so the player who keeps restoring the balance moves last.";
    vec![
        columns(subject, heaps),
        balancing_moves(subject, heaps, bit),
        Step::new("strategy", strategy),
    ]
}

fn balancing_moves(subject: &Subject, heaps: &[u64], bit: u32) -> Step {
    let sum = nim_sum(heaps);
    let item = |Choice { index, label, .. }: &Choice| {
        let heap = heaps[*index];
        format!("Heap {}: {heap} xor {sum} = {}, so {label}.", index + 1, heap ^ sum)
    };
    let mut items: Vec<String> = subject.winning.iter().map(item).collect();
    if subject.more_winning {
        let all = heaps.iter().filter(|&heap| heap >> bit & 1 == 1).count();
        items.push(format!("Likewise for {} more.", all - items.len()));
    }
    let text = format!(
        "The nim-sum is {sum}, not 0, so this is an N-position. The leftmost odd column is the one worth {}. \
         Each heap with a 1 there gives a winning move, to that heap xor {sum}, which is smaller and \
         makes every column even:",
        1u64 << bit
    );
    Step::new("moves", text).with_items(items)
}

fn balance() -> Step {
    Step::new(
        "balance",
        "Every column is even, so the nim-sum is 0 and this is a P-position. A move changes one row \
         alone, so each column that it changes becomes odd: every move breaks the balance. The \
         opponent then restores it, using a heap with a 1 in the leftmost odd column, and so on \
         down to the empty position.",
    )
}

fn mirror(heaps: &[u64]) -> Step {
    let mut sizes: Vec<u64> = heaps.iter().copied().filter(|&heap| heap > 0).collect();
    sizes.sort_unstable();
    if sizes.chunks(2).all(|pair| pair.len() == 2 && pair[0] == pair[1]) {
        let which = if sizes.len() == 2 {
            "The two heaps are equal"
        } else {
            "The heaps come in equal pairs"
        };
        return Step::new(
            "mirror",
            format!(
                "{which}, so the second player can mirror: whatever is taken from one heap, take the same from its twin."
            ),
        );
    }
    let powers = |&heap: &u64| {
        let mut terms: Vec<String> = (0..64)
            .rev()
            .map(|bit| heap & 1 << bit)
            .filter(|&term| term > 0)
            .map(|term| term.to_string())
            .collect();
        let most = if heap < 1 << 20 { 8 } else { 2 };
        if terms.len() > most {
            terms.splice(most.., ["...".to_owned()]);
        }
        format!("{heap} = {}", terms.join(" + "))
    };
    sizes.dedup();
    let mut items: Vec<String> = sizes.iter().take(4).map(powers).collect();
    items.extend((sizes.len() > 4).then(|| "...".to_owned()));
    let text = "This is the mirroring strategy for two equal heaps, in disguise. Split each heap into powers of \
                two: each power has a twin in another heap, and the second player's reply pairs them up again.";
    Step::new("mirror", text).with_items(items)
}

pub(super) fn misere(subject: &Subject, cx: &mut Context) -> Result<Vec<Step>> {
    let components = subject.position.components();
    let heaps: Vec<u64> =
        components.iter().map(|heap| nimber(heap, cx)).collect::<Result<_, _>>()?;
    let large = heaps.iter().filter(|&&heap| heap > 1).count();
    let ones = heaps.iter().filter(|&&heap| heap == 1).count();
    let mut steps = vec![Step::new(
        "misere",
        "Misère Nim is played like normal Nim until only one heap is larger than 1. There the \
         strategy departs: cut that heap to 0 or 1, so as to leave an odd number of heaps of 1.",
    )];
    let conclusion = match (large, nim_sum(&heaps)) {
        (0, odd) => format!(
            "No heap is larger than 1, so the players just take the heaps in turn. There {}, so the player to move {}.",
            if ones == 1 { "is 1".to_owned() } else { format!("are {ones}") },
            if odd == 1 {
                "takes the last one and loses"
            } else {
                "does not take the last one, and wins"
            }
        ),
        (1, _) => format!(
            "Exactly one heap is larger than 1, beside {ones} of size 1, so this is that moment. Cutting it to {} \
             leaves an odd number of ones, and the opponent must take the last.",
            1 - ones % 2
        ),
        (_, sum) => {
            steps.push(columns(subject, &heaps));
            let verdict = match sum {
                0 => {
                    "Every column is even, so every move breaks the balance: this is a P-position."
                }
                _ => "Some column is odd, so the player to move wins by making every column even.",
            };
            format!(
                "{large} heaps are larger than 1, so the normal strategy still applies. {verdict}"
            )
        }
    };
    steps.push(
        Step::new("moves", conclusion).with_items(subject.winning_items(|_| Ok(String::new()))?),
    );
    Ok(steps)
}
