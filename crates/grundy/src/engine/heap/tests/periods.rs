use super::*;
use crate::engine::heap::{Period, observe};

#[test]
fn published_periods_are_proved() {
    let meter = meter();
    for row in rows(include_str!("../../../../tests/data/octal-periods.tsv")) {
        let (preperiod, period) = (row[1].parse().unwrap(), row[2].parse().unwrap());
        if preperiod < 5_000 {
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
            (len - v >= 3 * p && 2 * (len - v) >= len).then_some(period)
        });
        patterns += usize::from(expected.is_some());
        assert_eq!(observe(&values, &meter()).unwrap(), expected, "{values:?}");
    }
    assert!(patterns > 2000);
}
