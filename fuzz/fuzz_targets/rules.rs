//! Rules. The games that they define are tried on a few small positions.
#![no_main]

use grundy::PeriodOptions;
use grundy_fuzz::{PLAYS, answer, examine, solver};

/// Numbers, words, boards and graphs. A game refuses those that are not of its kind.
const ARGUMENTS: [&str; 9] = [
    "7",
    "4,3",
    "1,1,2",
    r#""""#,
    r#""LRxo++""#,
    "2x3",
    r#""x.#|.o.""#,
    "wheel(4)",
    r#""a>b,b>c,c>a,c>c","a""#,
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut solver = solver();
    if answer(solver.add_rules([text])).is_none() {
        return;
    }
    let own = solver.own_games();
    for game in solver.games().iter().filter(|game| own.contains(&game.name)).take(2) {
        let positions = ARGUMENTS.map(|arguments| format!("{}({arguments})", game.name));
        for text in positions.iter().chain([&game.example]) {
            if let Some(position) = answer(solver.parse(text)) {
                examine(&mut solver, &position);
            }
        }
        let names = ["n", "a,b"][text.len() % 2];
        answer(solver.prove(&format!("{}({names})", game.name), PLAYS[text.len() / 2 % 2]));
        answer(solver.period(&game.name, &PeriodOptions::new().to(30)));
    }
});
