//! The least nimber that no option has.

use super::cells::UNSOLVED;
use crate::budget::meter::{Lease, Meter};
use crate::error::{Error, Result};
use crate::value::Play;

/// The nimbers of one position's options.
pub(super) struct Seen {
    /// `stamp` at each nimber seen. The length is a power of two above the nimber in any cell.
    marks: Vec<u8>,
    stamp: u8,
    /// Nimbers beyond `marks`, which only other games have.
    larger: Vec<u64>,
    lease: Lease,
}

impl Seen {
    pub(super) fn new(meter: &Meter) -> Seen {
        Seen { marks: vec![0; 64], stamp: 1, larger: Vec::new(), lease: meter.lease() }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.larger.clear();
        self.stamp = self.stamp.checked_add(1).unwrap_or_else(|| {
            self.marks.fill(0);
            1
        });
    }

    #[inline]
    pub(super) fn add(&mut self, nimber: u64) -> Result<()> {
        match usize::try_from(nimber).ok().and_then(|nimber| self.marks.get_mut(nimber)) {
            Some(mark) => *mark = self.stamp,
            None => self.lease.push(&mut self.larger, nimber)?,
        }
        Ok(())
    }

    /// Adds a nim-sum of cells, and says so, unless it has [`UNSOLVED`] set.
    #[inline(always)]
    pub(super) fn adder(&mut self) -> impl FnMut(u32) -> bool {
        let (stamp, marks) = (self.stamp, &mut self.marks[..]);
        move |nimber| marks.get_mut(nimber as usize).map(|mark| *mark = stamp).is_some()
    }

    /// The cell of the position. Under misère play one with no move counts 1.
    #[inline]
    pub(super) fn label(&mut self, play: Play) -> Result<u32> {
        let nimber = self.mex();
        self.admit(if play == Play::Misere && nimber == 0 && self.is_empty() { 1 } else { nimber })
    }

    fn is_empty(&self) -> bool {
        !self.marks.contains(&self.stamp) && self.larger.is_empty()
    }

    #[inline]
    fn mex(&mut self) -> u64 {
        // Reading a word straight after writing its bytes is slow, so the first few go one by one.
        let run = |marks: &[u8]| marks.iter().take_while(|&&mark| mark == self.stamp).count();
        if let few @ ..8 = run(&self.marks[..8]) {
            return few as u64;
        }
        let full = [self.stamp; 8];
        let start = 8 * self.marks.chunks_exact(8).take_while(|marks| *marks == full).count();
        let rest = run(&self.marks[start..]);
        let mut mex = (start + rest) as u64;
        if start + rest == self.marks.len() {
            self.larger.sort_unstable();
            self.larger.iter().for_each(|&nimber| mex += u64::from(nimber == mex));
        }
        mex
    }

    /// The cell for `nimber`, which can be marked from now on.
    #[inline]
    pub(super) fn admit(&mut self, nimber: u64) -> Result<u32> {
        if nimber >= UNSOLVED.into() {
            return Err(Error::limit("a game written as rules can have nimbers up to 2^31"));
        }
        while self.marks.len() as u64 <= nimber {
            let length = self.marks.len();
            self.lease.reserve(&mut self.marks, length)?;
            self.marks.resize(2 * length, 0);
            std::mem::take(&mut self.larger).into_iter().try_for_each(|nimber| self.add(nimber))?;
        }
        Ok(nimber as u32)
    }
}
