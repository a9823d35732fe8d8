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

#[test]
fn published_sequences_match() {
    let meter = meter();
    let grundy = computed(&HeapRules::UnequalSplit, 100_000, &meter);
    let heaps = || 0..grundy.len() as u64;
    let mut top = None;
    let is_record = |&heap: &u64| {
        let before = top;
        top = top.max(Some(grundy[heap as usize]));
        top != before
    };
    let records: Vec<u64> = heaps().filter(is_record).collect();
    for row in rows(include_str!("../../../../tests/data/heap-sequences.tsv")) {
        let mut terms: Vec<u64> = row[4].split(',').map(|term| term.parse().unwrap()).collect();
        let found: Vec<u64> = match row[0] {
            "A002188" => grundy[..terms.len()].to_vec(),
            "A036685" => heaps().filter(|&heap| grundy[heap as usize] == 0).collect(),
            "A180120" => records.clone(),
            "A180121" => records.iter().map(|&heap| grundy[heap as usize]).collect(),
            _ => {
                let offset: usize = row[3].parse().unwrap();
                let rules = code(row[1].rsplit(' ').next().unwrap());
                computed(&rules, offset + terms.len(), &meter).split_off(offset)
            }
        };
        if row[0].starts_with("A18012") {
            terms.truncate(records.len());
        }
        assert_eq!(found[..terms.len()], terms, "{}", row[0]);
    }
}

#[test]
fn long_codes_match_the_definition() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..6 {
        let rules = random_code(&mut rng, 400, 8);
        assert_eq!(computed(&rules, 500, &meter()), brute_force(&rules, 500), "{rules:?}");
    }
}
