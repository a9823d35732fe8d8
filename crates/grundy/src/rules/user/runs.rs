//! Answers a run of a table's positions, by their nimbers or by the sieve.

use super::game::Book;
use super::search::Search;
use super::sieve::Sieves;
use super::survey::Surveys;
use crate::engine::plan::{Answered, Arguments, Detail, InRuns, Run};
use crate::engine::stop::{Stop, Tried};
use crate::error::Result;
use crate::position::{At, Component};
use crate::ruleset::context::Context;
use crate::value::Play;

/// After this much work the answers so far are handed over, so that rows keep coming.
const STEPS_PER_RUN: u64 = 1 << 20;

impl InRuns for At<Book> {
    fn takes_runs(&self) -> bool {
        self.is_plain(self.position.game) && self.handover(self.position.game).is_none()
    }

    fn with_arguments(&self, arguments: &[u64]) -> Component {
        self.game.component(self.state(self.position.game, arguments))
    }

    fn answer(
        &self,
        run: &Run,
        most: u64,
        detail: Detail,
        to: &mut Answered,
        cx: &mut Context,
    ) -> Tried<()> {
        let (game, play) = (self.position.game, detail.play());
        if self.answer_by_proof((run, most), detail, to, cx)? {
            return Ok(());
        }
        let (is_sieved, count) = match detail {
            Detail::Nimbers => (false, most),
            Detail::CheapNimbers => self.alike_in_cost(run, most, cx)?,
            Detail::Outcomes(_) => {
                (Sieves::would_pay(self, game, &run.at(most - 1), most, cx)?, most)
            }
        };
        if is_sieved {
            return Sieves::answer(self, game, (run, count), play, to, cx);
        } else if play == Play::Misere && self.signatures[game].splits {
            return Err(Stop::Unsuited);
        }
        Search::with(self, play, cx, |search, cx| {
            let (mut arguments, mut sorted) = (run.first.clone(), Arguments::new());
            let (unordered, start) = (self.signatures[game].unordered, cx.meter.steps());
            let arguments = &mut arguments[..];
            let is_along_last =
                matches!(&run.steps[..], [rest @ .., 1] if rest.iter().all(|&it| it == 0));
            while to.count < count && cx.meter.steps() - start < STEPS_PER_RUN {
                if is_along_last
                    && let found @ [_, ..] =
                        search.stretch(game, arguments, count - to.count, cx.meter)?
                {
                    found.iter().for_each(|&nimber| to.push(nimber.into(), detail));
                    arguments[arguments.len() - 1] += found.len() as u64;
                    continue;
                }
                if unordered {
                    sorted.clear();
                    sorted.extend_from_slice(arguments);
                    sorted.sort_unstable();
                }
                let nimber =
                    search.nimber(self, game, if unordered { &sorted } else { arguments }, cx)?;
                to.push(nimber.into(), detail);
                run.advance(arguments);
            }
            Ok(())
        })
    }
}

impl At<Book> {
    /// Whether the first member's nimber is costly, and of how many from there on the same is true.
    fn alike_in_cost(&self, run: &Run, most: u64, cx: &mut Context) -> Result<(bool, u64)> {
        Surveys::with(cx, |surveys, cx| {
            let mut is_costly = |place| {
                surveys.is_costly(self, &self.state(self.position.game, &run.at(place)), cx.meter)
            };
            let (first, mut count) = (is_costly(0)?, 1);
            while count < most && is_costly(count)? == first {
                count += 1;
            }
            Ok((first, count))
        })
    }
}
