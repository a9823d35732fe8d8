//! A position, or the name of a ruleset.
#![no_main]

use grundy::{PeriodOptions, QuotientOptions};
use grundy_fuzz::{answer, examine, solver};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut solver = solver();
    match answer(solver.parse(text)) {
        Some(position) => examine(&mut solver, &position),
        None => {
            answer(solver.period(text, &PeriodOptions::new().to(200)));
            answer(solver.quotient(text, &QuotientOptions::new().to(8)));
        }
    }
});
