//! The first few rows, the *crown*, are sieved with masks made in advance.

use super::ranks::Ranks;

/// Bits to set in one word of a bitset.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(super) struct Patch {
    pub(super) word: u32,
    pub(super) bits: u64,
}

/// For each way to fill the crown, the crowns that have a bite leading to it.
pub(super) struct Crown {
    pub(super) level: usize,
    patches: Vec<Patch>,
    /// Where each rank's two lists of patches start, and where the last ends.
    starts: Vec<u32>,
}

impl Crown {
    /// An estimate of the memory that [`new`](Self::new) takes.
    pub(super) fn bytes(ranks: &Ranks, level: usize) -> u64 {
        ranks.size(level, 0) * (level * ranks.width(1)) as u64 * 6
    }

    pub(super) fn new(ranks: &Ranks, level: usize) -> Crown {
        let mut crown = Crown { level, patches: Vec::new(), starts: vec![0] };
        let mut rows = vec![0; level];
        let mut parents = Vec::new();
        for rank in 0..ranks.size(level, 0) {
            ranks.unrank(rank, &mut rows);
            // A bite leaves a run of equal rows, which before it may have had any lengths.
            let regrow = |first: usize, end: usize, least: usize, parents: &mut Vec<Patch>| {
                let rest = rank - (first..end).map(|row| ranks.term(row, rows[row])).sum::<u64>();
                let most = first.checked_sub(1).map_or(usize::MAX, |above| rows[above]);
                fill(ranks, first, end, least, most, rest, parents);
            };
            let (mut first, mut end) = (0, 0);
            for run in rows.chunk_by(|a, b| a == b) {
                (first, end) = (end, end + run.len());
                regrow(first, end, run[0], &mut parents);
            }
            crown.add(&mut parents);
            regrow(first, end, rows[first] + 1, &mut parents);
            crown.add(&mut parents);
        }
        crown
    }

    fn add(&mut self, patches: &mut Vec<Patch>) {
        patches.sort_unstable_by_key(|patch| patch.word);
        self.patches.extend(patches.chunk_by(|a, b| a.word == b.word).map(|same| Patch {
            word: same[0].word,
            bits: same.iter().fold(0, |bits, patch| bits | patch.bits),
        }));
        self.starts.push(self.patches.len() as u32);
        patches.clear();
    }

    /// The crown itself, and those with a bite to it that stays in the crown.
    #[inline]
    pub(super) fn parents(&self, rank: usize) -> &[Patch] {
        &self.patches[self.starts[2 * rank] as usize..self.starts[2 * rank + 1] as usize]
    }

    /// The crowns with a bite to this one that also shortens rows below the crown.
    #[inline]
    pub(super) fn deep_parents(&self, rank: usize) -> &[Patch] {
        &self.patches[self.starts[2 * rank + 1] as usize..self.starts[2 * rank + 2] as usize]
    }
}

/// Lists `rank` plus each way to give rows `first..end` lengths in `least..=most`.
fn fill(
    ranks: &Ranks,
    first: usize,
    end: usize,
    least: usize,
    most: usize,
    rank: u64,
    found: &mut Vec<Patch>,
) {
    for length in least..=most.min(ranks.width(end)) {
        let rank = rank + ranks.term(end - 1, length);
        if end - 1 > first {
            fill(ranks, first, end - 1, length, most, rank, found);
            continue;
        }
        let (word, bits) = ((rank / 64) as u32, 1 << (rank % 64));
        match found.last_mut() {
            Some(last) if last.word == word => last.bits |= bits,
            _ => found.push(Patch { word, bits }),
        }
    }
}
