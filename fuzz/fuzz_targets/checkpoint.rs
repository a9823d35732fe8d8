//! Edits to a real checkpoint. Its checksums are made good again, so the edits reach the reader
//! and the run that resumes. The first byte picks the run, and each further four are one edit.
#![no_main]

use std::fs;
use std::sync::LazyLock;

use grundy::{PeriodOptions, Play, Solver};
use grundy_fuzz::{answer, solver};

/// Each ruleset, with its window and its last heap.
const RUNS: [(&str, Option<u64>, u64); 7] = [
    ("0.6", None, 300),
    ("0.77", None, 50),
    ("0.3f", None, 40),
    ("grundy", None, 300),
    ("subtraction[2,5,70..90]", None, 100),
    ("0.6", Some(1024), 500),
    ("0.104", Some(1024), 9000),
];

/// The magic number and the version.
const OPENING: usize = 16;

/// The width of a section's items, and their bytes.
type Section = (usize, Vec<u8>);

static SAVED: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let saved = RUNS.iter().enumerate().map(|(index, &(ruleset, window, to))| {
        let file = folder.path().join(index.to_string());
        let options = window.into_iter().fold(PeriodOptions::new(), PeriodOptions::window);
        Solver::new().period(ruleset, &options.to(to).save(&file)).unwrap();
        let bytes = fs::read(file).unwrap();
        assert_eq!(sealed(&bytes[..OPENING], &sections(&bytes)), bytes);
        bytes
    });
    saved.collect()
});

fn sections(file: &[u8]) -> Vec<Section> {
    let (mut rest, mut sections) = (&file[OPENING..], Vec::new());
    while !rest.is_empty() {
        let [width, count] =
            [0, 8].map(|at| u64::from_le_bytes(rest[at..at + 8].try_into().unwrap()) as usize);
        sections.push((width, rest[20..][..width * count].to_vec()));
        rest = &rest[24 + width * count..];
    }
    sections
}

fn sealed(opening: &[u8], sections: &[Section]) -> Vec<u8> {
    let (mut file, mut checksum) = (opening.to_vec(), crc32fast::Hasher::new());
    checksum.update(opening);
    for (width, items) in sections {
        let count = items.len() / width;
        let heading = [*width as u64, count as u64].map(u64::to_le_bytes);
        for part in [heading.as_flattened(), &items[..count * width]] {
            checksum.update(part);
            file.extend(part);
            file.extend(checksum.clone().finalize().to_le_bytes());
        }
    }
    file
}

fn edit(sections: &mut [Section], [what, low, high, byte]: [u8; 4]) {
    let (width, items) = &mut sections[usize::from(what) % sections.len()];
    let at = usize::from(u16::from_le_bytes([low, high])) % items.len().max(1);
    match what >> 5 {
        0 => items.truncate(at),
        1 => items.resize(items.len() + usize::from(low) * *width, byte),
        2 => *width = 1 << (byte % 4),
        3 => items.iter_mut().skip(at / 8 * 8).take(8).for_each(|item| *item = byte),
        _ => items.iter_mut().skip(at).take(1).for_each(|item| *item = byte),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&run, edits)) = bytes.split_first() else { return };
    let run = usize::from(run) % RUNS.len();
    let (ruleset, _, to) = RUNS[run];
    let mut sections = sections(&SAVED[run]);
    edits.as_chunks().0.iter().take(8).for_each(|&change| edit(&mut sections, change));
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, sealed(&SAVED[run][..OPENING], &sections)).unwrap();

    let mut solver = solver();
    if answer(solver.load(&file)).is_some() {
        let position = solver.parse(&format!("{ruleset}({})", to.min(600) + 20)).unwrap();
        answer(solver.solve(&position, Play::Normal));
    }
    let options = PeriodOptions::new().to(to + 500).frequencies(true).save(file.path());
    answer(solver.period(ruleset, &options));
});
