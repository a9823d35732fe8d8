//! The inner loops in AVX2 and AVX-512.
//!
//! Two invariants make this sound. A [`Level`] is only made here, after the processor has said that
//! it has those instructions. Memory is only touched through the `load` and `store` functions, which
//! check the length of the slice that they are given and need no alignment.

mod avx2;
mod avx512;

use std::arch::x86_64::*;

use super::{BLOCK, GROUP, Lanes, MOST_PLANES, Plane, SIFT, Tap, portable, words_at};
use crate::engine::cell::Cell;

/// Proof that the processor has AVX2 and POPCNT, and whether it has AVX-512 F, BW and VBMI2 too.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine::heap) struct Level {
    avx512: bool,
}

macro_rules! dispatch {
    ($level:expr, $name:ident $(::<$($generic:tt),*>)? ($($argument:expr),*)) => {
        // SAFETY: a `Level` exists only if the processor has the instructions that it names.
        unsafe {
            if $level.avx512 {
                avx512::$name$(::<$($generic),*>)?($($argument),*)
            } else {
                avx2::$name$(::<$($generic),*>)?($($argument),*)
            }
        }
    };
}

impl Level {
    pub(super) fn available() -> impl Iterator<Item = Level> {
        let avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
        let avx512 = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vbmi2");
        let levels = [(avx2, Level { avx512: false }), (avx2 && avx512, Level { avx512: true })];
        levels.into_iter().filter_map(|(present, level)| present.then_some(level))
    }

    #[inline]
    pub(super) fn gather(self, source: &[u16], at: usize, taps: &[Tap], planes: &mut [Plane]) {
        // As many planes at a time as the registers hold.
        let most = if self.avx512 { 8 } else { 5 };
        for (some, first) in planes.chunks_mut(most).zip((0..).step_by(32 * most)) {
            macro_rules! by_count {
                ($($count:literal)*) => {
                    match some.len() {
                        $($count => dispatch!(self, gather::<$count>(source, at, taps, first, some)),)*
                        _ => dispatch!(self, gather::<8>(source, at, taps, first, some)),
                    }
                };
            }
            by_count!(1 2 3 4 5 6 7);
        }
    }

    #[inline]
    pub(super) fn strike(self, bits: &[u64], offsets: &[u32], lanes: &mut Lanes) {
        dispatch!(self, strike(bits, offsets, lanes));
    }

    #[inline]
    pub(super) fn pack(self, bytes: &[u8], words: &mut [u64]) {
        dispatch!(self, pack(bytes, words));
    }

    pub(super) fn sift_bound(self) -> usize {
        if self.avx512 { 8192 } else { 2048 }
    }

    #[inline]
    pub(super) fn sift<C: Cell>(
        self,
        small: &[C],
        large: &[C],
        wanted: &[u64],
        scarce: bool,
        hits: &mut [u16],
    ) -> usize {
        match wanted.len() {
            ..=2 => dispatch!(self, sift::<_, 2>(small, large, wanted, scarce, hits)),
            4 => dispatch!(self, sift::<_, 4>(small, large, wanted, scarce, hits)),
            8 => dispatch!(self, sift::<_, 8>(small, large, wanted, scarce, hits)),
            16 => dispatch!(self, sift::<_, 16>(small, large, wanted, scarce, hits)),
            32 => dispatch!(self, sift::<_, 32>(small, large, wanted, scarce, hits)),
            64 => dispatch!(self, sift::<_, 64>(small, large, wanted, scarce, hits)),
            _ => dispatch!(self, sift::<_, 128>(small, large, wanted, scarce, hits)),
        }
    }

    #[inline]
    pub(super) fn find_pair<C: Cell>(
        self,
        small: &[C],
        large: &[C],
        wanted: usize,
    ) -> Option<usize> {
        if size_of::<C>() > 2 || size_of_val(small) < 64 {
            return portable::find_pair(small, large, wanted);
        }
        dispatch!(self, find_pair(small, large, wanted))
    }
}

/// Integers, for which any bits are a value and none are padding.
trait Plain: Copy {}
impl<C: Cell> Plain for C {}
impl Plain for u64 {}
impl Plain for __m128i {}
impl Plain for __m256i {}
impl Plain for __m512i {}

/// The vector at the start of `from`.
#[inline(always)]
fn load<V: Plain, T: Plain>(from: &[T]) -> V {
    assert!(size_of_val(from) >= size_of::<V>());
    // SAFETY: the bytes are inside the slice, and any bits are a `V`.
    unsafe { from.as_ptr().cast::<V>().read_unaligned() }
}

/// Writes a vector to the start of `to`.
#[inline(always)]
fn store<V: Plain, T: Plain>(to: &mut [T], vector: V) {
    assert!(size_of_val(to) >= size_of::<V>());
    // SAFETY: the bytes are inside the slice, and any bits are a `T`.
    unsafe { to.as_mut_ptr().cast::<V>().write_unaligned(vector) }
}

/// The first number of each plane, in every lane. From a table, or the compiler would broadcast
/// each anew for every tap.
#[inline(always)]
fn plane_bases<const N: usize>(first: u32) -> &'static [Plane] {
    static BASES: [Plane; MOST_PLANES] = {
        let mut bases = [[0; GROUP]; MOST_PLANES];
        let mut plane = 0;
        while plane < MOST_PLANES {
            bases[plane] = [32 * plane as u32; GROUP];
            plane += 1;
        }
        bases
    };
    &BASES[first as usize / 32..][..N]
}

/// The byte shuffle that reverses the cells of a 128-bit lane.
#[inline(always)]
fn reversal<C: Cell>() -> __m128i {
    load(&std::array::from_fn::<u8, 16, _>(|byte| (byte ^ (16 - size_of::<C>())) as u8))
}

/// The loop of `strike`, with the lanes held in `N` vectors. `clear` takes from a vector the bits
/// that start at an offset into the first word that it is given.
#[inline(always)]
fn strike_vectors<V: Plain, const N: usize>(
    bits: &[u64],
    offsets: &[u32],
    lanes: &mut Lanes,
    clear: impl Fn(V, &[u64], u32) -> V,
    are_empty: impl Fn([V; N]) -> bool,
) {
    let words_each = lanes.len() / N;
    let mut left: [V; N] = std::array::from_fn(|i| load(&lanes[words_each * i..]));
    for some in offsets.chunks(16) {
        for &offset in some {
            let words = words_at(bits, offset);
            for (i, left) in left.iter_mut().enumerate() {
                *left = clear(*left, &words[words_each * i..], offset);
            }
        }
        if are_empty(left) {
            break;
        }
    }
    left.into_iter().enumerate().for_each(|(i, left)| store(&mut lanes[words_each * i..], left));
}

/// Runs `matches` over two equally long slices, the second from its end, `width` cells at a time.
/// It gives a mask with `bits` bits for each cell. The last step overlaps the one before.
#[inline(always)]
fn scan<C: Cell>(
    small: &[C],
    large: &[C],
    width: usize,
    bits: usize,
    matches: impl Fn(&[C], &[C]) -> u64,
) -> Option<usize> {
    let cell = |mask: u64| mask.trailing_zeros() as usize / bits;
    let mut done = 0;
    for (a, b) in small.chunks_exact(2 * width).zip(large.rchunks_exact(2 * width)) {
        let (first, second) = (matches(a, &b[width..]), matches(&a[width..], b));
        if first | second != 0 {
            return Some(done + if first != 0 { cell(first) } else { width + cell(second) });
        }
        done += 2 * width;
    }
    let last = small.len() - width;
    for at in [done.min(last), last] {
        let mask = matches(&small[at..], &large[last - at..]);
        if mask != 0 {
            return Some(at + cell(mask));
        }
    }
    None
}
