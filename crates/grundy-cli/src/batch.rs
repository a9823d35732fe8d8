//! Many questions in one run: a line of standard input each, or a graph of a file each.

use std::ops::ControlFlow;

use grundy::{Error, ErrorKind, GraphBatch};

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
    each_numbered_line(session, |session, _, line| {
        let alone = answer(session, line);
        or_each_graph(alone, session, line, &mut answer).map(ControlFlow::Continue)
    })
}

/// If `position` was refused for naming a file of many graphs, calls `answer` with it on each.
pub fn or_each_graph(
    alone: Result,
    session: &mut Session,
    position: &str,
    mut answer: impl FnMut(&mut Session, &str) -> Result,
) -> Result {
    match graphs_behind(&alone).filter(|graphs| graphs.position(position, "").is_some()) {
        None => alone,
        Some(graphs) => each_graph(session, graphs, |session, code| {
            answer(session, &graphs.position(position, code).expect("it names the file"))
        }),
    }
}

pub fn graphs_behind(result: &Result) -> Option<GraphBatch<'_>> {
    let Err(Failure::Refused(error)) = result else { return None };
    GraphBatch::behind(error)
}

/// Calls `answer` with each code. A bad one is reported with its line, and the others are still
/// answered.
pub fn each_graph(
    session: &mut Session,
    graphs: GraphBatch<'_>,
    mut answer: impl FnMut(&mut Session, &str) -> Result,
) -> Result {
    for (line, code) in graphs.codes() {
        match answer(session, code) {
            Err(Failure::Refused(error)) if error.kind() != ErrorKind::Interrupted => {
                session.report(error.on_line(line).into(), Some(line));
            }
            answered => answered?,
        }
    }
    Ok(())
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
