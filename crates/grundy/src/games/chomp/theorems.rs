//! What is known about Chomp at any size. Every bar here is lying: no taller than it is wide.

use super::bar::{Bar, Block};
use crate::value::Play;

/// The lengths of the rows of a bar that has at most two.
fn two_rows(bar: &Bar) -> Option<(u64, u64)> {
    (bar.height() <= 2).then(|| (bar.width(), bar.rows().nth(1).unwrap_or(0)))
}

/// If only the first row and column are left, the Nim heaps that they are.
fn arms(bar: &Bar) -> Option<(u64, u64)> {
    bar.rows().nth(1).is_none_or(|second| second == 1).then(|| (bar.width() - 1, bar.height() - 1))
}

/// The closed form for two rows. That it is the mex of the options, at every size, is a statement of
/// linear arithmetic, which the solver Z3 confirms.
fn two_row_nimber(top: u64, bottom: u64) -> u128 {
    let (top, bottom) = (u128::from(top), u128::from(bottom));
    if (top - bottom) % 2 == 0 {
        (2 * top + bottom - 1) / 2
    } else {
        ((2 * top - bottom - 2) / 2).min(3 * (top - bottom - 1) / 2)
    }
}

pub(super) fn nimber(bar: &Bar) -> Option<u64> {
    if let Some((row, column)) = arms(bar) {
        return Some(row ^ column);
    }
    two_rows(bar).and_then(|(top, bottom)| two_row_nimber(top, bottom).try_into().ok())
}

pub(super) fn mover_wins(bar: &Bar, play: Play) -> Option<bool> {
    if play == Play::Misere {
        return arms(bar).map(|(row, column)| (row ^ column != 0) != (row <= 1));
    }
    match (arms(bar), two_rows(bar), bar.blocks()) {
        (Some((row, column)), ..) => Some(row != column),
        (_, Some((top, bottom)), _) => Some(top - bottom != 1),
        // Any winning reply to the far corner could have been played first.
        (.., [_]) => Some(true),
        // Row 2, column 2 leaves equal arms.
        _ => (bar.height() == bar.width()).then_some(true),
    }
}

/// The rows and columns, from 1, of all bites that leave this nimber. Some may be repeated.
pub(super) fn bites_to(bar: &Bar, nimber: u64) -> Option<Vec<(u64, u64)>> {
    if let Some((row, column)) = arms(bar) {
        return Some(arm_bites((row, column), nimber ^ column, nimber ^ row));
    }
    if let Some((top, bottom)) = two_rows(bar) {
        return Some(two_row_bites(top, bottom, nimber));
    }
    // Any other bite of a square leaves a smaller bar, or lets the opponent take this one.
    let square = matches!(bar.blocks(), [Block { rows, length }] if rows == length);
    (square && nimber == 0).then(|| vec![(2, 2)])
}

/// All bites that win under misère play.
pub(super) fn misere_winning_bites(bar: &Bar) -> Option<Vec<(u64, u64)>> {
    let answering = |other: u64| other ^ u64::from(other <= 1);
    arms(bar).map(|(row, column)| arm_bites((row, column), answering(column), answering(row)))
}

/// The bites that shorten the row or the column to the given heap, where that is shorter.
fn arm_bites((row, column): (u64, u64), new_row: u64, new_column: u64) -> Vec<(u64, u64)> {
    let in_row = (new_row < row).then(|| (1, new_row + 2));
    in_row.into_iter().chain((new_column < column).then(|| (new_column + 2, 1))).collect()
}

/// Solves each branch of the closed form for the length left, and tries the lengths nearby.
fn two_row_bites(top: u64, bottom: u64, nimber: u64) -> Vec<(u64, u64)> {
    let (a, b, n) = (i128::from(top), i128::from(bottom), i128::from(nimber));
    let near =
        |guess: i128| (guess - 4..=guess + 4).filter_map(|length| u64::try_from(length).ok());
    let reaches = |top, bottom| two_row_nimber(top, bottom) == nimber.into();
    let tops = [n - b / 2, n + b / 2, b + 2 * n / 3, 2 * n / 3].into_iter().flat_map(near);
    let tops = tops.filter(|&left| (1..top).contains(&left) && reaches(left, bottom.min(left)));
    let bottoms = [2 * (n - a), 2 * (a - n), a - 2 * n / 3].into_iter().flat_map(near);
    let bottoms = bottoms.filter(|&left| left < bottom && reaches(top, left));
    tops.map(|left| (1, left + 1)).chain(bottoms.map(|left| (2, left + 1))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::budget::meter::Meter;
    use crate::engine::chomp::{Question, Tables};

    #[test]
    fn theorems_agree_with_tables() {
        let (mut tables, meter) = (Tables::default(), Meter::new(Budget::new()));
        let pairs = (1..=45).rev().flat_map(|a| (1..=a).rev().map(move |b| vec![a, b]));
        let hooks =
            (1..=7).flat_map(|a| (0..a).map(move |b| [vec![a], vec![1; b as usize]].concat()));
        let others = (2..=8).flat_map(|n| [vec![n; n as usize], vec![n + 1; n as usize]]);
        for rows in pairs.chain(hooks).chain(others).chain([vec![4, 3, 2, 1]]) {
            let bar = Bar::new(rows.iter().map(|&length| Block { rows: 1, length }));
            if bar != bar.lying() {
                continue;
            }
            let mut value = |question| tables.value(&rows, question, &meter).unwrap();
            let (exact, misere) = (value(Question::Nimber), value(Question::MisereOutcome));
            assert!(nimber(&bar).is_none_or(|nimber| nimber == exact), "{bar}");
            assert_eq!(mover_wins(&bar, Play::Normal), Some(exact != 0), "{bar}");
            assert!(mover_wins(&bar, Play::Misere).is_none_or(|wins| wins == (misere != 0)));

            let mut check = |question, target, claimed: Option<Vec<(u64, u64)>>| {
                let Some(mut claimed) = claimed else { return };
                claimed.sort_unstable();
                claimed.dedup();
                let found = tables.bites_to(&rows, question, target, &meter).unwrap();
                let found: Vec<_> = found.iter().map(|b| (b.row + 1, b.column + 1)).collect();
                assert_eq!(claimed, found, "{bar} to {target}");
            };
            (0..70).for_each(|target| check(Question::Nimber, target, bites_to(&bar, target)));
            check(Question::MisereOutcome, 0, misere_winning_bites(&bar));
        }
    }

    #[test]
    fn the_two_row_formula_holds_far_out() {
        let (mut tables, meter) = (Tables::default(), Meter::new(Budget::new()));
        for (top, bottom) in (1..=400).rev().flat_map(|a| (1..=a).rev().map(move |b| (a, b))) {
            let exact = tables.value(&[top, bottom], Question::Nimber, &meter).unwrap();
            assert_eq!(two_row_nimber(top, bottom), exact.into(), "{top},{bottom}");
        }
    }
}
