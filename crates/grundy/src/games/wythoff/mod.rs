//! Wythoff's game: a queen moves any distance toward the corner (0,0).
//!
//! Its P-positions are the pairs (⌊kφ⌋, ⌊kφ⌋ + k) and their mirror images. Its other nimbers
//! follow no known formula.

mod golden;
mod nimbers;

use std::fmt;

use super::registry::{Entry, Slot};
use super::rook::{Square, board, piece, read_slide, slide, straight_moves};
use crate::error::Result;
use crate::ruleset::context::Context;
use crate::ruleset::lesson::{Lesson, Step};
use crate::ruleset::moves::{Shortcut, Visit, Visitor};
use crate::ruleset::scene::Scene;
use crate::ruleset::words::MoveWords;
use crate::ruleset::{Effort, Ruleset};
use crate::value::{Method, Outcome, Play};
use nimbers::Nimbers;

pub(super) const WYTHOFF: Entry = Entry {
    name: "wythoff",
    title: "Wythoff's game",
    takes: &[(&[], &[Slot::Number("X"), Slot::Number("Y")])],
    rules: "Move the queen any distance left, down or diagonally, toward the corner (0,0). With \
            two heaps: take any number from one, or the same number from both.",
    example: "wythoff(9,12)",
    partizan: false,
    sample: |rng| format!("wythoff({},{})", rng.u64(0..=9), rng.u64(0..=9)),
    build: |call| piece(call, Wythoff),
};

struct Wythoff;

impl Ruleset for Wythoff {
    type Position = Square;

    fn name(&self) -> &str {
        "wythoff"
    }

    fn moves(&self, &[x, y]: &Square, visit: &mut impl Visitor<Square>) -> Visit {
        straight_moves([x, y], visit)?;
        (1..=x.min(y)).try_for_each(|step| slide([x - step, y - step], visit))
    }

    fn write(&self, [x, y]: &Square, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{x},{y}")
    }

    fn simplify(&self, &[x, y]: &Square, part: &mut impl FnMut(&Square)) {
        part(&[x.min(y), x.max(y)]);
    }

    fn effort(&self, &[x, y]: &Square) -> Option<Effort> {
        let (short, long) = (x.min(y) as f64, x.max(y) as f64);
        Some(Effort::new((short + 1.0) * (long + 1.0 - short / 2.0), short + long / 2.0))
    }

    fn normal_nimber(&self, &[x, y]: &Square, cx: &mut Context) -> Result<Option<u64>> {
        let (short, long) = (x.min(y), x.max(y));
        if short == 0 {
            return Ok(Some(long));
        }
        let nimber = cx.table(Nimbers::new, |table, cx| table.get(short, long, cx.meter))?;
        Ok(nimber.inspect(|_| cx.rely_on(Method::Search)))
    }

    fn normal_moves_to(
        &self,
        &[x, y]: &Square,
        nimber: u64,
        cx: &mut Context,
        visit: &mut impl Visitor<Square>,
    ) -> Shortcut {
        if nimber == 0 {
            return self.winning_moves_alone(&[x, y], Play::Normal, cx, visit);
        }
        // On an edge of the board the queen is a Nim heap.
        if x.min(y) == 0 && nimber < x.max(y) {
            slide([x.min(nimber), y.min(nimber)], visit)?;
        }
        Ok(x.min(y) == 0)
    }

    fn outcome_alone(
        &self,
        &[x, y]: &Square,
        play: Play,
        _: &mut Context,
    ) -> Result<Option<Outcome>> {
        let wins = || golden::lower(x.abs_diff(y)) != x.min(y).into();
        Ok((play == Play::Normal).then(|| Outcome::from_mover_wins(wins())))
    }

    fn winning_moves_alone(
        &self,
        &[x, y]: &Square,
        play: Play,
        _: &mut Context,
        visit: &mut impl Visitor<Square>,
    ) -> Shortcut {
        if play == Play::Misere {
            return Ok(false);
        }
        // Each row, column and diagonal holds exactly one P-position.
        let below = |found: u128, now: u64| u64::try_from(found).ok().filter(|&found| found < now);
        if let Some(x) = below(golden::partner(y), x) {
            slide([x, y], visit)?;
        }
        if let Some(y) = below(golden::partner(x), y) {
            slide([x, y], visit)?;
        }
        if let Some(short) = below(golden::lower(x.abs_diff(y)), x.min(y)) {
            let step = x.min(y) - short;
            slide([x - step, y - step], visit)?;
        }
        Ok(true)
    }

    fn scene(&self, &square: &Square) -> Result<Option<Scene>> {
        board(self, square, "Q")
    }

    fn read_move(
        &self,
        &square: &Square,
        words: &MoveWords,
        visit: &mut impl Visitor<Square>,
    ) -> Shortcut {
        read_slide(square, words, true, visit)
    }

    fn lesson(&self, &[x, y]: &Square, play: Play, _: &mut Context) -> Result<Option<Lesson>> {
        let (k, a) = (x.abs_diff(y), golden::lower(x.abs_diff(y)));
        let verdict = match a == x.min(y).into() {
            true => "That is this square, so the player to move loses.",
            false => {
                "That is not this square, so the player to move wins by moving to a P-position in its row, column or diagonal."
            }
        };
        let text = format!(
            "Wythoff's theorem: the P-positions are (0,0), (1,2), (3,5), (4,7), ... and their mirror images. In the \
             one whose coordinates differ by k, the smaller is k times the golden ratio, rounded down. Here they \
             differ by {k}, which gives ({a},{}). {verdict}",
            a + u128::from(k)
        );
        Ok((play == Play::Normal).then(|| Lesson::preface(vec![Step::new("theorem", text)])))
    }
}
