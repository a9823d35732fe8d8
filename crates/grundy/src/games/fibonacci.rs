//! Fibonacci Nim: take at most twice what the opponent just took; the first move takes any number
//! but the whole heap.
//!
//! Write the heap as a sum of Fibonacci numbers, no two consecutive (Zeckendorf). The player to
//! move wins exactly when the smallest of them may be taken (Whinihan).

use super::stated::Stated;
use std::fmt;

use super::registry::{Call, Entry, Slot};
use super::tokens::{amount_taken, take_scene};
use crate::budget::meter::{Lease, Meter};
use crate::engine::plan::{STEPS_FOR_VALUE, Tabulated};
use crate::error::{Error, Result};
use crate::position::{At, MoveSink, Position, Presented, offers};
use crate::ruleset::context::Context;
use crate::ruleset::lesson::{Lesson, Step};
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor};
use crate::ruleset::scene::Scene;
use crate::ruleset::words::MoveWords;
use crate::ruleset::{Effort, Ruleset};
use crate::value::{Method, Outcome, Play};

pub(super) const FIBONACCI: Entry = Entry {
    name: "fibonacci",
    title: "Fibonacci Nim",
    takes: &[(&[], &[Slot::Number("HEAP")]), (&[], &[Slot::Number("HEAP"), Slot::Number("MOST")])],
    rules: "Take at least one token, and at most twice what the opponent just took. The first move \
            may take any number but the whole heap, or up to MOST if that is given.",
    example: "fibonacci(43)",
    partizan: false,
    sample: |rng| match rng.bool() {
        true => format!("fibonacci({})", rng.u64(0..=20)),
        false => format!("fibonacci({},{})", rng.u64(0..=20), rng.u64(0..=8)),
    },
    build,
};

/// The table of nimbers takes about this squared to fill, so a larger heap would never finish.
const LARGEST_TABULATED: u64 = 1 << 20;

fn build(call: &mut Call) -> Result<Position> {
    call.no_parameters()?;
    let heap = match call.numbers("a number of tokens")?[..] {
        [tokens] => Heap { tokens, most: None },
        [tokens, most] => Heap { tokens, most: Some(most) },
        _ => {
            return Err(
                call.misuse(&call.arguments, "a heap, and perhaps the most that may be taken")
            );
        }
    };
    Ok(call.game(Fibonacci).at(heap))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Heap {
    tokens: u64,
    /// `None` before the first move.
    most: Option<u64>,
}

impl Heap {
    fn largest_move(self) -> u64 {
        self.most.map_or(self.tokens.saturating_sub(1), |most| most.min(self.tokens))
    }

    fn after(self, taken: u64) -> Heap {
        Heap { tokens: self.tokens - taken, most: Some(taken.saturating_mul(2)) }
    }

    /// The heap that has the same outcome and winning moves under normal play. Under misère play
    /// nobody takes the last token by choice, and with no move the game is already won.
    fn as_normal(self, play: Play) -> Option<Heap> {
        match (play, self.largest_move()) {
            (Play::Normal, _) => Some(self),
            (Play::Misere, 0) => None,
            (Play::Misere, most) => Some(Heap { tokens: self.tokens - 1, most: Some(most) }),
        }
    }

    fn mover_wins(self) -> bool {
        zeckendorf(self.tokens).last().is_some_and(|&smallest| smallest <= self.largest_move())
    }
}

/// The Fibonacci numbers that add up to `n`, largest first, no two consecutive.
fn zeckendorf(mut n: u64) -> Vec<u64> {
    let pairs = std::iter::successors(Some((1u128, 2u128)), |&(a, b)| Some((b, a + b)));
    let mut terms: Vec<u64> =
        pairs.take_while(|&(a, _)| a <= n.into()).map(|(a, _)| a as u64).collect();
    terms.reverse();
    terms.retain(|&term| n.checked_sub(term).inspect(|&rest| n = rest).is_some());
    terms
}

fn take(heap: Heap, taken: u64, visit: &mut impl Visitor<Heap>) -> Visit {
    visit(Move::to(&heap.after(taken)).label(&|| format!("take {taken}")))
}

/// A larger limit only adds options, so a heap's nimber rises with it, and rarely.
struct Nimbers {
    /// For each heap, the limit at which its nimber first exceeds 0, 1, 2 and so on.
    rises: Vec<Vec<u64>>,
    lease: Lease,
}

impl Nimbers {
    fn get(&self, heap: Heap) -> usize {
        let rises = &self.rises[heap.tokens as usize];
        rises.len() - rises.iter().rev().take_while(|&&limit| limit > heap.largest_move()).count()
    }

    fn reach(&mut self, tokens: u64, meter: &Meter) -> Result<()> {
        meter.afford((tokens.pow(2) as f64 - (self.rises.len() as f64).powi(2)) / 2.0)?;
        for size in self.rises.len() as u64..=tokens {
            meter.tick(size)?;
            if size % 1024 == 1023 {
                meter.report("heaps of Fibonacci Nim", size, Some(tokens), "");
            }
            let (mut rises, mut seen) = (Vec::new(), Vec::new());
            for taken in 1..=size {
                let option = self.get(Heap { tokens: size, most: None }.after(taken));
                seen.resize(seen.len().max(option + 2), false);
                seen[option] = true;
                while seen[rises.len()] {
                    rises.push(taken);
                }
            }
            self.lease.grow(8 * rises.capacity() as u64)?;
            self.lease.push(&mut self.rises, rises)?;
        }
        Ok(())
    }
}

struct Fibonacci;

impl Ruleset for Fibonacci {
    type Position = Heap;

    fn name(&self) -> &str {
        "fibonacci"
    }

    fn moves(&self, &heap: &Heap, visit: &mut impl Visitor<Heap>) -> Visit {
        (1..=heap.largest_move()).try_for_each(|taken| take(heap, taken, visit))
    }

    fn write(&self, heap: &Heap, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", heap.tokens)?;
        heap.most.map_or(Ok(()), |most| write!(f, ",{most}"))
    }

    fn simplify(&self, &heap: &Heap, part: &mut impl FnMut(&Heap)) {
        part(&Heap { most: Some(heap.largest_move()), ..heap });
    }

    fn effort(&self, heap: &Heap) -> Option<Effort> {
        let tokens = if heap.largest_move() == 0 { 0.0 } else { heap.tokens as f64 };
        Some(Effort::new(tokens * tokens / 6.0 + 1.0, tokens / 4.0))
    }

    fn normal_nimber(&self, &heap: &Heap, cx: &mut Context) -> Result<Option<u64>> {
        if heap.largest_move() == 0 {
            return Ok(Some(0));
        }
        if heap.tokens > LARGEST_TABULATED {
            return Ok(None);
        }
        cx.rely_on(Method::Search);
        let make = |meter: &Meter| Nimbers { rises: Vec::new(), lease: meter.lease() };
        cx.table(make, |table, cx| {
            let reached = table.reach(heap.tokens, cx.meter);
            reached
                .map_err(|error| error.after(format!("{} heaps were done", table.rises.len())))?;
            Ok(Some(table.get(heap) as u64))
        })
    }

    fn outcome_alone(&self, heap: &Heap, play: Play, _: &mut Context) -> Result<Option<Outcome>> {
        Ok(Some(Outcome::from_mover_wins(heap.as_normal(play).is_none_or(Heap::mover_wins))))
    }

    fn winning_moves_alone(
        &self,
        &heap: &Heap,
        play: Play,
        _: &mut Context,
        visit: &mut impl Visitor<Heap>,
    ) -> Shortcut {
        let Some(normal) = heap.as_normal(play) else { return Ok(true) };
        // What a winning move leaves has no term within twice the move, so the move is a tail of
        // the heap's own terms.
        let mut taken = 0;
        for term in zeckendorf(normal.tokens).into_iter().rev() {
            taken += term;
            if taken <= normal.largest_move() && !normal.after(taken).mover_wins() {
                take(heap, taken, visit)?;
            }
        }
        Ok(true)
    }

    offers!(Presented, Tabulated, Stated);
}

impl Presented for At<Fibonacci> {
    fn scene(&self) -> Result<Option<Scene>> {
        let heap = &self.position;
        take_scene(heap.tokens, heap.largest_move()).map(Some)
    }

    fn read_move(&self, words: &MoveWords, sink: &mut MoveSink) -> Shortcut {
        let heap = self.position;
        let Some(taken) = amount_taken(heap.tokens, words)? else { return Ok(false) };
        if taken > heap.largest_move() {
            return Err(
                Error::input(format!("at most {} may be taken now", heap.largest_move())).into()
            );
        }
        take(heap, taken, &mut self.game.erasing(sink)).map(|()| true)
    }

    fn lesson(&self, play: Play, _: &mut Context) -> Result<Option<Lesson>> {
        let heap = &self.position;
        let terms = zeckendorf(heap.tokens);
        let Some(smallest) = terms.last().filter(|_| play == Play::Normal) else { return Ok(None) };
        let mut shown: Vec<String> = terms.iter().map(u64::to_string).collect();
        if shown.len() > 8 {
            shown.splice(2..shown.len() - 3, ["...".to_owned()]);
        }
        let verdict = match heap.mover_wins() {
            true if terms.len() == 1 => "so the player to move wins by taking the whole heap",
            true => {
                "so the player to move wins by taking it: the next term is more than twice as large, and out of the opponent's reach"
            }
            false => {
                "so the player to move loses: any smaller move lets the opponent take the smallest term of what is left"
            }
        };
        let text = format!(
            "Write the heap as a sum of Fibonacci numbers, no two consecutive: {} = {}. The player to move wins exactly \
             when the smallest term may be taken. Here it is {smallest} and the limit is {}, {verdict}.",
            heap.tokens,
            shown.join(" + "),
            heap.largest_move()
        );
        Ok(Some(Lesson::preface(vec![Step::new("theorem", text)])))
    }
}

impl Tabulated for At<Fibonacci> {
    fn is_small(&self) -> bool {
        self.position.tokens.saturating_pow(2) / 2 <= STEPS_FOR_VALUE
    }
}

impl Stated for At<Fibonacci> {
    fn rules(&self, _: usize) -> Result<String> {
        let first = "game(n) -> game(n - k, 2*k) for k in 1..n - 1";
        Ok(format!("{first}; game(n, most) -> game(n - k, 2*k) for k in 1..min(n, most)"))
    }
}
