//! Rules. The games that they define are tried on a few small positions.
#![no_main]

use grundy::{PeriodOptions, Solver};
use grundy_fuzz::{answer, examine, solver};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut solver = solver();
    if answer(solver.add_rules([text])).is_none() {
        return;
    }
    for game in solver.games().iter().skip(Solver::new().games().len()).take(2) {
        for arguments in ["7", "4,3", "1,1,2"] {
            if let Some(position) = answer(solver.parse(&format!("{}({arguments})", game.name))) {
                examine(&mut solver, &position);
            }
        }
        answer(solver.period(&game.name, &PeriodOptions::new().to(30)));
    }
});
