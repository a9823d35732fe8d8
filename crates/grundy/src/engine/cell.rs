//! The narrow integers in which large tables keep their values.

/// An integer type that values are stored in.
pub(super) trait Cell:
    Copy + Default + Ord + std::ops::BitXor<Output = Self> + Into<u64> + Send + Sync + 'static
{
    const MAX: usize;

    /// Keeps the low bits of `value`.
    fn new(value: usize) -> Self;

    fn index(self) -> usize;
}

macro_rules! cell {
    ($($type:ty),*) => {$(
        impl Cell for $type {
            const MAX: usize = <$type>::MAX as usize;

            #[inline(always)]
            fn new(value: usize) -> Self {
                value as $type
            }

            #[inline(always)]
            fn index(self) -> usize {
                self as usize
            }
        }
    )*};
}
cell!(u8, u16, u32);
