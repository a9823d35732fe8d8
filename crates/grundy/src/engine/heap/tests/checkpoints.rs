use std::fs;
use std::path::Path;

use super::*;
use crate::engine::heap::{Findings, Plan, survey};
use crate::{ErrorKind, Result};

fn run(
    rules: &HeapRules,
    to: u64,
    window: Option<u64>,
    save: Option<&Path>,
    meter: &Meter,
) -> Result<Findings> {
    survey(rules, Plan { to: Some(to), window, save, frequencies: true }, meter)
}

#[test]
fn a_run_stopped_again_and_again_finds_the_same() {
    let (folder, meter) = (tempfile::tempdir().unwrap(), meter());
    let set = HeapRules::Subtraction(vec![1..=300, 1000..=1000, 5000..=5002]);
    let runs = [
        (code("0.161"), 60_000, None),
        (code("0.007"), 9_000, None),
        (code("0.f6"), 1_500, None),
        (code("0.356"), 1 << 30, None),
        (set, 9_000, None),
        (code("0.106"), 2_500_000, Some(10_000)),
        (code("0.16"), 1 << 30, Some(30_000)),
    ];
    for (number, (rules, to, window)) in runs.into_iter().enumerate() {
        let file = folder.path().join(number.to_string());
        let attempt = |steps| meter.attempt(steps, || run(&rules, to, window, Some(&file), &meter));
        let mut stops = 0;
        let found = loop {
            match attempt(4_000 << stops).unwrap() {
                Some(found) => break found,
                None => stops += 1,
            }
        };
        assert!(stops > 0, "{rules}");
        assert_eq!(found, run(&rules, to, window, None, &meter).unwrap(), "{rules}");
        assert_eq!(found, run(&rules, to, None, Some(&file), &meter).unwrap(), "{rules}");
    }
}

#[test]
fn a_finished_run_extends_and_answers_for_less() {
    let (folder, meter, rules) = (tempfile::tempdir().unwrap(), meter(), code("0.77"));
    let file = folder.path().join("run");
    for to in [0, 100, 50, 1000, 160] {
        let expected = run(&rules, to, None, None, &meter);
        assert_eq!(run(&rules, to, None, Some(&file), &meter), expected);
    }
}

#[test]
fn every_cut_and_flipped_bit_is_refused() {
    let (folder, meter, rules) = (tempfile::tempdir().unwrap(), meter(), code("0.106"));
    let file = folder.path().join("run");
    let mut rng = fastrand::Rng::with_seed(8);
    for (to, window) in [(30, None), (13_000, Some(2_000))] {
        fs::write(&file, []).unwrap();
        run(&rules, to, window, Some(&file), &meter).unwrap();
        let good = fs::read(&file).unwrap();
        let places = (0..good.len().min(200)).chain((0..100).map(|_| rng.usize(..good.len())));
        for at in places.chain([good.len() - 1]) {
            let mut flipped = good.clone();
            flipped[at] ^= 1 << (at % 8);
            for bad in [&flipped[..], &good[..at.max(1)], &[&good[..], &[0]].concat()] {
                fs::write(&file, bad).unwrap();
                let error = run(&rules, to + 1, window, Some(&file), &meter).unwrap_err();
                assert_eq!(error.kind(), ErrorKind::Input);
                assert!(fs::read(&file).unwrap() == bad);
            }
        }
    }
}

#[test]
fn a_foreign_or_busy_file_is_refused() {
    let (folder, meter) = (tempfile::tempdir().unwrap(), meter());
    let file = folder.path().join("run");
    let refusal = |text, file: &Path| {
        run(&code(text), 99, None, Some(file), &meter).unwrap_err().message().to_owned()
    };
    run(&code("0.6"), 50, None, Some(&file), &meter).unwrap();
    let before = fs::read(&file).unwrap();
    assert!(refusal("0.61", &file).ends_with("holds a run of octal[0.6], not of octal[0.61]"));
    assert!(refusal("0.6", folder.path()).ends_with("is not an ordinary file"));
    let other = fs::File::open(&file).unwrap();
    other.lock().unwrap();
    assert!(refusal("0.6", &file).ends_with("is in use by another process"));
    drop(other);
    assert_eq!(fs::read(&file).unwrap(), before);
}

#[test]
fn a_failed_save_leaves_the_last_checkpoint() {
    let (folder, meter, rules) = (tempfile::tempdir().unwrap(), meter(), code("0.6"));
    let file = folder.path().join("run");
    run(&rules, 50, None, Some(&file), &meter).unwrap();
    fs::create_dir(folder.path().join("run.grundy-draft")).unwrap();
    let error = run(&rules, 99, None, Some(&file), &meter).unwrap_err();
    assert!(error.message().starts_with("cannot save to"));
    assert_eq!(Sequence::load(&file, &meter).unwrap().last_heap(), 50);
}

#[test]
fn a_windowed_run_gives_its_prefix_and_refuses_the_rest() {
    let (folder, meter, rules) = (tempfile::tempdir().unwrap(), meter(), code("0.106"));
    let file = folder.path().join("run");
    run(&rules, 2_500_000, Some(10_000), Some(&file), &meter).unwrap();
    let mut sequence = Sequence::load(&file, &meter).unwrap();
    assert_eq!(sequence.get(10_000), computed(&rules, 10_001, &meter).pop());
    assert!(sequence.reach(10_001, &meter).unwrap_err().message().contains("did not keep"));
    assert!(
        run(&rules, 9_000, None, Some(&file), &meter)
            .unwrap_err()
            .message()
            .contains("did not keep")
    );
    assert!(run(&rules, 1 << 22, Some(6_000), Some(&file), &meter).is_err());
}
