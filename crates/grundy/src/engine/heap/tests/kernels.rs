//! Every instruction set, kernel and thread count gives the values of the definition.

use super::*;
use crate::engine::heap::rules::Takes;
use crate::engine::heap::simd::{GROUP, SIFT, Simd, Tap};
use crate::engine::heap::split::SplitKernel;
use crate::engine::heap::tuning::Tuning;
use crate::engine::heap::values::Values;

/// The first `len` values, asked for in uneven steps, with no help from a period.
fn tuned(rules: &HeapRules, len: usize, tuning: Tuning, threads: usize) -> Vec<u64> {
    let meter = Meter::new(Budget::new().threads(threads));
    let mut kernel = SplitKernel::new(Takes::of(rules).unwrap(), tuning, &meter);
    let mut values = Values::new(&meter);
    for part in [len / 3, len / 3 + 1, len - 77, len] {
        values.extend(&mut kernel, part, &meter).unwrap();
    }
    (0..len as u64).map(|heap| values.get(heap).unwrap()).collect()
}

#[test]
fn random_codes_match_the_definition_on_every_path() {
    let mut rng = fastrand::Rng::with_seed(5);
    let sets: Vec<Simd> = Simd::available().collect();
    let mut codes = vec![HeapRules::UnequalSplit, code("0.106"), code("0.104"), code("4.064")];
    // Takes too far apart to share their splits.
    codes.push(code("0.600000000000000000004"));
    codes.extend((0..40).map(|_| random_code(&mut rng, 4, 8)));
    codes.retain(|rules| Takes::of_two_heap_game(rules).is_some());
    for (round, rules) in codes.iter().enumerate() {
        let expected = brute_force(rules, 1400);
        for (guess, witnesses) in [(false, false), (true, false), (true, true)] {
            let tuning = Tuning {
                simd: sets[round % sets.len()],
                guess: Some(guess),
                witnesses: Some(witnesses),
                cycles_per_thread: 1 << 13,
            };
            let found = tuned(rules, expected.len(), tuning, 1 + round % 2 * 2);
            assert_eq!(found, expected, "{rules:?}, {tuning:?}");
        }
    }
}

#[test]
fn late_rare_values_roll_back() {
    for (rules, len) in
        [(code("0.376"), 24_000), (code("0.014"), 24_000), (HeapRules::UnequalSplit, 24_000)]
    {
        let best = Simd::best(true);
        let expected =
            tuned(&rules, len, Tuning { guess: Some(false), ..Tuning::new(&meter()) }, 1);
        assert_eq!(expected[..3000], brute_force(&rules, 3000));
        for (simd, threads) in
            [(best, 1), (best, 3)].into_iter().chain(Simd::available().nth(1).map(|simd| (simd, 2)))
        {
            let tuning = Tuning { simd, guess: None, witnesses: None, cycles_per_thread: 1 << 16 };
            assert!(tuned(&rules, len, tuning, threads) == expected, "{rules:?}, {simd:?}");
        }
    }
}

#[test]
fn vector_sifting_and_searching_match_plain_loops() {
    let mut rng = fastrand::Rng::with_seed(6);
    for round in 0..400 {
        let words = 1 << (round % 8);
        let wanted: Vec<u64> = (0..words).map(|_| rng.u64(..) & rng.u64(..)).collect();
        let values: Vec<u16> = (0..20 * SIFT).map(|_| rng.u16(..64 * words)).collect();
        let (small, large) = values.split_at(10 * SIFT);
        let sums = small.iter().zip(large.iter().rev()).map(|(a, b)| a ^ b);
        let mut expected: Vec<u16> =
            sums.filter(|&sum| wanted[usize::from(sum / 64)] >> (sum % 64) & 1 == 1).collect();
        expected.sort_unstable();
        let (rest, parts) = (values.len() - 1, rng.usize(..50)..rng.usize(..320));
        let sum = values[round % 320] ^ values[rest - round % 320];
        let first = parts.clone().find(|&part| values[part] ^ values[rest - part] == sum);
        for simd in Simd::available() {
            assert_eq!(simd.find_split(&values, rest, parts.clone(), sum.into()), first);
            if simd.sifts(64 * usize::from(words) - 1) {
                let mut hits = vec![0; small.len()];
                let found = simd.sift(small, large, &wanted, rng.bool(), &mut hits);
                hits[..found].sort_unstable();
                assert_eq!(hits[..found], expected, "{simd:?}");
            }
        }
    }
}

#[test]
fn vector_gathering_matches_the_portable_code() {
    let mut rng = fastrand::Rng::with_seed(7);
    for count in 1..=20 {
        let source: Vec<u16> = (0..600).map(|_| rng.u16(..1024)).collect();
        let taps: Vec<Tap> = (0..count * 7)
            .map(|_| Tap { distance: rng.u32(..500), value: rng.u32(..1024) })
            .collect();
        let gathered = |simd: Simd| {
            let mut planes = vec![[1; GROUP]; count];
            simd.gather(&source, 550, &taps, &mut planes);
            planes
        };
        assert!(Simd::available().all(|simd| gathered(simd) == gathered(Simd::Portable)));
    }
}
