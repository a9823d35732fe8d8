//! The plain sieve that the Chomp engine is measured against: one bit for each ranked staircase,
//! one thread, and each P-position marks every position that moves to it.

struct Sieve {
    /// `longer[row][length]` counts the ways to fill rows `0..=row` with that row longer than
    /// `length`. A staircase's rank is the sum of these, so a move raises the rank.
    longer: Vec<Vec<usize>>,
    won: Vec<u64>,
}

/// The winning first moves of a bar, as row and column from 1.
pub fn winning_moves(height: usize, width: usize) -> Vec<(usize, usize)> {
    let (mut longer, mut at_least) = (Vec::new(), vec![1; width + 1]);
    for _ in 0..height {
        (0..width).rev().for_each(|length| at_least[length] += at_least[length + 1]);
        longer.push([&at_least[1..], &[0]].concat());
    }
    let count: usize = at_least[0];
    let mut sieve = Sieve { longer, won: vec![0; count.div_ceil(64)] };
    // The last rank is the empty bar, which is no position.
    sieve.mark_range(count - 1, 64 * sieve.won.len());
    let mut rows = vec![0; height];
    for word in (0..sieve.won.len()).rev() {
        let mut losers = 0;
        while let Some(bit) = (!(sieve.won[word] | losers)).checked_ilog2() {
            sieve.mark_parents(64 * word + bit as usize, &mut rows, width);
            losers |= 1 << bit;
        }
        sieve.won[word] = !losers;
    }
    let cells = (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
    let wins = |&(row, column): &(usize, usize)| {
        let rank: usize = sieve.longer[row..].iter().map(|longer| longer[column]).sum();
        sieve.won[rank / 64] >> (rank % 64) & 1 == 0
    };
    cells.filter(wins).map(|(row, column)| (row + 1, column + 1)).collect()
}

impl Sieve {
    fn mark_parents(&mut self, rank: usize, rows: &mut [usize], width: usize) {
        let (mut rest, mut length) = (rank, 0);
        for (row, longer) in rows.iter_mut().zip(&self.longer).rev() {
            while longer[length] > rest {
                length += 1;
            }
            (*row, rest) = (length, rest - longer[length]);
        }
        // A bite leaves a run of equal rows, which before it may have had any lengths.
        let (mut first, mut above) = (0, width);
        for run in rows.chunk_by(|a, b| a == b) {
            let (last, length) = (first + run.len() - 1, run[0]);
            let own: usize = self.longer[first..=last].iter().map(|longer| longer[length]).sum();
            self.regrow(first, last, length, above, rank - own);
            (first, above) = (last + 1, length);
        }
    }

    /// Marks `rank` plus each way to give rows `first..=last` lengths in `least..=most`.
    fn regrow(&mut self, first: usize, last: usize, least: usize, most: usize, rank: usize) {
        if last == 0 {
            return self.mark_range(rank, rank + most - least + 1);
        }
        for length in least..=most {
            let rank = rank + self.longer[last][length];
            if last == first {
                self.won[rank / 64] |= 1 << (rank % 64);
            } else {
                self.regrow(first, last - 1, length, most, rank);
            }
        }
    }

    fn mark_range(&mut self, mut start: usize, end: usize) {
        while start < end {
            let count = (end - start).min(64 - start % 64);
            self.won[start / 64] |= u64::MAX >> (64 - count) << (start % 64);
            start += count;
        }
    }
}
