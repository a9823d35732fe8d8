//! The inner loops of the splitting kernels, in the widest instructions at hand.

mod portable;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

use std::ops::Range;

use crate::engine::cell::Cell;

/// How many consecutive heaps [`Simd::gather`] serves.
pub(super) const GROUP: usize = 16;

/// For each heap of a group, which of 32 consecutive numbers are present.
pub(super) type Plane = [u32; GROUP];

/// The most planes that [`Simd::gather`] fills.
pub(super) const MOST_PLANES: usize = 128;

/// How many consecutive heaps [`Simd::strike`] serves.
pub(super) const BLOCK: usize = 1024;

/// A bit for each heap of a block.
pub(super) type Lanes = [u64; BLOCK / 64];

/// [`Simd::sift`] takes a multiple of this many splits.
pub(super) const SIFT: usize = 32;

/// One kind of move, seen from any heap: it leaves the heap `distance` back, beside one of `value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tap {
    pub(super) distance: u32,
    pub(super) value: u32,
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(super) enum Simd {
    Portable,
    #[cfg(target_arch = "x86_64")]
    X86(x86::Level),
}

impl Simd {
    /// Every usable instruction set, the best last.
    pub(super) fn available() -> impl Iterator<Item = Simd> {
        let all = std::iter::once(Simd::Portable);
        #[cfg(target_arch = "x86_64")]
        let all = all.chain(x86::Level::available().map(Simd::X86));
        all
    }

    pub(super) fn best(vectors: bool) -> Simd {
        Simd::available().last().filter(|_| vectors).unwrap_or(Simd::Portable)
    }

    /// Sets lane `i` of `planes` to the set of `source[at + i - tap.distance] ^ tap.value` over all
    /// taps. Numbers beyond the last plane are dropped.
    #[inline]
    pub(super) fn gather(self, source: &[u16], at: usize, taps: &[Tap], planes: &mut [Plane]) {
        match self {
            Simd::Portable => portable::gather(source, at, taps, planes),
            #[cfg(target_arch = "x86_64")]
            Simd::X86(level) => level.gather(source, at, taps, planes),
        }
    }

    /// Clears each lane `i` for which `bits` has bit `offset + i` set, for some offset.
    #[inline]
    pub(super) fn strike(self, bits: &[u64], offsets: &[u32], lanes: &mut Lanes) {
        match self {
            Simd::Portable => portable::strike(bits, offsets, lanes),
            #[cfg(target_arch = "x86_64")]
            Simd::X86(level) => level.strike(bits, offsets, lanes),
        }
    }

    /// Packs bytes that are 0 or 255 into bits.
    #[inline]
    pub(super) fn pack(self, bytes: &[u8], words: &mut [u64]) {
        match self {
            Simd::Portable => portable::pack(bytes, words),
            #[cfg(target_arch = "x86_64")]
            Simd::X86(level) => level.pack(bytes, words),
        }
    }

    /// Whether [`sift`](Self::sift) is faster than a plain loop, for values up to `top`.
    pub(super) fn sifts(self, top: usize) -> bool {
        top < match self {
            Simd::Portable => 0,
            #[cfg(target_arch = "x86_64")]
            Simd::X86(level) => level.sift_bound(),
        }
    }

    /// Writes to `hits`, in any order, the nim-sums of `small` with `large` reversed that are in the bit set
    /// `wanted`, and counts them. The cells have at most 16 bits, and [`sifts`](Self::sifts) holds.
    /// If hits are expected to be `scarce`, it branches around them.
    #[inline]
    pub(super) fn sift<C: Cell>(
        self,
        small: &[C],
        large: &[C],
        wanted: &[u64],
        #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))] scarce: bool,
        hits: &mut [u16],
    ) -> usize {
        match self {
            Simd::Portable => portable::sift(small, large, wanted, hits),
            #[cfg(target_arch = "x86_64")]
            Simd::X86(level) => level.sift(small, large, wanted, scarce, hits),
        }
    }

    /// The first `a` among `parts` with `values[a] ^ values[rest - a] == wanted`.
    #[inline]
    pub(super) fn find_split<C: Cell>(
        self,
        values: &[C],
        rest: usize,
        parts: Range<usize>,
        wanted: usize,
    ) -> Option<usize> {
        if parts.is_empty() || wanted > C::MAX {
            return None;
        }
        let small = &values[parts.clone()];
        let large = &values[rest + 1 - parts.end..=rest - parts.start];
        let found = match self {
            Simd::Portable => portable::find_pair(small, large, wanted),
            #[cfg(target_arch = "x86_64")]
            Simd::X86(level) => level.find_pair(small, large, wanted),
        };
        found.map(|at| parts.start + at)
    }
}

/// The words that hold a block's worth of bits from `offset` on.
#[inline(always)]
fn words_at(bits: &[u64], offset: u32) -> &[u64] {
    let first = offset as usize / 64;
    &bits[first..first + BLOCK / 64 + 1]
}
