//! `-` in place of a position: one question a line from standard input.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::ControlFlow;

use grundy::{Error, ErrorKind};

use crate::failure::{Failure, Result};
use crate::session::Session;

/// A little more than the longest text that the library parses.
const LONGEST_LINE: u64 = 65 << 20;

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
    let input = session.interrupt.waiting(decoded_stdin).map_err(unreadable)?;
    let mut input = BufReader::with_capacity(1 << 16, input);
    let mut bytes = Vec::new();
    for number in 1.. {
        // A program that waits for each answer before it asks again must get that answer.
        if !input.buffer().contains(&b'\n') {
            session.flush()?;
        }
        bytes.clear();
        let read = || input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
        match session.interrupt.waiting(read).map_err(unreadable)? as u64 {
            0 => break,
            // Its end may never come, so it is not looked for.
            LONGEST_LINE => {
                let message = format!("line {number} is longer than the limit of 64 MiB");
                return Err(Error::limit(message).with_hint("nothing after it was read").into());
            }
            _ => {}
        }
        let line = String::from_utf8_lossy(&bytes);
        if line.trim_start().is_empty() || line.trim_start().starts_with('#') {
            continue;
        }
        match answer(session, number, line.trim_end_matches(['\r', '\n'])) {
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

/// Standard input as UTF-8. The decoder waits for three bytes before it gives any, which would
/// stall a short first line, so it is used only when a byte-order mark may be starting.
fn decoded_stdin() -> io::Result<Box<dyn Read>> {
    let mut stdin = io::stdin().lock();
    Ok(match stdin.fill_buf()?.first() {
        Some(0xef | 0xfe | 0xff) => Box::new(
            encoding_rs_io::DecodeReaderBytesBuilder::new()
                .utf8_passthru(true)
                .strip_bom(true)
                .build(stdin),
        ),
        _ => Box::new(stdin),
    })
}

fn unreadable(error: io::Error) -> Error {
    Error::input(format!("standard input could not be read: {error}"))
}
