//! The period of a game on one heap.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::engine::heap::{Findings, Plan, Sequence, Summary, Surveys, Theorem, observe, survey};
use crate::engine::normal;
use crate::error::{Error, Result};
use crate::games::heap_game::Loaded;
use crate::position::Component;
use crate::ruleset::context::Context;
use crate::solver::Solver;

/// Where a ruleset with no periodicity theorem stops, unless it is told.
const USUAL_LAST_HEAP: u64 = 1000;

/// How [`Solver::period`] goes about its work.
#[derive(Clone, Debug, Default)]
pub struct PeriodOptions {
    to: Option<u64>,
    window: Option<u64>,
    save: Option<PathBuf>,
    frequencies: bool,
}

impl PeriodOptions {
    /// Keeps every value in memory, and goes on until a period is proved.
    pub fn new() -> PeriodOptions {
        PeriodOptions::default()
    }

    /// Stops at this heap, if no period is proved before.
    #[must_use]
    pub fn to(self, heap: u64) -> PeriodOptions {
        PeriodOptions { to: Some(heap), ..self }
    }

    /// Keeps memory flat, holding only the first `heaps` values and the latest. The run fails if the
    /// game turns out to need others.
    #[must_use]
    pub fn window(self, heaps: u64) -> PeriodOptions {
        PeriodOptions { window: Some(heaps), ..self }
    }

    /// Saves the run to `file` as it goes and when it stops, first resuming what the file holds.
    #[must_use]
    pub fn save(self, file: impl Into<PathBuf>) -> PeriodOptions {
        PeriodOptions { save: Some(file.into()), ..self }
    }

    /// Whether to count how many heaps have each value.
    #[must_use]
    pub fn frequencies(self, frequencies: bool) -> PeriodOptions {
        PeriodOptions { frequencies, ..self }
    }

    fn plan(&self) -> Plan<'_> {
        let PeriodOptions { to, window, frequencies, .. } = *self;
        Plan { to, window, save: self.save.as_deref(), frequencies }
    }
}

/// How well a period is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PeriodStatus {
    /// It holds for every heap.
    Proved,
    /// At least three repeats cover the last half of the heaps computed, and it may yet break.
    Observed,
    /// No pattern was found.
    None,
}

/// A division of values into rare and common ones, such that two common heaps make a rare option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SparseSpace {
    /// A value is common if it has an odd number of these bits.
    pub mask: u64,
    /// If present, it is the other way round at heaps with this remainder modulo 2.
    pub reversed_parity: Option<u64>,
    /// How many heaps have a rare value.
    pub rare_heaps: u64,
    /// The last of them.
    pub last_rare_heap: Option<u64>,
}

/// The answer to [`Solver::period`], under normal play. It prints as a report, or with `{:#}` on one
/// line, and serialises as the JSON of `grundy period`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Periodicity {
    /// The ruleset, in notation that reads back.
    pub ruleset: String,
    /// How well the period is known.
    pub status: PeriodStatus,
    /// The least period.
    pub period: Option<u64>,
    /// The least heap from which `G(n + period) = G(n) + saltus`.
    pub preperiod: Option<u64>,
    /// What each period adds to the values.
    pub saltus: Option<u64>,
    /// The last heap that the other fields cover: the last that a proof needed, or the last asked for.
    pub last_heap: u64,
    /// The largest value.
    pub max_value: u64,
    /// The first heap with that value.
    pub max_heap: u64,
    /// The sum of the values.
    pub value_sum: u128,
    /// How many heaps have value 0.
    pub p_positions: u64,
    /// What proves the period, in words.
    pub proof: Option<&'static str>,
    /// Whether the run dropped values. It can then prove a period, but not observe one.
    pub windowed: bool,
    /// The sparse space with the fewest rare heaps, for a game that splits heaps in two.
    pub sparse_space: Option<SparseSpace>,
    /// How many heaps have each value, if that was asked.
    pub frequencies: Option<Vec<u64>>,
}

impl Solver {
    /// Looks for the period of a game on one heap, such as `kayles`, `0.354` or `subtraction[2,5,7]`.
    ///
    /// Games other than subtraction games, codes and Grundy's game get an observed period at best,
    /// and stop at heap 1000 unless told otherwise.
    ///
    /// ```
    /// use grundy::{PeriodOptions, PeriodStatus, Solver};
    ///
    /// let kayles = Solver::new().period("kayles", &PeriodOptions::new())?;
    /// assert_eq!(kayles.status, PeriodStatus::Proved);
    /// assert_eq!((kayles.period, kayles.preperiod), (Some(12), Some(71)));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn period(&mut self, ruleset: &str, options: &PeriodOptions) -> Result<Periodicity> {
        let heap = self.ruleset(ruleset)?;
        let findings = match heap.heap_rules() {
            Some(rules) => self.request(|cx| survey(&rules, options.plan(), cx.meter)),
            None => self.request(|cx| tabulate(&heap, options, cx)),
        };
        Ok(Periodicity::new(&heap, findings?))
    }

    /// Does [`period`](Self::period) for many rulesets, spread over the threads. `each` gets the
    /// answers in order, with their indices, until it breaks. Each ruleset has the whole timeout.
    pub fn periods<B>(
        &mut self,
        rulesets: &[impl AsRef<str>],
        options: &PeriodOptions,
        mut each: impl FnMut(usize, Result<Periodicity>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>> {
        if options.save.is_some() && rulesets.len() > 1 {
            return Err(Error::input("a checkpoint holds one ruleset")
                .with_hint("run each with a file of its own"));
        }
        let heaps: Vec<Result<Component>> =
            rulesets.iter().map(|text| self.ruleset(text.as_ref())).collect();
        let jobs: Vec<_> = heaps.iter().flatten().filter_map(|heap| heap.heap_rules()).collect();
        let meter = self.meter.fork(self.meter.threads(), None);
        Ok(Surveys::run(&jobs, options.plan(), &meter, |surveys| {
            heaps.into_iter().enumerate().try_for_each(|(index, heap)| {
                let answer = heap.and_then(|heap| {
                    let findings = match heap.heap_rules() {
                        Some(_) => surveys.next_findings(),
                        None => self.request(|cx| tabulate(&heap, options, cx)),
                    };
                    Ok(Periodicity::new(&heap, findings?))
                });
                each(index, answer)
            })
        }))
    }

    /// Reads the size of a heap, which may be an expression such as `2**30`.
    pub fn heap_size(&mut self, text: &str) -> Result<u64> {
        self.meter.restart();
        crate::rules::heap_size(text, &self.registry, &self.meter)
            .map_err(|error| error.within(text))
    }

    /// Reads a checkpoint that [`PeriodOptions::save`] wrote, so that positions of its game need not
    /// be computed again. Call it before asking about them.
    pub fn load(&mut self, file: impl AsRef<Path>) -> Result<()> {
        self.request(|cx| {
            let sequence = Sequence::load(file.as_ref(), cx.meter)?;
            cx.given_table(|Loaded(loaded), _| loaded.push(sequence));
            Ok(())
        })
    }
}

/// What the general solver finds for a game that the heap engine does not know.
fn tabulate(empty: &Component, options: &PeriodOptions, cx: &mut Context) -> Result<Findings> {
    let name = empty.name();
    if options.save.is_some() || options.window.is_some() {
        return Err(Error::unsupported(format!(
            "a run of `{name}` can be neither saved nor windowed"
        ))
        .with_hint("that is for codes, subtraction games and Grundy's game"));
    }
    let (mut values, mut lease) = (Vec::new(), cx.meter.lease());
    let mut reported = cx.meter.elapsed();
    let last = options.to.unwrap_or(USUAL_LAST_HEAP);
    for size in 0..=last {
        let heap = empty
            .heap(size)
            .ok_or_else(|| Error::unsupported(format!("`{name}` has no heap of {size}")))?;
        let push = |nimber: u64| {
            let narrow = u32::try_from(nimber)
                .map_err(|_| Error::limit("the values no longer fit in 32 bits"))?;
            lease.push(&mut values, narrow)
        };
        let done = cx.tick(1).and_then(|()| Ok(normal::nimber(&heap, cx)?)).and_then(push);
        done.map_err(|error| error.after(format_args!("the run stopped at heap {size}")))?;
        if size % 16 == 0 && cx.meter.report_is_due(&mut reported) {
            cx.meter.report(&format!("heaps of {name}"), size, Some(last), "");
        }
    }
    let summary = Summary::of(&values, options.frequencies, cx.meter)?;
    Ok(Findings { period: observe(&values, cx.meter)?, theorem: None, summary, windowed: false })
}

impl Periodicity {
    fn new(heap: &Component, findings: Findings) -> Periodicity {
        let Findings { period, theorem, summary, windowed } = findings;
        Periodicity {
            ruleset: heap.name().to_owned(),
            status: match (theorem, period) {
                (Some(_), _) => PeriodStatus::Proved,
                (None, Some(_)) => PeriodStatus::Observed,
                (None, None) => PeriodStatus::None,
            },
            period: period.map(|period| period.period),
            preperiod: period.map(|period| period.preperiod),
            saltus: period.map(|period| period.saltus),
            last_heap: summary.last_heap,
            max_value: summary.max_value,
            max_heap: summary.max_heap,
            value_sum: summary.value_sum,
            p_positions: summary.zeros,
            proof: theorem.map(|theorem| match theorem {
                Theorem::SingleRange => "the formula for a single range of takes",
                Theorem::RepeatedWindow => "a repeated window as long as the largest take",
                Theorem::GuySmith => "Guy and Smith's theorem",
                Theorem::ThreeHeaps => "Guy and Smith's theorem for three heaps",
                Theorem::Saltus => "the theorem for a saltus that is a power of two",
                Theorem::SparseWindow => "a repeated window deeper than any split needed",
            }),
            windowed,
            sparse_space: summary.rarity.map(|rarity| SparseSpace {
                mask: rarity.space.mask as u64,
                reversed_parity: rarity.space.parity.map(|parity| parity as u64),
                rare_heaps: rarity.count,
                last_rare_heap: rarity.last,
            }),
            frequencies: summary.frequencies,
        }
    }
}
