//! The inner loops in plain Rust, shaped so that a compiler can use the target's baseline vectors.

use super::{GROUP, Lanes, Plane, Tap, words_at};
use crate::engine::cell::Cell;

pub(super) fn gather(source: &[u16], at: usize, taps: &[Tap], planes: &mut [Plane]) {
    planes.fill([0; GROUP]);
    for tap in taps {
        for (lane, &number) in source[at - tap.distance as usize..][..GROUP].iter().enumerate() {
            let number = u32::from(number) ^ tap.value;
            if let Some(plane) = planes.get_mut(number as usize / 32) {
                plane[lane] |= 1 << (number % 32);
            }
        }
    }
}

pub(super) fn strike(bits: &[u64], offsets: &[u32], lanes: &mut Lanes) {
    let mut left = *lanes;
    for some in offsets.chunks(4) {
        for &offset in some {
            let (words, shift) = (words_at(bits, offset), offset % 64);
            for (i, word) in left.iter_mut().enumerate() {
                *word &= !(words[i] >> shift | words[i + 1] << 1 << (63 - shift));
            }
        }
        if left == Lanes::default() {
            break;
        }
    }
    *lanes = left;
}

/// The first `i` at which `small[i]` and the `i`th from the end of `large` have nim-sum `wanted`.
pub(super) fn find_pair<C: Cell>(small: &[C], large: &[C], wanted: usize) -> Option<usize> {
    const RUN: usize = 32;
    let wanted = C::new(wanted);
    let fits = |(&a, &b): (&C, &C)| a ^ b == wanted;
    let runs = small.chunks_exact(RUN).zip(large.rchunks_exact(RUN));
    let barren = |(a, b): &(&[C], &[C])| {
        !a.iter().zip(b.iter().rev()).fold(false, |any, pair| any | fits(pair))
    };
    let skipped = RUN * runs.take_while(barren).count();
    let mut pairs = small[skipped..].iter().zip(large[..large.len() - skipped].iter().rev());
    pairs.position(fits).map(|at| skipped + at)
}

pub(super) fn pack(bytes: &[u8], words: &mut [u64]) {
    // Each byte keeps a different bit, and the product adds them all up in its top byte.
    let byte = |eight: &[u8; 8]| {
        (u64::from_le_bytes(*eight) & 0x8040_2010_0804_0201).wrapping_mul(u64::MAX / 255) >> 56
    };
    for (word, bytes) in words.iter_mut().zip(bytes.chunks_exact(64)) {
        *word = bytes.as_chunks().0.iter().rfold(0, |word, eight| word << 8 | byte(eight));
    }
}

pub(super) fn sift<C: Cell>(small: &[C], large: &[C], wanted: &[u64], hits: &mut [u16]) -> usize {
    let sums = small.iter().zip(large.iter().rev()).map(|(&a, &b)| (a ^ b).index());
    let found = sums.filter(|sum| wanted[sum / 64] >> (sum % 64) & 1 == 1);
    found.zip(hits).map(|(sum, hit)| *hit = sum as u16).count()
}
