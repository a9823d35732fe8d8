//! What games on heaps of tokens share: their picture, and how their moves are typed.

use crate::error::{Error, Result};
use crate::ruleset::scene::{Figure, Scene, shows_at_most};
use crate::ruleset::words::MoveWords;

const TOKENS_PER_ROW: u64 = 25;
pub(super) const MOST_TOKENS: u64 = 500;

/// A row of tokens, wrapped if it is long. Token `i` is shape `i`.
pub(super) fn heap_scene(heap: u64) -> Result<Scene> {
    shows_at_most(MOST_TOKENS, "tokens in a heap", heap)?;
    let mut scene = Scene::new(heap.min(TOKENS_PER_ROW), heap.div_ceil(TOKENS_PER_ROW))?;
    for token in 0..heap {
        scene.put(Figure::Token, token % TOKENS_PER_ROW, token / TOKENS_PER_ROW, "");
    }
    Ok(scene)
}

/// A heap from whose end any number of tokens up to `most` may be taken.
pub(super) fn take_scene(heap: u64, most: u64) -> Result<Scene> {
    let mut scene = heap_scene(heap)?;
    for left in (heap - most) as usize..heap as usize {
        scene.place(format!("take {}", heap as usize - left), left, left..heap as usize);
    }
    Ok(scene)
}

/// A numbered line of tokens for each of `counts`, the first at the top or else at the bottom.
/// `label` names the move that takes some tokens from the line at an index.
pub(super) fn lines_scene(
    counts: &[u64],
    first_on_top: bool,
    label: impl Fn(usize, u64) -> String,
) -> Result<Scene> {
    let width = counts.iter().max().map_or(0, |most| most.saturating_add(1));
    let mut scene = Scene::new(width, counts.len() as u64)?;
    for (index, &count) in counts.iter().enumerate() {
        let row = if first_on_top { index } else { counts.len() - 1 - index } as u64;
        let first = scene.put(Figure::Label, 0, row, (index + 1).to_string()) + 1;
        (1..=count).for_each(|token| _ = scene.put(Figure::Token, token, row, ""));
        let end = first + count as usize;
        for shape in first..end {
            scene.place(label(index, (end - shape) as u64), shape, shape..end);
        }
    }
    Ok(scene)
}

pub(super) const TAKE_WORDS: [&str; 6] = ["take", "remove", "subtract", "all", "reduce", "by"];
pub(super) const LEAVE_WORDS: [&str; 6] = ["to", "leave", "leaving", "move", "reduce", "down"];

/// How many tokens `take 3`, `3`, `take all`, `leave 4` or `to 4` takes from `heap`.
pub(super) fn amount_taken(heap: u64, words: &MoveWords) -> Result<Option<u64>> {
    let taken = match words.numbers()[..] {
        [] if words.has(&["all"]) && words.only(&TAKE_WORDS) => heap,
        [taken] if words.only(&TAKE_WORDS) => taken,
        [left] if words.only(&LEAVE_WORDS) && words.has(&LEAVE_WORDS[..3]) => heap
            .checked_sub(left)
            .ok_or_else(|| Error::input(format!("a heap of {heap} cannot grow to {left}")))?,
        _ => return Ok(None),
    };
    match taken {
        _ if heap == 0 => Err(Error::input("that heap is empty")),
        0 => Err(Error::input("a move takes at least one token")),
        _ if taken > heap => {
            Err(Error::input(format!("the heap has only {heap}, so {taken} cannot be taken")))
        }
        _ => Ok(Some(taken)),
    }
}
