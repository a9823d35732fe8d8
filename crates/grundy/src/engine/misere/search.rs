//! Who wins a sum of canonical forms.

use smallvec::SmallVec;

use super::forms::{Form, Forms, STAR, ZERO};
use super::genus::Tame;
use crate::budget::meter::{Meter, POSITIONS_PER_REPORT};
use crate::budget::table::Table;
use crate::error::Result;

/// Sorted forms, with no [`ZERO`] and at most one [`STAR`].
type Sum = SmallVec<[Form; 6]>;

fn normalise(sum: &mut Sum) {
    sum.sort_unstable();
    let (zeros, small) = (sum.partition_point(|&f| f == ZERO), sum.partition_point(|&f| f <= STAR));
    sum.drain(..small - (small - zeros) % 2);
}

/// Whether each sum that has been searched is lost for its mover.
pub(super) struct Outcomes(Table<Sum, bool>);

/// A sum, and the move to try next: the place of a form, and of one of its options.
struct Frame {
    sum: Sum,
    term: usize,
    option: usize,
}

impl Frame {
    fn next_option(&self, forms: &Forms) -> Option<Sum> {
        let mut after = self.sum.clone();
        let form = after.get_mut(self.term)?;
        *form = forms.options(*form)[self.option];
        normalise(&mut after);
        Some(after)
    }

    fn advance(&mut self, forms: &Forms) {
        let form = self.sum[self.term];
        self.option += 1;
        if self.option == forms.options(form).len() {
            (self.term, self.option) = (self.sum.partition_point(|&other| other <= form), 0);
        }
    }
}

impl Outcomes {
    pub(super) fn new(meter: &Meter) -> Outcomes {
        Outcomes(Table::new(meter))
    }

    fn known(&self, sum: &Sum, forms: &Forms) -> Option<bool> {
        if let [form] = sum[..] {
            return Some(forms.misere_nimber(form) == 0);
        }
        let tame = sum.iter().rev().try_fold(Tame::ENDED, |all, &f| Some(all.plus(forms.tame(f)?)));
        tame.map(|tame| tame.misere_nimber() == 0).or_else(|| self.0.get(sum).copied())
    }

    /// Whether the player to move loses the sum of `terms`.
    pub(super) fn is_lost(&mut self, terms: &[Form], forms: &Forms, meter: &Meter) -> Result<bool> {
        let mut root = Sum::from_slice(terms);
        normalise(&mut root);
        self.search(root, forms, meter).map_err(|error| {
            error.after(format_args!("the search had solved {} simplified sums", self.0.len()))
        })
    }

    fn search(&mut self, root: Sum, forms: &Forms, meter: &Meter) -> Result<bool> {
        let (mut line, mut lease) = (Vec::<Frame>::new(), meter.lease());
        loop {
            let next = line.last().map_or_else(|| Some(root.clone()), |top| top.next_option(forms));
            meter.tick(2 + next.as_ref().map_or(0, |sum| sum.len() as u64 / 8))?;
            let lost = match next.map(|sum| self.known(&sum, forms).ok_or(sum)) {
                None => true,
                Some(Ok(lost)) => match line.last_mut() {
                    None => return Ok(lost),
                    Some(_) if lost => false,
                    Some(top) => {
                        top.advance(forms);
                        continue;
                    }
                },
                Some(Err(sum)) => {
                    lease.grow(size_of_val(&sum[..]) as u64)?;
                    lease.push(&mut line, Frame { sum, term: 0, option: 0 })?;
                    continue;
                }
            };
            let Some(Frame { sum, .. }) = line.pop() else { return Ok(lost) };
            lease.shrink(size_of_val(&sum[..]) as u64);
            self.0.insert(sum, lost)?;
            if self.0.len().is_multiple_of(POSITIONS_PER_REPORT) {
                meter.report("simplified sums", self.0.len() as u64, None, "");
            }
        }
    }
}
