//! What the search wants from the processor and safe Rust does not offer.

#![allow(unsafe_code)]

/// Runs `work`, compiled for the bit and vector instructions of recent x86 processors if `allowed`
/// and this is one. Only what is inlined into `work` gains.
#[inline(always)]
pub(crate) fn tuned<T>(allowed: bool, work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn recent<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        use std::is_x86_feature_detected as has;
        if allowed
            && has!("avx2")
            && has!("bmi1")
            && has!("bmi2")
            && has!("lzcnt")
            && has!("popcnt")
        {
            // SAFETY: each feature that `recent` enables has just been detected.
            return unsafe { recent(work) };
        }
    }
    let _ = allowed;
    work()
}

/// [`tuned`], or with vectors of 512 bits on processors that do not slow down for them.
#[inline(always)]
pub(super) fn widest<T>(allowed: bool, work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl,avx512vpopcntdq")]
        #[target_feature(enable = "gfni,bmi1,bmi2,lzcnt,popcnt")]
        fn latest<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        macro_rules! has {
            ($($feature:tt)*) => { $(std::is_x86_feature_detected!($feature))&&* };
        }
        if allowed
            && has!("avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl" "avx512vpopcntdq")
            && has!("gfni" "bmi1" "bmi2" "lzcnt" "popcnt")
        {
            // SAFETY: each feature that `latest` enables has just been detected.
            return unsafe { latest(work) };
        }
    }
    tuned(allowed, work)
}

/// Starts to bring `item` into the cache.
#[inline(always)]
pub(super) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    let _ = item;
}

/// Asks for huge pages behind memory that is not yet touched. With small ones, nearly every probe of
/// a large table also misses the cache of page addresses.
pub(super) fn prefer_huge_pages<T>(memory: &mut [std::mem::MaybeUninit<T>]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        if let Some(length) = size_of_val(memory).checked_sub(skipped) {
            let (start, length) = (start.wrapping_add(skipped), length / HUGE_PAGE * HUGE_PAGE);
            // SAFETY: the range lies within `memory`, and this advice changes none of its contents.
            // If the kernel declines, small pages serve as before.
            unsafe { libc::madvise(start.cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
    let _ = memory;
}
