//! Sums of different games.

use super::columns::Columns;
use super::steps::Step;
use super::{Subject, nim};
use crate::engine::verdict::nim_sum;
use crate::error::Result;
use crate::position::{Position, abridged};
use crate::query::moves::{Choice, MoveNamer};
use crate::ruleset::context::Context;
use crate::value::{Outcome, Value};

impl Subject<'_> {
    /// A line for each winning move that is shown, ending with what `detail` says of it.
    pub(super) fn winning_items(
        &self,
        mut detail: impl FnMut(&Choice) -> Result<String>,
    ) -> Result<Vec<String>> {
        let namer = MoveNamer::new(self.position);
        let line = |choice: &Choice| {
            Ok(format!("{}{}", abridged(&namer.label(choice), 90), detail(choice)?))
        };
        let mut items: Vec<String> = self.winning.iter().map(line).collect::<Result<_>>()?;
        items.extend((self.more_winning && !items.is_empty()).then(|| "...".to_owned()));
        Ok(items)
    }
}

pub(super) fn normal(subject: &Subject, nimbers: &[u64], cx: &mut Context) -> Result<Vec<Step>> {
    let components = subject.position.components();
    let columns = Columns { numbers: nimbers, modulus: 2, headings: ["", "nimber", "xor"] };
    let name = |row: usize| abridged(&Position::from(components[row].clone()), 32);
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
    for component in components.iter().take(100) {
        if let Some(reason) = component.nimber_reason(cx)?.filter(|reason| reason.topic == "period")
        {
            steps.push(reason);
            break;
        }
    }
    Ok(steps)
}

pub(super) fn outsized(subject: &Subject) -> Vec<Step> {
    let conclusion = match subject.verdict.outcome {
        Outcome::P => "Here all the components together are a P-position.",
        _ => {
            "Here all but one term of the sum cancel in that way, and a move that wins that term wins the sum."
        }
    };
    let text = format!(
        "Some component is too large for its nimber to be computed, but its game has a theorem for who wins \
         it. That is enough, because adding a P-position changes no outcome: the second player answers \
         each move in it there. {conclusion}"
    );
    vec![Step::new("outsized", text)]
}

pub(super) fn misere_like_nim(subject: &Subject, cx: &mut Context) -> Result<Vec<Step>> {
    let components = subject.position.components();
    let mut items = Vec::new();
    for component in components.iter().take(3) {
        items.push(format!(
            "{} acts as a heap of {}",
            component.brief(),
            crate::engine::normal::nimber(component, cx)?
        ));
    }
    items.extend((components.len() > 3).then(|| "...".to_owned()));
    let text = "Under misère play values do not add in general, but each of these components acts exactly as a \
                Nim heap does (Ferguson), so the sum is misère Nim:";
    let mut steps = vec![Step::new("tame", text).with_items(items)];
    steps.extend(nim::misere(subject, cx)?);
    Ok(steps)
}
