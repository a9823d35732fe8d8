//! Where a walk keeps its labels.

use std::hash::Hash;

use crate::budget::meter::{Lease, Meter};
use crate::budget::table::Table;
use crate::error::Result;

#[derive(Clone, Copy)]
pub(crate) enum Mark<L> {
    Unseen,
    /// On the current line of play.
    Open,
    /// Known to lead to a cycle.
    Cycles,
    Done(L),
}

impl<L> Mark<L> {
    #[inline]
    pub(crate) fn label(self) -> Option<L> {
        if let Mark::Done(label) = self { Some(label) } else { None }
    }
}

pub(crate) trait Marks<N, L> {
    fn get(&mut self, node: &N) -> Mark<L>;

    /// Marks an unseen node open, and pays for all the room that it will need.
    fn open(&mut self, node: &N, meter: &Meter) -> Result<()>;

    /// Changes the mark of an open node.
    fn update(&mut self, node: &N, mark: Mark<L>);
}

impl<N: Clone + Eq + Hash, L: Copy> Marks<N, L> for Table<N, Mark<L>> {
    #[inline]
    fn get(&mut self, node: &N) -> Mark<L> {
        Table::get(self, node).copied().unwrap_or(Mark::Unseen)
    }

    fn open(&mut self, node: &N, _: &Meter) -> Result<()> {
        self.insert(node.clone(), Mark::Open)
    }

    fn update(&mut self, node: &N, mark: Mark<L>) {
        if matches!(mark, Mark::Unseen) {
            self.remove(node);
        } else if let Some(old) = self.get_mut(node) {
            *old = mark;
        }
    }
}

/// The marks of nodes that are numbered from 0 up.
pub(crate) struct Dense<L> {
    marks: Vec<Mark<L>>,
    lease: Lease,
}

impl<L> Dense<L> {
    pub(crate) fn new(meter: &Meter) -> Self {
        Dense { marks: Vec::new(), lease: meter.lease() }
    }
}

impl<L: Copy> Marks<u32, L> for Dense<L> {
    #[inline]
    fn get(&mut self, &node: &u32) -> Mark<L> {
        self.marks.get(node as usize).copied().unwrap_or(Mark::Unseen)
    }

    fn open(&mut self, node: &u32, _: &Meter) -> Result<()> {
        let missing = (*node as usize + 1).saturating_sub(self.marks.len());
        self.lease.reserve(&mut self.marks, missing)?;
        self.marks.resize(self.marks.len() + missing, Mark::Unseen);
        self.update(node, Mark::Open);
        Ok(())
    }

    fn update(&mut self, &node: &u32, mark: Mark<L>) {
        self.marks[node as usize] = mark;
    }
}
