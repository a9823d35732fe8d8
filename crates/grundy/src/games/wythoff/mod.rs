//! Wythoff's game: a queen moves any distance toward the corner (0,0).
//!
//! Its P-positions are the pairs (⌊kφ⌋, ⌊kφ⌋ + k) and their mirror images. Misère play has
//! (0,1) and (2,2) in place of (0,0) and (1,2). Its other nimbers follow no known formula.

mod nimbers;

use crate::games::stated::Stated;
use std::fmt;

use super::registry::{Entry, Slot};
use super::rook::{Square, board, piece, read_slide, slide, straight_moves};
use crate::engine::plan::{STEPS_FOR_VALUE, Tabulated};
use crate::error::Result;
use crate::position::{At, MoveSink, Presented, offers};
use crate::ruleset::context::Context;
use crate::ruleset::lesson::{Lesson, Step};
use crate::ruleset::moves::{Shortcut, Visit, Visitor};
use crate::ruleset::scene::Scene;
use crate::ruleset::words::MoveWords;
use crate::ruleset::{Effort, Ruleset};
use crate::value::{Method, Outcome, Play, golden};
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

/// The smaller coordinate of the P-position whose coordinates differ by `k`.
fn lower(k: u64, play: Play) -> u128 {
    match (play, k) {
        (Play::Misere, 0 | 1) => [2, 0][k as usize],
        _ => golden::lower(k),
    }
}

/// The other coordinate of the P-position that has `n` as one.
fn partner(n: u64, play: Play) -> u128 {
    match (play, n) {
        (Play::Misere, 0..=2) => [1, 0, 2][n as usize],
        _ => golden::partner(n),
    }
}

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
        Ok(Some(Outcome::from_mover_wins(lower(x.abs_diff(y), play) != x.min(y).into())))
    }

    fn winning_moves_alone(
        &self,
        &[x, y]: &Square,
        play: Play,
        _: &mut Context,
        visit: &mut impl Visitor<Square>,
    ) -> Shortcut {
        // Each row, column and diagonal holds exactly one P-position.
        let below = |found: u128, now: u64| u64::try_from(found).ok().filter(|&found| found < now);
        if let Some(x) = below(partner(y, play), x) {
            slide([x, y], visit)?;
        }
        if let Some(y) = below(partner(x, play), y) {
            slide([x, y], visit)?;
        }
        if let Some(short) = below(lower(x.abs_diff(y), play), x.min(y)) {
            let step = x.min(y) - short;
            slide([x - step, y - step], visit)?;
        }
        Ok(true)
    }

    offers!(Presented, Tabulated, Stated);
}

impl Presented for At<Wythoff> {
    fn scene(&self) -> Result<Option<Scene>> {
        board(&**self, self.position, "Q")
    }

    fn read_move(&self, words: &MoveWords, sink: &mut MoveSink) -> Shortcut {
        read_slide(self.position, words, true, &mut self.game.erasing(sink))
    }

    fn lesson(&self, play: Play, _: &mut Context) -> Result<Option<Lesson>> {
        let [x, y] = self.position;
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

impl Tabulated for At<Wythoff> {
    fn is_small(&self) -> bool {
        let [x, y] = self.position.map(|side| side.min(1 << 31) as usize + 1);
        nimbers::steps((x.min(y), x.max(y))) <= STEPS_FOR_VALUE as f64
    }
}

impl Stated for At<Wythoff> {
    fn rules(&self, _: usize) -> Result<String> {
        Ok(format!(
            "{}; game(x, y) -> game(x - k, y - k) for k in 1..min(x, y)",
            super::rook::STRAIGHT_RULES
        ))
    }
}
