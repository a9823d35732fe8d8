//! The argument that holds for any game: a position's label follows from its options'.

use super::{STEPS_FOR_DETAIL, Subject};
use crate::choices::{Choice, MoveNamer, first_moves};
use crate::engine::alone::Alone;
use crate::engine::normal::nimber_of_sum;
use crate::engine::options::moves_to_nimber;
use crate::engine::plan::judge;
use crate::error::Result;
use crate::position::Position;
use crate::ruleset::context::Context;
use crate::ruleset::lesson::{Cell, Grid, Step, cell, marked};
use crate::ruleset::moves::{Halt, finished};
use crate::text::{abridged, elided};
use crate::value::{Outcome, Play, Value};

pub(super) const MOST_OPTIONS: usize = 12;
pub(super) const EXAMPLES: usize = 6;

pub(super) fn row(position: &Position, choice: &Choice, label: Cell) -> Vec<Cell> {
    let after = position.replacing(choice.index, &choice.parts);
    vec![cell(abridged(&MoveNamer::new(position).label(choice), 28)), cell(after.brief(34)), label]
}

/// The options of the component at `index`, the only one with moves, and their mex.
pub(super) fn by_value(
    subject: &Subject,
    index: usize,
    nimber: u64,
    cx: &mut Context,
) -> Result<Vec<Step>> {
    let position = subject.position;
    let mut choices = first_moves(position, MOST_OPTIONS + 1, cx)?;
    let all_shown = choices.len() <= MOST_OPTIONS;
    if !all_shown {
        choices.truncate(if nimber == 0 { EXAMPLES } else { 0 });
        for value in 0..nimber.min(EXAMPLES as u64) {
            finished(moves_to_nimber(&position.components()[index], value, cx, &mut |option| {
                choices.push(Choice::new(index, option));
                Err(Halt::ENOUGH)
            }))?;
        }
    }
    let mut values: Vec<u64> =
        choices.iter().map(|choice| nimber_of_sum(&choice.parts, cx)).collect::<Result<_, _>>()?;
    let rows = choices
        .iter()
        .zip(&values)
        .map(|(choice, &value)| row(position, choice, marked(Value::Nimber(value), value == 0)));
    let grid = Grid::new(&["move", "leaves", "value"], rows.collect());
    let which = match (all_shown, nimber) {
        (true, _) => "These are the options:",
        (false, 0) => "There are too many options to list; these are the first:",
        (false, _) => {
            "There are too many options to list; here is one for each of the smallest values:"
        }
    };
    let splits = choices.iter().any(|choice| choice.parts.len() > 1);
    let intro = format!(
        "A position's nimber is the mex of its options' nimbers: the least whole number that is not among them. {}{which}",
        if splits { "An option in several parts has the xor of theirs. " } else { "" }
    );
    values.sort_unstable();
    values.dedup();
    let mex = match (all_shown, nimber) {
        (true, _) => format!(
            "mex{{{}}} = {nimber}.",
            elided(values.len() as u128, u128::MAX, |i| values[i as usize])
        ),
        (false, 0) => "No option at all has nimber 0, so the mex is 0.".to_owned(),
        (false, _) => format!(
            "Options reach {}, and none reaches {nimber}, so the mex is {nimber}.",
            elided(nimber.into(), 6, |i| i)
        ),
    };
    let verdict = match nimber {
        0 => "Nimber 0 means a P-position: every move leads to an N-position.",
        _ => "That is not 0, so this is an N-position, and the winning moves are those to value 0.",
    };
    Ok(vec![
        Step::new("options", intro).with_table(grid),
        Step::new("mex", format!("{mex} {verdict}")),
    ])
}

/// The options of the whole position, with who wins each.
pub(super) fn by_outcome(subject: &Subject, cx: &mut Context) -> Result<Vec<Step>> {
    let (position, play) = (subject.position, subject.verdict.play);
    let mut choices = first_moves(position, MOST_OPTIONS + 1, cx)?;
    let mut all_shown = choices.len() <= MOST_OPTIONS;
    if !all_shown {
        choices.retain(|choice| !subject.winning.contains(choice));
        choices.splice(0..0, subject.winning.iter().cloned());
        choices.truncate(EXAMPLES);
    }
    let mut rows = Vec::new();
    for choice in &choices {
        let after = position.replacing(choice.index, &choice.parts);
        let outcome = match subject.verdict.outcome {
            _ if subject.winning.contains(choice) => Some(Outcome::P),
            Outcome::P => Some(Outcome::N),
            _ if !subject.more_winning && subject.verdict.by::<Alone>().is_some() => {
                Some(Outcome::N)
            }
            _ => cx.attempt(STEPS_FOR_DETAIL, |cx| Ok(judge(&after, play, cx)?.outcome))?,
        };
        all_shown &= outcome.is_some();
        rows.extend(outcome.map(|o| row(position, choice, marked(o, o == Outcome::P))));
    }
    let end = match play {
        Play::Normal => "With no move left, a position is P.",
        Play::Misere => {
            "Under misère play a position with no move is N, and the values of components do not add."
        }
    };
    let mut intro = Step::new(
        "options",
        format!(
            "A position is N when some move leads to a P-position, and P when every move leads to an N-position. {end}"
        ),
    );
    if !rows.is_empty() {
        intro.text +=
            if all_shown { " These are the options:" } else { " These are some of the options:" };
        intro = intro.with_table(Grid::new(&["move", "leaves", "outcome"], rows));
    }
    let conclusion = match subject.verdict.outcome {
        Outcome::N => {
            "Some option is P, so this is an N-position, and the winning moves are those to P."
        }
        Outcome::P => "Every option is N, so this is a P-position.",
        _ => {
            "No option is P, and not every option is N, so this is a draw: each player can avoid losing for ever."
        }
    };
    Ok(vec![intro, Step::new("outcome", conclusion)])
}
