//! A position, and after each `;` a typed move. The computer's moves must be typable too.
#![no_main]

use grundy::{ErrorKind, Level, Match, Play};
use grundy_fuzz::{answer, read_back, solver};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut solver, mut lines) = (solver(), text.split(';'));
    let Some(start) = lines.next().and_then(|start| answer(solver.parse(start))) else { return };
    let mut game = Match::new(start, Play::Normal).with_level(Level::Medium);
    for line in lines.take(4) {
        if let Some(turn) = answer(game.play(&mut solver, line)) {
            let after = format!("{:.1000}", turn.position);
            if after.len() <= 1000 {
                read_back(&mut solver, &after);
            }
        }
    }
    let mut copy = game.clone();
    if let Some(turn) = answer(game.play_computer(&mut solver))
        && let Err(error) = copy.play(&mut solver, &turn.label)
    {
        assert_eq!(error.kind(), ErrorKind::Limit, "`{}`: {error}", turn.label);
    }
});
