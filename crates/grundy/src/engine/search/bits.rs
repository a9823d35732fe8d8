//! Sets of up to 64 or 128 things, so that small games pay for one word only.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// `u64` or `u128`, as a set of bits and as a whole key.
pub(crate) trait Bits:
    'static
    + Copy
    + Ord
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    const NONE: Self;
    const ONE: Self;

    /// The low bits of `wide`.
    fn narrow(wide: u128) -> Self;
    fn wide(self) -> u128;
    fn count(self) -> u32;
    /// The index of the lowest bit.
    fn first(self) -> u32;
    /// One more than the index of the highest bit.
    fn end(self) -> u32;
    fn reversed(self) -> Self;
    /// The sum, without what is carried out of the word.
    fn plus(self, other: Self) -> Self;
    /// The lowest bit alone.
    fn lowest(self) -> Self;

    /// Two sets side by side, each of which fits half of the word.
    #[inline(always)]
    fn of_halves([low, high]: [u64; 2]) -> Self {
        Self::narrow(low.into()) | Self::narrow(high.into()) << (Self::BITS / 2)
    }

    #[inline(always)]
    fn halves(self) -> [u64; 2] {
        [self << (Self::BITS / 2), self].map(|half| (half >> (Self::BITS / 2)).wide() as u64)
    }

    /// The indexes of the bits, lowest first.
    fn members(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let first = (self != Self::NONE).then(|| self.first());
            self = self ^ self.lowest();
            first
        })
    }
}

macro_rules! bits {
    ($($type:ty),*) => {$(
        impl Bits for $type {
            const BITS: u32 = <$type>::BITS;
            const NONE: Self = 0;
            const ONE: Self = 1;

            #[inline]
            fn narrow(wide: u128) -> Self {
                wide as Self
            }

            #[inline]
            fn wide(self) -> u128 {
                self.into()
            }

            #[inline]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline]
            fn first(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline]
            fn end(self) -> u32 {
                Self::BITS - self.leading_zeros()
            }

            #[inline]
            fn reversed(self) -> Self {
                self.reverse_bits()
            }

            #[inline]
            fn lowest(self) -> Self {
                self & self.wrapping_neg()
            }

            #[inline]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
        }
    )*};
}
bits!(u64, u128);

/// Moves each bit of a set to a new place, a byte at a time.
pub(crate) struct Shuffle<B>(Box<[[B; 256]]>);

impl<B: Bits> Shuffle<B> {
    pub(crate) const BYTES: u64 = 256 * (B::BITS as u64 / 8).pow(2);

    /// `place` says where each of the first `count` bits goes, if anywhere.
    pub(crate) fn new(count: u32, place: impl Fn(u32) -> Option<u32>) -> Shuffle<B> {
        let table = |byte: u32| {
            let mut images = [B::NONE; 256];
            for (bit, from) in (8 * byte..count.min(8 * byte + 8)).enumerate() {
                let image = place(from).map_or(B::NONE, |to| B::ONE << to);
                for lower in 0..1 << bit {
                    images[lower | 1 << bit] = images[lower] | image;
                }
            }
            images
        };
        Shuffle((0..B::BITS / 8).map(table).collect())
    }

    #[inline(always)]
    pub(crate) fn apply(&self, mut set: B) -> B {
        let mut image = B::NONE;
        for images in &self.0[..B::BITS as usize / 8] {
            image = image | images[set.wide() as u8 as usize];
            set = set >> 8;
        }
        image
    }
}
