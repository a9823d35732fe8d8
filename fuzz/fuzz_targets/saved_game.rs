//! A saved game. One that loads must save, and load again as the same game.
#![no_main]

use grundy::Match;
use grundy_fuzz::{answer, solver};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut solver = solver();
    let Some(mut game) = answer(Match::load(&mut solver, text)) else { return };
    answer(game.play_computer(&mut solver));
    answer(game.turning_points(&mut solver));
    let Some(saved) = answer(game.save(&solver)) else { return };
    match Match::load(&mut solver, &saved) {
        Ok(again) => assert_eq!(again.turns().len(), game.turns().len()),
        Err(error) => assert_eq!(error.kind(), grundy::ErrorKind::Limit, "{error}\n{saved}"),
    }
});
