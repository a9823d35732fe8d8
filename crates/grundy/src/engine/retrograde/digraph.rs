//! A directed graph in compressed rows, with its reverse.

use std::ops::Range;

use super::{NONE, filled};
use crate::budget::meter::{Lease, Meter};
use crate::error::{Error, Result};

/// A list of vertices for each vertex.
pub(super) struct Rows {
    starts: Vec<u32>,
    items: Vec<u32>,
    lease: Lease,
}

impl Rows {
    pub(super) fn new(meter: &Meter) -> Rows {
        Rows { starts: vec![0], items: Vec::new(), lease: meter.lease() }
    }

    /// Adds rows until there are `rows`, with the second of each pair in the row of the first.
    pub(super) fn append(
        &mut self,
        rows: usize,
        pairs: impl Iterator<Item = [u32; 2]> + Clone,
        meter: &Meter,
    ) -> Result<()> {
        let Rows { starts, items, lease } = self;
        let first = starts.len() - 1;
        lease.reserve(starts, rows + 1 - first)?;
        // Two places up while counting and one while filling, so that each ends in its own.
        starts.push(items.len() as u32);
        starts.resize(rows + 2, 0);
        pairs.clone().try_for_each(|[row, _]| {
            starts[row as usize + 2] += 1;
            meter.tick(1)
        })?;
        for row in first + 2..starts.len() {
            starts[row] += starts[row - 1];
        }
        let (old, total) = (items.len(), starts[rows + 1] as usize);
        lease.reserve(items, total - old)?;
        items.resize(total, 0);
        pairs.into_iter().try_for_each(|[row, item]| {
            let next = &mut starts[row as usize + 1];
            items[*next as usize] = item;
            *next += 1;
            meter.tick(1)
        })?;
        starts.pop();
        Ok(())
    }

    #[inline]
    pub(super) fn row(&self, row: u32) -> &[u32] {
        &self.items[self.starts[row as usize] as usize..self.starts[row as usize + 1] as usize]
    }

    /// Leaves each arc within the last stratum once.
    fn drop_repeats(&mut self, stratum: Range<u32>, meter: &Meter) -> Result<()> {
        let mut lease = meter.lease();
        let mut last_row = filled(NONE, stratum.len(), &mut lease)?;
        let mut kept = self.starts[stratum.start as usize] as usize;
        for row in stratum.clone() {
            let range = self.starts[row as usize] as usize..self.starts[row as usize + 1] as usize;
            meter.tick(range.len() as u64)?;
            self.starts[row as usize] = kept as u32;
            for at in range {
                let item = self.items[at];
                self.items[kept] = item;
                let last = last_row.get_mut(item.wrapping_sub(stratum.start) as usize);
                kept += usize::from(last.is_none_or(|last| std::mem::replace(last, row) != row));
            }
        }
        self.starts[stratum.end as usize] = kept as u32;
        self.items.truncate(kept);
        Ok(())
    }

    /// Appends the stratum's vertices to `order`, which has room, as a depth-first search leaves them.
    fn postorder(&self, stratum: Range<u32>, order: &mut Vec<u32>, meter: &Meter) -> Result<()> {
        let (first, mut lease) = (stratum.start, meter.lease());
        lease.grow(stratum.len() as u64)?;
        let mut seen = vec![false; stratum.len()];
        let mut is_new = |vertex: u32| {
            let seen = seen.get_mut(vertex.wrapping_sub(first) as usize);
            seen.is_some_and(|seen| !std::mem::replace(seen, true))
        };
        // Each vertex on the path, with how many of its followers have been tried.
        let mut path: Vec<(u32, u32)> = Vec::new();
        for root in stratum {
            if is_new(root) {
                lease.push(&mut path, (root, 0))?;
            }
            while let Some((vertex, tried)) = path.last_mut() {
                let rest = &self.row(*vertex)[*tried as usize..];
                let skipped = rest.iter().take_while(|&&next| !is_new(next)).count();
                meter.tick(skipped as u64 + 1)?;
                if let Some(&next) = rest.get(skipped) {
                    *tried += skipped as u32 + 1;
                    lease.push(&mut path, (next, 0))?;
                } else {
                    order.push(*vertex);
                    path.pop();
                }
            }
        }
        Ok(())
    }
}

/// A game graph on the vertices 0, 1, ..., with no arc repeated within a stratum.
pub(crate) struct Digraph {
    forward: Rows,
    /// The arcs within each stratum.
    backward: Rows,
    postorder: Vec<u32>,
    /// The first vertex of each stratum, and then the count of all.
    bounds: Vec<u32>,
    lease: Lease,
}

impl Digraph {
    pub(crate) fn empty(meter: &Meter) -> Digraph {
        let (forward, backward) = (Rows::new(meter), Rows::new(meter));
        Digraph { forward, backward, postorder: Vec::new(), bounds: vec![0], lease: meter.lease() }
    }

    /// The graph of these `[source, target]` arcs. Each vertex's moves keep their order.
    pub(crate) fn new(vertices: usize, arcs: Vec<[u32; 2]>, meter: &Meter) -> Result<Digraph> {
        let mut graph = Digraph::empty(meter);
        graph.grow(vertices, arcs, meter).map(|()| graph)
    }

    /// Adds a stratum with its arcs, to make `vertices` in all. A failure spoils the graph.
    pub(crate) fn grow(
        &mut self,
        vertices: usize,
        arcs: Vec<[u32; 2]>,
        meter: &Meter,
    ) -> Result<()> {
        if vertices.max(self.arc_count() + arcs.len()) >= NONE as usize - 1 {
            return Err(Error::limit("a graph may have at most 4 billion vertices and arcs"));
        }
        let stratum = self.vertex_count() as u32..vertices as u32;
        self.forward.append(vertices, arcs.iter().copied(), meter)?;
        drop(arcs);
        self.forward.drop_repeats(stratum.clone(), meter)?;
        let reversed = stratum.clone().flat_map(|source| {
            let within = self.forward.row(source).iter().filter(|&&next| next >= stratum.start);
            within.map(move |&target| [target, source])
        });
        self.backward.append(vertices, reversed, meter)?;
        self.lease.reserve(&mut self.postorder, stratum.len())?;
        self.lease.push(&mut self.bounds, stratum.end)?;
        self.forward.postorder(stratum, &mut self.postorder, meter)
    }

    /// The strata from the one that starts at `vertex` on.
    pub(super) fn strata_from(&self, vertex: u32) -> impl Iterator<Item = Range<u32>> {
        let bounds = &self.bounds[self.bounds.partition_point(|&bound| bound < vertex)..];
        bounds.windows(2).map(|pair| pair[0]..pair[1])
    }

    /// The vertices as a depth-first search leaves them. A vertex comes after all that it reaches,
    /// except those of its own strongly connected component.
    pub(super) fn postorder(&self, stratum: &Range<u32>) -> &[u32] {
        &self.postorder[stratum.start as usize..stratum.end as usize]
    }

    pub(crate) fn vertex_count(&self) -> usize {
        self.forward.starts.len() - 1
    }

    pub(crate) fn arc_count(&self) -> usize {
        self.forward.items.len()
    }

    pub(crate) fn vertices(&self) -> Range<u32> {
        0..self.vertex_count() as u32
    }

    /// The vertices that one move from `vertex` reaches.
    #[inline]
    pub(crate) fn followers(&self, vertex: u32) -> &[u32] {
        self.forward.row(vertex)
    }

    /// The vertices of its own stratum that have a move to `vertex`.
    #[inline]
    pub(super) fn leaders(&self, vertex: u32) -> &[u32] {
        self.backward.row(vertex)
    }
}
