use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::table::Table;
use super::*;
use crate::Budget;

#[test]
fn facts_hold_only_what_is_true() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..2000 {
        let nimber = rng.u32(0..40);
        let mut learn = || {
            let (mut facts, mut told) = (Facts::default(), Vec::new());
            for value in (0..60).map(|_| rng.u32(0..45)).filter(|&value| value != nimber) {
                let near = value <= facts.least() + 14;
                facts.rule_out(value);
                told.push(value);
                assert!(!near || facts.settle(value));
            }
            assert!((0..60).all(|value| !facts.settle(value) || told.contains(&value)));
            facts
        };
        let (one, other) = (learn(), learn());
        let both = one.merged(other);
        assert!(!both.settle(nimber));
        assert!((0..32).all(|value| both.settle(value) == (both.open() >> value & 1 == 0)));
        assert!(
            (0..60).all(|value| both.settle(value) == (one.settle(value) || other.settle(value)))
        );
        assert_eq!(both.merged(Facts::exactly(nimber)), Facts::exactly(nimber));
    }
}

/// Keys that differ in one part only, each with a nimber of its own, fight over a tiny table.
fn contend<K: Bits>() {
    let meter = Meter::new(Budget::new());
    let (table, wrong) = (Table::<K>::new(&meter).unwrap(), AtomicBool::new(false));
    let key = |n: u32| K::narrow(u128::from(n / 4 + 1) << (K::BITS / 4 * (n % 4)));
    let hits = AtomicU64::new(0);
    std::thread::scope(|scope| {
        for seed in 0..4 {
            let (table, wrong, hits) = (&table, &wrong, &hits);
            scope.spawn(move || {
                let mut rng = fastrand::Rng::with_seed(seed);
                for _ in 0..100_000 {
                    let (put, got) = (rng.u32(..400), rng.u32(..400));
                    table.put(key(put), Facts::exactly(put), rng.u64(..64));
                    if let Some(nimber) = table.get(key(got)).nimber() {
                        hits.fetch_add(1, Relaxed);
                        wrong.fetch_or(nimber != got, Relaxed);
                    }
                }
            });
        }
    });
    assert!(!wrong.into_inner() && hits.into_inner() > 1000);
}

#[test]
fn the_table_never_gives_one_key_the_facts_of_another() {
    contend::<u64>();
    contend::<u128>();
}

#[test]
fn the_table_grows_within_the_budget_and_keeps_its_entries() {
    let meter = Meter::new(Budget::new().memory(300_000));
    let mut table = Table::<u128>::new(&meter).unwrap();
    (0..3).for_each(|key| _ = table.put(key << 100, Facts::exactly(key as u32), 1));
    while !table.at_limit {
        table.grow(&meter).unwrap();
    }
    assert!((0..3).all(|key| table.get(key << 100).nimber() == Some(key as u32)));
    assert!(meter.memory_left() < 100_000, "{} bytes are unused", meter.memory_left());
}
