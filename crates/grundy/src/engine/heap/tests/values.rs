use super::*;
use crate::ErrorKind;

#[test]
fn random_rules_match_the_definition() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..600 {
        let (rules, len) = match round % 4 {
            0 => (random_set(&mut rng), 400),
            1 => (random_code(&mut rng, 9, 4), 400),
            2 => (random_code(&mut rng, 4, 8), 600),
            _ => (random_code(&mut rng, 3, 16), 200),
        };
        assert_eq!(computed(&rules, len, &meter()), brute_force(&rules, len), "{rules:?}");
    }
}

#[test]
fn sets_may_be_huge_and_values_wide() {
    let meter = meter();
    let far = HeapRules::Subtraction(vec![1..=1, 1_000_000_000_000..=u64::MAX]);
    assert_eq!(computed(&far, 1001, &meter)[999..], [1, 0]);

    let wide = HeapRules::Subtraction(vec![1..=100_000, 300_000..=300_000]);
    let values = computed(&wide, 200_000, &meter);
    assert!(values.iter().zip(0..).all(|(&value, heap)| value == heap % 100_001));

    let all = Sequence::new(HeapRules::Subtraction(vec![2..=u64::MAX]), &meter);
    assert_eq!(all.get(u64::MAX), Some(u64::MAX / 2));
}

#[test]
fn work_resumes_after_a_limit() {
    let meter = meter();
    for rules in [code("0.6"), code("0.f6"), HeapRules::UnequalSplit] {
        let mut sequence = Sequence::new(rules.clone(), &meter);
        let mut stops = 0;
        while meter.attempt(500 << stops, || sequence.reach(3000, &meter)).unwrap().is_none() {
            stops += 1;
        }
        assert!(stops > 2);
        let values: Vec<u64> = (0..=3000).map(|heap| sequence.get(heap).unwrap()).collect();
        assert_eq!(values, computed(&rules, 3001, &meter));
    }
}

#[test]
fn a_limit_says_how_far_the_work_got() {
    let meter = Meter::new(Budget::new().memory(1 << 16));
    let mut sequence = Sequence::new(code("0.6"), &meter);
    let error = sequence.reach(u64::MAX, &meter).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(sequence.last_heap() > 100);
    assert!(error.message().contains(&format!("up to heap {},", sequence.last_heap())));
}
