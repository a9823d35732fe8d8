//! Who wins a sum of canonical forms.

use smallvec::SmallVec;

use super::forms::{Form, Forms, STAR, ZERO};
use super::genus::Tame;
use crate::budget::meter::Meter;
use crate::budget::table::Table;
use crate::engine::stop::Tried;
use crate::engine::walk::{self, Fold, Mark, Marks, Queue};
use crate::error::{Error, Result};

/// Sorted forms, with no [`ZERO`] and at most one [`STAR`].
type Sum = SmallVec<[Form; 6]>;

fn normalise(sum: &mut Sum) {
    sum.sort_unstable();
    let (zeros, small) = (sum.partition_point(|&f| f == ZERO), sum.partition_point(|&f| f <= STAR));
    sum.drain(..small - (small - zeros) % 2);
}

/// Whether each sum that has been searched is lost for its mover.
pub(super) struct Outcomes(Table<Sum, Mark<bool>>);

impl Outcomes {
    pub(super) fn new(meter: &Meter) -> Outcomes {
        Outcomes(Table::new(meter))
    }

    fn known(&self, sum: &Sum, forms: &Forms) -> Option<bool> {
        if let [form] = sum[..] {
            return Some(forms.misere_nimber(form) == 0);
        }
        let tame = sum.iter().rev().try_fold(Tame::ENDED, |all, &f| Some(all.plus(forms.tame(f)?)));
        tame.map(|tame| tame.misere_nimber() == 0).or_else(|| self.0.get(sum)?.label())
    }

    /// Whether the player to move loses the sum of `terms`.
    pub(super) fn is_lost(&mut self, terms: &[Form], forms: &Forms, meter: &Meter) -> Result<bool> {
        let mut root = Sum::from_slice(terms);
        normalise(&mut root);
        if let Some(lost) = self.known(&root, forms) {
            return Ok(lost);
        }
        walk::label(&mut Search { outcomes: self, forms, meter }, root, meter).map_err(|stop| {
            let solved = self.0.len();
            Error::from(stop).after(format_args!("the search had solved {solved} simplified sums"))
        })
    }
}

struct Search<'a> {
    outcomes: &'a mut Outcomes,
    forms: &'a Forms,
    meter: &'a Meter,
}

impl Fold for Search<'_> {
    type Node = Sum;
    type Label = bool;
    /// The move to try next: the place of a form, and of one of its options.
    type Progress = (usize, usize);

    fn marks(&mut self) -> &mut impl Marks<Sum, bool> {
        &mut self.outcomes.0
    }

    fn advance(
        &mut self,
        sum: &Sum,
        (term, option): &mut (usize, usize),
        queue: &mut Queue<Sum>,
    ) -> Tried<Option<bool>> {
        while let Some(&form) = sum.get(*term) {
            let Some(&moved) = self.forms.options(form).get(*option) else {
                (*term, *option) = (sum.partition_point(|&other| other <= form), 0);
                continue;
            };
            self.meter.tick(2 + sum.len() as u64 / 8)?;
            let mut after = sum.clone();
            after[*term] = moved;
            normalise(&mut after);
            match self.outcomes.known(&after, self.forms) {
                Some(true) => return Ok(Some(false)),
                Some(false) => *option += 1,
                None => return Ok(queue.push(after).map(|()| None)?),
            }
        }
        Ok(Some(true))
    }

    fn task(&self, _: &Sum) -> String {
        "simplified sums".into()
    }
}
