//! The inner loops in AVX-512. [`Simd`](super::super::Simd) says what each does.

use super::*;

#[target_feature(enable = "avx512f,avx512bw")]
pub(super) fn pack(bytes: &[u8], words: &mut [u64]) {
    for (word, bytes) in words.iter_mut().zip(bytes.chunks_exact(64)) {
        *word = _mm512_movepi8_mask(load(bytes));
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt")]
pub(super) fn sift<C: Cell, const WORDS: usize>(
    small: &[C],
    large: &[C],
    wanted: &[u64],
    scarce: bool,
    hits: &mut [u16],
) -> usize {
    let mut table = [_mm512_setzero_si512(); 16];
    for (part, words) in table.iter_mut().zip(wanted.chunks(8)).take(WORDS.div_ceil(8)) {
        *part = match words.len() {
            8 => load(words),
            _ => load(&std::array::from_fn::<u64, 8, _>(|i| words.get(i).copied().unwrap_or(0))),
        };
    }
    let reversal = load(&std::array::from_fn::<u16, SIFT, _>(|i| (SIFT - 1 - i) as u16));
    // Opaque, or the compiler tests the mask first, which is the branch to be avoided.
    let (mut found, always) = (0, std::hint::black_box(u32::from(!scarce)));
    for (a, b) in small.chunks_exact(SIFT).zip(large.rchunks_exact(SIFT)) {
        let (a, b) = match size_of::<C>() {
            1 => (_mm512_cvtepu8_epi16(load(a)), _mm512_cvtepu8_epi16(load(b))),
            _ => (load(a), load(b)),
        };
        let sums = _mm512_xor_si512(a, _mm512_permutexvar_epi16(reversal, b));
        let index = _mm512_srli_epi16::<4>(sums);
        let mut bits = match WORDS {
            ..=8 => _mm512_permutexvar_epi16(index, table[0]),
            _ => _mm512_permutex2var_epi16(table[0], index, table[1]),
        };
        for part in 1..WORDS / 16 {
            let beyond = _mm512_cmpge_epu16_mask(sums, _mm512_set1_epi16(1024 * part as i16));
            let more = _mm512_permutex2var_epi16(table[2 * part], index, table[2 * part + 1]);
            bits = _mm512_mask_mov_epi16(bits, beyond, more);
        }
        let mask =
            _mm512_test_epi16_mask(_mm512_shrdv_epi16(bits, bits, sums), _mm512_set1_epi16(1));
        if mask | always != 0 {
            store(&mut hits[found..], _mm512_maskz_compress_epi16(mask, sums));
            found += mask.count_ones() as usize;
        }
    }
    found
}

#[target_feature(enable = "avx512f,avx512bw")]
pub(super) fn gather<const N: usize>(
    source: &[u16],
    at: usize,
    taps: &[Tap],
    first: u32,
    planes: &mut [Plane],
) {
    let source = &source[..at + GROUP];
    let (one, bases) = (_mm512_set1_epi32(1), plane_bases::<N>(first));
    let mut sets = [_mm512_setzero_si512(); N];
    let (pairs, odd) = taps.as_chunks();
    let last = odd.first().map(|&tap| [tap, tap]);
    for pairs in [pairs, last.as_slice()] {
        for [a, b] in pairs {
            let x = _mm512_cvtepu16_epi32(load(&source[at - a.distance as usize..]));
            let y = _mm512_cvtepu16_epi32(load(&source[at - b.distance as usize..]));
            let x = _mm512_xor_si512(x, _mm512_set1_epi32(a.value as i32));
            let y = _mm512_xor_si512(y, _mm512_set1_epi32(b.value as i32));
            for (plane, set) in sets.iter_mut().enumerate() {
                // A shift by 32 or more gives 0, which drops the numbers of other planes.
                let base = load(&bases[plane]);
                let x = _mm512_sllv_epi32(one, _mm512_xor_si512(x, base));
                let y = _mm512_sllv_epi32(one, _mm512_xor_si512(y, base));
                *set = _mm512_ternarylogic_epi32::<0xfe>(*set, x, y);
            }
        }
    }
    for (plane, set) in sets.into_iter().enumerate() {
        store(&mut planes[plane], set);
    }
}

#[target_feature(enable = "avx512f,avx512bw")]
pub(super) fn strike(bits: &[u64], offsets: &[u32], lanes: &mut Lanes) {
    let clear = |left, words: &[u64], offset: u32| {
        let down = _mm512_and_si512(_mm512_set1_epi32(offset as i32), _mm512_set1_epi64(63));
        let up = _mm512_sub_epi64(_mm512_set1_epi64(64), down);
        let (low, high) =
            (_mm512_srlv_epi64(load(words), down), _mm512_sllv_epi64(load(&words[1..]), up));
        _mm512_andnot_si512(_mm512_or_si512(low, high), left)
    };
    strike_vectors(bits, offsets, lanes, clear, |left: [__m512i; BLOCK / 512]| {
        let any = left.into_iter().fold(left[0], |any, left| _mm512_or_si512(any, left));
        _mm512_test_epi64_mask(any, any) == 0
    });
}

#[target_feature(enable = "avx512f,avx512bw")]
pub(super) fn find_pair<C: Cell>(small: &[C], large: &[C], wanted: usize) -> Option<usize> {
    let reversal = _mm512_broadcast_i32x4(reversal::<C>());
    scan(small, large, 64 / size_of::<C>(), 1, |a, b| {
        let b = _mm512_shuffle_epi8(load(b), reversal);
        let sums = _mm512_xor_si512(load(a), _mm512_shuffle_i64x2::<0x1b>(b, b));
        match size_of::<C>() {
            1 => _mm512_cmpeq_epi8_mask(sums, _mm512_set1_epi8(wanted as i8)),
            _ => _mm512_cmpeq_epi16_mask(sums, _mm512_set1_epi16(wanted as i16)).into(),
        }
    })
}
