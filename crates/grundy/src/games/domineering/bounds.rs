//! What the player who lays dominoes down a board can count on, whatever the opponent does.
//!
//! The safe and real moves are those of Breuker, Uiterwijk and van den Herik (2000), and the
//! packing of vulnerable and protective areas follows Bullock (2002).

use crate::engine::search::bits::Bits;
use crate::games::grid::frame::Frame;

/// The first cells of a greatest set of dominoes across, given the first cells of all that fit.
#[inline(always)]
pub(super) fn packed<B: Bits>(fits: B) -> B {
    let even = B::narrow(u128::MAX / 3);
    let from_even = fits & !fits.plus(fits & !(fits << 1) & even);
    fits & !(from_even ^ even)
}

/// How many dominoes fit down some cells.
#[inline(always)]
fn room_down<B: Bits>(view: &Frame<B>, mut cells: B) -> i32 {
    let mut count = 0;
    loop {
        let fits = cells & view.above(cells);
        if fits == B::NONE {
            return count;
        }
        let tops = fits & !view.below(fits);
        cells = cells ^ tops ^ view.below(tops);
        count += tops.count() as i32;
    }
}

/// The cells without which one domino fewer fits across: all of an even run, and every second
/// one of an odd run.
#[inline(always)]
fn vital<B: Bits>(view: &Frame<B>, free: B) -> B {
    let fits = free & view.left_of(free);
    let seconds = packed(fits) << 1;
    let (mut even, mut joined, mut step) = (seconds & !fits, fits, 1);
    while step < view.width {
        even = even | even >> step & joined;
        joined = joined & joined >> step;
        step *= 2;
    }
    even | seconds
}

/// How many moves the player could give the opponent and still win: by starting, and not.
///
/// The player is sure of the safe moves, and the opponent has at most the real ones. Beyond that,
/// places for a domino are chosen so that no move of the opponent's spoils two. Each has a gain:
/// the move itself, the real moves that it takes away, and the safe ones that it makes. At worst the
/// opponent spoils the best that is left, so the player gets every second one.
#[inline(always)]
pub(super) fn spare_moves<B: Bits>(view: &Frame<B>, free: B) -> [i32; 2] {
    let fits = free & view.left_of(free);
    let (mut usable, mut uncut) = (fits | fits << 1, free);
    let mut sheltered = free ^ usable;
    let sure = room_down(view, sheltered) - packed(fits).count() as i32;

    // A dead end is sheltered once its one neighbour in the row is covered.
    let (left_ends, right_ends) = (fits & !(fits << 1), fits << 1 & !fits);
    let [lefts, rights] = [left_ends << 1, right_ends >> 1];
    let protective = lefts & view.above(lefts) | rights & view.above(rights);

    // A byte for each gain, which counts the places that have it.
    let mut gains = 0u64;
    loop {
        let room = usable | sheltered;
        let mut best = usable & view.above(room) | room & view.above(usable);
        if best == B::NONE {
            break;
        }
        let vital = vital(view, uncut);
        let at_an_end = !view.below(usable) | !view.above(view.above(usable));
        for class in [vital | view.above(vital), at_an_end, vital & view.above(vital), protective] {
            best = if best & class == B::NONE { best } else { best & class };
        }
        let cells = best.lowest() | view.below(best.lowest());
        let (before, after) = (view.left_of(cells), view.right_of(cells));
        usable = usable & !(cells | before | after);
        uncut = uncut ^ cells & vital;
        let mut gain = 1 + (cells & vital).count() as i32;

        // A sheltered stretch serves one place alone, so that the gains add up.
        let mut stretch = before & left_ends | after & right_ends | cells & sheltered;
        if stretch != B::NONE {
            let mut grown = B::NONE;
            while std::mem::replace(&mut grown, stretch) != stretch {
                stretch = stretch | (view.above(stretch) | view.below(stretch)) & sheltered;
            }
            gain += room_down(view, stretch & !cells) - room_down(view, stretch & sheltered);
            sheltered = sheltered & !stretch;
        }
        gains += 1 << (8 * gain);
    }
    let (mut first, mut second, mut at_least) = (sure - 1, sure, 0);
    for count in gains.to_be_bytes().into_iter().take(7) {
        at_least += i32::from(count);
        (first, second) = (first + (at_least + 1) / 2, second + at_least / 2);
    }
    [first, second]
}
