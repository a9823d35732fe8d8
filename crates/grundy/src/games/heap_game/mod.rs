//! Any game that the heap engine computes: subtraction games, take-and-break codes, Grundy's game.

mod filtered;
mod lesson;
mod options;
mod splits;
mod table_top;

use crate::games::stated::Stated;
use std::ops::RangeInclusive;

use crate::budget::meter::within_reach;
use crate::engine::heap::{HeapRules, Sequence, Way, outweighs_sequence, range_nimber};
use crate::engine::heaps::{HeapFilter, HeapTheory};
use crate::error::Result;
use crate::position::{At, MoveSink, Presented, Spelling, offers};
use crate::ruleset::context::Context;
use crate::ruleset::lesson::{Lesson, Step};
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor};
use crate::ruleset::scene::Scene;
use crate::ruleset::words::MoveWords;
use crate::ruleset::{Effort, Ruleset};
use crate::value::{Method, Play};

pub(crate) struct HeapGame {
    pub(crate) name: String,
    pub(crate) rules: HeapRules,
}

/// Sequences from checkpoints, which serve every game with their rules.
#[derive(Default)]
pub(crate) struct Loaded(pub(crate) Vec<Sequence>);

/// The sequences of the simpler games that large heaps have been reduced to.
#[derive(Default)]
struct Reduced(Vec<Sequence>);

/// How many heaps have been left to a search; `None` once the sequence has proved too long.
struct Searched(Option<u64>);

/// Computes `sequence` as far as `heap`.
fn reach(sequence: &mut Sequence, heap: u64, cx: &mut Context) -> Result<()> {
    sequence.reach(heap, cx.meter)?;
    cx.rely_on(if sequence.rests_on_period(heap) { Method::Period } else { Method::Search });
    Ok(())
}

impl HeapGame {
    /// Ferguson: misère play only swaps the values 0 and 1 of a subtraction game, as in a Nim heap.
    pub(crate) fn is_subtraction(&self) -> bool {
        matches!(self.rules, HeapRules::Subtraction(_))
    }

    /// Lends the nim-sequence, known as far as `heap`.
    pub(crate) fn sequence<T>(
        &self,
        heap: u64,
        cx: &mut Context,
        work: impl FnOnce(&Sequence, &mut Context) -> T,
    ) -> Result<T> {
        let lend = |sequence: &mut Sequence, cx: &mut Context| {
            reach(sequence, heap, cx).map(|()| work(sequence, cx))
        };
        cx.table(
            |_| None,
            |own: &mut Option<Sequence>, cx| {
                if let Some(own) = own {
                    return lend(own, cx);
                }
                cx.given_table(|Loaded(loaded), cx| {
                    let loaded = loaded.iter_mut().find(|loaded| *loaded.rules() == self.rules);
                    match loaded {
                        Some(loaded) => lend(loaded, cx),
                        None => lend(own.insert(Sequence::new(self.rules.clone(), cx.meter)), cx),
                    }
                })
            },
        )
    }

    /// The nimber from the sequence, once this game's searches have cost as much as that would.
    fn instead_of_search(&self, heap: u64, cx: &mut Context) -> Result<Option<u64>> {
        cx.rely_on(Method::Search);
        cx.table(
            |_| Searched(Some(0)),
            |Searched(searched), cx| {
                *searched = searched.map(|positions| positions + 1);
                if searched.is_none_or(|positions| !outweighs_sequence(positions, heap)) {
                    return Ok(None);
                }
                let found = within_reach(self.sequence(heap, cx, |values, _| values.get(heap)))?;
                Ok(found.inspect_err(|_| *searched = None).ok().flatten())
            },
        )
    }

    /// See [`HeapTheory::nimbers`].
    pub(crate) fn run(&self, sizes: RangeInclusive<u64>, cx: &mut Context) -> Result<Vec<u64>> {
        match self.rules.way(*sizes.end()) {
            Way::Range(range) => Ok(sizes.map(|heap| range_nimber(range, heap)).collect()),
            Way::Sequence => self.sequence(*sizes.end(), cx, |sequence, _| {
                sizes.map_while(|heap| sequence.get(heap)).collect()
            }),
            Way::Reduced(..) | Way::Search => Ok(Vec::new()),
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

    fn effort(&self, &heap: &u64) -> Option<Effort> {
        options::effort(&self.rules, heap)
    }

    fn normal_nimber(&self, &heap: &u64, cx: &mut Context) -> Result<Option<u64>> {
        match self.rules.way(heap) {
            Way::Sequence => self.sequence(heap, cx, |sequence, _| sequence.get(heap)),
            Way::Range(range) => Ok(Some(range_nimber(range, heap))),
            Way::Reduced(rules, heap) => cx.table(
                |_| Reduced::default(),
                |Reduced(all), cx| {
                    let index = all.iter().position(|known| *known.rules() == rules);
                    let index = index.unwrap_or(all.len());
                    all.extend((index == all.len()).then(|| Sequence::new(rules, cx.meter)));
                    reach(&mut all[index], heap, cx).map(|()| all[index].get(heap))
                },
            ),
            Way::Search => self.instead_of_search(heap, cx),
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
        match self.rules.way(heap) {
            Way::Reduced(..) | Way::Search => return Ok(false),
            Way::Range(range) => options::in_range_with_nimber(range, heap, nimber, found)?,
            Way::Sequence => self.sequence(heap, cx, |sequence, cx| {
                options::with_nimber(&self.rules, sequence, heap, nimber, cx, found)
            })??,
        }
        Ok(true)
    }

    fn heap(&self, _: &u64, size: u64) -> Option<u64> {
        Some(size)
    }

    offers!(Presented, HeapTheory, Stated);
}

impl Presented for At<HeapGame> {
    fn spelling(&self) -> Option<Spelling<'_>> {
        Some(Spelling::Listed(&self.name))
    }

    fn is_written_as_size(&self) -> bool {
        true
    }

    fn noun(&self) -> &'static str {
        "heap"
    }

    fn scene(&self) -> Result<Option<Scene>> {
        self.picture(self.position).map(Some)
    }

    fn read_move(&self, words: &MoveWords, sink: &mut MoveSink) -> Shortcut {
        self.typed_move(self.position, words, &mut self.game.erasing(sink))
    }

    fn lesson(&self, play: Play, cx: &mut Context) -> Result<Option<Lesson>> {
        let HeapRules::Subtraction(set) = &self.rules else { return Ok(None) };
        self.subtraction_lesson(set, self.position, play, cx)
    }

    fn nimber_reason(&self, cx: &mut Context) -> Result<Option<Step>> {
        self.period_used(self.position, cx)
    }
}

impl HeapTheory for At<HeapGame> {
    fn acts_as_nim_heap(&self) -> bool {
        self.is_subtraction()
    }

    fn nimbers(&self, sizes: RangeInclusive<u64>, cx: &mut Context) -> Result<Vec<u64>> {
        self.run(sizes, cx)
    }

    fn moves_passing(
        &self,
        filter: &mut HeapFilter,
        cx: &Context,
        sink: &mut MoveSink,
    ) -> Shortcut {
        let heap = self.position;
        let visit = &mut self.game.erasing(sink);
        let found = &mut |left: &[u64]| leave(heap, left, visit);
        filtered::passing(&self.rules, heap, filter, cx.meter, found).map(|()| true)
    }

    fn rules(&self) -> Option<HeapRules> {
        Some(self.rules.clone())
    }
}

impl Stated for At<HeapGame> {
    fn rules(&self, _: usize) -> Result<String> {
        let rules: Vec<String> = match &self.rules {
            HeapRules::Subtraction(set) => {
                let take = |takes: &RangeInclusive<u64>| {
                    format!("game(n) -> game(n - k) for k in {}..{}", takes.start(), takes.end())
                };
                set.iter().map(take).collect()
            }
            HeapRules::Code(digits) if digits.iter().all(|&digit| digit < 4) => {
                let when = |digit: u8| ["<", "==", ">", ">="][usize::from(digit)];
                let take =
                    |(k, &digit)| format!("game(n) -> game(n - {k}) if n {} {k}", when(digit));
                digits.iter().enumerate().map(take).collect()
            }
            _ => return Err(crate::error::Error::unsupported("has moves that leave sums")),
        };
        Ok(rules.join("\n"))
    }
}
