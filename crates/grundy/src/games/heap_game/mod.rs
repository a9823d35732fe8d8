//! Any game that the heap engine computes: subtraction games, take-and-break codes, Grundy's game.

mod filtered;
mod lesson;
mod options;
mod splits;
mod table_top;

use crate::engine::heap::{HeapRules, Sequence, range_nimber};
use crate::engine::misere::quotient::HeapFilter;
use crate::error::Result;
use crate::ruleset::context::Context;
use crate::ruleset::lesson::{Lesson, Step};
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor};
use crate::ruleset::scene::Scene;
use crate::ruleset::words::MoveWords;
use crate::ruleset::{Effort, Ruleset, Spelling};
use crate::value::{Method, Play};

pub(crate) struct HeapGame {
    pub(crate) name: String,
    pub(crate) rules: HeapRules,
}

/// Sequences from checkpoints, until a game with their rules asks for one.
#[derive(Default)]
pub(crate) struct Loaded(pub(crate) Vec<Sequence>);

impl HeapGame {
    /// The loaded sequence of this game, or else a new one.
    fn start(&self, cx: &mut Context) -> Sequence {
        cx.shared_table(
            |_| Loaded::default(),
            |Loaded(loaded), cx| match loaded
                .iter()
                .position(|sequence| *sequence.rules() == self.rules)
            {
                Some(found) => loaded.swap_remove(found),
                None => Sequence::new(self.rules.clone(), cx.meter),
            },
        )
    }

    /// Lends the nim-sequence, known as far as `heap`.
    pub(crate) fn sequence<T>(
        &self,
        heap: u64,
        cx: &mut Context,
        work: impl FnOnce(&Sequence, &mut Context) -> T,
    ) -> Result<T> {
        cx.table(
            |_| None,
            |sequence: &mut Option<Sequence>, cx| {
                let sequence = sequence.get_or_insert_with(|| self.start(cx));
                sequence.reach(heap, cx.meter)?;
                let periodic = sequence.proof().is_some_and(|proof| heap > proof.checked_to);
                cx.rely_on(if periodic { Method::Period } else { Method::Search });
                Ok(work(sequence, cx))
            },
        )
    }

    /// The least and the most that may be taken, if every amount between them may be too.
    fn single_range(&self) -> Option<(u64, u64)> {
        match &self.rules {
            HeapRules::Subtraction(set) if set.len() == 1 => Some((*set[0].start(), *set[0].end())),
            _ => None,
        }
    }
}

/// The words for the move from `heap` that leaves the heaps in `left`.
fn label(heap: u64, left: &[u64]) -> String {
    let taken = heap - left.iter().sum::<u64>();
    let heaps = match left {
        [a, b] => format!("{a} and {b}"),
        [a, b, c] => format!("{a}, {b} and {c}"),
        _ => return format!("take {taken}"),
    };
    if taken == 0 {
        format!("split into {heaps}")
    } else {
        format!("take {taken}, leaving {heaps}")
    }
}

fn leave(heap: u64, left: &[u64], visit: &mut impl Visitor<u64>) -> Visit {
    visit(Move::to_sum(left).label(&|| label(heap, left)))
}

impl Ruleset for HeapGame {
    type Position = u64;

    fn name(&self) -> &str {
        &self.name
    }

    fn moves(&self, &heap: &u64, visit: &mut impl Visitor<u64>) -> Visit {
        options::all(&self.rules, heap, &mut |left| leave(heap, left, visit))
    }

    fn spelling(&self, _: &u64) -> Spelling<'_> {
        Spelling::Listed(&self.name)
    }

    fn noun(&self, _: &u64) -> &'static str {
        "heap"
    }

    fn effort(&self, &heap: &u64) -> Option<Effort> {
        options::effort(&self.rules, heap)
    }

    fn normal_nimber(&self, &heap: &u64, cx: &mut Context) -> Result<Option<u64>> {
        match self.single_range() {
            Some(range) => Ok(Some(range_nimber(range, heap))),
            None => self.sequence(heap, cx, |sequence, _| sequence.get(heap)),
        }
    }

    fn normal_moves_to(
        &self,
        &heap: &u64,
        nimber: u64,
        cx: &mut Context,
        visit: &mut impl Visitor<u64>,
    ) -> Shortcut {
        let found = &mut |left: &[u64]| leave(heap, left, visit);
        match self.single_range() {
            Some(range) => options::in_range_with_nimber(range, heap, nimber, found)?,
            None => self.sequence(heap, cx, |sequence, cx| {
                options::with_nimber(&self.rules, sequence, heap, nimber, cx, found)
            })??,
        }
        Ok(true)
    }

    /// Ferguson: misère play only swaps the values 0 and 1 of a subtraction game, as in a Nim heap.
    fn misere_like_nim_heap(&self, _: &u64) -> bool {
        matches!(self.rules, HeapRules::Subtraction(_))
    }

    fn heap(&self, _: &u64, size: u64) -> Option<u64> {
        Some(size)
    }

    fn heap_moves_passing(
        &self,
        &heap: &u64,
        filter: &mut HeapFilter,
        cx: &mut Context,
        visit: &mut impl Visitor<u64>,
    ) -> Shortcut {
        let found = &mut |left: &[u64]| leave(heap, left, visit);
        filtered::passing(&self.rules, heap, filter, cx.meter, found).map(|()| true)
    }

    fn heap_rules(&self, _: &u64) -> Option<HeapRules> {
        Some(self.rules.clone())
    }

    fn scene(&self, &heap: &u64) -> Result<Option<Scene>> {
        self.picture(heap).map(Some)
    }

    fn read_move(&self, &heap: &u64, words: &MoveWords, visit: &mut impl Visitor<u64>) -> Shortcut {
        self.typed_move(heap, words, visit)
    }

    fn lesson(&self, &heap: &u64, play: Play, cx: &mut Context) -> Result<Option<Lesson>> {
        let HeapRules::Subtraction(set) = &self.rules else { return Ok(None) };
        self.subtraction_lesson(set, heap, play, cx).map(Some)
    }

    fn nimber_reason(&self, &heap: &u64, cx: &mut Context) -> Result<Option<Step>> {
        self.period_used(heap, cx)
    }
}
