//! `-` in place of a position: one question a line from standard input.

use std::ops::ControlFlow;

use grundy::{Error, ErrorKind};

use crate::failure::{Failure, Result};
use crate::input::{Input, Line};
use crate::session::Session;

/// A little more than the longest text that the library parses.
const LONGEST_LINE: usize = 65 << 20;

/// Calls `answer` with each line that is not blank or a comment. A bad line is reported with its
/// number, and the others are still answered.
pub fn each_line(
    session: &mut Session,
    mut answer: impl FnMut(&mut Session, &str) -> Result,
) -> Result {
    each_numbered_line(session, |session, _, line| answer(session, line).map(ControlFlow::Continue))
}

/// Like [`each_line`], and gives `answer` the line's number too. It can also stop the batch.
pub fn each_numbered_line(
    session: &mut Session,
    mut answer: impl FnMut(&mut Session, usize, &str) -> Result<ControlFlow<()>>,
) -> Result {
    let mut input = Input::new();
    for number in 1.. {
        let line = match input.line(session, LONGEST_LINE)? {
            None => break,
            Some(Line::TooLong) => {
                let message = format!("line {number} is longer than the limit of 64 MiB");
                return Err(Error::limit(message).with_hint("nothing after it was read").into());
            }
            Some(Line::Whole(line)) => line.notation(),
        };
        let answered = match line {
            Ok(line) if line.trim_start().is_empty() || line.trim_start().starts_with('#') => {
                continue;
            }
            Ok(line) => answer(session, number, &line),
            Err(error) => Err(error.into()),
        };
        match answered {
            Err(Failure::Refused(error)) if error.kind() != ErrorKind::Interrupted => {
                session.report(error.on_line(number).into(), Some(number));
            }
            Ok(ControlFlow::Break(())) => break,
            Ok(ControlFlow::Continue(())) => {}
            Err(failure) => return Err(failure),
        }
    }
    Ok(())
}
