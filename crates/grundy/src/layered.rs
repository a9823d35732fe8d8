//! Orders and spaces the nodes of a drawing in rows, after Sugiyama.

use std::ops::Range;

/// Keeps a picture the same on every machine.
pub(crate) fn rounded(coordinate: f64) -> f64 {
    (coordinate * 100.0).round() / 100.0
}

pub(crate) struct Layered {
    /// The row of each node.
    pub(crate) levels: Vec<usize>,
    /// The nodes of each row, from left to right.
    pub(crate) rows: Vec<Vec<usize>>,
    /// Where each node is along its row.
    pub(crate) across: Vec<f64>,
    /// Without repeats.
    neighbours: Vec<Vec<usize>>,
    /// The far end of each link that starts at a node.
    onward: Vec<Vec<usize>>,
}

impl Layered {
    /// Each link leads to another node in the same row or in the next.
    pub(crate) fn new(levels: Vec<usize>, links: impl IntoIterator<Item = [usize; 2]>) -> Layered {
        let mut rows = vec![Vec::new(); levels.iter().max().map_or(0, |last| last + 1)];
        levels.iter().enumerate().for_each(|(node, &level)| rows[level].push(node));
        let mut neighbours = vec![Vec::new(); levels.len()];
        let mut onward = neighbours.clone();
        for [a, b] in links {
            onward[a].push(b);
            if !neighbours[a].contains(&b) {
                neighbours[a].push(b);
                neighbours[b].push(a);
            }
        }
        Layered { across: vec![0.0; levels.len()], levels, rows, neighbours, onward }
    }

    /// The level of each row in turn: rising in an even sweep, and falling in an odd one.
    pub(crate) fn sweep(&self, sweep: usize) -> impl Iterator<Item = usize> + use<> {
        let count = self.rows.len();
        (0..count).map(move |step| if sweep.is_multiple_of(2) { step } else { count - 1 - step })
    }

    /// The mean place of a node's neighbours at the chosen levels, or its own if it has none.
    fn pull(&self, node: usize, chosen: &dyn Fn(usize) -> bool) -> f64 {
        let near = self.neighbours[node].iter().filter(|&&other| chosen(self.levels[other]));
        let (sum, count) = near.fold((0.0, 0.0), |(sum, n), &to| (sum + self.across[to], n + 1.0));
        if count > 0.0 { sum / count } else { self.across[node] }
    }

    /// Sorts each row by its neighbours in the rows just swept, and keeps the order with the fewest
    /// crossings. Meanwhile a node stands at `place(index, length of its row)`.
    pub(crate) fn untangle(&mut self, sweeps: Range<usize>, place: fn(f64, f64) -> f64) {
        let number = |this: &mut Layered, level: usize| {
            for (index, &node) in this.rows[level].iter().enumerate() {
                this.across[node] = place(index as f64, this.rows[level].len() as f64);
            }
        };
        self.sweep(0).for_each(|level| number(self, level));
        let mut best = (self.crossings(), self.rows.clone());
        for sweep in sweeps {
            for level in self.sweep(sweep) {
                let swept = |other| (other < level) == sweep.is_multiple_of(2);
                let pulled = self.rows[level].iter().map(|&node| (self.pull(node, &swept), node));
                let mut row: Vec<_> = pulled.collect();
                row.sort_by(|a, b| a.0.total_cmp(&b.0));
                self.rows[level] = row.into_iter().map(|(_, node)| node).collect();
                number(self, level);
            }
            let crossings = self.crossings();
            if crossings < best.0 {
                best = (crossings, self.rows.clone());
            }
        }
        self.rows = best.1;
        self.sweep(0).for_each(|level| number(self, level));
    }

    /// The links that cross between two rows, and the distance that links within a row jump.
    fn crossings(&self) -> usize {
        let mut crossings = 0;
        for row in &self.rows {
            // Where the links so far end in the next row, in order.
            let mut ends: Vec<f64> = Vec::new();
            for &node in row {
                let far = |level: usize| {
                    let there = self.onward[node].iter().filter(move |&&n| self.levels[n] == level);
                    there.map(|&other| self.across[other])
                };
                let (level, from) = (self.levels[node], self.across[node]);
                far(level).for_each(|x| crossings += (x - from).abs() as usize);
                far(level + 1)
                    .for_each(|x| crossings += ends.len() - ends.partition_point(|&end| end <= x));
                far(level + 1).for_each(|x| ends.insert(ends.partition_point(|&end| end <= x), x));
            }
        }
        crossings
    }

    /// Moves a row as near to its neighbours at the chosen levels as its order allows: least
    /// squares, by pooling adjacent violators. `room` is what a node needs to its left, and in all.
    pub(crate) fn settle(
        &mut self,
        level: usize,
        chosen: &dyn Fn(usize) -> bool,
        room: &dyn Fn(usize) -> [f64; 2],
    ) {
        // Runs of nodes that touch: the sum of where each wants the row to start, and their count.
        let mut runs: Vec<(f64, usize)> = Vec::new();
        let mean = |(sum, count): (f64, usize)| sum / count as f64;
        let (mut offsets, mut edge) = (Vec::new(), 0.0);
        for &node in &self.rows[level] {
            let [left, whole] = room(node);
            let mut run = (self.pull(node, chosen) - edge - left, 1);
            offsets.push(edge + left);
            edge += whole;
            while let Some(last) = runs.pop_if(|last| mean(*last) > mean(run)) {
                run = (run.0 + last.0, run.1 + last.1);
            }
            runs.push(run);
        }
        let starts = runs.into_iter().flat_map(|run| std::iter::repeat_n(mean(run), run.1));
        for ((&node, offset), start) in self.rows[level].iter().zip(offsets).zip(starts) {
            self.across[node] = start + offset;
        }
    }
}
