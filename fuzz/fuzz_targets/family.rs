//! A family, and after a `;` a claim about it.
#![no_main]

use std::ops::ControlFlow::{Break, Continue};

use grundy::{
    Claim, GroupWriter, Outcome, ProveOptions, Show, TableFormat, TableOptions, TableWriter,
};
use grundy_fuzz::{PLAYS, answer, solver};

const FORMATS: [TableFormat; 7] = {
    use TableFormat::{Bfile, Csv, Json, Latex, Markdown, Svg, Text};
    [Text, Markdown, Latex, Csv, Bfile, Svg, Json]
};

const SHOWS: [Show; 5] =
    [Show::Value, Show::Outcome, Show::Moves, Show::Remoteness, Show::Temperature];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (family, claim) = text.split_once(';').unwrap_or((text, "0"));
    let mut solver = solver();
    let options = ProveOptions::new(PLAYS[text.len() % 2]).explain(true).smtlib(true);
    let claimed =
        [None, Some(Claim::PPositions(claim)), Some(Claim::Nimber(claim))][text.len() % 3];
    answer(solver.prove(family, claimed.into_iter().fold(options, ProveOptions::claim)));
    answer(solver.rulesets(family));
    let Some(family) = answer(solver.family(family)) else { return };
    let (play, format) = (PLAYS[text.len() % 2], FORMATS[text.len() % 7]);
    let options = TableOptions::new(play).show(SHOWS[text.len() % 5]);
    let groups = answer(solver.count_by(&family, claim, options.clone().limit(200)));
    if let Some(writer) = answer(GroupWriter::new(format, &family, claim, &options)) {
        groups.and_then(|groups| answer(writer.write(&groups)));
    }
    if let Some(mut writer) = answer(TableWriter::new(format, &family, &options)) {
        let (mut out, mut rows) = (String::new(), 0);
        let end = solver.table(&family, options, |row| {
            rows += 1;
            let written = answer(writer.row(row, &mut out));
            if written.is_some() && rows < 200 { Continue(()) } else { Break(()) }
        });
        match answer(end) {
            Some(Continue(pattern)) => writer.finish(pattern.as_ref(), &mut out),
            _ => writer.abandon(&mut out),
        }
    }
    answer(solver.count(&family, play));
    answer(solver.sum(&family, claim, play));
    answer(solver.check(&family, Claim::PPositions(claim), play));
    answer(solver.check(&family, Claim::Nimber(claim), play));
    answer(solver.check(&family, Claim::Outcome(Outcome::N, claim), play));
    answer(solver.check(&family, Claim::Value(claim), play));
});
