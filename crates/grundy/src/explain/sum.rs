//! Sums of different games.

use super::Subject;
use super::columns::Columns;
use crate::choices::Choice;
use crate::engine::normal::{nimber, nimber_of_sum};
use crate::error::Result;
use crate::ruleset::context::Context;
use crate::ruleset::lesson::Step;
use crate::value::{Outcome, Value, nim_sum};

const PERIODS_SHOWN: usize = 3;

pub(super) fn normal(subject: &Subject, nimbers: &[u64], cx: &mut Context) -> Result<Vec<Step>> {
    let components = subject.position.components();
    let columns = Columns { numbers: nimbers, modulus: 2, headings: ["", "nimber", "xor"] };
    let name = |row| subject.name(row);
    let mut steps = vec![
        Step::new(
            "columns",
            "Each component plays like a Nim heap whose size is its nimber: the mex of the nimbers of its \
             options. The nimber of the sum is their xor (Sprague and Grundy).",
        )
        .with_table(columns.grid(subject.winning.iter().map(|choice| choice.index), name)),
    ];
    let sum = nim_sum(nimbers);
    steps.push(if sum == 0 {
        Step::new(
            "balance",
            "The xor is 0, so this is a P-position. No option has the nimber of its own position, so \
             every move changes one row and makes the xor nonzero.",
        )
    } else {
        let text = format!(
            "The xor is {sum}, not 0, so this is an N-position. A winning move makes it 0, by taking one \
             component to its nimber xor {sum}:"
        );
        let target = |choice: &Choice| {
            let now = nimbers[choice.index];
            Ok(format!(", from {} to {}", Value::Nimber(now), Value::Nimber(now ^ sum)))
        };
        Step::new("moves", text).with_items(subject.winning_items(target)?)
    });
    let mut explained = Vec::new();
    for component in components.iter().take(100) {
        if explained.len() < PERIODS_SHOWN
            && !explained.contains(&component.name())
            && let Some(reason) =
                component.nimber_reason(cx)?.filter(|reason| reason.topic == "period")
        {
            steps.push(reason);
            explained.push(component.name());
        }
    }
    Ok(steps)
}

pub(super) fn outsized(
    subject: &Subject,
    nimbers: &[u64],
    outsized: &[(usize, Outcome)],
) -> Vec<Step> {
    let components = subject.position.components();
    let known = outsized
        .iter()
        .take(4)
        .map(|&(index, outcome)| format!("{} is {outcome}", components[index].brief()));
    let text = "Some components are too large for their nimbers, but a theorem says who wins each alone. A \
                P-position has nimber 0, and an N-position some other nimber:";
    let rest = nim_sum(nimbers);
    let conclusion = match subject.verdict.outcome {
        Outcome::P => "So the whole sum has nimber 0, and is a P-position.",
        _ if rest == 0 => {
            "So the sum has the nimber of its one large N-position, and a move that wins that alone wins the sum."
        }
        _ => "That is the nimber of the sum, and a move that brings their xor to 0 wins.",
    };
    vec![
        Step::new("outsized", text).with_items(known.collect()),
        Step::new(
            "moves",
            format!("The nimbers of the other components have the xor {rest}. {conclusion}"),
        ),
    ]
}

/// For components that can move up as well as down, so that Nim's own wording would be false.
pub(super) fn misere_like_nim(subject: &Subject, cx: &mut Context) -> Result<Vec<Step>> {
    let components = subject.position.components();
    let heaps: Vec<u64> =
        components.iter().map(|part| nimber(part, cx)).collect::<Result<_, _>>()?;
    let columns = Columns { numbers: &heaps, modulus: 2, headings: ["", "heap", "xor"] };
    let name = |row| subject.name(row);
    let grid = columns.grid(subject.winning.iter().map(|choice| choice.index), name);
    let text = "Under misère play values do not add in general, but each of these components stands for a Nim \
                heap (Ferguson), and the sum is won by whoever would win misère Nim on those heaps:";
    let rule = format!(
        "Misère Nim departs from normal Nim only when no heap is larger than 1: then the P-positions have xor 1, \
         not 0. Here {} heap is larger than 1 and the xor is {}, so this is {}-position.",
        if heaps.iter().any(|&heap| heap > 1) { "some" } else { "no" },
        nim_sum(&heaps),
        if subject.verdict.outcome == Outcome::P { "a P" } else { "an N" }
    );
    let change = |choice: &Choice| {
        Ok(format!(
            ", turning a heap of {} into one of {}",
            heaps[choice.index],
            nimber_of_sum(&choice.parts, cx)?
        ))
    };
    Ok(vec![
        Step::new("tame", text).with_table(grid),
        Step::new("moves", rule).with_items(subject.winning_items(change)?),
    ])
}
