//! How a person may type a cut: `cut 1-2 blue`, `2 1`, or in a stalk `3`.

use super::drawing::{COLOURS, colour};
use super::standing::Survey;
use crate::error::{Error, Result};
use crate::ruleset::words::MoveWords;

/// What may be typed beside the names of the ends.
const EXTRAS: [&str; 13] = [
    "cut", "chop", "remove", "take", "the", "edge", "from", "to", "-", "−", "blue", "red", "green",
];

/// The edges that `words` may mean: one, or a blue and a red one for the mover to choose between.
/// `None` leaves the words to be compared with the labels.
pub(super) fn edges_meant(survey: &Survey, words: &MoveWords) -> Result<Option<Vec<usize>>> {
    let ends = words.without(&EXTRAS);
    let found = match survey.drawing.is_stalk() {
        true => in_stalk(survey, &ends)?,
        false => between(survey, &ends)?,
    };
    let Some(mut found) = found else { return Ok(None) };
    let owner = |edge: &usize| survey.walk.owners[*edge];
    let named: Vec<_> = COLOURS.iter().filter(|(_, name)| words.has(&[name])).collect();
    match named[..] {
        // As in the notation, an edge with no colour is the green one, if there is one.
        [] if found.iter().any(|edge| owner(edge).is_none()) => {
            found.retain(|edge| owner(edge).is_none());
        }
        [] => {}
        [&(wanted, name)] => {
            let actual = colour(owner(&found[0]));
            found.retain(|edge| owner(edge) == wanted);
            if found.is_empty() {
                return Err(Error::input(format!("that edge is {actual}, not {name}")));
            }
        }
        _ => return Ok(None),
    }
    Ok(Some(found))
}

fn in_stalk(survey: &Survey, ends: &MoveWords) -> Result<Option<Vec<usize>>> {
    let height = match ends.numbers()[..] {
        _ if !ends.only(&[]) => return Ok(None),
        [height] => height,
        [a, b] if a.abs_diff(b) == 1 => a.max(b),
        _ => return Ok(None),
    };
    let count = survey.indexes.len();
    match (1..=count as u64).contains(&height) {
        true => Ok(Some(vec![height as usize - 1])),
        false => Err(Error::input(format!(
            "there is no edge {height}; they are numbered 1 to {count}, from the ground up"
        ))),
    }
}

/// The edges between two named vertices, unless the names could be misread.
fn between(survey: &Survey, typed: &MoveWords) -> Result<Option<Vec<usize>>> {
    let drawing = survey.drawing;
    let edge_at = |edge: usize| drawing.edges[survey.indexes[edge] as usize];
    let mut found: Vec<usize> = Vec::new();
    for edge in survey.cuttable() {
        let [a, b] = edge_at(edge).ends.map(|end| drawing.name(end));
        for spelling in [format!("{a} {b}"), format!("{b} {a}")] {
            match MoveWords::new(&spelling) {
                Ok(names) if !names.has(&EXTRAS) => found.extend((names == *typed).then_some(edge)),
                _ => return Ok(None),
            }
        }
    }
    found.dedup();
    let pair = |edge: usize| {
        let (a, b, _) = edge_at(edge).key();
        (a, b)
    };
    match (found.first(), &typed.numbers()[..]) {
        (Some(&first), _) if found.iter().all(|&edge| pair(edge) == pair(first)) => Ok(Some(found)),
        (None, [a, b]) if typed.only(&[]) => {
            Err(Error::input(format!("no edge stands between {a} and {b}")))
        }
        _ => Ok(None),
    }
}
