//! `-` in place of a position: one question a line from standard input.

use std::io::{self, BufRead, BufReader, Read};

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
    each_numbered_line(session, |session, _, line| answer(session, line))
}

/// Like [`each_line`], and gives `answer` the line's number too.
pub fn each_numbered_line(
    session: &mut Session,
    mut answer: impl FnMut(&mut Session, usize, &str) -> Result,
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
        let read = session.interrupt.waiting(|| read_line(&mut input, &mut bytes));
        if read.map_err(unreadable)? == 0 {
            break;
        }
        let line = String::from_utf8_lossy(&bytes);
        if line.trim_start().is_empty() || line.trim_start().starts_with('#') {
            continue;
        }
        match answer(session, number, line.trim_end_matches(['\r', '\n'])) {
            Err(Failure::Refused(error)) if error.kind() != ErrorKind::Interrupted => {
                session.report(error.on_line(number).into(), Some(number));
            }
            result => result?,
        }
    }
    Ok(())
}

/// Reads a line, keeping only enough of an overlong one for the library to refuse it.
fn read_line(input: &mut impl BufRead, bytes: &mut Vec<u8>) -> io::Result<usize> {
    let count = input.take(LONGEST_LINE).read_until(b'\n', bytes)?;
    if count as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(count)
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
