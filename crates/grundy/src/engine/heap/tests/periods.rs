use super::*;
use crate::engine::heap::{Period, Plan, Theorem, observe, survey};

#[test]
fn published_periods_are_proved() {
    let meter = meter();
    for row in rows(include_str!("../../../../tests/data/octal-periods.tsv")) {
        let (preperiod, period) = (row[1].parse().unwrap(), row[2].parse().unwrap());
        if preperiod < 3_000_000 {
            let mut sequence = Sequence::new(code(row[0]), &meter);
            sequence.reach(u64::MAX, &meter).unwrap();
            let found = sequence.proof().unwrap().period;
            assert_eq!(found, Period { preperiod, period, saltus: 0 }, "{row:?}");
        }
    }
}

#[test]
fn observed_patterns_match_the_definition() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut patterns = 0;
    for _ in 0..20_000 {
        let (len, start, lap, rise) =
            (rng.usize(..40), rng.usize(..20), rng.usize(1..9), rng.u64(..2));
        let mut values: Vec<u64> = Vec::new();
        for n in 0..len {
            values.push(if n < start + lap { rng.u64(..2) } else { values[n - lap] + rise });
        }
        let expected = (1..=len / 3).find_map(|p| {
            let saltus = values[len - 1].checked_sub(values[len - 1 - p])?;
            let v =
                (0..len).find(|&v| (v..len - p).all(|n| values[n + p] == values[n] + saltus))?;
            let period = Period { preperiod: v as u64, period: p as u64, saltus };
            (len - v >= (3 * p).max(6) && 2 * (len - v) >= len).then_some(period)
        });
        patterns += usize::from(expected.is_some());
        assert_eq!(observe(&values, &meter()).unwrap(), expected, "{values:?}");
    }
    assert!(patterns > 2000);
}

#[test]
fn proved_periods_go_on() {
    let (mut rng, meter) = (fastrand::Rng::with_seed(4), meter());
    let traps = ["0.4", "0.04", "4.0", "0.0", "0.8", "8.0", "c.0", "0.08", "0.0001"].map(code);
    let random = (0..900).map(|round| match round % 3 {
        0 => random_set(&mut rng),
        1 => random_code(&mut rng, 4, 8),
        _ => random_code(&mut rng, 3, 16),
    });
    let mut theorems = Vec::new();
    for rules in traps.into_iter().chain(random) {
        let mut sequence = Sequence::new(rules.clone(), &meter);
        sequence.reach(90, &meter).unwrap();
        let Some(proof) = sequence.proof().filter(|proof| proof.checked_to <= 90) else { continue };
        let values = brute_force(&rules, 300);
        let deduced: Vec<u64> = (0..300).map(|heap| sequence.get(heap).unwrap()).collect();
        assert_eq!(deduced, values, "{rules:?}");
        assert_eq!(Some(proof.period), observe(&values, &meter).unwrap(), "{rules:?}");
        theorems.push(proof.theorem);
    }
    use Theorem::*;
    assert!(
        [SingleRange, RepeatedWindow, GuySmith, ThreeHeaps, Saltus]
            .iter()
            .all(|t| theorems.contains(t))
    );
}

#[test]
fn a_proof_is_found_as_soon_as_the_values_hold_one() {
    let meter = meter();
    let mut all = ["0.77", "0.137", "0.356", "0.16", "0.28", "0.1"].map(code).to_vec();
    all.push(HeapRules::Subtraction(vec![2..=2, 5..=5, 7..=7]));
    for rules in all {
        let to = |to| survey(&rules, Plan { to, ..Plan::default() }, &meter).unwrap();
        let free = to(None);
        let last = free.summary.last_heap;
        assert!(free.theorem.is_some());
        assert_eq!(to(Some(last)), free);
        let short = to(Some(last - 1));
        assert_eq!((short.theorem, short.summary.last_heap), (None, last - 1));
    }
}

#[test]
fn summaries_match_the_values() {
    let meter = meter();
    let sets = [vec![3..=11], vec![1..=1], vec![1..=2, 9..=9]].map(HeapRules::Subtraction);
    for rules in sets.into_iter().chain(["0.6", "0.106", "0.f6"].map(code)) {
        let plan = Plan { to: Some(2500), frequencies: true, ..Plan::default() };
        let summary = survey(&rules, plan, &meter).unwrap().summary;
        let values = computed(&rules, summary.last_heap as usize + 1, &meter);
        let top = *values.iter().max().unwrap();
        let count = |wanted| values.iter().filter(|&&value| value == wanted).count() as u64;
        assert_eq!(summary.max_value, top);
        assert_eq!(summary.max_heap, values.iter().position(|&value| value == top).unwrap() as u64);
        assert_eq!(summary.value_sum, values.iter().sum::<u64>().into());
        assert_eq!(summary.zeros, count(0));
        assert_eq!(summary.frequencies, Some((0..=top).map(count).collect()));
        if let Some(rarity) = summary.rarity {
            let rare = |&heap: &usize| rarity.space.is_rare(values[heap] as usize, heap);
            let rare: Vec<u64> = (0..values.len()).filter(rare).map(|heap| heap as u64).collect();
            assert_eq!((rarity.count, rarity.last), (rare.len() as u64, rare.last().copied()));
        }
    }
}

#[test]
fn a_windowed_run_finds_the_same_as_a_whole_one() {
    let meter = Meter::new(Budget::new().threads(2));
    for (text, window) in [("0.16", 30_000), ("0.56", 30_001), ("0.356", 1), ("4.406", 20_000)] {
        let find =
            |window| survey(&code(text), Plan { window, ..Plan::default() }, &meter).unwrap();
        let (whole, windowed) = (find(None), find(Some(window)));
        assert_eq!(
            (windowed.period, windowed.theorem),
            (whole.period, Some(Theorem::SparseWindow))
        );
    }
}

#[test]
fn a_windowed_run_stays_in_flat_memory() {
    let plan = Plan { to: Some(7_000_000), frequencies: true, ..Plan::default() };
    let whole = survey(&code("0.106"), plan, &meter()).unwrap();
    let tight = Meter::new(Budget::new().threads(1).memory(6 << 20));
    assert!(survey(&code("0.106"), plan, &tight).is_err());
    let windowed = survey(&code("0.106"), Plan { window: Some(10_001), ..plan }, &tight).unwrap();
    assert_eq!(windowed.summary, whole.summary);
}

#[test]
fn a_windowed_run_stops_where_it_needs_heaps_that_are_gone() {
    let failure = |text, window| {
        let plan = Plan { window: Some(window), ..Plan::default() };
        survey(&code(text), plan, &meter()).unwrap_err().message().to_owned()
    };
    assert!(failure("0.127", 20_000).contains("heap 27106 has a rare value"));
    assert!(failure("0.16", 20_000).contains("needs heaps that were not kept"));
}

#[test]
fn a_value_with_a_new_highest_bit_widens_the_mask_of_a_windowed_run() {
    let (rules, meter) = (code("0.56"), meter());
    let run = |to, window| {
        survey(&rules, Plan { to: Some(to), window, ..Plan::default() }, &meter).unwrap().summary
    };
    let (early, late) = (run(22_000, None), run(24_000, Some(3_000)));
    assert!(early.max_value.ilog2() < late.max_value.ilog2());
    assert_eq!(late, run(24_000, None));
}
