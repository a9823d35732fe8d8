use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::Args;
use grundy::{Error, ErrorKind, PeriodOptions};

use crate::batch;
use crate::failure::{Result, about};
use crate::options::{Convention, joined};
use crate::session::Session;

/// Find and prove the period of a game on one heap
///
/// It stops once a period is proved, or at the heap given by --to. Several rulesets are spread over
/// the cores and answered in order, one line each. With `-`, they are read from standard input.
#[derive(Args)]
pub struct Period {
    /// A ruleset, such as kayles, 0.354, "subtraction[2,5,7]" or "g(n,3)"; or a family, such as "subtraction[1,k] for k in 2..9"
    #[arg(required = true, value_name = "RULESET", conflicts_with = "load")]
    words: Vec<String>,
    /// The last heap to compute, such as 1000000 or 2**30
    #[arg(long, value_name = "N")]
    to: Option<String>,
    /// Save the run to this file as it goes, and resume from it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Keep memory flat, holding only the first N values and the latest; 2**22 suits most games
    #[arg(long, value_name = "N")]
    window: Option<String>,
    /// Also count how many heaps have each value
    #[arg(long)]
    frequencies: bool,
    /// Also list the heaps before the period sets in that do not follow it
    #[arg(long)]
    exceptions: bool,
    #[command(flatten)]
    convention: Convention,
}

impl Period {
    pub fn run(&self, session: &mut Session) -> Result {
        let options = self.options(session)?;
        if let Some(rulesets) = session.solver.rulesets(&joined(&self.words))? {
            return Period::answer_all(&rulesets, &[], &options, session);
        }
        match &self.rulesets()[..] {
            [dash] if dash == "-" => Period::answer_input(&options, session),
            [ruleset] => {
                let answer = session.solver.period(ruleset, &options)?;
                session.answer(&answer, &answer)
            }
            rulesets => Period::answer_all(rulesets, &[], &options, session),
        }
    }

    /// Answers standard input a part at a time, since it may have no end.
    fn answer_input(options: &PeriodOptions, session: &mut Session) -> Result {
        const PART_LINES: usize = 10_000;
        const PART_BYTES: usize = 1 << 20;
        let (mut rulesets, mut lines, mut bytes) = (Vec::new(), Vec::new(), 0);
        // A failure of a whole part is no bad line to be passed over, but ends the run.
        let mut refused = Ok(());
        let read = batch::each_numbered_line(session, |session, number, line| {
            rulesets.push(line.to_owned());
            lines.push(number);
            bytes += line.len();
            if lines.len() == PART_LINES || bytes >= PART_BYTES && lines.len() > 1 {
                refused = Period::answer_all(&rulesets, &lines, options, session);
                (rulesets, lines, bytes) = (Vec::new(), Vec::new(), 0);
            }
            Ok(if refused.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        });
        refused.and_then(|()| Period::answer_all(&rulesets, &lines, options, session)).and(read)
    }

    /// `lines` says where each ruleset stood, if they came from standard input.
    fn answer_all(
        rulesets: &[String],
        lines: &[usize],
        options: &PeriodOptions,
        session: &mut Session,
    ) -> Result {
        let mut solver = std::mem::take(&mut session.solver);
        let flow = solver.periods(rulesets, options, |index, answer| {
            let shown = match answer {
                Ok(answer) => session.answer(&answer, format_args!("{answer:#}")),
                Err(error) if error.kind() == ErrorKind::Interrupted => Err(error.into()),
                Err(error) => {
                    let line = lines.get(index).copied();
                    session.report(locate(error, &rulesets[index], line).into(), line);
                    Ok(())
                }
            };
            // The next answer may be hours away.
            shown
                .and_then(|()| session.flush())
                .map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        session.solver = solver;
        flow?.break_value().map_or(Ok(()), Err)
    }

    fn options(&self, session: &mut Session) -> Result<PeriodOptions> {
        let mut options = PeriodOptions::new()
            .frequencies(self.frequencies)
            .exceptions(self.exceptions)
            .play(self.convention.play());
        if let Some(to) = &self.to {
            options = options.to(session.solver.heap_size(to.trim())?);
        }
        if let Some(window) = &self.window {
            options = options.window(session.solver.heap_size(window.trim())?);
        }
        Ok(self.save.iter().fold(options, PeriodOptions::save))
    }

    /// The words, with those that the shell split inside brackets joined again.
    fn rulesets(&self) -> Vec<String> {
        let open = |text: &str| {
            text.matches(['[', '{', '(']).count() > text.matches([']', '}', ')']).count()
        };
        let mut rulesets: Vec<String> = Vec::new();
        for word in self.words.iter().map(|word| word.trim()) {
            match rulesets.last_mut().filter(|last| open(last)) {
                Some(last) => last.extend([" ", word]),
                None => rulesets.push(word.to_owned()),
            }
        }
        rulesets
    }
}

/// Makes an error say which of several rulesets it is about.
fn locate(error: Error, ruleset: &str, line: Option<usize>) -> Error {
    if error.place().is_some() {
        return error.on_line(line.unwrap_or(1));
    }
    about(format_args!("{ruleset:.60}"), &error)
}
