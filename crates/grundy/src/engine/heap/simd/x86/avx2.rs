//! The inner loops in AVX2. [`Simd`](super::super::Simd) says what each does.

use super::*;

#[target_feature(enable = "avx2")]
pub(super) fn pack(bytes: &[u8], words: &mut [u64]) {
    for (word, bytes) in words.iter_mut().zip(bytes.chunks_exact(64)) {
        let low = _mm256_movemask_epi8(load(bytes)) as u32;
        let high = _mm256_movemask_epi8(load(&bytes[32..])) as u32;
        *word = u64::from(low) | u64::from(high) << 32;
    }
}

/// For each byte, the shuffle that moves the 16-bit cells at its set bits to the front.
static COMPRESS: [[u8; 16]; 256] = {
    let mut table = [[0; 16]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (mask, cell) = (entry / 8, entry % 8);
        let place = (mask & ((1usize << cell) - 1)).count_ones() as usize;
        (table[mask][2 * place], table[mask][2 * place + 1]) = (2 * cell as u8, 2 * cell as u8 + 1);
        entry += 1;
    }
    table
};

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn sift<C: Cell, const WORDS: usize>(
    small: &[C],
    large: &[C],
    wanted: &[u64],
    scarce: bool,
    hits: &mut [u16],
) -> usize {
    // A byte shuffle reads 16 bytes and gives 0 for a negative index. So each part of the table
    // holds its change from the one before, and an index counts down through eight of them.
    let mut table = [_mm256_setzero_si256(); 16];
    let word = |at: usize| wanted.get(at).copied().unwrap_or(0);
    for (i, part) in table.iter_mut().enumerate().take(WORDS / 2) {
        let change = |at| (word(at) ^ if i % 8 == 0 { 0 } else { word(at - 2) }) as i64;
        *part = _mm256_broadcastsi128_si256(_mm_set_epi64x(change(2 * i + 1), change(2 * i)));
    }
    let reversal = _mm256_broadcastsi128_si256(reversal::<u16>());
    let (powers, seven) =
        (_mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64), _mm256_set1_epi16(7));
    let (mut found, always) = (0, std::hint::black_box(u32::from(!scarce)));
    for (a, b) in small.chunks_exact(SIFT).zip(large.rchunks_exact(SIFT)) {
        let mut sums = [_mm256_setzero_si256(); 2];
        for (half, sums) in sums.iter_mut().enumerate() {
            let (a, b) = (&a[16 * half..], &b[16 - 16 * half..]);
            let (a, b) = match size_of::<C>() {
                1 => (_mm256_cvtepu8_epi16(load(a)), _mm256_cvtepu8_epi16(load(b))),
                _ => (load(a), load(b)),
            };
            *sums = _mm256_xor_si256(
                a,
                _mm256_permute4x64_epi64::<0x4e>(_mm256_shuffle_epi8(b, reversal)),
            );
        }
        let [x, y] = sums;
        let byte = _mm256_packus_epi16(_mm256_srli_epi16::<3>(x), _mm256_srli_epi16::<3>(y));
        let bit = _mm256_packus_epi16(_mm256_and_si256(x, seven), _mm256_and_si256(y, seven));
        let bit = _mm256_shuffle_epi8(powers, bit);
        let (mut bits, mut index) = (_mm256_setzero_si256(), byte);
        for (i, &part) in table.iter().enumerate().take(WORDS / 2) {
            if i == 8 {
                index = _mm256_xor_si256(byte, _mm256_set1_epi8(i8::MIN));
            }
            bits = _mm256_xor_si256(bits, _mm256_shuffle_epi8(part, index));
            index = _mm256_subs_epi8(index, _mm256_set1_epi8(16));
        }
        let mask = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_and_si256(bits, bit), bit));
        if mask as u32 | always != 0 {
            // Packing left the cells in this order.
            let cells = [
                _mm256_castsi256_si128(x),
                _mm256_castsi256_si128(y),
                _mm256_extracti128_si256::<1>(x),
                _mm256_extracti128_si256::<1>(y),
            ];
            for (i, mask) in mask.to_le_bytes().into_iter().enumerate() {
                store(
                    &mut hits[found..],
                    _mm_shuffle_epi8(cells[i], load(&COMPRESS[usize::from(mask)])),
                );
                found += mask.count_ones() as usize;
            }
        }
    }
    found
}

#[target_feature(enable = "avx2")]
pub(super) fn gather<const N: usize>(
    source: &[u16],
    at: usize,
    taps: &[Tap],
    first: u32,
    planes: &mut [Plane],
) {
    let bases = plane_bases::<N>(first);
    let mut sets = [[_mm256_setzero_si256(); N]; 2];
    for tap in taps {
        let group = &source[at - tap.distance as usize..][..GROUP];
        for (half, sets) in sets.iter_mut().enumerate() {
            let numbers = _mm256_cvtepu16_epi32(load(&group[8 * half..]));
            let numbers = _mm256_xor_si256(numbers, _mm256_set1_epi32(tap.value as i32));
            for (plane, set) in sets.iter_mut().enumerate() {
                let within = _mm256_xor_si256(numbers, load(&bases[plane]));
                *set = _mm256_or_si256(*set, _mm256_sllv_epi32(_mm256_set1_epi32(1), within));
            }
        }
    }
    for (half, sets) in sets.into_iter().enumerate() {
        for (plane, set) in sets.into_iter().enumerate() {
            store(&mut planes[plane][8 * half..], set);
        }
    }
}

#[target_feature(enable = "avx2")]
pub(super) fn strike(bits: &[u64], offsets: &[u32], lanes: &mut Lanes) {
    let clear = |left, words: &[u64], offset: u32| {
        let down = _mm256_and_si256(_mm256_set1_epi32(offset as i32), _mm256_set1_epi64x(63));
        let up = _mm256_sub_epi64(_mm256_set1_epi64x(64), down);
        let (low, high) =
            (_mm256_srlv_epi64(load(words), down), _mm256_sllv_epi64(load(&words[1..]), up));
        _mm256_andnot_si256(_mm256_or_si256(low, high), left)
    };
    strike_vectors(bits, offsets, lanes, clear, |left: [__m256i; BLOCK / 256]| {
        let any = left.into_iter().fold(left[0], |any, left| _mm256_or_si256(any, left));
        _mm256_testz_si256(any, any) == 1
    });
}

#[target_feature(enable = "avx2")]
pub(super) fn find_pair<C: Cell>(small: &[C], large: &[C], wanted: usize) -> Option<usize> {
    let reversal = _mm256_broadcastsi128_si256(reversal::<C>());
    scan(small, large, 32 / size_of::<C>(), size_of::<C>(), |a, b| {
        let b = _mm256_shuffle_epi8(load(b), reversal);
        let sums = _mm256_xor_si256(load(a), _mm256_permute4x64_epi64::<0x4e>(b));
        let equal = match size_of::<C>() {
            1 => _mm256_cmpeq_epi8(sums, _mm256_set1_epi8(wanted as i8)),
            _ => _mm256_cmpeq_epi16(sums, _mm256_set1_epi16(wanted as i16)),
        };
        (_mm256_movemask_epi8(equal) as u32).into()
    })
}
