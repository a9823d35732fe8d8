//! A directed graph in compressed rows, with its reverse.

use super::{NONE, filled};
use crate::budget::meter::{Lease, Meter};
use crate::error::{Error, Result};

/// A list of vertices for each vertex.
pub(super) struct Rows {
    starts: Vec<u32>,
    items: Vec<u32>,
    _lease: Lease,
}

impl Rows {
    /// Puts the second of each pair in the row of the first, keeping their order.
    pub(super) fn group(
        rows: usize,
        pairs: impl Iterator<Item = [u32; 2]> + Clone,
        meter: &Meter,
    ) -> Result<Rows> {
        let mut lease = meter.lease();
        // Two places up while counting and one while filling, so that each ends in its own.
        let mut starts = filled(0, rows + 2, &mut lease)?;
        pairs.clone().try_for_each(|[row, _]| {
            starts[row as usize + 2] += 1;
            meter.tick(1)
        })?;
        for row in 2..starts.len() {
            starts[row] += starts[row - 1];
        }
        let mut items = filled(0, starts[rows + 1] as usize, &mut lease)?;
        pairs.into_iter().try_for_each(|[row, item]| {
            let next = &mut starts[row as usize + 1];
            items[*next as usize] = item;
            *next += 1;
            meter.tick(1)
        })?;
        starts.pop();
        Ok(Rows { starts, items, _lease: lease })
    }

    #[inline]
    pub(super) fn row(&self, row: u32) -> &[u32] {
        &self.items[self.starts[row as usize] as usize..self.starts[row as usize + 1] as usize]
    }

    fn drop_repeats(&mut self, meter: &Meter) -> Result<()> {
        let (rows, mut lease) = (self.starts.len() - 1, meter.lease());
        let mut last_row = filled(NONE, rows, &mut lease)?;
        let mut kept = 0;
        for row in 0..rows {
            let range = self.starts[row] as usize..self.starts[row + 1] as usize;
            meter.tick(range.len() as u64)?;
            self.starts[row] = kept as u32;
            for at in range {
                let item = self.items[at];
                self.items[kept] = item;
                kept += usize::from(last_row[item as usize] != row as u32);
                last_row[item as usize] = row as u32;
            }
        }
        self.starts[rows] = kept as u32;
        self.items.truncate(kept);
        Ok(())
    }

    fn postorder(&self, lease: &mut Lease, meter: &Meter) -> Result<Vec<u32>> {
        let rows = self.starts.len() - 1;
        let mut order = Vec::new();
        lease.reserve(&mut order, rows)?;
        let mut scratch = meter.lease();
        scratch.grow(rows as u64)?;
        let mut seen = vec![false; rows];
        // Each vertex on the path, with how many of its followers have been tried.
        let mut path: Vec<(u32, u32)> = Vec::new();
        for root in 0..rows as u32 {
            if !std::mem::replace(&mut seen[root as usize], true) {
                scratch.push(&mut path, (root, 0))?;
            }
            while let Some((vertex, tried)) = path.last_mut() {
                let rest = &self.row(*vertex)[*tried as usize..];
                let skipped = rest.iter().take_while(|&&next| seen[next as usize]).count();
                meter.tick(skipped as u64 + 1)?;
                if let Some(&next) = rest.get(skipped) {
                    *tried += skipped as u32 + 1;
                    seen[next as usize] = true;
                    scratch.push(&mut path, (next, 0))?;
                } else {
                    order.push(*vertex);
                    path.pop();
                }
            }
        }
        Ok(order)
    }
}

/// A game graph on the vertices 0, 1, ..., with no arc repeated.
pub(crate) struct Digraph {
    forward: Rows,
    backward: Rows,
    /// The vertices as a depth-first search leaves them. A vertex comes after all that it
    /// reaches, except those of its own strongly connected component.
    pub(super) postorder: Vec<u32>,
    _lease: Lease,
}

impl Digraph {
    /// The graph of these `[source, target]` arcs. Each vertex's moves keep their order.
    pub(crate) fn new(vertices: usize, arcs: Vec<[u32; 2]>, meter: &Meter) -> Result<Digraph> {
        if vertices.max(arcs.len()) >= NONE as usize - 1 {
            return Err(Error::limit("a graph may have at most 4 billion vertices and arcs"));
        }
        let mut forward = Rows::group(vertices, arcs.iter().copied(), meter)?;
        drop(arcs);
        forward.drop_repeats(meter)?;
        let reversed = (0..vertices as u32)
            .flat_map(|source| forward.row(source).iter().map(move |&target| [target, source]));
        let backward = Rows::group(vertices, reversed, meter)?;
        let mut lease = meter.lease();
        let postorder = forward.postorder(&mut lease, meter)?;
        Ok(Digraph { forward, backward, postorder, _lease: lease })
    }

    pub(crate) fn vertex_count(&self) -> usize {
        self.forward.starts.len() - 1
    }

    pub(crate) fn arc_count(&self) -> usize {
        self.forward.items.len()
    }

    pub(crate) fn vertices(&self) -> std::ops::Range<u32> {
        0..self.vertex_count() as u32
    }

    /// The vertices that one move from `vertex` reaches.
    #[inline]
    pub(crate) fn followers(&self, vertex: u32) -> &[u32] {
        self.forward.row(vertex)
    }

    #[inline]
    pub(super) fn leaders(&self, vertex: u32) -> &[u32] {
        self.backward.row(vertex)
    }
}
